"""Who may and must shoot whom. The defender's first element shoots north from [7, 5]."""

import pytest

from rules.dba.bounds.actions import ChooseTarget, Shoot
from rules.dba.bounds.sequence import act
from rules.dba.fighting.shooting import allowed_targets, shots, targets
from tests.support.dba_fights import corners, deaths, river, spot, square, table

HILL = {"kind": "gentle hill", "outline": [[3, 6], [5, 5], [9, 5], [11, 6], [9, 7], [5, 7]]}


def shooting(*args, **kwargs):
    return table(*args, phase="shooting", **kwargs)


def can_shoot(state, shooter=0):
    return [one.id for one in targets(state, state.elements[shooter])]


def due(state):
    return [fight.ids for fight in shots(state)]


def test_three_bows_shoot_at_blades():
    # 2 against 4 - 2 wins 15 rolls, of which 4 double.
    (fight,) = shots(shooting("4Bw 6 5, 4Bw 7 5, 4Bw 8 5", "4Bd 7 7"))
    assert (fight.ids, fight.pairing.factors, fight.chances) == ((1, 3), (2, 2), ((0, 0, 0), (4, 0, 11)))


def test_a_fourth_shooter_adds_nothing():
    (fight,) = shots(shooting("4Bw 6 5, 4Bw 7 5, 4Bw 8 5, 4Bw 7 9 180", "4Bd 7 7"))
    assert fight.pairing.factors == (2, 2)


@pytest.mark.parametrize(
    ("shooter", "hit", "missed"),
    [
        ("4Bw", "Sp 7 8", "Sp 7 8.01"),
        ("Mtd-4Bw", "Sp 7 8", "Sp 7 8.01"),
        ("Art", "Sp 7 10", "Sp 7 10.01"),
        ("4Bw", "Sp 9 7", "Sp 9.01 7"),  # its whole flank is just in the lane
        ("4Bw", "Sp 7 6 90", "Sp 7 3 0"),
        ("WWg", "Sp 7 1 0", "Sp 7 0.99 0"),
        ("WWg", "Sp 10.5 4.5 270", "Sp 10.51 4.5 270"),
    ],
)
def test_range_and_lane(shooter, hit, missed):
    assert [can_shoot(table(f"{shooter} 7 5", enemy)) for enemy in (hit, missed)] == [[1], []]


def test_half_a_base_width_of_a_longer_edge_must_be_in_the_lane():
    # A neighbour hides its flank.
    assert [can_shoot(table("4Bw 7 5", f"Sp {x} 7, Sp {x - 1} 7")) for x in (8.5, 8.51)] == [[2, 1], [2]]


def test_any_element_between_blocks_the_shot():
    assert can_shoot(table("4Bw 7 5, Ps 8 6", "Sp 7 7")) == [2]
    assert can_shoot(table("4Bw 7 5, Ps 7.7 6", "Sp 7 7")) == []
    assert can_shoot(table("4Bw 7 5", "Ps 7 6, Sp 7 7")) == [1]


def test_artillery_shoots_over_enemy_psiloi_and_not_over_its_own():
    assert can_shoot(table("Art 7 5", "Ps 7 6, Sp 7 7")) == [1, 2]
    assert can_shoot(table("Art 7 5, Ps 7 6", "Sp 7 7")) == []


@pytest.mark.parametrize(
    ("clear", "barred"),
    [
        (square("wood", 4, 6, 10, 6.49), square("wood", 4, 6, 10, 6.5)),
        (square("wood", 4, 3, 10, 5.4), square("hamlet", 4, 3, 10, 5.6)),
        (square("scrub", 4, 5, 10, 7), square("dunes", 4, 6.4, 10, 9)),
        (square("marsh", 4, 5, 10, 8), square("marsh", 4, 4.9, 10, 8)),
        (square("gully", 4, 7.1, 10, 8), square("gully", 4, 7, 10, 8)),
        (square("gully", 4, 4.6, 10, 6), square("gully", 4, 4.5, 10, 6)),
        (square("fort", 7.6, 5.5, 10, 6.5), square("fort", 4, 5.5, 10, 6.5)),
        (river(5.25), river(5.2)),
    ],
)
def test_ground_that_bars_a_shot(clear, barred):
    assert [can_shoot(table("4Bw 7 5", "Sp 7 7", feature)) for feature in (clear, barred)] == [[1], []]


def test_a_crest_hides_an_edge_that_is_wholly_beyond_it():
    assert [can_shoot(table("4Bw 7 5", f"Sp 7 {y}", HILL)) for y in (6, 6.1)] == [[1], []]


@pytest.mark.parametrize(
    ("code", "moved", "can"),
    [("4Bw", 1, True), ("4Bw", 1.01, False), ("WWg", 1, True), ("WWg", 1.01, False), ("Art", 0.1, False)],
)
def test_a_move_may_cost_the_shot(code, moved, can):
    state = table(f"{code} 7 5", "Sp 7 7")
    assert bool(can_shoot(state.with_elements(state.elements[0]._replace(moves=1, moved=moved)))) == can


