"""The order of a bound, free placement, and the end of a battle."""

from random import Random

import pytest

from rules.dba.bounds.actions import (
    Combat,
    EndBound,
    EndMoves,
    FreePlace,
    PlaceFreely,
    RollPips,
    RollRiver,
    SetProgress,
    Shoot,
)
from rules.dba.bounds.due import next_action
from rules.dba.bounds.fights import RIVER_DIE
from rules.dba.bounds.sequence import act
from rules.dba.fighting.close_combat import combats
from rules.dba.moves.move import Move, MoveKind
from rules.dba.record import Progress
from rules.dba.side import Place
from tests.support.dba_fights import finish_bound, river, spot, square, table
from ui.words.dba.events import tell


def play(state, *actions):
    for action in actions:
        step = act(state, action)
        assert step.legal, step.problems
        state = step.state
    return state


def refusal(state, action):
    step = act(state, action)
    assert step.state is state
    return step.problems[0].rule


def advance(element, distance):
    return Move(MoveKind.ADVANCE, (element,), distance)


def test_the_defender_goes_first_and_each_phase_waits_for_the_one_before():
    state = table("4Bw 7 5, Sp 11 5", "Sp 7 7, Sp 11 7")
    script = [RollPips(3), advance(1, 2), EndMoves(), Shoot(0, 2, (1, 1)), Combat(1, 3, (2, 2)), EndBound()]
    for number, action in enumerate(script):
        for other in script[:number] + script[number + 1 :]:
            if {type(action), type(other)} != {Move, EndMoves}:
                assert not act(state, other).legal
        state = play(state, action)
    assert (state.bound, state.to_move, state.phase, state.pips) == (2, "invader", "pips", None)


def test_a_landing_comes_before_the_pips_of_a_first_bound_and_never_later():
    state = table("Sp 7 5", "Sp 7 9, 3Ax landing, 3Ax landing", square("waterway", 0, 0, 1, 15))
    state = finish_bound(state, Random(0))
    assert state.phase == "landing"
    landed = play(state, Move(MoveKind.LAND, (2, 3), landing=((1.5, 7, 90), (1.5, 8, 90))))
    assert (landed.phase, spot(landed, 2)) == ("pips", (1.5, 7, 90))
    assert [problem.level for problem in act(state, RollPips(2)).problems] == ["warning"]
    assert table("Sp 7 5", "3Ax landing", square("waterway", 0, 0, 1, 15), bound=4).phase == "pips"


@pytest.mark.parametrize(("bound", "die", "rough"), [(1, 1, True), (1, 2, False), (2, 1, False)])
def test_only_a_one_on_the_very_first_roll_roughens_the_plough(bound, die, rough):
    state = play(table("Sp 7 5", "Sp 7 9", square("plough", 5, 4, 9, 8), bound=bound), RollPips(die))
    assert (state.going(state.elements[0]) == "rough") == rough


def test_the_river_is_rolled_for_once_when_it_first_matters():
    state = table("Sp 7 5", "Sp 7 12", river(5.5), pips=2)
    assert refusal(state, advance(0, 1)) == RIVER_DIE
    assert refusal(play(state, RollRiver(4), advance(0, 1)), RollRiver(1)) == "rivers"
    wading = table("4Bd 7 7", "4Bd 7 7", river(7.25), phase="combat")
    assert refusal(wading, Combat(0, 1, (3, 3))) == RIVER_DIE
    assert isinstance(next_action(wading, Random(0)), RollRiver)


def test_the_mover_chooses_the_order_and_each_result_counts_for_the_next():
    state = table("Sp 7 7, 4Bd 8 7", "4Ax 7 7, 4Bd 8 7", phase="combat")
    assert [fight.pairing.factors for fight in combats(state)] == [(5, 3), (5, 5)]
    (left,) = combats(play(state, Combat(0, 2, (3, 3))))
    assert left.pairing.factors == (5, 4)
    assert play(state, Combat(1, 3, (3, 3)), Combat(0, 2, (1, 3)), EndBound()).bound == 2


