"""The courses of rivers and roads."""

import math
from collections.abc import Iterator

from shapely import LineString, MultiPoint, Point, get_coordinates, get_parts

from rules.dba.battle import Battle, Piece
from rules.dba.board import TOLERANCE, Edge, bw, overlap
from rules.dba.editions import Edition
from rules.dba.features.kinds import BUAS, RIVER_BARS, FeatureKind
from rules.dba.marks import fault, gap_between
from rules.dba.terrain import limits
from rules.problems import Problem

#: A road that strays less than this from a straight line does not bend.
_STRAIGHT = 0.5
#: A bend avoids a feature, and a BUA is on the shore, within this distance.
_NEAR = 1


def runs_from(piece: Piece, battle: Battle) -> Edge | None:
    """The edge where a river or road starts, if it runs to the opposite one. A waterway stands for its edge."""
    first, last = (_edges_at(Point(piece.feature.line[end]), battle) for end in (0, -1))
    return next((edge for edge in Edge if edge in first and edge.opposite in last), None)


def _edges_at(end: Point, battle: Battle) -> set[Edge]:
    waters = [water for water in battle.pieces(FeatureKind.WATERWAY) if water.shape.distance(end) <= TOLERANCE]
    edges = {edge for edge in Edge if edge.reach(end, battle.size)[0] <= TOLERANCE}
    return edges | {battle.coast(water.feature) for water in waters}


def river_problems(battle: Battle) -> Iterator[Problem]:
    for river in battle.pieces(FeatureKind.RIVER):
        yield from _clearance(river, battle)
        yield from _river_course(river, battle)
        yield from _river_crossings(river, battle)


def _clearance(river: Piece, battle: Battle) -> Iterator[Problem]:
    least = (rules := limits.limits_of(battle.edition, battle.scale)).river_clearance
    (x, y), (last_x, last_y) = river.feature.line[0], river.feature.line[-1]
    source = runs_from(river, battle) or (Edge.WEST if abs(last_x - x) > abs(last_y - y) else Edge.SOUTH)
    for edge in source.flanks:
        near = edge.reach(river.shape, battle.size)[0]
        if round(near - least, 6) <= 0:
            message = f"{river.label} is {bw(near)} BW from the {edge} edge; it needs more than {rules.say(least)}"
            yield fault("river", message, river.part, at=gap_between(river.shape, edge.line(battle.size)))


def _river_course(river: Piece, battle: Battle) -> Iterator[Problem]:
    rules, soft = limits.limits_of(battle.edition, battle.scale), battle.edition is Edition.V2
    points, width = river.feature.line, river.feature.breadth
    if width > rules.river_width + TOLERANCE:
        message = f"{river.label} is {bw(width)} BW wide; the most is {rules.say(rules.river_width)}"
        yield fault("river", message, river.part, soft=soft)
    if not runs_from(river, battle):
        message = f"{river.label} must run from one edge to the opposite edge, or to a waterway there"
        yield fault("river", message, river.part, at=MultiPoint([points[0], points[-1]]), soft=soft)
    length, straight = LineString(points).length, math.dist(points[0], points[-1])
    if length > limits.MOST_WINDING * straight + TOLERANCE:
        message = (
            f"{river.label} is {bw(length)} BW long between ends {bw(straight)} apart; "
            f"the most is {limits.MOST_WINDING} times that, {bw(limits.MOST_WINDING * straight)}"
        )
        yield fault("river", message, river.part, soft=soft)


def _river_crossings(river: Piece, battle: Battle) -> Iterator[Problem]:
    soft = battle.edition is Edition.V2
    for piece in battle.pieces(*RIVER_BARS):
        if overlap(river.shape, piece.shape):
            message = f"{river.label} crosses {piece.label}; it may not cross a hill, dunes, an oasis or a BUA"
            yield fault("river", message, river.part, piece.part, at=gap_between(river.shape, piece.shape), soft=soft)
    ends = MultiPoint([river.feature.line[0], river.feature.line[-1]])
    for water in battle.pieces(FeatureKind.WATERWAY):
        for shared in get_parts(river.shape.intersection(water.shape)):
            if overlap(shared, water.shape) and shared.distance(ends) > river.feature.breadth:
                message = f"{river.label} runs into {water.label} before its end; they may meet only at its mouth"
                yield fault("river", message, river.part, water.part, at=shared, soft=soft)
                break


def road_problems(battle: Battle) -> Iterator[Problem]:
    """We are sure of no rule for roads, so all of these are warnings."""
    roads = battle.pieces(FeatureKind.ROAD)
    for index, road in enumerate(roads):
        for words, place in _road_problems(road, [other for other in roads if other != road], battle):
            yield fault("road", f"{road.label} {words}", road.part, at=place, soft=True)
        if index and (distance := road.shape.distance(roads[0].shape)) > TOLERANCE:
            message = f"{road.label} stays {bw(distance)} BW from {roads[0].label}; it should cross or join it"
            gap = gap_between(road.shape, roads[0].shape)
            yield fault("road", message, road.part, roads[0].part, at=gap, soft=True)


def _road_problems(road: Piece, others: list[Piece], battle: Battle) -> Iterator[tuple[str, MultiPoint | None]]:
    line, width = LineString(road.feature.line), road.feature.breadth
    ends = [Point(line.coords[0]), Point(line.coords[-1])]
    if width >= limits.ROAD_NARROWER_THAN:
        yield f"is {bw(width)} BW wide; it should be narrower than {limits.ROAD_NARROWER_THAN}", None
    joins = any(
        _edges_at(start, battle) and other.shape.distance(end) <= TOLERANCE and runs_from(other, battle)
        for other in others
        for start, end in (ends, ends[::-1])
    )
    if not joins and not runs_from(road, battle):
        yield "should run from one edge to the opposite edge", MultiPoint(ends)
    bend = line.hausdorff_distance(LineString(ends))
    avoidable = [piece.shape for piece in battle.pieces() if piece.kind is not FeatureKind.ROAD]
    if bend > _STRAIGHT and all(line.convex_hull.distance(shape) > _NEAR for shape in avoidable):
        yield f"bends by {bw(bend)} BW with nothing in its way; it should bend only to avoid features", None
    if battle.edition is Edition.V3:
        for water in battle.pieces(FeatureKind.WATERWAY):
            if wet := [end for end in ends if water.shape.distance(end) <= TOLERANCE]:
                ports = [bua for bua in battle.pieces(*BUAS) if bua.shape.distance(water.shape) <= _NEAR]
                if not any(port.shape.intersects(road.shape) for port in ports):
                    yield f"ends at {water.label}; it should do so only at a BUA there", MultiPoint(wet)
    for city in battle.pieces(FeatureKind.CITY):
        crossings = map(Point, get_coordinates(line.intersection(city.shape.exterior)))
        gates = city.feature.gates
        if breaches := [at for at in crossings if all(at.distance(Point(gate)) > width for gate in gates)]:
            yield f"meets the wall of {city.label} where there is no gate", MultiPoint(breaches)
