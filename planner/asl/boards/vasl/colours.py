"""The terrain and the level for which each colour of a VASL overlay stands."""

from collections.abc import Iterable
from typing import NamedTuple

from planner.asl.boards.vasl import codes

Colour = tuple[int, int, int]
_RED, _GREEN, _BLUE = range(3)


class Meaning(NamedTuple):
    """A terrain code, and the level of the ground if the colour tells it."""

    code: int
    level: int | None = None


#: Hex lines, names, dots, manholes, hill numbers and the like, which lie on whatever is round them.
INK = (
    *((0, 0, 0), (0, 1, 0), (59, 50, 43), (121, 89, 57), (168, 182, 203), (255, 255, 10), (255, 255, 11)),
    *((251, 252, 253), (253, 252, 251), (255, 254, 253), (255, 255, 255)),
)
STAIRWELLS = {(251, 254, 255): codes.STONE_HOUSE, (250, 254, 255): codes.WOODEN_HOUSE}
#: Open ground, by its level.
GROUND = {
    -2: (88, 110, 50),
    -1: (119, 146, 74),
    0: (175, 188, 106),
    1: (176, 147, 70),
    2: (147, 111, 31),
    3: (118, 80, 0),
    4: (94, 57, 0),
    5: (74, 45, 0),
    6: (56, 34, 0),
}


def _at_any_level(code: int, *colours: Colour) -> dict[Colour, Meaning]:
    return dict.fromkeys(colours, Meaning(code))


def _by_level(code: int, lowest: int, *colours: Colour) -> dict[Colour, Meaning]:
    return {colour: Meaning(code, level) for level, colour in enumerate(colours, lowest)}


def _shades(code: int, level_0: Colour, channel: int, levels: Iterable[int] = range(-2, 7)) -> dict[Colour, Meaning]:
    """Most terrain tells its level by a shade that no eye can see: one more in one channel for each level."""

    def shade(level: int) -> Colour:
        channels = list(level_0)
        channels[channel] += level
        return channels[_RED], channels[_GREEN], channels[_BLUE]

    return {shade(level): Meaning(code, level) for level in levels}


def _wetland(code: int, browns: Iterable[Colour], greens: Iterable[Colour], levels: range) -> dict[Colour, Meaning]:
    shades = [*(_shades(code, c, _RED, levels) for c in browns), *(_shades(code, c, _BLUE, levels) for c in greens)]
    return {colour: meaning for each in shades for colour, meaning in each.items()}


_WOOD = (
    *((15, 10, 5), (30, 21, 10), (45, 31, 15), (60, 42, 20), (75, 52, 25), (90, 62, 30), (105, 73, 35), (120, 83, 40)),
    *((135, 94, 45), (150, 104, 50), (166, 115, 54), (181, 125, 59), (194, 135, 66), (199, 145, 81), (204, 154, 96)),
)
_BRUSH, _GRAIN, _MARSH, _ORCHARD = 25, 24, 14, 63
_BUILDING_SHADOWS = (101, 123, 63), (143, 151, 103), (149, 125, 59), (127, 95, 27), (96, 71, 16), (77, 51, 11)
_GULLY_BANKS = (99, 120, 62), (155, 126, 49), (130, 94, 16), (100, 68, 0), (80, 49, 0), (62, 38, 0)

