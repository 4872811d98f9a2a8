"""The automatic player beats players without judgement, and what every player knows comes out of his battles.

These few games catch a player who has gone wrong. The benchmark measures the shares on many more.
"""

import os
from collections import Counter
from itertools import accumulate
from math import comb

import pytest

from planner.dba.simulation.plain_players import random_player, straight_ahead_player
from planner.dba.simulation.series import series_of
from planner.dba.simulation.simulate import margin
from rules.dba.bounds.actions import Combat
from rules.dba.fighting.events import Destroyed
from rules.dba.side import Role
from tests.support.dba_fights import square
from tests.support.dba_lines import MIXED, army, lines, wins, wins_against

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 1))
WOOD = square("wood", 0.5, 3, 14.5, 12)


def fewest_wins(share, games):
    """A player who wins this share of all his games wins fewer than this less than once in twenty samples."""
    chances = (comb(games, won) * share**won * (1 - share) ** (games - won) for won in range(games + 1))
    return next(won for won, at_most in enumerate(accumulate(chances)) if at_most >= 0.05)


@pytest.mark.parametrize(("other", "share", "games"), [(random_player, 0.95, 6), (straight_ahead_player, 0.65, 12)])
def test_it_beats_a_player_without_judgement(other, share, games):
    assert wins_against(other, lines(MIXED, MIXED), games * SEEDS) >= fewest_wins(share, games * SEEDS)


@pytest.mark.parametrize(
    ("stronger", "weaker", "features"),
    [
        pytest.param(army("3Kn"), army("4Ax"), [], id="knights ride down auxilia in the open"),
        pytest.param(army("3Ax", 6), army("Cv", 6), [WOOD], id="auxilia beat cavalry in bad going"),
        pytest.param(army("4Pk+4Pk", 6), army("Sp", 6), [], id="deep pikes beat a rank of spears"),
    ],
)
def test_the_better_troops_win_on_either_side(stronger, weaker, features):
    games = 4 * SEEDS
    defending = wins(lines(stronger, weaker, *features), games)[Role.DEFENDER]
    invading = wins(lines(weaker, stronger, *features), games)[Role.INVADER]
    assert defending + invading >= 0.7 * 2 * games


def test_knights_who_reach_bows_ride_down_more_than_they_lose():
    """At 3 against 4, a knight destroys the bows on 10 rolls of 36, and is destroyed on 4."""
    series, destroyed = series_of(lines(army("3Kn"), army("4Bw")), 1), Counter()
    for number in range(8 * SEEDS):
        history = series.history(number)
        combats = (step for action, step in zip(history.actions, history.steps, strict=True) if type(action) is Combat)
        destroyed.update(event.element.role for step in combats for event in step.events if type(event) is Destroyed)
    assert destroyed[Role.INVADER] > destroyed[Role.DEFENDER]


def test_a_mirrored_battle_is_about_even():
    games = 20 * SEEDS
    won = wins(lines(MIXED, MIXED), games)
    assert won[None] == 0
    assert abs(won[Role.DEFENDER] / games - 0.5) <= max(margin(games // 2, games), 0.1)
