"""A plan that the referee has passed, with what it costs."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from planner.asl.force.phases import CX_COST, RISK_COST, RISK_SCALE, cost_of
from planner.asl.force.problem import PlanProblem
from planner.asl.search.risk import risk_of
from rules.answers import require_legal
from rules.asl.fire.attacks import no_effect
from rules.asl.fire.defensive_fire import turn_fire
from rules.asl.force.referee import ForceOrders, ForceTurn, plan_problems, play_plan


class Incumbent(NamedTuple):
    turns: list[ForceTurn]
    tracks: list[list[int]]  # for each mover, its place at the start and after each turn
    costs: list[int]  # for each unit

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
    tracks = [[start, *(number[turn.places[mover]] for turn in turns)] for mover, start in enumerate(problem.starts)]
    costs = [sum(map(problem.ground.standing, tracks[unit][1:-1])) for unit in problem.units]
    for turn in turns:
        for moved in turn.stacks:
            shots = turn_fire(situation, moved.turn, last=True).shots if problem.safest else ()
            cost = cost_of(risk_of(no_effect(shots), RISK_SCALE), int(2 * moved.turn.mf))
            for unit in moved.members:
                costs[unit] += cost + CX_COST if unit in turn.cx else cost
    return Incumbent(turns, tracks, costs)
