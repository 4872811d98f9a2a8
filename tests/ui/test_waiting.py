"""A long ASL command shows its progress and heeds Ctrl+C. Here the search itself waits until both have happened."""

import json
import sys
from threading import Event

import pytest

from planner.asl.boards.library import Library
from planner.asl.search.turns import Search
from ui.cli import waiting

SAFEST = "asl route --board village --enemy I1 --from H5 --to W5 --safest"


@pytest.fixture
def interrupt_at(monkeypatch):
    """Ctrl+C comes once the progress has been shown during the first call of a method."""

    def arrange(owner, name):
        begun, go_on, method, real_wait = Event(), Event(), getattr(owner, name), waiting.wait
        script = iter(["show", "interrupt", "show"])

        def slow(*arguments):
            begun.set()
            assert go_on.wait(60)
            return method(*arguments)

        def wait(futures, _):
            assert begun.wait(60)
            step = next(script, None)
            if step == "interrupt":
                raise KeyboardInterrupt
            if step is None:
                go_on.set()
            return real_wait(futures, 0 if step else None)

        monkeypatch.setattr(owner, name, slow)
        monkeypatch.setattr(waiting, "wait", wait)

    return arrange


def test_ctrl_c_gives_the_route_so_far_and_its_drawing(planner, interrupt_at, tmp_path):
    interrupt_at(Search, "next_turn")
    code, out, err = planner(f"{SAFEST} --json --svg", tmp_path / "route.svg")
    assert (code, json.loads(out)["found"], json.loads(out)["optimal"]) == (0, True, False)
    first, second = err.splitlines()
    assert first.startswith("Searching: turn 1 of at most 20 (")
    assert (first.endswith("Ctrl+C stops)"), second.endswith("Ctrl+C again gives up)")) == (True, True)
    assert "<svg" in (tmp_path / "route.svg").read_text(encoding="utf-8")


def test_ctrl_c_while_the_boards_are_read_says_that_there_is_no_answer(planner, interrupt_at):
    interrupt_at(Library, "open")
    code, out, err = planner("asl los --board village,hills --from village:H5")
    assert (code, out) == (130, "")
    assert err.startswith("Reading the boards: 1 of 2 (")
    assert err.endswith("Stopped before there was an answer.\n")


def test_on_a_terminal_the_line_is_wiped_before_the_answer(planner, interrupt_at, monkeypatch):
    interrupt_at(Search, "next_turn")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stdout", sys.stderr)
    _, _, shown = planner(f"{SAFEST} --json")
    *_, last_line, answer = (part for part in shown.split("\r") if part)
    assert (last_line.strip(), json.loads(answer)["optimal"]) == ("", False)
