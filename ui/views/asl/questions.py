"""What the page is asked, and its answers: a route, a line of sight, or a special move."""

from collections.abc import Sequence
from functools import lru_cache

import streamlit as st

from planner.asl import Game, Route, Scenario, los, reach, route
from planner.asl.answers import Report
from planner.asl.routes.routes import ROUTE_TURNS
from ui.views.asl import session
from ui.views.asl.special_moves_panel import move_answers
from ui.views.tab import tell
from ui.views.widgets import bound
from ui.words.asl.special_moves import MOVE_TITLES

_BEST, _SAFEST, _SIGHT = "route", "safest", "sight"
_TITLES = {_BEST: "Best route", _SAFEST: "Safest route", _SIGHT: "Line of sight"} | MOVE_TITLES

# A click on a new target leaves the shading as it was.
_reach = lru_cache(16)(reach)
_route = lru_cache(16)(route)
_los = lru_cache(16)(los)


def question_choice(scenario: Scenario) -> None:
    """A special move starts without a target, so that all its ends are shown. The safest route needs enemies."""

    def choose(kind: str) -> None:
        special = kind in MOVE_TITLES
        target = None if special else scenario.target
        session.change(move=kind if special else None, safest=kind == _SAFEST, sight=kind == _SIGHT, target=target)
        if kind == _SAFEST and not scenario.enemies:
            session.set_click_mode(session.ENEMY)
        if kind == "human-wave" and not scenario.friends:
            session.set_click_mode(session.FRIEND)
            tell("Click each hex of the wave, to place there the stack that is set below. Then place an enemy.")

    route_kind = _SAFEST if scenario.safest else _BEST
    asked = scenario.move or (_SIGHT if scenario.sight else route_kind)
    st.selectbox("Move or sight", _TITLES, format_func=_TITLES.__getitem__, width=180, **bound("move", asked, choose))


def answers_to(game: Game, scenario: Scenario) -> Sequence[Report]:
    """What is shaded, and then the answer itself."""
    if scenario.move:
        return move_answers(game, scenario)
    if not scenario.start:
        return []
    if scenario.sight:
        return [_los(game, scenario.start, target) for target in dict.fromkeys([None, scenario.target])]
    answers: list[Report] = []
    if turns := min(session.shaded_turns(), scenario.turns or ROUTE_TURNS):
        answers.append(_reach(game, scenario.units, scenario.start, **scenario.limits | {"turns": turns}))
    return answers + [found for found in [route_for(game, as_chosen(scenario))] if found]


def route_for(game: Game, scenario: Scenario) -> Route | None:
    if not (scenario.start and scenario.target):
        return None
    return _route(game, scenario.units, scenario.start, scenario.target, **scenario.limits, safest=scenario.safest)


def as_chosen(scenario: Scenario) -> Scenario:
    """The scenario, held to the turns that the player has picked from the trade-off."""
    turns = session.chosen_turns()
    return scenario.model_copy(update={"turns": turns}) if turns and scenario.safest else scenario
