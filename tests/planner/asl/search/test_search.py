"""The search against brute force, on seeded random small boards."""

import os
import random

import pytest

from planner.asl import Scenario, reach, route, set_up
from planner.asl.routes.places import read_goals
from planner.asl.routes.question import ask
from rules.asl.map.hexes import Location
from rules.asl.movement.orders import Limits
from tests.support.brute_force import BruteForce
from tests.support.random_boards import WEATHER, random_board
from tests.support.random_counters import random_counters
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
    scenario = {
        "rules": rng.choice(["asl", "asl", "asl", "primer", "sk"]),
        "weather": rng.choice(WEATHER),
        "enemies": [enemy] if rng.random() < 0.3 else [],
        "friends": [{"at": friend, "stack": "2 squads, crew"}] if rng.random() < 0.4 else [],
        "smoke": [smoke] if rng.random() < 0.4 else [],
    }
    stack, start = random_stack(rng), rng.choice([start] * 5 + ["north"])
    limits = {"turns": rng.choice([1, 3, 5]), "advance": rng.random() < 0.7, "cx": rng.random() < 0.85}
    limits["climb"] = scenario["rules"] != "sk" and rng.random() < 0.5
    table = game(board, **scenario)
    if seed % 2:
        counters = random_counters(table.situation.map, rng, start)
        table = game(board, **scenario, counters=counters, wire_roll=rng.choice([1, 3, 3, 5]))
        if rng.random() < 0.2 or any(each.startswith(f"{start}=wire") for each in counters):
            stack = ", ".join(f"outside {unit}" for unit in stack.split(", "))
    question = ask(table.situation, stack, start, Limits(**limits))

    area, edge = table.situation.map, rng.choice(["north", "east", "south", "west"])
    exits = read_goals(table.situation, edge)
    brute = BruteForce(question.situation, question.stack, limits["advance"], limits["cx"], limits["climb"], exits)
    best = brute.best(question.stand, limits["turns"])

    found = reach(table, stack, start, **limits)
    assert {name: totals(outcome) for name, outcome in found.hexes.items()} == {
        area.name(at): score[:3] for at, score in best.items() if isinstance(at, Location)
    }
    dug = [f"{area.name(at)}@foxhole" for at in table.situation.entrenchments][:1]
    for target in [rng.choice(names), ", ".join(rng.sample(names, 2)), edge, *dug]:
        answer = route(table, stack, start, target, **limits)
        scores = [(brute.minefields[goal], *best[goal]) for goal in read_goals(table.situation, target) if goal in best]
        assert answer.found == bool(scores), target
        if answer.found:
            assert (*totals(answer), bool(answer.plan and answer.plan[-1].advance)) == min(scores)[1:], target
        else:
            assert answer.reason


@pytest.mark.parametrize("seed", range(SEEDS // 15))
def test_the_bound_drops_no_best_route_on_a_whole_board(seed):
    """A board is too large for brute force. But `reach` has no goals, and so searches without the bound."""
    rng = random.Random(seed)
    scenario = {"boards": [["village", "hills", "town"][seed % 3]], "rules": rng.choice(["asl", "asl", "primer", "sk"])}
    scenario["weather"] = rng.choice(WEATHER)
    area, start = set_up(Scenario(**scenario)).situation.map, rng.choice(["north", "west", "Q5", "I9"])
    counters = random_counters(area, rng, start, mines=False, one_in=12) if seed % 2 else []
    table, stack = set_up(Scenario(**scenario, counters=counters)), random_stack(rng)
    limits = {"turns": 6, "advance": rng.random() < 0.7, "cx": rng.random() < 0.85}
    everywhere = reach(table, stack, start, **limits).hexes
    for target in rng.sample(sorted(everywhere), min(8, len(everywhere))):
        assert totals(route(table, stack, start, target, **limits)) == totals(everywhere[target]), target
