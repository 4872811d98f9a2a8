"""The Streamlit script that `planner ui` serves."""

import gc
from importlib import import_module
from typing import Literal

import streamlit as st

from ui.views.text import page_style

#: Each page's address, title and package.
_PAGES = {
    "asl": ("Advanced Squad Leader", "asl"),
    "plan": ("Advanced Squad Leader: a force", "asl"),
    "dba": ("De Bellis Antiquitatis", "dba"),
    "oim": ("Ogniem i Mieczem", "oim"),
}
_OLDER_ADDRESSES = ("plan",)


def _page(path: str, title: str, package: str) -> st.Page:
    """A page, imported on its first visit so that no game waits for another's libraries."""

    def run() -> None:
        getattr(import_module(f"ui.views.{package}.page"), f"show_{path}")()

    visibility: Literal["hidden", "visible"] = "hidden" if path in _OLDER_ADDRESSES else "visible"
    return st.Page(run, title=title, url_path=path, default=path == "asl", visibility=visibility)


# A search makes many small objects that it keeps. Looking for garbage among them as often as usual slows each click.
gc.set_threshold(100_000, 10, 10)
st.set_page_config(page_title="Wargame Planner", page_icon="🎲", layout="wide")
page_style()
st.navigation([_page(path, *page) for path, page in _PAGES.items()], position="top").run()
