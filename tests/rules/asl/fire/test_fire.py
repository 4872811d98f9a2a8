"""Firepower, columns, modifiers and odds. The enemy stands in E1 and looks down column E."""

from fractions import Fraction

import pytest

from planner.asl import InputError, enemy_fire
from rules.asl.dice import chance_at_most
from rules.asl.fire.attacks import no_effect, shots_at
from rules.asl.fire.fire_table import column_for, highest_effect_roll
from rules.asl.fire.firepower import fire_groups, firepower_at
from rules.asl.fire.targets import Stance, Target
from rules.asl.rule_sets import RULE_SETS
from rules.asl.stack_notation import parse_stack, write_unit
from tests.support.tables import game


def shots(at, board=None, enemies=("E1",), smoke=(), **target):
    situation = game({"rows": 16} | (board or {}), enemies=enemies, smoke=smoke).situation
    return shots_at(situation, Target(situation.map.location(at), **target))


def modifiers(at, board=None, **target):
    (shot,) = shots(at, board, **target)
    return {modifier.reason: modifier.value for modifier in shot.modifiers}


@pytest.mark.parametrize(
    ("stack", "by_range"),
    [
        ("4-6-7", {1: 8, 2: 4, 6: 4, 7: 2, 12: 2, 13: 0}),
        ("squad", {6: 4, 7: 2, 13: 0}),
        ("5-2-7", {2: 5, 3: 2.5, 4: 2.5, 5: 0}),
        ("conscript, green", {3: 4 + 5, 4: (4 + 5) / 2}),
        ("half-squad, crew, hero", {2: 2 + 2 + 1, 4: 2 + 1 + 1, 5: (2 + 1) / 2}),
        ("9-1", {1: 0}),
        ("9-1 + LMG, 8-0", {1: 6, 8: 3, 9: 1.5, 16: 1.5, 17: 0}),
        ("crew + MMG", {12: 5, 13: 2.5}),
        ("4-6-7 + HMG", {6: 4 + 7, 7: 2 + 7, 13: 7, 16: 7, 17: 3.5, 33: 0}),
        ("crew + MMG(4-10)", {10: 4, 11: 2}),
        ("4-1-7 + 2 Bren 2-7 + mortar", {7: 4, 8: 2}),
    ],
)
def test_firepower_by_range(stack, by_range):
    groups = fire_groups(parse_stack(stack), RULE_SETS["asl"])
    strengths = {at: max((firepower_at(each.guns, at, at == 1)[0] for each in groups), default=0) for at in by_range}
    assert strengths == by_range


@pytest.mark.parametrize("typed", ["MMG(4-10 5pp)", "mmg (4-10) (5)", "MMG 4–10 5 PP"])
def test_a_weapon_takes_its_own_values_and_weight(typed):
    (unit,) = parse_stack(f"squad + {typed}")
    assert (unit.pp, unit.items[0].values, write_unit(unit)) == (5, (4, 10), "squad + MMG(4-10 5pp)")


def test_the_largest_column_that_the_firepower_reaches():
    strengths = [0.5, 1, 1.5, 2, 3.5, 4, 6, 7, 8, 11, 12, 16, 19, 20, 24, 29, 30, 35, 36, 90]
    assert list(map(column_for, strengths)) == [None, 1, 1, 2, 2, 4, 6, 6, 8, 8, 12, 16, 16, 20, 24, 24, 30, 30, 36, 36]


def test_the_highest_roll_with_an_effect_rises_by_one_a_column():
    assert [highest_effect_roll(column, 2) for column in (1, 2, 4, 6, 8, 12, 16, 20, 24, 30)] == list(range(3, 13))
    assert (highest_effect_roll(30, 5), highest_effect_roll(36, 5)) == (9, 12)


def test_the_odds_of_two_dice():
    assert [36 * chance_at_most(roll) for roll in range(14)] == [0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36, 36]


def test_shots_are_independent():
    # 4 FP at −2 has an effect on 9 or less, and 2 FP at −2 on 8 or less.
    assert no_effect(shots("E5", enemies=["E1", "E13"])) == Fraction(6, 36) * Fraction(10, 36)


@pytest.mark.parametrize(
    ("stance", "expected"),
    [
        (Stance.MOVING, {"FFNAM": -1, "FFMO": -1}),
        (Stance.ASSAULT, {"FFMO": -1}),
        (Stance.DASH, {"FFNAM": -1, "FFMO": -1}),
        (Stance.HAZARDOUS, {"Hazardous Movement": -2}),
        (Stance.STANDING, {}),
    ],
)
def test_what_the_target_does_in_the_open(stance, expected):
    assert modifiers("E4", stance=stance) == expected


