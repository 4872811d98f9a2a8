"""Advice where any player would know what to do, and what holds for all advice."""

import os
from itertools import combinations
from random import Random

import pytest

from planner.dba import InputError, advise
from planner.dba.advice.advise import advice_for, followed
from planner.dba.advice.evaluation import Evaluation
from planner.dba.advice.search import Search
from planner.dba.histories import history_of
from planner.progress import Clock
from rules.dba.play.start import position_problems
from rules.dba.play.state import Phase
from tests.support.dba_fights import battle, corners, river, square, table
from tests.support.dba_random_battles import played
from ui.words.dba.advice import advice_document, explained

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", "2"))


def line(code, x, y, number):
    return ", ".join(f"{code} {x + index} {y}" for index in range(number))


def told(advice):
    return [(move.elements, move.contacts) for move in advice.moves]


def test_a_line_that_is_far_from_the_enemy_advances_as_one():
    (move,) = advise(battle(line("4Bd", 5, 3, 5), line("Sp", 5, 12, 5)), 1).moves
    assert (move.elements, move.distance, move.pips) == ((1, 2, 3, 4, 5), 2, 1)


def test_one_pip_goes_to_the_better_of_two_charges():
    """Knights destroy auxilia by beating them at all, and are destroyed by elephants in the same way."""
    assert told(advise(battle("3Kn 3 5, 3Kn 11 5", "El 3 8, 4Ax 11 8", bound=3), 1)) == [((2,), (2,))]


def test_an_overlap_closes_the_door():
    advice = advise(battle("4Bd 7 7, 4Bd 8 7", "4Bd 7 7", bound=3), 1)
    assert (told(advice), advice.combats[0].second.rolls["destroyed"]) == ([((2,), (1,))], 21)
    assert "traps the invader's 4Bd (no. 1), so that your 4Bd no.\u00a01 destroys the enemy 58%" in explained(
        advice, advice.moves[0]
    )


def test_two_pips_attack_front_and_flank_together():
    advice = advise(battle("4Bd 7 5.5, 4Bd 9 7.5 270", "4Bd 7 7", bound=3), 2)
    assert sorted(told(advice)) == [((1,), (1,)), ((2,), (1,))]
    assert advice.combats[0].second.rolls["destroyed"] == 21


def test_pikes_keep_their_second_rank():
    advice = advise(battle("4Pk 7 5, 4Pk 7 4.625", "4Ax 7 7", bound=3), 3)
    assert (told(advice), advice.combats[0].first.factor) == ([((1, 2), (1,))], 6)


def test_bows_in_range_shoot_and_do_not_charge_blades():
    advice = advise(battle(line("4Bw", 6, 5, 3), "4Bd 7 7", bound=3), 1)
    assert (advice.combats, len(advice.shots)) == ((), 1)


def test_knights_do_not_charge_into_a_wood():
    assert advise(battle("3Kn 7 6", "4Ax 7 7", square("wood", 4, 6.5, 10, 9), bound=3), 3).combats == ()


def test_a_move_that_costs_too_much_is_not_advised():
    charge = battle("El 7 5", "3Kn 7 8", bound=3)
    assert [told(advise(charge, pips)) for pips in (1, 2)] == [[], [((1,), (1,))]]


def test_an_empty_camp_is_sacked():
    empty = [{"side": "invader", "type": "camp followers", "place": "lost"}]
    advice = advise(battle("LH 7 12", "Sp 1 2", camps={"invader": corners(6, 14, 8, 15)}, civilians=empty), 1)
    assert advice.after.lost_camps == {"invader"}


def test_a_landing_comes_first_and_costs_nothing():
    start = battle("Sp 7 3, 3Ax landing, 3Ax landing", "Sp 7 12", square("waterway", 0, 0, 1, 15))
    advice = advise(start, 2)
    assert (advice.moves[0].kind, advice.moves[0].pips) == ("land", 0)
    assert len(followed(history_of(start), advice).state.standing()) == 4


def test_the_advice_is_followed_only_as_far_as_the_rivers_die():
    start = battle("Sp 7 5", "Sp 7 12", river(5.5))
    advice = advise(start, 1)
    assert [move.needs_river_die for move in advice.moves] == [True]
    assert followed(history_of(start), advice).state.pips == 1


@pytest.mark.parametrize(
    ("pips", "play", "message"),
    [
        (None, {}, "has yet to roll for PIPs"),
        (0, {}, "1 to 6 PIPs"),
        (7, {}, "1 to 6 PIPs"),
        (3, {"phase": "combat"}, "moves in bound 1 are over"),
        (3, {"phase": "over"}, "the battle is over"),
    ],
)
def test_when_there_is_nothing_to_advise(pips, play, message):
    with pytest.raises(InputError, match=message):
        advise(battle("Sp 7 5", "Sp 7 9", **play), pips)


