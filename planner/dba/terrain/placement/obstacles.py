"""What is on the table already, as the convex shapes that a new piece must keep clear of."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from shapely import LineString, Polygon, union_all
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from rules.dba.battle import Battle
from rules.dba.features.feature import Feature
from rules.dba.features.kinds import RIVER_BARS, WALLED, FeatureKind
from rules.dba.terrain.limits import GAP

_SLICES = 10


class Obstacle(NamedTuple):
    shape: BaseGeometry
    gap: float


def obstacles_for(piece: UnplacedPiece, table: Battle, tidy: bool) -> list[Obstacle]:
    """With `tidy`, the piece also keeps off beaches, roads and rivers that the rules would let it lie on."""
    kinds = {part.kind for part in piece.parts}
    obstacles = []
    for feature in table.features:
        if feature.kind.is_area:
            obstacles.append(Obstacle(feature.shape, GAP))
        elif feature.kind is FeatureKind.WATERWAY:
            obstacles += (Obstacle(part, 0) for part in _shore_slices(feature, table, tidy))
        elif tidy or kinds & set(RIVER_BARS if feature.kind is FeatureKind.RIVER else WALLED):
            obstacles += (Obstacle(part, feature.breadth / 2) for part in _stretches(LineString(feature.line)))
    return obstacles


def _shore_slices(waterway: Feature, table: Battle, with_beach: bool) -> Iterator[BaseGeometry]:
    shape = union_all([waterway.shape, Polygon(waterway.beach if with_beach else ())])
    flank = table.coast(waterway).flanks[0]
    slices = (flank.band(near, far, table.size) for near, far in pairwise(np.linspace(0, table.size, _SLICES + 1)))
    return (part for band in slices if not (part := shape.intersection(band)).is_empty)


def _stretches(line: LineString) -> list[BaseGeometry]:
    cuts = np.linspace(0, line.length, _SLICES + 1 if len(line.coords) > 2 else 2)
    return [substring(line, start, end) for start, end in pairwise(cuts)]
