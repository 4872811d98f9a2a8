"""Distances, going, roads, rivers and further moves."""

import pytest

from rules.dba.moves.groups import groups
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.referee import judge
from tests.support.dba_moves import advance, at, go, pose, position, row, verdict
from tests.support.dba_terrain import block, line

RIVER = line("river", (0, 6), (15, 6), width=1)
BENT_ROAD = line("road", (7, 0), (7, 6), (13, 14))


@pytest.mark.parametrize(
    ("troop", "kind", "most"),
    [
        *[("LH", "plough", 4), ("Cv", "scrub", 1), ("3Kn", "gentle hill", 3), ("Mtd-4Bw", "plough", 3)],
        *[("Mtd-4Bw", "wood", 1), ("3Wb", "wood", 3), ("4Ax", "marsh", 2), ("Sp", "plough", 2), ("Sp", "rocky", 1)],
        *[("Cm", "dunes", 3), ("LCm", "oasis", 4), ("Cv", "dunes", 1), ("Art", "scrub", 1)],
        *[("SCh", "plough", 4), ("El", "plough", 3), ("4Wb", "wood", 2), ("Ps", "gully", 3), ("Mtd-3Bw", "wood", 3)],
    ],
)
def test_the_allowance(troop, kind, most):
    state = position([at(troop, 5, 5)], [], block(kind, 4, 5.5, 6, 5.8))
    assert [verdict(advance(state, distance)) for distance in (most, most + 0.01)] == ["legal", "move distance"]


def test_going_counts_only_once_the_base_is_in_it():
    state = position([at("Cv", 5, 5)], [], block("wood", 5.4, 7.5, 8, 9))
    assert verdict(advance(state, 2.5)) == "legal"
    (problem,) = advance(state, 2.6).problems
    assert problem.message.endswith("would go 2.6 BW, but in the wood, which is bad going, its move is 1 BW")
    assert verdict(advance(position([at("Cv", 5, 5)], [], block("wood", 5.5, 4, 8, 9)), 4)) == "legal"


def test_plough_slows_once_it_is_rough():
    state = position([at("Cv", 5, 5)], [], block("plough", 4, 4, 8, 8), plough_rough=True)
    assert [verdict(advance(state, distance)) for distance in (1, 1.01)] == ["legal", "move distance"]


def test_artillery_is_in_bad_going_only_on_a_road():
    wood = block("wood", 5, 5.5, 9, 9)
    assert [verdict(advance(position([at("Art", 7, 5)], [], wood), far)) for far in (0.5, 0.6)] == [
        "legal",
        "bad going",
    ]
    assert verdict(advance(position([at("Art", 7, 5)], [], wood, line("road", (7, 0), (7, 15))), 2)) == "legal"


def test_nobody_enters_a_waterway_or_leaves_the_table():
    state = position([at("Cv", 5, 12), at("Cv", 9, 12)], [], block("waterway", 0, 13, 7, 15))
    found = [verdict(advance(state, far, (index,))) for index, far in ((0, 1), (0, 1.1), (1, 3), (1, 3.1))]
    assert found == ["legal", "blocked", "legal", "table edge"]


@pytest.mark.parametrize(
    ("troop", "kind", "expected"), [("4Wb", "wood", "column"), ("Ps", "wood", "legal"), ("4Wb", "scrub", "legal")]
)
def test_a_line_moves_in_bad_going_only_if_it_is_all_psiloi(troop, kind, expected):
    assert verdict(advance(position(row(troop, 4, 5, 3), [], block(kind, 2, 3, 4.5, 9)), 1)) == expected


def test_a_column_moves_in_bad_going():
    assert verdict(advance(position([at("4Ax", 4, 5), at("4Ax", 4, 4.5)], [], block("wood", 2, 3, 6, 9)), 2)) == "legal"


