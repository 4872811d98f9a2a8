"""Both sides of the limits in the rules of the battle that no test of a single folder tries."""

import pytest

from rules.dba.bounds.actions import Combat, EndMoves
from rules.dba.bounds.sequence import act
from rules.dba.combat.outcomes import CombatResult
from rules.dba.fighting.shooting import targets
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.referee import judge
from rules.dba.play.start import state_of
from rules.dba.play.state import Phase
from tests.support.dba_fights import battle, combat_of, corners, deaths, fought, river, spot, square, table
from tests.support.dba_moves import advance, go, verdict

CAMP = {"defender": corners(6, 0, 8, 1)}
ENEMY_CAMP = {"invader": corners(6, 14, 8, 15)}


def moving(*args, **kwargs):
    return table(*args, bound=3, pips=6, **kwargs)


@pytest.mark.parametrize(("y", "pips"), [(17.75, 1), (17.8, 2)])
def test_light_horse_are_in_command_at_20(y, pips):
    """The nearest corners are 12 apart from west to east, and 16 or a little more from south to north."""
    large = battle(f"LH 14 {y}, Cv* 1 1", "Sp 2 19").model_copy(update={"size": 20})
    assert advance(state_of(large)._replace(bound=3, phase=Phase.MOVES), 1, (0,)).pips == pips


@pytest.mark.parametrize(
    ("kind", "pips"), [("oasis", 2), ("marsh", 2), ("gully", 2), ("hamlet", 2), ("dunes", 1), ("scrub", 1)]
)
def test_where_a_general_cannot_be_seen(kind, pips):
    assert advance(moving("Sp 5 5, Ps* 2 5", "Sp 9 13", square(kind, 1, 4, 3, 6)), 1, (0,)).pips == pips


def test_a_general_in_his_camp_costs_the_others_a_pip():
    states = (moving(f"Sp 7 3, Sp* {where}", "Sp 9 13", camps=CAMP) for where in ("camp", "9 1"))
    assert [advance(state, 1, (0,)).pips for state in states] == [2, 1]


@pytest.mark.parametrize(("kind", "pips"), [("oasis", 2), ("dunes", 2), ("hamlet", 2), ("gully", 1)])
def test_what_else_shortens_the_command_range(kind, pips):
    assert advance(moving("Sp 7 5, Cv* 1 5", "Sp 9 13", square(kind, 3, 2, 4, 8)), 1, (0,)).pips == pips


def test_a_group_may_not_retire_from_a_threat_zone_and_may_advance_in_it():
    state = moving("Sp 5 5.5, Sp 6 5.5", "Sp 5 6")
    rulings = advance(state, -2), advance(state, 0.25)
    assert [ruling.legal for ruling in rulings] == [False, True]


@pytest.mark.parametrize(("x", "legal"), [(7, False), (7.02, True)])
def test_a_further_move_may_not_start_within_1_of_an_enemy(x, legal):
    first = advance(moving("LH 5 5", f"Sp {x} 7.5"), 3)
    assert (first.legal, advance(first.after, 3).legal) == (True, legal)


def test_psiloi_that_start_in_slow_going_have_no_second_move():
    for north, legal in ((2, False), (1.5, True)):
        state = moving("Ps 5 2", "Sp 12 13", square("scrub", 4, 0, 7, north), square("wood", 4, 3.5, 7, 8))
        assert advance(advance(state, 0.25).after, 2).legal == legal


@pytest.mark.parametrize(
    ("code", "expected"), [("El", "legal"), ("Cv", "legal"), ("SCh", "assault"), ("Lit", "assault")]
)
def test_who_may_assault_a_camp(code, expected):
    assert verdict(advance(moving(f"{code} 7 13", "Sp 1 9", camps=ENEMY_CAMP), 1)) == expected


def test_beaten_elephants_recoil_from_a_camp_and_sack_it_if_they_win():
    # 5 against 2 + 2.
    state = table("El 7 14", "Sp 1 9", camps=ENEMY_CAMP)
    assert spot(fought(state, (1, 3))[0], 0) == (7, 13, 0)
    assert fought(state, (3, 3))[0].lost_camps == {"invader"}


@pytest.mark.parametrize(
    ("own", "enemy", "result"),
    [
        ("SCh", "Cv", "destroyed"),
        ("Cm", "3Bd", "destroyed"),
        ("Cm", "4Cb", "destroyed"),
        ("Cm", "4Bw", "recoils"),
        ("Cv", "4Bd", "recoils"),
        ("Cv", "3Bd", "stands"),
        ("4Kn", "3Kn", "recoils"),
        ("3Kn", "4Kn", "stands"),
        ("3Ax", "4Ax", "recoils"),
        ("4Ax", "3Ax", "stands"),
        ("3Ax", "Ps", "stands"),
    ],
)
def test_equal_totals(own, enemy, result):
    pairing = combat_of(table(f"{own} 7 7", f"{enemy} 7 7"), 0).pairing
    assert pairing.results_of((3, 3 + pairing.factors[0] - pairing.factors[1]))[0] is CombatResult[result.upper()]


