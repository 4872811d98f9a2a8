"""Assault movement, the skulk, Dash, Armored Assault, the overrun and the berserk charge."""

import pytest

from planner.asl import InputError, move
from tests.support.tables import game, real_game

STREET = {
    "roads": {"paved": [["A3", "B3", "C4", "D4", "E5"]]},
    "terrain": {"woods": ["C3"], "brush": ["B4"], "orchard": ["D3"]},
    "buildings": [{"material": "stone", "hexes": ["C5"]}],
}


def strip(board=None, **scenario):
    return game({"columns": 1, "rows": 20} | (board or {}), **scenario)


def ends(answer):
    return {way.to: way.mf for way in answer.ways}


def steps(way):
    return [(step.to, step.mf) for step in way.plan.steps]


@pytest.mark.parametrize(
    ("rules", "stack", "cover", "allowed"),
    [
        ("asl", "squad", "rubble", True),
        ("asl", "conscript", "rubble", False),  # 3 of 3
        ("asl", "squad + 5pp", "grain", True),  # 1½ of 2
        ("primer", "squad + 5pp", "grain", False),  # which is not a whole MF below
        ("primer", "squad + 5pp", "open", True),
        ("primer", "4-3-6 + 5pp", "open", False),  # the primer's example 7
        ("primer", "4-3-6 + 5pp", "woods", False),
        ("sk", "squad", "woods", True),
        ("asl", "squad", "marsh", False),
    ],
)
def test_assault_movement_costs_less_than_the_allowance(rules, stack, cover, allowed):
    answer = move(strip({"terrain": {cover: ["A2"]}}, rules=rules), "assault", stack, "A1", "A2")
    assert answer.allowed == allowed
    assert allowed or " MF" in answer.reasons[0]


def test_assault_movement_enters_one_location():
    assert set(ends(move(game(), "assault movement", "squad", "C3"))) == {"B2", "B3", "C2", "C4", "D2", "D3"}
    assert "one location only" in move(game(), "assault", "squad", "C3", "C5").reasons[0]


def test_a_skulk_leaves_the_enemys_sight_and_comes_back():
    woods = {"terrain": {"woods": ["A5"]}}
    [way] = move(strip(woods, enemies=["A1"]), "skulk", "squad", "A5").ways
    assert (way.to, way.plan.advance.to, way.plan.cx, way.plan.safety) == ("A6", "A5", (), 1)
    assert "out of the sight of A1" in move(strip(woods, enemies=["A1"]), "skulk", "squad", "A5", "A4").reasons[0]
    assert "nothing to skulk from" in move(strip(woods), "skulk", "squad", "A5").summary


def test_a_skulk_back_up_into_woods_ends_cx():
    table = strip({"terrain": {"woods": ["A5"]}, "levels": {1: ["A5"]}}, enemies=["A1"])
    assert move(table, "skulk", "squad", "A5").ways[0].remark == "ends CX"
    assert "cannot come back" in move(table, "skulk", "squad", "A5", "A6", cx=False).reasons[0]


def test_dash_crosses_the_road_from_cover_to_cover():
    table = game(STREET)
    assert ends(move(table, "dash", "squad", "C3")) == {"B4": 1 + 2, "C5": 1 + 2}


@pytest.mark.parametrize(
    ("start", "target", "why"),
    [("C3", "D3", "ends on the other side"), ("C3", "A4", "ends in cover"), ("B2", "B4", "starts in cover")],
)
def test_why_there_is_no_dash(start, target, why):
    answer = move(game(STREET), "dash", "squad", start, target)
    assert not answer.allowed
    assert f"Dash {why}" in answer.reasons[0]


def test_dash_stays_within_the_allowance():
    assert move(game(STREET), "dash", "squad + 5pp", "C3", "C5").ways[0].plan.double_time == ("squad",)
    assert "costs 3 MF, but squad has 2" in move(game(STREET), "dash", "squad + 5pp", "C3", "C5", cx=False).reasons[0]


def test_primer_example_9_fire_at_a_dash_is_halved():
    road = {"columns": 3, "rows": 9, "roads": {"dirt": [[f"B{n}" for n in range(1, 9)]]}}
    houses = {"buildings": [{"material": "wooden", "hexes": [hex]} for hex in ("A5", "C5")]}
    way = move(game(road | houses, rules="primer", enemies=["B8"]), "dash", "4-6-7", "A5", "C5").ways[0]
    [shot] = way.plan.steps[0].fire
    assert (way.mf, shot.firepower, shot.modifier) == (1 + 2, 4 / 2, -1 - 1)


