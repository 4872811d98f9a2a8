"""The chance of arriving: the worked figures of the rules, and cases that are summed here from the dice."""

from fractions import Fraction

import pytest

from planner.asl import cost, move, route
from tests.support.one_attack import EIGHT, FOUR, ONE, TWO, through
from tests.support.tables import game

LED = "4-6-7, 8-0"  # directed fire never cowers, which keeps the sums short


def lane(enemy=LED, board=None, **scenario):
    """One column of open ground, with the enemy in A1. The range to A5 is 4."""
    return game({"columns": 1, "rows": 14} | (board or {}), enemies=[f"A1={enemy}"] if enemy else [], **scenario)


def arrives(table, path, stack="4-6-7"):
    answer = cost(table, stack, path.split())
    assert answer.legal, answer.reason
    return answer.arrives


def attacks(answer):
    made = (*(each for step in answer.steps for each in step.attacks), *answer.attacks_after)
    return [(each.at, each.kind, each.column, each.modifier) for each in made]


@pytest.mark.parametrize(
    ("enemy", "stack", "path", "board", "expected"),
    [
        (LED, "4-6-7", "A6 A5", None, 0.3927),
        ("4-6-7", "4-6-7", "A6 A5", None, 0.3974),
        ("4-6-7", "4-6-7", "A6 A5 A4 A3 A2", None, 0.0974),
        ("4-6-7 + MMG", "4-6-7", "A10 A9 A8 A7 A6", None, 0.1189),
        ("4-6-7 + MMG, 9-1", "4-6-7", "A10 A9 A8 A7 A6", None, 0.0400),
        ("4-6-7", "4-6-7, 4-6-7, 9-1", "A6 A5", None, 0.2889),
        ("4-6-7", "4-6-7", "A6 A5", {"terrain": {"woods": "A5"}}, 0.5185),
    ],
)
def test_the_worked_figures(enemy, stack, path, board, expected):
    assert round(arrives(lane(enemy, board), path, stack), 4) == expected


def test_the_sum_is_exact():
    assert arrives(lane(), "A6 A5") == pytest.approx(509 / 1296, abs=1e-14)
    assert arrives(lane("4-6-7"), "A6 A5") == pytest.approx(515 / 1296, abs=1e-14)
    assert through(FOUR, -2) == Fraction(509, 1296)


def test_a_squad_fires_twice_at_most_and_the_second_time_at_half():
    answer = cost(lane(), "4-6-7", ["A7", "A6", "A5", "A4", "A3"])
    assert answer.arrives == pytest.approx(through(FOUR, -2) * through(TWO, -2))
    assert attacks(answer) == [("A6", "First Fire", 4, -2), ("A5", "Subsequent First Fire", 2, -2)]
    assert answer.odds.danger_at == "A6"


def test_the_defender_holds_his_fire_for_a_better_shot():
    answer = cost(lane(), "4-6-7", ["A9", "A8", "A7", "A6"])  # the first hex is at long range
    assert attacks(answer) == [("A7", "First Fire", 4, -2), ("A6", "Subsequent First Fire", 2, -2)]


def test_a_nearer_friend_bars_subsequent_first_fire():
    assert arrives(lane(friends=["A3"]), "A7 A6 A5") == pytest.approx(through(FOUR, -2))


def test_markers_hold_in_the_first_turn_only():
    table = lane("final-fired 4-6-7, 8-0")
    assert arrives(table, "A7 A6 A5") == 1
    assert arrives(lane("first-fired 4-6-7, 8-0"), "A7 A6 A5") == pytest.approx(through(TWO, -2))
    answer = route(table, "4-6-7", "A11", "A3", advance=False, cx=False)
    # Prep Fire in A7, where a pin does no harm, and then two shots at the second move.
    expected = [through(FOUR, 0, pins=False), through(FOUR, -2) * through(TWO, -2)]
    assert [turn.arrives for turn in answer.plan] == pytest.approx(expected)


def test_each_enemy_location_acts_alone():
    table = game({"columns": 1, "rows": 14}, enemies=[f"A1={LED}", f"A9={LED}"])
    assert arrives(table, "A6 A5") == pytest.approx((509 / 1296) ** 2)


def test_mines_attack_on_the_way_in_and_out():
    table = lane(None, counters=["A5=mines 6"])
    assert arrives(table, "A6 A5") == pytest.approx(663 / 1296)
    assert arrives(table, "A6 A5 A4") == pytest.approx((663 / 1296) ** 2)


def test_residual_fire_is_not_halved_by_concealment():
    table = lane(None, counters=["A5=residual 4"])
    assert arrives(table, "A6 A5 A4", "concealed 4-6-7") == pytest.approx(509 / 1296)


