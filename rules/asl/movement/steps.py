"""Single steps on the map: where each leads, what it costs, or why it is not allowed."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import NamedTuple

from rules.asl.map.hexes import EDGES, NORTH, SOUTH, UNDER_BRIDGE, Corner, Hex, Location, OffMap
from rules.asl.map.terrain import BARE_SIDE, NO_LANES, Barrier, Cell, Road, Side, Terrain
from rules.asl.mf import Charge
from rules.asl.movement import terrain_costs as costs
from rules.asl.movement.prices import (
    Crossing,
    Price,
    covered_price,
    entry_price,
    obstacle_price,
    stairs_price,
)
from rules.asl.situation import Situation


class Step(NamedTuple):
    """A step that the terrain allows. Stacking and enemies are the referee's business."""

    to: Location | OffMap
    price: Price
    advance: Price | None  # as an advance, for which smoke costs nothing (A24.7)
    covered: Price | None = None  # the dearer price that buys the location's cover, where there is that choice


class Barred(NamedTuple):
    """Why a step cannot be taken."""

    reason: str


BLAZE = Barred("a unit that enters burning terrain is eliminated (B25.4)")


def cross(situation: Situation, origin: Location | Corner, direction: int) -> Step | Barred:
    """Leave a location, or a bypass corner, across one hexside."""
    approach = _approach(situation, origin, direction)
    return approach if isinstance(approach, Barred) else _step(situation, *approach)


def step_key(situation: Situation) -> Callable[[Location | Corner, int, Hex], tuple[Hashable, ...]]:
    """The key of a step from a place, in a direction, into a hex: all that `cross` and `start_bypass` read of it.

    The search prices one step for each key, so a rule that reads anything else must add it here or to `hex_key`.
    """
    numbers: dict[Hashable, int] = {}
    sides, roadblocks = situation.map.sides, situation.roadblocks

    @cache
    def kind(hex: Hex) -> int | None:
        return numbers.setdefault(hex_key(situation, hex), len(numbers)) if hex in situation.map.cells else None

    def key(origin: Location | Corner, direction: int, to: Hex) -> tuple[Hashable, ...]:
        # A location counts by its floor, and a bypass corner by the wall that ends there, or by None.
        standing = origin.floor if isinstance(origin, Location) else corner_barrier(situation, origin)
        hexside = origin.hex, direction
        return kind(origin.hex), standing, sides.get(hexside), kind(to), hexside in roadblocks

    return key


def hex_key(situation: Situation, hex: Hex) -> tuple[Hashable, ...]:
    """All that a step reads of a hex. Its bypass lanes are left to `follow_rim`."""
    cell = situation.map.cells[hex]._replace(lanes=NO_LANES)
    return cell, hex in situation.smoke, hex in situation.enemy_hexes, situation.obstacles.get(hex)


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
    if (to := Location(origin.hex, floor)) in situation.blazes:
        return BLAZE
    return Step(to, stairs_price(origin.hex in situation.smoke), stairs_price(smoke=False))


def enter_map(situation: Situation, hex: Hex) -> Step | Barred:
    """Come on from off the map, at the level of the hex and by its road if one leaves the map there."""
    return enter_level(situation, hex, _outer_side(situation, hex))


def leave_map(situation: Situation, origin: Location | Corner, exit: OffMap) -> Step | Barred:
    """Leave as if into a mirror image of the hex, or from a bypass that has come to the map's edge (A2.6)."""
    area, hex = situation.map, origin.hex
    edge = area.start(exit.name)
    if not isinstance(edge, OffMap) or hex not in edge.entries:
        return Barred("the map is left only from a hex on that edge (A2.6)")
    mines = situation.mines.get(Location(hex) if isinstance(origin, Corner) else origin, 0)
    if isinstance(origin, Corner):
        ways = [way for name in area.edges_at(hex) if exit.name == f"off:{name}" for way in EDGES[name]]
        if all(hex.neighbour(way) in area.cells or not _heads(way, ways) for way in (origin.corner - 1, origin.corner)):
            return Barred("a bypass leaves the map only at a corner on that edge (A2.6)")
        return Step(exit, Price(costs.LEAVING_FROM_BYPASS.mf, (costs.LEAVING_FROM_BYPASS,), leaves_mines=mines), None)
    under_bridge = origin.floor == UNDER_BRIDGE
    mirror = _arrival(situation, hex, BARE_SIDE if under_bridge else _outer_side(situation, hex))
    if isinstance(mirror, Barred):
        return mirror
    if mirror[0] != origin:
        return Barred("the map is left only on the ground, or by a road (A2.6)")
    price = entry_price(mirror[1]._replace(smoke=False, leaves_mines=mines), situation.conditions)
    return Step(exit, price, price)