def test_a_contact_made_by_a_pursuit_is_fought_in_the_next_bound():
    state = play(table("3Kn 7 7", "4Bw 7 7, Sp 7 8", phase="combat"), Combat(0, 1, (6, 1)))
    assert refusal(state, Combat(0, 2, (3, 3))) == "close combat"
    assert [fight.ids for fight in combats(play(state, EndBound(), RollPips(1), EndMoves()))] == [(2, 0)]


def test_one_that_is_met_in_the_flank_turns_before_the_combat():
    state = play(table("4Bd 7.5 7.5 270", "4Bd 7 7", pips=0), EndMoves())
    assert (spot(state, 1), combats(state)[0].pairing.factors) == ((7.5, 7.5, 90), (5, 5))


@pytest.mark.parametrize(("bound", "die", "sacking"), [(4, 4, {1}), (4, 5, set()), (3, 6, {1})])
def test_a_sack_ends_when_its_own_side_rolls_five_or_six(bound, die, sacking):
    state = table("Sp 12 5", "Sp city", square("city", 1, 1, 4, 4), bound=bound, sacking=True)
    assert play(state, RollPips(die)).sacking == sacking


def test_victory_waits_for_the_end_of_the_bound():
    state = play(table("3Kn 7 7", "4Bw 7 7, Sp lost, Sp lost, Sp lost", phase="combat"), Combat(0, 1, (6, 1)))
    assert state.phase == "combat"
    step = act(state, EndBound())
    assert (step.state.phase, step.events[0].winner) == ("over", "defender")
    assert refusal(step.state, RollPips(3)) == "sequence"


def test_a_battle_is_undecided_after_forty_bounds():
    ends = (act(table("Sp 7 5", "Sp 7 9", bound=bound, phase="combat"), EndBound()) for bound in (39, 40))
    assert [step.state.phase for step in ends] == ["pips", "over"]


@pytest.mark.parametrize(
    ("defender", "invader", "features", "doubtful", "sure", "rules"),
    [
        ("El 7 7", "El 7 7", [], (4, 3), (3, 3), ["combat results"]),
        ("Mtd-4Ax 7 7", "4Ax 7 7", [square("wood", 5, 4, 9, 7)], (3, 4), (4, 3), ["combat results"]),
        ("Lit 7 7", "4Bd 7 7, 4Bd 7.5 6.5 270", [], (3, 2), (2, 2), ["combat results"]),
        ("Sp 7 7, Sp 7.5 7.5 270", "Sp 7 7", [], (2, 4), (3, 4), ["flank attacks"]),
        ("4Bd 7 5 180", "Sp fort", [square("fort", 6, 2, 9, 5)], (3, 3), (4, 1), ["combat results"]),
        ("4Bd 7 5 180", "Ps city", [square("city", 6, 2, 9, 5)], (6, 1), (2, 1), ["combat results", "sack"]),
    ],
)
def test_a_result_that_rests_on_a_soft_rule_comes_with_a_warning(defender, invader, features, doubtful, sure, rules):
    state = table(defender, invader, *features, phase="combat")
    (fight,) = combats(state)
    warned, plain = (act(state, Combat(*fight.ids, dice)) for dice in (doubtful, sure))
    assert (warned.legal, [problem.rule for problem in warned.problems], plain.problems) == (True, rules, ())


def test_artillery_that_is_beaten_by_shooting_recoils_with_a_warning():
    # 2 + 4 against 4 + 1 beats it, and against 4 + 2 is a tie.
    state = table("4Bw 7 5", "Art 7 7", phase="shooting")
    beaten, tied = (act(state, Shoot(0, 1, (4, die))) for die in (1, 2))
    assert (spot(beaten.state, 1), len(beaten.problems), tied.problems) == ((7, 7.5, 180), 1, ())


