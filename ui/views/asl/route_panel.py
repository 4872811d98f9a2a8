"""What else can be asked of a route: leaving the map, and how much of the stack's reach is shaded."""

import streamlit as st

from planner.asl import Scenario
from rules.asl.map.hexes import EDGES
from ui.draw.html import aside
from ui.views.asl import clicks, session
from ui.views.text import show
from ui.views.widgets import bound, typed

_NO_EXIT = "no edge"


def route_panel(scenario: Scenario) -> None:
    if scenario.move or scenario.sight:
        show(aside("These settings are for a route. Choose one as the question."))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        edge = bound("exit", scenario.target if scenario.target in EDGES else _NO_EXIT, _leave_by)
        st.selectbox("Leave the map by", [_NO_EXIT, *EDGES], width=150, **edge)
        shading = typed("shade", session.shaded_turns(), session.shade)
        st.number_input("Turns of reach shaded", 0, session.MOST_SHADED_TURNS, width=150, **shading)


def _leave_by(edge: str) -> None:
    clicks.set_target("" if edge == _NO_EXIT else edge)
