"""Threat zones, legal contacts, conforming and turning to face."""

import pytest

from rules.dba.moves.conforming import turn_to_face
from rules.dba.moves.referee import judge
from rules.dba.play.contacts import contacts
from rules.dba.play.start import position_problems
from tests.support.dba_fights import table
from tests.support.dba_moves import advance, at, go, pose, position, row, verdict
from tests.support.dba_terrain import block

SPEARS = at("Sp", 5, 6)  # They stand from 4.5 to 5.5, and from 6 back to 6.375.


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ((5, 5.3, 0), "legal"),  # lining up
        ((5.4, 5.8, 0), "legal"),  # towards him
        ((5, 6, 0), "legal"),
        ((5.4, 3.3, 0), "legal"),  # the whole move back
        ((5.4, 3.5, 0), "threat zone"),
        ((5.7, 5.3, 0), "threat zone"),
        ((6.5, 5.3, 0), "threat zone"),
        ((5.4, 5.3, 40), "threat zone"),
        ((5, 5.1, 0), "threat zone"),
    ],
)
def test_what_an_element_in_a_threat_zone_may_do(to, expected):
    assert verdict(go(position([at("Sp", 5.4, 5.3)], [SPEARS]), *to)) == expected


def test_a_retreat_from_a_threat_zone_may_end_at_a_friend():
    assert advance(position([at("Sp", 5, 5.3), at("Sp", 5, 4)], [SPEARS]), -0.925, (0,)).legal


def test_nobody_marches_across_a_threat_zone():
    state = position([at("Cv", 3.5, 5.2, 90)], [SPEARS])
    assert [verdict(advance(state, far)) for far in (1, 1.5, 4)] == ["legal", "threat zone", "threat zone"]


def test_an_element_in_two_zones_chooses_either_enemy_and_in_one_does_not():
    enemies = row("Sp", 5, 6, 2)
    assert [go(position([at("Sp", 5.4, 5.3)], enemies), x, 6).contacts for x in (5, 6)] == [(1,), (2,)]
    assert verdict(go(position([at("Sp", 5, 5.3)], enemies), 6, 6)) == "threat zone"


def test_to_ignore_the_zone_of_an_enemy_in_close_combat_is_only_a_warning():
    state = position([at("Sp", 5, 5.625), at("Sp", 5, 6)], [SPEARS])
    ruling = go(state, 6.5, 5.625)
    assert (ruling.legal, verdict(ruling)) == (True, "threat zone?")
    assert not judge(state, ruling.move, strict=True).legal


def test_no_element_breaks_off_but_its_neighbour_moves():
    state = position(row("Cv", 5, 6, 2), [SPEARS])
    assert [verdict(advance(state, -4, (index,))) for index in (0, 1)] == ["close combat", "legal"]


def test_an_overlap_closes_the_door_unless_another_enemy_threatens_it():
    assert go(position(row("Sp", 5, 6, 2), [SPEARS]), 5.5, 6.5, 270, index=1).contacts == (2,)
    assert verdict(go(position(row("Sp", 5, 6, 2), [SPEARS, at("Sp", 6, 7)]), 5.5, 6.5, 270, index=1)) == "threat zone"


@pytest.mark.parametrize(
    ("start", "to", "expected"),
    [
        ((6, 4.9), (5.5, 6.5, 270), "legal"),
        ((5.9, 4.9), (5.5, 6.5, 270), "contact"),  # not wholly beyond the line of the flank
        ((5.5, 7.5), (5.5, 6.5, 270), "legal"),  # partly beyond both lines
        ((7, 6), (5.5, 6.4, 270), "contact"),  # The front corners do not meet.
        ((6.5, 7.125), (5, 6.375, 180), "legal"),
        ((6.5, 7.1), (5, 6.375, 180), "contact"),  # not wholly beyond the line of the rear
        ((6.5, 7.5), (5.1, 6.375, 180), "contact"),
    ],
)
def test_attacks_on_a_flank_or_rear(start, to, expected):
    assert verdict(go(position([at("Cv", *start)], [SPEARS]), *to)) == expected


def test_a_flank_must_be_reached_within_the_allowance_and_a_front_only_touched():
    assert [go(position([at("Sp", x, 6.5, 270)], [SPEARS]), 5.5, 6.5, 270).legal for x in (7.5, 7.51)] == [True, False]
    ruling = advance(position([at("Sp", 5.9, 4)], [SPEARS]), 2)
    assert (ruling.distance, ruling.conformed, pose(ruling.after, 0)) == (2, (0,), (5, 6, 0))


def test_a_front_corner_that_touches_a_front_swings_into_line():
    ruling = advance(position([at("Sp", 4.5, 6 - 0.25 - 0.75**0.5, 30)], [SPEARS]), 1)
    assert pose(ruling.after, 0) == (5, 6, 0)


