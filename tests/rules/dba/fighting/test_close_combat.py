"""Who fights whom, and at what factors. Sp, 4Bd, 4Pk and 4Wb are 0.375 BW deep, other foot 0.5, and horse 0.75."""

import pytest

from rules.dba.fighting.close_combat import combats
from tests.support.dba_fights import combat_of, corners, deaths, fought, river, spot, square, table

CITY = square("city", 6, 2, 9, 5, gates=[[7, 5]])
FORT = square("fort", 6, 2, 9, 5, gates=[[7, 5]])
CAMP = {"defender": corners(6, 0, 8, 1)}
HILL = square("gentle hill", 4, 4, 10, 6) | {"outline": [[3, 5], [5, 3.5], [9, 3.5], [11, 5], [9, 6.5], [5, 6.5]]}


def factors(state, element=0):
    return combat_of(state, element).pairing.factors


def test_knights_against_longbows():
    # 3 against 4. Lb die on all 10 losses. Kn die on 4 doublings and 5 ties, and recoil on 17.
    state = table("3Kn 7 7", "4Lb 7 7")
    assert combat_of(state, 0).chances == ((9, 0, 17), (10, 0, 0))
    after, events = fought(state, (4, 2))
    assert (deaths(events), spot(after, 0)) == ({1: "COMBAT"}, (7, 8, 0))


def test_blades_with_an_enemy_on_their_flank_and_with_an_overlap():
    # 5 against 4 wins 21 rolls, of which 2 double.
    flanked, overlapped = table("4Bd 7 7, 4Bd 7.5 7.5 270", "4Bd 7 7"), table("4Bd 7 7, 4Bd 8 7", "4Bd 7 7")
    assert [fight.chances[1] for fight in combats(flanked)] == [(21, 0, 0)]
    assert [fight.chances[1] for fight in combats(overlapped)] == [(2, 0, 19)]
    assert deaths(fought(flanked, (3, 3))[1]) == {2: "TRAPPED"}
    assert deaths(fought(flanked, (6, 1))[1]) == {2: "COMBAT"}


def test_blades_assault_denizens():
    # 5 against 2 + 2 wins 21 and loses 10.
    (fight,) = combats(table("Cv 13 2", "4Bd 8 5", CITY, to_move="invader"))
    assert fight.chances == ((0, 0, 10), (21, 0, 0))


def test_elephants_assault_a_fort():
    # 5 against 4 + 4 loses 30 and wins 3.
    (fight,) = combats(table("Sp fort", "El 7 5", FORT, to_move="invader"))
    assert fight.chances == ((30, 0, 0), (3, 0, 0))


