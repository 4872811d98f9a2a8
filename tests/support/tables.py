"""Small games for tests."""

import json

from planner.asl import Library, Scenario, cost, set_up


def game(board=None, **scenario):
    """A game on one board, 9 by 6 and open unless `board` says otherwise."""
    content = json.dumps({"columns": 9, "rows": 6} | (board or {})).encode()
    return set_up(Scenario(boards=["test"], **scenario), Library(uploads={"test.json": content}))


def real_game(folder, *rows, **scenario):
    return set_up(Scenario(boards=rows, **scenario), Library(boards_dir=folder))


def step_mf(table, path, stack="squad"):
    """The price of each step of a path such as `A1 A2 A3`."""
    answer = cost(table, stack, path.split())
    assert answer.mf is not None, answer.reason
    return [step.mf for step in answer.steps]


def refusal(table, path, stack="squad", **options):
    """Why one Movement Phase does not allow a path."""
    answer = cost(table, stack, path.split(), **options)
    assert not answer.legal
    return answer.reason


def totals(answer):
    return answer.turns, answer.cx_turns, answer.mf
