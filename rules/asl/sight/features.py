"""What can stand on a pixel of the ground, and what it does to a line of sight. Heights are in levels."""

from enum import IntEnum
from typing import NamedTuple

from rules.asl.boards.board_file import MOST_FLOORS
from rules.asl.conditions import Conditions
from rules.asl.map.terrain import Barrier, House, Terrain

BLOCKING_HINDRANCE = 6  # B.10
HEXES_PER_BLIND_HEX = 5  # A6.41
_LEAFLESS_SEASON = "winter"  # B14.2


class Role(IntEnum):
    GROUND = 0
    HINDRANCE = 1  # hinders a line on its own level
    OBSTACLE = 2
    CANOPY = 3  # hinders a line on its own level, and is an obstacle to any other
    ARCADE = 4  # the same, but no hindrance
    HAZE = 5  # hinders a line that it would block if it were an obstacle
    FENCE = 6  # a wall or hedge


class Feature(NamedTuple):
    name: str
    role: Role = Role.GROUND
    height: float = 0
    inherent: bool = False  # it fills its hex, rim and all, whatever is drawn (B.6)
    terrain: Terrain | None = None  # which the season or the weather may take away


OPEN = Feature("ground")
ROAD = Feature("road")
BRIDGE = Feature("bridge", Role.HINDRANCE)
BARE_ORCHARD = Feature("orchard", Role.HAZE, 1, inherent=True)
FOREST = Feature("woods", Role.OBSTACLE, 2)
COVER = {
    Terrain.GRAIN: Feature("grain", Role.HINDRANCE, terrain=Terrain.GRAIN),
    Terrain.BRUSH: Feature("brush", Role.HINDRANCE, terrain=Terrain.BRUSH),
    Terrain.MARSH: Feature("marsh", Role.HINDRANCE, terrain=Terrain.MARSH),
    Terrain.CRAG: Feature("crag", Role.HINDRANCE, inherent=True),
    Terrain.GRAVEYARD: Feature("graveyard", Role.HINDRANCE, inherent=True),
    Terrain.ORCHARD: Feature("orchard", Role.CANOPY, 1, inherent=True),
    Terrain.RUBBLE: Feature("rubble", Role.OBSTACLE, 0.5, inherent=True),
    Terrain.WOODS: Feature("woods", Role.OBSTACLE, 1),
    Terrain.LUMBERYARD: Feature("lumberyard", Role.OBSTACLE, 1),
}
FENCES = {
    Barrier.WALL: Feature("wall", Role.FENCE),
    Barrier.HEDGE: Feature("hedge", Role.FENCE),
    Barrier.BOCAGE: Feature("bocage", Role.FENCE, 1),
}


def building(floors: int) -> Feature:
    """One storey stands a level high, and upper floors half a level above the top one (B23.21-.24)."""
    return Feature("building", Role.OBSTACLE, floors + 0.5 if floors else 1)


def roof(house: House) -> Feature:
    """What stands inside a building's walls."""
    if house.factory:
        return Feature("factory", Role.CANOPY, max(house.floors, 1) + 0.5)
    if house.marketplace:
        return Feature("marketplace", Role.ARCADE, max(house.floors, 1) + 0.5)
    return building(house.floors)


BUILDINGS = (
    *map(building, range(MOST_FLOORS + 1)),
    *(
        Feature(name, role, floors + 0.5)
        for name, role in (("factory", Role.CANOPY), ("marketplace", Role.ARCADE))
        for floors in range(1, MOST_FLOORS + 1)
    ),
)
FEATURES = (OPEN, ROAD, BRIDGE, BARE_ORCHARD, FOREST, *COVER.values(), *FENCES.values(), *BUILDINGS)
#: A pixel holds its feature's number.
NUMBERS = {feature: number for number, feature in enumerate(FEATURES)}
FENCE_NUMBERS = [NUMBERS[feature] for feature in FENCES.values()]


def today(feature: Feature, conditions: Conditions) -> Feature:
    """What a feature is in this season and weather. Rules without upper floors have only low buildings."""
    if feature.terrain and conditions.acts_as(feature.terrain)[0] is Terrain.OPEN:
        return OPEN
    if feature in BUILDINGS and not conditions.rules.upper_floors:
        return feature._replace(height=building(0).height)
    leafless = conditions.season == _LEAFLESS_SEASON or conditions.snow
    return BARE_ORCHARD if leafless and feature == COVER[Terrain.ORCHARD] else feature
