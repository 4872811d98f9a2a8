"""What a drop means, the moves on offer, and reach. The defender faces north and moves."""

import pytest
from shapely import Point

from planner.dba.play.choices import after_the_moves, other_choice
from planner.dba.play.drops import judge_drop
from planner.dba.play.offers import Manoeuvre, column_heads, offers
from planner.dba.play.reach import reach
from rules.dba.battle import Battle
from rules.dba.bounds.actions import Combat
from rules.dba.bounds.history import History
from rules.dba.moves.move import Move, MoveKind
from rules.dba.play.bases import base_at
from rules.dba.play.state import Phase
from rules.dba.play.touching import Face
from tests.support.dba_fights import square
from tests.support.dba_moves import at, pose, position, row, verdict


def history(*sides, **fields):
    return History(Battle(), position(*sides, **fields))


def drop(battle, x, y, facing=0):
    return judge_drop(battle, (0,), [base_at(x, y, facing, battle.state.elements[0].base.depth)])


@pytest.mark.parametrize(
    ("troop", "y", "corrects", "outcome"),
    [("LH", 6.5, True, "legal"), ("LH", 8, False, "legal"), ("Cv", 8, True, "move distance")],
)
def test_a_second_drag_is_a_further_move_only_if_one_move_cannot_do(troop, y, corrects, outcome):
    moved = history([at(troop, 5, 3, general=True)], pips=3).then(Move(MoveKind.ADVANCE, (0,), 3))
    second = drop(moved, 5, y)
    assert (second.corrects, verdict(second.ruling)) == (corrects, outcome)


def test_an_element_pushed_into_an_enemy_flank_turns_on_it():
    """The enemy's front is at y = 6, so an element on its east flank has the middle of its front at y = 6.5."""
    ruling = drop(history([at("4Bd", 6.6, 6.5)], [at("4Bd", 5, 6)], pips=1), 5.7, 6.7).ruling
    assert (pose(ruling.after, 0), ruling.contacts) == ((5.5, 6.5, 270), (1,))


def test_a_slight_wheel_of_a_long_line_is_a_wheel():
    line = history(row("4Bd", 4, 3, 8), pips=1)
    bases = [one.base.turned(2, (11.5, 3)) for one in line.state.elements]
    move = judge_drop(line, tuple(range(8)), bases).ruling.move
    assert (move.distance, move.degrees, move.onward) == (0, 2, 0)


def test_a_slightly_turned_line_that_is_dropped_far_to_one_side_is_refused():
    line = history(row("4Bd", 4, 3, 8), pips=1)
    bases = [one.base.turned(2, (11.5, 3)).shifted(-2, 0) for one in line.state.elements]
    assert [problem.rule for problem in judge_drop(line, tuple(range(8)), bases).ruling.problems] == ["group move"]


def test_the_offers_are_the_legal_moves_that_can_be_paid_for():
    state = position([at("3Kn", 5, 3, general=True)], [at("4Bd", 5, 6)], pips=1)
    found = [(offer.manoeuvre, offer.face) for offer in offers(state, (0,))]
    assert found == [(Manoeuvre.AHEAD, None), (Manoeuvre.ATTACK, Face.FRONT), (Manoeuvre.BACK, None)]
    assert offers(state._replace(pips=0), (0,)) == []


def test_only_the_front_rank_may_head_a_column():
    state = position([*row("4Bd", 5, 3, 2), at("4Bd", 5, 2.625)])
    assert [one.number for one in column_heads(state.elements)] == [1, 2]


def test_reach_is_the_allowance_and_less_in_a_wood():
    """Cavalry go 4 in the open, and 1 if any part of the move is in a wood."""
    ground = reach(position([at("Cv", 7, 5)], (), square("wood", 8, 0, 12, 15)), (0,))
    inside = [ground.contains(Point(*point)) for point in ((7, 8.9), (7, 9.1), (8.4, 4.6), (8.6, 4.6))]
    assert inside == [True, False, True, False]


def test_a_group_reaches_no_further_than_its_slowest():
    ground = reach(position([at("Cv", 7, 5), at("4Bd", 8, 5)]), (0, 1))
    assert (ground.contains(Point(7, 6.9)), ground.contains(Point(7, 7.2))) == (True, False)


@pytest.mark.parametrize(("enemy_y", "bound", "phase"), [(5, 3, Phase.COMBAT), (9, 4, Phase.PIPS)])
def test_the_bound_ends_with_the_moves_only_if_nobody_fights(enemy_y, bound, phase):
    state = after_the_moves(history([at("4Bd", 5, 5)], [at("4Bd", 5, enemy_y)], pips=1)).state
    assert (state.bound, state.phase) == (bound, phase)


@pytest.mark.parametrize(("loser", "has_choice"), [("Cv", True), ("4Ax", False)])
def test_only_mounted_troops_choose_their_recoil(loser, has_choice):
    fought = after_the_moves(history([at("Sp", 5, 5)], [at(loser, 5, 5)], pips=1)).then(Combat(0, 1, (3, 3)))
    assert bool(other_choice(fought)) is has_choice


def test_an_element_chooses_whether_to_conform_to_an_attacker_who_cannot():
    """A friend stands where the attacker would have to go to line up."""
    start = history([at("4Bd", 5.4, 4), at("4Bd", 4.4, 5)], [at("4Bd", 5, 5.1)], pips=1)
    moved = start.then(Move(MoveKind.ADVANCE, (0,), 1.1))
    assert pose(moved.state, 2) == (5.4, 5.1, 180)
    assert pose(start.then(other_choice(moved)).state, 2) == (5, 5.1, 180)
