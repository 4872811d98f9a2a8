import json

import pytest

from planner.asl import InputError, Library, Scenario, set_up
from rules.asl.map.hexes import Grid, Lane
from tests.support.tables import game, refusal, step_mf


def joined(*rows, boards=None, **scenario):
    """Boards 3, 4 and 1a, each 5 by 3 and open unless `boards` says otherwise."""
    files = {name: {"columns": 5, "rows": 3} | (boards or {}).get(name, {}) for name in ("3", "4", "1a")}
    uploads = {f"{name}.json": json.dumps(board).encode() for name, board in files.items()}
    return set_up(Scenario(boards=rows, **scenario), Library(uploads=uploads))


def test_neighbours_and_names():
    grid = Grid(33, 10)
    assert {grid.name(grid.find("G9").neighbour(way)) for way in range(6)} == {"F8", "F9", "G8", "G10", "H8", "H9"}
    names = [grid.name(hex) for hex in grid.hexes()]
    assert (len(names), names[0], names[10], names[-1]) == (17 * 10 + 16 * 11, "A1", "B0", "GG10")


@pytest.mark.parametrize("name", ["A0", "A7", "B7", "J1", "HH1"])
def test_a_hex_off_the_board_is_named(name):
    with pytest.raises(InputError, match=f"{name} is off board test, which runs from A1 to I6"):
        game().situation.map.hex(name)


def test_half_hexes_that_meet_are_one_hex():
    ends, sides = joined("3,4").situation.map, joined("3", "4").situation.map
    assert ends.names(ends.hex("4A2")) == ["3E2", "4A2"]
    assert sides.names(sides.hex("4B0")) == ["3B3", "4B0"]
    assert (len(ends.cells), len(sides.cells)) == (2 * 17 - 3, 2 * 17 - 2)


def test_a_turned_board_keeps_its_printed_names():
    table = joined("3", "4:flip", boards={"4": {"hexsides": {"wall": ["E3/E2"]}}})
    assert table.situation.map.hex("3B3") == table.situation.map.hex("4D3")
    assert step_mf(table, "3A3 4E3 4E2") == [1, 2]


def test_a_turned_board_turns_its_lanes():
    table = joined("4:flip", boards={"4": {"terrain": {"woods": ["C2"]}, "bypass": {"C2": ["D1"]}}})
    assert step_mf(table, "C1 C2/D1 D2") == [1, 1]
    assert "touches" in refusal(table, "C3 C2/B2 B1")


@pytest.mark.parametrize(("board", "hex"), [("3", "E2"), ("4", "A2")])
def test_the_half_that_is_not_open_gives_the_terrain(board, hex):
    table = joined("3,4", boards={board: {"terrain": {"woods": [hex]}}})
    assert step_mf(table, "3D1 3E2") == step_mf(table, "4B1 4A2") == [2]


def test_a_road_crosses_a_seam_only_if_both_boards_have_it():
    south = {"roads": {"dirt": [["C2", "C3"]]}}
    north = {"terrain": {"woods": ["C1"]}}
    assert step_mf(joined("3", "4", boards={"3": south, "4": north}), "3C3 4C1") == [2]
    north |= {"roads": {"dirt": [["C1", "C2"]]}}
    assert step_mf(joined("3", "4", boards={"3": south, "4": north}), "3C3 4C1") == [1]


def test_names_with_boards():
    area = joined("4,1a", "4").situation.map
    assert [area.name(area.hex(text)) for text in ("4c2", "04 C2", "4#1:C2", "4#2:C2", "1A:c2", "1aC2")] == [
        *["4C2"] * 3,
        "4#2:C2",
        *["1a:C2"] * 2,
    ]
    with pytest.raises(InputError, match="did you mean 4C2, 1a:C2 or 4#2:C2"):
        area.hex("C2")
    with pytest.raises(InputError, match="no board '3' on this map"):
        area.hex("3C2")


def test_every_place_is_found_again_by_its_name():
    area = joined("3:flip,4", "1a,4:flip").situation.map
    for hex in area.cells:
        assert {area.hex(name) for name in area.names(hex)} == {hex}
        for side in (side for side in range(6) if area.has_side(hex, side)):
            assert area.lane(area.name(Lane(hex, side))) == Lane(hex, side)


def test_edges():
    area = joined("3").situation.map
    assert [area.name(hex) for hex in area.start("North").entries] == ["A1", "B0", "C1", "D0", "E1"]
    assert [area.name(hex) for hex in area.start("west").entries] == ["A1", "A2", "A3"]
    with pytest.raises(InputError, match="C2 is not on the edge"):
        area.start("off:C2")
    with pytest.raises(InputError, match="did you mean 'north'"):
        area.start("nort")


def test_boards_whose_hexes_do_not_line_up():
    with pytest.raises(InputError, match="boards 4 and 3 do not line up"):
        joined("4,3", boards={"4": {"columns": 4}})


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ({"terrain": {"woods": ["Z9"]}}, "terrain, woods: Z9 is off the board"),
        ({"terrain": {"woods": ["C3"], "grain": ["C3"]}}, "terrain, grain: C3 is already woods"),
        ({"terrain": {"wodos": ["C3"]}}, "did you mean 'woods'"),
        ({"levels": {1: ["C3"], 2: ["C3"]}}, "C3 is already at level 1"),
        ({"roads": {"dirt": [["C1", "C3"]]}}, "roads, dirt: C1 and C3 are not adjacent"),
        ({"hexsides": {"wall": ["C3"]}}, "'C3' is not a hexside"),
        ({"buildings": [{"material": "stone", "hexes": ["C3"], "stairs": ["C4"]}]}, "entry 1: C4 is not one of"),
        ({"bypass": {"C3": ["C5"]}}, "bypass, 'C3': C3 and C5 are not adjacent"),
        ({"columns": 10**9}, "columns: .* less than or equal to 104"),
    ],
)
def test_a_wrong_board_names_the_key_and_the_cause(board, message):
    with pytest.raises(InputError, match=message):
        game(board)
