"""The map graph as numbered lists for one stack, which is what the search's inner loop reads.

Costs are whole half MF. A Movement Phase runs in one of four layers, each a copy of the nodes:

- `COUNTRY`: any step, without the road bonus;
- `SOAKED`: the same, once a deep stream has made every unit CX;
- `ROAD`: only steps that earn or keep the road bonus;
- `STAIRS`: on the way to the road, no hexside crossed yet. No phase ends in this layer.
"""

from bisect import insort
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from planner.asl.graph import Link, Node, entry_edges, map_graph
from rules.asl.hexes import Corner, Lane, Location, OffMap
from rules.asl.prices import Price, RoadBonus
from rules.asl.situation import Situation
from rules.asl.units import Stack, overstacking

COUNTRY, SOAKED, ROAD, STAIRS = LAYERS = range(4)

# A plan's rank is one integer: CX turns, then half MF, then a final advance, then (for looks) bypassed hexsides.
BYPASS_RANK = 1
ADVANCE_RANK = 1 << 16
HALF_MF_RANK = ADVANCE_RANK << 1
CX_RANK = HALF_MF_RANK << 24

#: Cost, node in its layer, and what the move adds to the rank. Each node's moves are sorted by cost.
Move = tuple[int, int, int]


class Network:
    """`extra` is the price of overstacking by location, None where it is forbidden; `usual` holds elsewhere."""

    def __init__(self, situation: Situation, start: OffMap | None, usual: int, extra: dict[Location, int | None]):
        self.graph = map_graph(situation)
        self.nodes: list[Node] = [*self.graph, *([start] if start else [])]
        self.index = {node: number for number, node in enumerate(self.nodes)}
        self.size = len(self.nodes)
        self.is_location = [not isinstance(node, Corner) for node in self.nodes]
        self.moves: list[list[Move]] = [[] for _ in range(self.size * len(LAYERS))]
        # Steps between adjacent locations: the node and the cost, and for a Movement Phase the price too.
        self.hops: list[list[tuple[int, int, Price]]] = [[] for _ in self.nodes]
        self.advances: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        self.has_deep_stream = False
        self._enemies = {self.index[at] for at in situation.enemy_locations if at in self.index}
        self._usual, self._extra = usual, extra

        for node, neighbours in self.graph.adjacency():
            self._add(node, neighbours.items())
        if start:
            self._add(start, [(to, data) for _, to, data in entry_edges(situation, start)])
        if self.has_deep_stream:
            for number, moves in enumerate(self.moves[: self.size]):
                self.moves[SOAKED * self.size + number] = [
                    (cost, SOAKED * self.size + to % self.size, rank) for cost, to, rank in moves
                ]

    def lanes(self, origin: int, end: Corner) -> list[Lane]:
        """The hexsides bypassed on the way from a node to `end`."""
        link: Link = self.graph.edges[self.nodes[origin], end]["link"]
        return link.lanes(end)

    def _add(self, node: Node, edges: Iterable[tuple[Node, Mapping[str, Any]]]) -> None:
        size, index, is_location, origin = self.size, self.index, self.is_location, self.index[node]
        country, hops = self.moves[COUNTRY * size + origin], self.hops[origin]
        crowded = self._usual or self._extra
        for target, data in edges:
            extra = self._crowding(node, target) if crowded else 0
            if extra is None:
                continue
            price, advance_mf, hexsides, _ = data["link"]
            to, cost = index[target], int(2 * price.mf) + extra
            rank, held = cost * HALF_MF_RANK + hexsides * BYPASS_RANK, to in self._enemies
            if is_location[origin] and is_location[to]:
                if advance_mf is not None:
                    self.advances[origin].append((to, int(2 * advance_mf) + extra))
                if not held:
                    hops.append((to, cost, price))
                    if price.road_bonus is not RoadBonus.FORFEITS:
                        self._add_road(origin, (cost, to, rank), price.road_bonus)
            if price.soaks and not held:
                self.has_deep_stream = True
                country.append((cost, SOAKED * size + to, rank))
            elif not (held or price.takes_all):
                country.append((cost, to, rank))
        country.sort()

    def _add_road(self, origin: int, move: Move, bonus: RoadBonus) -> None:
        cost, to, rank = move
        for layer, onward in ((ROAD, ROAD), (STAIRS, ROAD if bonus is RoadBonus.EARNS else STAIRS)):
            insort(self.moves[layer * self.size + origin], (cost, onward * self.size + to, rank))

    def _crowding(self, origin: Node, to: Node) -> int | None:
        if isinstance(to, OffMap) or (isinstance(origin, Corner) and origin.hex == to.hex):
            return 0  # paid when the bypass began
        return self._extra.get(to if isinstance(to, Location) else Location(to.hex), self._usual)


def network_for(situation: Situation, stack: Stack, start: Location | OffMap) -> Network:
    def crowding(friends: Stack) -> int | None:
        charge = overstacking((*stack, *friends), situation.rules)
        return 0 if charge is None else int(2 * charge.mf) if situation.rules.overstacking else None

    extra = tuple((location, crowding(friends)) for location, friends in situation.friends)
    return _network(situation, start if isinstance(start, OffMap) else None, crowding(()) or 0, extra)


@lru_cache(6)
def _network(
    situation: Situation, start: OffMap | None, usual: int, extra: tuple[tuple[Location, int | None], ...]
) -> Network:
    return Network(situation, start, usual, dict(extra))
