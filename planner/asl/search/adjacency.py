"""The map graph as numbered lists for one stack, which is what the search's inner loop reads.

Costs are whole half MF. A Movement Phase runs in one of four layers, each a copy of the nodes:

- `COUNTRY`: any step, without the road bonus;
- `SOAKED`: the same, once a deep stream has made every unit CX;
- `ROAD`: only steps that earn or keep the road bonus;
- `STAIRS`: on the way to the road, no hexside crossed yet. No phase ends in this layer.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

from planner.asl.search.graph import Link, Node, entry_edges, lanes_to, map_graph
from planner.asl.search.move_graph import course
from planner.asl.search.risk import Danger, danger_in
from rules.asl.fire.attacks import Stance, Target
from rules.asl.fire.defensive_fire import bypassing, entering
from rules.asl.map.hexes import Corner, Lane, Location, OffMap
from rules.asl.map.terrain import Barrier
from rules.asl.movement.climbing import Cliff, cliff
from rules.asl.movement.move_kind import ORDINARY, MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.situation import Situation
from rules.asl.units import Stack, overstacking

COUNTRY, SOAKED, ROAD, STAIRS = LAYERS = range(4)
NOWHERE = -1

# A plan's rank is one integer: its risk if fire counts, then CX turns, then half MF, then a final advance, and
# then (for looks) bypassed hexsides.
BYPASS_RANK = 1
ADVANCE_RANK = 1 << 16
HALF_MF_RANK = ADVANCE_RANK << 1
CX_RANK = HALF_MF_RANK << 24
RISK_RANK = CX_RANK << 8

#: Cost, node in its layer, and what the move adds to the rank. Each node's moves are sorted by cost.
Move = tuple[int, int, int]
#: A step to a location: its node, its cost, its price, and what its fire adds to the rank.
Hop = tuple[int, int, Price, int]


class Network:
    """`extra` is the price of overstacking by location, None where it is forbidden; `usual` holds elsewhere.

    In a special manner several nodes may stand for one place. `index` gives the first of them, and `ends` gives
    that one for each node where a move may end, and `NOWHERE` for the others. With a `danger`, the
    ranks count enemy fire.
    """

    def __init__(
        self,
        situation: Situation,
        start: Location | OffMap | None,
        move_kind: MoveKind,
        usual: int,
        extra: dict[Location, int | None],
        danger: Danger | None,
    ) -> None:
        self.situation, self.danger, self._move_kind = situation, danger, move_kind
        self._skirting = cache(lambda end, hexsides, turn: self.fire(bypassing(lanes_to(end, hexsides, turn))))
        self.wary_paths = cache(self._wary_paths)
        self._graph: Any  # the map graph or a course
        self._keys: Sequence[Hashable]
        self.nodes: list[Node]
        if start and move_kind != ORDINARY:
            self._graph = course(situation, start, move_kind)
            self._keys = stages = list(self._graph)
            self.nodes = [stage.place for stage in stages]
            self.index = {node: number for number, node in reversed(list(enumerate(self.nodes)))}
            self._numbers: Mapping[Any, int] = {stage: number for number, stage in enumerate(stages)}
            self.ends: Sequence[int] = [
                self.index[at]
                if isinstance(at, Location) and not move_kind.unfinished(situation, memory, at)
                else NOWHERE
                for at, memory in stages
            ]
        else:
            self._graph = map_graph(situation)
            self._keys = self.nodes = [*self._graph, *([start] if start else [])]
            self._numbers = self.index = {node: number for number, node in enumerate(self.nodes)}
            self.ends = range(len(self.nodes))
        self.size = len(self.nodes)
        self._exposed = [bool(danger and not isinstance(at, OffMap) and at.hex in danger.hexes) for at in self.nodes]
        self.is_location = [not isinstance(node, Corner) for node in self.nodes]
        self.moves: list[list[Move]] = [[] for _ in range(self.size * len(LAYERS))]
        # Steps between adjacent locations: the node and the cost, and for a Movement Phase the price too.
        self.hops: list[list[tuple[int, int, Price]]] = [[] for _ in self.nodes]
        self.advances: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        self.has_deep_stream = False
        barred = () if move_kind.enters_enemy else situation.enemy_locations
        self._enemies = {self.index[at] for at in barred if at in self.index}
        self._usual, self._extra = usual, extra

        for origin, (_, onward) in enumerate(self._graph.adjacency()):
            self._add(origin, onward.items())
        if isinstance(start, OffMap) and move_kind == ORDINARY:
            self._add(self.index[start], [(to, data) for _, to, data in entry_edges(situation, start)])
        self._soak(range(self.size))

    def crowded(self, extra: Mapping[Location, int | None]) -> "Network":
        """This ordinary network with other prices of overstacking. Only the steps that change are listed anew."""
        twin = copy(self)
        twin._extra, twin.wary_paths = {**self._extra, **extra}, cache(twin._wary_paths)
        twin.moves, twin.hops, twin.advances = self.moves.copy(), self.hops.copy(), self.advances.copy()
        entered = [*extra, *(Corner(location.hex, corner) for location in extra for corner in range(6))]
        origins = {self.index[origin] for to in entered if to in self._graph for origin in self._graph.pred[to]}
        for origin in origins | set(range(len(self._graph), self.size)):
            twin.moves[origin :: self.size] = [[] for _ in LAYERS]
            twin.hops[origin], twin.advances[origin] = [], []
            if isinstance(node := self.nodes[origin], OffMap):
                twin._add(origin, [(to, data) for _, to, data in entry_edges(self.situation, node)])
            else:
                twin._add(origin, self._graph[node].items())
            twin._soak([origin])
        return twin

    def path(self, visited: Sequence[tuple[int, int]]) -> tuple[Location | Lane, ...]:
        """The locations entered and the hexsides bypassed, on the way through these nodes at these ranks."""
        path: list[Location | Lane] = []
        for (origin, before), (to, after) in pairwise(visited):
            if isinstance(node := self.nodes[to], Corner):
                edge = self._graph.edges[self._keys[origin], self._keys[to]]
                ways = self._bypasses(node, edge, self._crowding(self.nodes[origin], node) or 0)
                path += next(link for link, _, rank in ways if rank == after - before).lanes(node)
            elif isinstance(node, Location):
                path.append(node)
        return tuple(path)

    def fire(self, target: Target) -> int:
        """What the fire at a target adds to the rank."""
        return self.danger.risk(target) * RISK_RANK if self.danger else 0

    def entering(self, node: int, price: Price, move_kind: MoveKind = ORDINARY, step: int = 0) -> int:
        place = self.nodes[node]
        return (
            self.fire(entering(place, price, move_kind, step))
            if self._exposed[node] and isinstance(place, Location)
            else 0
        )

    def standing(self, node: int) -> int:
        place = self.nodes[node]
        return self.fire(Target(place, Stance.STANDING)) if self._exposed[node] and isinstance(place, Location) else 0

    @cached_property
    def cliffs(self) -> Mapping[int, list[tuple[int, Cliff, int]]]:
        """The climbs from each node: where to, the cliff, and the cost of the advance from its top."""
        area, climbs = self.situation.map, defaultdict(list)
        for (hex, direction), side in area.sides.items():
            ends = hex, hex.neighbour(direction)
            if side.barrier is Barrier.CLIFF and all(end in area.cells for end in ends):
                origin, to = (Location(end, area.cells[end].floors[0]) for end in ends)
                face, extra = cliff(self.situation, origin, to), self._crowding(origin, to)
                if isinstance(face, Cliff) and extra is not None and origin not in self.situation.enemy_locations:
                    cost = (int(2 * face.step.price.mf) + extra) * face.up
                    climbs[self.index[origin]].append((self.index[to], face, cost))
        return dict(climbs)

    def _wary_paths(self, node: int, move_kind: MoveKind) -> list[tuple[Hop, ...]]:
        """Every whole move from a node in a manner that ends by itself, if its first step is under fire."""
        start, found = self.nodes[node], []
        assert not isinstance(start, Corner)
        begun: list[tuple[int, Location | OffMap, Hashable, tuple[Hop, ...]]]
        begun = [(node, start, move_kind.begin(self.situation, start), ())]
        for at, origin, memory, hops in begun:
            for to, cost, price in self.hops[at]:
                if not (isinstance(place := self.nodes[to], Location) and (hops or self._exposed[to])):
                    continue
                if isinstance(taken := move_kind.step(self.situation, memory, origin, place, price), Taken):
                    longer = (*hops, (to, cost, price, self.entering(to, price, move_kind, len(hops))))
                    if move_kind.unfinished(self.situation, taken.memory, place):
                        begun.append((to, place, taken.memory, longer))
                    else:
                        found.append(longer)
        return found

    def _bypasses(self, end: Corner, edge: Mapping[str, Any], extra: int) -> Iterator[tuple[Link, int, int]]:
        """The ways round to a corner that are worth having, each with its cost and what it adds to the rank."""
        exposed = self.danger and end.hex in self.danger.hexes
        for link in (edge["link"], edge["detour"]) if exposed and "detour" in edge else (edge["link"],):
            cost = int(2 * link.price.mf) + extra
            risk = self._skirting(end, link.hexsides, link.turn) if exposed else 0
            yield link, cost, risk + cost * HALF_MF_RANK + link.hexsides * BYPASS_RANK

    def _add(self, origin: int, edges: Iterable[tuple[Hashable, Mapping[str, Any]]]) -> None:
        size, numbers, nodes, is_location = self.size, self._numbers, self.nodes, self.is_location
        country, hops = self.moves[COUNTRY * size + origin], self.hops[origin]
        crowded = self._usual or self._extra
        for target, data in edges:
            to = numbers[target]
            extra = self._crowding(nodes[origin], nodes[to]) if crowded else 0
            if extra is None:
                continue
            if isinstance(corner := nodes[to], Corner):
                country += [(cost, to, rank) for _, cost, rank in self._bypasses(corner, data, extra)]
                continue
            price, advance_mf, _, _ = data["link"]
            cost, held = int(2 * price.mf) + extra, to in self._enemies
            rank = cost * HALF_MF_RANK + (
                self.entering(to, price, self._move_kind, bool(origin)) if self._exposed[to] else 0
            )
            if is_location[origin]:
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

    def _soak(self, origins: Iterable[int]) -> None:
        for origin in origins if self.has_deep_stream else ():
            self.moves[SOAKED * self.size + origin] = [
                (cost, SOAKED * self.size + to % self.size, rank) for cost, to, rank in self.moves[origin]
            ]

    def _add_road(self, origin: int, move: Move, bonus: RoadBonus) -> None:
        cost, to, rank = move
        for layer, onward in ((ROAD, ROAD), (STAIRS, ROAD if bonus is RoadBonus.EARNS else STAIRS)):
            insort(self.moves[layer * self.size + origin], (cost, onward * self.size + to, rank))

    def _crowding(self, origin: Node, to: Node) -> int | None:
        if isinstance(to, OffMap) or (isinstance(origin, Corner) and origin.hex == to.hex):
            return 0  # paid when the bypass began
        return self._extra.get(to if isinstance(to, Location) else Location(to.hex), self._usual)


def network_for(
    situation: Situation,
    stack: Stack,
    start: Location | OffMap,
    move_kind: MoveKind = ORDINARY,
    under_fire: bool = False,
) -> Network:
    def crowding(friends: Stack) -> int | None:
        charge = overstacking((*stack, *friends), situation.rules)
        return 0 if charge is None else int(2 * charge.mf) if situation.rules.overstacking else None

    extra = tuple((location, crowding(friends)) for location, friends in situation.friends)
    shared = isinstance(start, Location) and move_kind == ORDINARY  # one network serves every such start
    return _network(situation, None if shared else start, move_kind, crowding(()) or 0, extra, under_fire)


@lru_cache(8)
def _network(
    situation: Situation,
    start: Location | OffMap | None,
    move_kind: MoveKind,
    usual: int,
    extra: tuple[tuple[Location, int | None], ...],
    under_fire: bool,
) -> Network:
    return Network(situation, start, move_kind, usual, dict(extra), danger_in(situation) if under_fire else None)
