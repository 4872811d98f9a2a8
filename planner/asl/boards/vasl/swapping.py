"""Changing all of one terrain among a board's pixels."""

import numpy as np

from planner.asl.boards.vasl import codes
from planner.asl.boards.vasl.cells import read_cell
from planner.asl.boards.vasl.pixels import Mask, Pixels, among
from planner.asl.boards.vasl.slips import fill_furrows
from rules.asl.boards.swaps import Detail, Kind, Swap
from rules.asl.map.terrain import Barrier, Material, Road, Terrain

#: The codes that each kind has. It is painted with the first.
_CODES: dict[Kind, tuple[int, ...]] = {
    **{kind: codes.COVER[kind] for kind in codes.COVER},
    **{kind: codes.BARRIERS[kind] for kind in Barrier},
    **{kind: (code,) for code, kind in codes.DEPRESSIONS.items()},
    Terrain.OPEN: (codes.OPEN,),
    Road.PAVED: (codes.PAVED_ROAD,),
    Road.DIRT: (codes.DIRT_ROAD, codes.ELEVATED_ROAD),
    Road.PATH: (codes.PATH,),
    Detail.LEAFLESS_ORCHARD: (codes.LEAFLESS_ORCHARD,),
    Detail.SWAMP: (codes.SWAMP,),
    Detail.SCRUB: (100, 121),
    Detail.HAMMADA: (101,),
    Detail.BAMBOO: (128,),
    Detail.FLOODED_STREAM: (34,),
}
_SURFACES = (codes.DIRT_ROAD, codes.PAVED_ROAD)
_WAYS = (*_SURFACES, codes.ELEVATED_ROAD, *codes.BRIDGES)


def swap_pixels(pixels: Pixels, swap: Swap) -> None:
    old, new = swap
    if old is Terrain.GRAIN:
        fill_furrows(pixels)
    if isinstance(old, int):
        _change_level(pixels, old, new)
    elif isinstance(new, Material):
        _change_material(pixels, new)
    elif old is Detail.STAIRWELLS:
        _remove_stairwells(pixels)
    elif old is Detail.WOODS_ROADS:
        _remove_woods_roads(pixels)
    elif old is Terrain.BRIDGE:
        _remove_bridges(pixels)
    elif (found := among(pixels.codes, _CODES[old])).any():
        if isinstance(new, int):
            pixels.levels[found], pixels.codes[found] = new, codes.OPEN
        elif new in codes.INHERENT or new is Terrain.SHELLHOLES:
            _fill_hexes(pixels, old, _CODES[new][0])
        elif old is Barrier.ROWHOUSE and new is Detail.BUILDING:
            _remove_rowhouse_walls(pixels, found)
        else:
            pixels.codes[found] = _CODES[new][0]


def _change_level(pixels: Pixels, old: int, new: Kind) -> None:
    """A depression goes with its banks, and water stays where it is."""
    sunk = among(pixels.codes, tuple(codes.DEPRESSIONS))
    if (pixels.codes == codes.SUNKEN_ROAD).any():
        for hex in pixels.grid.hexes():
            if read_cell(pixels, hex).depression is Terrain.SUNKEN_ROAD:
                window, inside = pixels.hexagon(hex)
                is_low = pixels.levels[window] == pixels.at_centre(hex)[0]
                sunk[window] |= inside & is_low & among(pixels.codes[window], _SURFACES)
    found = (pixels.levels + sunk == old) & ~among(pixels.codes, codes.WATER)
    pixels.levels[found] += (new if isinstance(new, int) else 0) - old
    if not isinstance(new, int):
        pixels.codes[found & (pixels.codes == codes.OPEN)] = _CODES[new][0]


def _change_material(pixels: Pixels, new: Material) -> None:
    old_first, new_first = codes.WOODEN_HOUSE, codes.STONE_HOUSE
    if new is Material.WOODEN:
        old_first, new_first = new_first, old_first
    table = np.arange(256, dtype=np.uint8)
    table[old_first : old_first + 10] = range(new_first, new_first + 10)
    table[list(codes.NEWER_FACTORIES)] = new_first + 7, new_first + 5
    pixels.codes[:] = table[pixels.codes]


def _remove_stairwells(pixels: Pixels) -> None:
    """Without a stairwell a building has one upper floor at most, and stairs to it in every hex (B23.22)."""
    pixels.stairways.clear()
    for first in (codes.STONE_HOUSE, codes.WOODEN_HOUSE):
        pixels.codes[among(pixels.codes, (first + 2, first + 3, first + 4))] = first + 1
    pixels.codes[among(pixels.codes, (78, 79, 80))] = 77  # rowhouse walls of those heights


def _remove_woods_roads(pixels: Pixels) -> None:
    for hex in pixels.grid.hexes():
        cell = read_cell(pixels, hex)
        if cell.cover is Terrain.WOODS and cell.has_obstacle and not cell.house:
            pixels.replace_in(hex, _SURFACES, codes.WOODS[0])


def _remove_bridges(pixels: Pixels) -> None:
    """What a bridge crossed runs on through its hex."""
    for hex in pixels.grid.hexes():
        cell = read_cell(pixels, hex)
        if cell.bridge:
            window, inside = pixels.hexagon(hex)
            code = _CODES[cell.depression or cell.cover][0]
            below = pixels.levels[window][inside & (pixels.codes[window] == code)]
            deck = inside & among(pixels.codes[window], _WAYS)
            pixels.levels[window][deck] = np.median(below) if below.size else cell.level
            pixels.codes[window][deck] = code
    pixels.codes[among(pixels.codes, codes.BRIDGES)] = codes.OPEN


def _remove_rowhouse_walls(pixels: Pixels, walls: Mask) -> None:
    for hex in pixels.grid.hexes():
        window, inside = pixels.hexagon(hex)
        if (here := walls[window] & inside).any():
            houses = pixels.codes[window][inside & among(pixels.codes[window], tuple(codes.HOUSES))]
            pixels.codes[window][here] = np.bincount(houses).argmax() if houses.size else codes.OPEN


def _fill_hexes(pixels: Pixels, old: Kind, code: int) -> None:
    """A few pixels of an orchard or of shellholes decide a hex, so none may spill into the hexes beside it."""
    own = _CODES[old]
    hexes = [
        hex for hex in pixels.grid.hexes() if read_cell(pixels, hex).cover is old or pixels.at_centre(hex)[1] in own
    ]
    for hex in hexes:
        pixels.replace_in(hex, (*own, codes.OPEN), code)
    if code not in own:
        pixels.codes[among(pixels.codes, own)] = codes.OPEN
