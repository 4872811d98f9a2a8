"""The one thing that is to be done next, and what came of the last."""

from collections.abc import Sequence
from functools import partial
from itertools import permutations

import streamlit as st

from planner.dba.advice.advise import Advice, advice_for, followed
from planner.dba.play.choices import after_the_moves, fights_due, other_choice
from planner.dba.positions.report import fight_reports
from rules.dba.bounds.actions import ChooseTarget, EndBound, RollPips, RollRiver
from rules.dba.bounds.events import Step
from rules.dba.bounds.fights import needs_river_die
from rules.dba.bounds.history import History
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.shooting import aim_of, allowed_targets, with_aim
from rules.dba.moves.move import Move, MoveKind
from rules.dba.play.state import Phase
from rules.errors import InputError
from rules.prose import capital, counted
from ui.draw.html import aside, details, notice
from ui.draw.svg import tag
from ui.views.controls import fold
from ui.views.dba.play import play_session
from ui.views.dba.play.dice import fight_dice, next_fight, pip_die, river_die, step_key
from ui.views.dba.play.drags import IN_COLUMN, LANDING_ORDER, party_in_order
from ui.views.tab import tell, work
from ui.views.text import problem, show
from ui.views.widgets import bound, button, keep
from ui.words.dba.advice import advice_document
from ui.words.dba.play import choice_words, fight_name, happenings, ruled
from ui.words.dba.position import fight_section, name

_NO_SHOT = -1
_MOST_TO_ORDER = 4


def step_panel(history: History) -> None:
    state = history.state
    fight = next_fight(state)
    if play_session.hand().waiting:
        river_die(history)
        show(
            aside("This is the first move into the river. One die says how hard it is to cross, for the whole battle.")
        )
    elif state.phase is Phase.LANDING:
        _landing(history)
    elif state.phase is Phase.PIPS:
        pip_die(history)
    elif state.phase is Phase.MOVES:
        _moves(history)
    elif fight:
        _fight(history, fight)
    elif state.phase is Phase.OVER:
        show(aside("The log tells the whole battle. Save keeps it as a file."))
    else:
        end = partial(play_session.do, history, EndBound())
        button("End the bound", end, step_key(history, "end-bound"), type="primary", width="stretch")


def outcome_panel(history: History) -> None:
    """Why the last attempt was refused, or else what the last action did and any choice that it leaves."""
    if refusals := play_session.hand().refusals:
        if history.actions and isinstance(history.actions[-1], RollRiver):
            _told(history.steps[-1:])
        show(problem(ruled(refusal)) for refusal in refusals)
        return
    if not history.steps:
        return
    is_after_river = len(history.actions) > 1 and isinstance(history.actions[-2], RollRiver)
    _told(history.steps[-2:] if is_after_river else history.steps[-1:])
    show(notice(ruled(warning)) for warning in history.steps[-1].problems)
    if other := other_choice(history):
        why, label = choice_words(history.state, other)
        with st.container(horizontal=True, vertical_alignment="center"):
            show(aside(why))
            button(label, partial(play_session.do, history, other, corrects=True), step_key(history, label))


def _told(steps: Sequence[Step]) -> None:
    if lines := [line for step in steps for line in happenings(step)]:
        show(tag("div", (tag("p", line) for line in lines), class_="happened", role="log"))


def advice_panel(history: History, advice: Advice) -> None:
    def follow() -> None:
        after = followed(history, advice)
        play_session.select(())
        play_session.go_on(after)
        if wet := next((move for move in advice.moves if move.needs_river_die), None):
            play_session.do(after, wet.move)
            if wet is not advice.moves[-1]:
                tell("The river's die comes first. Then ask again for the rest of the advice.")

    document = advice_document(advice)
    with st.container(horizontal=True, vertical_alignment="center"):
        show(tag("p", tag("strong", document.headline)))
        if advice.moves:
            button("Make these moves", follow, step_key(history, "follow"), type="primary")
    show(map(aside, document.lines), details(document))


