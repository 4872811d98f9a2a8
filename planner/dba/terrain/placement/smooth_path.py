"""A smooth line across the board that stays near the one we want and goes round what is in its way."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.dba.board import Edge, Point

STATIONS = 61
_CELL = 0.04
_STEEPEST, _STEEPEST_DETOUR = 2, 1
_BEND_COST = 6
_SMOOTHINGS = 40


def smooth_path(
    source: Edge,
    size: float,
    band: tuple[float, float],
    wanted: np.ndarray,
    barred: Sequence[BaseGeometry],
    shunned: Sequence[BaseGeometry],
) -> list[Point] | None:
    """A line from `source` to the opposite edge, or nothing if the way is barred.

    `band` and `wanted` are distances along the edge: the limits of the line, and its ideal place at each station.
    It enters a `shunned` shape only when there is no gentle way round.
    """
    depths, cells = np.linspace(0, size, STATIONS), np.arange(band[0], band[1], _CELL)
    corner, along, inward = (np.array(source.place(x, y, size)) for x, y in ((0, 0), (1, 0), (0, 1)))
    xs, ys = (corner + cells[:, None, None] * (along - corner) + depths[:, None] * (inward - corner)).T
    costs, blocked = (cells - wanted[:, None]) ** 2, shapely.contains_xy(shapely.union_all(barred), xs, ys)
    path = _cheapest(np.where(blocked, np.inf, costs), depths[1], _STEEPEST)
    if path is None:
        return None
    for shape in shunned:
        wider = blocked | shapely.contains_xy(shape, xs, ys)
        met = wider[np.arange(STATIONS), path].any()
        if round_it := _cheapest(np.where(wider, np.inf, costs), depths[1], _STEEPEST_DETOUR) if met else path:
            blocked, path = wider, round_it
    room = np.array([cells[list(_room(row, cell))] for row, cell in zip(blocked, path, strict=True)])
    detour = cells[path] - wanted
    for _ in range(_SMOOTHINGS):
        detour = np.convolve(np.pad(detour, 1, mode="edge"), (0.25, 0.5, 0.25), mode="valid")
        detour = np.clip(wanted + detour, room[:, 0], room[:, 1]) - wanted
    return [source.place(x, depth, size) for x, depth in zip(wanted + detour, depths, strict=True)]


def _cheapest(costs: np.ndarray, step: float, steepest: float) -> list[int] | None:
    """A cell at each station, by dynamic programming."""
    cells = np.arange(costs.shape[1])
    slopes = abs(cells[:, None] - cells) * _CELL / step
    moves = np.where(slopes <= steepest, _BEND_COST * slopes**2, np.inf)
    totals, origins = costs[0], []
    for row in costs[1:]:
        options = totals + moves
        origins.append(options.argmin(axis=1))
        totals = options.min(axis=1) + row
    if not np.isfinite(totals.min()):
        return None
    path = [int(totals.argmin())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _room(blocked: np.ndarray, cell: int) -> tuple[int, int]:
    """The first and last of the free cells round `cell`."""
    walls = np.concatenate([[-1], np.flatnonzero(blocked), [len(blocked)]])
    return int(walls[walls < cell].max()) + 1, int(walls[walls > cell].min()) - 1
