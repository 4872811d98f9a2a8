"""What the DBA commands share: options, and ways to print, draw and save an answer."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from ui.cli.options import option
from ui.cli.output import print_json, say

if TYPE_CHECKING:
    from planner.dba import Battle
    from rules.dba.editions import LengthUnit
    from ui.words.dba.battlefields import Section


EditionName = Annotated[str | None, option("--edition", "EDITION", "3.0 (the default) or 2.2.")]
UnitName = Annotated[str, option("--unit", "UNIT", "For the set-up sheet: cm (the default), mm, in or bw.")]
PdfFile = Annotated[Path | None, option("--pdf", "FILE", "Print the drawing and set-up sheet, one table to a page.")]
OutFile = Annotated[Path | None, option("--out", "FILE", "Save the battle file, as YAML or (.json) as JSON.")]


def draw(battles: Sequence["Battle"], unit: "LengthUnit", svg: Path | None, pdf: Path | None) -> None:
    if svg or pdf:
        from planner.files import write_bytes, write_text
        from ui.draw.dba.sheet import draw_sheet, to_pdf

        pages = [draw_sheet(battle, unit) for battle in battles]
        for path, page in zip(_numbered(svg, len(pages)), pages, strict=False):
            write_text(path, page)
        if pdf:
            write_bytes(pdf, to_pdf(pages))


def print_sections(sections: Iterable["Section"]) -> None:
    for heading, rows in sections:
        if rows:
            say()
            say(heading, bold=True)
        for lead, title, text in rows:
            start = f"{lead:<3}" if lead else ""
            say(start + ": ".join(filter(None, (title, text))), indent=2, hang=len(start))


def refuse(heading: str, reasons: Sequence[str], as_json: bool, advice: str = "") -> None:
    from rules.prose import sentence

    if as_json:
        print_json({"legal": False, "problems": [{"level": "error", "message": reason} for reason in reasons]})
        return
    say(heading, bold=True)
    for reason in filter(None, (*reasons, advice)):
        say(sentence(reason), indent=2)


def save(files: Sequence[Mapping[str, Any]], out: Path | None) -> None:
    from planner.files import to_yaml, write_text

    for path, data in zip(_numbered(out, len(files)), files, strict=False):
        write_text(path, json.dumps(data) + "\n" if path.suffix.lower() == ".json" else to_yaml(data))


def _numbered(path: Path | None, count: int) -> list[Path]:
    if path and count > 1:
        return [path.parent / f"{path.stem}-{number}{path.suffix}" for number in range(1, count + 1)]
    return [path] if path else []
