"""The paths and the order of moving for one turn of a sketch.

A stack pays for entering a location that it overstacks, so who moves first matters. Units with the same two places
are first moved as if they were alone. Groups that could then meet are joined and searched together, over every way
to split them into stacks, every order and every place from which to advance.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from planner.asl.plans.ground import Crowds
from planner.asl.plans.options import Option, Options, Party
from planner.asl.plans.sketch import Snag, Trip
from planner.asl.plans.task import Task
from rules.asl.allowance import Loan
from rules.asl.hexes import Location
from rules.asl.plans.referee import ForceOrders, StackOrders
from rules.asl.units import Stack, overstacking

_NEVER = 1 << 200
_QUICK_TRIES = 300

_Moves = tuple[tuple[Party, Option], ...]
_Advances = tuple[tuple[Party, tuple[Loan, ...]], ...]


class _Outcome(NamedTuple):
    """The best that was found for some trips. It is `proved` if nothing cheaper exists."""

    cost: int = _NEVER
    moves: _Moves = ()
    advances: _Advances = ()
    proved: bool = True


class Traffic:
    def __init__(self, task: Task) -> None:
        self._task, self._options = task, Options(task)
        self._best = cache(self._search)

    def arrange(
        self, trips: Sequence[Trip], costs: Sequence[int], carriers: tuple[int | None, ...], tries: int
    ) -> tuple[ForceOrders | None, list[Snag]]:
        """The turn's orders, if any were found, and what cost more than the `costs` of the model."""
        alike = defaultdict(list)
        for trip in trips:
            alike[trip.origin, trip.end].append(trip)
        outcomes: dict[Party, _Outcome] = {}
        snags: list[Snag] = []
        waiting = [(tuple(group), 0) for group in alike.values()]
        while waiting:
            group, known_excess = waiting.pop()
            hoped = tuple(costs[trip.unit] for trip in group)
            outcomes[group] = outcome = self._best(group, hoped, tries)
            if outcome.cost > sum(hoped) + known_excess:
                snags.append(self._snag(group, outcome, sum(hoped)))
            if outcome.cost == _NEVER:
                return None, snags
            if not waiting and (meeting := self._meeting(outcomes)):
                joined = tuple(sorted(trip for group in meeting for trip in group))
                excess = sum(outcomes.pop(group).cost for group in meeting) - sum(costs[trip.unit] for trip in joined)
                waiting.append((joined, max(0, excess)))
        return self._orders(list(outcomes.values()), carriers), snags

    def _search(self, trips: Party, hoped: tuple[int, ...], tries: int) -> _Outcome:
        """First look only for what the model hoped for, which is quick, and then for the best there is."""
        quick = _Search(self._task, self._options, trips, dict(zip(trips, hoped, strict=True)), _QUICK_TRIES)
        if (outcome := quick.run(sum(hoped), below=sum(hoped) + 1)).cost < _NEVER:
            return outcome
        floors = {trip: self._options.cheapest(trip.origin, trip.end) for trip in trips}
        return _Search(self._task, self._options, trips, floors, tries).run(sum(hoped), below=_NEVER)

    def _meeting(self, outcomes: dict[Party, _Outcome]) -> tuple[Party, ...]:
        """The fewest groups that could overstack some location together."""
        task, visitors = self._task, defaultdict(list)
        for group, outcome in outcomes.items():
            passed = {place for _, option in outcome.moves for place in option.passes}
            for place in passed | {task.ground.places[end] for trip in group for end in (trip.origin, trip.end)}:
                if isinstance(place, Location):
                    visitors[place].append(group)
        for size in range(2, len(outcomes) + 1):
            for place in sorted(visitors):
                for groups in combinations(visitors[place], size):
                    units = [task.force.units[trip.unit] for group in groups for trip in group]
                    if overstacking([*units, *task.situation.friends_at.get(place, ())], task.situation.rules):
                        return groups
        return ()

    def _snag(self, trips: Party, outcome: _Outcome, hoped: int) -> Snag:
        """Only a single man can make a trip easier by coming along, but in marsh a slower unit makes it cheaper."""
        task, own = self._task, {trip.unit for trip in trips}
        helpers = tuple(
            (unit, origin, end)
            for origin, end in sorted({(trip.origin, trip.end) for trip in trips})
            for unit in task.units
            if unit not in own and (task.force.units[unit].is_single_man or self._options.has_marsh(origin))
        )
        return Snag(
            trips, helpers, outcome.cost if outcome.cost < _NEVER else None, outcome.cost - hoped, outcome.proved
        )

    def _orders(self, outcomes: list[_Outcome], carriers: tuple[int | None, ...]) -> ForceOrders:
        outcomes.sort(key=lambda outcome: min((party for party, _ in outcome.moves), default=()))
        advances = dict(advance for outcome in outcomes for advance in outcome.advances)
        moves = dict(move for outcome in outcomes for move in outcome.moves)
        stacks = []
        for party, option in moves.items():
            orders, end = option.orders, self._task.ground.places[party[0].end]
            if party in advances and isinstance(end, Location):
                orders = orders._replace(advance=end, advance_loans=advances[party])
            stacks.append(StackOrders(tuple(trip.unit for trip in party), orders))
        return ForceOrders(carriers, tuple(stacks), tuple(map(list(moves).index, advances)))


