"""The search against brute force, on seeded random small boards."""

import os
import random

import pytest

from planner.asl import reach, route
from rules.asl.hexes import Grid
from rules.asl.notation import parse_stack
from tests.support.brute_force import BruteForce
from tests.support.tables import game, totals

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 60))
COVER = ["open"] * 7 + ["woods"] * 2 + ["grain", "brush", "rubble", "marsh", "water", "gully", "stream", "deep stream"]
UNITS = ["squad", "squad", "half-squad", "conscript", "green"]
MEN = ["leader", "leader", "leader", "hero", "wounded leader", "leader + 1pp"]
WEATHER = ["", "", "", "mud", "rain", "mud,rain", "ground-snow", "deep-snow"]


def random_board(rng):
    grid = Grid(*rng.choice([(4, 3), (9, 1), (6, 2), (2, 7), (1, 16)]))
    hexes, name = grid.hexes(), grid.name
    pairs = [(a, b) for a in hexes for b in hexes if a < b and a.direction_to(b) is not None]
    board = {"columns": grid.columns, "rows": grid.rows, "terrain": {}, "levels": {}, "hexsides": {}, "bypass": {}}
    house = rng.choice(pairs)
    stairs = rng.choice([None, [name(house[0])]])
    board["buildings"] = [{"material": "stone", "hexes": [name(hex) for hex in house], "stairs": stairs}]
    for hex in hexes:
        cover = rng.choice(["open", "open", "woods"] if hex in house else COVER)
        board["terrain"].setdefault(cover, []).append(name(hex))
        if cover in ("gully", "stream") and rng.random() < 0.3:
            board["terrain"].setdefault("bridge", []).append(name(hex))
        if rng.random() < 0.25:
            board["levels"].setdefault(rng.choice([1, 1, 2]), []).append(name(hex))
        if cover == "woods" or hex in house:
            lanes = [name(hex.neighbour(side)) for side in range(6) if grid.holds(hex.neighbour(side))]
            key = "bypass_in_woods" if cover == "woods" and hex in house else "bypass"
            board.setdefault(key, {})[name(hex)] = [lane for lane in lanes if rng.random() < 0.7]
    for a, b in pairs:
        if rng.random() < 0.15:
            kind = "rowhouse" if (a, b) == house else rng.choice(["wall", "hedge", "bocage", "cliff", "cliff"])
            board["hexsides"].setdefault(kind, []).append(f"{name(a)}/{name(b)}")
    road = [rng.choice(hexes)]
    while len(road) < 12 and (onward := [h for h in hexes if h not in road and road[-1].distance_to(h) == 1]):
        road.append(rng.choice(onward))
    board["roads"] = {rng.choice(["paved", "dirt", "dirt", "path"]): [[name(hex) for hex in road]]}
    return board, [name(hex) for hex in hexes]


def random_stack(rng):
    units = [f"{rng.choice(UNITS)} + {rng.choice([0, 0, 3, 4, 4, 5, 7])}pp" for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    units += [rng.choice(MEN) for _ in range(rng.choice([0, 1, 1]) + (len(units) == 1 and rng.random() < 0.3))]
    return ", ".join(unit + " + cx" * (rng.random() < 0.15) for unit in units)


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
        enemies=[enemy] * (rng.random() < 0.3),
        friends=[{"at": friend, "stack": "2 squads, crew"}] * (rng.random() < 0.4),
        smoke=[smoke] * (rng.random() < 0.4),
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
