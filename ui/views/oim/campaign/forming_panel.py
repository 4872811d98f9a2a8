"""Forming a faction's forces: typed in, from a saved split, or from the army on this page."""

from functools import partial

import streamlit as st

from planner.oim.campaign import Campaign, Report
from planner.oim.campaign.forming import form_entry, saved_army, typed_army
from planner.oim.library import lists_of
from rules.errors import InputError
from rules.oim.armies.army import Army, Holdings
from rules.oim.armies.lists import ILLUSTRATIVE
from rules.oim.tables import Faction
from rules.prose import listed
from ui.draw.html import aside
from ui.draw.svg import tag
from ui.views.controls import opener
from ui.views.oim import session as page_state
from ui.views.oim.campaign import session
from ui.views.text import problem, show
from ui.views.widgets import button


def forming_panel(campaign: Campaign, report: Report) -> None:
    factions = [each.faction.value for each in report.standings]
    due = next((each.faction.value for each in report.standings if not each.ps.formed), factions[0])
    choice = st.segmented_control(
        "Forces of", factions, default=due, format_func=str.capitalize, required=True, key=session.key("forming")
    )
    faction = Faction(choice or due)
    own = page_state.page_state().armies.get(faction) or Army(faction=faction)
    holdings, draft = Holdings(**own.holdings), session.key(f"draft{faction}")
    if draft in st.session_state:
        _placing(campaign, faction, draft)
        return

    def opened(content: bytes, name: str) -> None:
        st.session_state[draft] = saved_army(content, name, holdings)

    _typing(campaign, faction, holdings)
    opener("Or open his saved split or army file", "campaign-army", opened)
    if own.forces:
        button("Or use the forces under Army", partial(st.session_state.update, {draft: (own, {})}))


def _typing(campaign: Campaign, faction: Faction, holdings: Holdings) -> None:
    key, starts = session.key(f"typed{faction}"), campaign.setup.player(faction).starts

    def form() -> None:
        session.change(lambda old: old.form(faction, *typed_army(holdings, st.session_state[key].splitlines())))

    with st.form(f"{key}-form", border=False):
        example = f"Main body: division 36 at {starts[0]}\nScouts: skirmish 12 at {starts[-1]}"
        st.text_area("A force on each line", placeholder=example, key=key)
        lists = lists_of(holdings)
        label = (
            f" {ILLUSTRATIVE} Give the real ones under Lists first." if any(each.illustrative for each in lists) else ""
        )
        show(
            aside(
                f"Up to {campaign.setup.ps} PS, on {listed(map(str, starts), 'or')}. Each gets its best roster.{label}"
            )
        )
        st.form_submit_button("Form these forces", type="primary", on_click=form)


def _placing(campaign: Campaign, faction: Faction, draft: str) -> None:
    """An army that was opened waits here until each force has its start hex."""
    army, given = st.session_state[draft]
    starts = [str(hex) for hex in campaign.setup.player(faction).starts]
    at = {}
    try:
        for number, force in enumerate(form_entry(campaign.setup, faction, army, given).forces):
            with st.container(horizontal=True, vertical_alignment="center"):
                index, key = starts.index(force.at) if force.at in starts else 0, f"{draft}-{number}"
                at[force.name] = st.selectbox(
                    "Start hex", starts, index, label_visibility="collapsed", width=100, key=key
                )
                show(tag("p", f"{force.name}: {force.list_name}" + (f", {force.ps} PS" if force.ps else "")))
    except InputError as error:
        show(problem(str(error)))
    with st.container(horizontal=True):
        place = lambda: session.change(lambda old: old.form(faction, army, at))
        button("Place these forces", place, f"{draft}-go", type="primary", disabled=not at)
        button("Cancel", partial(st.session_state.pop, draft, None))
