"""The army lists, in a table that the player fills in from his cards."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from planner.files import validate
from planner.files.csv_files import Row
from planner.oim.library import lists_of, open_lists
from planner.oim.list_sheet import COLUMNS, TYPES, Cells, lists_from_rows, lists_table, rows_of
from planner.oim.templates import CELLS, ROW_TYPES, lists_template
from rules.errors import InputError
from rules.names import choose, find, fold
from rules.oim.armies.lists import ArmyList
from rules.oim.tables import ForceKind
from rules.prose import counted, listed
from ui.draw.html import aside, headline, section
from ui.views.components.table_editor import Column, edit_table
from ui.views.controls import opener, save_button
from ui.views.oim import session
from ui.views.oim.fields import LISTS
from ui.views.tab import tab, tell, work
from ui.views.text import show
from ui.views.widgets import bound, button, keep, typed
from ui.words.document import Section

_CHANGED = "The lists have changed. Undo brings back those that you had."
_MOST_ROWS_AT_ONCE = 80
_WHOLE = -1  # in place of the number of a part
_WIDTHS = {"regiment": 18, "type": 19, "name": 20, "units": 36, "choice": 11, "needs": 14, "excludes": 11}
_WIDTHS |= {"pu": 10, "rank": 10, "for": 11}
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
    "One row for each line of your card", ("Type", "The row is"), ROW_TYPES, [" ".join(dict(CELLS).values())]
)
_TITLES = {"ps": "PS", "pu": "PU", "improvement_cost": "Impr. cost"}


def lists_view() -> None:
    lists = lists_of(session.army())
    own = [each for each in lists if not each.illustrative]
    ours = f"{counted(len(lists) - len(own), 'illustrative list')} (ours, not the publisher's)"
    held = ([f"{counted(len(own), 'list')} of your own"] if own else []) + ([ours] if len(own) < len(lists) else [])
    show(headline(f"You have {listed(held) or 'no lists yet'}."))
    show(aside("Type in your real cards, or open a spreadsheet of them. Save has a template to fill in."))
    with st.container(horizontal=True):
        for kind in ForceKind:
            button(f"Add a {kind} list", partial(_add, lists, kind))
        if 0 < len(own) < len(lists):
            button("Use only my own", partial(_keep_only, [lists.index(each) for each in own]))
        if session.army().lists and session.army().faction:
            button("Back to the illustrative lists", partial(_use, ()))
    with st.container():
        if lists:
            _list_panel(lists, LISTS.chosen(len(lists)))
    show(section(_HELP))
    label = "Open lists (Excel, CSV or YAML), in place of these"
    tab().bar.open_panel = partial(opener, label, "oim-lists-file", lambda *file: _use(open_lists(*file)))
    tab().bar.save_panels.append(partial(_files, lists))


def _files(lists: Sequence[ArmyList]) -> None:
    if lists:
        table = lists_table(lists)
        save_button("Lists (Excel)", table.as_workbook, "lists.xlsx")
        save_button("Lists (CSV)", table.as_csv(), "lists.csv")
    save_button("Template to fill in (Excel)", lambda: lists_template().as_workbook(), "lists-template.xlsx")


def _list_panel(lists: Sequence[ArmyList], number: int) -> None:
    shown = lists[number]

    def rename(name: str) -> None:
        session.change_list(number, validate(dict(shown) | {"name": name}, ArmyList))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        LISTS.menu("Change the list", [each.name for each in lists], width=300)
        st.text_input("Its name", width=300, **typed(LISTS.key(number, "name"), shown.name, rename))
        others = [other for other in range(len(lists)) if other != number]
        button("Remove it", partial(_keep_only, others), disabled=not others)
    _table(shown, number)


def _table(shown: ArmyList, number: int) -> None:
    """A real division has hundreds of rows, which are slow to draw, so a long list opens one part at a time."""
    # With the list's name in them, rows that are not yet in use would be dropped when it is renamed.
    rows = [{column: cell for column, cell in cells.items() if column != "list"} for cells in rows_of([shown])]
    names = [None, *(regiment.name for regiment in shown.regiments)]
    parts = [[cells for cells in rows if cells.get("regiment") == name] for name in names] + [[]]
    key, is_long = LISTS.key(number, "part"), len(rows) > _MOST_ROWS_AT_ONCE and bool(shown.regiments)
    part = min(work().kept.get(key, 0 if is_long else _WHOLE), len(names))
    with st.container():
        if is_long or part != _WHOLE:
            titles = ["The whole list", "Commander and support"]
            titles += [*(f"{at}. {name}" for at, name in enumerate(names) if name), "A new regiment"]
            numbers = {title: at for at, title in enumerate(titles, _WHOLE)}
            binding = bound(key, titles[part - _WHOLE], lambda title: keep(key, choose(title, numbers, "part")))
            st.selectbox("Show", titles, width=400, **binding)

    def apply(typed_rows: list[Row]) -> None:
        is_emptied = part > 0 and not typed_rows
        if part != _WHOLE:
            own = _of_one_part(typed_rows, names, part)
            typed_rows = [*_untouched(parts[:part]), *own, *_untouched(parts[part + 1 :])]
        if not typed_rows:
            raise InputError("the table is empty; to remove the list, use the button above")
        [new] = lists_from_rows(Row(at, cells | {"list": shown.name}) for at, cells in typed_rows)
        session.change_list(number, new)
        keep(key, 0 if is_emptied else part)  # the view stays as it is while the list grows or shrinks

    if part == _WHOLE:
        edit_table(LISTS.key(number, "rows"), rows, _columns(shown.kind), apply)
    else:
        edit_table(LISTS.key(number, f"rows-{part}"), parts[part], _columns(shown.kind), apply)


def _of_one_part(rows: Sequence[Row], names: Sequence[str | None], part: int) -> list[Row]:
    """A row that moved to another part would be added there again by each further edit of this table."""
    given = {fold(name): name for row in rows if (name := row.cells.get("regiment"))}
    others = {fold(name) for at, name in enumerate(names) if name and at != part}
    if len(given) > (1 if part else 0) or others.intersection(given):
        raise InputError("this table holds one part of the list; pick the other regiment, or a new one, under Show")
    if part and rows and not given:
        raise InputError("name the regiment in one of its rows")
    return [Row(at, cells | {"regiment": name}) for name in given.values() for at, cells in rows] or list(rows)


def _untouched(parts: Sequence[Sequence[Cells]]) -> list[Row]:
    return [Row(0, {column: str(cell) for column, cell in cells.items()}) for part in parts for cells in part]


def _columns(kind: ForceKind) -> dict[str, Column]:
    """A skirmish list has no regiments, and a division's cohesion is its PS."""
    hidden = ("list", "regiment" if kind is ForceKind.SKIRMISH else "cohesion")
    return {
        name: Column(
            _TITLES.get(name) or name.replace("_", " ").capitalize(),
            _WIDTHS.get(name, 7),
            list(TYPES) if name == "type" else (),
        )
        for name in COLUMNS
        if name not in hidden
    }


def _add(lists: Sequence[ArmyList], kind: ForceKind) -> None:
    names = (f"My {kind} list {number}" if number > 1 else f"My {kind} list" for number in count(1))
    name = next(name for name in names if not find(name, {each.name: each for each in lists}))
    session.change_army(lists=[*lists, {"name": name, **_STARTERS[kind]}])
    LISTS.choose(len(lists))


def _keep_only(numbers: Sequence[int]) -> None:
    lists = lists_of(session.army())
    session.change_army(lists=[lists[number] for number in numbers])
    LISTS.keep_only(numbers)
    tell(_CHANGED)


def _use(lists: Sequence[ArmyList]) -> None:
    session.change_army(lists=lists)
    LISTS.keep_only([])
    tell(_CHANGED)
