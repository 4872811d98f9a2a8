"""How far troops can go, whom they can contact, what an advance costs, and snapping."""

import pytest

from rules.dba.moves.move import MoveKind
from rules.dba.options.contact_moves import can_contact, contact_moves
from rules.dba.options.general_advance import pips_to_advance
from rules.dba.options.reach import furthest_ahead, furthest_along_road, move_ahead
from rules.dba.options.snapping import dropped
from rules.dba.play.touching import Face
from rules.dba.side import Role
from tests.support.dba_moves import advance, at, pose, position, row, verdict
from tests.support.dba_terrain import block, corners, line

ROAD = line("road", (7, 0), (7, 6), (13, 14))


@pytest.mark.parametrize(
    ("troop", "feature", "most"),
    [
        ("Cv", block("wood", 6, 7.5, 9, 9), 2.5),
        ("Cv", block("wood", 6, 5.5, 9, 9), 1),
        ("Art", block("wood", 6, 5.5, 9, 9), 0.5),
        ("Ps", block("wood", 6, 5.5, 9, 9), 3),
        ("Cv", block("fort", 6, 6.5, 9, 9), 1.5),
        ("Cv", line("river", (0, 7), (15, 7), width=1), 1.5),
    ],
)
def test_the_move_ahead_heeds_the_ground_and_not_the_troops(troop, feature, most):
    state = position([at(troop, 7, 5), at("Sp", 7, 5.4)], [], feature)
    assert move_ahead(state, state.elements[0]) == pytest.approx(most)


def test_the_move_ahead_follows_a_road_through_a_wood():
    state = position([at("Cv", 7, 5)], [at("Sp", 8.2, 7.6, 216.87)], ROAD, block("wood", 5, 4, 10, 9))
    assert move_ahead(state, state.elements[0]) == 4
    ruling = furthest_along_road(state, (0,))
    assert (ruling.distance, ruling.pips, ruling.contacts) == (pytest.approx(3, abs=0.01), 0, (1,))


@pytest.mark.parametrize(
    ("troop", "enemy", "distance"),
    [
        ("Cv", at("Sp", 5, 8), 3),
        ("Art", at("Sp", 5, 6), 0.98),
        ("Cv", at("Sp", 5.2, 8, 0), 2.605),
        ("Cv", at("Sp", 6.2, 7, 270), 1.48),
    ],
)
def test_an_advance_ends_in_a_legal_contact_or_stops_short(troop, enemy, distance):
    assert furthest_ahead(position([at(troop, 5, 5)], [enemy]), (0,)).distance == pytest.approx(distance)


def test_a_second_move_stops_short_of_1_from_the_enemy():
    state = advance(position([at("LH", 5, 4.5)], [at("3Kn", 5, 10.5)]), 4).after
    assert furthest_ahead(state, (0,)).distance == pytest.approx(0.98)


@pytest.mark.parametrize(
    ("own", "reached"),
    [
        (at("Sp", 5, 4), True),
        (at("Sp", 5, 3.99), False),
        (at("Sp", 7.1, 4.4), True),  # The corners are 1.1 and 1.6 apart, which makes 1.94.
        (at("Sp", 7.3, 4.3), False),
        (at("Art", 5, 5), False),
    ],
)
def test_who_can_contact_an_enemy(own, reached):
    state = position([own], [at("Sp", 5, 6)])
    assert bool(can_contact(state, state.elements[0])) == reached


def test_an_element_in_one_threat_zone_can_move_into_two_and_choose_the_other_enemy():
    state = position([at("Cv", 4.5, 5)], row("Sp", 5, 6, 3))
    assert [one.number for one in can_contact(state, state.elements[0])] == [1, 2]


@pytest.mark.parametrize(("west", "reached"), [(4.6, True), (4.5, False)])
def test_cavalry_reach_the_one_end_of_an_enemys_front_that_is_clear_of_scrub(west, reached):
    state = position([at("Cv", 5, 5)], [at("Sp", 5, 8)], block("scrub", west, 7.3, 7, 8))
    assert bool(can_contact(state, state.elements[0])) == reached


@pytest.mark.parametrize(("river_class", "east", "reached"), [(2, 15, True), (3, 15, False), (3, 5, True)])
def test_a_slow_river_keeps_cavalry_from_contact_unless_they_can_ride_round_its_end(river_class, east, reached):
    river = line("river", (0, 6.5), (east, 6.5), width=0.5)
    state = position([at("Cv", 4.9, 5.5)], [at("Sp", 4.9, 8.5)], river, river_class=river_class)
    assert bool(can_contact(state, state.elements[0])) == reached


def test_the_edges_that_can_be_attacked_and_an_assault():
    state = position([at("Cv", 7, 13, 180)], [at("Sp", 5, 11.5)], invader={"camp": corners(9, 14, 11, 15)})
    faces = {face for _, face, _ in contact_moves(state, state.elements[0])}
    assert faces >= {Face.LEFT, Face.REAR}
    assert [one.troop.code for one in can_contact(state, state.elements[0])] == ["Sp", "camp followers"]


