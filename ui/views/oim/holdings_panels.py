"""What the player wants in a roster, and the miniatures that he owns."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import streamlit as st

from planner.files.csv_files import Row
from planner.oim.library import lists_of, open_miniatures
from planner.oim.list_sheet import miniatures_to_csv
from planner.oim.templates import miniatures_template
from rules.names import find
from rules.oim.armies.army import MEASURES, PRESETS
from rules.oim.armies.resolved_lists import Cards
from ui.draw.html import aside
from ui.views.components.table_editor import Column, edit_table
from ui.views.controls import opener, save_button
from ui.views.oim import session
from ui.views.oim.fields import faction_key
from ui.views.text import show
from ui.views.widgets import bound, typed

_LABELS = ("A base", "Cohesion", "Reconnaissance", "A command point", "Quality")
_UNIT = Column("Unit", 20, fixed=True)


def preset_control() -> None:
    priorities = session.army().priorities
    weights = tuple(getattr(priorities, measure) for measure in MEASURES)
    preset = next((name for name in PRESETS if PRESETS[name] == weights), None)

    def choose(name: str | None) -> None:
        if name:
            session.change_army(priorities=dict(priorities) | dict(zip(MEASURES, PRESETS[name], strict=True)))

    st.pills("Rosters favour", list(PRESETS), format_func=str.capitalize, **bound("oim-preset", preset, choose))


def priorities_panel(with_presets: bool = True) -> None:
    priorities = session.army().priorities

    def change(field: str, value: object) -> None:
        session.change_army(priorities=dict(priorities) | {field: value})

    if with_presets:
        preset_control()
    show(aside("What each is worth to you. A roster spends all the PS that it can, and then has the greatest worth."))
    show(aside("Quality comes from your lists: it grows with the PS spent on gold units, and with the PU spent."))
    with st.container(horizontal=True):
        for measure, label in zip((*MEASURES, "quality"), _LABELS, strict=True):
            worth = typed(faction_key(measure), float(getattr(priorities, measure)), partial(change, measure))
            st.number_input(label, step=1.0, format="%g", width=135, **worth)
    if session.has_lists():
        columns = {"unit": _UNIT, "worth": Column("Further worth of a base")}
        rows = [{"unit": unit, "worth": find(unit, priorities.units)} for unit in _units(priorities.units)]
        edit_table(faction_key("worth"), rows, columns, lambda new: change("units", _by_unit(new, "worth")), fixed=True)


def miniatures_panel() -> None:
    owned = session.army().miniatures or {}
    units = _units(owned)
    if not units:
        show(aside("Choose a faction first."))
        return
    show(aside("All forces share these bases, and an empty cell is none. With every cell empty, nothing is limited."))
    columns = {"unit": _UNIT, "bases": Column("Bases owned")}
    bases = {unit: find(unit, owned) for unit in units}
    rows = [{"unit": unit, "bases": number} for unit, number in bases.items()]
    edit_table(faction_key("miniatures"), rows, columns, lambda new: _own(_by_unit(new, "bases")), fixed=True)
    with st.container(horizontal=True):
        save_button("Save the miniatures", miniatures_to_csv(bases), "miniatures.csv")
        save_button("Save a template to fill in", miniatures_template(units).as_workbook, "miniatures-template.xlsx")
    opener("Open miniatures (Excel, CSV or YAML)", "oim-miniatures-file", lambda *file: _own(open_miniatures(*file)))


def _own(owned: Mapping[str, object]) -> None:
    session.change_army(miniatures=owned or None)


def _units(named: Iterable[str]) -> list[str]:
    """The lists' units, and any other that the player has named, so that he can empty its cell."""
    units = {unit: unit for unit in Cards(lists_of(session.army())).units}
    return [*units, *(unit for unit in named if not find(unit, units))]


def _by_unit(rows: Sequence[Row], column: str) -> dict[str, str]:
    return {cells["unit"]: cells[column] for _, cells in rows if column in cells}
