"""The subproblem: the paths and the order of moving for one turn of the master problem's solution.

A stack pays for entering a location that it overstacks, so who moves first matters. Units that could make one stack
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
from planner.asl.force.order.stack_moves import Option, Options, Party, tired_among
from planner.asl.force.problem.problem import ROOM, PlanProblem
from planner.asl.search.network.crowds import Crowds, crowds_for
from planner.asl.search.network.ranks import NEVER
from rules.asl.force.referee import Advance, ForceOrders, stack_orders
from rules.asl.map.hexes import Location
from rules.asl.movement.allowance import Loan
from rules.asl.movement.fortifications import no_room_inside
from rules.asl.posts import Post, Stand
from rules.asl.units import Unit, overstacking

_QUICK_TRIES = 150
_TRIES_A_PARTY = 1 / 32  # many units in one place can form very many stacks
StackMoves = tuple[tuple[Party, Option], ...]
#: In their order: the stack, those of it who advance together, and their loans.
_Advances = tuple[tuple[Party, Party, tuple[Loan, ...]], ...]


class BestOrder(NamedTuple):
    """The best that was found for some trips. It is `proved` if nothing cheaper exists."""

    cost: int = NEVER
    moves: StackMoves = ()
    advances: _Advances = ()
    proved: bool = True


_HOPELESS = BestOrder(proved=True)


class BranchAndBound:
    """Over the stacks that some trips are made in, their paths, and the order of moving and advancing.

    `lower_bounds` are what each trip is taken to cost at the least. If `stacks` are given, no others are tried.
    """

    def __init__(self, options: Options, lower_bounds: dict[Trip, int], stacks: tuple[Party, ...], tries: int) -> None:
        self._problem, self._options, self._lower_bounds = options.problem, options, lower_bounds
        self._stacks, self._tries = stacks, float(tries)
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

    def _move(self, moves: StackMoves, unmoved: Party, spent: int) -> None:
        """`spent` counts each advance as if nobody were in its way."""
        state = frozenset((party, option.stop, option.cx) for party, option in moves)
        if self._gives_up(state, spent + sum(self._lower_bounds[trip] for trip in unmoved)):
            return
        stops = {trip: option.stop for party, option in moves for trip in party} | {t: t.origin for t in unmoved}
        if all(trip.origin == trip.end for trip in unmoved):
            self._advance(moves, (), stops, spent)
        known = [stack for stack in self._stacks if stack[0] in unmoved]
        for party in known if self._stacks else _parties(unmoved, self._options.fans(unmoved)):
            if self._over:
                return
            self._tries -= _TRIES_A_PARTY
            if sum(self._problem.bulks[trip.unit] for trip in party) > ROOM or not self._options.gains(party):
                continue
            rest = tuple(trip for trip in unmoved if trip not in party)
            self._problem.deadline.check(len(stops))
            for option in self._options.among(party, self._crowds(party, stops)):
                if option.orders.path or (len(by_places(party)) == 1 and option.stop != party[0].end):
                    self._move((*moves, (party, option)), rest, spent + option.least)

    def _advance(self, moves: StackMoves, done: _Advances, stops: dict[Trip, int], spent: int) -> None:
        late = ((party, option, tuple(trip for trip in party if stops[trip] != trip.end)) for party, option in moves)
        waiting = [(party, option, trips) for party, option, trips in late if trips]
        if not waiting and spent < self._best.cost:
            self._best = BestOrder(spent, moves, done)
        if self._gives_up((frozenset(stops.items()), frozenset(waiting)), spent):
            return
        for whole in (True, False):
            for party, option, trips in waiting:
                for part in map(tuple, by_places(trips).values()) if whole else _parties(trips, []):
                    if spent >= self._best.cost or self._over:
                        return
                    self._problem.deadline.check(len(stops))
                    end, tired = part[0].end, tired_among(party, option.cx, part)
                    extra = _advance_extra(self._problem, self._crowds(part, stops), option.stop, end)
                    if (
                        extra is not None
                        and (loans := self._options.advance(part, option.stop, tired, extra)) is not None
                    ):
                        after = stops | dict.fromkeys(part, end)
                        self._advance(moves, (*done, (party, part, loans)), after, spent + extra * len(part))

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


def _parties(trips: Party, fans: Sequence[Party]) -> Iterator[Party]:
    """Every stack that could move next: whole groups first, and last those that step out and come back."""
    groups, seen = [*fans, *by_places(trips).values()], set()
    for resting in (False, True):
        some = [group for group in groups if all(trip.origin == trip.end for trip in group) == resting]
        for left_out in range(max(map(len, some), default=0)):
            for group in some:
                if left_out >= len(group):
                    continue
                for party in combinations(group, len(group) - left_out):
                    if party not in seen:
                        seen.add(party)
                        yield party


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
        waiting: list[tuple[Party, StackMoves, int]] = [(group, (), 0) for group in self._groups(tuple(trips))]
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

    def _groups(self, trips: Party) -> list[Party]:
        """The trips between the same two places, joined with those that they could fan out with."""
        groups = [tuple(group) for group in by_places(trips).values()]
        for fan in self._options.fans(trips):
            joined = tuple(sorted(trip for group in groups if not {*fan}.isdisjoint(group) for trip in group))
            groups = [*(group for group in groups if group[0] not in joined), joined]
        return groups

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
        """Another unit may make the trips easier if it could share a Movement Phase with one of them."""
        options, own = self._options, {trip.unit for trip in trips}
        shared = set(by_places(trips))
        for origin, end in by_places(trips):
            shared |= {(origin, other) for stop in options.stops(origin, end) for other in options.onward(stop)}
        others = [unit for unit in self._problem.units if unit not in own]
        helpers = tuple((unit, *pair) for pair in sorted(shared) for unit in others if options.helps(unit, pair[0]))
        cost = outcome.cost if outcome.cost < NEVER else None
        return Conflict(trips, helpers, cost, outcome.cost - hoped, outcome.proved)

    def _orders(self, outcomes: list[BestOrder], carriers: tuple[int | None, ...]) -> ForceOrders:
        outcomes.sort(key=lambda outcome: min((party for party, _ in outcome.moves), default=()))
        advances = [advance for outcome in outcomes for advance in outcome.advances]
        moves = dict(move for outcome in outcomes for move in outcome.moves)
        stands, stacks = self._problem.ground.stands, []
        for party, option in moves.items():
            own = [(part, loans) for stack, part, loans in advances if stack == party]
            fan = [Advance(tuple(map(party.index, part)), stands[part[0].end], loans) for part, loans in own]
            stacks.append(stack_orders(tuple(trip.unit for trip in party), option.orders, fan))
        return ForceOrders(carriers, tuple(stacks), tuple(list(moves).index(party) for party, _, _ in advances))


def _too_many(problem: PlanProblem, place: Location, units: list[Unit]) -> bool:
    """Whether these units together would overstack a location, or overfill its foxhole."""
    situation = problem.situation
    friends = situation.friends_at.get(place, ())
    if place in situation.entrenchments and no_room_inside(situation, tuple(units), place, friends):
        return True
    return bool(overstacking([*units, *friends], situation.rules))


def _front_first(problem: PlanProblem, moves: StackMoves) -> tuple[Party, ...]:
    """A stack had better move before those whose stop it passes, and after those whose start it passes."""
    places = problem.ground.places

    def lateness(move: tuple[Party, Option]) -> int:
        passes, others = move[1].passes, [other for other in moves if other is not move]
        starts_passed = sum(places[party[0].origin] in passes for party, _ in others)
        return starts_passed - sum(places[option.stop] in passes for _, option in others)

    return tuple(party for party, _ in sorted(moves, key=lateness))
