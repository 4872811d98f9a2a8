"""Where a broken unit must head, and every path that it may take there (A10.51)."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice, pairwise
from math import inf
from typing import Any, NamedTuple

import networkx as nx

from planner.asl.routes.question import Path, Question
from planner.asl.search.adjacency import NOWHERE
from planner.asl.special_moves.request import path_through, priced
from rules.asl.fire.targets import entering
from rules.asl.map.hexes import Location
from rules.asl.special_moves.interdiction import interdictors
from rules.asl.special_moves.rout import is_refuge, may_disregard

_MOST_WAYS_TRIED = 20_000


class RoutPath(NamedTuple):
    """`to_go` is the MF from its end to the woods or building that is nearest from there."""

    path: Path
    end: Location
    mf: float
    checks: int
    mine_attacks: int
    to_go: float


class RoutPaths:
    """`destinations` are the woods and buildings that the unit may head for. If it is `free`, it need head for none."""

    def __init__(self, question: Question, start: Location) -> None:
        self._situation, self._mf = question.situation, question.choices.walk.mf
        self._network, self._graph = priced(question)
        self._interdicted = cache(self._is_interdicted)
        self._places = {node: at for node, at in enumerate(self._network.nodes) if isinstance(at, Location)}
        self._cover = {node for node, at in self._places.items() if is_refuge(self._situation, at)}
        spent = nx.single_source_dijkstra_path_length(self._graph, 0, weight="mf")
        refuges = {node: mf for node, mf in spent.items() if node in self._cover and self._may_end(node)}
        refuges = {node: mf for node, mf in refuges.items() if self._places[node] != start}
        self._to_any = self._mf_to(list(refuges))
        if self._situation.rules.simple_special_moves:
            self._binding, most = set(refuges), min(refuges.values(), default=inf)
        else:
            self._binding = {node for node in refuges if not may_disregard(self._situation, start, self._places[node])}
            clear = nx.single_source_dijkstra_path_length(self._graph, 0, weight=_mf_clear_of_mines)
            most = min((clear[node] for node in self._binding if clear.get(node, inf) <= self._mf), default=inf)
            refuges = {node: mf for node, mf in refuges.items() if mf <= self._mf}
        self.free = most == inf
        self.destinations = sorted({self._places[node] for node, mf in refuges.items() if mf <= most})
        self._goals = {node for node in self._cover if self._places[node] in self.destinations and self._may_end(node)}
        self._to_goal = self._mf_to(list(self._goals))

    def all(self) -> list[RoutPath]:
        """Every legal path, the cheapest first."""
        simple = self._situation.rules.simple_special_moves
        ways = self._to_the_nearest([0], 0) if simple and not self.free else self._onward([0], 0, False, False)
        found: dict[Path, RoutPath] = {}
        for mf, way in sorted(islice(ways, _MOST_WAYS_TRIED)):
            steps = list(pairwise(way))
            prices = [self._graph.edges[step]["price"] for step in steps]
            mines = sum(bool(attack) for price in prices for attack in (price.enters_mines, price.leaves_mines))
            path, checks = path_through(self._network, self._graph, way), sum(map(self._interdicted, steps))
            found.setdefault(
                path, RoutPath(path, self._places[way[-1]], mf, checks, mines, self._to_any.get(way[-1], inf))
            )
        return list(found.values())

    def _onward(self, way: list[int], spent: float, arrived: bool, held: bool) -> Iterator[tuple[float, list[int]]]:
        """A unit is `held` to woods and buildings from the first that it may not disregard."""
        if len(way) > 1 and (arrived or self.free) and self._may_end(way[-1]):
            yield spent, way
        for to, total in self._steps(way, spent):
            in_cover = to in self._cover
            there = in_cover and (arrived or to in self._goals)
            in_time = there or self.free or total + self._to_goal.get(to, inf) <= self._mf
            if in_time and (in_cover or not held):
                yield from self._onward([*way, to], total, there, held or to in self._binding)

    def _to_the_nearest(self, way: list[int], spent: float) -> Iterator[tuple[float, list[int]]]:
        """The primer's rout: any way to a refuge within reach, or else the cheapest towards one, as far as it goes."""
        most, here = max(self._mf, self._to_goal[0]), way[-1]
        steps = [(to, mf) for to, mf in self._steps(way, spent) if mf + self._to_goal.get(to, inf) <= most]
        if len(way) > 1 and self._may_end(here) and (here in self._goals or (most > self._mf and not steps)):
            yield spent, way
        for to, total in () if here in self._goals else steps:
            yield from self._to_the_nearest([*way, to], total)

    def _steps(self, way: list[int], spent: float) -> list[tuple[int, float]]:
        """The next nodes that the unit has the MF for, but for places where it has been."""
        visited = [self._network.nodes[node] for node in way]
        steps = ((to, spent + data["mf"]) for to, data in self._graph[way[-1]].items())
        return [(to, total) for to, total in steps if total <= self._mf and self._network.nodes[to] not in visited]

    def _may_end(self, node: int) -> bool:
        return self._network.ends[node] != NOWHERE

    def _mf_to(self, goals: list[int]) -> Mapping[int, float]:
        backwards = self._graph.reverse(copy=False)
        return nx.multi_source_dijkstra_path_length(backwards, goals, weight="mf") if goals else {}

    def _is_interdicted(self, step: tuple[int, int]) -> bool:
        origin, to = map(self._places.__getitem__, step)
        target = entering(self._situation, origin, to, self._graph.edges[step]["price"])
        return bool(interdictors(self._situation, target))


def _mf_clear_of_mines(origin: int, to: int, data: dict[str, Any]) -> Any:
    """No unit is forced through a known minefield. NetworkX takes None for no way."""
    return None if data["price"].enters_mines else data["mf"]
