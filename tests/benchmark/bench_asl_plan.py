"""ASL plans: 12 squads, 3 leaders and 6 weapons over 4 turns on two boards, and the sample.

It uses VASL boards 3 and 4 where the test data has them, and otherwise the samples.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from planner.files import to_yaml
from tests.benchmark.measure import Figure, peak_mb, timed
from tests.support.browser import PLANNER
from tests.support.real_data import BOARDS

REAL = BOARDS.is_dir()
TURNS = 4
MOST_PLATOONS = 8
#: Where each platoon of three squads starts, where it may end, its weapons, and whether it has a leader.
PLATOONS = [
    ("{0}:A5", "{0}:Y6 {0}:Z5", ["HMG", "LMG"], True),
    ("{0}:I1", "{1}:R3 {1}:S4", ["MMG"], True),
    ("{1}:A5", "{1}:V4 {1}:W5", ["MMG", "LMG"], True),
    ("{0}:Q1", "{1}:P5 {1}:O6", ["mortar"], False),
    ("{0}:Y1", "{0}:H4 {0}:I5", ["HMG"], True),
    ("{1}:I10", "{0}:L7 {0}:M8", ["MMG"], True),
    ("{1}:Y10", "{0}:W8 {0}:X8", ["LMG"], True),
    ("{1}:GG5", "{1}:N8 {1}:M9", ["MMG"], False),
]


def scenario(platoons):
    boards = ["3", "4"] if REAL else ["village", "hills"]
    units, weapons = [], []
    for number, (start, goals, carried, led) in enumerate(PLATOONS[:platoons], 1):
        at, to = start.format(*boards), goals.format(*boards).split()
        units += [{"name": f"Squad {number}{letter}", "unit": "4-6-7", "at": at, "to": to} for letter in "abc"]
        units += [{"name": f"Leader {number}", "unit": "8-1", "at": at}] * led
        weapons += [{"name": name, "at": at, "to": to} for name in carried]
    return {"boards": boards, "units": units, "weapons": weapons}


def figures(scale):
    force = scenario(min(4 * scale, MOST_PLATOONS))
    what = (
        f"{len(force['units'])} units and {len(force['weapons'])} weapons on two {'VASL' if REAL else 'sample'} boards"
    )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "plan.yaml")).write_text(to_yaml(force), "utf-8")
        command = [*PLANNER, "asl", "plan", str(path), *(["--boards-dir", str(BOARDS)] * REAL), "--json"]
        run([*command, "--time-limit", "0.1"])  # which puts the boards in the cache
        seconds, answer = timed(lambda: run(command))
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            memory = peak_mb(process)
    yield Figure(f"The `plan` command for {what}", seconds, "s", most=10, beside=f"proved: {proved(answer)}")
    yield Figure("Memory of that command", memory, "MB")
    own = answer["stack_by_stack"]
    for key, words, most in (("turns", "turns", TURNS), ("cx_turns", "CX turns", None), ("mf", "MF", None)):
        beside = f"each starting stack by its own best route: {own[key]}"
        yield Figure(f"Its {words}", answer[key], "", most=most, beside=beside)
    seconds, answer = timed(lambda: run([*PLANNER, "asl", "plan", "--json"]))
    yield Figure("The `plan` command for the sample", seconds, "s", beside=f"proved: {proved(answer)}")


def proved(answer):
    names = {"turns": "turns", "cx_turns": "CX", "mf": "MF"}
    return ", ".join(name for key, name in names.items() if answer["proved"][key]) or "nothing"


def run(words):
    return json.loads(subprocess.run(words, capture_output=True, check=False).stdout)
