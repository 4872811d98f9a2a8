"""The rules that block or hinder a line (A6, B9.2, B10.2), applied to all that many lines pass over at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rules.asl.conditions import Conditions
from rules.asl.map.geometry import CORNERS, DY
from rules.asl.map.hexes import Hex
from rules.asl.map.map import Map
from rules.asl.map.terrain import Barrier
from rules.asl.sight import features
from rules.asl.sight.features import FEATURES, FENCES, NUMBERS, Role
from rules.asl.sight.pixels.canvas import Floats, Mask
from rules.asl.sight.pixels.crossings import Crossings, Ends, ranges
from rules.asl.sight.pixels.depressions import bank_levels
from rules.asl.sight.pixels.terrain_image import Ints, TerrainImage, hexsides_at

Numbers = int | Ints


class Block(NamedTuple):
    """The crossings that block a line by one rule. `what` names the cause; `{}` stands for the feature there."""

    crossings: Mask
    what: str
    rule: str
    blind: bool = False


class SightRules:
    """Each array has an entry for each crossing. A line is judged from its higher end, so both ways agree."""

    def __init__(
        self, image: TerrainImage, conditions: Conditions, viewer: Ends, targets: Ends, crossings: Crossings
    ) -> None:
        self._image, self._crossings = image, crossings
        self._near, self._far = near, far = viewer.each(np.zeros_like(crossings.line)), targets.each(crossings.line)
        roles, heights = _today(conditions)
        self._role, self._height = roles[crossings.feature], heights[crossings.feature]
        self.x, self.y = image.hexes(crossings.hex)
        self.from_near, self._from_far = ranges(self.x, self.y, near), ranges(self.x, self.y, far)
        # Each end with the other, and the ranges from the two.
        self._both_ways = (near, far, self.from_near, self._from_far), (far, near, self._from_far, self.from_near)
        self._high, self._low = np.maximum(near.level, far.level), np.minimum(near.level, far.level)
        downhill = near.level > far.level
        self._from_high = np.where(downhill, self.from_near, self._from_far)
        self._from_low = np.where(downhill, self._from_far, self.from_near)
        # Whether the crossing lies within one hex's width of the higher end, and of the lower.
        hexes = np.hypot(far.pixel_x - near.pixel_x, far.pixel_y - near.pixel_y) / image.canvas.scale_y / DY
        by_near, by_far = crossings.last * hexes < 1, (1 - crossings.first) * hexes < 1
        self._near_high, self._near_low = np.where(downhill, by_near, by_far), np.where(downhill, by_far, by_near)
        dx, dy = np.abs(far.x - near.x), np.abs(far.y - near.y)
        self._on_hexspine = ((dy == 0) | (dy == 3 * dx)) & ~near.bypass & ~far.bypass
        self._level_line = (crossings.ground == self._high) & (crossings.ground == self._low)
        self._between = (self.from_near > 0) & (self._from_far > 0)
        # A unit in bypass is beside its hex's obstacle, not in it (A4.34).
        self._in_the_way = ((self.from_near > 0) | near.bypass) & ((self._from_far > 0) | far.bypass)

    def blocks(self) -> list[Block]:
        role, ground = self._role, self._crossings.ground
        roofed = ((role == Role.CANOPY) | (role == Role.ARCADE)) & ~self._level_line
        fences = self._fences()
        solid = self._in_the_way & ((role == Role.OBSTACLE) | roofed) | (fences & (self._height > 0))
        under_bridge = self._on_deck() & (ground > self._high)
        top = ground + self._height
        bare = self._between & self._crossings.over_ground & ~under_bridge & ~self._along_cliff()
        return [
            Block(solid & self._too_high(top), "{}", "A6.2"),
            Block(fences & self._level_line, "{}", "B9.2"),
            Block(bare & self._too_high(ground) & ~self._brow(), "higher ground", "A6.2"),
            Block(solid & self._blind(top, least=1), "{}", "A6.4", blind=True),
            Block(bare & self._behind_crest(), "crest", "B10.23", blind=True),
            Block(self._banks(), "the bank of the depression", "A6.3"),
        ]

    def hindrances(self) -> Mask:
        role, top = self._role, self._crossings.ground + self._height
        low = ((role == Role.HINDRANCE) | (role == Role.CANOPY)) & self._level_line
        hazy = (role == Role.HAZE) & (self._too_high(top) | self._blind(top, least=1))
        return np.asarray((low | hazy) & self._between)

    def _too_high(self, top: Floats | Ints) -> Mask:
        return too_high(top, self._high, self._low)

    def _blind(self, top: Floats | Ints, least: int | Ints) -> Mask:
        return blind(top, self._high, self._low, self._from_high, self._from_low, least)

    def _behind_crest(self) -> Mask:
        """A bare crest hides one hex fewer than an obstacle, unless it ends in a cliff (B11.21)."""
        beside_high = (self._from_high == 1) & self._near_high
        far_side = (self._from_low == 1) & ~self._near_low
        drops = self._crossings.cliff & ~self._on_hexspine & ~beside_high & ~far_side
        return self._blind(self._crossings.ground, least=drops.astype(np.int64))

    def _brow(self) -> Mask:
        """The higher end's own hill, where it reaches into the near half of a lower hex beside it (B10.2)."""
        hex = self._crossings.hex
        own_hill = (self._from_high == 1) & self._near_high & (bank_levels(self._image, hex) < self._high)
        banks = (self._near.sunken | self._far.sunken) & self._image.sunken[hex]  # which have a rule of their own
        return np.asarray((self._crossings.ground == self._high) & (own_hill | banks))

    def _along_cliff(self) -> Mask:
        """A line along a cliff's hexside passes at the cliff's foot."""
        return np.asarray(self._crossings.cliff & self._on_hexspine & (self.from_near % 2 == 1))

    def _on_deck(self) -> Mask:
        feature = self._crossings.feature
        deck = (feature == NUMBERS[features.BRIDGE]) | (feature == NUMBERS[features.ROAD])
        return np.asarray(deck & self._image.bridged[self._crossings.hex])

    def _banks(self) -> Mask:
        """Past as many hexes as the other end stands higher, a line into a depression must follow it."""
        banks = np.zeros(self.x.size, bool)
        for sunk, other, _, from_other in self._both_ways:
            beyond = from_other > np.maximum(other.level - sunk.level, 0)
            banks |= sunk.sunken & beyond & (self._crossings.ground > sunk.level)
        return banks & self._crossings.over_ground & ~self._on_deck()

    def _fences(self) -> Mask:
        """Walls and hedges, but for those that belong to either end."""
        fences = (self._role == Role.FENCE) & (self._crossings.side >= 0) & self._between
        for end, other, apart, _ in self._both_ways:
            close = np.flatnonzero(fences & (apart <= 2))
            at, spines = end.each(close), _spines(end.each(close), other.each(close))
            facts = np.array([at.x, at.y, spines, self.x[close], self.y[close], self._crossings.side[close]])
            fences[close] = [_is_foreign(self._image.area, *fact) for fact in facts.T.tolist()]
        return np.asarray(fences)


