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

    def spot_of(self, stand: PlacedElement) -> Spot:
        along, ahead = self.edge.seen(stand.front, self.battle.size)
        return Spot(round(along, 6), round(ahead, 6), (stand.facing - FORWARD[self.edge]) % 360)

    def element(self, post: Placement) -> Element:
        marks = {"type": post.troop.code, "general": post.general, "ally": bool(post.ally)}
        if post.place:
            return Element.model_validate(marks | {"place": post.place})
        (front,) = rounded([self.point(post.spot.along, post.spot.ahead)], 4)
        position = {"front": front, "facing": FORWARD[self.edge], "depth": round(post.depth, 4)}
        return Element.model_validate(marks | position)

    def posts_of(self, stands: Sequence[PlacedElement], front: float | None = None) -> list[Placement]:
        """Real elements, each with its rank. The front line is `front` ahead, or else at the foremost of them."""
        spots = {stand: self.spot_of(stand) for stand in stands if not stand.place}
        line = max((spot.ahead for spot in spots.values()), default=0) if front is None else front
        rears = {joints(spot, stand.depth).rear: Leader(stand.troop.family, spot) for stand, spot in spots.items()}
        posts = []
        for stand in stands:
            post = Placement(stand.troop, stand.general, Rank.AWAY, place=stand.place, ally=int(stand.ally))
            if spot := spots.get(stand):
                leader = rears.get(joints(spot).front)
                rank = Rank.SUPPORT if leader else Rank.FRONT if spot.ahead > line - SECOND_LINE else Rank.SECOND
                post = post._replace(rank=rank, spot=spot, depth=stand.depth, leader=leader)
            posts.append(post)
        return posts


@lru_cache(8192)
def _base(edge: Edge, size: float, spot: Spot, depth: float) -> Polygon:
    return Polygon([edge.place(x, y, size) for x, y in base_corners((spot.along, spot.ahead), spot.turn, depth)])
