"""Elements as their own player sees them: so far along his base edge, and so far ahead of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from shapely import Polygon

from rules.dba.armies.troops import Troop
from rules.dba.battle import Battle
from rules.dba.board import Edge, Point
from rules.dba.elements import FORWARD, PlacedElement, base_corners
from rules.dba.features.feature import rounded
from rules.dba.side import Element, Place, Role

#: An element this far behind the foremost one is in the second line.
SECOND_LINE = 1.2
# Every base depth is a whole number of twenty-fourths, and the offset keeps round numbers clear of a boundary.
_KEY_STEPS, _KEY_OFFSET = 24, 0.013

Key = tuple[int, int, int]


class Rank(Enum):
    FRONT = auto()
    SUPPORT = auto()  # directly behind a friend
    SECOND = auto()
    AWAY = auto()  # a garrison, or held back for a landing


class Spot(NamedTuple):
    """The middle of a front edge, and how many degrees it is turned from facing the enemy."""

    along: float
    ahead: float
    turn: float = 0


class Joints(NamedTuple):
    """Where a base meets its friends. Elements touch where two of these are equal."""

    front: Key
    left: Key
    right: Key
    rear: Key


class Leader(NamedTuple):
    """The element that another stands directly behind."""

    family: str
    spot: Spot


class Placement(NamedTuple):
    """An element in a place. `ally` is the number of the ally that it comes from, where that is settled."""

    troop: Troop
    general: bool
    rank: Rank
    spot: Spot = Spot(0, 0)
    depth: float = 0
    leader: Leader | None = None
    place: Place | None = None
    ally: int = 0

    @property
    def joints(self) -> Joints:
        return joints(self.spot, self.depth)


@lru_cache(8192)
def joints(spot: Spot, depth: float = 0) -> Joints:
    left, right, rear_right, rear_left = base_corners((spot.along, spot.ahead), spot.turn, depth)
    rear = (rear_left[0] + rear_right[0]) / 2, (rear_left[1] + rear_right[1]) / 2
    points = (spot.along, spot.ahead), left, right, rear
    return Joints(*((_steps(x), _steps(y), round(spot.turn) % 360) for x, y in points))


def _steps(length: float) -> int:
    return round(length * _KEY_STEPS + _KEY_OFFSET)


@dataclass(frozen=True, eq=False)
class SideView:
    """A side at its base edge."""

    battle: Battle
    role: Role
    edge: Edge

    @property
    def middle(self) -> float:
        return self.battle.size / 2

    def point(self, along: float, ahead: float) -> Point:
        return self.edge.place(along, ahead, self.battle.size)

    def rectangle(self, left: float, right: float, near: float, far: float) -> Polygon:
        return Polygon([self.point(x, y) for x, y in ((left, near), (right, near), (right, far), (left, far))])

    def base(self, spot: Spot, depth: float) -> Polygon:
        return _base(self.edge, self.battle.size, spot, depth)

    def spot_of(self, element: PlacedElement) -> Spot:
        along, ahead = self.edge.seen(element.front, self.battle.size)
        return Spot(round(along, 6), round(ahead, 6), (element.facing - FORWARD[self.edge]) % 360)

    def element(self, placement: Placement) -> Element:
        marks = {"type": placement.troop.code, "general": placement.general, "ally": bool(placement.ally)}
        if placement.place:
            return Element.model_validate(marks | {"place": placement.place})
        (front,) = rounded([self.point(placement.spot.along, placement.spot.ahead)], 4)
        position = {"front": front, "facing": FORWARD[self.edge], "depth": round(placement.depth, 4)}
        return Element.model_validate(marks | position)

    def placements_of(self, elements: Sequence[PlacedElement], front: float | None = None) -> list[Placement]:
        """Real elements, each with its rank. The front line is `front` ahead, or else at the foremost of them."""
        spots = {element: self.spot_of(element) for element in elements if not element.place}
        line = max((spot.ahead for spot in spots.values()), default=0) if front is None else front
        rears = {joints(spot, one.depth).rear: Leader(one.troop.family, spot) for one, spot in spots.items()}
        placements = []
        for element in elements:
            placement = Placement(
                element.troop, element.general, Rank.AWAY, place=element.place, ally=int(element.ally)
            )
            if spot := spots.get(element):
                leader = rears.get(joints(spot).front)
                rank = Rank.SUPPORT if leader else Rank.FRONT if spot.ahead > line - SECOND_LINE else Rank.SECOND
                placement = placement._replace(rank=rank, spot=spot, depth=element.depth, leader=leader)
            placements.append(placement)
        return placements


@lru_cache(8192)
def _base(edge: Edge, size: float, spot: Spot, depth: float) -> Polygon:
    return Polygon([edge.place(x, y, size) for x, y in base_corners((spot.along, spot.ahead), spot.turn, depth)])
