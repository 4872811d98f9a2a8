"""What gullies, streams and sunken roads do to the lines that pass over them or along them."""

from functools import lru_cache

import numpy as np

from rules.asl.map.terrain import Terrain
from rules.asl.sight.features import COVER, NUMBERS
from rules.asl.sight.pixels.canvas import Mask
from rules.asl.sight.pixels.terrain_image import Ints, TerrainImage


def bank_levels(image: TerrainImage, hexes: Ints) -> Ints:
    """The level of each hex, or of its banks if it is a depression."""
    levels = image.levels[hexes]
    return np.where(image.sunken[hexes] & ~image.bridged[hexes], levels + 1, levels)


def ground_passed(image: TerrainImage, hexes: Ints, ground: Ints, high: Ints, sunken_end: Mask) -> Ints:
    """For a line that passes over it, a depression stands at the level of its banks. `high` is its higher end."""
    banks = bank_levels(image, hexes)
    filled = image.sunken[hexes] & ~sunken_end & (ground == banks - 1) & (high >= banks)
    return np.where(filled, banks, ground)


def features_passed(image: TerrainImage, hexes: Ints, feature: Ints, ground: Ints, sunken_end: Mask) -> Ints:
    """Woods and brush grow down in a depression too, though a board does not draw them there (B19.21)."""
    growth = _growth(image)[hexes]
    return np.where(sunken_end & (growth > 0) & (ground <= image.levels[hexes]), growth, feature)


@lru_cache(1)
def _growth(image: TerrainImage) -> Ints:
    """The feature that grows in each depression, or 0."""
    growth = np.zeros(image.levels.size, np.int64)
    for hex, cell in image.area.cells.items():
        if cell.sunk_levels and cell.cover in (Terrain.WOODS, Terrain.BRUSH):
            growth[image.number(hex)] = NUMBERS[COVER[cell.cover]]
    return growth
