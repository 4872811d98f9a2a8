"""Reading and writing CSV, as spreadsheets really save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import islice, zip_longest
from typing import NamedTuple

from planner.files.reading import decode, require_small
from rules.errors import InputError, note, within
from rules.models import Stored
from rules.names import fold, hint, quote
from rules.prose import listed

MOST_ROWS = 5000
_MOST_TITLE_ROWS = 30
_VERSION = "version"
_SEPARATORS = ",;\t|"
_REMARKS = {fold(word) for word in ("notes", "comments", "remarks", "uwagi", "notatki", "komentarz")}
_FORMULA = r"'*[=+\-@]"
_TOTAL = r"(?i:total|sum|suma|razem):?$"
_COMMENT = "# "
_FENCE = "```"  # round a sheet that was copied from a forum
#: Text that is stored behind an apostrophe, as it would not be read back for what it is.
_ESCAPED = rf"{_FORMULA}|'*(?:{_TOTAL}|{_COMMENT}|{_FENCE})"
_MOST_ROWS_NAMED = 8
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
    `required` ones. Each other row or column that is passed over gets a note, except a column of remarks.
    In the `numbers` columns `2,5` is read as `2.5` and `3.0` as `3`.
    """
    require_small(content, name)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{name} is a workbook; save the sheet as CSV and open that")
    known = {fold(word): column for column, others in columns.items() for word in (column, *others)}
    known[fold(_VERSION)] = _VERSION
    lines, start = _lines_and_header(decode(content, name), name, known, required)
    (number, titles), *body = lines[start:]
    if len(body) > MOST_ROWS:
        raise InputError(f"{name} has more than {MOST_ROWS} rows")
    _require_known_version(titles, body, name)
    header = _header(titles, known, f"{name}, row {number}")
    rows = []
    noted = {"passed over, above the header": [at for at, _ in lines[:start]]}
    for at, cells in body:
        if reason := _why_no_data(cells, titles, header, required, is_last=at == body[-1][0]):
            noted.setdefault(f"passed over as {reason}", []).append(at)
            continue
        if cells[0].startswith(_COMMENT):
            noted.setdefault("read in spite of the #, as the columns are filled", []).append(at)
        rows.append(Row(at, _cells(cells, header, numbers, f"{name}, row {at}")))
    for remark, row_numbers in noted.items():
        note_rows(name, row_numbers, remark)
    return rows


def note_rows(name: str, numbers: Sequence[int], remark: str) -> None:
    """One note for all these rows, if there are any."""
    named = [str(number) for number in numbers[:_MOST_ROWS_NAMED]]
    if len(numbers) > len(named):
        named.append(f"{len(numbers) - len(named)} more")
    if numbers:
        note(f"{name}, {'row' if len(numbers) == 1 else 'rows'} {listed(named)}: {remark}")


def write_sheet(header: Sequence[str], rows: Iterable[Sequence[str | float | None]], stored: bool = False) -> str:
    """CSV that a spreadsheet opens with its accents whole, and in which no text is taken for a formula.

    A `stored` sheet is one that we read back, so its first row gives the format version in a last column.
    """
    if stored:
        header = [*header, _VERSION]
        rows = [[*row, None if at else Stored.NEWEST_VERSION] for at, row in enumerate(rows)]
    escaped = _ESCAPED if stored else _FORMULA
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and re.match(escaped, cell.lstrip()) else cell for cell in row]
        for row in (header, *rows)
    )
    return "\ufeff" + text.getvalue()


def _lines_and_header(
    text: str, name: str, known: Mapping[str, str], required: Collection[str]
) -> tuple[list[_Line], int]:
    """The rows, split at the separator that reveals most of the known columns, and the header's index among them."""
    declared = re.match(r'\s*"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    best: tuple[bool, int] = False, 0
    found: set[str] = set()
    separator, start = ",", 0
    for candidate in declared[1] if declared else _SEPARATORS:
        with suppress(InputError):
            for index, (_, cells) in enumerate(islice(_lines(text, candidate, name, strict=False), _MOST_TITLE_ROWS)):
                named = {known[title] for title in map(_title, cells) if title in known}
                if (rank := (named.issuperset(required), len(named))) > best:
                    best, found, separator, start = rank, named, candidate, index
                if rank[0] and named:
                    break
    if not best[0]:
        missing = listed(quote(column) for column in required if column not in found)
        raise InputError(f"{name} needs a header row that names {missing}" if text.strip() else f"{name} is empty")
    with suppress(InputError):
        return list(_lines(text, separator, name)), start
    unpadded = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text)  # CSV allows no space after a closing quote
    return list(_lines(unpadded, separator, name)), start


def _require_known_version(titles: Sequence[str], lines: Iterable[_Line], name: str) -> None:
    """This comes before the columns are matched: a newer file is refused for its version, not its columns."""
    for index in (index for index, title in enumerate(titles) if _title(title) == fold(_VERSION)):
        for number, cells in lines:
            if any(cells[index : index + 1]) and _title(cells[index]) != fold(_VERSION):
                with within(f"{name}, row {number}"):
                    Stored.require_known(_number(cells[index]))


def _lines(text: str, separator: str, name: str, strict: bool = True) -> Iterator[_Line]:
    """The rows that hold something."""
    number = 0
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
        for number, cells in enumerate(reader, 1):
            stripped = [cell.strip() for cell in cells]
            if any(stripped) and not re.fullmatch(rf"{_FENCE}\w*", " ".join(stripped)):
                yield number, stripped
    except (csv.Error, ValueError) as error:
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
    if all(cell.casefold() == title.removeprefix(_COMMENT).casefold() for cell, title in pairs):
        return "a repeat of the header"
    if cells[0].startswith(_COMMENT) and ("" in filled or not filled.issuperset(required)):
        return "a comment"
    if is_last and re.match(_TOTAL, first) and not any(map(str.isalpha, "".join(others))):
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
            text = cell[1:] if cell[0] == "'" and re.match(_ESCAPED, cell[1:]) else cell
            found[column] = _number(text) if column in numbers else text
    return found


def _number(text: str) -> str:
    """A number as Python reads it. Other text is left for the caller to refuse, and so is `1,000`."""
    plain = unicodedata.normalize("NFKC", text).removeprefix("'").replace("−", "-")
    if not re.fullmatch(_NUMBER, plain) or re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", plain):
        return text
    return re.sub(r"\.0+$", "", f"{Decimal(plain.replace(',', '.')):f}")