def test_a_dash_halves_the_firepower():
    (shot,) = shots("E4", stance=Stance.DASH)
    assert (shot.firepower, shot.column, shot.modifier) == (2, 2, -2)


@pytest.mark.parametrize(
    ("terrain", "tem"),
    {"woods": 1, "crag": 1, "graveyard": 1, "lumberyard": 2, "rubble": 3}.items(),
)
def test_cover_gives_its_tem_and_no_ffmo(terrain, tem):
    assert modifiers("E4", {"terrain": {terrain: "E4"}}) == {"FFNAM": -1, terrain: tem}


@pytest.mark.parametrize("terrain", ["grain", "brush", "orchard", "marsh"])
def test_a_hindrance_spares_ffmo_in_it_and_behind_it(terrain):
    board = {"terrain": {terrain: "E4"}}
    assert (modifiers("E4", board), modifiers("E5", board)) == ({"FFNAM": -1}, {"FFNAM": -1, f"{terrain} hindrance": 1})


@pytest.mark.parametrize(("material", "tem"), [("wooden", 2), ("stone", 3)])
def test_only_the_best_tem_counts(material, tem):
    board = {"buildings": [{"material": material, "hexes": "E4"}], "hexsides": {"hedge": "E3/E4"}, "levels": {1: "E4"}}
    assert modifiers("E4", board) == {"FFNAM": -1, f"{material} building": tem}


@pytest.mark.parametrize(("barrier", "tem"), [("hedge", 1), ("wall", 2), ("bocage", 2)])
def test_a_wall_shelters_only_from_a_shot_that_crosses_it(barrier, tem):
    board = {"hexsides": {barrier: "E3/E4"}}
    assert modifiers("E4", board) == {"FFNAM": -1, barrier: tem}
    assert modifiers("E3", board) == modifiers("E4", board, enemies=["E7"]) == {"FFNAM": -1, "FFMO": -1}


@pytest.mark.parametrize("wall", ["D3/E4", "D4/E4", "D3/D4"])
def test_a_shot_through_a_corner_meets_all_three_walls_there(wall):
    assert modifiers("E4", {"hexsides": {"wall": wall}}, enemies=["A4"]) == {"FFNAM": -1, "wall": 2}


def test_a_gap_for_a_road_shelters_only_those_who_stand():
    board = {"hexsides": {"wall": "E3/E4"}, "roads": {"dirt": ["E3 E4"]}}
    assert (modifiers("E4", board), modifiers("E4", board, stance=Stance.STANDING)) == (
        {"FFNAM": -1, "FFMO": -1},
        {"wall": 2},
    )


def test_standing_above_the_firer():
    assert modifiers("E4", {"levels": {1: "E4"}}) == {"FFNAM": -1, "height advantage": 1}
    assert modifiers("E4", {"levels": {1: "E1"}}) == {"FFNAM": -1, "FFMO": -1}


def test_smoke_and_a_tank_spare_ffmo():
    assert modifiers("E4", smoke="E4") == {"FFNAM": -1, "smoke": 2}
    assert modifiers("E4", behind_armor=True) == {"FFNAM": -1, "behind the tank": 1}


def test_the_road_rate_and_bypass_are_open_ground():
    board = {"terrain": {"woods": "E4"}, "bypass": {"E4": "E3"}}
    assert modifiers("E4", board, on_road=True) == modifiers("E4", board, lanes=(0,)) == {"FFNAM": -1, "FFMO": -1}


def test_bypass_behind_the_obstacle_is_unseen():
    board = {"terrain": {"woods": "E4"}, "bypass": {"E4": "E5 F4 F3"}}
    assert (len(shots("E4", board, lanes=(3,))), len(shots("E4", board, lanes=(3, 2, 1)))) == (0, 1)


def test_one_hex_fires_once_with_all_its_floors():
    board = {"buildings": [{"material": "stone", "hexes": "E1 D1"}]}
    (shot,) = shots("E4", board, enemies=["E1", "E1@1"])
    assert (len(shot.firers), shot.firepower) == (2, 4 + 4)


def test_too_many_enemies_are_refused():
    everywhere = [f"{column}{row}" for column in "ABCDEFGHI" for row in range(1, 24)]
    with pytest.raises(InputError, match="207 locations; the most is 200"):
        enemy_fire(game({"rows": 30}, enemies=everywhere))