def test_a_column_follows_a_bend_through_a_wood_and_stays_a_group():
    state = position([at("Cv", 7, 5 - 0.75 * rank) for rank in range(3)], [], BENT_ROAD, block("wood", 5, 5, 9, 9))
    first = judge(state, Move(MoveKind.ROAD, (0, 1, 2), 2))
    assert pose(first.after, 0) == (7.6, 6.8, 36.9)  # 1 BW to the bend, and 1 BW along a slope of 3 in 4
    assert len(groups(first.after, state.to_move)) == 1
    assert verdict(advance(first.after, 1)) == "group move"
    second = judge(first.after, Move(MoveKind.ROAD, (0, 1, 2), 4))
    assert [pose(second.after, index)[:2] for index in (0, 1, 2)] == [(10, 10), (9.55, 9.4), (9.1, 8.8)]
    assert verdict(judge(state, Move(MoveKind.ROAD, (0, 1, 2), 4.1))) == "move distance"


def test_a_road_is_for_a_column_that_stands_on_it():
    state = position(row("Sp", 7, 3, 2), [], BENT_ROAD)
    assert [verdict(judge(state, Move(MoveKind.ROAD, ids, 2))) for ids in ((0,), (1,), (0, 1))] == [
        "legal",
        "road",
        "column",
    ]


@pytest.mark.parametrize(("river_class", "one", "two"), [(2, 4, 4), (3, 1, 1), (4, 1, 1), (5, 1, 0.5), (6, 1, 0.5)])
def test_crossing_a_river(river_class, one, two):
    state = position(row("Cv", 5, 5, 2), [], RIVER, river_class=river_class)
    for ids, most in (((0,), one), ((0, 1), two)):
        assert [advance(state, distance, ids).legal for distance in (most, most + 0.02)] == [True, False]


def test_a_river_slows_only_while_the_front_edge_is_in_it_and_never_on_a_road():
    assert advance(position([at("Cv", 5, 6.6)], [], RIVER, river_class=6), 4).legal
    assert advance(position([at("Cv", 7, 5)], [], RIVER, line("road", (7, 0), (7, 15)), river_class=6), 4).legal


def test_the_ruling_says_when_the_rivers_die_is_needed():
    state = position([at("Cv", 5, 5)], [], RIVER)
    assert [advance(state, distance).enters_river for distance in (0.5, 0.6)] == [False, True]


def test_turning_in_the_water_gives_a_warning():
    state = position([at("Sp", 5, 6)], [], RIVER, river_class=3)
    assert (verdict(go(state, 5, 6.5, 20)), verdict(go(state, 5, 6.5))) == ("river?", "legal")


@pytest.mark.parametrize(
    ("troop", "bound", "moves"), [("LH", 3, 3), ("Mtd-4Bw", 3, 3), ("Cv", 1, 1), ("Ps", 1, 2), ("Ps", 3, 1)]
)
def test_how_many_moves_a_type_may_make(troop, bound, moves):
    state = position([at(troop, 5, 2)], bound=bound, pips=6)
    while (ruling := advance(state, 1)).legal:
        state = ruling.after
    assert (6 - state.pips, verdict(ruling)) == (moves, "further moves")


def test_a_second_move_into_slow_going_is_for_psiloi_and_not_for_light_horse():
    for troop, expected in (("Ps", [False, True]), ("LH", [True, False])):
        state = advance(position([at(troop, 5, 2)], [], block("scrub", 4, 5.5, 7, 8)), 3).after
        assert [advance(state, distance).legal for distance in (0.5, 0.6)] == expected


def test_fronts_6_apart_are_closed_by_two_moves_but_light_horse_must_keep_away():
    state = advance(position([at("Cv", 5, 4.5)], [at("3Kn", 5, 10.5)]), 4).after
    assert advance(state._replace(to_move=state.to_move.enemy), 2).contacts == (0,)
    state = advance(position([at("LH", 5, 4.5)], [at("3Kn", 5, 10.5)]), 4).after
    assert [verdict(advance(state, distance)) for distance in (0.99, 1)] == ["legal", "further moves"]


def test_a_move_along_a_road_ends_with_the_road():
    state = position([at("Cv", 7, 3)], [], {"kind": "road", "line": [[7, 0], [7, 6]]}, block("wood", 5, 6.5, 9, 10))
    assert [verdict(judge(state, Move(MoveKind.ROAD, (0,), distance))) for distance in (3, 4)] == ["legal", "road"]
