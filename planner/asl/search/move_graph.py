"""The part of the map graph that one special move may use, with that move's prices.

Some limits depend on the steps before, so a node here is a node of the map graph with the manner's memory.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import networkx as nx

from planner.asl.search.graph import Link, Node, entry_edges, map_graph
from rules.asl.map.hexes import Corner, Location, OffMap
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.situation import Situation


class Stage(NamedTuple):
    place: Node
    memory: Hashable


if TYPE_CHECKING:
    Course = nx.DiGraph[Stage]
else:
    Course = nx.DiGraph


@lru_cache(16)
def course(situation: Situation, start: Location | OffMap, move_kind: MoveKind) -> Course:
    """All that the manner lets a unit walk to from `start`, whatever its MF. The first node is the start."""
    graph = Course()
    graph.add_node(first := Stage(start, move_kind.begin(situation, start)))
    waiting = [first]
    for stage in waiting:
        for to, link in _steps(situation, move_kind, stage):
            if to not in graph and _in_range(start, to.place, move_kind):
                waiting.append(to)
            graph.add_edge(stage, to, link=link)
    return graph


def _in_range(start: Location | OffMap, place: Node, move_kind: MoveKind) -> bool:
    if isinstance(start, OffMap) or isinstance(place, OffMap):
        return True
    return start.hex.distance_to(place.hex) < move_kind.range_hexes


def _steps(situation: Situation, move_kind: MoveKind, stage: Stage) -> Iterator[tuple[Stage, Link]]:
    place, memory = stage
    edges = entry_edges(situation, place) if isinstance(place, OffMap) else map_graph(situation).edges(place, data=True)
    origin = Location(place.hex) if isinstance(place, Corner) else place
    for _, to, data in edges:
        link: Link = data["link"]
        if not isinstance(to, Location):
            yield from [(Stage(to, memory), link)] * move_kind.bypass
        elif move_kind.enters_enemy or to not in situation.enemy_locations:
            taken = move_kind.step(situation, memory, origin, to, link.price)
            if isinstance(taken, Taken):
                yield Stage(to, taken.memory), link._replace(price=taken.price, advance_mf=None)
