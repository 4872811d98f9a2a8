"""A VASL board's pixels, as the line of sight reads them."""

import numpy as np

from planner.asl.boards.vasl import codes
from planner.asl.boards.vasl.archive import Archive
from rules.asl.map.board_file import HIGHEST_LEVEL, LOWEST_LEVEL
from rules.asl.map.map import Picture
from rules.asl.map.terrain import Barrier, Terrain
from rules.asl.sight import features
from rules.asl.sight.features import COVER, FENCES, NUMBERS, Feature

_FACTORY_WALLS = (45, 46, 55, 56)
#: Terrain that movement does not tell apart, or does not model, by what it does to a line of sight.
_OTHERS: dict[Feature, tuple[int, ...]] = {
    features.ROAD: codes.ROADS,
    features.BRIDGE: codes.BRIDGES,
    features.BARE_ORCHARD: (64,),
    features.FOREST: (61, 62, 126, 127, 133),  # and jungle, swamp
    COVER[Terrain.WOODS]: (128,),  # bamboo
    COVER[Terrain.ORCHARD]: (118, 129, 175),  # olive grove, palm trees, light woods
    COVER[Terrain.BRUSH]: (27, 119, 130, 131, 132),  # debris, vineyard, huts, kunai
    FENCES[Barrier.WALL]: (81,),  # roadblock
    FENCES[Barrier.HEDGE]: (116,),  # cactus
    # Rowhouse walls, towers, storage tanks and gutted buildings, by their upper floors
    features.building(0): (76, 113, 115, 125, 182),
    features.building(1): (77, 163, 166, 168, 172, 183),
    features.building(2): (78, 164, 167, 169, 173, 184),
    features.building(3): (79, 80, 165, 185),
    features.building(4): (186,),
}


def read_picture(content: bytes) -> Picture:
    """The level and the feature of each pixel of an archive."""
    data = Archive(content).terrain_data()
    pairs = np.frombuffer(data.pixels, np.uint8).reshape(data.width, data.height, 2)
    numbers = np.zeros(256, np.uint8)
    for code, feature in _features().items():
        numbers[code] = NUMBERS[feature]
    return Picture(pairs[..., 0].view(np.int8).clip(LOWEST_LEVEL, HIGHEST_LEVEL), numbers[pairs[..., 1]])


def _features() -> dict[int, Feature]:
    return {
        **{code: feature for terrain, feature in COVER.items() for code in codes.COVER[terrain]},
        **{code: feature for barrier, feature in FENCES.items() for code in codes.BARRIERS[barrier]},
        **{code: features.roof(house) for code, house in codes.HOUSES.items()},
        **{code: features.building(codes.HOUSES[code].floors) for code in _FACTORY_WALLS},
        **{code: feature for feature, own in _OTHERS.items() for code in own},
    }
