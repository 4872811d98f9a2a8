"""Laying waterways, rivers and roads. Each yields its possible shapes, the best first."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random

import numpy as np
from shapely import LineString, Point, Polygon

from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.dba.terrain.placement.smooth_path import STATIONS, smooth_path
from rules.dba.battle import Battle, Piece
from rules.dba.board import Edge, outer_edges, quarter_shares
from rules.dba.editions import Edition
from rules.dba.features.feature import Feature, rounded
from rules.dba.features.kinds import RIVER_BARS, WALLED, FeatureKind
from rules.dba.terrain.limits import limits_of
from rules.dba.terrain.quarters_gaps import gap_problems, quarter_problems
from rules.dba.terrain.rivers_roads import river_problems, road_problems
from rules.dba.terrain.waterways import waterway_problems

_SPARE = (0.2, 0.02)  # room beside a river or road: what looks right, then what the rules need
_SHORE_POINTS = 31
_BEACH_ODDS = 0.7
_WIDEST_SWING = 1.2  # of a river, to each side
_STRAIGHTS = (6.5, 6.9, 5.5, 4.5, 3.5)  # distances from the flank
_BRANCHES_TRIED = 120


def lay(piece: UnplacedPiece, quarters: Sequence[int], table: Battle, random: Random) -> Feature | None:
    """The feature in the first of `quarters` where it adds no problem to the table."""
    shapes = {FeatureKind.WATERWAY: _waterways, FeatureKind.RIVER: _rivers, FeatureKind.ROAD: _roads}[piece.kind]
    before = _problems(table)
    for quarter in quarters:
        for feature in shapes(piece, quarter, table, random):
            if LineString(feature.line).length <= piece.longest + 0.001 and _problems(added(table, feature)) <= before:
                return feature
    return None


def added(table: Battle, *features: Feature) -> Battle:
    return table.model_copy(update={"features": (*table.features, *features)})


def _problems(table: Battle) -> set[tuple[str, tuple[str, ...]]]:
    referees = waterway_problems, river_problems, road_problems, gap_problems, quarter_problems
    return {(problem.rule, problem.parts) for referee in referees for problem in referee(table) if problem.parts}


def _waves(count: int, random: Random, lengths: Sequence[float]) -> np.ndarray:
    """A smooth wander between -1 and 1. `lengths` are those of its waves, as shares of the board."""
    along = np.linspace(0, math.tau, count)
    total = sum(
        length * np.sin(along / length / random.uniform(0.85, 1.2) + random.uniform(0, 7)) for length in lengths
    )
    return np.asarray(total / np.abs(total).max())


def _waterways(piece: UnplacedPiece, quarter: int, table: Battle, random: Random) -> Iterator[Feature]:
    rules, size = limits_of(table.edition, table.scale), table.size
    wander = (_waves(_SHORE_POINTS, random, (0.9, 0.4, 0.25)) + 1) / 2
    least = rules.water_least + 0.1
    depths = [least + wander * random.uniform(0.6, rules.water_usual - least - 0.1), np.full(2, rules.water_least)]
    if piece.width:
        depths = [np.full(2, piece.width)]
    sandy = not piece.width and random.random() < _BEACH_ODDS
    for depth, edge in product(depths, random.sample(outer_edges(quarter), 2)):
        alongs = np.linspace(0, size, len(depth))
        sand = depth + rules.beach * (0.3 + 0.12 * _waves(len(depth), random, (0.6, 0.3)))
        shore, dunes = ([edge.place(x, y, size) for x, y in zip(alongs, ys, strict=True)] for ys in (depth, sand))
        outline = rounded([edge.place(size, 0, size), edge.place(0, 0, size), *shore], 4)
        beach = rounded([*shore, *dunes[::-1]], 4) if sandy and depth is depths[0] else ()
        yield Feature(kind=piece.kind, name=piece.name, quarter=quarter, outline=outline, beach=beach)


def _rivers(piece: UnplacedPiece, quarter: int, table: Battle, random: Random) -> Iterator[Feature]:
    coasts = {table.coast(laid.feature) for laid in table.pieces(FeatureKind.WATERWAY)}
    # A river that can reach the sea does.
    sources = sorted(random.sample(outer_edges(quarter), 2), key=lambda edge: not {edge, edge.opposite} & coasts)
    wander = _waves(STATIONS, random, (0.75, 0.38))
    for spare, winding in product(_SPARE, (1, 0.4, 0)):
        courses = (_river(piece, quarter, source, spare, winding * wander, table, random) for source in sources)
        yield from _clearest(courses, table)


def _river(
    piece: UnplacedPiece, quarter: int, source: Edge, spare: float, wander: np.ndarray, table: Battle, random: Random
) -> Feature | None:
    size, room = table.size, piece.width / 2 + spare
    clearance = limits_of(table.edition, table.scale).river_clearance
    far = size / 2 if table.edition is Edition.V3 else size - clearance
    low, high = _band(source, quarter, clearance + room, far - room, size)
    swing = min(_WIDEST_SWING, (high - low) / 2)
    wanted = random.uniform(low + swing, high - swing) + swing * wander
    waters = table.pieces(FeatureKind.WATERWAY)
    beside = [water for water in waters if table.coast(water.feature) in source.flanks]
    shunned = [laid for laid in table.pieces() if laid not in waters] if wander.any() else []
    points = smooth_path(
        source, size, (low, high), wanted, _grown([*beside, *table.pieces(*RIVER_BARS)], room), _grown(shunned, room)
    )
    if not points:
        return None
    dry = [index for index, at in enumerate(points) if not any(water.shape.covers(Point(at)) for water in waters)]
    return _line(piece, quarter, points[max(0, dry[0] - 1) : dry[-1] + 2])


def _roads(piece: UnplacedPiece, quarter: int, table: Battle, random: Random) -> Iterator[Feature]:
    coasts = {table.coast(laid.feature) for laid in table.pieces(FeatureKind.WATERWAY)}
    sources = [edge for edge in random.sample(outer_edges(quarter), 2) if not {edge, edge.opposite} & coasts]
    sources.sort(key=lambda edge: any(_runs_beside(laid.feature, edge) for laid in table.pieces(FeatureKind.RIVER)))
    crossing = [
        edge for edge in sources if not any(_runs_beside(road.feature, edge) for road in table.pieces(FeatureKind.ROAD))
    ]
    for spare in _SPARE:
        yield from _clearest((_road(piece, quarter, source, spare, table, random) for source in crossing), table)
    # A player may own no more road than will cross the board in a straight line.
    alongs = [(source, _band(source, quarter, near, near, table.size)[0]) for source in crossing for near in _STRAIGHTS]
    straights = ([source.place(along, depth, table.size) for depth in (0, table.size)] for source, along in alongs)
    yield from _clearest((_line(piece, quarter, points) for points in straights), table)
    yield from _clearest(_branches(piece, quarter, table, random), table)


def _road(
    piece: UnplacedPiece, quarter: int, source: Edge, spare: float, table: Battle, random: Random
) -> Feature | None:
    size, room = table.size, piece.width / 2 + spare
    ends = _band(source, quarter, size / 5, size / 2 - room, size)
    wanted = np.linspace(random.uniform(*ends), random.uniform(*ends), STATIONS)
    beaches = [Polygon(feature.beach).buffer(room) for feature in table.features if feature.beach]
    barred, shunned = _grown(table.pieces(FeatureKind.WATERWAY, *WALLED), room), _grown(table.pieces(), room) + beaches
    points = smooth_path(source, size, _band(source, quarter, 1, size / 2 - room, size), wanted, barred, shunned)
    return _line(piece, quarter, points) if points else None


def _branches(piece: UnplacedPiece, quarter: int, table: Battle, random: Random) -> Iterator[Feature]:
    """Straight roads from an edge to the first road, for when a second cannot cross it. The shortest come first."""
    for road in table.pieces(FeatureKind.ROAD):
        lines = []
        for _ in range(_BRANCHES_TRIED):
            start = random.choice(list(Edge)).place(random.uniform(1, table.size - 1), 0, table.size)
            end = LineString(road.feature.line).interpolate(random.uniform(0.15, 0.85), normalized=True)
            line = LineString([start, end.coords[0]])
            entered = quarter_shares(line.buffer(piece.width), table.size)
            if quarter in entered and len(entered) == 2:
                lines.append(line)
        yield from (_line(piece, quarter, list(line.coords)) for line in sorted(lines, key=lambda line: line.length))


def _clearest(courses: Iterable[Feature | None], table: Battle) -> list[Feature]:
    """Those that cross the fewest area features first."""
    areas = [feature.shape for feature in table.features if feature.kind.is_area]
    return sorted(filter(None, courses), key=lambda course: sum(course.shape.intersects(area) for area in areas))


def _grown(pieces: Iterable[Piece], room: float) -> list[Polygon]:
    return [laid.shape.buffer(room) for laid in pieces]


def _band(source: Edge, quarter: int, near: float, far: float, size: float) -> tuple[float, float]:
    """Distances along `source` for ground from `near` to `far` in from the flank that `quarter` is on."""
    return (near, far) if quarter in source.flanks[0].quarters else (size - far, size - near)


def _runs_beside(feature: Feature, source: Edge) -> bool:
    (x, y), (last_x, last_y) = (source.seen(feature.line[end], 0) for end in (0, -1))
    return abs(last_y - y) > abs(last_x - x)


def _line(piece: UnplacedPiece, quarter: int, points: Sequence[Sequence[float]]) -> Feature:
    line = rounded(list(LineString(points).simplify(0.004).coords), 4)
    return Feature(kind=piece.kind, name=piece.name, quarter=quarter, line=line, width=piece.width)
