"""The table as a Streamlit component. Whatever is drawn as `movable` can be dragged and turned."""

from collections.abc import Callable
from importlib.resources import files

import streamlit as st

from rules.dba.board import Point
from ui.draw.dba.frame import Frame
from ui.draw.dba.table import HEIGHT, WIDTH
from ui.draw.svg import FONT, Markup

#: Takes the part that moved, its shift east and north in base widths, and its turn clockwise in degrees.
Mover = Callable[[str, Point, float], None]

_KEY = "dba-table"
_HTML = f"""
<div class="frame">
  <svg viewBox="0 0 {WIDTH} {HEIGHT}" role="group" font-family="{FONT}" tabindex="0"></svg>
  <div class="bar">
    <p class="hint" aria-live="polite"></p>
    <button class="left" aria-label="Turn anticlockwise">↺</button>
    <button class="right" aria-label="Turn clockwise">↻</button>
  </div>
</div>
"""
_CSS, _JS = ((files("ui.views.dba") / f"table.{kind}").read_text("utf-8") for kind in ("css", "js"))


def table(drawing: Markup, size: float, label: str, on_move: Mover) -> None:
    """Show what `draw_table` drew of a board of this size."""

    def moved() -> None:
        for move in st.session_state[_KEY].get("moves") or ():
            on_move(str(move["part"]), (float(move["east"]), float(move["north"])), float(move["turn"]))

    # Each answer has its own number, so that the browser knows of one even if the drawing is as it was.
    st.session_state[f"{_KEY}-answers"] = answers = st.session_state.get(f"{_KEY}-answers", 0) + 1
    data = {"drawing": drawing, "label": label, "px_per_bw": Frame(size).px(1), "answer": answers}
    component = st.components.v2.component("dba_table", html=_HTML, css=_CSS, js=_JS)
    component(key=_KEY, data=data, on_moves_change=moved)
