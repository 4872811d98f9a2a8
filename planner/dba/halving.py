"""Successive halving: every candidate plays a little, and the better half goes on to play more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil, log2
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from planner.progress import Clock

Choice = TypeVar("Choice")
Result = TypeVar("Result")


@dataclass
class Candidate(Generic[Choice, Result]):
    """A choice, the lead in elements that is forecast for it, and the results of its turns so far."""

    choice: Choice
    forecast: float
    results: list[Result] = field(default_factory=list)


class Contest(NamedTuple, Generic[Choice, Result]):
    """How candidates are compared. A turn is a game or a table, and its number gives every candidate the same dice."""

    #: What the candidates are called, such as "choices".
    name: str
    #: The results of these turns for each choice, or of the first of them if the clock runs out.
    play: Callable[[Sequence[Choice], range, Clock], Sequence[Sequence[Result]]]
    lead: Callable[[Result], float]
    #: A forecast tells as much about a candidate as so many turns do.
    forecast_in_turns: float
    #: The turns of a round are a multiple of this.
    in_sets_of: int = 1


class Ranking(NamedTuple, Generic[Choice, Result]):
    candidates: list[Candidate[Choice, Result]]  # the winner first
    is_complete: bool


def ranked(
    candidates: Sequence[Candidate[Choice, Result]], contest: Contest[Choice, Result], turns: int, clock: Clock
) -> Ranking[Choice, Result]:
    """About so many `turns` are played in all. Each round has an equal share of them and of the time."""
    running = list(candidates)
    beaten: list[Candidate[Choice, Result]] = []
    rounds, first, is_complete = ceil(log2(len(running))), 0, True
    for number in range(rounds):
        if clock.out_of_time:
            return Ranking(_best_first(running, contest) + beaten, is_complete=False)
        clock.progress.begin(f"Playing {len(running)} {contest.name}, round {number + 1} of {rounds}")
        each = contest.in_sets_of * ceil(turns / rounds / len(running) / contest.in_sets_of)
        choices, own_time = [one.choice for one in running], clock.share(1 / (rounds - number))
        for candidate, results in zip(
            running, contest.play(choices, range(first, first + each), own_time), strict=True
        ):
            candidate.results += results
            is_complete = is_complete and len(results) == each
        running, going_on, first = _best_first(running, contest), ceil(len(running) / 2), first + each
        running, beaten = running[:going_on], running[going_on:] + beaten
    return Ranking(running + beaten, is_complete)


def _best_first(
    candidates: Sequence[Candidate[Choice, Result]], contest: Contest[Choice, Result]
) -> list[Candidate[Choice, Result]]:
    """The more turns a candidate has had, the more they count against its forecast."""

    def surprises(candidate: Candidate[Choice, Result]) -> list[float]:
        return [contest.lead(result) - candidate.forecast for result in candidate.results]

    usual_surprise = fmean([surprise for one in candidates for surprise in surprises(one)] or [0])

    def estimate(candidate: Candidate[Choice, Result]) -> float:
        own = surprises(candidate)
        return candidate.forecast + (sum(own) - len(own) * usual_surprise) / (len(own) + contest.forecast_in_turns)

    return sorted(candidates, key=estimate, reverse=True)
