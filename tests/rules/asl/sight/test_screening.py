"""The quick first look at all the lines from one viewer drops none that is clear."""

import os
import random

import pytest

from planner.asl import Scenario, set_up
from rules.asl.fire.targets import corners
from rules.asl.map.hexes import DIRECTIONS
from rules.asl.map.terrain import Rim
from rules.asl.sight.views import seen_from, seen_within
from rules.asl.stack_notation import parse_stack
from tests.support.random_boards import WEATHER, random_board
from tests.support.tables import game, real_game

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 2))
SQUAD = parse_stack("squad")


def check(situation, rng, viewers):
    spots = list(situation.locations)
    for hex, cell in situation.map.cells.items():
        if cell.has_obstacle:
            spots += corners(hex, (side for side in DIRECTIONS if cell.lanes[side] in (Rim.CLEAR, Rim.WOODS)))
    for viewer in rng.sample(situation.locations, min(viewers, len(situation.locations))):
        within = rng.choice([3, 12, 40])
        near = [at for at in spots if 0 < at.hex.distance_to(viewer.hex) <= within]
        near += [at for at in situation.locations if at.hex == viewer.hex and at != viewer]
        screened = seen_within(situation, viewer, SQUAD, within, corners=True)
        assert screened == seen_from(situation, viewer, SQUAD, near), viewer


@pytest.mark.parametrize("seed", range(3 * SEEDS))
def test_on_a_random_board(seed):
    rng = random.Random(seed)
    table = game(random_board(rng)[0], weather=rng.choice(WEATHER), rules=rng.choice(["asl", "primer"]))
    check(table.situation, rng, 4)


@pytest.mark.parametrize("row", ["village", "hills:flip", "town"])
def test_on_a_sample_board(row):
    check(set_up(Scenario(boards=[row])).situation, random.Random(row), SEEDS)


@pytest.mark.parametrize("row", ["1", "2", "3"])
def test_on_a_real_board(real_boards, row):
    check(real_game(real_boards, row).situation, random.Random(row), SEEDS)
