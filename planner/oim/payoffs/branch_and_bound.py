"""One side's best choice of a force for each task, by branch and bound over arrays.

A case is one choice of the other side with one row of luck. What an option adds to a case is a few whole numbers, its
merits, in which more is never worse. Summed over the tasks, they give the case's PK from a table. Each of several
goals is the options' own points plus a weighted sum of those PK, and the least goal is to be made as great as it can.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.progress import Clock

Array = NDArray[Any]

_CELLS_AT_ONCE = 100_000  # keeps the arrays in the processor's cache
_NOISE = 1e-12


class Branches(NamedTuple):
    """One task's options, the cheapest first: `points` by option and goal, and `merits` by option, case and merit."""

    ps: Array
    points: Array
    merits: Array


class Objective(NamedTuple):
    """`table` has the PK of a case, at the sum of its merits times `strides`.

    The cases fall into equal runs, one for each goal in turn. `tally` has a row of weights for each such run.
    """

    table: Array
    strides: Array
    tally: Array


class Best(NamedTuple):
    """The option for each task, or None if nothing was found above the floor. No choice is worth over `bound`."""

    choice: tuple[int, ...] | None
    value: float
    bound: float

    @property
    def proved(self) -> bool:
        return self.bound <= self.value + _NOISE


class _Sums(NamedTuple):
    """Rows of points by goal, and of places in the table by case."""

    points: Array
    places: Array


def undominated(points: Array, merits: Array) -> Array:
    """The options that no earlier one matches in every point and merit. `merits` are by option, choice and luck."""
    flat = merits.reshape(len(points), -1)

    def matched(earlier: Array, later: Array) -> Array:
        return np.asarray((flat[earlier] >= flat[later]).all(axis=1) & (points[earlier] >= points[later]).all(axis=1))

    kept = np.arange(len(points))
    for step in (2, 1):  # most are matched by a near neighbour, which is quick to try
        kept = np.delete(kept, step + np.flatnonzero(matched(kept[:-step], kept[step:])))
    sums = np.vstack([points[kept].sum(axis=1), *(each[kept].sum(axis=(1, 2)) for each in np.moveaxis(merits, -1, 0))])
    later, earlier = np.nonzero(np.tril((sums[:, None] >= sums[..., None]).all(axis=0), -1))
    return np.delete(kept, later[matched(kept[earlier], kept[later])])


def best_choice(
    tasks: Sequence[Branches], objective: Objective, most_ps: int, clock: Clock, floor: float = -math.inf
) -> Best:
    """The best choice that is worth more than `floor`. With no floor there is a choice, however short the time."""
    spare = most_ps - sum(int(task.ps[0]) for task in tasks)
    if spare < 0:
        return Best(None, floor, floor)
    return _Search([task._replace(ps=task.ps - task.ps[0]) for task in tasks], objective, spare, clock, floor).run()


class _Search:
    """The tasks are chosen in turn, depth first and many branches at a time.

    A branch's bound gives it the best points and merits, one by one, that the other tasks could add with the PS left.
    """

    def __init__(self, tasks: Sequence[Branches], objective: Objective, spare: int, clock: Clock, floor: float) -> None:
        self._tasks, self._objective, self._spare, self._clock = tasks, objective, spare, clock
        self._places = [task.merits @ objective.strides for task in tasks]
        self._cases_of_a_goal = objective.tally.shape[1]
        self._rest = self._envelopes()
        self._choice: tuple[int, ...] | None = None
        self._value = self._unexplored = floor

    def run(self) -> Best:
        goals, cases = len(self._objective.tally), self._objective.tally.size
        nothing = _Sums(np.zeros((1, goals)), np.zeros((1, cases), dtype=np.int32))
        self._branch(np.zeros((1, 0), dtype=int), np.array([self._spare]), nothing)
        return Best(self._choice, self._value, max(self._value, self._unexplored))

    def _envelopes(self) -> list[_Sums]:
        """For each task, the most that the tasks after it can add, by the PS that are left."""
        rows, last = self._spare + 1, self._tasks[-1]
        points = np.zeros((rows, last.points.shape[1]))
        merits = np.zeros((rows, *last.merits.shape[1:]), dtype=last.merits.dtype)
        envelopes = [_Sums(points, merits @ self._objective.strides)]
        for task in reversed(self._tasks[1:]):
            points, merits = with_task(points, task.ps, task.points), with_task(merits, task.ps, task.merits)
            envelopes.insert(0, _Sums(points, merits @ self._objective.strides))
        return envelopes

    def _branch(self, chosen: Array, spare: Array, sums: _Sums) -> None:
        depth = chosen.shape[1]
        task = self._tasks[depth]
        parents, options, bounds = self._children(depth, spare, sums)
        if not len(bounds):
            return
        if depth + 1 == len(self._tasks):
            top = bounds.argmax()
            self._choice, self._value = (*chosen[parents[top]].tolist(), int(options[top])), float(bounds[top])
            return
        waiting = np.argsort(-bounds, kind="stable")
        at_once, most_at_once = 1, 1 + _CELLS_AT_ONCE // (self._cases_of_a_goal * len(self._tasks[depth + 1].ps))
        while len(waiting := waiting[bounds[waiting] > self._value + _NOISE]):
            if self._value > -math.inf and self._clock.out_of_time:
                self._unexplored = max(self._unexplored, float(bounds[waiting[0]]))
                return
            some, waiting = waiting[:at_once], waiting[at_once:]
            parent, option = parents[some], options[some]
            further = _Sums(
                sums.points[parent] + task.points[option], sums.places[parent] + self._places[depth][option]
            )
            self._branch(np.column_stack([chosen[parent], option]), spare[parent] - task.ps[option], further)
            at_once = min(4 * at_once, most_at_once)

    def _children(self, depth: int, spare: Array, sums: _Sums) -> tuple[Array, Array, Array]:
        """Each pair of a branch and a next option that might beat the best so far, with its bound.

        The goals are taken a few at a time, as the first few rule out most of the pairs.
        """
        task, rest, objective = self._tasks[depth], self._rest[depth], self._objective
        parents, options = np.nonzero(spare[:, None] >= task.ps)
        bounds, start = np.full(len(parents), math.inf), 0
        while start < len(objective.tally) and len(bounds):
            goals = slice(start, 2 * start + 1)
            cases = slice(goals.start * self._cases_of_a_goal, goals.stop * self._cases_of_a_goal)
            points = sums.points[parents, goals] + task.points[options, goals]
            places = sums.places[parents, cases] + self._places[depth][options, cases]
            if depth + 1 < len(self._tasks):
                left = spare[parents] - task.ps[options]
                points += rest.points[left, goals]
                places += rest.places[left, cases]
            by_goal = objective.table.take(places).reshape(*points.shape, -1)
            points += np.einsum("bgc,gc->bg", by_goal, objective.tally[goals])
            bounds = np.minimum(bounds, points.min(axis=1))
            alive = bounds > self._value + _NOISE
            parents, options, bounds, start = parents[alive], options[alive], bounds[alive], goals.stop
        return parents, options, bounds


def with_task(before: Array, ps: Array, values: Array) -> Array:
    """The most that each number can reach, by the PS that are left, once a task with these options is added.

    `ps` are what each option costs beyond the first, which is the cheapest.
    """
    best: Array = before + values[0]
    for cost, value in zip(ps[1:].tolist(), values[1:], strict=True):
        if cost < len(best):
            np.maximum(best[cost:], before[: len(best) - cost] + value, out=best[cost:])
    return best
