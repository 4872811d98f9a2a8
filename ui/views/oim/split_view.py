"""The best split: a sentence, one bar of PS, a card for each force, and then the reasons."""

import json
from functools import partial

import streamlit as st

from planner.files import parse, to_yaml
from planner.oim.answers import Split
from planner.oim.campaign import Setup, with_distances, with_routes
from planner.oim.library import outlook_data
from planner.oim.splits.best import reconsider, split
from rules.errors import InputError
from rules.oim.armies.army import Holdings
from rules.oim.splits.outlook import Outlook
from rules.oim.tables import MOST_PS
from ui.draw.html import aside, headline, notice, section
from ui.draw.oim.campaign_plans import draw_plan
from ui.draw.oim.cards import force_cards
from ui.draw.oim.charts import draw_split, plan_chart, split_bar
from ui.views.controls import opener, save_button
from ui.views.oim import session
from ui.views.oim.holdings_panels import miniatures_panel, priorities_panel
from ui.views.oim.map_panel import map_panel, routes_board
from ui.views.oim.outlook_panels import assumptions_panel, orders_panel, plans_panel, tasks_panel
from ui.views.oim.parts import drawing, roster_buttons
from ui.views.searches import searched
from ui.views.text import problem, show
from ui.views.widgets import bound, button
from ui.words.document import Section
from ui.words.oim import splits as words
from ui.words.oim.rosters import cards_of


def split_view() -> None:
    outlook, setup = session.outlook(), session.map_setup()
    top = st.container()
    _settings(outlook)  # drawn before the search, so that they can be changed while it runs
    with top:
        try:
            outlook = with_distances(outlook, setup) if setup else outlook
            best = searched("split", outlook, lambda progress: split(outlook, brief=True, progress=progress))
        except InputError as error:
            show(problem(str(error)))
            return
        answer = _routed(best, outlook, setup)
        show(headline(answer.summary), map(notice, answer.why_not))
        if not answer.found:
            return
        drawing("split", split_bar(answer.forces, answer.ps))
        show(
            aside(f"{words.balance(answer.fielded, answer.reserve, answer.unused)}. {words.ASSUMED} Change them below.")
        )
        if answer.own_split:
            show(notice(words.own_split_line(answer)))
        if answer.own_split and answer.own_split.plans:
            drawing("own", split_bar(answer.own_split.forces, answer.ps, tall=False))
    if setup:
        routes_board(answer, setup, outlook)
    show(force_cards(cards_of(answer)))
    buttons = st.container(horizontal=True)
    with buttons:
        _buttons(answer)
        if setup and outlook.faction:
            save_button("Save the routes", draw_plan(setup, outlook.faction, answer), "routes.svg")
    chart, reasons = st.columns(2, gap="large")
    with chart, st.container(gap=None):
        show(section(Section("PK against each enemy plan", after=[words.mean_and_worst(answer)])))
        drawing("plans", plan_chart(answer))
    with reasons:
        show(map(section, words.reasons(answer)))
    with chart:
        answer = _routed(
            searched("second-thoughts", (outlook, best), partial(reconsider, outlook, best)), outlook, setup
        )
        _runners_up(answer)
    show(section(words.what_ifs(answer)) if answer.what_ifs else (), map(notice, answer.warnings))
    with buttons:
        save_button("Save the answer", json.dumps(answer.as_json(), indent=2), "split.json")


def _routed(answer: Split, outlook: Outlook, setup: Setup | None) -> Split:
    return with_routes(answer, outlook, setup) if setup else answer


def _settings(outlook: Outlook) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ps = bound("oim-ps", outlook.ps, lambda ps: session.change_outlook(ps=ps))
        st.number_input("The army's PS", 1, MOST_PS, width=150, **ps)
        cautious = bound("oim-cautious", outlook.cautious, lambda on: session.change_outlook(cautious=on))
        st.toggle("Cautious: do best against the worst plan", **cautious)
    panels = {
        "Tasks": tasks_panel,
        "Map": map_panel,
        "Enemy plans": plans_panel,
        "Your choices": orders_panel,
        "Battle figures": assumptions_panel,
        "Priorities": lambda _: priorities_panel(),
        "Miniatures": lambda _: miniatures_panel(),
        "File": _file_panel,
    }
    with st.expander("Change the tasks, map, enemy plans, battle figures, priorities or miniatures"):
        for tab, panel in zip(st.tabs(list(panels)), panels.values(), strict=True):
            with tab:
                panel(outlook)


def _file_panel(outlook: Outlook) -> None:
    show(aside("A split file holds all of these settings and your own lists. So does the page's address."))
    save_button("Save the split file", to_yaml(outlook_data(outlook)), "split.yaml")
    opener("Open a split file", "oim-outlook-file", _open)


def _open(content: bytes, name: str) -> None:
    opened = parse(content, Outlook, name)
    session.open_holdings(opened)
    session.change_outlook(**{field: value for field, value in opened if field not in Holdings.model_fields})


def _buttons(answer: Split) -> None:
    roster_buttons(cards_of(answer), answer.army)
    if army := answer.army:

        def adopt() -> None:
            session.change_army(ps=army.ps, forces=army.forces)
            session.show_view("army")

        button("Make this my army", adopt, help="To change it by hand, and refit it after losses.")
    save_button("Save the drawing", draw_split(answer), "split.svg")


def _runners_up(answer: Split) -> None:
    with st.container(gap="xxsmall"):
        if answer.runners_up:
            show(section(words.runners_up(answer)._replace(rows=())))
        for number, other in enumerate(answer.runners_up):
            show(aside(f"{words.runner_up_score(other, answer)}. {words.in_brief(other.forces)}."))
            drawing(f"runner-up-{number}", split_bar(other.forces, answer.ps, tall=False))
