"""The exact search for best routes, and for safest ones, one turn at a time.

Between turns a stack's state is its location and which of its units are CX. Least risk comes first and then fewest
turns, so a state matters only in the first turn that reaches it, and in later ones that reach it more safely. Where
fire does not count, every risk is 0.
"""

from collections import defaultdict
from itertools import chain

from planner.asl.search.adjacency import (
    ADVANCE_RANK,
    COUNTRY,
    CX_RANK,
    HALF_MF_RANK,
    LAYERS,
    NOWHERE,
    RISK_RANK,
    ROAD,
    SOAKED,
    STAIRS,
    network_for,
)
from planner.asl.search.arrivals import PINNED, Arrival, Phase, Trail, last_turn
from planner.asl.search.double_time import DoubleTimeChoice, double_time_choices, slowest
from planner.asl.search.fixed_moves import over_cliff, single_steps, wary_moves
from planner.asl.search.phase import sweep
from rules.asl.map.hexes import Location, OffMap
from rules.asl.movement.allowance import Loan
from rules.asl.movement.climbing import unfit_to_climb
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.referee import Limits, Orders
from rules.asl.movement.road_bonus import ROAD_BONUS
from rules.asl.situation import Situation
from rules.asl.units import NOBODY, Members, Stack, last_turn_cx

_NEVER = 1 << 200
#: `rank | _ANY_PACE` is the worst rank with the same risk.
_ANY_SCORE = RISK_RANK - 1

_States = dict[Members, dict[int, Arrival]]
_Moves = dict[Members, dict[int, Phase]]


