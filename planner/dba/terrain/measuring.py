"""The few points at which to measure a shore, river or road, so that straight stretches between them will do."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon, get_coordinates
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points, substring

from rules.dba.battle import Battle, Piece
from rules.dba.board import QUARTERS, TOLERANCE, Edge, Point, depth_at, overlap, quarter_square
from rules.dba.editions import Edition
from rules.dba.features.kinds import LINES, FeatureKind
from rules.dba.terrain.limits import limits_of

#: A straight stretch strays no further than this from the true course, in base widths.
MOST_STRAY = 0.3
_SPACING, _MOST_SPACINGS = 0.25, 100  # of the places along a stretch at which it may be split
_NUDGES = sorted(product(range(-2, 3), repeat=2), key=lambda nudge: math.hypot(*nudge))  # in marks of the tape


class Course(NamedTuple):
    """Points in order, each as its distances from two edges of the board."""

    edges: tuple[Edge, Edge]
    distances: tuple[Point, ...]

    def points(self, size: float) -> list[Point]:
        return [_on_board(each, self.edges, size) for each in self.distances]


class _Hazard(NamedTuple):
    """Ground that the middle of a course keeps `gap` away from."""

    shape: BaseGeometry
    gap: float


def courses(battle: Battle, mark_bw: float) -> dict[str, Course]:
    """The course of each waterway, river and road, by its part, for a tape with a mark every `mark_bw`.

    Every distance is on a mark. A course laid from them keeps off all that the true one keeps off.
    """
    bare = Battle(edition=battle.edition, size=battle.size, scale=battle.scale)
    return dict(_courses(bare.model_copy(update={"features": battle.features}), mark_bw))


@lru_cache(32)
def _courses(table: Battle, mark: float) -> dict[str, Course]:
    found: dict[str, Course] = {}
    laid = {piece.part: piece.shape for piece in table.pieces()}  # each as it will lie on the player's table
    for piece in [*table.pieces(FeatureKind.WATERWAY), *table.pieces(*LINES)]:
        line, edges = _middle(piece, table, laid, mark) if piece.feature.line else _shore(piece, table)
        hazards = list(_hazards(piece, table, laid, mark))
        course = found[piece.part] = _measured(line, edges, hazards, mark, table.size)
        laid[piece.part] = _ground(piece, course, table.size)
    return found


def _shore(water: Piece, table: Battle) -> tuple[LineString, tuple[Edge, Edge]]:
    coast, size = table.coast(water.feature), table.size
    corners = (coast.seen(corner, size)[0] for corner in water.feature.outline)
    alongs = sorted({0, size, *(along for along in corners if 0 < along < size)})
    line = LineString([coast.place(along, depth_at(water.shape, coast, along, size), size) for along in alongs])
    return line, (coast.flanks[0], coast)


def _middle(piece: Piece, table: Battle, laid: dict[str, Polygon], mark: float) -> tuple[LineString, tuple[Edge, Edge]]:
    """The part of a river or road that is on the board, starting from the north or west."""
    points, size = list(piece.feature.line), table.size
    for other, end in product(table.pieces(FeatureKind.WATERWAY, FeatureKind.ROAD), (0, -1)):
        at, inside = shapely.Point(points[end]), laid[other.part].buffer(-mark)
        joins = other != piece and other.shape.distance(at) <= TOLERANCE < table.board.exterior.distance(at)
        if joins and not inside.is_empty:  # it must still reach the water or road when that has been straightened
            points[end] = _nearest(inside, at)
    line = LineString(points)
    reached = [line.project(shapely.Point(each)) for each in get_coordinates(line.intersection(table.board))]
    if reached and max(reached) - min(reached) > TOLERANCE and not table.board.covers(line):
        line = LineString(substring(line, min(reached), max(reached)).coords)
    (x, y), (last_x, last_y) = line.coords[0], line.coords[-1]
    start = Edge.WEST if abs(last_x - x) > abs(last_y - y) else Edge.NORTH
    flank = min(start.flanks, key=lambda edge: edge.reach(line.centroid, size)[0])
    is_backwards = start.seen((x, y), size)[1] > start.seen((last_x, last_y), size)[1]
    return line.reverse() if is_backwards else line, (start, flank)


def _hazards(piece: Piece, table: Battle, laid: dict[str, Polygon], mark: float) -> Iterator[_Hazard]:
    half = piece.feature.breadth / 2 if piece.feature.line else 0
    for other in table.pieces():
        if other != piece and not overlap(piece.shape, other.shape):
            yield _Hazard(laid[other.part], half + mark)  # the other's own measurements are rounded too
    limits: list[Polygon] = []
    if piece.feature.line and table.edition is Edition.V3:
        limits += [quarter_square(quarter, table.size) for quarter in QUARTERS]
    if piece.kind is FeatureKind.RIVER:
        limits += [edge.band(0, limits_of(table.edition, table.scale).river_clearance, table.size) for edge in Edge]
    yield from (_Hazard(limit, half + TOLERANCE / 10) for limit in limits if not piece.shape.intersects(limit))


def _measured(line: LineString, edges: tuple[Edge, Edge], hazards: list[_Hazard], mark: float, size: float) -> Course:
    hazards = [each for each in hazards if line.distance(each.shape) < each.gap + MOST_STRAY + 3 * mark]
    places = _places(line, hazards)
    distances = [_on_marks(place, edges, hazards, mark, size) for place in places]
    points = [_on_board(each, edges, size) for each in distances]
    # Where a course is squeezed, the most that can be asked is the room that it has with every place measured.
    hazards = [_Hazard(shape, min(gap, LineString(points).distance(shape))) for shape, gap in hazards]
    return Course(edges, tuple(dict.fromkeys(distances[index] for index in _bends(places, points, hazards))))


def _places(line: LineString, hazards: list[_Hazard]) -> list[Point]:
    """Where a course might be measured: at its corners, at short steps between, and as it passes each hazard."""
    spacing = max(_SPACING, line.length / _MOST_SPACINGS)
    corners = [(x, y) for x, y in line.segmentize(spacing).coords]
    passes = [_nearest(line, hazard.shape) for hazard in hazards]
    return [corners[0], *sorted([*corners[1:-1], *passes], key=lambda at: line.project(shapely.Point(at))), corners[-1]]


def _on_marks(place: Point, edges: tuple[Edge, Edge], hazards: list[_Hazard], mark: float, size: float) -> Point:
    """The distances of a place to the nearest marks, or to the next ones if that keeps it clear of the hazards."""
    exact = [edge.seen(place, size)[1] for edge in edges]
    is_on_edge = [min(each, size - each) <= TOLERANCE for each in exact]
    options = []
    for one, other in _NUDGES:
        if (one and is_on_edge[0]) or (other and is_on_edge[1]):
            continue
        option = (round(exact[0] / mark) + one) * mark, (round(exact[1] / mark) + other) * mark
        at = shapely.Point(_on_board(option, edges, size))
        shortfall = max([0, *(gap - at.distance(shape) for shape, gap in hazards)])
        if not shortfall:
            return option
        options.append((shortfall, option))
    return min(options, key=lambda each: each[0])[1]


def _bends(places: list[Point], points: list[Point], hazards: list[_Hazard]) -> list[int]:
    """Which places to measure. A stretch that will not do is split where it strays most, and then any place that
    can be spared is dropped. `points` are the `places` as the tape gives them."""
    spots = shapely.points(places)

    def will_do(first: int, last: int) -> bool:
        stretch = LineString([points[first], points[last]])
        is_near = shapely.distance(stretch, spots[first : last + 1]).max() <= MOST_STRAY
        return is_near and all(stretch.distance(shape) >= gap - 1e-9 for shape, gap in hazards)

    chosen, stretches = [0], [(0, len(places) - 1)]
    while stretches:
        first, last = stretches.pop()
        if last - first < 2 or will_do(first, last):
            chosen.append(last)
        else:
            strays = shapely.distance(LineString([points[first], points[last]]), spots[first + 1 : last])
            bend = first + 1 + int(strays.argmax())
            stretches += [(bend, last), (first, bend)]
    needed = [0]
    for index, following in pairwise(chosen[1:]):
        if not will_do(needed[-1], following):
            needed.append(index)
    return [*needed, chosen[-1]]


def _ground(piece: Piece, course: Course, size: float) -> Polygon:
    """What a piece covers when it is laid along its measured course."""
    points = course.points(size)
    if piece.feature.line:
        return LineString([*points, points[-1]]).buffer(piece.feature.breadth / 2, cap_style="flat") or piece.shape
    coast = course.edges[1]
    return Polygon([*points, coast.place(size, -1, size), coast.place(0, -1, size)]).buffer(0)


def _nearest(on: BaseGeometry, to: BaseGeometry) -> Point:
    spot = nearest_points(on, to)[0]
    return spot.x, spot.y


def _on_board(distances: Point, edges: tuple[Edge, Edge], size: float) -> Point:
    (start, flank), (depth, aside) = edges, distances
    return start.place(aside if flank is start.flanks[0] else size - aside, depth, size)
