"""Single steps on the map: where each leads, what it costs, or why it is not allowed."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from rules.asl.conditions import Conditions
from rules.asl.map.hexes import NORTH, SOUTH, UNDER_BRIDGE, Corner, Hex, Location
from rules.asl.map.terrain import BARE_SIDE, NO_LANES, Barrier, Cell, Rim, Road, Side, Terrain
from rules.asl.mf import Charge
from rules.asl.movement import terrain_costs as costs
from rules.asl.movement.prices import Crossing, Price, entry_price, lane_price, obstacle_price, stairs_price
from rules.asl.situation import Situation

CLOCKWISE, ANTICLOCKWISE = 1, -1  # the two ways to bypass a hex


class Step(NamedTuple):
    """A step that the terrain allows. Stacking and enemies are the referee's business."""

    to: Location
    price: Price
    advance_mf: float  # smoke costs nothing in the Advance Phase (A24.7)


class Barred(NamedTuple):
    """Why a step cannot be taken."""

    reason: str


def cross(situation: Situation, origin: Location | Corner, direction: int) -> Step | Barred:
    """Leave a location, or a bypass corner, across one hexside."""
    approach = _approach(situation, origin, direction)
    return approach if isinstance(approach, Barred) else _step(situation, *approach)


def step_key(situation: Situation) -> Callable[[Location | Corner, int, Hex], tuple[Hashable, ...]]:
    """The key of a step from a place, in a direction, into a hex: all that `cross` and `start_bypass` read of it.

    The search prices one step for each key, so a rule that reads anything else must add it here or to `hex_key`.
    """
    numbers: dict[Hashable, int] = {}
    kinds = {hex: numbers.setdefault(hex_key(situation, hex), len(numbers)) for hex in situation.map.cells}
    sides = situation.map.sides

    def key(origin: Location | Corner, direction: int, to: Hex) -> tuple[Hashable, ...]:
        # A location counts by its floor, and a bypass corner by the wall that ends there, or by None.
        standing = origin.floor if isinstance(origin, Location) else corner_barrier(situation, origin)
        return kinds[origin.hex], standing, sides.get((origin.hex, direction)), kinds.get(to)

    return key


def hex_key(situation: Situation, hex: Hex) -> tuple[Hashable, ...]:
    """All that a step reads of a hex. Its bypass lanes are left to `follow_rim`."""
    return situation.map.cells[hex]._replace(lanes=NO_LANES), hex in situation.smoke, hex in situation.enemy_hexes


def take_stairs(situation: Situation, origin: Location, floor: int) -> Step | Barred:
    """Change floor within a hex."""
    cell = situation.map.cells[origin.hex]
    if UNDER_BRIDGE in (origin.floor, floor):
        return Barred("a bridge's deck is reached only by its road (B6.4)")
    if not situation.rules.upper_floors:
        return Barred(f"{situation.rules.title} have no upper floors")
    if not (cell.house and cell.house.stairs):
        return Barred("this hex has no stairs (B23.4)")
    if abs(floor - origin.floor) != 1 or floor not in cell.floors:
        return Barred("stairs lead one floor up or down (B23.4)")
    return Step(Location(origin.hex, floor), stairs_price(origin.hex in situation.smoke), costs.STAIRS.mf)


def enter_map(situation: Situation, hex: Hex) -> Step | Barred:
    """Come on from off the map, at the level of the hex and by its road if one leaves the map there."""
    area = situation.map
    if area.is_half_hex(hex):
        side = Side(road=next((area.sides[hex, way].road for way in area.sides.roads(hex)), None))
    else:
        side = next((area.sides[hex, way] for way in (NORTH, SOUTH) if hex.neighbour(way) not in area.cells), BARE_SIDE)
    return enter_level(situation, hex, side)


def enter_level(situation: Situation, hex: Hex, side: Side = BARE_SIDE) -> Step | Barred:
    """Come into a hex at its own level: from off the map, or from a cliff."""
    arrival = _arrival(situation, hex, side)
    return arrival if isinstance(arrival, Barred) else _step(situation, *arrival)


def enter_obstacle(situation: Situation, hex: Hex) -> Step:
    """Go from bypass into the woods or building that was being skirted."""
    cell = situation.map.cells[hex]
    price = obstacle_price(Crossing((cell.cover,), costs.BUILDING if cell.house else None), situation.conditions)
    return Step(Location(hex), price, price.mf)


def start_bypass(situation: Situation, origin: Location | Corner, direction: int) -> Crossing | Barred:
    """Cross a hexside to skirt the hex beyond it. `follow_rim` prices the hexsides."""
    hex = origin.hex.neighbour(direction)
    cell = situation.map.cells.get(hex)
    if not situation.rules.bypass:
        return Barred(f"{situation.rules.title} have no bypass")
    if cell is None or not cell.has_obstacle:
        return Barred("only a woods or building hex can be bypassed, and no gully or rubble (A4.3)")
    if hex in situation.enemy_hexes:
        return Barred("an enemy's hex cannot be bypassed (A4.3)")
    if isinstance(origin, Location) and origin.floor > 0:
        return Barred("bypass starts on the ground (A4.3)")
    approach = _approach(situation, origin, direction)
    return approach if isinstance(approach, Barred) else approach[1]


