"""The whole map as one picture: boards joined and turned, and a scenario's changes painted in.

All that a line of sight needs to know of a pixel is packed into one number.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rules.asl.boards.board_file import LOWEST_LEVEL
from rules.asl.map.cache import cache_by_map
from rules.asl.map.geometry import DX, DY, Point, centre, corner, side_middle
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map, Picture
from rules.asl.map.placing import Placement
from rules.asl.map.terrain import Barrier, Cell
from rules.asl.sight import features
from rules.asl.sight.features import FENCE_NUMBERS, FENCES, NUMBERS
from rules.asl.sight.pixels.canvas import HAIR_PX, Canvas, Mask, Window
from rules.asl.sight.pixels.painting import fence, hexagon, paint, standing_in
from rules.errors import InputError

Pixels = NDArray[np.int32]
Ints = NDArray[np.int64]

MOST_PIXELS = 60_000_000
#: VASL's ray runs along the top of the centre pixels' row. The odd fraction keeps every line off the corners
#: of pixels, where it would be unclear which of them it touches.
_RAY_Y = 1e-5 * 2**0.5
_BUILDING_NUMBERS = [NUMBERS[feature] for feature in features.BUILDINGS]
_FENCE_SPREAD_PX = 16
# From the lowest bit: feature, level, hexside, whether a cliff is near, and hex.
_LEVEL, _SIDE, _CLIFF, _HEX = 6, 11, 15, 16
_FIELDS = 0, _LEVEL, _SIDE, _CLIFF, _HEX
#: How many pixels there are that differ in anything but their hex. A pixel's kind is its remainder by this.
PIXEL_KINDS = 1 << _HEX


@dataclass(frozen=True, eq=False)
class TerrainImage:
    """`pixels` is flat, column by column. Hexes are numbered likewise, those in gaps of the map included."""

    area: Map
    canvas: Canvas
    pixels: Pixels
    rows: int  # of hex numbers in each column
    levels: Ints  # by hex number, as are the rest
    sunken: Mask
    bridged: Mask
    inherent: Ints  # the feature that fills each hex, or 0
    centres: dict[Hex, Point]

    def number(self, hex: Hex) -> int:
        return _hex_number(hex, self.rows)

    def numbers(self, x: Ints, y: Ints) -> Ints:
        return x * self.rows + (y + 1) // 2

    def hexes(self, numbers: Ints) -> tuple[Ints, Ints]:
        """The x and the y of hexes."""
        x, row = np.divmod(numbers, self.rows)
        return x, 2 * row - 1 + x % 2

    def corner(self, hex: Hex, number: int) -> Point:
        """Where a corner lies among the pixels, kept on the map."""
        (x, y), (hex_x, hex_y), (pixel_x, pixel_y) = corner(hex, number), centre(hex), self.centres[hex]
        width, height, scale_x, scale_y = self.canvas
        across, down = pixel_x + (x - hex_x) * scale_x, pixel_y + (y - hex_y) * scale_y
        return min(max(across, 0.5), width - 0.5), min(max(down, 0.5), height - 0.5)


@cache_by_map(1)
def terrain_image_of(area: Map) -> TerrainImage:
    """A board without a picture of its own is one that we draw."""
    read = {source: source() for source in set(area.pictures) if source}
    pictures = [read[source] if source else None for source in area.pictures]
    canvas = _canvas(area, pictures)
    laid = list(zip(area.placements, pictures, strict=True))
    ours = {board.to_map(hex) for board, picture in laid if picture is None for hex in board.hexes()}
    whole = paint(area, ours, canvas)
    for board, picture in laid:
        if picture is not None:
            _paste(whole, picture, board, canvas)
    if area.original and len(ours) < len(area.cells):
        _repaint(whole, area, area.original, area.cells.keys() - ours, canvas)

    rows = max(hex.y for hex in area.cells) // 2 + 2
    pixels = _pack(whole, area, canvas, rows, [_box(board, canvas) for board in area.placements if board.flipped])
    facts = np.zeros((4, (max(hex.x for hex in area.cells) + 3) * rows), np.int64)
    for hex, cell in area.cells.items():
        filling = standing_in(cell)
        inherent = NUMBERS[filling] if filling.inherent and not cell.house else 0
        facts[:, _hex_number(hex, rows)] = cell.level, bool(cell.depression), cell.bridge, inherent
    centres = {hex: at for board in reversed(area.placements) for hex, at in _centres(board, canvas)}
    return TerrainImage(area, canvas, pixels.ravel(), rows, facts[0], facts[1] > 0, facts[2] > 0, facts[3], centres)


def hexsides_at(hex: Hex) -> list[tuple[Hex, int]]:
    """A hex's own six hexsides, and then the six hexspines that lead away from its corners."""
    return [(hex, side) for side in DIRECTIONS] + [(hex.neighbour(k), (k + 4) % 6) for k in DIRECTIONS]


def _hex_number(hex: Hex, rows: int) -> int:
    """Hexes are numbered column by column, with `rows` numbers to a column."""
    return hex.x * rows + (hex.y + 1) // 2


