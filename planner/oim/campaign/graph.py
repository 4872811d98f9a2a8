"""The map as a NetworkX graph, and the shortest ways over it. NetworkX loads when a way is first asked for."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.errors import InputError, within
from rules.oim.campaign.hexes import OFF, CampaignMap, Hex
from rules.oim.campaign.setup import Setup
from rules.oim.tables import FACTION_TITLES

if TYPE_CHECKING:
    from networkx import Graph


def map_graph(area: CampaignMap) -> "Graph[Hex]":
    """A node for each hex that is not impassable, and an edge for each step."""
    import networkx as nx

    graph: Graph[Hex] = nx.Graph()
    graph.add_nodes_from(area.open_hexes)
    graph.add_edges_from((hex, other) for hex in list(graph) for other in area.layout.around(hex) if other in graph)
    return graph


def shortest_way(area: CampaignMap, starts: Iterable[Hex], goal: Hex) -> list[Hex]:
    """From the nearest of `starts` to `goal`, with both ends. Of equally near starts, the first is taken."""
    import networkx as nx

    graph, starts = map_graph(area), list(starts)
    goals = {hex for hex in graph if area.on_edge(hex)} if goal == OFF else {area.require_open(goal)}
    ways = nx.multi_source_dijkstra_path(graph, goals) if goals else {}
    if not (reached := [ways[start] for start in starts if start in ways]):
        raise InputError(f"impassable hexes cut {area.title(goal)} off from {' and '.join(map(str, starts))}")
    way = min(reached, key=len)[::-1]
    return [*way, OFF] if goal == OFF else way


def require_joined(setup: Setup) -> None:
    """Every player must be able to reach both towns, and the hex of his secret task."""
    for player in setup.players:
        for goal in filter(None, [*setup.map.towns.values(), player.secret.hex if player.secret else None]):
            with within(FACTION_TITLES[player.faction]):
                shortest_way(setup.map, player.starts, goal)
