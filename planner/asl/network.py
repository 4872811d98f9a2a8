"""The map graph as numbered lists for one stack, which is what the search's inner loop reads.

Costs are whole half MF. A Movement Phase runs in one of four layers, each a copy of the nodes:

- `COUNTRY`: any step, without the road bonus;
- `SOAKED`: the same, once a deep stream has made every unit CX;
- `ROAD`: only steps that earn or keep the road bonus;
- `STAIRS`: on the way to the road, no hexside crossed yet. No phase ends in this layer.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from planner.asl.graph import Edge, Node, entry_edges, map_graph
from rules.asl.hexes import Corner, Location, OffMap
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


class Hop(NamedTuple):
    """A step to an adjacent location, as a whole Movement Phase or as an advance."""

    to: int
    cost: int
    advance_cost: int | None
    price: Price
    enemy: bool


class Network:
    """`extra` is the price of overstacking by location, None where it is forbidden; `usual` holds elsewhere."""

    def __init__(self, situation: Situation, start: OffMap | None, usual: int, extra: dict[Location, int | None]):
        self.graph = map_graph(situation)
        self.nodes: list[Node] = [*self.graph, *([start] if start else [])]
        self.index = {node: number for number, node in enumerate(self.nodes)}
        self.size = len(self.nodes)
        self.is_location = [not isinstance(node, Corner) for node in self.nodes]
        self.moves: list[list[Move]] = [[] for _ in range(self.size * len(LAYERS))]
        self.hops: list[list[Hop]] = [[] for _ in self.nodes]
        self.has_deep_stream = False
        self._enemies = {self.index[at] for at in situation.enemy_locations if at in self.index}
        self._usual, self._extra = usual, extra

        for node, neighbours in self.graph.adjacency():
            self._add(node, neighbours.items())
        if start:
            self._add(start, entry_edges(situation, start))
        if self.has_deep_stream:
            for number, moves in enumerate(self.moves[: self.size]):
                self.moves[SOAKED * self.size + number] = [
                    (cost, SOAKED * self.size + to % self.size, rank) for cost, to, rank in moves
                ]

    def sides(self, origin: int, to: int) -> tuple[int, ...]:
        """The hexsides bypassed between two nodes."""
        data: dict[str, Any] = self.graph.edges[self.nodes[origin], self.nodes[to]]
        return tuple(data["sides"])

    def _add(self, node: Node, edges: Iterable[Edge]) -> None:
        size, origin = self.size, self.index[node]
        country, road, stairs = (self.moves[layer * size + origin] for layer in (COUNTRY, ROAD, STAIRS))
        crowded = self._usual or self._extra
        for target, data in edges:
            extra = self._crowding(node, target) if crowded else 0
            if extra is None:
                continue
            to, price, advance_mf = self.index[target], data["price"], data["advance_mf"]
            cost, enemy = int(2 * price.mf) + extra, to in self._enemies
            if self.is_location[origin] and self.is_location[to]:
                advance_cost = None if advance_mf is None else int(2 * advance_mf) + extra
                self.hops[origin].append(Hop(to, cost, advance_cost, price, enemy))
            if enemy or price.takes_all:
                continue
            rank = cost * HALF_MF_RANK + len(data["sides"]) * BYPASS_RANK
            country.append((cost, to + SOAKED * size * price.soaks, rank))
            self.has_deep_stream |= price.soaks
            if price.road_bonus is not RoadBonus.FORFEITS and self.is_location[origin]:
                road.append((cost, ROAD * size + to, rank))
                stairs.append((cost, (ROAD if price.road_bonus is RoadBonus.EARNS else STAIRS) * size + to, rank))
        for moves in (country, road, stairs):
            moves.sort()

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
