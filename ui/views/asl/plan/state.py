"""The plan page's own state. Its scenario lives in the address, as a route's does."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from planner.asl import PlanScenario
from planner.asl.force.plan import TIME_LIMIT_S, sample_scenario
from rules.errors import InputError
from ui.views.asl import session
from ui.views.asl.address import PLAN

ANOTHER = "Another target"
CLICK_MODES = (session.TARGET, ANOTHER, session.START, session.ENEMY, session.CORRECT)
TIME_LIMITS_S = (TIME_LIMIT_S, 30.0, 120.0, 600.0)
_TURN, _CHOSEN = "turn", "plan-chosen"


def scenario() -> PlanScenario:
    if PLAN not in st.query_params:
        session.replace(sample_scenario())
    read = session.scenario()
    assert isinstance(read, PlanScenario)
    return read


def shown_turn(turns: int) -> int | None:
    """None for the whole plan. Any change to the scenario goes back to that."""
    text = st.query_params.get(_TURN, "")
    return int(text) if text in map(str, range(turns + 1)) else None


def show_turn(turn: int | None) -> None:
    if turn is None:
        st.query_params.pop(_TURN, None)
    else:
        st.query_params[_TURN] = str(turn)


def time_limit_s() -> float:
    text = st.query_params.get(session.SECONDS, "")
    return next((limit for limit in TIME_LIMITS_S if text == f"{limit:g}"), TIME_LIMIT_S)


def set_time_limit(limit_s: float) -> None:
    st.query_params[session.SECONDS] = f"{limit_s:g}"


def entry_names(asked: PlanScenario) -> list[str]:
    """The units and then the weapons."""
    return [unit.name or unit.unit for unit in asked.force] + [weapon.name for weapon in asked.weapons]


def chosen(asked: PlanScenario) -> list[int]:
    """The entries that a click on the map is for."""
    return [entry for entry in st.session_state.get(_CHOSEN, [0]) if entry < len(entry_names(asked))]


def choose(entries: Sequence[int]) -> None:
    st.session_state[_CHOSEN] = list(entries)


def click_mode() -> str:
    return str(st.session_state.get(session.CLICK_MODE) or session.TARGET)


def click(hex_name: str) -> None:
    asked, mode = scenario(), click_mode()
    if mode in (session.ENEMY, session.CORRECT):
        session.click(hex_name)
        return
    if not chosen(asked):
        raise InputError("first choose the units or weapons that the click is for")
    session.change(**clicked(asked, chosen(asked), mode, hex_name))


def clicked(asked: PlanScenario, entries: Sequence[int], mode: str, hex_name: str) -> dict[str, Any]:
    """The scenario's lists after a click. A second click on another target takes it away again."""
    rows = [dict(entry) for entry in (*asked.force, *asked.weapons)]
    for row in (rows[entry] for entry in entries):
        if mode == session.START:
            row["at"] = hex_name
        elif mode == ANOTHER and hex_name in row["to"]:
            row["to"] = [goal for goal in row["to"] if goal != hex_name]
        elif mode == ANOTHER:
            row["to"] = [*row["to"], hex_name]
        else:
            row["to"] = [hex_name]
    return {"force": rows[: len(asked.force)], "weapons": rows[len(asked.force) :]}


def edited(rows: Sequence[Mapping[str, Any]], edits: Mapping[str, Any], blank: Mapping[str, Any]) -> list[Any]:
    """A list after a table's edits. A new row starts as `blank`."""
    changed = {int(number): cells for number, cells in edits.get("edited_rows", {}).items()}
    gone = edits.get("deleted_rows", ())
    kept = [{**row, **changed.get(number, {})} for number, row in enumerate(rows) if number not in gone]
    added = ({key: value for key, value in row.items() if value is not None} for row in edits.get("added_rows", ()))
    return [*kept, *({**blank, **row} for row in added)]
