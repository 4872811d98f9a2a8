"""Bases as rectangles at any angle, in plain floats, because whole battles are played on them many times a second.

There are two tolerances. A distance meets a rule's limit within `TOLERANCE`. Bases touch, and corners meet, within
the wider `TOUCH`, and an overlap that is no deeper is none. So a line holds together after a file has rounded it.
"""

from collections.abc import Sequence
from math import cos, hypot, inf, radians, sin
from typing import NamedTuple

from rules.dba.board import Point

TOUCH = 0.005
#: Facings that differ by no more degrees than this are the same.
SAME_FACING = 0.25

Segment = tuple[Point, Point]


class Base(NamedTuple):
    """A rectangle with a front. Make one with `base_at`, which works out all but the first five fields.

    Bases are made with `tuple.__new__` where speed matters, which takes half the time of calling the class.
    """

    x: float  # the middle of the front edge
    y: float
    facing: float  # degrees clockwise from north
    depth: float
    width: float
    fx: float  # one BW straight ahead; to the right is (fy, -fx)
    fy: float
    cx: float  # the centre
    cy: float
    radius: float  # from the centre to a corner
    corners: tuple[Point, Point, Point, Point]  # front left, front right, rear right, rear left

    @property
    def front(self) -> Point:
        return self.x, self.y

    @property
    def front_edge(self) -> Segment:
        return self.corners[0], self.corners[1]

    @property
    def edges(self) -> tuple[Segment, Segment, Segment, Segment]:
        """Front, right, rear and left."""
        a, b, c, d = self.corners
        return (a, b), (b, c), (c, d), (d, a)

    def at(self, right: float, ahead: float) -> Point:
        """The point so far to the right of the middle of the front edge, and so far ahead of it."""
        return self.x + right * self.fy + ahead * self.fx, self.y - right * self.fx + ahead * self.fy

    def seen(self, point: Point) -> Point:
        """The inverse of `at`."""
        dx, dy = point[0] - self.x, point[1] - self.y
        return dx * self.fy - dy * self.fx, dx * self.fx + dy * self.fy

    def shifted(self, dx: float, dy: float) -> "Base":
        x, y, facing, depth, width, fx, fy, cx, cy, radius, ((ax, ay), (bx, by), (px, py), (qx, qy)) = self
        corners = (ax + dx, ay + dy), (bx + dx, by + dy), (px + dx, py + dy), (qx + dx, qy + dy)
        return tuple.__new__(Base, (x + dx, y + dy, facing, depth, width, fx, fy, cx + dx, cy + dy, radius, corners))

    def advanced(self, distance: float) -> "Base":
        """Moved straight ahead, or straight back if the distance is negative."""
        return self.shifted(self.fx * distance, self.fy * distance)

    def turned(self, degrees: float, pivot: Point) -> "Base":
        """Turned clockwise round a point."""
        c, s = cos(radians(degrees)), sin(radians(degrees))
        dx, dy = self.x - pivot[0], self.y - pivot[1]
        x, y = pivot[0] + dx * c + dy * s, pivot[1] - dx * s + dy * c
        return base_at(x, y, self.facing + degrees, self.depth, self.width)

    def turned_about(self) -> "Base":
        """On the same ground, facing the other way."""
        return base_at(*self.at(0, -self.depth), self.facing + 180, self.depth, self.width)


def base_at(x: float, y: float, facing: float, depth: float, width: float = 1.0) -> Base:
    facing %= 360
    angle = radians(facing)
    fx, fy = sin(angle), cos(angle)
    rx, ry, bx, by = fy * width / 2, -fx * width / 2, fx * depth, fy * depth
    corners = (x - rx, y - ry), (x + rx, y + ry), (x + rx - bx, y + ry - by), (x - rx - bx, y - ry - by)
    fields = x, y, facing, depth, width, fx, fy, x - bx / 2, y - by / 2, hypot(width, depth) / 2, corners
    return tuple.__new__(Base, fields)


def turn_between(facing: float, other: float) -> float:
    """The degrees clockwise from one facing to another, from -180 up to 180."""
    return (other - facing + 180) % 360 - 180


def faces(one: Base, other: Base, turn: float = 0) -> bool:
    """Whether `other` faces as `one` would after turning so many degrees clockwise."""
    return -SAME_FACING <= (other.facing - one.facing - turn + 180) % 360 - 180 <= SAME_FACING


def meet(one: Point, other: Point) -> bool:
    return hypot(one[0] - other[0], one[1] - other[1]) <= TOUCH


def may_be_within(one: Base, other: Base, distance: float) -> bool:
    """A cheap first test. If it is false, the bases are further apart than that."""
    return hypot(one.cx - other.cx, one.cy - other.cy) <= one.radius + other.radius + distance + TOUCH


def separation(one: Base, other: Base) -> float:
    """The widest gap along the direction of any edge. It is negative by the depth of an overlap."""
    _, _, _, depth, width, fx, fy, cx, cy, _, _ = one
    _, _, _, its_depth, its_width, gx, gy, ox, oy, _, _ = other
    dx, dy = 2 * (ox - cx), 2 * (oy - cy)
    c, s = abs(fx * gx + fy * gy), abs(fx * gy - fy * gx)
    doubled = max(
        abs(dx * fx + dy * fy) - depth - its_depth * c - its_width * s,
        abs(dx * fy - dy * fx) - width - its_depth * s - its_width * c,
        abs(dx * gx + dy * gy) - its_depth - depth * c - width * s,
        abs(dx * gy - dy * gx) - its_width - depth * s - width * c,
    )
    return doubled / 2


