"""Walking a path one place at a time, as a player moves his counter, and pricing each step."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rules.asl.map.hexes import Corner, Hex, Lane, Location, OffMap, opposite
from rules.asl.mf import Charge
from rules.asl.movement import steps
from rules.asl.movement.fortifications import along_trench, at_once, in_the_clear, no_room_inside, shift
from rules.asl.movement.move_kind import ADVANCE, ORDINARY, MoveKind, Taken
from rules.asl.movement.prices import Crossing, Price
from rules.asl.movement.rims import ANTICLOCKWISE, CLOCKWISE, corner_after, follow_rim, rim_of
from rules.asl.movement.steps import Barred, Step
from rules.asl.posts import InCover, Post, Stand, is_inside, plain
from rules.asl.situation import Place, Situation
from rules.asl.units import Stack, overstacking
from rules.problems import Problem


class BarredStep(Problem):
    """Its message names the two ends of the step, and then gives the `reason`."""

    rule: str = "barred step"
    reason: str


#: One entry of a path. An `OffMap` leaves the map.
Stop = Location | Lane | Post | InCover | OffMap


class Walked(NamedTuple):
    """One step that was taken."""

    to: Location | Lane | OffMap
    price: Price


class Walk(NamedTuple):
    """The steps of a path, up to the first that cannot be taken."""

    steps: tuple[Walked, ...]
    problem: Problem | None
    stands: Stand  # where the last of them ends


class _Bypass(NamedTuple):
    """A bypass under way: its hex, how it was entered, its hexsides so far, and the way round (1 or -1)."""

    hex: Hex
    crossing: Crossing
    sides: tuple[int, ...]
    turn: int

    @property
    def corner(self) -> Corner:
        return Corner(self.hex, corner_after(self.sides[-1], self.turn))


_Position = Stand | _Bypass


class Walker(NamedTuple):
    """All that the next step of a path depends on."""

    position: _Position
    memory: Hashable = None


def step_on(
    situation: Situation, stack: Stack, walker: Walker, place: Stop, kind: MoveKind
) -> tuple[Walker, Walked] | Barred:
    """One step of a `walk`."""
    taken = _take(situation, walker.position, place, kind, walker.memory)
    if isinstance(taken, Barred):
        return taken
    crowded = _room(situation, stack, walker.position, place)
    if isinstance(crowded, Barred):
        return crowded
    position, (price, memory) = taken
    return Walker(position, memory), Walked(plain(place), price.plus(crowded))


def walk(situation: Situation, stack: Stack, start: Stand, path: Sequence[Stop], kind: MoveKind) -> Walk:
    """Price a path. Whether the stack has the MF for it is for the referee to say."""
    walked: list[Walked] = []
    position: _Position = start
    memory = kind.begin(situation, plain(start))

    def ended(problem: Problem | None) -> Walk:
        return Walk(tuple(walked), problem, Location(position.hex) if isinstance(position, _Bypass) else position)

    def stopped(place: Stop, barred: Barred) -> Walk:
        ends = dict.fromkeys((walked[-1].to if walked else plain(start), plain(place)))
        step = " to ".join(map(situation.map.name, ends))
        return ended(BarredStep(message=f"{step}: {barred.reason}", reason=barred.reason))

    for place in path:
        taken = step_on(situation, stack, Walker(position, memory), place, kind)
        if isinstance(taken, Barred):
            return stopped(place, taken)
        (position, memory), step = taken
        walked.append(step)
    if isinstance(position, Location | Post) and (why := kind.unfinished(situation, memory, plain(position))):
        return ended(Problem(rule="unfinished move", message=why))
    return ended(None)


def crowding(situation: Situation, stack: Stack, location: Location) -> Charge | Barred | None:
    """What it costs the stack to come into a location, beside the friends who are there."""
    charge = overstacking((*stack, *situation.friends_at.get(location, ())), situation.rules)
    if charge and not situation.rules.overstacking:
        return Barred(f"it would exceed the stacking limit, which {situation.rules.title} never allow")
    return charge


def _room(situation: Situation, stack: Stack, position: _Position, place: Stop) -> Charge | Barred | None:
    """Stacking is paid once for each location, on coming into it: a bypass lies in its hex's ground floor."""
    if isinstance(place, OffMap):
        return None
    location = Location(place.hex) if isinstance(place, Lane) else plain(place)
    others = situation.friends_at.get(location, ())
    if is_inside(place) and (full := no_room_inside(situation, stack, location, others)):
        return full
    return None if _location_of(position) == location else crowding(situation, stack, location)


def _location_of(position: _Position) -> Place:
    return Location(position.hex) if isinstance(position, _Bypass) else plain(position)


