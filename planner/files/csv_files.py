"""Reading and writing CSV, as spreadsheets really save it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from planner.files.validation import KeyedError
from rules.errors import InputError

MOST_ROWS = 5000
_SEPARATORS = ",;\t|"
_FORMULA = r"'*[=+\-@]"
TOTAL = r"(?i:total|sum|suma|razem):?$"
COMMENT = "# "
_FENCE = "```"  # round a sheet that was copied from a forum
#: Text that is stored behind an apostrophe, as it would not be read back for what it is.
ESCAPED = rf"{_FORMULA}|'*(?:{TOTAL}|{COMMENT}|{_FENCE})"
Line = tuple[int, list[str]]


class Row(NamedTuple):
    """A row under the header. `number` is the one that a spreadsheet shows, and empty cells are left out."""

    number: int
    cells: dict[str, str]

    @property
    def sheet(self) -> str:
        """The title of its sheet, if it is from a workbook."""
        return ""

    def place(self, column: str = "") -> str:
        return f"row {self.number}"

    @contextmanager
    def named(self, file_name: str = "") -> Iterator[None]:
        """Put the row's place in front of any `InputError`; in a workbook, that of the cell at fault."""
        try:
            yield
        except InputError as error:
            place = self.place(error.key if isinstance(error, KeyedError) else "")
            raise InputError(f"{file_name}, {place}: {error}" if file_name else f"{place}: {error}") from None


def read_lines(text: str, name: str, rank: Callable[[Iterable[Line]], tuple[bool, int]]) -> list[Line]:
    """The rows that hold something, split at the separator that gives them the best `rank`."""
    declared = re.match(r'\s*"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]

    def loosely(separator: str) -> Iterator[Line]:
        with suppress(InputError):
            yield from _lines(text, separator, name, strict=False)

    separator = max(declared[1] if declared else _SEPARATORS, key=lambda each: rank(loosely(each)))
    if not rank(loosely(separator))[0]:
        return list(loosely(separator))  # the want of a header is then the fault to name, and not the quotes
    with suppress(InputError):
        return list(_lines(text, separator, name))
    unpadded = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text)  # CSV allows no space after a closing quote
    return list(_lines(unpadded, separator, name))


def write_sheet(header: Sequence[str], rows: Iterable[Sequence[str | float | None]], stored: bool = False) -> str:
    """CSV that a spreadsheet opens with its accents whole, and in which no text is taken for a formula.

    In a `stored` sheet, which we read back, none is taken for a comment or a total either.
    """
    escaped = ESCAPED if stored else _FORMULA
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and re.match(escaped, cell.lstrip()) else cell for cell in row]
        for row in (header, *rows)
    )
    return "\ufeff" + text.getvalue()


def _lines(text: str, separator: str, name: str, strict: bool = True) -> Iterator[Line]:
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
