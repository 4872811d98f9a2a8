"""The map as a NetworkX graph of locations and bypass corners.

An edge is one step, or one whole bypass of a hex, so that its price depends on nothing before it. It has:

- `price`: what `rules` charges, without stacking, which depends on who moves;
- `mf`: the price as a number, for NetworkX's own searches;
- `advance_mf`: the price in the Advance Phase, or None if the edge is no advance;
- `sides`: the hexsides of a bypass, in order.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import networkx as nx

from rules.asl import steps, tables
from rules.asl.hexes import DIRECTIONS, Corner, Hex, Location, OffMap, opposite
from rules.asl.prices import Crossing, Price
from rules.asl.situation import Situation
from rules.asl.steps import Step

Node = Location | Corner | OffMap
Edge = tuple[Node, dict[str, Any]]
if TYPE_CHECKING:
    MapGraph = nx.DiGraph[Node]
else:
    MapGraph = nx.DiGraph

_CLOCKWISE, _ANTICLOCKWISE = 1, -1


@lru_cache(6)
def map_graph(situation: Situation) -> MapGraph:
    """The graph for one map, rule set and weather. It is built once, and must not be changed."""
    graph = MapGraph()
    pending: list[Location | Corner] = [
        Location(hex, floor)
        for hex, cell in situation.map.cells.items()
        for floor in cell.floors
        if floor <= 0 or situation.rules.upper_floors
    ]
    graph.add_nodes_from(pending)
    builder = _Builder(situation)
    known = set(pending)
    for node in pending:
        if node in situation.enemy_locations:
            continue  # a route ends in close combat
        edges = builder.from_location(node) if isinstance(node, Location) else builder.from_corner(node)
        for to, data in edges:
            graph.add_edge(node, to, **data)
            if to not in known and isinstance(to, Corner):
                known.add(to)
                pending.append(to)
    return graph


def entry_edges(situation: Situation, start: OffMap) -> list[Edge]:
    """The steps onto the map. They belong to one question, so they are kept out of the shared graph."""
    taken = (steps.enter_map(situation, hex) for hex in start.entries)
    return [_step_edge(step, advance=True) for step in taken if isinstance(step, Step)]


class _Builder:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._obstacles = {hex for hex, cell in situation.map.cells.items() if cell.has_obstacle}
        self._runs: dict[tuple[Hex, int, int, Crossing], list[Edge]] = {}

    def from_location(self, origin: Location) -> Iterator[Edge]:
        situation = self._situation
        for floor in situation.map.cells[origin.hex].floors:
            if floor != origin.floor and isinstance(step := steps.take_stairs(situation, origin, floor), Step):
                yield _step_edge(step, advance=True)
        for direction in DIRECTIONS:
            if isinstance(step := steps.cross(situation, origin, direction), Step):
                yield _step_edge(step, advance=True)
                if step.to.hex in self._obstacles:
                    yield from self._bypasses(origin, direction, (_CLOCKWISE, _ANTICLOCKWISE))

    def from_corner(self, origin: Corner) -> Iterator[Edge]:
        situation = self._situation
        yield _step_edge(steps.enter_obstacle(situation, origin.hex), advance=False)
        # A further bypass follows the hexside between the corner's other two hexes, on either side of it.
        for direction, turn in (((origin.corner - 1) % 6, _ANTICLOCKWISE), (origin.corner, _CLOCKWISE)):
            if isinstance(step := steps.cross(situation, origin, direction), Step):
                if step.to not in situation.enemy_locations:
                    yield _step_edge(step, advance=False)
                if step.to.hex in self._obstacles:
                    yield from self._bypasses(origin, direction, (turn,))

    def _bypasses(self, origin: Location | Corner, direction: int, turns: tuple[int, ...]) -> list[Edge]:
        """The cheapest bypass to each corner of the hex in `direction`."""
        crossing = steps.start_bypass(self._situation, origin, direction)
        if not isinstance(crossing, Crossing):
            return []
        hex = origin.hex.neighbour(direction)
        runs = [edge for turn in turns for edge in self._run(hex, opposite(direction), turn, crossing)]
        runs.sort(key=lambda edge: (edge[1]["mf"], len(edge[1]["sides"])), reverse=True)
        return list(dict(runs).items())

    def _run(self, hex: Hex, entered_by: int, turn: int, crossing: Crossing) -> list[Edge]:
        """Each bypass that goes one way round `hex`, shortest first."""
        key = hex, entered_by, turn, crossing
        if key not in self._runs:
            self._runs[key] = edges = []
            sides: tuple[int, ...] = ()
            mf = 0.0
            for count in range(1, 7):
                sides += ((entered_by + turn * count) % 6,)
                price = steps.follow_rim(self._situation, crossing, hex, sides)
                if not isinstance(price, Price):
                    break
                mf += price.mf
                corner = Corner(hex, (sides[-1] + (turn == _CLOCKWISE)) % 6)
                edges.append((corner, {"price": Price(mf, ()), "mf": mf, "advance_mf": None, "sides": sides}))
        return self._runs[key]


def _step_edge(step: Step, advance: bool) -> Edge:
    price = step.price
    mf = tables.MULTI_MAN_MF.mf if price.takes_all else price.mf
    advance_mf = step.advance_mf if advance and not price.takes_all else None
    return step.to, {"price": price, "mf": mf, "advance_mf": advance_mf, "sides": ()}
