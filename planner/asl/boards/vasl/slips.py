"""Mending the slips that the data of many boards has."""

import numpy as np

from planner.asl.boards.vasl import codes
from planner.asl.boards.vasl.pixels import Pixels, among
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.terrain import Barrier, Cell, Sides, Terrain

_DEPRESSIONS = tuple(codes.DEPRESSIONS)
_BANK_SHARE = 0.25  # of a hex's ground, for a level to count as that of its banks
_FURROW_PX = 3
_SPILL = 1.4  # how far beyond its hex a depression's pixels may reach


def mend_depressions(pixels: Pixels) -> None:
    """A depression lies one level below its banks (B19.1). Some boards code one on a hill as if on the plain."""
    sunk = among(pixels.codes, _DEPRESSIONS)
    if not sunk.any():
        return
    coded = pixels.levels.copy()
    unbridged = {hex: _bottom(pixels, hex) for hex in pixels.grid.hexes() if sunk[pixels.centre_pixel(hex)]}
    # A bridge may stand higher than the banks, so what it crosses lies as low as the hexes beside it.
    bottoms = dict(unbridged)
    for hex, bottom in unbridged.items():
        for other in map(hex.neighbour, DIRECTIONS):
            if (
                other not in unbridged
                and pixels.grid.holds(other)
                and among(pixels.inside(other)[1], codes.BRIDGES).any()
            ):
                bottoms[other] = min(bottom, bottoms.get(other, bottom))
    too_low = {}
    for hex, bottom in bottoms.items():
        levels, found = pixels.inside(hex)
        if (low := levels[among(found, _DEPRESSIONS)]).size and np.median(low) < bottom:
            too_low[hex] = int(np.median(low))
    for scale in (_SPILL, 1):
        for hex, level in too_low.items():
            window, inside = pixels.hexagon(hex, scale)
            pixels.levels[window][inside & sunk[window] & (coded[window] == level)] = bottoms[hex]


def _bottom(pixels: Pixels, hex: Hex) -> int:
    """One level below the lowest ground that the hex has much of."""
    levels, inside = pixels.inside(hex)
    banks, counts = np.unique(levels[~among(inside, (*_DEPRESSIONS, *codes.WATER))], return_counts=True)
    wide = banks[counts >= _BANK_SHARE * counts.sum()]
    return int(wide.min()) - 1 if wide.size else pixels.at_centre(hex)[0]


def fill_furrows(pixels: Pixels) -> None:
    """A third of each field is furrows, which no eye sees and which are coded as open ground."""
    for grid in (pixels.codes, pixels.codes.T):
        grain = grid == codes.COVER[Terrain.GRAIN][0]
        before, after = np.zeros_like(grain), np.zeros_like(grain)
        for step in range(1, _FURROW_PX + 1):
            before[step:] |= grain[:-step]
            after[:-step] |= grain[step:]
        grid[before & after & (grid == codes.OPEN)] = codes.COVER[Terrain.GRAIN][0]


def without_stairs(cells: dict[Hex, Cell], sides: Sides) -> list[Hex]:
    """The hexes with an upper floor to which no stairs lead."""
    houses = {hex: cell.house for hex, cell in cells.items() if cell.house and cell.house.floors}
    reached = {(hex, 0) for hex in houses}
    frontier = list(reached)
    while frontier:
        hex, floor = frontier.pop()
        onward = [(hex, floor - 1), (hex, floor + 1)] if houses[hex].stairs else []
        for direction in DIRECTIONS:
            if sides[hex, direction].one_building and sides[hex, direction].barrier is not Barrier.ROWHOUSE:
                onward.append((hex.neighbour(direction), floor))
        for other, its_floor in onward:
            if other in houses and 0 < its_floor <= houses[other].floors and (other, its_floor) not in reached:
                reached.add((other, its_floor))
                frontier.append((other, its_floor))
    return [hex for hex, house in houses.items() if (hex, house.floors) not in reached and not house.marketplace]
