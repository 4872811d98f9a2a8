"""What every command does with an answer: print it for a person or as JSON."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from ui.words.document import Section

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
SvgFile = Annotated[Path | None, typer.Option("--svg", metavar="FILE", help="Draw the answer in this SVG file.")]

NO_ANSWER, BAD_INPUT, OUR_FAULT = 1, 2, 3
_WIDEST = 110


def print_json(data: Any) -> None:
    typer.echo(json.dumps(data))


def say(text: str = "", indent: int = 0, bold: bool = False, hang: int = 0) -> None:
    """Print a paragraph, wrapped in a terminal and whole in a pipe."""
    lines = [" " * indent + text]
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        margin = " " * (indent + hang)
        lines = textwrap.wrap(lines[0], max(width, len(margin) + 20), subsequent_indent=margin, break_on_hyphens=False)
    typer.secho("\n".join(lines).replace("\u00a0", " ").rstrip(), bold=bold or None)


def table(heading: Sequence[str], rows: Iterable[Sequence[str]], indent: int = 0) -> None:
    """Print aligned columns. The last one wraps."""
    lines = [heading, *rows]
    widths = [max(len(line[column]) for line in lines) + 2 for column in range(len(heading) - 1)]
    for *cells, last in lines:
        say("".join(map(str.ljust, cells, widths)) + last, indent, hang=sum(widths))


def say_section(part: Section) -> None:
    say()
    say(part.heading, bold=True)
    for line in part.before:
        say(line, indent=2)
    if part.rows:
        table(part.columns, part.rows, indent=4 if part.before else 2)
    for line in part.after:
        say(line, indent=2)
