"""The cells of an .xlsx workbook as text, and workbooks of our own. openpyxl is loaded only when there is one."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from planner.files.csv_files import MOST_ROWS, Line
from planner.files.reading import plain_text
from rules.errors import InputError
from rules.names import quote

MOST_UNPACKED_BYTES = 10_000_000
MOST_SHEETS = 50
MOST_COLUMNS = 100
MOST_TITLE_ROWS = 30
HELP_SHEET = "How to fill it in"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AS_TEXT = "format the cell as Text, and type it again"
_TEXT_FORMAT = "@"
_WIDEST = 100
_MOST_ROWS_READ = MOST_TITLE_ROWS + MOST_ROWS

Cell = str | float | None
Grid = dict[int, dict[int, str]]  # by row and column, which count from 1


class Unreadable(str):
    """A cell that holds something else than was typed. It is an error only in a row and a column that are read."""

    cause: str

    @classmethod
    def because(cls, cause: str) -> "Unreadable":
        cell = cls("?")
        cell.cause = cause
        return cell


class Sheet(NamedTuple):
    """The rows that hold something. A sheet that `is_too_large` has only its first rows and columns."""

    title: str
    lines: list[Line]
    is_hidden: bool
    is_too_large: bool


def is_workbook(content: bytes) -> bool:
    """Whether this is a spreadsheet program's own file, of a kind that we read or not."""
    return content.startswith((_ZIP, _OLD_OFFICE))


def cell_name(row: int, index: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(index + 1)}{row}"


def read_workbook(content: bytes, name: str) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        _require_xlsx(content, name)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles and features that we skip
            book = load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
            if len(book.worksheets) > MOST_SHEETS:
                raise InputError(f"{name} has more than {MOST_SHEETS} sheets")
            return [_sheet(each) for each in book.worksheets]
    except InputError:
        raise
    except Exception:  # the library passes on whatever the zip, the XML or its own classes raise
        raise InputError(f"{name} is damaged or cut short; open it in your spreadsheet and save it again") from None


def write_workbook(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """The first row of a sheet is its header. Text is never a formula, and what is typed in later stays as typed."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for column, values in enumerate(zip(*rows, strict=True), 1):
            layout = sheet.column_dimensions[get_column_letter(column)]
            layout.width = min(max(len(str(value or "")) for value in values) + 3, _WIDEST)
            has_numbers = any(isinstance(value, int | float) for value in values)
            layout.number_format = "General" if has_numbers else _TEXT_FORMAT
            for row, value in enumerate(values, 1):
                cell = sheet.cell(row, column, value)
                cell.font, cell.number_format = Font(name="Calibri", size=11, bold=row == 1), layout.number_format
                cell.alignment = Alignment(vertical="top", wrap_text=layout.width == _WIDEST)
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", _TEXT_FORMAT
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _require_xlsx(content: bytes, name: str) -> None:
    if content.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(f"{name} is protected by a password; save a copy without one, and open that")
        raise InputError(f"{name} is in the old .xls format; save it as .xlsx or CSV, and open that")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
    if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:  # zipfile never reads past a stated size
        raise InputError(
            f"{name} unpacks to more than {MOST_UNPACKED_BYTES / 1e6:g} MB; copy your table to a new workbook"
        )
    names = {part.filename for part in parts}
    if not any(re.fullmatch(r"xl/workbook\d*\.xml", each) for each in names):
        what = "an OpenDocument (.ods) file" if "content.xml" in names else "not an .xlsx workbook"
        raise InputError(f"{name} is {what}; save it as .xlsx or CSV, and open that")


def _sheet(sheet: Any) -> Sheet:
    grid: Grid = {}
    is_too_large, without_value = False, set()
    values = _parser(sheet, data_only=True)
    for cell in _cells(values):
        row, column = cell["row"], cell["column"]
        text = _text(cell["value"], cell["data_type"])
        if text and column > MOST_COLUMNS:
            is_too_large = True
        elif text:
            grid.setdefault(row, {})[column] = text
        elif cell["value"] is None and cell["data_type"] != "str":  # "str" is a formula that gave an empty text
            without_value.add((row, column))
        if len(grid) > _MOST_ROWS_READ:
            is_too_large = True
            break
    if without_value and not is_too_large:
        unsaved = Unreadable.because("its formula has no saved result; open the workbook in a spreadsheet and save it")
        for cell in _cells(_parser(sheet, data_only=False)):
            row, column = cell["row"], cell["column"]
            if cell["data_type"] == "f" and (row, column) in without_value and column <= MOST_COLUMNS:
                grid.setdefault(row, {})[column] = unsaved
            if len(grid) > _MOST_ROWS_READ:
                is_too_large = True
                break
    if values.merged_cells:
        for merged in values.merged_cells.mergeCell[:MOST_ROWS]:
            if text := grid.get(merged.min_row, {}).get(merged.min_col, ""):
                for row in range(merged.min_row + 1, min(merged.max_row, merged.min_row + MOST_ROWS) + 1):
                    if row in grid:
                        grid[row][merged.min_col] = text
    lines = [(row, [cells.get(at, "") for at in range(1, max(cells) + 1)]) for row, cells in sorted(grid.items())]
    return Sheet(sheet.title, lines, sheet.sheet_state != "visible", is_too_large)


def _parser(sheet: Any, data_only: bool) -> Any:
    """The library's own parser. Its public readers make an object for each empty cell of a huge range."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    formats = book.epoch, book._date_formats, book._timedelta_formats
    return WorkSheetParser(sheet._get_source(), sheet._shared_strings, data_only, *formats)


def _cells(parser: Any) -> Iterator[dict[str, Any]]:
    return (cell for _, cells in parser.parse() for cell in cells)


def _text(value: object, data_type: str) -> str:
    from openpyxl.utils.escape import unescape

    if value is None:
        return ""
    if data_type == "e":
        return Unreadable.because(f"it shows the error {quote(value)}; if it is meant as text, {_AS_TEXT}")
    if isinstance(value, date | time | timedelta):
        what = f"the date {value:%Y-%m-%d}" if isinstance(value, date) else "a time"
        return Unreadable.because(f"the spreadsheet has turned it into {what}; {_AS_TEXT}")
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows
    return plain_text(unescape(str(value))).strip()
