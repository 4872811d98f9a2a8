"""A route turn by turn, with its reasons."""

import streamlit as st

from planner.asl import Reach, Route
from ui.views.asl.sections import sections
from ui.views.text import aside, notice, show
from ui.words.asl.fire import fire_notes, fire_remarks
from ui.words.asl.routes import readings, remarks, turn_sections


def answer_panel(answer: Route | Reach) -> None:
    if isinstance(answer, Route):
        odds = [] if len(answer.trade_off) > 1 else fire_remarks(answer)  # a longer list stands under the map
        show(sections(turn_sections(answer.plan)), map(notice, [*odds, *remarks(answer)]))
        if answer.without_cx:
            with st.expander("The best route without CX"):
                show(sections(turn_sections(answer.without_cx.plan)))
    show(map(notice, answer.warnings), map(aside, [*fire_notes(answer), readings(answer)]))
