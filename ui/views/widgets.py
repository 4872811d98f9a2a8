"""Widgets that show a value kept elsewhere, and report edits instead of keeping their own."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from rules.errors import InputError, collected_notes
from rules.prose import sentence
from ui.draw.html import notice
from ui.draw.svg import Markup
from ui.views.text import problem

_MESSAGES = "messages"


def bound(key: str, value: Any, edit: Callable[[Any], None]) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that shows `value`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": guarded(lambda: edit(st.session_state[key]))}


def guarded(action: Callable[[], None]) -> Callable[[], None]:
    """A callback whose bad input becomes a message on the page."""

    def run() -> None:
        with collected_notes() as notes:
            try:
                action()
            except InputError as error:
                st.session_state.setdefault(_MESSAGES, []).append(problem(str(error), pinned=True))
        for note in notes:
            tell(sentence(note))

    return run


def tell(text: str) -> None:
    """Leave a message for the next drawing of the page."""
    st.session_state.setdefault(_MESSAGES, []).append(notice(text))


def take_messages() -> list[Markup]:
    return list(st.session_state.pop(_MESSAGES, []))


def fresh_key(name: str) -> str:
    """The key of an upload field, which `renew` empties."""
    return f"{name}-{st.session_state.get(f'{name}-count', 0)}"


def renew(name: str) -> None:
    st.session_state[f"{name}-count"] = st.session_state.get(f"{name}-count", 0) + 1
