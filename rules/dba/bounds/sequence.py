"""The order of a bound, and the state after any action."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.dba.bounds import by_hand, fights
from rules.dba.bounds.actions import (
    Action,
    ChooseTarget,
    Combat,
    EndBound,
    EndMoves,
    PlaceFreely,
    RollPips,
    RollRiver,
    SetProgress,
    Shoot,
)
from rules.dba.bounds.events import (
    BattleEnded,
    BoundBegun,
    CampSacked,
    Conformed,
    Event,
    Moved,
    PipsRolled,
    RiverClassed,
    SackEnded,
    Step,
    TurnedToFace,
    refused,
)
from rules.dba.combat.dice import FACES
from rules.dba.features.kinds import FeatureKind
from rules.dba.fighting.close_combat import pairs_to_fight
from rules.dba.fighting.victory import LAST_BOUND, losses, winner
from rules.dba.moves.conforming import turn_to_face
from rules.dba.moves.move import Move
from rules.dba.moves.referee import judge
from rules.dba.play.bases import faces
from rules.dba.play.state import Fighting, Phase, State
from rules.dba.side import Role
from rules.problems import Problem
from rules.prose import counted

ENDS_A_SACK = (5, 6)
#: What the players may do in each phase, beside rolling for the river and copying their table.
KINDS: dict[Phase, tuple[type, ...]] = {
    Phase.LANDING: (Move, RollPips),
    Phase.PIPS: (RollPips,),
    Phase.MOVES: (Move, EndMoves),
    Phase.SHOOTING: (ChooseTarget, Shoot),
    Phase.COMBAT: (Combat, EndBound),
    Phase.OVER: (),
}
AT_ANY_TIME = (RollRiver, PlaceFreely, SetProgress)
_WAITING_FOR = {
    Phase.LANDING: "the {role}'s landing party arrives first",
    Phase.PIPS: "the {role} has yet to roll for PIPs",
    Phase.MOVES: "the {role} has rolled for PIPs, and has yet to end his moves",
    Phase.SHOOTING: "the moves are over, and there is shooting to settle",
    Phase.COMBAT: "the moves and the shooting of this bound are over",
    Phase.OVER: "the battle is over",
}
_LEFT_AT_SEA = Problem(
    level="warning",
    rule="landing",
    message="the landing party has not landed before the PIP roll, so it takes no part in the battle",
)


def act(state: State, action: Action, strict: bool = False) -> Step:
    """The state after an action, and what happened.

    If `strict`, a move must go the straight way and obey the rules that we are not sure of, so a refusal is quick.
    A move that passes has the same result without it.
    """
    kind = type(action)
    if kind not in KINDS[state.phase] and kind not in AT_ANY_TIME:
        return refused(state, "sequence", _WAITING_FOR[state.phase].format(role=state.to_move))
    ids, dice = _named_in(action)
    for one in ids:
        if not 0 <= one < len(state.elements):
            return refused(state, "position", "there is no such element")
    for die in dice:
        if die not in FACES:
            return refused(state, "dice", f"a die shows 1 to 6, and cannot show {die}")
    return _move(state, action, strict) if isinstance(action, Move) else _HANDLERS[kind](state, action)


def _named_in(action: Action) -> tuple[Iterable[int], Iterable[int]]:
    """The elements and the dice of an action."""
    match action:
        case Move():
            return action.elements, ()
        case Combat(one, other, dice) | Shoot(one, other, dice):
            return (one, other), dice
        case RollPips(die) | RollRiver(die):
            return (), (die,)
        case ChooseTarget(shooter, target):
            return (shooter, shooter if target is None else target), ()
        case PlaceFreely(spots):
            return [spot.element for spot in spots], ()
    return (), ()


def _roll_pips(state: State, action: RollPips) -> Step:
    roughens = state.bound == 1 and action.die == 1 and bool(state.ground.of_kind(FeatureKind.PLOUGH))
    freed = [one for one in state.sacking if state.elements[one].role is state.to_move and action.die in ENDS_A_SACK]
    after = state._replace(
        phase=Phase.MOVES,
        pips=action.die,
        plough_rough=state.plough_rough or roughens,
        sacking=state.sacking.difference(freed),
    )
    events: list[Event] = [PipsRolled(state.to_move, action.die, roughens)]
    events += [SackEnded(state.elements[one]) for one in freed]
    return Step(after, tuple(events), (_LEFT_AT_SEA,) if state.phase is Phase.LANDING else ())


def _roll_river(state: State, action: RollRiver) -> Step:
    if not state.ground.rivers:
        return refused(state, "rivers", "the table has no river")
    if state.river_class:
        return refused(state, "rivers", f"the river's die was {state.river_class}, which holds for the whole battle")
    return Step(state._replace(river_class=action.die), (RiverClassed(action.die),))


def _move(state: State, move: Move, strict: bool) -> Step:
    ruling = judge(state, move, find_detours=not strict, strict=strict)
    if not ruling.legal:
        return Step(state, problems=ruling.problems)
    if ruling.enters_river and state.river_class is None:
        return refused(state, fights.RIVER_DIE, "this is the first move into the river, so roll its die first")
    after = ruling.after._replace(phase=Phase.PIPS) if state.phase is Phase.LANDING else ruling.after
    was, now = (tuple(each.elements[one] for one in move.elements) for each in (state, after))
    contacts = tuple(after.elements[one] for one in ruling.contacts)
    events: list[Event] = [Moved(move, was, now, ruling.pips, ruling.distance, contacts)]
    events += [Conformed(after.elements[one]) for one in ruling.conformed if one not in move.elements]
    events += map(CampSacked, after.lost_camps - state.lost_camps)
    sack = (fights.SOFT_SACK,) if after.sacking - state.sacking else ()
    return Step(after, tuple(events), (*ruling.problems, *sack))


def _end_moves(state: State, _: EndMoves) -> Step:
    after = turn_to_face(state)
    pairs = zip(state.elements, after.elements, strict=True)
    turned = tuple(TurnedToFace(old) for old, new in pairs if old is not new and not faces(old.base, new.base))
    return Step(fights.with_fights_due(after._replace(phase=Phase.SHOOTING, pips=None)), turned)


def _end_bound(state: State, _: EndBound) -> Step:
    if left := pairs_to_fight(state):
        first = (state.elements[one] for one in left[0])
        return refused(state, "sequence", f"this bound has {counted(len(left), 'close combat')} still to fight", *first)
    won = winner(state)
    if won or state.bound >= LAST_BOUND:
        return Step(state._replace(phase=Phase.OVER), (BattleEnded(won, {role: losses(state, role) for role in Role}),))
    after = state.rested()._replace(bound=state.bound + 1, to_move=state.to_move.enemy, pips=None, fighting=Fighting())
    return Step(after._replace(phase=by_hand.opening_phase(after)), (BoundBegun(after.bound, after.to_move),))


_HANDLERS: dict[type, Callable[[State, Any], Step]] = {
    RollPips: _roll_pips,
    RollRiver: _roll_river,
    EndMoves: _end_moves,
    ChooseTarget: fights.aim,
    Shoot: fights.shoot,
    Combat: fights.combat,
    EndBound: _end_bound,
    PlaceFreely: by_hand.place_freely,
    SetProgress: by_hand.set_progress,
}
