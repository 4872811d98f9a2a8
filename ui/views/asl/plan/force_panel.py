"""The tables of units and weapons."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from planner.asl import PlanScenario
from rules.asl.force.scenario import MOST_PP, UnitEntry, WeaponEntry
from ui.draw.html import aside
from ui.views.asl import session
from ui.views.asl.plan.state import edited
from ui.views.text import show
from ui.views.widgets import fresh_key, guarded, renew

_UNIT_HELP = "squad, half-squad, crew, leader, hero, or counter values such as 4-6-7 or 9-1. Add + cx if it is CX now."
_PLACES = {
    "at": st.column_config.TextColumn("At", help="A hex, or north, east, south, west or off:A5 to enter the map."),
    "to": st.column_config.TextColumn("To", help="One hex, or several to choose from."),
}


def force_panel(scenario: PlanScenario) -> None:
    at = scenario.force[-1].at
    units = {"name": "Unit", "unit": st.column_config.TextColumn("Counter", help=_UNIT_HELP)}
    _table("force", scenario.force, units, {"name": "", "unit": "4-6-7", "at": at, "to": ""})
    weights = st.column_config.NumberColumn("PP", min_value=0, max_value=MOST_PP, step=1, help="Empty: as usual.")
    _table("weapons", scenario.weapons, {"name": "Weapon", "pp": weights}, {"name": "LMG", "pp": None, "at": at})
    show(
        aside("Type in a cell to change it, and in the last row to add one. A unit with no target goes where it helps.")
    )


def _table(
    field: str, entries: Sequence[UnitEntry | WeaponEntry], columns: Mapping[str, Any], blank: Mapping[str, Any]
) -> None:
    rows = [dict(entry) | {"to": ", ".join(entry.to)} for entry in entries]
    name = f"plan-{field}"

    def edit() -> None:
        edits = st.session_state[fresh_key(name)]
        renew(name)
        session.change(**{field: edited(rows, edits, blank)})

    if not rows:
        st.button("Add a weapon", on_click=guarded(lambda: session.change(**{field: [blank]})))
        return
    st.data_editor(
        rows,
        column_config={**columns, **_PLACES},
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        key=fresh_key(name),
        on_change=guarded(edit),
    )
