"""Steps into and out of foxholes and trenches, along trenches, and off the wire."""

from fractions import Fraction

from rules.asl.dice import FACES
from rules.asl.map.hexes import Location, OffMap
from rules.asl.map.terrain import Barrier
from rules.asl.map_counters import CounterKind
from rules.asl.mf import Charge, mf_text
from rules.asl.movement import terrain_costs as costs
from rules.asl.movement.prices import Crossing, Price, trench_price
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.steps import Barred, Step, levels_between
from rules.asl.posts import Post, Stand, inside, is_inside, past_wire, plain
from rules.asl.situation import Place, Situation
from rules.asl.units import Stack, State, squad_equivalents

#: Where a unit stands on the map.
Foothold = Location | Post


def starting_stand(situation: Situation, stack: Stack, start: Place) -> Stand:
    """Where a stack is within its first location. It moves as one, so its most hindered unit decides."""
    if isinstance(start, OffMap):
        return start
    if start in situation.entrenchments and any(State.ENTRENCHED in unit.states for unit in stack):
        return inside(start)
    if stack and all(State.PAST_WIRE in unit.states for unit in stack):
        return in_the_clear(situation, start)
    return start


def in_the_clear(situation: Situation, location: Location) -> Foothold:
    """The one place in a location from which an ordinary step leaves it."""
    return past_wire(location) if location in situation.wire else location


def posts_in(situation: Situation, location: Location) -> list[Post]:
    posts = []
    if location in situation.wire:
        posts.append(past_wire(location))
    if location in situation.entrenchments:
        posts.append(inside(location))
    return posts


def shift(situation: Situation, origin: Foothold, to: Foothold) -> Step | Barred:
    """A step within one location: off its wire, or into or out of its foxhole or trench."""
    location = Location(origin.hex, origin.floor)
    clear = in_the_clear(situation, location)
    if origin == to:
        return Barred("the stack is already there")
    if isinstance(to, Post) and to not in posts_in(situation, location):
        return Barred("it has no foxhole or trench" if is_inside(to) else "it has no wire")
    if to == clear:
        charge = _way_out(situation, origin)
    elif origin == clear and is_inside(to):
        charge = _way_in(situation, location)
    else:
        return Barred("a unit must first get off the wire (B26.4)" if is_inside(to) else "the stack is past the wire")
    price = Price(charge.mf, (charge,), in_place=True, entrenched=is_inside(to))
    if origin == location and not is_inside(to):
        return Step(location, price._replace(wire_roll=situation.wire_roll), None)
    price = price._replace(road_bonus=RoadBonus.KEEPS)
    return Step(location, price, price)


def along_trench(situation: Situation, origin: Foothold, to: Foothold) -> Step | None:
    """The step between two trenches, if these places are in connecting ones (B27.54)."""
    here, there, direction = plain(origin), plain(to), origin.hex.direction_to(to.hex)
    dug = (situation.entrenchments.get(location) for location in (here, there))
    if direction is None or not (is_inside(origin) and is_inside(to)):
        return None
    if not all(counter and counter.kind is CounterKind.TRENCH for counter in dug):
        return None
    if situation.map.sides[origin.hex, direction].barrier is Barrier.CLIFF or there in situation.blazes:
        return None
    crossing = Crossing(climb=levels_between(situation, here, direction, there))
    smoky = crossing._replace(smoke=to.hex in situation.smoke)
    return Step(there, trench_price(smoky, situation.conditions), trench_price(crossing, situation.conditions))


def at_once(situation: Situation, origin: Foothold | OffMap, step: Step, digs_in: bool) -> Step | Barred:
    """A step from location to location, together with getting clear in the first and digging in in the second.

    An advance pays only for the location that it enters, by which difficult terrain is judged (A4.72).
    """
    before, after = [], []
    if not isinstance(origin, OffMap) and origin != in_the_clear(situation, plain(origin)):
        before = [_way_out(situation, origin)]
    if digs_in:
        if not isinstance(step.to, Location) or step.to not in situation.entrenchments:
            return Barred("it has no foxhole or trench")
        if step.to in situation.wire:
            return Barred("a unit must first get off the wire (B26.4)")
        after = [_way_in(situation, step.to)]
    if not (before or after):
        return step
    if step.price.takes_all:
        return Barred("marsh takes all MF, so none are left for a foxhole or for wire (B16.4)")
    wire_roll = situation.wire_roll if before and not is_inside(origin) else 0

    def joined(price: Price, paid: bool = True) -> Price:
        first, last = ([charge if paid else charge._replace(mf=0) for charge in some] for some in (before, after))
        return price._replace(
            mf=price.mf + sum(charge.mf for charge in (*first, *last)),
            charges=(*first, *price.charges, *last),
            road_bonus=RoadBonus.FORFEITS if wire_roll else price.road_bonus,
            wire_roll=wire_roll,
            entrenched=digs_in,
            leaves_at_once=bool(before),
            digs_at_once=digs_in,
        )

    advance = joined(step.advance, paid=False) if step.advance and not wire_roll else None
    return Step(step.to, joined(step.price), advance, joined(step.covered) if step.covered and not digs_in else None)


def no_room_inside(situation: Situation, stack: Stack, location: Location, others: Stack) -> Barred | None:
    """Why the stack cannot join the `others` of a location in its foxhole or trench (B27.1)."""
    if location in situation.held:
        return Barred("the enemy holds that location")
    dug = situation.entrenchments[location]
    squads = squad_equivalents([*stack, *(unit for unit in others if State.ENTRENCHED in unit.states)])
    if squads > dug.strength:
        return Barred(f"{mf_text(squads)} squads are too many for a {dug.kind} that holds {dug.strength} (B27.1)")
    return None


def wire_chance(roll: int) -> Fraction:
    """The chance that one unit's roll to get off the wire is no worse than `roll`."""
    return Fraction(roll, len(FACES))


def _way_out(situation: Situation, origin: Foothold) -> Charge:
    if is_inside(origin):
        return costs.ENTRENCHMENT._replace(reason=f"out of the {situation.entrenchments[plain(origin)].kind}")
    return costs.WIRE._replace(mf=situation.wire_roll, reason=f"off the wire, on a roll of {situation.wire_roll}")


def _way_in(situation: Situation, location: Location) -> Charge:
    return costs.ENTRENCHMENT._replace(reason=f"into the {situation.entrenchments[location].kind}")
