"""Packing all that a line of sight needs to know of a pixel into one number."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rules.asl.map.board_file import LOWEST_LEVEL
from rules.asl.map.geometry import DX, DY, Point, centre, side_middle
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map, Picture
from rules.asl.map.terrain import Barrier
from rules.asl.sight.features import FENCE_NUMBERS, FENCES
from rules.asl.sight.pixels.canvas import HAIR_PX, Canvas, Mask, Window
from rules.asl.sight.pixels.painting import hexagon

Pixels = NDArray[np.int32]
Ints = NDArray[np.int64]

# From the lowest bit: feature, level, hexside, whether a cliff is near, and hex.
_FEATURE, _LEVEL, _SIDE, _CLIFF, _HEX = _FIELDS = 0, 6, 11, 15, 16
_STRIP_PX = 256


def hexsides_at(hex: Hex) -> list[tuple[Hex, int]]:
    """A hex's own six hexsides, and then the six hexspines that lead away from its corners."""
    return [(hex, side) for side in DIRECTIONS] + [(hex.neighbour(k), (k + 4) % 6) for k in DIRECTIONS]


def hex_number(hex: Hex, rows: int) -> int:
    """Hexes are numbered column by column, with `rows` numbers to a column."""
    return hex.x * rows + (hex.y + 1) // 2


def pack(picture: Picture, area: Map, canvas: Canvas, rows: int, turned: Iterable[Window]) -> Pixels:
    """The pixels of a map. `turned` are the places of the boards that lie turned round."""
    pixels = np.empty(canvas[:2], np.int32)
    _number_hexes(pixels, (slice(0, canvas.width), slice(0, canvas.height)), canvas, rows, HAIR_PX)
    for window in turned:
        _number_hexes(pixels, window, canvas, rows, -HAIR_PX)
    pixels |= (picture.levels.astype(np.int16) - LOWEST_LEVEL) << _LEVEL | picture.features
    for hex in area.beside_barriers:
        window = hexagon(hex, canvas, 1.05).window
        x, y = np.nonzero(pixels[window] >> _HEX == hex_number(hex, rows))
        _mark_hexsides(pixels, x + window[0].start, y + window[1].start, area, hex, canvas)
    return pixels


def unpack(pixels: Ints) -> tuple[Ints, Ints, Ints, Ints, Mask]:
    """The hex, the feature, the level, a wall's place in `hexsides_at` or else -1, and whether a cliff is near."""
    feature, level, side, cliff = ((pixels & (1 << beyond) - 1) >> first for first, beyond in pairwise(_FIELDS))
    return pixels >> _HEX, feature, level + LOWEST_LEVEL, side - 1, cliff > 0


def _number_hexes(pixels: Pixels, window: Window, canvas: Canvas, rows: int, hair: float) -> None:
    """A pixel lies in one of the two columns beside it. On a hexside, `hair` decides, and so turns with the board."""
    across, down = window
    y = (np.arange(down.start, down.stop) + 0.5 + hair) / canvas.scale_y / DY
    in_columns = np.array([y + 1, y + 0.5])  # even ones, and odd ones
    row, off_centre = in_columns.astype(np.int32), np.abs(2 * (in_columns % 1) - 1)
    for left in range(across.start, across.stop, _STRIP_PX):
        right = min(left + _STRIP_PX, across.stop)
        x = (np.arange(left, right) + 0.5) / canvas.scale_x / DX
        west = x.astype(np.int32)
        column = west[:, None] + (3 * (x - west)[:, None] > 2 - off_centre[west % 2])
        pixels[left:right, down] = column * rows + np.where(column & 1, row[1], row[0]) << _HEX


def _mark_hexsides(pixels: Pixels, x: Ints, y: Ints, area: Map, hex: Hex, canvas: Canvas) -> None:
    """Tell the pixels of a wall in one hex which hexside they belong to, and those beside a cliff that they are."""
    barriers = [area.sides[key].barrier for key in hexsides_at(hex)]
    middles = [side_middle(*key) for key in hexsides_at(hex)]
    hair = -HAIR_PX if area.board_at(hex).flipped else HAIR_PX

    def nearest(some: Mask | slice, points: list[Point]) -> Ints:
        across, down = (np.array(points) * canvas[2:] - 0.5 - hair).T
        return np.asarray(((x[some, None] - across) ** 2 + (y[some, None] - down) ** 2).argmin(axis=1))

    if Barrier.CLIFF in barriers[:6]:
        cliffs = np.array([*(barrier is Barrier.CLIFF for barrier in barriers[:6]), False], np.int32)
        pixels[x, y] |= cliffs[nearest(slice(None), [*middles[:6], centre(hex)])] << _CLIFF
    if fenced := [number for number, barrier in enumerate(barriers) if barrier in FENCES]:
        wall = np.isin(pixels[x, y] & (1 << _LEVEL) - 1, FENCE_NUMBERS)
        sides = np.array(fenced, np.int32)[nearest(wall, [middles[number] for number in fenced])]
        pixels[x[wall], y[wall]] |= sides + 1 << _SIDE