def test_armored_assault_keeps_to_ground_that_a_tank_can_take():
    assert max(ends(move(strip(), "armored assault", "squad", "A1")).values()) == 4 + 2
    assert set(ends(move(strip({"terrain": {"crag": ["A3"]}}), "armored-assault", "squad", "A1"))) == {"A2"}
    house = {"buildings": [{"material": "stone", "hexes": ["A2", "A3"]}]}
    assert "stays on the ground" in move(strip(house), "armored-assault", "squad", "A1", "A2@1").reasons[0]


@pytest.mark.parametrize(("rules", "words"), [("asl", "may part"), ("primer", "so must the other")])
def test_whether_the_tank_may_part(rules, words):
    assert words in move(strip(rules=rules), "armored-assault", "squad", "A1").reasons[-1]


def test_primer_example_16_armored_assault(real_boards):
    table = real_game(real_boards, "4", rules="primer", enemies=["S2"])
    [way] = move(table, "armored-assault", "squad", "S7", "S3", cx=False).ways
    assert [step.to for step in way.plan.steps] == ["S6", "S5", "S4", "S3"]
    assert [step.fire[0].modifier for step in way.plan.steps] == [-1 + 1] * 4  # FFNAM and the TEM, with no FFMO


def farm(stack="8-1", **scenario):
    return strip({"buildings": [{"material": "wooden", "hexes": ["A3"]}]}, enemies=[f"A3={stack}"], **scenario)


def test_primer_example_10_overrun():
    [way] = move(farm(rules="primer"), "overrun", "4-6-7", "A1").ways
    assert (steps(way), way.plan.double_time) == ([("A2", 1), ("A3", 2 * 2)], ("4-6-7",))
    assert (way.checks[0].passes_on, way.checks[0].chance) == (7 - 2, pytest.approx(10 / 36))
    [way] = move(farm(rules="primer"), "berserk", "4-6-7", "A1").ways
    assert (steps(way), way.checks) == ([("A2", 1), ("A3", 2)], ())
    assert "has morale 10" in move(farm(), "berserk", "4-6-7", "A1").reasons[0]


def test_a_morale_of_the_players_own():
    """8 − 2 TEM passes on 6 or less, which is 15 rolls in 36."""
    assert move(farm(), "overrun", "4-6-7", "A2", morale=8).ways[0].checks[0].chance == pytest.approx(15 / 36)


@pytest.mark.parametrize(
    ("enemy", "stack", "target", "why"),
    [
        ("squad", "squad", None, "nobody to overrun"),
        ("2 leaders", "squad", "A3", "only against one lone enemy man"),
        ("hero", "leader", None, "needs a squad, a half-squad or a crew"),
        ("hero", "squad + cx", None, "costs 5 MF, but squad has 4"),
    ],
)
def test_why_there_is_no_overrun(enemy, stack, target, why):
    answer = move(farm(enemy), "overrun", stack, "A1", target)
    assert not answer.allowed
    assert why in " ".join([answer.summary, *answer.reasons])


@pytest.mark.parametrize(
    ("rules", "board", "stack", "hexes"),
    [
        ("asl", {}, "squad + HMG, leader", 8),
        ("primer", {}, "squad", 10),
        ("asl", {"roads": {"dirt": [[f"A{n}" for n in range(1, 15)]]}}, "squad", 8 + 1),
        ("asl", {}, "wounded hero", 3),
    ],
)
def test_only_a_road_raises_the_berserk_allowance(rules, board, stack, hexes):
    [way] = move(strip(board, rules=rules, enemies=["A20"]), "berserk", stack, "A1").ways
    assert (way.to, way.plan.cx) == (f"A{1 + hexes}", ())


@pytest.mark.parametrize(("rules", "dropped"), [("asl", ["MMG"]), ("primer", ["MMG", "DC"])])
def test_what_a_berserk_unit_drops(rules, dropped):
    answer = move(strip(rules=rules, enemies=["A9"]), "berserk", "squad + LMG + MMG + DC", "A1")
    assert answer.drops == tuple(f"squad drops {item}" for item in dropped)


def test_a_berserk_unit_charges_the_nearest_enemy_that_it_sees():
    table = strip({"terrain": {"woods": ["A9"]}}, enemies=["A8", "A15", "A18"])
    assert move(table, "berserk", "squad", "A10").targets == ("A15",)
    assert not move(table, "berserk", "squad", "A10", "A8").allowed
    assert move(strip(enemies=["A5", "A15"]), "berserk", "squad", "A10").targets == ("A5", "A15")
    assert "nobody to charge" in move(strip(), "berserk", "squad", "A1").summary


