"""Who can shoot at whom."""

from collections.abc import Collection, Iterator
from math import hypot
from typing import NamedTuple

from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE
from rules.dba.features.kinds import FeatureKind
from rules.dba.fighting.line_of_fire import LANE, TARGET_WIDTH, all_round, battlements, perimeter, sight
from rules.dba.play.bases import Base, Segment
from rules.dba.play.state import Element, State

RANGES: dict[Family | None, int] = {Family.Bw: 3, Family.WWg: 3, Family.Art: 5}
#: How far each may have moved in the bound and still shoot.
MOST_MOVED: dict[Family | None, int] = {Family.Bw: 1, Family.WWg: 1, Family.Art: 0}


class Target(NamedTuple):
    distance: float
    aside: float  # how far it is from straight ahead
    element: Element
    in_the_rear: bool


def is_ready(state: State, shooter: Element) -> bool:
    """Whether its type, its move and its ground let an element shoot."""
    family = shooter.troop.family
    if family not in RANGES or shooter.id in state.sacking or shooter.moved > MOST_MOVED[family] + TOLERANCE:
        return False
    if shooter.place:
        return state.stronghold_of(shooter) is not None
    return not (family is Family.Art and shooter.moves)


def is_on_firm_ground(state: State, shooter: Element) -> bool:
    is_wet = not shooter.place and state.ground.partly_in(shooter.base, FeatureKind.RIVER, FeatureKind.MARSH)
    return not is_wet and not is_in_a_gully(state, shooter)


def is_in_a_gully(state: State, element: Element) -> bool:
    return not element.place and state.ground.wholly_in(element.base, FeatureKind.GULLY) is not None


def visible_targets(state: State, shooter: Element, barred: Collection[int]) -> list[Target]:
    """The enemies in range, in its lane and in sight, the nearest first. Those `barred` are left out."""
    reach = RANGES[shooter.troop.family]
    held = state.stronghold_of(shooter) if shooter.place else None
    found: dict[int, Target] = {}
    for edge in battlements(held.outline) if held else _shooting_edges(shooter):
        ahead = [one for one in _in_lane(state, edge, reach) if one.id != shooter.id]
        for enemy in (*ahead, *_garrisons(state, edge, reach)):
            if enemy.role is not shooter.role and enemy.id not in barred:
                target = _target(state, shooter, edge, enemy, ahead)
                if target and (enemy.id not in found or target[:2] < found[enemy.id][:2]):
                    found[enemy.id] = target
    if not found or not is_on_firm_ground(state, shooter):
        return []
    exposed = (target for target in found.values() if not is_in_a_gully(state, target.element))
    return sorted(exposed, key=lambda target: (target.distance, target.aside, target.element.id))


def _shooting_edges(shooter: Element) -> list[Base]:
    return all_round(shooter.base) if shooter.troop.family is Family.WWg else [shooter.base]


def _in_lane(state: State, edge: Base, reach: float) -> Iterator[Element]:
    """Those in the open that may be shot at or be in the way. It lets some others through."""
    x, y, fx, fy = edge.x, edge.y, edge.fx, edge.fy
    for one in state.elements:
        if not one.place:
            base = one.base
            dx, dy, radius = base.cx - x, base.cy - y, base.radius
            ahead = dx * fx + dy * fy
            if -radius < ahead < reach + radius + TARGET_WIDTH and abs(dx * fy - dy * fx) < LANE + radius:
                deep = (abs(base.fx * fx + base.fy * fy) * base.depth + abs(base.fx * fy - base.fy * fx)) / 2
                if ahead + deep > TOLERANCE:
                    yield one


def _garrisons(state: State, edge: Base, reach: float) -> Iterator[Element]:
    for held in state.strongholds():
        if held.outline.near(edge.x, edge.y, reach + 0.5) and (occupant := state.occupant(held)):
            yield occupant


def _target(state: State, shooter: Element, edge: Base, enemy: Element, ahead: list[Element]) -> Target | None:
    reach = RANGES[shooter.troop.family]
    own_place, its_place = (state.stronghold_of(one) if one.place else None for one in (shooter, enemy))
    shoots_over = shooter.troop.family is Family.Art
    blockers = tuple(
        one.base
        for one in ahead
        if one.id != enemy.id and not (shoots_over and one.role is enemy.role and one.troop.family is Family.Ps)
    )
    if its_place:
        stretches = [one for one in perimeter(its_place.outline, TARGET_WIDTH) if _gap(edge, one) < reach + 1]
        edges = tuple(sorted(stretches, key=lambda stretch: _gap(edge, stretch)))
    else:
        front, right, rear, left = enemy.base.edges
        edges = rear, front, right, left
    seen = sight(state.ground, edge, reach, edges, blockers, (own_place, its_place))
    if not seen:
        return None
    aside = abs(edge.seen((enemy.base.cx, enemy.base.cy))[0])
    return Target(round(seen.distance, 3), round(aside, 3), enemy, not its_place and seen.edge == 0)


def _gap(edge: Base, stretch: Segment) -> float:
    (ax, ay), (bx, by) = stretch
    return hypot((ax + bx) / 2 - edge.x, (ay + by) / 2 - edge.y)
