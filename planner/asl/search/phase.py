"""Every Movement Phase from some starts, whoever makes it. Routes, special moves and force plans all use these.

A phase leaves a trail back to the arrival that it started from, and `retrace` makes orders of that. Amounts of MF are
whole half MF here.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from planner.asl.search.network.adjacency import COUNTRY, ROAD, SOAKED, SOAKED_WIRE, STAIRS, WIRE, Network
from planner.asl.search.network.ranks import ADVANCE_RANK, CX_RANK, HALF_MF_RANK, NEVER, RISK_RANK
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE, Loan
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.orders import Orders, Score
from rules.asl.movement.road_bonus import ROAD_BONUS, earns_road_bonus
from rules.asl.special_moves.assault_dash import ASSAULT, DASH

#: An allowance that even the most overloaded unit has.
NO_NEED = -(1 << 20)
_ROAD_HALF_MF = int(2 * ROAD_BONUS.mf)


class Arrival(NamedTuple):
    """The best way to end a turn in one state, and how that turn was played."""

    rank: int
    turns: int
    node: int
    move: "Phase | None" = None
    advance_loans: tuple[Loan, ...] | None = None  # None without an advance

    @property
    def risk(self) -> int:
        """That of all the fire so far, but for the shots where this turn ends."""
        return unpack(self.rank)[0]

    @property
    def score(self) -> Score:
        _, cx_turns, half_mf = unpack(self.rank)
        return Score(self.turns, cx_turns, half_mf / 2, self.advance_loans is not None)


#: The nodes of a phase with the rank at each, newest first, nested down to the `Arrival` that it started from.
Trail = tuple[int, int, "Trail | Arrival"]


class Phase(NamedTuple):
    """A finished Movement Phase. Its rank does not yet count this turn as CX, and its orders lack the path."""

    rank: int
    trail: Trail
    orders: Orders


def unpack(rank: int) -> tuple[int, int, int]:
    """The risk, the CX turns and the half MF in a rank."""
    return rank // RISK_RANK, rank % RISK_RANK // CX_RANK, rank % CX_RANK // HALF_MF_RANK


def setting_out(network: Network, arrival: Arrival) -> Trail:
    """A turn's end draws fire only if another turn follows."""
    fire = network.standing(arrival.node) if arrival.turns else 0
    return arrival.node, (arrival.rank & ~ADVANCE_RANK) + fire, arrival


def retrace(network: Network, trail: "Trail | Arrival", orders: Orders) -> tuple[Arrival, Orders]:
    """The arrival that a trail started from, and the orders with its path."""
    visited = []
    while not isinstance(trail, Arrival):
        node, rank, trail = trail
        visited.append((node % network.size, rank))
    path = network.path(visited[::-1])
    return trail, orders._replace(path=path, loans=orders.loans if path else ())


class Budget(NamedTuple):
    """What is known of the movers' allowance off the road."""

    most: int
    most_soaked: int  # once a deep stream has made them CX
    sure: int = NO_NEED  # no minimum move is offered for a step that costs no more


class Deadline(NamedTuple):
    """The most that a walk may have spent in each hex, or it comes too late. `hexes` gives each node's."""

    hexes: list[int]
    across_country: list[int]
    on_road: list[int]


class Demand(NamedTuple):
    """What a phase asks of the units that make it."""

    need: int  # the allowance off the road, besides what the kind of move must leave unspent
    kind: Orders  # with no path, Double Time or loans
    winds: bool = False  # every unit ends it CX
    wades: bool = False  # and is so before its last step
    takes_all: bool = False  # marsh, whose MF are not in the trail's rank
    walks: bool = False  # it gets off wire, so nobody may use Double Time


#: Each phase's last node, its trail, and its demand.
PhaseMoves = Iterator[tuple[int, Trail, Demand]]


def phase_moves(
    network: Network,
    starts: list[Trail],
    budget: Budget,
    least: list[int] | None = None,
    too_bad: int = NEVER,
    deadline: Deadline | None = None,
) -> PhaseMoves:
    """The phases that may be worth making, staying put included. Of two that rank alike, the plainer comes first.

    `least` holds the least MF with which earlier turns came to each node at no risk, and is lowered by this one. A
    walk is dropped where it spends no less, and from the rank `too_bad` up, and where it misses the `deadline`.
    """
    walks = _walks(network, starts, budget, least or network.unreached(), too_bad, deadline)
    return chain(walks, whole_moves(network, starts, budget))


def whole_moves(network: Network, starts: list[Trail], budget: Budget) -> PhaseMoves:
    """The phases that are no walk, but end by themselves."""
    return chain(_single_steps(network, starts, budget), _assaults_and_dashes(network, starts))


