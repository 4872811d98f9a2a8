"""A board's terrain pixels, sampled by hex and by hexside."""

import math
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from planner.asl.boards.vasl.archive import TerrainData
from rules.asl.map.geometry import CORNERS, DX, DY, Measures
from rules.asl.map.hexes import Grid, Hex
from rules.errors import InputError
from rules.names import quote

Codes = NDArray[np.int16]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Window = tuple[slice, slice]

OFF_BOARD = -1
_LEAST_HEX_PX = 16
_INSIDE = 0.9  # of the hex, so that terrain spilling over from a neighbour does not count


class Pixels:
    """The `levels` and the `codes` of a board, which overlays and changes paint over.

    Lengths in this class's arguments are pixels of a standard board; larger boards scale them.
    """

    def __init__(self, data: TerrainData, metadata: Element) -> None:
        if metadata.get("altHexGrain", "").casefold() == "true" or "EqualRowCount" in metadata.get("HexGridConfig", ""):
            raise InputError("its hex grid is not that of a geomorphic board, and only those can be read")
        pairs = np.frombuffer(data.pixels, np.uint8).reshape(data.width, data.height, 2)
        self.levels = pairs[..., 0].view(np.int8).copy()
        self.codes = pairs[..., 1].copy()
        self._size = np.array([data.width, data.height])

        fitted = data.width / (data.columns - 1), data.height / data.rows
        standard = math.isclose(fitted[1], DY, rel_tol=0.02)
        self.dx = _number(metadata, "hexWidth", DX if standard else fitted[0])
        self.dy = _number(metadata, "hexHeight", DY if standard else fitted[1])
        x0, y0 = _number(metadata, "A1CenterX", 0), _number(metadata, "A1CenterY", self.dy / 2)
        fits = math.isclose(self.dx, fitted[0], rel_tol=0.05) and math.isclose(self.dy, fitted[1], rel_tol=0.05)
        if not fits or min(self.dx, self.dy) < _LEAST_HEX_PX:
            raise InputError(
                f"its {data.columns} × {data.rows} hexes do not fit its {data.width} × {data.height} pixels"
            )
        # A negative centre only shifts the names, as on board 1b, whose first hex is Q1.
        first_column = round(-x0 / self.dx) if x0 < 0 else 0
        first_number = 1 + round((self.dy / 2 - y0) / self.dy) if y0 < 0 else 1
        self.grid = Grid(data.columns, data.rows, first_column, first_number)
        origin = max(x0, 0), y0 if y0 >= 0 else self.dy / 2
        self.measures = Measures(self.grid, data.width, data.height, self.dx, self.dy, *origin)
        self.stairways = {hex for hex, flag in zip(self.grid.hexes(), data.stairways, strict=True) if flag == 1}
        self.scale = self.dy / DY
        self._corners = np.array(CORNERS) * (self.dx / 3, self.dy / 2)
        self._rims: dict[tuple[int, float, float], tuple[Floats, Floats]] = {}

    def centre(self, hex: Hex) -> Floats:
        return np.array(self.measures.centre(hex))

    def centre_pixel(self, hex: Hex) -> tuple[int, int]:
        x, y = self.measures.centre(hex)
        return min(max(int(x), 0), self.measures.width - 1), min(max(int(y), 0), self.measures.height - 1)

    def at_centre(self, hex: Hex) -> tuple[int, int]:
        """The level and the terrain code of the centre pixel."""
        return int(self.levels[self.centre_pixel(hex)]), int(self.codes[self.centre_pixel(hex)])

    def hexagon(self, hex: Hex, scale: float = 1) -> tuple[Window, Mask]:
        """The pixels round a hex, and which of them lie in it."""
        centre, reach = self.centre(hex), scale * np.array([2 * self.dx / 3, self.dy / 2])
        (x0, y0), (x1, y1) = np.clip([np.ceil(centre - reach), centre + reach + 1], 0, self._size).astype(int)
        across = np.abs(np.arange(x0, x1) - centre[0])[:, None] / reach[0]
        down = np.abs(np.arange(y0, y1) - centre[1])[None, :] / reach[1]
        return (slice(x0, x1), slice(y0, y1)), across + down / 2 <= 1

    def inside(self, hex: Hex) -> tuple[NDArray[np.int8], NDArray[np.uint8]]:
        """The levels and the codes of the hex's pixels, away from its rim."""
        window, mask = self.hexagon(hex, _INSIDE)
        return self.levels[window][mask], self.codes[window][mask]

    def share(self, marked: Mask, hex: Hex) -> float:
        """How much of the hex, away from its rim, is marked."""
        window, mask = self.hexagon(hex, _INSIDE)
        return float(marked[window][mask].mean())

    def replace_in(self, hex: Hex, old: tuple[int, ...], new: int) -> None:
        window, mask = self.hexagon(hex)
        self.codes[window][mask & among(self.codes[window], old)] = new

    def band(self, hex: Hex, side: int, share: float, depths: Floats) -> Codes:
        """Codes along the middle `share` of a hexside: a row for each depth into the hex, or out of it."""
        return self.codes_at(self._band_points(hex, side, share, depths))

    def replace_along(self, hex: Hex, side: int, share: float, reach: int, old: tuple[int, ...], new: int) -> None:
        """Change codes on both sides of the middle `share` of a hexside."""
        points = self._band_points(
            hex, side, share, np.arange(-reach, reach, 0.5 / self.scale), fineness=2 * self.scale
        )
        x, y = np.clip(points.reshape(-1, 2).astype(int), 0, self._size - 1).T
        found = among(self.codes[x, y], old)
        self.codes[x[found], y[found]] = new

    def _band_points(self, hex: Hex, side: int, share: float, depths: Floats, fineness: float = 1) -> Floats:
        if (side, share, fineness) not in self._rims:
            self._rims[side, share, fineness] = self._rim(side, share, fineness)
        along, inwards = self._rims[side, share, fineness]
        return np.asarray(self.centre(hex) + along[None, :, :] + depths[:, None, None] * inwards)

    def _rim(self, side: int, share: float, fineness: float) -> tuple[Floats, Floats]:
        """Points along a hexside, from the centre of any hex, and one step from them towards that centre."""
        start, end = self._corners[side], self._corners[(side + 1) % 6]
        middle = (start + end) / 2
        count = round(math.dist(start, end) * share * fineness / self.scale) // 2 * 2 + 1
        along = middle + np.linspace(-share / 2, share / 2, count)[:, None] * (end - start)
        return along, -middle / math.hypot(*middle) * self.scale

    def between(self, first: Hex, second: Hex) -> tuple[NDArray[np.int8], NDArray[np.uint8]]:
        """The levels and the codes on the line between two centres, one for each standard pixel."""
        points = np.linspace(self.centre(first), self.centre(second), round(DY))
        x, y = np.clip(points.astype(int), 0, self._size - 1).T
        return self.levels[x, y], self.codes[x, y]

    def codes_at(self, points: Floats) -> Codes:
        """The code at each point. The last hexsides lie just past the last pixels, and take their codes."""
        beyond = (points < -0.01) | (points > self._size + 0.01)
        whole = np.minimum(np.maximum(points.astype(int), 0), self._size - 1)
        codes = self.codes[whole[..., 0], whole[..., 1]].astype(np.int16)
        codes[beyond[..., 0] | beyond[..., 1]] = OFF_BOARD
        return np.asarray(codes)


def among(codes: NDArray[np.integer], wanted: tuple[int, ...]) -> NDArray[np.bool_]:
    """Like `np.isin`, and many times quicker on arrays this small. `OFF_BOARD` is never wanted."""
    if len(wanted) == 1:
        return np.asarray(codes == wanted[0])
    table = np.zeros(257, bool)
    table[list(wanted)] = True
    return table.take(codes)


def _number(metadata: Element, name: str, default: float) -> float:
    text = metadata.get(name, "").strip()
    try:
        value = float(text) if text else default
    except ValueError:
        value = math.nan
    if not abs(value) < 1e5:
        raise InputError(f"its metadata gives {name} as {quote(text)}, which is not a size in pixels")
    return value
