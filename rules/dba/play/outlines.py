"""Line segments, and the outlines of terrain made ready for quick questions."""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot, inf

from rules.dba.board import Point
from rules.dba.play.bases import TOUCH, Base, Segment, first_touch, point_gap

Bounds = tuple[float, float, float, float]  # west, south, east, north
_SIDES_IN_A_STRETCH = 6


def nearest_on(segment: Segment, point: Point) -> Point:
    (ax, ay), (bx, by) = segment
    dx, dy = bx - ax, by - ay
    share = ((point[0] - ax) * dx + (point[1] - ay) * dy) / (dx * dx + dy * dy or 1)
    share = 0 if share < 0 else 1 if share > 1 else share
    return ax + share * dx, ay + share * dy


def point_to_segment(point: Point, segment: Segment) -> float:
    x, y = nearest_on(segment, point)
    return hypot(point[0] - x, point[1] - y)


def segments_cross(one: Segment, other: Segment) -> bool:
    """Whether two segments that are not parallel have a point in common."""
    (ax, ay), (bx, by) = one
    (px, py), (qx, qy) = other
    ux, uy, vx, vy = bx - ax, by - ay, qx - px, qy - py
    across = ux * vy - uy * vx
    if not across:
        return False
    return 0 <= ((px - ax) * vy - (py - ay) * vx) / across <= 1 and 0 <= ((px - ax) * uy - (py - ay) * ux) / across <= 1


def segment_gap(one: Segment, other: Segment) -> float:
    if segments_cross(one, other):
        return 0.0
    return min(*(point_to_segment(end, other) for end in one), *(point_to_segment(end, one) for end in other))


def segment_enters(segment: Segment, base: Base) -> bool:
    """Whether a segment passes over a base. To run along its edge is not enough."""
    ahead, aside, across = _axes(base, 0, 0, segment)
    return abs(ahead[0]) < ahead[2] - TOUCH and abs(aside[0]) < aside[2] - TOUCH and abs(across[0]) < across[2] - TOUCH


def bounds_of(points: Iterable[Point]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


class Polyline:
    """Segments that join end to end, kept in short stretches so that a question looks only at those nearby."""

    __slots__ = ("_stretches", "sides")

    def __init__(self, sides: Iterable[Segment]) -> None:
        self.sides = tuple(sides)
        starts = range(0, len(self.sides), _SIDES_IN_A_STRETCH)
        stretches = [self.sides[start : start + _SIDES_IN_A_STRETCH] for start in starts]
        self._stretches = [(*bounds_of(end for side in sides for end in side), sides) for sides in stretches]

    def passes_within(self, point: Point, distance: float) -> bool:
        x, y = point
        sides = self._sides_in(x - distance, y - distance, x + distance, y + distance)
        return any(point_to_segment(point, side) <= distance for side in sides)

    def crossings(self, segment: Segment) -> list[Segment]:
        """The sides that a segment crosses."""
        (ax, ay), (bx, by) = segment
        sides = self._sides_in(min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))
        return [side for side in sides if segments_cross(segment, side)]

    def _sides_in(self, west: float, south: float, east: float, north: float) -> list[Segment]:
        found: list[Segment] = []
        for its_west, its_south, its_east, its_north, sides in self._stretches:
            if its_west <= east and its_east >= west and its_south <= north and its_north >= south:
                found += sides
        return found


