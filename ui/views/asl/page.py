"""The ASL page: the map with its controls and settings, and beside it the answer in a sentence and the steps."""

from contextlib import suppress
from functools import partial

import streamlit as st

from planner.asl import Game, InputError, Move, Route, Scenario
from planner.progress import Stopped
from rules.asl.map.hexes import Hex, Location
from rules.errors import RefereeError
from ui.draw.asl.answers import draw_ends
from ui.draw.asl.position import draw_counters
from ui.draw.asl.sheet import Layers, key_to, page_to_print
from ui.draw.html import aside, headline
from ui.draw.svg import Markup
from ui.views.asl import session
from ui.views.asl.answer_panel import answer_panel
from ui.views.asl.answering import Answered, Asked, answer
from ui.views.asl.boards_panel import boards_panel
from ui.views.asl.files_panel import files_panel
from ui.views.asl.fire_panel import enemies_panel, trade_off_choice
from ui.views.asl.hex_map import hex_map
from ui.views.asl.hex_panel import hex_panel
from ui.views.asl.layout import areas
from ui.views.asl.questions import question_row
from ui.views.asl.rules_panel import rules_panel
from ui.views.asl.special_moves_panel import WAY, way_choice
from ui.views.asl.stack_panel import stack_panel
from ui.views.controls import dead_end, print_button, tabs
from ui.views.frame import framed
from ui.views.searches import last_good, searched
from ui.views.tab import tab, work
from ui.views.text import problem, show
from ui.views.widgets import button
from ui.words.asl.documents import document_of
from ui.words.asl.special_moves import MOVE_TITLES

_TRIES = "asl-searches-begun-again"


@framed("asl", views=["shade", "within"])
def show_asl() -> None:
    try:
        scenario = session.scenario()
    except InputError as error:
        dead_end(error)
        return
    work().title = _title(scenario)
    try:
        game = session.game_of(scenario)
    except InputError as error:
        dead_end(error)
        boards_panel(scenario)
        return

    page, picked = areas(), hex_named(game, work().kept.get(session.PICKED))
    asked = Asked(game, scenario, session.shaded_turns(), session.chosen_turns(), work().kept.get(WAY))
    try:
        with page.steps:
            answered = last_good("answer", partial(_search, asked))
        top = headline(answered.sentence if answered else "Working out the answer.")
    except (InputError, RefereeError) as error:
        answered, top = None, problem(str(error))
    with page.map:  # the map goes to the browser first, as the player is looking at it
        _map(game, scenario, answered, picked)
    with page.headline:
        _headline(top, answered)
    with page.steps:
        _steps(answered)
    with page.controls:
        question_row(game, scenario)
    drawn_on, answers = (answered.asked.game, answered.answers) if answered else (game, ())
    panels = {
        "Stack": partial(stack_panel, scenario),
        session.ENEMIES_TAB: partial(enemies_panel, scenario),
        "Boards": partial(boards_panel, scenario),
        "Rules": partial(rules_panel, scenario),
        session.HEX_TAB: partial(hex_panel, game, scenario, picked),
        "Save": partial(files_panel, drawn_on, asked.as_chosen, answers),
    }
    with page.settings:
        tabs(panels, session.TAB)


def hex_named(game: Game, name: str | None) -> Hex | None:
    with suppress(InputError):
        return game.situation.map.hex((name or "").partition("@")[0].removeprefix("off:"))
    return None


def _title(scenario: Scenario) -> str:
    kind = MOVE_TITLES.get(scenario.move or "", "Sight" if scenario.sight else "Route")
    ends = " to ".join(filter(None, (scenario.start, scenario.target)))
    return f"{scenario.name or kind}: {ends or 'no start'} on {', '.join(scenario.boards)}"


def _search(asked: Asked) -> Answered | None:
    tries = tab().memory.get(_TRIES, 0)
    try:
        return searched("answer", (asked, tries), partial(answer, asked))
    except Stopped:
        button("Search again", lambda: tab().memory.update({_TRIES: tries + 1}))
        raise InputError("the search was stopped before it had an answer") from None


def _map(game: Game, scenario: Scenario, answered: Answered | None, picked: Hex | None) -> None:
    """The counters are those of now, even while the answer is an earlier one. That is drawn only on its own boards."""
    layers = Layers()
    if answered and answered.asked.game.situation.map.placements == game.situation.map.placements:
        layers = answered.layers
    marks = draw_ends(None, Location(picked)) if picked and session.click_mode() == session.CORRECT else Markup()
    focus = [hex for name in (scenario.start, scenario.target) if (hex := hex_named(game, name))]
    drawing = [*layers.under, draw_counters(game.situation), *layers.over, marks]
    hex_map(game, drawing, answered.sentence if answered else "The map", focus, session.click, bool(marks))


def _headline(top: Markup, answered: Answered | None) -> None:
    with st.container(horizontal=True, wrap=False):
        show(top)
        if answered and answered.explained:
            document = document_of(answered.explained)._replace(headline=answered.sentence)
            print_button(partial(page_to_print, answered.asked.game, document, *answered.answers))
    shown = answered.explained if answered else None
    if isinstance(shown, Move):
        way_choice(shown)
    if isinstance(shown, Route) and answered and answered.safest:
        trade_off_choice(answered.safest, shown)


def _steps(answered: Answered | None) -> None:
    if answered:
        if answered.explained:
            answer_panel(answered.explained)
        show(aside(key_to(answered.asked.game, *answered.answers)))
