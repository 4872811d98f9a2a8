"""The Streamlit script that `planner ui` serves."""

import gc
from importlib import import_module

import streamlit as st

from ui.views.text import page_style

#: Each page's address, title and package.
_PAGES = {
    "asl": ("Advanced Squad Leader", "asl"),
    "plan": ("ASL force plan", "asl.plan"),
    "dba": ("De Bellis Antiquitatis", "dba"),
    "oim": ("Ogniem i Mieczem", "oim"),
}


def _page(path: str, title: str, package: str) -> st.Page:
    """A page, imported on its first visit so that no game waits for another's libraries."""

    def run() -> None:
        getattr(import_module(f"ui.views.{package}.page"), f"show_{path}")()

    return st.Page(run, title=title, url_path=path, default=path == "asl")


# A search makes many small objects that it keeps. Looking for garbage among them as often as usual slows each click.
gc.set_threshold(100_000, 10, 10)
st.set_page_config(page_title="Wargame Planner", page_icon="🎲", layout="wide")
page_style()
st.navigation([_page(path, *page) for path, page in _PAGES.items()], position="top").run()
