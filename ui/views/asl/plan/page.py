"""The plan page: the answer in a sentence, the map with a slider for its turns, the orders, and the force."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.asl import Game, InputError, Plan, PlanScenario, plan, set_up
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.asl.map.hexes import Hex, Location
from rules.errors import RefereeError
from ui.draw.asl.answers import draw_ends
from ui.draw.asl.plan import START, draw_plan, plan_key
from ui.draw.html import aside, headline, notice
from ui.draw.svg import joined
from ui.views.asl import session
from ui.views.asl.boards_panel import boards_panel
from ui.views.asl.fire_panel import enemies_panel
from ui.views.asl.hex_map import hex_map
from ui.views.asl.hex_panel import hex_panel
from ui.views.asl.page import hex_named
from ui.views.asl.plan import state
from ui.views.asl.plan.force_panel import force_panel
from ui.views.asl.plan.orders_panel import files_panel, orders_panel
from ui.views.asl.rules_panel import rules_panel
from ui.views.controls import dead_end
from ui.views.frame import framed
from ui.views.searches import last_good, searched
from ui.views.tab import work
from ui.views.text import problem, show
from ui.views.widgets import bound, kept_choice
from ui.words.asl.plan import plan_remarks

_TITLE = "Wargame Planner: who carries what and who goes with whom, for a whole ASL force."
_ALL, _SAVE = "All", "Save"
_USUAL_SAFE_TURNS = 4


@framed("plan", views=["turn"])
def show_plan() -> None:
    try:
        scenario = state.scenario()
        game = set_up(scenario, session.library())
    except InputError as error:
        dead_end(error)
        return
    show(aside(_TITLE))
    top, middle, controls = st.container(), st.container(), st.container()
    steps, settings = st.columns([6, 5], gap="large")
    picked = hex_named(game, work().kept.get(session.PICKED))
    # The settings come first, so that they can be used while the solver works.
    with controls:
        _click_row(scenario)
    with settings:
        saving = _settings(game, scenario, picked)
    with top:
        answer, sentence = _answer(game, scenario)
    turn = state.shown_turn(len(answer.plan)) if answer else None
    with middle:
        _map(game, answer, turn, sentence, picked)
    if answer:
        with steps:
            orders_panel(answer, turn)
    if saving:
        with saving:
            files_panel(game, scenario, answer, turn)


def _answer(game: Game, scenario: PlanScenario) -> tuple[Plan | None, str]:
    """Show the sentence, or what is wrong."""
    limit_s = state.time_limit_s()
    given_s = None if limit_s == state.TIME_LIMITS_S[0] else limit_s  # the usual limit waits for a first plan
    words, waiting = st.empty(), st.container()
    try:
        with waiting:
            question = scenario, game.situation, limit_s
            job = lambda progress: plan(game, scenario, time_limit_s=given_s, progress=progress)  # noqa: E731
            answer = last_good("plan", lambda: searched("plan", question, job))
    except (InputError, RefereeError) as error:
        with words:
            show(problem(str(error)))
        return None, str(error)
    if answer is None:
        return None, "Planning"
    with words:
        show(headline(answer.summary), map(aside if answer.found else notice, plan_remarks(answer)))
    return answer, answer.summary


def _map(game: Game, answer: Plan | None, turn: int | None, sentence: str, picked: Hex | None) -> None:
    marks = draw_ends(None, Location(picked)) if picked and state.click_mode() == session.CORRECT else ""
    names = [name for unit in answer.units for name in (unit.start, *unit.to)] if answer else []
    if answer and turn:
        names = [name for stack in answer.plan[turn - 1].stacks for name in (stack.start, stack.end)]
    focus = [hex for name in names if (hex := hex_named(game, name))]
    hex_map(game, joined(draw_plan(game, answer, turn), marks), sentence, focus, state.click, bool(marks))
    show(aside(plan_key(game, turn)))
    if answer and answer.plan:
        stops: dict[str, int | None] = {_ALL: None, "Start": START}
        stops |= {f"Turn {move.turn}": move.turn for move in answer.plan}
        shown = next(stop for stop, number in stops.items() if number == turn)
        binding = bound(f"plan-turn-{len(stops)}", shown, lambda stop: state.show_turn(stops[stop]))
        st.select_slider("Slide through the turns", list(stops), **binding)


def _click_row(scenario: PlanScenario) -> None:
    names = state.entry_names(scenario)
    labels = [
        f"{name} #{names[: at + 1].count(name)}" if names.count(name) > 1 else name for at, name in enumerate(names)
    ]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        mode = bound("plan-click-mode", state.click_mode(), session.set_click_mode)
        st.segmented_control("A click on the map sets", state.CLICK_MODES, required=True, **mode)
        if state.click_mode() not in (session.ENEMY, session.CORRECT):
            who = bound(f"plan-who-{hash(tuple(labels))}", state.chosen(scenario), state.choose)
            st.multiselect("For", range(len(names)), format_func=labels.__getitem__, width=420, **who)


def _settings(game: Game, scenario: PlanScenario, picked: Hex | None) -> DeltaGenerator | None:
    """Show the open tab. The one for saving needs the answer, so it is returned empty."""
    panels: dict[str, Callable[[], None]] = {
        "Force": partial(force_panel, scenario),
        session.ENEMIES_TAB: partial(_enemies_panel, scenario),
        "Boards": partial(boards_panel, scenario),
        "Rules": partial(_rules_panel, scenario),
        session.HEX_TAB: partial(hex_panel, game, scenario, picked),
    }
    *tabs, saving = st.tabs([*panels, _SAVE], **kept_choice(session.TAB, "Force"))
    for each, panel in zip(tabs, panels.values(), strict=True):
        if each.open:
            with each:
                panel()
    return saving if saving.open else None


def _enemies_panel(scenario: PlanScenario) -> None:
    turns = scenario.turns or _USUAL_SAFE_TURNS
    with st.container(horizontal=True, vertical_alignment="bottom"):
        safest = bound(
            "plan-safest", scenario.safest, lambda on: session.change(safest=on, turns=turns if on else None)
        )
        st.toggle("Put safety first", disabled=not (scenario.enemies or scenario.safest), **safest)
        if scenario.safest:
            within = bound("plan-within", turns, lambda number: session.change(turns=number))
            st.number_input("Within so many turns", 1, MOST_PLAN_TURNS, width=170, **within)
    enemies_panel(scenario)


def _rules_panel(scenario: PlanScenario) -> None:
    rules_panel(scenario)
    limit = bound("plan-seconds", state.time_limit_s(), state.set_time_limit)
    st.selectbox("Time limit", state.TIME_LIMITS_S, format_func="{:g} s".format, width=130, **limit)
