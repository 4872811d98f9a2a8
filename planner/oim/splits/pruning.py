"""Work done before the solver starts: a good split to beat, and the options that provably cannot match it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, cycle

import numpy as np
from numpy.typing import NDArray

from planner.oim.payoffs.branch_and_bound import with_task
from planner.oim.splits.options import Ints, Options, Rank, Scorer, Shape, shape_of
from planner.progress import Clock
from rules.oim.splits.assignments import Assignments

_PAIRS_AT_ONCE = 500  # keeps the arrays in the processor's cache
_WORTHWHILE_CUT = 0.9


def climb(
    scorer: Scorer, tasks: Sequence[Options], split: Assignments, barred: Sequence[Shape], clock: Clock
) -> Assignments:
    """Choose two tasks afresh at a time while that helps, keeping out of the `barred` shapes. This proves nothing."""
    pairs = list(combinations(range(len(tasks)), 2))
    if shape_of(split) in barred:  # the first step decides which shape the climb explores, so take the best
        ways_out = (_best_with_pair(scorer, tasks, split, pair, barred, clock) for pair in pairs)
        split = max((way for way in ways_out if way != split), key=partial(scorer.rank, tasks), default=split)
    unchanged = 0
    for pair in cycle(pairs):
        better = _best_with_pair(scorer, tasks, split, pair, barred, clock)
        unchanged = unchanged + 1 if better == split else 1
        split = better
        if unchanged == len(pairs) or clock.out_of_time:
            break
    return split


def pruned(scorer: Scorer, tasks: Sequence[Options], to_match: Rank, clock: Clock) -> list[Options]:
    """The options that are left when each is dropped that is in no split of rank `to_match` or better.

    For two tasks, each pair of options is given the best merits, one by one, that the other tasks could add with the
    PS that remain. No real split does better, so an option none of whose pairs then ranks high enough can go.
    """
    tasks = list(tasks)
    while True:
        before = sum(len(options.forces) for options in tasks)
        for first, second in combinations(range(len(tasks)), 2):
            if clock.out_of_time or not all(options.forces for options in tasks):
                return tasks
            others = [options for number, options in enumerate(tasks) if number not in (first, second)]
            least, best = _envelope(others, scorer.outlook.ps, tasks[first].merits.shape[1], clock)
            spare = scorer.outlook.ps - least - tasks[first].ps[:, None] - tasks[second].ps
            alive = spare >= 0
            for rows, columns, merits in _pairs(tasks[first], tasks[second], alive, clock):
                worst, overall = scorer.ranks(merits + best[spare[rows, columns]])
                alive[rows, columns] = (worst > to_match[0]) | ((worst == to_match[0]) & (overall >= to_match[1]))
            tasks[first] = tasks[first].only(np.flatnonzero(alive.any(axis=1)))
            tasks[second] = tasks[second].only(np.flatnonzero(alive.any(axis=0)))
        if sum(len(options.forces) for options in tasks) >= _WORTHWHILE_CUT * before:
            return tasks


def upper_bound(scorer: Scorer, tasks: Sequence[Options], clock: Clock) -> int:
    """A value of the first goal that no split exceeds."""
    worst, overall = scorer.ranks(_envelope(tasks, scorer.outlook.ps, tasks[0].merits.shape[1], clock)[1][-1])
    return int(worst if scorer.outlook.cautious else overall)


def _envelope(tasks: Sequence[Options], most_ps: int, width: int, clock: Clock) -> tuple[int, Ints]:
    """The least PS that `tasks` take, and for each number of PS beyond that the most that each merit can reach."""
    least = sum(int(options.ps[0]) for options in tasks)
    best = np.zeros((max(most_ps - least, 0) + 1, width), dtype=np.int64)
    for options in tasks:
        if clock.out_of_time:  # a looser bound, as if each option cost the least
            best += options.merits.max(axis=0)
        else:
            best = with_task(best, options.ps - options.ps[0], options.merits)
    return least, best


def _pairs(
    first: Options, second: Options, allowed: NDArray[np.bool], clock: Clock
) -> Iterator[tuple[Ints, Ints, Ints]]:
    """The `allowed` pairs of options, some at a time, with their summed merits, for as long as there is time."""
    rows, columns = np.nonzero(allowed)
    for start in range(0, len(rows), _PAIRS_AT_ONCE):
        if clock.out_of_time:
            return
        some = slice(start, start + _PAIRS_AT_ONCE)
        yield rows[some], columns[some], first.merits[rows[some]] + second.merits[columns[some]]


def _best_with_pair(
    scorer: Scorer,
    tasks: Sequence[Options],
    split: Assignments,
    pair: tuple[int, int],
    barred: Sequence[Shape],
    clock: Clock,
) -> Assignments:
    first, second = pair
    others = [number for number in range(len(tasks)) if number not in pair]
    allowed = tasks[first].ps[:, None] + tasks[second].ps <= scorer.outlook.ps - sum(split[n].ps for n in others)
    for shape in barred:
        if all(shape[number] is split[number].kind for number in others):
            down, across = ([force.kind is shape[n] for force in tasks[n].forces] for n in pair)
            allowed &= ~np.outer(down, across)
    rest = sum(tasks[number].merits[tasks[number].forces.index(split[number])] for number in others)
    best = list(split)
    top = None if shape_of(split) in barred else scorer.rank(tasks, split)
    for rows, columns, merits in _pairs(tasks[first], tasks[second], allowed, clock):
        worst, overall = scorer.ranks(merits + rest)
        at = np.lexsort((overall, worst))[-1]
        if top is None or (worst[at], overall[at]) > top:
            top = int(worst[at]), int(overall[at])
            best[first], best[second] = tasks[first].forces[rows[at]], tasks[second].forces[columns[at]]
    return tuple(best)
