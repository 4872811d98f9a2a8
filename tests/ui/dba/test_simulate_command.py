"""`planner dba simulate`."""

import json

import pytest

from planner.dba import battle_data
from tests.support.dba_lines import army, lines


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "battle.json"
    path.write_text(json.dumps(battle_data(lines(army("3Kn", 5), army("3Wb", 5), apart=3))))
    return path


def test_the_result_is_labelled_as_that_of_automatic_players(planner, file):
    code, output, _ = planner("dba simulate --games 4", file)
    assert code == 0
    assert output.startswith("With automatic players, the defender won")
    answer = json.loads(planner("dba simulate --games 4 --json", file)[1])
    assert answer["games"] == 4
    assert answer["defender"] + answer["invader"] + answer["undecided"] == 1
    assert 0.3 < answer["margin"] < 0.5


def test_one_game_is_told_drawn_and_saved(planner, file, tmp_path):
    out, svg = tmp_path / "game.yaml", tmp_path / "game.svg"
    code, output, _ = planner("dba simulate --replay 1 --out", out, "--svg", svg, file)
    winner = json.loads(planner("dba position --json", out)[1])["winner"]
    assert code == 0
    assert f"the {winner} won in bound" in output
    assert "Bound 1, the defender's" in output
    assert "In game 1 of seed 1" in svg.read_text("utf-8")
    assert json.loads(planner("dba simulate --games 1 --json", file)[1])[winner] == 1


@pytest.mark.parametrize(("options", "words"), [("--replay 0", "no game 0"), ("--out game.yaml", "--replay 1")])
def test_a_slip_in_the_options_is_refused(planner, file, options, words):
    code, _, errors = planner(f"dba simulate {options}", file)
    assert code == 2
    assert words in errors


def test_a_battle_of_2_2_is_refused(planner, file):
    file.write_text(json.dumps(json.loads(file.read_text()) | {"edition": "2.2"}))
    code, _, errors = planner("dba simulate", file)
    assert code == 2
    assert "for 3.0" in errors
