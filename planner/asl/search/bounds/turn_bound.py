"""Where a stack must be in each turn to reach its goals in time. The search drops every way that is not.

This is a search backwards from the goals, under looser rules: a hex is one node, a step between two hexes costs the
least that any does in the map graph, and an advance or a phase of one step may cost anything. So a way that is too
late here is too late indeed. Amounts of MF are whole half MF.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from planner.asl.search.double_time import DoubleTimeChoices
from planner.asl.search.edges import EdgeData
from planner.asl.search.graph import map_graph
from planner.asl.search.network.nodes import Nodes
from planner.asl.search.network.ranks import NEVER
from planner.asl.search.phase import Deadline
from rules.asl.map.cache import cache_by_map
from rules.asl.map.hexes import Hex, OffMap
from rules.asl.movement.orders import Limits
from rules.asl.movement.road_bonus import ROAD_BONUS, RoadBonus
from rules.asl.posts import Stand
from rules.asl.situation import Situation
from rules.asl.units import Members

_TOO_LATE = -1
_ALL_MF = 1 << 10  # more than any walk has
#: By hex number, the least cost of a step into it from each other hex.
_Steps = list[dict[int, int]]


class _HexGraph(NamedTuple):
    numbers: dict[Hex, int]
    country: _Steps
    road: _Steps  # those steps that earn or keep the road bonus


class _Turn(NamedTuple):
    """By hex number, the most MF that a walk may have spent there. `starts` are where the turn may begin."""

    country: list[int]
    road: list[int]
    starts: set[int]


class Bound:
    """In all of this, `turns` are left, this one included, and `tired` ended the one before CX."""

    def __init__(self, network: Nodes, goals: Sequence[Stand], choices: DoubleTimeChoices, limits: Limits) -> None:
        self._situation, self._choices, self._limits = network.situation, choices, limits
        self._graph = graph = _hex_graph(network.situation.without_friends)
        self._goals = {graph.numbers[hex] for goal in goals for hex in _hexes_of(network.situation, goal)}
        self._off_map = len(graph.numbers)  # where nobody is too late
        self.hexes = [self._off_map if isinstance(at, OffMap) else graph.numbers[at.hex] for at in network.nodes]
        self._turn, self._ends = cache(self._find_turn), cache(self._find_ends)

    def starts(self, tired: Members, turns: int) -> set[int]:
        """The numbers of the hexes from which the goals may be reached."""
        return self._turn(tired, turns).starts

    def deadline(self, tired: Members, turns: int) -> Deadline:
        turn = self._turn(tired, turns)
        return Deadline(self.hexes, turn.country, turn.road)

    def fewest_turns(self, start: Stand, tired: Members) -> int:
        """The most turns that are allowed, if even those are too few."""
        first = {self._graph.numbers[hex] for hex in _hexes_of(self._situation, start)}
        most = self._limits.turns
        return next((turns for turns in range(most) if not first.isdisjoint(self.starts(tired, turns))), most)

    def _find_turn(self, tired: Members, turns: int) -> _Turn:
        if turns == 0:
            late = [_TOO_LATE] * self._off_map + [NEVER]
            return _Turn(late, late, {*self._goals, self._off_map})
        graph, fewer = self._graph, self._turn(tired, turns - 1)
        turn = _Turn(fewer.country.copy(), fewer.road.copy(), fewer.starts.copy())
        for choice in reversed(self._choices.usable(tired if self._limits.cx else self._choices.everybody)):
            ends = self._ends(choice.runners, turns - 1) - self._ends(choice.runners, turns - 2)
            turn.starts.update(
                _spread(turn.country, ends, max(0, int(2 * choice.mf)), graph.country),
                _spread(turn.road, ends, max(0, int(2 * (choice.mf + ROAD_BONUS.mf))), graph.road),
                *(graph.country[hex] for hex in ends),
            )
        return turn

    def _find_ends(self, tired: Members, turns: int) -> set[int]:
        """The hexes where the Movement Phase before these turns may end."""
        if turns < 0:
            return set()
        starts = self.starts(tired, turns) - {self._off_map}
        if not self._limits.advance:
            return starts
        known = self._ends(tired, turns - 1)
        new = starts - self.starts(tired, turns - 1) if turns else starts
        return known.union(new, *(self._graph.country[hex] for hex in new))


def _spread(most_spent: list[int], ends: Iterable[int], allowance: int, steps: _Steps) -> list[int]:
    """Raise `most_spent` for the walks that come to these ends, by Dial's algorithm. Returns the hexes raised."""
    buckets: list[list[int]] = [[] for _ in range(allowance + 1)]
    buckets[allowance] = [hex for hex in ends if most_spent[hex] < allowance]
    for hex in buckets[allowance]:
        most_spent[hex] = allowance
    raised = []
    for spent in range(allowance, -1, -1):
        for hex in buckets[spent]:
            if most_spent[hex] == spent:
                raised.append(hex)
                for origin, cost in steps[hex].items():
                    if spent - cost > most_spent[origin]:
                        most_spent[origin] = spent - cost
                        buckets[spent - cost].append(origin)
    return raised


def _hexes_of(situation: Situation, stand: Stand) -> Iterable[Hex]:
    """Its hex, or those by which a stack enters or leaves the map."""
    place = situation.map.start(stand.name) if isinstance(stand, OffMap) and not stand.entries else stand
    return place.entries if isinstance(place, OffMap) else [place.hex]


@cache_by_map(4)
def _hex_graph(situation: Situation) -> _HexGraph:
    """A counter may make a step cheaper, as a trench does. An enemy never does."""
    bare = _bare(situation.bare)
    if not situation.counters:
        return bare
    unchanged = dict(map_graph(situation.bare).adjacency())
    graph = _HexGraph(bare.numbers, [*map(dict, bare.country)], [*map(dict, bare.road)])
    _add(graph, ((at, edges) for at, edges in map_graph(situation).adjacency() if edges is not unchanged.get(at)))
    return graph


@cache_by_map(4)
def _bare(situation: Situation) -> _HexGraph:
    numbers = {hex: number for number, hex in enumerate(situation.map.cells)}
    graph = _HexGraph(numbers, [{} for _ in numbers], [{} for _ in numbers])
    _add(graph, map_graph(situation).adjacency())
    return graph


def _add(graph: _HexGraph, adjacency: Iterable[tuple[Any, Mapping[Any, EdgeData]]]) -> None:
    numbers, country, road = graph
    for at, edges in adjacency:
        origin = numbers[at.hex]
        for to, data in edges.items():
            hex, link = numbers[to.hex], data["link"]
            cost = _ALL_MF if link.price.takes_all else int(2 * link.price.mf)
            if cost < country[hex].get(origin, NEVER):
                country[hex][origin] = cost
            if link.price.road_bonus is not RoadBonus.FORFEITS and cost < road[hex].get(origin, NEVER):
                road[hex][origin] = cost
