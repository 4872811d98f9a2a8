"""The ASL page: the answer in a sentence, the map, the steps, and the settings beside them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import streamlit as st

from planner.asl import Game, InputError, Route, Scenario, set_up
from planner.asl.answers import Report
from rules.asl.map.hexes import Hex, Location
from rules.errors import RefereeError
from ui.draw.asl.answers import draw_ends
from ui.draw.asl.sheet import draw_answer, key_to
from ui.draw.html import aside, headline
from ui.draw.svg import joined
from ui.views.asl import session
from ui.views.asl.answer_panel import answer_panel
from ui.views.asl.boards_panel import boards_panel
from ui.views.asl.files_panel import files_panel
from ui.views.asl.fire_panel import enemies_panel, trade_off_choice
from ui.views.asl.hex_map import hex_map
from ui.views.asl.hex_panel import hex_panel
from ui.views.asl.layout import areas
from ui.views.asl.questions import answers_to, as_chosen, question_choice, route_for
from ui.views.asl.rules_panel import rules_panel
from ui.views.asl.special_moves_panel import move_options
from ui.views.asl.stack_panel import stack_panel
from ui.views.controls import dead_end, tabs
from ui.views.frame import framed
from ui.views.tab import work
from ui.views.text import problem, show
from ui.views.widgets import bound, typed


@framed("asl", views=["shade", "within"])
def show_asl() -> None:
    try:
        scenario = session.scenario()
    except InputError as error:
        dead_end(error)
        return
    try:
        game = set_up(scenario, session.library())
    except InputError as error:
        dead_end(error)
        boards_panel(scenario)
        return

    answers: Sequence[Report] = []
    try:
        answers = answers_to(game, scenario)
        sentence = answers[-1].summary if answers else f"Click the stack's {'target' if scenario.start else 'start'}."
        top = headline(sentence)
    except (InputError, RefereeError) as error:
        sentence, top = str(error), problem(str(error))
    page = areas()
    picked = hex_named(game, work().kept.get(session.PICKED))
    marks = draw_ends(None, Location(picked)) if picked and session.click_mode() == session.CORRECT else ""
    focus = [hex for name in (scenario.start, scenario.target) if (hex := hex_named(game, name))]
    with page.map:
        hex_map(game, joined(draw_answer(game, *answers), marks), sentence, focus, session.click, bool(marks))
    with page.headline:
        show(top)
        for answer in answers[-1:]:
            if isinstance(answer, Route) and scenario.safest and (safest := route_for(game, scenario)):
                trade_off_choice(safest, answer)
    with page.controls:
        _question_row(game, scenario)
    with page.steps:
        if answers:
            answer_panel(answers[0] if scenario.sight and not scenario.move else answers[-1])
        show(aside(key_to(game, *answers)))
    panels = {
        "Stack": partial(stack_panel, scenario),
        session.ENEMIES_TAB: partial(enemies_panel, scenario),
        "Boards": partial(boards_panel, scenario),
        "Rules": partial(rules_panel, scenario),
        session.HEX_TAB: partial(hex_panel, game, scenario, picked),
        "Save": partial(files_panel, game, as_chosen(scenario), answers),
    }
    with page.settings:
        tabs(panels, session.TAB)


def hex_named(game: Game, name: str | None) -> Hex | None:
    with suppress(InputError):
        return game.situation.map.hex((name or "").partition("@")[0].removeprefix("off:"))
    return None


def _question_row(game: Game, scenario: Scenario) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        mode = bound("click-mode-control", session.click_mode(), session.set_click_mode)
        st.segmented_control("A click on the map sets", session.CLICK_MODES, required=True, **mode)
        question_choice(scenario)
        _end(game, "From", "start", scenario.start, "A hex, or north, east, south, west or off:A5 to enter the map.")
        _end(game, "To", "target", scenario.target, None)
        if scenario.move:
            move_options(scenario)
        if scenario.move or scenario.sight:
            return
        shading = typed("shade", session.shaded_turns(), session.shade)
        st.number_input("Turns of reach shaded", 0, session.MOST_SHADED_TURNS, width=140, **shading)


def _end(game: Game, label: str, field: str, name: str | None, help: str | None) -> None:
    """The start or the target as text, and a choice of floor where its hex has several."""
    area = game.situation.map

    def put(text: str) -> None:
        session.change(**{field: text.strip() or None})

    st.text_input(label, help=help, width=84, **typed(field, name or "", put))
    with suppress(InputError):
        hex, floor = area.location(name or "")
        floors = [each for each in area.cells[hex].floors if each <= 0 or game.situation.rules.upper_floors]
        words = {-1: "Under", 0: "Deck" if floors[0] < 0 else "Ground"}
        if len(floors) > 1 and floor in floors:
            choice = bound(f"{field}-floor", floor, lambda new: put(area.name(Location(hex, new))))
            st.segmented_control(
                f"{label} floor", floors, format_func=lambda f: words.get(f, str(f)), required=True, **choice
            )
