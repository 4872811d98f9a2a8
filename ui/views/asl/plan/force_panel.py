"""The tables of units and weapons."""

from collections.abc import Mapping, Sequence

from planner.asl import PlanScenario
from planner.files.csv_files import Row
from rules.asl.force.scenario import UnitEntry, WeaponEntry
from ui.draw.html import aside
from ui.views.asl import session
from ui.views.table_editor import Column, edit_table
from ui.views.text import show

_UNIT_HELP = "squad, half-squad, crew, leader, hero, or counter values such as 4-6-7 or 9-1. Add + cx if it is CX now."
_PLACES = {
    "at": Column("At", 7, help="A hex, or north, east, south, west or off:A5 to enter the map."),
    "to": Column("To", help="One hex, or several to choose from."),
}


def force_panel(scenario: PlanScenario) -> None:
    _table("force", scenario.force, {"name": Column("Unit", 16), "unit": Column("Counter", help=_UNIT_HELP)})
    _table("weapons", scenario.weapons, {"name": Column("Weapon", 16), "pp": Column("PP", 5, help="Empty: as usual.")})
    show(aside("Type in the last row to add one. A unit with no target goes where it helps."))


def _table(field: str, entries: Sequence[UnitEntry | WeaponEntry], columns: Mapping[str, Column]) -> None:
    def apply(rows: list[Row]) -> None:
        session.change(**{field: [row.cells for row in rows]})

    rows = [dict(entry) | {"to": ", ".join(entry.to)} for entry in entries]
    edit_table(f"plan-{field}", rows, {**columns, **_PLACES}, apply)
