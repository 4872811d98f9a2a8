"""The one way that we run CP-SAT: with a time limit and a seed, and a result that says what was proved."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread

from ortools.sat.python import cp_model

from planner.progress import Clock, Progress
from rules.answers import Status
from rules.errors import RefereeError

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
    **parameters: float,
) -> Solved:
    """Solve `model` with one worker, so that a run which ends before its time limit can be repeated.

    `parameters` are CP-SAT's own. `max_deterministic_time` is a limit that ends a run at the same
    point on a fast machine and on a slow one.
    """
    solver = cp_model.CpSolver()
    usual = {"num_workers": 1, "random_seed": seed % 2**31, "catch_sigint_signal": False}
    limit = {"max_time_in_seconds": clock.left_s}
    for name, value in (usual | limit | parameters).items():
        setattr(solver.parameters, name, value)
    with _stopping(solver, clock.progress):
        status = solver.solve(model, _Reporter(clock.progress, wording) if wording else None)
    if status not in _STATUSES:
        raise RefereeError(f"the solver refused our model: {model.validate()}")
    sizes = len(model.proto.variables), len(model.proto.constraints)
    _log.info("%d variables, %d constraints: %s in %.2f s", *sizes, _STATUSES[status].name, solver.wall_time)
    return Solved(_STATUSES[status], solver)


class _Reporter(cp_model.CpSolverSolutionCallback):
    def __init__(self, progress: Progress, wording: Wording) -> None:
        super().__init__()
        self._progress, self._wording = progress, wording

    def on_solution_callback(self) -> None:
        self._progress.detail = self._wording(self.objective_value, self.best_objective_bound)


@contextmanager
def _stopping(solver: cp_model.CpSolver, progress: Progress) -> Iterator[None]:
    """Pass a stop on to the solver, which calls back only when it finds a solution."""
    done = Event()

    def watch() -> None:
        while not done.wait(_POLL_S):
            if progress.stopped:
                solver.stop_search()

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
