"""The umpire's map and the players' reports, as pages to print."""

import math
from collections.abc import Sequence

from planner.oim.campaign.answers import Report
from rules.phrases import named
from ui.draw.html import aside, print_out
from ui.draw.oim.campaign import KEY, draw_report, draw_sheet
from ui.draw.oim.campaign_map import map_size
from ui.draw.sheet import sheet, to_pdf
from ui.draw.svg import FONT, Markup, number, tag
from ui.words.document import Document, filled
from ui.words.oim.campaign import accounts_section, forces_section, message, score_section

_TEXT_WIDTH, _LETTERS_A_ROW, _ROWS_A_PAGE = 1000, 125, 39
_EMPTY_ROW = "\u200b"  # a sheet leaves out a row of mere spaces
_TABLES = Markup("<style>th, td { text-align: left; vertical-align: top; padding-right: 1em; }</style>")
_OWN_PAGES = Markup(
    "<style>body > h1 { display: none; } article + article { break-before: page; }"
    "article > div { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 10pt; margin-top: 1em; }</style>"
)


def umpire_to_print(report: Report) -> str:
    sections = filled(forces_section(report), score_section(report), accounts_section(report))
    document = Document(f"{report.name}: for the umpire alone", [report.summary], sections)
    return print_out(document, _TABLES, _map(report), aside(KEY))


def reports_to_print(reports: Sequence[Report], full: bool) -> str:
    """Each player's report starts a new page, and is made only from what he knows."""
    language, pages = reports[0].language, [_page(report, full) for report in reports]
    return print_out(Document(language.say(named(reports[0].name))), _OWN_PAGES, pages, language=language)


def report_as_pdf(report: Report, full: bool) -> bytes:
    """A player's map, and then his report on as many pages as it takes."""
    title, _, text = message(report, full).partition("\n\n")
    pages: list[list[str]] = [[]]
    rows = 0
    for line in text.splitlines():
        needed = max(math.ceil(len(line) / _LETTERS_A_ROW), 1)
        if rows + needed > _ROWS_A_PAGE:
            pages.append([])
            rows = 0
        pages[-1].append(line or _EMPTY_ROW)
        rows += needed
    pages[-1] += [_EMPTY_ROW] * (_ROWS_A_PAGE - rows)  # or else the last text would stand in the middle of its page
    texts = (sheet(Document(title, notes=lines), Markup(), _TEXT_WIDTH, 0) for lines in pages)
    return to_pdf([draw_sheet(report), *texts])


def _page(report: Report, full: bool) -> Markup:
    title, _, text = message(report, full).partition("\n\n")
    return tag("article", tag("h1", title), _map(report), aside(report.language.say(KEY)), tag("div", text))


def _map(report: Report) -> Markup:
    width, height = map_size(report.map)
    box, size = f"0 0 {number(width)} {number(height)}", f"width: min(100%, {width * 0.17:.0f}mm); max-height: 230mm"
    return tag("svg", draw_report(report), viewBox=box, font_family=FONT, style=size)
