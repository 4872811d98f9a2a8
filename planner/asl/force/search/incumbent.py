"""A plan that the referee has passed, with what it costs."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.asl.force.phases import CX_COST, RISK_COST, RISK_SCALE, cost_of
from planner.asl.force.problem import PlanProblem
from planner.asl.search.risk import risk_of
from rules.asl.fire.attacks import no_effect
from rules.asl.fire.defensive_fire import turn_fire
from rules.asl.force.referee import ForceOrders, ForceTurn, plan_problems, play_plan
from rules.errors import RefereeError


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
        return (self.cost // RISK_COST + (turns < len(self.turns))) * RISK_COST


def refereed(problem: PlanProblem, orders: Sequence[ForceOrders]) -> Incumbent:
    """Replay a plan, and drop the turns after everything has arrived."""
    situation, force, limits, _ = problem.request
    turns = play_plan(situation, force, orders)
    if faults := plan_problems(situation, force, turns, limits):
        raise RefereeError(f"the referee rejected our plan: {'; '.join(faults)}")
    turns = next(
        turns[:end] for end in range(len(turns) + 1) if not plan_problems(situation, force, turns[:end], limits)
    )
    tracks = [
        [start, *(problem.ground.number[turn.places[mover]] for turn in turns)]
        for mover, start in enumerate(problem.starts)
    ]
    costs = [sum(map(problem.ground.standing, tracks[unit][1:-1])) for unit in problem.units]
    for turn in turns:
        for moved in turn.stacks:
            shots = turn_fire(situation, moved.turn, last=True).shots if problem.safest else ()
            cost = cost_of(risk_of(no_effect(shots), RISK_SCALE), int(2 * moved.turn.mf))
            for unit in moved.members:
                costs[unit] += cost + CX_COST * (unit in turn.cx)
    return Incumbent(turns, tracks, costs)
