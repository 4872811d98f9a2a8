"""The subproblem: the paths and the order of moving for one turn of the master problem's solution.

A stack pays for entering a location that it overstacks, so who moves first matters. Units with the same two places
are first moved as if they were alone. Groups that could then meet are joined and searched together, over every way
to split them into stacks, every order and every place from which to advance.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from planner.asl.force.model.cuts import Conflict, Trip, by_places
from planner.asl.force.order.stack_moves import Option, Options, Party
from planner.asl.force.problem import PlanProblem
from planner.asl.search.crowds import Crowds, crowds_for
from planner.asl.search.ranks import NEVER
from rules.asl.force.referee import ForceOrders, StackOrders
from rules.asl.map.hexes import Location
from rules.asl.movement.allowance import Loan
from rules.asl.movement.fortifications import no_room_inside
from rules.asl.posts import Post, Stand
from rules.asl.units import Unit, overstacking

_QUICK_TRIES = 150
Moves = tuple[tuple[Party, Option], ...]
_Advances = tuple[tuple[Party, tuple[Loan, ...]], ...]


class BestOrder(NamedTuple):
    """The best that was found for some trips. It is `proved` if nothing cheaper exists."""

    cost: int = NEVER
    moves: Moves = ()
    advances: _Advances = ()
    proved: bool = True


_HOPELESS = BestOrder(proved=True)


class BranchAndBound:
    """Over the stacks that some trips are made in, their paths, and the order of moving and advancing.

    `lower_bounds` are what each trip is taken to cost at the least. If `stacks` are given, no others are tried.
    """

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
            extra = _advance_extra(self._problem, self._crowds(party, stops), option.stop, end)
            if extra is not None and (advance := self._options.advance(party, option.stop, option.cx, extra)):
                after = stops | dict.fromkeys(party, end)
                self._advance(moves, (*done, (party, advance[1])), after, spent + extra * len(party))

    def _crowds(self, party: Party, stops: dict[Trip, int]) -> Crowds:
        situation, stands, units = self._problem.situation, self._problem.ground.stands, self._problem.force.units
        others = ((stands[stop], units[trip.unit]) for trip, stop in stops.items() if trip not in party)
        return crowds_for(situation, self._options.stack(party), situation.friends_with(others))


def _advance_extra(problem: PlanProblem, crowds: Crowds, stop: int, end: int) -> int | None:
    """The half MF that overstacking adds to an advance, or None if there is no room."""
    extras: dict[Stand, int | None] = {**dict(crowds)}
    stand, places = problem.ground.stands[end], problem.ground.places
    if isinstance(stand, Post) and stand in extras:
        return None
    return 0 if places[stop] == places[end] else extras.get(places[end], 0)


def _parties(trips: Party) -> Iterator[Party]:
    """Every stack that could move next: whole groups first, and last those that step out and come back."""
    groups = by_places(trips)
    for resting in (False, True):
        for left_out in range(max(map(len, groups.values()), default=0)):
            for (origin, end), group in groups.items():
                if (origin == end) == resting and left_out < len(group):
                    yield from combinations(group, len(group) - left_out)


class Subproblem:
    def __init__(self, problem: PlanProblem) -> None:
        self._problem, self._options = problem, Options(problem)
        self._best = cache(self._search)

    def arrange(
        self, trips: Sequence[Trip], costs: Sequence[int], carriers: tuple[int | None, ...], tries: int
    ) -> tuple[ForceOrders | None, list[Conflict]]:
        """The turn's orders, if any were found, and what cost more than the `costs` of the model."""
        outcomes: dict[Party, BestOrder] = {}
        conflicts: list[Conflict] = []
        waiting: list[tuple[Party, Moves, int]] = [(tuple(group), (), 0) for group in by_places(trips).values()]
        while waiting:
            group, apart, known_excess = waiting.pop()
            hoped = tuple(costs[trip.unit] for trip in group)
            outcomes[group] = outcome = self._best(group, hoped, _front_first(self._problem, apart), tries)
            if outcome.cost > sum(hoped) + known_excess:
                conflicts.append(self._conflict(self._eased(group, outcome, tries), outcome, sum(hoped)))
            if outcome.cost == NEVER:
                return None, conflicts
            if not waiting and (meeting := self._meeting(outcomes)):
                joined = tuple(sorted(trip for group in meeting for trip in group))
                apart = tuple(move for group in meeting for move in outcomes[group].moves)
                excess = sum(outcomes.pop(group).cost for group in meeting) - sum(costs[trip.unit] for trip in joined)
                waiting.append((joined, apart, max(0, excess)))
        return self._orders(list(outcomes.values()), carriers), conflicts

    def _search(self, trips: Party, hoped: tuple[int, ...], stacks: tuple[Party, ...], tries: int) -> BestOrder:
        """Look for what the model hoped for, then for any way with the same `stacks`, and then for the best."""
        options, enough = self._options, sum(hoped)
        quick = BranchAndBound(options, dict(zip(trips, hoped, strict=True)), stacks, _QUICK_TRIES)
        if (outcome := quick.run(enough, below=enough + 1)).cost <= enough:
            return outcome
        lower_bounds = {trip: options.cheapest(trip.origin, trip.end) for trip in trips}
        if stacks:
            outcome = BranchAndBound(options, lower_bounds, stacks, _QUICK_TRIES).run(enough, below=NEVER)
        if outcome.cost <= enough:
            return outcome
        best = BranchAndBound(options, lower_bounds, (), tries).run(enough, below=outcome.cost)
        return best if best.cost < outcome.cost else outcome._replace(proved=best.proved)

    def _eased(self, trips: Party, outcome: BestOrder, tries: int) -> Party:
        """Trips that cannot be made say more if they cannot be made fresh, unloaded and free to end CX either."""
        eased = tuple(trip._replace(load_pp=0, tired=False, may_cx=self._problem.limits.cx) for trip in trips)
        if outcome != _HOPELESS:
            return trips
        search = BranchAndBound(self._options, dict.fromkeys(eased, 0), (), tries)
        return eased if search.run(enough=NEVER - 1, below=NEVER) == _HOPELESS else trips

    def _meeting(self, outcomes: dict[Party, BestOrder]) -> tuple[Party, ...]:
        """The fewest groups that could overstack some location together."""
        problem, visitors = self._problem, defaultdict(list)
        for group, outcome in outcomes.items():
            passed = {place for _, option in outcome.moves for place in option.passes}
            for place in passed | {problem.ground.places[end] for trip in group for end in (trip.origin, trip.end)}:
                if isinstance(place, Location):
                    visitors[place].append(group)
        for size in range(2, len(outcomes) + 1):
            for place in sorted(visitors):
                problem.deadline.check(comb(len(visitors[place]), size))
                for groups in combinations(visitors[place], size):
                    units = [problem.force.units[trip.unit] for group in groups for trip in group]
                    if _too_many(problem, place, units):
                        return groups
        return ()

    def _conflict(self, trips: Party, outcome: BestOrder, hoped: int) -> Conflict:
        """Only a single man can make a trip easier by coming along, but in marsh a slower unit makes it cheaper."""
        problem, own = self._problem, {trip.unit for trip in trips}
        helpers = tuple(
            (unit, origin, end)
            for origin, end in sorted(by_places(trips))
            for unit in problem.units
            if unit not in own and (problem.force.units[unit].is_single_man or self._options.has_marsh(origin))
        )
        cost = outcome.cost if outcome.cost < NEVER else None
        return Conflict(trips, helpers, cost, outcome.cost - hoped, outcome.proved)

    def _orders(self, outcomes: list[BestOrder], carriers: tuple[int | None, ...]) -> ForceOrders:
        outcomes.sort(key=lambda outcome: min((party for party, _ in outcome.moves), default=()))
        advances = dict(advance for outcome in outcomes for advance in outcome.advances)
        moves = dict(move for outcome in outcomes for move in outcome.moves)
        stacks = []
        for party, option in moves.items():
            orders, end = option.orders, self._problem.ground.stands[party[0].end]
            if party in advances:
                orders = orders._replace(advance=end, advance_loans=advances[party])
            stacks.append(StackOrders(tuple(trip.unit for trip in party), orders))
        return ForceOrders(carriers, tuple(stacks), tuple(map(list(moves).index, advances)))


def _too_many(problem: PlanProblem, place: Location, units: list[Unit]) -> bool:
    """Whether these units together would overstack a location, or overfill its foxhole."""
    situation = problem.situation
    friends = situation.friends_at.get(place, ())
    if place in situation.entrenchments and no_room_inside(situation, tuple(units), place, friends):
        return True
    return bool(overstacking([*units, *friends], situation.rules))


def _front_first(problem: PlanProblem, moves: Moves) -> tuple[Party, ...]:
    """A stack had better move before those whose stop it passes, and after those whose start it passes."""
    places = problem.ground.places

    def lateness(move: tuple[Party, Option]) -> int:
        passes, others = move[1].passes, [other for other in moves if other is not move]
        starts_passed = sum(places[party[0].origin] in passes for party, _ in others)
        return starts_passed - sum(places[option.stop] in passes for _, option in others)

    return tuple(party for party, _ in sorted(moves, key=lateness))
