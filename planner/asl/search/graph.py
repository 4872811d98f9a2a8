"""The map as a NetworkX graph of locations, the posts within them, and bypass corners.

The graph of the bare map is built once. Enemies and counters patch it: only the edges near them are listed anew.
"""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from planner.asl.search.edges import EdgeData, EdgeLister, Link, Node, entry_edges, exit_edges
from planner.progress import doing
from rules.asl.map.cache import cache_by_map
from rules.asl.map.hexes import DIRECTIONS, Corner, Hex, Location, OffMap
from rules.asl.movement.fortifications import posts_in
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.walk import may_enter_held
from rules.asl.posts import Post, Stand, plain
from rules.asl.situation import Situation

MapGraph: TypeAlias = "nx.DiGraph[Node]"


def map_graph(situation: Situation) -> MapGraph:
    """It is the same whatever friends come and go, and must not be changed. Its first nodes are the `footholds`."""
    return _patched(situation.without_friends)


def footholds(situation: Situation) -> list[Location | Post]:
    """Every place on the map where a phase can end."""
    fortified = sorted({*situation.wire, *situation.entrenchments})
    return [*situation.locations, *(post for at in fortified for post in posts_in(situation, at))]


@cache_by_map(6)
@doing("Pricing the steps on the map")
def _bare_graph(situation: Situation) -> MapGraph:
    lister = EdgeLister(situation)
    for location in situation.locations:
        lister.leave_location(location)
    for corner in lister.corners:  # which grows as bypasses lead to new corners
        lister.leave_corner(corner)
    graph: MapGraph = nx.DiGraph()
    graph.add_nodes_from(situation.locations)
    graph.add_edges_from(lister.edges)
    return graph


@cache_by_map(6)
def _patched(situation: Situation) -> MapGraph:
    bare = _bare_graph(situation.bare)
    stale = with_neighbours(_changed_hexes(situation))
    if not stale:
        return bare
    origins: list[Node] = [node for node in bare if not isinstance(node, OffMap) and node.hex in stale]
    lister = EdgeLister(situation)
    for origin in origins:
        if isinstance(origin, Location):
            lister.leave_location(origin)
        elif isinstance(origin, Corner):  # no counter opens a bypass, so there are no new corners
            lister.leave_corner(origin)
    old_edges = list(bare.out_edges(origins))
    touched = {*origins, *(to for _, to in old_edges), *(to for _, to, _ in lister.edges)}
    graph = _sharing_copy(bare, [*footholds(situation), *bare], touched)
    graph.remove_edges_from(old_edges)
    for source, to, data in lister.edges:  # a later edge replaces an earlier one, and is not merged with it
        graph.remove_edges_from([(source, to)])
        graph.add_edge(source, to, **data)
    return graph


def _changed_hexes(situation: Situation) -> set[Hex]:
    """The hexes whose entry, exit or bypass differs from the bare map's."""
    rims = {at.hex for at in situation.wire} | {hex for hex, _ in situation.roadblocks}
    dug = {at.hex for at in situation.entrenchments}
    return with_neighbours(rims).union(dug, situation.obstacles, situation.smoke, situation.enemy_hexes)


def with_neighbours(hexes: set[Hex]) -> set[Hex]:
    return hexes | {hex.neighbour(direction) for hex in hexes for direction in DIRECTIONS}


def _sharing_copy(original: Any, nodes: list[Node], own: set[Node]) -> MapGraph:
    """A graph of these nodes that shares the original's lists of edges, but for those of its `own` nodes.

    NetworkX's `copy` copies every edge, which takes as long as building the graph.
    """
    graph: Any = nx.DiGraph()
    for table in ("_node", "_succ", "_pred"):
        theirs = getattr(original, table)
        ours = {
            node: dict(theirs.get(node, ())) if node in own or node not in theirs else theirs[node] for node in nodes
        }
        setattr(graph, table, ours)
    copied: MapGraph = graph
    return copied


def with_ends(
    situation: Situation, entries: tuple[OffMap, ...], exits: tuple[OffMap, ...]
) -> dict[Node, dict[Node, EdgeData]]:
    """The map graph's edges, with those by which one question enters and leaves the map."""
    graph: dict[Node, dict[Node, EdgeData]] = dict(map_graph(situation).adjacency())
    for exit in exits:
        for origin, _, data in list(exit_edges(situation, graph, exit)):
            graph[origin] = graph[origin] | {exit: data}
        graph[exit] = {}
    for start in entries:
        graph[start] = {to: data for _, to, data in entry_edges(situation, start)}
    return graph


class Stage(NamedTuple):
    """A node with a special move's memory, for some of its limits depend on the steps before."""

    place: Node
    memory: Hashable


def move_graph(situation: Situation, start: Stand, kind: MoveKind) -> dict[Stage, dict[Stage, EdgeData]]:
    """The part of the map graph that a special move may use, whatever its MF, at its prices. The start is first."""
    whole = map_graph(situation)

    def steps_from(place: Node, memory: Hashable) -> Iterator[tuple[Stage, EdgeData]]:
        origin = Location(place.hex) if isinstance(place, Corner) else plain(place)
        edges = entry_edges(situation, place) if isinstance(place, OffMap) else whole.edges(place, data=True)
        for _, to, data in edges:
            link: Link = data["link"]
            if not isinstance(location := plain(to), Location):
                if kind.bypass:
                    yield Stage(to, memory), {"link": link}
            elif not kind.bars(link.price) and (
                location not in situation.held or may_enter_held(situation, location, kind)
            ):
                ways = {
                    way: kind.step(situation, memory, origin, location, data[way].price) for way in data.keys() - {"mf"}
                }
                if isinstance(taken := ways["link"], Taken):
                    links = {way: Link(each.price) for way, each in ways.items() if isinstance(each, Taken)}
                    yield Stage(to, taken.memory), links

    waiting = [Stage(start, kind.begin(situation, plain(start)))]
    graph: dict[Stage, dict[Stage, EdgeData]] = {waiting[0]: {}}
    for stage in waiting:
        for to, data in steps_from(*stage):
            if to not in graph and _in_range(start, to.place, kind):
                waiting.append(to)
            graph.setdefault(to, {})
            graph[stage][to] = data
    return graph


def _in_range(start: Stand, place: Node, kind: MoveKind) -> bool:
    return isinstance(start, OffMap) or isinstance(place, OffMap) or start.hex.distance_to(place.hex) < kind.range_hexes
