"""Forming a faction's forces: typed in, from a saved split, from its mix, or from the army on this page."""

from functools import partial

import streamlit as st

from planner.files import validate
from planner.oim.answers import Split
from planner.oim.campaign import Campaign, Report, Setup
from planner.oim.campaign.forming import (
    Forming,
    force_line,
    form_entry,
    is_by_ps_alone,
    own_prices,
    saved_forces,
    started_at,
    typed_forces,
    without_cards,
)
from planner.oim.library import lists_of
from planner.oim.list_edits import without_lost_priorities
from rules.errors import InputError
from rules.oim.armies.army import Army, Holdings
from rules.oim.armies.lists import ILLUSTRATIVE
from rules.oim.campaign.entries import Form, Placed, PlacedByPs
from rules.oim.tables import KIND_TITLES, Faction
from rules.prose import listed
from ui.draw.html import aside, notice
from ui.draw.svg import tag
from ui.views.controls import fold, opener
from ui.views.oim import session as page_state
from ui.views.oim.campaign import fields, orders
from ui.views.oim.campaign.orders import order_button
from ui.views.oim.mix_offer import mix_offer
from ui.views.tab import tell
from ui.views.text import problem, show
from ui.views.widgets import bound, button

_FORMING = "forming"


def forming_panel(campaign: Campaign, report: Report) -> None:
    setup, factions = campaign.setup, [each.faction.value for each in report.standings]
    due = next((each.faction.value for each in report.standings if not each.ps.formed), factions[0])
    faction = Faction(fields.chosen(_FORMING, factions, due))
    own = without_lost_priorities(page_state.page_state().armies.get(faction) or Army(faction=faction))
    holdings = Holdings(**own.holdings | {"faction": faction})
    choice = f"ps-alone-{faction}", [False, True], is_by_ps_alone(setup, holdings)
    ps_alone = fields.chosen(*choice)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        binding = fields.choice(_FORMING, factions, due)
        st.segmented_control("Forces of", factions, format_func=str.capitalize, required=True, **binding)
        st.toggle("By PS alone", help="His forces get no rosters, and no list binds them.", **fields.choice(*choice))
    if fields.value(_opened(faction)):
        _placing(setup, faction, ps_alone)
        return

    def open_file(content: bytes, name: str) -> None:
        _open(saved_forces(setup, holdings, content, name, ps_alone))

    def open_army() -> None:
        """A player's file that was opened under Army has brought its lists with it."""
        entry = form_entry(setup, faction, own)
        _open(Forming(entry, [own_prices("This army", entry)] if own.lists else []))

    def open_split(split: Split) -> None:
        if split.army:
            at = {force.task: force.start for force in split.forces if force.start}
            _open(Forming(form_entry(setup, faction, split.army, at), []))
        else:
            lines = (force_line(force.task, force.kind, force.ps, force.start) for force in split.forces)
            _open(typed_forces(setup, holdings, lines, ps_alone=True))

    fold("Roll on his mix of splits", "campaign-mix-fold", partial(mix_offer, faction, setup, open_split, not ps_alone))
    _typing(setup, faction, holdings, ps_alone)
    opener("Or open his saved split or army file", "campaign-army", open_file)
    if own.forces:
        button("Or use the forces under Army", open_army)


def _typing(setup: Setup, faction: Faction, holdings: Holdings, ps_alone: bool) -> None:
    """The text stays after the forces are formed, for forming them again."""
    name, starts = f"forces-{faction}", setup.player(faction).starts

    def form() -> None:
        entry, warnings = typed_forces(setup, holdings, fields.value(name, "").splitlines(), ps_alone)
        _form(entry)
        for warning in warnings:
            tell(warning)

    example = f"Main body: division 36 at {starts[0]}\nScouts: skirmish 12 at {starts[-1]}"
    st.text_area("A force on each line", placeholder=example, **fields.text(name))
    advice = f"Up to {setup.ps} PS, on {listed(map(str, starts), 'or')}."
    if ps_alone:
        advice += " The players keep their own rosters."
    elif any(each.illustrative for each in lists_of(holdings)):
        advice += f" Each gets its best roster. {ILLUSTRATIVE} Give the real ones under Lists, or go by PS alone."
    else:
        advice += " Each gets its best roster."
    show(aside(advice))
    order_button("Form these forces", form, "form", type="primary")


def _placing(setup: Setup, faction: Faction, ps_alone: bool) -> None:
    """An army that was opened waits here until each force has its start hex."""
    opened, starts = fields.value(_opened(faction)), [str(hex) for hex in setup.player(faction).starts]
    at: dict[str, str] = {}

    def move(name: str, hex: str) -> None:
        fields.put(_opened(faction), opened | {"at": at | {name: hex}})

    show(map(notice, opened.get("warnings", ())))
    try:
        if "army" in opened:  # as an earlier release kept it
            entry = form_entry(setup, faction, validate(opened["army"], Army))
        else:
            entry = validate(opened["form"], Form)
        entry = started_at(without_cards(entry) if ps_alone else entry, opened["at"])
        for number, force in enumerate(entry.forces):
            at[force.name] = force.at if force.at in starts else starts[0]
            with st.container(horizontal=True, vertical_alignment="center"):
                binding = bound(f"campaign-start-{faction}-{number}", at[force.name], partial(move, force.name))
                st.selectbox("Start hex", starts, label_visibility="collapsed", width=100, **binding)
                show(tag("p", _title(force), style="margin: 0"))
    except InputError as error:
        show(problem(str(error)))
    with st.container(horizontal=True):
        order_button(
            "Place these forces", lambda: _form(started_at(entry, at)), "place", type="primary", disabled=not at
        )
        button("Cancel", partial(fields.clear, _opened(faction)), "campaign-cancel")


def _title(force: Placed | PlacedByPs) -> str:
    what = force.list_name if isinstance(force, Placed) else KIND_TITLES[force.kind]
    return f"{force.name}: {what}" + (f", {force.ps} PS" if force.ps else "")


def _open(forming: Forming) -> None:
    data = forming.entry.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    fields.put(_opened(forming.entry.faction), {"form": data, "at": {}, "warnings": forming.warnings})


def _form(entry: Form) -> None:
    orders.give(lambda old: old.after(entry))
    fields.clear(_FORMING, _opened(entry.faction))


def _opened(faction: Faction) -> str:
    return f"opened-{faction}"
