"""Camps, cities and forts, landings and dismounting."""

import pytest

from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.referee import judge
from rules.dba.play.state import Phase
from rules.dba.side import Place, Role
from tests.support.dba_fights import square, table
from tests.support.dba_moves import advance, at, go, pose, position, row, verdict
from tests.support.dba_terrain import block, corners

CAMP, ENEMY_CAMP = {"camp": corners(6, 0, 8, 1)}, {"camp": corners(6, 14, 8, 15)}
CITY = block("city", 1, 1, 5, 4, gates=[(3, 4)])


def enter(state, index, x, y):
    return judge(state, Move(MoveKind.ENTER, (index,), to=(x, y, 0)))


def test_a_garrison_leaves_from_the_edge_of_its_camp_for_two_pips_and_may_go_back():
    state = position([{"type": "Sp", "place": "camp"}], defender=CAMP)
    ruling = go(state, 7, 3)
    assert (ruling.pips, ruling.after.elements[0].place, verdict(go(state, 7, 3.1))) == (2, None, "move distance")
    assert enter(go(state, 7, 2).after.rested(), 0, 7, 0.5).after.elements[0].place is Place.CAMP


def test_camp_followers_leave_and_never_go_back():
    ruling = go(position([], defender=CAMP), 7, 2)
    assert (ruling.pips, verdict(enter(ruling.after.rested(), 0, 7, 0.5))) == (2, "garrison")


def test_denizens_go_3_from_their_city_and_may_go_back():
    assert verdict(go(position([at("Sp", 6.5, 2)], [at("Sp", 7, 4)], CITY), 3, 5, index=2)) == "legal"
    ruling = go(position([], [], CITY), 3, 5.5)
    state = ruling.after.rested()
    assert [verdict(each) for each in (ruling, go(state, 3, 7), go(state, 3, 7.1))] == ["sally?", "legal", "sally"]
    assert enter(state, 0, 3, 3).after.elements[0].place is Place.CITY


@pytest.mark.parametrize(("more", "legal"), [({}, True), ({"type": "Cv"}, False), ({"ally": True}, False)])
def test_who_may_garrison_a_city(more, legal):
    assert enter(position([at("Sp", 3, 5, 180) | more], [], CITY), 0, 3, 3).legal == legal


def test_an_empty_enemy_camp_is_sacked_by_entering_it_and_a_defended_one_is_not():
    state = position([at("Cv", 7, 12)], invader=ENEMY_CAMP)
    assert verdict(enter(state, 0, 7, 14.5)) == "garrison"
    empty = state.with_elements(state.elements[1]._replace(place=Place.LOST))
    assert enter(empty, 0, 7, 14.5).after.lost_camps == {Role.INVADER}


@pytest.mark.parametrize(
    ("troop", "x", "expected"),
    [
        ("4Bd", 2, "legal"),
        ("El", 3, "legal"),
        ("El", 2, "assault"),
        ("SCh", 3, "assault"),
        ("Art", 3, "assault"),
        ("WWg", 3, "assault?"),
    ],
)
def test_who_may_assault_a_city(troop, x, expected):
    assert verdict(advance(position([], [at(troop, x, 6)], CITY, to_move=Role.INVADER), 2)) == expected


def test_three_assault_at_most_and_the_garrison_cannot_leave():
    state = position([], row("4Bd", 1.5, 6, 4), CITY, to_move=Role.INVADER)
    assert (verdict(advance(state, 2)), advance(state, 2, (0, 1, 2)).contacts) == ("assault", (4,))
    besieged = advance(state, 2, (0,)).after._replace(to_move=Role.DEFENDER)
    assert verdict(go(besieged, 6, 2, 90, index=4)) == "close combat"


def test_nobody_marches_past_an_enemy_city_within_1():
    states = [position([], [at("Cv", x, 5)], CITY, to_move=Role.INVADER) for x in (6.4, 6.6)]
    assert [verdict(advance(state, 3)) for state in states] == ["threat zone", "legal"]


