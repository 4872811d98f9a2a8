"""Recoils, flights and pursuits. The defender's first element fights at [7, 7], and its die comes first."""

import pytest

from rules.dba.combat.outcomes import CombatResult
from rules.dba.fighting.outcome_moves.recoil import can_recoil
from rules.dba.play.room import has_room
from tests.support.dba_fights import combat_of, corners, deaths, fought, river, spot, square, table

DICE = [(own, enemy) for own in range(1, 7) for enemy in range(1, 7)]


def after(result, defender, invader, *features, long_recoil=False, **more):
    """Where all stand, and who died of what, once the defender's first element has had this result."""
    state = table(defender, invader, *features, **more)
    wanted = CombatResult[result.upper()], CombatResult.STANDS
    dice = next(dice for dice in DICE if combat_of(state, 0).pairing.results_of(dice) == wanted)
    state, events = fought(state, dice, long_recoil=long_recoil)
    return [spot(state, one.id) for one in state.elements], deaths(events)


@pytest.mark.parametrize(
    ("code", "long", "y"),
    [
        ("4Bd", False, 6.625),
        ("4Bd", True, 6.625),
        ("8Bw", False, 6.5),
        ("Cv", False, 6.25),
        ("Cv", True, 6),
        ("6Cv", False, 6),
    ],
)
def test_how_far_a_recoil_goes(code, long, y):
    assert after("recoils", f"{code} 7 7", "Sp 7 7", long_recoil=long)[0] == [(7, y, 0), (7, 7, 180)]


@pytest.mark.parametrize(
    ("own", "depth", "passed", "pushed"),
    [
        ("Cv", 0.75, "Sp Ps 4Bw Cv WWg", "4Pk 7Hd"),
        ("4Bd", 0.375, "4Bd Sp", "4Pk 4Ax Ps"),
        ("4Pk", 0.375, "4Bd", "Sp 4Pk"),
        ("4Bw", 0.5, "4Bd", "Sp 4Bw"),
        ("Ps", 0.5, "Sp Cv El", "Ps"),
        ("Sp", 0.375, "", "4Bd Sp Cv"),
    ],
)
def test_friends_behind_are_passed_or_pushed(own, depth, passed, pushed):
    for friend in (*passed.split(), *pushed.split()):
        defender = f"{own} 7 7, {friend} 7 {7 - depth}"
        its_depth = table(defender, "Sp 7 7").elements[1].base.depth
        fronts = [7 - depth - its_depth, 7 - depth] if friend in passed.split() else [7 - depth, 7 - 2 * depth]
        assert [one[1] for one in after("recoils", defender, "Sp 7 7")[0][:2]] == fronts, friend


def test_with_no_clear_space_behind_a_friend_it_is_pushed_instead():
    spots, _ = after("recoils", "4Bd 7 7, Sp 7 6.625, Sp 7 6", "Sp 7 7")
    assert [one[1] for one in spots[:3]] == [6.75, 6.375, 6]


@pytest.mark.parametrize(
    ("friends", "enemies", "features"),
    [
        (", El 7 {y}", "", []),
        (", WWg 7 {y}", "", []),
        (", Sp 7 {y}, Sp 7 {behind}", "", []),  # the one that is pushed cannot push
        (", Sp 7 {behind} 180", "", []),
        ("", ", Sp 7 {behind} 180", []),
        ("", "", ["waterway"]),
        ("", "", ["fort"]),
    ],
)
def test_a_recoil_stops_at_an_obstacle_and_kills_one_that_already_touched_it(friends, enemies, features):
    for y, expected in ((6.625, ("lost", {0: "CANNOT_RECOIL"})), (6.525, ((7, 6.9, 0), {}))):
        sides = (text.format(y=y, behind=y - 0.375) for text in (f"Sp 7 7{friends}", f"Sp 7 7{enemies}"))
        spots, dead = after("recoils", *sides, *(square(kind, 5, 3, 9, y) for kind in features))
        assert (spots[0], dead) == expected


