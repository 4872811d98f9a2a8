"""The price of single steps. C2, C3 and C4 run from north to south."""

import pytest

from planner.asl import InputError, cost
from tests.support.tables import game, refusal, step_mf

ROAD = {"roads": {"dirt": [["C2", "C3", "C4"]]}}
PAVED = {"roads": {"paved": [["C2", "C3", "C4"]]}}
HOUSE = {"buildings": [{"material": "stone", "hexes": ["C3"]}]}
UP = {"levels": {1: ["C3"]}}


def terrain(*kinds, hexes=("C3",)):
    return {"terrain": {kind: list(hexes) for kind in kinds}}


def into_c3(board, **scenario):
    return step_mf(game(board, **scenario), "C2 C3")[0]


@pytest.mark.parametrize(
    ("kind", "mf"),
    [
        *((kind, 1) for kind in ("open", "orchard", "graveyard", "shellholes", "runway")),
        ("grain", 1.5),
        *((kind, 2) for kind in ("woods", "brush", "crag", "lumberyard", "gully", "dry stream", "sunken road")),
        *((kind, 3) for kind in ("rubble", "stream", "shallow stream")),
        ("deep stream", 4),
    ],
)
def test_terrain(kind, mf):
    assert into_c3(terrain(kind)) == mf


def test_terrain_that_adds_up():
    assert into_c3(HOUSE) == 2
    assert into_c3(terrain("gully", "woods")) == into_c3(terrain("gully", "brush")) == 2 + 2
    assert into_c3(HOUSE | terrain("woods")) == 2 + 2
    assert into_c3(HOUSE | terrain("grain")) == into_c3(terrain("gully", "orchard")) == 2


def test_season_and_stream_depth():
    assert into_c3(terrain("grain"), season="winter") == 1
    assert [into_c3(terrain("stream"), streams=depth) for depth in ("dry", "shallow", "deep")] == [2, 3, 4]


@pytest.mark.parametrize("way", ["dirt", "paved", "path"])
def test_a_road_or_path_hexside_makes_any_terrain_cost_1(way):
    table = game(terrain("woods") | {"roads": {way: [["C2", "C3"]]}})
    assert step_mf(table, "C2 C3") == [1]
    assert step_mf(table, "C4 C3") == [2]


def test_water_and_cliffs_cannot_be_entered():
    assert "Water cannot be entered".casefold() in refusal(game(terrain("water")), "C2 C3").casefold()
    cliff = game(UP | {"hexsides": {"cliff": ["C2/C3"]}})
    assert "cliff" in refusal(cliff, "C2 C3")
    assert "cliff" in refusal(cliff, "C3 C2")


def test_terrain_that_is_not_modelled_is_named_and_never_open():
    table = game({"unmodelled": {"scrub": ["C3", "D3"]}, "hexsides": {"unmodelled": ["F3/F4"]}, "slopes": ["A1"]})
    assert "scrub" in refusal(table, "C2 C3")
    assert "not modelled" in refusal(table, "F3 F4")
    assert [warning.rpartition(": ")[2] for warning in table.situation.warnings] == ["C3, D3.", "F3, F4.", "A1."]


def test_smoke_is_added_before_uphill_doubles():
    assert into_c3({}, smoke=["C3"]) == 1 + 1
    assert into_c3(UP | terrain("woods"), smoke=["C3"]) == (2 + 1) * 2


@pytest.mark.parametrize(
    ("levels", "up", "down", "primer_up"), [(1, 2 * 2, 1, 2 + 1), (2, 2 + 4, 1 + 1, 2 + 2), (3, 4 + 4, 2 + 1, 2 + 3)]
)
def test_levels_into_woods_and_back(levels, up, down, primer_up):
    board = terrain("woods") | {"levels": {levels: ["C3"]}}
    assert step_mf(game(board), "C2 C3 C2") == [up, down]
    assert step_mf(game(board, rules="primer"), "C2 C3 C2") == [primer_up, 1]


def test_a_gully_lies_one_level_down():
    assert step_mf(game(terrain("gully", hexes=["C3", "C4"])), "C2 C3 C4 C5") == [2, 2, 1 * 2]


def test_a_dip_and_a_ridge():
    dip, ridge = ({"hexside_levels": {level: ["C2/C3"]}} for level in (-1, 1))
    assert into_c3(dip) == 1 + 2
    assert into_c3(ridge) == 2 + 1
    assert into_c3(dip, rules="primer") == 1


@pytest.mark.parametrize(("barrier", "extra"), [("wall", 1), ("hedge", 1), ("bocage", 2)])
def test_a_hexside_is_added_after_uphill_and_free_by_road(barrier, extra):
    board = UP | {"hexsides": {barrier: ["C2/C3"]}}
    assert into_c3(board) == 1 * 2 + extra
    assert into_c3(board | ROAD) == 1 * 2


