"""What a hex and a hexside can hold."""

from enum import StrEnum
from typing import NamedTuple

from rules.asl.map.hexes import UNDER_BRIDGE, Hex, opposite


class Terrain(StrEnum):
    OPEN = "open"
    ORCHARD = "orchard"
    GRAVEYARD = "graveyard"
    SHELLHOLES = "shellholes"
    RUNWAY = "runway"
    GRAIN = "grain"
    WOODS = "woods"
    BRUSH = "brush"
    CRAG = "crag"
    LUMBERYARD = "lumberyard"
    RUBBLE = "rubble"
    MARSH = "marsh"
    WATER = "water"
    GULLY = "gully"
    DRY_STREAM = "dry stream"
    STREAM = "stream"
    DEEP_STREAM = "deep stream"
    SUNKEN_ROAD = "sunken road"
    BRIDGE = "bridge"

    @property
    def slot(self) -> str:
        """A hex holds one cover, one depression and one bridge at most."""
        if self is Terrain.BRIDGE:
            return "bridge"
        return "depression" if self in DEPRESSIONS else "cover"


STREAMS = frozenset({Terrain.DRY_STREAM, Terrain.STREAM, Terrain.DEEP_STREAM})
DEPRESSIONS = STREAMS | {Terrain.GULLY, Terrain.SUNKEN_ROAD}
TERRAIN_NAMES = {str(terrain): terrain for terrain in Terrain} | {
    "open ground": Terrain.OPEN,
    "shallow stream": Terrain.STREAM,
    "pond": Terrain.WATER,
}


class Barrier(StrEnum):
    WALL = "wall"
    HEDGE = "hedge"
    BOCAGE = "bocage"
    CLIFF = "cliff"
    ROWHOUSE = "rowhouse"
    UNMODELLED = "unmodelled"


WALLS_AND_HEDGES = (Barrier.WALL, Barrier.HEDGE, Barrier.BOCAGE)


class Road(StrEnum):
    PAVED = "paved"
    DIRT = "dirt"
    PATH = "path"


#: A path is no road for the road rate, and makes no gap in a wall.
PAVED_OR_DIRT = (Road.PAVED, Road.DIRT)


class Material(StrEnum):
    STONE = "stone"
    WOODEN = "wooden"


class Rim(StrEnum):
    """What lies between a hex's obstacle and one of its hexsides."""

    BLOCKED = "blocked"
    DOUBTFUL = "doubtful"  # too narrow to tell from the board, which counts as blocked
    WOODS = "woods"  # clear of the building, but in the woods around it
    CLEAR = "clear"


NO_LANES = (Rim.BLOCKED,) * 6
MARKED_STAIRS_FLOORS = 2


class House(NamedTuple):
    """The part of a building that stands in one hex."""

    material: Material
    floors: int = 0  # upper floors
    stairs: bool = False
    factory: bool = False
    marketplace: bool = False  # open ground under an upper floor
    stairs_assumed: bool = False  # the board's data gives upper floors, and no way up to them


class Cell(NamedTuple):
    """All that one hex holds. `level` is that of its floor 0: a gully's bottom, a bridge's deck."""

    cover: Terrain = Terrain.OPEN
    level: int = 0
    depression: Terrain | None = None
    house: House | None = None
    bridge: bool = False
    depth: int = 1  # levels from a bridge's deck down to the depression
    lanes: tuple[Rim, ...] = NO_LANES
    unmodelled: str = ""  # the name of terrain whose rules we lack
    slope: bool = False
    leafless: bool = False  # an orchard that is out of season, whatever the season of the game

    @property
    def floors(self) -> range:
        lowest = UNDER_BRIDGE if self.bridge and self.depression else 0
        return range(lowest, 1 + (self.house.floors if self.house else 0))

    @property
    def has_obstacle(self) -> bool:
        """Whether this is a woods or building hex of the kind that bypass is for."""
        if self.depression or self.bridge or self.unmodelled or self.cover is Terrain.RUBBLE:
            return False
        return not self.house.marketplace if self.house else self.cover is Terrain.WOODS

    @property
    def terrain(self) -> list[Terrain]:
        """The kinds of terrain here. Open ground has none."""
        kinds = (self.cover, self.depression, Terrain.BRIDGE if self.bridge else None)
        return [kind for kind in kinds if kind and kind is not Terrain.OPEN]

    @property
    def sunk_levels(self) -> int:
        """How far floor 0 lies below its surroundings."""
        return 1 if self.depression and not self.bridge else 0

    def ground_level(self, floor: int) -> int:
        """The level of the ground for a unit on `floor`."""
        return self.level - self.depth if floor == UNDER_BRIDGE else self.level

    @property
    def lowest_level(self) -> int:
        """The level of the ground, or of the depression under a bridge."""
        return self.ground_level(self.floors[0])

    def is_sunken(self, floor: int) -> bool:
        """Whether a unit on `floor` is down in a gully, a stream or a sunken road."""
        return self.depression is not None and floor == self.floors[0]


class Side(NamedTuple):
    """All that one hexside holds."""

    barrier: Barrier | None = None
    road: Road | None = None
    one_building: bool = False
    level: int | None = None  # of a dip or a ridge between the two hexes


BARE_SIDE = Side()


class Sides(dict[tuple[Hex, int], Side]):
    """Hexsides by hex and direction. Each is stored for both of its hexes; a missing one is bare."""

    def __missing__(self, key: tuple[Hex, int]) -> Side:
        return BARE_SIDE

    def put(self, hex: Hex, direction: int, side: Side) -> None:
        self[hex, direction] = self[hex.neighbour(direction), opposite(direction)] = side

    def roads(self, hex: Hex) -> list[int]:
        """The directions in which a road, not a path, leaves `hex`."""
        return [side for side in range(6) if self[hex, side].road in PAVED_OR_DIRT]


def whole_building(start: Hex, cells: dict[Hex, Cell], sides: Sides) -> list[Hex]:
    """Every hex of the building that stands in `start`."""
    found = [start]
    for hex in found:
        for direction in range(6):
            other = hex.neighbour(direction)
            if sides[hex, direction].one_building and other in cells and cells[other].house and other not in found:
                found.append(other)
    return sorted(found)


def with_terrain(cell: Cell, terrain: Terrain) -> Cell:
    """`cell` with `terrain` in the slot where that kind belongs."""
    if terrain is Terrain.BRIDGE:
        return cell._replace(bridge=True)
    return cell._replace(depression=terrain) if terrain in DEPRESSIONS else cell._replace(cover=terrain)


def clash(cell: Cell, terrain: Terrain) -> Terrain | None:
    """What `cell` already holds that cannot share a hex with `terrain`."""
    return next((held for held in cell.terrain if held.slot == terrain.slot and held is not terrain), None)
