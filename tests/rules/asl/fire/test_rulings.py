"""The rulebook's rulings on fire, on small boards. In most, the enemy in E1 looks down column E."""

import pytest

from planner.asl import enemy_fire, route
from tests.support.shots import modifiers_of, only_shot, shot_on_path
from tests.support.tables import game

OPEN = {"FFNAM": -1, "FFMO": -1}


def table(board=None, enemies=("E1",), **scenario):
    return game({"rows": 16} | (board or {}), enemies=enemies, **scenario)


def house(hexes, **more):
    return {"buildings": [{"material": "stone", "hexes": hexes} | more]}


@pytest.mark.parametrize(("rules", "moving"), [("asl", OPEN), ("primer", {"FFNAM": -1, "shellholes": 1})])
def test_shellholes_at_1_mf_are_open_ground(rules, moving):
    holes = table({"terrain": {"shellholes": "E4"}}, rules=rules)
    assert modifiers_of(shot_on_path(holes, "E5 E4")) == moving


def test_shellholes_at_2_mf_give_their_tem():
    (shot,) = enemy_fire(table({"terrain": {"shellholes": "E4"}}), "E4").hexes["E4"].fire_in_cover
    assert modifiers_of(shot) == {"FFNAM": -1, "shellholes": 1}


@pytest.mark.parametrize(
    ("rules", "path", "sheltered"),
    [("asl", "E3 E4", False), ("asl", "D3 E4", True), ("asl", "E5 E4", True), ("primer", "E3 E4", True)],
)
def test_no_height_advantage_over_the_crest_that_the_shot_crosses(rules, path, sheltered):
    shot = shot_on_path(table({"levels": {1: "E4 E5"}}, rules=rules), path)
    assert modifiers_of(shot) == ({"FFNAM": -1, "height advantage": 1} if sheltered else OPEN)


@pytest.mark.parametrize(
    ("enemy", "board", "rules", "wall_counts"),
    [
        ("E3", {}, "asl", False),
        ("E3", house("E3"), "asl", False),  # he may give up the building's TEM to claim it
        ("E2", {}, "asl", True),
        ("E3@1", house("E3 E2"), "asl", True),  # nobody upstairs has it
        ("E3", {}, "primer", True),
    ],
)
def test_a_wall_is_no_tem_against_the_adjacent_firer_who_holds_it(enemy, board, rules, wall_counts):
    shot = only_shot(table({"hexsides": {"wall": "E3/E4"}} | board, [enemy], rules=rules), "E4")
    assert modifiers_of(shot) == ({"FFNAM": -1, "wall": 2} if wall_counts else OPEN)


def test_friends_who_hold_wall_advantage_keep_it_from_the_enemy():
    held = table({"hexsides": {"wall": "E3/E4"}}, ["E3"], friends=["E4=wall-advantage squad"])
    assert modifiers_of(shot_on_path(held, "E5 E4")) == {"FFNAM": -1, "wall": 2}


@pytest.mark.parametrize(
    ("barrier", "level", "tem"),
    [
        ("wall", 2, {"wall": 2}),
        ("wall", 3, {"wall from above": 1}),
        ("wall", 4, {"FFMO": -1}),
        ("hedge", 3, {"FFMO": -1}),
    ],
)
def test_a_wall_loses_one_tem_for_each_level_by_which_the_height_exceeds_the_range(barrier, level, tem):
    shot = only_shot(table({"hexsides": {barrier: "E2/E3"}, "levels": {level: "E1"}}), "E3")
    assert modifiers_of(shot) == {"FFNAM": -1} | tem


@pytest.mark.parametrize(("rules", "modifier"), [("asl", -1 + 3 + 1), ("primer", -1 + 3)])
def test_a_building_and_its_woods_add_up(rules, modifier):
    assert only_shot(table(house("E4") | {"terrain": {"woods": "E4"}}, rules=rules), "E4").modifier == modifier


@pytest.mark.parametrize(
    ("enemy", "rules", "in_the_open"),
    [("E1", "asl", True), ("E7", "asl", True), ("B5", "asl", False), ("B5", "primer", True)],
)
def test_a_road_through_woods_is_open_only_to_those_who_see_along_it(enemy, rules, in_the_open):
    board = {"terrain": {"woods": "E4 D3 F3"}, "roads": {"dirt": ["E2 E3 E4 E5 E6"]}}
    shot = shot_on_path(table(board, [enemy], rules=rules), "E3 E4")
    assert modifiers_of(shot) == (OPEN if in_the_open else {"FFNAM": -1, "woods": 1})


def test_the_roads_point_on_the_hexside_crossed_is_enough():
    """From C7, woods hide the centre of E4, but not where the road comes in from E5."""
    wood = table({"terrain": {"woods": "E4"}, "roads": {"dirt": ["E2 E3 E4 E5 E6"]}}, ["C7"])
    assert [shot_on_path(wood, path).modifier for path in ("E5 E4", "E3 E4")] == [-2, -1 + 1]


@pytest.mark.parametrize(
    ("enemy", "target", "rules", "firepower"),
    [("E3", "E4@1", "asl", 8), ("E3", "E4@2", "asl", 4), ("E4@2", "E3", "asl", 8), ("E3", "E4@2", "primer", 8)],
)
def test_point_blank_is_not_doubled_two_levels_up(enemy, target, rules, firepower):
    assert only_shot(table(house("E4 E5", stairs="E4"), [enemy], rules=rules), target).firepower == firepower


