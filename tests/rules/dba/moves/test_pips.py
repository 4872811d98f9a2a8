"""What a move costs."""

import pytest

from rules.dba.battle import Battle
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.referee import judge
from rules.dba.play.ground import Ground
from rules.dba.play.state import Phase
from tests.support.dba_fights import table
from tests.support.dba_moves import advance, at, go, pose, position, verdict
from tests.support.dba_terrain import block, corners, line

GENERAL = at("Cv", 1, 5, general=True)
ROAD = line("road", (7, 0), (7, 15))


def reasons(ruling):
    return [charge.rule for charge in ruling.charges]


@pytest.mark.parametrize(("bound", "pips"), [(1, 1), (3, 3)])
def test_elephants_and_auxilia_9_from_their_general_pay_both_surcharges_after_the_first_bound(bound, pips):
    state = position([at("El", 11, 5), at("4Ax", 12, 5), GENERAL], bound=bound, pips=3)
    ruling = advance(state, 1, (0, 1))
    assert (ruling.pips, ruling.after.pips) == (pips, 3 - pips)


def test_a_move_that_cannot_be_paid_for_is_refused_with_its_reasons():
    ruling = advance(position([at("El", 11, 5), GENERAL], pips=2), 1, (0,))
    assert verdict(ruling) == "PIPs"
    assert "costs 3 PIPs, and the defender has 2" in ruling.problems[0].message
    assert "9 BW from the general, beyond its command range of 8 BW" in ruling.problems[0].message


@pytest.mark.parametrize(
    ("troop", "gap", "between", "pips"),
    [
        ("Sp", 8, None, 1),
        ("Sp", 8.01, None, 2),
        ("LH", 12, "wood", 1),
        ("Sp", 4, "wood", 1),
        ("Sp", 4.01, "wood", 2),
        ("Sp", 4.01, "gentle hill", 2),
        ("Sp", 4.01, "marsh", 1),
    ],
)
def test_command_range(troop, gap, between, pips):
    features = [block(between, 3, 2, 4, 8)] if between else []
    assert advance(position([at(troop, 2 + gap, 5), GENERAL], [], *features), 1, (0,)).pips == pips


@pytest.mark.parametrize(("west", "pips"), [(6.5, 2), (6.6, 1)])
def test_the_range_is_short_wholly_on_a_difficult_hill(west, pips):
    assert (
        advance(position([at("Sp", 7, 5), GENERAL], [], block("difficult hill", west, 3, 14, 12)), 1, (0,)).pips == pips
    )


def test_a_camp_shortens_the_range_too():
    state = position([at("Sp", 7, 5), GENERAL], defender={"camp": corners(3, 3.5, 4, 6)})
    assert reasons(advance(state, 1, (0,))) == ["move", "command range"]


def test_a_group_is_in_range_if_any_element_is():
    state = position([at("Sp", 10, 5), at("Sp", 11, 5), GENERAL])
    assert [advance(state, 1, ids).pips for ids in ((0, 1), (1,))] == [1, 2]


def test_a_lost_or_hidden_general_costs_all_but_his_own_group_a_pip():
    lost = position([at("Sp", 2, 5), {"type": "Cv", "general": True, "place": "lost"}])
    assert reasons(advance(lost, 1)) == ["move", "general lost"]
    own = [at("Ps", 2, 5), at("Ps", 1, 5, general=True)]
    hidden, partly = (position(own, [], block("wood", west, 3, 3, 7)) for west in (0.5, 0.6))
    assert [advance(hidden, 1, (0,)).pips, advance(hidden, 1).pips, advance(partly, 1, (0,)).pips] == [2, 1, 1]


@pytest.mark.parametrize(("troop", "pips"), [("El", 2), ("7Hd", 2), ("WWg", 2), ("Art", 2), ("SCh", 2), ("Lit", 1)])
def test_troops_that_are_hard_to_move(troop, pips):
    assert advance(position([at(troop, 5, 5)]), 1).pips == pips


