"""The shares, their margin, and the same games on any number of cores."""

import os
import time
from random import Random

import pytest

from planner.dba import InputError, simulate
from planner.dba.histories import battle_of, history_of
from planner.dba.simulation.luck import luck
from planner.dba.simulation.series import outcome_of, outcomes, series_of
from planner.dba.simulation.simulate import margin, replay
from planner.progress import start
from planner.workers import Workers
from rules.dba.play.state import Phase
from rules.dba.side import Role
from tests.support import dba_fights
from tests.support.dba_lines import army, lines
from tests.support.dba_random_battles import random_battle
from tests.support.tasks import process_after

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 4))
SKIRMISH = lines(army("3Kn", 5), army("3Wb", 5), apart=3)


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    # The Wilson interval of 220 of 400 is 0.501 to 0.598, and that of 0 of n ends at 3.84 / (n + 3.84).
    [(220, 400, 0.049), (0, 400, 0.0095), (10, 10, 0.2775)],
)
def test_the_margin_reaches_the_further_end_of_the_wilson_interval(wins, games, expected):
    assert margin(wins, games) == pytest.approx(expected, abs=2e-4)


def test_the_shares_are_those_of_the_games_and_each_game_can_be_replayed():
    answer = simulate(SKIRMISH, 6, seed=3)
    games = [replay(SKIRMISH, game, 3) for game in range(1, 7)]
    ends = [outcome_of(game.state) for game in games]
    told = [[event for step in game.steps for event in step.events] for game in games]
    assert list(answer.outcomes) == [end._replace(luck=luck(events)) for end, events in zip(ends, told, strict=True)]
    assert len(set(ends)) > 1
    shares = [sum(end.winner is role for end in ends) / 6 for role in (*Role, None)]
    assert [answer.defender, answer.invader, answer.undecided] == shares
    assert simulate(SKIRMISH, 6, seed=4).outcomes != answer.outcomes


def test_a_worker_plays_the_same_games_as_we_do():
    series = series_of(SKIRMISH, 5)
    with Workers(1) as alone:
        expected = outcomes([series], range(16), alone)
    with Workers(2) as workers:
        deadline = time.monotonic() + 60
        while set(workers.map(process_after, [0.02] * 4)) == {os.getpid()}:
            assert time.monotonic() < deadline, "no worker has joined in"
        assert outcomes([series], range(16), workers) == expected


def test_a_stop_from_another_thread_gives_the_first_games():
    future, progress = start(lambda progress: simulate(SKIRMISH, 10_000, cores=1, progress=progress))
    while not progress.detail and not future.done():
        time.sleep(0.01)
    progress.stop()
    answer = future.result(60)
    assert 0 < answer.games < answer.asked == 10_000
    assert answer.outcomes[:4] == simulate(SKIRMISH, 4).outcomes


@pytest.mark.parametrize("seed", range(SEEDS))
def test_any_troops_on_any_terrain_are_played_to_an_end_that_the_referee_accepts_from_a_file(seed):
    history = replay(random_battle(Random(seed)), 1, seed)
    assert history.state.phase is Phase.OVER
    assert outcome_of(history_of(battle_of(history)).state) == outcome_of(history.state)


def test_a_battle_under_way_is_played_on_from_where_it_stands():
    """The invader has lost four, and nothing can reach the defender in what is left of the bound."""
    battle = dba_fights.battle("Cv* 7 1", "Cv* 7 14," + ",".join(["Sp lost"] * 4), bound=9, to_move="defender")
    answer = simulate(battle, 2)
    assert (answer.defender, answer.bounds) == (1, 9)


def test_armies_that_cannot_lose_four_elements_leave_it_undecided():
    assert simulate(dba_fights.battle("Sp* 7 1", "Sp* 7 14"), 1).undecided == 1


@pytest.mark.parametrize(
    ("change", "games", "cores", "words"),
    [
        ({}, 0, None, "games is from 1"),
        ({}, 1, 0, "cores is 1 or more"),
        ({"invader": SKIRMISH.invader.model_copy(update={"elements": ()})}, 1, None, "the invader has no elements"),
    ],
)
def test_what_cannot_be_played_is_refused(change, games, cores, words):
    with pytest.raises(InputError, match=words):
        simulate(SKIRMISH.model_copy(update=change), games, cores=cores)
