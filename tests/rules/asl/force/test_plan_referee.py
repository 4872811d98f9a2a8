"""The referee of a plan, on orders written by hand. The board is one open column."""

import pytest

from rules.asl.force.force import read_force
from rules.asl.force.referee import Advance, ForceOrders, StackOrders, plan_problems, play_plan, totals
from rules.asl.movement.allowance import Loan
from rules.asl.movement.orders import Limits, Orders
from tests.planner.asl.force.forces import table, unit, weapon

FULL = [unit(f"S{number}", "squad", "A2") for number in range(3)]


class Table:
    def __init__(self, units, weapons=(), **fields):
        game, scenario = table(units=units, weapons=weapons, **fields)
        self.situation, self.force = game.situation, read_force(game.situation, scenario)

    def move(self, members, path="", advance=None, **more):
        place = self.situation.map.location
        return StackOrders(members, Orders(tuple(map(place, path.split())), advance=advance and place(advance), **more))

    def play(self, *orders):
        return play_plan(self.situation, self.force, orders)

    def faults(self, *orders, limits=Limits(9)):  # noqa: B008
        return [problem.message for problem in plan_problems(self.situation, self.force, self.play(*orders), limits)]


def test_the_order_of_moving_sets_the_price():
    game = Table([*FULL, unit("Last", "squad", "A1")])
    front, back = game.move((0, 1, 2), "A3 A4"), game.move((3,), "A2 A3")
    assert totals(game.play(ForceOrders((), (front, back)))) == (1, 0, 3 * 2 + 2)
    # The fourth squad pays 1 more in A2, and then each of the three pays 1 more to pass it in A3.
    assert totals(game.play(ForceOrders((), (back, front)))) == (1, 0, 3 * 3 + 3)


def test_advances_come_after_all_moves_in_their_own_order():
    game = Table([*FULL, unit("Last", "squad", "A1")])
    stacks = game.move((3,), advance="A2"), game.move((0, 1, 2), advance="A3")
    # Each unit pays 1 MF, and the fourth squad 1 more if it comes into A2 before the others have left.
    assert totals(game.play(ForceOrders((), stacks, (1, 0)))).mf == 3 + 1
    assert totals(game.play(ForceOrders((), stacks, (0, 1)))).mf == 3 + 2
    assert "order of advancing" in game.faults(ForceOrders((), stacks, (0,)))[0]


def test_a_stack_that_fans_out_pays_part_by_part():
    game = Table([unit("A", "squad", "A1", "A8"), unit("B", "squad", "A1", "A6"), unit("L", "leader", "A1", "A7")])
    place, move = game.situation.map.location, game.move((0, 1, 2), "A2 A3 A4 A5 A6 A7")
    fanned = move._replace(fan=(Advance((0,), place("A8")), Advance((1,), place("A6"))))
    assert game.faults(ForceOrders((), (fanned,), (0, 0))) == []
    assert totals(game.play(ForceOrders((), (fanned,), (0, 0)))) == (1, 0, 3 * 6 + 2)
    assert "order of advancing" in game.faults(ForceOrders((), (fanned,), (0,)))[0]
    twice = move._replace(fan=(Advance((0,), place("A8")), Advance((0, 1), place("A6"))))
    assert "advances twice" in game.faults(ForceOrders((), (twice,), (0, 0)))[0]
    far = move._replace(fan=(Advance((0,), place("A9")),))
    assert "not adjacent" in game.faults(ForceOrders((), (far,), (0,)))[0]


def test_no_turn_ends_above_the_limit():
    game = Table([*FULL, unit("Last", "half-squad", "A1")])
    faults = game.faults(ForceOrders((), (game.move((3,), "A2"),)), ForceOrders((), (game.move((3,), "A3"),)))
    assert faults == ["turn 1: A2 ends the turn above the stacking limit (A5.1)"]


def test_each_problem_names_its_rule():
    game = Table([*FULL, unit("Last", "half-squad", "A1", "A9")])
    turns = game.play(ForceOrders((), (game.move((3,), "A2"),)))
    problems = plan_problems(game.situation, game.force, turns, Limits(0))
    assert [problem.rule for problem in problems] == ["stacking", "target", "limits"]


def test_friends_count_towards_the_limit_and_four_leaders_do_not():
    game = Table([unit(f"L{number}", "leader", "A1") for number in range(5)], friends=["A2=3 squads"])
    assert game.faults(ForceOrders((), (game.move((0, 1, 2, 3), "A2"),))) == []
    assert "stacking limit" in game.faults(ForceOrders((), (game.move((0, 1, 2, 3, 4), "A2"),)))[0]


def test_a_weapon_weighs_on_its_carrier_and_goes_with_him():
    game = Table([unit("S", "squad", "A1"), unit("L", "leader", "A1")], [weapon("HMG", 4, "A1", "A7")])
    path = "A2 A3 A4 A5 A6 A7"
    assert game.faults(ForceOrders((0,), (game.move((0, 1), path, loans=(Loan(1, 0),)),))) == []
    assert "costs 6 MF, but S has 5" in game.faults(ForceOrders((0,), (game.move((0, 1), path),)))[0]
    assert game.faults(ForceOrders((None,), (game.move((0, 1), path),))) == ["HMG does not arrive"]
    assert "never carries more than 2 PP" in game.faults(ForceOrders((1,), (game.move((1,), "A2"),)))[0]


@pytest.mark.parametrize(
    ("carrier", "stacks", "words"),
    [
        (1, [(1,)], "B does not start the turn with LMG"),
        (None, [(0, 1)], "A and B do not start the turn together"),
        (None, [(1,), (1,)], "B moves twice"),
    ],
)
def test_orders_that_cannot_be_tried(carrier, stacks, words):
    game = Table([unit("A", "squad", "A1"), unit("B", "squad", "A3")], [weapon("LMG", 1, "A1")])
    assert words in game.faults(ForceOrders((carrier,), tuple(game.move(members, "A2") for members in stacks)))[0]


def test_cx_follows_a_unit_into_its_next_stack_and_comes_off_with_rest():
    game = Table([unit("A", "squad", "A2"), unit("B", "squad", "A1")])
    run = ForceOrders((), (game.move((1,), "A2", double_time=frozenset({0})),))
    again = ForceOrders((), (game.move((0, 1), "A3", double_time=frozenset({0, 1})),))
    assert game.faults(run, again) == ["turn 2: A and B: B ended its last turn CX and cannot use Double Time (A4.5)"]
    assert game.faults(run, ForceOrders((), ()), again) == []
    assert totals(game.play(run, ForceOrders((), ()), again)).cx_turns == 1 + 2


@pytest.mark.parametrize(
    ("limits", "words"),
    [(Limits(0), "more than 0 turns"), (Limits(1, advance=False), "advances"), (Limits(1, cx=False), "CX")],
)
def test_the_players_limits_hold(limits, words):
    game = Table([unit("A", "squad", "A1")])
    orders = ForceOrders((), (game.move((0,), "A2", "A3", double_time=frozenset({0})),), (0,))
    [fault] = game.faults(orders, limits=limits)
    assert words in fault
