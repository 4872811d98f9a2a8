"""What proofs rest on: a complete shortlist, a part of one, and a conflict must never rule out a plan that exists."""

from math import inf

import pytest

from planner.asl.force.bounds.corridors import corridors
from planner.asl.force.model.model import MasterProblem
from planner.asl.force.model.shortlist import part
from planner.asl.force.order.arrange import Subproblem
from planner.asl.force.problem.deadline import Deadline
from planner.asl.force.problem.problem import PlanProblem, Request
from planner.asl.force.search.horizon import Horizon
from planner.progress import Clock
from planner.solver import solve
from rules.asl.force.force import read_force
from rules.asl.movement.orders import Limits
from tests.planner.asl.force.forces import AMPLE_S, table, unit, weapon

# The squad needs its leader for all 14 hexes, so the best plan costs 2 × 28 half MF. Untightened, the bound
# counts only the squad's 28.
LED = {"units": [unit("S", "squad", "A1", "A15"), unit("L", "leader", "A1")]}


def horizon_of(turns, **fields):
    game, scenario = table(**fields)
    problem = PlanProblem(
        Request(game.situation, read_force(game.situation, scenario), Limits(turns), safest=False),
        Deadline(Clock(AMPLE_S)),
    )
    return problem, Horizon(problem, turns, corridors(problem, turns, lambda legs: None))


def best(problem, legs, conflicts=()):
    model = MasterProblem(problem, legs, conflicts, inf, sound=True)
    return model.solution(solve(model.cp, Clock(AMPLE_S)))


@pytest.mark.parametrize(("too_many", "lower_bound"), [(0, 28), (10_000, 56)], ids=["as it is", "tightened"])
def test_a_complete_list_keeps_a_plan_just_under_the_upper_bound(too_many, lower_bound):
    problem, horizon = horizon_of(2, **LED)
    assert best(problem, horizon.complete(56 + 1, 0, too_many)).cost == 56
    assert horizon.lower_bound == lower_bound


def test_tightening_alone_proves_that_nothing_is_cheaper():
    _, horizon = horizon_of(2, **LED)
    assert horizon.complete(56, 0, 10_000) is None
    assert horizon.lower_bound == 56


def test_a_part_keeps_all_who_could_help_and_nobody_else():
    units = [unit("Far", "squad", "A20", "A22"), unit("Carrier", "squad", "A1", "A8"), unit("L", "leader", "A1")]
    problem, horizon = horizon_of(1, units=units, weapons=[weapon("HMG", 4, "A1", "A8")])
    legs = part(problem, horizon.complete(inf, 0, 0), [3])
    assert legs.absent == {0}
    assert best(problem, legs).carriers == [(1,)]


def test_a_cut_adds_just_what_the_order_of_moving_costs():
    """Two squads fit beside the friend in A2, but the third of a led stack does not: all four pay 1 MF more."""
    units = [*(unit(f"S{n}", "squad", "A1", "A7") for n in range(3)), unit("L", "leader", "A1", "A7")]
    problem, horizon = horizon_of(1, units=units, friends=["A2=squad"])
    legs = horizon.complete(inf, 0, 0)
    hoped = best(problem, legs)
    _, conflicts = Subproblem(problem).arrange(hoped.trips[0], hoped.costs[0], (), tries=10_000)
    assert (hoped.cost, [conflict.proved for conflict in conflicts]) == (4 * 12, [True])  # 6 MF each
    assert best(problem, legs, conflicts).cost == 4 * 14
