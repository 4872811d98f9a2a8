"""The edges of the map graph, as `rules` prices them.

An edge is one step, or one whole bypass of a hex, so that its price depends on nothing before it. Each edge has a
`link`, which says what it is, and `mf`, its price as a number for NetworkX's own searches. Stacking is left out,
because it depends on who moves. Under fire an edge may be worth taking in a dearer way: `detour` is a bypass the other
way round, and `covered` a step that pays for cover.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

from rules.asl.conditions import Conditions
from rules.asl.map.hexes import DIRECTIONS, Corner, Hex, Lane, Location, OffMap, opposite
from rules.asl.movement import steps
from rules.asl.movement.allowance import MULTI_MAN_MF
from rules.asl.movement.fortifications import Foothold, along_trench, at_once, in_the_clear, posts_in, shift
from rules.asl.movement.prices import Crossing, Price
from rules.asl.movement.rims import ANTICLOCKWISE, CLOCKWISE, Rims, corner_after, follow_rim, rim_of
from rules.asl.movement.steps import Step
from rules.asl.posts import Post, inside
from rules.asl.situation import Situation

Node = Location | Post | Corner | OffMap
EdgeData = dict[str, Any]
Edge = tuple[Node, Node, EdgeData]


class Link(NamedTuple):
    price: Price
    advance_mf: float | None = None  # None if the edge cannot be an advance
    hexsides: int = 0  # of a bypass
    turn: int = CLOCKWISE


def lanes_to(end: Corner, hexsides: int, turn: int) -> list[Lane]:
    """The hexsides of a bypass that ends at `end`, in order."""
    last = end.corner - 1 if turn == CLOCKWISE else end.corner
    return [Lane(end.hex, (last - turn * back) % 6) for back in reversed(range(hexsides))]


def entry_edges(situation: Situation, start: OffMap) -> list[Edge]:
    """The steps onto the map. They belong to one question, so they are kept out of the shared graph."""
    taken = (steps.enter_map(situation, hex) for hex in start.entries)
    return [edge for step in taken if isinstance(step, Step) for edge in _fortified(situation, [start], step)]


def exit_edges(situation: Situation, nodes: Iterable[Node], exit: OffMap) -> Iterator[Edge]:
    """The steps off the map from any of these nodes, which are likewise kept out."""
    edge = situation.map.start(exit.name)
    hexes = set(edge.entries if isinstance(edge, OffMap) else ())
    for node in nodes:
        if isinstance(node, Location | Corner) and node.hex in hexes and node not in situation.held:
            if not isinstance(step := steps.leave_map(situation, node, exit), Step):
                continue
            if isinstance(node, Corner):
                yield node, exit, _step_data(step, advance=False)
            else:
                yield from _fortified(situation, [node, *posts_in(situation, node)], step)


class _Way(NamedTuple):
    """What `rules` says of one hexside: the floor that it leads to, the step, and the start of a bypass."""

    floor: int
    step: Step
    data: EdgeData
    bypass: Crossing | None


class EdgeLister:
    """Lists edges. Most steps look like many others, so `rules` is asked once for each of its keys."""

    def __init__(self, situation: Situation) -> None:
        self.edges: list[Edge] = []
        self.corners: list[Corner] = []
        self._situation, self._key = situation, steps.step_key(situation)
        self._location, self._bypasses = cache(Location), cache(_cheapest_bypasses)
        self._fortified_hexes = {at.hex for at in (*situation.wire, *situation.entrenchments)}
        self._known_corners: dict[tuple[Hex, int], Corner] = {}
        self._ways: dict[Hashable, _Way | None] = {}

    def leave_location(self, origin: Location) -> None:
        """List the edges from a location, and from its foxhole and from past its wire."""
        situation = self._situation
        if origin in situation.held:  # a route ends in close combat
            return
        for floor in situation.map.cells[origin.hex].floors:
            if floor != origin.floor and isinstance(step := steps.take_stairs(situation, origin, floor), Step):
                self.edges += _fortified(situation, self._footholds(origin), step)
        for direction in DIRECTIONS:
            self._cross(origin, direction, (CLOCKWISE, ANTICLOCKWISE))
        for here, there in permutations(self._footholds(origin), 2):
            if isinstance(step := shift(situation, here, there), Step):
                self.edges.append((here, there, _step_data(step)))

    def leave_corner(self, origin: Corner) -> None:
        step = steps.enter_obstacle(self._situation, origin.hex)
        self.edges.append((origin, step.to, _step_data(step)))
        # A further bypass follows the hexside between the corner's other two hexes, on either side of it.
        self._cross(origin, (origin.corner - 1) % 6, (ANTICLOCKWISE,))
        self._cross(origin, origin.corner, (CLOCKWISE,))

    def _footholds(self, location: Location) -> list[Foothold]:
        return [location, *posts_in(self._situation, location)] if self._fortified_hexes else [location]

    def _cross(self, origin: Location | Corner, direction: int, turns: tuple[int, ...]) -> None:
        situation, hex = self._situation, origin.hex.neighbour(direction)
        if (key := self._key(origin, direction, hex)) not in self._ways:
            self._ways[key] = self._way(origin, direction)
        way = self._ways[key]
        source: Node = origin
        if self._fortified_hexes and isinstance(origin, Location):
            source = in_the_clear(situation, origin)
            step = way and way.step._replace(to=Location(hex, way.floor))
            self.edges += _fortified(situation, self._footholds(origin), step) if step else ()
            self.edges += _trench_edges(situation, origin, hex)
        elif way:
            self.edges.append((origin, self._location(hex, way.floor), way.data))
        if way and way.bypass:
            entered_by = opposite(direction)
            rims = rim_of(situation, hex, entered_by)
            for corner, data in self._bypasses(way.bypass, rims, turns, situation.conditions):
                self.edges.append((source, self._corner(hex, (entered_by + corner) % 6), data))

    def _way(self, origin: Location | Corner, direction: int) -> _Way | None:
        step = steps.cross(self._situation, origin, direction)
        if not (isinstance(step, Step) and isinstance(step.to, Location)):
            return None
        bypass = steps.start_bypass(self._situation, origin, direction)
        data = _step_data(step, advance=isinstance(origin, Location))
        return _Way(step.to.floor, step, data, bypass if isinstance(bypass, Crossing) else None)

    def _corner(self, hex: Hex, number: int) -> Corner:
        if (corner := self._known_corners.get((hex, number))) is None:
            corner = self._known_corners[hex, number] = Corner(hex, number)
            self.corners.append(corner)
        return corner


def _fortified(situation: Situation, origins: Iterable[Foothold | OffMap], step: Step) -> Iterator[Edge]:
    """One step between two locations, from each place in the first to each that it can reach in the second."""
    ends: list[Node] = [step.to]
    if isinstance(step.to, Location) and step.to in situation.entrenchments:
        ends.append(inside(step.to))
    for origin in origins:
        for to in ends:
            if isinstance(whole := at_once(situation, origin, step, digs_in=to != step.to), Step):
                yield origin, to, _step_data(whole)


def _trench_edges(situation: Situation, origin: Location, hex: Hex) -> Iterator[Edge]:
    """They come after the steps over the ground between the same places, which they replace."""
    if not (origin in situation.entrenchments and hex in situation.map.cells):
        return
    for floor in situation.map.cells[hex].floors:
        ends = inside(origin), inside(Location(hex, floor))
        if step := along_trench(situation, *ends):
            yield *ends, _step_data(step)


def _cheapest_bypasses(
    crossing: Crossing, rims: Rims, turns: tuple[int, ...], conditions: Conditions
) -> list[tuple[int, EdgeData]]:
    """The cheapest bypass to each corner. The corners and the `rims` are counted from the hexside crossed."""
    runs = []
    for turn in turns:
        sides, mf = [turn * count % 6 for count in range(1, 7)], 0.0
        for count, side in enumerate(sides, 1):
            price = follow_rim(crossing, rims, sides[:count], turn, conditions)
            if not isinstance(price, Price):
                break
            mf += price.mf
            runs.append((mf, count, turn, corner_after(side, turn)))
    edges: dict[int, EdgeData] = {}
    for mf, count, turn, corner in sorted(runs):
        link = Link(Price(mf, (), enters_mines=crossing.enters_mines), None, count, turn)
        if corner in edges:
            edges[corner]["detour"] = link
        else:
            edges[corner] = {"link": link, "mf": mf}
    return list(edges.items())[::-1]


def _step_data(step: Step, advance: bool = True) -> EdgeData:
    price = step.price
    link = Link(price, step.advance.mf if advance and step.advance and not price.takes_all else None)
    data = {"link": link, "mf": MULTI_MAN_MF.mf if price.takes_all else price.mf}
    return data | {"covered": Link(step.covered)} if step.covered else data
