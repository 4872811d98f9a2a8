"""The special moves on the page: their options, and reading their ways."""

from functools import lru_cache, partial

import streamlit as st

from planner.asl import Game, Move, Scenario, move
from rules.asl.scenario import MOST_MORALE
from ui.views.asl import session
from ui.views.tab import work
from ui.views.widgets import bound, keep
from ui.words.asl.special_moves import way_line

_WAY = "way"
_NO_MORALE = "the counter's"
_move = lru_cache(16)(move)


def move_options(scenario: Scenario) -> None:
    def set_morale(value: int | str) -> None:
        session.change(morale=None if value == _NO_MORALE else value)

    if scenario.move in ("overrun", "rout"):
        values = [_NO_MORALE, *range(1, MOST_MORALE + 1)]
        st.selectbox("Morale", values, width=150, **bound("morale", scenario.morale or _NO_MORALE, set_morale))
    if scenario.move == "rout":
        st.checkbox("Under DM", **bound("dm", scenario.dm, lambda dm: session.change(dm=dm)))


def move_answers(game: Game, scenario: Scenario) -> list[Move]:
    """All the ends of the move, then the ways to the target if there is one. The chosen way comes first."""
    if not (scenario.move and scenario.start) or (scenario.move == "human-wave" and not scenario.friends):
        return []
    question = game, scenario.move, scenario.units, scenario.start
    *others, last = (
        _move(*question, target, cx=scenario.cx, morale=scenario.morale, dm=scenario.dm)
        for target in dict.fromkeys([None, scenario.target])
    )
    ways = sorted(last.ways, key=lambda way: way_line(way) != work().kept.get(_WAY))
    return [*others, last.model_copy(update={"ways": tuple(ways)})]


def way_choice(answer: Move) -> None:
    if len(answer.ways) > 1:
        ways = [way_line(way) for way in answer.ways]
        st.selectbox("The way that is drawn", ways, **bound(_WAY, ways[0], partial(keep, _WAY)))
