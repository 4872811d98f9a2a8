"""Cropped boards and gaps."""

import json
import os
import random

import pytest

from planner.asl import InputError, Library, Scenario, los, set_up
from rules.asl.map.geometry import DX, DY, standard_measures
from rules.asl.map.hexes import Crop, Grid, Hex
from rules.asl.map.notation import BoardName, Gap, row_text, split_row
from rules.asl.map.placing import Placement, place, rows_at
from tests.support.archives import farm
from tests.support.tables import step_mf

BOARD = {"columns": 9, "rows": 4}
STANDARD = standard_measures(Grid(33, 10))


def table(*rows, **boards):
    """Boards 1 and 2, each from A1 to I4, and the long board 3."""
    files = {"1": BOARD | boards.get("one", {}), "2": BOARD | boards.get("two", {}), "3": {"columns": 9, "rows": 8}}
    uploads = {f"{name}.json": json.dumps(board).encode() for name, board in files.items()}
    return set_up(Scenario(boards=rows), Library(uploads=uploads))


def laid(*rows, **boards):
    return table(*rows, **boards).situation.map


def edge(area, name):
    return " ".join(area.name(hex) for hex in area.start(name).entries)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("57:a-p:FLIP", "57:A-P:flip"),
        ("57 : flip : GG–R : 8 - 3", "57:R-GG:3-8:flip"),
        ("4:whole:E-P, bdnul, NULV,gap: 3 x 2", "4:E-P:whole, NUL, NULV, gap:3x2"),
        ("4:E-P:whole p", "4:E-P:whole-P"),
        (r"C:\boards\my-farm.yaml:A-C", r"C:\boards\my-farm.yaml:A-C"),
    ],
)
def test_the_notation_as_people_type_it(typed, tidy):
    assert row_text(split_row(typed)) == tidy


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1:A-Z", "column Z is off board 1, which runs from A1 to I4"),
        ("1:2-5", "row 5 is off board 1"),
        ("1:C-C", "nothing is left"),
        ("1:A-AB", "'AB' is not a column"),
        ("1:A1-C4", "by columns, as in :A-P"),
        ("1:whole", "only a column at which the board is cropped"),
        ("NUL:A-C, 1", "a gap cannot be cropped"),
        ("NUL", "no board is named"),
        ("1:A-D, 2", "boards 1 and 2 do not line up"),
    ],
)
def test_a_wrong_crop(row, message):
    with pytest.raises(InputError, match=message):
        table(row)


def test_only_the_hexes_in_play_exist():
    area = laid("1:C-F:2-3")
    assert " ".join(map(area.name, area.cells)) == "C2 C3 D1 D2 D3 E2 E3 F1 F2 F3"
    assert [area.name(hex) for hex in area.cells if not area.is_half_hex(hex)] == ["D2", "E2", "E3"]
    with pytest.raises(InputError, match="G2 is off board 1, which is cropped to C-F:2-3"):
        area.hex("G2")


def test_the_edges_are_those_of_the_cropped_map_as_it_lies():
    area = laid("1:A-D:2-3:flip")
    assert [edge(area, name) for name in ("west", "east", "north")] == ["D3 D2 D1", "A3 A2", "D3 C3 B3 A3"]


def test_a_crop_may_end_on_whole_hexes():
    woods = {"terrain": {"woods": "F2"}, "bypass": {"F2": "G2 G3 F1"}}
    halved, whole = laid("1:C-F", one=woods), laid("1:C-F:whole", one=woods)
    assert set(map(halved.name, halved.cells)) == set(map(whole.name, whole.cells))
    assert (halved.is_half_hex(halved.hex("F2")), whole.is_half_hex(whole.hex("F2"))) == (True, False)
    assert min(board.bounds.west for board in whole.placements) >= 0


def test_halved_hexes_on_a_seam_are_one_hex_with_two_names():
    area = laid("1:A-D, 2:F-I", two={"terrain": {"woods": "F2"}})
    assert area.names(area.hex("1D2")) == ["1D2", "2F2"]
    assert area.cells[area.hex("1D2")].cover == "woods"
    stacked = laid("1:A-D:1-2:flip", "2:A-D:flip")
    assert stacked.names(stacked.hex("2B4")) == ["1B0", "2B4"]


def test_whole_hexes_on_a_seam_are_neighbours():
    area = laid("1:A-D:whole, 2:E-I:whole")
    assert area.names(area.hex("1D2")) == ["1D2"]
    assert area.hex("1D2").distance_to(area.hex("2E2")) == 1


