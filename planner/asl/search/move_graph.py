"""The part of the map graph that one special move may use, with that move's prices.

Some limits depend on the steps before, so a node here is a node of the map graph with the move's memory.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from planner.asl.search.graph import EdgeData, Link, Node, entry_edges, map_graph
from rules.asl.map.hexes import Corner, Location, OffMap
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.situation import Place, Situation


class Stage(NamedTuple):
    place: Node
    memory: Hashable


def move_graph(situation: Situation, start: Place, kind: MoveKind) -> dict[Stage, dict[Stage, EdgeData]]:
    """The edges from all that the move lets a unit walk to, whatever its MF. The first node is the start."""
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
