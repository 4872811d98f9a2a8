"""The Benders loop: solve the master problem over a shortlist, solve the subproblem, add its cuts, and solve again."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import count
from math import ceil, inf
from typing import Any, NamedTuple

from planner.asl.force.model.cuts import Conflict, MasterSolution, Trip, crowd
from planner.asl.force.model.model import MasterProblem
from planner.asl.force.model.shortlist import Shortlist
from planner.asl.force.order.arrange import Subproblem
from planner.asl.force.problem.legs import Fan
from planner.asl.force.problem.phases import CX_COST, RISK_COST, RISK_SCALE, cost_of
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.force.search.horizon import Horizon
from planner.asl.search.network.risk import risk_of
from planner.solver import Solved, solve, solve_each
from rules.answers import Status, require_legal
from rules.asl.fire.attacks import no_effect
from rules.asl.fire.defensive_fire import turn_fire
from rules.asl.force.referee import ForceOrders, ForceTurn, plan_problems, play_plan
from rules.errors import RefereeError

# Each level of effort doubles the solver's work and the tries at an order of moving.
_WORK, _TRIES = 0.25, 400
_PROOF_FACTOR = 3
_REPAIRS, _PROOF_REPAIRS = 3, 12  # of solutions that the order of moving spoils
_TIDYING_S = 0.3  # even when time is up
_FELLOW_TRACKS = 3  # whose stops a unit may share when the plan is tidied
_SOLVER: dict[str, Any] = {
    "absolute_gap_limit": 0,
    "linearization_level": 2,
    "cp_model_probing_level": 0,
    "max_presolve_iterations": 1,
}


class Incumbent(NamedTuple):
    """A plan that the referee has passed, with what it costs."""

    turns: list[ForceTurn]
    tracks: list[list[int]]  # for each mover, its place at the start and after each turn
    costs: list[int]  # for each unit
    fans: list[Fan]

    @property
    def cost(self) -> int:
        return sum(self.costs)

    @property
    def rank(self) -> tuple[int, int, int]:
        return self.cost // RISK_COST, len(self.turns), self.cost

    def upper_bound(self, turns: int) -> int:
        """A plan of so many turns is better than this one if it costs less than this."""
        if turns == len(self.turns):
            return self.cost
        as_safe = self.cost // RISK_COST * RISK_COST  # a slower plan must be safer, and a quicker one only as safe
        return as_safe + RISK_COST if turns < len(self.turns) else as_safe


def refereed(problem: PlanProblem, orders: Sequence[ForceOrders]) -> Incumbent:
    """Replay a plan, and drop the turns after everything has arrived."""
    situation, force, limits, _ = problem.request
    turns = play_plan(situation, force, orders)
    require_legal(plan_problems(situation, force, turns, limits), "our plan")
    end = next(end for end in count() if not any(plan_problems(situation, force, turns[:end], limits)))
    turns, number = turns[:end], problem.ground.number
    tracks = [[start, *(number[turn.stands[mover]] for turn in turns)] for mover, start in enumerate(problem.starts)]
    costs = [sum(map(problem.ground.standing, tracks[unit][1:-1])) for unit in problem.units]
    fans: list[Fan] = []
    for done, turn in enumerate(turns):
        for moved in turn.stacks:
            shots = turn_fire(situation, moved.turn, last=True).shots if problem.safest else ()
            for members, _, _, played, _ in moved.ends:
                mines = sum(1 for step in (*played.steps, played.advance) if step and step.price.enters_mines)
                cost = cost_of(risk_of(no_effect(shots), RISK_SCALE), int(2 * played.mf))
                cost += mines * problem.ground.mine_cost
                for unit in members:
                    costs[unit] += cost + CX_COST if unit in turn.cx else cost
            if moved.parts:
                fans.append((tracks[moved.members[0]][done], tuple(number[part.turn.stands] for part in moved.parts)))
    return Incumbent(turns, tracks, costs, fans)


class Benders:
    """It keeps the incumbent, which is the best plan so far, and the conflicts that the cuts are made from."""

    def __init__(self, problem: PlanProblem) -> None:
        self.problem, self.deadline = problem, problem.deadline
        self.incumbent: Incumbent | None = None
        self.deadline.has_plan = False
        self.level = 0
        self._subproblem = Subproblem(problem)
        self._conflicts: dict[tuple[Trip, ...], Conflict] = {}

    def upper_bound(self, turns: int) -> float:
        """A plan of so many turns is better than the best so far if it costs less than this."""
        return self.incumbent.upper_bound(turns) if self.incumbent else inf

    def offer(self, orders: Sequence[ForceOrders], ties: bool = False) -> Incumbent:
        """Referee a plan, and keep it if it is the best so far, or with `ties` as good."""
        plan, best = refereed(self.problem, orders), self.incumbent
        if not best or plan.rank < best.rank or (ties and plan.rank == best.rank):
            self.incumbent, self.deadline.has_plan = plan, True
        return plan

    def attempt_each(self, horizon: Horizon, samples: Iterable[Shortlist | None]) -> None:
        """Try one sample after another until the incumbent is bettered. Other cores solve the next ones ahead.

        Each first model has only what was known at the outset, so the number of cores changes no result.
        """
        before, conflicts = self.incumbent, list(self._conflicts.values())
        given = conflicts, self.upper_bound(horizon.turns), False, self._fans
        models = ((legs, MasterProblem(self.problem, legs, *given)) for legs in samples if legs)
        jobs = (((legs, model), model.cp) for legs, model in models)
        work = _WORK * 2**self.level
        with closing(solve_each(jobs, self.deadline.clock, max_deterministic_time=work, **_SOLVER)) as results:
            for (legs, model), solved in results:
                self.attempt(horizon, legs, (model, solved))
                if self.incumbent is not before:
                    return

    def attempt(
        self, horizon: Horizon, legs: Shortlist | None, first: tuple[MasterProblem, Solved] | None = None
    ) -> MasterSolution | None:
        """The last solution that was found. Only a complete shortlist raises the horizon's lower bound."""
        sound, repairs, solution = bool(legs and legs.complete), 0.0, None
        while legs and horizon.lower_bound < (upper_bound := self.upper_bound(horizon.turns)):
            if first:
                (model, solved), first = first, None
            else:
                model = self._model(legs, upper_bound, sound)
                solved = self._solve(model, _WORK * 2**self.level * (_PROOF_FACTOR if sound else 1))
            solution = model.solution(solved) if solved.found else None
            if sound:
                horizon.lower_bound = max(horizon.lower_bound, self._bound(solved, solution, upper_bound))
            known = set() if sound else {crowd(self.problem, s) for s in self._conflicts.values() if not s.is_one_group}
            conflicts = self._carry_out(solution) if solution and not legs.absent else []
            best = self.incumbent if self.problem.has_every_leg else None
            if best and len(best.turns) == horizon.turns and best.cost < horizon.lower_bound:
                raise RefereeError("the referee found a plan cheaper than our bound allows")
            sound &= solved.optimal and all(conflict.proved for conflict in conflicts)
            repairs += 1 / (_PROOF_REPAIRS << self.level) if sound else 1 / _REPAIRS
            if all(crowd(self.problem, conflict) in known for conflict in conflicts) or repairs > 1:
                break
        return solution

    def refute(self, horizon: Horizon, legs: Shortlist | None) -> None:
        """Close the horizon if these legs, which are all that some part of the force could use, allow no plan."""
        if legs:
            model = MasterProblem(self.problem, legs, [], inf, sound=True)
            model.cp.minimize(0)
        if not legs or self._solve(model, _WORK * 2**self.level * _PROOF_FACTOR).status is Status.IMPOSSIBLE:
            horizon.lower_bound = self.upper_bound(horizon.turns)

    def tidy(self) -> None:
        """Among plans that are as good, look for one in which fewer stacks part and fewer weapons change hands."""
        if not ((best := self.incumbent) and best.turns):
            return
        self.deadline.allow(_TIDYING_S)
        fellows = [
            sorted((other for other in best.tracks if other[0] == track[0]), key=partial(_apart, track))
            for track in best.tracks
        ]
        for most in (_FELLOW_TRACKS, 1):
            legs = [self.problem.legs.along(*list(dict.fromkeys(map(tuple, tracks)))[:most]) for tracks in fellows]
            for mover, track in enumerate(best.tracks):
                legs[mover][-1] = legs[mover][-1][self.problem.legs.all.end[legs[mover][-1]] == track[-1]]
            model = self._model(Shortlist(legs, 0), best.cost + 1, sound=True)
            model.prefer_simple_orders()
            if (solved := self._solve(model, _WORK)).optimal:
                self._carry_out(model.solution(solved), ties=True)
            if self.incumbent is not best:
                return

    @property
    def _fans(self) -> list[Fan]:
        return self.incumbent.fans if self.incumbent else []

    def _model(self, legs: Shortlist, upper_bound: float, sound: bool) -> MasterProblem:
        return MasterProblem(self.problem, legs, list(self._conflicts.values()), upper_bound, sound, self._fans)

    def _solve(self, model: MasterProblem, work: float) -> Solved:
        self.deadline.check()
        return solve(model.cp, self.deadline.clock, max_deterministic_time=work, **_SOLVER)

    def _bound(self, solved: Solved, solution: MasterSolution | None, upper_bound: float) -> float:
        if solved.status is Status.IMPOSSIBLE:
            return upper_bound
        if solution and solved.optimal:
            return solution.cost
        if self.problem.safest:  # the solver's bound is a float, too coarse for a cost with a risk in it
            return 0
        return min(upper_bound, ceil(solved.solver.best_objective_bound - 0.01))

    def _carry_out(self, solution: MasterSolution, ties: bool = False) -> list[Conflict]:
        """Keep the solution's plan if it is the best so far. Returns what cost more than the model thought."""
        turns = zip(solution.trips, solution.costs, solution.carriers, strict=True)
        arranged = [self._subproblem.arrange(*turn, tries=_TRIES << self.level) for turn in turns]
        conflicts = [conflict for _, some in arranged for conflict in some]
        self._conflicts |= {conflict.trips: conflict for conflict in conflicts}
        orders = [orders for orders, _ in arranged if orders]
        if len(orders) == len(arranged) and self.offer(orders, ties).cost > solution.cost and not conflicts:
            raise RefereeError("the referee found our plan dearer than our model says")
        return conflicts


def _apart(track: Sequence[int], other: Sequence[int]) -> tuple[bool, int]:
    """Whether two tracks end apart, and after how many turns they are apart."""
    return track[-1] != other[-1], sum(one != two for one, two in zip(track, other, strict=True))
