"""A card for each contact, with the one decision that it waits for."""

from typing import Any

import streamlit as st

from planner.oim.campaign import Report
from planner.oim.campaign.answers import ContactSeen, ForceSeen
from planner.oim.campaign.forming import saved_roster
from rules.errors import InputError
from rules.oim.armies.rosters import Roster
from rules.oim.campaign.hexes import OFF
from rules.oim.campaign.state import Stage
from rules.oim.loss_table import MOST_COHESION
from rules.oim.tables import MOST_PS, VICTORY_PK, ForceKind
from ui.draw.html import aside, section
from ui.views.controls import opener
from ui.views.oim.campaign import session
from ui.views.oim.campaign.board import next_to_leave
from ui.views.text import show
from ui.views.widgets import button
from ui.words.document import Section

_DRAW = "draw"
_USUAL_DETACHMENT_PS = 7


def contacts_panel(report: Report) -> None:
    forces = {force.tag: force for force in report.forces}
    for contact in report.contacts:
        with st.container(border=True, key=f"contact-{contact.hex.column}-{contact.hex.row}"):
            show(section(Section(f"Contact at {report.map.title(contact.hex)}", after=[contact.text])))
            if contact.waits_for is Stage.BATTLE:
                _result(contact, [forces[tag] for tag in contact.forces])
            elif contact.waits_for is Stage.DETACH:
                with st.container(horizontal=True, vertical_alignment="bottom"):
                    detach_controls(forces[contact.forces[0]])
                    decline = session.logging("decline", hex=str(contact.hex))
                    button("Decline, and show the roster", decline, session.key(f"decline{contact.hex}"))
            else:
                _leave(report, contact)


def detach_controls(division: ForceSeen) -> None:
    key = session.key(f"detach{division.tag}")
    st.number_input("PS to detach", 1, MOST_PS, _USUAL_DETACHMENT_PS, width=140, key=key)

    def detach(roster: Roster | None = None) -> None:
        session.log("detach", division=division.tag, ps=st.session_state[key], roster=roster)

    button("Detach", detach, f"{key}-go", help="With the best roster for these PS.")
    with st.popover("With his roster"):
        opener("The detachment's roster", f"campaign-detach-{division.tag}", lambda *file: detach(saved_roster(*file)))


def _result(contact: ContactSeen, pair: list[ForceSeen]) -> None:
    def key(name: str) -> str:
        return session.key(f"{name}{contact.hex}")

    def typed(name: str) -> dict[str, Any]:
        given = {force.faction: st.session_state.get(key(name + force.tag)) for force in pair}
        return {faction: points for faction, points in given.items() if points is not None}

    def report() -> None:
        winner, victory = st.session_state[key("winner")], st.session_state[key("victory")]
        if winner is None:
            raise InputError("say who won, or that it was a draw")
        outcome = {} if winner == _DRAW else {"winner": winner, "victory": victory}
        session.log("result", hex=str(contact.hex), lost=typed("lost"), cohesion=typed("cohesion"), **outcome)

    with st.form(key("result"), border=False, enter_to_submit=False):
        with st.container(horizontal=True):
            winners = [pair[0].faction.value, _DRAW, pair[1].faction.value]
            st.segmented_control("Winner", winners, format_func=str.capitalize, key=key("winner"))
            st.segmented_control("Victory", list(VICTORY_PK), format_func=str.capitalize, key=key("victory"))
        for force in pair:
            with st.container(horizontal=True):
                _losses(force, key("lost" + force.tag), key("cohesion" + force.tag))
        st.form_submit_button("Take the result", type="primary", on_click=report)


def _losses(force: ForceSeen, lost_key: str, cohesion_key: str) -> None:
    if force.kind is ForceKind.DIVISION:
        st.number_input(f"{force.tag}: loss points, of {force.ps} PS", 0, MOST_PS, None, width=200, key=lost_key)
        return
    cohesion = min(max(force.roster.cohesion if force.roster else 1, 1), MOST_COHESION)
    st.number_input(f"{force.tag}: cohesion lost", 0, MOST_COHESION, None, width=150, key=lost_key)
    st.number_input(f"{force.tag}: full cohesion", 1, MOST_COHESION, cohesion, width=150, key=cohesion_key)


def _leave(report: Report, contact: ContactSeen) -> None:
    key, near = session.key(f"leave{contact.hex}"), report.map.neighbours(contact.hex)
    choices = sorted(contact.choices or (), key=lambda hex: hex not in near)
    titles = {str(hex): "off the map" if hex == OFF else report.map.title(hex) for hex in choices}
    if contact is next_to_leave(report):
        show(aside("Click the hex on the map, or choose it here."))
    leave = lambda: session.log("retreat", hex=str(contact.hex), to=st.session_state[key])
    st.selectbox("It goes to", titles, None, titles.__getitem__, width=220, key=key, on_change=leave)