def test_whoever_walks_into_an_empty_city_is_warned_of_its_sack():
    denizens = {"side": "defender", "type": "denizens", "place": "lost"}
    state = table("Sp 12 2", "4Bd 7 6", square("city", 6, 2, 9, 5), bound=2, pips=1, civilians=denizens)
    step = act(state, Move(MoveKind.ENTER, (1,), to=(7, 3, 180)))
    assert (step.legal, step.state.sacking, [problem.rule for problem in step.problems]) == (True, {1}, ["sack"])


def test_free_placement_applies_no_rule_but_refuses_what_cannot_be():
    state = table("Sp 7 5, Cv 9 5", "Sp 7 9")
    after = play(
        state, PlaceFreely((FreePlace(0, (9, 5, 0)), FreePlace(1, (2, 13, 45)), FreePlace(2, place=Place.LOST)))
    )
    assert [spot(after, one) for one in range(3)] == [(9, 5, 0), (2, 13, 45), "lost"]
    for impossible in (
        FreePlace(0, (9.5, 5, 0)),
        FreePlace(0, (0.2, 5, 0)),
        FreePlace(0, place=Place.FORT),
        FreePlace(0),
        FreePlace(7, (3, 3, 0)),
    ):
        assert refusal(state, PlaceFreely((impossible,))) == "position"
    later = play(after, SetProgress(Progress(bound=6, pips=2)))
    assert (later.to_move, later.phase, later.pips) == ("invader", "moves", 2)


def test_an_invader_who_is_placed_in_the_city_holds_it_and_denizens_have_no_other_home():
    state = table("Sp 7 5", "Sp 7 9", square("city", 1, 1, 4, 4))
    taken = play(state, PlaceFreely((FreePlace(1, place=Place.CITY),)))
    assert (taken.city_holder, spot(taken, 2)) == ("invader", "lost")
    assert refusal(state, PlaceFreely((FreePlace(2, place=Place.LANDING),))) == "position"


@pytest.mark.parametrize("die", [0, 7])
def test_a_die_shows_one_to_six(die):
    assert refusal(table("Sp 7 5", "Sp 7 9"), RollPips(die)) == "dice"


def test_a_combat_is_told_step_by_step():
    step = act(table("4Bd 7 7", "Sp 7 7, 4Ax 7 7.375", phase="combat"), Combat(0, 1, (3, 2)))
    assert list(map(tell, step.events)) == [
        "The defender's 4Bd (no. 1) fights the invader's Sp (no. 1), "
        "3 + 5 = 8 against 2 + 4 = 6: the invader is beaten.",
        "The invader's Sp (no. 1) recoils 0.375 BW.",
        "The invader's 4Ax (no. 2) is pushed back 0.375 BW.",
        "The defender's 4Bd (no. 1) pursues 0.375 BW.",
    ]


def test_a_column_is_told_with_those_who_are_left_behind():
    step = act(table("4Ax 4 5, 4Ax 5 5, 4Ax 6 5", "Sp 7 12", pips=1), Move(MoveKind.COLUMN, (0, 1, 2), 2))
    assert tell(step.events[0]) == (
        "The defender's nos.\u00a01 and 2 form a column whose head advances 2 BW, for 1 PIP; "
        "the defender's 4Ax (no. 3) cannot reach its tail."
    )


def test_a_landing_party_that_is_placed_by_hand_has_landed():
    state = table("Sp 7 5, 3Ax landing, 3Ax landing", "Sp 7 9", square("waterway", 0, 0, 1, 15))
    half = play(state, PlaceFreely((FreePlace(1, (1.5, 7, 90)),)))
    whole = play(half, PlaceFreely((FreePlace(2, (1.5, 8, 90)),)))
    assert (half.phase, whole.phase, act(whole, RollPips(3)).problems) == ("landing", "pips", ())
