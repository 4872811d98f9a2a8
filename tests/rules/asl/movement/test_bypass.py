"""Bypass of C3, whose neighbours from the north are C2, D2, D3, C4, B3 and B2."""

import pytest

from planner.asl import InputError, cost
from tests.support.tables import game, refusal, step_mf

ALL_ROUND = ["C2", "D2", "D3", "C4", "B3", "B2"]
WOODS = {"terrain": {"woods": ["C3"]}, "bypass": {"C3": ALL_ROUND}}
TWO_SIDES, THREE_SIDES = "C2 C3/D2 C3/D3 C4", "C2 C3/D2 C3/D3 C3/C4 B3"


def test_one_or_two_hexsides_cost_1_and_more_cost_2():
    assert step_mf(game(WOODS), TWO_SIDES) == [1, 0, 1]
    assert step_mf(game(WOODS), "C2 C3/B2 C3/B3 C3/C4 C3/D3 D2") == [1, 0, 1, 0, 1]


def test_the_primer_pays_for_each_hexside():
    assert step_mf(game(WOODS, rules="primer"), THREE_SIDES) == [1, 1, 1, 1]


def test_uphill():
    hill = WOODS | {"levels": {1: ["C3"]}}
    assert step_mf(game(hill), THREE_SIDES) == [1 * 2, 0, 1 * 2, 1]
    assert step_mf(game(hill, rules="primer"), THREE_SIDES) == [1 + 1, 1, 1, 1]


def test_weather_is_paid_for_each_hexside():
    assert step_mf(game(WOODS, weather="mud"), TWO_SIDES) == [1 + 0.5, 0 + 0.5, 1 + 0.5]


def test_the_obstacle_is_entered_at_its_own_price():
    assert step_mf(game(WOODS), "C2 C3/D2 C3") == [1, 2]


def test_walls_count_when_crossed_and_are_not_doubled():
    table = game(WOODS | {"hexsides": {"wall": ["C2/C3", "C3/D3", "C3/B3"]}})
    assert step_mf(table, THREE_SIDES) == [1 + 1, 0, 1, 1 + 1]


def test_the_primer_also_pays_for_a_wall_that_ends_at_the_corner():
    board = WOODS | {"hexsides": {"wall": ["D3/C4"]}}
    assert step_mf(game(board), TWO_SIDES)[-1] == 1
    assert step_mf(game(board, rules="primer"), TWO_SIDES)[-1] == 1 + 1


def test_a_bypass_leads_into_the_next():
    table = game({"terrain": {"woods": ["C3", "D3"]}, "bypass": {"C3": ALL_ROUND, "D3": ["D2", "C3", "C4"]}})
    assert step_mf(table, "C2 C3/D2 D3/D2 E3") == [1, 1, 1]
    assert "leads on from it" in refusal(table, "C2 C3/D2 D3/C4 D4")


def test_lanes_in_the_woods_round_a_building():
    table = game(
        {
            "terrain": {"woods": ["C3"]},
            "buildings": [{"material": "wooden", "hexes": ["C3"]}],
            "bypass": {"C3": ["D2"]},
            "bypass_in_woods": {"C3": ["D3", "B2", "B3"]},
        }
    )
    assert step_mf(table, "C2 C3/B2 C3/B3 C4") == [2, 0, 1]
    assert step_mf(table, TWO_SIDES) == [1, 1, 1]


def test_stacking_is_paid_once_for_the_hex():
    assert step_mf(game(WOODS, friends=[{"at": "C3", "stack": "3 squads"}]), "C2 C3/D2 C3/D3 C3") == [1 + 1, 0, 2]


@pytest.mark.parametrize(
    ("board", "path", "reason"),
    [
        (WOODS | {"bypass": {"C3": ["D2"]}}, TWO_SIDES, "touches this hexside"),
        (WOODS | {"bypass": {}, "bypass_in_doubt": {"C3": ["D2"]}}, TWO_SIDES, "doubt counts as blocked"),
        (WOODS, "C2 C3/D3 C4", "starts at one end of the hexside crossed"),
        (WOODS, "C2 C3/C2 D2", "starts at one end of the hexside crossed"),
        (WOODS, "C2 C3/D2 C3/C4 B3", "next hexside of the rim"),
        (WOODS, "C2 C3/D2 C4", "at the corner that it has reached"),
        (WOODS, "C2 C3/D2", "would end in bypass"),
        (WOODS, "C3 C3/D2 D3", "the hex that it is in"),
        (WOODS | {"terrain": {"rubble": ["C3"]}}, TWO_SIDES, "only a woods or building hex"),
        (WOODS | {"terrain": {"woods": ["C3"], "gully": ["C3"]}}, TWO_SIDES, "no gully"),
        (WOODS | {"hexsides": {"cliff": ["C2/C3"]}}, TWO_SIDES, "cliff"),
    ],
)
def test_what_bypass_does_not_allow(board, path, reason):
    assert reason in refusal(game(board), path)


def test_no_bypass_of_an_enemys_hex():
    assert "enemy's hex" in refusal(game(WOODS, enemies=["C3"]), TWO_SIDES)


def test_bypass_forfeits_the_road_bonus():
    table = game(WOODS | {"roads": {"paved": [["C1", "C2", "C3", "C4", "C5", "C6"]]}})
    assert cost(table, "squad", "C1 C2 C3 C4 C5 C6".split(), cx=False).legal
    assert "1 MF short" in refusal(table, "C1 C2 C3/D2 C3/D3 C4 C5 C6", cx=False)


def test_the_starter_kit_says_that_it_has_no_bypass():
    with pytest.raises(InputError, match="Starter Kit rules have none"):
        cost(game(WOODS, rules="sk"), "squad", TWO_SIDES.split())