@pytest.mark.parametrize("troop", ["Art", "WWg", "CP", "Lit", "CWg"])
def test_troops_that_never_move_into_contact(troop):
    state = position([at(troop, 5, 5)], [SPEARS])
    assert [verdict(advance(state, distance)) for distance in (0.9, 1)] == ["legal", "contact"]


@pytest.mark.parametrize(
    ("enemies", "features", "conformed", "x"),
    [(1, [], (2,), 4.3), (2, [], (0, 1), 4), (1, [block("scrub", 4, 6, 7, 8)], (0, 1), 4)],
)
def test_who_conforms_when_a_group_arrives(enemies, features, conformed, x):
    ruling = advance(position(row("Sp", 4.3, 5, 2), row("Sp", 5, 6, enemies), *features), 1)
    assert (ruling.conformed, pose(ruling.after, 0)[0]) == (conformed, x)


def test_conforming_goes_the_longer_way_if_the_shorter_is_blocked():
    ruling = advance(position([at("Sp", 5.3, 5), at("Sp", 4.3, 5.9)], row("Sp", 5, 6, 2)), 1, (0,))
    assert pose(ruling.after, 0) == (6, 6, 0)


@pytest.mark.parametrize(("conforms", "x"), [(True, 5.3), (False, 5)])
def test_if_the_mover_cannot_conform_the_target_chooses(conforms, x):
    ruling = advance(position([at("Sp", 5.3, 5), at("Sp", 4.3, 5.9)], [SPEARS]), 1, (0,), conforms=conforms)
    assert (pose(ruling.after, 2)[0], ruling.after.elements[2].unconformed) == (x, not conforms)
    assert [contact.full for contact in contacts(ruling.after)] == [conforms] * 2


FLANKER, BEHIND = at("Cv", 5.5, 6.5, 270), at("Cv", 5, 6.375, 180)


@pytest.mark.parametrize(
    ("own", "enemy", "expected"),
    [
        ([FLANKER], "Sp", (5.5, 6.5, 90)),
        ([BEHIND], "Sp", (5, 6.38, 0)),
        ([FLANKER, at("Sp", 5, 6)], "Sp", (5, 6, 180)),
        ([FLANKER], "WWg", (5, 6, 180)),
    ],
)
def test_turning_to_face(own, enemy, expected):
    assert pose(turn_to_face(position(own, [at(enemy, 5, 6)])), len(own)) == expected


def test_an_element_turns_to_the_enemy_who_came_first():
    state = position([at("Cv", 7, 6.5, 270), at("Cv", 3, 6.5, 90)], [SPEARS])
    for first, facing in ((0, 90), (1, 270)):
        after = advance(advance(state, 1.5, (first,)).after, 1.5, (1 - first,)).after
        assert pose(turn_to_face(after), 2)[2] == facing


def test_two_ranks_turn_as_a_column_and_a_rear_supporter_does_not_turn():
    pikes = [at("4Pk", 5, 6), at("4Pk", 5, 6.375)]
    after = turn_to_face(position([FLANKER], pikes))
    assert [pose(after, 1), pose(after, 2)] == [(5.5, 6.5, 90), (5.12, 6.5, 90)]
    state = position([at("Sp", 5, 6), at("Cv", 5, 6.75, 180)], pikes)
    assert turn_to_face(state) == state
    unsupported = position([at("Cv", 5, 6), at("Cv", 5, 6.75, 180)], pikes)  # A second rank is no help against Cv.
    assert pose(turn_to_face(unsupported), 3) == (5, 6.75, 0)


def test_friends_make_room_for_a_turn():
    after = turn_to_face(position([FLANKER], [SPEARS, at("Ps", 4.9, 6.6)]))
    assert [pose(after, 1), pose(after, 2), position_problems(after)] == [(5.5, 6.5, 90), (4.9, 7, 180), []]


@pytest.mark.parametrize(("x", "contacts", "ends_at"), [(5.98, (1,), 5), (6, (), 6)])
def test_conforming_goes_up_to_1_and_corner_to_corner_is_no_contact(x, contacts, ends_at):
    ruling = advance(position([at("Sp", x, 4.5)], [SPEARS]), 1.5)
    assert (ruling.contacts, pose(ruling.after, 0)) == (contacts, (ends_at, 6, 0))


@pytest.mark.parametrize(("west", "conformed"), [(4.5, (0, 1)), (4.6, (2,))])
def test_a_lone_element_stands_fast_only_if_it_is_wholly_in_rough_going(west, conformed):
    state = position(row("Sp", 4.3, 5, 2), [SPEARS], block("scrub", west, 6, 7, 8))
    assert advance(state, 1).conformed == conformed


def test_an_element_with_an_enemy_on_its_flank_does_not_slide_away_to_conform():
    state = table("4Bd 4.7 5, 4Bd 3.7 5, Cv 7 6.5 270", "Sp 5 6", bound=3, pips=6)
    ruling = advance(advance(state, 1.5, (2,)).after, 1, (0, 1))
    assert (ruling.conformed, pose(ruling.after, 3)) == ((0, 1), (5, 6, 180))
