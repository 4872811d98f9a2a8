"""How far each place is from some goals, in half MF. It steers the beam search, and proves nothing."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from planner.asl.force.problem.legs import Numbers
from planner.asl.force.problem.phases import Ground
from planner.asl.search.edges import Node, entry_edges
from planner.asl.search.graph import map_graph
from rules.asl.map.hexes import OffMap

Goals = tuple[int, ...]
#: A minefield is as long as any way round it, and a step that is too dear for the stack is a long way.
UNREACHABLE, MINEFIELD_HALF_MF, _TOO_DEAR_HALF_MF = 1 << 28, 1 << 12, 1 << 7
_BUCKET = 4


class Table(NamedTuple):
    """By place: its distance, and the least distance after at most one advance."""

    remaining: list[int]
    after_advance: list[int]


class Distances:
    """A minefield adds `mine_half_mf`, and a step above `dearest_half_mf` is shunned."""

    def __init__(self, ground: Ground, advance: bool, mine_half_mf: int, dearest_half_mf: int = UNREACHABLE) -> None:
        self.mine_half_mf, self._places = mine_half_mf, len(ground.places)
        self.shuns = mine_half_mf > 0 or dearest_half_mf < UNREACHABLE  # so a distance is more than its MF
        edges = [*map_graph(ground.situation).edges(data=True)]
        edges += [edge for at in ground.places if isinstance(at, OffMap) for edge in entry_edges(ground.situation, at)]
        numbers: dict[Node, int] = dict(ground.number.items())
        for node in map_graph(ground.situation):
            numbers.setdefault(node, len(numbers))
        rows = [
            (numbers[to], numbers[at], 2 * data["mf"], data["link"].price.enters_mines, data["link"].advance_mf or 0)
            for at, to, data in edges
        ]
        table = np.array(rows, np.int64).reshape(-1, 5)
        ends, self._origins, costs, mined, advance_mf = table[np.argsort(table[:, 0], kind="stable")].T
        mines = np.where(mined > 0, mine_half_mf, 0)
        self._costs = costs + mines + np.where(costs > dearest_half_mf, _TOO_DEAR_HALF_MF, 0)
        self._firsts = np.searchsorted(ends, np.arange(len(numbers) + 1))
        advances = (advance_mf > 0) & advance
        self._advances = self._origins[advances], ends[advances], mines[advances]
        self._tables: dict[Goals, Table] = {(): Table([0] * self._places, [0] * self._places)}

    def to(self, goals: Goals) -> Table:
        """With no goals, every place will do."""
        if goals not in self._tables:
            self.prepare([goals])
        return self._tables[goals]

    def prepare(self, wanted: Iterable[Goals]) -> None:
        """Work out many tables at once, which is much quicker than one by one."""
        new = [goals for goals in dict.fromkeys(wanted) if goals not in self._tables]
        origins, ends, mines = self._advances
        for goals, remaining in zip(new, self._delta_stepping(new) if new else (), strict=True):
            ahead = remaining.copy()
            np.minimum.at(ahead, origins, remaining[ends] + mines)
            self._tables[goals] = Table(remaining.tolist(), ahead.tolist())

    def _delta_stepping(self, wanted: list[Goals]) -> Numbers:
        """Dijkstra's algorithm backwards, a bucket of distances at a time. Each row has its own copy of the nodes."""
        size = len(self._firsts) - 1
        distances = np.full(len(wanted) * size, UNREACHABLE)
        pending = np.array([row * size + goal for row, goals in enumerate(wanted) for goal in goals])
        distances[pending] = 0
        while len(pending):
            due = distances[pending] < distances[pending].min() + _BUCKET
            settled = np.unique(pending[due])
            nodes = settled % size
            counts = self._firsts[nodes + 1] - self._firsts[nodes]
            edges = np.arange(counts.sum()) + np.repeat(self._firsts[nodes] - counts.cumsum() + counts, counts)
            origins = np.repeat(settled - nodes, counts) + self._origins[edges]
            offered = np.repeat(distances[settled], counts) + self._costs[edges]
            better = offered < distances[origins]
            np.minimum.at(distances, origins[better], offered[better])
            pending = np.append(pending[~due], origins[better])
        return distances.reshape(-1, size)[:, : self._places]
