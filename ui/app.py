"""The Streamlit script that `planner ui` serves."""

from collections.abc import Callable
from importlib import import_module

import streamlit as st

from ui.views.text import page_style

_GAMES = {"asl": "Advanced Squad Leader", "dba": "De Bellis Antiquitatis", "oim": "Ogniem i Mieczem"}


def _page(game: str) -> Callable[[], None]:
    """A game's page, imported on its first visit so that no game waits for another's libraries."""
    return lambda: getattr(import_module(f"ui.views.{game}.page"), f"show_{game}")()


st.set_page_config(page_title="Wargame Planner", page_icon="🎲", layout="wide")
page_style()
_pages = [st.Page(_page(game), title=title, url_path=game, default=game == "asl") for game, title in _GAMES.items()]
st.navigation(_pages, position="top").run()
