"""Command range for many thousands of placements at once, in either edition. The rule is in `play/command_range`."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.dba.armies.troops import Family, Troop
from rules.dba.battle import Battle, Piece
from rules.dba.board import TOLERANCE
from rules.dba.editions import Edition
from rules.dba.features.kinds import HILLS, FeatureKind
from rules.dba.play.command_range import HIDES_A_GENERAL, RANGE, SCREENED_RANGE, SCREENS
from rules.dba.terrain.sizes import size_of

_RANGES_PACES = (1200, 600)


def command_ranges(battle: Battle) -> tuple[float, float]:
    """The range in the open, and the range to troops who are out of sight."""
    far, near = (RANGE, SCREENED_RANGE) if battle.edition is Edition.V3 else map(battle.scale.paces, _RANGES_PACES)
    return far, near


def always_in_range(troop: Troop) -> bool:
    """Light horse in 3.0 have a range of 20 BW, which covers any deployment zone."""
    return troop.edition is Edition.V3 and troop.family is Family.LH


def hidden_general(battle: Battle, base: Polygon) -> bool:
    """Whether a general stands where all his other elements pay the extra PIP."""
    return battle.edition is Edition.V3 and any(piece.shape.covers(base) for piece in battle.pieces(*HIDES_A_GENERAL))


def beyond_range(battle: Battle, generals: Sequence[Polygon], bases: Sequence[Polygon]) -> NDArray[np.bool_]:
    """For each place of the general and each base, whether that base is out of his range.

    A base is wholly beyond a feature if the feature cuts every line from a corner of his base to a corner of it.
    """
    far, near = command_ranges(battle)
    ours, theirs = np.array(generals, dtype=object), np.array(bases, dtype=object)
    distances = shapely.distance(ours[:, None], theirs[None, :])
    beyond: NDArray[np.bool_] = distances > far + TOLERANCE
    doubtful = ~beyond & (distances > near + TOLERANCE)
    if battle.edition is Edition.V3:
        for hill in battle.pieces(FeatureKind.DIFFICULT_HILL):
            beyond |= doubtful & shapely.covers(hill.shape, theirs)[None, :]
    around = shapely.box(*shapely.total_bounds([*generals, *bases]))
    screens = [piece.shape for piece in battle.pieces(*SCREENS)] + list(map(_crest, battle.pieces(*HILLS)))
    for screen in screens:
        if screen.intersects(around):
            beyond[_screened(screen, ours, theirs, doubtful & ~beyond)] = True
    return beyond


def _crest(hill: Piece) -> BaseGeometry:
    """We take a hill's crest to run along its greatest length."""
    return LineString(size_of(hill.shape).ends)


def _screened(
    screen: BaseGeometry, generals: NDArray[np.object_], bases: NDArray[np.object_], doubtful: NDArray[np.bool_]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    shapely.prepare(screen)
    starts, ends = (shapely.get_coordinates(shapes).reshape(len(shapes), -1, 2) for shapes in (generals, bases))
    rows, columns = np.nonzero(doubtful)
    for start, end in np.ndindex(4, 4):
        cut = shapely.intersects(screen, shapely.linestrings(np.stack([starts[rows, start], ends[columns, end]], 1)))
        rows, columns = rows[cut], columns[cut]
    return rows, columns
