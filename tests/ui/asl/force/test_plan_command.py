"""`planner asl plan`, as a player and a script use it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from defusedxml import ElementTree

from planner.asl import read_plan_scenario
from planner.asl.force.plan import sample_scenario

ROOT = Path(__file__).parents[4]
STORED = ROOT / "tests" / "stored" / "plan-1.yaml"
PLAN = "asl plan --time-limit 600"
SCENARIO = """\
boards: [strip.yaml]
units:
  - {name: First squad, unit: 4-6-7, at: A1, to: [A8, A9]}
  - {name: Sergeant, unit: 8-1, at: A1}
weapons:
  - {name: HMG, pp: 4, at: A1, to: A8}
"""


@pytest.fixture
def scenario(tmp_path):
    """A scenario on one open column, whose board file lies beside it."""

    def write(text=SCENARIO):
        (tmp_path / "strip.yaml").write_text("columns: 1\nrows: 20\n")
        (path := tmp_path / "plan.yaml").write_text(text, "utf-8")
        return path

    return write


def test_json_has_the_totals_and_the_orders(planner, scenario):
    code, output, _ = planner(f"{PLAN} --json", scenario())
    answer = json.loads(output)
    assert code == 0
    assert [answer[key] for key in ("found", "optimal", "turns", "cx_turns", "mf")] == [True, True, 1, 0, 13]
    [stack] = answer["plan"][0]["stacks"]
    assert (stack["units"], stack["loads"]) == (["First squad", "Sergeant"], [{"weapon": "HMG", "unit": "First squad"}])
    assert answer["plan"][0]["weapons"] == {"HMG": "A8"}


def test_the_orders_are_brief_and_steps_gives_the_reasons(planner, scenario):
    brief, full = planner(PLAN, scenario())[1], planner(f"{PLAN} --steps", scenario())[1]
    assert brief.startswith("The force arrives in 1 turn, with no CX and 13 MF in all.\n")
    assert "1. Stack A: First squad with HMG, Sergeant" in brief
    assert "From A1: A2, A3, A4, A5, A6, A7 (6 of 6 MF), then fan out: " in brief
    assert "fan out: First squad advances to A8; Sergeant stays." in brief
    assert "open ground (A4.13)" not in brief
    assert "First squad: 6 MF = 4 + 2 leader (A4.11, A4.12)" in full
    assert full.count("open ground (A4.13)") == 7


def test_a_step_within_a_hex_is_named_by_what_it_does(planner, scenario):
    """The foxhole and the wire take 1 MF each, and the two hexes between and beyond 1 each."""
    text = "boards: [strip.yaml]\ncounters: [A1=foxhole, A2=wire]\nwire_roll: 1\nadvance: false\ncx: false\n"
    output = planner(PLAN, scenario(f"{text}units: [{{unit: in-foxhole 4-6-7, at: A1, to: A3}}]"))[1]
    assert "From A1: out of the foxhole, A2, off the wire, A3 (4 of 4 MF)." in output


def test_options_are_laid_over_the_file(planner, scenario):
    # Seven hexes with no advance: 4 + 2 leader + 2 Double Time − 2 portage is too little, so it takes two turns.
    assert json.loads(planner(f"{PLAN} --json --no-advance", scenario())[1])["turns"] == 2
    code, output, _ = planner(f"{PLAN} --no-advance --turns 1", scenario())
    assert code == 1
    assert "even with all the help there is: HMG to A8. The way from A1 costs at least 7 MF" in output
    assert "with its 4 PP that takes at least 2 turns.\nThere is a plan of 2 turns." in output


def test_no_plan_says_why_in_json_too(planner, scenario):
    code, output, _ = planner(f"{PLAN} --json", scenario(SCENARIO.replace("pp: 4", "pp: 12")))
    answer = json.loads(output)
    assert (code, answer["found"], answer["at_fault"]) == (1, False, ["HMG"])
    assert answer["reason"].startswith("Nobody can carry HMG (12 PP) out of A1")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Sergeant", "first squad", "plan.yaml: 2 units are named 'First squad'"),
        ("weapons", "wepons", "did you mean 'weapons'?"),
        ("8-1, at: A1", "8-1", "line 4, units, entry 2, at: this is required"),
        ("pp: 4", "pp: heavy", "line 6, weapons, entry 1, pp: 'heavy' is not a whole number"),
        ("to: A8}", "to: B30}", "weapon 'HMG': to: B30 is off"),
        ("boards", "version: 3\nboards", "version 3 is newer"),
    ],
)
def test_bad_input_is_exit_2(planner, scenario, old, new, words):
    code, output, errors = planner(PLAN, scenario(SCENARIO.replace(old, new)))
    assert (code, output) == (2, "")
    assert words in errors


def test_the_drawing_keeps_a_name_as_text(planner, scenario, tmp_path):
    path, svg = scenario(SCENARIO.replace("Sergeant", '"<b>&"')), tmp_path / "plan.svg"
    assert planner(f"{PLAN} --svg-turn 1 --svg", svg, path)[0] == 0
    texts = [element.text for element in ElementTree.parse(svg).iter() if element.tag.endswith("text")]
    assert {"A: <b>&", "A: First squad + HMG"} <= set(texts)
    assert "last turn is 1" in planner(f"{PLAN} --svg-turn 2 --svg", svg, path)[2]


def test_the_sample_can_be_saved_and_read(planner, tmp_path):
    (path := tmp_path / "mine.yaml").write_text(planner("asl plan --sample")[1], "utf-8")
    assert read_plan_scenario(path) == sample_scenario()


def test_a_stored_file_opens(planner):
    answer = json.loads(planner(f"{PLAN} --json", STORED)[1])
    # J6, K7 and L6 by a dirt road in mud cost 1½ each. The squad has 4 − 1 portage, and advances for the last.
    assert (answer["turns"], answer["cx_turns"], answer["mf"]) == (1, 0, 3 * 1.5)


def test_a_stored_file_that_sends_stacks_opens_whole(planner):
    path = STORED.with_name("plan-1-stacks.yaml")
    stacks = [(stack.at, stack.to, stack.stay) for stack in read_plan_scenario(path).stacks]
    assert stacks == [("I6", ("L6",), "4-4-7 + MMG, 7-0"), ("J6", ("K7", "L6"), "")]
    answer = json.loads(planner(f"{PLAN} --json", path)[1])
    ends = {mover["name"]: mover["end"] for mover in (*answer["units"], *answer["weapons"])}
    assert ends == {"4-6-7 (I6)": "L6", "8-1 (I6)": "L6", "LMG (I6)": "L6", "2-4-7 (J6)": "K7"}
    # Two units go three hexes along the road, and the half-squad goes one.
    assert (answer["turns"], answer["cx_turns"], answer["mf"]) == (1, 0, 2 * 3 + 1)


def test_a_route_does_not_load_the_solver():
    script = "import sys, planner.asl, ui.cli.main; print('ortools' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT).stdout == "False\n"
