"""A game of a few splits against a few plans, as a linear program."""

from typing import NamedTuple

import numpy as np
from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

from planner.oim.payoffs.branch_and_bound import Array
from rules.errors import RefereeError

_NO_CHANCE = 1e-9


class Equilibrium(NamedTuple):
    """The chance of each split and of each plan, and the score that neither side can better."""

    value: float
    own: Array
    enemy: Array


def equilibrium(scores: Array) -> Equilibrium:
    """`scores` are by split and plan. The enemy's chances are the program's dual values."""
    solver = pywraplp.Solver.CreateSolver("GLOP")
    chances = [solver.NumVar(0, solver.infinity(), "") for _ in scores]
    value = solver.NumVar(-solver.infinity(), solver.infinity(), "")
    plans = []
    for column in scores.T.tolist():
        plans.append(plan := solver.Constraint(0, solver.infinity()))
        plan.SetCoefficient(value, -1)
        for chance, score in zip(chances, column, strict=True):
            plan.SetCoefficient(chance, score)
    whole = solver.Constraint(1, 1)
    for chance in chances:
        whole.SetCoefficient(chance, 1)
    solver.Objective().SetCoefficient(value, 1)
    solver.Objective().SetMaximization()
    if solver.Solve() != pywraplp.Solver.OPTIMAL:
        raise RefereeError("the solver found no mix, though every such game has one")
    own, enemy = [chance.solution_value() for chance in chances], [abs(plan.dual_value()) for plan in plans]
    return Equilibrium(value.solution_value(), _chances(own), _chances(enemy))


def _chances(values: list[float]) -> Array:
    chances = np.array([value if value > _NO_CHANCE else 0 for value in values], dtype=float)
    chances /= chances.sum()
    return chances
