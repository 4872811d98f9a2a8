"""The map graph as numbered lists for one stack, which is what the search's inner loop reads.

Costs are whole half MF. A Movement Phase runs in one of several layers, each a copy of the nodes:

- `COUNTRY`: any step, without the road bonus;
- `SOAKED`: the same, once a deep stream has made every unit CX;
- `ROAD`: only steps that earn or keep the road bonus;
- `STAIRS`: on the way to the road, no hexside crossed yet. No phase ends in this layer;
- `WIRE` and `SOAKED_WIRE`: as the first two, once getting off wire has ruled out Double Time.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, partial
from itertools import pairwise
from typing import TypeVar

from planner.asl.search.edges import lanes_to
from planner.asl.search.garbage import collecting_afterwards
from planner.asl.search.graph import move_graph, with_ends, with_neighbours
from planner.asl.search.network.crowds import Crowds, crowds_for
from planner.asl.search.network.fixed_paths import fixed_paths
from planner.asl.search.network.nodes import Graph
from planner.asl.search.network.ranks import CX_RANK, HALF_MF_RANK, NEVER, mines_rank
from planner.asl.search.network.risk import Risks, risks_in
from planner.asl.search.network.weights import Move, WeightedNodes
from rules.asl.map.cache import cache_by_map
from rules.asl.map.hexes import Corner, Location, OffMap
from rules.asl.map.terrain import Terrain
from rules.asl.movement.fortifications import starting_stand
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.prices import Price
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.walk import Stop
from rules.asl.posts import InCover, Stand
from rules.asl.situation import Situation
from rules.asl.units import Stack, overstacking

T = TypeVar("T")

COUNTRY, SOAKED, ROAD, STAIRS, WIRE, SOAKED_WIRE = range(6)
#: The layer of a step, by that of the phase before it and the one that the step leads to from `COUNTRY`.
_ONWARD = {
    SOAKED: {COUNTRY: SOAKED, SOAKED: SOAKED, WIRE: SOAKED_WIRE, SOAKED_WIRE: SOAKED_WIRE},
    WIRE: {COUNTRY: WIRE, SOAKED: SOAKED_WIRE, WIRE: WIRE, SOAKED_WIRE: SOAKED_WIRE},
    SOAKED_WIRE: dict.fromkeys((COUNTRY, SOAKED, WIRE, SOAKED_WIRE), SOAKED_WIRE),
}


class _OnDemand(dict[int, T]):
    """A table by node, whose entries `fill` puts in when they are first asked for."""

    def __init__(self, fill: Callable[[int], None]) -> None:
        self._fill = fill

    def __missing__(self, node: int) -> T:
        self._fill(node)
        return self[node]


class Network(WeightedNodes):
    """A node's steps are listed when a search first comes to it. It knows nothing of friends until it is `crowded`."""

    def __init__(
        self,
        situation: Situation,
        start: Stand | None,
        kind: MoveKind,
        usual: int,
        risks: Risks | None,
        exits: tuple[OffMap, ...] = (),
        entries: tuple[OffMap, ...] = (),
    ) -> None:
        """`entries` are further starts off the map, for an ordinary move. They are the last nodes."""
        graph: Graph
        if start and kind != ORDINARY:
            graph = move_graph(situation, start, kind)
        else:
            graph = with_ends(situation, (start, *entries) if isinstance(start, OffMap) else entries, exits)
        super().__init__(situation, graph, kind, usual, risks)
        self.layers = SOAKED_WIRE + 1 if situation.wire else STAIRS + 1
        sunken = {cell.depression for cell in situation.map.cells.values() if cell.depression}
        self.has_deep_stream = any(situation.conditions.acts_as(each)[0] is Terrain.DEEP_STREAM for each in sunken)
        self._enemies = set() if kind != ORDINARY else {self.index[at] for at in situation.held if at in self.index}
        self._begin_lists(self._list_steps)

    def _begin_lists(self, list_steps: Callable[[int], None]) -> None:
        self._fill = list_steps
        self.moves: dict[int, Sequence[Move]] = _OnDemand(self._list_moves)
        # Steps between locations: the node and the cost, and the price, or what an advance's mines add to the rank.
        self.hops: dict[int, list[tuple[int, int, Price]]] = _OnDemand(list_steps)
        self.advances: dict[int, list[tuple[int, int, int]]] = _OnDemand(list_steps)
        self.fixed_paths = cache(partial(fixed_paths, self, self.hops))

    def crowded(self, crowds: Crowds) -> "Network":
        """This network among friends. Only the steps from near their hexes are listed anew."""
        if not crowds:
            return self
        near, twin = with_neighbours({location.hex for location, _ in crowds}), copy(self)

        def list_steps(origin: int) -> None:
            if isinstance(at := self.nodes[origin], OffMap) or at.hex in near:
                twin._list_steps(origin)
            else:
                twin._put(origin, self.hops[origin], self.advances[origin], *self._walks_from(origin))

        twin._crowds = dict(crowds)
        twin._begin_lists(list_steps)
        return twin

    def patch(self, bare: "Network") -> None:
        """Take from the network of the bare map the steps that no counter changes, in place of listing them again."""
        # The posts stand between the locations and the corners.
        locations, posts = len(self.situation.locations), self.size - bare.size
        ours = [*range(locations), *range(locations + posts, self.size)]
        renumbered = [layer * self.size + node for layer in range(bare.layers) for node in ours]

        def list_steps(origin: int) -> None:
            old = bare.index.get(self.stands[origin])
            if old is None or bare._edges[old] is not self._edges[origin]:
                return self._list_steps(origin)
            walks = bare._walks_from(old)
            if posts:
                walks = [[(cost, renumbered[to], rank) for cost, to, rank in moves] for moves in walks]
            return self._put(origin, bare.hops[old], bare.advances[old], *walks)

        self._begin_lists(list_steps)

    def steps_from(self, node: int) -> list[Move]:
        """The moves from a node, for those who know nothing of layers. Marsh is among the `hops` only."""
        return [(cost, to % self.size, rank) for cost, to, rank in self.moves[COUNTRY * self.size + node]]

    def unreached(self) -> list[int]:
        return [NEVER] * (self.size * self.layers)

    def path(self, visited: Sequence[tuple[int, int]]) -> tuple[Stop, ...]:
        """The places entered and the hexsides bypassed, on the way through these nodes at these ranks."""
        path: list[Stop] = []
        for (origin, before), (to, after) in pairwise(visited):
            edge, extra = self._edges[origin][self._keys[to]], self._crowding(origin, to) or 0
            if isinstance(node := self.stands[to], Corner):
                link = edge["link"] if self._bypass(to, edge["link"], extra)[2] == after - before else edge["detour"]
                path += lanes_to(node, link.hexsides, link.turn)
            elif isinstance(node, Location) and "covered" in edge:
                paid = (after - before) % CX_RANK // HALF_MF_RANK - extra
                path.append(InCover(*node) if paid > 2 * edge["link"].price.mf else node)
            else:
                path.append(node)
        return tuple(path)

    def _list_moves(self, node: int) -> None:
        size = self.size
        layer, origin = divmod(node, size)
        if layer in _ONWARD:
            onward = _ONWARD[layer]
            self.moves[node] = [
                (cost, onward[to // size] * size + to % size, rank) for cost, to, rank in self.moves[origin]
            ]
        else:
            self._fill(origin)

    def _walks_from(self, origin: int) -> list[Sequence[Move]]:
        return [self.moves[layer * self.size + origin] for layer in (COUNTRY, ROAD, STAIRS)]

    def _put(
        self,
        origin: int,
        hops: list[tuple[int, int, Price]],
        advances: list[tuple[int, int, int]],
        *walks: Sequence[Move],
    ) -> None:
        """The lists are whole when they are put in, for another thread may be searching too."""
        self.hops[origin], self.advances[origin], moves = hops, advances, self.moves
        moves[origin], moves[ROAD * self.size + origin], moves[STAIRS * self.size + origin] = walks

    def _list_steps(self, origin: int) -> None:
        numbers, is_location, exposed = self._numbers, self.is_location, self.exposed
        country, hops, advances = [], [], []
        crowded = self._usual or self._crowds
        for target, data in self._edges[origin].items():
            to = numbers[target]
            extra = self._crowding(origin, to) if crowded else 0
            if extra is None:
                continue
            if not is_location[to]:
                country.append(self._bypass(to, data["link"], extra))
                if exposed[to] and "detour" in data:
                    country.append(self._bypass(to, data["detour"], extra))
                continue
            price, advance_mf, _, _ = data["link"]
            if advance_mf is not None:
                advances.append((to, int(2 * advance_mf) + extra, mines_rank(price)))
            if to not in self._enemies:
                hops.append((to, int(2 * price.mf) + extra, price))
                if exposed[to] and "covered" in data:
                    hops.append((to, int(2 * data["covered"].price.mf) + extra, data["covered"].price))
        steps, road, stairs = self._walks_by(origin, hops)
        self._put(origin, hops if is_location[origin] else [], advances, sorted(country + steps), road, stairs)

    def _walks_by(
        self, origin: int, hops: list[tuple[int, int, Price]]
    ) -> tuple[list[Move], Sequence[Move], Sequence[Move]]:
        """These steps as moves across country, along the road, and on the way to the road."""
        size, country, road, stairs = self.size, [], [], []
        for to, cost, price in hops:
            if price.takes_all or ((price.leaves_at_once or price.digs_at_once) and self.move_kind.bars(price)):
                continue
            rank = cost * HALF_MF_RANK
            if self.exposed[to] or price.enters_mines:
                rank += self.entering(origin, to, price, self.move_kind)
            if price.road_bonus is not RoadBonus.FORFEITS and self.is_location[origin]:
                road.append((cost, ROAD * size + to, rank))
                stairs.append((cost, (ROAD if price.road_bonus is RoadBonus.EARNS else STAIRS) * size + to, rank))
            layer = SOAKED if price.soaks else COUNTRY
            if price.wire_roll:
                layer = _ONWARD[WIRE][layer]
            country.append((cost, layer * size + to, rank))
        return country, tuple(sorted(road)), tuple(sorted(stairs))


def network_for(
    situation: Situation,
    stack: Stack,
    start: Stand,
    kind: MoveKind = ORDINARY,
    under_fire: bool = False,
    exits: tuple[OffMap, ...] = (),
) -> Network:
    alone = overstacking(stack, situation.rules)
    usual = int(2 * alone.mf) if alone and situation.rules.overstacking else 0
    if isinstance(start, Location):
        start = starting_stand(situation, stack, start)
    shared = not isinstance(start, OffMap) and kind == ORDINARY  # one network serves every such start
    network = _network(situation.without_friends, None if shared else start, kind, usual, under_fire, exits)
    return network.crowded(crowds_for(situation, stack, situation.friends_at))


@cache_by_map(6)
@collecting_afterwards()
def _network(
    situation: Situation, start: Stand | None, kind: MoveKind, usual: int, fire: bool, exits: tuple[OffMap, ...]
) -> Network:
    network = Network(situation, start, kind, usual, risks_in(situation) if fire else None, exits)
    if (situation.enemies or situation.counters) and not (start or fire or exits):
        network.patch(_network(situation.bare, None, kind, usual, False, ()))
    return network
