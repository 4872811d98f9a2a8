"""Where hexes lie on a board. The scale is that of a standard VASL board, so its artwork fits unchanged."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.asl.map.hexes import DIRECTIONS, Crop, Grid, Hex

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


class Measures(NamedTuple):
    """A board's picture, in its own pixels. `dx` and `dy` lead from centre to centre, and the first is (`x0`, `y0`)."""

    grid: Grid
    width: int
    height: int
    dx: float = DX
    dy: float = DY
    x0: float = 0
    y0: float = DY / 2

    def centre(self, hex: Hex) -> Point:
        return self.x0 + hex.x * self.dx, self.y0 + (hex.y - 1) * self.dy / 2

    def crop(self, x: float, y: float, width: float, height: float) -> Crop:
        """The crop that keeps this part of the picture. A negative size reaches the picture's end, as in VASL."""
        grid = self.grid
        right, bottom = self.width if width < 0 else x + width, self.height if height < 0 else y + height
        last_half = 2 * (grid.columns - 1)
        west, east = (min(max(round(2 * (at - self.x0) / self.dx), 0), last_half) for at in (x, right))
        north, south = (min(max(round((at - self.y0) / self.dy + 0.5), 0), grid.rows) for at in (y, bottom))
        columns = grid.first_column + (west + 1) // 2, grid.first_column + east // 2
        return Crop(
            None if (west, east) == (0, last_half) else columns,
            None if (north, south) == (0, grid.rows) else (grid.first_number + north, grid.first_number + south - 1),
            frozenset(column for column, halves in zip(columns, (west, east), strict=True) if halves % 2),
        )


def standard_measures(grid: Grid) -> Measures:
    return Measures(grid, round((grid.columns - 1) * DX), round(grid.rows * DY))
