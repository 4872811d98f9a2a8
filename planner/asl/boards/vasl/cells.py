"""What a hex holds, judged by the share of each terrain among its pixels.

The centre pixel alone is not enough: it misses buildings and woods that avoid the centre dot.
"""

from collections.abc import Iterable

import numpy as np

from planner.asl.boards.vasl import codes
from planner.asl.boards.vasl.pixels import Pixels
from rules.asl.map.hexes import Hex
from rules.asl.map.terrain import Cell, House, Terrain

_BUILDING_SHARE = 0.04
_BRIDGE_SHARE = 0.02
_UNMODELLED_SHARE = 0.03
_SUNKEN_ROAD_SHARE = 0.25
_SECOND_TERRAIN_SHARE = 0.25  # woods or brush round a building, or in a depression
_INHERENT_SHARES = dict.fromkeys(codes.INHERENT, 0.03)
#: For a hex whose centre pixel says nothing; the first that is exceeded decides.
_OFF_CENTRE_SHARES = {
    Terrain.SHELLHOLES: 0.02,
    Terrain.LUMBERYARD: 0.15,
    Terrain.RUNWAY: 0.25,
    **dict.fromkeys((Terrain.WOODS, Terrain.GRAIN, Terrain.BRUSH, Terrain.MARSH, Terrain.WATER), 0.35),
}


class _Census:
    """How much of one hex each code covers."""

    def __init__(self, pixels: Pixels, hex: Hex) -> None:
        self.level, self.centre = pixels.at_centre(hex)
        self.levels, self.codes = pixels.inside(hex)
        counts = np.bincount(self.codes)
        self.shares = {int(code): counts[code] / self.codes.size for code in np.flatnonzero(counts)}

    def share(self, wanted: Iterable[int]) -> float:
        return float(sum(self.shares.get(code, 0) for code in wanted))

    def commonest(self, wanted: Iterable[int]) -> int | None:
        return max((code for code in wanted if code in self.shares), key=self.shares.__getitem__, default=None)

    def first_over(self, limits: dict[Terrain, float]) -> Terrain | None:
        return next((kind for kind, limit in limits.items() if self.share(codes.COVER[kind]) > limit), None)


def read_cell(pixels: Pixels, hex: Hex) -> Cell:
    """Everything in one hex but its bypass lanes."""
    census = _Census(pixels, hex)
    cell = Cell(level=census.level, unmodelled=_unmodelled(census))
    second = census.first_over(dict.fromkeys((Terrain.WOODS, Terrain.BRUSH), _SECOND_TERRAIN_SHARE)) or Terrain.OPEN
    if house := _house(census, hex in pixels.stairways):
        return cell._replace(house=house, cover=second)
    if census.share(codes.BRIDGES) > _BRIDGE_SHARE:
        return _bridged(cell, census, second)
    if census.centre in codes.DEPRESSIONS:
        return cell._replace(depression=codes.DEPRESSIONS[census.centre], cover=second)
    if census.share([codes.SUNKEN_ROAD]) > _SUNKEN_ROAD_SHARE:
        return cell._replace(depression=Terrain.SUNKEN_ROAD, cover=second)
    at_centre = next((kind for kind, own in codes.COVER.items() if census.centre in own), None)
    cover = census.first_over(_INHERENT_SHARES) or at_centre or census.first_over(_OFF_CENTRE_SHARES)
    leafless = cover is Terrain.ORCHARD and census.commonest(codes.COVER[cover]) == codes.LEAFLESS_ORCHARD
    return cell._replace(cover=cover or Terrain.OPEN, leafless=leafless)


def _unmodelled(census: _Census) -> str:
    strange = [code for code in census.shares if code not in codes.MODELLED]
    if census.centre not in codes.MODELLED:
        return codes.unmodelled_name(census.centre)
    code = census.commonest(strange)
    return codes.unmodelled_name(code) if code and census.share(strange) > _UNMODELLED_SHARE else ""


def _house(census: _Census, stairway: bool) -> House | None:
    if census.centre in codes.HOUSES:
        house = codes.HOUSES[census.centre]
    elif census.share(codes.HOUSES) > _BUILDING_SHARE and (code := census.commonest(codes.HOUSES)):
        house = codes.HOUSES[code]
    else:
        return None
    if house.factory:
        return house._replace(floors=house.floors if stairway else 0, stairs=stairway)
    # A building with one upper floor has stairs in every hex, whatever its flag says.
    return house._replace(stairs=not house.marketplace and (house.floors == 1 or (stairway and house.floors > 1)))


def _bridged(cell: Cell, census: _Census, second: Terrain) -> Cell:
    code = census.commonest(codes.DEPRESSIONS)
    if code is None:
        water = census.share(codes.COVER[Terrain.WATER]) > 0
        return cell._replace(bridge=True, cover=Terrain.WATER if water else Terrain.OPEN)
    depth = max(1, cell.level - int(np.median(census.levels[census.codes == code])))
    return cell._replace(bridge=True, depression=codes.DEPRESSIONS[code], depth=depth, cover=second)
