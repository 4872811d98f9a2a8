"""Line of sight on VASL boards: painted ones, which run everywhere, and real ones against VASL's own answers."""

import json
import random

import pytest

from planner.asl import InputError, Library, Scenario, los, set_up
from tests.support.archives import Painter
from tests.support.sight import agreement, hidden, look
from tests.support.tables import real_game

OPEN = json.dumps({"columns": 9, "rows": 6, "terrain": {"grain": "E2"}}).encode()


def hamlet():
    board = Painter()
    board.fill("E3", 50, scale=0.25)
    board.fill("C3", 24, scale=0.8)
    board.fill("E6", 24, scale=0.8)
    board.line("G3 G4", 41, width=20)
    board.fill("G1", level=1)
    board.fill("G6", level=1)
    board.hexside("B2", "B3", 72)
    return board.archive()


def table(*rows, **scenario):
    library = Library(uploads={"bd07": hamlet(), "bd08": hamlet(), "field.json": OPEN})
    return set_up(Scenario(boards=rows or ["7"], **scenario), library)


def test_the_printed_outline_decides():
    # The hut is 19 pixels wide. The line from E1 to F6 passes 20 pixels from its middle.
    assert (look(table(), "E1", "E5"), look(table(), "E1", "F6")) == (None, 0)


def test_pixels_give_hindrances_walls_and_heights():
    assert (look(table(), "C1", "C5"), look(table(), "B1", "B4"), look(table(), "G1", "G6")) == (1, None, None)


def test_lines_run_across_joined_and_turned_boards():
    assert hidden(table("7", "8"), "7E4", "8E2 8E3 8E4") == "8E4"
    assert look(table("7", "8:flip"), "7E4", "8E4") == 1 + 1  # the two fields of E6 meet
    assert los(table("7", "8"), "7E4").other_names["8B0"] == "7B6"
    assert look(table("7", "field"), "7E4", "field:E4") == 1 + 1


def test_a_scenario_s_changes_are_seen():
    changes = {
        "hexes": {"E3": "open", "C3": "woods", "I3": {"level": 1}, "G3": {"floors": 0}, "G4": {"floors": 0}},
        "hexsides": {"B2/B3": "none", "H2/H3": "hedge"},
    }
    changed = table(changes=changes)
    lines = [("E1", "E5"), ("C1", "C5"), ("I1", "I5"), ("G1", "G6"), ("B1", "B4"), ("H1", "H4")]
    assert [look(changed, *ends) for ends in lines] == [0, None, None, 0, 0, None]


def test_a_change_that_leaves_the_building_keeps_its_printed_outline():
    changed = table(changes={"hexes": {"E3": {"terrain": "stone building"}}, "hexsides": {"E3/D3": "wall"}})
    assert (look(changed, "E1", "F6"), look(changed, "C2", "G5")) == (0, None)


def test_a_map_too_large_for_sight_is_refused():
    wide, tall = (json.dumps({"columns": columns, "rows": rows}).encode() for columns, rows in ((103, 1), (1, 60)))
    huge = set_up(
        Scenario(boards=["wide, wide", "tall", "tall"]), Library(uploads={"wide.json": wide, "tall.json": tall})
    )
    with pytest.raises(InputError, match="too large for lines of sight"):
        los(huge, "wide:A1")


@pytest.mark.parametrize("board", [1, 2, 3, 4])
def test_lines_agree_with_vasl(real_boards, board):
    """A sample of the viewers. The benchmark compares every line."""
    found = agreement(board, every=12)
    assert found.all >= 99.9
    assert found.clear >= 99
    assert found.hindrance >= 99


@pytest.mark.parametrize(("alone", "among"), [("2", ["4", "1, 2:flip"]), ("b", ["b:flip"]), ("1b", ["1b:flip"])])
def test_a_real_board_shows_the_same_wherever_it_lies(real_boards, alone, among):
    single, moved = real_game(real_boards, alone), real_game(real_boards, *among)
    area, prefix = single.situation.map, alone * (len(among) > 1)
    inner = [area.name(hex) for hex in area.cells if not area.is_half_hex(hex)]
    for viewer in random.Random(1).sample(inner, 3):
        here, there = los(single, viewer).hexes, los(moved, prefix + viewer).hexes
        for name in set(inner) - {viewer}:
            assert (here[name].blocked, here[name].hindrance) == (
                there[prefix + name].blocked,
                there[prefix + name].hindrance,
            )
