"""The clickable map, as a Streamlit component."""

from collections.abc import Callable, Sequence
from importlib.resources import files

import streamlit as st

from planner.asl import Game
from rules.asl.map.geometry import centre
from rules.asl.map.hexes import Hex
from ui.draw.asl.base import draw_boards, draw_hover_areas
from ui.draw.asl.geometry import map_size
from ui.draw.svg import FONT, Markup
from ui.views.widgets import guarded

_KEY, _SENT = "hex-map", "hex-map-sent"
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
_CSS, _JS = ((files("ui.views.asl") / f"hex_map.{kind}").read_text("utf-8") for kind in ("css", "js"))


def hex_map(
    game: Game, answer: Markup, label: str, focus: Sequence[Hex], on_click: Callable[[str], None], editing: bool
) -> None:
    """Show the map with `answer` drawn on it. A small screen opens on the hexes in `focus`.

    When `editing` begins, the map moves to the top of the screen to make room for the editor below it.
    """
    area = game.situation.map
    boards = draw_boards(area, game.printed, game.boards)
    width, height = map_size(area)
    xs, ys = zip(*map(centre, focus), strict=True) if focus else ((0, width), (0, height))
    data = {
        "boards_id": str(hash((boards, draw_hover_areas(area)))),
        "layout": str(hash(area.placements)),
        "answer": answer,
        "label": label,
        "editing": editing,
        "width": width,
        "height": height,
        "focus": [min(xs), min(ys), max(xs), max(ys)],
    }
    # The boards are most of the bytes, so they are sent once. A browser that missed them asks again.
    if st.session_state.get(_SENT) != data["boards_id"]:
        st.session_state[_SENT] = data["boards_id"]
        data |= {"boards": boards, "areas": draw_hover_areas(area)}

    def clicked() -> None:
        if name := st.session_state[_KEY].get("hex"):
            on_click(str(name))

    def resend() -> None:
        st.session_state.pop(_SENT, None)

    component = st.components.v2.component("hex_map", html=_HTML, css=_CSS, js=_JS)
    component(key=_KEY, data=data, on_hex_change=guarded(clicked), on_resend_change=resend)
