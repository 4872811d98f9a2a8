"""Random restarts of the drafts' local search, one on each further core.

What they find depends on the machine, so it is taken only when the time is up. A search that ends before its limit
gives the same plan with them as without.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import count
from random import randrange

from planner.asl.force.direct.drafts import Draft, Drafter
from planner.asl.force.direct.tours import Team
from planner.asl.force.problem.deadline import Deadline
from planner.asl.force.problem.problem import PlanProblem
from planner.progress import MOST_TIME_LIMIT_S, Clock
from planner.workers import Workers, all_cores

_LEAST_MOVERS = 16  # a smaller force keeps the cores busy with the solver
_LEAST_S = 3  # for a process to load, and to lay out the map
_MOST_CORES = 8  # each holds a map of its own
_MOST_DRAFTS = 1000
_PATIENCE, _STATES = 100, 20_000  # in the first round; each further round has as much again


@contextmanager
def restarts(problem: PlanProblem, teams: list[Team], is_needed: bool) -> Iterator[Callable[[], Draft | None]]:
    """They run within this, from the starting stacks' `teams`. It gives a function for their best draft so far."""
    if not is_needed or len(problem.starts) < _LEAST_MOVERS or problem.deadline.clock.left_s < _LEAST_S:
        yield lambda: None
        return
    with Workers(min(all_cores(), _MOST_CORES)) as workers:
        request = problem.request._replace(situation=replace(problem.situation))  # without what it has cached
        drafts = workers.in_background(next_draft, [pickle.dumps((request, teams))] * _MOST_DRAFTS)
        yield lambda: min(drafts(), key=lambda draft: draft.rank, default=None)


def next_draft(asked: bytes) -> Draft:
    """A better draft than this process has given so far. It seeks one until it is ended."""
    return next(_drafts(asked))


@cache
def _drafts(asked: bytes) -> Iterator[Draft]:
    request, teams = pickle.loads(asked)
    drafter = Drafter(PlanProblem(request, Deadline(Clock(MOST_TIME_LIMIT_S))), seed=randrange(1, 1 << 30))
    yield from drafter.first(teams)
    for rounds in count(1):
        yield from drafter.better(_PATIENCE * rounds, _STATES * rounds)
