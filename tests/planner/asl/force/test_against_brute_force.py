"""The planner against brute force, on seeded random small boards."""

import os
import random
from unittest.mock import patch

import pytest

from planner.asl import plan
from planner.asl.force.search import search
from rules.asl.force.force import read_force
from tests.planner.asl.force.force_by_force import ForceByForce
from tests.planner.asl.force.forces import AMPLE_S, table, unit, weapon
from tests.support.random_counters import random_counters

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 8))
GROUND = ["open"] * 3 + ["woods", "brush", "brush", "rubble", "rubble", "grain", "marsh", "deep stream"]
TROOPS = ["squad", "squad", "squad + 2pp", "half-squad", "conscript", "green", "squad + cx"]
MEN = ["leader", "leader", "leader + cx", "hero", "wounded leader", "leader + 1pp"]


def random_board(rng, columns, rows, ground=GROUND):
    names = [f"{'ABC'[x]}{n}" for x in range(columns) for n in range(1 - x % 2, rows + 1)]
    terrain = {}
    for name in names:
        terrain.setdefault(rng.choice(ground), []).append(name)
    first = rng.randrange(1, rows)
    board = {
        "columns": columns,
        "rows": rows,
        "terrain": terrain,
        "levels": {1: rng.sample(names, rng.choice([0, 1]))},
        "roads": {"dirt": [[f"A{n}" for n in range(first, rows + 1)][:4]] * (rng.random() < 0.3)},
        "bypass": {name: ["A1", "A2"] for name in terrain.get("woods", ()) if name == "B1"},
    }
    return board, names


def random_limits(rng, turns):
    rules = rng.choice(["asl", "asl", "asl", "primer", "sk"])
    return {"rules": rules, "turns": turns, "advance": rng.random() < 0.75, "cx": rng.random() < 0.9}


def check(game, scenario):
    force = read_force(game.situation, scenario)
    brute = ForceByForce(game.situation, force, scenario.advance, scenario.cx, scenario.safest)
    expected = brute.best(scenario.turns)
    compare(plan(game, scenario, time_limit_s=AMPLE_S), expected, scenario)
    # Again as if the case were large, so that samples and tightened bounds have their say before any complete model.
    with patch.multiple(
        search,
        _COMPLETE_LEGS=4,
        _LEGS=10,
        _PLACES=1,
        _TIGHTENED_FACTOR=1000,
        _PART_FACTOR=1000,
        _LEVELS=12,
        _PATIENCE=1,
        _DRAFT_PATIENCE=0,
        _FEW_PLACES=0,
    ):
        compare(plan(game, scenario, time_limit_s=AMPLE_S), expected, scenario)


def compare(answer, best, scenario):
    expected = best and best[1:]
    if expected is None:
        assert (answer.found, answer.impossible) == (False, True)
        assert answer.reason
    elif expected[0]:
        assert (answer.turns, answer.cx_turns, answer.mf, answer.optimal) == (*expected[1:], True)
        assert ("enters the mines" in answer.summary) == (best[0] > 0)
        assert not scenario.safest or answer.safety == float(-expected[0])
    else:
        assert answer.safety == 0


@pytest.mark.parametrize("seed", range(SEEDS))
def test_carrying_and_leading(seed):
    rng = random.Random(seed)
    kinds = rng.choice([[TROOPS, MEN], [TROOPS, MEN], [TROOPS, TROOPS], [TROOPS, TROOPS, MEN]])
    board, names = random_board(rng, 1, 7 if len(kinds) == 2 else 4)
    near, far = names[:2], names[len(names) // 2 :]
    units = [
        unit(
            f"U{n}",
            rng.choice(some),
            rng.choice([*near, near[0], near[0], "off:A1"]),
            rng.sample(far, rng.randrange(3)),
        )
        for n, some in enumerate(kinds)
    ]
    weapons = [
        weapon(f"W{n}", rng.choice([1, 2, 3, 4, 4, 5]), rng.choice([units[0]["at"], *near]), rng.sample(far, 1))
        for n in range(rng.choice([1, 1, 4 - len(kinds)]))
    ]
    check(*table(board, units=units, weapons=weapons, **random_limits(rng, 5 - len(kinds))))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_getting_in_each_others_way(seed):
    """Friends leave room for one squad in most hexes, so even two units have to mind their order."""
    rng = random.Random(seed)
    count = rng.choice([2, 2, 3])
    board, names = random_board(rng, *(rng.choice([(1, 6), (2, 3)]) if count == 2 else (1, 4)))
    starts = rng.sample(names, count)
    units = [
        unit(f"U{n}", rng.choice(TROOPS + MEN[:2]), at, rng.sample(names, rng.choice([0, 1, 1, 1, 2])))
        for n, at in enumerate(starts)
    ]
    crowds = ["2 squads"] * 5 + ["squad, crew"]
    friends = [{"at": at, "stack": rng.choice(crowds + ["3 squads"] * (at not in starts))} for at in names]
    check(*table(board, units=units, friends=friends, **random_limits(rng, 5 - count)))


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_fanning_out(seed):
    """A man and one or two units start together, for hexes that lie side by side at the edge of their reach."""
    rng = random.Random(seed)
    count = rng.choice([1, 1, 2])
    board, names = random_board(rng, *((2, 4) if count == 1 else (1, 6)), [*GROUND, "open", "woods"])
    far = [name for name in names if int(name[1:]) >= board["rows"] - 2 + count % 2]
    units = [unit(f"U{n}", rng.choice([*TROOPS, "squad + 6pp"]), "A1", rng.sample(far, 1)) for n in range(count)]
    units.append(unit("Man", rng.choice([*MEN, "leader"]), "A1", rng.sample(rng.choice([far, names]), 1)))
    check(*table(board, units=units, **random_limits(rng, 3 - count) | {"advance": True}))


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_among_counters(seed):
    """Foxholes that hold one of the two, trenches, wire, wrecks and mines."""
    rng = random.Random(seed)
    board, names = random_board(rng, *rng.choice([(1, 5), (2, 2)]), ["open"] * 4 + ["woods", "brush"])
    starts = [rng.choice(names[:2]) for _ in range(2)]
    kinds = [rng.choice(TROOPS), rng.choice(TROOPS + MEN)]
    units = [unit(f"U{n}", kinds[n], starts[n], rng.sample(names[1:], rng.choice([0, 1, 1, 2]))) for n in range(2)]
    weapons = [weapon("W", rng.choice([1, 4]), starts[0], names[-1])] * (rng.random() < 0.3)
    area = table(board)[0].situation.map
    counters = [each for each in random_counters(area, rng, one_in=2) if not each.endswith(("AFV", "blaze"))]
    asked = {"units": units, "weapons": weapons, "counters": counters, "wire_roll": rng.choice([1, 3])}
    check(*table(board, **asked, **random_limits(rng, 2)))


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_safety_first(seed):
    rng = random.Random(seed)
    board, names = random_board(rng, 2, 3, ["open", "open", "woods", "brush", "rubble", "grain"])
    enemy, start, *goals = rng.sample(names, 4)
    units = [
        unit("Squad", rng.choice(TROOPS), start, goals[:1]),
        unit("Man", rng.choice(MEN), start, goals[: seed % 3]),
    ]
    weapons = [weapon("HMG", 4, start, goals)] * (rng.random() < 0.5)
    enemies = [{"at": enemy, "stack": rng.choice(["1-2-7", "2-4-7", "4-6-7"])}]
    check(*table(board, units=units, weapons=weapons, enemies=enemies, safest=True, **random_limits(rng, 2 + seed % 2)))
