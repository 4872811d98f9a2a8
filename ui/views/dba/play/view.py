"""The DBA page's "Play": the battle, the next step beside it, and the log and the position under that."""

from collections.abc import Callable
from functools import lru_cache, partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.dba import Battle, InputError, check
from planner.dba.advice.advise import Advice, advice_for
from planner.dba.histories import history_of
from planner.dba.positions.report import position_of
from rules.dba.bounds.history import History
from rules.dba.editions import Edition, LengthUnit
from rules.dba.play.state import Phase
from rules.errors import RefereeError
from rules.prose import sentence
from ui.draw.dba.table import HEIGHT, WIDTH, draw_table
from ui.draw.html import aside, details, headline, notice
from ui.draw.svg import FONT, tag
from ui.views.components.svg_view import svg_view
from ui.views.controls import tabs
from ui.views.dba.play import play_session
from ui.views.dba.play.battle_files import offer_files
from ui.views.dba.play.board import board
from ui.views.dba.play.dice import next_fight, step_key
from ui.views.dba.play.free_panel import free_panel
from ui.views.dba.play.move_panel import move_panel
from ui.views.dba.play.step_panel import advice_panel, fight_panel, outcome_panel, step_panel
from ui.views.dba.set_up import deploy_session, session
from ui.views.dba.set_up.deploy_session import Shown
from ui.views.searches import searched
from ui.views.tab import tab, work
from ui.views.text import problem, show, show_sections
from ui.views.widgets import bound, button
from ui.words.dba.battlefields import Tape, summary
from ui.words.dba.play import log_sections, score, what_is_due
from ui.words.dba.position import position_document

#: It takes the battle, the places of the headline, of the drawing and beside that, and the unit.
BattleView = Callable[[History, DeltaGenerator, DeltaGenerator, DeltaGenerator, LengthUnit], None]

_ONLY_3 = "For DBA 2.2 we cover only the set-up and the odds. The battle itself is refereed for 3.0."
_STYLE = """<style>
.happened { border-left: 4px solid #0072b2; background: #0072b21c; padding: 0.4rem 0.8rem; border-radius: 4px; }
.replay { height: 6.2rem; overflow-y: auto; }
.happened p, .odds, .die-label { margin: 0.1rem 0; font-size: 0.93rem; }
[class*="st-key-dba-die-"] [data-testid="stElementContainer"]:has(.die-label) { flex: 1 1 9rem; }
[class*="st-key-dba-face-"] button { padding: 0; }
@media (max-width: 640px) {
  [class*="st-key-dba-die-"] [data-testid="stElementContainer"]:has(.die-label) { flex-basis: 100%; }
  [class*="st-key-dba-face-"] { flex: 1 !important; }
  [data-testid="stHorizontalBlock"]:has(.st-key-dba-beside) { gap: 0.25rem; }
}
</style>"""
_position = lru_cache(4)(position_of)
_at_the_start = lru_cache(4)(history_of)


def play_view(heading: DeltaGenerator, set_up: Callable[[], Shown], unit: LengthUnit) -> None:
    """The headline goes into `heading`. Until the first action, the battle is the one that `set_up` gives."""
    with_battle(heading, set_up, unit, _battle, columns=(7, 6))


def with_battle(
    heading: DeltaGenerator, set_up: Callable[[], Shown], unit: LengthUnit, view: BattleView, columns: tuple[int, int]
) -> None:
    """Show the battle in `view`, or else say why there is none and offer the way to one."""
    st.html(_STYLE)
    drawing, column = st.columns(columns, gap="medium")
    beside = column.container(key="dba-beside")
    shown, history, fault = None, None, ""
    try:
        with drawing.container(key="dba-progress"):
            shown = None if play_session.is_under_way() else set_up()
        history = _on_the_table(shown) if shown else play_session.under_way()
    except InputError as error:
        fault = sentence(str(error))
    if history:
        view(history, heading, drawing, beside, unit)
        return
    fault = fault or " ".join(map(sentence, shown.reasons if shown else ()))
    with heading:
        show(headline(_why_no_battle(shown, fault)))
    with drawing:
        _table_alone(shown, unit)
    with beside:
        _way_to_a_battle(shown, fault)


def _on_the_table(shown: Shown) -> History | None:
    is_ready = shown.battle.edition is Edition.V3 and shown.battle.has_armies and not shown.is_waiting
    return _at_the_start(shown.battle) if is_ready else None


