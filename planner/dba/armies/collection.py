"""A file of many armies: a sheet with a list in one cell, a sheet with an entry in each column, or JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from planner.dba.armies.book_numbers import split_number
from planner.files import decode, validate
from planner.files.csv_files import MOST_ROWS, Line, Row, read_lines
from planner.files.reading import require_small
from planner.files.sheets import read_sheet
from planner.files.tables import Table
from planner.files.workbooks import MOST_TITLE_ROWS, is_workbook, read_workbook
from rules.dba.armies.army import ArmyText
from rules.dba.armies.lists import ARMY_SIZE
from rules.errors import InputError, note, within
from rules.models import Stored
from rules.names import fold, quote
from rules.prose import listed

_FACTS = {
    "topography": ["terrain", "home", "home terrain", "home topography", "terrain type"],
    "aggression": ["ag", "agg", "aggression factor"],
    "edition": ["rules"],
    "enemies": [],
    "total": ["simple total"],
}
_COLUMNS = _FACTS | {
    "name": ["army", "title", "army name"],
    "list": ["troops", "elements", "army list"],
    "ally": ["allies"],
    "id": ["number", "no"],
    "book": [],
}
_ENTRIES = [str(number) for number in range(1, ARMY_SIZE + 1)]
#: Here `army` is the number within the book, and `allies` are those that the book offers, which need not be brought.
_ENTRY_COLUMNS = _FACTS | {
    "name": ["title", "army name"],
    "book": [],
    "army": ["number", "no", "id", "list"],
    "variant": ["var", "letter"],
    "general": ["gen"],
    "allies": ["ally"],
    **{entry: [f"{word} {entry}" for word in ("element", "entry", "troops")] for entry in _ENTRIES},
}
#: An empty line, a comment, a fence from a forum, or a bracket round all the lines.
_NO_ARMY = re.compile(r"\s*(?:#.*|//.*|```.*|\[|\])?\s*")
_JSON_EXAMPLE = '{"id": "II/33", "title": "Romans", "list": "12x4Bd"}'
_HELP = {
    "name": "What you call the army. Give each army a row, and type over the example.",
    "list": "Its elements, as in your army book: 1xCv (Gen), 2xCv or LH, 6xSp and so on.",
    "id": "Its number in the book, such as II/33. This and the columns below may be left empty.",
    "edition": "2.2 or 3.0.",
    "topography": "Its home terrain, such as arable or hilly.",
    "aggression": "Its aggression, from 0 to 4.",
    "ally": "The name of an army that it brings as an ally.",
}


class NamedArmy(NamedTuple):
    """An army that has a name to be found by. Its list is read only when it is chosen."""

    text: ArmyText
    source: str  # a file and a row, or `SAMPLE`


def armies_template() -> Table:
    """A sheet to fill in, with one army of our own making as its example."""
    example = ["My army", "1xCv (Gen), 2xCv or LH, 6xSp, 1x4Ax, 2xPs", None, None, "arable", 2, None]
    return Table("Armies", list(_HELP), [example], help=[("Column", "What it holds"), *_HELP.items()])


def armies_in_sheet(content: bytes, name: str) -> Iterator[NamedArmy]:
    require_small(content, name)
    if _has_entry_columns(content, name):
        numbers = ["book", "army", "aggression", "edition"]
        rows = [
            (row, _joined(row), "general") for row in read_sheet(content, name, _ENTRY_COLUMNS, ["general"], numbers)
        ]
    else:
        numbers = ["id", "book", "aggression", "edition"]
        rows = [(row, row.cells, "list") for row in read_sheet(content, name, _COLUMNS, ["name", "list"], numbers)]
    for row, cells, column in rows:
        with row.named(name):
            yield NamedArmy(_army(cells), f"{name}, {row.place(column)}")


def is_json_collection(text: str, name: str) -> bool:
    """By the file's name, by its being a list of objects, or by its having a whole army on each of several lines."""
    if name.casefold().endswith((".jsonl", ".ndjson")) or re.match(r"\s*\[\s*\{", text):
        return True
    return len(re.findall(r'(?m)^\{\s*".*\}[ \t]*$', text)) > 1


