"""Between contacts: routes, and all else that a force may do."""

import streamlit as st

from planner.oim.campaign import Report
from planner.oim.campaign.answers import ForceSeen
from planner.oim.campaign.forming import saved_roster
from planner.oim.campaign.routes import route_towards, routes_in
from rules.oim.campaign.forces import roster_line
from rules.oim.campaign.hexes import hexes_text
from rules.oim.tables import FACTION_TITLES, MOST_PS, ForceKind
from rules.prose import listed
from ui.draw.html import aside, notice
from ui.views.controls import opener
from ui.views.oim.campaign import session
from ui.views.oim.campaign.board import selected_force
from ui.views.oim.campaign.contacts_panel import detach_controls
from ui.views.text import show
from ui.views.widgets import bound, button
from ui.words.oim.campaign import NO_ROSTER, strength

_CLICKS = (
    "Click a counter to pick that force. Click a hex to lead it there, beside any counter; "
    "click the route's last hex to take that step back."
)


def orders_panel(report: Report) -> None:
    force = selected_force(report)
    if force is None:
        show(aside("No force is left on the map."))
        return
    with st.container(border=True):
        _choice(report, force)
        _route(report, force)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _actions(report, force)
        with st.expander("Its roster"):
            _roster(force)
    moving = {each.faction for each in report.forces if each.route}
    if idle := dict.fromkeys(FACTION_TITLES[each.faction] for each in report.forces if each.faction not in moving):
        show(aside(f"No routes from {listed(idle)}. A force with no route stays where it is."))
    with st.expander("Paste a player's routes"):
        _pasted(report)


def _choice(report: Report, force: ForceSeen) -> None:
    def select(tag: str) -> None:
        st.session_state[session.SELECTED] = tag

    titles = {each.tag: f"{each.tag} {each.name}" for each in report.forces}
    st.selectbox("Force", titles, format_func=titles.__getitem__, **bound("campaign-force", force.tag, select))
    left = f"{force.steps_left} {'hex' if force.steps_left == 1 else 'hexes'}"
    show(aside(f"{strength(force)}, at {report.map.title(force.hex)}. It may march {left} in this turn."))


def _route(report: Report, force: ForceSeen) -> None:
    typed, goal = session.key(f"route{force.tag}"), session.key(f"towards{force.tag}")
    [secret] = [each.secret_hex for each in report.standings if each.faction is force.faction]
    goals = {str(hex): name for name, hex in report.map.names.items()}
    goals |= {str(secret): f"{report.map.title(secret)}, its secret task"} if secret else {}
    with st.container(horizontal=True):
        st.text_input(
            "Route",
            hexes_text(force.route),
            placeholder="Click hexes, or type 4,2 4,3",
            key=typed,
            on_change=lambda: session.log("route", force=force.tag, hexes=st.session_state[typed]),
        )
        head = lambda: session.change(lambda old: route_towards(old, force.tag, st.session_state[goal]))
        st.selectbox("Or head for", goals, None, goals.__getitem__, placeholder="A place", key=goal, on_change=head)
    show(aside(_CLICKS))


def _actions(report: Report, force: ForceSeen) -> None:
    own = [each for each in report.forces if each.faction is force.faction and each.hex == force.hex]
    divisions = [each.tag for each in own if each.kind is ForceKind.DIVISION]
    if force.kind is ForceKind.DIVISION and not report.impulse:
        detach_controls(force)
    if force.kind is ForceKind.SKIRMISH and divisions:
        _join(force, divisions)
    if any(force.hex in each.starts for each in report.standings if each.faction is force.faction):
        leave = session.logging("withdraw", force=force.tag)
        button("Withdraw", leave, session.key("withdraw"), help="It leaves the campaign, with no loss.")


def _join(force: ForceSeen, divisions: list[str]) -> None:
    division = st.selectbox("Division", divisions, width=100) if len(divisions) > 1 else divisions[0]
    key = session.key(f"refill{force.tag}")
    st.number_input(f"PS from {division}", 1, MOST_PS, 1, width=130, key=key)
    refill = lambda: session.log("refill", force=force.tag, division=division, ps=st.session_state[key])
    button("Refill", refill, f"{key}-go")
    absorb = session.logging("absorb", force=force.tag, division=division)
    button(f"Absorb into {division}", absorb, session.key("absorb"))


def _roster(force: ForceSeen) -> None:
    def rewrite(content: bytes, name: str) -> None:
        session.log("roster", force=force.tag, roster=saved_roster(content, name))

    show(aside(f"{roster_line(force.roster)}.") if force.roster else notice(NO_ROSTER))
    opener("Put the player's own roster in its place", "campaign-roster", rewrite)


def _pasted(report: Report) -> None:
    whose, text = session.key("whose"), session.key("message")

    def take() -> None:
        session.change(lambda old: routes_in(old, st.session_state[whose], st.session_state[text]))

    factions = [each.faction.value for each in report.standings]
    with st.form(session.key("pasted"), border=False):
        st.segmented_control(
            "From", factions, default=factions[0], format_func=str.capitalize, required=True, key=whose
        )
        st.text_area("His message", placeholder="Cr1: 4,2 4,3 Iasi\nCr2: stay", key=text)
        st.form_submit_button("Take the routes", on_click=take)
