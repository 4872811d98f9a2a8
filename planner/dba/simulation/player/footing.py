"""The ground under an element, and under a fight. Most elements stand still for bounds on end, so it is remembered."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from rules.dba.armies.troops import Troop
from rules.dba.features.kinds import Going
from rules.dba.fighting.high_ground import holds_a_bank, is_uphill
from rules.dba.moves.way.going import DEEP_RIVER, RIVER_MOVE, SLOW_RIVER
from rules.dba.options.reach import SHORT, ground_allows
from rules.dba.play.bases import Base, base_at
from rules.dba.play.ground import Area, Ground
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, facing_edge
from rules.dba.side import Role

_EDGE_DEPTH = 0.02
_ATTACKER_WITHIN = 1.5  # how far beyond an element's corners the base of its attacker may reach


class Terrain(NamedTuple):
    """The ground, and what the dice have made of it."""

    ground: Ground
    plough_rough: bool
    river_class: int | None

    @property
    def empty_table(self) -> State:
        return State(self.ground, (), plough_rough=self.plough_rough, river_class=self.river_class)


class Footing(NamedTuple):
    going: Going
    reach: float  # the longest move that begins or ends there


class Meeting(NamedTuple):
    """Where an attacker would stand, and whether he or his target would be uphill or on a bank."""

    footing: Footing
    is_higher: bool = False
    is_lower: bool = False


@lru_cache(8192)
def footing(terrain: Terrain, troop: Troop, base: Base) -> Footing:
    ground = terrain.ground
    going = ground.going(base, troop, terrain.plough_rough)
    if ground.road_under(base):
        return Footing(going, allowance(troop, Going.GOOD))
    if (terrain.river_class or 0) >= SLOW_RIVER:
        front = base_at(base.x, base.y, base.facing, _EDGE_DEPTH)
        if any(river.outline.overlaps(front) for river in ground.rivers):
            return Footing(going, RIVER_MOVE)
    return Footing(going, allowance(troop, going))


@lru_cache(8192)
def is_on_the_plain(terrain: Terrain, base: Base) -> bool:
    """Whether no terrain can matter to any attack on a base."""
    ground = terrain.ground
    slow = (area for area, _ in ground.slow_going(None, terrain.plough_rough))
    areas = (*slow, *ground.hills, *ground.rivers)
    return not any(area.outline.near(base.cx, base.cy, base.radius + _ATTACKER_WITHIN) for area in areas)


@lru_cache(16_384)
def meeting_ground(terrain: Terrain, troop: Troop, depth: float, target: Base, face: Face) -> Meeting:
    there = facing_edge(target, face, depth)
    under = footing(terrain, troop, there)
    if not (terrain.ground.hills or terrain.ground.rivers):
        return Meeting(under)
    state = terrain.empty_table
    one, other = Element(0, Role.DEFENDER, 0, troop, there), Element(1, Role.INVADER, 0, troop, target)
    is_higher = is_uphill(state, one, other) or holds_a_bank(state, one, other)
    return Meeting(
        under, is_higher, not is_higher and (is_uphill(state, other, one) or holds_a_bank(state, other, one))
    )


@lru_cache(8192)
def ground_ahead(terrain: Terrain, troop: Troop, base: Base) -> tuple[float, float, float]:
    """How far an element may go straight ahead, and how far it is to bad going and to a river that stops a line."""
    ground = terrain.ground
    pace = ground_allows(terrain.empty_table, [Element(0, Role.DEFENDER, 0, troop, base)])
    bad = [area for area, going in ground.slow_going(troop, terrain.plough_rough) if going is Going.BAD]
    deep = ground.rivers if (terrain.river_class or 0) >= DEEP_RIVER else ()
    return pace, _run_to(bad, base, pace), _run_to(deep, base, pace)


def _run_to(areas: Iterable[Area], base: Base, pace: float) -> float:
    run = inf
    for area in areas:
        if area.outline.overlaps(base):
            return 0
        run = min(run, area.outline.run_to(base, base.fx, base.fy, pace + SHORT))
    return max(run - SHORT, 0)
