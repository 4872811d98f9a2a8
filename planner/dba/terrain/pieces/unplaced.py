"""A piece of terrain before it has a place."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from shapely import Polygon

from rules.dba.board import Point
from rules.dba.features.feature import Feature, carried, rounded
from rules.dba.features.kinds import FeatureKind


@dataclass(frozen=True)
class UnplacedPiece:
    """An area feature has an `outline` round (0, 0), its centre. Water and roads take their shape as they are laid."""

    kind: FeatureKind
    outline: tuple[Point, ...] = ()
    name: str = ""
    width: float = 0  # of a river or road, or of a waterway that is a straight strip
    longest: float = math.inf  # all the river or road that the player owns
    gates: int = 0
    rider: "UnplacedPiece | None" = None  # the city or fort on this hill
    central: bool | None = None  # whether it seeks the middle of the board or a corner; without it, any place

    @cached_property
    def shape(self) -> Polygon:
        return Polygon(self.outline)

    @property
    def parts(self) -> tuple["UnplacedPiece", ...]:
        return (self, self.rider) if self.rider else (self,)

    @property
    def noun(self) -> str:
        return f"{self.rider.kind.noun} on a {self.kind.noun}" if self.rider else self.kind.noun

    def centred(self) -> "UnplacedPiece":
        centre = self.shape.centroid
        return replace(self, outline=carried(self.outline, 0, (0, 0), (centre.x, centre.y)))

    def put(self, centre: Point, degrees: float, quarter: int, size: float) -> list[Feature]:
        """The features that this piece makes on a board."""
        outlines = [rounded(carried(part.outline, degrees, centre)) for part in self.parts]
        return [
            Feature(kind=part.kind, name=part.name, quarter=quarter, outline=outline, gates=_gates(outline, part, size))
            for part, outline in zip(self.parts, outlines, strict=True)
        ]


def _gates(outline: tuple[Point, ...], piece: UnplacedPiece, size: float) -> tuple[Point, ...]:
    """The first gate faces the middle of the board, and the second is a third of the way round."""
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise([*outline, outline[0]])]
    first = min(range(len(middles)), key=lambda index: math.dist(middles[index], (size / 2, size / 2)))
    return rounded([middles[(first + gate * (len(middles) // 3)) % len(middles)] for gate in range(piece.gates)])
