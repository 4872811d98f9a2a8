"""Successive halving: every candidate plays a few tables, and the better half goes on to play more."""

from collections.abc import Callable, Sequence
from math import ceil, log2
from statistics import fmean
from typing import NamedTuple

from planner.dba.choices.trials import Result, Trial, play_trial
from planner.progress import Clock
from planner.workers import Workers
from rules.errors import InputError

MOST_CANDIDATES = 4
USUAL_TRIALS, MOST_TRIALS = 24, 2000
USUAL_TIME_LIMIT_S = 300
#: A candidate's estimate counts as much as this many tables that it has played.
_ESTIMATE_IN_TABLES = 1.5
_NO_ROOM = -4  # A table on which the armies cannot deploy counts as a heavy defeat.


class Standing(NamedTuple):
    """A candidate, by its place among those given, with its result on each table that it played."""

    candidate: int
    results: list[Result | None]

    @property
    def played(self) -> list[Result]:
        return [result for result in self.results if result]


class Ranking(NamedTuple):
    standings: list[Standing]  # the winner first
    is_complete: bool


def require_trials(trials: int) -> None:
    if not 1 <= trials <= MOST_TRIALS:
        raise InputError(f"the number of trials is from 1 to {MOST_TRIALS:,}, and cannot be {trials}")


def ranked(
    estimates: Sequence[float],
    trial: Callable[[int, int], Trial],
    trials: int,
    workers: Workers,
    clock: Clock,
    in_sets_of: int = 1,
) -> Ranking:
    """About so many `trials` are shared evenly among the rounds. `trial(candidate, table)` gives one of them.

    An estimate is the lead in losses that a candidate promises. A round's tables are a multiple of `in_sets_of`.
    When the clock runs out, those still in are compared on the tables that all of them have played.
    """
    left = [Standing(candidate, []) for candidate in range(len(estimates))]
    beaten: list[Standing] = []
    rounds, is_complete = ceil(log2(len(left))), True
    for number in range(1, rounds + 1):
        first = len(left[0].results)
        tables = range(first, first + in_sets_of * ceil(trials / rounds / len(left) / in_sets_of))
        turns = [(standing, trial(standing.candidate, table)) for table in tables for standing in left]
        clock.progress.begin(f"Round {number} of {rounds}, with {len(left)} choices")
        results = play_trials([each for _, each in turns], workers, clock)
        for (standing, _), result in zip(turns, results[: len(results) - len(results) % len(left)], strict=False):
            standing.results.append(result)
        left.sort(key=lambda standing: -_merit(standing.results, estimates[standing.candidate]))
        if len(results) < len(turns):
            is_complete = False
            break
        kept = ceil(len(left) / 2)
        left, beaten = left[:kept], left[kept:] + beaten
    return Ranking(left + beaten, is_complete)


def play_trials(trials: Sequence[Trial], workers: Workers, clock: Clock) -> list[Result | None]:
    """The first results, as many as there is time for."""
    results: list[Result | None] = []
    clock.progress.detail = f"0 of {len(trials)} tables played"
    for result in () if clock.out_of_time else workers.map(play_trial, trials):
        results.append(result)
        clock.progress.detail = f"{len(results)} of {len(trials)} tables played"
        if clock.out_of_time:
            break
    return results


def _merit(results: Sequence[Result | None], estimate: float) -> float:
    leads = [result.lead if result else _NO_ROOM for result in results]
    return fmean([estimate, *leads], [_ESTIMATE_IN_TABLES, *(1 for _ in leads)])