def too_high(top: Floats | Numbers, high: Numbers, low: Numbers) -> Mask:
    """Above both ends, or level with the higher end when the ends differ."""
    return np.asarray((top >= high) & (top > low))


def blind(
    top: Floats | Numbers, high: Numbers, low: Numbers, from_high: Numbers, from_low: Numbers, least: Numbers
) -> Mask:
    """Whether the lower end lies in the hexes that something lower than the higher end hides."""
    full = np.floor(top)
    advantage = high - full
    hidden = full - low + from_high // features.HEXES_PER_BLIND_HEX - advantage + least
    return np.asarray((full > low) & (advantage > 0) & (from_low <= np.maximum(hidden, least)))


def _spines(ends: Ends, others: Ends) -> Ints:
    """The corner through which each line leaves the hex of `ends`, or -1."""
    dx, dy = (others.exact_x - ends.exact_x)[:, None], (others.exact_y - ends.exact_y)[:, None]
    x, y = np.array(CORNERS).T
    through = (x * dy == y * dx) & (x * dx + y * dy > 0)
    return np.where(through.any(axis=1), through.argmax(axis=1), -1)


@lru_cache(1 << 14)
def _is_foreign(area: Map, x: int, y: int, spine: int, wall_x: int, wall_y: int, wall_side: int) -> bool:
    return hexsides_at(Hex(wall_x, wall_y))[wall_side] not in _own_fences(area, Hex(x, y), spine)


@lru_cache(1 << 10)
def _own_fences(area: Map, hex: Hex, spine: int) -> frozenset[tuple[Hex, int]]:
    """The hexsides whose walls do not block a line from `hex`: its own, and its hexspines (B9.2).

    Along a walled hexspine a unit also sees past the far end, unless walls meet there on both sides.
    """
    own, spines = hexsides_at(hex)[:6], hexsides_at(hex)[6:]
    own += [key for key in spines if area.sides[key].barrier is not Barrier.BOCAGE]
    if spine >= 0 and area.sides[spines[spine]].barrier in FENCES:
        forks = [(hex.neighbour(spine - 1), spine), (hex.neighbour(spine), (spine - 1) % 6)]
        if not all(area.sides[key].barrier in FENCES for key in forks):
            own += forks
    return frozenset([*own, *((at.neighbour(side), (side + 3) % 6) for at, side in own)])


@lru_cache(16)
def _today(conditions: Conditions) -> tuple[Ints, Floats]:
    """Each feature's role and height, by its number."""
    today = [features.today(feature, conditions) for feature in FEATURES]
    return np.array([feature.role for feature in today]), np.array([feature.height for feature in today], float)
