"""The army lists, in a table that the player fills in from his cards."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

import streamlit as st
from streamlit.column_config import NumberColumn, SelectboxColumn, TextColumn

from planner.files.csv_files import Row
from planner.oim.library import lists_of, open_lists
from planner.oim.list_sheet import COLUMNS, NUMBERS, TYPES, lists_from_rows, lists_to_csv, rows_of
from rules.errors import InputError
from rules.names import find
from rules.oim.armies.lists import ArmyList
from rules.oim.tables import ForceKind
from rules.prose import counted, listed
from ui.draw.html import aside, headline, section
from ui.views.controls import opener, save_button
from ui.views.oim import session
from ui.views.oim.tables import edit_table
from ui.views.tab import tell
from ui.views.text import show
from ui.views.widgets import bound, button
from ui.words.document import Section

_CHOSEN = "oim-list"
_WIDTHS = {
    "regiment": 140,
    "name": 140,
    "ps": 55,
    "units": 200,
    "recon": 80,
    "command": 102,
    "cohesion": 97,
    "needs": 110,
}
_STARTERS: dict[ForceKind, dict[str, Any]] = {
    ForceKind.SKIRMISH: {
        "core": {"ps": 4, "units": "6 Jazda", "cohesion": 8},
        "levels": {"units": "2 Jazda", "cohesion": 2},
        "extras": {"name": "Officer", "command": 1},
    },
    ForceKind.DIVISION: {
        "core": {"name": "Commander", "ps": 2, "command": 3},
        "regiments": {"name": "Cavalry", "compulsory": True, "at_most": 3, "core": {"ps": 5, "units": "9 Jazda"}},
    },
}
_HELP = Section(
    "One row for each line of your card",
    ("Type", "The row is"),
    [
        ("core", "a compulsory part of the list, or of the regiment that the row names."),
        ("level", "a level. Levels are bought in the order of their rows."),
        ("extra", "an officer, support or more bases; up to “at most” times."),
        ("compulsory, optional", "a regiment of a division, with its own choice, needs, excludes and “at most”."),
        ("limit", "“at most” so many, all told, of the entries or regiments in its name."),
        ("skirmish, division", "the list's kind, with the most PS that it fields, if the card says."),
        ("regiments", "how many regiments a division has, in its name, if not 3 to 5."),
        ("illustrative", "the label on our own lists. Delete it once the list is your card's."),
    ],
    [
        "Rows with the same choice are one from several. Needs and excludes name other entries, regiments or "
        "choices, as in “Level 2, Dragoons or Foot”. Units read like “3 Pancerni, 2 Dragoni”. PS are 1 if left empty."
    ],
)


def lists_view() -> None:
    lists = lists_of(session.army())
    own = [each for each in lists if not each.illustrative]
    ours = f"{counted(len(lists) - len(own), 'illustrative list')} (ours, not the publisher's)"
    held = ([f"{counted(len(own), 'list')} of your own"] if own else []) + ([ours] if len(own) < len(lists) else [])
    show(headline(f"You have {listed(held) or 'no lists yet'}."))
    show(aside("Type in your real cards, or open them from a spreadsheet. They are kept in the page's address."))
    with st.container(horizontal=True):
        for kind in ForceKind:
            button(f"Add a {kind} list", partial(_add, lists, kind))
        if 0 < len(own) < len(lists):
            button("Use only my own", partial(_use, own))
        if session.army().lists and session.army().faction:
            button("Back to the illustrative lists", partial(_use, ()))
        if lists:
            save_button("Save the lists as CSV", lists_to_csv(lists), "lists.csv")
    if lists:
        _list_panel(lists, min(st.session_state.get(_CHOSEN, 0), len(lists) - 1))
    guide, files = st.columns([2, 1], gap="large")
    with guide:
        show(section(_HELP))
    with files:
        opener("Open lists (CSV or YAML), in place of these", "oim-lists-file", lambda *file: _use(open_lists(*file)))


def _list_panel(lists: Sequence[ArmyList], number: int) -> None:
    shown, names = lists[number], [each.name for each in lists]

    def replace(*new: Any) -> None:
        session.change_army(lists=[*lists[:number], *new, *lists[number + 1 :]])

    def apply(rows: list[Row]) -> None:
        if not rows:
            raise InputError("the table is empty; to remove the list, use the button above")
        replace(*lists_from_rows(Row(at, cells | {"list": shown.name}) for at, cells in rows))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = bound(
            "oim-list-control", shown.name, lambda name: st.session_state.update({_CHOSEN: names.index(name)})
        )
        st.selectbox("Change the list", names, width=300, **chosen)
        named = bound("oim-list-name", shown.name, lambda name: replace(dict(shown) | {"name": name}))
        st.text_input("Its name", width=300, **named)
        button("Remove it", replace, disabled=len(lists) == 1)
    edit_table("list", (lists, number), list(rows_of([shown])), _columns(shown.kind), apply)


def _columns(kind: ForceKind) -> dict[str, object]:
    """A skirmish list has no regiments, and a division's cohesion is its PS."""
    columns: dict[str, object] = {}
    for column in COLUMNS:
        title, width = "PS" if column == "ps" else column.replace("_", " ").capitalize(), _WIDTHS.get(column, 90)
        columns[column] = (
            NumberColumn(title, width=width, step=1) if column in NUMBERS else TextColumn(title, width=width)
        )
    columns["type"] = SelectboxColumn("Type", width=90, options=list(TYPES))
    return columns | {"list": None, "regiment" if kind is ForceKind.SKIRMISH else "cohesion": None}


def _add(lists: Sequence[ArmyList], kind: ForceKind) -> None:
    names = (f"My {kind} list {number}" if number > 1 else f"My {kind} list" for number in count(1))
    name = next(name for name in names if not find(name, {each.name: each for each in lists}))
    session.change_army(lists=[*lists, {"name": name, **_STARTERS[kind]}])
    st.session_state[_CHOSEN] = len(lists)


def _use(lists: Sequence[ArmyList]) -> None:
    session.change_army(lists=lists)
    tell("The lists have changed. The browser's Back undoes it.")
