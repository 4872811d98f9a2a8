"""What a hex holds, in words."""

from collections import defaultdict

from rules.asl.map.hexes import DIRECTIONS, Hex, Lane
from rules.asl.map.map import Map
from rules.asl.map.terrain import Barrier, Cell, House, Rim, Road, Terrain
from rules.prose import counted

_LANES = {Rim.CLEAR: "bypass along", Rim.WOODS: "bypass in woods along", Rim.DOUBTFUL: "too narrow to bypass along"}
_BARRIERS = {Barrier.ROWHOUSE: "rowhouse wall", Barrier.UNMODELLED: "terrain that is not modelled"}


def describe_hex(area: Map, hex: Hex) -> str:
    """`H5: woods, level 1; wall to H6; bypass along G5, G6`."""
    cell = area.cells[hex]
    crossings: dict[str, list[str]] = defaultdict(list)
    lanes: dict[str, list[str]] = defaultdict(list)
    for direction in DIRECTIONS:
        side, labels = area.sides[hex, direction], []
        if side.road:
            labels.append("path to" if side.road is Road.PATH else f"{side.road} road to")
        if side.barrier:
            labels.append(f"{_BARRIERS.get(side.barrier, side.barrier)} to")
        if side.level is not None:
            labels.append(f"ground at level {side.level} on the way to")
        if cell.has_obstacle and cell.lanes[direction] in _LANES:
            lanes[_LANES[cell.lanes[direction]]].append(neighbour_name(area, hex, direction))
        for label in labels:
            crossings[label].append(neighbour_name(area, hex, direction))
    sides = (f"{label} {', '.join(names)}" for label, names in (crossings | lanes).items())
    return "; ".join([f"{' = '.join(area.names(hex))}: {describe_cell(cell)}", *sides])


def neighbour_name(area: Map, hex: Hex, direction: int) -> str:
    return area.name(Lane(hex, direction)).partition("/")[2]


def describe_cell(cell: Cell) -> str:
    parts = [f"{cell.unmodelled} (not modelled)"] if cell.unmodelled else []
    if cell.house:
        parts.append(_describe_house(cell.house))
    if cell.depression:
        parts.append("shallow stream" if cell.depression is Terrain.STREAM else cell.depression)
    if cell.cover is not Terrain.OPEN:
        parts.append(f"{cell.cover} out of season" if cell.leafless else cell.cover)
    text = " and ".join(parts) or "open ground"
    if cell.bridge:
        text = f"bridge over {text}"
    return f"{text}, level {cell.level}" if cell.level else text


def _describe_house(house: House) -> str:
    kind = "factory" if house.factory else "building"
    words = f"{house.material} {'marketplace' if house.marketplace else kind}"
    if house.floors:
        stairs = "stairs assumed" if house.stairs_assumed else "stairs" if house.stairs else "no stairs"
        words += f" ({counted(house.floors, 'upper floor')}, {stairs})"
    return words
