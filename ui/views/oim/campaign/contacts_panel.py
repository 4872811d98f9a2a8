"""A card for each contact, with the one decision that it waits for."""

from functools import partial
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
from rules.oim.tables import VICTORY_PK, ForceKind
from ui.draw.html import aside
from ui.draw.svg import tag
from ui.views.controls import fold, opener
from ui.views.oim.campaign import fields, orders
from ui.views.oim.campaign.board import next_to_leave
from ui.views.oim.campaign.orders import order_button
from ui.views.text import show

_DRAW = "draw"
_USUAL_DETACHMENT_PS = 7


def contacts_panel(report: Report) -> None:
    forces = {force.tag: force for force in report.forces}
    for contact in report.contacts:
        with st.container(border=True, key=f"contact-{contact.hex.column}-{contact.hex.row}", gap="xsmall"):
            title = tag("strong", f"Contact at {report.map.title(contact.hex)}. ")
            show(tag("p", title, contact.text, style="margin: 0"))
            if contact.waits_for is Stage.BATTLE:
                _result(report, contact, [forces[each] for each in contact.forces])
            elif contact.waits_for is Stage.DETACH:
                _detach_or_decline(contact, forces[contact.forces[0]])
            else:
                _leave(report, contact)


def detach_controls(division: ForceSeen) -> None:
    fields.number("PS to detach", f"detach-ps-{division.tag}", _USUAL_DETACHMENT_PS, width=140)
    order_button(
        "Detach", partial(_detach, division), f"detach-{division.tag}", help="With the best roster for these PS."
    )


def detach_with_roster(division: ForceSeen) -> None:
    label = "Detach those PS with the player's own roster"
    opener(label, f"campaign-detachment-{division.tag}", lambda *file: _detach(division, saved_roster(*file)))


def _detach(division: ForceSeen, roster: Roster | None = None) -> None:
    ps = fields.value(f"detach-ps-{division.tag}", _USUAL_DETACHMENT_PS)
    orders.log("detach", division=division.tag, ps=ps, roster=roster)


def _detach_or_decline(contact: ContactSeen, division: ForceSeen) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        detach_controls(division)
        decline = partial(orders.log, "decline", hex=str(contact.hex))
        order_button("Decline, and show the roster", decline, f"decline-{contact.hex}")
    fold("With his roster", f"campaign-with-roster-{division.tag}", partial(detach_with_roster, division))


def _result(report: Report, contact: ContactSeen, pair: list[ForceSeen]) -> None:
    """The fields are kept until the next march, so a result that is undone can be mended and taken again."""
    battle = f"result-{report.turn}-{report.impulse}-{contact.hex}-{pair[0].tag}-{pair[1].tag}"
    winners, victories = [pair[0].faction.value, _DRAW, pair[1].faction.value], list(VICTORY_PK)
    cohesion = {force.tag: _full_cohesion(force) for force in pair if force.kind is ForceKind.SKIRMISH}

    def typed(name: str, defaults: dict[str, int]) -> dict[str, Any]:
        given = {force.faction: fields.value(f"{battle}-{name}-{force.tag}", defaults.get(force.tag)) for force in pair}
        return {faction: points for faction, points in given.items() if points is not None}

    def take() -> None:
        winner, victory = fields.value(f"{battle}-winner"), fields.value(f"{battle}-victory")
        if winner is None:
            raise InputError("say who won, or that it was a draw")
        outcome = {} if winner == _DRAW else {"winner": winner, "victory": victory}
        points = {"lost": typed("lost", {}), "cohesion": typed("cohesion", cohesion)}
        orders.log("result", hex=str(contact.hex), **points, **outcome)

    with st.container(horizontal=True):
        for name, options in (("winner", winners), ("victory", victories)):
            binding = fields.choice(f"{battle}-{name}", options, None)
            st.segmented_control(name.capitalize(), options, format_func=str.capitalize, required=True, **binding)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for force in pair:
            lost = f"{battle}-lost-{force.tag}"
            if force.tag in cohesion:
                fields.number(f"{force.tag}: cohesion lost", lost, width=135)
                fields.number(f"{force.tag}: full cohesion", f"{battle}-cohesion-{force.tag}", cohesion[force.tag], 135)
            else:
                fields.number(f"{force.tag}: loss points, of {force.ps} PS", lost, width=200)
    order_button("Take the result", take, battle, type="primary")


def _full_cohesion(force: ForceSeen) -> int:
    return min(max(force.roster.cohesion if force.roster else 1, 1), MOST_COHESION)


def _leave(report: Report, contact: ContactSeen) -> None:
    name, near = f"leave-{contact.hex}", report.map.neighbours(contact.hex)
    choices = sorted(contact.choices or (), key=lambda hex: hex not in near)
    titles = {str(hex): "off the map" if hex == OFF else report.map.title(hex) for hex in choices}

    def send() -> None:
        to = fields.chosen(name, list(titles), None)
        if to is None:
            raise InputError("choose the hex that it goes to")
        orders.log("retreat", hex=str(contact.hex), to=to)
        fields.clear(name)

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.selectbox("It goes to", titles, None, titles.__getitem__, width=220, **fields.choice(name, [*titles], None))
        order_button("Send it there", send, f"send-{contact.hex}")
    if contact is next_to_leave(report):
        show(aside("Or click the hex on the map."))
