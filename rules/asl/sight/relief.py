"""The whole map as one picture: boards joined and turned, and a scenario's changes painted in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rules.asl.board import LOWEST_LEVEL
from rules.asl.geometry import CORNERS, DX, DY, Point, centre, corner, side_middle
from rules.asl.hexes import DIRECTIONS, Hex
from rules.asl.map import Map, Placement
from rules.asl.sight import features
from rules.asl.sight.canvas import Canvas
from rules.asl.sight.features import FENCES, NUMBERS
from rules.asl.sight.painting import Picture, blank, fence, hexagon, paint
from rules.asl.terrain import Barrier, Cell
from rules.errors import InputError

MOST_PIXELS = 60_000_000
#: A pixel is one number. From its lowest bit: feature, level, hexside, whether a cliff is near, and hex.
LEVEL_SHIFT, SIDE_SHIFT, CLIFF_SHIFT, HEX_SHIFT = 6, 11, 15, 16
LEVEL_ZERO = -LOWEST_LEVEL
#: VASL stretches its thread a pixel wider than the centres, and along the top of their row. The odd
#: fraction keeps every line off the pixels' corners, where it would be unclear which of them it touches.
_THREAD_Y = 1e-5 * 2**0.5
_FENCE_NUMBERS = [NUMBERS[feature] for feature in FENCES.values()]
_BUILDING_NUMBERS = [NUMBERS[feature] for feature in features.BUILDINGS]
_FENCE_SPREAD_PX = 16
_STRIP_PX = 256


@dataclass(frozen=True, eq=False)
class Relief:
    """`pixels` is flat, column by column. Hexes are numbered likewise, those in gaps of the map included."""

    area: Map
    canvas: Canvas
    pixels: NDArray[np.int32]
    rows: int  # of hex numbers in each column
    levels: NDArray[np.int64]  # by hex number, as are the rest
    sunken: NDArray[np.bool_]
    bridged: NDArray[np.bool_]
    inherent: NDArray[np.int64]  # the feature that fills each hex, or 0
    centres: dict[Hex, Point]

    def number(self, hex: Hex) -> int:
        return hex.x * self.rows + (hex.y + 1) // 2

    def hexes(self, numbers: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The x and the y of hexes."""
        x, row = np.divmod(numbers, self.rows)
        return x, 2 * row - 1 + x % 2

    def corner(self, hex: Hex, number: int) -> Point:
        """Where a corner lies among the pixels, kept on the map."""
        (x, y), (hex_x, hex_y), (pixel_x, pixel_y) = corner(hex, number), centre(hex), self.centres[hex]
        width, height, scale_x, scale_y = self.canvas
        across, down = pixel_x + (x - hex_x) * scale_x, pixel_y + (y - hex_y) * scale_y
        return min(max(across, 0.5), width - 0.5), min(max(down, 0.5), height - 0.5)


@lru_cache(4)
def relief_of(area: Map) -> Relief:
    return build_relief(area, area, [None] * len(area.placements))


