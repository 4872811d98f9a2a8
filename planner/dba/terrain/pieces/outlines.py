"""New pieces of terrain: rounded natural features, and straight-edged fields and buildings."""

import math
from dataclasses import replace
from random import Random

from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from rules.dba.battle import Battle
from rules.dba.board import Point
from rules.dba.features.feature import USUAL_WIDTH, carried, oval
from rules.dba.features.kinds import FeatureKind
from rules.dba.terrain import limits
from rules.dba.terrain.sizes import is_small, size_of, why_wrong_size

#: The share of its range of lengths that a piece is drawn from.
Bulk = tuple[float, float]

_CORNERS = 40
_USUAL_LENGTHS = (3.1, 5.2)
_LENGTHS = {
    FeatureKind.GULLY: (4, 6),
    FeatureKind.PLOUGH: (2.8, 4.6),
    FeatureKind.CITY: (3.1, 4.4),
    FeatureKind.BUA: (3.1, 4.2),
    FeatureKind.FORT: (2, 3),
    FeatureKind.HAMLET: (2.6, 3.8),
    FeatureKind.EDIFICE: (1.8, 2.8),
}
_WALL_ON_HILL = 0.55  # a city's length, as a share of its hill's


def new_piece(kind: FeatureKind, table: Battle, bulk: Bulk, may_be_small: bool, random: Random) -> UnplacedPiece:
    """A piece of a legal size."""
    if kind is FeatureKind.RIVER:
        widest = limits.limits_of(table.edition, table.scale).river_width
        return UnplacedPiece(kind, width=min(widest, random.choice((0.5, 0.6, 0.75))))
    if not kind.is_area:
        return UnplacedPiece(kind, width=USUAL_WIDTH if kind is FeatureKind.ROAD else 0)
    shortest, longest = _LENGTHS.get(kind, _USUAL_LENGTHS)
    length = shortest + (longest - shortest) * random.uniform(*bulk)
    while True:
        gates = random.randint(1, limits.MOST_GATES[kind]) if kind in limits.MOST_GATES else 0
        piece = UnplacedPiece(kind, tuple(_outline(kind, length, random)), gates=gates).centred()
        # The margins outlast the rounding of the outline.
        if not may_be_small and is_small(UnplacedPiece(kind, _scaled(piece.outline, 0.99)).shape, table.edition):
            length *= 1.05
        elif any(why_wrong_size(kind, UnplacedPiece(kind, _scaled(piece.outline, 1.01)).shape, table.edition)):
            length = max(shortest, length * 0.99)
        else:
            return piece


def shrunk_onto(place: UnplacedPiece, hill: UnplacedPiece) -> UnplacedPiece:
    """A new city or fort, at a size that stands on `hill`."""
    factor = _WALL_ON_HILL * size_of(hill.shape).length / size_of(place.shape).length
    while not hill.shape.buffer(-0.15).covers(
        (smaller := replace(place, outline=_scaled(place.outline, factor))).shape
    ):
        factor *= 0.95
    return smaller


def _scaled(outline: tuple[Point, ...], factor: float) -> tuple[Point, ...]:
    return tuple((x * factor, y * factor) for x, y in outline)


def _outline(kind: FeatureKind, length: float, random: Random) -> tuple[Point, ...]:
    width = length * random.uniform(0.62, 0.85)
    if kind in (FeatureKind.PLOUGH, FeatureKind.FORT, FeatureKind.HAMLET, FeatureKind.EDIFICE):
        points = _block(length, width, 0.08 if kind in (FeatureKind.PLOUGH, FeatureKind.HAMLET) else 0, random)
        return carried(points, 15 * random.randrange(12), (0, 0))
    if kind in (FeatureKind.CITY, FeatureKind.BUA):
        points = _wall(length, (width + length) / 2, random)
    else:
        points = _trench(length, random) if kind is FeatureKind.GULLY else _blob(length, width, random)
    return carried(points, random.uniform(0, 360), (0, 0))


def _blob(length: float, width: float, random: Random) -> list[Point]:
    """An oval whose radius swells and shrinks three, four and five times round."""
    waves = [(times, random.uniform(0.3, 1) * 0.7 / times**2, random.uniform(0, math.tau)) for times in (3, 4, 5)]
    points = []
    for step, (x, y) in enumerate(oval(length, width, _CORNERS)):
        swell = 1 + sum(height * math.sin(times * math.tau * step / _CORNERS + phase) for times, height, phase in waves)
        points.append((x * swell, y * swell))
    return points


def _trench(length: float, random: Random) -> list[Point]:
    bend, width = length * random.uniform(0.015, 0.03), max(1.1, length / 4.2)
    return [(x, y + bend * math.sin(math.tau * x / length)) for x, y in oval(length, width, _CORNERS)]


def _block(length: float, width: float, skew: float, random: Random) -> list[Point]:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [(x * length / 2 * (1 - random.uniform(0, 2 * skew)), y * width / 2) for x, y in corners]


def _wall(length: float, width: float, random: Random) -> list[Point]:
    sides = random.randint(6, 8)
    turns = [math.tau * (side + random.uniform(-0.15, 0.15)) / sides for side in range(sides)]
    return [(length / 2 * math.cos(turn), width / 2 * math.sin(turn)) for turn in turns]