@pytest.mark.parametrize(("kind", "dead"), [("wood", {0: "COMBAT"}), ("scrub", {})])
def test_beaten_mounted_infantry_die_only_in_bad_going(kind, dead):
    # 2 against 3, and then 5 against 6.
    assert deaths(fought(table("Mtd-4Bw 7 7", "4Ax 7 7", square(kind, 5, 4, 9, 9)), (3, 3))[1]) == dead


def test_a_double_element_has_its_bonus_only_in_good_going_and_in_the_open():
    states = (
        table("8Sp 7 7", "4Bd 7 7"),
        table("8Sp 7 7", "4Bd 7 7", square("scrub", 5, 4, 9, 6.5)),
        table("8Sp camp", "4Bd 7 1", camps=CAMP),
    )
    assert [combat_of(state, 0).pairing.factors[0] for state in states] == [5, 4, 4 + 2]


def test_camp_followers_who_have_sallied_die_of_any_loss_and_recoil_on_a_tie_with_solid_foot():
    # 2 against 3.
    out = [{"side": "defender", "type": "camp followers", "front": [7, 3]}]
    state = table("Sp 1 5", "4Ax 7 3", camps=CAMP, civilians=out)
    assert [spot(fought(state, (die, 3), element=2)[0], 2) for die in (3, 4)] == ["lost", (7, 2.5, 0)]


@pytest.mark.parametrize(("kind", "y"), [("gully", 6), ("difficult hill", 7)])
def test_a_pursuit_goes_on_into_a_gully_and_not_up_a_difficult_hill(kind, y):
    after, _ = fought(table("4Bw 7 7", "3Kn 7 7", square(kind, 5, 3, 9, 6.4)), (1, 6))
    assert spot(after, 1) == (7, y, 180)


def test_a_garrison_does_not_pursue():
    after, _ = fought(table("4Bd camp", "4Ax 7 1", camps=CAMP), (2, 4))
    assert (spot(after, 0), spot(after, 1)) == ("camp", (7, 1.5, 180))


def test_recoiling_elephants_spare_those_in_a_camp():
    after, events = fought(table("El 7 2.5, Sp camp", "Sp 7 2.5", camps=CAMP), (1, 3))
    assert (spot(after, 0), deaths(events)) == ((7, 2, 0), {})


@pytest.mark.parametrize(("kind", "seen"), [("oasis", []), ("edifice", []), ("city", []), ("enclosure", [1])])
def test_other_ground_between_shooter_and_target(kind, seen):
    state = table("4Bw 7 5", "Sp 7 7.8", square(kind, 4, 5.5, 10, 6.5))
    assert [one.id for one in targets(state, state.elements[0])] == seen


def test_one_that_is_attacked_in_the_rear_turns_only_after_all_the_moves():
    state = moving("Cv 7 9 180", "Sp 7 7")
    attacked = judge(state, Move(MoveKind.ADVANCE, (0,), 1.625)).after
    assert [spot(each, 1) for each in (attacked, act(attacked, EndMoves()).state)] == [(7, 7, 180), (7, 7.375, 0)]


def test_a_wide_group_crosses_a_middling_river_and_a_column_any():
    line, column = "Sp 5 5, Sp 6 5", "Sp 5 5, Sp 5 4.625"
    states = (moving(own, "Sp 9 13", river(5.5), river=die) for own, die in ((line, 4), (line, 5), (column, 6)))
    assert [advance(state, 1).legal for state in states] == [True, False, True]


def test_one_element_may_end_facing_any_way_and_a_group_may_not():
    state = moving("Cv 5 5, Cv 6 5", "Sp 12 13")
    assert go(state, 4, 6, 200).legal
    assert verdict(judge(state, Move(MoveKind.SINGLE, (0, 1), to=(4, 6, 200)))) == "group move"


@pytest.mark.parametrize(
    ("own", "enemy", "dice", "warned"),
    [
        ("4Bd 7 7, 4Bd 7.5 7.5 270", "4Bd 7 7", (1, 4), ["flank attacks"]),
        ("4Bd 7 7", "4Bd 7 7", (1, 4), []),
        ("Lit 7 7", "4Bd 7 7, 4Bd 7.5 6.5 270", (3, 2), ["combat results"]),
        ("4Bd 7 14", "Sp 1 9", (3, 3), ["combat results"]),
    ],
)
def test_results_that_rest_on_a_soft_rule_give_a_warning(own, enemy, dice, warned):
    state = table(own, enemy, camps=ENEMY_CAMP, phase="combat")
    step = act(state, Combat(*combat_of(state, 0).ids, dice))
    assert (step.legal, [problem.rule for problem in step.problems]) == (True, warned)
