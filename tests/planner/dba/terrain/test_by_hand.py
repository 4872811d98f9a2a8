"""Keeping pieces of a table, and the log of rolls after a piece is moved."""

from itertools import combinations

import pytest

from planner.dba import Request, battle_data, battlefield, check
from planner.dba.terrain.by_hand import moved
from planner.dba.terrain.keeping import with_supports
from tests.support.dba_terrain import block, line, table

SEA = {"kind": "waterway", "outline": [[0, 0], [15, 0], [15, 2], [0, 2]]}
FAR_WOOD = block("wood", 10, 10, 13, 13)
EAST, WEST = (7.5, 0), (-7.5, 0)


def kept(number, *features):
    return [piece.name for piece in with_supports(table(*features), [f"feature-{number}"])]


def test_a_kept_river_brings_the_waterway_that_it_ends_in_and_no_other():
    to_the_sea, beside_it = line("river", [6, 15], [6, 1.9]), line("river", [0, 6], [15, 6])
    assert kept(2, SEA, to_the_sea, FAR_WOOD) == ["waterway", "river"]
    assert kept(1, SEA, to_the_sea, FAR_WOOD) == ["waterway"]
    assert kept(2, SEA, beside_it, FAR_WOOD) == ["river"]


def test_a_kept_road_brings_the_road_that_it_joins_and_what_that_bends_round():
    features = (
        block("marsh", 1, 5, 4, 9),
        line("road", [3, 0], [5, 7], [3, 15]),
        line("road", [15, 7], [5, 7]),
        FAR_WOOD,
    )
    assert kept(3, *features) == ["marsh", "first road", "second road"]
    assert kept(1, *features) == ["marsh"]


def test_a_kept_fort_brings_its_hill():
    assert kept(2, block("gentle hill", 1, 1, 5, 4), block("fort", 3, 2, 4, 3), FAR_WOOD) == ["gentle hill", "fort"]


def test_a_moved_river_leaves_its_waterway_where_it_is():
    before = table(SEA, line("river", [6, 15], [6, 1.9]))
    assert moved(before, "feature-2", (-1, 0), 0).features[0] == before.features[0]


@pytest.mark.parametrize("edition", ["3.0", "2.2"])
def test_any_pieces_of_a_rolled_table_can_be_kept(edition):
    request = Request(topography="littoral", edition=edition, features="waterway, river, wood, ...", seed=4)
    first = battlefield(request)
    parts = [piece.part for piece in first.pieces()]
    for seed, ticked in enumerate([*combinations(parts, 1), *combinations(parts, len(parts) - 1)]):
        keep = tuple(piece.feature for piece in with_supports(first, list(ticked)))
        second = battlefield(Request(topography="littoral", edition=edition, keep=keep, seed=seed))
        assert (second.features[: len(keep)], check(second).problems) == (keep, ())


def rolled(*dice, kind="wood", **more):
    """A table with a piece in quarter 4 for the first die, and one in quarter 1 for a second."""
    places = list(zip(dice, (4, 1), (2, 10), strict=False))
    rolls = [{"kind": kind, "die": die, "quarter": at, "placed": True, "text": "As rolled."} for die, at, _ in places]
    return table(*(block(kind, 2, y, 5, y + 3, quarter=at) for _, at, y in places), rolls=rolls, **more)


def quarter_faults(battle):
    return [each.message for each in check(battle).errors if each.rule == "quarters"]


@pytest.mark.parametrize(
    ("die", "text", "allowed"),
    [
        (5, "Wood: rolled 5, the defender's pick: moved by hand to quarter 3 (south-east).", True),
        (None, "Wood: moved by hand to quarter 3 (south-east), with no roll.", True),
        (4, "Wood: rolled 4, but moved by hand to quarter 3 (south-east), which that roll does not allow.", False),
        (
            6,
            "Wood: rolled 6, the invader's pick, but moved by hand to quarter 3 (south-east), which was not his pick.",
            False,
        ),
    ],
)
def test_a_roll_names_the_quarter_that_its_piece_was_moved_to(die, text, allowed):
    after = moved(rolled(die), "feature-1", EAST, 0)
    [roll] = battle_data(after)["rolls"]
    assert (roll["quarter"], roll["text"], not quarter_faults(after)) == (3, text, allowed)
    back = moved(after, "feature-1", WEST, 0)
    assert (back.rolls[0].quarter, back.rolls[0].die, quarter_faults(back)) == (4, die, [])
    assert "quarter 4 (south-west)" in back.rolls[0].text
    assert "but" not in back.rolls[0].text


def test_a_move_within_the_quarter_leaves_the_roll_as_it_was():
    before = rolled(5)
    assert moved(before, "feature-1", (1, 1), 30).rolls == before.rolls


def test_each_of_two_woods_in_one_quarter_keeps_its_own_roll():
    together = moved(rolled(5, 1), "feature-1", (0, 7), 0)
    apart = moved(together, "feature-1", EAST, 0)
    assert ([roll.quarter for roll in apart.rolls], quarter_faults(apart)) == ([2, 1], [])
    assert quarter_faults(moved(together, "feature-2", EAST, 0))


def test_a_piece_finds_its_roll_in_a_file_that_lists_them_in_another_order():
    before = rolled(5, 1)
    after = moved(before.model_copy(update={"rolls": before.rolls[::-1]}), "feature-1", EAST, 0)
    assert [(roll.die, roll.quarter) for roll in after.rolls] == [(1, 1), (5, 3)]


def test_a_fort_on_a_hill_moves_with_their_one_roll():
    before = rolled(5, kind="gentle hill")
    fort = table(block("fort", 3, 3, 4, 4, quarter=4)).features
    after = moved(before.model_copy(update={"features": before.features + fort}), "feature-2", EAST, 0)
    assert after.rolls[0].text.startswith("Fort on a gentle hill: rolled 5, the defender's pick: moved by hand to")
    assert [after.rolls[0].quarter, *(feature.quarter for feature in after.features)] == [3, 3, 3]


def test_a_road_keeps_its_quarter_until_it_leaves_it():
    rolls = [{"kind": "road", "die": 5, "quarter": 4, "placed": True, "text": "As rolled."}]
    before = table(line("road", [3, 0], [3, 15], quarter=4), rolls=rolls)
    assert moved(before, "feature-1", (1, 0), 0).rolls == before.rolls
    after = moved(before, "feature-1", EAST, 0)
    assert after.rolls[0].quarter == after.features[0].quarter == 2
