"""What `position` says of a table. Sp, 4Bd and 4Pk are 0.375 BW deep, other foot 0.5, and horse 0.75."""

import pytest

from planner.dba import position
from tests.support.dba_fights import battle, corners, river, square


def column(side, field):
    return [getattr(one, field) for one in side.elements]


def test_moves_prices_and_groups():
    """The elephants and auxilia are 9 BW from their general, and the spears stand in scrub."""
    found = position(battle("Cv* 1 5, El 11 5, 4Ax 12 5, Sp 4 5", "Sp 7 13", square("scrub", 3, 4, 5, 7), bound=3))
    side = found.defender
    assert (column(side, "move"), column(side, "pips")) == ([4, 3, 2, 1], [1, 3, 2, 1])
    assert [bool(reason) for reason in column(side, "out_of_command")] == [False, True, True, False]
    assert [(group.elements, group.pips) for group in side.groups] == [((1,), 1), ((2, 3), 3), ((4,), 1)]
    assert side.pips_to_advance == 5


def test_without_play_it_is_the_first_bound_which_has_no_surcharges():
    found = position(battle("Cv* 1 5, El 11 5", "Cv* 1 10, El 11 10"))
    assert (found.bound, found.to_move, found.winner) == (1, "defender", None)
    assert column(found.defender, "pips") == column(found.invader, "pips") == [1, 1]


def test_a_column_on_a_road_moves_free():
    found = position(battle("Sp 7 3, Sp 7 2.625", "Sp 2 13", {"kind": "road", "line": [[7, 0], [7, 15]]}, bound=3))
    assert ([group.pips for group in found.defender.groups], found.defender.pips_to_advance) == ([0], 0)


@pytest.mark.parametrize(
    ("y", "threatened", "contact", "shoot"),
    [(6, (1,), (1,), (1,)), (6.01, (), (1,), (1,)), (7, (), (1,), (1,)), (7.01, (), (), (1,)), (8.01, (), (), ())],
)
def test_zones_reach_and_shots_end_at_1_2_and_3(y, threatened, contact, shoot):
    (bows,) = position(battle("4Bw 7 5", f"Sp 7 {y}")).defender.elements
    assert (bows.threatened_by, bows.can_contact, bows.can_shoot) == (threatened, contact, shoot)


@pytest.mark.parametrize(("to_move", "first", "second"), [("defender", 0, 2), ("invader", 2, 0)])
def test_a_combat_has_its_overlap_and_the_movers_element_first(to_move, first, second):
    # 5 against 4 doubles on 2 rolls.
    (combat,) = position(battle("4Bd 8 7, 4Bd 7 7", "4Bd 7 7", to_move=to_move)).combats
    assert (combat.defender, combat.invader) == (2, 1)
    assert (combat.first.rolls["destroyed"], combat.second.rolls["destroyed"]) == (first, second)


@pytest.mark.parametrize(("behind", "destroyed"), [("El 7 7.375", 15), ("El 7 7.4", 0)])
def test_a_loser_with_no_room_to_recoil_is_counted_as_destroyed(behind, destroyed):
    # 5 against 5 wins 15 rolls, and doubles on none.
    (combat,) = position(battle("4Bd 7 7", f"4Bd 7 7, {behind}")).combats
    assert (combat.second.rolls["destroyed"], combat.second.rolls["recoils"]) == (destroyed, 15 - destroyed)


@pytest.mark.parametrize(("y", "destroyed"), [(9, 12), (13, 0)])
def test_a_flight_that_would_end_in_a_river_is_counted_as_destroyed(y, destroyed):
    # 5 against 2 doubles on 6 + 4 + 2 = 12 rolls.
    (combat,) = position(battle("4Bd 7 7", "Ps 7 7", river(y), river=1)).combats
    assert (combat.second.rolls["destroyed"], combat.second.rolls["flees"]) == (destroyed, 12 - destroyed)


def test_one_that_is_met_in_the_flank_is_shown_as_it_will_fight():
    (combat,) = position(battle("4Bd 7.5 7.5 270", "4Bd 7 7")).combats
    assert (combat.first.factor, combat.second.factor) == (5, 5)


def test_the_score_and_the_winner_if_the_bound_ended_now():
    camps = {"defender": corners(6, 0, 8, 1)}
    three = position(battle("Sp 7 5, Cv* lost, Sp lost", "Sp 7 9", camps=camps))
    four = position(battle("Sp 7 5, Cv* lost, Sp lost", "Sp 7 9", camps=camps, sacked_camps="defender"))
    assert [(one.defender.lost, one.winner) for one in (three, four)] == [(3, None), (4, "invader")]
    assert column(three.defender, "pips") == [1, None, None]
