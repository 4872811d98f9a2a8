"""Lists and miniatures as rows of a table: in a CSV file, in a workbook, or on the page."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import RootModel

from planner.files import parse, validate
from planner.files.csv_files import Row
from planner.files.sheets import note_rows, plain_number, read_sheet
from planner.files.tables import Table
from planner.files.validation import about
from rules.errors import InputError, within
from rules.models import Typed
from rules.names import choose, fold, quote
from rules.oim.armies.army import Holdings
from rules.oim.armies.lists import ILLUSTRATIVE, ArmyList, Entry, Limit, Part, Pu, Regiment, RegimentCounts, Upgrade
from rules.oim.fields import units_text
from rules.oim.tables import KINDS, REGIMENTS_IN_A_DIVISION, ForceKind, Ps

Cells = dict[str, str | int]

COLUMNS = {
    "list": ["lista", "army list"],
    "regiment": ["pułk"],
    "type": ["typ", "rodzaj"],
    "name": ["nazwa", "entry"],
    "ps": ["cost", "koszt", "price"],
    "units": ["jednostki", "bases", "podstawki"],
    "cohesion": ["zwartość"],
    "recon": ["reconnaissance", "zwiad"],
    "command": ["command points", "dowodzenie", "punkty dowodzenia"],
    "choice": ["wybór"],
    "needs": ["wymaga"],
    "excludes": ["wyklucza"],
    "at_most": ["max", "najwyżej", "maksymalnie"],
    "pu": ["improvement points", "punkty ulepszeń"],
    "rank": ["ranga"],
    "improvement_cost": ["koszt ulepszeń", "koszt ulepszenia"],
    "for": ["dla"],
    "quality": ["jakość"],
}
COLUMNS_OF_VERSION_2 = ("pu", "rank", "improvement_cost", "for", "quality")
NUMBERS = ("ps", "cohesion", "recon", "command", "at_most", "improvement_cost", "quality")
_TIES = ("choice", "needs", "excludes")
_ENTRY = ("regiment", "name", "units", "pu", "rank", *NUMBERS, *_TIES)
#: Each type of row, and the cells that it may fill beside `list` and `type`.
TYPES: dict[str, tuple[str, ...]] = {
    "core": _ENTRY,
    "level": _ENTRY,
    "extra": _ENTRY,
    "upgrade": ("regiment", "name", "pu", "for", "at_most", "quality", "needs", "excludes"),
    "limit": ("regiment", "name", "at_most"),
    "compulsory": ("regiment", "at_most", *_TIES),
    "optional": ("regiment", "at_most", *_TIES),
    "skirmish": ("ps", "pu"),
    "division": ("ps", "pu"),
    "regiments": ("name",),
    "illustrative": ("name",),
}
_POLISH = {"podstawa": "core", "poziom": "level", "dodatek": "extra", "obowiązkowy": "compulsory", "pułki": "regiments"}
_TYPE_WORDS = (
    {name: name for name in TYPES}
    | _POLISH
    | {"opcjonalny": "optional", "dodatkowy": "optional", "ulepszenie": "upgrade"}
    | KINDS
)
_FIELDS = {"core": "core", "level": "levels", "extra": "extras", "limit": "limits"}
_MINIATURES = {"unit": ["jednostka", "name", "nazwa"], "bases": ["podstawki", "owned", "count", "liczba", "ilość"]}


_Units = RootModel[dict[str, str]]


class _Most(Typed):
    ps: Ps | None = None
    pu: Pu = 0
    regiment_count: RegimentCounts = REGIMENTS_IN_A_DIVISION


def lists_from_sheet(content: bytes, name: str) -> tuple[ArmyList, ...]:
    rows = read_sheet(content, name, COLUMNS, ["list", "type"], NUMBERS, Holdings.NEWEST_VERSION)
    with within(name):
        return lists_from_rows(rows)


def lists_table(lists: Sequence[ArmyList]) -> Table:
    """The columns of version 2 are left out unless they are used, so that an earlier release can read the sheet."""
    is_new = any(each.needs_version_2 for each in lists)
    columns = [column for column in COLUMNS if is_new or column not in COLUMNS_OF_VERSION_2]
    rows = [[cells.get(column) for column in columns] for cells in rows_of(lists)]
    return Table("Lists", columns, rows, version=2 if is_new else 1)


def miniatures_table(owned: Mapping[str, int | None]) -> Table:
    return Table("Miniatures", list(_MINIATURES), list(owned.items()))


def miniatures_to_csv(owned: Mapping[str, int | None]) -> str:
    return miniatures_table(owned).as_csv()


def miniatures_from_sheet(content: bytes, name: str) -> dict[str, int]:
    """A unit that is named twice is added up, and one with an empty cell is left out."""
    owned: dict[str, int] = {}
    rows = read_sheet(content, name, _MINIATURES, required=list(_MINIATURES), numbers=["bases"])
    note_rows(name, [row for row in rows if "bases" not in row.cells], "passed over, with no number of bases")
    for row in rows:
        cells = row.cells
        with row.named(name):
            if "unit" not in cells:
                raise InputError("name the unit")
            if "bases" not in cells:
                continue
            with about("unit"):
                validate({"miniatures": {cells["unit"]: 0}}, Holdings)
            with about("bases"):
                given = validate({"miniatures": {cells["unit"]: cells["bases"]}}, Holdings).miniatures
        for unit, bases in (given or {}).items():
            known = next((other for other in owned if fold(other) == fold(unit)), unit)
            owned[known] = owned.get(known, 0) + bases
    return owned


def lists_from_rows(rows: Iterable[Row]) -> tuple[ArmyList, ...]:
    """A row with no `list` belongs to the list of the row above. Levels count in the order of their rows."""
    lists: dict[str, dict[str, Any]] = {}
    above: dict[str, str] = {}  # by sheet
    for row in rows:
        with row.named():
            name = above[row.sheet] = row.cells.get("list", above.get(row.sheet, ""))
            if not name:
                raise InputError("name the list that this row belongs to")
            _add_row(lists.setdefault(fold(name), {"name": name, "regiments": {}}), row.cells)
    return validate({"lists": list(map(_finished, lists.values()))}, Holdings).lists


def rows_of(lists: Iterable[ArmyList]) -> Iterator[Cells]:
    for each in lists:
        for cells in _list_rows(each):
            yield {column: cell for column, cell in ({"list": each.name} | cells).items() if cell != ""}


def _add_row(army_list: dict[str, Any], cells: Mapping[str, str]) -> None:
    if "type" not in cells:
        raise InputError(f"the type is missing; choose from {', '.join(TYPES)}")
    with about("type"):
        sort = str(choose(cells["type"], _TYPE_WORDS, "type"))
    given: dict[str, Any] = {column: cell for column, cell in cells.items() if column not in ("list", "type")}
    if sort in ("compulsory", "optional") and "regiment" not in given:
        given["regiment"] = given.pop("name", None)
        if not given["regiment"]:
            raise InputError("name the regiment")
    if sort == "upgrade" and given.get("ps") == "0":
        del given["ps"]
    if "pu" in given and sort != "upgrade":  # an upgrade's price keeps its plus sign
        given["pu"] = plain_number(given["pu"])
    for column in (column for column in given if column not in TYPES[sort]):
        with about(column):
            raise InputError(f"a row of type {sort} takes no {column}, but this has {quote(given[column])}")
    regiment = given.pop("regiment", None)
    part = army_list["regiments"].setdefault(fold(regiment), {"name": regiment}) if regiment else army_list
    if sort == "limit":
        if "name" not in given:
            raise InputError("a limit lists in its name the entries or regiments that it limits")
        part.setdefault("limits", []).append(validate({"of": given.pop("name"), **given}, Limit))
    elif sort == "upgrade":
        part.setdefault("upgrades", []).append(validate(given, Upgrade))
    elif sort in _FIELDS:
        if given.get("units", "").startswith("{"):
            given["units"] = parse(given["units"].encode(), _Units, "units").root
        part.setdefault(_FIELDS[sort], []).append(validate(given, Entry))
    else:
        heading = _heading(sort, given)
        if any(part.get(key, value) != value for key, value in heading.items()):
            raise InputError(f"an earlier row says otherwise of {quote(part['name'])}")
        part.update(heading)


def _heading(sort: str, given: Mapping[str, str]) -> dict[str, Any]:
    if sort == "illustrative":
        return {"illustrative": True}
    if sort == "regiments":
        with about("name"):
            return {"regiment_count": validate({"regiment_count": given.get("name")}, _Most).regiment_count}
    if sort in tuple(ForceKind):
        most = validate(given, _Most)
        return {"kind": sort, "most_ps": most.ps, "pu": most.pu}
    return {"compulsory": sort == "compulsory", **given}


def _finished(army_list: dict[str, Any]) -> ArmyList:
    with within(f"the list {quote(army_list['name'])}"):
        regiments = []
        for regiment in army_list["regiments"].values():
            with within(quote(regiment["name"])):
                regiments.append(validate(regiment, Regiment))
        return validate(army_list | {"regiments": regiments}, ArmyList)


def _list_rows(army_list: ArmyList) -> Iterator[Cells]:
    yield {"type": str(army_list.kind), "ps": army_list.most_ps or "", "pu": army_list.pu or ""}
    if army_list.illustrative:
        yield {"type": "illustrative", "name": ILLUSTRATIVE}
    if army_list.regiment_count != REGIMENTS_IN_A_DIVISION:
        yield {"type": "regiments", "name": "{} to {}".format(*army_list.regiment_count)}
    yield from _part_rows(army_list)
    for regiment in army_list.regiments:
        heading: Cells = {"type": "compulsory" if regiment.compulsory else "optional", **_ties(regiment)}
        for cells in (heading, *_part_rows(regiment)):
            yield {"regiment": regiment.name, **cells}


def _part_rows(part: Part) -> Iterator[Cells]:
    for sort, entries in [("core", part.core), ("level", part.levels), ("extra", part.extras)]:
        for entry in entries:
            units = _units_cell(entry.units)
            points: Cells = {
                name: getattr(entry, name) or "" for name in ("cohesion", "recon", "command", "pu", "rank")
            }
            points |= entry.model_dump(include={"improvement_cost", "quality"}, exclude_none=True)
            yield {"type": sort, "name": entry.name, "ps": entry.ps, "units": units, **points, **_ties(entry)}
    for upgrade in part.upgrades:
        given = upgrade.model_dump(by_alias=True, exclude_none=True)
        yield {"type": "upgrade"} | {
            key: ", ".join(cell) if isinstance(cell, tuple) else cell for key, cell in given.items()
        }
    for limit in part.limits:
        yield {"type": "limit", "name": ", ".join(limit.of), "at_most": limit.at_most}


def _units_cell(units: Mapping[str, int]) -> str:
    """`3 Pancerni, 2 Dragoni`; or `{"Jazda, lekka": 3}` where a name would be misread in that form."""
    with suppress(InputError):
        if validate({"units": units_text(units)}, Entry).units == units:
            return units_text(units)
    return json.dumps(units, ensure_ascii=False)


def _ties(option: Entry | Regiment) -> Cells:
    return {
        "choice": option.choice or "",
        "needs": ", ".join(option.needs),
        "excludes": ", ".join(option.excludes),
        "at_most": option.at_most if option.at_most > 1 else "",
    }
