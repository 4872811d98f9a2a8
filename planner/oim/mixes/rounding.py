"""Sharing the 36 rolls of two dice among the splits of a mix, so that the guarantee loses least."""

import numpy as np
from ortools.sat.python import cp_model

from planner.oim.mixes.double_oracle import Bounded
from planner.oim.mixes.game import Game, Mixed
from planner.oim.payoffs.branch_and_bound import Array
from planner.oim.splits.replies import TOLERANCE_PK
from planner.progress import Clock
from planner.solver import solve
from rules.answers import Status
from rules.oim.splits.battle_estimate import LUCK_ROWS
from rules.oim.splits.dice import ROLLS

_EFFORT = 0.5  # in CP-SAT's own measure of time, so that each machine gives the same table
_STEPS_IN_A_PK = len(LUCK_ROWS) * len(ROLLS)  # a table's score is a whole number of these


def for_dice(game: Game, mixed: Mixed, clock: Clock) -> Bounded:
    """The weights are numbers of rolls. The table that is best against the plans so far meets its best reply."""
    best, effort = game.answered(mixed.splits, _nearest(np.array(mixed.weights))), _EFFORT
    while effort > 0 and not clock.out_of_time:
        model = cp_model.CpModel()
        counts = [model.new_int_var(0, len(ROLLS), "") for _ in mixed.splits]
        model.add(sum(counts) == len(ROLLS))
        scores = np.rint(game.scores(mixed.splits) * len(LUCK_ROWS)).astype(int)
        to_beat = round(best.guarantee * _STEPS_IN_A_PK)
        worst = model.new_int_var(to_beat + 1, max(to_beat + 1, int(scores.max()) * len(ROLLS)), "")
        for column in scores.T.tolist():
            model.add(cp_model.LinearExpr.weighted_sum(counts, column) >= worst)
        model.maximize(worst)
        solved = solve(model, clock, max_deterministic_time=effort, cp_model_presolve=False, max_num_cuts=0)
        effort -= solved.solver.deterministic_time
        if solved.status is Status.IMPOSSIBLE:
            return Bounded(best, best.guarantee)
        if not solved.found:
            break
        table = game.answered(mixed.splits, [solved.value(count) for count in counts])
        best = max(best, table, key=lambda each: each.guarantee)
        if solved.optimal and best.guarantee > solved.value(worst) / _STEPS_IN_A_PK - TOLERANCE_PK:
            return Bounded(best, best.guarantee)
        if not table.reply.proved:
            break
    return Bounded(best, np.inf)


def _nearest(weights: Array) -> Array:
    """By the largest remainders."""
    exact = len(ROLLS) * weights / weights.sum()
    counts: Array = np.floor(exact)
    counts[np.argsort(counts - exact, kind="stable")[: len(ROLLS) - int(counts.sum())]] += 1
    return counts
