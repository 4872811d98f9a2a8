"""An answer's steps and reasons, each turn in the colour that it has on the map."""

from functools import partial

from planner.asl import Route
from planner.asl.answers import Report
from ui.draw.asl.answers import turn_colour
from ui.draw.html import aside, details
from ui.draw.svg import tag
from ui.views.controls import fold
from ui.views.text import show
from ui.words.asl.documents import beside_the_route, document_of
from ui.words.asl.fire import fire_remarks
from ui.words.asl.odds import time_buys_line
from ui.words.asl.routes import turn_sections
from ui.words.document import Document

GREY = "#888"


def answer_panel(answer: Report) -> None:
    document = document_of(answer)
    if isinstance(answer, Route):
        odds = [] if len(answer.trade_off) > 1 else fire_remarks(answer)  # a longer list stands under the headline
        lines = [line for line in document.lines if line != time_buys_line(answer)]  # buttons say that here
        document = document._replace(lines=lines, remarks=[*odds, *beside_the_route(answer)])
    show(tag("p", line, class_="odds-line") for line in document.lines)
    _show_by_turn(document)
    if isinstance(answer, Route) and answer.without_cx:
        without_cx = Document("", sections=turn_sections(answer.without_cx.plan))
        fold("The best route without CX", "without-cx", partial(_show_by_turn, without_cx))


def own_route_panel(route: Route) -> None:
    show(aside(route.summary), details(Document("", sections=turn_sections(route.plan))))


def _show_by_turn(document: Document) -> None:
    show(
        details(document, [turn_colour(turn) if part.rows else GREY for turn, part in enumerate(document.sections, 1)])
    )
