"""The score and the log."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.oim.campaign import Campaign, Report
from planner.oim.campaign.history import Logged, history
from rules.errors import InputError
from rules.oim.campaign.score import secret_done
from rules.oim.tables import FACTION_TITLES, Faction
from ui.draw.html import aside, section
from ui.draw.oim.campaign import draw_report
from ui.draw.svg import Markup, tag
from ui.views.oim.campaign import fields, orders
from ui.views.oim.campaign.board import board
from ui.views.oim.campaign.notes import note_field
from ui.views.oim.campaign.orders import ENTRY, WITH_LATER, order_button
from ui.views.text import problem, show
from ui.views.widgets import bound
from ui.words.oim.campaign import accounts_section, score_section

_ENTRIES_SHOWN = 40


def score_panel(campaign: Campaign, report: Report) -> None:
    def rule(faction: Faction, done: bool) -> None:
        orders.log("secret", faction=faction, done=done)

    show(section(score_section(report)), section(accounts_section(report)))
    show(aside("A secret task with a hex is judged from the map. Your own ruling overrides that."))
    with st.container(horizontal=True):
        for faction in campaign.setup.factions:
            ruling = bound(f"campaign-secret-{faction}", secret_done(campaign.state, faction), partial(rule, faction))
            st.checkbox(f"Task done by {FACTION_TITLES[faction]}", **ruling)
    order_button("End the campaign", partial(orders.log, "end"), "end", disabled=not report.takes_routes)


def log_panel(campaign: Campaign, area: DeltaGenerator) -> None:
    logged = history(campaign)
    number = fields.value(ENTRY, len(logged))
    chosen = number if number is not None and 1 <= number <= len(logged) else len(logged)

    def undo() -> None:
        if number is None:
            raise InputError("give the number of the entry to undo")
        orders.undo_entry(number, fields.value(WITH_LATER, False))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        fields.number("Entry", ENTRY, len(logged), width=140)
        st.toggle("With all later ones", **fields.choice(WITH_LATER, [False, True], False))
        order_button("Undo this entry", undo, "undo-entry", disabled=not logged)
    note_field(None)
    if logged:
        show(
            [problem(f"the entries run from 1 to {len(logged)}")] if number != chosen else [],
            aside("An undone entry stays in the file. Undo the undo to bring it back."),
            _entries(logged[max(chosen - _ENTRIES_SHOWN, 0) : chosen + 3], chosen),
        )
    else:
        show(aside("Nothing is logged yet."))
    with area:
        try:
            then = campaign.at(chosen).report()
        except InputError as error:
            show(problem(str(error)))
        else:
            board("campaign-log-board", then.map, draw_report(then), then.summary)
            show(aside(f"After entry {chosen}. {then.summary}" if chosen else then.summary))


def _entries(logged: list[Logged], chosen: int) -> Markup:
    rows = (
        tag(
            "tr",
            tag("td", str(entry.number)),
            tag("td", str(entry.turn)),
            tag("td", (tag("div", tag("s", line) if entry.undone else line) for line in entry.lines)),
            style="background: #8882" if entry.number == chosen else None,
        )
        for entry in reversed(logged)
    )
    heading = tag("tr", (tag("th", column) for column in ("Entry", "Turn", "What happened")))
    return tag("div", tag("table", heading, rows), class_="section")
