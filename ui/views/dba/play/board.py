"""The battle as a Streamlit component, on which elements are selected, dragged and turned."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from planner.dba.advice.advise import Advice
from planner.dba.play.choices import fights_due
from planner.dba.play.drops import Ids, is_correctable
from planner.dba.play.reach import reach
from rules.dba.bounds.history import History
from rules.dba.editions import LengthUnit
from rules.dba.fighting.close_combat import combats
from rules.dba.moves.groups import connected, groups
from rules.dba.moves.pips import out_of_command, pips_for
from rules.dba.options.reach import at_next_moves
from rules.dba.play.state import Element, Phase, State
from rules.dba.side import Place, Role
from rules.prose import counted
from ui.draw.dba.answer_marks import advice_marks, last_moves, lines_of_fire
from ui.draw.dba.frame import Frame
from ui.draw.dba.play import PLAY_HEIGHT, draw_play
from ui.draw.dba.play_hand import draw_ghosts, draw_knobs, draw_reach, draw_rings
from ui.draw.dba.play_marks import Marks
from ui.draw.dba.table import WIDTH
from ui.draw.svg import FONT, Markup, joined, tag
from ui.views.components import component
from ui.views.dba.play import drags, play_session
from ui.views.dba.play.dice import DIE_KEY, next_fight
from ui.views.tab import tab
from ui.views.widgets import listen
from ui.words.dba.play import what_is_due

_KEY = "dba-battle"
_HTML = f"""
<div class="frame">
  <svg viewBox="0 0 {WIDTH} {PLAY_HEIGHT}" role="group" font-family="{FONT}" tabindex="0"></svg>
  <div class="bar">
    <p class="hint" aria-live="polite"></p>
    <button data-turn="left" aria-label="Turn to the left">↺</button>
    <button data-turn="right" aria-label="Turn to the right">↻</button>
    <button class="zoom" aria-pressed="false">Zoom</button>
  </div>
</div>
"""
_reach = lru_cache(16)(reach)


def board(history: History, unit: LengthUnit, advice: Advice | None) -> None:
    state, frame = history.state, Frame(history.battle.size)
    ids, by_part = play_session.selected(state), {one.part: one.id for one in state.elements}

    def touched(event: dict[str, Any]) -> None:
        chosen = tuple(by_part[part] for part in event["parts"] if part in by_part)
        if chosen and (drag := event.get("drag")):
            points = {key: (float(drag[key][0]), float(drag[key][1])) for key in ("shift", "pivot", "at")}
            drags.drop(history, chosen, drags.Drag(**points, turn=drag["turn"], of_ghost=drag["ghost"]))
        else:
            drags.pick(state, chosen)

    bodies = _bodies(state)
    under = Markup() if advice else _reach_layer(history, ids, frame)
    over = joined(_hand_layers(history, ids, frame), _advised(advice, frame))
    marks = advice_marks(advice)._replace(combats=(), lines_of_fire=()) if advice else _marks(history, ids)
    data = {
        "key": listen(_KEY, touched),
        "die_key": DIE_KEY,
        "drawing": draw_play(history.battle, state, marks, unit, under, over),
        "label": what_is_due(state),
        "size": frame.size,
        "px_per_bw": frame.px(1),
        "selected": [state.elements[index].part for index in ids],
        "may_drag": play_session.is_free() or state.phase is not Phase.OVER,
        "groups": [[one.part for one in body] for body in bodies],
        "alone_first": play_session.is_free(),
        "prices": _prices(history, bodies, ids),
        "hint": _hint(state, ids),
        "carried_out": 0 if tab().queue else tab().received,
    }
    component(__name__, _HTML)(key=_KEY, data=data)


def _bodies(state: State) -> list[list[Element]]:
    """What one click selects."""
    if play_session.is_free():
        return [body for role in Role for body in connected(state.ground, state.standing(role))]
    return [*(body for role in Role for body in groups(state, role)), state.landing_party()]


def _prices(history: History, bodies: Sequence[Sequence[Element]], ids: Ids) -> dict[str, str]:
    """What each move would cost off a road, to be shown while it is dragged."""
    state = history.state
    if play_session.is_free() or state.phase is not Phase.MOVES:
        return {}
    prices = {}
    for body in [*bodies, *([one] for one in state.elements), [state.elements[index] for index in ids]]:
        if body and all(one.role is state.to_move and one.place not in (Place.LOST, Place.LANDING) for one in body):
            corrects = is_correctable(history, tuple(one.id for one in body))
            words = "changing the last move" if corrects else f"for {counted(pips_for(state, body), 'PIP')}"
            prices[" ".join(sorted(one.part for one in body))] = words
    return prices


def _hint(state: State, ids: Ids) -> str:
    if play_session.is_free():
        return "Drag any element, and turn it by its knob. Click it again for its whole group."
    if state.phase is Phase.LANDING:
        return "Drag the landing party to the shore where it lands."
    if state.phase is not Phase.MOVES:
        return "Click an element to see its reach and the enemy's threat zones."
    if len(ids) == 1 and (held := state.stronghold_of(state.elements[ids[0]])):
        return f"Drag it out of the {held.place.noun}, to where it should stand."
    if len(ids) > 1:
        return "Drag the group, or wheel it by a knob. Click an element again to take it alone."
    return "Drag it, and turn it by its knob." if ids else "Drag a group to move it, or click it to see its reach."


def _marks(history: History, ids: Ids) -> Marks:
    state = history.state
    moving = state.phase in (Phase.PIPS, Phase.MOVES) and not state.first_bound
    shots = fights_due(state) if state.phase is Phase.SHOOTING else ()
    return Marks(
        zones=[state.elements[ids[0]].role.enemy] if ids else (),
        out_of_command=[one for one in state.standing(state.to_move) if moving and out_of_command(state, [one])],
        combats=combats(state),
        lines_of_fire=lines_of_fire(shots),
        arrows=last_moves(history),
    )


def _reach_layer(history: History, ids: Ids, frame: Frame) -> Markup:
    if not ids or play_session.is_free():
        return Markup()
    state = history.undone().state if is_correctable(history, ids) else history.state
    return draw_reach(_reach(at_next_moves(state, state.elements[ids[0]].role), ids), frame)


def _hand_layers(history: History, ids: Ids, frame: Frame) -> Iterator[Markup]:
    state, hand, is_free = history.state, play_session.hand(), play_session.is_free()
    if not is_free and (fight := next_fight(state)):
        yield draw_rings(
            [party.element.base for party in (fight.first, fight.second) if not party.element.place], frame
        )
    named = {part for problem in hand.refusals for part in problem.parts}
    if at_fault := [one.base for one in state.standing() if one.part in named and one.id not in ids]:
        yield draw_rings(at_fault, frame, is_fault=True)
    ghosts = drags.ghosts(state, ids)
    if ghosts:
        yield tag("g", draw_ghosts(ghosts, frame, is_refused=bool(hand.refusals)), class_="ghost")
    in_hand = ghosts or [state.elements[index] for index in ids if not state.elements[index].place]
    may_turn = is_free or is_correctable(history, ids) or state.phase in (Phase.MOVES, Phase.LANDING)
    if in_hand and may_turn and (is_free or in_hand[0].role is state.to_move):
        wheels = len(ids) > 1 and state.phase is Phase.MOVES and not is_free
        yield from draw_knobs([one.base for one in in_hand], frame, wheels)


def _advised(advice: Advice | None, frame: Frame) -> Markup:
    ends = [one for move in advice.moves for one in move.after if not one.place] if advice else []
    return tag("g", draw_ghosts(ends, frame), class_="advised") if ends else Markup()