def _pack(picture: Picture, area: Map, canvas: Canvas, rows: int, turned: Iterable[Window]) -> Pixels:
    """The pixels of a map. `turned` are the places of the boards that lie turned round."""
    pixels = np.empty(canvas[:2], np.int32)
    _number_hexes(pixels, (slice(0, canvas.width), slice(0, canvas.height)), canvas, rows, HAIR_PX)
    for window in turned:
        _number_hexes(pixels, window, canvas, rows, -HAIR_PX)
    pixels |= (picture.levels.astype(np.int16) - LOWEST_LEVEL) << _LEVEL | picture.features
    for hex in area.beside_barriers:
        window = hexagon(hex, canvas, 1.05).window
        x, y = np.nonzero(pixels[window] >> _HEX == _hex_number(hex, rows))
        _mark_hexsides(pixels, x + window[0].start, y + window[1].start, area, hex, canvas)
    return pixels


def unpack(pixels: Ints) -> tuple[Ints, Ints, Ints, Ints, Mask]:
    """The hex, the feature, the level, a wall's place in `hexsides_at` or else -1, and whether a cliff is near."""
    feature, level, side, cliff = ((pixels & (1 << beyond) - 1) >> first for first, beyond in pairwise(_FIELDS))
    return pixels >> _HEX, feature, level + LOWEST_LEVEL, side - 1, cliff > 0


def hexes_of(pixels: Pixels) -> Pixels:
    return pixels >> _HEX


def _number_hexes(pixels: Pixels, window: Window, canvas: Canvas, rows: int, hair: float) -> None:
    """A pixel lies in one of the two columns beside it. On a hexside, `hair` decides, and so turns with the board."""
    across, down = window
    y = (np.arange(down.start, down.stop) + 0.5 + hair) / canvas.scale_y / DY
    in_columns = np.array([y + 1, y + 0.5])  # even ones, and odd ones
    row, off_centre = in_columns.astype(np.int32), np.abs(2 * (in_columns % 1) - 1)
    borders = 2 - off_centre  # in thirds of a column, east of the middle of an even one and of an odd one
    own, next_column = row << _HEX, rows + row[::-1] << _HEX
    for pixel_x in range(across.start, across.stop):
        west, beyond = divmod((pixel_x + 0.5) / canvas.scale_x / DX, 1)
        odd = int(west) % 2
        numbers = np.where(3 * beyond > borders[odd], next_column[odd], own[odd])
        pixels[pixel_x, down] = numbers + (int(west) * rows << _HEX)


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


def _box(board: Placement, canvas: Canvas) -> Window:
    """The pixels of what is in play. Halves always round up, so that a board has one size wherever it lies."""
    west, east, north, south = board.bounds
    left, right = (math.floor(x / 2 * DX * canvas.scale_x + 0.5) for x in (west, east if east > west else west + 4 / 3))
    top, bottom = (math.floor(y * DY / 2 * canvas.scale_y + 0.5) for y in (north, south))
    return slice(left, right), slice(top, bottom)


def _paste(whole: Picture, picture: Picture, board: Placement, canvas: Canvas) -> None:
    box, uncropped = _box(board, canvas), _box(board.uncropped, canvas)
    size = tuple(span.stop - span.start for span in uncropped)
    kept = tuple(
        slice(part.start - span.start, part.stop - span.start) for part, span in zip(box, uncropped, strict=True)
    )
    for target, source in zip(whole, picture, strict=True):
        if size != source.shape:
            sizes = zip(size, source.shape, strict=True)
            source = source[np.ix_(*(((np.arange(new) + 0.5) * old / new).astype(int) for new, old in sizes))]
        target[box] = (source[::-1, ::-1] if board.flipped else source)[kept]


def _centres(board: Placement, canvas: Canvas) -> list[tuple[Hex, Point]]:
    """Where lines end: in the pixel that VASL takes for each centre, turned with its board, and kept in play."""
    (across, down), (kept_across, kept_down) = _box(board.uncropped, canvas), _box(board, canvas)
    found = []
    for hex in board.hexes():
        true_x, true_y = centre(hex)
        x = min(int(true_x * canvas.scale_x + 1e-6), across.stop - across.start - 1) + 0.5
        y = min(int(true_y * canvas.scale_y + 1e-6), down.stop - down.start - 1) + _RAY_Y
        x, y = (across.stop - x, down.stop - y) if board.flipped else (across.start + x, down.start + y)
        x = min(max(x, kept_across.start + 0.5), kept_across.stop - 0.5)
        y = min(max(y, kept_down.start + _RAY_Y), kept_down.stop - _RAY_Y)
        found.append((board.to_map(hex), (x, y)))
    return found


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
            replaced = inside & ~np.isin(standing, FENCE_NUMBERS)
            standing[replaced] = ours.features[window][replaced]
        elif now.house and before.house and now.house.floors != before.house.floors:
            standing[inside & np.isin(standing, _BUILDING_NUMBERS)] = NUMBERS[features.roof(now.house)]
    rebuilt = [key for key, side in area.sides.items() if side.barrier != printed.sides[key].barrier]
    for hex, side in rebuilt:
        for window, near in canvas.strokes([(corner(hex, side), corner(hex, side + 1))], _FENCE_SPREAD_PX):
            whole.features[window][near & np.isin(whole.features[window], FENCE_NUMBERS)] = NUMBERS[features.OPEN]
    for hex, side in rebuilt:
        for next_side in (side - 1, side, side + 1):  # the two beside it have lost their ends
            for stencil, feature in fence(area, hex, next_side % 6, canvas):
                stencil.put(whole.features, NUMBERS[feature])


def _cover(cell: Cell) -> tuple[object, ...]:
    return cell.cover, cell.house is None, cell.bridge, cell.unmodelled, cell.leafless
