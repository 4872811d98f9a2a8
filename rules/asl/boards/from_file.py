"""From a board file to its cells and hexsides, checking every name on the way."""

from itertools import pairwise
from typing import NamedTuple

from rules.asl.boards.board_file import Board, Building
from rules.asl.map.hexes import DIRECTIONS, NORTH, SOUTH, Grid, Hex, split_hexside
from rules.asl.map.terrain import MARKED_STAIRS_FLOORS, Cell, House, Rim, Sides, clash, with_terrain
from rules.errors import InputError, within
from rules.names import quote


class Layout(NamedTuple):
    """One board, laid out in its own coordinates."""

    grid: Grid
    cells: dict[Hex, Cell]
    sides: Sides


def lay_out(board: Board) -> Layout:
    """Lay out a board. An `InputError` names the key that holds a wrong hex."""
    ground = Layout(board.grid, dict.fromkeys(board.grid.hexes(), Cell()), Sides())
    _lay_terrain(ground, board)
    _lay_levels(ground, board)
    _lay_roads(ground, board)
    _lay_hexsides(ground, board)
    for number, building in enumerate(board.buildings, 1):
        with within(f"buildings, entry {number}"):
            _lay_building(ground, building)
    _lay_lanes(ground, board)
    return ground


def _lay_terrain(ground: Layout, board: Board) -> None:
    grid, cells, _ = ground
    for terrain, names in board.terrain.items():
        with within(f"terrain, {terrain}"):
            for hex in map(grid.find, names):
                if other := clash(cells[hex], terrain):
                    raise InputError(f"{grid.name(hex)} is already {other}")
                cells[hex] = with_terrain(cells[hex], terrain)
    for kind, names in board.unmodelled.items():
        with within(f"unmodelled, {quote(kind)}"):
            for hex in map(grid.find, names):
                cells[hex] = cells[hex]._replace(unmodelled=kind or "unnamed terrain")
    with within("slopes"):
        for hex in map(grid.find, board.slopes):
            cells[hex] = cells[hex]._replace(slope=True)


def _lay_levels(ground: Layout, board: Board) -> None:
    grid, cells, sides = ground
    levels: dict[Hex, int] = {}
    for level, names in board.levels.items():
        with within(f"levels, {level}"):
            for hex in map(grid.find, names):
                if levels.setdefault(hex, level) != level:
                    raise InputError(f"{grid.name(hex)} is already at level {levels[hex]}")
    for hex, cell in cells.items():
        if level := levels.get(hex, -cell.sunk_levels):
            cells[hex] = cell._replace(level=level)
    for level, names in board.under_bridges.items():
        with within(f"under_bridges, {level}"):
            for hex in map(grid.find, names):
                if not cells[hex].bridge or level >= cells[hex].level:
                    raise InputError(f"{grid.name(hex)} has no bridge above level {level}")
                cells[hex] = cells[hex]._replace(depth=cells[hex].level - level)
    for level, names in board.hexside_levels.items():
        with within(f"hexside_levels, {level}"):
            for key in (_hexside(grid, name) for name in names):
                sides.put(*key, sides[key]._replace(level=level))


def _lay_roads(ground: Layout, board: Board) -> None:
    grid, cells, sides = ground
    for road, chains in board.roads.items():
        with within(f"roads, {road}"):
            for chain in chains:
                if len(chain) == 1:
                    raise InputError(f"a road needs two hexes or more, but one has only {quote(chain[0])}")
                for key in (_between(grid, *pair) for pair in pairwise(chain)):
                    if sides[key].road not in (None, road):
                        raise InputError(f"{_side_name(grid, *key)} is already {sides[key].road}")
                    sides.put(*key, sides[key]._replace(road=road))
    if any(hex not in cells for (hex, _), side in sides.items() if side.road):
        return
    # The file leads no road off the board, so one that ends on the north or south edge is taken to run on.
    for hex in cells:
        for edge, y in ((NORTH, 1), (SOUTH, 2 * grid.rows - 1)):
            if hex.y == y and 0 < hex.x < grid.columns - 1 and len(roads := sides.roads(hex)) == 1:
                sides.put(hex, edge, sides[hex, edge]._replace(road=sides[hex, roads[0]].road))


