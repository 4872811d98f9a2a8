"""The search against brute force, on seeded random small boards."""

import os
import random

import pytest

from planner.asl import reach, route
from rules.asl.stack_notation import parse_stack
from tests.support.brute_force import BruteForce
from tests.support.random_boards import WEATHER, random_board
from tests.support.tables import game, totals

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 60))
UNITS = ["squad", "squad", "half-squad", "conscript", "green"]
MEN = ["leader", "leader", "leader", "hero", "wounded leader", "leader + 1pp"]


def random_stack(rng):
    units = [f"{rng.choice(UNITS)} + {rng.choice([0, 0, 3, 4, 4, 5, 7])}pp" for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    units += [rng.choice(MEN) for _ in range(rng.choice([0, 1, 1]) + (len(units) == 1 and rng.random() < 0.3))]
    return ", ".join(f"{unit} + cx" if rng.random() < 0.15 else unit for unit in units)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_search_equals_brute_force(seed):
    rng = random.Random(seed)
    board, names = random_board(rng)
    start, enemy, friend, smoke = rng.sample(
        [name for name in names if name not in board["terrain"].get("water", ())], 4
    )
    table = game(
        board,
        rules=rng.choice(["asl", "asl", "asl", "primer", "sk"]),
        weather=rng.choice(WEATHER),
        enemies=[enemy] if rng.random() < 0.3 else [],
        friends=[{"at": friend, "stack": "2 squads, crew"}] if rng.random() < 0.4 else [],
        smoke=[smoke] if rng.random() < 0.4 else [],
    )
    stack, start = random_stack(rng), rng.choice([start] * 5 + ["north"])
    limits = {"turns": rng.choice([1, 3, 5]), "advance": rng.random() < 0.7, "cx": rng.random() < 0.85}
    limits["climb"] = table.situation.conditions.rules_name != "sk" and rng.random() < 0.5

    area = table.situation.map
    brute = BruteForce(table.situation, parse_stack(stack), limits["advance"], limits["cx"], limits["climb"])
    expected = {area.name(at): score for at, score in brute.best(area.start(start), limits["turns"]).items()}

    found = reach(table, stack, start, **limits)
    assert {name: totals(outcome) for name, outcome in found.hexes.items()} == {
        name: score[:3] for name, score in expected.items()
    }
    for target in rng.sample(names, 3):
        answer = route(table, stack, start, target, **limits)
        assert answer.found == (target in expected)
        if answer.found:
            assert (*totals(answer), bool(answer.plan and answer.plan[-1].advance)) == expected[target]
        else:
            assert answer.reason
