"""The rout, by hand and against brute force."""

import random

import pytest

from planner.asl import move
from rules.asl.map.hexes import DIRECTIONS, Grid, Location
from rules.asl.sight import line_of_sight
from tests.support.tables import game


def strip(woods=("A9",), enemies=("A1",), **scenario):
    return game({"columns": 1, "rows": 20, "terrain": {"woods": woods}}, enemies=enemies, **scenario)


def paths(answer):
    return sorted([step.to for step in way.plan.steps] for way in answer.ways if "crawl" not in way.remark)


@pytest.mark.parametrize(
    ("start", "woods", "rules", "dm", "must"),
    [
        ("A2", ["A2"], "asl", True, True),  # next to the enemy
        ("A7", [], "asl", True, True),  # in the open at range 6
        ("A8", [], "asl", True, False),
        ("A8", [], "primer", True, True),
        ("A3", ["A3"], "primer", True, False),
        ("A2", [], "asl", False, False),
    ],
)
def test_who_must_rout(start, woods, rules, dm, must):
    assert move(strip(woods, rules=rules), "rout", "squad", start, dm=dm).must is must


def test_interdiction_and_its_odds_in_the_primer():
    """A6 and A7 are within the squad's range of 6. Morale 7 passes 21 times in 36."""
    answer = move(strip(rules="primer"), "rout", "4-6-7, 2-4-7", "A5")
    run, crawl = answer.ways
    assert (answer.targets, run.mf, crawl.to, crawl.mf, crawl.checks) == (("A9",), 3 + 2, "A6", 6, ())
    assert [(check.times, check.chance) for check in run.checks] == [(2, pytest.approx((21 / 36) ** 2))] * 2
    # Two passes are (21/36)², one pass 2 × 21/36 × 15/36, and none (15/36)².
    assert "whole 34%, a half-squad 49% or lost 17%" in run.checks[0].why
    assert "whole 34% or lost 66%" in run.checks[1].why
    assert [step.fire for step in run.plan.steps] == [()] * 4


def test_a_nearer_refuge_towards_the_enemy_does_not_count():
    answer = move(strip(["A4", "A9"], ["A4"]), "rout", "squad", "A6", "A5")
    assert (answer.allowed, answer.targets) == (False, ("A9",))
    assert "never comes closer to the enemy in A4" in answer.reasons[0]


@pytest.mark.parametrize(("stack", "end"), [("squad + HMG, leader", "A11"), ("wounded leader", "A8")])
def test_a_far_refuge_is_approached_with_mf_that_nothing_raises(stack, end):
    """From A5 a rout goes 6 hexes, or 3 for a wounded man."""
    assert move(strip(["A15"]), "rout", stack, "A5").ways[0].to == end


def test_load_above_capacity_is_dropped():
    assert move(strip(), "rout", "squad + LMG + MMG, leader + LMG", "A5").drops == ("squad drops LMG",)


def test_with_no_legal_step_the_primers_unit_is_lost():
    answer = move(strip(enemies=["A4", "A8"], rules="primer"), "rout", "squad", "A5")
    assert (answer.allowed, answer.must) == (False, True)
    assert "eliminated or captured" in answer.summary


def test_an_enemy_that_comes_into_sight_counts_from_then_on():
    """The hill at A7 hides A12 until the unit is on it."""
    board = {"columns": 1, "rows": 20, "levels": {1: ["A7"]}}
    answer = move(game(board, enemies=["A1", "A12"]), "rout", "squad", "A6")
    assert (answer.targets, paths(answer)) == ((), [["A7"]])


@pytest.mark.parametrize("seed", range(12))
def test_every_destination_and_path_of_the_primer_equals_brute_force(seed):
    rng = random.Random(seed)
    grid = Grid(5, 4)
    start, *enemies = rng.sample(grid.hexes(), 3)
    woods = set(rng.sample(grid.hexes(), 4))
    board = {"columns": 5, "rows": 4, "terrain": {"woods": [grid.name(hex) for hex in woods]}}
    table = game(board, enemies=[grid.name(hex) for hex in enemies], rules="primer")

    def seen(hex):
        return {at for at in enemies if not line_of_sight(table.situation, Location(at), Location(hex)).blocked}

    def walks(path, known, mf):
        yield path, mf
        for to in map(path[-1].neighbour, DIRECTIONS):
            away = all(1 < at.distance_to(to) >= at.distance_to(path[-1]) for at in known)
            if grid.holds(to) and to not in (*path, *enemies) and away and (more := mf + 1 + (to in woods)) <= 6:
                yield from walks([*path, to], known | seen(to), more)

    ended = [walk for walk in walks([start], seen(start), 0) if all(walk[0][-1].distance_to(at) > 1 for at in enemies)]
    safe = [(path, mf) for path, mf in ended if len(path) > 1 and path[-1] in woods]
    nearest = {path[-1] for path, mf in safe if mf == min(mf for _, mf in safe)}
    expected = [
        [grid.name(hex) for hex in path[1:]] for path, _ in safe if [*filter(nearest.__contains__, path)] == path[-1:]
    ]

    answer = move(table, "rout", "squad", grid.name(start))
    if expected:
        assert set(answer.targets) == {grid.name(hex) for hex in nearest}
        assert answer.ways_in_all - len(answer.ways) + len(paths(answer)) == len(expected)
        assert all(path in expected for path in paths(answer))
    else:
        assert not {way.to for way in answer.ways} & {grid.name(hex) for hex in woods}


def test_a_detour_is_listed_only_if_it_spares_a_check():
    """E5 is 1 + 2 MF from E3."""
    board = {"columns": 9, "rows": 9, "terrain": {"woods": ["E5"]}}
    answer = move(game(board), "rout", "squad", "E3")
    assert paths(answer) == [["E4", "E5"]]
    assert answer.ways_in_all > 20
    # From E1, a range of 3 covers E4 and F3. Nothing longer avoids a check.
    assert paths(move(game(board, enemies=["E1=4-3-6"]), "rout", "squad", "E3")) == [["E4", "E5"]]
    # Brush hides no one, but is no open ground: the way round through it is worth its MF.
    board["terrain"]["brush"] = ["F3"]
    answer = move(game(board, enemies=["E1=4-3-6"]), "rout", "squad", "E3")
    assert paths(answer) == [["E4", "E5"], ["F3", "F4", "E5"]]
