"""The rout, by hand and against brute force."""

import os
import random
from itertools import combinations, dropwhile

import pytest

from planner.asl import move
from rules.asl.map.hexes import DIRECTIONS, Grid, Location
from rules.asl.sight import line_of_sight
from tests.support.tables import game

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 16))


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


def fates(check):
    return [chance for _, chance in check.fate]


def test_a_check_may_pin_reduce_or_eliminate():
    """A7 alone is within range. Of 36 rolls 15 are below 7, 6 are 7, 14 are from 8 to 11, and one is 12."""
    squad, half_squad = move(strip(), "rout", "4-6-7, 2-4-7", "A6").ways[0].checks
    assert fates(squad) == pytest.approx([15 / 36, 6 / 36, 14 / 36, 1 / 36])
    assert fates(half_squad) == pytest.approx([15 / 36, 6 / 36, 0, 15 / 36])


def test_a_pin_ends_the_checks():
    """A reduced squad is left after one failure, if the other check pins it or lets it go on."""
    (check,) = move(strip(), "rout", "4-6-7", "A5").ways[0].checks
    reduced, eliminated = 15 * 14 + 14 * 21, 36 + 15 * 1 + 14 * 15
    assert fates(check) == pytest.approx([n / 1296 for n in (15 * 15, 6 * 36 + 15 * 6, reduced, eliminated)])


@pytest.mark.parametrize(("stack", "morale", "roll"), [("broken(8) 6-6-6", None, 8), ("broken(8) 6-6-6", 5, 5)])
def test_the_check_is_on_the_broken_morale(stack, morale, roll):
    assert move(strip(), "rout", stack, "A6", morale=morale).ways[0].checks[0].passes_on == roll


@pytest.mark.parametrize(
    ("enemy", "must", "checks"),
    [
        ("4-6-7", True, 2),
        ("4-6-7 + cx", True, 0),
        ("pinned 4-6-7", True, 0),
        ("encircled 4-6-7", True, 0),
        ("9-1 + LMG", True, 0),
        ("9-1 + LMG, 8-0", True, 3),
        ("4-6-7 + cx, 4-5-8", True, 1),
        ("in-melee 4-6-7", False, 0),
        ("broken 4-6-7", False, 0),
        ("concealed 4-6-7", False, 0),
        ("?", False, 0),
    ],
)
def test_who_interdicts(enemy, must, checks):
    answer = move(strip(enemies=[f"A1={enemy}"]), "rout", "squad", "A5")
    assert (answer.must, sum(check.times for check in answer.ways[0].checks)) == (must, checks)


def test_nobody_interdicts_beyond_16_hexes():
    [check] = move(strip(["A20"], ["A1=crew + gun(8-20 5pp)"]), "rout", "squad", "A16").ways[0].checks
    assert check.times == 1


@pytest.mark.parametrize(
    ("board", "scenario", "must"),
    [
        ({"terrain": {"grain": "A3"}}, {}, False),
        ({"terrain": {"grain": "A3"}}, {"rules": "primer"}, True),
        ({"terrain": {"shellholes": "A8"}}, {}, False),
        ({"hexsides": {"hedge": "A7/A8"}}, {}, False),
        ({"levels": {1: "A8"}}, {}, False),
        ({}, {"smoke": "A3"}, False),
        ({}, {"counters": ["A8=wreck"]}, False),
        ({}, {"counters": ["A8=foxhole"]}, False),
        ({}, {"weather": "rain"}, True),
    ],
)
def test_ground_is_open_only_where_ffmo_would_apply(board, scenario, must):
    table = game({"columns": 1, "rows": 20} | board, enemies=["A1=4-6-7 + LMG"], **scenario)
    answer = move(table, "rout", "squad", "A8")
    assert (answer.must, "in open ground" in answer.summary) == (must, must)


def test_a_broken_enemy_may_not_be_approached_and_a_concealed_one_may():
    tables = (strip(["A12"], [f"A1={enemy}"]) for enemy in ("broken squad", "?"))
    assert [move(table, "rout", "squad", "A4", "A3").allowed for table in tables] == [False, True]


