"""The nodes of the map graph by their numbers, for one kind of move."""

from collections.abc import Mapping
from typing import Any

from planner.asl.search.edges import EdgeData, Node
from planner.asl.search.graph import Stage
from rules.asl.map.hexes import Corner, Location, OffMap
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.posts import plain
from rules.asl.situation import Situation

NOWHERE = -1
#: The edges from each `Node`, or in a special move from each `Stage`.
Graph = Mapping[Any, Mapping[Any, EdgeData]]


class Nodes:
    """`nodes` are locations and corners, and `stands` the same with the post within a location.

    In a special move several nodes may stand for one place. `index` gives the first of them, and `ends` gives that of
    the location for each node where a move may end, and `NOWHERE` for the others.
    """

    def __init__(self, situation: Situation, graph: Graph, kind: MoveKind) -> None:
        self.situation, self.move_kind = situation, kind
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
        self.is_location = [not isinstance(node, Corner) for node in self.nodes]

    def goals_met(self, node: int) -> tuple[int, ...]:
        """A phase that ends here has reached its location, and in an ordinary move also this very place in it."""
        end = self.ends[node]
        return (end, node) if end != node and self.move_kind == ORDINARY else (end,)

    def _may_end(self, key: Node | Stage) -> bool:
        if not isinstance(key, Stage):
            return True
        at = plain(key.place)
        return isinstance(at, Location) and not self.move_kind.unfinished(self.situation, key.memory, at)
