"""The plan page's own state. Its scenario lives in the address, as a route's does."""

from collections.abc import Sequence
from typing import Any

from planner.asl import PlanScenario
from planner.asl.force.plan import TIME_LIMIT_S, sample_scenario
from rules.errors import InputError
from ui.views.asl import session
from ui.views.asl.address import PLAN
from ui.views.tab import work

ANOTHER = "Another target"
CLICK_MODES = (session.TARGET, ANOTHER, session.START, session.ENEMY, session.CORRECT)
TIME_LIMITS_S = (TIME_LIMIT_S, 30.0, 120.0, 600.0)
_TURN, _CHOSEN = "turn", "plan-chosen"


def scenario() -> PlanScenario:
    if PLAN not in work().address:
        session.replace(sample_scenario())
    read = session.scenario()
    assert isinstance(read, PlanScenario)
    return read


def shown_turn(turns: int) -> int | None:
    """None for the whole plan. Any change to the scenario goes back to that."""
    text = work().address.get(_TURN, "")
    return int(text) if text in map(str, range(turns + 1)) else None


def show_turn(turn: int | None) -> None:
    if turn is None:
        work().address.pop(_TURN, None)
    else:
        work().address[_TURN] = str(turn)


def time_limit_s() -> float:
    text = work().address.get(session.SECONDS, "")
    return next((limit for limit in TIME_LIMITS_S if text == f"{limit:g}"), TIME_LIMIT_S)


def set_time_limit(limit_s: float) -> None:
    work().address[session.SECONDS] = f"{limit_s:g}"


def entry_names(asked: PlanScenario) -> list[str]:
    """The units and then the weapons."""
    return [unit.name or unit.unit for unit in asked.force] + [weapon.name for weapon in asked.weapons]


def chosen(asked: PlanScenario) -> list[int]:
    """The entries that a click on the map is for."""
    return [entry for entry in work().kept.get(_CHOSEN, [0]) if entry < len(entry_names(asked))]


def choose(entries: Sequence[int]) -> None:
    work().kept[_CHOSEN] = list(entries)


def click_mode() -> str:
    return str(work().kept.get(session.CLICK_MODE) or session.TARGET)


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
