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
from rules.dba.combat.contact import Joints, Leader, Spot, joints
from rules.dba.elements import FORWARD, PlacedElement, base_corners
from rules.dba.features.feature import rounded
from rules.dba.side import Element, Place, Role

#: An element this far behind the foremost one is in the second line.
SECOND_LINE = 1.2


class Rank(Enum):
    FRONT = auto()
    SUPPORT = auto()  # directly behind a friend
    SECOND = auto()
    AWAY = auto()  # a garrison, or held back for a landing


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
        return self.edge.rectangle(left, right, near, far, self.battle.size)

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
            ally = 1 if element.ally else 0
            placement = Placement(element.troop, element.general, Rank.AWAY, place=element.place, ally=ally)
            if spot := spots.get(element):
                leader = rears.get(joints(spot).front)
                own_line = Rank.FRONT if spot.ahead > line - SECOND_LINE else Rank.SECOND
                rank = Rank.SUPPORT if leader else own_line
                placement = placement._replace(rank=rank, spot=spot, depth=element.depth, leader=leader)
            placements.append(placement)
        return placements


@lru_cache(8192)
def _base(edge: Edge, size: float, spot: Spot, depth: float) -> Polygon:
    return Polygon([edge.place(x, y, size) for x, y in base_corners((spot.along, spot.ahead), spot.turn, depth)])
