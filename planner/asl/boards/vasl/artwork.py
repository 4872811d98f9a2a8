"""A board's picture with its overlays laid on, and with the terrain that has changed drawn anew."""

from collections.abc import Callable, Iterable
from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from planner.asl.boards.vasl import codes
from planner.asl.boards.vasl.colours import GROUND, INK, Colour
from planner.asl.boards.vasl.pixels import Mask, Pixels, among
from planner.asl.boards.vasl.swapping import swap_pixels
from rules.asl.boards.swaps import Swap
from rules.asl.map.terrain import Barrier, Material, Terrain

Ints = NDArray[np.intp]
Pattern = Callable[[Ints, Ints], Mask]


def _dots(spacing: int, radius: float) -> Pattern:
    """Staggered rows of discs."""
    return lambda x, y: (
        ((x + y // spacing * (spacing // 2)) % spacing - radius) ** 2 + (y % spacing - radius) ** 2 <= radius**2
    )


def _dashes(x: Ints, y: Ints) -> Mask:
    return np.asarray((y % 5 == 0) & ((x + y // 5 * 4) % 9 < 5))


def _solid(x: Ints, y: Ints) -> Mask:
    return np.ones(x.shape, bool)


#: What is drawn over the ground for each terrain, layer by layer. Patterns tell them apart without colour.
_LOOKS: tuple[tuple[Iterable[int], tuple[tuple[Colour, Pattern], ...]], ...] = (
    (codes.WOODS, (((85, 95, 45), _solid), ((44, 42, 22), _dots(6, 1.5)))),
    (codes.BRUSH, (((123, 165, 85), _solid), ((68, 64, 27), _dots(10, 1)))),
    (codes.COVER[Terrain.GRAIN], (((255, 240, 111), _solid),)),
    (codes.COVER[Terrain.MARSH], (((68, 98, 41), _dashes),)),
    (codes.COVER[Terrain.ORCHARD], (((83, 98, 46), _dots(20, 5)),)),
    (codes.COVER[Terrain.CRAG], (((68, 68, 67), _dots(20, 6)), ((184, 184, 176), _dots(20, 5)))),
    (codes.COVER[Terrain.SHELLHOLES], (((177, 136, 57), _dots(16, 4)), ((48, 23, 8), _dots(16, 2.5)))),
    ((*codes.COVER[Terrain.RUBBLE], 28, 29, 69), (((145, 145, 145), _dots(7, 2)),)),
    ((*codes.WATER, 32, 33), (((135, 190, 220), _solid),)),
    ((30, 31), (((156, 120, 51), _solid), ((93, 56, 22), _dashes))),
    ((codes.DIRT_ROAD,), (((220, 205, 123), _solid),)),
    ((codes.PAVED_ROAD,), (((192, 192, 207), _solid),)),
    ((codes.PATH,), (((116, 100, 50), _dots(5, 1)),)),
    (codes.BARRIERS[Barrier.WALL], (((158, 157, 157), _solid),)),
    (codes.BARRIERS[Barrier.HEDGE], (((62, 91, 47), _solid),)),
    (codes.BARRIERS[Barrier.BOCAGE], (((62, 90, 47), _solid), ((176, 145, 70), _dots(4, 1)))),
    ([code for code in range(256) if code not in codes.MODELLED], (((176, 24, 140), _dashes),)),
)
_TINTS = {Material.STONE: (1.7, 1.7, 1.7), Material.WOODEN: (1.3, 0.9, 0.45)}


def redraw(picture: NDArray[np.uint8], pixels: Pixels, swaps: Iterable[Swap], stale: Mask) -> None:
    """Make the swaps among the `pixels` and draw what they change, and also the open ground that is `stale`."""
    pictured = deepcopy(pixels)
    for swap in swaps:
        swap_pixels(pixels, swap)
    orchards, is_house = codes.COVER[Terrain.ORCHARD], among(pixels.codes, tuple(codes.HOUSES))
    changed = (pixels.codes != pictured.codes) & ~(among(pixels.codes, orchards) & among(pictured.codes, orchards))
    for material, tint in _TINTS.items():
        own = tuple(code for code, house in codes.HOUSES.items() if house.material is material)
        rebuilt = changed & among(pixels.codes, own) & ~among(pictured.codes, own)
        picture[rebuilt, :3] = (np.maximum(picture[rebuilt, :3].mean(axis=1), 60)[:, None] * tint).clip(0, 255)
    x, y = np.nonzero(changed & ~is_house | stale | (pixels.levels != pictured.levels))
    colours = picture[x, y, :3]
    is_ground = _any_of(colours, GROUND.values())
    kept = np.where(changed[x, y] & ~is_house[x, y], ~_any_of(colours, INK), is_ground)
    x, y = x[kept], y[kept]
    levels = pixels.levels[x, y].clip(min(GROUND), max(GROUND)) - min(GROUND)
    picture[x, y, :3] = np.array(list(GROUND.values()), np.uint8)[levels]
    x, y = x[changed[x, y]], y[changed[x, y]]
    for looks_so, layers in _LOOKS:
        here = among(pixels.codes[x, y], tuple(looks_so))
        for colour, pattern in layers:
            marked = pattern(x[here], y[here])
            picture[x[here][marked], y[here][marked], :3] = colour


def _any_of(colours: NDArray[np.uint8], wanted: Iterable[Colour]) -> Mask:
    def packed(each: NDArray[np.uint8]) -> NDArray[np.int32]:
        return each[..., 0].astype(np.int32) << 16 | each[..., 1].astype(np.int32) << 8 | each[..., 2]

    return np.isin(packed(colours), packed(np.array(list(wanted), np.uint8)), kind="sort")
