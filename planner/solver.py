"""The one way that we run CP-SAT: with a time limit and a seed, and a result that says what was proved."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread
from typing import Any, TypeVar

from ortools.sat.python import cp_model

from planner.progress import Clock, Progress
from planner.workers import all_cores
from rules.answers import Status
from rules.errors import RefereeError

T = TypeVar("T")

_log = logging.getLogger(__name__)
_POLL_S = 0.05

#: Words for the objective value of the best solution so far and for the solver's bound.
Wording = Callable[[float, float], str]


_STATUSES = {
    cp_model.OPTIMAL: Status.PROVED,
    cp_model.FEASIBLE: Status.FOUND,
    cp_model.INFEASIBLE: Status.IMPOSSIBLE,
    cp_model.UNKNOWN: Status.UNDECIDED,
}


@dataclass(frozen=True)
class Solved:
    """What a run established. Values, the objective and its bound are read from `solver`."""

    status: Status
    solver: cp_model.CpSolver

    @property
    def found(self) -> bool:
        return self.status.found

    @property
    def optimal(self) -> bool:
        return self.status is Status.PROVED

    def value(self, expression: cp_model.LinearExprT) -> int:
        return self.solver.value(expression)


def solve(
    model: cp_model.CpModel,
    clock: Clock,
    *,
    seed: int = 0,
    wording: Wording | None = None,
    dropped: Event | None = None,
    **parameters: float,
) -> Solved:
    """Solve `model` with one worker, so that a run which ends before its time limit can be repeated.

    `parameters` are CP-SAT's own. `max_deterministic_time` is a limit that ends a run at the same
    point on a fast machine and on a slow one. The run also ends when `dropped` is set.
    """
    solver = cp_model.CpSolver()
    usual = {"num_workers": 1, "random_seed": seed % 2**31, "catch_sigint_signal": False}
    limit = {"max_time_in_seconds": clock.left_s}
    for name, value in (usual | limit | parameters).items():
        setattr(solver.parameters, name, value)
    with _stopping(solver, lambda: clock.progress.stopped or bool(dropped and dropped.is_set())):
        status = solver.solve(model, _Reporter(clock.progress, wording) if wording else None)
    if status not in _STATUSES:
        raise RefereeError(f"the solver refused our model: {model.validate()}")
    sizes = len(model.proto.variables), len(model.proto.constraints)
    _log.info("%d variables, %d constraints: %s in %.2f s", *sizes, _STATUSES[status].name, solver.wall_time)
    return Solved(_STATUSES[status], solver)


def solve_each(
    jobs: Iterable[tuple[T, cp_model.CpModel]], clock: Clock, **parameters: Any
) -> Generator[tuple[T, Solved], None, None]:
    """Solve one model on each core. The results come in the order of the `jobs`, just as on one core.

    Closing the generator ends the runs that were begun ahead.
    """
    running: deque[tuple[T, Future[Solved]]] = deque()
    dropped, most = Event(), all_cores()
    with ThreadPoolExecutor(most) as threads:
        try:
            for job, model in jobs:
                running.append((job, threads.submit(solve, model, clock, dropped=dropped, **parameters)))
                while running and (len(running) == most or running[0][1].done()):
                    first, result = running.popleft()
                    yield first, result.result()
            for job, result in running:
                yield job, result.result()
        finally:
            dropped.set()


class _Reporter(cp_model.CpSolverSolutionCallback):
    def __init__(self, progress: Progress, wording: Wording) -> None:
        super().__init__()
        self._progress, self._wording = progress, wording

    def on_solution_callback(self) -> None:
        self._progress.detail = self._wording(self.objective_value, self.best_objective_bound)


@contextmanager
def _stopping(solver: cp_model.CpSolver, stopped: Callable[[], bool]) -> Iterator[None]:
    """Pass a stop on to the solver, which calls back only when it finds a solution."""
    done = Event()

    def watch() -> None:
        while not done.wait(_POLL_S):
            if stopped():
                solver.stop_search()

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
