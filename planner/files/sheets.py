"""A table under its header, as people really lay it out, in a CSV file or in the sheets of a workbook."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import groupby, islice, zip_longest
from typing import NamedTuple

from planner.files.csv_files import COMMENT, ESCAPED, MOST_ROWS, TOTAL, Line, Row, read_lines
from planner.files.reading import decode, require_small
from planner.files.tables import VERSION
from planner.files.workbooks import (
    HELP_SHEET,
    MOST_COLUMNS,
    MOST_TITLE_ROWS,
    Sheet,
    Unreadable,
    cell_name,
    is_workbook,
    read_workbook,
)
from rules.errors import InputError, note, within
from rules.models import Stored
from rules.names import fold, hint, quote
from rules.prose import listed

_REMARKS = {fold(word) for word in ("notes", "comments", "remarks", "uwagi", "notatki", "komentarz")}
_MOST_ROWS_NAMED = 8
_NUMBER = r"[-+]?[0-9]{0,20}[.,]?[0-9]{1,20}([eE][-+]?[0-9]{1,2})?"


class _WorkbookRow(Row):
    """It knows its sheet, and the index of each column there."""

    sheet: str = ""
    indexes: Mapping[str, int] = {}

    def place(self, column: str = "") -> str:
        return _place(self.sheet, self.number, self.indexes.get(column))


class _Header(NamedTuple):
    """The row at this `position` among the lines names these known columns, and so many `others`."""

    position: int
    named: set[str]
    others: int


def is_sheet(file_name: str) -> bool:
    """Whether a file's name says that it comes from a spreadsheet."""
    return file_name.casefold().endswith((".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods"))


def read_sheet(
    content: bytes,
    name: str,
    columns: Mapping[str, Iterable[str]],
    required: Collection[str],
    numbers: Collection[str] = (),
    newest_version: int = 1,
) -> list[Row]:
    """The rows of a CSV file, or of each visible sheet of a workbook that has the header. `name` is for messages.

    `columns` gives each column the other names that it may have. The header is the first row that names all the
    `required` ones. Each other sheet, row or column that is passed over gets a note, except a column of remarks.
    In the `numbers` columns `2,5` is read as `2.5` and `3.0` as `3`.
    """
    require_small(content, name)
    known = {fold(word): column for column, others in columns.items() for word in (column, *others)}
    known[fold(VERSION)] = VERSION

    def rank(lines: Iterable[Line]) -> tuple[bool, int]:
        named = _find_header(lines, known, required).named
        return named.issuperset(required), len(named)

    if is_workbook(content):
        sheets = read_workbook(content, name)
    else:
        sheets = [Sheet("", read_lines(decode(content, name), name, rank), is_hidden=False, is_too_large=False)]
    rows = []
    for sheet, start in _with_headers([sheet for sheet in sheets if sheet.lines], name, known, required):
        rows += _rows(sheet, start, name, known, required, numbers, newest_version)
    if len(rows) > MOST_ROWS:
        raise InputError(f"{name} has more than {MOST_ROWS} rows")
    return rows


def note_rows(name: str, rows: Iterable[Row], remark: str) -> None:
    """One note for all these rows of each sheet, if there are any."""
    for title, grouped in groupby(rows, lambda row: row.sheet):
        numbers = [str(row.number) for row in grouped]
        named = numbers[:_MOST_ROWS_NAMED]
        if len(numbers) > len(named):
            named.append(f"{len(numbers) - len(named)} more")
        note(f"{_whole(name, title)}, {'row' if len(numbers) == 1 else 'rows'} {listed(named)}: {remark}")


def _whole(name: str, title: str) -> str:
    return f"{name}, sheet {quote(title)}" if title else name


def _place(title: str, number: int, index: int | None = None) -> str:
    if not title:
        return f"row {number}"
    return f"sheet {quote(title)}, " + (f"row {number}" if index is None else f"cell {cell_name(number, index)}")


def _find_header(lines: Iterable[Line], known: Mapping[str, str], required: Collection[str]) -> _Header:
    """The first row that names all the required columns, or else the one that names most."""
    best = _Header(0, set(), 0)
    for position, (_, cells) in enumerate(islice(lines, MOST_TITLE_ROWS)):
        titles = [title for title in map(_title, cells) if title and title not in _REMARKS]
        named = {known[title] for title in titles if title in known}
        header = _Header(position, named, len(titles) - len(named))
        if named and named.issuperset(required):
            return header
        best = max(best, header, key=lambda each: len(each.named))
    return best


def _with_headers(
    sheets: Sequence[Sheet], name: str, known: Mapping[str, str], required: Collection[str]
) -> list[tuple[Sheet, int]]:
    """The sheets to read, each with the position of its header.

    One whose header is mostly of unknown columns is a table of something else, unless there is no other.
    """
    headers = [(sheet, _find_header(sheet.lines, known, required)) for sheet in sheets if not sheet.is_hidden]
    if not headers:
        raise InputError(f"{name} is empty")
    whole = [(sheet, header) for sheet, header in headers if header.named and header.named.issuperset(required)]
    if not whole:
        sheet, nearest = max(headers, key=lambda pair: len(pair[1].named))
        missing = listed(quote(column) for column in required if column not in nearest.named)
        raise InputError(f"{_whole(name, sheet.title)} needs a header row that names {missing}")
    chosen = [(sheet, header) for sheet, header in whole if header.others <= len(header.named)] or whole
    read = [sheet.title for sheet, _ in chosen]
    if len(read) > 1:
        note(f"{name}: the sheets {listed(map(quote, read))} are read as one table")
    for sheet in (sheet for sheet in sheets if sheet.title not in (*read, HELP_SHEET)):
        why = "is hidden" if sheet.is_hidden else "has other columns"
        note(f"{_whole(name, sheet.title)}: passed over, as it {why}")
    return [(sheet, header.position) for sheet, header in chosen]


