"""`planner asl move`."""

import json

import pytest

WAVE = "human-wave --from I3 --friend 'I2=2 squads' --friend 'I3=2 squads, 8-0' --friend 'I4=2 squads' --enemy K3"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("assault --from H5", "assault movement reaches 6 locations"),
        ("dash --from N4 --to N6", "N4 to N6, Dash, 3 of 4 MF"),
        ("skulk --from M5 --enemy H5", "and back in the Advance Phase"),
        ("overrun --from K7 --enemy 'L6 8-1' --morale 9", "passes on 9 or less, 30 in 36"),
        ("berserk --from K7 --enemy N5 --stack 'squad + HMG'", "squad drops HMG."),
        ("armored-assault --from K7", "Other locations (MF in brackets)"),
        (WAVE, "Impulse 2: all pay"),
        ("rout --from K7 --enemy K9", "must rout, for it is in open ground"),
        ("rout --from K7 --enemy K9 --no-dm", "may stay, at no risk"),
    ],
)
def test_each_move_is_told_and_drawn(planner, tmp_path, line, words):
    code, output, _ = planner(f"asl move {line} --board village --svg", tmp_path / "move.svg")
    assert (code, words in output) == (0, True), output
    assert 'class="impulse"' in (drawing := (tmp_path / "move.svg").read_text("utf-8")) or 'class="route"' in drawing


def test_a_move_that_is_not_allowed_is_exit_1_with_its_reasons(planner):
    code, output, _ = planner("asl move dash --board village --from K7 --json")
    answer = json.loads(output)
    assert (code, answer["allowed"], answer["ways"]) == (1, False, [])
    assert "Dash starts in cover (A4.63)" in answer["reasons"][0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--from K7", "name the move"),
        ("rout --from north", "a rout starts on the map"),
        ("rout --from K7 --morale 0", "morale"),
        ("dash --from K7 --rules sk", "do not have Dash"),
    ],
)
def test_bad_input_is_exit_2(planner, line, words):
    code, _, errors = planner(f"asl move {line} --board village")
    assert (code, words in errors) == (2, True), errors
