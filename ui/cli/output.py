"""What every command does with its answer: write the files that were asked for, print it, and exit."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import typer

from planner.files import to_yaml, write_bytes
from planner.files.overwrite_guard import FileKind, require_spare
from planner.files.tables import Table
from planner.progress import finishing, tell
from rules.answers import Answer
from rules.errors import InputError
from ui.cli.options import NO_ANSWER
from ui.cli.terminal import print_document
from ui.cli.waiting import end_progress_line
from ui.words.document import Document

Data = Mapping[str, Any]


class Output(NamedTuple):
    """A file that the player may have asked for. Data is written as YAML, or as JSON if the name ends so."""

    path: Path | None
    kind: FileKind
    content: Callable[[], str | bytes | Data]


def emit(answer: Answer | Data, document: Document, as_json: bool, *outputs: Output, **more_json: Any) -> NoReturn:
    """Exit with 1 if the answer is that there is none, or that the thing checked is illegal."""
    write(*outputs)
    data = answer.as_json() if isinstance(answer, Answer) else answer
    show({**data, **more_json}, document, as_json)
    raise typer.Exit(NO_ANSWER if isinstance(answer, Answer) and not answer.status.found else 0)


def emit_file(data: Data, text: str | bytes, as_json: bool, out: Path | None, kind: FileKind, *more: Output) -> None:
    """For a command whose answer is a file: print its `text`, or else save it at `out`."""
    write(Output(out, kind, lambda: data if out and _is_json(out) else text), *more)
    if as_json:
        typer.echo(json.dumps(data))
    elif out:
        typer.echo(f"{out} holds the {kind}.")
    else:
        typer.echo(text.encode() if isinstance(text, str) else text, nl=False)


def emit_table(table: Table, data: Data, as_json: bool, out: Path | None, kind: FileKind) -> None:
    """For a command whose answer is a sheet: a workbook if `out` ends in .xlsx, and otherwise CSV."""
    if out and out.suffix.casefold() not in ("", ".xlsx", ".csv", ".tsv", ".tab", ".json"):
        raise InputError(f"--out {out}: end the name in .xlsx or .csv")
    emit_file(data, table.as_file(out.name if out else ""), as_json, out, kind)


def emit_template(table: Table, as_json: bool, out: Path | None) -> None:
    emit_table(table, {"columns": table.header, "rows": table.rows}, as_json, out, FileKind.TEMPLATE)


def show(data: Data, document: Document, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(data))
    else:
        print_document(document)


def write(*outputs: Output) -> None:
    """Nothing is written until every name has passed the guard and every content is made."""
    asked = [(path, kind, content) for path, kind, content in outputs if path]
    kinds: dict[str, FileKind] = {}
    for path, kind, _ in asked:
        require_spare(path, kind)
        # Windows and macOS take two names that differ only in case for one file.
        if kinds.setdefault(os.path.realpath(path).casefold(), kind) is not kind and str(path) != os.devnull:
            raise InputError(f"{path} is named for two outputs; give each a name of its own")
    tell("Preparing the files")
    with finishing():
        contents = [(path, _encoded(path, content())) for path, _, content in asked]
    end_progress_line()
    for path, content in contents:
        write_bytes(path, content)


def _encoded(path: Path, content: str | bytes | Data) -> bytes:
    if isinstance(content, Mapping):
        content = json.dumps(content) + "\n" if _is_json(path) else to_yaml(content)
    return content if isinstance(content, bytes) else content.encode()


def _is_json(path: Path) -> bool:
    return path.suffix.casefold() == ".json"
