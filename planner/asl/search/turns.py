"""The exact search for best routes, and for safest ones, one turn at a time.

Between turns a stack's state is its location and which of its units are CX. Least risk comes first and then fewest
turns, so a state matters only in the first turn that reaches it, and in later ones that reach it more safely. Where
fire does not count, every risk is 0.

A search for goals has a horizon, and drops each way that cannot reach them by that turn. It tries the nearest horizon
first, and then further ones. On a long way under fire it also drops each way that is too risky to be the safest for
any limit on turns.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import count
from math import inf

from planner.asl.search.bounds.risk_bound import ROUNDING, RiskBound
from planner.asl.search.bounds.turn_bound import Bound
from planner.asl.search.climbs import over_cliff
from planner.asl.search.double_time import double_time_choices, slowest
from planner.asl.search.garbage import collecting_afterwards
from planner.asl.search.network.adjacency import Network
from planner.asl.search.network.nodes import NOWHERE
from planner.asl.search.network.ranks import ADVANCE_RANK, CX_RANK, HALF_MF_RANK, NEVER, RISK_RANK
from planner.asl.search.network.risk import HALVED_ODDS
from planner.asl.search.phase import Arrival, Budget, Demand, Phase, phase_moves, retrace, setting_out
from planner.progress import Stopped, end_if_stopped, finishing, is_stopped, tell
from rules.asl.map.hexes import Corner, Location
from rules.asl.movement.allowance import Loan
from rules.asl.movement.climbing import unfit_to_climb
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Limits, Orders
from rules.asl.posts import Stand
from rules.asl.units import NOBODY, Members, Stack, last_turn_cx

#: Stands for the CX units of a stack that a minimum move has pinned.
_PINNED: Members = frozenset({-1})
#: `rank | _ANY_SCORE` is the worst rank with the same risk.
_ANY_SCORE = RISK_RANK - 1
#: The bound on risk pays on a way of at least so many turns, for a stack with at most so many choices of Double Time.
LONG_WAY_TURNS, _FEW_CHOICES = 10, 4
#: How much riskier than its bound each pass lets a route be.
_MARGINS = (HALVED_ODDS / 2, 2 * HALVED_ODDS, 8 * HALVED_ODDS, inf)

_ByNode = dict[int, Arrival]
_States = dict[Members, _ByNode]
_Moves = dict[Members, dict[int, Phase]]


class Search:
    """Best routes from one start, or the safest if the network counts fire. Each `next_turn` allows one turn more.

    A special move holds for one turn without an advance, and `limits` must say so.
    """

    def __init__(self, network: Network, stack: Stack, start: Stand, limits: Limits) -> None:
        self._network = network
        self._choices = double_time_choices(stack, network.situation.rules, network.move_kind)
        self._may_climb = limits.climb and limits.cx and not unfit_to_climb(network.situation, stack)
        self._limits, self._start = limits, start
        self.stopped = False
        self._begin(None, limits.turns)

    def _begin(self, bound: Bound | None, horizon: int) -> None:
        self._bound, self._horizon, self.turns = bound, horizon, 0
        self._climbers: dict[int, list[Arrival]] = defaultdict(list)  # by the turn in which they are over
        first, tired = Arrival(0, 0, self._network.index[self._start]), last_turn_cx(self._choices.stack)
        self._frontier: _States = {tired: {first.node: first}}
        self._states: _States = defaultdict(dict, {tired: {first.node: first}})
        self._best = dict.fromkeys(self._network.goals_met(first.node), first)
        self._least_spent: dict[Members, list[int]] = {}
        self._ceiling: Callable[[Members, int], list[float]] | None = None
        self._too_risky = NEVER  # the rank from which no way can better the target's

    @collecting_afterwards()
    def run(self, *goals: Stand, may_stop: bool = False) -> list[Arrival]:
        """Search until one of the `goals` is reached at no risk, the turns run out, or nothing new can be reached.

        Returns the first arrival at a goal, and then each that takes longer and is safer. With goals, only they are
        sure to be found, so `arrivals` is of no use. With `may_stop`, a stop ends it between two turns, and sets
        `stopped`.
        """
        if not goals or self.turns or self._may_climb or self._network.move_kind != ORDINARY:
            return self._run(goals, may_stop)
        bound, most = Bound(self._network, goals, self._choices, self._limits), self._limits.turns
        horizon = bound.fewest_turns(self._start, last_turn_cx(self._choices.stack))
        if self._network.risks and self._network.risks.hexes:  # any later turn may be safer
            if LONG_WAY_TURNS <= horizon < most and len(self._choices.usable(NOBODY)) <= _FEW_CHOICES:
                with suppress(Stopped):  # the search below deals with the stop
                    least = RiskBound(self._network, goals, self._choices, self._limits, may_stop)
                    return self._run_in_passes(goals, bound, least, may_stop)
            horizon = most
        for further in count(1):
            self._begin(bound, horizon)
            found = self._run(goals, may_stop)
            if horizon == most or self.stopped or (found and not found[-1].risk):
                break
            horizon = most if found else min(most, horizon + further**2)
        return found

    def _run_in_passes(self, goals: Sequence[Stand], bound: Bound, least: RiskBound, may_stop: bool) -> list[Arrival]:
        """A pass finds every route within its margin. It is the last if, for each limit on turns, there was one."""
        most, tired = self._limits.turns, last_turn_cx(self._choices.stack)
        start = self._network.index[self._start]
        floors = {limit: float(least.setting_out(tired, limit)[start]) for limit in range(1, most + 1)}
        safest: dict[int, float] = dict.fromkeys(floors, inf)
        found: list[Arrival] = []
        for margin in _MARGINS:
            allowed = {limit: min(floors[limit] + margin, safest[limit]) for limit in floors}
            self._begin(bound, most)
            self._ceiling = least.ceilings(allowed)
            before, found = found, self._run(goals, may_stop)
            if self.stopped:
                return before or found
            for limit in floors:
                safest[limit] = min((arrival.risk for arrival in found if arrival.turns <= limit), default=inf)
            if all(safest[limit] <= allowed[limit] * (1 + ROUNDING) for limit in floors):
                break
        return found

    def _run(self, goals: Sequence[Stand], may_stop: bool) -> list[Arrival]:
        found: list[Arrival] = []
        while True:
            if (arrival := self.arrival(*goals)) and (not found or arrival is not found[-1]):
                found.append(arrival)
                self._too_risky = arrival.risk * RISK_RANK
            if not (self._too_risky and (self._frontier or self._climbers) and self.turns < self._horizon):
                return found
            if not may_stop:
                self.next_turn()
            elif self.turns and is_stopped():
                self.stopped = True
                return found
            else:
                tell("Searching", f"turn {self.turns + 1} of at most {self._limits.turns}")
                with finishing():
                    self.next_turn()

    def arrival(self, *goals: Stand) -> Arrival | None:
        """The best arrival at any of these. A location is reached wherever in it the stack stands."""
        index = self._network.index
        found = (self._best[index[goal]] for goal in goals if goal in index and index[goal] in self._best)
        return min(found, key=lambda arrival: (arrival.risk, arrival.turns, arrival.rank), default=None)

    def arrivals(self) -> dict[Location, Arrival]:
        nodes, index = self._network.nodes, self._network.index
        found = ((nodes[node], node) for node in self._best if node != NOWHERE)
        return {at: self._best[node] for at, node in found if isinstance(at, Location) and index[at] == node}

    def stand(self, arrival: Arrival) -> Stand:
        stand = self._network.stands[arrival.node]
        assert not isinstance(stand, Corner)
        return stand

    def next_turn(self) -> None:
        self.turns += 1
        moves: _Moves = defaultdict(dict)
        self._least_spent |= {tired: self._earlier(tired) for tired in self._frontier}
        for tired, starts in self._frontier.items():
            end_if_stopped()
            self._move(starts, tired, self._least_spent[tired], moves)
        ends = self._end_turn(moves)
        if self._may_climb:
            self._climb(ends)
        self._frontier = self._new_states(ends)
        for cx, states in self._frontier.items():
            self._states[cx].update(states)
            for node, arrival in states.items():
                for end in self._network.goals_met(node):
                    known = self._best.setdefault(end, arrival)
                    rank = arrival.rank if known.turns == self.turns else arrival.rank | _ANY_SCORE
                    if rank < known.rank:
                        self._best[end] = arrival

    def would_reach(self, goals: Collection[Stand], extra_mf: float) -> bool:
        """Whether one more turn would reach one of the `goals`, if the stack had `extra_mf` more in it."""
        if self._bound:  # it has dropped the ways that only those MF would bring there in time
            self._begin(None, self._limits.turns)
            self._run((), may_stop=False)
        moves: _Moves = defaultdict(dict)
        for tired, starts in self._states.items():
            self._move(starts, tired, self._network.unreached(), moves, int(2 * extra_mf))
        wanted = {self._network.index.get(goal) for goal in goals}
        ends = (node for states in self._end_turn(moves).values() for node in states)
        return any(not wanted.isdisjoint(self._network.goals_met(node)) for node in ends)

    def last_turn(self, arrival: Arrival) -> tuple[Arrival, Orders]:
        """The arrival that this one's last turn started from, and the orders for that turn."""
        assert arrival.move is not None
        before, orders = retrace(self._network, arrival.move.trail, arrival.move.orders)
        if orders.climb or arrival.advance_loans is None:
            return before, orders
        return before, orders._replace(advance=self.stand(arrival), advance_loans=arrival.advance_loans)

    def orders(self, arrival: Arrival) -> list[Orders]:
        """The orders for every turn up to `arrival`."""
        orders = []
        while arrival.move:
            arrival, last = self.last_turn(arrival)
            orders.append(last)
        return orders[::-1]

    def _earlier(self, tired: Members) -> list[int]:
        """The least MF with which earlier turns came to each node at no risk, with no more units tired."""
        unreached = self._network.unreached()
        rested, alike = (self._least_spent.get(cx, unreached) for cx in (NOBODY, tired))
        if not tired or alike is unreached:
            return rested.copy()
        return [one if one < other else other for one, other in zip(rested, alike, strict=True)]  # faster than `min`

    def _move(self, starts: _ByNode, tired: Members, least: list[int], moves: _Moves, extra: int = 0) -> None:
        """Add to `moves` every Movement Phase from `starts`, with `extra` half MF, and lower `least` by them."""
        network, choices, bound = self._network, self._choices, self._bound
        deadline = bound.deadline(tired, self._horizon - self.turns + 1) if bound else None
        if not self._limits.cx:
            tired = choices.everybody
        most, most_soaked = (int(2 * choices.most_mf(tired, soaked)) for soaked in (False, network.has_deep_stream))
        budget = Budget(most + extra, most_soaked + extra, int(2 * choices.walk.mf))
        trails = [setting_out(network, arrival) for arrival in starts.values()]
        answers: dict[Demand, list[tuple[dict[int, Phase], int, Orders]]] = {}
        last = None
        for end, trail, demand in phase_moves(network, trails, budget, least, self._too_risky, deadline):
            if demand is not last:  # most are, and looking one up is slow
                if demand not in answers:
                    met = self._meeting(demand, tired, extra)
                    answers[demand] = [(moves[cx], added, orders) for cx, added, orders in met]
                last, ways = demand, answers[demand]
            for by_node, added, orders in ways:
                if (known := by_node.get(end)) is None or trail[1] + added < known.rank:
                    by_node[end] = Phase(trail[1] + added, trail, orders)

    def _meeting(self, demand: Demand, tired: Members, extra: int) -> Iterator[tuple[Members, int, Orders]]:
        """The least tiring ways to meet a demand: who ends CX, what marsh adds to the rank, and the orders."""
        kind, choices = demand.kind, self._choices
        if kind.move_kind != choices.move_kind:
            choices = double_time_choices(choices.stack, choices.rules, kind.move_kind)
        if demand.walks:
            tired = choices.everybody
        usable = [choices.walk] if kind.minimum_move else choices.usable(tired, demand.wades)
        for choice in slowest(usable, demand.need if kind.minimum_move or demand.takes_all else demand.need - extra):
            cx = choices.everybody if demand.winds else choice.runners
            if kind.minimum_move and choices.rules.minimum_move_pins:
                cx = _PINNED  # it cannot advance, so it must not displace a move that can
            added = max(0, int(2 * choice.mf)) * HALF_MF_RANK if demand.takes_all else 0
            if self._limits.cx or not cx:
                yield cx, added, kind._replace(double_time=choice.runners, loans=choice.loans)

    def _climb(self, ends: _States) -> None:
        """Start every climb that the last turn came to, and add to `ends` those that are over in this one."""
        for start in (arrival for states in self._frontier.values() for arrival in states.values()):
            for to, face, cost in self._network.climbs(start.node):
                if self._limits.advance or not face.up:
                    over = over_cliff(self._network, start, to, face, cost, self._choices.walk.mf)
                    self._climbers[over.turns].append(over)
        for arrival in self._climbers.pop(self.turns, ()):
            states = ends[self._choices.everybody]
            if arrival.node not in states or arrival.rank < states[arrival.node].rank:
                states[arrival.node] = arrival

    def _end_turn(self, moves: _Moves) -> _States:
        """Each finished Movement Phase as it stands, and with each advance that it allows."""
        ends: _States = defaultdict(dict)
        choices, advances, turns = self._choices, self._network.advances, self.turns
        for cx, by_node in moves.items():
            staying = ends[choices.everybody if cx is _PINNED else cx]
            for node, move in by_node.items():
                rank = move.rank + CX_RANK if cx else move.rank
                if (known := staying.get(node)) is None or rank < known.rank:
                    staying[node] = Arrival(rank, turns, node, move)
            if cx is _PINNED or not self._limits.advance:
                continue
            outcomes: dict[int, list[tuple[_ByNode, int, tuple[Loan, ...]]]] = {}
            rested = self._states[NOBODY]  # nothing beats having stood there already, as safely and with nobody CX
            for node, move in by_node.items():
                rank, as_safe = move.rank, move.rank | _ANY_SCORE
                for to, cost, mines in advances[node]:
                    if to in rested and rested[to].rank <= as_safe:
                        continue
                    if cost not in outcomes:
                        outcomes[cost] = [
                            (ends[after], cost * HALF_MF_RANK + ADVANCE_RANK + (CX_RANK if after else 0), loans)
                            for after, loans in choices.advances(cx, cost / 2)
                            if self._limits.cx or not after
                        ]
                    for states, added, loans in outcomes[cost]:
                        if (known := states.get(to)) is None or rank + mines + added < known.rank:
                            states[to] = Arrival(rank + mines + added, turns, to, move, loans)
        return ends

    def _new_states(self, ends: _States) -> _States:
        """The states that no state with fewer CX units beats: by risk in an earlier turn, or by rank in this one."""
        new: _States = {}
        for cx, states in ends.items():
            kept = {node: arrival for node, arrival in states.items() if arrival.rank < self._too_risky}
            if self._bound:
                hexes, in_time = self._bound.hexes, self._bound.starts(cx, self._horizon - self.turns)
                kept = {node: arrival for node, arrival in kept.items() if hexes[node] in in_time}
            if self._ceiling and kept:
                ceiling = self._ceiling(cx, self.turns)
                kept = {node: arrival for node, arrival in kept.items() if arrival.risk <= ceiling[node]}
            rivals = [(nodes, _ANY_SCORE) for others, nodes in self._states.items() if others <= cx]
            rivals += [(nodes, 0) for others, nodes in ends.items() if others < cx]
            for nodes, ignored in rivals:
                for node in kept.keys() & nodes.keys():
                    if nodes[node].rank <= kept[node].rank | ignored:
                        del kept[node]
            if kept:
                new[cx] = kept
        return new