def enter_level(situation: Situation, hex: Hex, side: Side = BARE_SIDE) -> Step | Barred:
    """Come into a hex at its own level: from off the map, or from a cliff."""
    arrival = _arrival(situation, hex, side)
    arrival = arrival if isinstance(arrival, Barred) else _among_counters(situation, *arrival)
    return arrival if isinstance(arrival, Barred) else _step(situation, *arrival)


def enter_obstacle(situation: Situation, hex: Hex) -> Step:
    """Go from bypass into the woods or building that was being skirted."""
    cell = situation.map.cells[hex]
    price = obstacle_price(Crossing((cell.cover,), costs.BUILDING if cell.house else None), situation.conditions)
    return Step(Location(hex), price, None)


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


def corner_barrier(situation: Situation, corner: Corner) -> Barrier | None:
    """What a unit pays for on leaving bypass here without crossing it: the dearest that ends at the corner."""
    if not situation.rules.bypass_pays_corner_walls:
        return None
    hex, k, sides = corner.hex, corner.corner, situation.map.sides
    meeting = (sides[hex, (k - 1) % 6], sides[hex, k], sides[hex.neighbour(k - 1), (k + 1) % 6])
    found = [side.barrier for side in meeting if side.barrier in costs.BARRIERS and not side.road]
    return max(found, key=lambda barrier: costs.BARRIERS[barrier].mf, default=None)


def levels_between(situation: Situation, origin: Location, direction: int, to: Location) -> tuple[int, ...]:
    """Each level that is passed on the ground between two adjacent locations: 1 up, -1 down."""
    cells, side = situation.map.cells, situation.map.sides[origin.hex, direction]
    return _climb(cells[origin.hex].ground_level(origin.floor), side.level, cells[to.hex].ground_level(to.floor))


def _heads(direction: int, ways: Sequence[int]) -> bool:
    """Whether a direction is one of `ways`, or next to one. Without any, every direction will do."""
    return not ways or any((direction - way) % 6 in (0, 1, 5) for way in ways)


def _outer_side(situation: Situation, hex: Hex) -> Side:
    """What lies between an edge hex and the ground beyond the map."""
    area = situation.map
    if area.is_half_hex(hex):
        return Side(road=next((area.sides[hex, way].road for way in area.sides.roads(hex)), None))
    return next((area.sides[hex, way] for way in (NORTH, SOUTH) if hex.neighbour(way) not in area.cells), BARE_SIDE)


def _among_counters(situation: Situation, to: Location, crossing: Crossing) -> tuple[Location, Crossing] | Barred:
    if to.hex not in situation.obstacles:
        return to, crossing
    if to in situation.blazes:
        return BLAZE
    return to, crossing._replace(wire=to in situation.wire, enters_mines=situation.mines.get(to, 0))


def _step(situation: Situation, to: Location, crossing: Crossing) -> Step:
    price = entry_price(crossing, situation.conditions)
    clear = entry_price(crossing._replace(smoke=False), situation.conditions) if crossing.smoke else price
    return Step(to, price, clear, covered_price(crossing, situation.conditions))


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
        upstairs = Crossing((), costs.BUILDING, climb=climb, smoke=hex in situation.smoke)
        return _among_counters(situation, Location(hex, floor), upstairs)
    if here.bridge and (floor == 0) != (side.road is not None):
        return Barred("a bridge's road leads only to its deck, and the deck only to its road (B6.4)")

    arrival = _arrival(situation, hex, side, _way_through(here, there, side) if inside else None)
    arrival = arrival if isinstance(arrival, Barred) else _among_counters(situation, *arrival)
    if isinstance(arrival, Barred):
        return arrival
    (to, crossing), left = arrival, Location(origin.hex, floor)
    crossing = crossing._replace(
        climb=levels_between(situation, left, direction, to),
        roadblock=(origin.hex, direction) in situation.roadblocks,
        leaves_mines=situation.mines.get(left, 0),
    )
    if inside and side.one_building and side.barrier is not Barrier.ROWHOUSE:  # mines lie outside the walls (B28.44)
        crossing = crossing._replace(enters_mines=0, leaves_mines=0)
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
