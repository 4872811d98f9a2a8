"""The referee must reject each kind of illegal turn, whoever proposes it."""

import pytest

from rules.asl.movement.allowance import Loan
from rules.asl.movement.orders import Limits, Orders, Score
from rules.asl.movement.referee import play_route, route_problems
from rules.asl.stack_notation import parse_stack
from tests.support.tables import game

BOARD = {"terrain": {"marsh": ["D1"], "woods": ["C3"], "deep stream": ["B1"]}, "levels": {1: ["C3"]}}
FIRST = frozenset({0})


def play(stack, *turns, start="C1", **scenario):
    """Each turn is a path and any further orders."""
    situation = game(BOARD, **scenario).situation
    area = situation.map
    orders = [
        Orders(
            tuple(map(area.place, path.split())),
            **{**more, "advance": area.location(more["advance"]) if "advance" in more else None},
        )
        for path, more in turns
    ]
    return play_route(situation, parse_stack(stack), area.start(start), orders)


@pytest.mark.parametrize(
    ("stack", "path", "orders", "fault"),
    [
        ("squad", "C2 C3", {}, "costs 5 MF, but squad has 4"),
        ("squad", "C3", {}, "not adjacent"),
        ("squad + cx", "C2", {"double_time": FIRST}, "ended its last turn CX"),
        ("wounded leader", "C2", {"double_time": FIRST}, "is wounded"),
        ("squad + 4pp, squad", "C2", {"loans": (Loan(1, 0),)}, "no spare capacity"),
        ("squad + 4pp, leader", "C2", {"loans": (Loan(1, 0),), "double_time": frozenset({1})}, "no spare capacity"),
        ("squad + 5pp, 2 leaders", "C2", {"loans": (Loan(1, 0), Loan(2, 0))}, "a unit takes one loan"),
        ("2 squads + 4pp, leader", "C2", {"loans": (Loan(2, 0), Loan(2, 1))}, "lends to one unit"),
        ("squad", "C2 D1", {}, "only step of the phase"),
        ("squad", "", {"advance": "D1"}, "marsh cannot be entered in the Advance Phase"),
        ("squad", "C2 C3", {"minimum_move": True}, "a minimum move is one step"),
        ("squad + 7pp", "C2", {"minimum_move": True}, "no minimum move for squad"),
        ("squad", "C2", {"minimum_move": True, "advance": "C1"}, "pins the stack"),
        ("squad + 7pp", "", {"advance": "C2"}, "no advance for squad"),
        ("squad", "C2", {"double_time": FIRST, "advance": "C3"}, "a CX unit cannot advance into difficult terrain"),
    ],
)
def test_an_illegal_turn(stack, path, orders, fault):
    (turn,) = play(stack, (path, orders))
    assert fault in " ".join(problem.message for problem in turn.problems)


def test_double_time_is_not_allowed_twice_running():
    run, walk = {"double_time": FIRST}, {}
    assert [bool(turn.problems) for turn in play("squad", ("C2", run), ("C1", run))] == [False, True]
    assert not any(turn.problems for turn in play("squad", ("C2", run), ("C1", walk), ("C2", run)))


def test_the_primer_lets_any_load_make_a_minimum_move_and_then_a_cx_unit_advance():
    assert not play("squad + 9pp", ("C2", {"minimum_move": True}), rules="primer")[0].problems
    assert not play("squad", ("C2", {"minimum_move": True, "advance": "C3"}), rules="primer")[0].problems


def test_the_starter_kit_has_no_minimum_move():
    assert "have no minimum move" in play("squad", ("C2", {"minimum_move": True}), rules="sk")[0].problems[0].message


@pytest.mark.parametrize(
    ("stack", "start", "to", "cx"),
    [
        ("squad, leader", "C2", "C3", {0, 1}),  # 4 MF
        ("squad + 5pp", "C1", "C2", set()),  # 1 MF of 2
        ("squad + 6pp, hero + 1pp", "C1", "C2", {0}),  # all of the squad's 1 MF
    ],
)
def test_who_an_advance_makes_cx(stack, start, to, cx):
    (turn,) = play(stack, ("", {"advance": to}), start=start)
    assert (turn.problems, turn.cx) == ((), cx)


def test_smoke_does_not_count_in_an_advance():
    (turn,) = play("squad + 5pp", ("", {"advance": "C2"}), smoke=["C2"])
    assert (turn.mf, turn.cx) == (1, set())


def test_an_enemy_is_entered_only_by_an_advance_and_ends_the_route():
    assert "only by an advance" in play("squad", ("C2", {}), enemies=["C2"])[0].problems[0].message
    advance, onward = play("squad", ("", {"advance": "C2"}), ("C1", {}), enemies=["C2"])
    assert not advance.problems
    assert "close combat" in onward.problems[0].message


def test_a_deep_stream_makes_everybody_cx_and_lowers_capacity_from_then_on():
    (turn,) = play("squad + 3pp", ("B1", {}))
    assert (turn.problems, turn.cx) == ((), {0})
    # 4 in and 2 out need all of 4 + 2 leader, and a CX squad carries only 2 PP for free.
    assert not play("squad + 2pp, leader", ("B1 B2", {}))[0].problems
    assert "has 5" in play("squad + 3pp, leader", ("B1 B2", {}))[0].problems[0].message


def test_a_route_is_checked_against_its_claims_and_limits():
    area = game(BOARD).situation.map
    start, end = area.location("C1"), area.location("D2")
    turns = play("squad", ("C2", {"double_time": FIRST, "advance": "D2"}))
    true = Score(turns=1, cx_turns=1, mf=2, ends_with_advance=True)
    assert route_problems(turns, start, end, Limits(1), true) == []
    assert len(route_problems(turns, start, start, Limits(0, advance=False, cx=False), true._replace(mf=1))) == 5
