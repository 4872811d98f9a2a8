"""A table to type in. It is one field: all of it is kept letter by letter, and it is used once it can be read."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from planner.files.csv_files import Row
from ui.views.components import component
from ui.views.tab import tab
from ui.views.widgets import css_name, typed_or


class Column(NamedTuple):
    """`width` is in letters, and `options` are offered as the player types. A `fixed` column is not for typing."""

    title: str
    width: int = 12
    options: Sequence[str] = ()
    help: str = ""
    fixed: bool = False


def edit_table(
    key: str,
    rows: Sequence[Mapping[str, Any]],
    columns: Mapping[str, Column],
    apply: Callable[[list[Row]], object],
    *,
    fixed: bool = False,
) -> None:
    """`apply` gets the rows as a spreadsheet's: numbered, all text, and without empty cells or empty rows.

    It is called when the player leaves the table, presses Enter or pauses, and never for each cell. Cells that are in
    no column go with their row unseen, but may be older than the last `apply`. A `fixed` table gains and loses no rows.
    """

    def edit(typed: list[dict[str, str]]) -> None:
        filled = [{name: cell.strip() for name, cell in row.items() if cell.strip()} for row in typed]
        apply([Row(number, cells) for number, cells in enumerate(filled, 1) if cells.keys() & columns.keys()])

    key = css_name(key)
    shown = typed_or(key, [{name: _text(cell) for name, cell in row.items() if _text(cell)} for row in rows], edit)
    described = [{"name": name, **column._asdict()} for name, column in columns.items()]
    data = {"key": key, "rows": shown, "columns": described, "fixed": fixed, "received": tab().received}
    component(__name__, '<div class="editor"></div>')(key=key, data=data)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"
    return "" if cell is None else str(cell)
