"""The Human Wave. Unless a test says otherwise it starts in C6, D6 and E6, and goes north at D3."""

import random

import pytest

from planner.asl import InputError, move
from rules.asl.map.hexes import Grid
from rules.asl.special_moves.human_wave import Member, play_wave, wave_along
from rules.asl.stack_notation import parse_stack
from tests.support.tables import game, real_game

LINE = {"C6": "2 squads", "D6": "2 squads, 8-0", "E6": "2 squads"}
FIELDS = {"rows": 14, "terrain": {"grain": ["D5", "E5", "D4", "E4"], "woods": ["D3"]}}


def wave(friends=LINE, board=FIELDS, enemies=("D3",), **scenario):
    table = game(board, friends=[f"{at}={stack}" for at, stack in friends.items()], enemies=enemies, **scenario)
    return move(table, "human wave", "", ",".join(friends))


def squads_entering(answer, name):
    return sum("squad" in unit for each in answer.impulses for s in each.steps if s.to == name for unit in s.units)


def test_all_pay_the_dearest_step_and_nobody_overstacks():
    answer = wave()
    assert [impulse.mf for impulse in answer.impulses] == [1.5, 1.5, 2]
    assert (answer.impulses[0].steps[0].mf, squads_entering(answer, "D3"), answer.optimal) == (1, 3, False)
    assert "8 MF and +1 morale" in answer.reasons[1]


def test_primer_example_17(real_boards):
    friends = ["U6=2 squads", "V6=2 squads, 8-0", "W6=2 squads"]
    answer = move(real_game(real_boards, "4", rules="primer", friends=friends, enemies=["V3"]), "wave", "", "V6")
    assert [impulse.mf for impulse in answer.impulses] == [1.5, 1.5, 2]
    assert [[step.to for step in impulse.steps] for impulse in answer.impulses[:2]] == [
        ["U5", "V5", "W5"],
        ["U4", "V4", "W4"],
    ]
    assert squads_entering(answer, "V3") == 3


@pytest.mark.parametrize(
    ("friends", "scenario", "why"),
    [
        ({"C6": "2 squads", "D6": "2 squads, 8-0"}, {}, "at least 3 hexes"),
        ({"C6": "2 squads", "D6": "2 squads, 8-0", "G6": "2 squads"}, {}, "does not reach G6"),
        (LINE | {"D6": "2 squads"}, {}, "needs a leader"),
        (LINE | {"C6": "squad"}, {"rules": "primer"}, "Each hex needs 2 units"),
        (LINE | {"C6": "squad", "E6": "squad"}, {}, "5 units in 3 hexes"),
        (LINE | {"C6": "squad + HMG, squad"}, {}, "must first drop HMG"),
        (LINE, {"enemies": ["D3", "B5"]}, "C6 is next to an enemy"),
        (LINE, {"enemies": ["D2"], "board": {"rows": 9, "terrain": {"woods": ["C3", "D3", "E3"]}}}, "sees an enemy"),
    ],
)
def test_who_may_not_make_a_wave(friends, scenario, why):
    answer = wave(friends, **scenario)
    assert not answer.allowed
    assert [why in reason for reason in answer.reasons] == [True]


def test_the_published_rules_count_units_on_average():
    assert wave(LINE | {"C6": "squad"}).allowed


def test_the_enemy_must_be_within_eight_hexes_and_the_wave_has_eight_mf():
    back = {"C11": "2 squads", "D11": "2 squads, 8-0", "E11": "2 squads"}
    assert wave(back, {"rows": 14}, ["D3"]).impulses[-1].total == 8
    assert not wave(back, {"rows": 14}, ["D2"]).allowed


def test_a_line_through_a_corner_gives_two_forward_hexes():
    answer = wave({"A2": "2 squads", "A3": "2 squads, 8-0", "A4": "2 squads"}, {}, ["E3"])
    assert "forward is north-east or south-east; a side hex" in answer.reasons[0]


def test_a_wave_needs_friends():
    with pytest.raises(InputError, match="C3 has none"):
        move(game(), "wave", "", "C3")


@pytest.mark.parametrize(
    ("rules", "path", "why"),
    [
        ("asl", "D7", "only into a forward hex"),
        ("asl", "D6", "must go on to D5"),
        ("asl", "E6 D5", "next to one that the unit has left"),
        ("asl", "D5 D4 C4 C3 C2", "must close with the enemy"),
    ],
)
def test_the_referee_of_a_wave(rules, path, why):
    situation = game(FIELDS, enemies=["D3"], rules=rules).situation
    at = situation.map.location
    members = [Member(parse_stack("squad")[0], at("D6"))]
    line = wave_along([*members, *(members[0]._replace(start=at(hex)) for hex in ("C6", "E6"))], at("D6"), at("D3"))
    _, problems = play_wave(situation, line, members, [[at(name)] for name in path.split()])
    assert any(why in problem.message for problem in problems), problems


def test_no_unit_strays_two_hexes_beyond_the_flank():
    situation = game({"rows": 14}, enemies=["G2"]).situation
    at = situation.map.location
    members = [Member(parse_stack("squad")[0], at("D10"))]
    _, problems = play_wave(situation, wave_along(members, at("D10"), at("G2")), members, [[at("E10")], [at("F9")]])
    assert problems[0].message == "impulse 2: E10 to F9: a Human Wave strays at most one hex beyond its flank (A25.23)"


@pytest.mark.parametrize("seed", range(20))
def test_waves_over_random_ground_pass_the_referee(seed):
    rng = random.Random(seed)
    names = [Grid(9, 5).name(hex) for hex in Grid(9, 5).hexes() if hex.y < 9]
    rng.shuffle(names)
    terrain = {"grain": names[:6], "brush": names[6:9], "water": names[9:11], "marsh": names[11:13]}
    enemies = [name for name in names[13:] if name[1] in "123"][:2]
    answer = wave(LINE, {"rows": 9, "terrain": terrain}, enemies, rules=rng.choice(["asl", "primer"]))
    assert answer.allowed
    assert 0 < answer.impulses[-1].total <= 8


def test_a_member_in_a_foxhole_pays_to_get_out():
    """From D6, the grain in D5 costs 1½ and the way out 1, and all pay the dearest step."""
    assert wave(counters=["D6=foxhole"]).impulses[0].mf == 1 + 1.5


def test_pinned_and_broken_units_stay_behind_and_do_not_count():
    answer = wave(LINE | {"C6": "2 squads, pinned 4-4-7"})
    assert (answer.allowed, len([unit for step in answer.impulses[0].steps for unit in step.units])) == (True, 7)
    assert answer.reasons[-1].startswith("4-4-7 in C6 is pinned")
    assert "It needs a leader" in wave(LINE | {"D6": "2 squads, broken 8-0"}).reasons[0]
