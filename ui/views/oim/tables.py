"""Tables to edit. Each change counts at once; while it is bad input it stays in the table, with the reason under it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import streamlit as st

from planner.files.csv_files import Row
from rules.errors import InputError
from ui.views.text import problem, show

Cells = Mapping[str, Any]

_ROW = "row"


@dataclass
class _Editor:
    """An editor keeps the rows that it began with, and so its cursor, until its `subject` is changed from elsewhere."""

    key: str
    rows: list[Cells]
    apply: Callable[[list[Row]], None]
    subject: object
    applied: bool = False
    fault: str = ""

    def changed(self) -> None:
        try:
            self.apply(edited_rows(self.rows, st.session_state[self.key]))
            self.applied, self.fault = True, ""
        except InputError as error:
            self.fault = str(error)


def edit_table(
    name: str,
    subject: object,
    rows: Sequence[Cells],
    columns: Mapping[str, Any],
    apply: Callable[[list[Row]], None],
    *,
    fixed: bool = False,
) -> None:
    """`subject` is all that `rows` and `apply` were made from. A `fixed` table gains and loses no rows."""
    editor: _Editor | None = st.session_state.get(f"oim-table-{name}")
    if not (editor and editor.key in st.session_state and (editor.applied or editor.subject == subject)):
        data: list[Cells] = [
            ({} if fixed else {_ROW: number}) | {column: row.get(column) for column in columns}
            for number, row in enumerate(rows, 1)
        ]
        editor = st.session_state[f"oim-table-{name}"] = _Editor(f"oim-{name}-{uuid4().hex}", data, apply, subject)
    editor.subject, editor.applied = subject, False
    st.data_editor(
        editor.rows,
        column_config={_ROW: st.column_config.NumberColumn("Row", width=45, disabled=True), **columns},
        num_rows="fixed" if fixed else "dynamic",
        hide_index=True,
        placeholder="",
        height="content",
        key=editor.key,
        on_change=editor.changed,
    )
    with st.empty():
        show([problem(f"not in use yet: {editor.fault}")] if editor.fault else [])


def edited_rows(rows: Sequence[Cells], edits: Mapping[str, Any]) -> list[Row]:
    """An editor's rows after its `edits`, as a spreadsheet's: all text, and without what is empty."""
    changed = {int(index): cells for index, cells in edits["edited_rows"].items()}
    numbered = [
        Row(index + 1, {column: text for column, cell in cells.items() if column != _ROW and (text := _text(cell))})
        for index, row in enumerate([*rows, *edits["added_rows"]])
        if index not in edits["deleted_rows"]
        for cells in [{**row, **changed.get(index, {})}]
    ]
    return [row for row in numbered if row.cells]


def _text(cell: Any) -> str:
    return "" if cell is None else str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
