"""`planner asl import`: a VASL save or log as one side sees it."""

from pathlib import Path
from typing import Annotated

import typer

from planner.asl import Library
from planner.asl.saves.opening import open_save
from planner.asl.saves.vassal.limits import MOST_FILE_BYTES
from planner.files import read_bytes, stored_data
from planner.files.overwrite_guard import FileKind
from ui.cli.options import BoardsDir, JsonFlag, OutFile, option
from ui.cli.output import Output, emit
from ui.words.asl.saves import import_document

File = Annotated[Path, typer.Argument(metavar="SAVE", help="A .vsav or .vlog file from VASL.")]
Side = Annotated[str | None, option("--side", "SIDE", "Yours: a nation, several between commas, axis or allied.")]
Entries = Annotated[
    list[str] | None,
    option("--entry", "EDGE[=UNITS]", "Where your units off the boards enter: north, or 'south=2 x 4-6-7, 9-1'."),
]


def import_(
    *,
    file: File,
    side: Side = None,
    entries: Entries = None,
    boards_dir: BoardsDir = None,
    out: OutFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Read a VASL save or log as your side sees it, and keep it as a scenario."""
    library = Library(boards_dir=boards_dir)
    answer = open_save(read_bytes(file, MOST_FILE_BYTES), str(file), side, library, entries or ())
    document = import_document(answer)
    if out:
        document = document._replace(lines=[*document.lines, f"{out} holds the position."])
    emit(answer, document, as_json, Output(out, FileKind.SCENARIO, lambda: stored_data(answer.scenario)))