@pytest.mark.parametrize(
    ("stack", "target", "firepower"),
    [
        ("2-2-8 + HMG", "E3", 7),
        ("2-4-7 + LMG", "E3", 3),
        ("4-6-7 + LMG + MMG", "E3", 4 + 5),
        ("4-6-7 + LMG + MMG", "E8", 3 + 5),  # at range 7 its own 4 would be halved
        ("4-6-7 + 3 MMG", "E3", 5 + 5),
        ("9-1 + MMG", "E3", 5 / 2),
        ("9-1 + MMG, 8-0", "E3", 5),
        ("9-1 + MMG, hero", "E3", 5),
        ("hero + MMG", "E3", 5),
        ("pinned 4-6-7 + MMG", "E3", (4 + 5) / 2),
        ("4-6-7, broken 4-6-7 + HMG", "E3", 4),
        ("4-6-7 + malf HMG", "E3", 4),
    ],
)
def test_who_can_fire_what(stack, target, firepower):
    assert only_shot(table(enemies=[f"E1={stack}"]), target).firepower == firepower


def test_in_the_primer_every_weapon_fires():
    assert only_shot(table(enemies=["E1=2-2-8 + HMG, 9-1 + MMG"], rules="primer"), "E3").firepower == 2 + 7 + 5


@pytest.mark.parametrize("state", ["broken", "in-melee"])
def test_who_does_not_fire(state):
    answer = enemy_fire(table(enemies=[f"E1={state} 4-6-7 + LMG"]), "E3")
    assert (answer.hexes["E3"].fire, answer.enemies[0].firepower) == ((), 0)
    assert "does not fire" in answer.enemies[0].read_as


@pytest.mark.parametrize(
    ("nations", "guns"),
    [
        ("german finnish", [(3, 8), (5, 12), (7, 16)]),
        ("russian american", [(2, 6), (4, 10), (6, 12)]),
        ("british", [(2, 7), (4, 12), (6, 14)]),
        ("italian", [(2, 5), (4, 10), (6, 12)]),
        ("french allied-minor", [(2, 6), (4, 11), (6, 12)]),
        ("japanese", [(2, 6), (4, 11), (6, 14)]),
        ("axis-minor", [(2, 7), (4, 10), (6, 12)]),
    ],
)
def test_machine_guns_fire_with_their_nations_values(nations, guns):
    crews = ["A1=crew + LMG", "B1=crew + MMG", "C1=crew + HMG"]
    for nation in nations.split():
        answer = enemy_fire(game({"columns": 3, "rows": 2}, enemies=crews, enemy_nation=nation), "B2")
        assert [(enemy.firepower, enemy.range) for enemy in answer.enemies] == guns


def test_a_question_mark_is_one_usual_squad_and_guns_are_left_out():
    answer = enemy_fire(table(enemies=["E1=?"], enemy_nation="american", counters=["A1=enemy gun 57L"]), "E3")
    assert answer.hexes["E3"].fire[0].firepower == 6
    assert "as one American 6-6-6" in answer.enemies[0].read_as
    assert any("guns and vehicles is not modelled: A1" in warning for warning in answer.warnings)


@pytest.mark.parametrize(
    ("stack", "rules", "firepower", "added"),
    [
        ("4-6-7 + cx", "asl", 4, {"CX": 1}),
        ("4-6-7 + cx", "primer", 4, {}),
        ("encircled 4-6-7", "asl", 4, {"encircled": 1}),
        ("4-6-7, hero + cx", "asl", 4, {}),  # 5 FP are on the same column, so the tired man holds his fire
        ("4-6-7, 2 squads + cx", "asl", 12, {"CX": 1}),  # three columns more are worth the +1
    ],
)
def test_a_cx_firer_adds_one(stack, rules, firepower, added):
    shot = only_shot(table(enemies=[f"E1={stack}"], rules=rules), "E4")
    assert (shot.firepower, modifiers_of(shot)) == (firepower, OPEN | added)


@pytest.mark.parametrize(("rules", "smoke"), [("asl", 2 + 1), ("primer", 2)])
def test_firing_out_of_smoke_adds_one_more(rules, smoke):
    assert only_shot(table(smoke="E1", rules=rules), "E4").modifier == -1 + smoke


@pytest.mark.parametrize("weather", ["mud", "rain", "deep-snow", "wind"])
def test_there_is_no_smoke_outdoors_in_bad_weather(weather):
    assert modifiers_of(only_shot(table(smoke="E3", weather=weather), "E4")) == OPEN


@pytest.mark.parametrize(
    ("friends", "rules", "modifier"), [(2, "asl", -2), (3, "asl", -3), (4, "asl", -4), (3, "primer", -2)]
)
def test_each_squad_too_many_draws_one_less(friends, rules, modifier):
    crowded = table(friends=[f"E4={friends} squads"], rules=rules)
    assert only_shot(crowded, "E4").modifier == shot_on_path(crowded, "E5 E4").modifier == modifier
    safest = route(crowded, "squad", "E5", "E4", turns=1, advance=False, safest=True)
    assert safest.plan[0].steps[0].fire[0].modifier == modifier + 1  # by assault movement


@pytest.mark.parametrize(
    ("target", "rain"), [("E7", {}), ("E8", {"rain": 1}), ("E13", {"rain": 1}), ("E14", {"rain": 2})]
)
def test_rain_adds_one_for_each_six_hexes_beyond_six_and_leaves_ffmo(target, rain):
    assert modifiers_of(only_shot(table(enemies=["E1=crew + HMG"], weather="rain"), target)) == OPEN | rain
