"""The way that one element takes in a move, and what it passes over."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, hypot

from rules.dba.board import TOLERANCE
from rules.dba.play.bases import TOUCH, Base, base_at, faces, overlap, run_to_base, turn_between, within
from rules.dba.play.outlines import Outline
from rules.dba.play.state import Element

#: A shape, the direction in which it slides, and how far.
Slide = tuple[Base, float, float, float]

# The side of the square that stands for a turning base, as a share of its shorter side. It fits in at any angle.
_CORE = 0.7
_EDGE_DEPTH = 4 * TOUCH
_SAMPLE_STEP = 0.2


class Track:
    """An element's bases from the start of its move to the end, with a straight leg between each two.

    On a leg without a turn the whole base slides. On a leg with one we follow its front corners and its middle,
    because a rear corner may swing through anything. The `length` is that of the front corner that goes further.
    """

    __slots__ = ("_slides", "bases", "element", "end", "length", "start")

    def __init__(self, element: Element, bases: Sequence[Base], length: float | None = None) -> None:
        self.element, self.bases, self.start, self.end = element, bases, bases[0], bases[-1]
        self.length = _length(bases) if length is None else length
        self._slides: list[Slide] | None = None

    @property
    def slides(self) -> list[Slide]:
        if self._slides is None:
            self._slides = [slide for start, end in pairwise(self.bases) for slide in _slides(start, end)]
        return self._slides

    def may_reach(self, x: float, y: float, distance: float) -> bool:
        """A cheap first test. If it is false, the element never comes within this distance of the point."""
        start, end = self.start, self.end
        there_and_back = hypot(start.x - x, start.y - y) + hypot(end.x - x, end.y - y)
        return there_and_back <= self.length + 2 * (distance + start.depth + start.width / 2 + TOUCH)

    def hits(self, other: Base) -> bool:
        """Whether the element is over any part of a base on the way, or at the end."""
        if not self.may_reach(other.cx, other.cy, other.radius):
            return False
        return _runs_into(self.slides, other) or overlap(self.end, other)

    def enters(self, outline: Outline) -> bool:
        """Whether any part of the element is inside an outline at any time."""
        start, end = self.start, self.end
        if not outline.near((start.x + end.x) / 2, (start.y + end.y) / 2, self.length / 2 + start.depth + 0.5):
            return False
        return outline.overlaps(start) or outline.overlaps(end) or self.crosses(outline)

    def crosses(self, outline: Outline) -> bool:
        """Whether it `enters` an outline that it is outside at both ends."""
        return any(shape.radius and outline.stops(shape, dx, dy, length) for shape, dx, dy, length in self.slides)

    def comes_within(self, other: Base, distance: float) -> bool:
        if not self.may_reach(other.cx, other.cy, other.radius + distance):
            return False
        return any(within(base, other, distance) for base in self.ground_covered())

    def ground_covered(self) -> list[Base]:
        """Rectangles that together cover the way."""
        return list(self.samples(_SAMPLE_STEP))

    def samples(self, step: float) -> Iterator[Base]:
        """The start, the end, and bases between them that are no further apart than this."""
        yield self.start
        for start, end in pairwise(self.bases):
            dx, dy, turn = end.x - start.x, end.y - start.y, turn_between(start.facing, end.facing)
            steps = ceil(_length((start, end)) / step)
            for share in (number / steps for number in range(1, steps)):
                yield base_at(start.x + dx * share, start.y + dy * share, start.facing + turn * share, start.depth)
            yield end

    def is_straight_ahead(self) -> bool:
        return self._is_straight(1)

    def is_straight_back(self) -> bool:
        return self._is_straight(-1)

    def travelled(self, order: int) -> Element:
        """The element at the end of its way, with the move on its record."""
        one = self.element
        return Element(
            one.id,
            one.role,
            one.number,
            one.troop,
            self.end,
            general=one.general,
            ally=one.ally,
            dismounts_to=one.dismounts_to,
            moves=one.moves + 1,
            moved=one.moved + max(self.length, TOLERANCE),  # Only dismounting is a move of no distance.
            order=order,
        )

    def of_front_edge(self) -> "Track":
        return Track(self.element, [front_edge_of(base) for base in self.bases], self.length)

    def _is_straight(self, sign: int) -> bool:
        right, ahead = self.start.seen((self.end.x, self.end.y))
        return abs(right) <= TOUCH and abs(sign * ahead - self.length) <= TOUCH and faces(self.start, self.end)


class TrackAhead(Track):
    """The commonest track, straight ahead. All the ground that it covers is one rectangle."""

    __slots__ = ("_covered",)

    def __init__(self, element: Element, start: Base, end: Base, length: float) -> None:
        super().__init__(element, (start, end), length)
        self._covered: Base | None = None

    @property
    def covered(self) -> Base:
        if self._covered is None:
            self._covered = base_at(self.end.x, self.end.y, self.end.facing, self.end.depth + self.length)
        return self._covered

    def hits(self, other: Base) -> bool:
        return overlap(self.covered, other)

    def enters(self, outline: Outline) -> bool:
        return outline.overlaps(self.covered)

    def ground_covered(self) -> list[Base]:
        return [self.covered]

    def is_straight_ahead(self) -> bool:
        return True


def track_to(element: Element, start: Base, end: Base) -> Track:
    """The straight way from one base to another."""
    track = Track(element, (start, end))
    return TrackAhead(element, start, end, track.length) if track.is_straight_ahead() else track


def first_in_the_way(start: Base, end: Base, others: Iterable[Base]) -> Base | None:
    """The first of these that a base runs into on one leg, between two places where it is clear of them all."""
    x, y, own_radius = start.cx, start.cy, start.radius
    dx, dy = end.cx - x, end.cy - y
    length = hypot(dx, dy)
    dx, dy = (dx / length, dy / length) if length else (1, 0)
    slides = _slides(start, end)
    for other in others:
        east, north, reach = other.cx - x, other.cy - y, own_radius + other.radius
        is_near = -reach <= east * dy - north * dx <= reach and -reach <= east * dx + north * dy <= length + reach
        if is_near and _runs_into(slides, other):
            return other
    return None


def _runs_into(slides: Iterable[Slide], other: Base) -> bool:
    """Most slides pass to one side of a base, or stop short of it, and that is seen without the full test."""
    _, _, _, depth, width, fx, fy, x, y, _, _ = other
    for shape, dx, dy, length in slides:
        east, north, radius = x - shape.cx, y - shape.cy, shape.radius
        along, across = abs(fx * dx + fy * dy) / 2, abs(fx * dy - fy * dx) / 2
        if abs(east * dy - north * dx) > radius + width * along + depth * across - TOUCH:
            continue
        reach = radius + depth * along + width * across
        if -reach <= east * dx + north * dy <= length + reach and run_to_base(shape, dx, dy, other) < length - TOUCH:
            return True
    return False


def front_edge_of(base: Base) -> Base:
    """The front edge as a base that is just deep enough to overlap something."""
    return base_at(base.x, base.y, base.facing, _EDGE_DEPTH)


def _length(bases: Sequence[Base]) -> float:
    left = right = 0.0
    for start, end in pairwise(bases):
        (ax, ay), (bx, by), _, _ = start.corners
        (px, py), (qx, qy), _, _ = end.corners
        left, right = left + hypot(px - ax, py - ay), right + hypot(qx - bx, qy - by)
    return max(left, right)


def _slides(start: Base, end: Base) -> list[Slide]:
    if faces(start, end):
        ways = [(start, end.x - start.x, end.y - start.y)]
    else:
        left, right, core = _turning_shapes(start)
        (left_x, left_y), (right_x, right_y), _, _ = end.corners
        ways = [
            (core, end.cx - start.cx, end.cy - start.cy),
            (left, left_x - left.x, left_y - left.y),
            (right, right_x - right.x, right_y - right.y),
        ]
    return [(shape, dx / length, dy / length, length) for shape, dx, dy in ways if (length := hypot(dx, dy)) > TOUCH]


@lru_cache(1024)
def _turning_shapes(base: Base) -> tuple[Base, Base, Base]:
    """The two front corners of a base, and the square that stands for its middle."""
    side = _CORE * min(base.depth, base.width)
    core = base_at(base.cx + base.fx * side / 2, base.cy + base.fy * side / 2, base.facing, side, side)
    return base_at(*base.corners[0], base.facing, 0, 0), base_at(*base.corners[1], base.facing, 0, 0), core
