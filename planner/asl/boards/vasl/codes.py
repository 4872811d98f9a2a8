"""What VASL's terrain codes mean to us."""

from rules.asl.map.terrain import Barrier, House, Material, Terrain

OPEN = 0
WOODS = (60, 61, 62)
BRUSH = (25,)
DIRT_ROAD, PAVED_ROAD, ELEVATED_ROAD, SUNKEN_ROAD = 65, 66, 67, 68
PATH = 70
BRIDGES = (82, 83, 84, 85)
ROADS = (DIRT_ROAD, PAVED_ROAD, ELEVATED_ROAD, SUNKEN_ROAD, *BRIDGES)
WATER = (8, 10, 13)
STONE_HOUSE, WOODEN_HOUSE = 40, 50
LEAFLESS_ORCHARD, SWAMP = 64, 133
UNKNOWN = 255  # not one of VASL's: what an overlay shows in colours that we do not know
_MANHOLE = 95

COVER = {
    Terrain.WOODS: WOODS,
    Terrain.BRUSH: BRUSH,
    Terrain.GRAIN: (24,),
    Terrain.MARSH: (14,),
    Terrain.SHELLHOLES: (15,),
    Terrain.LUMBERYARD: (29,),
    Terrain.RUNWAY: (69,),
    Terrain.CRAG: (26,),
    Terrain.GRAVEYARD: (28,),
    Terrain.ORCHARD: (63, LEAFLESS_ORCHARD),
    Terrain.RUBBLE: (90, 91, *range(190, 198)),
    Terrain.WATER: WATER,
}
#: These fill their hex, whatever is drawn (B.6).
INHERENT = (Terrain.CRAG, Terrain.GRAVEYARD, Terrain.ORCHARD, Terrain.RUBBLE)
DEPRESSIONS = {
    30: Terrain.GULLY,
    31: Terrain.DRY_STREAM,
    32: Terrain.STREAM,
    33: Terrain.DEEP_STREAM,
    SUNKEN_ROAD: Terrain.SUNKEN_ROAD,
}
BARRIERS = {
    Barrier.WALL: (72,),
    Barrier.HEDGE: (73,),
    Barrier.BOCAGE: (74,),
    Barrier.CLIFF: (75,),
    Barrier.ROWHOUSE: (76, 77, 78, 79, 80),
    # Roadblocks, dune crests, cactus hedges, paddy banks, railway embankments, walls inside factories
    Barrier.UNMODELLED: (81, 103, 109, 110, 116, 138, 157, 172, 173),
}


def _houses(first: int, material: Material) -> dict[int, House]:
    """Each material has ten codes: 0 to 4 upper floors, four for factories, and the marketplace."""
    plain = {first + floors: House(material, floors) for floors in range(5)}
    factories = {first + 5 + n: House(material, 1 + n % 2, factory=True) for n in range(4)}
    return plain | factories | {first + 9: House(material, 1, marketplace=True)}


NEWER_FACTORIES = dict.fromkeys((198, 199), House(Material.WOODEN, 1, factory=True))
HOUSES = _houses(STONE_HOUSE, Material.STONE) | _houses(WOODEN_HOUSE, Material.WOODEN) | NEWER_FACTORIES

#: Codes that do not say what a hex is: the ground under other things, ways, and hexside terrain.
BACKGROUND = (OPEN, PATH, _MANHOLE, *ROADS, *(code for codes in BARRIERS.values() for code in codes))
MODELLED = frozenset({*BACKGROUND, *HOUSES, *DEPRESSIONS, *(code for codes in COVER.values() for code in codes)})

_UNMODELLED_NAMES = {
    "plowed field": (1,),
    "shallow water": (9, 11, 12),
    "debris": (27,),
    "flooded stream": (34,),
    "irrigation ditch": (35,),
    "pontoon or foot bridge": (86, 87),
    "scrub": (100, 121),
    "hammada": (101,),
    "deir": (102,),
    "wadi": (104,),
    "hillock": (105, 106),
    "sand": (107, 108),
    "cactus patch": (117,),
    "olive grove": (118,),
    "vineyard": (119,),
    "bamboo": (128,),
    "swamp": (SWAMP,),
    "rice paddy": (135, 136, 137),
    "Pacific terrain": range(125, 149),
    "railroad": range(152, 157),
    "tower": (*range(160, 166), 168, 169),
    "storage tank": (166, 167),
    "light woods": (175,),
    "gutted building": (170, 171, *range(180, 187)),
    "unknown terrain": (UNKNOWN,),
}


def unmodelled_name(code: int) -> str:
    return next((name for name, codes in _UNMODELLED_NAMES.items() if code in codes), f"VASL terrain {code}")
