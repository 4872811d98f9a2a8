"""The primer's and the rulebook's examples that name a real board."""

import pytest

from planner.asl import cost, route
from tests.support.tables import real_game, refusal, step_mf, totals


@pytest.fixture
def primer(real_boards):
    return lambda board, **scenario: real_game(real_boards, board, rules="primer", **scenario)


@pytest.fixture
def asl(real_boards):
    return lambda *rows, **scenario: real_game(real_boards, *rows, **scenario)


def test_primer_example_1(primer):
    answer = cost(primer("4"), "4-6-7", ["I9", "H8", "H7", "H6"], cx=False)
    assert ([step.mf for step in answer.steps], answer.allowance, answer.legal) == ([1, 1, 2], 4, True)


def test_primer_example_2(primer):
    assert cost(primer("4"), "4-3-6", ["F9", "F8", "F7", "F6"], cx=False).legal
    assert "1 MF short" in refusal(primer("4"), "F9 F8 F7 F6 F5", "4-3-6", cx=False)
    assert step_mf(primer("4"), "F9 G9 G8") == [1.5, 1.5]


def test_primer_example_3(primer):
    answer = cost(primer("4"), "leader", ["D8", "D7", "D6", "D5", "E5", "E4"], cx=False)
    assert ([step.mf for step in answer.steps], answer.legal) == ([1, 1, 1, 2, 1], True)
    assert "1 MF short: Double Time would do it" in refusal(primer("4"), "D8 D7 D6 D5 E5 F4", "leader", cx=False)


def test_primer_example_11(primer, asl):
    path = "I10 H9/H10 H9/G10 G9/G10 F9"
    assert sum(step_mf(primer("15"), path)) == 4
    assert sum(step_mf(asl("15"), path)) == 3
    assert totals(route(asl("15"), "squad", "I10", "F9")) == (1, 0, 3)


def test_primer_example_12(primer, asl):
    assert step_mf(primer("15"), "G10 G9/F9 F8") == [1, 2]
    assert step_mf(asl("15"), "G10 G9/F9 F8") == [1, 1]


def test_primer_example_13(primer):
    assert "lacks the stairs in H5" in cost(primer("15"), "squad", ["H6", "H5", "H5@1", "H5@2"]).warnings[-1]
    assert step_mf(primer("15", changes={"hexes": {"H5": {"stairs": True}}}), "H6 H5 H5@1 H5@2") == [2, 1, 1]


@pytest.mark.parametrize(
    ("rule", "board", "path", "mf"),
    [
        *(("A4.133", "3", f"{start} W4", [2]) for start in ("V4", "W5", "X4")),
        *(("A4.133", "3", f"{start} W4", [4]) for start in ("V3", "W3", "X3")),
        *(("B3.4", "3", f"{start} I10", [2]) for start in ("H9", "I9", "J9")),
        *(("B3.4", "3", f"{start} I10", [4]) for start in ("H10", "J10")),
        ("A4.132", "5", "H3 I4", [1]),
        ("A4.132", "5", "I10 I9", [1]),
        ("A4.31", "2", "D3 D4/C4 D4/C5 C5", [1, 0, 1]),
        ("A4.31", "2", "D3 D4/C4 D4/C5 D5", [1, 0, 2]),
        ("A4.31", "2", "I10 I9", [4]),
        ("A4.31", "2", "I10 I9/J9 I9/J8", [1, 0]),
        ("A4.31", "2", "I10 I9/H9 I9/H8", [2, 0]),
        ("B10.51", "15", "R3 R4 R3", [4, 2]),
        ("B10.51", "15", "Y9 X9", [3]),
        ("B10.51", "15", "BB8 AA9", [3]),
        ("B19.4", "12", "Z4 Y5 Y6", [4, 2]),
        ("B19.4", "12", "Y5 Y4 Y5", [4, 6]),
        ("B23.71", "20", "I7 H6", [3]),
    ],
)
def test_rulebook_prices(asl, rule, board, path, mf):
    assert step_mf(asl(board), path) == mf, rule


@pytest.mark.parametrize(("board", "stack", "path"), [("13", "squad", "J5 K5"), ("3", "squad + 4pp + cx", "W3 W4")])
def test_rulebook_a4_134_only_as_a_minimum_move(asl, board, stack, path):
    answer = cost(asl(board), stack, path.split())
    assert (answer.legal, answer.minimum_move, answer.cx) == (True, True, ("squad",))
    assert "a minimum move would do it" in refusal(asl(board), path, stack, cx=False).casefold()


def test_rulebook_a5_11_overstacking(asl):
    assert step_mf(asl("1", friends=[{"at": "F5", "stack": "2 squads, crew"}]), "F4 F5") == [2 + 1]


@pytest.mark.parametrize(
    ("rows", "path"),
    [
        (("4", "5"), "4Q9 4Q10 5Q1"),
        (("4,2",), "4FF5 4GG5 2B5"),
        (("4,2:flip",), "4FF5 4GG6 2FF5"),
        (("3", "5:flip"), "3Q10 5Q10"),
    ],
)
def test_roads_run_on_across_joined_boards(asl, rows, path):
    assert cost(asl(*rows), "squad", path.split()).allowance == 4 + 1
