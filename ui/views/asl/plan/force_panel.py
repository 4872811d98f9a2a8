"""The stacks that were picked on the map, and the tables of units and weapons that are typed."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from planner.asl import PlanScenario
from planner.files.csv_files import Row
from rules.asl.force.force import usual_pp
from rules.asl.force.scenario import StackEntry
from rules.prose import listed
from ui.draw.html import aside
from ui.views.asl.plan import state
from ui.views.table_editor import Column, edit_table
from ui.views.text import show
from ui.views.widgets import button

_UNIT_HELP = "squad, half-squad, crew, leader, hero, or counter values such as 4-6-7 or 9-1. Add + cx if it is CX now."
_PLACES = {
    "at": Column("At", 7, help="A hex, or north, east, south, west or off:A5 to enter the map."),
    "to": Column("To", help="One hex, or several to choose from."),
}


def force_panel(scenario: PlanScenario) -> None:
    units = [dict(unit) for unit in scenario.force]
    # A usual weight is left out, so that it follows the weapon's name.
    weapons = [dict(each) | {"pp": None if each.pp == usual_pp(each.name) else each.pp} for each in scenario.weapons]
    start = scenario.force[-1].at if scenario.force else ""
    with st.container(horizontal=True):
        for stack in scenario.stacks:
            _stack_row(stack)
    left, right = st.columns(2)
    with left:
        _table("force", units, {"name": Column("Unit", 16), "unit": Column("Counter", 9, help=_UNIT_HELP)}, start)
    with right:
        _table("weapons", weapons, {"name": Column("Weapon"), "pp": Column("PP", 5, help="Empty: as usual.")}, start)
    show(aside("Type in the last row to add one. A unit with no target goes where it helps."))
    button("Start an empty force", state.empty_the_force, disabled=not (units or weapons or scenario.stacks))


def _stack_row(stack: StackEntry) -> None:
    goal = f"to {listed(stack.to, 'or')}" if stack.to else "goes where it helps"
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        st.text(f"Stack at {stack.at} {goal}")
        button("✕", partial(state.drop_stack, stack.at), f"drop-stack-{stack.at}", help="Leave this stack out")


def _table(field: str, entries: Sequence[dict[str, Any]], columns: Mapping[str, Column], start: str) -> None:
    def apply(rows: list[Row]) -> None:
        """A row that does not say where it starts stands with the one above it."""
        filled, at = [], start
        for _, cells in rows:
            at = cells.get("at", at)
            filled.append(cells | {"at": at} if at else cells)
        state.change_entries(field, filled)

    rows = [entry | {"to": ", ".join(entry["to"])} for entry in entries]
    edit_table(f"plan-{field}", rows, {**columns, **_PLACES}, apply)
