"""The umpire's page: what the campaign waits for, the map, and beside it the controls for just that."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.oim.campaign import Campaign, Report, sample_campaign
from planner.oim.campaign.history import history
from rules.errors import InputError
from ui.draw.html import aside, headline, section
from ui.draw.oim.campaign_print import umpire_to_print
from ui.draw.svg import Markup, tag
from ui.views.controls import fold, print_button, tabs
from ui.views.oim.campaign import orders, session
from ui.views.oim.campaign.board import umpire_board
from ui.views.oim.campaign.files_panel import open_panel, save_panel
from ui.views.oim.campaign.reading_panels import log_panel, score_panel
from ui.views.oim.campaign.reports_panel import print_reports, reports_panel
from ui.views.oim.campaign.set_up.panel import correction_panel, setup_panel
from ui.views.oim.campaign.turn.contacts_panel import contacts_panel
from ui.views.oim.campaign.turn.forming_panel import forming_panel
from ui.views.oim.campaign.turn.orders_panel import orders_panel
from ui.views.oim.campaign.turn.owed_orders import march_or_ask, owed_orders
from ui.views.tab import tab, work
from ui.views.text import problem, show
from ui.views.widgets import button
from ui.words.document import Section
from ui.words.oim.campaign import forces_section, score_section

_MOST_LINES = 8
_NEW = "New campaign"
_SAMPLE = f" It is a sample to try: start your own under {_NEW}."
_STYLE = Markup("""<style>
.st-key-campaign-map { --drawing-height: 88vh; }
.st-key-campaign-panels [data-testid=stNumberInputClearButton] { display: none; }
@media (min-width: 900px) {
  .st-key-campaign-panels [role=tabpanel]:not([role=tabpanel] *) { max-height: max(20rem, 100vh - 240px);
    overflow: hidden auto; padding-right: 0.4rem; }
}
</style>""")


def show_campaign() -> None:
    tab().bar.open_panel = open_panel
    try:
        logged = session.campaign_to_show()
    except InputError as error:
        show(problem(str(error)))
        button("Show the sample campaign", partial(session.turn_to, None))
        return
    plan = orders.planned(logged)
    campaign, report = plan.campaign, plan.campaign.report()
    work().title = f"Campaign: {report.name}"
    if orders.can_undo(logged):
        tab().bar.undo = orders.undo
    tab().bar.save_panels.append(partial(save_panel, campaign))
    tab().bar.to_print = _umpires_map
    scores = ", ".join(f"{each.faction.capitalize()} {each.pk}" for each in report.standings)
    about = f"{report.name}: the umpire's view, with everyone's secrets. PK: {scores}."
    if work().kept.get(session.TAB) == _NEW:
        show(_STYLE, headline("Set up a new campaign."), aside(f"{report.name} stays as it is."))
    else:
        show(_STYLE, headline(report.summary), aside(about if session.path() else about + _SAMPLE))
    left, right = st.columns([5, 6], gap="medium")
    area = left.container(key="campaign-map", gap="xsmall")
    panels: dict[str, Callable[[], object]] = {
        "Orders": _beside_the_map(area, report, lambda: _orders(logged, plan)),
        "Reports": lambda: reports_panel(campaign, area),
        "Forces": _beside_the_map(area, report, lambda: _forces(report)),
        "Score": _beside_the_map(area, report, lambda: score_panel(campaign, report)),
        "Log": lambda: log_panel(logged, area),
        "Set-up": lambda: correction_panel(logged, area),
        _NEW: lambda: setup_panel(area),
    }
    with right, st.container(key="campaign-panels"):
        tabs(panels, session.TAB)


def _umpires_map() -> str:
    orders.take_routes()
    return umpire_to_print(session.shown().report())


def _beside_the_map(area: DeltaGenerator, report: Report, panel: Callable[[], None]) -> Callable[[], None]:
    def both() -> None:
        with area:
            umpire_board(report)
        panel()

    return both


def _forces(report: Report) -> None:
    show(tag("div", section(forces_section(report)), style="overflow-x: auto"))


def _orders(logged: Campaign, plan: orders.Planned) -> None:
    report = plan.campaign.report()
    _buttons(logged, report)
    with st.container(key=f"campaign-{'orders' if report.takes_routes else 'contacts'}", gap="xsmall"):
        _controls(plan, report)
    _latest(logged)


def _buttons(logged: Campaign, report: Report) -> None:
    sample, done = sample_campaign(), len(logged.log)
    with st.container(horizontal=True, gap="xsmall"):
        orders.order_button(
            "March on" if report.impulse else "March",
            march_or_ask,
            "march",
            type="primary",
            disabled=not report.takes_routes or not all(each.ps.formed for each in report.standings),
            help="All forces move at once, until enemies meet or the turn ends.",
        )
        all_reports = partial(print_reports, logged.setup.factions)
        print_button(all_reports, "Print the reports", help="Each player's starts a new page, so print on one side.")
        if logged.setup == sample.setup and done < len(sample.log) and logged.log == sample.log[:done]:
            step = partial(orders.give, lambda old: old.after(sample.log[done]))
            button("Play the sample's next step", step, "campaign-sample")


def _controls(plan: orders.Planned, report: Report) -> None:
    if report.over:
        show(section(score_section(report)))
    elif report.contacts:
        contacts_panel(report)
    elif not all(each.ps.formed for each in report.standings):
        forming_panel(plan.campaign, report)
    else:
        with st.container(key="campaign-owed", gap="xsmall"):
            owed_orders(report)
        orders_panel(report, plan)
        if not plan.campaign.state.started:
            fold("Form a faction's forces again", "campaign-form-again", lambda: forming_panel(plan.campaign, report))


def _latest(campaign: Campaign) -> None:
    """A march tells of every force. Its last lines are those that matter: who met whom."""
    if entries := history(campaign):
        entry = entries[-1]
        events = (event for event in campaign.state.events if event.entry == entry.number)
        lines = [event.text for event in events if not event.is_march] or entry.lines
        show(section(Section(f"Entry {entry.number}, just logged", after=lines[-_MOST_LINES:])))
