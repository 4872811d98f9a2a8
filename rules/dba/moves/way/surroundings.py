"""Cheap sieves for what lies near a move, so that the referee looks at nothing else."""

from collections.abc import Sequence
from math import hypot

from rules.dba.features.kinds import Going
from rules.dba.moves.move import Move, MoveKind
from rules.dba.play.bases import TOUCH, Base, base_at, separation
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State
from rules.dba.play.threat_zones import ZONE_DEPTH

_MARGIN = 4 * TOUCH


def surroundings(state: State, move: Move, movers: Sequence[Element]) -> tuple[list[Element], bool]:
    """The other elements that could matter to the move, and whether it is known that no terrain does."""
    if move.kind is MoveKind.ADVANCE and not move.degrees and move.distance >= 0:
        corridor = corridor_of(movers, move.distance + move.onward)
        return troops_by(state, corridor, movers), ground_is_open(state, corridor, movers[0])
    if move.kind in (MoveKind.GATES, MoveKind.ENTER) or movers[0].place:
        return [one for one in state.standing() if one.id not in move.elements], False
    return _troops_in_reach(state, movers), False


def corridor_of(movers: Sequence[Element], distance: float) -> Base:
    """A rectangle round all the ground that these cover on their way straight ahead, and a little beyond."""
    first = movers[0].base
    x, y, fx, fy = first.x, first.y, first.fx, first.fy
    left = right = front = 0.0
    rear = -first.depth
    for one in movers[1:]:
        base = one.base
        aside, ahead = (base.x - x) * fy - (base.y - y) * fx, (base.x - x) * fx + (base.y - y) * fy
        left, right = min(left, aside), max(right, aside)
        front, rear = max(front, ahead), min(rear, ahead - base.depth)
    front += distance + _MARGIN
    return base_at(*first.at((left + right) / 2, front), first.facing, front - rear, right - left + first.width)


def troops_by(state: State, corridor: Base, movers: Sequence[Element]) -> list[Element]:
    """The friends who stand in a corridor, and the enemies who may be near enough to threaten it."""
    ids, role = {one.id for one in movers}, movers[0].role
    x, y, fx, fy = corridor.cx, corridor.cy, corridor.fx, corridor.fy
    aside, ahead = corridor.width / 2, corridor.depth / 2
    found = []
    for one in state.elements:
        base = one.base
        dx, dy = base.cx - x, base.cy - y
        most = -TOUCH / 2 if one.role is role else ZONE_DEPTH + _MARGIN
        reach = base.radius + most
        if abs(dx * fx + dy * fy) > ahead + reach or abs(dx * fy - dy * fx) > aside + reach:
            continue
        if one.id not in ids and not one.place and separation(corridor, base) < most:
            found.append(one)
    return found


def ground_is_open(state: State, corridor: Base, mover: Element) -> bool:
    """Whether a corridor is wholly in good going, and clear of water, camps, walls and the threat zones round them."""
    ground, x, y, radius = state.ground, corridor.cx, corridor.cy, corridor.radius
    for area, _ in ground.slow_going(None, state.plough_rough):
        if area.outline.overlaps(corridor):
            return False
    for area in (*ground.rivers, *ground.waterways):
        if area.outline.overlaps(corridor):
            return False
    for held in ground.strongholds:
        if held.outline.near(x, y, radius + ZONE_DEPTH + _MARGIN):
            own = state.holder(held) is mover.role
            if held.outline.overlaps(corridor) if own else held.outline.within(corridor, ZONE_DEPTH + _MARGIN):
                return False
    return True


def _troops_in_reach(state: State, movers: Sequence[Element]) -> list[Element]:
    """The others in the open that any move of these could touch, or whose threat zones it could enter."""
    ids, x, y = {one.id for one in movers}, movers[0].base.x, movers[0].base.y
    reach = ZONE_DEPTH + max(
        hypot(one.base.x - x, one.base.y - y) + 2 * one.base.radius + allowance(one.troop, Going.GOOD) for one in movers
    )
    others = (one for one in state.elements if one.id not in ids and not one.place)
    return [one for one in others if hypot(one.base.cx - x, one.base.cy - y) <= reach + one.base.radius]
