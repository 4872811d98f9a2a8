"""Casting rays over the pixels, many at once, and noting each run of like pixels that they cross."""

import numpy as np

from rules.asl.map.geometry import Point
from rules.asl.sight.pixels.bit_fields import Ints
from rules.asl.sight.pixels.canvas import Floats
from rules.asl.sight.pixels.terrain_image import TerrainImage


def cast_rays(image: TerrainImage, start: Point, ends: Floats) -> tuple[Ints, Ints, Floats, Floats]:
    """Each run of equal pixels that a ray from `start` to each of `ends` touches. The direction makes no difference.

    Returns each run's ray, its pixel, and where it starts and ends as shares of the ray's length.
    """
    starts = np.tile(start, (len(ends), 1))
    # Like VASL's, the ray starts and ends on the outer edges of its end pixels.
    widening = 0.4999 * np.sign(ends[:, 0] - starts[:, 0])
    starts[:, 0] -= widening
    spans = ends - starts
    spans[:, 0] += widening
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
