"""Branch and bound over the stacks that some trips are made in, their paths, and the order of moving and advancing."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from planner.asl.force.model.cuts import Trip, by_places
from planner.asl.force.order.stack_moves import Option, Options, Party
from planner.asl.search.adjacency import NEVER, Crowds, crowds_for
from rules.asl.movement.allowance import Loan

Moves = tuple[tuple[Party, Option], ...]
_Advances = tuple[tuple[Party, tuple[Loan, ...]], ...]


class BestOrder(NamedTuple):
    """The best that was found for some trips. It is `proved` if nothing cheaper exists."""

    cost: int = NEVER
    moves: Moves = ()
    advances: _Advances = ()
    proved: bool = True


class BranchAndBound:
    """`lower_bounds` are what each trip is taken to cost at the least. If `stacks` are given, no others are tried."""

    def __init__(self, options: Options, lower_bounds: dict[Trip, int], stacks: tuple[Party, ...], tries: int) -> None:
        self._problem, self._options, self._lower_bounds = options.problem, options, lower_bounds
        self._stacks, self._tries = stacks, tries
        self._seen: dict[object, int] = {}
        self._best, self._enough = BestOrder(), 0

    def run(self, enough: int, below: int) -> BestOrder:
        """The best that costs less than `below`, or the first that costs no more than `enough`."""
        self._best, self._enough = BestOrder(below), enough
        self._move((), tuple(self._lower_bounds), 0)
        found = self._best if self._best.cost < below else BestOrder()
        return found._replace(proved=self._tries > 0 and not self._stacks)

    def _gives_up(self, state: object, least: int) -> bool:
        if least >= min(self._best.cost, self._seen.get(state, NEVER)) or self._over:
            return True
        self._seen[state] = least
        self._tries -= 1
        return False

    @property
    def _over(self) -> bool:
        return self._tries <= 0 or self._best.cost <= self._enough

    def _move(self, moves: Moves, unmoved: Party, spent: int) -> None:
        """`spent` counts each advance as if nobody were in its way."""
        state = frozenset((party, option.stop, option.cx) for party, option in moves)
        if self._gives_up(state, spent + sum(self._lower_bounds[trip] for trip in unmoved)):
            return
        stops = {trip: option.stop for party, option in moves for trip in party} | {t: t.origin for t in unmoved}
        if all(trip.origin == trip.end for trip in unmoved):
            self._advance(moves, (), stops, spent)
        for party in [stack for stack in self._stacks if stack[0] in unmoved] if self._stacks else _parties(unmoved):
            if self._over:
                return
            rest = tuple(trip for trip in unmoved if trip not in party)
            self._problem.deadline.check(len(stops))
            for option in self._options.among(party, self._crowds(party, stops)):
                if option.orders.path or option.stop != party[0].end:
                    self._move((*moves, (party, option)), rest, spent + option.least * len(party))

    def _advance(self, moves: Moves, done: _Advances, stops: dict[Trip, int], spent: int) -> None:
        waiting = [(party, option) for party, option in moves if stops[party[0]] != party[0].end]
        if not waiting and spent < self._best.cost:
            self._best = BestOrder(spent, moves, done)
        if self._gives_up((frozenset(stops.items()), frozenset(waiting)), spent):
            return
        for party, option in waiting:
            self._problem.deadline.check(len(stops))
            end = party[0].end
            extra = dict(self._crowds(party, stops)).get(self._problem.ground.places[end], 0)  # type: ignore[arg-type]
            if extra is not None and (advance := self._options.advance(party, option.stop, option.cx, extra)):
                after = stops | dict.fromkeys(party, end)
                self._advance(moves, (*done, (party, advance[1])), after, spent + extra * len(party))

    def _crowds(self, party: Party, stops: dict[Trip, int]) -> Crowds:
        situation, places, units = self._problem.situation, self._problem.ground.places, self._problem.force.units
        others = ((places[stop], units[trip.unit]) for trip, stop in stops.items() if trip not in party)
        return crowds_for(self._options.stack(party), situation.friends_with(others).items(), situation.rules)


def _parties(trips: Party) -> Iterator[Party]:
    """Every stack that could move next: whole groups first, and last those that step out and come back."""
    groups = by_places(trips)
    for resting in (False, True):
        for left_out in range(max(map(len, groups.values()), default=0)):
            for (origin, end), group in groups.items():
                if (origin == end) == resting and left_out < len(group):
                    yield from combinations(group, len(group) - left_out)