def _walks(
    network: Network, starts: list[Trail], budget: Budget, least: list[int], too_bad: int, deadline: Deadline | None
) -> PhaseMoves:
    """Dial's algorithm with two criteria: the best way to a node may leave too few MF to go on, so a node keeps each
    way that no other beats on both rank and MF spent.
    """
    size, all_moves, is_location = network.size, network.moves, network.is_location
    by_road = budget.most + _ROAD_HALF_MF
    most = {COUNTRY: budget.most, SOAKED: budget.most_soaked, ROAD: by_road, STAIRS: by_road}
    most |= {WIRE: budget.most, SOAKED_WIRE: budget.most_soaked}
    earlier, best = least.copy(), [too_bad] * len(least)
    hexes, across_country, on_road = deadline or Deadline([0] * size, [NEVER], [NEVER])
    in_time = dict.fromkeys(most, across_country) | {ROAD: on_road, STAIRS: on_road}
    buckets: list[dict[int, Trail]] = [{} for _ in range(max(0, *most.values()) + 1)]
    for node, rank, arrival in starts:
        buckets[0].update({first: (first, rank, arrival) for first in (COUNTRY * size + node, STAIRS * size + node)})
    for spent, bucket in enumerate(buckets):
        demands, wading = _walk_demands(spent, network.move_kind)
        for trail in bucket.values():
            node, rank, before = trail
            if rank >= best[node]:
                continue
            layer, end = divmod(node, size)
            if spent > in_time[layer][hexes[end]]:
                best[node] = -1  # no later way, which spends more, is in time either
                continue
            best[node] = rank
            if spent < least[node] and rank < RISK_RANK:
                least[node] = spent
            if is_location[end] and layer != STAIRS:
                yield end, trail, wading[layer] if layer in wading and before[0] // size in wading else demands[layer]
            left = most[layer] - spent
            for cost, to, added in all_moves[node]:
                if cost > left:
                    break
                total = spent + cost
                if total < earlier[to] and (onward := rank + added) < best[to]:
                    rival = buckets[total].get(to)
                    if rival is None or onward < rival[1]:
                        buckets[total][to] = to, onward, trail


@lru_cache(256)
def _walk_demands(spent: int, move_kind: MoveKind) -> tuple[dict[int, Demand], dict[int, Demand]]:
    """That of a walk by the layer in which it ends, and that of one which has gone on from a deep stream."""
    walk = Demand(spent or NO_NEED, Orders(move_kind=move_kind))
    by_layer = {COUNTRY: walk, SOAKED: walk._replace(winds=True), ROAD: walk._replace(need=spent - _ROAD_HALF_MF)}
    by_layer |= {WIRE: walk._replace(walks=True), SOAKED_WIRE: walk._replace(winds=True, walks=True)}
    return by_layer, {layer: by_layer[layer]._replace(wades=True) for layer in (SOAKED, SOAKED_WIRE)}


def _single_steps(network: Network, starts: list[Trail], budget: Budget) -> PhaseMoves:
    """The two moves that are one step whatever it costs: into marsh, and the minimum move."""
    rules = network.situation.rules
    marsh = Demand(2 * LEAST_MF_TO_MOVE, Orders(move_kind=network.move_kind), takes_all=True)
    minimum = Demand(marsh.need if rules.minimum_move_needs_mf else NO_NEED, Orders(minimum_move=True), winds=True)
    may_minimum_move = rules.minimum_move and network.move_kind == ORDINARY
    for start in starts:
        for to, cost, price in network.hops[start[0]]:
            if price.takes_all:
                trail = to, start[1] + network.entering(start[0], to, price), start
                if not price.from_below:
                    yield to, trail, marsh
                if may_minimum_move:
                    yield to, trail, minimum._replace(takes_all=True)
            elif may_minimum_move and cost > budget.sure and not (price.in_place or ORDINARY.bars(price)):
                yield to, (to, start[1] + network.entering(start[0], to, price) + cost * HALF_MF_RANK, start), minimum


def _assaults_and_dashes(network: Network, starts: list[Trail]) -> PhaseMoves:
    """These do nothing but lessen fire, so they are tried only where their first step is under fire."""
    if not network.risks or network.move_kind != ORDINARY:
        return
    for move_kind in (ASSAULT, DASH):
        if move_kind.refusal(network.situation, ()):
            continue
        kind = Orders(move_kind=move_kind)
        for start in starts:
            for hops in network.fixed_paths(start[0], move_kind):
                trail, need = start, 0
                for to, cost, _, fire in hops:
                    trail, need = (to, trail[1] + cost * HALF_MF_RANK + fire, trail), need + cost
                if earns_road_bonus([price.road_bonus for _, _, price, _ in hops]):
                    need -= _ROAD_HALF_MF
                soaks = [price.soaks for _, _, price, _ in hops]
                yield trail[0], trail, Demand(need, kind, any(soaks), any(soaks[:-1]))
