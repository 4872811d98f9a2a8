"""Finding the best of a few set-ups in few games, by successive halving. All of them meet the same dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, log2
from statistics import fmean

from planner.dba.simulation.series import Outcome, outcomes, series_of
from planner.progress import Clock
from planner.workers import Workers
from rules.dba.battle import Battle
from rules.dba.side import Role

#: The score tells as much about a set-up as so many games do.
_SCORE_IN_GAMES = 15


@dataclass
class Trial:
    """A battle with one of the set-ups in it. `forecast` is that set-up's score, in elements."""

    battle: Battle
    forecast: float
    played: list[Outcome] = field(default_factory=list)


def lead(outcome: Outcome, role: Role) -> float:
    """How far a side is ahead in the victory count, less its luck. That tells far more than who won."""
    defender, invader = outcome.counts
    earned = invader - defender - outcome.luck
    return earned if role is Role.DEFENDER else -earned


def ranked(trials: Sequence[Trial], role: Role, games: int, seed: int, workers: Workers, clock: Clock) -> list[Trial]:
    """The best first. Each round has an equal share of the games and of the time, and the better half go on."""
    running, beaten = list(trials), list[Trial]()
    rounds, first = ceil(log2(len(trials))), 1
    for number in range(rounds):
        if clock.out_of_time:
            break
        clock.progress.begin(f"Playing {len(running)} set-ups of the {role}, round {number + 1} of {rounds}")
        numbers = range(first, first + max(1, games // (rounds * len(running))))
        all_series = [series_of(trial.battle, seed) for trial in running]
        results = outcomes(all_series, numbers, workers, clock.share(1 / (rounds - number)))
        for trial, played in zip(running, results, strict=True):
            trial.played += played
        running, going_on, first = _best_first(running, role), ceil(len(running) / 2), numbers.stop
        running, beaten = running[:going_on], [*running[going_on:], *beaten]
    return [*running, *beaten]


def _best_first(trials: Sequence[Trial], role: Role) -> list[Trial]:
    """The more games a set-up has had, the more they count against its forecast."""
    usual_surprise = fmean(lead(one, role) - trial.forecast for trial in trials for one in trial.played)

    def estimate(trial: Trial) -> float:
        surprise = sum(lead(one, role) - trial.forecast - usual_surprise for one in trial.played)
        return trial.forecast + surprise / (len(trial.played) + _SCORE_IN_GAMES)

    return sorted(trials, key=estimate, reverse=True)
