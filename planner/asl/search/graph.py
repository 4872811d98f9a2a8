"""The map as a NetworkX graph of locations and bypass corners.

An edge is one step, or one whole bypass of a hex, so that its price depends on nothing before it. Each edge has a
`link`, which says what it is, and `mf`, its price as a number for NetworkX's own searches. Stacking is left out,
because it depends on who moves. Where a bypass can also go the other way round, which may be safer, `detour` is that.
"""

from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from rules.asl.conditions import Conditions
from rules.asl.map.hexes import DIRECTIONS, Corner, Hex, Lane, Location, OffMap, opposite
from rules.asl.map.terrain import Rim
from rules.asl.movement import steps
from rules.asl.movement.allowance import MULTI_MAN_MF
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.prices import Crossing, Price
from rules.asl.movement.steps import ANTICLOCKWISE, CLOCKWISE, Step
from rules.asl.situation import Place, Situation

Node = Location | Corner | OffMap
EdgeData = dict[str, Any]
Edge = tuple[Node, Node, EdgeData]
MapGraph: TypeAlias = "nx.DiGraph[Node]"


class Link(NamedTuple):
    price: Price
    advance_mf: float | None = None  # None if the edge cannot be an advance
    hexsides: int = 0  # of a bypass
    turn: int = CLOCKWISE


def lanes_to(end: Corner, hexsides: int, turn: int) -> list[Lane]:
    """The hexsides of a bypass that ends at `end`, in order."""
    last = end.corner - 1 if turn == CLOCKWISE else end.corner
    return [Lane(end.hex, (last - turn * back) % 6) for back in reversed(range(hexsides))]


def map_graph(situation: Situation) -> MapGraph:
    """The graph is built once, whatever friends come and go, and must not be changed."""
    return _graph(situation.without_friends)


@lru_cache(6)
def _graph(situation: Situation) -> MapGraph:
    builder = _Builder(situation)
    for location in situation.locations:
        if location not in situation.enemy_locations:  # a route ends in close combat
            builder.leave_location(location)
    for corner in builder.corners:  # which grows as bypasses lead to new corners
        builder.leave_corner(corner)
    graph: MapGraph = nx.DiGraph()
    graph.add_nodes_from(situation.locations)
    graph.add_edges_from(builder.edges)
    return graph


def entry_edges(situation: Situation, start: OffMap) -> list[Edge]:
    """The steps onto the map. They belong to one question, so they are kept out of the shared graph."""
    taken = (steps.enter_map(situation, hex) for hex in start.entries)
    return [(start, step.to, _step_data(step, advance=True)) for step in taken if isinstance(step, Step)]


class _Way(NamedTuple):
    """What `rules` says of one hexside: the floor that it leads to, the step, and the start of a bypass."""

    floor: int
    data: EdgeData
    bypass: Crossing | None


class _Builder:
    """Lists edges. Most steps look like many others, so `rules` is asked once for each of its keys."""

    def __init__(self, situation: Situation) -> None:
        self.edges: list[Edge] = []
        self.corners: list[Corner] = []
        self._situation, self._key = situation, steps.step_key(situation)
        self._location, self._bypasses = cache(Location), cache(_cheapest_bypasses)
        self._known_corners: dict[tuple[Hex, int], Corner] = {}
        self._ways: dict[Hashable, _Way | None] = {}

    def leave_location(self, origin: Location) -> None:
        for floor in self._situation.map.cells[origin.hex].floors:
            if floor != origin.floor and isinstance(step := steps.take_stairs(self._situation, origin, floor), Step):
                self.edges.append((origin, step.to, _step_data(step, advance=True)))
        for direction in DIRECTIONS:
            self._cross(origin, direction, (CLOCKWISE, ANTICLOCKWISE))

    def leave_corner(self, origin: Corner) -> None:
        step = steps.enter_obstacle(self._situation, origin.hex)
        self.edges.append((origin, step.to, _step_data(step, advance=False)))
        # A further bypass follows the hexside between the corner's other two hexes, on either side of it.
        self._cross(origin, (origin.corner - 1) % 6, (ANTICLOCKWISE,))
        self._cross(origin, origin.corner, (CLOCKWISE,))

    def _cross(self, origin: Location | Corner, direction: int, turns: tuple[int, ...]) -> None:
        hex = origin.hex.neighbour(direction)
        if (key := self._key(origin, direction, hex)) not in self._ways:
            self._ways[key] = self._way(origin, direction)
        if way := self._ways[key]:
            self.edges.append((origin, self._location(hex, way.floor), way.data))
            if way.bypass:
                rim, entered_by = self._situation.map.cells[hex].lanes, opposite(direction)
                rim = rim[entered_by:] + rim[:entered_by]
                for corner, data in self._bypasses(way.bypass, rim, turns, self._situation.conditions):
                    self.edges.append((origin, self._corner(hex, (entered_by + corner) % 6), data))

    def _way(self, origin: Location | Corner, direction: int) -> _Way | None:
        step = steps.cross(self._situation, origin, direction)
        if not isinstance(step, Step):
            return None
        bypass = steps.start_bypass(self._situation, origin, direction)
        data = _step_data(step, advance=isinstance(origin, Location))
        return _Way(step.to.floor, data, bypass if isinstance(bypass, Crossing) else None)

    def _corner(self, hex: Hex, number: int) -> Corner:
        if (corner := self._known_corners.get((hex, number))) is None:
            corner = self._known_corners[hex, number] = Corner(hex, number)
            self.corners.append(corner)
        return corner


