"""All that lines from one viewer pass over, as arrays with one entry for each thing passed."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from rules.asl.map.geometry import CORNERS, Point
from rules.asl.map.hexes import Corner, Hex
from rules.asl.sight import features
from rules.asl.sight.lines import Spot
from rules.asl.sight.pixels.bit_fields import Ints, unpack
from rules.asl.sight.pixels.canvas import Floats, Mask
from rules.asl.sight.pixels.rays import cast_rays
from rules.asl.sight.pixels.terrain_image import TerrainImage

_STANDS = np.array([feature.role is not features.Role.GROUND for feature in features.FEATURES])
_FILLS_ITS_HEX = np.array([feature.inherent for feature in features.FEATURES])


class Ends(NamedTuple):
    """One end of each line."""

    x: Ints
    y: Ints
    level: Ints
    sunken: Mask  # down in a gully, a stream or a sunken road
    bypass: Mask
    exact_x: Ints  # in thirds of a column
    exact_y: Ints
    pixel_x: Floats
    pixel_y: Floats

    def each(self, lines: Ints) -> "Ends":
        return Ends._make(column[lines] for column in self)


class Crossings(NamedTuple):
    line: Ints
    hex: Ints  # its number in the terrain image
    feature: Ints
    ground: Ints
    side: Ints  # for a wall, its place in `hexsides_at`; otherwise -1
    cliff: Mask  # the nearest hexside is one
    first: Floats  # shares of the line's length
    last: Floats
    over_ground: Mask  # what fills a hex is met even where the line passes beside that hex's hill


def ends_of(image: TerrainImage, spots: Sequence[Spot]) -> Ends:
    table = np.array([_end(image, spot) for spot in spots]).T
    x, y, level, sunken, bypass, exact_x, exact_y = table[:7].astype(np.int64)
    return Ends(x, y, level, sunken > 0, bypass > 0, exact_x, exact_y, table[7], table[8])


def _end(image: TerrainImage, spot: Spot) -> tuple[float, ...]:
    hex, cell = spot.hex, image.area.cells[spot.hex]
    if isinstance(spot, Corner):
        across, down = CORNERS[spot.corner]
        return *hex, cell.level, False, True, 3 * hex.x + across, hex.y + down, *image.corner(hex, spot.corner)
    sunken = bool(cell.depression) and spot.floor == cell.floors[0]
    return *hex, image.area.level_of(spot), sunken, False, 3 * hex.x, hex.y, *image.centres[hex]


def crossings_of(image: TerrainImage, viewer: Ends, targets: Ends, smoke: Collection[Hex]) -> Crossings:
    """The pixels on each line but for bare low ground, and then whatever fills a hex that the line touches."""
    start: Point = viewer.pixel_x[0], viewer.pixel_y[0]
    line, pixel, first, last = cast_rays(image, start, np.column_stack([targets.pixel_x, targets.pixel_y]))
    hex, feature, ground, side, cliff = unpack(pixel)
    matters = _STANDS[feature] | (ground > np.minimum(viewer.level[0], targets.level)[line])
    spilt = _FILLS_ITS_HEX[feature] & (image.inherent[hex] == 0)
    on_line = Crossings(line, hex, feature * ~spilt, ground, side, cliff, first, last, matters)
    drawn = (column[matters] for column in on_line)

    filled = np.flatnonzero(image.inherent)
    smoky = np.array([image.number(hex) for hex in smoke], np.int64)
    skirted = _touched(image, viewer, targets, filled, image.inherent[filled], rim_only=True)
    clouds = _touched(image, viewer, targets, smoky, np.full(smoky.size, features.NUMBERS[features.SMOKE]))
    return Crossings._make(map(np.concatenate, zip(drawn, skirted, clouds, strict=True)))


def _touched(
    image: TerrainImage, viewer: Ends, targets: Ends, hexes: Ints, feature: Ints, rim_only: bool = False
) -> Crossings:
    """Which of `hexes` each line meets, in whole numbers, so that a hexside or a corner is never missed."""
    x, y = image.hexes(hexes)
    across, down = 3 * x - viewer.exact_x[0], y - viewer.exact_y[0]
    dx, dy = (targets.exact_x - viewer.exact_x[0])[:, None], (targets.exact_y - viewer.exact_y[0])[:, None]
    aside, reach = np.abs(dx * down - dy * across), np.maximum(np.abs(dx) + np.abs(dy), 2 * np.abs(dy))
    line, which = np.nonzero(aside == reach if rim_only else aside <= reach)
    dx, dy = dx[line, 0], dy[line, 0]
    share = (dx * across[which] + 3 * dy * down[which]) / np.maximum(dx**2 + 3 * dy**2, 1)
    between = (share > 0) & (share < 1)
    line, which, share = line[between], which[between], share[between]
    met, no_wall, never = hexes[which], np.full(line.size, -1), np.zeros(line.size, bool)
    return Crossings(line, met, feature[which], image.levels[met], no_wall, never, share, share, never)