def armies_in_json(text: str, name: str) -> Iterator[NamedArmy]:
    """Each army is a JSON object, whose keys are the columns of a sheet. They stand in one list, or one on a line."""
    known = {fold(word): column for column, others in _COLUMNS.items() for word in (column, *others)}
    entries = _json_entries(text)
    if len(entries) > MOST_ROWS:
        raise InputError(f"{name} has more than {MOST_ROWS} armies")
    unknown: dict[str, None] = {}
    for where, given in entries.items():
        with within(place := f"{name}, {where}"):
            if not isinstance(given, dict):
                raise InputError(f"this is not one army in JSON, such as {_JSON_EXAMPLE}")
            Stored.require_known(str(given.pop("version", 1)))
            unknown |= dict.fromkeys(key for key in given if fold(key) not in known)
            cells = {known[fold(key)]: _cell(value) for key, value in given.items() if fold(key) in known}
            yield NamedArmy(_army({key: cell for key, cell in cells.items() if cell}), place)
    if unknown:
        note(f"{name}: we pass over {listed(map(quote, islice(unknown, ARMY_SIZE)))}")


def _json_entries(text: str) -> dict[str, Any]:
    """What stands for each army, by its place in the file."""
    if isinstance(whole := _json_or_none(text), list):
        return {f"entry {number}": entry for number, entry in enumerate(whole, 1)}
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if not _NO_ARMY.fullmatch(line))
    return {f"line {number}": _json_or_none(line.strip().removesuffix(",")) for number, line in lines}


def _json_or_none(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value).strip()


def _has_entry_columns(content: bytes, name: str) -> bool:
    """Whether a header has a column for the general and one for the first entry after him."""
    wanted = [{fold(word) for word in (column, *_ENTRY_COLUMNS[column])} for column in ("general", _ENTRIES[0])]

    def has_header(lines: Iterable[Line]) -> bool:
        rows = (set(map(fold, cells)) for _, cells in islice(lines, MOST_TITLE_ROWS))
        return any(all(titles & words for words in wanted) for titles in rows)

    if is_workbook(content):
        return any(has_header(sheet.lines) for sheet in read_workbook(content, name) if not sheet.is_hidden)
    return has_header(read_lines(decode(content, name), name, lambda lines: (has_header(lines), 0)))


def _joined(row: Row) -> dict[str, str]:
    """The cells of a row that has an entry in each column, with its number and its list each put into one."""
    cells = row.cells
    joined = {key: cell for key, cell in cells.items() if key in (*_FACTS, "name")}
    joined["id"] = _number(cells.get("book", ""), cells.get("army", "") + cells.get("variant", ""))
    if general := cells.get("general", ""):
        general = general if re.match(r"\d+\s*[x×]", general) else f"1x{general}"
        general = general if re.search(r"(?i)\bgen", general) else f"{general} (Gen)"
    if entries := [entry for entry in (general, *(cells.get(key) for key in _ENTRIES)) if entry]:
        joined["list"] = ", ".join(entries)
    return joined


def _number(book: str, in_the_book: str) -> str:
    """Such as II/33a, however the book is written. Either column alone may hold it all."""
    written = in_the_book if "/" in in_the_book else "/".join(filter(None, (book, in_the_book)))
    number, rest = split_number(written)
    return str(number) if number and not rest else written


def _army(cells: Mapping[str, str]) -> ArmyText:
    number, title = cells.get("id", ""), cells.get("name", "")
    if book := cells.get("book"):
        number = _number(book, number)
    name = title if title.startswith(number) or number.isdigit() else f"{number} {title}".strip()
    if not (name and "list" in cells):
        raise InputError("an army needs a name and a list")
    fields = {key: cells[key] for key in ("list", "topography", "aggression", "edition") if key in cells}
    return validate(fields | {"name": name, "allies": cells.get("ally")}, ArmyText)
