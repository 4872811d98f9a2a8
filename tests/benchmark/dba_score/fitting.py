"""The worths that best forecast the defender's lead: a ridge regression towards our guesses.

The limits are applied after the fit. They overstate what a blunder costs against the automatic player, so a fit within
them would bend the other worths to make up for that.
"""

import csv
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from planner.dba.deployment.scoring.criteria import WORTHS_FILE, Criterion
from tests.benchmark.dba_score.training import GAMES, Measured

Vector = NDArray[np.float64]

# What the score does not explain, as standard deviations in elements: of a pairing, and of a whole matchup.
_PAIRING_NOISE, _MATCHUP_NOISE = 0.8, 0.75
_FIRST_BOUND = 0, 50  # a constant for being the defender: its guess and spread
_FOLDS = 5
#: Each of these is the same fight as its partner, seen from the other side.
_MIRRORED = (
    (Criterion.KILLS, Criterion.LOSSES),
    (Criterion.SHOTS, Criterion.UNDER_FIRE),
    (Criterion.KILLS_AT_LARGE, Criterion.LOSSES_AT_LARGE),
)
_GUESS, _SPREAD = np.array([*((one.guess, one.spread) for one in Criterion), _FIRST_BOUND]).T


def fit(matchups: Sequence[Measured]) -> str:
    """Write the worths, and say how well they forecast matchups that were left out of a fit."""
    fitted, covariance = _fitted(matchups)
    both = _for_both_sides()
    worths, margins = both @ fitted, 1.96 * np.sqrt(np.diag(both @ covariance @ both.T))
    with WORTHS_FILE.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(("criterion", "points", "margin", "at_limit"))
        for at, criterion in enumerate(Criterion):
            points = criterion.limited(worths[at])
            at_limit = "no" if points == worths[at] else "yes"
            table.writerow((criterion.name.lower(), f"{points:.1f}", f"{margins[at]:.1f}", at_limit))
    folds = [_fitted([one for at, one in enumerate(matchups) if at % _FOLDS != fold])[0] for fold in range(_FOLDS)]
    opinions = {
        "no score": [0 * _GUESS] * len(matchups),
        "our guesses": [_GUESS] * len(matchups),
        "the fit, before its limits": [folds[at % _FOLDS] for at in range(len(matchups))],
    }
    lines = [f"{len(matchups)} matchups, {GAMES * sum(len(one.leads) for one in matchups)} games."]
    dice = np.sqrt(np.mean([one.variance for one in matchups]))
    lines.append(f"The dice alone put a pairing's lead off by {dice:.3f}.")
    for name, opinion in opinions.items():
        errors = [one.leads - _design(one) @ own for one, own in zip(matchups, opinion, strict=True)]
        between, within = np.std([one.mean() for one in errors]), np.sqrt(np.mean([one.var(ddof=1) for one in errors]))
        lines.append(f"With {name}, a matchup's lead is off by {between:.2f}, and a pairing within it by {within:.3f}.")
    return "\n".join(lines)


def _for_both_sides() -> Vector:
    """The matrix from the fitted worths to those of a set-up's score, which has only its own side's measures.

    The lead is fitted to ours less the enemy's, and a fight is in both. So a set-up must also be credited with what it
    takes from his.
    """
    both = np.eye(len(_GUESS))
    for ours, his in _MIRRORED:
        both[ours.value, his.value] -= 1
        both[his.value, ours.value] -= 1
    for pushes in (Criterion.PUSHES, Criterion.PUSHES_AT_LARGE):  # What we gain of these, he loses.
        both[pushes.value, pushes.value] += 1
    for support in (Criterion.REAR_SUPPORT, Criterion.FLANK_SUPPORT):  # It lessens his kills and adds to his losses.
        both[support.value, [Criterion.KILLS.value, Criterion.LOSSES.value]] += 0.5, -0.5
    return both


def _design(matchup: Measured) -> Vector:
    """In elements for each point."""
    return np.column_stack([matchup.amounts, np.ones(len(matchup.leads))]) / 100


def _fitted(matchups: Sequence[Measured]) -> tuple[Vector, Vector]:
    """The likeliest worths, and their covariance. Pairings of a matchup share an error."""
    precision, pull = np.diag(_SPREAD**-2.0), _GUESS / _SPREAD**2
    for matchup in matchups:
        design = _design(matchup)
        trust = np.linalg.inv((_PAIRING_NOISE**2 + matchup.variance) * np.eye(len(design)) + _MATCHUP_NOISE**2)
        precision += design.T @ trust @ design
        pull += design.T @ trust @ matchup.leads
    return np.linalg.solve(precision, pull), np.linalg.inv(precision)
