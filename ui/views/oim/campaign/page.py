"""The umpire's page: what the campaign waits for, the map, and beside it the controls for just that."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from planner.oim.campaign import Campaign, Report, sample_campaign
from planner.oim.campaign.history import history
from rules.errors import InputError
from ui.draw.html import aside, headline, section
from ui.draw.oim.campaign import KEY
from ui.draw.svg import tag
from ui.views.controls import tabs
from ui.views.oim.campaign import session
from ui.views.oim.campaign.board import umpire_board
from ui.views.oim.campaign.contacts_panel import contacts_panel
from ui.views.oim.campaign.files_panel import files_panel
from ui.views.oim.campaign.forming_panel import forming_panel
from ui.views.oim.campaign.orders_panel import orders_panel
from ui.views.oim.campaign.reading_panels import log_panel, reports_panel, score_panel
from ui.views.oim.campaign.setup_panel import setup_panel
from ui.views.text import problem, show
from ui.views.widgets import button
from ui.words.document import Section
from ui.words.oim.campaign import forces_section, score_section

_MOST_LINES = 8
_SAMPLE = "This is a sample to try. Start your own under New campaign, or go back to one under Save and open."


def show_campaign() -> None:
    try:
        campaign = session.campaign()
    except InputError as error:
        show(problem(str(error)))
        button("Show the sample campaign", partial(session.turn_to, None))
        files_panel(None)
        return
    report = campaign.report()
    scores = ", ".join(f"{each.faction.capitalize()} {each.pk}" for each in report.standings)
    show(headline(report.summary), aside(f"{report.name}: the umpire's view, with everyone's secrets. PK: {scores}."))
    with st.empty():
        show([aside(_SAMPLE)] if session.path() is None else [])
    area, controls = st.columns([6, 5], gap="large")
    with area:
        umpire_board(report)
        show(aside(KEY))
    with controls:
        _buttons(campaign, report)
        with st.container(key=f"campaign-{'orders' if report.takes_routes else 'contacts'}"):
            _controls(campaign, report)
        _latest(campaign)
    panels: dict[str, Callable[[], None]] = {
        "Reports": lambda: reports_panel(campaign),
        "Forces": lambda: show(tag("div", section(forces_section(report)), style="overflow-x: auto")),
        "Score": lambda: score_panel(campaign, report),
        "Log": lambda: log_panel(campaign),
        "New campaign": setup_panel,
        "Save and open": lambda: files_panel(campaign),
    }
    tabs(panels, "campaign-tab")


def _buttons(campaign: Campaign, report: Report) -> None:
    sample, done = sample_campaign(), len(campaign.log)
    with st.container(horizontal=True):
        button(
            "March on" if report.impulse else "March",
            session.logging("march"),
            session.key("march"),
            type="primary",
            disabled=not report.takes_routes or not all(each.ps.formed for each in report.standings),
            help="All forces move at once, until enemies meet or the turn ends.",
        )
        undo = lambda: session.change(Campaign.undo)
        button("Undo", undo, session.key("undo"), disabled=not campaign.state.events)
        if campaign.setup == sample.setup and done < len(sample.log) and campaign.log == sample.log[:done]:
            step = lambda: session.change(lambda old: old.after(sample.log[done]))
            button("Play the sample's next step", step, session.key("sample"))


def _controls(campaign: Campaign, report: Report) -> None:
    if report.over:
        show(section(score_section(report)))
    elif report.contacts:
        contacts_panel(report)
    elif not all(each.ps.formed for each in report.standings):
        forming_panel(campaign, report)
    else:
        orders_panel(report)
        if not campaign.state.started:
            with st.expander("Form a faction's forces again"):
                forming_panel(campaign, report)


def _latest(campaign: Campaign) -> None:
    """A march tells of every force. Its last lines are those that matter: who met whom."""
    for entry in history(campaign)[-1:]:
        events = (event for event in campaign.state.events if event.entry == entry.number)
        lines = [event.text for event in events if not event.is_march] or entry.lines
        show(section(Section(f"Entry {entry.number}, just logged", after=lines[-_MOST_LINES:])))
