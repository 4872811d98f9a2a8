"""Forming a faction's forces: typed in, from a saved split, or from the army on this page."""

from functools import partial

import streamlit as st

from planner.files import stored_data, validate
from planner.oim.campaign import Campaign, Report
from planner.oim.campaign.forming import form_entry, saved_army, typed_army
from planner.oim.library import lists_of
from planner.oim.list_edits import without_lost_priorities
from rules.errors import InputError
from rules.oim.armies.army import Army, Holdings
from rules.oim.armies.lists import ILLUSTRATIVE
from rules.oim.tables import Faction
from rules.prose import listed
from ui.draw.html import aside
from ui.draw.svg import tag
from ui.views.controls import opener
from ui.views.oim import session as page_state
from ui.views.oim.campaign import fields, orders
from ui.views.oim.campaign.orders import order_button
from ui.views.text import problem, show
from ui.views.widgets import bound, button

_FORMING = "forming"


def forming_panel(campaign: Campaign, report: Report) -> None:
    factions = [each.faction.value for each in report.standings]
    due = next((each.faction.value for each in report.standings if not each.ps.formed), factions[0])
    binding = fields.choice(_FORMING, factions, due)
    st.segmented_control("Forces of", factions, format_func=str.capitalize, required=True, **binding)
    faction = Faction(fields.chosen(_FORMING, factions, due))
    if fields.value(_opened(faction)):
        _placing(campaign, faction)
        return
    own = without_lost_priorities(page_state.page_state().armies.get(faction) or Army(faction=faction))
    holdings = Holdings(**own.holdings)
    _typing(campaign, faction, holdings)
    label = "Or open his saved split or army file"
    opener(label, "campaign-army", lambda content, name: _open(faction, *saved_army(content, name, holdings)))
    if own.forces:
        button("Or use the forces under Army", partial(_open, faction, own, {}))


def _typing(campaign: Campaign, faction: Faction, holdings: Holdings) -> None:
    """The text stays after the forces are formed, for forming them again."""
    name, starts = f"forces-{faction}", campaign.setup.player(faction).starts

    def form() -> None:
        _form(faction, *typed_army(holdings, fields.value(name, "").splitlines()))

    example = f"Main body: division 36 at {starts[0]}\nScouts: skirmish 12 at {starts[-1]}"
    st.text_area("A force on each line", placeholder=example, **fields.text(name))
    advice = f"Up to {campaign.setup.ps} PS, on {listed(map(str, starts), 'or')}. Each gets its best roster."
    if any(each.illustrative for each in lists_of(holdings)):
        advice += f" {ILLUSTRATIVE} Give the real ones under Lists first."
    show(aside(advice))
    order_button("Form these forces", form, "form", type="primary")


def _placing(campaign: Campaign, faction: Faction) -> None:
    """An army that was opened waits here until each force has its start hex."""
    opened, starts = fields.value(_opened(faction)), [str(hex) for hex in campaign.setup.player(faction).starts]
    at: dict[str, str] = {}

    def move(name: str, hex: str) -> None:
        fields.put(_opened(faction), opened | {"at": at | {name: hex}})

    try:
        army = validate(opened["army"], Army)
        for number, force in enumerate(form_entry(campaign.setup, faction, army, opened["at"]).forces):
            at[force.name] = force.at if force.at in starts else starts[0]
            with st.container(horizontal=True, vertical_alignment="center"):
                binding = bound(f"campaign-start-{faction}-{number}", at[force.name], partial(move, force.name))
                st.selectbox("Start hex", starts, label_visibility="collapsed", width=100, **binding)
                show(tag("p", f"{force.name}: {force.list_name}" + (f", {force.ps} PS" if force.ps else "")))
    except InputError as error:
        show(problem(str(error)))
    with st.container(horizontal=True):
        order_button("Place these forces", lambda: _form(faction, army, at), "place", type="primary", disabled=not at)
        button("Cancel", partial(fields.clear, _opened(faction)), "campaign-cancel")


def _open(faction: Faction, army: Army, at: dict[str, str]) -> None:
    fields.put(_opened(faction), {"army": stored_data(army), "at": at})


def _form(faction: Faction, army: Army, at: dict[str, str]) -> None:
    orders.give(lambda old: old.form(faction, army, at))
    fields.clear(_FORMING, _opened(faction))


def _opened(faction: Faction) -> str:
    return f"opened-{faction}"
