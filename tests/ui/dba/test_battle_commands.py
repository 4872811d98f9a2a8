"""`position` and `advise`, as players and scripts use them."""

import json
from pathlib import Path

import pytest
from defusedxml import ElementTree

from tests.support.manual import ROOT, file_shown

UNDER_WAY = Path(__file__).parents[2] / "stored" / "battle-2.yaml"
MELEE = """
defender:
  edge: south
  elements:
    - {type: 4Bd, general: true, front: [8, 7]}
    - {type: 4Bd, front: [7, 7]}
invader:
  edge: north
  elements:
    - {type: Sp, place: lost}
    - {type: 4Bd, front: [7, 7]}
play: {bound: 3, to_move: defender}
"""
COMMANDS = ["dba position", "dba advise --pips 2"]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "battle.yaml").write_text(text, "utf-8")
        return path

    return save


def test_position_as_json(planner, saved):
    code, out, _ = planner("dba position --json", saved(MELEE))
    answer = json.loads(out)
    assert (code, answer["to_move"], answer["winner"], answer["invader"]["lost"]) == (0, "defender", None, 1)
    general = {"number": 1, "move": 2, "pips": 1, "threatened_by": [], "can_contact": [2], "can_shoot": []}
    assert general.items() <= answer["defender"]["elements"][0].items()
    (combat,) = answer["combats"]
    odds = json.loads(planner("dba odds 4Bd '4Bd overlapped' --json")[1])
    assert (combat["defender"], combat["invader"], answer["defender"]["pips_to_advance"]) == (2, 2, 1)
    assert (combat["first"], combat["second"]) == (odds["first"], odds["second"])


def test_position_in_words_and_drawn(planner, saved, tmp_path):
    code, out, _ = planner("dba position --svg", tmp_path / "now.svg", saved(MELEE))
    assert (code, out.splitlines()[0]) == (0, "Bound 3 is the defender's. The defender has lost 0 and the invader 1.")
    assert "overlapped by 4Bd general no. 1" in " ".join(out.split())
    marks = [one.get("class") for one in ElementTree.parse(tmp_path / "now.svg").iter()]
    assert [marks.count(mark) for mark in ("element", "threat-zones")] == [3, 2]


def test_advice_is_explained_drawn_and_saved(planner, saved, tmp_path):
    after, drawing = tmp_path / "after.yaml", tmp_path / "advice.svg"
    code, out, _ = planner("dba advise --pips 3 --json --out", after, "--svg", drawing, saved(MELEE))
    answer = json.loads(out)
    assert (code, answer["optimal"], answer["spent"]) == (0, False, 1)
    assert "by our own evaluation, among the" in answer["meaning"]
    assert "into contact with the invader's 4Bd (no. 2), for 1 PIP" in answer["moves"][0]["text"]
    assert "move" in [one.get("class") for one in ElementTree.parse(drawing).iter()]
    now = json.loads(planner("dba position --json", after)[1])
    assert (now["pips"], now["combats"][0]["second"]["rolls"]["destroyed"]) == (2, 21)
    assert json.loads(planner("dba advise --json", after)[1])["pips"] == 2


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MELEE.replace("[8, 7]", "[7.5, 7]"), "4Bd general (no. 1) overlaps the defender's 4Bd (no. 2)"),
        (MELEE.replace("[8, 7]", "[14.8, 7]"), "4Bd general (no. 1) is off the table"),
        ('edition: "2.2"' + MELEE, "DBA 2.2, of which we cover only the set-up and the odds"),
        ("topography: arable", "deploy the armies first"),
        (UNDER_WAY.read_text("utf-8").replace("distance: 1.0", "distance: 9"), "entry 3"),
    ],
    ids=["overlap", "off the table", "2.2", "no armies", "damaged log"],
)
def test_what_cannot_be_played_is_named(planner, saved, command, text, message):
    code, out, error = planner(command, saved(text))
    assert (code, out) == (2, "")
    assert "battle.yaml" in error
    assert message in " ".join(error.split())


def test_the_manuals_position_opens_and_its_advice_closes_the_door(planner, saved):
    example = file_shown(ROOT / "docs" / "dba" / "play.md", "battle.yaml")
    (move,) = json.loads(planner("dba advise --pips 1 --json", saved(example))[1])["moves"]
    assert (move["elements"], move["contacts"]) == ([3], [2])