def build_relief(area: Map, printed: Map, pictures: Sequence[Picture | None]) -> Relief:
    """`printed` is the map before a scenario changed it. A board without a picture is one that we draw."""
    canvas = _canvas(area, pictures)
    laid = list(zip(area.placements, pictures, strict=True))
    ours = {board.to_map(hex) for board, picture in laid if picture is None for hex in board.grid.hexes()}
    whole = paint(area, ours, canvas) if ours else blank(canvas)
    for board, picture in laid:
        if picture is not None:
            _paste(whole, picture, _box(board, canvas), board.flipped)
    if area is not printed and len(ours) < len(area.cells):
        _repaint(whole, area, printed, area.cells.keys() - ours, canvas)

    rows = max(hex.y for hex in area.cells) // 2 + 2
    pixels = _hex_numbers(canvas, rows) << HEX_SHIFT
    pixels |= (whole.levels.astype(np.int32) + LEVEL_ZERO) << LEVEL_SHIFT | whole.features
    _mark_hexsides(pixels, whole, area, canvas)
    facts = np.zeros((4, (max(hex.x for hex in area.cells) + 3) * rows), np.int64)
    for hex, cell in area.cells.items():
        filling = features.COVER.get(cell.cover, features.OPEN)
        inherent = NUMBERS[filling] * (filling.inherent and not cell.house)
        facts[:, hex.x * rows + (hex.y + 1) // 2] = cell.level, bool(cell.depression), cell.bridge, inherent
    centres = {board.to_map(hex): at for board in reversed(area.placements) for hex, at in _centres(board, canvas)}
    return Relief(area, canvas, pixels.ravel(), rows, facts[0], facts[1] > 0, facts[2] > 0, facts[3], centres)


def _canvas(area: Map, pictures: Sequence[Picture | None]) -> Canvas:
    """Boards of one scale keep their own pixels. Any other mixture gets those of a standard board."""
    scales = {
        (picture.levels.shape[0] / (board.grid.columns - 1) / DX, picture.levels.shape[1] / board.grid.rows / DY)
        if picture
        else (1.0, 1.0)
        for board, picture in zip(area.placements, pictures, strict=True)
    }
    unsized = Canvas(0, 0, *(scales.pop() if len(scales) == 1 else (1.0, 1.0)))
    boxes = [_box(board, unsized) for board in area.placements]
    width, height = max(across.stop for across, _ in boxes), max(down.stop for _, down in boxes)
    if width * height > MOST_PIXELS:
        raise InputError(
            f"the map is too large for lines of sight: it spans {width * height:,} pixels, "
            f"and the most is {MOST_PIXELS:,}"
        )
    return unsized._replace(width=width, height=height)


def _box(board: Placement, canvas: Canvas) -> tuple[slice, slice]:
    left, right = (round(x * DX * canvas.scale_x) for x in (board.x, board.x + max(board.grid.columns - 1, 2 / 3)))
    top, bottom = (round(y * DY / 2 * canvas.scale_y) for y in (board.y, board.y + 2 * board.grid.rows))
    return slice(left, right), slice(top, bottom)


def _paste(whole: Picture, picture: Picture, box: tuple[slice, slice], flipped: bool) -> None:
    for target, source in zip(whole, picture, strict=True):
        size = target[box].shape
        if size != source.shape:
            picks = (
                ((np.arange(new) + 0.5) * old / new).astype(int) for new, old in zip(size, source.shape, strict=True)
            )
            source = source[np.ix_(*picks)]
        target[box] = source[::-1, ::-1] if flipped else source


def _centres(board: Placement, canvas: Canvas) -> list[tuple[Hex, Point]]:
    """Where lines end: in the pixel that VASL takes for each centre, turned with its board."""
    across, down = _box(board, canvas)
    found = []
    for hex in board.grid.hexes():
        true_x, true_y = centre(hex)
        x = min(int(true_x * canvas.scale_x + 1e-6), across.stop - across.start - 1) + 0.5
        y = min(int(true_y * canvas.scale_y + 1e-6), down.stop - down.start - 1) + _THREAD_Y
        found.append((hex, (across.stop - x, down.stop - y) if board.flipped else (across.start + x, down.start + y)))
    return found


def _hex_numbers(canvas: Canvas, rows: int) -> NDArray[np.int32]:
    """The hex of each pixel: of the two columns beside it, the one whose centre is nearer."""
    numbers = np.empty(canvas[:2], np.int32)
    y = (np.arange(canvas.height) + 0.5) / canvas.scale_y / DY
    row = np.array([y // 1 + 1, (y + 0.5) // 1], np.int32)  # in even columns, and in odd ones
    off_centre = np.abs(y % 1 - 0.5) * 2, np.abs((y + 0.5) % 1 - 0.5) * 2
    for left in range(0, canvas.width, _STRIP_PX):
        x = (np.arange(left, min(left + _STRIP_PX, canvas.width)) + 0.5) / canvas.scale_x / DX
        west = x.astype(np.int32)
        beyond = 3 * (x - west)[:, None] > CORNERS[2][0] - np.array(off_centre)[west % 2]
        column = west[:, None] + beyond
        numbers[left : left + _STRIP_PX] = column * rows + np.where(column & 1, row[1], row[0])
    return numbers


def hexsides_at(hex: Hex) -> list[tuple[Hex, int]]:
    """A hex's own six hexsides, and then the six hexspines that lead away from its corners."""
    return [(hex, side) for side in DIRECTIONS] + [(hex.neighbour(k), (k + 4) % 6) for k in DIRECTIONS]


def _mark_hexsides(pixels: NDArray[np.int32], whole: Picture, area: Map, canvas: Canvas) -> None:
    """Tell each pixel of a wall which of `hexsides_at` it belongs to, and each pixel beside a cliff that it is."""
    marked = (hex.neighbour(side + turn) for (hex, side), held in area.sides.items() if held.barrier for turn in (0, 1))
    for hex in area.cells.keys() & marked:
        window, inside = hexagon(hex, canvas)
        x, y = np.nonzero(inside)
        x, y = x + window[0].start, y + window[1].start
        barriers = [area.sides[key].barrier for key in hexsides_at(hex)]
        middles = [side_middle(*key) for key in hexsides_at(hex)]
        if Barrier.CLIFF in barriers[:6]:
            cliffs = np.array([*(barrier is Barrier.CLIFF for barrier in barriers[:6]), False], np.int32)
            pixels[x, y] |= cliffs[_nearest(x, y, [*middles[:6], centre(hex)], canvas)] << CLIFF_SHIFT
        if fenced := [number for number, barrier in enumerate(barriers) if barrier in FENCES]:
            wall = np.isin(whole.features[x, y], _FENCE_NUMBERS)
            nearest = _nearest(x[wall], y[wall], [middles[number] for number in fenced], canvas)
            pixels[x[wall], y[wall]] |= np.array(fenced, np.int32)[nearest] + 1 << SIDE_SHIFT


def _nearest(x: NDArray[np.intp], y: NDArray[np.intp], points: list[Point], canvas: Canvas) -> NDArray[np.intp]:
    across, down = (np.array(points) * canvas[2:] - 0.5).T
    return np.asarray(((x[:, None] - across) ** 2 + (y[:, None] - down) ** 2).argmin(axis=1))


def _repaint(whole: Picture, area: Map, printed: Map, hexes: set[Hex], canvas: Canvas) -> None:
    """Put our shapes in place of what a scenario has changed. All else keeps the outline that its board prints."""
    changed = {hex for hex in hexes if area.cells[hex] != printed.cells[hex]}
    around = {hex.neighbour(side) for hex in changed for side in DIRECTIONS} & area.cells.keys()
    ours = paint(area, changed | around, canvas)
    for hex in changed:
        now, before = area.cells[hex], printed.cells[hex]
        window, inside = hexagon(hex, canvas, 1.06)
        standing = whole.features[window]
        if (now.level, now.depression, now.bridge) != (before.level, before.depression, before.bridge):
            whole.levels[window][inside] = ours.levels[window][inside]
        if _cover(now) != _cover(before):
            replaced = inside & ~np.isin(standing, _FENCE_NUMBERS)
            standing[replaced] = ours.features[window][replaced]
        elif now.house and before.house and now.house.floors != before.house.floors:
            standing[inside & np.isin(standing, _BUILDING_NUMBERS)] = NUMBERS[features.roof(now.house)]
    rebuilt = [key for key, side in area.sides.items() if side.barrier != printed.sides[key].barrier]
    for hex, side in rebuilt:
        for window, near in canvas.strokes([(corner(hex, side), corner(hex, side + 1))], _FENCE_SPREAD_PX):
            whole.features[window][near & np.isin(whole.features[window], _FENCE_NUMBERS)] = NUMBERS[features.OPEN]
    for hex, side in rebuilt:
        for next_side in (side - 1, side, side + 1):  # the two beside it have lost their ends
            for stencil, feature in fence(area, hex, next_side % 6, canvas):
                stencil.put(whole.features, NUMBERS[feature])


def _cover(cell: Cell) -> tuple[object, ...]:
    return cell.cover, cell.house is None, cell.bridge, cell.unmodelled
