"""The square board, its edges and its quarters. Lengths are base widths, from the south-west corner."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from shapely import LineString, Polygon, box
from shapely.geometry.base import BaseGeometry

from rules.models import one_of

Point = tuple[float, float]

#: "At least" and "at most" allow this much.
TOLERANCE = 0.001
USUAL_SIZE = 15
QUARTERS = (1, 2, 3, 4)
#: The rolls that name no quarter.
DEFENDER_PICKS, INVADER_PICKS = 5, 6


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def opposite(self) -> "Edge":
        return self._turned(2)

    @property
    def flanks(self) -> tuple["Edge", "Edge"]:
        """The edges to the left and right of a player who sits at this one."""
        return self._turned(1), self._turned(3)

    @property
    def quarters(self) -> tuple[int, int]:
        return self._index + 1, (self._index + 1) % 4 + 1

    def place(self, along: float, depth: float, size: float) -> Point:
        """The point `along` this edge from its player's left, and `depth` in from it."""
        points = (size - along, size - depth), (size - depth, along), (along, depth), (depth, size - along)
        return points[self._index]

    def seen(self, point: Point, size: float) -> Point:
        """The inverse of `place`: how far along this edge a point is, and how far in."""
        x, y = point
        return ((size - x, size - y), (y, size - x), (x, y), (size - y, x))[self._index]

    def line(self, size: float) -> LineString:
        return LineString([self.place(0, 0, size), self.place(size, 0, size)])

    def rectangle(self, left: float, right: float, near: float, far: float, size: float) -> Polygon:
        return Polygon([self.place(x, y, size) for x, y in ((left, near), (right, near), (right, far), (left, far))])

    def band(self, near: float, far: float, size: float) -> Polygon:
        """The ground between two distances from this edge."""
        return self.rectangle(0, size, near, far, size)

    def reach(self, shape: BaseGeometry, size: float) -> tuple[float, float]:
        """The least and the greatest distance of a shape from this edge. Off the board is negative."""
        west, south, east, north = shape.bounds
        near, far = sorted(self.seen(corner, size)[1] for corner in ((west, south), (east, north)))
        return near, far

    @cached_property
    def _index(self) -> int:
        return list(Edge).index(self)

    def _turned(self, right_angles: int) -> "Edge":
        return list(Edge)[(self._index + right_angles) % 4]


AnEdge = Annotated[Edge, one_of(Edge, "edge")]


def outer_edges(quarter: int) -> tuple[Edge, Edge]:
    """North or south, then east or west."""
    return Edge.NORTH if quarter in (1, 2) else Edge.SOUTH, Edge.EAST if quarter in (2, 3) else Edge.WEST


def quarter_name(quarter: int) -> str:
    return "-".join(outer_edges(quarter))


def quarter_square(quarter: int, size: float) -> Polygon:
    half = size / 2
    x = half if quarter in Edge.EAST.quarters else 0
    y = half if quarter in Edge.NORTH.quarters else 0
    return box(x, y, x + half, y + half)


def quarter_shares(shape: BaseGeometry, size: float) -> dict[int, float]:
    """The area of a shape in each quarter that it enters, the largest first."""
    squares = {quarter: quarter_square(quarter, size) for quarter in QUARTERS}
    shares = {quarter: shape.intersection(square).area for quarter, square in squares.items() if overlap(shape, square)}
    return dict(sorted(shares.items(), key=lambda item: -round(item[1], 6)))


def depth_at(shape: BaseGeometry, edge: Edge, along: float, size: float) -> float:
    """How far in from `edge` a shape reaches, at one place along it."""
    along = min(max(along, TOLERANCE / 10), size - TOLERANCE / 10)
    cut = shape.intersection(LineString([edge.place(along, 0, size), edge.place(along, size, size)]))
    return 0 if cut.is_empty else edge.reach(cut, size)[1]


def overlap(one: BaseGeometry, other: BaseGeometry) -> bool:
    """Whether two shapes share ground. Touching is not overlapping."""
    return one.intersects(other) and not one.intersection(other).buffer(-TOLERANCE / 2).is_empty


def bw(length: float) -> str:
    """A length for a message. One that nearly meets a round limit keeps the digit that shows the miss."""
    digits = 3 if abs(length - round(length * 8) / 8) < 0.006 else 2
    return f"{round(length, digits) + 0.0:g}"