def test_a_unit_may_go_on_through_woods_and_not_beyond():
    assert paths(move(strip(["A9", "A10", "A12"]), "rout", "squad", "A8")) == [["A9"], ["A9", "A10"]]


def test_a_unit_may_disregard_the_building_that_it_starts_in():
    board = {
        "columns": 1,
        "rows": 9,
        "terrain": {"woods": "A7"},
        "buildings": [{"material": "stone", "hexes": "A4 A5"}],
    }
    answer = move(game(board, enemies=["A3"]), "rout", "squad", "A4")
    assert {way.to for way in answer.ways} == {"A4@1", "A5", "A5@1", "A7"}


def test_with_no_refuge_in_reach_any_legal_hex_will_do():
    asl, primer = (move(strip(["A19"], rules=rules), "rout", "squad", "A8") for rules in ("asl", "primer"))
    assert ({path[-1] for path in paths(asl)}, asl.ways[0].to) == ({f"A{n}" for n in range(9, 15)}, "A14")
    assert [path[-1] for path in paths(primer)] == ["A14"]


@pytest.mark.parametrize(
    ("stack", "enemy", "options", "yields"),
    [
        ("squad", "squad", {}, True),
        ("squad", "squad", {"no_quarter": True}, False),
        ("squad", "squad + cx", {}, False),  # nobody interdicts it
        ("disrupted squad", "squad + cx", {}, True),
        ("squad", "berserk squad", {}, False),  # who is not in good order
        ("commissar", "squad", {}, False),
        ("fanatic squad", "squad", {}, False),
        ("japanese squad", "squad", {}, False),
        ("6-5-8", "russian squad", {}, False),
        ("6-5-8", "british squad", {}, True),
    ],
)
def test_who_surrenders(stack, enemy, options, yields):
    answer = move(strip(["A5"], [f"A1={enemy}"]), "rout", stack, "A2", **options)
    assert (answer.surrenders_to, answer.allowed) == (("A1", False) if yields else (None, True))


def test_with_no_legal_step_a_unit_surrenders_or_is_eliminated():
    trapped = strip(enemies=["A4", "A8"])
    assert move(trapped, "rout", "squad", "A5").surrenders_to == "A4"
    assert "it is eliminated (A10.5)" in move(trapped, "rout", "squad", "A5", no_quarter=True).summary


def steps_of(way):
    return [(step.to, step.mf) for step in way.plan.steps]


@pytest.mark.parametrize(
    ("terrain", "counters", "safe_way"),
    [
        ({"shellholes": "A7"}, [], [("A7", 2), ("A8", 1), ("A9", 2)]),
        ({}, ["A7=foxhole"], [("A7", 1 + 1), ("A8", 1 + 1), ("A9", 2)]),
        ({}, ["A6=trench", "A7=trench"], [("A7", 1), ("A8", 1 + 1), ("A9", 2)]),
    ],
)
def test_a_unit_pays_for_cover_to_avoid_interdiction(terrain, counters, safe_way):
    board = {"columns": 1, "rows": 12, "terrain": {"woods": "A9"} | terrain}
    way = move(game(board, enemies=["A1"], counters=counters), "rout", "squad", "A6").ways[0]
    assert (steps_of(way), way.checks) == (safe_way, ())


def test_a_unit_may_take_cover_on_the_cheapest_way_and_so_fall_short():
    """The woods in A11 are 4 + 2 MF away, or 1 more by the shellholes' cover."""
    board = {"columns": 1, "rows": 12, "terrain": {"woods": "A11", "shellholes": "A7"}}
    answer = move(game(board, enemies=["A1"]), "rout", "squad", "A6")
    assert [(way.to, way.mf, len(way.checks)) for way in answer.ways[:2]] == [("A10", 2 + 3, 0), ("A11", 6, 1)]


def test_a_unit_outside_its_foxhole_is_in_the_open():
    dug = strip(counters=["A5=foxhole"])
    assert [move(dug, "rout", stack, "A5").must for stack in ("squad", "outside squad")] == [False, True]


