import pytest

from planner.asl import InputError
from tests.support.tables import game, refusal, step_mf

BOARD = {
    "terrain": {"woods": ["C3"], "gully": ["E3"]},
    "hexsides": {"wall": ["A1/A2"]},
    "buildings": [{"material": "wooden", "hexes": ["G3", "G4"]}],
    "bypass": {"C3": ["D2"]},
}


def changed(**changes):
    return game(BOARD, changes=changes)


def test_terrain_is_replaced_whole():
    assert step_mf(changed(hexes={"C3": "open"}), "C2 C3") == [1]
    assert step_mf(changed(hexes={"G3": "rubble"}), "G2 G3") == [3]
    assert step_mf(changed(hexes={"C3": "stone building + woods"}), "C2 C3") == [4]


def test_digging_or_filling_a_gully_moves_its_level():
    assert step_mf(changed(hexes={"C3": "gully"}), "C3 C2") == [2]
    assert step_mf(changed(hexes={"E3": "open"}), "E3 E2") == [1]


def test_level_and_bypass():
    table = changed(hexes={"C3": {"level": 1, "bypass": ["B2"]}})
    assert step_mf(table, "C2 C3/B2 B3") == [2, 1]
    assert "touches" in refusal(table, "C2 C3/D2 D3")


def test_marked_stairs_give_the_building_two_floors_and_stairs_only_there():
    table = changed(hexes={"G3": {"stairs": True}})
    assert step_mf(table, "G3 G3@1 G3@2 G4@2") == [1, 1, 2]
    assert "no stairs" in refusal(table, "G4 G4@1")


def test_a_stated_number_of_floors():
    assert step_mf(changed(hexes={"G3": {"floors": 3}}), "G3 G3@1 G3@2 G3@3") == [1, 1, 1]


def test_hexsides():
    table = changed(
        hexsides={"A2/A1": "none", "A2/A3": "bocage", "C2/C3": {"road": "dirt"}, "G3/G4": {"one building": "no"}}
    )
    assert step_mf(table, "A1 A2 A3") == [1, 3]
    assert step_mf(table, "C2 C3") == [1]
    assert "same building" in refusal(table, "G3@1 G4@1")


def test_the_printed_board_is_left_alone():
    changed(hexes={"C3": "open"})
    assert step_mf(game(BOARD), "C2 C3") == [2]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hexes": {"Z3": "open"}}, "changes, hex 'Z3': Z3 is off"),
        ({"hexes": {"A1": {"stairs": True}}}, "need a building"),
        ({"hexes": {"A1": "woods, grain"}}, "both woods and grain"),
        ({"hexes": {"A1": {"bypass": ["A2"]}}}, "only a woods or building hex"),
        ({"hexsides": {"A1/A3": "wall"}}, "not adjacent"),
    ],
)
def test_a_wrong_change_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        changed(**changes)


def test_rubble_leaves_nothing_of_a_building_that_is_named_with_it():
    table = changed(hexes={"G3": {"terrain": "wooden building + rubble", "floors": 2}})
    assert step_mf(table, "G2 G3") == [3]
    assert table.situation.map.cells[table.situation.map.hex("G3")].floors == range(1)
