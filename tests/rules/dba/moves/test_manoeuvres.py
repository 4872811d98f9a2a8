"""One element's way round obstacles, the moves of groups, and passing through friends."""

import pytest

from rules.dba.moves.groups import groups
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.referee import judge
from tests.support.dba_moves import advance, at, go, pose, position, row, verdict
from tests.support.dba_terrain import block


def test_the_distance_is_that_of_the_front_corner_that_goes_further():
    state = position([at("Sp", 5, 5)])
    assert go(state, 5.5, 5.5, 90).distance == pytest.approx(2**0.5)  # The right corner stays where it is.
    assert go(state, 5, 4.625, 180).distance == pytest.approx((1 + 0.375**2) ** 0.5)
    assert [go(state, 6.2, y).legal for y in (6.6, 6.62)] == [True, False]  # 1.2 and 1.6 make 2


def test_an_element_goes_round_a_friend_and_pays_for_the_way():
    """It shifts 1 BW to clear the friend's flank, and then goes ahead. The straight line would be 2.24."""
    ruling = go(position([at("Cv", 5, 5), at("Sp", 5, 5.375)]), 6, 7)
    assert (verdict(ruling), ruling.distance) == ("legal", pytest.approx(3))
    assert verdict(go(position([at("3Ax", 5, 5), at("Sp", 5, 5.375)]), 6, 7.1)) == "passing through"


def test_an_element_goes_round_a_wood_to_keep_its_pace():
    ruling = go(position([at("Cv", 5, 5)], [], block("wood", 5.3, 6, 8, 6.5)), 5, 8.5)
    assert ruling.legal
    assert 3.5 < ruling.distance < 3.7


@pytest.mark.parametrize(("width", "legal"), [(1, True), (0.8, True), (0.7, False)])
def test_a_gap_must_be_as_wide_as_the_edge_that_leads(width, legal):
    """The base is 0.75 deep, so it can turn and go through a narrower gap by its flank."""
    wall = row("Sp", 1.5, 5.5, 4) + row("Sp", 5.5 + width, 5.5, 4)
    assert go(position([at("Cv", 5 + width / 2, 5), *wall]), 5 + width / 2, 6.5).legal == legal


def test_a_rear_corner_may_swing_through_a_neighbour():
    assert go(position(row("El", 5, 5, 2)), 4.5, 6.5, 300).legal


def test_groups_touch_edge_to_edge_and_corner_to_corner():
    own = [at("Sp", 2, 5), at("Cv", 3, 5), at("Sp", 3, 4.25), at("Sp", 4, 5.1), at("Sp", 8, 5), at("Sp", 9, 5)]
    state = position(own, [at("Sp", 9, 5)])
    assert [[one.id for one in group] for group in groups(state, state.to_move)] == [[0, 1, 2], [3], [4]]
    assert [verdict(advance(state, 1, ids)) for ids in ((0, 1, 2), (0, 2), (1, 3))] == ["legal", "group", "group"]


def test_allies_in_a_group_with_the_army_give_a_warning():
    assert verdict(advance(position([at("Sp", 2, 5), at("Sp", 3, 5, ally=True)]), 1)) == "allies?"


def test_a_group_goes_at_the_pace_of_the_slowest_and_never_back():
    state = position([at("Cv", 4, 5), at("Sp", 5, 5)])
    assert [verdict(advance(state, far)) for far in (2, 2.01, -1)] == ["legal", "move distance", "group move"]


def test_a_wheel_is_measured_at_the_outer_corner():
    """Four elements wheel on an arc of radius 4, so 2 BW is half a radian: 28.6 degrees."""
    state = position(row("Sp", 4, 5, 4))
    assert [advance(state, 0, degrees=degrees).legal for degrees in (28, 29, -28, -29)] == [True, False, True, False]
    after = advance(state, 0.3, degrees=14, onward=0.7).after
    assert len(groups(after, state.to_move)) == 1
    assert after.elements[3].base.advanced(-0.7).corners[1] == pytest.approx((7.5, 5.3))
    assert verdict(advance(state, 0.4, degrees=14, onward=0.7)) == "move distance"


@pytest.mark.parametrize(("shift", "y", "legal"), [(0.5, 6, True), (0.6, 6, False), (0.5, 6.1, False)])
def test_a_shuffle_is_half_a_base_width_to_face_an_enemy_within_one(shift, y, legal):
    state = position(row("Sp", 4, 5, 2), [at("Sp", 5 + shift, y)])
    assert judge(state, Move(MoveKind.SHUFFLE, (0, 1), shift)).legal == legal


def test_forming_a_column_leaves_behind_those_who_cannot_reach_the_tail():
    """The second has 1 across and 1.5 ahead to go, which is 1.8. The third would have 2 and 1, which is 2.24."""
    after = judge(position(row("4Ax", 4, 5, 3)), Move(MoveKind.COLUMN, (0, 1, 2), 2)).after
    assert [pose(after, index)[:2] for index in range(3)] == [(4, 7), (4, 6.5), (6, 5)]


def test_nobody_falls_in_with_its_front_behind_where_its_rear_began():
    after = judge(position(row("3Ax", 4, 5, 4)), Move(MoveKind.COLUMN, (1, 0, 2, 3), 0.5)).after
    assert [pose(after, index)[:2] for index in range(4)] == [(5, 5), (5, 5.5), (5, 4.5), (7, 5)]


@pytest.mark.parametrize(
    ("mover", "friend", "facing", "legal"),
    [
        ("Ps", "Sp", 0, True),
        ("Cv", "Ps", 0, True),
        ("Ps", "Sp", 180, True),
        ("Cv", "Sp", 0, False),
        ("3Ax", "Ps", 0, False),
    ],
)
def test_who_passes_through_whom(mover, friend, facing, legal):
    assert advance(position([at(mover, 5, 5), at(friend, 5, 6, facing)]), 2.5, (0,)).legal == legal


def test_passing_through_needs_the_elements_in_file():
    wall = row("Sp", 2, 6, 7)
    assert verdict(advance(position([at("Ps", 5.5, 5), *wall]), 2, (0,))) == "passing through"
    ahead = position([at("Ps", 5.4, 7), *wall])
    assert [go(ahead, x, 5.625).legal for x in (5, 5.4)] == [True, False]
    assert not advance(position([at("Ps", 5, 5), at("Sp", 5.2, 6, 90)]), 2.5, (0,)).legal


def test_only_one_who_could_pass_through_a_friend_cuts_his_corner():
    own = [position([at(troop, 5, 5), at("Sp", 5.9, 6)]) for troop in ("Ps", "3Ax")]
    assert [advance(state, 3, (0,)).legal for state in own] == [True, False]


@pytest.mark.parametrize("degrees", [10, -10])
def test_a_line_cannot_wheel_away_from_an_enemy_that_one_of_it_is_lined_up_with(degrees):
    """The neighbour's corner swings into the threat zone, and that excuses nothing."""
    state = position(row("Sp", 5, 5.5, 2), [at("Sp", 5, 6)])
    assert verdict(advance(state, 0, degrees=degrees)) == "threat zone"
    assert verdict(advance(state, 0.25)) == "legal"