def test_the_model_finds_the_best_of_every_set_of_its_moves():
    state = table("4Bd 6 5.5, 4Bd 9 7.5 270, 3Ax 4 5", "4Bd 7 7, Ps 4 7.5", bound=3, pips=3)
    choice = Search(state, Evaluation(state)).choice

    def worth(chosen):
        moves = [choice.candidates[index] for index in chosen]
        ids = [one.id for move in moves for one in move.changed]
        is_barred = any(set(clash) <= set(chosen) for clash in choice.clashes)
        is_waiting = any(friend not in ids for move in moves for friend in move.waits_for)
        if is_barred or is_waiting or len(ids) > len(set(ids)) or sum(move.pips for move in moves) > 3:
            return -1
        pairs = (choice.pair_gains.get(pair, 0) for pair in combinations(chosen, 2))
        return sum(choice.gains[index] for index in chosen) + sum(pairs)

    sets = [chosen for size in range(4) for chosen in combinations(range(len(choice.candidates)), size)]
    assert worth(choice.best(Clock())) == max(map(worth, sets)) > 0


@pytest.mark.parametrize("seed", range(SEEDS))
def test_advice_in_a_random_battle_is_legal_within_its_pips_and_ends_as_shown(seed):
    random = Random(seed)
    history = played(random)
    starts = [index for index, state in enumerate(history.states) if state.phase in (Phase.LANDING, Phase.PIPS)]
    history = history.undone(len(history.actions) - random.choice(starts))
    advice = advice_for(history.state, random.randint(1, 6))
    assert advice.spent <= advice.pips
    assert position_problems(advice.after) == []
    assert all(explained(advice, move).endswith(".") for move in advice.moves)
    after = followed(history, advice)
    assert not [step.problems for step in after.steps[len(history.steps) :] if step.problems]
    if not any(move.needs_river_die for move in advice.moves):
        assert after.state.pips == advice.pips - advice.spent
        for shown, real in zip(advice.after.elements, after.state.elements, strict=True):
            assert (real.place, real.base.front) == (shown.place, pytest.approx(shown.base.front, abs=0.01))


def test_a_line_crosses_an_untried_river_and_is_told_to_roll_for_it():
    advice = advise(battle(line("Sp", 5, 5, 4), line("Sp", 5, 12, 4), river(5.5), bound=3), 1)
    assert told(advice) == [((1, 2, 3, 4), ())]
    assert "Roll the river's die before move 1" in advice_document(advice).warnings[0]
    assert explained(advice, advice.moves[0]).startswith("The defender's nos.\u00a01 to 4 advance 1 BW, for 1 PIP.")


def test_a_reserve_goes_round_its_own_line_to_take_a_flank():
    """The straight way to the flank is through the artillery."""
    advice = advise(battle("4Bd 7 7, Art 8.9 6.9, LH 9.4 7 270", "4Bd 7 7", bound=3), 1)
    assert advice.combats[0].second.rolls["destroyed"] == 21


def test_a_reserve_leaves_the_line_room_to_recoil():
    advice = advise(
        battle("4Bd 7 7, 3Kn 7 4", "4Bd 7 7", square("wood", 7.6, 3, 12, 9), square("wood", 2, 3, 6.4, 9)), 1
    )
    (move,) = advice.moves
    assert move.to[0][1] <= 7 - 2 * 0.375


def test_psiloi_do_not_leave_a_marsh_for_an_even_fight_beside_enemy_cavalry():
    start = battle("Ps 7 5", "LH 7 7.5, Cv 5.5 9", square("marsh", 5, 2, 9, 5.5), bound=3)
    assert advise(start, 2).combats == ()


def test_a_second_line_follows_the_generals_for_one_pip():
    state = table("Cv* 7 5, Cv 8 5, Cv 7 4, Cv 8 4", "Sp 7 14", bound=3, pips=2)
    assert [(move.elements, move.pips) for move in advice_for(state).moves] == [((1, 2), 1), ((3, 4), 1)]


def test_the_advice_lands_a_party_where_the_player_planned_it():
    state = table("Sp 7 3, 3Ax landing, 3Ax landing", "Sp 7 12", square("waterway", 0, 0, 1, 15))
    planned = (1.5, 7, 90), (1.5, 8, 90)
    party = (one._replace(lands_at=pose) for one, pose in zip(state.elements[1:3], planned, strict=True))
    assert advice_for(state.with_elements(*party), 1).moves[0].to == planned
