"""The stacks that were picked on the map, and the tables of units and weapons that are typed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from planner.asl import InputError, PlanScenario
from planner.asl.positions.force import stays
from planner.asl.positions.stacks import FRIENDS, able_to_move, units_at
from planner.files.csv_files import Row
from rules.asl.force.force import usual_pp
from rules.asl.force.scenario import StackEntry
from rules.asl.map.map import Map
from rules.asl.stack_notation import told_apart, write_stack, write_unit
from rules.prose import listed
from ui.draw.html import aside
from ui.views.asl.plan import state
from ui.views.components.table_editor import Column, edit_table
from ui.views.text import show
from ui.views.widgets import bound, button, css_name

_UNIT_HELP = "squad, half-squad, crew, leader, hero, or counter values such as 4-6-7 or 9-1. Add + cx if it is CX now."
_PLACES = {
    "at": Column("At", 7, help="A hex, or north, east, south, west or off:A5 to enter the map."),
    "to": Column("To", help="One hex, or several to choose from."),
}


def force_panel(area: Map, scenario: PlanScenario) -> None:
    units = [dict(unit) for unit in scenario.force]
    # A usual weight is left out, so that it follows the weapon's name.
    weapons = [
        dict(each) | {"pp": None if each.pp == usual_pp(each.name, scenario.nation) else each.pp}
        for each in scenario.weapons
    ]
    start = scenario.force[-1].at if scenario.force else ""
    with st.container(horizontal=True):
        for stack in scenario.stacks:
            _stack_row(area, scenario, stack)
    left, right = st.columns(2)
    with left:
        _table("force", units, {"name": Column("Unit", 16), "unit": Column("Counter", 9, help=_UNIT_HELP)}, start)
    with right:
        _table("weapons", weapons, {"name": Column("Weapon"), "pp": Column("PP", 5, help="Empty: as usual.")}, start)
    show(aside("Type in the last row to add one. A unit with no target goes where it helps."))
    button("Start an empty force", state.empty_the_force, disabled=not (units or weapons or scenario.stacks))


def _stack_row(area: Map, scenario: PlanScenario, stack: StackEntry) -> None:
    goal = f"to {listed(stack.to, 'or')}" if stack.to else "goes where it helps"
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        st.text(f"Stack at {stack.at} {goal}" + (", without" if stack.stay else ""))
        with suppress(InputError):  # the plan says what is wrong with its place
            _stay_field(area, scenario, stack)
        button("✕", partial(state.drop_stack, stack.at), f"drop-stack-{stack.at}", help="Leave this stack out")


def _stay_field(area: Map, scenario: PlanScenario, stack: StackEntry) -> None:
    units = units_at(scenario, area, FRIENDS, area.start(stack.at))
    names, able = told_apart([write_unit(unit, scenario.nation) for unit in units]), able_to_move(units)

    def leave(chosen: list[str]) -> None:
        indices = list(map(names.index, chosen))
        if able <= set(indices):
            raise InputError("at least one unit must move")
        state.leave_behind(stack.at, write_stack(tuple(units[index] for index in indices), scenario.nation))

    if len(able) > 1:
        staying = [names[index] for index in stays(scenario, area, stack) if index in able]
        st.multiselect(
            f"Who stays in {stack.at}",
            [names[index] for index in sorted(able)],
            placeholder="Nobody stays behind",
            label_visibility="collapsed",
            select_all=False,
            width=220,
            **bound(css_name(f"stay-{stack.at}"), staying, leave),
        )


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
