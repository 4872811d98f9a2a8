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
from rules.prose import listed
from ui.draw.html import aside
from ui.draw.svg import tag
from ui.views.controls import fold, opener
from ui.views.oim.campaign import fields, orders
from ui.views.oim.campaign.board import next_to_leave
from ui.views.oim.campaign.orders import order_button
from ui.views.text import show

_DRAW = "draw"
_IN_COHESION, _IN_PS = "Cohesion", "PS"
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
            if contact.waits_for in (Stage.BATTLE, Stage.DETACH):
                _collapse(contact, [forces[each] for each in contact.forces if forces[each].ps_alone])


def detach_controls(division: ForceSeen) -> None:
    fields.number("PS to detach", f"detach-ps-{division.tag}", _USUAL_DETACHMENT_PS, width=140)
    hint = None if division.ps_alone else "With the best roster for these PS."
    order_button("Detach", partial(_detach, division), f"detach-{division.tag}", help=hint)


def other_detachments(division: ForceSeen) -> None:
    """For a division that has cards."""
    label = "Detach those PS with the player's own roster"
    opener(label, f"campaign-detachment-{division.tag}", lambda *file: _detach(division, saved_roster(*file)))
    order_button("Detach those PS with no roster", partial(_detach, division, ps_alone=True), f"bare-{division.tag}")


def _detach(division: ForceSeen, roster: Roster | None = None, ps_alone: bool = False) -> None:
    ps = fields.value(f"detach-ps-{division.tag}", _USUAL_DETACHMENT_PS)
    orders.log("detach", division=division.tag, ps=ps, roster=roster, ps_alone=ps_alone)


def _collapse(contact: ContactSeen, without_cards: list[ForceSeen]) -> None:
    """With no cards, only its player knows that a force is too weak to fight."""

    def panel() -> None:
        show(aside("A force whose PS no longer pay for its smallest roster is destroyed, and all its PS are lost."))
        with st.container(horizontal=True, gap="xsmall"):
            for force in without_cards:
                collapse = partial(orders.log, "ps-alone", force=force.tag, least_ps=force.ps + 1)
                order_button(f"Destroy {force.tag}, with {force.ps} PS", collapse, f"collapse-{force.tag}")

    if without_cards:
        fold("A force cannot field a roster", f"campaign-too-weak-{contact.hex}", panel)


def _detach_or_decline(contact: ContactSeen, division: ForceSeen) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        detach_controls(division)
        decline = partial(orders.log, "decline", hex=str(contact.hex))
        order_button("Decline, and show the roster", decline, f"decline-{contact.hex}")
    if not division.ps_alone:
        fold(
            "With his roster, or with none",
            f"campaign-with-roster-{division.tag}",
            partial(other_detachments, division),
        )


def _result(report: Report, contact: ContactSeen, pair: list[ForceSeen]) -> None:
    """The fields are kept until the next march, so a result that is undone can be mended and taken again."""
    battle = f"result-{report.turn}-{report.impulse}-{contact.hex}-{pair[0].tag}-{pair[1].tag}"
    winners, victories = [pair[0].faction.value, _DRAW, pair[1].faction.value], list(VICTORY_PK)
    is_skirmish = pair[0].kind is ForceKind.SKIRMISH
    measure = f"{battle}-measure", [_IN_COHESION, _IN_PS], _IN_COHESION
    in_ps = is_skirmish and fields.chosen(*measure) == _IN_PS
    cohesion = {force.tag: _full_cohesion(force) for force in pair if is_skirmish}

    def typed(name: str, defaults: dict[str, int | None]) -> dict[str, Any]:
        given = {force.faction: fields.value(f"{battle}-{name}-{force.tag}", defaults.get(force.tag)) for force in pair}
        return {faction: points for faction, points in given.items() if points is not None}

    def take() -> None:
        winner, victory = fields.value(f"{battle}-winner"), fields.value(f"{battle}-victory")
        if winner is None:
            raise InputError("say who won, or that it was a draw")
        outcome = {} if winner == _DRAW else {"winner": winner, "victory": victory}
        points = {"lost": typed("lost", {}), "cohesion": typed("cohesion", cohesion)}
        if in_ps:
            points = {"ps_lost": typed("ps", {})}
        orders.log("result", hex=str(contact.hex), **points, **outcome)

    with st.container(horizontal=True):
        for name, options in (("winner", winners), ("victory", victories)):
            binding = fields.choice(f"{battle}-{name}", options, None)
            st.segmented_control(name.capitalize(), options, format_func=str.capitalize, required=True, **binding)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for force in pair:
            lost = f"{battle}-lost-{force.tag}"
            if in_ps:
                fields.number(f"{force.tag}: PS lost, of {force.ps}", f"{battle}-ps-{force.tag}", width=200)
            elif is_skirmish:
                fields.number(f"{force.tag}: cohesion lost", lost, width=135)
                fields.number(f"{force.tag}: full cohesion", f"{battle}-cohesion-{force.tag}", cohesion[force.tag], 135)
            else:
                fields.number(f"{force.tag}: loss points, of {force.ps} PS", lost, width=200)
    invented = [force.tag for force in pair if force.roster and force.roster.illustrative]
    if invented and is_skirmish and not in_ps:
        show(
            aside(
                f"The full cohesion of {listed(invented)} is from an illustrative list. Put the table's in its place."
            )
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        order_button("Take the result", take, battle, type="primary")
        if is_skirmish:
            st.segmented_control(
                "Losses in",
                measure[1],
                format_func=lambda name: "Losses in PS" if name == _IN_PS else "Losses in cohesion",
                required=True,
                label_visibility="collapsed",
                **fields.choice(*measure),
            )


def _full_cohesion(force: ForceSeen) -> int | None:
    """That of its roster. None is made up for a force that has no cards."""
    return min(force.roster.cohesion, MOST_COHESION) if force.roster and force.roster.cohesion > 0 else None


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
