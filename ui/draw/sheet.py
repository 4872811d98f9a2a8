"""A document round a drawing, as an SVG file, and such files as a PDF or a picture."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ui.draw.svg import FAINT, FONT, INK, LETTER_WIDTH, PAPER, Markup, tag
from ui.words.document import Document, Section

_A4_WIDTH, _A4_HEIGHT = 1123, 794  # on its side
_LEAST_WIDTH, _EDGE, _GAP = 560, 24, 8
_COLUMN_FONT_SIZES = (12.5, 11.5, 10.5, 9.5, 8.5)
_LINE_HEIGHT, _BOLD_WIDTH = 1.3, 1.15  # of the font's size, and of a plain letter's width


class _Line(NamedTuple):
    step: float  # down from the line before
    markup: Markup


def sheet(document: Document, drawing: Markup, width: float, height: float) -> Markup:
    """The headline and its lines above the drawing, and the notes below. A wide drawing is scaled to fit the paper.

    Sections stand in a column beside the drawing, on A4. Long text is set smaller, and then makes the page taller.
    """
    scale = min(1, (_A4_WIDTH - 2 * _EDGE) / width)
    width, height = width * scale, height * scale
    page_width = _A4_WIDTH if document.sections else max(width + 2 * _EDGE, _LEAST_WIDTH)
    room = page_width - 2 * _EDGE
    above = [*_wrapped([document.headline], room, 18, bold=True), *_wrapped(document.lines, room, 12.5, FAINT)]
    below = list(_wrapped([*document.remarks, *document.warnings, *document.notes], room, 13))
    top = 2 * _GAP + _height(above) + _GAP
    column: list[_Line] = []
    for size in _COLUMN_FONT_SIZES:
        column = [line for part in document.sections for line in _section(part, room - width - _GAP, size)]
        if top + _height(column) + _EDGE <= _A4_HEIGHT:
            break
    bottom = top + max(height + _GAP, _height(column))
    page_height = max(bottom + _height(below) + 2 * _GAP, _A4_HEIGHT if document.sections else 0)
    return tag(
        "svg",
        tag("title", document.headline),
        tag("rect", width="100%", height="100%", fill=PAPER),
        tag("g", drawing, transform=f"translate({_EDGE} {top:.1f}) scale({scale:.4g})"),
        _placed(above, _EDGE, 2 * _GAP),
        _placed(column, _EDGE + width + _GAP, top),
        _placed(below, _EDGE, bottom),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {page_width:.0f} {page_height:.0f}",
        font_family=FONT,
    )


def to_pdf(sheets: Sequence[Markup]) -> bytes:
    """One sheet to a page."""
    return _typeset(
        sheets, 'paper: "a4", flipped: true, margin: 4mm', 'width: 100%, height: 100%, fit: "contain"', "pdf"
    )


def to_png(drawn: Markup) -> bytes:
    """Most messengers show no SVG."""
    return _typeset([drawn], "width: auto, height: auto, margin: 0pt", "width: 700pt", "png")


def _typeset(sheets: Sequence[Markup], page: str, size: str, file_format: Any) -> bytes:
    import typst

    files = {f"{number}.svg": each.encode() for number, each in enumerate(sheets)}
    source = f"#set page({page})\n" + "\n#pagebreak()\n".join(f'#image("{name}", {size})' for name in files)
    project: Any = {"main.typ": source.encode(), **files}  # its stubs do not know that it takes several files
    content: bytes = typst.compile(project, format=file_format, ppi=144)
    return content


def _section(part: Section, room: float, size: float) -> Iterator[_Line]:
    yield _Line(size, Markup())
    yield from _wrapped([part.heading], room, 1.2 * size, bold=True)
    yield _Line(0.4 * size, tag("path", d=f"M0,0h{room:.0f}", stroke="#bbb"))
    table = [part.columns, *part.rows] if part.columns and part.rows else part.rows
    yield from _wrapped([*part.before, *map(", ".join, table)], room, size)
    for item in part.items:
        indent = 1.6 * size if item.lead else 0
        yield _Line(0.4 * size, tag("text", item.lead, y=_LINE_HEIGHT * size, font_size=size, font_weight=700))
        yield from _wrapped([item.title], room, size, bold=True, indent=indent)
        yield from _wrapped([item.text], room, size, indent=indent)
    yield from _wrapped(part.after, room, size)


def _wrapped(
    paragraphs: Iterable[str], room: float, size: float, ink: str = INK, *, bold: bool = False, indent: float = 0
) -> Iterator[_Line]:
    letter = size * LETTER_WIDTH * (_BOLD_WIDTH if bold else 1)
    for paragraph in paragraphs:
        for words in textwrap.wrap(paragraph, int((room - indent) / letter), break_on_hyphens=False):
            text = tag("text", words, x=indent, font_size=size, font_weight=700 if bold else None, fill=ink)
            yield _Line(_LINE_HEIGHT * size, text)


def _height(lines: Iterable[_Line]) -> float:
    return sum(line.step for line in lines)


def _placed(lines: Iterable[_Line], x: float, y: float) -> Iterator[Markup]:
    for step, markup in lines:
        y += step
        yield tag("g", markup, transform=f"translate({x:.1f} {y:.1f})")
