"""The exact search for best routes, one turn at a time.

Between turns a stack's state is its location and which of its units are CX. Fewest turns comes first, so a
state matters only in the first turn that reaches it. Within a Movement Phase a node keeps every arrival that
no other beats on both rank and MF spent, because the cheapest way there may leave too few MF to go on.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from planner.asl.network import (
    ADVANCE_RANK,
    COUNTRY,
    CX_RANK,
    HALF_MF_RANK,
    LAYERS,
    NOWHERE,
    ROAD,
    SOAKED,
    STAIRS,
    network_for,
)
from planner.asl.pace import Gait, pace_of
from rules.asl import tables
from rules.asl.allowance import Loan
from rules.asl.climbing import Cliff, Climb, unfit_to_climb
from rules.asl.hexes import Location, OffMap
from rules.asl.manner import ORDINARY, Manner
from rules.asl.referee import Limits, Orders, Score
from rules.asl.situation import Situation
from rules.asl.units import NOBODY, Members, Stack, last_turn_cx

_NEVER = 1 << 62


class Arrival(NamedTuple):
    """The best way to end a turn in one state, and how that turn was played."""

    rank: int
    turns: int
    node: int
    move: "_Move | None" = None
    advance_loans: tuple[Loan, ...] | None = None  # None without an advance

    @property
    def score(self) -> Score:
        cx_turns, rest = divmod(self.rank, CX_RANK)
        return Score(self.turns, cx_turns, rest // HALF_MF_RANK / 2, self.advance_loans is not None)


#: The nodes of a phase, newest first, as nested pairs that end in the `Arrival` it started from.
_Trail = tuple[int, "_Trail | Arrival"]


class _Move(NamedTuple):
    """A finished Movement Phase. `rank` does not yet count this turn as CX."""

    rank: int
    trail: _Trail
    gait: Gait
    minimum: bool = False
    climb: Climb | None = None


_States = dict[Members, dict[int, Arrival]]
_Moves = dict[Members, dict[int, _Move]]


class Search:
    """Best routes from one start. Each call of `next_turn` finds those that take one turn more.

    A special `manner` holds for one turn without an advance, and `limits` must say so.
    """

    def __init__(
        self, situation: Situation, stack: Stack, start: Location | OffMap, limits: Limits, manner: Manner = ORDINARY
    ) -> None:
        self._network = network = network_for(situation, stack, start, manner)
        self._pace = pace_of(stack, situation.rules, manner)
        self._cliffs = network.cliffs if limits.climb and limits.cx and not unfit_to_climb(situation, stack) else {}
        self._climbers: dict[int, list[Arrival]] = defaultdict(list)  # by the turn in which they are over
        self._limits = limits
        self.turns = 0
        first = Arrival(0, 0, network.index[start])
        self._frontier: _States = {last_turn_cx(stack): {first.node: first}}
        self._states: _States = defaultdict(dict, {last_turn_cx(stack): {first.node: first}})
        self._best = {network.ends[first.node]: first}
        self._least_spent: dict[Members, list[int]] = {}

    def run(self, target: Location | None = None) -> None:
        """Search until `target` is reached, the turns run out, or nothing new can be reached."""
        while self._frontier or self._climbers:
            if self.turns >= self._limits.turns or (target and self.arrival(target)):
                return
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
                if known.turns == self.turns and arrival.rank < known.rank:
                    self._best[end] = arrival

    def would_reach(self, target: Location, extra_mf: float) -> bool:
        """Whether one more turn would reach `target`, if the stack had `extra_mf` more in it."""
        moves: _Moves = defaultdict(dict)
        for tired, starts in self._states.items():
            self._move(starts, tired, [_NEVER] * len(self._network.moves), moves, int(2 * extra_mf))
        return any(self._network.index[target] in states for states in self._end_turn(moves).values())

    def last_turn(self, arrival: Arrival) -> tuple[Arrival, Orders]:
        """The arrival that this one's last turn started from, and the orders for that turn."""
        move, nodes = arrival.move, self._network.nodes
        assert move is not None
        visited = []
        trail: _Trail | Arrival = move.trail
        while not isinstance(trail, Arrival):
            visited.append(trail[0] % self._network.size)
            trail = trail[1]
        if move.climb:
            return trail, Orders(climb=move.climb)
        path = self._network.path(visited[::-1])
        end = nodes[arrival.node]
        advance = end if arrival.advance_loans is not None and isinstance(end, Location) else None
        loans = move.gait.loans if path else ()
        orders = Orders(path, move.gait.runners, loans, move.minimum, advance, arrival.advance_loans or ())
        return trail, orders._replace(manner=self._pace.manner)

    def orders(self, arrival: Arrival) -> list[Orders]:
        """The orders for every turn up to `arrival`."""
        orders = []
        while arrival.move:
            arrival, last = self.last_turn(arrival)
            orders.append(last)
        return orders[::-1]

    def _earlier(self, tired: Members) -> list[int]:
        """The least MF with which earlier turns came to each node, with no more units tired than these."""
        rows = [row for others, row in self._least_spent.items() if others <= tired and others in (tired, NOBODY)]
        if not rows:
            return [_NEVER] * len(self._network.moves)
        return list(map(min, *rows)) if len(rows) > 1 else rows[0].copy()

    def _move(
        self, starts: dict[int, Arrival], tired: Members, least: list[int], moves: _Moves, extra: int
    ) -> list[int]:
        """Add to `moves` every Movement Phase from `starts`. Returns `least`, lowered by this phase."""
        pace, size = self._pace, self._network.size
        gaits = pace.gaits(tired) if self._limits.cx else [pace.walk]
        wading = pace.gaits(tired, True) if self._limits.cx and self._network.has_deep_stream else []
        road = int(2 * tables.ROAD_BONUS.mf)
        fastest = _most(gaits) + extra
        reach = {COUNTRY: fastest, SOAKED: _most(wading) + extra if wading else -1, ROAD: fastest + road}
        reach[STAIRS] = reach[ROAD]

        for spent, arrivals in self._sweep(starts, [reach[layer] for layer in LAYERS], least):
            enough = {
                COUNTRY: _slowest(gaits, spent - extra) if spent else [pace.walk],
                ROAD: _slowest(gaits, spent - extra - road),
            }
            for node, rank, trail in arrivals:
                layer, location = divmod(node, size)
                if layer == SOAKED:
                    self._finish_soaked(_Move(rank, trail, pace.walk), gaits, wading, spent - extra, moves)
                elif layer != STAIRS:
                    for gait in enough[layer]:
                        known = moves[gait.runners].get(location)
                        if known is None or rank < known.rank:
                            moves[gait.runners][location] = _Move(rank, trail, gait)
        for arrival in starts.values():
            self._whole_phase_steps(arrival, gaits, moves)
        return least

    def _sweep(
        self, starts: dict[int, Arrival], reach: list[int], least: list[int]
    ) -> Iterator[tuple[int, list[tuple[int, int, _Trail]]]]:
        """For each amount of MF in turn, the locations that it reaches with a better rank than less MF do."""
        size, all_moves, is_location = self._network.size, self._network.moves, self._network.is_location
        earlier, best = least.copy(), [_NEVER] * len(all_moves)
        buckets: list[dict[int, tuple[int, _Trail | Arrival]]] = [{} for _ in range(max(0, *reach) + 1)]
        for node, arrival in starts.items():
            rank = arrival.rank & ~ADVANCE_RANK
            buckets[0][COUNTRY * size + node] = buckets[0][STAIRS * size + node] = rank, arrival
        for spent, bucket in enumerate(buckets):
            reached = []
            for node, (rank, before) in bucket.items():
                if rank >= best[node]:
                    continue
                best[node] = rank
                if spent < least[node]:
                    least[node] = spent
                trail = node, before
                if is_location[node % size]:
                    reached.append((node, rank, trail))
                left = reach[node // size] - spent
                for cost, to, added in all_moves[node]:
                    if cost > left:
                        break
                    if spent + cost < earlier[to] and (onward := rank + added) < best[to]:
                        rival = buckets[spent + cost].get(to)
                        if rival is None or onward < rival[0]:
                            buckets[spent + cost][to] = onward, trail
            yield spent, reached

    def _finish_soaked(self, move: _Move, gaits: list[Gait], wading: list[Gait], spent: int, moves: _Moves) -> None:
        """End a phase that entered a deep stream. Only steps after the stream suffer from being CX."""
        node, before = move.trail
        just_entered = before[0] // self._network.size != SOAKED
        if self._limits.cx and (enough := _slowest(gaits if just_entered else wading, spent)):
            _offer(moves[self._pace.everybody], node % self._network.size, move._replace(gait=enough[0]))

    def _whole_phase_steps(self, start: Arrival, gaits: list[Gait], moves: _Moves) -> None:
        """The two moves that are one step whatever it costs: into marsh, and the minimum move."""
        pace, rank = self._pace, start.rank & ~ADVANCE_RANK
        for to, cost, price in self._network.hops[start.node]:
            if cost <= 2 * pace.walk.mf and not price.takes_all:
                continue
            trail = to, (start.node, start)
            if price.takes_all and not price.from_below:
                for gait in _slowest(gaits, 2 * tables.LEAST_MF_TO_MOVE):
                    _offer(moves[gait.runners], to, _Move(rank + int(2 * gait.mf) * HALF_MF_RANK, trail, gait))
            if self._limits.cx and pace.may_minimum_move:
                paid = max(0, int(2 * pace.walk.mf)) if price.takes_all else cost
                # A pinned stack cannot advance, so it must not displace a move that can.
                cx = _PINNED if pace.rules.minimum_move_pins else pace.everybody
                _offer(moves[cx], to, _Move(rank + paid * HALF_MF_RANK, trail, pace.walk, minimum=True))

    def _climb(self, ends: _States) -> None:
        """Start every climb that the last turn came to, and add to `ends` those that are over in this one."""
        starts = (arrival for states in self._frontier.values() for arrival in states.values()) if self._cliffs else ()
        for start in starts:
            for to, face, cost in self._cliffs.get(start.node, ()):
                if self._limits.advance or not face.up:
                    self._climbers[start.turns + face.levels].append(self._over(start, to, face, cost))
        for arrival in self._climbers.pop(self.turns, ()):
            known = ends[self._pace.everybody].setdefault(arrival.node, arrival)
            ends[self._pace.everybody][arrival.node] = arrival if arrival.rank < known.rank else known

    def _over(self, arrival: Arrival, to: int, face: Cliff, cost: int) -> Arrival:
        """The end of a climb on which every roll is good. Its earlier turns are no states, for they offer no choice."""
        walk, rank = self._pace.walk, arrival.rank & ~ADVANCE_RANK
        for level in range(1, face.levels + 1):
            rank += int(2 * walk.mf) * HALF_MF_RANK
            move = _Move(rank, (arrival.node, arrival), walk, climb=Climb(face.step.to, level))
            arrival = Arrival(rank, arrival.turns + 1, arrival.node, move)
        rank += CX_RANK + cost * HALF_MF_RANK + ADVANCE_RANK * face.up
        return arrival._replace(rank=rank, node=to, advance_loans=() if face.up else None)

    def _end_turn(self, moves: _Moves) -> _States:
        """Each finished Movement Phase as it stands, and with each advance that it allows."""
        ends: _States = defaultdict(dict)
        pace, advances, turns = self._pace, self._network.advances, self.turns
        for cx, by_node in moves.items():
            staying = ends[pace.everybody if cx is _PINNED else cx]
            for node, move in by_node.items():
                rank = move.rank + CX_RANK * bool(cx)
                if (known := staying.get(node)) is None or rank < known.rank:
                    staying[node] = Arrival(rank, turns, node, move)
            if cx is _PINNED or not self._limits.advance:
                continue
            outcomes: dict[int, list[tuple[dict[int, Arrival], int, tuple[Loan, ...]]]] = {}
            rested = self._states[NOBODY]  # nothing beats having stood there already, with nobody CX
            for node, move in by_node.items():
                for to, cost in advances[node]:
                    if to in rested:
                        continue
                    if cost not in outcomes:
                        outcomes[cost] = [
                            (ends[after], cost * HALF_MF_RANK + ADVANCE_RANK + CX_RANK * bool(after), loans)
                            for after, loans in pace.advances(cx, cost / 2)
                            if self._limits.cx or not after
                        ]
                    for states, added, loans in outcomes[cost]:
                        if (known := states.get(to)) is None or move.rank + added < known.rank:
                            states[to] = Arrival(move.rank + added, turns, to, move, loans)
        return ends

    def _new_states(self, ends: _States) -> _States:
        """The states that no state with fewer CX units beats, in an earlier turn or by rank in this one."""
        new: _States = {}
        for cx, states in ends.items():
            earlier = [nodes for others, nodes in self._states.items() if others <= cx]
            rivals = [nodes for others, nodes in ends.items() if others < cx]
            kept = {
                node: arrival
                for node, arrival in states.items()
                if not any(node in nodes for nodes in earlier)
                and not any(node in nodes and nodes[node].rank <= arrival.rank for nodes in rivals)
            }
            if kept:
                new[cx] = kept
        return new


#: Stands for the CX units of a stack that a minimum move has pinned.
_PINNED: Members = frozenset({-1})


def _most(gaits: list[Gait]) -> int:
    return int(2 * max(gait.mf for gait in gaits))


def _slowest(gaits: list[Gait], half_mf: int) -> list[Gait]:
    """The gaits that give this many half MF with no unit CX for nothing."""
    enough = [gait for gait in gaits if 2 * gait.mf >= half_mf]
    return [gait for gait in enough if not any(other.runners < gait.runners for other in enough)]


def _offer(moves: dict[int, _Move], node: int, move: _Move) -> None:
    if node not in moves or move.rank < moves[node].rank:
        moves[node] = move