@pytest.mark.parametrize(
    ("fronts", "expected"),
    [
        ([(2.5, 8), (3.5, 8)], "legal"),
        ([(2.6, 8), (3.6, 8)], "landing"),
        ([(2.5, 8), (3.6, 8)], "landing"),
        ([(2.4, 8), (3.4, 8)], "blocked"),
    ],
)
def test_a_landing_party_arrives_as_one_group_that_touches_the_water(fronts, expected):
    state = position([{"type": "Sp", "place": "landing"}] * 2, [], block("waterway", 0, 0, 2, 15), phase=Phase.LANDING)
    assert (
        verdict(judge(state, Move(MoveKind.LAND, (0, 1), landing=tuple((*front, 0) for front in fronts)))) == expected
    )
    assert verdict(judge(state, Move(MoveKind.LAND, (0,), landing=((2.5, 8, 0),)))) == "landing"


@pytest.mark.parametrize(("slash", "enemy_y", "legal"), [("//", 6.01, True), ("//", 6, False), ("/", 9, False)])
def test_dismounting(slash, enemy_y, legal):
    army = {"army": f"1x3Kn (Gen), 11x3Kn{slash}4Bd"}
    ruling = judge(position([at("3Kn", 5, 5)], [at("Sp", 5, enemy_y)], defender=army), Move(MoveKind.DISMOUNT, (0,)))
    element = ruling.after.elements[0]
    assert (element.troop.code, element.base.depth) == (("4Bd", 0.375) if legal else ("3Kn", 0.75))
    assert pose(ruling.after, 0) == (5, 5, 0)
    assert advance(ruling.after, 0.5).legal != legal


def test_to_leave_a_city_during_its_sack_gives_a_warning_and_ends_the_sack():
    taken = position([], [{"type": "Sp", "place": "city"}], CITY, to_move=Role.INVADER)
    ruling = go(taken._replace(sacking=frozenset({0})), 3, 5)
    assert (verdict(ruling), ruling.after.sacking, verdict(go(taken, 3, 5))) == ("sack?", frozenset(), "legal")


@pytest.mark.parametrize(
    ("friend", "enemy_x", "expected"),
    [
        ([at("Sp", 7.5, 2)], 7.5, "legal"),
        ([at("Sp", 7.51, 2)], 7.5, "sally?"),
        ([at("Sp", 7.5, 2)], 7.51, "sally?"),
        ([at("Sp", 7.5, 2), {"type": "Sp", "place": "city"}], 7.5, "sally?"),
    ],
)
def test_denizens_should_sally_only_without_a_garrison_and_with_both_sides_within_2(friend, enemy_x, expected):
    state = position(friend, [at("Sp", enemy_x, 3.5)], CITY)
    assert verdict(go(state, 3, 5, index=len(state.elements) - 1)) == expected


@pytest.mark.parametrize(("distance", "legal"), [(2, True), (2.01, False)])
def test_camp_followers_move_as_solid_foot(distance, legal):
    assert go(position([], defender=CAMP), 7, 1 + distance).legal == legal


@pytest.mark.parametrize(
    ("knights", "number"),
    [("2x3Kn//4Bd, 9x3Kn", 2), ("1x3Kn//4Bd or Cv, 2x3Kn//4Bd, 8x3Kn", 3), ("1x3Kn//4Bd or 1xCv, 10x3Kn/4Bd", 1)],
)
def test_no_more_dismount_than_the_army_list_allows_beside_its_general(knights, number):
    own = [*row("3Kn", 3, 5, 4), at("3Kn", 9, 5, general=True)]
    state = position(own, defender={"army": f"1x3Kn//4Bd (Gen), {knights}"})
    for index in reversed(range(5)):
        state = judge(state, Move(MoveKind.DISMOUNT, (index,))).after
    assert [one.troop.code for one in state.elements] == ["3Kn"] * (4 - number) + ["4Bd"] * (number + 1)


@pytest.mark.parametrize(("troop", "expected"), [("Art", "bad going"), ("Sp", "legal")])
def test_wheels_neither_land_nor_leave_a_gate_in_bad_going(troop, expected):
    shore = square("waterway", 0, 0, 1, 15), square("marsh", 1, 5, 4, 9)
    state = table(f"Sp 7 3, {troop} landing, {troop} landing", "Sp 7 14", *shore)
    front = 1 + state.elements[1].base.depth
    assert verdict(judge(state, Move(MoveKind.LAND, (1, 2), landing=((front, 7, 90), (front, 8, 90))))) == expected
    town = square("city", 2, 3, 5, 6, gates=[[3, 3], [3, 6]]), square("wood", 1, 6.2, 6, 9)
    state = table(f"{troop} 3 2", "Sp 12 14", *town, bound=3, pips=6)
    assert verdict(judge(state, Move(MoveKind.GATES, (0,)))) == expected
