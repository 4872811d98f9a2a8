"""Comparing a few choices by their trials, all on the same tables."""

from collections.abc import Callable, Sequence

from planner.dba.choices.trials import Result, Trial, play_trial
from planner.dba.halving import Candidate, Contest, Ranking, ranked
from planner.progress import Clock
from planner.workers import Workers
from rules.errors import InputError

MOST_CANDIDATES = 4
USUAL_TRIALS, MOST_TRIALS = 24, 2000
USUAL_TIME_LIMIT_S = 300
#: A candidate's estimate counts as much as this many tables that it has played.
_ESTIMATE_IN_TABLES = 1.5
_NO_ROOM = -4  # A table on which the armies cannot deploy counts as a heavy defeat.


def require_trials(trials: int) -> None:
    if not 1 <= trials <= MOST_TRIALS:
        raise InputError(f"the number of trials is from 1 to {MOST_TRIALS:,}, and cannot be {trials}")


def compared(
    estimates: Sequence[float],
    trial: Callable[[int, int], Trial],
    trials: int,
    workers: Workers,
    clock: Clock,
    in_sets_of: int = 1,
) -> Ranking[int, Result | None]:
    """The choices, by their places among the `estimates`. `trial(choice, table)` gives one of about so many `trials`.

    An estimate is the lead in losses that a choice promises. A round's tables are a multiple of `in_sets_of`.
    """

    def play(choices: Sequence[int], tables: range, own_time: Clock) -> list[list[Result | None]]:
        """A table counts only if there was time for every choice to play on it."""
        results = play_trials([trial(choice, table) for table in tables for choice in choices], workers, own_time)
        whole = len(results) - len(results) % len(choices)
        return [results[at : whole : len(choices)] for at in range(len(choices))]

    candidates = [Candidate[int, Result | None](choice, estimate) for choice, estimate in enumerate(estimates)]
    return ranked(candidates, Contest("choices", play, _lead, _ESTIMATE_IN_TABLES, in_sets_of), trials, clock)


def play_trials(trials: Sequence[Trial], workers: Workers, clock: Clock) -> list[Result | None]:
    """The first results, as many as there is time for."""
    results: list[Result | None] = []
    clock.progress.detail = f"0 of {len(trials)} tables played"
    if not clock.out_of_time:
        for result in workers.map(play_trial, trials):
            results.append(result)
            clock.progress.detail = f"{len(results)} of {len(trials)} tables played"
            if clock.out_of_time:
                break
    return results


def _lead(result: Result | None) -> float:
    return result.lead if result else _NO_ROOM
