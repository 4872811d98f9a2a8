"""The size and proportions of an area feature, and the size of the board."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from shapely import LineString, Polygon, get_coordinates

from rules.dba.battle import Battle, Piece
from rules.dba.board import TOLERANCE, Point, bw
from rules.dba.editions import Edition, Scale
from rules.dba.features.kinds import FeatureKind
from rules.dba.marks import fault
from rules.dba.terrain import limits
from rules.problems import Problem
from rules.prose import listed


class Size(NamedTuple):
    length: float  # the greatest distance between two points
    widths: tuple[float, float]  # at right angles to that line: the least and the most, as several lines may tie
    across: float  # the least extent in any direction
    rectangle: tuple[float, float]  # the sides of the one round it whose sides add up to least, the longer first
    bearing: float  # of that longer side, in degrees clockwise from north
    ends: tuple[Point, Point]  # of the length


@lru_cache(512)
def size_of(shape: Polygon) -> Size:
    corners = get_coordinates(shape.convex_hull)
    spans = corners[:, None] - corners[None]
    lengths = np.hypot(spans[..., 0], spans[..., 1])
    _, widths = _extents(corners, spans[lengths >= lengths.max() - TOLERANCE / 10])
    # The tightest rectangle, and the narrowest strip, lie along a side of the hull.
    sides = np.diff(corners, axis=0)
    along, across = _extents(corners, sides)
    best = (along + across).argmin()
    short, long = sorted((float(along[best]), float(across[best])))
    turn = 90 if along[best] < across[best] else 0
    bearing = float(np.degrees(np.arctan2(*sides[best])) + turn) % 180
    start, end = (tuple(corners[index]) for index in np.unravel_index(lengths.argmax(), lengths.shape))
    extremes = float(widths.min()), float(widths.max())
    return Size(float(lengths.max()), extremes, float(across.min()), (long, short), bearing, (start, end))


def measures_at_least(shape: Polygon, long: float, short: float) -> bool:
    """Whether a shape is so large, measured along any one of its sides and at right angles to it."""
    corners = get_coordinates(shape.convex_hull)
    extents = np.sort(_extents(corners, np.diff(corners, axis=0)), axis=0)
    return bool((np.array([short, long]) - TOLERANCE <= extents.T).all(axis=1).any())


def _extents(points: np.ndarray, directions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The extent of `points` along each direction, and at right angles to it."""
    units = directions / np.hypot(*directions.T)[:, None]
    return np.ptp(points @ units.T, axis=0), np.ptp(points @ (units[:, ::-1] * (-1, 1)).T, axis=0)


def why_wrong_size(kind: FeatureKind, shape: Polygon, edition: Edition) -> Iterator[str]:
    """What is wrong with one area feature's size, each as the rest of a sentence about it."""
    size = size_of(shape)
    long, short = size.rectangle
    narrowest, widest = size.widths
    if long + short > limits.MOST_RECTANGLE + TOLERANCE:
        if long + short > limits.MOST_RECTANGLE + 0.01:  # the polygon of an oval 4 wide is 3.999
            long, short = round(long, 2), round(short, 2)
        yield too_large(long, short, limits.MOST_RECTANGLE)
    across = widest if edition is Edition.V3 else size.across
    if across < limits.LEAST_ACROSS - TOLERANCE:
        yield f"is {bw(across)} BW wide; it needs {limits.LEAST_ACROSS}"
    least, most = limits.LEAST_GULLY_LENGTH_PER_WIDTH, limits.MOST_LENGTH_PER_WIDTH
    length = f"is {bw(size.length)} BW long"
    if kind is FeatureKind.GULLY:
        if size.length < least * narrowest - TOLERANCE:
            yield f"{length} and {bw(narrowest)} wide; it must be at least {least} times as long as it is wide"
    elif kind not in limits.ANY_PROPORTIONS[edition] and size.length > most * widest + TOLERANCE:
        yield f"{length} and {bw(widest)} wide; it may be at most {most} times as long as it is wide"


def too_large(long: float, short: float, most: float) -> str:
    return f"needs a rectangle of {bw(long)} + {bw(short)} = {bw(long + short)} BW; the two sides may add up to {most}"


def is_small(shape: Polygon, edition: Edition) -> bool:
    """Whether this is one of the small features, of which a battlefield may have one."""
    return edition is Edition.V3 and size_of(shape).length < limits.SMALL_BELOW - TOLERANCE


def areas_of(battle: Battle) -> list[Piece]:
    """The area features. A city or fort on a hill is judged by the hill's outline."""
    return [piece for piece in battle.pieces() if piece.kind.is_area and not battle.hill_under(piece)]


def board_fault(size: float, edition: Edition, scale: Scale) -> str:
    least, most = limits.limits_of(edition, scale).sizes
    if least - TOLERANCE <= size <= most + TOLERANCE:
        return ""
    return (
        f"the board is {bw(size)} BW square; in {edition} it is from {least:g} to {most:g} BW "
        f"({least * scale.base_mm:.0f} to {most * scale.base_mm:.0f} mm on {scale.base_mm:g} mm bases)"
    )


def size_problems(battle: Battle) -> Iterator[Problem]:
    if message := board_fault(battle.size, battle.edition, battle.scale):
        yield fault("board", message)
    areas = areas_of(battle)
    for piece in areas:
        for words in why_wrong_size(piece.kind, piece.shape, battle.edition):
            yield fault("size", f"{piece.label} {words}", piece.part, at=LineString(size_of(piece.shape).ends))
    small = [piece for piece in areas if is_small(piece.shape, battle.edition)]
    if len(small) > 1:
        names = listed(f"{piece.label} ({bw(size_of(piece.shape).length)} BW)" for piece in small)
        message = f"{names} are shorter than {limits.SMALL_BELOW} BW; only one feature may be"
        yield fault("small features", message, *(piece.part for piece in small))