def _lay_hexsides(ground: Layout, board: Board) -> None:
    grid, _, sides = ground
    for barrier, names in board.hexsides.items():
        with within(f"hexsides, {barrier}"):
            for key in (_hexside(grid, name) for name in names):
                if sides[key].barrier not in (None, barrier):
                    raise InputError(f"{_side_name(grid, *key)} is already a {sides[key].barrier}")
                sides.put(*key, sides[key]._replace(barrier=barrier))


def _lay_building(ground: Layout, building: Building) -> None:
    grid, cells, sides = ground
    hexes = set(map(grid.find, building.hexes))

    def own(name: str) -> Hex:
        if (hex := grid.find(name)) not in hexes:
            raise InputError(f"{grid.name(hex)} is not one of this building's hexes")
        return hex

    stairs, factory = set(map(own, building.stairs or ())), set(map(own, building.factory))
    marketplace = set(map(own, building.marketplace))
    material_in = {own(name): material for name, material in building.material_in.items()}
    floors_in = {own(name): floors for name, floors in building.floors_in.items()}
    gaps = {frozenset({hex, hex.neighbour(side)}) for hex, side in (_hexside(grid, g) for g in building.gaps)}
    usual_floors = MARKED_STAIRS_FLOORS if stairs else min(len(hexes) - 1, 1)
    stairs_everywhere = not stairs and (building.stairs is None or building.floors is None)

    for hex in sorted(hexes):
        if cells[hex].house:
            raise InputError(f"{grid.name(hex)} is already part of another building")
        usual = 0 if hex in factory and hex not in stairs else usual_floors
        floors = floors_in.get(hex, usual if building.floors is None else building.floors)
        has_stairs = floors > 0 and (hex in stairs or (stairs_everywhere and hex not in marketplace))
        house = House(material_in.get(hex, building.material), floors, has_stairs, hex in factory, hex in marketplace)
        cells[hex] = cells[hex]._replace(house=house)
        for direction in DIRECTIONS:
            other = hex.neighbour(direction)
            if other in hexes and frozenset({hex, other}) not in gaps:
                sides.put(hex, direction, sides[hex, direction]._replace(one_building=True))


def _lay_lanes(ground: Layout, board: Board) -> None:
    grid, cells, _ = ground
    for key, rim, listing in (
        ("bypass_in_doubt", Rim.DOUBTFUL, board.bypass_in_doubt),
        ("bypass_in_woods", Rim.WOODS, board.bypass_in_woods),
        ("bypass", Rim.CLEAR, board.bypass),
    ):
        for name, neighbours in listing.items():
            with within(f"{key}, {quote(name)}"):
                hex = grid.find(name)
                lanes = list(cells[hex].lanes)
                for neighbour in neighbours:
                    lanes[_between(grid, name, neighbour)[1]] = rim
                cells[hex] = cells[hex]._replace(lanes=tuple(lanes))


def _hexside(grid: Grid, text: str) -> tuple[Hex, int]:
    return _between(grid, *split_hexside(text))


def _between(grid: Grid, first: str, second: str) -> tuple[Hex, int]:
    """The hexside between two named hexes. One of them may lie just off the board."""
    here, there = grid.locate(first), grid.locate(second)
    direction = here.direction_to(there)
    if direction is None or not grid.holds_side(here, direction):
        for name in (first, second):
            grid.find(name)  # A hex that is off the board is the fault to name first.
        raise InputError(f"{grid.name(here)} and {grid.name(there)} are not adjacent")
    return here, direction


def _side_name(grid: Grid, hex: Hex, direction: int) -> str:
    return f"{grid.name(hex)}/{grid.name(hex.neighbour(direction))}"
