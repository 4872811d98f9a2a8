"""Which pixels a shape covers. Shapes are measured as on a standard board, whatever the size of the pixels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.asl.map.geometry import Point
from rules.asl.map.shapes import Course, Outline

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Window = tuple[slice, slice]
#: Added to sizes, so that a pixel whose centre lies exactly on an edge is covered whichever way the board lies.
HAIR_PX = 1e-6
_CURVE_PIECES = 6


class Stencil(NamedTuple):
    """Some pixels: those of a window that its mask marks."""

    window: Window
    mask: Mask

    def put(self, pixels: NDArray[np.integer], value: int) -> None:
        pixels[self.window][self.mask] = value


class Canvas(NamedTuple):
    """A picture's size, and how many of its pixels make one of a standard board."""

    width: int
    height: int
    scale_x: float
    scale_y: float

    def discs(self, centres: Floats, radii: Floats) -> Stencil:
        window, x, y = self._window(centres, radii.max())
        across, down = x[..., None] - centres[:, 0], y[..., None] - centres[:, 1]
        return Stencil(window, np.asarray((across**2 + down**2 <= radii**2).any(axis=2)))

    def strokes(self, course: Course, width: float) -> Iterator[Stencil]:
        """Lines with round ends."""
        for piece in course:
            points = _curve(piece) if len(piece) == 3 else np.array(piece)
            window, x, y = self._window(points, width / 2)
            mask = np.zeros((x.size, y.size), bool)
            for (x1, y1), (x2, y2) in pairwise(points.tolist()):
                dx, dy = x2 - x1, y2 - y1
                along = np.clip(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0, 1)
                mask |= (x - x1 - along * dx) ** 2 + (y - y1 - along * dy) ** 2 <= (width / 2 + HAIR_PX) ** 2
            yield Stencil(window, mask)

    def polygon(self, loops: Iterable[Sequence[Point] | Floats]) -> Stencil:
        """The inside of closed runs of points. A run inside another is a hole."""
        runs = [np.asarray(loop, float) for loop in loops]
        starts, ends = np.concatenate(runs), np.concatenate([np.roll(run, -1, axis=0) for run in runs])
        window, x, y = self._window(starts, 0)
        # Each edge turns every row that it crosses inside out, from the crossing on.
        first, last = (np.searchsorted(y[0], pick(starts[:, 1], ends[:, 1])) for pick in (np.minimum, np.maximum))
        edge = np.repeat(np.arange(len(starts)), last - first)
        row = np.arange(edge.size) - np.repeat(np.cumsum(last - first) - last, last - first)
        (x1, y1), (x2, y2) = starts[edge].T, ends[edge].T
        column = np.searchsorted(x[:, 0], x1 + (y[0, row] - y1) * (x2 - x1) / (y2 - y1))
        turns = np.zeros((x.size + 1, y.size), bool)
        np.logical_xor.at(turns, (column, row), True)
        return Stencil(window, np.logical_xor.accumulate(turns)[:-1])

    def natural(self, outline: Outline) -> Stencil:
        """The inside of a rounded outline."""
        return self.polygon(map(_rounded, outline))

    def _window(self, points: Floats, margin: float) -> tuple[Window, Floats, Floats]:
        """The pixels round some points, and where their centres lie: x as a column, y as a row."""
        scale = self.scale_x, self.scale_y
        bounds = (points.min(axis=0) - margin) * scale, (points.max(axis=0) + margin) * scale + 1
        (left, top), (right, bottom) = np.clip(bounds, 0, (self.width, self.height)).astype(int).tolist()
        x, y = (np.arange(left, right) + 0.5) / self.scale_x, (np.arange(top, bottom) + 0.5) / self.scale_y
        return (slice(left, right), slice(top, bottom)), x[:, None], y[None, :]


def turned(points: Sequence[Sequence[float]], degrees: float, origin: Point) -> Floats:
    """Points turned clockwise, and moved to `origin`."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.asarray(np.array(points)[:, :2] @ np.array([[cos, sin], [-sin, cos]]) + origin)


def _curve(points: Sequence[Point] | Sequence[Floats]) -> Floats:
    """Points along one quadratic curve, or along many at once."""
    start, bend, end = (np.asarray(point)[..., None, :] for point in points)
    share = np.linspace(0, 1, _CURVE_PIECES + 1)[:, None]
    return np.asarray((1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end)


def _rounded(loop: Sequence[Point]) -> Floats:
    points = np.array(loop)
    middles = (points + np.roll(points, -1, axis=0)) / 2
    return _curve([np.roll(middles, 1, axis=0), points, middles]).reshape(-1, 2)