class Search:
    """Best routes from one start, or if `wary` the safest. Each call of `next_turn` allows one turn more.

    A special `manner` holds for one turn without an advance, and `limits` must say so.
    """

    def __init__(
        self,
        situation: Situation,
        stack: Stack,
        start: Location | OffMap,
        limits: Limits,
        move_kind: MoveKind = ORDINARY,
        under_fire: bool = False,
    ) -> None:
        self._network = network = network_for(situation, stack, start, move_kind, under_fire)
        self._choices = double_time_choices(stack, situation.rules, move_kind)
        self._cliffs = network.cliffs if limits.climb and limits.cx and not unfit_to_climb(situation, stack) else {}
        self._climbers: dict[int, list[Arrival]] = defaultdict(list)  # by the turn in which they are over
        self._limits = limits
        self.turns = 0
        first = Arrival(0, 0, network.index[start])
        self._frontier: _States = {last_turn_cx(stack): {first.node: first}}
        self._states: _States = defaultdict(dict, {last_turn_cx(stack): {first.node: first}})
        self._best = {network.ends[first.node]: first}
        self._least_spent: dict[Members, list[int]] = {}
        self._too_risky = _NEVER  # the rank from which no way can better the target's

    def run(self, target: Location | None = None) -> list[Arrival]:
        """Search until `target` is reached at no risk, the turns run out, or nothing new can be reached.

        Returns the first arrival at the target, and then each that takes longer and is safer.
        """
        found: list[Arrival] = []
        while True:
            if target and (arrival := self.arrival(target)) and (not found or arrival is not found[-1]):
                found.append(arrival)
                self._too_risky = arrival.risk * RISK_RANK
            if not (self._too_risky and (self._frontier or self._climbers) and self.turns < self._limits.turns):
                return found
            self.next_turn()

    def arrival(self, location: Location) -> Arrival | None:
        node = self._network.index.get(location)
        return None if node is None else self._best.get(node)

    def arrivals(self) -> dict[Location, Arrival]:
        nodes = self._network.nodes
        found = ((nodes[node], arrival) for node, arrival in self._best.items() if node != NOWHERE)
        return {at: arrival for at, arrival in found if isinstance(at, Location)}

    def next_turn(self) -> None:
        self.turns += 1
        moves: _Moves = defaultdict(dict)
        spent = {
            tired: self._move(starts, tired, self._earlier(tired), moves, 0) for tired, starts in self._frontier.items()
        }
        self._least_spent.update(spent)
        ends = self._end_turn(moves)
        self._climb(ends)
        self._frontier = self._new_states(ends)
        for cx, states in self._frontier.items():
            self._states[cx].update(states)
            for node, arrival in states.items():
                known = self._best.setdefault(end := self._network.ends[node], arrival)
                if (arrival.rank if known.turns == self.turns else arrival.rank | _ANY_SCORE) < known.rank:
                    self._best[end] = arrival

    def would_reach(self, target: Location, extra_mf: float) -> bool:
        """Whether one more turn would reach `target`, if the stack had `extra_mf` more in it."""
        moves: _Moves = defaultdict(dict)
        for tired, starts in self._states.items():
            self._move(starts, tired, [_NEVER] * len(self._network.moves), moves, int(2 * extra_mf))
        return any(self._network.index[target] in states for states in self._end_turn(moves).values())

    def last_turn(self, arrival: Arrival) -> tuple[Arrival, Orders]:
        """The arrival that this one's last turn started from, and the orders for that turn."""
        before, orders = last_turn(self._network, arrival)
        return before, orders._replace(move_kind=self._choices.move_kind) if orders.move_kind == ORDINARY else orders

    def orders(self, arrival: Arrival) -> list[Orders]:
        """The orders for every turn up to `arrival`."""
        orders = []
        while arrival.move:
            arrival, last = self.last_turn(arrival)
            orders.append(last)
        return orders[::-1]

    def _earlier(self, tired: Members) -> list[int]:
        """The least MF with which earlier turns came to each node at no risk, with no more units tired."""
        rows = [row for others, row in self._least_spent.items() if others <= tired and others in (tired, NOBODY)]
        if not rows:
            return [_NEVER] * len(self._network.moves)
        return list(map(min, *rows)) if len(rows) > 1 else rows[0].copy()

    def _move(
        self, starts: dict[int, Arrival], tired: Members, least: list[int], moves: _Moves, extra: int
    ) -> list[int]:
        """Add to `moves` every Movement Phase from `starts`. Returns `least`, lowered by this phase."""
        choices, size = self._choices, self._network.size
        usable = choices.usable(tired) if self._limits.cx else [choices.walk]
        wading = choices.usable(tired, True) if self._limits.cx and self._network.has_deep_stream else []
        road = int(2 * ROAD_BONUS.mf)
        fastest = _most(usable) + extra
        reach = {COUNTRY: fastest, SOAKED: _most(wading) + extra if wading else -1, ROAD: fastest + road}
        reach[STAIRS] = reach[ROAD]

        trails = [self._setting_out(arrival) for arrival in starts.values()]
        for spent, reached in sweep(self._network, trails, [reach[layer] for layer in LAYERS], least, self._too_risky):
            enough = {
                COUNTRY: slowest(usable, spent - extra) if spent else [choices.walk],
                ROAD: slowest(usable, spent - extra - road),
            }
            for trail in reached:
                layer, location = divmod(trail[0], size)
                if layer == SOAKED:
                    self._finish_soaked(trail, usable, wading, spent - extra, moves)
                elif layer != STAIRS:
                    for choice in enough[layer]:
                        known = moves[choice.runners].get(location)
                        if known is None or trail[1] < known.trail[1]:
                            moves[choice.runners][location] = Phase(trail, choice)
        offers = [single_steps(self._network, choices, usable, trail) for trail in trails]
        offers += (
            [wary_moves(self._network, choices, tired, trails)]
            if self._network.danger and choices.move_kind == ORDINARY
            else []
        )
        for cx, move in chain.from_iterable(offers):
            if self._limits.cx or not cx:
                _offer(moves[cx], move.trail[0], move)
        return least

    def _setting_out(self, arrival: Arrival) -> Trail:
        """A turn's end draws fire only if another turn follows."""
        fire = self._network.standing(arrival.node) if arrival.turns else 0
        return arrival.node, (arrival.rank & ~ADVANCE_RANK) + fire, arrival

    def _finish_soaked(
        self, trail: Trail, usable: list[DoubleTimeChoice], wading: list[DoubleTimeChoice], spent: int, moves: _Moves
    ) -> None:
        """End a phase that entered a deep stream. Only steps after the stream suffer from being CX."""
        node, _, before = trail
        just_entered = before[0] // self._network.size != SOAKED
        if self._limits.cx and (enough := slowest(usable if just_entered else wading, spent)):
            _offer(moves[self._choices.everybody], node % self._network.size, Phase(trail, enough[0]))

    def _climb(self, ends: _States) -> None:
        """Start every climb that the last turn came to, and add to `ends` those that are over in this one."""
        starts = (arrival for states in self._frontier.values() for arrival in states.values()) if self._cliffs else ()
        for start in starts:
            for to, face, cost in self._cliffs.get(start.node, ()):
                if self._limits.advance or not face.up:
                    over = over_cliff(self._network, self._choices, self._setting_out(start), to, face, cost)
                    self._climbers[over.turns].append(over)
        for arrival in self._climbers.pop(self.turns, ()):
            known = ends[self._choices.everybody].setdefault(arrival.node, arrival)
            ends[self._choices.everybody][arrival.node] = arrival if arrival.rank < known.rank else known

    def _end_turn(self, moves: _Moves) -> _States:
        """Each finished Movement Phase as it stands, and with each advance that it allows."""
        ends: _States = defaultdict(dict)
        choices, advances, turns = self._choices, self._network.advances, self.turns
        for cx, by_node in moves.items():
            staying = ends[choices.everybody if cx is PINNED else cx]
            for node, move in by_node.items():
                rank = move.trail[1] + CX_RANK * bool(cx)
                if (known := staying.get(node)) is None or rank < known.rank:
                    staying[node] = Arrival(rank, turns, node, move)
            if cx is PINNED or not self._limits.advance:
                continue
            outcomes: dict[int, list[tuple[dict[int, Arrival], int, tuple[Loan, ...]]]] = {}
            rested = self._states[NOBODY]  # nothing beats having stood there already, as safely and with nobody CX
            for node, move in by_node.items():
                rank, as_safe = move.trail[1], move.trail[1] | _ANY_SCORE
                for to, cost in advances[node]:
                    if to in rested and rested[to].rank <= as_safe:
                        continue
                    if cost not in outcomes:
                        outcomes[cost] = [
                            (ends[after], cost * HALF_MF_RANK + ADVANCE_RANK + CX_RANK * bool(after), loans)
                            for after, loans in choices.advances(cx, cost / 2)
                            if self._limits.cx or not after
                        ]
                    for states, added, loans in outcomes[cost]:
                        if (known := states.get(to)) is None or rank + added < known.rank:
                            states[to] = Arrival(rank + added, turns, to, move, loans)
        return ends

    def _new_states(self, ends: _States) -> _States:
        """The states that no state with fewer CX units beats: by risk in an earlier turn, or by rank in this one."""
        new: _States = {}
        for cx, states in ends.items():
            earlier = [nodes for others, nodes in self._states.items() if others <= cx]
            rivals = [nodes for others, nodes in ends.items() if others < cx]
            kept = {
                node: arrival
                for node, arrival in states.items()
                if arrival.rank < self._too_risky
                and not any(node in nodes and nodes[node].rank <= arrival.rank | _ANY_SCORE for nodes in earlier)
                and not any(node in nodes and nodes[node].rank <= arrival.rank for nodes in rivals)
            }
            if kept:
                new[cx] = kept
        return new


def _most(usable: list[DoubleTimeChoice]) -> int:
    return int(2 * max(choice.mf for choice in usable))


def _offer(moves: dict[int, Phase], node: int, move: Phase) -> None:
    if node not in moves or move.trail[1] < moves[node].trail[1]:
        moves[node] = move
