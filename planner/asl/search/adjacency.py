"""The map graph as numbered lists for one stack, which is what the search's inner loop reads.

Costs are whole half MF. A Movement Phase runs in one of several layers, each a copy of the nodes:

- `COUNTRY`: any step, without the road bonus;
- `SOAKED`: the same, once a deep stream has made every unit CX;
- `ROAD`: only steps that earn or keep the road bonus;
- `STAIRS`: on the way to the road, no hexside crossed yet. No phase ends in this layer;
- `WIRE` and `SOAKED_WIRE`: as the first two, once getting off wire has ruled out Double Time.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

from planner.asl.search.crowds import Crowds, crowds_for
from planner.asl.search.edges import EdgeData, Link, Node, lanes_to
from planner.asl.search.graph import Stage, move_graph, with_ends
from planner.asl.search.ranks import BYPASS_RANK, CX_RANK, HALF_MF_RANK, NEVER, RISK_RANK, mines_rank
from planner.asl.search.risk import Risks, risks_in
from rules.asl.fire.targets import Stance, Target, bypassing, dashing, entering
from rules.asl.map.hexes import Corner, Hex, Location, OffMap
from rules.asl.map.terrain import Barrier
from rules.asl.movement.climbing import Cliff, cliff
from rules.asl.movement.fortifications import in_the_clear, starting_stand
from rules.asl.movement.move_kind import ORDINARY, MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.walk import Stop
from rules.asl.posts import InCover, Post, Stand, is_inside, plain
from rules.asl.situation import Place, Situation
from rules.asl.units import OVERSTACKING, Stack, overstacking

COUNTRY, SOAKED, ROAD, STAIRS, WIRE, SOAKED_WIRE = range(6)
#: The layer of a step, by that of the phase before it and the one that the step leads to from `COUNTRY`.
_ONWARD = {
    SOAKED: {COUNTRY: SOAKED, SOAKED: SOAKED, WIRE: SOAKED_WIRE, SOAKED_WIRE: SOAKED_WIRE},
    WIRE: {COUNTRY: WIRE, SOAKED: SOAKED_WIRE, WIRE: WIRE, SOAKED_WIRE: SOAKED_WIRE},
    SOAKED_WIRE: dict.fromkeys((COUNTRY, SOAKED, WIRE, SOAKED_WIRE), SOAKED_WIRE),
}
NOWHERE = -1

#: Cost, node in its layer, and what the move adds to the rank. Each node's moves are sorted by cost.
Move = tuple[int, int, int]
#: A step to a location: its node, its cost, its price, and what its fire and its mines add to the rank.
Hop = tuple[int, int, Price, int]


class Network:
    """It knows nothing of friends until it is `crowded`. `usual` is the price of overstacking where there are none.

    `nodes` are locations and corners, and `stands` the same with the post within a location. In a special move
    several nodes may stand for one place. `index` gives the first of them, and `ends` gives that of the location for
    each node where a move may end, and `NOWHERE` for the others. With `risks`, the ranks count enemy fire.
    """

    def __init__(
        self,
        situation: Situation,
        start: Stand | None,
        kind: MoveKind,
        usual: int,
        risks: Risks | None,
        exits: tuple[OffMap, ...] = (),
    ) -> None:
        self.situation, self.risks, self.move_kind = situation, risks, kind
        self._bypass_fire = cache(self._fire_at_bypass)
        self.fixed_paths = cache(self._fixed_paths)
        graph: Mapping[Any, Mapping[Any, EdgeData]]
        graph = move_graph(situation, start, kind) if start and kind != ORDINARY else with_ends(situation, start, exits)
        self.size, self._keys = len(graph), list(graph)
        self._edges: list[Mapping[Any, EdgeData]] = list(graph.values())
        self._numbers: dict[Any, int] = {key: number for number, key in enumerate(graph)}
        self.stands: list[Node] = [key.place if isinstance(key, Stage) else key for key in graph]
        self.nodes: list[Location | Corner | OffMap] = list(map(plain, self.stands))
        self.index: dict[Node, int] = self._numbers
        if kind != ORDINARY:
            backwards = range(self.size - 1, -1, -1)
            self.index = {places[number]: number for places in (self.stands, self.nodes) for number in backwards}
        self.ends = [
            self.index[at] if self._may_end(key) else NOWHERE for at, key in zip(self.nodes, graph, strict=True)
        ]
        self._exposed = [bool(risks and not isinstance(at, OffMap) and at.hex in risks.hexes) for at in self.nodes]
        self.is_location = [not isinstance(node, Corner) for node in self.nodes]
        self.layers = SOAKED_WIRE + 1 if situation.wire else STAIRS + 1
        self.moves: list[Sequence[Move]] = [()] * (self.size * self.layers)
        # Steps between locations: the node and the cost, and the price, or what an advance's mines add to the rank.
        self.hops: list[list[tuple[int, int, Price]]] = [[]] * self.size
        self.advances: list[list[tuple[int, int, int]]] = [[]] * self.size
        self.has_deep_stream = False
        self._enemies = set() if kind != ORDINARY else {self.index[at] for at in situation.held if at in self.index}
        self._usual = usual
        self._crowds: dict[Location | Post, int | None] = {}
        self._list_steps(range(self.size))

    def goals_met(self, node: int) -> tuple[int, ...]:
        """A phase that ends here has reached its location, and in an ordinary move also this very place in it."""
        end = self.ends[node]
        return (end, node) if end != node and self.move_kind == ORDINARY else (end,)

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

    def fire(self, target: Target) -> int:
        """What the fire at a target adds to the rank."""
        return self.risks.risk(target) * RISK_RANK if self.risks else 0

    def entering(self, origin: int, node: int, price: Price, kind: MoveKind = ORDINARY) -> int:
        """What a step's fire and mines add to the rank."""
        fire = self.fire(self._target(origin, node, price, kind)) if self._exposed[node] else 0
        return fire + mines_rank(price)

    def standing(self, node: int) -> int:
        place = self.nodes[node]
        if not (self._exposed[node] and isinstance(place, Location)):
            return 0
        return self.fire(Target(place, Stance.STANDING, dug_in=is_inside(self.stands[node])))

    def climbs(self, node: int) -> Iterator[tuple[int, Cliff, int]]:
        """The climbs from a node: where to, the cliff, and the cost of the advance if it leads up."""
        for face in self._cliffs.get(node, ()):
            if (extra := self._crowding(node, self.index[face.to])) is not None:
                yield self.index[face.to], face, int(2 * face.price.mf) + extra

    @cached_property
    def _cliffs(self) -> Mapping[int, list[Cliff]]:
        area, faces = self.situation.map, defaultdict(list)
        for (hex, direction), side in area.sides.items():
            ends = hex, hex.neighbour(direction)
            if side.barrier is Barrier.CLIFF and all(end in area.cells for end in ends):
                origin, to = (Location(end, area.cells[end].floors[0]) for end in ends)
                face = cliff(self.situation, origin, to)
                if isinstance(face, Cliff) and origin not in self.situation.held:
                    faces[self.index[in_the_clear(self.situation, origin)]].append(face)
        return faces

    @cached_property
    def _origins(self) -> Mapping[Hex, list[int]]:
        """The nodes from which a step leads into each hex."""
        origins = defaultdict(list)
        for origin, edges in enumerate(self._edges):
            for key in edges:
                if not isinstance(to := self.nodes[self._numbers[key]], OffMap):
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
                if move_kind.bars(price):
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
        return (road, cost, price, self.fire(target) + mines_rank(price)), last

    def _target(self, origin: int, node: int, price: Price, kind: MoveKind = ORDINARY) -> Target:
        left, place = self.nodes[origin], self.nodes[node]
        assert isinstance(place, Location)
        return entering(self.situation, left, place, _with_crowding(price, self._crowding(origin, node)), kind)

    def _fire_at_bypass(self, end: Corner, hexsides: int, turn: int, extra: int) -> int:
        return self.fire(bypassing(self.situation, lanes_to(end, hexsides, turn), _with_crowding(Price(0, ()), extra)))

    def _bypass(self, to: int, link: Link, extra: int) -> Move:
        cost = int(2 * link.price.mf) + extra
        fire = self._bypass_fire(self.nodes[to], link.hexsides, link.turn, extra) if self._exposed[to] else 0
        return cost, to, fire + mines_rank(link.price) + cost * HALF_MF_RANK + link.hexsides * BYPASS_RANK

    def _list_steps(self, origins: Collection[int]) -> None:
        for origin in origins:
            self._add(origin)
        size = self.size
        for layer in ([SOAKED] if self.has_deep_stream else []) + list(range(WIRE, self.layers)):
            for origin in origins:
                self.moves[layer * size + origin] = [
                    (cost, _ONWARD[layer][to // size] * size + to % size, rank) for cost, to, rank in self.moves[origin]
                ]

    def _add(self, origin: int) -> None:
        """List a node's steps in new lists, for the old may be shared with other nodes or with a twin."""
        numbers, is_location = self._numbers, self.is_location
        country: list[Move] = []
        self.moves[origin :: self.size] = [country] + [()] * (self.layers - 1)
        if is_location[origin]:
            self.hops[origin], self.advances[origin] = [], []
        crowded = self._usual or self._crowds
        for target, data in self._edges[origin].items():
            to = numbers[target]
            extra = self._crowding(origin, to) if crowded else 0
            if extra is None:
                continue
            if not is_location[to]:
                country.append(self._bypass(to, data["link"], extra))
                if self._exposed[to] and "detour" in data:
                    country.append(self._bypass(to, data["detour"], extra))
                continue
            price, advance_mf, _, _ = data["link"]
            if advance_mf is not None:
                self.advances[origin].append((to, int(2 * advance_mf) + extra, mines_rank(price)))
            if to not in self._enemies:
                self._add_step(origin, to, price, extra, country)
                if self._exposed[to] and "covered" in data:
                    self._add_step(origin, to, data["covered"].price, extra, country)
        country.sort()

    def _add_step(self, origin: int, to: int, price: Price, extra: int, country: list[Move]) -> None:
        cost = int(2 * price.mf) + extra
        if self.is_location[origin]:
            self.hops[origin].append((to, cost, price))
        if price.takes_all or ((price.leaves_at_once or price.digs_at_once) and self.move_kind.bars(price)):
            return
        rank = cost * HALF_MF_RANK
        if self._exposed[to] or price.enters_mines:
            rank += self.entering(origin, to, price, self.move_kind)
        if price.road_bonus is not RoadBonus.FORFEITS and self.is_location[origin]:
            self._add_road(origin, (cost, to, rank), price.road_bonus)
        layer = COUNTRY
        if price.soaks:
            layer, self.has_deep_stream = SOAKED, True
        if price.wire_roll:
            layer = _ONWARD[WIRE][layer]
        country.append((cost, layer * self.size + to, rank))

    def _add_road(self, origin: int, move: Move, bonus: RoadBonus) -> None:
        cost, to, rank = move
        for layer, onward in ((ROAD, ROAD), (STAIRS, ROAD if bonus is RoadBonus.EARNS else STAIRS)):
            node = layer * self.size + origin
            self.moves[node] = sorted([*self.moves[node], (cost, onward * self.size + to, rank)])

    def _crowding(self, origin: int, node: int) -> int | None:
        left, to, stand = self.nodes[origin], self.nodes[node], self.stands[node]
        if isinstance(stand, Post) and stand in self._crowds:
            return None
        if isinstance(to, OffMap) or to == left or (isinstance(left, Corner) and left.hex == to.hex):
            return 0  # paid on coming into the location, or when the bypass began
        return self._crowds.get(to if isinstance(to, Location) else Location(to.hex), self._usual)

    def _may_end(self, key: Node | Stage) -> bool:
        if not isinstance(key, Stage):
            return True
        at = plain(key.place)
        return isinstance(at, Location) and not self.move_kind.unfinished(self.situation, key.memory, at)


def _with_crowding(price: Price, half_mf: int | None) -> Price:
    return price.plus(OVERSTACKING._replace(mf=half_mf / 2)) if half_mf else price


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


@lru_cache(8)
def _network(
    situation: Situation, start: Stand | None, kind: MoveKind, usual: int, fire: bool, exits: tuple[OffMap, ...]
) -> Network:
    return Network(situation, start, kind, usual, risks_in(situation) if fire else None, exits)