def test_a_recoil_stops_at_the_table_edge_and_at_a_camp():
    assert after("recoils", "Sp 7 0.5", "Sp 7 0.5")[0][0] == (7, 0.375, 0)
    assert after("recoils", "Sp 7 0.375", "Sp 7 0.375")[1] == {0: "CANNOT_RECOIL"}
    camp = corners(6, 0, 8, 1)
    state = table("Sp 7 1.375", "Sp 7 9", camps={"defender": camp})
    assert [can_recoil(state, one) for one in state.standing()] == [False, True]
    assert after("recoils", "Sp 7 1.5", "Sp 7 1.5", camps={"defender": camp})[0][0] == (7, 1.375, 0)


def test_one_that_is_pushed_with_an_enemy_on_its_flank_dies():
    spots, dead = after("recoils", "Sp 7 7, 4Ax 7 6.625", "Sp 7 7, Sp 7.5 6.125 270")
    assert (spots[0], dead) == ((7, 6.625, 0), {1: "TRAPPED"})


def test_a_second_rank_dies_with_its_head_only_if_an_enemy_front_touches_it():
    assert after("destroyed", "4Pk 7 7, 4Pk 7 6.625", "4Wb 7 7")[1] == {0: "COMBAT"}
    assert after("destroyed", "4Pk 7 7, 4Pk 7 6.625", "4Wb 7 7, Sp 7.5 6.5 270")[1] == {
        0: "COMBAT",
        1: "HEAD_OF_COLUMN",
    }


def test_a_flank_attacker_recoils_with_its_friend():
    spots, _ = after("recoils", "Sp 7 7, Sp 7.5 7.5 270", "Sp 7 7")
    assert spots[:2] == [(7, 6.625, 0), (7.875, 7.5, 270)]


def test_recoiling_elephants_destroy_all_that_they_meet():
    spots, dead = after("recoils", "El 7 7, Sp 7 6, Sp 7 5", "Sp 7 7, Ps 7.8 5.1 180")
    assert (spots[0], dead) == ((7, 6, 0), {1: "TRAMPLED", 4: "TRAMPLED"})
    assert after("recoils", "El 7 7, El 7 5.5", "Sp 7 7")[1] == {0: "COLLIDED", 1: "TRAMPLED"}


def test_a_flight_is_a_full_move_for_the_going_in_which_it_starts():
    # Turned about, their fronts are at 6.25.
    assert after("flees", "LH 7 7", "Sp 7 7")[0][0] == (7, 2.25, 180)
    assert after("flees", "LH 7 7", "Sp 7 7", square("scrub", 5, 6.5, 9, 6.9))[0][0] == (7, 5.25, 180)


@pytest.mark.parametrize(
    ("code", "kind", "y"),
    [
        ("Cv", "wood", 4),
        ("Cv", "marsh", 2.25),
        ("Cv", "scrub", 2.25),
        ("LH", "wood", 2.25),
        ("LH", "fort", 4),
        ("LH", "waterway", 4),
    ],
)
def test_what_ground_halts_a_flight(code, kind, y):
    assert after("flees", f"{code} 7 7", "Sp 7 7", square(kind, 5, 1, 9, 4))[0][0] == (7, y, 180)


def test_a_flight_passes_psiloi_and_lines_up_with_others():
    assert after("flees", "LH 7 7, Ps 7 5", "Sp 7 7")[0][0] == (7, 2.25, 180)
    assert after("flees", "LH 7 7, Ps 7 3", "Sp 7 7")[0][0] == (7, 3, 180)
    assert after("flees", "LH 7 7, Sp 7.3 5", "Sp 7 7")[0][0] == (7.3, 5, 180)
    assert after("flees", "LH 7 7", "Sp 7 7, Sp 7.3 5 0")[0][0] == (7.3, 5, 180)


def test_how_a_flight_ends_in_death():
    assert after("flees", "LH 7 7, Sp 7 6.25", "Sp 7 7")[1] == {0: "CANNOT_FLEE"}
    assert after("flees", "LH 7 7", "Sp 7 7", river(2.1), river=1)[1] == {0: "DROWNED"}
    assert after("flees", "LH 7 7", "Sp 7 7", river(2), river=1)[1] == {}
    assert after("flees", "LH 7 4.7", "Sp 7 4.7")[1] == {0: "LEFT_THE_TABLE"}
    assert after("flees", "LH 7 4.75", "Sp 7 4.75")[1] == {}
    assert after("flees", "El 7 7, Sp 7 4", "El 7 7")[1] == {0: "COLLIDED", 1: "TRAMPLED"}


