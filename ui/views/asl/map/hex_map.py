"""The clickable map, as a Streamlit component."""

import time
from collections.abc import Callable, Sequence

from planner.asl import Game
from rules.asl.map.geometry import centre
from rules.asl.map.hexes import Hex
from rules.asl.situation import Situation
from ui.draw.asl.base import draw_boards, draw_hover_areas
from ui.draw.asl.geometry import map_size
from ui.draw.asl.position import counters_in_words
from ui.draw.svg import FONT, Markup
from ui.views.components import component
from ui.views.tab import tab
from ui.views.widgets import listen

_KEY, _SENT, _CLICKED = "hex-map", "hex-map-sent", "hex-map-clicked"
_HEAD_START_S = 0.07
_HTML = f"""
<div class="frame">
  <svg role="img" font-family="{FONT}"><g class="boards"></g><g class="areas"></g><g class="answer"></g></svg>
</div>
<div class="bar">
  <p class="hover"></p>
  <button class="in" aria-label="Zoom in">+</button>
  <button class="out" aria-label="Zoom out">−</button>
  <button class="fit" aria-label="Show the whole map">⤢</button>
</div>
"""


def hex_map(
    game: Game,
    answer: Markup | Sequence[Markup],
    label: str,
    focus: Sequence[Hex],
    on_click: Callable[[str], None],
    editing: bool,
    position: Situation,
) -> None:
    """Show the map with `answer` drawn on it. A small screen opens on the hexes in `focus`.

    Of an answer in several layers, the browser redraws only those that have changed.
    Pointing at a hex tells of its counters in the `position`.
    It fills the width of its container. When `editing` begins on a phone, it moves to the top of the screen.
    """
    area = game.situation.map
    boards = draw_boards(area, game.printed, game.boards, as_picture=True)
    width, height = map_size(area)
    xs, ys = zip(*map(centre, focus), strict=True) if focus else ((0, width), (0, height))
    data = {
        "boards_id": str(hash((boards, draw_hover_areas(area)))),
        "layout": str(hash(area.placements)),
        "answer": answer,
        "label": label,
        "counters": counters_in_words(position),
        "editing": editing,
        "width": width,
        "height": height,
        "focus": [min(xs), min(ys), max(xs), max(ys)],
    }
    # The boards are most of the bytes, so they are sent once. A browser that missed them asks again.
    if tab().memory.get(_SENT) != data["boards_id"]:
        tab().memory[_SENT] = data["boards_id"]
        data |= {"boards": boards, "areas": draw_hover_areas(area)}

    def click(name: str) -> None:
        tab().memory[_CLICKED] = True
        on_click(name)

    listen("hex", click)
    listen("boards", lambda _: tab().memory.pop(_SENT, None))
    component(__name__, _HTML)(key=_KEY, data=data)
    # The browser draws all that has reached it in one go. Given a head start, the map does not wait for the rest.
    if tab().memory.pop(_CLICKED, False):
        time.sleep(_HEAD_START_S)
