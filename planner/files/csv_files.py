"""Reading and writing CSV, as spreadsheets really save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from planner.files.encodings import decode
from planner.files.reading import MOST_TEXT_BYTES
from rules.errors import InputError, within
from rules.models import Stored
from rules.names import fold, hint, quote
from rules.prose import listed

MOST_ROWS = 5000
_MOST_TITLE_ROWS = 30
_VERSION = "version"
_SEPARATORS = ",;\t|"
_REMARKS = {fold(word) for word in ("notes", "comments", "remarks", "uwagi", "notatki", "komentarz")}
_FORMULA = r"'*[=+\-@]"
_TOTAL = r"(total|sum|suma|razem):?"
_NUMBER = r"[-+]?[0-9]{0,20}[.,]?[0-9]{1,20}([eE][-+]?[0-9]{1,2})?"
_Line = tuple[int, list[str]]


class Row(NamedTuple):
    """A row under the header. `number` is the one that a spreadsheet shows, and empty cells are left out."""

    number: int
    cells: dict[str, str]


def is_sheet(file_name: str) -> bool:
    """Whether a file's name says that it comes from a spreadsheet."""
    return file_name.casefold().endswith((".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods"))


def read_sheet(
    content: bytes,
    name: str,
    columns: Mapping[str, Iterable[str]],
    required: Collection[str],
    numbers: Collection[str] = (),
) -> list[Row]:
    """The rows of a CSV file. `name` stands for the file in messages.

    `columns` gives each column the other names that it may have. The header is the first row that names all the
    `required` ones. A column of notes and a last row of totals are passed over, and any other unknown column is
    refused by name. In the `numbers` columns `2,5` is read as `2.5` and `3.0` as `3`.
    """
    if len(content) > MOST_TEXT_BYTES:
        raise InputError(f"{name} is larger than {MOST_TEXT_BYTES / 1e6:g} MB")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{name} is a workbook; save the sheet as CSV and open that")
    known = {fold(word): column for column, others in columns.items() for word in (column, *others)}
    known[fold(_VERSION)] = _VERSION
    (number, titles), *lines = _from_header(decode(content, name), name, known, required)
    if len(lines) > MOST_ROWS:
        raise InputError(f"{name} has more than {MOST_ROWS} rows")
    _require_known_version(titles, lines, name)
    header = _header(titles, known, f"{name}, row {number}")
    if lines and re.fullmatch(_TOTAL, next(filter(None, lines[-1][1])), re.IGNORECASE):
        lines.pop()
    rows = [Row(at, _cells(cells, header, numbers, f"{name}, row {at}")) for at, cells in lines if cells != titles]
    return [row for row in rows if row.cells]


def write_sheet(header: Sequence[str], rows: Iterable[Sequence[str | float | None]], stored: bool = False) -> str:
    """CSV that a spreadsheet opens with its accents whole, and in which no text is taken for a formula.

    A `stored` sheet is one that we read back, so its first row gives the format version in a last column.
    """
    if stored:
        header, rows = (
            [*header, _VERSION],
            [[*row, None if at else Stored.NEWEST_VERSION] for at, row in enumerate(rows)],
        )
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell.lstrip()) else cell for cell in row]
        for row in (header, *rows)
    )
    return "\ufeff" + text.getvalue()


def _from_header(text: str, name: str, known: Mapping[str, str], required: Collection[str]) -> list[_Line]:
    """The header and the rows under it, split at the separator that reveals most of the known columns."""
    declared = re.match(r'\s*"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    best: tuple[bool, int] = False, 0
    found: set[str] = set()
    separator, start = ",", 0
    for candidate in declared[1] if declared else _SEPARATORS:
        for index, (_, cells) in zip(range(_MOST_TITLE_ROWS), _lines(text, candidate, name), strict=False):
            named = {known[title] for title in map(_title, cells) if title in known}
            if (rank := (named.issuperset(required), len(named))) > best:
                best, found, separator, start = rank, named, candidate, index
            if rank[0] and named:
                break
    if not best[0]:
        missing = listed(quote(column) for column in required if column not in found)
        raise InputError(f"{name} needs a header row that names {missing}" if text.strip() else f"{name} is empty")
    return list(_lines(text, separator, name, strict=True))[start:]


def _require_known_version(titles: Sequence[str], lines: Iterable[_Line], name: str) -> None:
    """This comes before the columns are matched: a newer file is refused for its version, not its columns."""
    for index in (index for index, title in enumerate(titles) if _title(title) == fold(_VERSION)):
        for number, cells in lines:
            if cells != titles and any(cells[index : index + 1]):
                with within(f"{name}, row {number}"):
                    Stored.require_known(_number(cells[index]))


def _lines(text: str, separator: str, name: str, strict: bool = False) -> Iterator[_Line]:
    """The rows that hold something. Only the `strict` reading complains, as the others try out a separator."""
    number = 0
    tidy = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text)
    try:
        reader = csv.reader(io.StringIO(tidy), delimiter=separator, skipinitialspace=True, strict=strict)
        for number, cells in enumerate(reader, 1):
            if any(stripped := [cell.strip() for cell in cells]) and not stripped[0].startswith(("# ", "```")):
                yield number, stripped
    except (csv.Error, ValueError) as error:
        if strict:
            raise InputError(f"{name}, row {number + 1}: this is not valid CSV ({error}); check its quotes") from None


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
            header[index] = None if column == _VERSION else column
        elif title:
            advice = hint(title, dict.fromkeys(known.values()))
            raise InputError(f"{place}: unknown column {quote(title)}{advice} (a column named notes is passed over)")
    return header


def _cells(
    cells: Sequence[str], header: Mapping[int, str | None], numbers: Collection[str], place: str
) -> dict[str, str]:
    found = {}
    for index, cell in enumerate(cells):
        if cell and index not in header:
            raise InputError(f"{place}: {quote(cell)} stands under no column; put quotes round text with a comma")
        if cell and (column := header[index]):
            text = re.sub(rf"^'(?={_FORMULA})", "", cell)
            found[column] = _number(text) if column in numbers else text
    return found


def _number(text: str) -> str:
    """A number as Python reads it. Other text is left for the caller to refuse, and so is `1,000`."""
    plain = unicodedata.normalize("NFKC", text).removeprefix("'").replace("−", "-")
    if not re.fullmatch(_NUMBER, plain) or re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", plain):
        return text
    return re.sub(r"\.0+$", "", f"{Decimal(plain.replace(',', '.')):f}")