class Outline(Polyline):
    """A simple polygon."""

    __slots__ = ("bounds", "points")

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = tuple(dict.fromkeys((float(x), float(y)) for x, y in points))
        self.bounds = bounds_of(self.points)
        super().__init__(zip(self.points, (*self.points[1:], self.points[0]), strict=True))

    def near(self, x: float, y: float, distance: float) -> bool:
        """A cheap first test. If it is false, no part of the polygon is so near to the point."""
        west, south, east, north = self.bounds
        return west - distance <= x <= east + distance and south - distance <= y <= north + distance

    def contains(self, point: Point) -> bool:
        x, y = point
        inside = False
        if self.near(x, y, 0):
            for _, south, east, north, sides in self._stretches:
                if south <= y <= north and x <= east:
                    for (ax, ay), (bx, by) in sides:
                        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
                            inside = not inside
        return inside

    def overlaps(self, base: Base) -> bool:
        """Whether a base is at least partly inside."""
        west, south, east, north = self.bounds
        _, _, _, depth, width, fx, fy, x, y, radius, _ = base
        if x + radius < west or x - radius > east or y + radius < south or y - radius > north:
            return False
        across, up = (abs(fx) * depth + abs(fy) * width) / 2, (abs(fy) * depth + abs(fx) * width) / 2
        if x + across < west or x - across > east or y + up < south or y - up > north:
            return False
        return self.contains((x, y)) or self._cuts(base)

    def covers(self, base: Base) -> bool:
        """Whether a base is wholly inside."""
        return self.contains((base.cx, base.cy)) and not self._cuts(base)

    def crossed_by(self, segment: Segment) -> bool:
        """Whether any part of a segment is inside."""
        return bool(self.crossings(segment)) or self.contains(segment[0])

    def run_to(self, base: Base, dx: float, dy: float, most: float) -> float:
        """How far a base can slide in a direction before it would cross the outline, if that is less than `most`.

        Otherwise it is infinite.
        """
        return min(self._runs_to(base, dx, dy, most), default=inf)

    def stops(self, base: Base, dx: float, dy: float, most: float) -> bool:
        """Whether a base that slides so far in a direction would cross the outline."""
        return next(self._runs_to(base, dx, dy, most), None) is not None

    def within(self, base: Base, distance: float) -> bool:
        """Whether a base is inside, or no further away than this."""
        reach = base.radius + distance
        if not self.near(base.cx, base.cy, reach):
            return False
        sides = self._sides_in(base.cx - reach, base.cy - reach, base.cx + reach, base.cy + reach)
        for side in sides:
            if point_to_segment((base.cx, base.cy), side) <= reach and _gap(base, side) <= distance:
                return True
        return self.overlaps(base)

    def gap(self, base: Base) -> float:
        return 0.0 if self.overlaps(base) else min(_gap(base, side) for side in self.sides)

    def touched_by(self, segment: Segment) -> bool:
        """Whether a segment touches the outline."""
        west, south, east, north = bounds_of(segment)
        sides = self._sides_in(west - TOUCH, south - TOUCH, east + TOUCH, north + TOUCH)
        return any(segment_gap(segment, side) <= TOUCH for side in sides)

    def nearest(self, point: Point) -> Point:
        """The point of the outline that is nearest to another."""
        return nearest_on(min(self.sides, key=lambda side: point_to_segment(point, side)), point)

    def _runs_to(self, base: Base, dx: float, dy: float, most: float) -> Iterator[float]:
        x, y, radius = base.cx, base.cy, base.radius
        if not self.near(x + dx * most / 2, y + dy * most / 2, radius + most / 2):
            return
        to_x, to_y = x + dx * most, y + dy * most
        box = min(x, to_x) - radius, min(y, to_y) - radius, max(x, to_x) + radius, max(y, to_y) + radius
        for side in self._sides_in(*box):
            (ax, ay), (bx, by) = side
            first, second = (ax - x) * dy - (ay - y) * dx, (bx - x) * dy - (by - y) * dx
            if (first > radius and second > radius) or (first < -radius and second < -radius):
                continue
            if (run := first_touch(_axes(base, dx, dy, side))) < most - TOUCH:
                yield run

    def _cuts(self, base: Base) -> bool:
        _, _, _, depth, width, fx, fy, x, y, _, _ = base
        across, up = (abs(fx) * depth + abs(fy) * width) / 2, (abs(fy) * depth + abs(fx) * width) / 2
        west, south, east, north = x - across, y - up, x + across, y + up
        for side in self._sides_in(west, south, east, north):
            (ax, ay), (bx, by) = side
            if (ax < west and bx < west) or (ax > east and bx > east):
                continue
            if not ((ay < south and by < south) or (ay > north and by > north)) and segment_enters(side, base):
                return True
        return False


def _gap(base: Base, side: Segment) -> float:
    return min(*(point_gap(base, end) for end in side), *(point_to_segment(corner, side) for corner in base.corners))


def _axes(base: Base, dx: float, dy: float, side: Segment) -> tuple[tuple[float, float, float], ...]:
    """The axes that may separate a sliding base from a segment, as `first_touch` takes them."""
    (ax, ay), (bx, by) = side
    _, _, _, depth, width, fx, fy, cx, cy, _, _ = base
    ox, oy, ux, uy = (ax + bx) / 2 - cx, (ay + by) / 2 - cy, bx - ax, by - ay
    length = hypot(ux, uy) or 1
    ahead, aside = abs(ux * fx + uy * fy), abs(ux * fy - uy * fx)
    return (
        (ox * fx + oy * fy, dx * fx + dy * fy, (depth + ahead) / 2),
        (ox * fy - oy * fx, dx * fy - dy * fx, (width + aside) / 2),
        ((ox * uy - oy * ux) / length, (dx * uy - dy * ux) / length, (depth * aside + width * ahead) / length / 2),
    )