def _take(
    situation: Situation, position: _Position, place: Stop, kind: MoveKind, memory: Hashable
) -> tuple[_Position, Taken] | Barred:
    if not isinstance(position, _Bypass) and plain(position) in situation.held:
        return Barred("the stack is in close combat, where its route ends (A11)")
    if isinstance(place, Lane):
        bypassed = _bypass(situation, position, place) if kind.bypass else kind.barred("cannot use bypass")
        return bypassed if isinstance(bypassed, Barred) else (bypassed[0], Taken(bypassed[1], memory))
    to = plain(place)
    if to in situation.held and not may_enter_held(situation, to, kind):
        return Barred("it holds an enemy, so it can be entered only by an advance (A4.14)")
    end = to if isinstance(place, InCover) else place
    step = _fortified_step(situation, position, end)
    if isinstance(step, Barred):
        return step
    if barred := kind.bars(step.price):
        return barred
    price = step.covered if isinstance(place, InCover) else step.price
    if kind is ADVANCE:
        price = step.advance
    if price is None:
        return Barred("this step has only one price: it enters no shellholes, and no woods or building by road")
    if isinstance(to, OffMap):
        return (end, Taken(price)) if kind in (ORDINARY, ADVANCE) else kind.barred("cannot leave the map")
    taken = kind.step(situation, memory, _location_of(position), to, price)
    return taken if isinstance(taken, Barred) else (end, taken)


def may_enter_held(situation: Situation, place: Place, kind: MoveKind) -> bool:
    """Some moves enter the location of enemy infantry, but only an advance that of a vehicle."""
    return kind is ADVANCE or (kind.enters_enemy and place not in situation.enemy_vehicles)


def _fortified_step(situation: Situation, position: _Position, to: Stand) -> Step | Barred:
    """The step between two places, with what their wire, foxholes and trenches add to it."""
    if isinstance(position, _Bypass):
        if isinstance(to, Post):
            return Barred("a foxhole is entered from its own location, and not from bypass (B27.4)")
        return _step(situation, position, to)
    if not (isinstance(position, OffMap) or isinstance(to, OffMap)):
        if plain(position) == plain(to):
            return shift(situation, position, to)
        if trench := along_trench(situation, position, to):
            return trench
    if isinstance(to, Post) and not is_inside(to):
        return Barred("getting off the wire is a step of its own (B26.4)")
    step = _step(situation, plain(position), plain(to))
    return step if isinstance(step, Barred) else at_once(situation, position, step, is_inside(to))


def _step(situation: Situation, position: Place | _Bypass, place: Place) -> Step | Barred:
    step = _step_towards(situation, position, place)
    if isinstance(step, Step) and step.to != place and isinstance(step.to, Location):
        leads = f"this hexside leads to {situation.map.name(step.to)}"
        return Barred(f"a bridge's deck is reached only by its road (B6.4); {leads}" if step.to.floor < 0 else leads)
    return step


def _step_towards(situation: Situation, position: Place | _Bypass, place: Place) -> Step | Barred:
    if isinstance(position, OffMap):
        if not position.entries:
            return Barred("a unit that has left the map cannot come back (A2.6)")
        if isinstance(place, OffMap) or place.hex not in position.entries:
            return Barred("the stack does not enter the map there")
        return steps.enter_map(situation, place.hex)
    if isinstance(place, OffMap):
        return steps.leave_map(situation, position.corner if isinstance(position, _Bypass) else position, place)
    if position.hex == place.hex:
        if isinstance(position, _Bypass):
            return steps.enter_obstacle(situation, place.hex)
        return steps.take_stairs(situation, position, place.floor)
    way = _way_out(position, place.hex)
    return way if isinstance(way, Barred) else steps.cross(situation, *way)


def _way_out(position: Location | _Bypass, hex: Hex) -> tuple[Location | Corner, int] | Barred:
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
    if not isinstance(position, _Bypass) and position != in_the_clear(situation, plain(position)):
        return Barred("the stack must first get out of its foxhole, or off the wire (B27.4, B26.4)")
    if isinstance(position, _Bypass) and position.hex == lane.hex:
        if lane.side != (position.sides[-1] + position.turn) % 6:
            return Barred("a bypass goes on along the next hexside of the rim (A4.3)")
        bypass: _Bypass | Barred = position._replace(sides=(*position.sides, lane.side))
    else:
        bypass = _start_bypass(situation, plain(position), lane)
    if isinstance(bypass, Barred):
        return bypass
    rims = rim_of(situation, lane.hex)
    price = follow_rim(bypass.crossing, rims, bypass.sides, bypass.turn, situation.conditions)
    return price if isinstance(price, Barred) else (bypass, price)


def _start_bypass(situation: Situation, position: Location | _Bypass, lane: Lane) -> _Bypass | Barred:
    if position.hex == lane.hex:
        return Barred("a unit cannot bypass the hex that it is in (A4.3)")
    way = _way_out(position, lane.hex)
    if isinstance(way, Barred):
        return way
    origin, direction = way
    turn = {1: CLOCKWISE, 5: ANTICLOCKWISE}.get((lane.side - opposite(direction)) % 6)
    if turn is None:
        return Barred("a bypass starts at one end of the hexside crossed, and leads away from it (A4.3)")
    if isinstance(origin, Corner):
        at_corner = (origin.hex.neighbour(origin.corner), origin.hex.neighbour(origin.corner - 1))
        if lane.hex.neighbour(lane.side) not in at_corner:
            return Barred("from a corner, the next bypass follows the hexside that leads on from it (A4.3)")
    crossing = steps.start_bypass(situation, origin, direction)
    return crossing if isinstance(crossing, Barred) else _Bypass(lane.hex, crossing, (lane.side,), turn)
