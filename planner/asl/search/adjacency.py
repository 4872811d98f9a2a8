"""The map graph as numbered lists for one stack, which is what the search's inner loop reads.

Costs are whole half MF. A Movement Phase runs in one of four layers, each a copy of the nodes:

- `COUNTRY`: any step, without the road bonus;
- `SOAKED`: the same, once a deep stream has made every unit CX;
- `ROAD`: only steps that earn or keep the road bonus;
- `STAIRS`: on the way to the road, no hexside crossed yet. No phase ends in this layer.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

from planner.asl.search.graph import EdgeData, Link, Node, Stage, entry_edges, lanes_to, map_graph, move_graph
from planner.asl.search.risk import Risks, risks_in
from rules.asl.fire.targets import Stance, Target, bypassing, dashing, entering
from rules.asl.map.hexes import Corner, Hex, Lane, Location, OffMap
from rules.asl.map.terrain import Barrier
from rules.asl.movement.climbing import Cliff, cliff
from rules.asl.movement.move_kind import ORDINARY, MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.rule_sets import RuleSet
from rules.asl.situation import Place, Situation
from rules.asl.units import OVERSTACKING, Stack, overstacking

COUNTRY, SOAKED, ROAD, STAIRS = LAYERS = range(4)
NOWHERE = -1
NEVER = 1 << 200  # more than any rank or cost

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
#: The half MF that overstacking adds in some locations, or None where it is forbidden.
Crowds = frozenset[tuple[Location, int | None]]


class Network:
    """It knows nothing of friends until it is `crowded`. `usual` is the price of overstacking where there are none.

    In a special move several nodes may stand for one place. `index` gives the first of them, and `ends` gives
    that one for each node where a move may end, and `NOWHERE` for the others. With `risks`, the ranks count enemy fire.
    """

    def __init__(
        self, situation: Situation, start: Place | None, kind: MoveKind, usual: int, risks: Risks | None
    ) -> None:
        self.situation, self.risks, self.move_kind = situation, risks, kind
        self._bypass_fire = cache(self._fire_at_bypass)
        self.fixed_paths = cache(self._fixed_paths)
        graph: dict[Any, Mapping[Any, EdgeData]]
        if start and kind != ORDINARY:
            graph = dict(move_graph(situation, start, kind))
            self.nodes: list[Node] = [stage.place for stage in graph]
            self.index = {node: number for number, node in reversed(list(enumerate(self.nodes)))}
            self._numbers: Mapping[Any, int] = {stage: number for number, stage in enumerate(graph)}
            self.ends: Sequence[int] = [
                self.index[at] if isinstance(at, Location) and not kind.unfinished(situation, memory, at) else NOWHERE
                for at, memory in graph
            ]
        else:
            graph = dict(map_graph(situation).adjacency())
            if isinstance(start, OffMap):
                graph[start] = {to: data for _, to, data in entry_edges(situation, start)}
            self.nodes = list(graph)
            self._numbers = self.index = {node: number for number, node in enumerate(graph)}
            self.ends = range(len(graph))
        self.size, self._keys, self._edges = len(graph), list(graph), list(graph.values())
        self._exposed = [bool(risks and not isinstance(at, OffMap) and at.hex in risks.hexes) for at in self.nodes]
        self.is_location = [not isinstance(node, Corner) for node in self.nodes]
        self.moves: list[Sequence[Move]] = [()] * (self.size * len(LAYERS))
        # Steps between adjacent locations: the node and the cost, and for a Movement Phase the price too.
        self.hops: list[list[tuple[int, int, Price]]] = [[]] * self.size
        self.advances: list[list[tuple[int, int]]] = [[]] * self.size
        self.has_deep_stream = False
        barred = () if kind.enters_enemy else situation.enemy_locations
        self._enemies = {self.index[at] for at in barred if at in self.index}
        self._usual = usual
        self._crowds: dict[Location, int | None] = {}
        self._list_steps(range(self.size))

    def crowded(self, crowds: Crowds) -> "Network":
        """This network among friends. Only the steps into their hexes are listed anew."""
        if not crowds:
            return self
        origins = {origin for location, _ in crowds for origin in self._origins[location.hex]}
        twin = copy(self)
        twin._crowds, twin.fixed_paths = dict(crowds), cache(twin._fixed_paths)
        twin.moves, twin.hops, twin.advances = self.moves.copy(), self.hops.copy(), self.advances.copy()
        twin._list_steps(origins)
        return twin

    def steps_from(self, node: int) -> list[Move]:
        """The moves from a node, for those who know nothing of layers. Marsh is among the `hops` only."""
        return [(cost, to % self.size, rank) for cost, to, rank in self.moves[COUNTRY * self.size + node]]

    def unreached(self) -> list[int]:
        return [NEVER] * len(self.moves)

    def path(self, visited: Sequence[tuple[int, int]]) -> tuple[Location | Lane, ...]:
        """The locations entered and the hexsides bypassed, on the way through these nodes at these ranks."""
        path: list[Location | Lane] = []
        for (origin, before), (to, after) in pairwise(visited):
            if isinstance(node := self.nodes[to], Corner):
                edge, extra = self._edges[origin][self._keys[to]], self._crowding(self.nodes[origin], node) or 0
                link = edge["link"] if self._bypass(to, edge["link"], extra)[2] == after - before else edge["detour"]
                path += lanes_to(node, link.hexsides, link.turn)
            elif isinstance(node, Location):
                path.append(node)
        return tuple(path)

    def fire(self, target: Target) -> int:
        """What the fire at a target adds to the rank."""
        return self.risks.risk(target) * RISK_RANK if self.risks else 0

    def entering(self, origin: int, node: int, price: Price, kind: MoveKind = ORDINARY) -> int:
        return self.fire(self._target(origin, node, price, kind)) if self._exposed[node] else 0

    def standing(self, node: int) -> int:
        place = self.nodes[node]
        return self.fire(Target(place, Stance.STANDING)) if self._exposed[node] and isinstance(place, Location) else 0

    def climbs(self, node: int) -> Iterator[tuple[int, Cliff, int]]:
        """The climbs from a node: where to, the cliff, and the cost of the advance if it leads up."""
        for face in self._cliffs.get(node, ()):
            if (extra := self._crowding(self.nodes[node], face.step.to)) is not None:
                yield self.index[face.step.to], face, int(2 * face.step.price.mf) + extra

    @cached_property
    def _cliffs(self) -> Mapping[int, list[Cliff]]:
        area, faces = self.situation.map, defaultdict(list)
        for (hex, direction), side in area.sides.items():
            ends = hex, hex.neighbour(direction)
            if side.barrier is Barrier.CLIFF and all(end in area.cells for end in ends):
                origin, to = (Location(end, area.cells[end].floors[0]) for end in ends)
                face = cliff(self.situation, origin, to)
                if isinstance(face, Cliff) and origin not in self.situation.enemy_locations:
                    faces[self.index[origin]].append(face)
        return faces

    @cached_property
    def _origins(self) -> Mapping[Hex, list[int]]:
        """The nodes from which a step leads into each hex."""
        origins = defaultdict(list)
        for origin, edges in enumerate(self._edges):
            for key in edges:
                to: Any = key.place if isinstance(key, Stage) else key
                origins[to.hex].append(origin)
        return origins

    def _fixed_paths(self, node: int, move_kind: MoveKind) -> list[tuple[Hop, ...]]:
        """Every whole move from a node of a kind that ends by itself, if its first step is under fire."""
        start, found = self.nodes[node], []
        assert not isinstance(start, Corner)
        begun: list[tuple[int, Place, Hashable, tuple[Hop, ...]]]
        begun = [(node, start, move_kind.begin(self.situation, start), ())]
        for at, origin, memory, hops in begun:
            for to, cost, price in self.hops[at]:
                if not (isinstance(place := self.nodes[to], Location) and (hops or self._exposed[to])):
                    continue
                if isinstance(taken := move_kind.step(self.situation, memory, origin, place, price), Taken):
                    longer = (*hops, (to, cost, price, self.entering(at, to, price, move_kind)))
                    if move_kind.unfinished(self.situation, taken.memory, place):
                        begun.append((to, place, taken.memory, longer))
                    else:
                        found.append(self._dashed(node, longer) if move_kind.dashes else longer)
        return found

    def _dashed(self, start: int, hops: tuple[Hop, ...]) -> tuple[Hop, ...]:
        """Whose fire at the road a Dash halves depends on both of its ends."""
        (road, cost, price, _), last = hops
        origin = self.nodes[start]
        assert isinstance(origin, Location)
        target = dashing(self.situation, origin, self._target(start, road, price), self._target(road, last[0], last[2]))
        return (road, cost, price, self.fire(target)), last

    def _target(self, origin: int, node: int, price: Price, kind: MoveKind = ORDINARY) -> Target:
        left, place = self.nodes[origin], self.nodes[node]
        assert isinstance(place, Location)
        return entering(self.situation, left, place, _with_crowding(price, self._crowding(left, place)), kind)

    def _fire_at_bypass(self, end: Corner, hexsides: int, turn: int, extra: int) -> int:
        return self.fire(bypassing(self.situation, lanes_to(end, hexsides, turn), _with_crowding(Price(0, ()), extra)))

    def _bypass(self, to: int, link: Link, extra: int) -> Move:
        cost = int(2 * link.price.mf) + extra
        fire = self._bypass_fire(self.nodes[to], link.hexsides, link.turn, extra) if self._exposed[to] else 0
        return cost, to, fire + cost * HALF_MF_RANK + link.hexsides * BYPASS_RANK

    def _list_steps(self, origins: Collection[int]) -> None:
        for origin in origins:
            self._add(origin)
        soaked = SOAKED * self.size
        for origin in origins if self.has_deep_stream else ():
            self.moves[soaked + origin] = [
                (cost, soaked + to % self.size, rank) for cost, to, rank in self.moves[origin]
            ]

    def _add(self, origin: int) -> None:
        """List a node's steps in new lists, for the old may be shared with other nodes or with a twin."""
        size, numbers, nodes, is_location = self.size, self._numbers, self.nodes, self.is_location
        country: list[Move] = []
        self.moves[origin::size] = country, (), (), ()
        if is_location[origin]:
            self.hops[origin], self.advances[origin] = [], []
        crowded = self._usual or self._crowds
        for target, data in self._edges[origin].items():
            to = numbers[target]
            extra = self._crowding(nodes[origin], nodes[to]) if crowded else 0
            if extra is None:
                continue
            if not is_location[to]:
                country.append(self._bypass(to, data["link"], extra))
                if self._exposed[to] and "detour" in data:
                    country.append(self._bypass(to, data["detour"], extra))
                continue
            price, advance_mf, _, _ = data["link"]
            cost, held = int(2 * price.mf) + extra, to in self._enemies
            rank = cost * HALF_MF_RANK
            if self._exposed[to]:
                rank += self.entering(origin, to, price, self.move_kind)
            if is_location[origin]:
                if advance_mf is not None:
                    self.advances[origin].append((to, int(2 * advance_mf) + extra))
                if not held:
                    self.hops[origin].append((to, cost, price))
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
            node = layer * self.size + origin
            self.moves[node] = sorted([*self.moves[node], (cost, onward * self.size + to, rank)])

    def _crowding(self, origin: Node, to: Node) -> int | None:
        if isinstance(to, OffMap) or (isinstance(origin, Corner) and origin.hex == to.hex):
            return 0  # paid when the bypass began
        return self._crowds.get(to if isinstance(to, Location) else Location(to.hex), self._usual)


def _with_crowding(price: Price, half_mf: int | None) -> Price:
    return price.plus(OVERSTACKING._replace(mf=half_mf / 2)) if half_mf else price


def crowds_for(stack: Stack, others: Iterable[tuple[Location, Stack]], rules: RuleSet) -> Crowds:
    """What it costs a stack to come among these units."""
    charges = ((location, overstacking((*stack, *units), rules)) for location, units in others)
    return frozenset((at, int(2 * charge.mf) if rules.overstacking else None) for at, charge in charges if charge)


def network_for(
    situation: Situation, stack: Stack, start: Place, kind: MoveKind = ORDINARY, under_fire: bool = False
) -> Network:
    alone = overstacking(stack, situation.rules)
    usual = int(2 * alone.mf) if alone and situation.rules.overstacking else 0
    shared = isinstance(start, Location) and kind == ORDINARY  # one network serves every such start
    network = _network(situation.without_friends, None if shared else start, kind, usual, under_fire)
    return network.crowded(crowds_for(stack, situation.friends, situation.rules))


@lru_cache(8)
def _network(situation: Situation, start: Place | None, kind: MoveKind, usual: int, fire: bool) -> Network:
    return Network(situation, start, kind, usual, risks_in(situation) if fire else None)
