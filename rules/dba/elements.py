"""Elements as they stand on the table: real types, real bases."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from shapely import Polygon

from rules.dba.armies.lists import Fielded
from rules.dba.armies.notation.spelling import read_troop
from rules.dba.armies.troops import Troop
from rules.dba.battle import Battle
from rules.dba.board import Edge, Point
from rules.dba.features.feature import carried
from rules.dba.features.kinds import WALLED
from rules.dba.side import Element, Place, Role
from rules.errors import InputError

FORWARD = {Edge.SOUTH: 0, Edge.WEST: 90, Edge.NORTH: 180, Edge.EAST: 270}


class PlacedElement(NamedTuple):
    """An element with all that its file left out filled in. `number` counts from 1."""

    role: Role
    number: int
    troop: Troop
    general: bool
    ally: bool
    place: Place | None
    front: Point
    facing: float
    depth: float
    lands_at: tuple[float, float, float] | None = None

    @property
    def part(self) -> str:
        return f"{self.role}-{self.number}"

    @property
    def label(self) -> str:
        return f"the {self.role}'s {self.troop}{' general' if self.general else ''} (no. {self.number})"

    @property
    def fielded(self) -> Fielded:
        return Fielded(self.troop, self.general, self.ally)

    @property
    def shape(self) -> Polygon:
        return _base(self.front, self.facing, self.depth)

    @property
    def ashore(self) -> Polygon:
        """Its base where the player means it to land, which is empty if he has not said."""
        return _base(self.lands_at[:2], self.lands_at[2], self.depth) if self.lands_at else Polygon()


def base_corners(front: Point, facing: float, depth: float) -> tuple[Point, ...]:
    """Front left, front right, rear right, rear left."""
    return carried(((-0.5, 0), (0.5, 0), (0.5, -depth), (-0.5, -depth)), facing, front)


def edge_of(battle: Battle, role: Role) -> Edge | None:
    """A side's base edge: as given, or opposite the enemy's, or else the one that its camp and elements are at."""
    own, enemy = battle.side(role).edge, battle.side(role.enemy).edge
    if not (own or enemy):
        own, enemy = _nearest_edge(battle, role), _nearest_edge(battle, role.enemy)
    return enemy.opposite if enemy and not own else own


def elements_of(battle: Battle, role: Role) -> list[PlacedElement]:
    """A side's elements as deployed. One of a type that the edition lacks is read as the other edition has it."""
    forward = FORWARD[edge_of(battle, role) or Edge.SOUTH]
    side = battle.side(role)
    return [_placed(battle, role, number, stored, forward) for number, stored in enumerate(side.elements, 1)]


def after_swaps(elements: Sequence[PlacedElement], swaps: Sequence[Sequence[int]]) -> list[PlacedElement]:
    """Each of a pair takes the other's front edge and facing."""
    moved = list(elements)
    for first, second in swaps:
        one, other = moved[first - 1], moved[second - 1]
        for mover, to in ((one, other), (other, one)):
            moved[mover.number - 1] = mover._replace(front=to.front, facing=to.facing, place=to.place)
    return moved


def in_the_open(elements: Sequence[PlacedElement]) -> list[PlacedElement]:
    return [element for element in elements if element.place is None]


def _placed(battle: Battle, role: Role, number: int, stored: Element, forward: float) -> PlacedElement:
    try:
        (troop,) = read_troop(stored.type, battle.edition).troops
    except InputError:
        (troop,) = read_troop(stored.type, battle.edition.other).troops
    place = stored.place
    if place is Place.BUA and (walled := battle.pieces(*WALLED)):
        place = Place(walled[0].kind)
    facing = forward if stored.facing is None else stored.facing % 360
    depth = stored.depth or troop.depths(battle.scale)[0]
    front = stored.front or (0, 0)
    return PlacedElement(role, number, troop, stored.general, stored.ally, place, front, facing, depth, stored.lands_at)


def _nearest_edge(battle: Battle, role: Role) -> Edge | None:
    side = battle.side(role)
    points = [*side.camp, *(element.front for element in side.elements if element.front)]
    return min(Edge, key=lambda edge: sum(edge.seen(point, battle.size)[1] for point in points)) if points else None


@lru_cache(4096)
def _base(front: Point, facing: float, depth: float) -> Polygon:
    return Polygon(base_corners(front, facing, depth))