def _cheapest_bypasses(
    crossing: Crossing, rim: tuple[Rim, ...], turns: tuple[int, ...], conditions: Conditions
) -> list[tuple[int, EdgeData]]:
    """The cheapest bypass to each corner. The corners and the `rim` are counted from the hexside crossed."""
    runs = []
    for turn in turns:
        sides, mf = [turn * count % 6 for count in range(1, 7)], 0.0
        for count, side in enumerate(sides, 1):
            price = steps.follow_rim(crossing, tuple(rim[each] for each in sides[:count]), conditions)
            if not isinstance(price, Price):
                break
            mf += price.mf
            runs.append((mf, count, turn, steps.corner_after(side, turn)))
    edges: dict[int, EdgeData] = {}
    for mf, count, turn, corner in sorted(runs):
        link = Link(Price(mf, ()), None, count, turn)
        if corner in edges:
            edges[corner]["detour"] = link
        else:
            edges[corner] = {"link": link, "mf": mf}
    return list(edges.items())[::-1]


def _step_data(step: Step, advance: bool) -> EdgeData:
    price = step.price
    link = Link(price, step.advance_mf if advance and not price.takes_all else None)
    return {"link": link, "mf": MULTI_MAN_MF.mf if price.takes_all else price.mf}


class Stage(NamedTuple):
    """A node with a special move's memory, for some of its limits depend on the steps before."""

    place: Node
    memory: Hashable


def move_graph(situation: Situation, start: Place, kind: MoveKind) -> dict[Stage, dict[Stage, EdgeData]]:
    """The part of the map graph that a special move may use, whatever its MF, at its prices. The start is first."""
    whole = map_graph(situation)

    def steps_from(place: Node, memory: Hashable) -> Iterator[tuple[Stage, Link]]:
        origin = Location(place.hex) if isinstance(place, Corner) else place
        edges = entry_edges(situation, place) if isinstance(place, OffMap) else whole.edges(place, data=True)
        for _, to, data in edges:
            link: Link = data["link"]
            if not isinstance(to, Location):
                if kind.bypass:
                    yield Stage(to, memory), link
            elif kind.enters_enemy or to not in situation.enemy_locations:
                taken = kind.step(situation, memory, origin, to, link.price)
                if isinstance(taken, Taken):
                    yield Stage(to, taken.memory), Link(taken.price)

    waiting = [Stage(start, kind.begin(situation, start))]
    graph: dict[Stage, dict[Stage, EdgeData]] = {waiting[0]: {}}
    for stage in waiting:
        for to, link in steps_from(*stage):
            if to not in graph and _in_range(start, to.place, kind):
                waiting.append(to)
            graph.setdefault(to, {})
            graph[stage][to] = {"link": link}
    return graph


def _in_range(start: Place, place: Node, kind: MoveKind) -> bool:
    return isinstance(start, OffMap) or isinstance(place, OffMap) or start.hex.distance_to(place.hex) < kind.range_hexes
