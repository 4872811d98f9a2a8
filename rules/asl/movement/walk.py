"""Walking a path one place at a time, as a player moves his counter, and pricing each step."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rules.asl.map.hexes import Corner, Hex, Lane, Location, OffMap, opposite
from rules.asl.mf import Charge
from rules.asl.movement import steps
from rules.asl.movement.move_kind import ORDINARY, MoveKind, Taken
from rules.asl.movement.prices import Crossing, Price
from rules.asl.movement.steps import Barred, Step
from rules.asl.situation import Situation
from rules.asl.units import Stack, overstacking
from rules.problems import Problem

#: The rule of a problem whose message names the two ends of a step.
BARRED_STEP = "barred step"


class Walked(NamedTuple):
    """One step that was taken."""

    to: Location | Lane
    price: Price


class Walk(NamedTuple):
    """The steps of a path, up to the first that cannot be taken."""

    steps: tuple[Walked, ...]
    problem: Problem | None = None


class _Skirting(NamedTuple):
    """A bypass under way: its hex, how it was entered, its hexsides so far, and the way round (1 or -1)."""

    hex: Hex
    crossing: Crossing
    sides: tuple[int, ...]
    turn: int

    @property
    def corner(self) -> Corner:
        return Corner(self.hex, (self.sides[-1] + (self.turn > 0)) % 6)


_Position = Location | OffMap | _Skirting


def walk(
    situation: Situation,
    stack: Stack,
    start: Location | OffMap,
    path: Sequence[Location | Lane],
    advancing: bool = False,
    move_kind: MoveKind = ORDINARY,
) -> Walk:
    """Price a path. Whether the stack has the MF for it is for the referee to say."""
    walked: list[Walked] = []
    position: _Position = start
    memory = move_kind.begin(situation, start)

    def stopped(place: Location | Lane, barred: Barred) -> Walk:
        name, before = situation.map.name, walked[-1].to if walked else start
        return Walk(
            tuple(walked), Problem(rule=BARRED_STEP, message=f"{name(before)} to {name(place)}: {barred.reason}")
        )

    for place in path:
        taken = _take(situation, position, place, advancing, move_kind, memory)
        if isinstance(taken, Barred):
            return stopped(place, taken)
        price = _crowded(situation, stack, position, place, taken[1].price)
        if isinstance(price, Barred):
            return stopped(place, price)
        position, memory = taken[0], taken[1].memory
        walked.append(Walked(place, price))
    if isinstance(position, Location) and (why := move_kind.unfinished(situation, memory, position)):
        return Walk(tuple(walked), Problem(rule="unfinished move", message=why))
    return Walk(tuple(walked))


def crowding(situation: Situation, stack: Stack, location: Location) -> Charge | Barred | None:
    """What it costs the stack to come into a location, beside the friends who are there."""
    charge = overstacking((*stack, *situation.friends_at.get(location, ())), situation.rules)
    if charge and not situation.rules.overstacking:
        return Barred(f"it would exceed the stacking limit, which {situation.rules.title} never allow")
    return charge


def _take(
    situation: Situation,
    position: _Position,
    place: Location | Lane,
    advancing: bool,
    move_kind: MoveKind,
    memory: Hashable,
) -> tuple[_Position, Taken] | Barred:
    if position in situation.enemy_locations:
        return Barred("the stack is in close combat, where its route ends (A11)")
    if isinstance(place, Lane):
        skirted = _bypass(situation, position, place) if move_kind.bypass else move_kind.barred("cannot use bypass")
        return skirted if isinstance(skirted, Barred) else (skirted[0], Taken(skirted[1], memory))
    if place in situation.enemy_locations and not (advancing or move_kind.enters_enemy):
        return Barred("it holds an enemy, so it can be entered only by an advance (A4.14)")
    price = _enter(situation, position, place, advancing)
    origin = Location(position.hex) if isinstance(position, _Skirting) else position
    taken = price if isinstance(price, Barred) else move_kind.step(situation, memory, origin, place, price)
    return taken if isinstance(taken, Barred) else (place, taken)


def _crowded(
    situation: Situation, stack: Stack, position: _Position, place: Location | Lane, price: Price
) -> Price | Barred:
    """Stacking is paid once for each location, on coming into it: a bypass lies in its hex's ground floor."""
    if isinstance(position, _Skirting) and position.hex == place.hex:
        return price
    charge = crowding(situation, stack, place if isinstance(place, Location) else Location(place.hex))
    return charge if isinstance(charge, Barred) else price.plus(charge)


