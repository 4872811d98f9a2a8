"""Command range for the many thousands of placements that a deployment weighs, in either edition."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from rules.dba.armies.troops import Family, Troop
from rules.dba.battle import Battle
from rules.dba.board import TOLERANCE
from rules.dba.editions import Edition
from rules.dba.play.command_range import HIDES_A_GENERAL, RANGE, SCREENED_RANGE
from rules.dba.play.screens import terrain_screens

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
    """For each place of the general and each base, whether that base is out of his range."""
    far, near = command_ranges(battle)
    ours, theirs = np.array(generals, dtype=object), np.array(bases, dtype=object)
    distances = shapely.distance(ours[:, None], theirs[None, :])
    beyond: NDArray[np.bool_] = distances > far + TOLERANCE
    starts, ends = (shapely.get_coordinates(shapes).reshape(len(shapes), -1, 2) for shapes in (ours, theirs))
    around = shapely.box(*shapely.total_bounds([*generals, *bases]))
    for screen in terrain_screens(battle):
        if screen.shape.intersects(around):
            beyond |= screen.hides(starts, ends, ~beyond & (distances > near + TOLERANCE))
    return beyond
