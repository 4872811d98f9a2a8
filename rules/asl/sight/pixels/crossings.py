"""All that lines from one viewer pass over, as arrays with one entry for each thing passed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.asl.map.geometry import CORNERS, Point
from rules.asl.map.hexes import Corner
from rules.asl.sight import features
from rules.asl.sight.lines import Spot
from rules.asl.sight.pixels.canvas import Floats, Mask
from rules.asl.sight.pixels.depressions import features_passed, ground_passed
from rules.asl.sight.pixels.terrain_image import Ints, TerrainImage, unpack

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
    return *hex, image.area.level_of(spot), cell.is_sunken(spot.floor), False, 3 * hex.x, hex.y, *image.centres[hex]


def crossings_of(image: TerrainImage, viewer: Ends, targets: Ends) -> Crossings:
    """The pixels on each line but for bare low ground, and then whatever fills a hex that the line touches."""
    start: Point = viewer.pixel_x[0], viewer.pixel_y[0]
    line, pixel, first, last = cast_rays(image, start, np.column_stack([targets.pixel_x, targets.pixel_y]))
    hex, feature, ground, side, cliff = unpack(pixel)
    sunken_end = (viewer.sunken[0] | targets.sunken)[line]
    feature = features_passed(image, hex, feature, ground, sunken_end)
    ground = ground_passed(image, hex, ground, np.maximum(viewer.level[0], targets.level)[line], sunken_end)
    matters = _STANDS[feature] | (ground > np.minimum(viewer.level[0], targets.level)[line])
    spilt = _FILLS_ITS_HEX[feature] & (image.inherent[hex] == 0)
    feature = np.where(spilt, features.NUMBERS[features.OPEN], feature)
    on_line = Crossings(line, hex, feature, ground, side, cliff, first, last, matters)
    drawn = (column[matters] for column in on_line)

    return Crossings._make(map(np.concatenate, zip(drawn, _skirted(image, viewer, targets), strict=True)))


def _skirted(image: TerrainImage, viewer: Ends, targets: Ends) -> Crossings:
    """The filled hexes whose rim each line touches, in whole numbers, so that a hexside or a corner is never missed."""
    hexes = np.flatnonzero(image.inherent)
    x, y = image.hexes(hexes)
    near = ranges(x, y, viewer) <= ranges(targets.x, targets.y, viewer).max() + 2
    hexes, x, y = hexes[near], x[near], y[near]
    across, down = 3 * x - viewer.exact_x[0], y - viewer.exact_y[0]
    dx, dy = (targets.exact_x - viewer.exact_x[0])[:, None], (targets.exact_y - viewer.exact_y[0])[:, None]
    aside, reach = np.abs(dx * down - dy * across), np.maximum(np.abs(dx) + np.abs(dy), 2 * np.abs(dy))
    line, which = np.nonzero(aside == reach)
    dx, dy = dx[line, 0], dy[line, 0]
    share = (dx * across[which] + 3 * dy * down[which]) / np.maximum(dx**2 + 3 * dy**2, 1)
    between = (share > 0) & (share < 1)
    line, which, share = line[between], which[between], share[between]
    met, no_wall, never = hexes[which], np.full(line.size, -1), np.zeros(line.size, bool)
    return Crossings(line, met, image.inherent[met], image.levels[met], no_wall, never, share, share, never)


def ranges(x: Ints, y: Ints, ends: Ends) -> Ints:
    """The range in hexes from each of these hexes to its end."""
    across = np.abs(x - ends.x)
    return np.asarray(across + np.maximum(np.abs(y - ends.y) - across, 0) // 2)


def rays(start: Point, ends: Floats) -> tuple[Floats, Floats]:
    """Where each ray starts, and its span. Like VASL's, it starts and ends on the outer edges of its end pixels."""
    starts = np.tile(start, (len(ends), 1))
    widening = 0.4999 * np.sign(ends[:, 0] - starts[:, 0])
    starts[:, 0] -= widening
    spans = ends - starts
    spans[:, 0] += widening
    return starts, spans


def cast_rays(image: TerrainImage, start: Point, ends: Floats) -> tuple[Ints, Ints, Floats, Floats]:
    """Each run of equal pixels that a ray from `start` to each of `ends` touches. The direction makes no difference.

    Returns each run's ray, its pixel, and where it starts and ends as shares of the ray's length.
    """
    starts, spans = rays(start, ends)
    # A ray takes one step for each row or column of pixels, whichever it crosses more of.
    steep = (np.abs(spans[:, 1]) > np.abs(spans[:, 0])).astype(int)
    each = np.arange(len(ends))
    origin, span = starts[each, steep], spans[each, steep]
    way = np.where(span < 0, -1, 1)
    counts = np.abs(np.floor(origin + span) - np.floor(origin)).astype(int) + 1
    slope = spans[each, 1 - steep] / np.maximum(np.abs(span), 1e-9)
    behind = np.where(way > 0, origin % 1, 1 - origin % 1)
    offsets = np.cumsum(counts) - counts

    # Where it lies sideways on coming into each row or column. It leaves where it comes into the next.
    step = np.arange(counts.sum()) - np.repeat(offsets, counts)
    sideways = np.repeat(slope, counts) * step + np.repeat(starts[each, 1 - steep] - behind * slope, counts)
    entering = sideways.astype(np.int64)
    entering[offsets] = starts[each, 1 - steep]
    leaving = np.roll(entering, -1)
    leaving[offsets + counts - 1] = (starts + spans)[each, 1 - steep]

    height = image.canvas.height
    stride, side_stride = np.where(steep, 1, height), np.repeat(np.where(steep, height, 1), counts)
    along = np.repeat(origin.astype(int) * stride, counts) + step * np.repeat(way * stride, counts)
    touched = np.empty(2 * step.size, np.int32)
    touched[0::2] = image.pixels.take(along + entering * side_stride)
    touched[1::2] = image.pixels.take(along + leaving * side_stride)

    new = np.concatenate([[True], touched[1:] != touched[:-1]])
    new[2 * offsets] = True
    first = np.flatnonzero(new)
    last = np.append(first[1:], touched.size) - 1
    ray = np.searchsorted(2 * offsets, first, side="right") - 1
    first_share, last_share = ((at / 2 - offsets[ray] + 0.25) / counts[ray] for at in (first, last))
    return ray, touched[first].astype(np.int64), first_share, last_share