@pytest.mark.parametrize(
    ("weather", "board", "mf"),
    [
        *(("mud", board, 1 + 0.5) for board in ({}, ROAD, terrain("shellholes"), terrain("woods") | ROAD)),
        ("mud", terrain("gully"), 2 + 0.5),
        ("mud", PAVED, 1),
        ("mud", terrain("orchard"), 1),
        ("mud", HOUSE, 2),
        ("mud", terrain("gully", "woods"), 2 + 2),
        ("mud", terrain("gully", "bridge") | ROAD, 1),
        ("rain", {}, 1),
        ("rain", UP, 2 + 1),
        ("rain", terrain("gully"), 2 + 1),
        ("rain", {"levels": {2: ["C3"]}}, 2 + 2 + 2),
        ("rain", UP | ROAD, 2 + 1),
        ("rain", UP | PAVED, 2),
        ("ground-snow", UP | PAVED, 2 + 1),
        ("ground-snow", terrain("marsh"), 1),
        ("ground-snow", terrain("grain"), 1),
        ("ground-snow", terrain("deep stream"), 2 + 1),
        ("ground-snow", terrain("brush"), 2),
        ("deep-snow", terrain("brush"), 1 + 0.5),
        ("deep-snow", terrain("orchard"), 1 + 0.5),
        ("deep-snow", terrain("woods"), 2),
        ("deep-snow", terrain("rubble"), 3),
        ("deep-snow", HOUSE, 2),
        ("wind", UP, 2),
    ],
)
def test_weather(weather, board, mf):
    assert into_c3(board, weather=weather) == mf


@pytest.mark.parametrize(("weather", "mf"), [("mud,rain", 2 + 1.5), ("ground-snow", 2 + 1), ("deep-snow", 2 + 1.5)])
def test_primer_example_15_weather_on_a_hill(weather, mf):
    """Open ground and uphill make 2. Rain or snow adds 1 for the level, and mud or deep snow ½."""
    assert step_mf(game({"levels": {1: ["D4"]}}, rules="primer", weather=weather), "C5 D4") == [mf]


def test_the_primers_snow_leaves_terrain_as_it_is():
    assert into_c3(terrain("grain"), rules="primer", weather="deep-snow") == 1.5 + 0.5


def test_floors():
    hexes = ["C3", "C4"]
    plain = game({"buildings": [{"material": "stone", "hexes": hexes}]}, weather="deep-snow")
    marked = game({"buildings": [{"material": "stone", "hexes": hexes, "stairs": ["C3"]}]})
    assert step_mf(plain, "C3 C3@1 C4@1 C4") == [1, 2, 1]
    assert step_mf(marked, "C3 C3@1 C3@2 C4@2") == [1, 1, 2]
    assert "no stairs" in refusal(marked, "C4 C4@1")
    assert "one floor up or down" in refusal(marked, "C3 C3@2")
    assert "same floor of the same building" in refusal(plain, "C3@1 C2")
    with pytest.raises(InputError, match="C3 has 1 upper floor"):
        cost(plain, "squad", ["C3", "C3@2"])
    with pytest.raises(InputError, match="C3 has no upper floor"):
        cost(game(HOUSE), "squad", ["C3", "C3@1"])


def test_a_rowhouse_wall_is_passed_on_the_ground_only():
    table = game({"buildings": [{"material": "stone", "hexes": ["C3", "C4"]}], "hexsides": {"rowhouse": ["C3/C4"]}})
    assert step_mf(table, "C3 C4") == [3]
    assert "only on the ground" in refusal(table, "C3@1 C4@1")


def test_a_factory_and_a_marketplace():
    factory = {"material": "stone", "hexes": ["C3", "C4"], "factory": ["C3", "C4"]}
    market = {"material": "stone", "hexes": ["E3", "E4"], "marketplace": ["E3"]}
    table = game({"buildings": [factory, market]})
    assert step_mf(table, "C2 C3 C4") == [2, 1]
    assert step_mf(table, "E2 E3 E4 E4@1 E3@1") == [1, 2, 1, 2]


def test_a_bridge_has_a_deck_and_a_depression_below():
    table = game({"terrain": {"gully": ["B2", "C3", "D3"], "bridge": ["C3"]}} | ROAD)
    assert step_mf(table, "C2 C3 C4") == [1, 1]
    assert step_mf(table, "B2 C3@-1 D3") == step_mf(table, "B2 C3 D3") == [2, 2]
    for path in ("B2 C3@0", "B3 C3@0", "C3 B3", "C3 C3@-1", "C3@-1 C4"):
        assert "road" in refusal(table, path)


def test_primer_example_8_overstacking():
    table = game({"columns": 13}, rules="primer", friends=[{"at": "L5", "stack": "2 squads, half-squad"}])
    assert step_mf(table, "L6 L5") == [1 + 1]


def test_the_starter_kit_never_overstacks():
    table = game(rules="sk", friends=[{"at": "C3", "stack": "3 squads"}])
    assert "stacking limit" in refusal(table, "C2 C3")
    assert step_mf(table, "C2 C3", "leader") == [1]


def test_entering_the_map_pays_for_the_first_hex():
    table = game({"terrain": {"woods": ["C1", "E1", "A3"]}, "roads": {"dirt": [["E0", "E1"], ["A3", "B3"]]}})
    assert step_mf(table, "north C1") == [2]
    assert step_mf(table, "north E1") == step_mf(table, "off:A3 A3") == [1]
    assert "does not enter the map there" in refusal(table, "north C2")
