"""The controls that every page has: tabs, saving, opening, and a way out of a bad address."""

import mimetypes
from collections.abc import Callable, Mapping

import streamlit as st

from rules.errors import InputError
from ui.views.text import problem, show
from ui.views.widgets import fresh_key, guarded, renew, take_messages

_MOST_UPLOAD_MB = 1


def tabs(panels: Mapping[str, Callable[[], object]], key: str) -> None:
    """Tabs of which only the open one is worked out."""
    for tab, panel in zip(st.tabs(list(panels), key=key, on_change="rerun"), panels.values(), strict=True):
        if tab.open:
            with tab:
                panel()


def save_button(label: str, content: str | Callable[[], str | bytes], file_name: str) -> None:
    """Content that is slow to make is given as a function, which runs at the click."""
    st.download_button(label, content, file_name, mimetypes.guess_type(file_name)[0], on_click="ignore")


def opener(label: str, name: str, use: Callable[[bytes, str], None]) -> None:
    """An upload field that hands a file's content and name to `use`, and empties itself."""

    def opened() -> None:
        upload = st.session_state[fresh_key(name)]
        renew(name)
        if upload:
            use(upload.getvalue(), upload.name)

    st.file_uploader(label, key=fresh_key(name), on_change=guarded(opened), max_upload_size=_MOST_UPLOAD_MB)


def dead_end(error: InputError) -> None:
    show(problem(str(error)), take_messages())
    st.button("Start again from the example", on_click=st.query_params.clear)
