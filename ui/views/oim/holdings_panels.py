"""What the player wants in a roster, and the miniatures that he owns."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import streamlit as st
from streamlit.column_config import NumberColumn, TextColumn

from planner.files.csv_files import Row
from planner.oim.library import lists_of, open_miniatures
from planner.oim.list_sheet import miniatures_to_csv
from rules.names import find
from rules.oim.armies.army import MEASURES, PRESETS, Priorities
from rules.oim.armies.resolved_lists import Cards
from ui.draw.html import aside
from ui.views.controls import opener, save_button
from ui.views.oim import session
from ui.views.oim.tables import edit_table
from ui.views.text import show
from ui.views.widgets import bound

_LABELS = ("A base", "Cohesion", "Reconnaissance", "A command point")


def preset_control() -> None:
    priorities = session.army().priorities
    weights = tuple(getattr(priorities, measure) for measure in MEASURES)
    preset = next((name for name in PRESETS if PRESETS[name] == weights), None)

    def choose(name: str | None) -> None:
        if name:
            session.change_army(priorities=dict(Priorities.preset(name)) | {"units": priorities.units})

    st.pills("Rosters favour", list(PRESETS), format_func=str.capitalize, **bound("oim-preset", preset, choose))


def priorities_panel(with_presets: bool = True) -> None:
    priorities = session.army().priorities

    def change(field: str, value: object) -> None:
        session.change_army(priorities=dict(priorities) | {field: value})

    if with_presets:
        preset_control()
    show(aside("What each is worth to you. A roster spends all the PS that it can, and then has the greatest worth."))
    with st.container(horizontal=True):
        for measure, label in zip(MEASURES, _LABELS, strict=True):
            worth = bound(f"oim-{measure}", float(getattr(priorities, measure)), partial(change, measure))
            st.number_input(label, -100.0, 100.0, step=1.0, format="%g", width=150, **worth)
    if session.has_lists():
        columns = {"unit": TextColumn("Unit", disabled=True), "worth": NumberColumn("Further worth of a base")}
        rows = [{"unit": unit, "worth": find(unit, priorities.units)} for unit in _units(priorities.units)]
        edit_table(
            "worth",
            (rows, priorities),
            rows,
            columns,
            lambda rows: change("units", _by_unit(rows, "worth")),
            fixed=True,
        )


def miniatures_panel() -> None:
    owned = session.army().miniatures or {}
    units = _units(owned)
    if not units:
        show(aside("Choose a faction first."))
        return
    show(aside("All forces share these bases, and an empty cell is none. With every cell empty, nothing is limited."))
    columns = {"unit": TextColumn("Unit", disabled=True), "bases": NumberColumn("Bases owned", min_value=0, step=1)}
    bases = {unit: find(unit, owned) for unit in units}
    rows = [{"unit": unit, "bases": number} for unit, number in bases.items()]
    edit_table("miniatures", rows, rows, columns, lambda rows: _own(_by_unit(rows, "bases")), fixed=True)
    save_button("Save the miniatures", miniatures_to_csv(bases), "miniatures.csv")
    opener("Open miniatures (CSV or YAML)", "oim-miniatures-file", lambda *file: _own(open_miniatures(*file)))


def _own(owned: Mapping[str, object]) -> None:
    session.change_army(miniatures=owned or None)


def _units(named: Iterable[str]) -> list[str]:
    """The lists' units, and any other that the player has named, so that he can empty its cell."""
    units = {unit: unit for unit in Cards(lists_of(session.army())).units}
    return [*units, *(unit for unit in named if not find(unit, units))]


def _by_unit(rows: Sequence[Row], column: str) -> dict[str, str]:
    return {cells["unit"]: cells[column] for _, cells in rows if column in cells}
