"""The numbered games of one battle. A game's dice depend only on the seed and its number, wherever it is played."""

import gc
import json
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from planner.dba.battles import battle_data
from planner.dba.histories import history_of
from planner.dba.simulation.game import Game, Player, played
from planner.dba.simulation.luck import luck
from planner.dba.simulation.player.automatic import automatic_player
from planner.progress import Clock
from planner.workers import Workers
from rules.dba.battle import Battle
from rules.dba.bounds.history import History
from rules.dba.fighting.victory import losses, winner
from rules.dba.play.state import State
from rules.dba.side import Place, Role
from rules.errors import InputError

_GAMES_IN_A_TASK = 4


class Outcome(NamedTuple):
    """How a game ended."""

    winner: Role | None
    bound: int
    counts: tuple[int, int]  # towards defeat: the defender's, and then the invader's
    lost: tuple[int, ...]  # the ids of the elements that were destroyed
    luck: float = 0  # the elements that the dice gave the defender, where that was measured


class Series(NamedTuple):
    """A battle, its dice and its players, in a form that can be sent to a worker. Make one with `series_of`."""

    battle_json: str
    seed: int
    defender: Player
    invader: Player

    @property
    def start(self) -> History:
        return _opened(self.battle_json)

    def game(self, number: int) -> Game:
        return played(self.start.state, self.defender, self.invader, Random(f"{self.seed} {number}"))

    def outcome(self, number: int) -> Outcome:
        game = self.game(number)
        return outcome_of(game.state)._replace(luck=luck(game.events))

    def history(self, number: int) -> History:
        """A game with all its events, after those that the battle already had."""
        history = self.start
        for action in self.game(number).actions:
            history = history.then(action)
        return history


def series_of(
    battle: Battle, seed: int, defender: Player = automatic_player, invader: Player = automatic_player
) -> Series:
    """Raises `InputError` for a battle that cannot be played."""
    series = Series(json.dumps(battle_data(battle)), seed, defender, invader)
    state = series.start.state
    for role in Role:
        if not any(one.role is role and not one.civilian for one in state.elements):
            raise InputError(f"the {role} has no elements; deploy both armies first")
    return series


def outcomes(
    all_series: Sequence[Series], numbers: range, workers: Workers, clock: Clock | None = None
) -> list[list[Outcome]]:
    """The games with these numbers of each series.

    The series take turns, so when the clock runs out each has its first games, and about as many as the others.
    """
    found: list[list[Outcome]] = [[] for _ in all_series]
    starts = range(0, len(numbers), _GAMES_IN_A_TASK)
    tasks = [(series, numbers[start : start + _GAMES_IN_A_TASK]) for start in starts for series in all_series]
    so_far = 0
    for place, batch in enumerate(workers.map(_play, tasks)):
        found[place % len(all_series)] += batch
        so_far += len(batch)
        if clock:
            clock.progress.detail = f"{so_far} of {len(numbers) * len(all_series)}"
            if clock.out_of_time:
                break
    return found


def outcome_of(end: State) -> Outcome:
    lost = tuple(one.id for one in end.elements if one.place is Place.LOST)
    return Outcome(winner(end), end.bound, (losses(end, Role.DEFENDER), losses(end, Role.INVADER)), lost)


def _play(task: tuple[Series, range]) -> list[Outcome]:
    series, numbers = task
    found = [series.outcome(number) for number in numbers]
    gc.collect(0)  # A command turns the collector off, and thousands of games would fill the memory.
    return found


@lru_cache(64)
def _opened(battle_json: str) -> History:
    return history_of(Battle.model_validate_json(battle_json))
