"""Changing all of one terrain on a board that has no pixels of its own."""

from collections.abc import Iterable

from rules.asl.boards.board_file import HIGHEST_LEVEL, LOWEST_LEVEL
from rules.asl.boards.from_file import Layout
from rules.asl.boards.swaps import UNMODELLED, Detail, Kind, Swap
from rules.asl.map.hexes import Hex
from rules.asl.map.terrain import NO_LANES, Barrier, Cell, House, Material, Rim, Road, Side, Sides, Terrain


def swapped(ground: Layout, swaps: Iterable[Swap]) -> Layout:
    """A copy of the board with the swaps made, one after another."""
    grid, cells, sides = ground
    for swap in swaps:
        sides = Sides({(hex, way): _side(side, swap, _beside(cells, hex, way)) for (hex, way), side in sides.items()})
        cells = {hex: _cell(cell, swap) for hex, cell in cells.items()}
    return Layout(grid, cells, sides)


def _beside(cells: dict[Hex, Cell], hex: Hex, direction: int) -> list[Cell]:
    return [cells[each] for each in (hex, hex.neighbour(direction)) if each in cells]


def _side(side: Side, swap: Swap, beside: list[Cell]) -> Side:
    old, new = swap
    if side.barrier is old:
        parted = old is Barrier.ROWHOUSE and new is Terrain.OPEN
        barrier = new if isinstance(new, Barrier) else None
        return side._replace(barrier=barrier, one_building=side.one_building and not parted)
    if side.road is old:
        return side._replace(road=new if isinstance(new, Road) else None)
    if old is Detail.WOODS_ROADS and side.road is not Road.PATH and any(map(_is_woods, beside)):
        return side._replace(road=None)
    if old is Terrain.BRIDGE and any(cell.bridge for cell in beside):
        return side._replace(road=None)
    if side.level is None:
        return side
    level = side.level
    if level == old:
        level = new if isinstance(new, int) else 0
    levels = [_cell(cell, swap).lowest_level for cell in beside]
    return side._replace(level=None if min(levels, default=level) <= level <= max(levels, default=level) else level)


def _is_woods(cell: Cell) -> bool:
    return cell.cover is Terrain.WOODS and cell.has_obstacle and not cell.house


def _cell(cell: Cell, swap: Swap) -> Cell:
    old, new = swap
    if isinstance(old, int):
        if cell.level + cell.sunk_levels != old or (cell.cover is Terrain.WATER and not cell.bridge):
            return cell
        if isinstance(new, int):
            return _at_level(cell, new)
        is_bare = cell.cover is Terrain.OPEN and not (cell.house or cell.bridge or cell.unmodelled)
        return _at_level(_covered(cell, new) if is_bare else cell, 0)
    if cell.cover is old or (old in UNMODELLED and cell.unmodelled == old):
        return _at_level(_covered(cell, Terrain.OPEN), new) if isinstance(new, int) else _covered(cell, new)
    if cell.depression is old:
        return cell._replace(depression=new) if isinstance(new, Terrain) else cell._replace(unmodelled=str(new))
    if old is Terrain.BRIDGE and cell.bridge:
        return cell._replace(bridge=False, level=cell.lowest_level, depth=1)
    return cell._replace(house=_house(cell.house, swap)) if cell.house else cell


def _at_level(cell: Cell, level: int) -> Cell:
    """A depression stays a level below its banks."""
    return cell._replace(level=min(max(level - cell.sunk_levels, LOWEST_LEVEL), HIGHEST_LEVEL))


def _covered(cell: Cell, new: Kind) -> Cell:
    if new is Detail.LEAFLESS_ORCHARD:
        return cell._replace(leafless=True)
    lanes = tuple(Rim.CLEAR if rim is Rim.WOODS else rim for rim in cell.lanes) if cell.house else NO_LANES
    if not isinstance(new, Terrain):
        return cell._replace(cover=Terrain.OPEN, lanes=lanes, leafless=False, unmodelled=str(new))
    if cell.house and new not in (Terrain.WOODS, Terrain.BRUSH):
        new = Terrain.OPEN
    if new is cell.cover and not cell.unmodelled:
        return cell
    return cell._replace(cover=new, lanes=lanes, leafless=False, unmodelled="")


def _house(house: House, swap: Swap) -> House:
    if house.material is swap.old and isinstance(swap.new, Material):
        return house._replace(material=swap.new)
    if swap.old is not Detail.STAIRWELLS or house.marketplace:
        return house
    # Without a stairwell a building has one upper floor at most, and stairs to it in every hex (B23.22).
    floors = 0 if house.factory else min(house.floors, 1)
    return house._replace(floors=floors, stairs=floors > 0)
