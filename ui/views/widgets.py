"""Widgets that show a value kept in the work, and hand the player's edits to the tab's queue.

An edit or an action must not use Streamlit. It changes `work()`, and raises `InputError` to refuse.
"""

import json
import re
import time
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ui.views.tab import ControlKind, tab, work

Edit = Callable[[Any], object]

_LOADING_S = 10


def bound(key: str, value: Any, edit: Edit) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that shows a choice, such as a menu, a tick or a slider."""
    key = css_name(key)
    tab().add_control(key, ControlKind.CHOICE, edit, value)
    waiting = [action.value for action in tab().queue if action.key == key]
    return _showing(key, waiting[-1] if waiting else value)


def typed(key: str, value: Any, edit: Edit) -> dict[str, Any]:
    """The same for a text or a number. What is typed is kept letter by letter, and stays there if `edit` refuses it.

    The key must tell apart all the things that the field may stand for, such as each force whose name it can show.
    """
    key = css_name(key)
    shown = typed_or(key, value, edit)
    if key in tab().typing and key in work().drafts and not work().drafts[key].error:
        return {"key": key, "on_change": partial(tab().touched.append, key)}  # the player is still at it
    return _showing(key, shown)


def typed_or(key: str, value: Any, edit: Edit) -> Any:
    """What a field should show: the player's draft, or else `value`."""
    tab().add_control(key, ControlKind.TYPED, edit, value)
    draft = work().drafts.get(key)
    if draft is None:
        return value
    if draft.value == value or (draft.error and draft.base != value):  # it has been changed from elsewhere
        del work().drafts[key]
        return value
    if key not in tab().typing:  # typed before a reload, and never sent
        tab().send_drafts([key])
    return draft.value


def kept_choice(key: str, default: Any) -> dict[str, Any]:
    """The binding of a choice that only `work().kept[key]` holds, such as one in a form that is not yet sent."""
    return bound(key, work().kept.get(key, default), partial(keep, key))


def kept_text(key: str, default: Any = "") -> dict[str, Any]:
    """The same for a text or a number."""
    return typed(key, work().kept.get(key, default), partial(keep, key))


def keep(key: str, value: Any) -> None:
    work().kept[key] = json.loads(json.dumps(value))


def button(label: str, action: Callable[[], object], key: str | None = None, **options: Any) -> None:
    """It acts once, on what is in the fields now. Its key, by default its label, must outlast the edits before it."""
    key = css_name(key or label)
    tab().add_control(key, ControlKind.ACTION, lambda _: action())
    st.button(label, key=key, on_click=partial(tab().touched.append, key), **options)


def listen(key: str, act: Edit) -> str:
    """Let a component of our own act. Its script calls `window.planner.act(key, value)`."""
    tab().add_control(key, ControlKind.ACTION, act)
    return key


def css_name(key: str) -> str:
    """The key as Streamlit writes it into a class, by which the browser tells us of its field."""
    plain = re.sub(r"[^a-zA-Z0-9]", "-", key)
    return key if re.fullmatch(r"(?!.*__)[\w-]+", key, re.ASCII) else f"{plain}-{zlib.crc32(key.encode()):x}"


def _showing(key: str, value: Any) -> dict[str, Any]:
    """Streamlit sends a value that we set in one drawing only. A new widget may still be loading when the next comes,
    and would start from its default and send that back. So it gets its value each time, until the player uses it.
    That wipes the letters typed into a menu of several choices, so it ends once the widget has surely loaded.
    """
    untouched = tab().untouched
    if key in tab().appearing:  # Streamlit may still hold its value, though the browser builds it anew
        tab().appeared_at[key] = time.monotonic()
        untouched[key] = st.session_state.get(key)
    elif value == [] or time.monotonic() - tab().appeared_at.get(key, 0) > _LOADING_S:
        untouched.pop(key, None)
    if key not in st.session_state:
        st.session_state[key] = untouched[key] = value
    elif (held := st.session_state[key]) != value or key in untouched:
        if held != value:
            tab().replaced[key] = held
        if key in untouched and untouched[key] == held:
            untouched[key] = value
        elif key in untouched:  # the player has just used it, and our last value may still be on its way to him
            tab().replaced.setdefault(key, untouched.pop(key))
        st.session_state[key] = value
    return {"key": key, "on_change": partial(tab().touched.append, key)}
