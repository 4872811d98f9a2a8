"""The search for the best odds: label setting, turn by turn, with dominance and bounds.

Between turns a stack's state is its place, its CX units and its concealment, and the costs of turns add up. Within a
Movement Phase they do not, so a label carries the history of the enemy's openings, and a node keeps each label that
no other beats. It keeps at most `width` for one amount of MF. What it drops for that reason alone is remembered, for
those are the only ways that could be better than what it finds.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from math import inf
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from planner.asl.routes.best_odds.bounds import Bounds
from planner.asl.routes.best_odds.costs import ADVANCE_COST, CX_COST, HALF_MF_COST, TURN_COST
from planner.asl.routes.best_odds.ground import Step, When
from planner.asl.routes.best_odds.histories import History, risk_of
from planner.asl.routes.best_odds.moves import NO_ROAD_YET, SEEN, Moves
from planner.progress import Clock, OutOfTimeError, is_stopped
from rules.asl.movement.allowance import Loan
from rules.asl.movement.orders import Orders
from rules.asl.odds.arrives import turn_odds
from rules.asl.units import NOBODY, Members, last_turn_cx


class Arrival(NamedTuple):
    """The end of a turn. Its cost lacks the Prep Fire that follows. A climb has the `orders` of several turns."""

    cost: float
    turns: int
    node: int
    cx: Members
    concealed: bool
    before: "Arrival | None" = None
    orders: tuple[Orders, ...] = ()

    def all_orders(self) -> list[Orders]:
        return [*self.before.all_orders(), *self.orders] if self.before else []


#: A walk so far: its cost, that cost without the history's risk, the history, its harm, its last step, and the label
#: before it or the arrival that it set out from.
Label = tuple[float, float, History, int, Step | None, "Label | Arrival"]
_State = tuple[int, Members, bool]
_AdvanceLoans = tuple[Loan, ...] | None  # None without an advance


class _Moved(NamedTuple):
    """A finished Movement Phase. The path of a walk is still in its label."""

    cost: float
    orders: Orders
    source: "Label | Arrival"


class Effort:
    """The labels that have been made. Counting work, and not time, gives the same answer on every machine."""

    def __init__(self, clock: Clock) -> None:
        self.labels, self.most_labels, self._clock = 0, inf, clock

    def spend(self, labels: int) -> None:
        self.labels += labels
        if self.labels > self.most_labels or self._clock.out_of_time or is_stopped():
            raise OutOfTimeError


class OddsSearch:
    """One pass. `best` holds the best arrival at each node that it has met.

    With `bounds` it looks only for routes that cost less than `to_beat`, which has a cost for each limit on turns that
    matters. It lowers those costs as it goes, and lists in `found` the arrivals that did so.
    """

    def __init__(
        self, moves: Moves, width: int, effort: Effort, bounds: Bounds | None, to_beat: dict[int, float]
    ) -> None:
        self._moves, self._ground, self._width, self._effort = moves, moves.ground, width, effort
        self._bounds, self.to_beat, self._choices = bounds, to_beat, moves.ground.question.choices
        self.found: list[Arrival] = []
        self.best: dict[int, Arrival] = {}
        self._turn = 0
        self._states: dict[tuple[int, bool], list[Arrival]] = defaultdict(list)
        self._kept: dict[Members, dict[int, list[tuple[int, Label]]]] = defaultdict(lambda: defaultdict(list))
        self._climbers: dict[int, list[Arrival]] = defaultdict(list)
        self._dropped: dict[int, list[tuple[float, float, int, int]]] = defaultdict(list)  # by turn
        self._walking: list[list[float]] = []
        self._later: list[list[float]] = []
        self._ended: list[float] = []

    @property
    def dropped_any(self) -> bool:
        return any(self._dropped.values())

    def run(self) -> None:
        ground = self._ground
        frontier = [Arrival(0.0, 0, 0, last_turn_cx(ground.question.stack), ground.defence.concealed)]
        while (frontier or self._climbers) and self._turn < max(self.to_beat):
            self._turn += 1
            if self._bounds:
                ahead = self._bounds.against(self._turn, self.to_beat)
                self._walking, self._later, self._ended = (table.tolist() for table in ahead)
                if self._turn == 1:  # the relaxation knows nothing of the position's markers
                    self._walking = self._later
            frontier = self._new_states(self._next_turn(frontier))
            if self._turn == 1:
                self._kept.clear()

    def least_cost(self, limit: int) -> float:
        """After a whole run, no route within this limit on turns costs less."""
        assert self._bounds
        least = self.to_beat[limit]
        for turn, labels in self._dropped.items():
            if labels and turn <= limit:
                cost, base, *where = np.array(labels).T
                at, ahead = tuple(each.astype(np.intp) for each in where), self._bounds.ahead(limit - turn)
                walking = ahead.later if turn == 1 else ahead.walking
                least = min(least, float(np.maximum(base + walking[at], cost + ahead.later[at]).min()))
        return least

    def _next_turn(self, frontier: Collection[Arrival]) -> Collection[Arrival]:
        when = When.FIRST_STEP if self._turn == 1 else When.LATER
        moved: dict[_State, _Moved] = {}
        pinned: dict[_State, _Moved] = {}
        starts: dict[Members, list[tuple[float, Arrival]]] = defaultdict(list)
        for start in frontier:
            cost = start.cost + TURN_COST
            if start.turns:
                cost += self._ground.prep_fire_risk(start.node, start.concealed)
            starts[start.cx].append((cost, start))
            self._climb(cost, start)
            for to, risk, half_mf, concealed, cx, orders in self._moves.whole(
                start.node, when, start.concealed, start.cx
            ):
                ends = pinned if orders.minimum_move and self._choices.rules.minimum_move_pins else moved
                total = cost + risk + half_mf * HALF_MF_COST + ADVANCE_COST / 2  # a plain walk wins a tie
                if (known := ends.get((to, cx, concealed))) is None or total < known.cost:
                    ends[to, cx, concealed] = _Moved(total, orders, start)
        for tired in sorted(starts, key=len):
            self._walk(starts[tired], tired, moved)
        return [*self._end_turn(moved, pinned), *self._climbers.pop(self._turn, ())]

    def _walk(self, starts: list[tuple[float, Arrival]], tired: Members, moved: dict[_State, _Moved]) -> None:
        """Dial's algorithm over the MF spent."""
        moves, ground, walking, later = self._moves, self._ground, self._walking, self._later
        unit = self._bounds.unit if self._bounds else 1
        buckets: list[dict[int, list[Label]]] = [defaultdict(list) for _ in range(max(0, moves.most(tired, 0)) + 1)]
        most = [moves.most(tired, harm) for harm in range(2 * SEEN)]
        for cost, start in starts:
            harm = NO_ROAD_YET if start.concealed else NO_ROAD_YET | SEEN
            buckets[0][start.node].append((cost, cost, ground.quiet, harm, None, start))
        for spent, bucket in enumerate(buckets):
            when = When.LATER if self._turn > 1 else When.FIRST_TURN if spent else When.FIRST_STEP
            made = 0
            for node, labels in bucket.items():
                made += len(labels)
                for label in self._unbeaten(labels, node, spent, tired):
                    _, base, history, harm, _, _ = label
                    if not ground.is_corner[node]:
                        self._finish(label, node, spent, when, tired, moved)
                    for half_mf, to, risk, openings, after, step in moves.strides(node, when, harm):
                        left = most[after] - spent - half_mf
                        if left < 0:
                            continue
                        sure = base + risk + half_mf * HALF_MF_COST
                        if walking and sure + walking[left // unit][to] >= 0:
                            continue
                        longer = history.then(openings)
                        made += 1
                        if not later or sure + longer.risk + later[left // unit][to] < 0:
                            buckets[spent + half_mf][to].append((sure + longer.risk, sure, longer, after, step, label))
            self._effort.spend(made)

    def _unbeaten(self, labels: list[Label], node: int, spent: int, tired: Members) -> Iterator[Label]:
        """The labels that none beats which came here with no more MF spent, in this turn or an earlier one."""
        kept = self._kept[tired][node]
        rested = self._kept[NOBODY][node] if tired else ()
        rivals = [rival for mf, rival in (*kept, *rested) if mf <= spent]
        room = self._width
        for label in sorted(labels, key=itemgetter(0)):
            cost, base, history, harm, _, _ = label
            for other_cost, other_base, other, other_harm, _, _ in rivals:
                if other_cost > cost or other_base > base or other_harm & ~harm:
                    continue
                if other is history or other.no_worse(history, base - other_base, not harm & SEEN):
                    break
            else:
                if room or not spent:
                    room -= 1
                    kept.append((spent, label))
                    rivals.append(label)
                    yield label
                else:
                    left = self._moves.most(tired, harm) - spent
                    self._dropped[self._turn].append(
                        (cost, base, left // self._bounds.unit if self._bounds else 0, node)
                    )

    def _finish(
        self, label: Label, node: int, spent: int, when: When, tired: Members, moved: dict[_State, _Moved]
    ) -> None:
        _, base, history, harm, _, _ = label
        concealed = not harm & SEEN
        cost = base + history.then(self._ground.final_fire(node, when, concealed)).risk
        for cx, orders in self._moves.efforts(tired, harm, spent):
            if (known := moved.get((node, cx, concealed))) is None or cost < known.cost:
                moved[node, cx, concealed] = _Moved(cost, orders, label)

    def _climb(self, cost: float, start: Arrival) -> None:
        for turns in self._moves.climbs(start.node):
            total, concealed = cost + CX_COST + TURN_COST * (len(turns) - 1), start.concealed
            for number, turn in enumerate(turns, self._turn):
                odds = turn_odds(self._ground.defence, turn, number == 1, turn is turns[-1], concealed)
                total, concealed = total + risk_of(odds.arrives) + 2 * turn.mf * HALF_MF_COST, odds.still_concealed
            node, orders = self._ground.number(turn.stands), tuple(each.orders for each in turns)
            self._climbers[number].append(Arrival(total, number, node, turn.cx, concealed, start, orders))

    def _end_turn(self, moved: dict[_State, _Moved], pinned: dict[_State, _Moved]) -> Iterator[Arrival]:
        """Each finished Movement Phase as it stands, and with each advance that it allows."""
        ground, ended = self._ground, self._ended
        ends: dict[_State, tuple[float, _Moved, _AdvanceLoans]] = {}

        def offer(state: _State, cost: float, move: _Moved, loans: _AdvanceLoans) -> None:
            cost += CX_COST if state[1] else 0
            if (known := ends.get(state)) is None or cost < known[0]:
                ends[state] = cost, move, loans

        for state, move in (*moved.items(), *pinned.items()):
            offer(state, move.cost, move, None)
        for (node, cx, concealed), move in moved.items():
            for to, mf, risk in ground.advances(node):
                cost = move.cost + risk + 2 * mf * HALF_MF_COST + ADVANCE_COST
                if ended and cost + ended[to] >= 0:
                    continue
                for after, loans in self._choices.advances(cx, mf):
                    if ground.question.limits.cx or not after:
                        unseen = concealed and ground.advanced_unseen(to)
                        offer((to, after, unseen), cost, move, loans)
        for (node, cx, concealed), (cost, move, advance_loans) in ends.items():
            if not (ended and cost + ended[node] >= 0) and not self._outdone(node, cx, concealed, cost):
                start, orders = _retrace(move)
                if advance_loans is not None:
                    orders = orders._replace(advance=ground.stand(node), advance_loans=advance_loans)
                yield Arrival(cost, self._turn, node, cx, concealed, start, (orders,))

    def _outdone(self, node: int, cx: Members, concealed: bool, cost: float) -> bool:
        return any(rival.cost <= cost and rival.cx <= cx for rival in self._states[node, concealed])

    def _new_states(self, arrivals: Collection[Arrival]) -> list[Arrival]:
        """The arrivals that no other beats, but for those at a goal, which are routes."""
        new = []
        for arrival in sorted(arrivals, key=itemgetter(0)):
            cost, _, node, cx, concealed, _, _ = arrival
            if self._outdone(node, cx, concealed, cost):
                continue
            self._states[node, concealed].append(arrival)
            if node not in self.best or cost < self.best[node].cost:
                self.best[node] = arrival
            if not self._ground.is_goal(node):
                new.append(arrival)
                continue
            self.found.append(arrival)
            for limit, known in self.to_beat.items():
                self.to_beat[limit] = min(known, cost if limit >= self._turn else inf)
        return new


def _retrace(move: _Moved) -> tuple[Arrival, Orders]:
    source, path = move.source, move.orders.path
    while not isinstance(source, Arrival):
        *_, step, source = source
        path = (*step.stops, *path) if step else path
    return source, move.orders._replace(path=path)
