"""The players' reports, the score and the log."""

import json
from functools import partial

import streamlit as st

from planner.oim.campaign import Campaign, Report
from planner.oim.campaign.file_format import setup_text
from planner.oim.campaign.history import Logged, history
from rules.errors import InputError
from rules.oim.campaign.score import secret_done
from rules.oim.tables import FACTION_TITLES, Faction
from ui.draw.html import aside, section
from ui.draw.oim.campaign import draw_report, draw_sheet
from ui.draw.sheet import to_png
from ui.draw.svg import Markup, tag
from ui.views.controls import save_button
from ui.views.oim.campaign import session
from ui.views.oim.campaign.board import board
from ui.views.text import problem, show
from ui.views.widgets import bound, button
from ui.words.oim.campaign import accounts_section, message, score_section

_ENTRIES_SHOWN = 40


def reports_panel(campaign: Campaign) -> None:
    factions = [faction.value for faction in campaign.setup.factions]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choice = st.segmented_control(
            "Report for", factions, default=factions[0], format_func=str.capitalize, required=True
        )
        full = st.toggle("All turns, and whole rosters")
    faction = Faction(choice or factions[0])
    known = campaign.report(faction)
    text, name = message(known, full), f"{faction}-turn-{known.turn}"
    area, words = st.columns([5, 6], gap="large")
    with area:
        board("campaign-report-board", known.map, draw_report(known), known.summary)
    with words, st.container(key="campaign-report"):
        st.code(text, language=None, wrap_lines=True)
        with st.container(horizontal=True):
            save_button("Save the text", text, f"{name}.txt")
            st.download_button("Save the map", lambda: to_png(draw_sheet(known)), f"{name}.png", on_click="ignore")
            save_button("Save it as SVG", draw_sheet(known), f"{name}.svg")
            save_button("Save as JSON", json.dumps(known.as_json(), indent=2), f"{name}.json")
            save_button("Save his map to plan on", setup_text(campaign.setup.known_to(faction)), f"{faction}-map.yaml")
        _note(faction)


def score_panel(campaign: Campaign, report: Report) -> None:
    def rule(faction: Faction, done: bool) -> None:
        session.log("secret", faction=faction, done=done)

    show(section(score_section(report)), section(accounts_section(report)))
    show(aside("A secret task with a hex is judged from the map. Your own ruling overrides that."))
    with st.container(horizontal=True):
        for faction in campaign.setup.factions:
            ruling = bound(f"campaign-secret-{faction}", secret_done(campaign.state, faction), partial(rule, faction))
            st.checkbox(f"Task done by {FACTION_TITLES[faction]}", **ruling)
    button("End the campaign", session.logging("end"), session.key("end"), disabled=not report.takes_routes)


def log_panel(campaign: Campaign) -> None:
    logged = history(campaign)
    if not logged:
        show(aside("Nothing is logged yet."))
        return
    area, entries = st.columns([5, 6], gap="large")
    with entries:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            number = st.number_input("Entry", 1, len(logged), len(logged), width=140, key=session.key("entry"))
            later = st.toggle("With all later ones", key=session.key("later"))
            undo = lambda: session.change(lambda old: old.undo(number, later))
            button("Undo this entry", undo, session.key("undo-entry"))
        show(aside("An undone entry stays in the file. Undo the undo to bring it back."))
        with st.container(height=520, border=False):
            show(_entries(logged[max(number - _ENTRIES_SHOWN, 0) : number + 3], number))
        _note(None)
    with area:
        try:
            then = campaign.at(number).report()
        except InputError as error:
            show(problem(str(error)))
        else:
            show(aside(f"After entry {number}. {then.summary}"))
            board("campaign-log-board", then.map, draw_report(then), then.summary)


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


def _note(to: Faction | None) -> None:
    key = session.key(f"note{to}")
    label = f"Add a message to the report for {FACTION_TITLES[to]}" if to else "Add a note of your own"
    st.text_input(label, key=key, on_change=lambda: session.log("note", text=st.session_state[key], to=to))