@pytest.mark.parametrize(
    ("defender", "invader", "expected"),
    [
        ("4Bd* 7 7", "4Bd 7 7", (6, 5)),
        ("4Bd 7 7, 4Bd 8 7, 4Bd 6 7", "4Bd 7 7", (5, 3)),
        ("4Bd 7 7, 4Bd 8.1 7", "4Bd 7 7", (5, 5)),  # the corners do not meet
        ("4Bd 7 7, 4Bd 8 7", "4Bd 7 7, 4Bd 8 7", (5, 5)),  # the neighbour has a fight of its own
        ("4Bd 7 7, 4Bd 8 7.2", "4Bd 7 7, 4Bd 8 7.2", (5, 4)),  # flank to flank counts even so
        ("4Bd 7 7, 4Bd 8 7", "Ps 7 7", (5, 2)),
        ("4Bd 7 7, 4Bd 8 7", "SCh 7 7", (3, 3)),
        ("4Bd 7 7, 4Bd 8 7.2", "Ps 7 7", (5, 1)),
        ("4Bd 7 7, 4Bd 7 7.375 180", "4Bd 7 7", (5, 4)),  # on its rear
        ("4Bd 7 7, 4Bd 7.5 7.5 270, 4Bd 8 7", "4Bd 7 7", (5, 4)),  # each flank counts once
        ("4Bd 7 7, 4Bd 7.5 7.6 270", "4Bd 7 7", (5, 5)),  # not lined up on the flank
        ("4Bd 7 7", "4Bd 7.4 7", (5, 5)),  # any touch of the fronts is a combat
        ("4Pk 7 7, 4Pk 7 6.625", "4Bd 7 7", (6, 5)),
        ("4Pk 7 7, 4Pk 7 6.6", "4Bd 7 7", (3, 5)),
        ("4Pk 7 7, Sp 7 6.625", "4Bd 7 7", (3, 5)),
        ("4Pk 7 7, 4Pk 7 6.625", "Ps 7 7", (3, 2)),
        ("4Pk 7 7, 4Pk 7 6.625", "3Kn 7 7", (5, 3)),
        ("4Pk 7 7, 4Pk 7 6.625", "4Bd 7 7, 4Bd 7.5 6.125 270", (5, 5)),  # a hit on the second rank
        ("LH 7 7, LH 7 6.25", "Cv 7 7", (3, 3)),
        ("8Sp 7 7", "4Bd 7 7", (5, 5)),
        ("Sp 7 7, Sp 8 7, Sp 6 7", "4Bd 7 7", (5, 3)),  # support counts once, and both overlap
        ("Sp 7 7, 3Bd 8 7", "4Bd 7 7", (4, 4)),
        ("4Bw 7 7, 4Bd 8 7", "4Bd 7 7", (3, 4)),
        ("4Bd 1.5 7", "4Bd 1.5 7", (5, 5)),
        ("4Bd 1.49 7", "4Bd 1.49 7", (4, 4)),  # a corner is less than 1 BW from the table's edge
        ("Cv 1.49 7", "LH 1.49 7", (3, 2)),
    ],
)
def test_overlaps_support_and_flank_attacks(defender, invader, expected):
    assert factors(table(defender, invader)) == expected


def test_the_table_edge_spares_one_that_has_moved_or_has_a_friend_at_that_corner():
    state = table("4Bd 1.2 7", "4Bd 1.2 7")
    assert factors(state.with_elements(state.elements[0]._replace(moves=1))) == (5, 4)
    assert factors(table("4Bd 1.2 7, 4Bd 0.7 6.5 90", "4Bd 1.2 7"))[0] == 5
    assert factors(table("4Ax 1.2 7", "4Ax 1.2 7", square("scrub", 0, 5, 3, 7))) == (3, 2)


def test_one_that_would_not_conform_fights_as_if_overlapped():
    state = table("4Bd 7 7", "4Bd 7.4 7")
    assert factors(state.with_elements(state.elements[1]._replace(unconformed=True))) == (5, 4)


@pytest.mark.parametrize(
    ("kind", "north", "expected"),
    [("wood", 6.25, 6), ("wood", 6.3, 3), ("scrub", 7, 3), ("wood", 7, 1)],
)
def test_going_takes_support_away_and_bad_going_takes_two_more(kind, north, expected):
    assert factors(table("4Pk 7 7, 4Pk 7 6.625", "4Bd 7 7", square(kind, 5, 4, 9, north))) == (expected, 5)


@pytest.mark.parametrize(("y", "expected"), [(6, (6, 5)), (4, (5, 6)), (5, (5, 5)), (6.5, (6, 5)), (6.6, (5, 5))])
def test_uphill_is_nearer_the_crest(y, expected):
    assert factors(table(f"4Bd 7 {y}", f"4Bd 7 {y}", HILL)) == expected


def test_neither_is_uphill_along_the_slope():
    assert factors(table("4Bd 7 5.8 90", "4Bd 7 5.8 270", HILL)) == (5, 5)


@pytest.mark.parametrize(("y", "die", "expected"), [(7.25, 3, (6, 5)), (7.25, 2, (5, 5)), (7.2, 3, (5, 5))])
def test_a_bank_is_held_from_dry_land_unless_the_river_is_paltry(y, die, expected):
    assert factors(table("4Bd 7 7", "4Bd 7 7", river(y), river=die)) == expected


