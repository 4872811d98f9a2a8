"""The ways in which one stack can make its trip among the units that stand in its way."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from planner.asl.force.model.cuts import Trip
from planner.asl.force.phases import Way, cost_of
from planner.asl.force.problem import PlanProblem
from planner.asl.search.crowds import Crowds
from planner.asl.search.double_time import DoubleTimeChoice, DoubleTimeChoices, slowest
from planner.asl.search.phase import retrace
from rules.asl.map.hexes import Lane, Location
from rules.asl.movement.allowance import Loan
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.referee import Orders
from rules.asl.movement.walk import Stop
from rules.asl.posts import Post, Stand, plain
from rules.asl.units import Item, Members, Stack

#: The trips of the units in one stack. They have the same two places.
Party = tuple[Trip, ...]
_CLEAR: Crowds = frozenset()
_STEPS_A_PHASE = 200  # of overtime


class Option(NamedTuple):
    """A stack's Movement Phase. Costs are for each of its units; `least` includes an advance with nobody in the way."""

    least: int
    cost: int
    stop: int
    cx: Members
    orders: Orders
    passes: frozenset[Stand]


def _places_of(stop: Stop) -> list[Stand]:
    """The places whose room an entry of a path needs."""
    if isinstance(stop, Lane):
        return [Location(stop.hex)]
    return [plain(stop), stop] if isinstance(stop, Post) else [plain(stop)]


class Options:
    """It remembers what it has worked out, for the same stacks come up in plan after plan."""

    def __init__(self, problem: PlanProblem) -> None:
        self.problem, self._ground = problem, problem.ground
        self._ways = cache(self._ground.ways)
        self.stack = cache(self._stack)
        self.advance = cache(self._advance)
        self.cheapest = cache(self._cheapest)
        self._choices = cache(lambda stack, move_kind: DoubleTimeChoices(stack, problem.situation.rules, move_kind))
        self._among = cache(self._options)

    def among(self, party: Party, crowds: Crowds) -> list[Option]:
        """The best phase to each stop, best first. A crowd is heeded only once some phase runs into it."""
        heeded = _CLEAR
        while True:
            options = self._among(party, heeded)
            met = {crowd for crowd in crowds - heeded if any(crowd[0] in option.passes for option in options)}
            if not met:
                return options
            heeded |= met

    def has_marsh(self, origin: int) -> bool:
        return any(way.demand.takes_all for way in self._ways(origin, _CLEAR)[1])

    def _cheapest(self, origin: int, end: int) -> int:
        """What the trip costs any unit at the least."""
        ways = ((way, self._advance_half_mf(way.end, end)) for way in self._ways(origin, _CLEAR)[1])
        return min((cost_of(way.risk, way.half_mf + more) for way, more in ways if more is not None), default=0)

    def _stack(self, party: Party) -> Stack:
        units = [(self.problem.force.units[trip.unit], Item(pp=trip.load_pp)) for trip in party]
        return tuple(unit.model_copy(update={"items": (*unit.items, load)}) for unit, load in units)

    def _advance(self, party: Party, stop: int, cx: Members, extra: int) -> tuple[int, tuple[Loan, ...]] | None:
        """The half MF and the loans of the advance from `stop`, if it leaves no unit CX that should not be."""
        half_mf = self._advance_half_mf(stop, party[0].end)
        assert half_mf
        results = self._choices(self.stack(party), ORDINARY).advances(cx, (half_mf + extra) / 2)
        allowed = (loans for after, loans in results if all(party[place].may_cx for place in after))
        return next(((half_mf + extra, loans) for loans in allowed), None)

    def _advance_half_mf(self, stop: int, end: int) -> int | None:
        if stop == end:
            return 0
        advances = self._ground.advances(stop, _CLEAR) if self.problem.limits.advance else ()
        return next((half_mf for to, half_mf in advances if to == end), None)

    def _options(self, party: Party, crowds: Crowds) -> list[Option]:
        origin, end = party[0].origin, party[0].end
        self.problem.deadline.check(_STEPS_A_PHASE)
        network, ways = self._ways(origin, crowds)
        best: dict[tuple[int, Members], Option] = {}
        for way in ways:
            pinned = way.demand.kind.minimum_move and self.problem.situation.rules.minimum_move_pins
            if self._advance_half_mf(way.end, end) is None or (pinned and way.end != end):
                continue
            for choice, cx in self._usable(party, way):
                cost = cost_of(way.risk, max(0, int(2 * choice.mf)) if way.demand.takes_all else way.half_mf)
                advance = self.advance(party, way.end, cx, 0) if way.end != end else (0, ())
                if advance and ((way.end, cx) not in best or cost < best[way.end, cx].cost):
                    kind = way.demand.kind._replace(double_time=choice.runners, loans=choice.loans)
                    _, orders = retrace(network, way.trail, kind)
                    passes = frozenset(place for stop in orders.path for place in _places_of(stop))
                    best[way.end, cx] = Option(cost + advance[0], cost, way.end, cx, orders, passes)
        return sorted(best.values(), key=lambda option: (option.least, len(option.cx), option.stop != end))

    def _usable(self, party: Party, way: Way) -> Iterator[tuple[DoubleTimeChoice, Members]]:
        """The choices with which the stack can go this way, each with who is CX after it."""
        _, kind, winds, wades, _, walks = way.demand
        if winds and not all(trip.may_cx for trip in party):
            return
        choices = self._choices(self.stack(party), kind.move_kind)
        nobody_runs = walks or kind.minimum_move
        walkers = (place for place, trip in enumerate(party) if trip.tired or not trip.may_cx or nobody_runs)
        spare = kind.move_kind.spare_mf(choices.rules)  # a choice's MF are without it, and a way's need with it
        for choice in slowest(choices.usable(frozenset(walkers), wades), int(2 * (way.need - spare))):
            yield choice, choices.everybody if winds else choice.runners
