"""A route turn by turn, with its reasons."""

from collections.abc import Iterator, Sequence

import streamlit as st

from planner.asl import Reach, Route
from planner.asl.answers import TurnPlan
from ui.draw.asl.overlay import turn_colour
from ui.draw.svg import Markup, tag
from ui.views.text import aside, notice, show
from ui.words.asl import STEP_COLUMNS, readings, remarks, turn_sections


def answer_panel(answer: Route | Reach) -> None:
    if isinstance(answer, Route):
        show(_turns(answer.plan), map(notice, remarks(answer)))
        if answer.without_cx:
            with st.expander("The best route without CX"):
                show(_turns(answer.without_cx.plan))
    show(map(notice, answer.warnings), aside(readings(answer)))


def _turns(plan: Sequence[TurnPlan]) -> Iterator[Markup]:
    for number, (heading, before, rows, after) in enumerate(turn_sections(plan), 1):
        table = tag(
            "table",
            tag("tr", (tag("th", column) for column in STEP_COLUMNS)),
            (tag("tr", (tag("td", cell) for cell in row)) for row in rows),
        )
        yield tag(
            "div",
            tag("h3", heading),
            (tag("p", line) for line in before),
            table if rows else "",
            (tag("p", line) for line in after),
            class_="section",
            style=f"border-color: {turn_colour(number)}",
        )
