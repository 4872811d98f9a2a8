"""Lining up after front has met front, and turning to face an attack on the flank or rear."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from rules.dba.armies.troops import Family
from rules.dba.fighting.melee import melee_of
from rules.dba.moves.attacks import Attack
from rules.dba.moves.groups import connected
from rules.dba.play.bases import TOUCH, Base, base_at, corner_travel, meet, overlap, run_to_base
from rules.dba.play.contacts import assaulted, contacts, contacts_of, in_frontal_combat, near
from rules.dba.play.room import ground_has_room, has_room
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, edge_met, facing_edge

MOST_SHIFT = 1
_FAR = 10


class Conforming(NamedTuple):
    after: State
    shifted: tuple[int, ...] = ()


def conform(state: State, movers: Sequence[Element], attacks: Sequence[Attack], enemy_conforms: bool) -> Conforming:
    """Line up the fronts that have just met. The state and the movers are as the tactical move left them."""
    fronts = [one for one in attacks if one.face is Face.FRONT]
    if not fronts:
        return Conforming(state)
    if any(_lined_up(one.mover.base, one.target.base) for one in fronts):
        return Conforming(state.with_elements(*(one.target._replace(unconformed=False) for one in fronts)))
    fronts.sort(key=lambda one: (round(_shift(one.mover.base, one.target.base), 3), one.target.id))
    enemies = connected(state.ground, state.standing(fronts[0].target.role))
    group_of = {one.id: group for group in enemies for one in group}
    if len(movers) > 1 and all(len(group_of[one.target.id]) == 1 for one in fronts):
        for mover, target, _ in fronts:
            is_free = _conforms_to_a_group(state, target) and not _held_fast(state, [target], movers)
            if is_free and (after := _shifted(state, [target], target, mover)):
                return Conforming(after, (target.id,))
    for mover, target, _ in fronts:
        if after := _shifted(state, movers, mover, target):
            return Conforming(after, tuple(one.id for one in movers))
    refused = state.with_elements(*(one.target._replace(unconformed=True) for one in fronts))
    for mover, target, _ in fronts:
        group = group_of[target.id]
        if not _held_fast(state, group, movers) and (after := _shifted(state, group, target, mover)):
            return Conforming(after, tuple(one.id for one in group)) if enemy_conforms else Conforming(refused)
    return Conforming(refused)


def turn_to_face(state: State) -> State:
    """After all moves, turn each element that is free to do so towards the first enemy on its flank or rear."""
    attacked = [one for one in contacts(state) if one.face is not Face.FRONT and one.full]
    for attacker_id, target_id, face, _ in sorted(attacked, key=lambda one: state.elements[one.attacker].order):
        attacker, target = state.elements[attacker_id], state.elements[target_id]
        if edge_met(attacker.base, target.base) is face and _free_to_turn(state, target):
            state = _turned(state, target, attacker) or state
    return state


def _lined_up(base: Base, target: Base) -> bool:
    return meet(base.corners[0], target.corners[1]) and meet(base.corners[1], target.corners[0])


def _shift(base: Base, target: Base) -> float:
    return corner_travel(base, facing_edge(target, Face.FRONT, base.depth))


def _conforms_to_a_group(state: State, target: Element) -> bool:
    slow = state.ground.slow_going(target.troop, state.plough_rough)
    return not any(area.outline.covers(target.base) for area, _ in slow)


def _held_fast(state: State, group: Sequence[Element], movers: Sequence[Element]) -> bool:
    """Whether any of a group was already fighting before these movers came."""
    new = {one.id for one in movers}
    fights = (contact for one in group for contact in contacts_of(state, one))
    return any(not new & {one.attacker, one.target} for one in fights) or any(assaulted(state, one) for one in group)


def _shifted(state: State, group: Sequence[Element], member: Element, enemy: Element) -> State | None:
    """The state with a group shifted, if it can be, to put a member in full contact with an enemy's front."""
    old, new = member.base, facing_edge(enemy.base, Face.FRONT, member.base.depth)
    if dist(old.front, new.front) > MOST_SHIFT + TOUCH:
        return None
    ids, turn = {one.id for one in group}, new.facing - old.facing
    shifted = [enemy._replace(unconformed=False)]
    for one in group:
        base = base_at(*new.at(*old.seen(one.base.front)), one.base.facing + turn, one.base.depth)
        if not has_room(state, one, base, ids):
            return None
        shifted.append(one._replace(base=base, unconformed=False))
    return state.with_elements(*shifted)


def _free_to_turn(state: State, element: Element) -> bool:
    if element.troop.family is Family.WWg or _fights_to_its_front(state, element):
        return False
    return all(one.id != element.id for one in melee_of(state).second_rank.values())


def _fights_to_its_front(state: State, element: Element) -> bool:
    attacks = (one for one in contacts_of(state, element) if one.attacker == element.id)
    return any(one.face is Face.FRONT or one.full for one in attacks) or assaulted(state, element) is not None


def _turned(state: State, target: Element, attacker: Element) -> State | None:
    """A friend whom the same attacker touches turns too, and goes behind. Others make room if they can."""
    front = target.at(facing_edge(attacker.base, Face.FRONT, target.base.depth))
    column = [front._replace(unconformed=False)]
    for friend in near(attacker.base, state.standing(target.role)):
        if friend is not target and edge_met(attacker.base, friend.base) and not in_frontal_combat(state, friend):
            last = column[-1].base
            column.append(friend.at(base_at(*last.at(0, -last.depth), last.facing, friend.base.depth)))
    for dx, dy in ((-target.base.fx, -target.base.fy), (attacker.base.fx, attacker.base.fy)):
        if after := _with_room_made(state, column, dx, dy):
            return after
    return None


def _with_room_made(state: State, column: Sequence[Element], dx: float, dy: float) -> State | None:
    """The state with these elements in place, and the friends in their way pushed in one direction."""
    after, pushing, fixed = state.with_elements(*column), [one.id for one in column], {one.id for one in column}
    for index in pushing:
        pusher = after.elements[index]
        if not ground_has_room(after, pusher, pusher.base) or len(pushing) > len(state.elements):
            return None
        for other in near(pusher.base, after.elements):
            if other.id != index and overlap(pusher.base, other.base):
                if other.role is not pusher.role or other.id in fixed or contacts_of(state, state.elements[other.id]):
                    return None
                clear = _FAR - run_to_base(other.base.shifted(dx * _FAR, dy * _FAR), -dx, -dy, pusher.base)
                after = after.with_elements(other.at(other.base.shifted(dx * clear, dy * clear)))
                pushing.append(other.id)
    return after