def test_a_fire_lane_attacks_in_each_of_its_hexes():
    table = lane("2-2-8 + MMG", counters=["A1-A9=fire lane 2"])
    assert arrives(table, "A7 A6 A5") == pytest.approx(through(TWO, -2) ** 2)


def test_the_roll_on_wire_is_part_of_the_chance():
    table = lane("final-fired 4-6-7", counters=["A6=wire"])
    assert arrives(table, "A6 A5") == pytest.approx(3 / 6)


def test_a_concealed_stack_is_told_where_it_is_seen():
    answer = cost(lane(), "concealed 4-6-7", ["A6", "A5"])
    assert (answer.odds.revealed_at, answer.arrives) == ("A5", pytest.approx(509 / 1296))


def test_assault_movement_into_cover_keeps_the_question_mark():
    table = lane(board={"terrain": {"brush": "A4", "woods": "A8"}})
    answer = move(table, "assault", "concealed 4-6-7", "A9", "A8")
    # Halved for long range and for concealment, at +1 for the woods and +1 for the brush.
    assert (answer.odds.revealed_at, answer.arrives) == (None, pytest.approx(through(ONE, 2)))


def test_a_rout_has_no_chance_of_arriving():
    table = lane(board={"terrain": {"woods": "A7"}})
    answer = move(table, "rout", "broken 4-6-7", "A5")
    assert (answer.allowed, answer.arrives) == (True, None)


def test_a_human_wave_is_the_product_over_its_stacks():
    """Each stack meets the mines of its own column, with +1 morale and no pins. The enemy has fired all he may."""
    line = {"C6": "2 x 4-4-6", "D6": "2 x 4-4-6, 8-0", "E6": "2 x 4-4-6"}
    friends = [f"{at}={stack}" for at, stack in line.items()]
    table = game({"rows": 14}, friends=friends, enemies=["D3=broken 4-6-7"], counters=["C5=mines 6"])
    answer = move(table, "human wave", "", ",".join(line))
    rolls = [first + second for first in range(1, 7) for second in range(1, 7)]
    passing = {"K": 0, "2": 10 / 36, "1": 15 / 36, "0": 21 / 36}
    both_squads = sum(passing.get("KKKK2110P"[roll : roll + 1], 1) ** 2 for roll in rolls) / 36
    assert answer.arrives == pytest.approx(both_squads**2)


def test_a_smoke_grenade_is_a_second_plan():
    """The thrower is unseen behind the woods. In the smoke the shots are at +1, and there are two, for its 2 MF."""
    board = {"columns": 3, "rows": 8, "terrain": {"woods": "A3 A4 A5 A6 C3 C4 C5 C6"}}
    answer = cost(game(board, enemies=[f"B1={LED}"]), "5-4-8, 8-0", ["A6", "B5", "C6"])
    plan = answer.odds.smoke
    assert (plan.start, plan.at, plan.chance_of_placing) == ("A6", "B5", pytest.approx(2 / 6))
    assert plan.arrives > answer.arrives >= plan.arrives_without


def test_the_odds_with_smoke_and_without():
    """A lone squad needs Double Time for the grenade, which adds 1 to its roll. He cannot see the start or the end."""
    board = {"columns": 3, "rows": 8, "terrain": {"woods": "A3 A4 A5 A6 C3 C4 C5 C6"}}
    plan = cost(game(board, enemies=[f"B1={LED}"]), "american 6-6-7", ["A6", "B5", "C6"]).odds.smoke
    assert "declare Double Time" in plan.summary
    assert plan.chance_of_placing == pytest.approx((3 - 1) / 6)
    assert plan.arrives == pytest.approx(through(FOUR, 1) * through(TWO, 1))
    assert plan.arrives_without == pytest.approx(through(FOUR, -2))


def test_no_grenade_is_offered_where_it_cannot_be_thrown():
    board = {"columns": 3, "rows": 8, "terrain": {"woods": "A3 A4 A5 A6 C3 C4 C5 C6"}}
    path = ["A6", "B5", "C6"]
    assert cost(game(board, enemies=["B1"]), "2-4-7, 8-0", path).odds.smoke is None
    assert cost(game(board, enemies=["B1"], weather=["rain"]), "5-4-8, 8-0", path).odds.smoke is None


def test_defaults_are_stated_and_can_be_changed():
    guessed = cost(lane("?"), "squad", ["A6", "A5"])
    mine, his = guessed.odds.assumed
    assert "4-6-7 for squad" in mine
    assert "4-6-7 for the ? in A1" in his
    assert guessed.arrives == pytest.approx(515 / 1296)
    given = cost(lane("8-3-8, 8-0"), "4-6-7", ["A5", "A4"])
    assert (given.odds.assumed, given.arrives) == ((), pytest.approx(through(EIGHT, -2)))


def test_without_a_threat_there_is_no_chance_to_tell():
    assert cost(lane(None), "squad", ["A6", "A5"]).arrives is None
