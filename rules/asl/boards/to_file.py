"""From cells and hexsides back to a board file: the reverse of `lay_out`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from rules.asl.boards.board_file import Board, Building
from rules.asl.boards.from_file import Layout
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.terrain import Cell, Rim, Road, Side, whole_building

K = TypeVar("K")


def board_file_of(ground: Layout, name: str, source: str) -> Board:
    """The board file that lays out as `ground`."""
    return Board(
        name=name,
        source=source,
        columns=ground.grid.columns,
        rows=ground.grid.rows,
        first_hex=ground.grid.name(Hex(0, 1)),
        terrain=_hexes_by(ground, lambda cell: cell.terrain),
        levels=_hexes_by(ground, lambda cell: [cell.level] if cell.level or cell.depression else []),
        roads={road: chains for road in Road if (chains := _chains(ground, road))},
        hexsides=_hexsides_by(ground, lambda side: side.barrier),
        buildings=_buildings(ground),
        bypass=_lanes(ground, Rim.CLEAR),
        bypass_in_woods=_lanes(ground, Rim.WOODS),
        bypass_in_doubt=_lanes(ground, Rim.DOUBTFUL),
        hexside_levels=_hexsides_by(ground, lambda side: side.level),
        under_bridges=_hexes_by(ground, lambda cell: [cell.level - cell.depth] if cell.depth > 1 else []),
        slopes=tuple(ground.grid.name(hex) for hex, cell in ground.cells.items() if cell.slope),
        unmodelled=_hexes_by(ground, lambda cell: [cell.unmodelled] if cell.unmodelled else []),
    )


def _grouped(pairs: Iterable[tuple[Any, str]]) -> dict[Any, tuple[str, ...]]:
    groups = defaultdict(list)
    for key, name in pairs:
        groups[key].append(name)
    return {key: tuple(groups[key]) for key in sorted(groups)}


def _hexes_by(ground: Layout, keys: Callable[[Cell], Iterable[K]]) -> dict[K, tuple[str, ...]]:
    return _grouped((key, ground.grid.name(hex)) for hex, cell in ground.cells.items() for key in keys(cell))


def _each_hexside(ground: Layout) -> list[tuple[Hex, Hex, Side]]:
    """Every hexside that holds something, once, with a hex of the board first."""
    pairs = ((hex, hex.neighbour(direction), side) for (hex, direction), side in sorted(ground.sides.items()))
    return [(a, b, side) for a, b, side in pairs if a in ground.cells and (a < b or b not in ground.cells)]


def _hexsides_by(ground: Layout, key: Callable[[Side], K | None]) -> dict[K, tuple[str, ...]]:
    name = ground.grid.name
    found = ((key(side), f"{name(a)}/{name(b)}") for a, b, side in _each_hexside(ground))
    return _grouped(pair for pair in found if pair[0] is not None)


def _chains(ground: Layout, road: Road) -> tuple[tuple[str, ...], ...]:
    """The road's hexsides, strung into chains that start at loose ends where there are any."""
    links = defaultdict(list)
    for a, b, side in _each_hexside(ground):
        if side.road is road:
            links[a].append(b)
            links[b].append(a)
    chains = []
    while left := [hex for hex in sorted(links) if links[hex]]:
        chain = [next((hex for hex in left if len(links[hex]) % 2), left[0])]
        while links[chain[-1]]:
            onward = links[chain[-1]].pop()
            links[onward].remove(chain[-1])
            chain.append(onward)
        chains.append(tuple(map(ground.grid.name, chain)))
    return tuple(chains)


def _lanes(ground: Layout, rim: Rim) -> dict[str, tuple[str, ...]]:
    name = ground.grid.name
    return {
        name(hex): tuple(name(hex.neighbour(side)) for side in DIRECTIONS if cell.lanes[side] is rim)
        for hex, cell in ground.cells.items()
        if rim in cell.lanes
    }


def _buildings(ground: Layout) -> tuple[Building, ...]:
    buildings = []
    listed: set[Hex] = set()
    for hex, cell in ground.cells.items():
        if cell.house and hex not in listed:
            hexes = whole_building(hex, ground.cells, ground.sides)
            listed.update(hexes)
            buildings.append(_building(ground, hexes))
    return tuple(buildings)


def _building(ground: Layout, hexes: list[Hex]) -> Building:
    name = ground.grid.name
    houses = {name(hex): house for hex in hexes if (house := ground.cells[hex].house)}
    floors = Counter(house.floors for house in houses.values()).most_common(1)[0][0]
    material = Counter(house.material for house in houses.values()).most_common(1)[0][0]
    everywhere = all(h.stairs == (h.floors > 0 and not h.marketplace) for h in houses.values())
    low = all(house.floors <= 1 for house in houses.values())
    return Building(
        material=material,
        material_in={hex: house.material for hex, house in houses.items() if house.material != material},
        hexes=tuple(houses),
        floors=floors,
        floors_in={hex: house.floors for hex, house in houses.items() if house.floors != floors},
        stairs=None if everywhere and low else tuple(hex for hex, house in houses.items() if house.stairs),
        gaps=tuple(
            f"{name(hex)}/{name(other)}"
            for hex in hexes
            for side in DIRECTIONS
            if hex < (other := hex.neighbour(side)) and other in hexes
            if not ground.sides[hex, side].one_building
        ),
        factory=tuple(hex for hex, house in houses.items() if house.factory),
        marketplace=tuple(hex for hex, house in houses.items() if house.marketplace),
    )