def test_at_a_side_edge_a_flight_turns_for_home():
    # It goes 1.25 to the edge, pivots on its corner at [0, 6.5], and has 2.75 left.
    assert after("flees", "LH 2 7 90", "Sp 2 7 270")[0][0] == (0.5, 3.75, 180)


@pytest.mark.parametrize(
    ("winner", "loser", "distance"),
    [
        ("3Kn", "Sp", 1),
        ("HCh", "Sp", 1),
        ("SCh", "Sp", 1),
        ("El", "Sp", 1),
        ("7Hd", "Ps", 1),
        ("4Kn", "Sp", 0),
        ("Cv", "4Bw", 0),
        ("4Bd", "4Ax", 0.5),
        ("4Wb", "Sp", 0.5),
        ("4Pk", "4Ax", 0.5),
        ("4Bd", "Ps", 0),
        ("4Bd", "Cv", 0),
        ("Lit", "4Ax", 0),
        ("Sp", "4Ax", 0),
    ],
)
def test_who_pursues(winner, loser, distance):
    state, _ = fought(table(f"{winner}* 7 7", f"{loser} 7 7"), (6, 1))
    assert spot(state, 1) != (7, 7, 180)
    assert spot(state, 0) == (7, 7 + distance, 0)


def test_the_column_follows_and_the_pursuit_ends_against_the_recoiler():
    assert after("recoils", "Sp 7 7", "4Pk 7 7, 4Pk 7 7.375")[0] == [(7, 6.625, 0), (7, 6.625, 180), (7, 7, 180)]


@pytest.mark.parametrize(
    ("kind", "north", "y"), [("wood", 6, 6), ("wood", 6.1, 7), ("marsh", 6.5, 6), ("scrub", 6.5, 6)]
)
def test_nobody_pursues_into_bad_going_but_marsh_or_a_gully(kind, north, y):
    assert after("destroyed", "4Bw 7 7", "3Kn 7 7", square(kind, 5, 3, 9, north))[0][1] == (7, y, 180)


def test_nobody_pursues_from_bad_going_or_off_the_table():
    assert after("destroyed", "4Bw 7 7", "3Kn 7 7", square("wood", 5, 7.5, 9, 10))[0][1] == (7, 7, 180)
    assert [after("destroyed", f"4Bw 7 {y}", f"3Kn 7 {y}")[0][1][1] for y in (0.9, 1)] == [0.9, 0]


def test_a_pursuer_lines_up_with_the_next_enemy():
    assert after("destroyed", "4Bw 7 7, Sp 7.4 6.2", "3Kn 7 7")[0][2] == (7.4, 6.2, 180)


def test_recoiling_elephants_stop_at_troops_who_are_wholly_in_a_hamlet():
    inside, outside = (square("hamlet", 5, 3, 9, north) for north in (5.5, 5.4))
    assert after("recoils", "El 7 7, Sp 7 5.5", "Sp 7 7", inside) == ([(7, 6.5, 0), (7, 5.5, 0), (7, 7, 180)], {})
    assert after("recoils", "El 7 7, Sp 7 5.5", "Sp 7 7", outside)[1] == {1: "TRAMPLED"}


def test_one_that_must_flee_with_an_enemy_on_its_flank_dies():
    # 1 + 2 - 1 is doubled by 6 + 4, and light horse flee from spears that double them.
    flanked, overlapped = (table("LH 7 7", f"Sp 7 7, Sp {pose}") for pose in ("7.5 6.5 270", "8 7"))
    assert [deaths(fought(state, (1, 6))[1]) for state in (flanked, overlapped)] == [{0: "TRAPPED"}, {}]


def test_artillery_on_a_road_through_a_wood_has_room_there_and_not_beside_it():
    state = table("Art 7 2", "Sp 7 12", square("wood", 4, 4, 10, 9), {"kind": "road", "line": [[7, 0], [7, 15]]})
    guns = state.elements[0]
    assert [has_room(state, guns, guns.base.shifted(east, 5)) for east in (0, 1)] == [True, False]