def test_a_war_wagon_fights_on_the_edge_that_is_attacked_first():
    state = table("WWg 7 7", "4Bd 7.5 6.5 270")
    assert factors(state) == (3, 5)
    state, _ = fought(state, (4, 2))
    second = table("WWg 7 7", "4Bd 7.5 6.5 270, 4Bd 7 7")._replace(wagon_fronts=state.wagon_fronts)
    assert [(fight.ids, fight.pairing.factors) for fight in combats(second)] == [((0, 1), (2, 5))]


def test_a_war_wagon_on_a_road_keeps_its_own_front():
    assert factors(table("WWg 7 7", "4Bd 7.5 6.5 270", {"kind": "road", "line": [[7, 0], [7, 15]]})) == (2, 5)


def test_a_second_enemy_on_a_wagons_edge_is_an_overlap():
    (fight,) = combats(table("WWg 7 7", "4Bd 7.5 6.9 270, 4Bd 7.5 5.9 270"))
    assert (fight.first.fighter.overlaps, fight.first.fighter.flanked) == (1, 0)


def test_a_litter_dies_on_a_tie_only_with_enemies_on_two_edges():
    assert deaths(fought(table("Lit 7 7", "4Bd 7 7, 4Bd 7.5 6.5 270"), (3, 2))[1]) == {0: "COMBAT"}
    assert not deaths(fought(table("Lit 7 7", "4Bd 7 7"), (3, 3))[1])
    assert not deaths(fought(table("Lit 7 7", "4Bd 7.5 6.5 270"), (3, 2))[1])  # It has had no room to turn.


def test_three_assault_in_turn_without_support_and_a_fourth_waits():
    state = table("Sp fort", "4Pk 6.5 5, 4Pk 7.5 5, 4Pk 8.5 5, 4Pk 6.5 5.375, 4Pk 9 3.5 270", FORT, to_move="invader")
    assert [(fight.ids, fight.pairing.factors) for fight in combats(state)] == [((one, 0), (3, 6)) for one in (1, 2, 3)]


def test_an_assaulter_that_has_recoiled_no_longer_helps():
    after, _ = fought(table("Sp fort", "4Bd 6.5 5, 4Bd 7.5 5", FORT, to_move="invader"), (2, 3), element=1)
    assert (spot(after, 1), factors(after, 2)) == ((6.5, 5.375, 180), (5, 8))


def test_whoever_takes_a_city_sacks_it_and_the_denizens_fall_with_the_garrison():
    after, events = fought(table("4Ax city", "4Bd 7 5", CITY, to_move="invader"), (6, 1), element=1)
    assert deaths(events) == {0: "COMBAT", 2: "CITY_FELL"}
    assert (spot(after, 1), after.city_holder, after.sacking) == ("city", "invader", {1})


def test_a_sacker_has_no_use_of_the_walls():
    assert [factors(table("4Bd 7 5 180", "Sp city", CITY, sacking=is_so))[1] for is_so in (True, False)] == [4, 8]


def test_elephants_cannot_enter_and_another_attacker_does():
    alone, _ = fought(table("4Ax fort", "El 7 5", FORT, to_move="invader"), (6, 1), element=1)
    helped, _ = fought(table("4Ax fort", "El 7 5, 4Bd 8 5", FORT, to_move="invader"), (6, 1), element=1)
    assert (spot(alone, 1), spot(helped, 1), spot(helped, 2)) == ((7, 5, 180), (7, 5, 180), "fort")


@pytest.mark.parametrize(("code", "y"), [("4Bd", 0.5), ("Cv", 0)])
def test_foot_go_half_a_base_width_into_a_camp_and_mounted_a_whole_one(code, y):
    after, _ = fought(table("Cv 13 2", f"{code} 7 1", camps=CAMP, to_move="invader"), (6, 1), element=1)
    assert (spot(after, 1), spot(after, 2), after.lost_camps) == ((7, y, 180), "lost", {"defender"})