def test_a_road_that_the_crop_cuts_leaves_the_map_but_does_not_run_into_another_board():
    road = {"terrain": {"woods": "D2 E2"}, "roads": {"dirt": ["C2", "D2", "E2"]}}
    area = laid("1:A-D", one=road)
    assert area.sides.roads(area.hex("D2")) == [1, 5]
    # Woods cost 2, and 1 by road.
    assert step_mf(table("1:A-D:whole, 2:E-I:whole", one=road, two=road), "1C2 1D2 2E2") == [1, 1]
    assert step_mf(table("1:A-D:whole, 2:E-I:whole", one=road), "2E2 1D2") == [2]
    assert step_mf(table("1:A-D, 2:F-I", one=road), "2G2 1D2") == [2]


def test_a_building_that_the_crop_cuts_is_not_joined_to_the_next_board():
    house = {"buildings": [{"material": "stone", "hexes": "D2 E2"}]}
    assert any(side.one_building for side in laid("1", one=house).sides.values())
    area = laid("1:A-D:whole, 2:E-I:whole", one=house, two=house)
    assert not any(side.one_building for side in area.sides.values())


def test_a_gap_moves_the_next_board_and_holds_no_hexes():
    area = laid("gap:4, 1", "2")
    assert area.names(area.hex("1B4")) == ["1B4", "2F0"]
    assert len(area.cells) == 2 * (5 * 4 + 4 * 5) - 2  # two half hexes are shared
    assert laid("NUL, 1").hex("A1") == Hex(16, 1)
    assert laid("NULV", "1").hex("A1") == Hex(0, 21)


def test_two_short_boards_lie_beside_a_long_one():
    area = laid("3, 1", "gap:8, 2")
    assert (area.names(area.hex("3I1")), area.names(area.hex("3I8"))) == (["3I1", "1A1"], ["3I8", "2A4"])
    below = laid("3, 1", "2")
    assert below.names(below.hex("3B8")) == ["3B8", "2B0"]


@pytest.mark.parametrize("row", ["7:B-H", "7:B-G:2-5:flip", "7:C-G:whole:flip", "1:E-I:2-4"])
def test_lines_of_sight_within_a_crop_are_those_of_the_whole_board(row):
    drawn = BOARD | {"terrain": {"woods": "G3 C2", "grain": "F2"}}
    library = Library(uploads={"bd07": farm().archive(), "1.json": json.dumps(drawn).encode()})
    whole, cropped = (set_up(Scenario(boards=[name]), library) for name in (row[0], row))
    area = cropped.situation.map
    inner = [area.name(hex) for hex in area.cells if not area.is_half_hex(hex)]
    for viewer in inner[::4]:
        before, after = los(whole, viewer).hexes, los(cropped, viewer).hexes
        assert after.keys() == set(map(area.name, area.cells)) - {viewer}
        for name in set(inner) - {viewer}:
            assert (after[name].blocked, after[name].hindrance) == (before[name].blocked, before[name].hindrance)


@pytest.mark.parametrize(
    ("pixels", "crop"),
    [
        ((0, 0, -1, -1), ""),
        ((0, 0, 844, -1), "A-P"),  # 15 × 56.25 = 843.75
        ((0, 0, 872, 645), "A-P:whole-P"),
        ((197, 129, 675, 387), "E-P:3-8:whole"),  # from 3½ columns and 2 rows, to 15½ and 8
        ((900, 323, -1, -1), "Q-GG:6-10"),
    ],
)
def test_a_crop_from_pixels(pixels, crop):
    assert str(STANDARD.crop(*pixels)) == crop


@pytest.mark.parametrize("seed", range(int(os.environ.get("PLANNER_TEST_SEEDS", "15"))))
def test_rows_can_be_written_for_boards_at_any_places(seed):
    dice, taken, boards = random.Random(seed), set(), []
    for number in range(6):
        column, row, columns, rows = (
            2 * dice.randrange(6),
            dice.randrange(8),
            2 * dice.randint(1, 4),
            dice.randint(1, 5),
        )
        covered = {(x, y) for x in range(column, column + columns) for y in range(row, row + rows)}
        if taken.isdisjoint(covered):
            taken |= covered
            name = BoardName(str(number), dice.random() < 0.5, Crop((2, 2 + columns), (2, 1 + rows)))
            boards.append((name, STANDARD, 400 + column * DX, 400 + row * DY))

    def unplaced(entry):
        return (
            entry
            if isinstance(entry, Gap)
            else Placement(entry.name, STANDARD.grid, 0, 0, entry.flipped, (), entry.crop)
        )

    placed = {board.label: board.bounds for board in place([[*map(unplaced, split_row(r))] for r in rows_at(boards)])}
    left, top = min(x for *_, x, _ in boards), min(y for *_, y in boards)
    for name, _, x, y in boards:
        assert (placed[name.name].west * DX / 2, placed[name.name].north * DY / 2) == (x - left, y - top)