def _moves(history: History) -> None:
    def end() -> None:
        play_session.select(())
        play_session.go_on(after_the_moves(history))

    left = history.state.pips
    label = f"End the moves, with {counted(left, 'PIP')} unspent" if left else "End the moves"
    button(label, end, step_key(history, "end-moves"), type="secondary" if left else "primary", width="stretch")


def _fight(history: History, fight: Fight) -> None:
    if needs_river_die(history.state, fight):
        river_die(history)
        show(aside("A bank helps its defender only if the river is not paltry, so the river's die comes first."))
    else:
        fight_dice(history, fight)


def fight_panel(history: History, fight: Fight) -> None:
    """The odds of the fight that is next, and the choices that would change it."""
    state = history.state
    (odds,) = fight_section("", fight_reports(state, [fight])).items
    show(tag("p", tag("strong", f"Next: {odds.title[0].lower()}{odds.title[1:]}. "), odds.text, class_="odds"))
    due = {f"{one.ids[0]}-{one.ids[1]}": one for one in fights_due(state)}
    if len(due) > 1:
        chosen = bound(
            step_key(history, "fight"),
            f"{fight.ids[0]}-{fight.ids[1]}",
            lambda key: play_session.hold(fight=due[key].ids, dice=(None, None)),
        )
        label = f"The {state.to_move} chooses which comes next"
        st.selectbox(label, list(due), format_func=lambda key: fight_name(due[key]), **chosen)
    if fight.shooting:
        fold("Choose targets, or hold fire", "dba-aims", partial(_aims, history))


def _aims(history: History) -> None:
    state = history.state

    def aim(shooter: int, target: int) -> None:
        play_session.do(history, ChooseTarget(shooter, None if target == _NO_SHOT else target))

    for shooter in state.elements:
        names = {one.id: name(one) for one in allowed_targets(state, shooter)}
        if not names:
            continue
        now = aim_of(state, shooter.id)
        if now is None or aim_of(with_aim(state, shooter.id, None), shooter.id) is None:
            names[_NO_SHOT] = "Hold fire"
        key = step_key(history, f"aim-{shooter.id}")
        choice = bound(key, now if now in names else _NO_SHOT, partial(aim, shooter.id))
        label = f"{capital(shooter.label)} shoots at"
        st.selectbox(label, list(names), format_func=names.__getitem__, disabled=len(names) == 1, **choice)


def _landing(history: History) -> None:
    state, party = history.state, party_in_order(history.state)

    def land() -> None:
        moves = advice_for(state, pips=1).moves
        if not moves or moves[0].kind is not MoveKind.LAND:
            raise InputError("we found no room for the landing party on the shore")
        play_session.select(moves[0].move.elements)
        play_session.do(history, moves[0].move)

    def stay() -> None:
        play_session.do(history, RollPips(play_session.roll()))

    planned = {one.id: one.lands_at for one in party if one.lands_at}
    if planned:
        as_planned = partial(
            play_session.do, history, Move(MoveKind.LAND, tuple(planned), landing=tuple(planned.values()))
        )
        button("Land as you planned", as_planned, step_key(history, "planned"), type="primary", width="stretch")
    advised = "secondary" if planned else "primary"
    button("Land where we advise", land, step_key(history, "land"), type=advised, width="stretch")
    show(aside("Or drag the party to the shore. You can drag and turn it again until the PIPs are rolled."))
    in_column = bool(work().kept.get(IN_COLUMN))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        formation = bound(IN_COLUMN, "Column" if in_column else "Line", lambda new: keep(IN_COLUMN, new == "Column"))
        st.segmented_control("It lands in", ["Line", "Column"], required=True, **formation)
        if 1 < len(party) <= _MOST_TO_ORDER:
            orders = {", ".join(map(name, order)): [one.id for one in order] for order in permutations(party)}
            order = bound(LANDING_ORDER, ", ".join(map(name, party)), lambda new: keep(LANDING_ORDER, orders[new]))
            st.selectbox("From the head" if in_column else "From its left", sorted(orders), **order)
    button("Do not land, and roll for PIPs", stay, step_key(history, "stay"), type="tertiary")
