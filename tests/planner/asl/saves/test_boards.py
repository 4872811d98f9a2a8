"""From a pixel to a hex, however the boards lie."""

import pytest

from planner.asl import Library, set_up
from planner.asl.boards.missing import MissingError
from tests.support.saves import Save, SavedBoard, at, marker, opened, squad, warned

VILLAGE = SavedBoard("village")


def places(save, library=None):
    return [each.at for each in opened(save, library=library).counters]


@pytest.mark.parametrize(
    ("board", "pixel", "row"),
    [
        # H8 is 7 × 56.25 = 394 from the west, and 8 × 64.5 = 516 from the north. The margin is 400.
        (VILLAGE, (794, 916), "village"),
        (VILLAGE._replace(turned=True), (400 + 1800 - 394, 400 + 645 - 516), "village:flip"),
        (VILLAGE._replace(turned=True, crop=(0, 0, 844, -1)), (400 + 844 - 394, 529), "village:A-P:flip"),
        (VILLAGE._replace(crop=(225, 129, 619, 516)), (794 - 225, 916 - 129), "village:E-P:3-10"),
        (VILLAGE._replace(zoom=1.5), (400 + 591, 400 + 774), "village"),
        (VILLAGE._replace(zoom=2.0, turned=True, crop=(225, 0, 619, -1)), (400 + 2 * 450, 658), "village:E-P:flip"),
    ],
)
def test_turned_cropped_and_zoomed(board, pixel, row):
    save = Save(board)
    save.put(pixel, squad("ge"))
    assert (opened(save).boards, places(save)) == ((row,), ["H8"])


def test_boards_side_by_side_and_a_second_copy():
    save = Save(
        SavedBoard("town", 1, 0, turned=True),
        VILLAGE,
        SavedBoard("village", 1, 1),
        SavedBoard("NUL", 0, 1, crop=(0, 0, 1800, 645)),
    )
    save.put((400 + 1800 + 1800 - 394, 529), squad("ge"))
    save.put((400 + 1800 + 394, 400 + 645 + 516), squad("ge"))
    answer = opened(save)
    assert answer.boards == ("village, town:flip", "gap:32, village")
    assert places(save) == ["town:H8", "village#2:H8"]
    assert len(set_up(answer.scenario).situation.friends) == 2


def test_a_hex_on_a_seam_is_one_location_under_either_name():
    save = Save(VILLAGE, SavedBoard("town", 0, 1))
    save.put((456, 1044), squad("ge"))
    save.put((456, 1046), marker("Wire"))
    answer = opened(save)
    assert places(save) == ["village:B10", "town:B0"]
    assert answer.scenario.friends[0].stack == "past-wire 4-6-7"


def test_half_hexes_on_the_edge_are_on_the_board():
    save = Save(VILLAGE)
    for pixel in ((399, 432), (2200, 432), (456, 1045), (400 - 56, 464)):
        save.put(pixel, squad("ge"))
    assert places(save) == ["A1", "B10", "GG1"]
    assert len(opened(save).waiting) == 1


def test_a_unit_on_a_hexside_is_in_bypass_of_the_obstacle():
    save = Save(VILLAGE)
    save.put("H5/H6", squad("ge"))  # a road, and a house
    answer = opened(save)
    assert at(answer, "H6") == ["friend squad 4-6-7"]
    assert warned(answer, "hexside", "4-6-7 in H6/H5")


def test_boards_of_other_sizes(real_boards):
    library = Library(boards_dir=real_boards)
    half, deluxe = Save(SavedBoard("1b")), Save(SavedBoard("b"))
    half.put((400 + 113, 400 + 1258), squad("ge"))  # its first column is Q; 19½ × 64.5 = 1258
    deluxe.put((400 + 506, 400 + 388), squad("ge"))  # 3 × 168.8 and 2 × 194.2
    assert places(half, library) == ["S20"]
    assert [places(half), places(deluxe)] == [["S20"], ["D2"]]  # from the names alone


def test_the_letter_r_turns_a_board_unless_it_is_the_whole_name():
    rows = [opened(Save(SavedBoard(name))).boards for name in ("r", "rr", "RB", "r02")]
    assert rows == [("r",), ("r:flip",), ("RB",), ("2:flip",)]


def test_terrain_changes_run_into_the_next_board():
    save = Save(VILLAGE._replace(more=("SSR", "", "GrainToBrush")), SavedBoard("town", 0, 1))
    assert "GrainToBrushbd\t0\t1" in save.text()
    area = set_up(opened(save).scenario).situation.map
    assert area.cells[area.hex("village:G3")].cover == "brush"


def test_missing_boards_and_overlays_are_named_and_the_counters_still_listed():
    save = Save(SavedBoard("04", more=("OVR", "o5", "h4", "g4")))
    save.put("H8", squad("ge"), marker("1+3+5 Pillbox"))
    answer = opened(save)
    assert not answer.boards_found
    assert at(answer, "H8")[0] == "friend squad 4-6-7"
    assert warned(answer, "bd04", "ovrO")
    assert warned(answer, "not modelled", "Pillbox in H8")
    with pytest.raises(MissingError):
        set_up(answer.scenario)
