"""The ways in which one stack can make its trip among the units that stand in its way."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from planner.asl.force.model.cuts import Trip, by_places
from planner.asl.force.problem.phases import NOBODY_THERE, meeting, passed
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.search.double_time import DoubleTimeChoices
from planner.asl.search.network.crowds import Crowds
from planner.asl.search.phase import retrace
from rules.asl.movement.allowance import Loan
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Orders
from rules.asl.posts import Stand
from rules.asl.units import Item, Members, Stack

#: The trips of the units in one stack. They have the same origin, and other ends only if the stack fans out.
Party = tuple[Trip, ...]
_STEPS_A_PHASE = 200  # of overtime


class Option(NamedTuple):
    """A stack's Movement Phase. `least` is what its whole turn costs it, with nobody in the way of its advances."""

    least: int
    stop: int
    cx: Members
    orders: Orders
    passes: frozenset[Stand]


def tired_among(party: Party, cx: Members, part: Party) -> Members:
    """Those of the party's CX units that are in one part of it, by their places there."""
    return frozenset(place for place, trip in enumerate(part) if party.index(trip) in cx)


class Options:
    """It remembers what it has worked out, for the same stacks come up in plan after plan."""

    def __init__(self, problem: PlanProblem) -> None:
        self.problem, self._ground = problem, problem.ground
        self._ways = cache(self._ground.ways)
        self.stack = cache(self._stack)
        self.advance = cache(self._advance)
        self.cheapest = cache(self._cheapest)
        self.stops = cache(self._stops)
        self.has_marsh = cache(lambda origin: any(way.demand.takes_all for way in self._ways(origin, NOBODY_THERE)[1]))
        self.onward = cache(self._onward)
        self._choices = cache(lambda stack, move_kind: DoubleTimeChoices(stack, problem.situation.rules, move_kind))
        self._among = cache(self._options)

    def among(self, party: Party, crowds: Crowds) -> list[Option]:
        """The best phase to each stop, best first. A crowd is heeded only once some phase runs into it."""
        heeded = NOBODY_THERE
        while True:
            options = self._among(party, heeded)
            met = {crowd for crowd in crowds - heeded if any(crowd[0] in option.passes for option in options)}
            if not met:
                return options
            heeded |= met

    def helps(self, unit: int, origin: int) -> bool:
        """Only a single man can make a trip easier by coming along, but in marsh a slower unit makes it cheaper."""
        return self.problem.force.units[unit].is_single_man or self.has_marsh(origin)

    def fans(self, trips: Party) -> list[Party]:
        """The largest groups of trips with several ends that could make one Movement Phase, and gain by it."""
        groups: dict[tuple[int, int], Party] = defaultdict(tuple)
        helped = {trip.origin for trip in trips if self.helps(trip.unit, trip.origin)}
        parting = {origin for origin in helped if len({trip.end for trip in trips if trip.origin == origin}) > 1}
        for trip in trips:
            if trip.origin not in parting:
                continue
            for stop in self.stops(trip.origin, trip.end):
                groups[trip.origin, stop] += (trip,)
        fans = [group for group in dict.fromkeys(groups.values()) if len(by_places(group)) > 1 and self.gains(group)]
        return [fan for fan in fans if not any({*fan} < {*other} for other in fans)]

    def gains(self, party: Party) -> bool:
        return len(by_places(party)) == 1 or any(self.helps(trip.unit, trip.origin) for trip in party)

    def _stops(self, origin: int, end: int) -> list[int]:
        """Where a trip's Movement Phase could end, if it goes anywhere."""
        stops = {way.end for way in self._ways(origin, NOBODY_THERE)[1]} - {origin}
        return sorted(stop for stop in stops if end in self.onward(stop))

    def _onward(self, stop: int) -> dict[int, tuple[int, int]]:
        """Each place where the turn can end, with the half MF and the whole cost of getting there from `stop`."""
        advances = self._ground.advances(stop, NOBODY_THERE) if self.problem.limits.advance else ()
        mine_cost = self._ground.mine_cost
        return {stop: (0, 0)} | {to: (half_mf, half_mf + mines * mine_cost) for to, half_mf, mines in advances}

    def _cheapest(self, origin: int, end: int) -> int:
        """What the trip costs any unit at the least."""
        ways = (way for way in self._ways(origin, NOBODY_THERE)[1] if end in self.onward(way.end))
        return min((way.danger + way.half_mf + self.onward(way.end)[end][1] for way in ways), default=0)

    def _stack(self, party: Party) -> Stack:
        units = [(self.problem.force.units[trip.unit], Item(pp=trip.load_pp)) for trip in party]
        return tuple(unit.model_copy(update={"items": (*unit.items, load)}) for unit, load in units)

    def _advance(self, part: Party, stop: int, cx: Members, extra: int) -> tuple[Loan, ...] | None:
        """The loans of an advance to one end, or None if it cannot be made without a unit CX that should not be."""
        half_mf, _ = self.onward(stop)[part[0].end]
        results = self._choices(self.stack(part), ORDINARY).advances(cx, (half_mf + extra) / 2)
        return next((loans for after, loans in results if all(part[place].may_cx for place in after)), None)

    def _options(self, party: Party, crowds: Crowds) -> list[Option]:
        self.problem.deadline.check(_STEPS_A_PHASE)
        network, ways = self._ways(party[0].origin, crowds)
        parts = {end: tuple(trips) for (_, end), trips in by_places(party).items()}
        walkers = frozenset(place for place, trip in enumerate(party) if trip.tired or not trip.may_cx)
        best: dict[tuple[int, Members], Option] = {}
        for way in ways:
            if not parts.keys() <= (onward := self.onward(way.end)).keys():
                continue
            advancing = [part for end, part in parts.items() if end != way.end]
            pinned = way.demand.kind.minimum_move and self.problem.situation.rules.minimum_move_pins
            if (pinned and advancing) or (way.demand.winds and not all(trip.may_cx for trip in party)):
                continue
            choices = self._choices(self.stack(party), way.demand.kind.move_kind)
            for kind, cx, allowance in meeting(choices, way.need, way.demand, walkers):
                least = sum(way.cost(allowance) + onward[trip.end][1] for trip in party)
                if (way.end, cx) in best and best[way.end, cx].least <= least:
                    continue
                if all(self.advance(part, way.end, tired_among(party, cx, part), 0) is not None for part in advancing):
                    _, orders = retrace(network, way.trail, kind)
                    best[way.end, cx] = Option(least, way.end, cx, orders, passed(orders))
        return sorted(best.values(), key=lambda option: (option.least, len(option.cx), option.stop not in parts))
