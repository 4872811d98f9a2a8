"""Keeping an output from replacing a player's file of another kind."""

import codecs
import os
import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Any

from pydantic import RootModel

from planner.files.reading import MOST_TEXT_BYTES
from planner.files.workbooks import HELP_SHEET, is_workbook, read_workbook
from planner.files.yaml_files import parse
from rules.errors import InputError, collected_notes


class FileKind(StrEnum):
    BOARD = "board"
    SCENARIO = "scenario"
    PLAN = "plan"
    BATTLE = "battle"
    BOX = "terrain box"
    DBA_ARMY = "DBA army"
    CAMPAIGN = "campaign"
    SETUP = "campaign set-up"
    SPLIT = "split"
    ARMY = "army"
    LISTS = "lists"
    MINIATURES = "miniatures"
    DBA_ARMIES = "DBA armies"
    TEMPLATE = "template"  # no file is taken for one, as it may have been filled in
    ROSTERS = "rosters"
    SVG = "drawing"
    PDF = "PDF"
    PNG = "picture"


#: A YAML or JSON file is of the first kind of which it has a key.
_KEYS = {
    FileKind.CAMPAIGN: ("log",),
    FileKind.SETUP: ("players",),
    FileKind.ARMY: ("forces", "army"),
    FileKind.SPLIT: ("tasks", "enemy_plans", "assumptions", "skill", "rivalry", "sizes"),
    FileKind.BOARD: ("columns",),
    FileKind.PLAN: ("units", "stacks", "weapons"),
    FileKind.SCENARIO: ("boards", "enemies", "stack", "from"),
    FileKind.BOX: ("pieces",),
    FileKind.BATTLE: ("features", "defender", "invader", "size"),
    FileKind.DBA_ARMY: ("list",),
    FileKind.LISTS: ("lists",),
    FileKind.MINIATURES: ("miniatures",),
}
#: Any other file is known by the way it starts. A spreadsheet may have saved our CSV with its own separator.
_STARTS = (
    (FileKind.PDF, rb"%PDF-"),
    (FileKind.PNG, rb"\x89PNG"),
    (FileKind.SVG, rb"(<\?xml[^>]*>\s*)?<svg"),
    (FileKind.ROSTERS, rb"<!doctype html>.{,200}<title>(Ogniem i Mieczem rosters|Rozpiski do Ogniem i Mieczem)<"),
    (FileKind.ROSTERS, r"force\Wlist\Wregiment\W|oddział\Wlista\Wpułk\W".encode()),
    (FileKind.ROSTERS, rb"[^\n]* PS[^\n]*\n.*\n(Total|Razem): \d+ PS, \d+ (base|podstaw)"),
    (FileKind.LISTS, rb"list\Wregiment\W"),
    (FileKind.MINIATURES, rb"unit\Wbases\W"),
    (FileKind.DBA_ARMIES, rb"name\W(topography\Waggression\W)?list\W"),
)
_SUFFIXES = {".svg": FileKind.SVG, ".pdf": FileKind.PDF, ".png": FileKind.PNG}


def require_spare(path: Path, kind: FileKind) -> None:
    """Refuse to write a file of `kind` at `path`, unless nothing is there but an earlier file of that kind."""
    if not os.path.isfile(path) or path.stat().st_size == 0:  # noqa: PTH113, as pathlib raises on a name that is too long
        return
    found = None
    with suppress(OSError), path.open("rb") as file:
        found = kind_of(file.read(MOST_TEXT_BYTES + 1)) or _SUFFIXES.get(path.suffix.casefold())
    if found is not kind:
        what = f"the {found} in it" if found else "a file of another kind"
        raise InputError(f"writing {path} would overwrite {what}; choose another name, or delete that file first")


def kind_of(content: bytes) -> FileKind | None:
    if is_workbook(content):
        content = _header_of(content)
    for kind, start in _STARTS:
        if re.match(start, content.removeprefix(codecs.BOM_UTF8), re.DOTALL):
            return kind
    with suppress(InputError), collected_notes():  # how a file that will be replaced was read is of no interest
        keys = {key.casefold() for key in parse(content, RootModel[dict[str, Any]], "").root}
        return next((kind for kind, names in _KEYS.items() if keys.intersection(names)), None)
    return None


def _header_of(workbook: bytes) -> bytes:
    """A workbook's first row as a line of CSV. One with more sheets is of no one kind, and is never replaced."""
    with suppress(InputError):
        sheets = [sheet for sheet in read_workbook(workbook, "") if sheet.lines and sheet.title != HELP_SHEET]
        if len(sheets) == 1:
            return ",".join([*sheets[0].lines[0][1], ""]).encode(errors="replace")
    return b""
