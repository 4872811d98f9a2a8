"""A line of sight as its askers see it. Nothing here needs numpy."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.asl.map.hexes import Corner, Hex, Location
from rules.asl.sight.features import BLOCKING_HINDRANCE

SMOKE = "smoke"
#: Where a line ends: the centre of a location, or a corner that a unit in bypass passes.
Spot = Location | Corner


class Obstacle(NamedTuple):
    """What blocks a line, in which hex, and by which rulebook section."""

    what: str
    hex: Hex
    rule: str
    blind: bool = False  # it is lower than one end, and the other lies in the hexes that it hides


class Hindrance(NamedTuple):
    what: str
    hex: Hex
    modifier: int

    @property
    def is_smoke(self) -> bool:
        return self.what == SMOKE


class Line(NamedTuple):
    """A line of sight. It is the same both ways."""

    obstacle: Obstacle | None = None
    hindrances: tuple[Hindrance, ...] = ()

    @property
    def blocked(self) -> bool:
        return self.obstacle is not None

    @property
    def hindrance(self) -> int:
        return sum(hindrance.modifier for hindrance in self.hindrances)


def hindered(hindrances: Iterable[Hindrance]) -> Line:
    """A line through these hindrances, which block it if they are many enough."""
    line = Line(None, tuple(hindrances))
    if line.hindrance >= BLOCKING_HINDRANCE:
        return Line(Obstacle(f"hindrances that add up to {line.hindrance}", line.hindrances[-1].hex, "B.10"))
    return line
