"""Where hexes lie on a board. The scale is that of a standard VASL board, so its artwork fits unchanged."""

from collections.abc import Collection, Iterator

from rules.asl.map.hexes import DIRECTIONS, Hex

Point = tuple[float, float]

DX, DY = 56.25, 64.5
#: The corners of a hex from its centre, in thirds of a column and in half hexes.
CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


def centre(hex: Hex) -> Point:
    return hex.x * DX, hex.y * DY / 2


def corner(hex: Hex, number: int, scale: float = 1) -> Point:
    across, down = CORNERS[number % 6]
    return (hex.x + across * scale / 3) * DX, (hex.y + down * scale) * DY / 2


def side_middle(hex: Hex, side: int, scale: float = 1) -> Point:
    (x1, y1), (x2, y2) = corner(hex, side, scale), corner(hex, side + 1, scale)
    return (x1 + x2) / 2, (y1 + y2) / 2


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
