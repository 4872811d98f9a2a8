"""The best split: a sentence and one bar of PS beside the settings, then two other answers, and the reasons."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.files import parse, to_yaml
from planner.oim.answers import Split
from planner.oim.campaign import Setup, with_distances, with_routes
from planner.oim.library import outlook_data
from planner.oim.splits.best import reconsider, split
from planner.oim.translations import Language
from rules.errors import InputError
from rules.oim.armies.army import Army, Holdings
from rules.oim.splits.outlook import Outlook
from ui.draw.html import aside, headline, notice, section
from ui.draw.oim.campaign_plans import draw_plan
from ui.draw.oim.cards import force_cards, split_to_print
from ui.draw.oim.charts import draw_split, plan_chart, split_bar
from ui.draw.svg import Markup
from ui.views.components.svg_view import svg_view
from ui.views.controls import opener, save_button, tabs
from ui.views.oim import session
from ui.views.oim.fields import FORCES, LISTS, whole_number
from ui.views.oim.holdings_panels import miniatures_panel, priorities_panel
from ui.views.oim.language import chosen_language, language_control
from ui.views.oim.parts import answer_button, offer_files, print_answer
from ui.views.oim.split.map_panel import map_panel, routes_board
from ui.views.oim.split.mix_view import three_answers
from ui.views.oim.split.outlook_panels import assumptions_panel, own_split_panel, plans_panel, tasks_panel
from ui.views.searches import last_good, searched
from ui.views.tab import tab, tell
from ui.views.text import problem, show
from ui.views.widgets import bound
from ui.words.document import Section
from ui.words.oim import splits as words
from ui.words.oim.rosters import cards_of


class _Shown(NamedTuple):
    """An answer, with the question that it answers."""

    answer: Split
    outlook: Outlook
    setup: Setup | None
    knows_secret: bool

    def routes(self, language: Language = Language.ENGLISH) -> Markup | None:
        if self.setup and self.outlook.faction:
            return draw_plan(self.setup, self.outlook.faction, self.answer, language)
        return None


def split_view() -> None:
    outlook, setup = session.outlook(), session.map_setup()
    session.kit()  # This shows the notes on unknown units, which the search's own thread cannot show.
    tab().bar.open_panel = partial(opener, "Open a split file, with its settings and lists", "oim-outlook-file", _open)
    tab().bar.save_panels.append(lambda: save_button("Split file (YAML)", to_yaml(outlook_data(outlook)), "split.yaml"))
    left, right = st.columns([5, 6], gap="medium")
    with right:
        _settings(outlook)
    top, controls, progress = left.container(key="answer-split"), left.container(), left.container()
    three = st.container()
    details, later = st.container(key="answer-details"), st.container()
    try:
        shown = last_good(f"split-{outlook.faction}", partial(_search, outlook, setup, progress, later))
    except InputError as error:
        with top:
            show(problem(str(error)))
        return
    if shown is None:
        return
    with top:
        _summary(shown.answer)
    if shown.answer.found:
        with controls:
            asked = outlook, setup, session.page_state().enemy_knows_secret
            _controls(shown, is_current=(shown.outlook, shown.setup, shown.knows_secret) == asked)
        with three:
            three_answers(shown.answer, outlook, setup, _adopt)
        with details:
            _details(shown)


def _search(outlook: Outlook, setup: Setup | None, first: DeltaGenerator, later: DeltaGenerator) -> _Shown | None:
    """The best split is shown as soon as it is known. Each search shows its progress in its own place."""
    asked = with_distances(outlook, setup) if setup else outlook
    knows_secret = session.page_state().enemy_knows_secret
    job = partial(split, asked, brief=True, enemy_knows_secret=knows_secret)
    with first:
        answer = searched("split", (asked, knows_secret), lambda progress: job(progress=progress))
    if answer is None:
        return None
    if answer.found:
        with later:
            answer = searched("runners-up", (asked, answer), partial(reconsider, asked, answer)) or answer
    return _Shown(with_routes(answer, asked, setup) if setup and answer.found else answer, outlook, setup, knows_secret)


def _summary(answer: Split) -> None:
    show(headline(answer.summary), map(notice, answer.why_not))
    if not answer.found:
        return
    svg_view("oim-split-bar", split_bar(answer.forces, answer.ps))
    balance = words.balance(answer.fielded, answer.reserve, answer.unused)
    show(aside(f"{balance}. {words.ASSUMED} See Battle figures."))
    if answer.own_split:
        show(notice(words.own_split_line(answer)))
        if answer.own_split.plans:
            svg_view("oim-own-bar", split_bar(answer.own_split.forces, answer.ps, tall=False))


def _controls(shown: _Shown, is_current: bool) -> None:
    answer = shown.answer

    def files() -> None:
        save_button("Answer (JSON)", json.dumps(answer.as_json(), indent=2), "split.json")
        save_button("Drawing (SVG)", draw_split(answer), "split.svg")
        if routes := shown.routes(chosen_language()):
            save_button("Routes (SVG)", routes, "routes.svg")
        with st.container():
            language_control()

    if answer.army:
        purpose = "To change it by hand, and refit it after losses."
        answer_button("Make this my army", "oim-adopt", partial(_adopt, answer.army), is_current, purpose)
    print_answer(lambda: split_to_print(answer, shown.routes()), is_current)
    offer_files(cards_of(answer), answer.army, is_current, files)


def _adopt(army: Army) -> None:
    if session.army().forces:
        tell("These forces take the place of those that you had. Undo brings them back.")
    session.change_army(ps=army.ps, forces=army.forces)
    FORCES.keep_only([])
    session.show_view("army")


def _details(shown: _Shown) -> None:
    answer = shown.answer
    show(section(Section("More about the best split against the likely plans", before=[answer.summary])))
    with st.container():
        if shown.setup:
            routes_board(answer, shown.setup, shown.outlook)
        show(force_cards(cards_of(answer)), map(notice, answer.warnings))
    reasons, others = st.columns(2, gap="large")
    with reasons:
        with st.container(gap=None):
            show(section(Section("PK against each enemy plan", after=[words.mean_and_worst(answer)])))
            svg_view("oim-plans-chart", plan_chart(answer))
        show(map(section, words.reasons(answer)))
    with others, st.container(gap="xxsmall"):
        if answer.runners_up:
            show(section(words.runners_up(answer)._replace(rows=())))
        for number, other in enumerate(answer.runners_up):
            show(aside(f"{words.runner_up_score(other, answer)}. {words.in_brief(other.forces)}."))
            svg_view(f"oim-runner-up-{number}", split_bar(other.forces, answer.ps, tall=False))
            show(aside(words.reply_line(other.best_reply)))
    if answer.what_ifs:
        show(section(words.what_ifs(answer)))


def _settings(outlook: Outlook) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        whole_number("The army's PS", "oim-ps", outlook.ps, lambda ps: session.change_outlook(ps=ps))
        cautious = bound("oim-cautious", outlook.cautious, lambda on: session.change_outlook(cautious=on))
        knows = bound("oim-knows", session.page_state().enemy_knows_secret, session.change_what_the_enemy_knows)
        with st.container(gap="xxsmall", width="content"):
            st.toggle("Cautious: do best against the worst plan", **cautious)
            st.toggle("An enemy who thinks knows your secret task", **knows)
    panels: dict[str, Callable[[], None]] = {
        "Tasks": tasks_panel,
        "Enemy plans": partial(plans_panel, outlook),
        "Your own split": partial(own_split_panel, outlook),
        "Map": partial(map_panel, outlook),
        "Battle figures": partial(assumptions_panel, outlook),
        "Priorities": priorities_panel,
        "Miniatures": miniatures_panel,
    }
    with st.container(key="oim-settings"):
        tabs(panels, "oim-split-tab")


def _open(content: bytes, name: str) -> None:
    opened = parse(content, Outlook, name)
    session.open_holdings(opened)
    session.change_outlook(**{field: value for field, value in opened if field not in Holdings.model_fields})
    if opened.lists:
        LISTS.keep_only([])