@pytest.mark.parametrize(("troop", "kind", "pips"), [("4Wb", "wood", 3), ("Ps", "wood", 1), ("4Wb", "scrub", 1)])
def test_a_line_of_seven_with_two_in_a_wood(troop, kind, pips):
    assert pips_to_advance(position(row(troop, 4, 5, 7), [], block(kind, 2, 3, 5.5, 8)), Role.DEFENDER) == pips


@pytest.mark.parametrize(
    ("own", "enemy", "features", "pips"),
    [
        (row("Sp", 4, 5, 5), [at("Sp", 6, 5)], [], 2),  # A combat splits the line.
        ([at("Sp", 6, 5), at("Sp", 6, 4.625)], [at("Sp", 6, 5)], [], 0),  # The rear rank is held up.
        ([at("Sp", 6, 5), at("Sp", 6.5, 4.625)], [], [], 2),  # One follows the other.
        ([at("Sp", 6, 5)], [at("Sp", 7, 4.8, 270)], [], 0),  # A threat zone holds it.
        (row("4Ax", 4, 5, 3) + row("4Ax", 4, 4.5, 3), [], [block("wood", 2, 3, 5.5, 8)], 3),  # three columns
        ([at("4Ax", 4, 5), *row("Ps", 5, 5, 3)], [], [block("wood", 2, 3, 5.5, 8)], 2),  # The Ps go together.
        ([at("El", 7, 4), at("Sp", 7, 3)], [], [ROAD], 0),
        ([at("El", 7, 4), at("Sp", 8, 4)], [], [ROAD], 1),  # The El goes by road for nothing.
        (row("Sp", 6, 4, 3), [], [ROAD], 1),
        ([at("Sp", 4, 4), at("Sp", 5, 4, ally=True)], [], [], 2),
    ],
)
def test_the_fewest_pips_for_everyone_to_advance(own, enemy, features, pips):
    assert pips_to_advance(position(own, enemy, *features), Role.DEFENDER) == pips


@pytest.mark.parametrize(("bound", "pips"), [(1, 1), (3, 2)])
def test_the_side_that_waits_is_priced_for_its_next_bound(bound, pips):
    assert pips_to_advance(position([], [at("El", 5, 10)], bound=bound), Role.INVADER) == pips


@pytest.mark.parametrize(
    ("drop", "expected"),
    [
        ((6.1, 6.9, 8), (6, 7, 0)),
        ((4.1, 7.9, -10), (4, 8, 0)),
        ((5.05, 9.2, 0), (5, 9, 0)),
        ((3, 5.5, 40), (3, 5.5, 40)),
    ],
)
def test_a_drop_snaps_beside_a_friend_against_an_enemy_or_to_the_whole_move(drop, expected):
    state = position([at("Cv", 5, 5), at("Sp", 7, 7)], [at("Sp", 4, 8)])
    assert pose(dropped(state, (0,), drop).after, 0) == expected


def test_a_drop_that_is_much_too_far_is_refused_with_the_rule():
    assert verdict(dropped(position([at("Cv", 5, 5)]), (0,), (5, 10, 0))) == "move distance"


@pytest.mark.parametrize("drop", [(4.2, 3.75, 30), (2.2, 5.75, 30), (6.2, 5.75, 30)])
def test_a_turned_group_that_is_dropped_behind_or_beside_its_way_is_refused(drop):
    """A wheel of 30 degrees on the corner at (5.5, 5) ends at (4.2, 5.75)."""
    ruling = dropped(position(row("Cv", 4, 5, 2)), (0, 1), drop)
    assert verdict(ruling) == "group move"
    assert "not go back or sideways" in ruling.problems[0].message


def test_a_turned_group_that_is_dropped_just_beside_its_way_goes_as_near_as_it_can():
    """The drop is 1 BW ahead of a wheel on the spot, and 0.2 BW to the left, where no wheel to the right leads."""
    move = dropped(position(row("Cv", 4, 5, 2)), (0, 1), (4, 6.75, 30)).move
    assert (move.distance, move.degrees, move.onward) == pytest.approx((1, 30, 0))


def test_a_dragged_group_advances_wheels_or_shuffles():
    state = position(row("Sp", 4, 5, 2), [at("Sp", 9, 9, 200)])
    assert pose(dropped(state, (0, 1), (4.1, 6.9, 0)).after, 1) == (5, 7, 0)
    assert dropped(state, (0, 1), (4.2, 5.75, 30)).move[2:4] == (0, 30)
    ruling = dropped(position(row("Sp", 4, 5, 2), [at("Sp", 5.4, 6)]), (0, 1), (4.35, 5.9, 0))
    assert (ruling.move.kind, ruling.contacts) == (MoveKind.SHUFFLE, (2,))
