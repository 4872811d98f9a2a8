"""A force that is taken from the position. The board is one open column."""

import json

import pytest

from planner.asl import InputError
from tests.planner.asl.force.forces import planned
from tests.support.tables import totals


def test_a_picked_stack_moves_with_its_weapons_and_does_not_count_twice():
    answer = planned(friends=["A1=3 x 4-6-7 + LMG, 9-1"], stacks=["A1=A8"])
    assert totals(answer) == (1, 0, 4 * 7)  # 6 MF and an advance
    assert [weapon.end for weapon in answer.weapons] == ["A8"] * 3


def test_the_leader_hands_his_weapon_to_the_squad():
    """With 2 PP he would have 5 MF. The squad carries them for nothing."""
    answer = planned(friends=["A1=4-6-7, 9-1 + LMG + LMG"], stacks=["A1=A8"])
    assert totals(answer) == (1, 0, 2 * 7)


def test_units_that_cannot_move_stay_and_take_room():
    answer = planned(friends=["A2=4-6-7, 3 x broken 4-6-7", "A1=4-6-7"], stacks=["A2=A6", "A1=A3"])
    assert totals(answer) == (1, 0, 4 + 2 + 1)  # the second squad pays 1 more to pass the broken ones
    assert answer.warnings[0].startswith("Left behind in A2")


def test_units_that_wait_off_the_map_come_on():
    assert totals(planned(waiting=["north=2 x 4-6-7"], stacks=["north=A3"])) == (1, 0, 2 * 3)


@pytest.mark.parametrize(
    ("stacks", "words"),
    [(["A5=A6"], "none of your units is at A5"), (["A2=A6"], "nobody there can move"), (["A1=A6", "a1=A7"], "twice")],
)
def test_a_stack_that_cannot_be_sent_is_refused(stacks, words):
    with pytest.raises(InputError, match=words):
        planned(friends=["A1=4-6-7", "A2=pinned 4-6-7"], stacks=stacks)


def test_the_command_sends_the_stacks_of_a_position(planner, tmp_path):
    (position := tmp_path / "position.yaml").write_text("boards: [village]\nfriends: ['I5=4-6-7 + LMG', H5=8-1]")
    code, out, _ = planner("asl plan --send I5=K5,K6 --send H5=J4 --json --scenario", position)
    ends = {unit["name"]: unit["end"] for unit in json.loads(out)["units"]}
    assert (code, ends["8-1 (H5)"], ends["4-6-7 (I5)"] in ("K5", "K6")) == (0, "J4", True)


def test_those_who_stay_keep_their_weapons_and_take_room():
    stacks = [{"at": "A2", "to": "A4", "stay": "2 x 4-6-7, 4-6-7 + LMG"}, "A1=A3"]
    answer = planned(friends=["A2=2 x 4-6-7, concealed 4-6-7 + LMG, 9-1", "A1=4-6-7"], stacks=stacks)
    assert ([unit.name for unit in answer.units], answer.weapons) == (["9-1 (A2)", "4-6-7 (A1)"], ())
    assert totals(answer) == (1, 0, 2 + 2 + 1)  # the squad pays 1 more to pass the three who stay


@pytest.mark.parametrize(("stay", "words"), [("8-0", "'8-0' cannot stay"), ("9-1, 4-6-7", "one unit must move")])
def test_those_who_stay_must_be_some_of_the_stack(stay, words):
    with pytest.raises(InputError, match=words):
        planned(friends=["A1=4-6-7, 9-1"], stacks=[{"at": "A1", "to": "A3", "stay": stay}])
