"""The row of controls that asks the page's question: what a click does, the kind of move, and its two ends."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from planner.asl import Game, InputError, PlanScenario, Scenario
from planner.asl.positions.force import FORCE, as_plan, as_position
from planner.asl.positions.stacks import changed
from planner.files import validate
from rules.asl.map.hexes import Location
from ui.views.asl import session
from ui.views.asl.map import clicks
from ui.views.asl.special_moves_panel import move_options
from ui.views.tab import work
from ui.views.widgets import bound, typed
from ui.words.asl.special_moves import MOVE_TITLES

BEST_ODDS = "best-odds"
_QUICKEST, _SAFEST, _SIGHT, _FORCE = "route", "safest", "sight", "force"
_TITLES = {
    _QUICKEST: "Quickest route",
    BEST_ODDS: "Best odds",
    _SAFEST: "Least exposure",
    _SIGHT: "Line of sight",
    _FORCE: "A whole force",
    **MOVE_TITLES,
}
_ROUTE_TARGET, _STACK_QUESTION, _EARLIER_FORCE = "route-target", "stack-question", "earlier-force"
_ENDS_HELP = (  # a mark of its own beside To would take the Tab key between the two fields
    "From: a hex, or north, east, south, west or off:A5 to enter the map. "
    "To: a hex, several between commas of which any will do, H8@foxhole, or an edge to leave by."
)


def question_choice(scenario: Scenario) -> None:
    """What a click does, and what is asked."""
    mode = bound(
        "click-mode-control",
        None if session.click_mode() == session.DRAW else session.click_mode(),
        session.set_click_mode,
    )
    st.segmented_control("A click picks your stack, or sets", session.CLICK_MODES, required=True, **mode)
    kind = bound("move", _kind(scenario), choose_question)
    kinds = dict.fromkeys([BEST_ODDS, *_TITLES]) if scenario.enemies else _TITLES
    st.selectbox("Question", kinds, format_func=_TITLES.__getitem__, width=170, **kind)


def question_row(game: Game, scenario: Scenario) -> None:
    """What comes and goes stands last, so that the fields before it keep the focus."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        question_choice(scenario)
        start = typed("start", scenario.start or "", clicks.set_start)
        st.text_input("From", help=_ENDS_HELP, width=84, **start)
        st.text_input("To", width=120, **typed("target", scenario.target or "", clicks.set_target))
        if scenario.move:
            move_options(scenario)
        _floor_choice(game, "From", "start", scenario.start, clicks.set_start)
        _floor_choice(game, "To", "target", scenario.target, clicks.set_target)


def _kind(scenario: Scenario) -> str:
    if isinstance(scenario, PlanScenario):
        return _FORCE
    if scenario.move:
        return scenario.move
    if scenario.sight:
        return _SIGHT
    if scenario.best_odds:
        return BEST_ODDS
    return _SAFEST if scenario.safest else _QUICKEST


def choose_question(kind: str) -> None:
    """A special move starts without a target, so that all its ends are shown. The route's own target waits for it."""
    if kind == _FORCE:
        _turn_to_force()
        return
    if isinstance(session.scenario(), PlanScenario):
        _turn_to_one_stack()
    old, is_special = session.scenario(), kind in MOVE_TITLES
    target = old.target
    if is_special and not old.move:
        work().kept[_ROUTE_TARGET] = old.target
    elif old.move and not is_special:
        target = work().kept.pop(_ROUTE_TARGET, None) or old.target
    fields = {"move": kind if is_special else None, "safest": kind == _SAFEST, "sight": kind == _SIGHT}
    session.change(**fields, best_odds=kind == BEST_ODDS, target=None)
    if target and not is_special:
        with suppress(InputError):  # its board may have gone since, and a line of sight has only one target
            clicks.set_target(target)
    if session.click_mode() == session.DRAW and (is_special or kind == _SIGHT):
        session.set_click_mode(session.TARGET)
    if kind in (_SAFEST, BEST_ODDS) and not old.enemies:
        session.set_click_mode(session.ENEMY)
    elif kind == "human-wave" and not old.friends:
        session.set_click_mode(session.FRIEND)


def _turn_to_force() -> None:
    """The question about one stack waits beside the force, and an earlier force is taken up again."""
    position = session.scenario()
    earlier = validate(work().kept.pop(_EARLIER_FORCE, {}), PlanScenario)
    work().kept[_STACK_QUESTION] = position.model_dump(include={"stack", "start", "target", "climb"})
    session.replace(as_plan(position, session.game_of(position).situation.map, earlier))
    session.set_click_mode(session.TARGET)


def _turn_to_one_stack() -> None:
    plan = session.scenario()
    assert isinstance(plan, PlanScenario)
    work().kept[_EARLIER_FORCE] = plan.model_dump(mode="json", include=set(FORCE))
    position = as_position(plan, session.game_of(plan).situation.map)
    session.replace(changed(position, work().kept.pop(_STACK_QUESTION, {})))
    session.set_click_mode(session.TARGET)


def _floor_choice(game: Game, label: str, field: str, name: str | None, put: Callable[[str], None]) -> None:
    area = game.situation.map
    with suppress(InputError):
        hex, floor = area.location(name or "")
        floors = [each for each in area.cells[hex].floors if each <= 0 or game.situation.rules.upper_floors]
        words = {-1: "Under", 0: "Deck" if floors[0] < 0 else "Ground"}
        if len(floors) > 1 and floor in floors:
            choice = bound(f"{field}-floor", floor, lambda new: put(area.name(Location(hex, new))))
            st.segmented_control(
                f"{label} floor", floors, format_func=lambda f: words.get(f, str(f)), required=True, **choice
            )
