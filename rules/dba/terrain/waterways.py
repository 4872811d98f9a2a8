"""The depth of a waterway and of its beach."""

from collections.abc import Iterator

from shapely import LineString, Polygon, get_coordinates, get_parts, union_all
from shapely.geometry.base import BaseGeometry

from rules.dba.battle import Battle, Piece
from rules.dba.board import TOLERANCE, Edge, bw, depth_at
from rules.dba.features.kinds import FeatureKind
from rules.dba.marks import fault, gap_between
from rules.dba.terrain.limits import Limits, limits_of
from rules.problems import Problem

_RULE = "waterway"


def waterway_problems(battle: Battle) -> Iterator[Problem]:
    rules = limits_of(battle.edition, battle.scale)
    for piece in battle.pieces(FeatureKind.WATERWAY):
        coast = battle.coast(piece.feature)
        yield from _depths(piece, coast, battle, rules)
        if piece.feature.beach:
            yield from _beach(piece, coast, battle.size, rules)


def _depths(piece: Piece, coast: Edge, battle: Battle, rules: Limits) -> Iterator[Problem]:
    size, water = battle.size, piece.shape
    land = battle.board.difference(water.buffer(TOLERANCE / 10, join_style="mitre"))
    dry = coast.line(size).difference(water.buffer(TOLERANCE))
    if not dry.is_empty:
        message = f"{piece.label} leaves {dry.length:.2g} BW of the {coast} edge dry; it must cover a whole edge"
        yield fault(_RULE, message, piece.part, at=dry)
    else:
        # Slivers of land along the board's edges are within the tolerance.
        land = land.intersection(battle.board.buffer(-TOLERANCE))
        if (least := coast.reach(land, size)[0]) < rules.water_least - TOLERANCE:
            message = f"{piece.label} is {bw(least)} BW deep at its shallowest; it needs {rules.say(rules.water_least)}"
            yield fault(_RULE, message, piece.part, at=land.intersection(coast.band(0, rules.water_least, size)))
    if (most := coast.reach(water, size)[1]) > rules.water_most + TOLERANCE:
        message = f"{piece.label} is {bw(most)} BW deep at its deepest; the most is {rules.say(rules.water_most)}"
        yield fault(_RULE, message, piece.part, at=water.intersection(coast.band(rules.water_most, size, size)))
    deep = water.intersection(coast.band(rules.water_usual + TOLERANCE, size, size))
    if (length := _length_along(deep, coast, size)) > size / 2 + TOLERANCE:
        message = (
            f"{piece.label} is deeper than {rules.say(rules.water_usual)} along {bw(length)} BW; "
            f"it may be along half its length, {bw(size / 2)}"
        )
        yield fault(_RULE, message, piece.part, at=deep)


def _length_along(shape: BaseGeometry, edge: Edge, size: float) -> float:
    """The length of the shadow that a shape casts on an edge."""
    bounds = (part.bounds for part in get_parts(shape) if part.area)
    return union_all([LineString([(edge.seen(end, size)[0], 0) for end in (b[:2], b[2:])]) for b in bounds]).length


def _beach(piece: Piece, coast: Edge, size: float, rules: Limits) -> Iterator[Problem]:
    beach, water = Polygon(piece.feature.beach), piece.shape
    if (distance := beach.distance(water)) > TOLERANCE:
        message = f"the beach is {bw(distance)} BW from {piece.label}; it must lie along the shore"
        yield fault(_RULE, message, piece.part, at=gap_between(beach, water))
        return
    # Both outlines are straight between their corners, so the beach is widest at one of them.
    places = {coast.seen(point, size)[0] for point in get_coordinates([beach, water]).tolist()}
    added = max(depth_at(beach, coast, along, size) - depth_at(water, coast, along, size) for along in places)
    if added > rules.beach + TOLERANCE:
        message = f"the beach adds {bw(added)} BW to {piece.label}; the most is {rules.say(rules.beach)}"
        yield fault(_RULE, message, piece.part, at=beach)
