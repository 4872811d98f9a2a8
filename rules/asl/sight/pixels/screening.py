"""A quick first look at all the lines from one viewer, which drops most of those that are blocked.

It looks at one pixel in ten, and stops at the first that is sure to block. The lines that are left are traced in full.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

import numpy as np

from rules.asl.conditions import Conditions
from rules.asl.map.hexes import DIRECTIONS, Corner, Location
from rules.asl.map.map import Map
from rules.asl.map.terrain import Rim
from rules.asl.sight import features
from rules.asl.sight.lines import Spot
from rules.asl.sight.pixels.canvas import Floats
from rules.asl.sight.pixels.crossings import Ends, ends_of, ranges, rays
from rules.asl.sight.pixels.terrain_image import PIXEL_KINDS, Ints, TerrainImage, hexes_of, unpack

_SAMPLE_EVERY_PX = 10
_SAMPLES_AT_ONCE = 24


def perhaps_seen(
    image: TerrainImage, conditions: Conditions, viewer: Location, range_hexes: float, corners: bool
) -> list[Spot]:
    """The other locations within range that the terrain may leave in sight, and with `corners` those of bypass."""
    spots, ends = _all_spots(image)
    start = ends_of(image, [viewer])
    apart = ranges(ends.x, ends.y, start)
    wanted = (apart <= range_hexes) & (~ends.bypass | (corners & (apart > 0)))
    far = np.flatnonzero(wanted & (apart > 1))
    wanted[far[_blocked(image, conditions, viewer, ends.each(far))]] = False
    return [spots[number] for number in np.flatnonzero(wanted).tolist() if spots[number] != viewer]


def _blocked(image: TerrainImage, conditions: Conditions, viewer: Location, targets: Ends) -> Ints:
    """Some of the lines that pass, between the hexes of their ends, something too high to see over."""
    start = ends_of(image, [viewer])
    starts, spans = rays((start.pixel_x[0], start.pixel_y[0]), np.column_stack([targets.pixel_x, targets.pixel_y]))
    samples = np.hypot(*spans.T) / _SAMPLE_EVERY_PX
    high, low = np.maximum(start.level, targets.level), np.minimum(start.level, targets.level)
    least_top = np.where(high > low, high, high + 0.25)
    last_hex = image.numbers(targets.x, targets.y)
    plain = ~(image.sunken | image.bridged)  # depressions and bridges have rules of their own
    plain[image.number(viewer.hex)] = False

    blocked, lines = np.zeros(samples.size, bool), np.arange(samples.size)
    for first in count(1, _SAMPLES_AT_ONCE):
        lines = lines[~blocked[lines] & (samples[lines] > first)]
        if not lines.size:
            break
        shares = np.minimum(np.arange(first, first + _SAMPLES_AT_ONCE) / samples[lines, None], 0.999)
        x, y = ((starts[lines, axis, None] + shares * spans[lines, axis, None]).astype(np.int64) for axis in (0, 1))
        pixels = image.pixels.take(x * image.canvas.height + y)
        hexes = hexes_of(pixels)
        too_high = _tops(conditions).take(pixels % PIXEL_KINDS) >= least_top[lines, None]
        blocked[lines] = (too_high & plain.take(hexes) & (hexes != last_hex[lines, None])).any(axis=1)
    return np.flatnonzero(blocked)


@lru_cache(4)
def _tops(conditions: Conditions) -> Floats:
    """How high each kind of pixel is sure to block. Bare ground must be above both ends, so it counts less."""
    today = [features.today(feature, conditions) for feature in features.FEATURES]
    solid = {
        number: feature.height
        for number, feature in enumerate(today)
        if feature.role is features.Role.OBSTACLE and not feature.inherent
    }
    _, feature, level, _, cliff = unpack(np.arange(PIXEL_KINDS))
    heights = np.array([solid.get(number, 0) for number in range(feature.max() + 1)])[feature]
    return np.where(heights > 0, level + heights, np.where(cliff, -np.inf, level - 0.5))


@lru_cache(1)
def _all_spots(image: TerrainImage) -> tuple[list[Spot], Ends]:
    spots = list(_spots(image.area))
    return spots, ends_of(image, spots)


def _spots(area: Map) -> Iterator[Spot]:
    for hex, cell in area.cells.items():
        yield from (Location(hex, floor) for floor in cell.floors)
        if cell.has_obstacle:
            lanes = [cell.lanes[side] in (Rim.CLEAR, Rim.WOODS) for side in DIRECTIONS]
            yield from (Corner(hex, corner) for corner in DIRECTIONS if lanes[corner] or lanes[corner - 1])
