"""What hides troops from their general, and so shortens his command range. Battles and deployments both ask this."""

from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.dba.battle import Battle
from rules.dba.board import Point
from rules.dba.editions import Edition
from rules.dba.features.kinds import BUAS, HILLS, FeatureKind
from rules.dba.play.bases import Segment
from rules.dba.play.outlines import point_to_segment
from rules.dba.side import Role
from rules.dba.terrain.sizes import size_of

_SCREENS = (*BUAS, FeatureKind.WOOD, FeatureKind.OASIS, FeatureKind.DUNES)
_OPEN_BUAS = (FeatureKind.HAMLET, FeatureKind.EDIFICE)


class Screen(NamedTuple):
    """A feature, crest or camp that hides those wholly in or beyond it, or a hill that hides those wholly on it."""

    part: str
    shape: BaseGeometry
    centre: Point  # of a circle round it
    radius: float
    underfoot: bool
    only_beyond: bool  # whether those who are in it are in sight

    def may_cut(self, line: Segment) -> bool:
        """A cheap first test. If it is false for one line from the general's base to another, that is not hidden."""
        return point_to_segment(self.centre, line) <= self.radius

    def hides(
        self, generals: NDArray[np.float64], bases: NDArray[np.float64], asked: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        """For the pairs that are asked about, whether a base is hidden from a general. Each is given by its corners.

        A base is wholly beyond the screen if that cuts every line from a corner of his base to a corner of it.
        """
        if self.underfoot:
            return np.asarray(asked & shapely.covers(self.shape, shapely.polygons(bases)))
        if self.only_beyond:
            shapes = shapely.polygons(bases)
            asked = asked & (shapely.disjoint(self.shape, shapes) | shapely.touches(self.shape, shapes))
        rows, columns = np.nonzero(asked)
        for start, end in np.ndindex(4, 4):
            if len(rows):
                lines = shapely.linestrings(np.stack([generals[rows, start], bases[columns, end]], 1))
                cut = np.asarray(shapely.intersects(self.shape, lines))
                rows, columns = rows[cut], columns[cut]
        hidden = np.zeros_like(asked)
        hidden[rows, columns] = True
        return hidden


def terrain_screens(battle: Battle) -> list[Screen]:
    """We take a hill's crest to run along its greatest length."""
    found = [_screen(one.part, one.shape, only_beyond=one.kind in _OPEN_BUAS) for one in battle.pieces(*_SCREENS)]
    found += [_screen(hill.part, LineString(size_of(hill.shape).ends)) for hill in battle.pieces(*HILLS)]
    if battle.edition is Edition.V3:
        found += [_screen(hill.part, hill.shape, underfoot=True) for hill in battle.pieces(FeatureKind.DIFFICULT_HILL)]
    return found


def camp_screens(battle: Battle) -> list[Screen]:
    return [_screen(f"{role}-camp", Polygon(battle.side(role).camp)) for role in Role if battle.side(role).camp]


def _screen(part: str, shape: BaseGeometry, underfoot: bool = False, only_beyond: bool = False) -> Screen:
    shapely.prepare(shape)
    west, south, east, north = shape.bounds
    centre = (west + east) / 2, (south + north) / 2
    radius = max(dist(centre, point) for point in shapely.get_coordinates(shape).tolist())
    return Screen(part, shape, centre, radius, underfoot, only_beyond)