def test_scythed_chariots_charge_for_one_pip():
    assert advance(position([at("SCh", 5, 5)], [at("Sp", 5, 8)]), 3).pips == 1


@pytest.mark.parametrize(("distance", "friend", "pips"), [(2, 12, 0), (1.9, 12, 2), (1, 6.375, 0), (-2, 12, 2)])
def test_a_road_move_is_free_if_it_goes_as_far_as_it_can_without_turning_about(distance, friend, pips):
    state = position([at("Art", 7, 5), at("Sp", 7, friend)], [], ROAD)
    ruling = judge(state, Move(MoveKind.ROAD, (0,), distance))
    assert (verdict(ruling), ruling.pips) == ("legal", pips)


def test_only_the_first_road_move_is_free_and_more_may_follow():
    first = advance(position([at("Sp", 7, 3), at("Sp", 7, 2.625)], [at("Sp", 7, 9)], ROAD, pips=2), 2)
    second = advance(first.after, 2)
    third = advance(second.after, 2)
    assert [first.pips, second.pips, third.pips, third.after.pips, third.contacts] == [0, 1, 1, 0, (2,)]


def test_gate_to_gate_costs_a_pip_for_each_element():
    city = block("city", 2, 3, 5, 6, gates=[(3, 3), (3, 6)])
    ruling = judge(position([at("Sp", 3, 2), at("Sp", 3, 1.625)], [], city), Move(MoveKind.GATES, (0, 1)))
    assert (ruling.pips, pose(ruling.after, 0), pose(ruling.after, 1)) == (2, (3, 6.75, 0), (3, 6.38, 0))
    assert verdict(judge(position([at("Sp", 3, 1.9)], [], city), Move(MoveKind.GATES, (0,)))) == "gates"


def test_moves_out_of_turn_and_moves_that_are_none_are_refused():
    state = position([at("Sp", 5, 5)], [at("Sp", 9, 9)])
    assert verdict(advance(state, 1, (1,))) == verdict(advance(state._replace(phase=Phase.COMBAT), 1)) == "sequence"
    malformed = advance(state, 0), advance(state, 1, (0, 0)), advance(state, 1, (7,)), go(state, float("nan"), 5)
    assert {verdict(ruling) for ruling in malformed} == {"move"}


def test_light_horse_have_a_range_of_20():
    """The nearest corners are 12 apart from west to east, and 16 from south to north."""
    ground = Ground(Battle(size=20))
    state = position([at("LH", 14, 10), at("Cv", 1, 1, general=True)])._replace(ground=ground)
    horse = state.elements[0]
    states = [state.with_elements(horse.at(horse.base.advanced(north))) for north in (7.75, 7.76)]
    assert [advance(one, 1, (0,)).pips for one in states] == [1, 2]


@pytest.mark.parametrize(("kind", "pips"), [("wood", 2), ("oasis", 2), ("dunes", 2), ("hamlet", 1), ("edifice", 1)])
def test_to_be_in_a_wood_shortens_the_range_but_one_must_be_beyond_a_built_up_area(kind, pips):
    inside, beyond = (position([at("Ps", x, 5), GENERAL], [], block(kind, 6, 3, 8, 7)) for x in (7, 8.5))
    assert [advance(state, 1, (0,)).pips for state in (inside, beyond)] == [pips, 2]


def test_a_road_move_that_ends_in_an_assault_is_free():
    state = position([at("4Bd", 7, 13)], [], ROAD, invader={"camp": corners(6, 14, 8, 15)})
    assert [advance(state, distance).pips for distance in (1, 0.9)] == [0, 1]


@pytest.mark.parametrize("general", ["Cv* 9 1", "Cv* 5 1.5"])
def test_a_sacked_camp_hides_no_general_who_is_in_it_or_beyond_it(general):
    camps = {"defender": [[4, 0], [6, 0], [6, 2], [4, 2]]}
    state = table(f"Sp 2 1, {general}", "Sp 7 12", camps=camps, bound=3, pips=6, sacked_camps="defender")
    assert advance(state, 1, (0,)).pips == 1