def overlap(one: Base, other: Base) -> bool:
    """Whether two bases share ground. Touching is not overlapping."""
    return hypot(one.cx - other.cx, one.cy - other.cy) < one.radius + other.radius and separation(one, other) < -TOUCH


def first_overlapped(base: Base, east: float, north: float, others: Sequence[Base]) -> Base | None:
    """The first of these that a base would `overlap` if it were shifted so far. It is for trying many places."""
    _, _, _, depth, width, fx, fy, cx, cy, radius, _ = base
    cx, cy, least = cx + east, cy + north, -2 * TOUCH
    for other in others:
        dx, dy = other.cx - cx, other.cy - cy
        if hypot(dx, dy) >= radius + other.radius:
            continue
        _, _, _, its_depth, its_width, gx, gy, _, _, _, _ = other
        dx, dy = 2 * dx, 2 * dy
        c, s = abs(fx * gx + fy * gy), abs(fx * gy - fy * gx)
        if (
            abs(dx * gx + dy * gy) - its_depth - depth * c - width * s < least
            and abs(dx * gy - dy * gx) - its_width - depth * s - width * c < least
            and abs(dx * fx + dy * fy) - depth - its_depth * c - its_width * s < least
            and abs(dx * fy - dy * fx) - width - its_depth * s - its_width * c < least
        ):
            return other
    return None


def touch(one: Base, other: Base) -> bool:
    """Whether two bases touch or overlap, if only at a corner."""
    return may_be_within(one, other, 0) and separation(one, other) <= TOUCH


def point_gap(base: Base, point: Point) -> float:
    """The distance from a base to a point, which is 0 inside it."""
    dx, dy = point[0] - base.cx, point[1] - base.cy
    aside = abs(dx * base.fy - dy * base.fx) - base.width / 2
    ahead = abs(dx * base.fx + dy * base.fy) - base.depth / 2
    return hypot(aside if aside > 0 else 0, ahead if ahead > 0 else 0)


def gap(one: Base, other: Base) -> float:
    """The distance between the nearest points of two bases."""
    if separation(one, other) <= 0:
        return 0.0
    return min([point_gap(one, corner) for corner in other.corners] + [point_gap(other, at) for at in one.corners])


def within(one: Base, other: Base, distance: float) -> bool:
    """Whether the nearest points of two bases are no further apart than this. The caller adds any tolerance."""
    centres = hypot(one.cx - other.cx, one.cy - other.cy)
    if centres <= distance:
        return True
    if centres > one.radius + other.radius + distance or separation(one, other) > distance:
        return False
    return gap(one, other) <= distance


def run_to_base(base: Base, dx: float, dy: float, other: Base) -> float:
    """How far a base can slide in the direction (dx, dy), a unit vector, before `other` stops it.

    It is infinite if the base misses the other, or only brushes along it.
    """
    _, _, _, depth, width, fx, fy, cx, cy, radius, _ = base
    _, _, _, its_depth, its_width, gx, gy, ox, oy, its_radius, _ = other
    ox, oy = ox - cx, oy - cy
    if abs(ox * dy - oy * dx) > radius + its_radius:
        return inf
    c, s = abs(fx * gx + fy * gy), abs(fx * gy - fy * gx)
    axes = (
        (ox * fx + oy * fy, dx * fx + dy * fy, (depth + its_depth * c + its_width * s) / 2),
        (ox * fy - oy * fx, dx * fy - dy * fx, (width + its_depth * s + its_width * c) / 2),
        (ox * gx + oy * gy, dx * gx + dy * gy, (its_depth + depth * c + width * s) / 2),
        (ox * gy - oy * gx, dx * gy - dy * gx, (its_width + depth * s + width * c) / 2),
    )
    return first_touch(axes)


def first_touch(axes: Sequence[tuple[float, float, float]]) -> float:
    """The separating axis test for a shape that slides: how far it goes until it touches what it would then enter.

    For each axis we are given the offset of the obstacle, the shape's speed, and the offset at which they touch.
    """
    enters, leaves, touches = -inf, inf, 0.0
    for offset, speed, reach in axes:
        if speed < 0:
            offset, speed = -offset, -speed
        if speed < 1e-9:
            if abs(offset) >= reach - TOUCH:
                return inf
            continue
        start, end = (offset - reach + TOUCH) / speed, (offset + reach - TOUCH) / speed
        if start > enters:
            enters, touches = start, (offset - reach) / speed
        if end < leaves:
            leaves = end
    if enters >= leaves or leaves <= 0:
        return inf
    return touches if touches > 0 else 0.0


def on_table(base: Base, size: float) -> bool:
    if base.radius <= base.cx <= size - base.radius and base.radius <= base.cy <= size - base.radius:
        return True
    return all(-TOUCH <= x <= size + TOUCH and -TOUCH <= y <= size + TOUCH for x, y in base.corners)


def run_to_table_edge(base: Base, dx: float, dy: float, size: float) -> float:
    """How far a base can slide in a direction before it would leave the table."""
    run = inf
    for centre, speed, ahead, aside in ((base.cx, dx, base.fx, base.fy), (base.cy, dy, base.fy, base.fx)):
        if abs(speed) > 1e-4:
            room = (size - centre if speed > 0 else centre) - (abs(ahead) * base.depth + abs(aside) * base.width) / 2
            run = min(run, room / abs(speed))
    return max(run, 0.0)


def corner_travel(start: Base, end: Base) -> float:
    """How far the front corner that moves further goes, in a straight line."""
    (ax, ay), (bx, by), _, _ = start.corners
    (px, py), (qx, qy), _, _ = end.corners
    return max(hypot(px - ax, py - ay), hypot(qx - bx, qy - by))
