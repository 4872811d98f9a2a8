"""The bound on risk makes a long way quicker to find, and changes none of its figures."""

import os
import random

import pytest

from planner.asl import route
from planner.asl.search import turns
from planner.asl.search.bounds import risk_bound
from planner.progress import Progress, stoppable
from tests.support.random_boards import WEATHER, random_board
from tests.support.random_counters import random_counters
from tests.support.tables import game, totals

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 10))
STACKS = ["squad", "squad, leader", "squad + 5pp", "squad + 4pp, leader", "squad + cx", "conscript, half-squad + 4pp"]


def figures(answer):
    return answer.found, answer.safety_exact, [(option.safety, *totals(option)) for option in answer.trade_off]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_bound_changes_no_figure_among_mines_and_other_counters(seed, monkeypatch):
    rng = random.Random(seed)
    board, names = random_board(rng)
    dry = [name for name in names if name not in board["terrain"].get("water", ())]
    start, *enemies = rng.sample(dry, 3)
    counters = random_counters(game(board).situation.map, rng, start)
    table = game(board, counters=counters, weather=rng.choice(WEATHER), enemies=enemies)
    stack, limits = rng.choice(STACKS), {"turns": 8, "advance": rng.random() < 0.7, "cx": rng.random() < 0.85}
    for target in (*rng.sample(dry, 3), "south"):
        monkeypatch.setattr(turns, "LONG_WAY_TURNS", 100)
        without = route(table, stack, start, target, safest=True, **limits)
        monkeypatch.setattr(turns, "LONG_WAY_TURNS", 1)
        assert figures(route(table, stack, start, target, safest=True, **limits)) == figures(without)


def test_a_stop_while_the_fire_is_weighed_gives_a_route_that_is_not_proved(monkeypatch):
    progress = Progress()
    monkeypatch.setattr(turns, "LONG_WAY_TURNS", 1)
    monkeypatch.setattr(risk_bound, "tell", lambda stage: progress.stop())
    with stoppable(progress):
        answer = route(game({"columns": 1, "rows": 14}, enemies=["A1"]), "squad", "A14", "A4", safest=True)
    assert (answer.found, answer.optimal) == (True, False)
    assert answer.summary.endswith("Not proved: the search was stopped.")
