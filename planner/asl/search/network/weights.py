"""What enemy fire, mines and overstacking add to a step."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property

from planner.asl.search.edges import Link, lanes_to
from planner.asl.search.network.nodes import Graph, Nodes
from planner.asl.search.network.ranks import BYPASS_RANK, HALF_MF_RANK, RISK_RANK, mines_rank
from planner.asl.search.network.risk import Risks
from rules.asl.fire.targets import Stance, Target, bypassing, entering
from rules.asl.map.hexes import Corner, Hex, Location, OffMap
from rules.asl.map.terrain import Barrier
from rules.asl.movement.climbing import Cliff, cliff
from rules.asl.movement.fortifications import in_the_clear
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.prices import Price
from rules.asl.posts import Post, is_inside
from rules.asl.situation import Situation
from rules.asl.units import OVERSTACKING

#: Cost, node in its layer, and what the move adds to the rank. Each node's moves are sorted by cost.
Move = tuple[int, int, int]


class WeightedNodes(Nodes):
    """`usual` is the price of overstacking where there are no friends. With `risks`, the ranks count enemy fire."""

    def __init__(self, situation: Situation, graph: Graph, kind: MoveKind, usual: int, risks: Risks | None) -> None:
        super().__init__(situation, graph, kind)
        self.risks = risks
        self._bypass_fire = cache(self._fire_at_bypass)
        self.exposed = [bool(risks and not isinstance(at, OffMap) and at.hex in risks.hexes) for at in self.nodes]
        # In an exposed hex, the enemy may see only another floor or a corner.
        self.under_fire = [bool(risks and isinstance(at, Location) and risks.reach(at)) for at in self.nodes]
        self._usual = usual
        self._crowds: dict[Location | Post, int | None] = {}

    def fire(self, target: Target) -> int:
        """What the fire at a target adds to the rank."""
        return self.risks.risk(target) * RISK_RANK if self.risks else 0

    def entering(self, origin: int, node: int, price: Price, kind: MoveKind = ORDINARY) -> int:
        """What a step's fire and mines add to the rank."""
        fire = self.fire(self.target(origin, node, price, kind)) if self.under_fire[node] else 0
        return fire + mines_rank(price)

    def standing(self, node: int) -> int:
        place = self.nodes[node]
        if not (self.under_fire[node] and isinstance(place, Location)):
            return 0
        return self.fire(Target(place, Stance.STANDING, dug_in=is_inside(self.stands[node])))

    def climbs(self, node: int) -> Iterator[tuple[int, Cliff, int]]:
        """The climbs from a node: where to, the cliff, and the cost of the advance if it leads up."""
        for face in self._cliffs.get(node, ()):
            if (extra := self._crowding(node, self.index[face.to])) is not None:
                yield self.index[face.to], face, int(2 * face.price.mf) + extra

    @cached_property
    def road_hexes(self) -> set[Hex]:
        area = self.situation.map
        return {hex for hex in area.cells if area.sides.roads(hex)}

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

    def target(self, origin: int, node: int, price: Price, kind: MoveKind = ORDINARY) -> Target:
        left, place = self.nodes[origin], self.nodes[node]
        assert isinstance(place, Location)
        return entering(self.situation, left, place, _with_crowding(price, self._crowding(origin, node)), kind)

    def _fire_at_bypass(self, end: Corner, hexsides: int, turn: int, extra: int) -> int:
        return self.fire(bypassing(self.situation, lanes_to(end, hexsides, turn), _with_crowding(Price(0, ()), extra)))

    def _bypass(self, to: int, link: Link, extra: int) -> Move:
        cost = int(2 * link.price.mf) + extra
        fire = self._bypass_fire(self.nodes[to], link.hexsides, link.turn, extra) if self.exposed[to] else 0
        return cost, to, fire + mines_rank(link.price) + cost * HALF_MF_RANK + link.hexsides * BYPASS_RANK

    def _crowding(self, origin: int, node: int) -> int | None:
        left, to, stand = self.nodes[origin], self.nodes[node], self.stands[node]
        if isinstance(stand, Post) and stand in self._crowds:
            return None
        if isinstance(to, OffMap) or to == left or (isinstance(left, Corner) and left.hex == to.hex):
            return 0  # paid on coming into the location, or when the bypass began
        return self._crowds.get(to if isinstance(to, Location) else Location(to.hex), self._usual)


def _with_crowding(price: Price, half_mf: int | None) -> Price:
    return price.plus(OVERSTACKING._replace(mf=half_mf / 2)) if half_mf else price
