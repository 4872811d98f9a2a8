"""Whether a shooting edge has a clear shot at an edge of a target."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, ceil, degrees, dist, hypot
from typing import NamedTuple

from shapely import LinearRing

from rules.dba.board import TOLERANCE, Point
from rules.dba.features.kinds import FeatureKind
from rules.dba.play.bases import TOUCH, Base, Segment, base_at
from rules.dba.play.ground import Ground, Stronghold
from rules.dba.play.outlines import Outline, bounds_of, point_to_segment, segments_cross
from rules.dba.side import Place

LANE = 1.5  # to either side of the middle of the shooting edge
TARGET_WIDTH = 0.5
DEPTH_OF_COVER = 0.5
COVER = (
    FeatureKind.DIFFICULT_HILL,
    FeatureKind.WOOD,
    FeatureKind.OASIS,
    FeatureKind.DUNES,
    FeatureKind.HAMLET,
    FeatureKind.EDIFICE,
)
# A part of an edge is looked for at both ends of what lies in the lane, and in steps of at most this between them.
_STEP = 0.125
_PERIMETER_STEP = 0.25


class Sight(NamedTuple):
    distance: float
    edge: int  # which of the target's edges


@lru_cache(4096)
def sight(
    ground: Ground,
    shooter: Base,
    reach: float,
    edges: tuple[Segment, ...],
    blockers: tuple[Base, ...],
    ends: tuple[Stronghold | None, Stronghold | None],
) -> Sight | None:
    """The first of the target's `edges`, which run clockwise, that the front edge of `shooter` can hit.

    `ends` are the places that the shooter and the target are in, if any. Those block nothing.
    """
    for index, edge in enumerate(edges):
        for part, distance in _parts_in_lane(shooter, edge):
            if distance <= reach + TOLERANCE:
                field = (*shooter.front_edge, *part)
                if not (blockers and _is_blocked(field, blockers)) and not _is_hidden(ground, field, ends):
                    return Sight(distance, index)
    return None


def all_round(base: Base) -> list[Base]:
    """The shooting edges of a war wagon: every BW of its edges."""
    found = [base, base.turned_about()]
    steps = ceil(max(base.depth - 1, 0) / (2 * _PERIMETER_STEP))
    for step in range(steps + 1):
        back = 0.5 + step * (base.depth - 1) / steps if steps else base.depth / 2
        found += [base_at(*base.at(side / 2, -back), base.facing + side * 90, 1) for side in (1, -1)]
    return found


@lru_cache(64)
def perimeter(outline: Outline, length: float) -> tuple[Segment, ...]:
    """Stretches of this length all round a place, clockwise."""
    ring = LinearRing(outline.points)
    ring = ring.reverse() if ring.is_ccw else ring
    starts = (step * _PERIMETER_STEP for step in range(ceil(ring.length / _PERIMETER_STEP)))
    ends = ((ring.interpolate(start), ring.interpolate((start + length) % ring.length)) for start in starts)
    return tuple(((first.x, first.y), (last.x, last.y)) for first, last in ends)


@lru_cache(64)
def battlements(outline: Outline) -> tuple[Base, ...]:
    """The shooting edges of a garrison: every BW of its perimeter, facing out."""
    return tuple(
        base_at((ax + bx) / 2, (ay + by) / 2, degrees(atan2(ay - by, bx - ax)), TOUCH, hypot(bx - ax, by - ay))
        for (ax, ay), (bx, by) in perimeter(outline, 1)
    )


def _parts_in_lane(shooter: Base, edge: Segment) -> Iterator[tuple[Segment, float]]:
    """The whole of a short edge or half BWs of a longer one, with their ranges. The edge must face the shooter."""
    (ax, ay), (bx, by) = shooter.seen(edge[0]), shooter.seen(edge[1])
    dx, dy = bx - ax, by - ay
    length, half = hypot(dx, dy), shooter.width / 2
    if dy * ax + abs(dy) * half - dx * ay <= TOUCH * length:
        return
    first, last = 0.0, 1.0
    for room, closing in ((LANE - ax, dx), (LANE + ax, -dx), (ay, -dy)):
        if closing > 1e-9:
            last = min(last, (room + TOLERANCE) / closing)
        elif closing < -1e-9:
            first = max(first, (room + TOLERANCE) / closing)
        elif room < -TOLERANCE:
            return
    share = min(TARGET_WIDTH / length, 1)
    spare = last - first - share
    if spare < -1e-9:
        return
    steps = ceil(spare * length / _STEP - TOLERANCE)
    starts = [first + spare * step / steps for step in range(steps + 1)] if steps > 0 else [first]
    starts.sort(key=lambda start: hypot(ax + dx * (start + share / 2), ay + dy * (start + share / 2)))
    for start in starts:
        seen = (ax + dx * start, ay + dy * start), (ax + dx * (start + share), ay + dy * (start + share))
        yield (_along(edge, start), _along(edge, start + share)), _range(half, seen)


def _range(half: float, seen: Segment) -> float:
    """From a shooting edge of twice this width, to a segment that lies ahead of it."""
    (ax, ay), (bx, by) = seen
    least = min(hypot(max(abs(ax) - half, 0), ay), hypot(max(abs(bx) - half, 0), by))
    if abs(ay - by) < 1e-9:
        return least if min(ax, bx) > -half or max(ax, bx) < half else ay
    return min(least, point_to_segment((-half, 0), seen), point_to_segment((half, 0), seen))


def _along(segment: Segment, share: float) -> Point:
    (ax, ay), (bx, by) = segment
    return ax + (bx - ax) * share, ay + (by - ay) * share


def _is_blocked(field: Sequence[Point], blockers: Sequence[Base]) -> bool:
    """Whether any part of a base is in the field of fire, whose corners run anticlockwise."""
    sides = []
    for (ax, ay), (bx, by) in pairwise((*field, field[0])):
        if length := hypot(bx - ax, by - ay):
            nx, ny = (ay - by) / length, (bx - ax) / length
            sides.append((nx, ny, nx * ax + ny * ay + TOUCH))
    for base in blockers:
        (ax, ay), (bx, by), (px, py), (qx, qy) = base.corners
        for nx, ny, limit in sides:
            if max(nx * ax + ny * ay, nx * bx + ny * by, nx * px + ny * py, nx * qx + ny * qy) <= limit:
                break
        else:
            west, south, east, north = bounds_of(map(base.seen, field))
            half = base.width / 2 - TOUCH
            if west < half and east > -half and south < -TOUCH and north > TOUCH - base.depth:
                return True
    return False


def _is_hidden(ground: Ground, field: Sequence[Point], ends: tuple[Stronghold | None, Stronghold | None]) -> bool:
    """An edge is wholly beyond something if that cuts the lines between the ends of the edges and their middles."""
    left, right, its_left, its_right = field
    middles = _along((left, right), 0.5), _along((its_left, its_right), 0.5)
    return all(_is_cut(ground, line, ends) for line in (middles, (left, its_right), (right, its_left)))


def _is_cut(ground: Ground, line: Segment, ends: tuple[Stronghold | None, Stronghold | None]) -> bool:
    length = dist(*line)
    if length <= 2 * TOUCH:
        return False
    inner = _along(line, TOUCH / length), _along(line, 1 - TOUCH / length)
    x, y = _along(line, 0.5)
    for area in ground.features:
        if area.outline.near(x, y, length / 2):
            if area.crest and segments_cross(inner, area.crest):
                return True
            if area.kind in COVER and _share_inside(area.outline, line) * length >= DEPTH_OF_COVER - TOLERANCE:
                return True
    walls = (held for held in ground.strongholds if held.place is not Place.CAMP and held not in ends)
    return any(held.outline.crossed_by(inner) for held in walls)


def _share_inside(outline: Outline, line: Segment) -> float:
    if not outline.crossed_by(line):
        return 0
    (ax, ay), (bx, by) = line
    dx, dy = bx - ax, by - ay
    cuts = [0.0, 1.0]
    offsets = [dx * (y - ay) - dy * (x - ax) for x, y in outline.points]
    for side, before, after in zip(outline.sides, offsets, (*offsets[1:], offsets[0]), strict=True):
        if (before > 0) != (after > 0):
            x, y = _along(side, before / (before - after))
            if 0 < (share := ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)) < 1:
                cuts.append(share)
    stretches = pairwise(sorted(cuts))
    return sum(end - start for start, end in stretches if outline.contains(_along(line, (start + end) / 2)))
