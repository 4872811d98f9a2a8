"""A question about a whole force: the answer in a sentence, the map with a slider for its turns, and the orders."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import streamlit as st

from planner.asl import Game, InputError, Plan, PlanScenario, plan
from planner.asl.positions.force import as_position
from planner.progress import Progress
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.asl.map.hexes import Hex, Location
from rules.asl.situation import Situation
from rules.errors import RefereeError
from ui.draw.asl.answers import draw_ends
from ui.draw.asl.plan import START, bystanders, draw_plan, plan_key
from ui.draw.asl.position import draw_chosen
from ui.draw.html import aside, headline, notice
from ui.draw.svg import joined
from ui.views.asl import session
from ui.views.asl.layout import Areas, Panels
from ui.views.asl.map.hex_map import hex_map
from ui.views.asl.plan import state
from ui.views.asl.plan.force_panel import force_panel
from ui.views.asl.plan.orders_panel import orders_panel, plan_files, printable
from ui.views.asl.position.boards_panel import boards_panel
from ui.views.asl.position.fire_panel import enemies_panel
from ui.views.asl.position.hex_panel import hex_panel
from ui.views.asl.position.rules_panel import rules_panel
from ui.views.asl.position.waiting_panel import waiting_panel
from ui.views.asl.questions import question_choice
from ui.views.searches import last_good, searched
from ui.views.tab import tab, work
from ui.views.text import problem, show
from ui.views.widgets import bound, typed

_ALL = "All"


class _Planned(NamedTuple):
    """A plan stays with its own map, as the player may have laid other boards since."""

    game: Game
    answer: Plan


def plan_view(page: Areas, game: Game, scenario: PlanScenario) -> Panels:
    """Fill the page, but for its settings. The panels for those are returned."""
    work().title = scenario.name or f"A force on {', '.join(scenario.boards)}"
    picked = session.hex_named(game, work().kept.get(session.PICKED))
    with page.headline:
        planned = _plan(game, scenario)
        answer = planned.answer if planned else None
        turn = state.shown_turn(len(answer.plan)) if answer else None
        _turn_row(planned, turn)
    with page.map:
        _map(game, scenario, planned, turn, picked)
    with page.controls:
        _click_row(scenario)
    with page.steps:
        if answer:
            orders_panel(answer, turn)
        else:
            show(map(notice, game.situation.warnings))
        show(aside(plan_key(game, turn)))
    tab().bar.save_panels.append(partial(plan_files, planned.game if planned else game, scenario, answer, turn))
    if planned and planned.answer.plan:
        tab().bar.to_print = partial(printable, *planned)
    return {
        "Force": partial(force_panel, game.situation.map, scenario),
        session.ENEMIES_TAB: partial(_enemies_panel, scenario),
        session.WAITING_TAB: partial(waiting_panel, game, scenario, state.pick_waiting),
        "Boards": partial(boards_panel, scenario, game),
        "Rules": partial(_rules_panel, scenario),
        session.HEX_TAB: partial(hex_panel, game, scenario, picked),
    }


def _plan(game: Game, scenario: PlanScenario) -> _Planned | None:
    """Show the sentence or what is wrong, and how far the search is."""
    limit_s = state.time_limit_s()
    given_s = None if limit_s == state.TIME_LIMITS_S[0] else limit_s  # the usual limit waits for a first plan

    def job(progress: Progress) -> _Planned:
        return _Planned(game, plan(game, scenario, time_limit_s=given_s, progress=progress))

    words = st.empty()
    if not (scenario.force or any(stack.to for stack in scenario.stacks)):
        words.html(headline(_next_step(scenario)))
        return None
    try:
        planned = last_good("plan", lambda: searched("plan", (scenario, game.situation, limit_s), job))
    except (InputError, RefereeError) as error:
        words.html(problem(str(error)))
        return None
    words.html(headline(planned.answer.summary if planned else "Planning who carries what, and who goes with whom."))
    return planned


def _next_step(scenario: PlanScenario) -> str:
    if scenario.stacks:
        return "Click the stack's target."
    if scenario.friends:
        return "Click one of your stacks and then its target, and so on for the others."
    return "Type your units into the table, a row for each."


def _map(game: Game, scenario: PlanScenario, planned: _Planned | None, turn: int | None, picked: Hex | None) -> None:
    marks = draw_ends(None, Location(picked)) if picked and session.click_mode() == session.CORRECT else ""
    is_same_map = planned and planned.game.situation.map.placements == game.situation.map.placements
    answer = planned.answer if planned and is_same_map else None
    names = [name for unit in answer.units for name in (unit.start, *unit.to)] if answer else []
    if answer and turn:
        names = [name for stack in answer.plan[turn - 1].stacks for name in (stack.start, stack.end)]
    focus = [hex for name in names if (hex := session.hex_named(game, name))]
    position = _with_the_force(game, scenario)
    focus = focus or [at.hex for at, _ in position.friends]
    starts = dict.fromkeys(session.hex_named(game, entry.at) for entry in state.chosen_entries(scenario))
    chosen = [] if turn else [draw_chosen(position, hex) for hex in starts if hex]
    drawing = joined(draw_plan(game, answer, turn, bystanders(game, scenario) if turn else position), chosen, marks)
    hex_map(game, drawing, answer.summary if answer else "The map", focus, state.click, bool(marks), position)


def _with_the_force(game: Game, scenario: PlanScenario) -> Situation:
    """The position with the force's counters where they start."""
    with suppress(InputError):  # the plan says what is wrong with the force
        return session.game_of(as_position(scenario, game.situation.map)).situation
    return game.situation


def _click_row(scenario: PlanScenario) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        question_choice(scenario)
        if session.click_mode() in state.FORCE_MODES:
            who = bound("plan-who", state.chosen(scenario), state.choose)
            st.multiselect("For", state.entry_names(scenario), placeholder="Choose units", width=220, **who)


def _turn_row(planned: _Planned | None, turn: int | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if planned and planned.answer.plan:
            stops: dict[str, int | None] = {_ALL: None, "Start": START}
            stops |= {f"Turn {move.turn}": move.turn for move in planned.answer.plan}
            shown = next(stop for stop, number in stops.items() if number == turn)
            binding = bound(f"plan-turn-{len(stops)}", shown, lambda stop: state.show_turn(stops[stop]))
            st.select_slider("Slide through the turns", list(stops), label_visibility="collapsed", **binding)


def _enemies_panel(scenario: PlanScenario) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        safest = bound("plan-safest", scenario.safest, state.put_safety_first)
        st.toggle("Least exposure", disabled=not (scenario.enemies or scenario.safest), **safest)
        if scenario.safest:
            within = typed("plan-within", scenario.turns or MOST_PLAN_TURNS, lambda turns: session.change(turns=turns))
            st.number_input("Within so many turns", 1, MOST_PLAN_TURNS, width=170, **within)
    enemies_panel(scenario)


def _rules_panel(scenario: PlanScenario) -> None:
    rules_panel(scenario)
    limit = bound("plan-seconds", state.time_limit_s(), state.set_time_limit)
    st.selectbox("Time limit", state.TIME_LIMITS_S, format_func="{:g} s".format, width=130, **limit)
