"""The page to print: the table, with its set-up sheet beside it. The PDF is the same pages."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from rules.dba.battle import Battle
from rules.dba.editions import LengthUnit
from rules.dba.referee import check
from ui.draw.dba.frame import FAINT, INK, LETTER_WIDTH, PAPER
from ui.draw.dba.table import HEIGHT, WIDTH, draw_table
from ui.draw.svg import Markup, document, tag
from ui.words.dba.armies import deployment_summary, layout_sections
from ui.words.dba.battlefields import Section, Tape, particulars, problem_section, sections, summary, terrain_section

_PAGE_WIDTH, _PAGE_HEIGHT = 1123, 794  # A4 on its side
_EDGE, _TOP = 24, 64
_COLUMN = _PAGE_WIDTH - WIDTH - 2 * _EDGE - 8
_FONT_SIZES = (12.5, 11.5, 10.5, 9.5, 8.5)


def draw_sheet(battle: Battle, unit: LengthUnit) -> Markup:
    """An SVG file."""
    verdict, tape = check(battle), Tape(unit, battle.scale)
    note = f"{verdict.summary} {particulars(battle, tape)}"
    table = draw_table(battle, verdict, tape)
    if not battle.has_armies:
        return draw_page(summary(battle), note, table, sections(battle, verdict, tape))
    beside = [problem_section(verdict), terrain_section(battle, tape), *layout_sections(battle, tape)]
    return draw_page(deployment_summary(battle), note, table, [section for section in beside if section.rows])


def draw_page(title: str, note: str, table: Markup, beside: Sequence[Section]) -> Markup:
    """Long text is set smaller, and what still does not fit makes the page taller."""
    for size in _FONT_SIZES:
        lines = list(_lines(beside, size))
        if (height := _TOP + sum(step for step, _ in lines) + _EDGE) <= _PAGE_HEIGHT:
            break
    column, y = [], float(_TOP)
    for step, line in lines:
        y += step
        column.append(tag("g", line, transform=f"translate({_EDGE + WIDTH + 8} {y:.1f})"))
    title = textwrap.shorten(title, 170, placeholder="…")
    title_size = min(20, (_PAGE_WIDTH - 3 * _EDGE) / (1.15 * LETTER_WIDTH * len(title)))
    return document(
        _PAGE_WIDTH,
        max(height, _PAGE_HEIGHT),
        title,
        tag("rect", width="100%", height="100%", fill=PAPER),
        tag("g", table, transform=f"translate({_EDGE} {_PAGE_HEIGHT - HEIGHT - 10})"),
        tag("text", title, x=_EDGE + 8, y=38, font_size=title_size, font_weight=700, fill=INK),
        tag("text", note, x=_EDGE + 8, y=58, font_size=12.5, fill=FAINT),
        tag("g", column, font_size=size, fill=INK),
    )


def to_pdf(pages: Sequence[Markup]) -> bytes:
    """One drawing to a page."""
    import typst

    files = {f"{number}.svg": page.encode() for number, page in enumerate(pages)}
    images = (f'#image("{name}", width: 100%, height: 100%, fit: "contain")' for name in files)
    source = '#set page(paper: "a4", flipped: true, margin: 4mm)\n' + "\n#pagebreak()\n".join(images)
    project: Any = {"main.typ": source.encode(), **files}  # its stubs do not know that it takes several files
    return typst.compile(project, format="pdf")


def _lines(beside: Sequence[Section], size: float) -> Iterator[tuple[float, Markup]]:
    """Each line of the column, after the step down to it."""
    for heading, rows in beside:
        for number, words in enumerate(textwrap.wrap(heading, int(_COLUMN / (1.3 * size * LETTER_WIDTH)))):
            yield (1.5 if number else 2.5) * size, tag("text", words, font_size=size * 1.2, font_weight=700)
        yield 0.4 * size, tag("path", d=f"M0,0h{_COLUMN}", stroke="#bbb")
        for lead, title, text in rows:
            indent = 1.6 * size * bool(lead)
            width = int((_COLUMN - indent) / (size * LETTER_WIDTH))
            lines = [(line, 700) for line in textwrap.wrap(title, int(width / 1.12))]
            lines += [(line, 400) for line in textwrap.wrap(text, width, break_on_hyphens=False)]
            yield 0.4 * size, tag("text", lead, y=1.3 * size, font_weight=700)
            yield from ((1.3 * size, tag("text", line, x=indent, font_weight=weight)) for line, weight in lines)
