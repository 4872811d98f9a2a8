"""Who can shoot at whom."""

from collections.abc import Collection, Iterator
from math import hypot
from typing import NamedTuple

from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE
from rules.dba.features.kinds import FeatureKind
from rules.dba.fighting.line_of_fire import LANE, TARGET_WIDTH, all_round, battlements, perimeter, sight
from rules.dba.play.bases import TOUCH, Base, Segment
from rules.dba.play.contacts import near
from rules.dba.play.state import Element, State

RANGES: dict[Family | None, int] = {Family.Bw: 3, Family.WWg: 3, Family.Art: 5}
#: How far each may have moved in the bound and still shoot.
MOST_MOVED: dict[Family | None, int] = {Family.Bw: 1, Family.WWg: 1, Family.Art: 0}


class Target(NamedTuple):
    distance: float
    aside: float  # how far it is from straight ahead
    element: Element
    in_the_rear: bool


class _Box(NamedTuple):
    """How far an element reaches to either side of a shooting edge's middle, and ahead of it."""

    element: Element
    left: float
    right: float
    near: float
    far: float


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
    if held:
        around = [one for one in state.standing() if held.outline.near(one.base.cx, one.base.cy, reach + LANE + 1)]
    else:
        around = near(shooter.base, state.elements, reach + TARGET_WIDTH)
    enemies = [one for one in around if one.role is not shooter.role and one.id not in barred]
    found: dict[int, Target] = {}
    for edge in battlements(held.outline) if held else _shooting_edges(shooter):
        marks = [*_in_lane(enemies, edge, reach), *_garrisons(state, shooter, edge, barred)]
        ahead = _in_lane(around, edge, reach) if marks else []
        for box in marks:
            enemy = box.element
            if box.near <= reach + TOLERANCE:
                target = _target(state, shooter, edge, box, ahead)
                if target and (enemy.id not in found or target[:2] < found[enemy.id][:2]):
                    found[enemy.id] = target
    if not found or not is_on_firm_ground(state, shooter):
        return []
    exposed = (target for target in found.values() if not is_in_a_gully(state, target.element))
    return sorted(exposed, key=lambda target: (target.distance, target.aside, target.element.id))


def _shooting_edges(shooter: Element) -> list[Base]:
    return all_round(shooter.base) if shooter.troop.family is Family.WWg else [shooter.base]


def _in_lane(elements: list[Element], edge: Base, reach: float) -> list[_Box]:
    """Those that may be shot at or be in the way."""
    x, y, fx, fy = edge.x, edge.y, edge.fx, edge.fy
    furthest, widest, found = reach + TARGET_WIDTH, LANE + TOLERANCE, []
    for one in elements:
        base = one.base
        dx, dy = base.cx - x, base.cy - y
        ahead, aside = dx * fx + dy * fy, dx * fy - dy * fx
        if -base.radius < ahead < furthest + base.radius and abs(aside) < widest + base.radius:
            along, across = abs(base.fx * fx + base.fy * fy), abs(base.fx * fy - base.fy * fx)
            deep, wide = (along * base.depth + across) / 2, (across * base.depth + along) / 2
            if ahead + deep > TOUCH and ahead - deep < furthest and abs(aside) - wide <= widest:
                found.append(_Box(one, aside - wide, aside + wide, ahead - deep, ahead + deep))
    return found


def _garrisons(state: State, shooter: Element, edge: Base, barred: Collection[int]) -> Iterator[_Box]:
    reach = RANGES[shooter.troop.family]
    for held in state.ground.strongholds:
        if held.outline.near(edge.x, edge.y, reach + 0.5) and state.holder(held) is not shooter.role:
            occupant = state.occupant(held)
            if occupant and occupant.id not in barred:
                yield _Box(occupant, -LANE, LANE, 0, reach + TARGET_WIDTH)


def _target(state: State, shooter: Element, edge: Base, box: _Box, ahead: list[_Box]) -> Target | None:
    enemy, reach = box.element, RANGES[shooter.troop.family]
    own_place = state.stronghold_of(shooter) if shooter.place else None
    its_place = state.stronghold_of(enemy) if enemy.place else None
    shoots_over = shooter.troop.family is Family.Art
    left, right = min(box.left, -0.5) + TOUCH, max(box.right, 0.5) - TOUCH
    between = (one.element for one in ahead if one.near < box.far and one.right > left and one.left < right)
    blockers = tuple(
        one.base
        for one in between
        if one is not enemy and not (shoots_over and one.role is enemy.role and one.troop.family is Family.Ps)
    )
    if its_place:
        stretches = [one for one in perimeter(its_place.outline, TARGET_WIDTH) if _gap(edge, one) < reach + 1]
        edges = tuple(sorted(stretches, key=lambda stretch: _gap(edge, stretch)))
    else:
        front, right_flank, rear, left_flank = enemy.base.edges
        edges = rear, front, right_flank, left_flank
    seen = sight(state.ground, edge, reach, edges, blockers, (own_place, its_place))
    if not seen:
        return None
    aside = abs(edge.seen((enemy.base.cx, enemy.base.cy))[0])
    return Target(round(seen.distance, 3), round(aside, 3), enemy, not its_place and seen.edge == 0)


def _gap(edge: Base, stretch: Segment) -> float:
    (ax, ay), (bx, by) = stretch
    return hypot((ax + bx) / 2 - edge.x, (ay + by) / 2 - edge.y)
