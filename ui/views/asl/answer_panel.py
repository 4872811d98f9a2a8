"""An answer's steps and reasons, each turn in the colour that it has on the map."""

import streamlit as st

from planner.asl import Move, Route
from planner.asl.answers import Report
from ui.draw.asl.answers import turn_colour
from ui.draw.html import details
from ui.views.asl.special_moves_panel import way_choice
from ui.views.text import show
from ui.words.asl.documents import beside_the_route, document_of
from ui.words.asl.fire import fire_remarks
from ui.words.asl.routes import turn_sections
from ui.words.document import Document

GREY = "#888"


def answer_panel(answer: Report) -> None:
    document = document_of(answer)
    if isinstance(answer, Move):
        way_choice(answer)
    if isinstance(answer, Route):
        odds = [] if len(answer.trade_off) > 1 else fire_remarks(answer)  # a longer list stands under the map
        document = document._replace(remarks=[*odds, *beside_the_route(answer)])
    _show_by_turn(document)
    if isinstance(answer, Route) and answer.without_cx:
        with st.expander("The best route without CX"):
            _show_by_turn(Document("", sections=turn_sections(answer.without_cx.plan)))


def _show_by_turn(document: Document) -> None:
    show(
        details(document, [turn_colour(turn) if part.rows else GREY for turn, part in enumerate(document.sections, 1)])
    )