def _battle(
    history: History, heading: DeltaGenerator, drawing: DeltaGenerator, beside: DeltaGenerator, unit: LengthUnit
) -> None:
    """The drawing is sent before the panels, because a dragged element waits for it."""
    state, is_free = history.state, play_session.is_free()
    work().title = f"{what_is_due(state)} {score(state)} {summary(history.battle)}"
    tab().bar.undo = play_session.undo if play_session.can_undo() else None
    offer_files(history, history, unit)
    with heading:
        show(headline("Free placement: copy the position from your table." if is_free else what_is_due(state)))
    tools, step, outcome, advised, choices = (beside.container() for _ in range(5))
    with advised:
        advice = _advice(history)
    with drawing:
        board(history, unit, advice)
    with tools:
        _tools(history)
    with step:
        if not is_free:
            step_panel(history)
    with outcome:
        _remarks(history)
        outcome_panel(history)
    with choices:
        if is_free:
            free_panel(history)
        elif fight := next_fight(state):
            fight_panel(history, fight)
        elif not advice:
            move_panel(history)
    panels: dict[str, Callable[[], None]] = {
        "Log": partial(_log, history),
        "Position": partial(_position_panel, history),
    }
    with beside:
        tabs(panels, "dba-play-tab")


def _why_no_battle(shown: Shown | None, fault: str) -> str:
    if shown and shown.battle.edition is not Edition.V3:
        return _ONLY_3
    if fault or not shown:
        return "This battle cannot be played."
    return "The armies are deploying." if shown.is_waiting else "A battle begins with both armies on the table."


def _table_alone(shown: Shown | None, unit: LengthUnit) -> None:
    if shown:
        battle: Battle = shown.battle
        table = draw_table(battle, check(battle), Tape(unit, battle.scale), measured=False)
        box, style = f"0 0 {WIDTH} {HEIGHT}", "max-height: 78vh; margin: auto"
        picture = tag("svg", table, viewBox=box, font_family=FONT, style=style, role="img", aria_label=summary(battle))
        svg_view("dba-no-battle", picture)


def _way_to_a_battle(shown: Shown | None, fault: str) -> None:
    if fault:
        show(problem(fault))
    with st.container(horizontal=True):
        if shown and shown.battle.edition is not Edition.V3:
            button("Take this table to DBA 3.0", partial(session.set_edition, Edition.V3), type="primary")
        elif shown and not shown.battle.has_armies:
            button("Deploy both armies", partial(deploy_session.start, shown.table), "dba-deploy", type="primary")
        elif play_session.is_under_way():
            button("Start a new battle", play_session.start_anew)
        button("Back to the set-up", partial(play_session.show_view, False))
    show(aside("The terrain and the armies are chosen under Set up. Open takes a battle file."))


def _tools(history: History) -> None:
    is_free, is_advising = play_session.is_free(), play_session.hand().wants_advice
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        may_advise = history.state.phase is Phase.MOVES and not is_free
        advise = partial(play_session.hold, wants_advice=not is_advising, ghost=(), refusals=())
        button("Hide advice" if is_advising else "Advise", advise, "dba-advise", disabled=not may_advise)
        st.toggle("Free placement", **bound(play_session.FREE, is_free, play_session.set_free))
        button("Start a new battle", play_session.start_anew, disabled=not play_session.is_under_way())


def _remarks(history: History) -> None:
    if play_session.has_other_set_up():
        with st.container(horizontal=True, vertical_alignment="center"):
            show(notice("The set-up has changed since this battle began."))
            button("Play the new set-up", play_session.start_anew)
    is_set_up = not history.actions and not history.battle.play
    if is_set_up and (faults := [each for each in check(history.battle).problems if each.is_error]):
        show(notice(f"The set-up breaks a rule, but you may play it. {sentence(faults[0].message)}"))


def _advice(history: History) -> Advice | None:
    state = history.state
    if not play_session.hand().wants_advice or play_session.is_free():
        return None
    try:
        advice = searched("dba-advice", state, lambda _: advice_for(state))
    except (InputError, RefereeError) as error:
        show(problem(str(error)))
        return None
    if advice:
        advice_panel(history, advice)
    return advice


def _log(history: History) -> None:
    show(aside(score(history.state)))
    show_sections(*reversed(log_sections(history)))
    if history.actions:
        take_back = partial(play_session.go_on, history.undone())
        button("Take back the last entry", take_back, step_key(history, "take-back"))


def _position_panel(history: History) -> None:
    show(details(position_document(_position(history.state), tables=False)))
