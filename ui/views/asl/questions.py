"""The row of controls that asks the page's question: what a click does, the kind of move, and its two ends."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from planner.asl import Game, InputError, Scenario
from rules.asl.map.hexes import Location
from ui.views.asl import session
from ui.views.asl.special_moves_panel import move_options
from ui.views.tab import work
from ui.views.widgets import bound, typed
from ui.words.asl.special_moves import MOVE_TITLES

_BEST, _SAFEST, _SIGHT = "route", "safest", "sight"
_TITLES = {_BEST: "Best route", _SAFEST: "Safest route", _SIGHT: "Line of sight"} | MOVE_TITLES
_ROUTE_TARGET = "route-target"
_START_HELP = "A hex, or north, east, south, west or off:A5 to enter the map."


def question_row(game: Game, scenario: Scenario) -> None:
    """What comes and goes stands last, so that the fields before it keep the focus."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        mode = bound("click-mode-control", session.click_mode(), session.set_click_mode)
        st.segmented_control("A click on the map sets", session.CLICK_MODES, required=True, **mode)
        route_kind = _SAFEST if scenario.safest else _BEST
        kind = bound("move", scenario.move or (_SIGHT if scenario.sight else route_kind), _choose)
        st.selectbox("Move or sight", _TITLES, format_func=_TITLES.__getitem__, width=180, **kind)
        st.text_input("From", help=_START_HELP, width=84, **typed("start", scenario.start or "", session.set_start))
        st.text_input("To", width=84, **typed("target", scenario.target or "", session.set_target))
        if scenario.move:
            move_options(scenario)
        elif not scenario.sight:
            shading = typed("shade", session.shaded_turns(), session.shade)
            st.number_input("Turns of reach shaded", 0, session.MOST_SHADED_TURNS, width=140, **shading)
        _floor_choice(game, "From", "start", scenario.start, session.set_start)
        _floor_choice(game, "To", "target", scenario.target, session.set_target)


def _choose(kind: str) -> None:
    """A special move starts without a target, so that all its ends are shown. The route's own target waits for it."""
    old, is_special = session.scenario(), kind in MOVE_TITLES
    target = old.target
    if is_special and not old.move:
        work().kept[_ROUTE_TARGET] = old.target
    elif old.move and not is_special:
        target = work().kept.pop(_ROUTE_TARGET, None) or old.target
    fields = {"move": kind if is_special else None, "safest": kind == _SAFEST, "sight": kind == _SIGHT}
    session.change(**fields, target=None)
    if target and not is_special:
        with suppress(InputError):  # its board may have gone since
            session.set_target(target)
    if kind == _SAFEST and not old.enemies:
        session.set_click_mode(session.ENEMY)
    elif kind == "human-wave" and not old.friends:
        session.set_click_mode(session.FRIEND)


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
