"""Walking a path one place at a time, as a player moves his counter, and pricing each step."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rules.asl.map.hexes import Corner, Hex, Lane, Location, OffMap, opposite
from rules.asl.mf import Charge
from rules.asl.movement import steps
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.prices import Crossing, Price
from rules.asl.movement.steps import Barred, Step
from rules.asl.situation import Place, Situation
from rules.asl.units import Stack, overstacking
from rules.problems import Problem


class BarredStep(Problem):
    """Its message names the two ends of the step, and then gives the `reason`."""

    rule: str = "barred step"
    reason: str


class _Advance(MoveKind):
    """The one step of the Advance Phase."""

    enters_enemy = True


ADVANCE = _Advance()


class Walked(NamedTuple):
    """One step that was taken."""

    to: Location | Lane
    price: Price


class Walk(NamedTuple):
    """The steps of a path, up to the first that cannot be taken."""

    steps: tuple[Walked, ...]
    problem: Problem | None = None


class _Bypass(NamedTuple):
    """A bypass under way: its hex, how it was entered, its hexsides so far, and the way round (1 or -1)."""

    hex: Hex
    crossing: Crossing
    sides: tuple[int, ...]
    turn: int

    @property
    def corner(self) -> Corner:
        return Corner(self.hex, steps.corner_after(self.sides[-1], self.turn))


_Position = Place | _Bypass


def walk(situation: Situation, stack: Stack, start: Place, path: Sequence[Location | Lane], kind: MoveKind) -> Walk:
    """Price a path. Whether the stack has the MF for it is for the referee to say."""
    if kind is ADVANCE:  # smoke costs nothing in the Advance Phase (A24.7)
        situation = situation.without_smoke
    walked: list[Walked] = []
    position: _Position = start
    memory = kind.begin(situation, start)

    def stopped(place: Location | Lane, barred: Barred) -> Walk:
        step = " to ".join(map(situation.map.name, (walked[-1].to if walked else start, place)))
        return Walk(tuple(walked), BarredStep(message=f"{step}: {barred.reason}", reason=barred.reason))

    for place in path:
        taken = _take(situation, position, place, kind, memory)
        if isinstance(taken, Barred):
            return stopped(place, taken)
        # Stacking is paid once for each location, on coming into it: a bypass lies in its hex's ground floor.
        paid = isinstance(position, _Bypass) and position.hex == place.hex
        location = Location(place.hex) if isinstance(place, Lane) else place
        crowded = None if paid else crowding(situation, stack, location)
        if isinstance(crowded, Barred):
            return stopped(place, crowded)
        position, (price, memory) = taken
        walked.append(Walked(place, price.plus(crowded)))
    if isinstance(position, Location) and (why := kind.unfinished(situation, memory, position)):
        return Walk(tuple(walked), Problem(rule="unfinished move", message=why))
    return Walk(tuple(walked))


def crowding(situation: Situation, stack: Stack, location: Location) -> Charge | Barred | None:
    """What it costs the stack to come into a location, beside the friends who are there."""
    charge = overstacking((*stack, *situation.friends_at.get(location, ())), situation.rules)
    if charge and not situation.rules.overstacking:
        return Barred(f"it would exceed the stacking limit, which {situation.rules.title} never allow")
    return charge


def _take(
    situation: Situation, position: _Position, place: Location | Lane, kind: MoveKind, memory: Hashable
) -> tuple[_Position, Taken] | Barred:
    if position in situation.enemy_locations:
        return Barred("the stack is in close combat, where its route ends (A11)")
    if isinstance(place, Lane):
        bypassed = _bypass(situation, position, place) if kind.bypass else kind.barred("cannot use bypass")
        return bypassed if isinstance(bypassed, Barred) else (bypassed[0], Taken(bypassed[1], memory))
    if place in situation.enemy_locations and not kind.enters_enemy:
        return Barred("it holds an enemy, so it can be entered only by an advance (A4.14)")
    step = _step(situation, position, place)
    if isinstance(step, Barred):
        return step
    if step.to != place:
        leads = f"this hexside leads to {situation.map.name(step.to)}"
        return Barred(f"a bridge's deck is reached only by its road (B6.4); {leads}" if step.to.floor < 0 else leads)
    origin = Location(position.hex) if isinstance(position, _Bypass) else position
    taken = kind.step(situation, memory, origin, place, step.price)
    return taken if isinstance(taken, Barred) else (place, taken)


def _step(situation: Situation, position: _Position, place: Location) -> Step | Barred:
    if isinstance(position, OffMap):
        if place.hex not in position.entries:
            return Barred("the stack does not enter the map there")
        return steps.enter_map(situation, place.hex)
    if position.hex == place.hex:
        if isinstance(position, _Bypass):
            return steps.enter_obstacle(situation, place.hex)
        if position == place:
            return Barred("the stack is already there")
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
    if isinstance(position, _Bypass) and position.hex == lane.hex:
        if lane.side != (position.sides[-1] + position.turn) % 6:
            return Barred("a bypass goes on along the next hexside of the rim (A4.3)")
        bypass: _Bypass | Barred = position._replace(sides=(*position.sides, lane.side))
    else:
        bypass = _start_bypass(situation, position, lane)
    if isinstance(bypass, Barred):
        return bypass
    rim = situation.map.cells[lane.hex].lanes
    price = steps.follow_rim(bypass.crossing, tuple(rim[side] for side in bypass.sides), situation.conditions)
    return price if isinstance(price, Barred) else (bypass, price)


def _start_bypass(situation: Situation, position: Location | _Bypass, lane: Lane) -> _Bypass | Barred:
    if position.hex == lane.hex:
        return Barred("a unit cannot bypass the hex that it is in (A4.3)")
    way = _way_out(position, lane.hex)
    if isinstance(way, Barred):
        return way
    origin, direction = way
    turn = {1: steps.CLOCKWISE, 5: steps.ANTICLOCKWISE}.get((lane.side - opposite(direction)) % 6)
    if turn is None:
        return Barred("a bypass starts at one end of the hexside crossed, and leads away from it (A4.3)")
    if isinstance(origin, Corner):
        at_corner = (origin.hex.neighbour(origin.corner), origin.hex.neighbour(origin.corner - 1))
        if lane.hex.neighbour(lane.side) not in at_corner:
            return Barred("from a corner, the next bypass follows the hexside that leads on from it (A4.3)")
    crossing = steps.start_bypass(situation, origin, direction)
    return crossing if isinstance(crossing, Barred) else _Bypass(lane.hex, crossing, (lane.side,), turn)