MEANINGS = {
    **{colour: Meaning(codes.OPEN, level) for level, colour in GROUND.items()},
    **_by_level(codes.OPEN, -1, *_BUILDING_SHADOWS),
    **_by_level(codes.OPEN, -2, (187, 168, 133), (220, 194, 147), (251, 223, 147)),  # desert
    **_by_level(codes.OPEN, -1, (127, 90, 41), (127, 91, 41)),  # mudflats
    **_shades(codes.OPEN, (255, 239, 111), _BLUE),  # furrows
    **_at_any_level(codes.OPEN, (135, 89, 9), (102, 78, 37), (238, 194, 98), (222, 163, 120)),
    **_at_any_level(1, (208, 177, 104)),  # plowed field
    **_shades(_BRUSH, (123, 165, 85), _BLUE),
    **_shades(_BRUSH, (68, 64, 27), _GREEN),
    **_shades(_BRUSH, (179, 179, 47), _RED),
    **_by_level(_BRUSH, -1, (142, 173, 91), (142, 173, 92), (129, 151, 71), (132, 144, 65), (121, 139, 61)),
    **_by_level(_BRUSH, 4, (114, 131, 61), (106, 125, 60), (129, 151, 76)),
    **_shades(_GRAIN, (255, 240, 111), _BLUE),
    **_shades(_GRAIN, (235, 216, 99), _BLUE, range(-1, 7)),
    **_shades(_ORCHARD, (83, 98, 46), _BLUE, range(-1, 7)),
    **_shades(_ORCHARD, (108, 120, 0), _RED, range(-1, 7)),
    **_by_level(_ORCHARD, -2, (85, 100, 46)),
    **_at_any_level(_ORCHARD, (82, 98, 46), (106, 120, 0)),
    **_wetland(_MARSH, [(51, 0, 22)], [(68, 98, 41)], range(-2, 2)),
    **_wetland(codes.SWAMP, [(51, 1, 22)], [(69, 98, 41)], range(-2, 2)),
    **_wetland(_MARSH, [], [(red, 110, 52) for red in range(81, 87)], range(-1, 1)),
    **_wetland(_MARSH, [], [(red, 2, 22) for red in range(48, 54)], range(-1, 1)),
    **_at_any_level(60, (85, 95, 45), (44, 42, 22)),  # woods
    **_at_any_level(26, (184, 184, 176), (68, 68, 67)),  # crag
    **_at_any_level(28, (204, 215, 171), (164, 164, 132), (38, 82, 40), (53, 62, 15)),  # graveyard
    **_at_any_level(29, (166, 115, 55), (135, 94, 46), (105, 73, 36), (75, 52, 26), (45, 31, 16)),  # lumberyard
    **_at_any_level(15, (177, 136, 57), (97, 68, 27), (48, 23, 8)),  # shellholes
    **dict.fromkeys([(135, 190, 220), (214, 230, 230), (200, 230, 230)], Meaning(8, -1)),  # water
    **dict.fromkeys([(135, 190, 221), (215, 230, 230)], Meaning(8, -1)),
    # A depression takes its level from its banks.
    **_at_any_level(30, (117, 124, 56), (70, 86, 35), (35, 60, 20), (156, 120, 51), (136, 95, 33), (93, 56, 22)),
    **_at_any_level(30, (40, 19, 10), *_GULLY_BANKS),
    **_at_any_level(31, (182, 159, 88), (147, 105, 25)),
    **_at_any_level(32, (98, 61, 19), (117, 124, 55), (70, 85, 35), (35, 59, 20), (213, 230, 230), (131, 190, 240)),
    **_at_any_level(codes.SUNKEN_ROAD, (146, 110, 30), (94, 57, 23)),
    **_shades(codes.DIRT_ROAD, (220, 205, 123), _BLUE),
    **_shades(codes.DIRT_ROAD, (248, 210, 108), _RED, range(-1, 7)),
    **_shades(codes.PAVED_ROAD, (192, 192, 207), _BLUE),
    **_at_any_level(codes.DIRT_ROAD, (220, 206, 123), (246, 210, 108)),  # on a bridge
    **_at_any_level(codes.PAVED_ROAD, (192, 193, 207)),
    **_at_any_level(codes.PATH, (143, 125, 52), (116, 100, 50), (64, 50, 13)),
    **_at_any_level(82, (153, 99, 43), (159, 157, 157), (93, 91, 91)),  # bridge
    **_at_any_level(72, (152, 99, 44), (158, 157, 157), (92, 91, 92)),  # wall
    **_at_any_level(73, (62, 91, 47)),  # hedge
    **_at_any_level(74, (62, 90, 47), (176, 145, 70), (149, 113, 33), (92, 64, 4)),  # bocage
    **_at_any_level(75, (35, 20, 10), (36, 20, 10)),  # cliff
    **_at_any_level(77, (1, 1, 0), (2, 1, 0)),  # rowhouse wall
    **_at_any_level(codes.STONE_HOUSE, *((grey, grey, grey) for grey in range(25, 236, 15))),
    **_at_any_level(codes.WOODEN_HOUSE, *_WOOD),
    **{colour: Meaning(code) for colour, code in STAIRWELLS.items()},
    # The rest is not modelled.
    **_at_any_level(100, (119, 70, 0), (102, 109, 45), (189, 165, 51), (168, 141, 34), (148, 126, 37)),  # scrub
    **_at_any_level(100, (142, 134, 22), (122, 96, 26), (112, 115, 5), (108, 75, 15), (99, 104, 22)),
    **_at_any_level(101, (59, 55, 18), (210, 210, 210), (190, 149, 52), (169, 127, 35), (148, 113, 38)),  # hammada
    **_at_any_level(101, (123, 92, 27), (108, 75, 16)),
    **_at_any_level(102, (250, 213, 134)),  # deir
    **_at_any_level(104, (231, 167, 0), (191, 111, 7), (129, 83, 39), (204, 159, 52), (164, 123, 0)),  # wadi
    **_at_any_level(104, (127, 91, 33), (83, 51, 37), (65, 54, 28)),
    **_at_any_level(107, (230, 192, 16)),  # sand
    **_at_any_level(117, (222, 189, 99), (123, 132, 8), (90, 66, 33)),  # cactus patch
    **_at_any_level(118, (171, 222, 104)),  # olive grove
    **_at_any_level(119, (84, 100, 45)),  # vineyard
    **_at_any_level(136, (103, 75, 39), (174, 168, 78)),  # rice paddy
    **_at_any_level(153, (120, 122, 126), (60, 60, 60), (110, 69, 48), (201, 197, 197), (144, 142, 142)),  # railroad
    **_at_any_level(153, (107, 105, 105)),
}
