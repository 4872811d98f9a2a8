"""Stacks that fan out, and the chance that stacks arrive. The board is one open column."""

import numpy as np
import pytest
from ortools.sat.python.cp_model import CpModel

from planner.asl import plan, route
from planner.asl.force.model.variables import UnitTurn
from planner.asl.force.problem.phases import MOST_RISK, RISK_COST
from tests.planner.asl.force.forces import AMPLE_S, planned, table, unit
from tests.support.tables import totals


def test_one_leader_takes_two_squads_and_each_goes_to_its_own_hex():
    """Only with him do they have the 6 MF for A7. Then one stays, one goes on, and he goes back."""
    units = [unit(f"S{row}", "squad", "A1", f"A{row}") for row in (7, 8)]
    answer = planned(units=[*units, unit("L", "leader", "A1", "A6")])
    [stack] = answer.plan[0].stacks
    assert (totals(answer), answer.optimal, stack.end, stack.advance) == ((1, 0, 3 * 6 + 2), True, "A7", None)
    assert {part.units: part.end for part in stack.fans_out} == {("S7",): "A7", ("S8",): "A8", ("L",): "A6"}


def test_a_unit_that_advances_without_its_leader_has_no_bonus():
    """Rubble costs 3, which is all that a conscript has alone."""
    board, conscript = {"terrain": {"rubble": ["A7"]}}, unit("C", "conscript", "A1", "A7")
    together, apart = (planned(board, units=[conscript, unit("L", "leader", "A1", to)], turns=1) for to in ("A7", "A6"))
    assert (totals(together), totals(apart)) == ((1, 0, 2 * 8), (1, 1, 8 + 5))
    assert "makes C CX" in apart.plan[0].stacks[0].notes[-1]


def test_the_chance_of_arriving_is_the_product_of_the_routes_chances():
    """Each has just the MF for its way, so it goes as its route does."""
    units = [unit("Far", "4-6-7", "A1", "A11"), unit("Near", "4-4-7", "A24", "A14")]
    game, scenario = table(units=units, enemies=["A12=2-4-7"], cx=False)
    answer = plan(game, scenario, time_limit_s=AMPLE_S)
    [far] = [stack for stack in answer.plan[0].stacks if stack.units == ("Far",)]
    alone = [route(game, each["unit"], each["at"], each["to"], cx=False).arrives for each in units]
    assert 0 < alone[0] < 1
    assert far.arrives_from_here == pytest.approx(alone[0])
    assert far.arrives > far.arrives_from_here
    assert answer.arrives == pytest.approx(alone[0] * alone[1])


def test_without_enemies_there_is_no_chance_to_give():
    assert planned(units=[unit("S", "squad", "A1", "A3")]).arrives is None


def test_very_many_legs_that_are_sure_to_be_hit_do_not_overflow_the_solver():
    model, turn = CpModel(), UnitTurn.__new__(UnitTurn)
    turn._model, turn._taken = model, [model.new_bool_var("") for _ in range(20_000)]
    model.minimize(turn._cost(np.full(20_000, MOST_RISK * RISK_COST + 1)))
    assert model.validate() == ""