def follow_rim(crossing: Crossing, lanes: tuple[Rim, ...], conditions: Conditions) -> Price | Barred:
    """The price of the last of `lanes`, which are those of one hex that have been bypassed so far."""
    if lanes[-1] is Rim.BLOCKED:
        return Barred("the obstacle touches this hexside (A4.3)")
    if lanes[-1] is Rim.DOUBTFUL:
        return Barred(
            "the obstacle comes too close to this hexside to tell, and doubt counts as blocked (A4.3); "
            "a scenario can open the lane"
        )
    return lane_price(crossing, lanes, conditions)


def corner_after(side: int, turn: int) -> int:
    """The corner that a bypass reaches along a hexside."""
    return (side + 1) % 6 if turn == CLOCKWISE else side


def corner_barrier(situation: Situation, corner: Corner) -> Barrier | None:
    """What a unit pays for on leaving bypass here without crossing it: the dearest that ends at the corner."""
    if not situation.rules.bypass_pays_corner_walls:
        return None
    hex, k, sides = corner.hex, corner.corner, situation.map.sides
    meeting = (sides[hex, (k - 1) % 6], sides[hex, k], sides[hex.neighbour(k - 1), (k + 1) % 6])
    found = [side.barrier for side in meeting if side.barrier in costs.BARRIERS and not side.road]
    return max(found, key=lambda barrier: costs.BARRIERS[barrier].mf, default=None)


def _step(situation: Situation, to: Location, crossing: Crossing) -> Step:
    price = entry_price(crossing, situation.conditions)
    clear = entry_price(crossing._replace(smoke=False), situation.conditions) if crossing.smoke else price
    return Step(to, price, clear.mf)


def _approach(situation: Situation, origin: Location | Corner, direction: int) -> tuple[Location, Crossing] | Barred:
    area = situation.map
    hex = origin.hex.neighbour(direction)
    if hex not in area.cells:
        return Barred("it is off the map")
    here, there, side = area.cells[origin.hex], area.cells[hex], area.sides[origin.hex, direction]
    floor = origin.floor if isinstance(origin, Location) else 0
    inside = isinstance(origin, Location) and here.house is not None and there.house is not None

    if floor > 0:
        if not (inside and side.one_building and floor in there.floors):
            return Barred("an upper floor leads only to the same floor of the same building (B23.4)")
        if side.barrier is Barrier.ROWHOUSE:
            return Barred("a rowhouse wall can be passed only on the ground (B23.71)")
        climb = _climb(here.level, None, there.level)
        return Location(hex, floor), Crossing((), costs.BUILDING, climb=climb, smoke=hex in situation.smoke)
    if here.bridge and (floor == 0) != (side.road is not None):
        return Barred("a bridge's road leads only to its deck, and the deck only to its road (B6.4)")

    arrival = _arrival(situation, hex, side, _way_through(here, there, side) if inside else None)
    if isinstance(arrival, Barred):
        return arrival
    to, crossing = arrival
    if climb := _climb(here.ground_level(floor), side.level, there.ground_level(to.floor)):
        crossing = crossing._replace(climb=climb)
    if isinstance(origin, Corner) and not crossing.barrier:
        crossing = crossing._replace(barrier=corner_barrier(situation, origin))
    return to, crossing


def _arrival(
    situation: Situation, hex: Hex, side: Side, way_through: Charge | None = None
) -> tuple[Location, Crossing] | Barred:
    """Entering `hex` over `side` at ground level, before any change of level."""
    cell, road, smoke = situation.map.cells[hex], side.road, hex in situation.smoke
    if side.barrier is Barrier.CLIFF:
        return Barred("a cliff can only be climbed (B11.4)")
    if side.barrier is Barrier.UNMODELLED and not road:
        return Barred("the terrain on this hexside is not modelled")
    barrier = side.barrier if side.barrier in costs.BARRIERS and road in (None, Road.PATH) else None
    if cell.bridge and road:
        # A bridge is paved, whatever the road that leads to it (E3.6).
        deck = Crossing((Terrain.BRIDGE,), None, road if road is Road.PATH else Road.PAVED, barrier, (), smoke)
        return Location(hex), deck
    if cell.bridge and not cell.depression:
        return Barred("a bridge's deck is reached only by its road (B6.4)")
    if cell.cover is Terrain.WATER:
        return Barred("water cannot be entered (B21.4)")
    if cell.unmodelled and not road:
        return Barred(f"its terrain ({cell.unmodelled}) is not modelled")
    indoors = (way_through or costs.BUILDING) if cell.house and not cell.house.marketplace else None
    ground = (cell.depression, cell.cover) if cell.depression else (cell.cover,)
    return Location(hex, UNDER_BRIDGE if cell.bridge else 0), Crossing(ground, indoors, road, barrier, (), smoke)


def _way_through(here: Cell, there: Cell, side: Side) -> Charge | None:
    """The price from one building hex to the next, where it is not the usual one."""
    if side.barrier is Barrier.ROWHOUSE:
        return costs.ROWHOUSE
    factory = here.house and here.house.factory and there.house and there.house.factory
    return costs.FACTORY if factory and side.one_building else None


def _climb(start: int, between: int | None, end: int) -> tuple[int, ...]:
    if between is not None:
        return _climb(start, None, between) + _climb(between, None, end)
    return (1 if end > start else -1,) * abs(end - start)
