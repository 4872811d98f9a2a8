"""Force plans among counters."""

import os
import random

import pytest

from planner.asl import PlanScenario, plan, route
from tests.support.random_boards import random_board
from tests.support.random_counters import random_counters
from tests.support.tables import game, totals

COLUMN = {"columns": 1, "rows": 8}


def planned(table, *units):
    return plan(table, PlanScenario(units=[{"unit": unit, "at": at, "to": to} for unit, at, to in units]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("PLANNER_TEST_SEEDS", 3))))
def test_a_force_of_one_goes_as_its_route_does(seed):
    rng = random.Random(seed)
    board, names = random_board(rng)
    start, target = rng.sample([name for name in names if name not in board["terrain"].get("water", ())], 2)
    table = game(board, counters=random_counters(game(board).situation.map, rng, start, one_in=2))
    alone, force = route(table, "squad", start, target), planned(table, ("squad", start, target))
    assert (force.found, totals(force)) == (alone.found, totals(alone))


def test_each_unit_pays_for_its_own_foxhole_and_wire():
    table = game(COLUMN, counters=["A1=foxhole 1", "A3=wire"], wire_roll=1)
    answer = planned(table, ("squad", "A1", "A3"), ("squad", "A1", "A4"))
    # The first is inside, and advances no further than one hex: out, A2, A3. The second: A2, A3, off the wire, A4.
    assert (totals(answer), answer.optimal) == ((1, 0, 3 + 4), True)


def test_units_in_and_beside_a_foxhole_share_one_stacking_limit():
    table = game(COLUMN, counters=["A2=foxhole"])
    assert not planned(table, *[("squad", "A1", "A2")] * 2, *[("squad", "A3", "A2")] * 2).found


def test_a_plan_keeps_out_of_mines_unless_it_cannot():
    beside = planned(game(counters=["A3=mines 6"]), ("squad", "A2", "A4"))
    through = planned(game(COLUMN, counters=["A3=mines 6"]), ("squad", "A2", "A4"))
    assert (beside.mf, beside.warnings) == (3, ())
    assert (through.mf, "enters the mines in A3" in through.summary) == (2, True)


def test_a_plan_that_must_enter_one_minefield_keeps_out_of_the_others():
    """It takes a second turn to go round A4, as a route does. The goal itself is mined."""
    table = game(counters=["A4=mines 6", "B3=mines 6", "B4=mines 6", "A6=mines 6"])
    alone, force = route(table, "squad + cx", "A1", "A6"), planned(table, ("squad + cx", "A1", "A6"))
    assert (totals(force), force.optimal) == (totals(alone), True)
    assert (force.turns, "enters the mines in A6," in force.summary) == (2, True)


def test_a_plan_takes_its_position_from_another_file(planner, tmp_path):
    (position := tmp_path / "position.yaml").write_text("boards: [village]\nfriends: ['I5=3 x 4-6-7']")
    (force := tmp_path / "force.yaml").write_text("units: [{unit: 4-6-7, at: I5, to: I5}]")
    code, out, _ = planner("asl plan", force, "--scenario", position)
    assert (code, "already in its place" in out) == (0, True)  # a fourth squad would overstack
