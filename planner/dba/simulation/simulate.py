"""The question "who wins this battle, and how often?", and any one of its games again."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean

from pydantic import Field

from planner.dba.simulation.series import Outcome, outcomes, series_of
from planner.progress import MOST_TIME_LIMIT_S, Clock, Progress
from planner.workers import Workers, all_cores
from rules.answers import Answer, Status
from rules.dba.battle import Battle
from rules.dba.bounds.history import History
from rules.dba.side import Role
from rules.errors import InputError
from rules.prose import counted, percent

USUAL_GAMES, MOST_GAMES, USUAL_SEED = 400, 100_000, 1
_GAMES_WORTH_A_CORE = 16  # Fewer are played before another process has loaded.
_Z = NormalDist().inv_cdf(0.975)


class Simulation(Answer):
    """The shares of `games` that each side won, from 0 to 1, with an automatic player on each side.

    `margin` is the 95% margin of the least certain share. `games` is fewer than `asked` after a stop or a time limit.
    `bounds` is the mean length of a game, and `outcomes` says how each ended, from game 1 on.
    """

    games: int
    defender: float
    invader: float
    undecided: float
    margin: float
    asked: int
    seed: int
    bounds: float
    outcomes: tuple[Outcome, ...] = Field(exclude=True, repr=False)

    @property
    def status(self) -> Status:
        return Status.FOUND


def simulate(
    battle: Battle,
    games: int = USUAL_GAMES,
    seed: int = USUAL_SEED,
    *,
    cores: int | None = None,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play a battle to its end many times, from the table as it stands, with an automatic player on each side.

    A seed gives the same games on any number of `cores`, which are by default all. At the time limit or a stop, the
    answer is that of the games so far.

    Raises
    ------
    InputError
        For 2.2, a side without elements, or a position that cannot be.
    """
    if not 1 <= games <= MOST_GAMES:
        raise InputError(f"the number of games is from 1 to {MOST_GAMES:,}, and cannot be {games}")
    if cores is not None and cores < 1:
        raise InputError(f"the number of cores is 1 or more, and cannot be {cores}")
    clock = Clock(time_limit_s, progress, usual_s=MOST_TIME_LIMIT_S)
    series = series_of(battle, seed)
    clock.progress.begin("Playing the battles")
    with Workers(min(cores or all_cores(), all_cores(), max(games // _GAMES_WORTH_A_CORE, 1))) as workers:
        (played,) = outcomes([series], range(1, games + 1), workers, clock)
    return simulation_of(played, games, seed)


def replay(battle: Battle, game: int, seed: int = USUAL_SEED) -> History:
    """One game of `simulate`, by its number from 1, with every action and its events."""
    if not 1 <= game <= MOST_GAMES:
        raise InputError(f"the games are numbered from 1 to {MOST_GAMES:,}, so there is no game {game}")
    return series_of(battle, seed).history(game)


def simulation_of(played: Sequence[Outcome], asked: int, seed: int) -> Simulation:
    games = len(played)
    wins = [sum(1 for one in played if one.winner is role) for role in (*Role, None)]
    defender, invader, undecided = (count / games for count in wins)
    widest = max(margin(count, games) for count in wins)
    return Simulation(
        summary=f"With automatic players, the defender won {percent(defender)} and the invader {percent(invader)}, "
        f"give or take {counted(max(round(100 * widest), 1), 'point')}, in {counted(games, 'battle')}.",
        games=games,
        defender=defender,
        invader=invader,
        undecided=undecided,
        margin=round(widest, 4),
        asked=asked,
        seed=seed,
        bounds=round(fmean(one.bound for one in played), 1),
        outcomes=tuple(played),
    )


def margin(wins: int, games: int) -> float:
    """From a share to the further end of its 95% Wilson interval. It is not 0 even if every game was won."""
    share, spread = wins / games, _Z**2 / games
    centre = (share + spread / 2) / (1 + spread)
    return abs(centre - share) + _Z * sqrt((share * (1 - share) + spread / 4) / games) / (1 + spread)
