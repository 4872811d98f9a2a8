"""The special moves on the page: their options, and reading their ways."""

from functools import partial

import streamlit as st

from planner.asl import Move, Scenario
from rules.asl.scenario import MOST_MORALE
from ui.views.asl import session
from ui.views.widgets import bound, keep
from ui.words.asl.special_moves import way_line

WAY = "way"
_NO_MORALE = "the counter's"


def move_options(scenario: Scenario) -> None:
    def set_morale(value: int | str) -> None:
        session.change(morale=None if value == _NO_MORALE else value)

    if scenario.move in ("overrun", "rout"):
        values = [_NO_MORALE, *range(1, MOST_MORALE + 1)]
        st.selectbox("Morale", values, width=140, **bound("morale", scenario.morale or _NO_MORALE, set_morale))
    if scenario.move == "rout":
        st.checkbox("Under DM", **bound("dm", scenario.dm, lambda dm: session.change(dm=dm)))
        st.checkbox("No Quarter", **bound("no_quarter", scenario.no_quarter, lambda on: session.change(no_quarter=on)))


def way_choice(answer: Move) -> None:
    if len(answer.ways) > 1:
        ways = [way_line(way) for way in answer.ways]
        st.selectbox("The way that is drawn", ways, **bound(WAY, ways[0], partial(keep, WAY)))
