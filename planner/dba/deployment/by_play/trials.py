"""Finding the best of a few set-ups in few games. All of them meet the same dice."""

from collections.abc import Sequence
from functools import partial

from planner.dba.halving import Candidate, Contest, ranked
from planner.dba.simulation.series import Outcome, outcomes, series_of
from planner.progress import Clock
from planner.workers import Workers
from rules.dba.battle import Battle
from rules.dba.side import Role

#: The score tells as much about a set-up as so many games do.
_SCORE_IN_GAMES = 15

#: A battle with one of the set-ups in it. The forecast is that set-up's score, in elements.
Trial = Candidate[Battle, Outcome]


def lead(outcome: Outcome, role: Role) -> float:
    """How far a side is ahead in the victory count, less its luck. That tells far more than who won."""
    defender, invader = outcome.counts
    earned = invader - defender - outcome.luck
    return earned if role is Role.DEFENDER else -earned


def best_first(
    trials: Sequence[Trial], role: Role, games: int, seed: int, workers: Workers, clock: Clock
) -> list[Trial]:
    def play(battles: Sequence[Battle], turns: range, own_time: Clock) -> list[list[Outcome]]:
        numbers = range(turns.start + 1, turns.stop + 1)
        return outcomes([series_of(battle, seed) for battle in battles], numbers, workers, own_time)

    contest = Contest(f"set-ups of the {role}", play, partial(lead, role=role), _SCORE_IN_GAMES)
    return ranked(trials, contest, games, clock).candidates
