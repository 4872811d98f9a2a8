"""Where hexes lie in a drawing. The scale is that of a standard VASL board, so artwork fits unchanged."""

import zlib
from collections.abc import Collection, Iterator

from rules.asl.hexes import DIRECTIONS, Hex
from rules.asl.map import Map, Placement
from ui.draw.svg import Point, between, line_path

DX, DY = 56.25, 64.5
_CORNERS = [(x * DX / 3, y * DY / 2) for x, y in ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))]
HEXAGON = line_path(_CORNERS, closed=True)


def centre(hex: Hex) -> Point:
    return hex.x * DX, hex.y * DY / 2


def corner(hex: Hex, number: int, scale: float = 1) -> Point:
    (x, y), (dx, dy) = centre(hex), _CORNERS[number % 6]
    return x + dx * scale, y + dy * scale


def side_middle(hex: Hex, side: int, scale: float = 1) -> Point:
    return between(corner(hex, side, scale), corner(hex, side + 1, scale))


def side_path(hex: Hex, side: int) -> str:
    return line_path([corner(hex, side), corner(hex, side + 1)])


def hexagon(hex: Hex, scale: float = 1) -> str:
    return line_path([corner(hex, number, scale) for number in DIRECTIONS], closed=True)


def board_box(board: Placement) -> tuple[float, float, float, float]:
    """Left, top, width and height."""
    return board.x * DX, board.y * DY / 2, max(board.grid.columns - 1, 2 / 3) * DX, board.grid.rows * DY


def map_size(area: Map) -> tuple[float, float]:
    boxes = [board_box(board) for board in area.placements]
    return max(x + width for x, _, width, _ in boxes), max(y + height for _, y, _, height in boxes)


def wobble(hex: Hex, salt: int) -> float:
    """A number from 0 to 1 that is always the same for one hex."""
    return zlib.crc32(f"{hex.x} {hex.y} {salt}".encode()) % 1000 / 1000


def rims(hexes: Collection[Hex]) -> Iterator[list[tuple[Hex, int]]]:
    """The closed runs of hexsides that bound a set of hexes, clockwise round its inside."""
    left = {(hex, side): None for hex in sorted(hexes) for side in DIRECTIONS if hex.neighbour(side) not in hexes}
    while left:
        hex, side = next(iter(left))
        run = []
        while (hex, side) in left:
            del left[hex, side]
            run.append((hex, side))
            onward = hex.neighbour(side + 1)
            hex, side = (onward, (side - 1) % 6) if onward in hexes else (hex, (side + 1) % 6)
        yield run
