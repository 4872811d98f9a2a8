"""What a hexside holds, and the bypass lanes along it, judged from bands of pixels beside the line."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from planner.asl.boards.vasl import codes
from planner.asl.boards.vasl.pixels import OFF_BOARD, Codes, Pixels, among
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.terrain import WALLS_AND_HEDGES, Barrier, Cell, Rim, Road, Side, Sides, Terrain

_BAND_PX = 4  # to each side of the line
_BAND = np.arange(-_BAND_PX, _BAND_PX + 1.0)
_BARRIER_SPAN, _CROSSING_SPAN = 0.6, 0.8  # of the hexside; its ends belong to the next ones
_BARRIER_LENGTH = dict.fromkeys(Barrier, 0.5) | {Barrier.ROWHOUSE: 0.25}
_MIDPOINT_PX = 3
_ROAD_WIDTH_PX, _THIN_WIDTH_PX = 4, 1
_DIP_PX = 5
_CLEAR_LANE_PX = 3
_LANE_DEPTHS = np.arange(0.0, 16)
_HOUSES, _DEPRESSIONS = tuple(codes.HOUSES), tuple(codes.DEPRESSIONS)
_FENCES = tuple(code for kind in WALLS_AND_HEDGES for code in codes.BARRIERS[kind])


def read_side(pixels: Pixels, cells: dict[Hex, Cell], hex: Hex, direction: int) -> Side:
    other = hex.neighbour(direction)
    here, there = cells[hex], cells.get(other)
    barrier = _barrier(pixels.band(hex, direction, _BARRIER_SPAN, _BAND))
    band = pixels.band(hex, direction, _CROSSING_SPAN, _BAND)
    road = _road(band, (here, there or here))
    if there is None:
        return Side(barrier, road)
    joined = bool(here.house and there.house) and joins_buildings(pixels, hex, direction)
    flows = bool(here.depression and there.depression) and _crosses(band, _DEPRESSIONS, _THIN_WIDTH_PX)
    level = None if road or flows or barrier is Barrier.CLIFF else _dip_or_ridge(pixels, hex, other, here, there)
    return Side(barrier, road, joined, level)


def joins_buildings(pixels: Pixels, hex: Hex, direction: int) -> bool:
    """Whether a building, or the wall between two rowhouses, lies on this hexside."""
    if _crosses(pixels.band(hex, direction, 1, _BAND), _HOUSES, _THIN_WIDTH_PX):
        return True
    return _barrier(pixels.band(hex, direction, _BARRIER_SPAN, _BAND)) is Barrier.ROWHOUSE


def read_lanes(pixels: Pixels, hex: Hex, cell: Cell, sides: Sides) -> tuple[Rim, ...]:
    """How much room the hex's obstacle leaves along each hexside."""
    return tuple(
        _lane(pixels.band(hex, direction, 1, _LANE_DEPTHS), cell, sides[hex, direction])
        if pixels.grid.holds_side(hex, direction)
        else Rim.BLOCKED
        for direction in DIRECTIONS
    )


def mend_end_roads(pixels: Pixels, sides: Sides) -> None:
    """A road that leaves a short edge along a hexside serves both half hexes, and does not join them."""
    grid = pixels.grid
    for upper in grid.hexes():
        if upper.x not in (0, grid.columns - 1) or not grid.holds(lower := upper.neighbour(3)):
            continue
        line = pixels.band(upper, 3, 1, np.zeros(1))[0]
        line = line[line != OFF_BOARD]
        if line.size and among(line, codes.ROADS).mean() > 0.8:
            inner = Hex(upper.x + (1 if upper.x == 0 else -1), upper.y + 1)
            sides.put(upper, 3, sides[upper, 3]._replace(road=None))
            for direction in (4, 5) if upper.x == 0 else (1, 2):
                if inner.neighbour(direction) in (upper, lower):
                    sides.put(inner, direction, sides[inner, direction]._replace(road=_surface(line)))


