"""The slips in VASL's board data, on painted boards and on the real ones that have them."""

import pytest

from planner.asl import Library, Scenario, route, set_up
from rules.asl.map.terrain import House, Material, Terrain
from tests.support.archives import Painter
from tests.support.real_data import MORE_BOARDS
from tests.support.sight import look
from tests.support.tables import real_game, step_mf


def table(painter, children="", **scenario):
    return set_up(Scenario(boards=["7"], **scenario), Library(uploads={"bd07": painter.archive(children=children)}))


def doubts(game, *names):
    area = game.situation.map
    return area.doubts(map(area.location, names))


def hill_gully():
    """All is at level 2, but for the knoll E1. The gully from D2 to G4 is coded at level -1, and bridged in F3."""
    board = Painter()
    board.levels.paste(2, (0, 0, *board.levels.size))
    board.fill("E1", level=3)
    board.line("D2 E3 F3 G4", 30, -1, width=24)
    board.line("F2 F3 F4", 65, 2)
    board.line("F3", 82, 2, width=16)
    return board


def test_a_gully_on_a_hill_lies_one_level_below_its_banks():
    game = table(hill_gully())
    area = game.situation.map
    assert [area.level_of(area.location(name)) for name in ("D2", "E3", "F3", "F3@-1", "G4")] == [1, 1, 2, 1, 1]
    # Into the gully 2, along it 2, and up one level into open ground 2 × 1.
    assert step_mf(game, "D1 D2 E3 E2") == [2, 2, 2]
    assert look(game, "D2", "G4") is not None  # along its bottom


def test_the_gully_on_board_83(real_boards):
    # From level 2 to level 4: 2 for the level that is passed, and 2 × 1 for open ground uphill (B10.51).
    assert step_mf(real_game(MORE_BOARDS, "83"), "O7 O8") == [4]


def test_the_furrows_of_a_field_are_grain():
    """The field covers 0.6² / 0.9² = 44% of the hex's inside, and only 30% without its furrows."""
    board = Painter()
    board.fill("C3", 24, scale=0.6)
    for x in range(1, 225, 3):
        board.codes.paste(0, (x, 0, x + 1, 387))
    assert step_mf(table(board), "C2 C3") == [1.5]


def test_a_real_field_with_a_furrow_at_its_centre(real_boards):
    assert step_mf(real_game(MORE_BOARDS, "57"), "U4 U5") == [1.5]


def tall_houses():
    board = Painter()
    board.fill("B2", 42, scale=0.5)
    board.line("D2 D3", 42, width=30)
    board.line("F2 F3", 42, width=30)
    board.stairs.add("F2")
    board.line("H2 H3", 50, width=30)
    return board


def test_stairs_are_assumed_where_the_data_has_upper_floors_and_none():
    game = table(tall_houses())
    # Into the building 2, and up a floor 1.
    assert route(game, "squad", "B1", "B2@1").mf == 2 + 1
    assert doubts(game, "D2", "D2@1") == ["The board's data lacks the stairs in D2 and D3, so they are assumed."]
    assert doubts(game, "B2", "F2@1", "F3@2") == []


def test_no_stairs_are_assumed_once_the_player_has_placed_them():
    game = table(tall_houses(), changes={"hexes": {"D3": {"stairs": True}}})
    area = game.situation.map
    assert [area.cells[area.hex(name)].house.stairs for name in ("D2", "D3")] == [False, True]
    assert doubts(game, "D3@1") == []


def test_a_building_of_several_hexes_and_one_storey_is_in_doubt():
    (doubt,) = doubts(table(tall_houses()), "H1", "H2", "H3")
    assert "the building in H2 and H3 no upper floor, which may be wrong" in doubt
    assert doubts(table(tall_houses(), changes={"hexes": {"H2": {"floors": 1}, "H3": {"floors": 1}}}), "H2") == []


def test_the_buildings_of_real_boards(real_boards):
    fourteen = real_game(MORE_BOARDS, "14")
    assert route(fourteen, "squad", "L4", "L5@1").found
    assert "stairs in L5" in doubts(fourteen, "L5@1")[0]
    assert "stairs in H5" in doubts(real_game(real_boards, "15"), "H5@2")[0]
    assert "CC7 and DD7" in doubts(real_game(real_boards, "1"), "CC7")[0]


@pytest.mark.parametrize("first", [190, 194])
def test_the_codes_of_newer_boards(first):
    board = Painter()
    for number in range(4):
        board.fill(f"B{number + 1}", first + number)
    board.fill("E2", 198 + first // 194, scale=0.7)
    game = table(board)
    area = game.situation.map
    assert {area.cells[area.hex(f"B{number}")].cover for number in range(1, 5)} == {Terrain.RUBBLE}
    assert area.cells[area.hex("E2")].house == House(Material.WOODEN, factory=True)
    assert not game.situation.warnings
    assert look(game, "A2", "C2") is None


def test_partial_orchards_are_named():
    children = '<partialorchards><partialorchard hex="C3" hexsides="01"/></partialorchards>'
    (warning,) = table(Painter(), children).situation.map.warnings
    assert "partial orchards are not modelled" in warning
    assert warning.endswith(": C3.")
