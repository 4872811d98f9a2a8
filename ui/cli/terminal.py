"""A document as text in the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

import typer

from ui.words.document import Document, Section, present

_WIDEST = 110


def print_document(document: Document) -> None:
    if document.headline:
        _say(document.headline, bold=True)
    for line in document.lines:
        _say(line)
    for number, section in enumerate(document.sections):
        if number or document.headline or document.lines:
            _say("")
        _print_section(section)
    closing = [*document.remarks, *(f"Warning: {warning}" for warning in document.warnings), *document.notes]
    if closing:
        _say("\n".join(["", *closing]))


def _print_section(section: Section) -> None:
    indent = 0
    if section.heading:
        _say(section.heading, bold=True)
        indent = 2
    for line in section.before:
        _say(line, indent)
    if section.rows or (section.columns and not section.heading):
        _print_table(section.columns, section.rows, indent + 2 if section.before else indent)
    for item in section.items:
        lead = f"{item.lead:<3}" if item.lead else ""
        _say(lead + ": ".join(present(item.title, item.text)), indent, hang=len(lead))
    for line in section.after:
        _say(line, indent)


def _print_table(heading: Sequence[str], rows: Iterable[Sequence[str]], indent: int) -> None:
    """Aligned columns. The last one wraps."""
    lines = [heading, *rows]
    widths = [max(len(line[column]) for line in lines) + 2 for column in range(len(heading) - 1)]
    for *cells, last in lines:
        _say("".join(map(str.ljust, cells, widths)) + last, indent, hang=sum(widths))


def _say(text: str, indent: int = 0, bold: bool = False, hang: int = 0) -> None:
    """Each line is wrapped in a terminal, and left whole in a pipe."""
    for paragraph in text.split("\n"):
        lines = [" " * indent + paragraph]
        if sys.stdout.isatty():
            margin = " " * (len(lines[0]) - len(lines[0].lstrip(" ")) + hang)
            width = max(min(shutil.get_terminal_size().columns, _WIDEST), len(margin) + 20)
            lines = textwrap.wrap(lines[0], width, subsequent_indent=margin, break_on_hyphens=False)
        typer.secho("\n".join(lines).replace("\u00a0", " ").rstrip(), bold=bold or None)
