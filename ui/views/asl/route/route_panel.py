"""What else can be asked of a route: leaving the map, the shading, and a route of the player's own to compare."""

from functools import partial

import streamlit as st

from planner.asl import Scenario
from rules.asl.map.hexes import EDGES
from ui.draw.html import aside
from ui.views.asl import session
from ui.views.asl.map import clicks
from ui.views.text import show
from ui.views.widgets import bound, button, typed

_NO_EXIT = "no edge"
_HOW_TO_DRAW = (
    "Click the hexes that you would pass, in their order. The cheapest way fills each gap, and leads on to the target. "
    "A second click on a hex takes your route back to just before it."
)


def route_panel(scenario: Scenario) -> None:
    if scenario.move or scenario.sight:
        show(aside("These settings are for a route. Choose one as the question."))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        edge = bound("exit", scenario.target if scenario.target in EDGES else _NO_EXIT, _leave_by)
        st.selectbox("Leave the map by", [_NO_EXIT, *EDGES], width=150, **edge)
        shading = typed("shade", session.shaded_turns(), session.shade)
        st.number_input("Turns of reach shaded", 0, session.MOST_SHADED_TURNS, width=150, **shading)
        is_drawing = session.click_mode() == session.DRAW
        switch = partial(session.set_click_mode, session.TARGET if is_drawing else session.DRAW)
        button("Done drawing" if is_drawing else "Draw my own route", switch, "draw-own", disabled=not scenario.target)
        button("Rub it out", partial(session.draw_own_path, ()), disabled=not session.own_path())
    if is_drawing:
        show(aside(_HOW_TO_DRAW))


def _leave_by(edge: str) -> None:
    clicks.set_target("" if edge == _NO_EXIT else edge)
