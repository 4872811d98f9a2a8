"""A deployment beside the drawing: how to lay it out, why, and its score."""

from collections.abc import Iterable, Sequence

import streamlit as st

from planner.dba import Battle
from rules.dba.side import Role
from ui.draw.svg import Markup, tag
from ui.views.dba.sheet_panel import show_sections
from ui.views.text import show
from ui.words.dba.armies import SCORE_COLUMNS, layout_sections, note_section, reason_section, score_heading, score_rows
from ui.words.dba.battlefields import Tape, terrain_section


def deployment_panel(battle: Battle, tape: Tape) -> None:
    show_sections(layout_sections(battle, tape))
    show_sections(reason_section(battle, role) for role in Role)
    with st.expander("The scores, term by term", key="dba-scores"):
        for role in Role:
            if score := battle.side(role).score:
                show(grid(score_heading(role, score), SCORE_COLUMNS, score_rows(score)))
    show_sections([note_section(battle), terrain_section(battle, tape)])


def grid(heading: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    head = tag("tr", (tag("th", column) for column in columns))
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag("div", tag("h3", heading), tag("table", head, body), class_="section")
