"""The map as a NetworkX graph of locations and bypass corners.

An edge is one step, or one whole bypass of a hex, so that its price depends on nothing before it. Each edge has a
`link`, which says what it is, and `mf`, its price as a number for NetworkX's own searches. Stacking is left out,
because it depends on who moves. Where a bypass can also go the other way round, which may be safer, `detour` is that.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import networkx as nx

from rules.asl.map.hexes import DIRECTIONS, Corner, Hex, Lane, Location, OffMap, opposite
from rules.asl.map.terrain import NO_LANES
from rules.asl.movement import steps
from rules.asl.movement.allowance import MULTI_MAN_MF
from rules.asl.movement.prices import Crossing, Price
from rules.asl.movement.steps import Step
from rules.asl.situation import Situation

Node = Location | Corner | OffMap
Edge = tuple[Node, Node, dict[str, Any]]
if TYPE_CHECKING:
    MapGraph = nx.DiGraph[Node]
else:
    MapGraph = nx.DiGraph

_CLOCKWISE, _ANTICLOCKWISE = 1, -1


class Link(NamedTuple):
    price: Price
    advance_mf: float | None = None  # None if the edge cannot be an advance
    hexsides: int = 0  # of a bypass
    turn: int = _CLOCKWISE

    def lanes(self, end: Corner) -> list[Lane]:
        """The hexsides of a bypass that ends at `end`, in order."""
        return lanes_to(end, self.hexsides, self.turn)


def lanes_to(end: Corner, hexsides: int, turn: int) -> list[Lane]:
    last = end.corner - (turn == _CLOCKWISE)
    return [Lane(end.hex, (last - turn * back) % 6) for back in reversed(range(hexsides))]


@lru_cache(6)
def map_graph(situation: Situation) -> MapGraph:
    """The graph for one map, rule set and weather. It is built once, and must not be changed."""
    locations = situation.locations
    builder = _Builder(situation)
    for location in locations:
        if location not in situation.enemy_locations:  # a route ends in close combat
            builder.leave_location(location)
    for corner in builder.corners:  # which grows as bypasses lead to new corners
        builder.leave_corner(corner)
    graph = MapGraph()
    graph.add_nodes_from(locations)
    graph.add_edges_from(builder.edges)
    return graph


def entry_edges(situation: Situation, start: OffMap) -> list[Edge]:
    """The steps onto the map. They belong to one question, so they are kept out of the shared graph."""
    taken = (steps.enter_map(situation, hex) for hex in start.entries)
    return [(start, step.to, _step_data(step, advance=True)) for step in taken if isinstance(step, Step)]


class _Way(NamedTuple):
    """What `rules` says of one hexside: the floor that it leads to, the step, and the start of a bypass."""

    floor: int
    data: dict[str, Any]
    bypass: Crossing | None


class _Builder:
    """Lists edges. Most hexsides look like many others, so `rules` is asked once about each kind."""

    def __init__(self, situation: Situation) -> None:
        self.edges: list[Edge] = []
        self.corners: list[Corner] = []
        self._situation = situation
        kinds: dict[Hashable, int] = {}
        self._kind = {
            hex: kinds.setdefault(
                (cell._replace(lanes=NO_LANES), hex in situation.smoke, hex in situation.enemy_hexes), len(kinds)
            )
            for hex, cell in situation.map.cells.items()
        }
        self._around = {hex: [hex.neighbour(direction) for direction in DIRECTIONS] for hex in self._kind}
        self._ground = {hex: Location(hex) for hex in self._kind}
        self._known_corners: dict[tuple[Hex, int], Corner] = {}
        self._ways: dict[Hashable, _Way | None] = {}
        self._runs: dict[Hashable, list[tuple[int, dict[str, Any]]]] = {}

    def leave_location(self, origin: Location) -> None:
        for floor in self._situation.map.cells[origin.hex].floors:
            if floor != origin.floor and isinstance(step := steps.take_stairs(self._situation, origin, floor), Step):
                self.edges.append((origin, step.to, _step_data(step, advance=True)))
        for direction in DIRECTIONS:
            self._cross(origin, origin.floor, direction, (_CLOCKWISE, _ANTICLOCKWISE))

    def leave_corner(self, origin: Corner) -> None:
        step = steps.enter_obstacle(self._situation, origin.hex)
        self.edges.append((origin, step.to, _step_data(step, advance=False)))
        stance = "corner", steps.corner_barrier(self._situation, origin)
        # A further bypass follows the hexside between the corner's other two hexes, on either side of it.
        self._cross(origin, stance, (origin.corner - 1) % 6, (_ANTICLOCKWISE,))
        self._cross(origin, stance, origin.corner, (_CLOCKWISE,))

    def _cross(self, origin: Location | Corner, stance: Hashable, direction: int, turns: tuple[int, ...]) -> None:
        hex = self._around[origin.hex][direction]
        if hex not in self._kind:
            return
        key = self._kind[origin.hex], stance, self._situation.map.sides.get((origin.hex, direction)), self._kind[hex]
        if key not in self._ways:
            self._ways[key] = self._way(origin, direction)
        if way := self._ways[key]:
            self.edges.append((origin, Location(hex, way.floor) if way.floor else self._ground[hex], way.data))
            if way.bypass:
                self._bypass(origin, hex, opposite(direction), turns, way.bypass)

    def _way(self, origin: Location | Corner, direction: int) -> _Way | None:
        step = steps.cross(self._situation, origin, direction)
        if not isinstance(step, Step):
            return None
        bypass = steps.start_bypass(self._situation, origin, direction)
        data = _step_data(step, advance=isinstance(origin, Location))
        return _Way(step.to.floor, data, bypass if isinstance(bypass, Crossing) else None)

    def _bypass(self, origin: Node, hex: Hex, entered_by: int, turns: tuple[int, ...], crossing: Crossing) -> None:
        lanes = self._situation.map.cells[hex].lanes
        key = lanes[entered_by:] + lanes[:entered_by], turns, crossing
        if key not in self._runs:
            self._runs[key] = self._cheapest_runs(hex, entered_by, turns, crossing)
        for onward, data in self._runs[key]:
            place = hex, (entered_by + onward) % 6
            if (corner := self._known_corners.get(place)) is None:
                corner = self._known_corners[place] = Corner(*place)
                self.corners.append(corner)
            self.edges.append((origin, corner, data))

    def _cheapest_runs(
        self, hex: Hex, entered_by: int, turns: tuple[int, ...], crossing: Crossing
    ) -> list[tuple[int, dict[str, Any]]]:
        """The cheapest bypass to each corner, with the corner counted from the hexside crossed."""
        runs = []
        for turn in turns:
            sides: tuple[int, ...] = ()
            mf = 0.0
            for count in range(1, 7):
                sides += ((entered_by + turn * count) % 6,)
                price = steps.follow_rim(self._situation, crossing, hex, sides)
                if not isinstance(price, Price):
                    break
                mf += price.mf
                runs.append((mf, count, turn, (turn * count + (turn == _CLOCKWISE)) % 6))
        edges: dict[int, dict[str, Any]] = {}
        for mf, count, turn, corner in sorted(runs):
            link = Link(Price(mf, ()), None, count, turn)
            if edges.setdefault(corner, {"link": link, "mf": mf})["link"] is not link:
                edges[corner]["detour"] = link
        return list(edges.items())[::-1]


def _step_data(step: Step, advance: bool) -> dict[str, Any]:
    price = step.price
    link = Link(price, step.advance_mf if advance and not price.takes_all else None)
    return {"link": link, "mf": MULTI_MAN_MF.mf if price.takes_all else price.mf}
