"""The table as a Streamlit component. Whatever is drawn as `movable` can be dragged and turned."""

from collections.abc import Callable
from typing import Any

from rules.dba.board import Point
from ui.draw.dba.frame import Frame
from ui.draw.dba.table import HEIGHT, WIDTH
from ui.draw.svg import FONT, Markup
from ui.views.components import component
from ui.views.tab import tab
from ui.views.widgets import listen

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


def table(drawing: Markup, size: float, label: str, on_move: Mover) -> None:
    """Show what `draw_table` drew of a board of this size."""

    def moved(move: dict[str, Any]) -> None:
        on_move(str(move["part"]), (float(move["east"]), float(move["north"])), float(move["turn"]))

    data = {"key": listen(_KEY, moved), "drawing": drawing, "label": label, "px_per_bw": Frame(size).px(1)}
    component(__name__, _HTML)(key=_KEY, data=data | {"carried_out": 0 if tab().queue else tab().received})
