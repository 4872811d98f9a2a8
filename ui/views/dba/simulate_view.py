"""The DBA page's "Simulate": who wins when automatic players fight the battle, and any one of their games replayed."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.dba import Battle, InputError, simulate
from planner.dba.histories import battle_of
from planner.dba.simulation.simulate import MOST_GAMES, USUAL_GAMES, USUAL_SEED, replay
from planner.progress import Progress
from rules.dba.bounds.history import History
from rules.dba.editions import LengthUnit
from rules.dba.fighting.close_combat import combats
from rules.errors import RefereeError
from ui.draw.dba.answer_marks import last_moves
from ui.draw.dba.play import PLAY_HEIGHT, draw_play
from ui.draw.dba.play_marks import Marks
from ui.draw.dba.table import WIDTH
from ui.draw.html import aside, details, headline
from ui.draw.svg import FONT, tag
from ui.views.components.svg_view import svg_view
from ui.views.controls import fold
from ui.views.dba import orders
from ui.views.dba.play import play_session
from ui.views.dba.play.battle_files import offer_files
from ui.views.dba.play.view import with_battle
from ui.views.dba.set_up.deploy_session import Shown
from ui.views.searches import searched
from ui.views.tab import tell, work
from ui.views.text import problem, show, show_sections
from ui.views.widgets import bound, button, keep, kept_text
from ui.words.dba.play import happenings, log_sections, what_is_due
from ui.words.dba.simulation import game_summary, simulation_document

_ORDER, _GAMES, _SEED, _GAME, _STEP = "dba-simulation", "dba-games", "dba-games-seed", "dba-game", "dba-replay-step"
_MOST_SEED = 999_999_999
_ASK = "Who wins this battle? Let automatic players fight it many times."
_replay = lru_cache(8)(replay)


def simulate_view(heading: DeltaGenerator, set_up: Callable[[], Shown], unit: LengthUnit) -> None:
    """The battle is the one under "Play" if that has begun, and otherwise the one that `set_up` gives."""
    with_battle(heading, set_up, unit, _simulation, columns=(6, 7))


def _simulation(
    history: History, heading: DeltaGenerator, drawing: DeltaGenerator, beside: DeltaGenerator, unit: LengthUnit
) -> None:
    battle = battle_of(history)
    work().title = "A battle between automatic players"
    replaying, playing = beside.container(), beside.container()
    with playing:
        sentence = _many_battles(battle)
    with heading:
        show(headline(sentence))
    game = _replay(battle, _number(_GAME, 1), _number(_SEED, USUAL_SEED))
    with replaying:
        shown = _replay_panel(battle, game, len(history.actions))
    with drawing:
        marks = Marks(combats=combats(shown.state), arrows=last_moves(shown))
        table, box = draw_play(shown.battle, shown.state, marks, unit), f"0 0 {WIDTH} {PLAY_HEIGHT}"
        style, label = "max-height: calc(100vh - 9.5rem); margin: auto", what_is_due(shown.state)
        svg_view(
            "dba-replay", tag("svg", table, viewBox=box, font_family=FONT, style=style, role="img", aria_label=label)
        )
    with beside:
        fold("This game's log, and going on from it", "dba-replay-more", partial(_more, shown))
    offer_files(game, shown, unit)


def _number(key: str, default: int) -> int:
    number = work().kept.get(key)
    return default if number is None else int(number)


def _many_battles(battle: Battle) -> str:
    """It gives the headline."""
    games, seed = _number(_GAMES, USUAL_GAMES), _number(_SEED, USUAL_SEED)

    def question() -> list[Any]:
        return [battle.model_dump_json(), _number(_GAMES, USUAL_GAMES), _number(_SEED, USUAL_SEED)]

    def job(progress: Progress) -> Any:
        return simulate(battle, games, seed, progress=progress)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Battles", 1, MOST_GAMES, width=110, **kept_text(_GAMES, USUAL_GAMES))
        st.number_input("Seed", 0, _MOST_SEED, width=90, **kept_text(_SEED, USUAL_SEED))
        button("Play the battles", lambda: orders.place(_ORDER, question()), type="primary")
    if play_session.is_under_way():
        show(aside("They go on from the battle under Play, as it stands."))
    if not orders.is_placed(_ORDER, question()):
        return _ASK
    try:
        answer = searched(_ORDER, work().kept[_ORDER], job)
    except (InputError, RefereeError) as error:
        show(problem(str(error)))
        return _ASK
    if not answer:
        return "The battles are being played."
    document = simulation_document(battle, answer)
    show((tag("p", line) for line in document.lines), details(document))
    return document.headline


def _replay_panel(battle: Battle, game: History, first: int) -> History:
    """The game as far as the slider stands. Its stops are the start, and each action at which something happened."""
    stops = [first, *(count for count, step in enumerate(game.steps, 1) if count > first and step.events)]
    number, seed = _number(_GAME, 1), _number(_SEED, USUAL_SEED)
    which = orders.checksum([battle.model_dump_json(), number, seed])
    kept = work().kept.get(_STEP, {})
    at = min(kept.get(which, 0), len(stops) - 1)

    def go(step: int) -> None:
        keep(_STEP, {which: max(0, min(step, len(stops) - 1))})

    bounds = [game.states[count].bound for count in stops]
    next_bound = next((step for step, each in enumerate(bounds) if each > bounds[at]), len(stops) - 1)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.number_input("Replay game", 1, MOST_GAMES, width=130, **kept_text(_GAME, 1))
        button("Back", partial(go, at - 1), "dba-replay-back", disabled=at == 0)
        button("Next", partial(go, at + 1), "dba-replay-next", disabled=at == len(stops) - 1)
        button("Next bound", partial(go, next_bound), "dba-replay-bound", disabled=at == len(stops) - 1)
    st.slider("Step of the game", 0, max(len(stops) - 1, 1), label_visibility="collapsed", **bound(_STEP, at, go))
    shown = game.undone(len(game.actions) - stops[at])
    told = happenings(shown.steps[-1]) if at else [game_summary(game, number, seed)]
    show(
        tag(
            "div", tag("p", tag("strong", what_is_due(shown.state))), tag("p", " ".join(told)), class_="happened replay"
        )
    )
    return shown


def _more(shown: History) -> None:
    def play_on() -> None:
        if play_session.is_under_way():
            tell("This game has taken the place of your battle. Undo brings that back.")
        play_session.go_on(shown)
        play_session.show_view(True)

    button("Play on from here yourself", play_on)
    show_sections(*reversed(log_sections(shown)))