def _barrier(band: Codes) -> Barrier | None:
    band = band[:, (band != OFF_BOARD).any(axis=0)]
    present = set(np.unique(band).tolist())
    found = {kind: among(band, own) for kind, own in codes.BARRIERS.items() if not present.isdisjoint(own)}
    lengths = {kind: mask.any(axis=0).mean() for kind, mask in found.items()}
    if long := [kind for kind in found if lengths[kind] >= _BARRIER_LENGTH[kind]]:
        return max(long, key=lambda kind: int(found[kind].sum()))
    # Some cliffs are coded only at the midpoint.
    rows, columns = np.indices(band.shape)
    near = np.hypot(rows - _BAND_PX, columns - band.shape[1] // 2) <= _MIDPOINT_PX
    return next((kind for kind, mask in found.items() if (mask & near).any()), None)


def _crosses(band: Codes, wanted: tuple[int, ...], width_px: int) -> bool:
    """Whether the terrain lies on the line and on both sides of it, as far as the board goes."""
    mask = among(band, wanted)
    strips = (slice(0, _BAND_PX - 1), slice(_BAND_PX, _BAND_PX + 1), slice(_BAND_PX + 2, None))
    shown = [strip for strip in strips if (band[strip] != OFF_BOARD).any()]
    return bool(shown) and all(mask[strip].any(axis=0).sum() >= width_px for strip in shown)


def _road(band: Codes, cells: tuple[Cell, Cell]) -> Road | None:
    if _crosses(band, codes.ROADS, _ROAD_WIDTH_PX):
        return _surface(band[_BAND_PX])
    # A graveyard's lanes share the code of paths, and are not paths.
    graveyard = any(cell.cover is Terrain.GRAVEYARD for cell in cells)
    return Road.PATH if not graveyard and _crosses(band, (codes.PATH,), _THIN_WIDTH_PX) else None


def _surface(line: Codes) -> Road:
    return Road.PAVED if (line == codes.PAVED_ROAD).sum() > (line == codes.DIRT_ROAD).sum() else Road.DIRT


def _dip_or_ridge(pixels: Pixels, hex: Hex, other: Hex, here: Cell, there: Cell) -> int | None:
    """The level of the ground between two hexes, where it is above or below both."""
    ground = here.lowest_level
    if ground != there.lowest_level:
        return None
    levels, line = pixels.between(hex, other)
    if not (here.depression or there.depression):
        levels = levels[~among(line, _DEPRESSIONS)]  # a stream that spills into other hexes digs no dip there
    runs = ((level, len(list(run))) for level, run in groupby(levels.tolist()))
    beyond = [level for level, length in runs if length >= _DIP_PX and level != ground]
    return max(beyond, key=lambda level: abs(level - ground), default=None)


def _lane(band: Codes, cell: Cell, side: Side) -> Rim:
    obstacle = among(band, (*_HOUSES, *codes.BARRIERS[Barrier.ROWHOUSE]) if cell.house else codes.WOODS)
    if among(band[0], codes.COVER[Terrain.WATER]).mean() > 0.5 or side.one_building:
        return Rim.BLOCKED
    width = _lane_width(band, obstacle, side)
    if width < _CLEAR_LANE_PX:
        return Rim.DOUBTFUL if width else Rim.BLOCKED
    wooded = cell.house and cell.cover is Terrain.WOODS
    return Rim.WOODS if wooded and _lane_width(band, among(band, codes.WOODS), side) < _CLEAR_LANE_PX else Rim.CLEAR


def _lane_width(band: Codes, obstacle: NDArray[np.bool_], side: Side) -> int:
    """The narrowest run of free pixels, from the line or from the inner edge of a wall or hedge on it."""
    start = np.zeros(band.shape[1], int)
    if side.barrier in WALLS_AND_HEDGES:
        fence = among(band, _FENCES) & ~np.logical_or.accumulate(obstacle)
        start = np.where(fence.any(axis=0), len(band) - fence[::-1].argmax(axis=0), 0)
    hit = obstacle.any(axis=0)
    return int((obstacle.argmax(axis=0) - start)[hit].min(initial=len(band)))
