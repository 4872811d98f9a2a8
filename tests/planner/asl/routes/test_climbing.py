"""Climbing as an option in routes. The cliff lies between A2 and A3 of a board one hex wide."""

from fractions import Fraction

import pytest

from planner.asl import InputError, route
from rules.asl.conditions import Conditions, Weather
from rules.asl.movement.climbing import Climb, cliff, odds
from rules.asl.movement.orders import Limits, Orders, score
from rules.asl.movement.referee import play_route, route_problems
from rules.asl.stack_notation import parse_stack
from tests.support.tables import game, real_game, totals


def crag(**scenario):
    board = {"columns": 1, "rows": 9, "levels": {1: ["A1", "A2"], 3: ["A3", "A4"]}, "hexsides": {"cliff": ["A2/A3"]}}
    return game(board, **scenario)


def test_a_level_a_turn_and_then_an_advance_that_ends_cx():
    answer = route(crag(), "squad", "A2", "A3", climb=True)
    assert totals(answer) == (2, 1, 4 + 4 + 1)
    assert [(turn.climbing, turn.end, turn.cx) for turn in answer.plan] == [(True, "A2", ()), (True, "A3", ("squad",))]


def test_a_climb_starts_its_phase_at_the_cliff():
    assert route(crag(), "squad", "A1", "A3", climb=True).turns == 1 + 2


def test_the_way_down_needs_no_advance():
    assert totals(route(crag(), "squad", "A3", "A2", climb=True, advance=False)) == (2, 1, 4 + 4)
    assert not route(crag(), "squad", "A2", "A3", climb=True, advance=False).found


def test_climbing_is_offered_but_never_assumed():
    answer = route(crag(), "squad", "A2", "A3")
    assert (answer.found, answer.nearest_miss) == (False, "Climbing would do it.")


@pytest.mark.parametrize(
    ("stack", "why"),
    [("squad + 2pp, leader", None), ("squad + 3pp, leader", "1 PP too many"), ("wounded leader", "is wounded")],
)
def test_who_may_climb(stack, why):
    answer = route(crag(), stack, "A2", "A3", climb=True)
    assert answer.found if why is None else why in answer.nearest_miss


def test_the_starter_kit_has_no_climbing():
    with pytest.raises(InputError, match="Starter Kit rules have no climbing"):
        route(crag(rules="sk"), "squad", "A2", "A3", climb=True)


@pytest.mark.parametrize(
    ("weather", "in_36"),
    [((), (30, 5, 1)), *(((kind,), (26, 7, 3)) for kind in Weather if kind != "mud"), (("mud",), (30, 5, 1))],
)
def test_the_odds_of_one_roll(weather, in_36):
    """2 to 9 climbs, 10 and 11 stay, and 12 falls. Bad weather adds 1 to the roll."""
    assert odds(Conditions(weather=frozenset(weather)), 1, 1)[:3] == tuple(Fraction(count, 36) for count in in_36)


def test_the_odds_of_a_whole_route():
    """A level ends in a fall 1 time in 31, and otherwise takes 36/31 turns."""
    alone = route(crag(), "squad", "A1", "A3", climb=True).climbing
    assert (alone.chance_of_fall, alone.expected_turns) == pytest.approx((1 - (30 / 31) ** 2, 1 + 2 * 36 / 31))


def test_a_stack_waits_for_its_slowest_climber():
    """The greater of two geometric waits, which each go on with a chance of 5 in 36."""
    assert odds(Conditions(), 1, 2).expected_turns == pytest.approx(2 / (1 - 5 / 36) - 1 / (1 - (5 / 36) ** 2))


def test_the_referee_allows_no_level_to_be_skipped():
    situation = crag().situation
    foot, top = map(situation.map.location, ("A2", "A3"))
    turns = play_route(situation, parse_stack("squad"), foot, [Orders(climb=Climb(top, 2))])
    [fault] = route_problems(turns, foot, top, Limits(9, climb=True), score(turns))
    assert "one level a turn" in fault.message


@pytest.mark.parametrize(("rules", "ends", "good_rolls"), [("primer", ("I5", "J4"), 2), ("asl", ("T5", "S5"), 3)])
def test_primer_example_14_and_rulebook_b11_434(real_boards, rules, ends, good_rolls):
    situation = real_game(real_boards, "15", rules=rules).situation
    foot, top = map(situation.map.location, ends)
    assert cliff(situation, foot, top).levels == good_rolls
    orders = [Orders(climb=Climb(top, level + 1)) for level in range(good_rolls)]
    *below, last = play_route(situation, parse_stack("squad"), foot, orders)
    assert [turn.ends_at for turn in below] == [foot] * (good_rolls - 1)
    assert (last.advance.to, last.cx, last.problems) == (top, {0}, ())
