"""Where the parts of the ASL page stand. On a laptop all fit the screen, and on a phone they follow each other."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

_WIDE, _NARROW = ("answer-map", "asl-controls", "asl-settings"), ("asl-opening", "asl-headline", "answer-steps")

#: The tabs under the map, by their titles.
Panels = dict[str, Callable[[], object]]


class Areas(NamedTuple):
    """The map, the controls and the settings fill the wide column, and the others the narrow one.

    The steps and the settings scroll by themselves. They may be filled in any order.
    """

    opening: DeltaGenerator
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
    opening, headline, steps = (words.container(key=key, gap="xsmall") for key in _NARROW)
    return Areas(opening, headline, board, controls, steps, settings)


@cache
def _style() -> str:
    return f"<style>{(files('ui.views.asl') / 'layout.css').read_text('utf-8')}</style>"
