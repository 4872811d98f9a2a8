"""Mixes of fewer splits, which are easier to prepare for."""

from collections.abc import Iterable

import numpy as np

from planner.oim.mixes.game import Game, Mixed
from planner.oim.mixes.matrix_game import equilibrium
from planner.oim.payoffs.branch_and_bound import Array
from planner.oim.splits.replies import TOLERANCE_PK
from planner.progress import Clock, OutOfTimeError, in_time
from rules.oim.splits.assignments import Assignments

SHORT_MIX = 6
_NEWCOMERS = 6  # the splits that are tried in each place of a short mix


def without_needless(game: Game, mixed: Mixed, clock: Clock) -> Mixed:
    """The same guarantee, without each split that can be spared."""
    for split in list(mixed.splits):
        rest = [each for each in mixed.splits if each != split]
        if clock.out_of_time or not 0 < len(rest) < len(mixed.splits):
            continue
        if equilibrium(game.scores(rest)).value > mixed.guarantee - TOLERANCE_PK:
            fewer = _best_of(game, rest, clock)
            mixed = fewer if fewer.guarantee > mixed.guarantee - TOLERANCE_PK else mixed
    return mixed


def short_mix(game: Game, mixed: Mixed, clock: Clock) -> Mixed:
    """Drop the split that is missed least until six are left, and then swap while that helps. This proves nothing."""
    likeliest = [mixed.splits[n] for n in np.argsort(mixed.weights)[-SHORT_MIX:]]
    best = _best_of(game, likeliest, clock)
    rows = [game.splits.index(split) for split in mixed.splits]
    try:
        while True:
            known, scores = len(game.plans), game.scores(game.splits)
            while len(rows) > SHORT_MIX:
                rows = _best_rows(scores, ([row for row in rows if row != gone] for gone in rows), clock)
            rows = _swapped(scores, rows, clock)
            best = max(best, _best_of(game, [game.splits[row] for row in rows], clock), key=lambda each: each.guarantee)
            if len(game.plans) == known:
                return best
    except OutOfTimeError:
        return best


def _best_of(game: Game, splits: list[Assignments], clock: Clock) -> Mixed:
    """The best chances for these splits, against every plan."""
    while True:
        known, solved = len(game.plans), equilibrium(game.scores(splits))
        mixed = game.answered(splits, solved.own)
        if mixed.guarantee > solved.value - TOLERANCE_PK or len(game.plans) == known or clock.out_of_time:
            return mixed


def _best_rows(scores: Array, choices: Iterable[list[int]], clock: Clock) -> list[int]:
    return max(in_time(choices, clock), key=lambda rows: equilibrium(scores[rows]).value)


def _swapped(scores: Array, rows: list[int], clock: Clock) -> list[int]:
    """Only a split that does well against the enemy's answer to these can help."""
    while True:
        value, _, enemy = equilibrium(scores[rows])
        newcomers = [row for row in np.argsort(-(scores @ enemy))[:_NEWCOMERS].tolist() if row not in rows]
        swaps = ([new if row == gone else row for row in rows] for new in newcomers for gone in rows)
        better = _best_rows(scores, [rows, *swaps], clock)
        if equilibrium(scores[better]).value < value + TOLERANCE_PK:
            return rows
        rows = better