def _enter(situation: Situation, position: _Position, place: Location, advancing: bool) -> Price | Barred:
    step = _step(situation, position, place)
    if isinstance(step, Barred):
        return step
    if step.to != place:
        if step.to.floor < 0:
            under = situation.map.name(step.to)
            return Barred(f"a bridge's deck is reached only by its road (B6.4); this hexside leads to {under}")
        return Barred(f"this hexside leads to {situation.map.name(step.to)}")
    if advancing and step.advance_mf != step.price.mf:
        clear = _step(situation.without_smoke, position, place)
        step = step if isinstance(clear, Barred) else clear
    return step.price


def _step(situation: Situation, position: _Position, place: Location) -> Step | Barred:
    if isinstance(position, OffMap):
        if place.hex not in position.entries:
            return Barred("the stack does not enter the map there")
        return steps.enter_map(situation, place.hex)
    if position.hex == place.hex:
        if isinstance(position, _Skirting):
            return steps.enter_obstacle(situation, place.hex)
        if position == place:
            return Barred("the stack is already there")
        return steps.take_stairs(situation, position, place.floor)
    way = _way_out(position, place.hex)
    return way if isinstance(way, Barred) else steps.cross(situation, *way)


def _way_out(position: Location | _Skirting, hex: Hex) -> tuple[Location | Corner, int] | Barred:
    direction = position.hex.direction_to(hex)
    if direction is None:
        return Barred("the two hexes are not adjacent")
    if isinstance(position, Location):
        return position, direction
    corner = position.corner
    if direction not in (corner.corner, (corner.corner - 1) % 6):
        return Barred("a bypass is left only into a hex at the corner that it has reached (A4.3)")
    return corner, direction


def _bypass(situation: Situation, position: _Position, lane: Lane) -> tuple[_Position, Price] | Barred:
    if isinstance(position, OffMap):
        return Barred("a unit that enters the map pays for its first hex, and cannot bypass it")
    if isinstance(position, _Skirting) and position.hex == lane.hex:
        if lane.side != (position.sides[-1] + position.turn) % 6:
            return Barred("a bypass goes on along the next hexside of the rim (A4.3)")
        skirting: _Skirting | Barred = position._replace(sides=(*position.sides, lane.side))
    else:
        skirting = _start_bypass(situation, position, lane)
    if isinstance(skirting, Barred):
        return skirting
    price = steps.follow_rim(situation, skirting.crossing, skirting.hex, skirting.sides)
    return price if isinstance(price, Barred) else (skirting, price)


def _start_bypass(situation: Situation, position: Location | _Skirting, lane: Lane) -> _Skirting | Barred:
    if position.hex == lane.hex:
        return Barred("a unit cannot bypass the hex that it is in (A4.3)")
    way = _way_out(position, lane.hex)
    if isinstance(way, Barred):
        return way
    origin, direction = way
    turn = {1: 1, 5: -1}.get((lane.side - opposite(direction)) % 6)
    if turn is None:
        return Barred("a bypass starts at one end of the hexside crossed, and leads away from it (A4.3)")
    if isinstance(origin, Corner):
        at_corner = (origin.hex.neighbour(origin.corner), origin.hex.neighbour(origin.corner - 1))
        if lane.hex.neighbour(lane.side) not in at_corner:
            return Barred("from a corner, the next bypass follows the hexside that leads on from it (A4.3)")
    crossing = steps.start_bypass(situation, origin, direction)
    return crossing if isinstance(crossing, Barred) else _Skirting(lane.hex, crossing, (lane.side,), turn)
