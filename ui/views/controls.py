"""The controls that every page has: tabs, folds, saving, opening, printing, and a way out of a bad address."""

import mimetypes
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from rules.errors import InputError
from ui.views.bar import close_menus, start_afresh
from ui.views.tab import ControlKind, tab, work
from ui.views.text import problem, show
from ui.views.widgets import bound, button, css_name, keep, kept_choice

_MOST_UPLOAD_MB = 1


def tabs(panels: Mapping[str, Callable[[], object]], key: str) -> None:
    """Tabs of which only the open one is worked out. `work().kept[key]` is its title."""
    chosen = work().kept.get(key)
    binding = bound(key, chosen if chosen in panels else next(iter(panels)), partial(keep, key))
    for each, panel in zip(st.tabs(list(panels), **binding), panels.values(), strict=True):
        if each.open:
            with each:
                panel()


def fold(label: str, key: str, panel: Callable[[], object], is_open: bool = False) -> None:
    """An expander that stays as the player left it, and is worked out only when it is open."""
    with st.expander(label, **kept_choice(key, is_open)):
        if work().kept.get(key, is_open):
            panel()


def save_button(label: str, content: str | Callable[[], str | bytes], file_name: str) -> None:
    """Content that is slow to make is given as a function. It runs at the click, and must not use the work."""
    st.download_button(label, content, file_name, mimetypes.guess_type(file_name)[0], on_click="ignore")


def print_button(page: Callable[[], str], label: str, **options: Any) -> None:
    """Print a page of HTML other than the one that the bar's Print gives."""

    def send() -> None:
        tab().to_print = page()

    button(label, send, **options)


def opener(label: str, name: str, use: Callable[[bytes, str], object]) -> None:
    """An upload field that hands a file's content and name to `use`, and empties itself."""
    upload = uploads(name, lambda file: use(file.getvalue(), file.name))
    st.file_uploader(label, max_upload_size=_MOST_UPLOAD_MB, **upload)


def uploads(name: str, use: Callable[[Any], object]) -> dict[str, Any]:
    """The `key` and `on_change` of an upload field that empties itself."""
    count = tab().memory.get(f"uploads-{name}", 0)

    def opened(files: Any) -> None:
        if files:
            tab().memory[f"uploads-{name}"] = count + 1
            close_menus()
            use(files)

    key = css_name(f"{name}-{count}")
    tab().add_control(key, ControlKind.ACTION, opened)
    return {"key": key, "on_change": partial(tab().touched.append, key)}


def dead_end(error: InputError) -> None:
    show(problem(str(error)))
    button("Start again from the example", start_afresh)