def test_no_unit_is_forced_through_known_mines():
    answer = move(strip(["A4", "A11"], [], counters=["A5=mines 6"]), "rout", "squad", "A6")
    runs = [(way.to, way.remark) for way in answer.ways if "crawl" not in way.remark]
    assert runs == [("A11", "no interdiction"), ("A4", "no interdiction; 2 attacks by mines")]


def test_a_rout_rolls_to_get_off_wire_and_cannot_crawl_off():
    answer = move(strip(["A8"], [], counters=["A6=wire"]), "rout", "squad", "A6")
    assert [steps_of(way) for way in answer.ways] == [[("A7", 3 + 1), ("A8", 2)]]


def random_rout(seed, rules):
    """A table, its grid and woods, the enemies known at the start, and every walk of 6 MF from there that may end."""
    rng = random.Random(seed)
    grid = Grid(5, 4)
    start, *enemies = rng.sample(grid.hexes(), 3)
    woods = set(rng.sample(grid.hexes(), 4))
    board = {"columns": 5, "rows": 4, "terrain": {"woods": [grid.name(hex) for hex in woods]}}
    table = game(board, enemies=[grid.name(hex) for hex in enemies], rules=rules)

    def seen(hex):
        return {at for at in enemies if not line_of_sight(table.situation, Location(at), Location(hex)).blocked}

    def walks(path, known, mf):
        yield path, mf
        for to in map(path[-1].neighbour, DIRECTIONS):
            away = all(1 < at.distance_to(to) >= at.distance_to(path[-1]) for at in known)
            if grid.holds(to) and to not in (*path, *enemies) and away and (more := mf + 1 + (to in woods)) <= 6:
                yield from walks([*path, to], known | seen(to), more)

    def may_end(hex):
        return all(hex.distance_to(at) > 1 for at in enemies)

    ended = [(path, mf) for path, mf in walks([start], seen(start), 0) if len(path) > 1 and may_end(path[-1])]
    answer = move(table, "rout", "squad", grid.name(start), no_quarter=True)
    return answer, grid, woods, seen(start), ended


def assert_paths(answer, grid, expected):
    named = [[grid.name(hex) for hex in path[1:]] for path in expected]
    assert answer.ways_in_all - len(answer.ways) + len(paths(answer)) == len(named)
    assert all(path in named for path in paths(answer))
    assert {path[-1] for path in paths(answer)} == {path[-1] for path in named}


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_the_primers_destinations_and_paths_equal_brute_force(seed):
    answer, grid, woods, _, ended = random_rout(seed, "primer")
    safe = [(path, mf) for path, mf in ended if path[-1] in woods]
    nearest = {path[-1] for path, mf in safe if mf == min(mf for _, mf in safe)}
    if nearest:
        assert set(answer.targets) == {grid.name(hex) for hex in nearest}
        assert_paths(answer, grid, [path for path, _ in safe if [*filter(nearest.__contains__, path)] == path[-1:]])
    else:
        assert not {way.to for way in answer.ways} & {grid.name(hex) for hex in woods}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_destination_and_path_equals_brute_force(seed):
    """Try each choice of the woods that the unit disregards."""
    answer, grid, woods, known, ended = random_rout(seed, "asl")
    cheapest = {path[-1]: mf for path, mf in sorted(ended, key=lambda walk: -walk[1]) if path[-1] in woods}
    start = grid.find(answer.start)
    optional = [hex for hex in cheapest if any(at.distance_to(hex) <= at.distance_to(start) for at in known)]
    legal = set()
    for ignored in (some for size in range(len(optional) + 1) for some in combinations(optional, size)):
        refuges = {hex: mf for hex, mf in cheapest.items() if hex not in ignored}
        nearest = {hex for hex, mf in refuges.items() if mf == min(refuges.values())}
        for path, _ in ended:
            from_first = set(dropwhile(lambda hex, refuges=refuges: hex not in refuges, path))
            if not refuges or (from_first & nearest and from_first <= woods):
                legal.add(tuple(path))
    assert_paths(answer, grid, legal)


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
