"""Where a broken unit must head, and every path that it may take there (A10.51)."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from math import inf
from typing import NamedTuple

import networkx as nx

from planner.asl.routes.question import Path, Question
from planner.asl.search.edges import EdgeData
from planner.asl.search.graph import move_graph
from rules.asl.fire.targets import entering
from rules.asl.map.hexes import Location
from rules.asl.movement.fortifications import no_room_inside
from rules.asl.movement.prices import Price
from rules.asl.movement.steps import Barred
from rules.asl.movement.walk import crowding
from rules.asl.posts import InCover, Post, is_inside, plain
from rules.asl.special_moves.interdiction import interdictors
from rules.asl.special_moves.rout import ROUT, is_refuge, may_disregard

_MOST_WAYS_TRIED = 20_000


class RoutPath(NamedTuple):
    """`to_go` is the MF from its end to the woods or building that is nearest from there."""

    path: Path
    end: Location
    mf: float
    checks: int
    mine_attacks: int
    to_go: float


class _Step(NamedTuple):
    origin: int
    to: int
    stop: Location | Post | InCover
    price: Price
    mf: float


class _Way(NamedTuple):
    """A path so far, and what decides how it may go on."""

    steps: tuple[_Step, ...] = ()
    mf: float = 0
    arrived: bool = False  # it has been in a destination, and in woods or buildings ever since
    held: bool = False  # it has been in a refuge that it may not disregard, so it stays in woods and buildings
    direct: bool = True  # every location is on a cheapest way to a destination
    sheltered: bool = False  # it has paid for shellholes or a foxhole to avoid interdiction

    @property
    def node(self) -> int:
        return self.steps[-1].to if self.steps else 0


class RoutPaths:
    """`destinations` are the woods and buildings that the unit may head for. If it is `free`, it need head for none.
    It `has_a_choice` if some are further than others, which it may disregard.

    A node is a place together with the enemies that the unit has seen on its way there. Node 0 is the start.
    """

    def __init__(self, question: Question, start: Location) -> None:
        self._question, self._situation, self._mf = question, question.situation, question.choices.walk.mf
        self._interdicted, self._worth_taking = cache(self._is_interdicted), cache(self._useful_steps)
        stages = move_graph(self._situation, question.stand, ROUT)
        numbers = {stage: number for number, stage in enumerate(stages)}
        self._stands = [stage.place for stage in stages if isinstance(stage.place, Location | Post)]
        self._places: list[Location] = list(map(plain, self._stands))
        self._steps = [
            [step for to, ways in edges.items() for step in self._priced(numbers[stage], numbers[to], ways)]
            for stage, edges in stages.items()
        ]
        nodes = list(enumerate(zip(stages, self._places, strict=True)))
        self._ends = {node for node, (stage, at) in nodes if not ROUT.unfinished(self._situation, stage.memory, at)}
        self._cover = {node for node, at in enumerate(self._places) if is_refuge(self._situation, at)}
        self._graph = self._as_graph(through_mines=True)
        spent = nx.single_source_dijkstra_path_length(self._graph, 0, weight="mf")
        refuges = {node: spent[node] for node in self._cover & self._ends & spent.keys() if self._places[node] != start}
        self._to_any = self._mf_to(list(refuges))
        if self._situation.rules.simple_special_moves:
            self._binding, most = set(refuges), min(refuges.values(), default=inf)
        else:
            refuges = {node: mf for node, mf in refuges.items() if mf <= self._mf}
            self._binding = {node for node in refuges if not may_disregard(self._situation, start, self._places[node])}
            clear = nx.single_source_dijkstra_path_length(self._as_graph(through_mines=False), 0, self._mf, "mf")
            most = min((clear[node] for node in self._binding & clear.keys()), default=inf)
        self.free = most == inf
        self.has_a_choice = min(refuges.values(), default=inf) < most
        self.destinations = sorted({self._places[node] for node, mf in refuges.items() if mf <= most})
        self._goals = {node for node in self._ends if self._places[node] in self.destinations}
        self._to_goal = self._mf_to(list(self._goals))

    def all(self) -> list[RoutPath]:
        """Every legal path, the cheapest first."""
        simple = self._situation.rules.simple_special_moves
        ways = self._to_the_nearest(_Way()) if simple and not self.free else self._onward(_Way())
        return sorted(map(self._told, islice(ways, _MOST_WAYS_TRIED)), key=lambda path: path.mf)

    def _onward(self, way: _Way) -> Iterator[_Way]:
        """A unit that keeps to a cheapest way may take shelter, even if it then lacks the MF to arrive."""
        longer = [self._extended(way, step) for step in self._next_steps(way)]
        falls_short = way.direct and way.sheltered and not any(each.direct for each in longer)
        if way.steps and way.node in self._ends and (way.arrived or self.free or falls_short):
            yield way
        for each in longer:
            in_time = each.arrived or each.mf + self._to_goal.get(each.node, inf) <= self._mf
            if (in_time or self.free or each.direct) and (each.node in self._cover or not way.held):
                yield from self._onward(each)

    def _extended(self, way: _Way, step: _Step) -> _Way:
        usual = self._usual(step)
        saved = self._to_goal.get(way.node, inf) - self._to_goal.get(usual.to, inf)
        return _Way(
            steps=(*way.steps, step),
            mf=way.mf + step.mf,
            arrived=step.to in self._cover and (way.arrived or step.to in self._goals),
            held=way.held or step.to in self._binding,
            direct=way.direct and not way.arrived and saved == usual.mf,
            sheltered=way.sheltered or (self._interdicted(usual) and not self._interdicted(step)),
        )

    def _to_the_nearest(self, way: _Way) -> Iterator[_Way]:
        """The primer's rout: any way to a refuge within reach, or else the cheapest towards one, as far as it goes."""
        most = max(self._mf, self._to_goal[0])
        longer = (self._extended(way, step) for step in self._next_steps(way) if not way.arrived)
        in_time = [each for each in longer if each.mf + self._to_goal.get(each.node, inf) <= most]
        if way.steps and way.node in self._ends and (way.arrived or (most > self._mf and not in_time)):
            yield way
        for each in in_time:
            yield from self._to_the_nearest(each)

    def _next_steps(self, way: _Way) -> list[_Step]:
        """Those that the unit has the MF for, into locations where it has not been."""
        visited = [self._places[0], *(self._places[step.to] for step in way.steps)]
        steps = self._worth_taking(way.node)
        return [step for step in steps if way.mf + step.mf <= self._mf and self._places[step.to] not in visited]

    def _useful_steps(self, node: int) -> list[_Step]:
        """Shellholes, and woods on a road, are paid for in full only where that spares a check."""
        return [
            step
            for step in self._steps[node]
            if not isinstance(step.stop, InCover) or self._interdicted(self._usual(step))
        ]

    def _usual(self, step: _Step) -> _Step:
        """The cheapest step between the same two places, with no cover paid for."""
        if isinstance(step.stop, Location):
            return step
        alike = (each for each in self._steps[step.origin] if self._places[each.to] == self._places[step.to])
        return min(alike, key=lambda each: each.mf)

    def _told(self, way: _Way) -> RoutPath:
        mines = (attack for step in way.steps for attack in (step.price.enters_mines, step.price.leaves_mines))
        return RoutPath(
            path=tuple(step.stop for step in way.steps),
            end=self._places[way.node],
            mf=way.mf,
            checks=len(list(filter(self._interdicted, way.steps))),
            mine_attacks=len(list(filter(None, mines))),
            to_go=self._to_any.get(way.node, inf),
        )

    def _priced(self, origin: int, to: int, ways: EdgeData) -> Iterator[_Step]:
        """The ways to take one step, with overstacking. Marsh takes all MF."""
        situation, stack, stand, at = self._situation, self._question.stack, self._stands[to], self._places[to]
        crowded = crowding(situation, stack, at)
        full = is_inside(stand) and no_room_inside(situation, stack, at, situation.friends_at.get(at, ()))
        if isinstance(crowded, Barred) or full or at == self._places[origin]:
            return
        stops: dict[str, Location | Post | InCover] = {"link": stand, "covered": InCover(*at)}
        for name, stop in stops.items():
            if name in ways and not (price := ways[name].price.plus(crowded)).from_below:
                yield _Step(origin, to, stop, price, self._mf if price.takes_all else price.mf)

    def _as_graph(self, through_mines: bool) -> "nx.MultiDiGraph[int]":
        """No unit is forced through a known minefield."""
        graph: nx.MultiDiGraph[int] = nx.MultiDiGraph()
        graph.add_nodes_from(range(len(self._steps)))
        for step in (step for steps in self._steps for step in steps):
            if through_mines or not step.price.enters_mines:
                graph.add_edge(step.origin, step.to, mf=step.mf)
        return graph

    def _mf_to(self, goals: list[int]) -> Mapping[int, float]:
        backwards = self._graph.reverse(copy=False)
        return nx.multi_source_dijkstra_path_length(backwards, goals, weight="mf") if goals else {}

    def _is_interdicted(self, step: _Step) -> bool:
        target = entering(self._situation, self._places[step.origin], self._places[step.to], step.price)
        return bool(interdictors(self._situation, target))
