"""Every distance of the terrain rules, in base widths. Referee and generator both read them."""

from typing import NamedTuple

from rules.dba.board import bw
from rules.dba.editions import Edition, Scale
from rules.dba.features.kinds import FeatureKind

GAP = 1  # between area features, and in 3.0 from one to a board edge
MOST_RECTANGLE = 9  # the two sides of a rectangle round an area feature
LEAST_ACROSS = 1
SMALL_BELOW = 3  # only one feature may be shorter than this in 3.0
MOST_LENGTH_PER_WIDTH = 2
LEAST_GULLY_LENGTH_PER_WIDTH = 3
ANY_PROPORTIONS = {Edition.V3: (), Edition.V2: (FeatureKind.MARSH, FeatureKind.ROUGH)}
MOST_WINDING = 1.5  # a river's length, over the straight line between its ends
ROAD_NARROWER_THAN = 1
MOST_GATES = {FeatureKind.CITY: 2, FeatureKind.FORT: 1}
#: In 2.2, the quarters that must hold some feature, and those that must hold water or bad going.
QUARTERS_WITH_TERRAIN, QUARTERS_WITH_OBSTACLES = 3, 2


class Limits(NamedTuple):
    """The distances that depend on the edition, and in 2.2 on the scale."""

    sizes: tuple[float, float]
    edge_gap: float
    corner: float  # all of a walled place lies within this of two edges
    water_least: float
    water_usual: float  # the greatest depth along half of a waterway
    water_most: float
    beach: float
    river_clearance: float
    river_width: float
    pace: float | None = None

    def say(self, length: float) -> str:
        """A limit in base widths, and in 2.2 in paces too."""
        return f"{bw(length)} BW" + (f" ({length / self.pace:.0f} paces)" if self.pace else "")


def limits_of(edition: Edition, scale: Scale) -> Limits:
    if edition is Edition.V3:
        return Limits(
            sizes=(15, 20.32),
            edge_gap=GAP,
            corner=6,
            water_least=1,
            water_usual=3,
            water_most=4,
            beach=2,
            river_clearance=4,
            river_width=1,
        )
    return Limits(
        sizes=(15, 15.24),
        edge_gap=0,
        corner=scale.paces(900),
        water_least=scale.paces(200),
        water_usual=scale.paces(400),
        water_most=scale.paces(600),
        beach=scale.paces(200),
        river_clearance=scale.paces(600),
        river_width=scale.paces(100),
        pace=scale.paces(1),
    )
