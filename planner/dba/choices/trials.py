"""A trial: a table is rolled, both armies deploy on it, and automatic players fight a few battles."""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from planner.dba.deployment.by_play.trials import lead
from planner.dba.deployment.deploy import deploy
from planner.dba.refusals import NoBattlefieldError, NoDeploymentError
from planner.dba.simulation.series import series_of
from planner.dba.simulation.simulate import margin
from planner.dba.terrain.battlefields import battlefield
from planner.dba.terrain.request import MOST_SEED, Request
from rules.dba.armies.army import Army, ArmyText, read_army
from rules.dba.editions import Edition
from rules.dba.side import Role
from rules.errors import InputError
from rules.models import Model

GAMES_ON_A_TABLE = 10


class Trial(NamedTuple):
    """The request's seed gives both the table and the dice. The result is that of the army in this `role`."""

    request: Request
    defender: ArmyText
    invader: ArmyText
    role: Role


class Result(NamedTuple):
    """`lead` is the mean of the enemy's losses less our own and less our luck. It varies less than the wins do."""

    wins: int
    games: int
    lead: float


class Record(Model):
    """The share of `games` that were won, from 0 to 1. Its 95% `margin` allows for the luck of the tables too."""

    won: float
    margin: float
    games: int
    tables: int


def table_seed(*names: object) -> int:
    """A seed that no table of the player's is likely to have, and that differs with the `names`."""
    return Random(" ".join(map(str, names))).randrange(MOST_SEED)


def play_trial(trial: Trial) -> Result | None:
    """Nothing, if the table leaves an army no room."""
    defender, invader = (read_army(text, Edition.V3) for text in (trial.defender, trial.invader))
    try:
        series = series_of(deploy(battlefield(trial.request), defender, invader), trial.request.seed or 0)
    except (NoBattlefieldError, NoDeploymentError):
        return None
    ends = [series.outcome(number) for number in range(1, GAMES_ON_A_TABLE + 1)]
    wins = sum(end.winner is trial.role for end in ends)
    return Result(wins, len(ends), fmean(lead(end, trial.role) for end in ends))


def record_of(trials: Sequence[Result | None]) -> Record | None:
    """The games on one table are alike, so the margin is that of the tables, unless that of the games is wider."""
    results = [result for result in trials if result]
    if not results:
        return None
    wins, games = sum(one.wins for one in results), sum(one.games for one in results)
    shares = [one.wins / one.games for one in results]
    widest = max(margin(wins, games), margin_of_mean(shares)) if len(shares) > 1 else 1
    return Record(won=round(wins / games, 4), margin=round(min(widest, 1), 4), games=games, tables=len(results))


def margin_of_mean(values: Sequence[float]) -> float:
    """At 95%, with Student's t from a series that is right to 2% for three values or more."""
    freedom = len(values) - 1
    t = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3 + 1.59 / freedom**4
    return t * stdev(values) / sqrt(len(values))


def require_playable(what: str, edition: Edition, armies: Mapping[str, Army]) -> None:
    """Refuse 2.2, and an army that is not legal. The keys are what the armies are called in a message."""
    if edition is not Edition.V3:
        raise InputError(f"{what} by playing the battle, which we do only for DBA 3.0, and not for {edition}")
    for name, army in armies.items():
        if army.fault:
            raise InputError(f"{army.name or name} cannot be played, as {army.fault}")