def test_a_berserk_unit_may_take_any_cheapest_way():
    """Two steps south and two south-east, in any of 6 orders. Grain in B1 spoils the 3 that start there."""
    assert move(game(enemies=["C4"]), "berserk", "squad", "A1").ways_in_all == 6
    answer = move(game({"terrain": {"grain": ["B1"]}}, enemies=["C4"]), "berserk", "squad", "A1")
    assert [(way.plan.steps[0].to, way.mf) for way in answer.ways] == [("A2", 4)] * 3


@pytest.mark.parametrize("kind", ["dash", "overrun", "berserk", "armored-assault", "human-wave"])
def test_the_starter_kit_lacks_most_special_moves(kind):
    with pytest.raises(InputError, match="the Starter Kit rules do not have"):
        move(strip(rules="sk"), kind, "squad", "A1")


def test_an_unknown_move_gets_a_hint():
    with pytest.raises(InputError, match="did you mean 'berserk'"):
        move(strip(), "bezerk", "squad", "A1")


@pytest.mark.parametrize(("enemy", "by"), [("G3", "G5"), ("G6", "G4")])
@pytest.mark.parametrize(("kind", "ways"), [("dash", 2), ("armored-assault", 1)])
def test_the_way_that_avoids_point_blank_fire_comes_first(kind, ways, enemy, by):
    road = {"rows": 9, "roads": {"dirt": [[f"G{n}" for n in range(1, 10)]]}, "terrain": {"woods": ["F4", "H4"]}}
    answer = move(game(road, enemies=[enemy]), kind, "squad", "F4", "H4")
    assert (answer.ways[0].plan.steps[0].to, len(answer.ways)) == (by, ways)


def test_a_reason_that_bars_every_step_is_given_once():
    (reason,) = move(game(), "dash", "squad", "C3").reasons
    assert reason == "To C2, D2, D3, C4, B3 or B2: Dash starts in cover (A4.63)."


HEDGED_ROAD = {"rows": 9, "roads": {"dirt": [[f"E{n}" for n in range(1, 10)]]}, "terrain": {"brush": "E1"}}


def hedged(*enemies, **scenario):
    """From the north, hedges shelter the open hexes D5 and F5 on both sides of the road. From the south none does."""
    return game(HEDGED_ROAD | {"hexsides": {"hedge": "D4/D5 D5/E5 F4/F5 F5/E5"}}, enemies=enemies, **scenario)


def test_a_dash_is_judged_for_each_firer():
    answer = move(hedged("E2", "E9"), "dash", "squad", "D5", "F5")
    way = next(way for way in answer.ways if way.plan.steps[0].to == "E5")
    assert {shot.firers[0]: shot.firepower for shot in way.plan.steps[0].fire} == {"E2": 4 / 2, "E9": 4}


@pytest.mark.parametrize(("enemy", "rules"), [("E9", "asl"), ("E2", "primer")])
def test_no_dash_from_ground_that_is_open_to_every_firer(enemy, rules):
    assert "starts in cover" in move(hedged(enemy, rules=rules), "dash", "squad", "D5", "F5").reasons[0]


@pytest.mark.parametrize("stack", ["2-4-7", "crew"])
def test_a_half_squad_or_a_crew_may_overrun_but_not_in_the_primer(stack):
    assert [move(farm(rules=rules), "overrun", stack, "A2").allowed for rules in ("asl", "primer")] == [True, False]


@pytest.mark.parametrize(
    ("board", "counters", "added"),
    [
        ({}, [], 0),
        ({"grain": "A3"}, [], 1),
        ({"orchard": "A3"}, [], 1),
        ({"woods": "A3"}, ["A3=WP +1"], 1 + 1),
        ({}, ["A3=foxhole"], 2),
    ],
)
def test_a_leader_takes_the_overrun_check_for_his_stack(board, counters, added):
    [way] = move(strip({"terrain": board}, enemies=["A3=8-0"], counters=counters), "overrun", "4-6-7, 9-2", "A2").ways
    assert [(check.unit, check.passes_on) for check in way.checks] == [("9-2", 9 - added), ("4-6-7", 7 - added)]


def test_nobody_skulks_from_a_broken_enemy_or_charges_a_concealed_one():
    assert "nothing to skulk from" in move(strip(enemies=["A1=broken squad"]), "skulk", "squad", "A5").summary
    assert move(strip(enemies=["A3=?", "A9"]), "berserk", "squad", "A4").targets == ("A9",)
