"""The set-up sheet beside the drawing: how to lay the table and the armies out, and why."""

import streamlit as st

from rules.dba.battle import Battle
from rules.dba.editions import LengthUnit
from rules.dba.other_edition import differences, in_edition
from rules.dba.referee import Verdict, check
from rules.dba.side import Role
from ui.draw.html import aside
from ui.views.dba import session
from ui.views.dba.settings_panel import setting
from ui.views.text import show, show_sections
from ui.words.dba.armies import layout_sections, note_section, reason_section, score_section
from ui.words.dba.battlefields import Tape, particulars, set_up_sections, terrain_section
from ui.words.document import prose


def sheet_panel(battle: Battle | None, verdict: Verdict | None, unit: LengthUnit) -> None:
    if not battle or not verdict:
        show(aside("Change your features under Choose, or your pieces under My box."))
        return
    tape = Tape(unit, battle.scale)
    if battle.has_armies:
        _deployment(battle, tape)
    else:
        show_sections(*set_up_sections(battle, tape))
    units = setting("unit", str(unit), session.set_unit)
    st.segmented_control("Measure in", list(map(str, LengthUnit)), required=True, **units)
    show(aside(f"{verdict.summary} {particulars(battle, tape)}"))
    expander = st.expander(f"The same table in DBA {battle.edition.other}", key="dba-other", on_change="rerun")
    if expander.open:
        other = in_edition(battle, battle.edition.other)
        with expander:
            show_sections(prose(check(other).summary.removesuffix("."), differences(battle, other)))


def _deployment(battle: Battle, tape: Tape) -> None:
    show_sections(*layout_sections(battle, tape), *(reason_section(battle, role) for role in Role))
    with st.expander("The scores, term by term", key="dba-scores"):
        show_sections(*(score_section(role, score) for role in Role if (score := battle.side(role).score)))
    show_sections(note_section(battle), terrain_section(battle, tape))
