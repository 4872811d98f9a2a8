"""`battlefield --for`, `choose`, the fairness in `check`, and other base widths."""

import json

import pytest

from planner import workers
from planner.dba import find_army, read_battle
from planner.dba.choices import comparing
from planner.dba.choices.trials import Result
from rules.dba.armies.troops import troops
from rules.dba.editions import Edition, read_base_width


@pytest.fixture(autouse=True)
def even_battles(monkeypatch):
    monkeypatch.setattr(workers, "all_cores", lambda: 1)
    monkeypatch.setattr(comparing, "play_trial", lambda trial: Result(5, 10, 0))


def test_the_defenders_table_says_how_it_was_chosen_and_names_both_armies(planner, tmp_path):
    code, output, _ = planner("dba battlefield --for thracians --against normans --out", out := tmp_path / "b.yaml")
    assert code == 0
    assert "for Thracians against Normans is bad going" in output
    assert "not proved the best" in output
    battle = read_battle(out)
    assert (battle.topography, battle.defender.army.name, battle.invader.army.name) == ("hilly", "Thracians", "Normans")
    assert all(roll.die for roll in battle.rolls)


def test_the_chosen_options_are_saved_as_an_army(planner, tmp_path):
    out = tmp_path / "twelve.yaml"
    code, output, _ = planner("dba choose persians --against normans --against mongols --json --out", out)
    answer = json.loads(output)
    assert (code, answer["optimal"], answer["record"]["won"]) == (0, False, 0.5)
    assert [one["opponent"] for one in answer["against"]] == ["Normans", "Mongols"]
    assert str(find_army(str(out))) == answer["list"]
    assert " or " not in answer["list"]
    assert "not proved the best" in planner("dba choose persians --against normans")[1]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("battlefield --for thracians", "go together"),
        ("battlefield --trials 9", "add --for and --against"),
        ("battlefield --for thracians --against normans --edition 2.2", "only for DBA 3.0"),
        ("choose persians --against normans --edition 2.2", "only for DBA 3.0"),
        ("choose persians", "say whom the army will meet"),
        ("battlefield --base-width 0", "from 5 to 500 mm"),
        ("battlefield --scale 54mm", "the width of your own bases"),
        ("battlefield --scale 15mm --base-width 80", "give only one"),
    ],
)
def test_a_slip_is_explained(planner, command, message):
    code, _, errors = planner(f"dba {command}")
    assert code == 2
    assert message in errors


def test_check_measures_the_fairness_of_a_players_own_table(planner, tmp_path):
    """A wood of 12 square BW has its centre 3 BW from the west edge and 4.5 from the south: 12 × 0.8 and 12 × 0.7."""
    (file := tmp_path / "own.yaml").write_text("features: [{kind: wood, outline: [[1, 3], [5, 3], [5, 6], [1, 6]]}]")
    fairness = json.loads(planner("dba check --json", file)[1])["fairness"]
    assert (fairness["value"], fairness["edges"]) == (9.6, {"north": 0, "east": 0, "south": 8.4, "west": 9.6})
    assert "9.6 square BW more terrain" in planner("dba check", file)[1]


@pytest.mark.parametrize("option", ["--base-width 80", "--base-width 8cm", "--scale 80mm"])
def test_a_table_for_80_mm_bases(planner, tmp_path, option):
    code, output, _ = planner(
        f"dba battlefield --topography dry --size 120cm {option} --out", out := tmp_path / "b.yaml"
    )
    assert code == 0
    assert "15 BW (120 cm) square, for 80 mm bases" in output
    assert read_battle(out).scale.base_mm == 80


def test_other_base_widths_are_in_proportion_to_40_mm():
    wide = read_base_width("80")
    assert troops(Edition.V3)["Cv"].depths(wide) == (60 / 80,)
    assert wide.paces(100) == 50 / 80
    assert read_base_width("6 cm") == "25mm"
