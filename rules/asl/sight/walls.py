"""The walls, hedges and roadblocks that a line meets where it comes into a hex."""

from typing import NamedTuple

from rules.asl.map.geometry import CORNERS
from rules.asl.map.hexes import DIRECTIONS, Corner, Hex, Location
from rules.asl.map.terrain import PAVED_OR_DIRT, Barrier
from rules.asl.map_counters import CounterKind
from rules.asl.sight.features import FENCES
from rules.asl.sight.lines import Obstacle, Spot
from rules.asl.situation import Situation
from rules.asl.units import Stack, State


class Wall(NamedTuple):
    """A wall, a hedge, bocage or a roadblock. One with a `gap` has a road through it."""

    kind: Barrier | CounterKind
    gap: bool = False


def entry_sides(viewer: Hex, spot: Spot) -> list[int]:
    """The hexsides through which a line from the centre of `viewer` comes into the hex of `spot`."""
    x, y = 3 * (viewer.x - spot.hex.x), viewer.y - spot.hex.y
    to_x, to_y = CORNERS[spot.corner] if isinstance(spot, Corner) else (0, 0)
    aside = [(to_x - x) * (corner_y - y) - (to_y - y) * (corner_x - x) for corner_x, corner_y in CORNERS]
    return [side for side in DIRECTIONS if aside[side] >= 0 >= aside[(side + 1) % 6] != aside[side]]


def walls_met(situation: Situation, viewer: Hex, spot: Spot) -> list[Wall]:
    """Those that a line crosses, or runs along, where it comes into the hex of `spot` (B9.3)."""
    hex = spot.hex
    if viewer == hex or not (hex in situation.map.beside_barriers or situation.roadblocks):
        return []
    crossed = entry_sides(viewer, spot)
    hexsides = [(hex, side) for side in crossed]
    if len(crossed) == 2 and isinstance(spot, Location):  # through a corner, and so along the hexspine beyond it
        first = crossed[0] if crossed[1] == crossed[0] + 1 else crossed[1]
        hexsides.append((hex.neighbour(first), (first + 2) % 6))
    walls = [Wall(CounterKind.ROADBLOCK) for key in hexsides if key in situation.roadblocks]
    for side in map(situation.map.sides.__getitem__, hexsides):
        if side.barrier in FENCES:
            walls.append(Wall(side.barrier, gap=side.road in PAVED_OR_DIRT))
    return walls


def wall_before_foxhole(situation: Situation, foxhole: Location, other: Spot) -> Obstacle | None:
    """From inside a foxhole or a trench, a wall or hedge of the hex hides all but adjacent or higher hexes (B27.2)."""
    area = situation.map
    if foxhole.hex.distance_to(other.hex) <= 1 or level_of(situation, other) > area.level_of(foxhole):
        return None
    walls = walls_met(situation, other.hex, foxhole)
    if not walls:
        return None
    return Obstacle(f"the {walls[0].kind} before the {situation.entrenchments[foxhole].kind}", foxhole.hex, "B27.2")


def is_entrenched(stack: Stack) -> bool:
    """Whether nobody in the stack is above ground to look over a wall."""
    return all(State.ENTRENCHED in unit.states for unit in stack)


def level_of(situation: Situation, spot: Spot) -> int:
    return situation.map.level_of(spot if isinstance(spot, Location) else Location(spot.hex))
