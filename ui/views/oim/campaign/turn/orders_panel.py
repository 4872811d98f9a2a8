"""Between contacts: routes, and all else that a force may do."""

from functools import partial

import streamlit as st

from planner.oim.campaign import Report
from planner.oim.campaign.answers import ForceSeen
from planner.oim.campaign.forming import saved_roster
from planner.oim.campaign.routes import route_towards, routes_in
from rules.oim.campaign.hexes import hexes_text
from rules.oim.tables import ForceKind
from rules.oim.wording import roster_line
from rules.prose import listed
from ui.draw.html import aside, notice
from ui.views.controls import fold, opener
from ui.views.oim.campaign import fields, orders
from ui.views.oim.campaign.board import give_route, select, selected_force
from ui.views.oim.campaign.orders import order_button
from ui.views.oim.campaign.turn.contacts_panel import detach_controls, other_detachments
from ui.views.text import problem, show
from ui.views.widgets import bound
from ui.words.oim.campaign import NO_ROSTER, is_to_stay, strength

_CLICKS = (
    "Click a counter to pick that force. Click a hex to lead it there, beside any counter; "
    "click the route's last hex to take that step back."
)


def orders_panel(report: Report, plan: orders.Planned) -> None:
    force = selected_force(report)
    if force is None:
        show(aside("No force is left on the map."))
        return
    with st.container(border=True, gap="xsmall"):
        _choice(report, force)
        _route(report, force, plan)
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            _actions(report, force)
    fold("Paste a player's routes", "campaign-paste", lambda: _pasted(report))
    fold(f"The roster of {force.tag}", "campaign-roster", lambda: _roster(report, force))


def _choice(report: Report, force: ForceSeen) -> None:
    titles = {each.tag: f"{each.tag} {each.name}" for each in report.forces}
    left = f"{force.steps_left} {'hex' if force.steps_left == 1 else 'hexes'}"
    with st.container(horizontal=True, vertical_alignment="center"):
        binding = bound("campaign-force", force.tag, select)
        st.selectbox("Force", titles, format_func=titles.__getitem__, label_visibility="collapsed", **binding)
        show(aside(f"{strength(force)}, at {report.map.title(force.hex)}. It may march {left} in this turn."))


def _route(report: Report, force: ForceSeen, plan: orders.Planned) -> None:
    def head_for(goal: str) -> None:
        give_route(force, lambda old: route_towards(old, force.tag, goal))

    def stay() -> None:
        fields.clear(orders.route_field(force.tag))
        orders.log("route", force=force.tag)
        if others := [each.tag for each in report.forces if each.owes_orders and each is not force]:
            select(others[0])

    [secret] = [each.secret_hex for each in report.standings if each.faction is force.faction]
    goals = {str(hex): name for name, hex in report.map.names.items()}
    goals |= {str(secret): f"{report.map.title(secret)}, its secret task"} if secret else {}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        route = fields.text(orders.route_field(force.tag), hexes_text(force.route))
        st.text_input("Route", placeholder="It is to stay" if is_to_stay(force) else "Such as 4,2 4,3", **route)
        order_button("Take the route", orders.take_routes, "take-route")
        order_button("Stay", stay, "stay", help="An order to stay counts as an order.")
        goal = bound(f"campaign-towards-{force.tag}", None, head_for)
        st.selectbox("Or head for", goals, None, goals.__getitem__, placeholder="A place", width=140, **goal)
    waiting = f"The typed route of {listed(plan.typed)} is logged with your next order." if plan.typed else _CLICKS
    show(map(problem, plan.refused.values()), aside(waiting))


def _actions(report: Report, force: ForceSeen) -> None:
    own = [each for each in report.forces if each.faction is force.faction and each.hex == force.hex]
    divisions = [each.tag for each in own if each.kind is ForceKind.DIVISION]
    if _may_detach(report, force):
        detach_controls(force)
    if force.kind is ForceKind.SKIRMISH and divisions:
        _join(force, divisions)
    if any(force.hex in each.starts for each in report.standings if each.faction is force.faction):
        leave = partial(orders.log, "withdraw", force=force.tag)
        order_button("Withdraw", leave, f"withdraw-{force.tag}", help="It leaves the campaign, with no loss.")


def _may_detach(report: Report, force: ForceSeen) -> bool:
    return force.kind is ForceKind.DIVISION and not report.impulse


def _join(force: ForceSeen, divisions: list[str]) -> None:
    which, ps = f"division-{force.tag}", f"refill-ps-{force.tag}"
    division = fields.chosen(which, divisions, divisions[0])
    if len(divisions) > 1:
        st.selectbox("Division", divisions, width=100, **fields.choice(which, divisions, divisions[0]))
    fields.number(f"PS from {division}", ps, 1, width=130)
    refill = partial(orders.log, "refill", force=force.tag, division=division, ps=fields.value(ps, 1))
    order_button("Refill", refill, f"refill-{force.tag}")
    absorb = partial(orders.log, "absorb", force=force.tag, division=division)
    order_button(f"Absorb into {division}", absorb, f"absorb-{force.tag}")


def _roster(report: Report, force: ForceSeen) -> None:
    def rewrite(content: bytes, name: str) -> None:
        orders.log("roster", force=force.tag, roster=saved_roster(content, name))

    if not force.can_field:
        show(notice(NO_ROSTER))
    if force.ps_alone:
        _smallest_roster(force)
        return
    if force.roster:
        show(aside(roster_line(force.roster)))
    opener("Put the player's own roster in its place", "campaign-own-roster", rewrite)
    drop = partial(orders.log, "ps-alone", force=force.tag)
    order_button("Run it by PS alone", drop, f"ps-alone-{force.tag}", help="From now on no list binds it.")
    if _may_detach(report, force):
        other_detachments(force)


def _smallest_roster(force: ForceSeen) -> None:
    name = f"least-ps-{force.tag}"

    def take() -> None:
        orders.log("ps-alone", force=force.tag, least_ps=fields.value(name, force.least_ps))
        fields.clear(name)

    show(aside("It is run by PS alone. Below the PS of its smallest roster, it is destroyed when it meets an enemy."))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        fields.number("PS of its smallest roster", name, force.least_ps, width=200)
        order_button("Take these PS", take, f"take-{name}")


def _pasted(report: Report) -> None:
    factions = [each.faction.value for each in report.standings]
    due = next((faction.value for faction in report.owes_orders or ()), factions[0])

    def take() -> None:
        sender = fields.chosen("sender", factions, due)
        orders.give(lambda old: routes_in(old, sender, fields.value("pasted", "")))
        fields.clear("pasted", "sender")

    binding = fields.choice("sender", factions, due)
    st.segmented_control("From", factions, format_func=str.capitalize, required=True, **binding)
    st.text_area("His message", placeholder="Cr1: 4,2 4,3 Iasi\nCr2: stay", **fields.text("pasted"))
    order_button("Take the routes", take, "take-pasted")
