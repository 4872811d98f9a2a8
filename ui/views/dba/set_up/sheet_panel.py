"""The set-up sheet beside the drawing: how to lay the table and the armies out, and why."""

from functools import partial

import streamlit as st

from planner.dba.terrain.request import Wish
from rules.dba.battle import Battle
from rules.dba.editions import LengthUnit
from rules.dba.other_edition import differences, in_edition
from rules.dba.referee import Verdict, check
from rules.dba.side import Role
from ui.draw.html import aside
from ui.views.controls import fold
from ui.views.dba.set_up import session
from ui.views.text import show, show_sections
from ui.views.widgets import bound
from ui.words.dba.armies import (
    by_play_section,
    layout_sections,
    note_section,
    reason_section,
    score_section,
    verdict_summary,
)
from ui.words.dba.battlefields import Tape, fairness_section, particulars, set_up_sections, terrain_section
from ui.words.document import prose


def sheet_panel(battle: Battle | None, verdict: Verdict | None, unit: LengthUnit) -> None:
    if not battle or not verdict:
        show(aside("Change your features under Choose, or your pieces under My box."))
        return
    tape = Tape(unit, battle.scale)
    with st.container(key="answer-sheet"):
        if battle.has_armies:
            _deployment(battle, tape)
        else:
            show_sections(*set_up_sections(battle, tape))
        if not (battle.measure and battle.measure.wish == Wish.FAIR):
            show_sections(fairness_section(battle))
    units = bound("dba-unit", str(unit), session.set_unit)
    st.segmented_control("Measure in", list(map(str, LengthUnit)), required=True, **units)
    show(aside(f"{verdict_summary(battle, verdict)} {particulars(battle, tape)}"))
    fold(f"The same table in DBA {battle.edition.other}", "dba-other", partial(_other_edition, battle))


def _deployment(battle: Battle, tape: Tape) -> None:
    show_sections(*(by_play_section(battle, role) for role in Role))
    show_sections(*layout_sections(battle, tape), *(reason_section(battle, role) for role in Role))
    scores = [score_section(role, score) for role in Role if (score := battle.side(role).score)]
    fold("The scores, term by term", "dba-scores", partial(show_sections, *scores))
    show_sections(note_section(battle), terrain_section(battle, tape))


def _other_edition(battle: Battle) -> None:
    other = in_edition(battle, battle.edition.other)
    show_sections(prose(check(other).summary.removesuffix("."), differences(battle, other)))