def _rows(
    sheet: Sheet,
    start: int,
    name: str,
    known: Mapping[str, str],
    required: Collection[str],
    numbers: Collection[str],
    newest_version: int,
) -> list[Row]:
    (number, titles), *body = sheet.lines[start:]
    if sheet.is_too_large:
        raise InputError(f"{_whole(name, sheet.title)} has more than {MOST_ROWS} rows or {MOST_COLUMNS} columns")
    if len(body) > MOST_ROWS:
        raise InputError(f"{name} has more than {MOST_ROWS} rows")
    # This comes before the columns are matched: a newer file is refused for its version, not its columns.
    for index in (index for index, title in enumerate(titles) if _title(title) == fold(VERSION)):
        for at, cells in body:
            if any(cells[index : index + 1]) and _title(cells[index]) != fold(VERSION):
                with within(f"{name}, {_place(sheet.title, at, index)}"):
                    Stored.require_known(plain_number(cells[index]), newest_version)
    header = _header(titles, known, f"{name}, {_place(sheet.title, number)}")
    indexes = {column: index for index, column in header.items() if column}

    def row(at: int, cells: dict[str, str]) -> Row:
        if not sheet.title:
            return Row(at, cells)
        placed = _WorkbookRow(at, cells)
        placed.sheet, placed.indexes = sheet.title, indexes
        return placed

    rows = []
    noted = {"passed over, above the header": [row(at, {}) for at, _ in sheet.lines[:start]]}
    for at, cells in body:
        # In CSV such a cell betrays a stray comma. In a workbook it is a jotting beside the table.
        if sheet.title and any(cell and index not in header for index, cell in enumerate(cells)):
            noted.setdefault("what stands under no column is passed over", []).append(row(at, {}))
            cells = [cell if index in header else "" for index, cell in enumerate(cells)]
            if not any(cells):
                continue
        if reason := _why_no_data(cells, titles, header, required, is_last=at == body[-1][0]):
            noted.setdefault(f"passed over as {reason}", []).append(row(at, {}))
            continue
        if cells[0].startswith(COMMENT):
            noted.setdefault("read in spite of the #, as the columns are filled", []).append(row(at, {}))
        for index, cell in enumerate(cells):
            if isinstance(cell, Unreadable) and header[index]:
                raise InputError(f"{name}, {_place(sheet.title, at, index)}: {cell.cause}")
        rows.append(row(at, _cells(cells, header, numbers, f"{name}, row {at}")))
    for remark, noted_rows in noted.items():
        note_rows(name, noted_rows, remark)
    return rows


def _title(cell: str) -> str:
    """A column's name, without a unit or a remark in brackets."""
    return fold(re.sub(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]$", "", cell[:200]))


def _header(titles: Sequence[str], known: Mapping[str, str], place: str) -> dict[int, str | None]:
    """The column at each position; `None` for one that is passed over, such as row numbers on the left."""
    header: dict[int, str | None] = {}
    for index, title in enumerate(titles):
        column = known.get(_title(title))
        if column and column in header.values():
            raise InputError(f"{place}: the column {quote(column)} is given twice")
        if column or _title(title) in _REMARKS or not (_title(title) or any(header.values())):
            header[index] = None if column == VERSION else column
        elif title:
            header[index] = None
            note(f"{place}: the column {quote(title)} is passed over{hint(title, known.values(), most_listed=0)}")
    return header


def _why_no_data(
    cells: Sequence[str],
    titles: Sequence[str],
    header: Mapping[int, str | None],
    required: Collection[str],
    is_last: bool,
) -> str | None:
    """What a row under the header is, if it is not data."""
    first, *others = filter(None, cells)
    filled = {header.get(index, "") for index, cell in enumerate(cells) if cell}  # "" stands for no column
    pairs = zip_longest(cells, titles, fillvalue="")
    if all(cell.casefold() == title.removeprefix(COMMENT).casefold() for cell, title in pairs):
        return "a repeat of the header"
    if cells[0].startswith(COMMENT) and ("" in filled or not filled.issuperset(required)):
        return "a comment"
    if is_last and re.match(TOTAL, first) and not any(map(str.isalpha, "".join(others))):
        return "totals"
    return "a remark, with nothing in the known columns" if filled == {None} else None


def _cells(
    cells: Sequence[str], header: Mapping[int, str | None], numbers: Collection[str], place: str
) -> dict[str, str]:
    found = {}
    for index, cell in enumerate(cells):
        if cell and index not in header:
            raise InputError(f"{place}: {quote(cell)} stands under no column; put quotes round text with a comma")
        if cell and (column := header[index]):
            text = cell[1:] if cell[0] == "'" and re.match(ESCAPED, cell[1:]) else cell
            found[column] = plain_number(text) if column in numbers else text
    return found


def plain_number(text: str) -> str:
    """A number as Python reads it. Other text is left for the caller to refuse, and so is `1,000`."""
    plain = unicodedata.normalize("NFKC", text).removeprefix("'").replace("−", "-")
    if not re.fullmatch(_NUMBER, plain) or re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", plain):
        return text
    return re.sub(r"\.0+$", "", f"{Decimal(plain.replace(',', '.')):f}")