class _Search:
    """Branch and bound over the moves of some trips. `floors` are what each is taken to cost at the least."""

    def __init__(self, task: Task, options: Options, trips: Party, floors: dict[Trip, int], tries: int) -> None:
        self._task, self._options, self._trips, self._floors, self._tries = task, options, trips, floors, tries
        self._seen: dict[object, int] = {}
        self._best, self._enough = _Outcome(), 0

    def run(self, enough: int, below: int) -> _Outcome:
        """The best that costs less than `below`, or the first that costs no more than `enough`."""
        self._best, self._enough = _Outcome(below), enough
        self._move((), self._trips, 0)
        found = self._best if self._best.cost < below else _Outcome()
        return found._replace(proved=self._tries > 0)

    def _gives_up(self, state: object, least: int) -> bool:
        if least >= min(self._best.cost, self._seen.get(state, _NEVER)) or self._over:
            return True
        self._seen[state] = least
        self._tries -= 1
        return False

    @property
    def _over(self) -> bool:
        return self._tries <= 0 or self._best.cost <= self._enough

    def _move(self, moves: _Moves, unmoved: Party, spent: int) -> None:
        """`spent` counts each advance as if nobody were in its way."""
        state = frozenset((party, option.stop, option.cx) for party, option in moves)
        if self._gives_up(state, spent + sum(self._floors[trip] for trip in unmoved)):
            return
        stops = {trip: option.stop for party, option in moves for trip in party} | {t: t.origin for t in unmoved}
        if all(trip.origin == trip.end for trip in unmoved):
            self._advance(moves, (), stops, spent)
        for party in _parties(unmoved):
            rest = tuple(trip for trip in unmoved if trip not in party)
            for option in () if self._over else self._options.among(party, self._crowds(party, stops)):
                if option.orders.path or option.stop != party[0].end:
                    self._move((*moves, (party, option)), rest, spent + option.least * len(party))

    def _advance(self, moves: _Moves, done: _Advances, stops: dict[Trip, int], spent: int) -> None:
        waiting = [(party, option) for party, option in moves if stops[party[0]] != party[0].end]
        if not waiting and spent < self._best.cost:
            self._best = _Outcome(spent, moves, done)
        if self._gives_up((frozenset(stops.items()), frozenset(waiting)), spent):
            return
        for party, option in waiting:
            end = party[0].end
            extra = dict(self._crowds(party, stops)).get(self._task.ground.places[end], 0)  # type: ignore[arg-type]
            if extra is not None and (advance := self._options.advance(party, option.stop, option.cx, extra)):
                after = stops | dict.fromkeys(party, end)
                self._advance(moves, (*done, (party, advance[1])), after, spent + extra * len(party))

    def _crowds(self, party: Party, stops: dict[Trip, int]) -> Crowds:
        task = self._task
        others: dict[Location, Stack] = dict(task.situation.friends)
        for trip, stop in stops.items():
            if trip not in party and isinstance(place := task.ground.places[stop], Location):
                others[place] = (*others.get(place, ()), task.force.units[trip.unit])
        return task.ground.crowds(self._options.stack(party), others.items())


def _parties(trips: Party) -> Iterator[Party]:
    """Every stack that could move next: whole groups first, and last those that step out and come back."""
    groups = defaultdict(list)
    for trip in trips:
        groups[trip.origin, trip.end].append(trip)
    for resting in (False, True):
        for left_out in range(max(map(len, groups.values()), default=0)):
            for (origin, end), group in groups.items():
                if (origin == end) == resting and left_out < len(group):
                    yield from combinations(group, len(group) - left_out)
