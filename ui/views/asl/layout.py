"""Where the parts of an ASL page stand. On a laptop all fit the screen, and on a phone they follow each other."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

_WIDE, _NARROW = ("answer-map", "asl-controls", "asl-settings"), ("asl-headline", "answer-steps")


class Areas(NamedTuple):
    """The map, the controls and the settings fill the wide column, and the headline and the steps the narrow one.

    The steps and the settings scroll by themselves. They may be filled in any order.
    """

    headline: DeltaGenerator
    map: DeltaGenerator
    controls: DeltaGenerator
    steps: DeltaGenerator
    settings: DeltaGenerator


def areas() -> Areas:
    st.html(_style())
    page = st.container(key="asl-areas")
    board, controls, settings = (page.container(key=key, gap="xsmall") for key in _WIDE)
    words = page.container(key="asl-words")
    headline, steps = (words.container(key=key, gap="xsmall") for key in _NARROW)
    return Areas(headline, board, controls, steps, settings)


@cache
def _style() -> str:
    return f"<style>{(files('ui.views.asl') / 'layout.css').read_text('utf-8')}</style>"