def test_nobody_shoots_into_or_out_of_close_combat_but_an_overlap_is_free():
    assert can_shoot(table("4Bw 7 5", "Sp 7 5, Sp 8 6")) == []
    assert can_shoot(table("4Bw 7 5, Sp 8 7", "Sp 8 7, Sp 7 7")) == [3]
    assert can_shoot(table("4Bw 7 5, Sp 8 5", "Sp 8 5, Sp 7 7")) == [3]


def test_a_second_rank_is_safe_only_while_it_gives_support():
    assert can_shoot(table("4Bw 7 9 180, Sp 7 7", "4Pk 7 7, 4Pk 7 7.375")) == []
    assert can_shoot(table("4Bw 7 9 180, Cv 7 7", "4Pk 7 7, 4Pk 7 7.375")) == [3]


def test_a_garrison_shoots_and_is_shot_at_its_walls():
    fort = square("fort", 6, 2, 9, 5)
    assert [can_shoot(table("4Bw fort", f"Sp 7 {y}", fort)) for y in (8, 8.01)] == [[1], []]
    assert can_shoot(table("4Bw fort", "Sp 3 3 90", fort)) == [1]
    (fight,) = shots(shooting("Sp fort", "Art 7 10", fort, to_move="invader"))
    assert fight.pairing.factors == (4, 8)
    assert due(shooting("Sp fort", "Art 7 10.01", fort, to_move="invader")) == []
    assert due(shooting("Sp 2 2", "4Bw 7 4", camps={"defender": corners(6, 0, 8, 1)})) == [(1, 2)]


def test_bows_must_take_a_target_in_their_threat_zone():
    near, far = (shooting("4Bw 7 5", f"Sp 7 {y}, 4Bw 8 {y}") for y in (6, 6.1))
    assert [one.id for one in allowed_targets(near, near.elements[0])] == [1]
    assert [problem.rule for problem in act(near, ChooseTarget(0, 2)).problems] == ["choice of target"]
    assert not act(near, ChooseTarget(0, None)).legal
    # Out of the zone, the bows that shoot at them come first.
    assert [one.id for one in allowed_targets(far, far.elements[0])] == [2]
    assert due(far) == [(0, 2)]


def test_otherwise_the_choice_is_free():
    state = shooting("4Bw 7 5", "Sp 7 7, Cv 8 7")
    assert (due(state), due(act(state, ChooseTarget(0, 2)).state)) == ([(0, 1)], [(0, 2)])
    assert act(state, ChooseTarget(0, None)).state.phase == "combat"


def test_artillery_chooses_freely_in_its_own_bound_and_else_only_answers_artillery():
    assert due(shooting("Art 7 5", "Sp 7 9", to_move="invader")) == []
    (bows,) = shots(shooting("Art 7 5", "4Bw 7 8", to_move="invader"))
    (guns,) = shots(shooting("Art 7 5", "Art 7 9", to_move="invader"))
    assert (any(bows.chances[0]), any(guns.chances[0])) == (False, True)
    assert act(shooting("Art 7 5", "4Bw 7 6, Sp 8 6"), ChooseTarget(0, 2)).legal
    assert due(act(shooting("Art 7 5", "Art 7 9, Sp 8 9"), ChooseTarget(0, 2)).state) == [(0, 2)]


def test_one_that_is_shot_by_a_third_is_settled_first_and_keeps_its_die():
    state = shooting("4Bw 7 5", "Sp 7 7, 4Bw 10 4.75 270")
    assert due(state) == [(2, 0)]
    assert not act(state, Shoot(0, 1, (6, 1))).legal
    state = act(state, Shoot(2, 0, (1, 5))).state
    assert [act(state, Shoot(0, 1, (die, 1))).legal for die in (6, 5)] == [False, True]


def test_a_shooter_that_is_not_answered_ignores_a_bad_result():
    step = act(shooting("4Bw 7 5", "Sp 7 7"), Shoot(0, 1, (1, 6)))
    assert (spot(step.state, 0), step.state.phase) == ((7, 5, 0), "combat")
    assert deaths(act(shooting("4Bw 7 5", "4Bw 7 7"), Shoot(0, 1, (1, 6))).events) == {0: "COMBAT"}


def test_a_target_that_is_uncovered_may_be_shot():
    state = shooting("Art 7 5, 4Bw 9.5 6.6 270", "LH 7 6.1, Sp 7 9")
    assert can_shoot(state) == [2]
    state = act(act(state, ChooseTarget(0, None)).state, Shoot(1, 2, (6, 1))).state
    assert (spot(state, 2), can_shoot(state)) == ("lost", [3])


def test_one_shot_in_the_rear_turns_before_it_recoils_and_scythed_chariots_die():
    assert spot(act(shooting("4Bw 7 5", "4Ax 7 7.5 0"), Shoot(0, 1, (4, 2))).state, 1) == (7, 7.5, 180)
    assert spot(act(shooting("4Bw 7 5", "SCh 7 8 0"), Shoot(0, 1, (3, 3))).state, 1) == "lost"
    assert spot(act(shooting("4Bw 7 5", "SCh 7 7"), Shoot(0, 1, (3, 3))).state, 1) == (7, 12, 0)


def test_bows_do_not_shoot_while_they_sack_a_city():
    states = [table("Sp 7 7 180", "4Bw city", square("city", 6, 2, 9, 5), sacking=is_so) for is_so in (True, False)]
    assert [can_shoot(state, 1) for state in states] == [[], [0]]
