"""One attempt at a better plan: solve over a shortlist, find the order of moving, and learn from what that costs."""

from collections.abc import Sequence
from functools import partial
from math import ceil, inf
from typing import Any

from planner.asl.force.bounds import Horizon
from planner.asl.force.model.cuts import Conflict, MasterSolution, Trip, crowd
from planner.asl.force.model.model import PlanModel
from planner.asl.force.model.shortlist import Shortlist
from planner.asl.force.order.arrange import Traffic
from planner.asl.force.problem import PlanProblem
from planner.asl.force.search.first_plan import March, convoy
from planner.asl.force.search.incumbent import Found, refereed
from planner.progress import Clock
from planner.solver import Solved, solve
from rules.answers import Status
from rules.errors import RefereeError

# Each level of effort doubles the solver's work and the tries at an order of moving.
_WORK, _TRIES = 0.25, 400
_PROOF_FACTOR = 3
_REPAIRS, _PROOF_REPAIRS = 3, 12  # of sketches that the order of moving spoils
_TIDYING_S = 0.3  # even when time is up
_FELLOW_TRACKS = 3  # whose stops a unit may share when the plan is tidied
_SOLVER: dict[str, Any] = {
    "absolute_gap_limit": 0,
    "linearization_level": 2,
    "cp_model_probing_level": 0,
    "max_presolve_iterations": 1,
}


class Attempts:
    """It keeps the best plan so far."""

    def __init__(self, task: PlanProblem, clock: Clock) -> None:
        self.task, self.clock = task, clock
        self.best: Found | None = None
        self.level = 0
        self._traffic = Traffic(task)
        self._snags: dict[tuple[Trip, ...], Conflict] = {}

    @property
    def out_of_time(self) -> bool:
        return self._clock_now.out_of_time

    @property
    def _clock_now(self) -> Clock:
        return self.clock if self.best else self.clock.with_grace()

    def ceiling(self, turns: int) -> float:
        """A plan of so many turns is better than the best so far if it costs less than this."""
        return self.best.ceiling(turns) if self.best else inf

    def start_from(self, marches: Sequence[March]) -> None:
        if marches and (orders := convoy(self.task, self._traffic, marches)):
            self.best = refereed(self.task, orders)

    def attempt(self, horizon: Horizon, legs: Shortlist | None) -> MasterSolution | None:
        """The last sketch that was found. Only a complete shortlist raises the horizon's floor."""
        sound, repairs, sketch = bool(legs and legs.complete), 0.0, None
        while legs and not self.out_of_time and horizon.floor < (ceiling := self.ceiling(horizon.turns)):
            model = PlanModel(self.task, legs, list(self._snags.values()), ceiling, sound)
            solved = self._solve(model, _WORK * 2**self.level * (_PROOF_FACTOR if sound else 1))
            sketch = model.sketch(solved) if solved.found else None
            if sound:
                horizon.floor = max(horizon.floor, self._bound(solved, sketch, ceiling))
            known = set() if sound else {crowd(self.task, s) for s in self._snags.values() if len(s.routes) > 1}
            snags = self._carry_out(sketch) if sketch and not legs.absent else []
            if self.best and len(self.best.turns) == horizon.turns and self.best.cost < horizon.floor:
                raise RefereeError("the referee found a plan cheaper than our bound allows")
            sound &= solved.optimal and all(snag.proved for snag in snags)
            repairs += 1 / (_PROOF_REPAIRS << self.level) if sound else 1 / _REPAIRS
            if all(crowd(self.task, snag) in known for snag in snags) or repairs > 1:
                break
        return sketch

    def refute(self, horizon: Horizon, legs: Shortlist | None) -> None:
        """Close the horizon if these legs, which are all that some part of the force could use, allow no plan."""
        if legs:
            model = PlanModel(self.task, legs, [], inf, sound=True)
            model.cp.minimize(0)
        if not legs or self._solve(model, _WORK * 2**self.level * _PROOF_FACTOR).status is Status.IMPOSSIBLE:
            horizon.floor = self.ceiling(horizon.turns)

    def tidy(self) -> None:
        """Among plans that are as good, look for one in which fewer stacks part and fewer weapons change hands."""
        if not ((best := self.best) and best.turns):
            return
        fellows = [
            sorted((other for other in best.tracks if other[0] == track[0]), key=partial(_apart, track))
            for track in best.tracks
        ]
        for count in (_FELLOW_TRACKS, 1):
            legs = [self.task.legs.along(*list(dict.fromkeys(map(tuple, tracks)))[:count]) for tracks in fellows]
            for errand, track in enumerate(best.tracks):
                legs[errand][-1] = legs[errand][-1][self.task.legs.all.end[legs[errand][-1]] == track[-1]]
            model = PlanModel(self.task, Shortlist(legs, 0), list(self._snags.values()), best.cost + 1, True)
            model.prefer_simple_orders()
            tidying = Clock(max(_TIDYING_S, self.clock.left_s))
            if (solved := solve(model.cp, tidying, **_SOLVER, max_deterministic_time=_WORK)).optimal:
                self._carry_out(model.sketch(solved), ties=True)
            if self.best is not best:
                return

    def _solve(self, model: PlanModel, work: float) -> Solved:
        return solve(model.cp, self._clock_now, max_deterministic_time=work, **_SOLVER)

    def _bound(self, solved: Solved, sketch: MasterSolution | None, ceiling: float) -> float:
        if solved.status is Status.IMPOSSIBLE:
            return ceiling
        if sketch and solved.optimal:
            return sketch.cost
        if self.task.safest:  # the solver's bound is a float, too coarse for a cost with a risk in it
            return 0
        return min(ceiling, ceil(solved.solver.best_objective_bound - 0.01))

    def _carry_out(self, sketch: MasterSolution, ties: bool = False) -> list[Conflict]:
        """Keep the sketch's plan if it is the best so far. Returns what cost more than the model thought."""
        turns = zip(sketch.trips, sketch.costs, sketch.carriers, strict=True)
        arranged = [self._traffic.arrange(*turn, tries=_TRIES << self.level) for turn in turns]
        snags = [snag for _, some in arranged for snag in some]
        self._snags |= {snag.trips: snag for snag in snags}
        if len(orders := [orders for orders, _ in arranged if orders]) == len(arranged):
            found = refereed(self.task, orders)
            if found.cost > sketch.cost and not snags:
                raise RefereeError("the referee found our plan dearer than our model says")
            if not self.best or found.rank < self.best.rank or (ties and found.rank == self.best.rank):
                self.best = found
        return snags


def _apart(track: Sequence[int], other: Sequence[int]) -> tuple[bool, int]:
    """Whether two tracks end apart, and after how many turns they are apart."""
    return track[-1] != other[-1], sum(one != two for one, two in zip(track, other, strict=True))
