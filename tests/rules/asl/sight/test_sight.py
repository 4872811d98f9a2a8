"""Line of sight on boards that we draw. Most cases look down column E of a board 9 by 16."""

import random

import pytest

from planner.asl import Scenario, los, set_up
from rules.asl.map.hexes import Corner
from rules.asl.sight import line_of_sight
from tests.support.sight import hidden, look
from tests.support.tables import game

BEHIND = "E4 E5 E6 E7 E8"


def table(board=None, **scenario):
    return game({"rows": 16} | (board or {}), **scenario)


def house(hexes, **more):
    return {"material": "stone", "hexes": hexes} | more


@pytest.mark.parametrize("terrain", ["woods", "lumberyard", "rubble"])
def test_an_obstacle_blocks_a_line_through_it_but_not_into_it(terrain):
    assert hidden(table({"terrain": {terrain: "E3"}}), "E1", "E2 E3 E4 E9 C5") == "E4 E9"


def test_every_hex_of_a_wood_s_edge_is_seen_from_in_front():
    wood = table({"terrain": {"woods": "E5"}})
    assert [name for name, line in los(wood, "E5").hexes.items() if line.blocked] == []


def test_a_line_along_a_hexside_is_blocked_only_by_woods_on_both_sides():
    assert look(table({"terrain": {"woods": "D3"}}), "C4", "E4") == 0
    assert look(table({"terrain": {"woods": "D3 D4"}}), "C4", "E4") is None


def test_a_line_passes_beside_a_building_in_the_same_hex():
    # E3 is crossed near its corner by the line from D1 to G6, and through its middle by that from E1 to E5.
    village = table({"buildings": [house("E3")]})
    assert (look(village, "E1", "F4"), look(village, "E1", "E5")) == (0, None)


def test_a_straight_road_opens_a_line_through_woods_and_a_path_does_not():
    ways = {kind: table({"terrain": {"woods": "E3"}, "roads": {kind: ["E2 E3 E4"]}}) for kind in ("dirt", "path")}
    assert (look(ways["dirt"], "E1", "E6"), look(ways["path"], "E1", "E6")) == (0, None)


@pytest.mark.parametrize("terrain", ["grain", "brush", "orchard", "graveyard", "crag", "marsh"])
def test_each_hindrance_between_the_ends_adds_one_and_six_block(terrain):
    field = table({"terrain": {terrain: "E1 E2 E3 E4 E5 E6 E7 E8"}})
    assert [look(field, "E1", f"E{n}") for n in range(2, 10)] == [0, 1, 2, 3, 4, 5, None, None]


def test_hindrances_count_only_on_their_own_level():
    assert look(table({"terrain": {"grain": "E3"}, "levels": {1: "E1"}}), "E1", "E5") == 0
    assert look(table({"terrain": {"grain": "E3"}, "levels": {1: "E1 E5"}}), "E1", "E5") == 0


@pytest.mark.parametrize("scenario", [{"season": "spring"}, {"weather": "ground-snow"}])
def test_grain_hinders_only_in_season(scenario):
    assert look(table({"terrain": {"grain": "E3"}}, **scenario), "E1", "E5") == 0


def test_an_orchard_fills_its_hex_and_two_beside_one_hexside_count_once():
    assert look(table({"terrain": {"orchard": "D3"}}), "C4", "E4") == 1
    assert look(table({"terrain": {"orchard": "D3 D4"}}), "C4", "E4") == 1


def test_an_orchard_blocks_between_levels_in_season_and_hinders_out_of_it():
    board = {"terrain": {"orchard": "E3"}, "levels": {1: "E1"}}
    assert (look(table(board), "E1", "E5"), look(table(board, season="winter"), "E1", "E5")) == (None, 1)


def test_smoke_adds_two_on_the_line_and_at_each_end():
    smoky = table({"terrain": {"grain": "E3"}}, smoke="E3 E5 E7")
    assert [look(smoky, "E1", f"E{n}") for n in range(2, 8)] == [0, 2, 2 + 1, 2 + 1 + 2, 2 + 1 + 2, None]
    assert (look(smoky, "E3", "E4"), look(smoky, "E3", "E5")) == (2, 2 + 2)


def test_smoke_is_two_levels_high():
    hills = [table({"levels": {level: "E1 E5"}}, smoke="E3") for level in (1, 2)]
    assert [look(each, "E1", "E5") for each in hills] == [2, 0]


@pytest.mark.parametrize("barrier", ["wall", "hedge", "bocage"])
def test_a_wall_blocks_unless_it_belongs_to_an_end(barrier):
    walled = table({"hexsides": {barrier: "E3/E4"}})
    assert hidden(walled, "E1", "E3 E4 E5 E9") == "E5 E9"
    assert hidden(walled, "E3", "E4 E5 E9") == ""


def test_a_higher_viewer_sees_over_a_wall_and_not_over_bocage():
    boards = [{"hexsides": {barrier: "E3/E4"}, "levels": {1: "E1"}} for barrier in ("wall", "bocage")]
    assert [look(table(board), "E1", "E6") for board in boards] == [0, None]


def test_a_wall_along_a_hexspine_blocks_only_away_from_the_ends():
    walled = table({"hexsides": {"wall": "D3/D4"}})
    assert (look(walled, "C4", "G4"), look(walled, "A4", "G4")) == (0, None)


def test_three_walls_at_the_far_end_of_a_hexspine_block():
    two, three = (table({"hexsides": {"wall": "D3/D4 D3/E4" + more}}) for more in ("", " D4/E4"))
    assert (look(two, "C4", "G4"), look(three, "C4", "G4")) == (0, None)


def test_a_hill_blocks_what_is_no_higher():
    assert hidden(table({"levels": {1: "E3"}}), "E1", "E3 E4 E9") == "E4 E9"
    assert look(table({"levels": {1: "E1 E3 E5"}}), "E1", "E5") == 0


def test_a_unit_back_from_the_crest_does_not_see_below():
    plateau = table({"levels": {1: "E1 E2 D1 F1 D2 F2"}})
    assert (hidden(plateau, "E1", "E3 E9"), hidden(plateau, "E2", "E3 E9")) == ("E3 E9", "")


def test_woods_level_with_the_viewer_hide_all_below():
    assert hidden(table({"terrain": {"woods": "E3"}, "levels": {1: "E1"}}), "E1", BEHIND) == BEHIND


@pytest.mark.parametrize(
    ("viewer_level", "hill", "woods", "blind"),
    [
        (2, 0, 3, "E4"),  # one level high
        (3, 1, 3, "E4 E5"),  # two levels high
        (4, 1, 3, "E4"),  # one fewer for the second level of advantage
        (9, 0, 3, "E4"),  # and always one
        (2, 0, 5, "E6"),  # four hexes off
        (2, 0, 6, "E7 E8"),  # one more for five hexes
        (2, 0, 11, "E12 E13 E14"),
    ],
)
def test_blind_hexes_behind_lower_woods(viewer_level, hill, woods, blind):
    board = {"terrain": {"woods": f"E{woods}"}, "levels": {viewer_level: "E1", hill: f"E{woods}"}}
    assert hidden(table(board), "E1", " ".join(f"E{n}" for n in range(2, 17))) == blind


def test_a_bare_crest_hides_one_hex_fewer_and_a_cliff_at_least_one():
    near, far = ({"levels": {2: "E1", 1: crest}} for crest in ("E3", "E6"))
    assert (hidden(table(near), "E1", BEHIND), hidden(table(far), "E1", "E7 E8 E9")) == ("", "E7")
    assert hidden(table(near | {"hexsides": {"cliff": "E3/E4"}}), "E1", BEHIND) == "E4"


def test_upper_floors_look_over_woods_and_stand_half_a_level_above_the_top_one():
    town = table({"terrain": {"woods": "E3"}, "buildings": [house("E1 D1", stairs="E1")]})
    assert [hidden(town, floor, BEHIND) for floor in ("E1", "E1@1", "E1@2")] == [BEHIND, BEHIND, "E4"]
    hills = {"levels": {1: "E1 E5"}}
    low, tall = (table(hills | {"buildings": [house(hexes)]}) for hexes in ("E3", "E3 F3"))
    assert (look(low, "E1", "E5"), look(tall, "E1", "E5")) == (0, None)
    assert look(table(hills | {"buildings": [house("E3 F3")]}, rules="sk"), "E1", "E5") == 0


def test_inside_a_building_floors_and_rowhouse_walls_block():
    town = table({"buildings": [house("E1 E2 E3", stairs="E1")], "hexsides": {"rowhouse": "E2/E3"}})
    assert hidden(town, "E1", "E1@1 E1@2 E2 E2@1 E3") == "E1@2 E2@1 E3"
    assert hidden(town, "E2", "E2@1 E3 D2") == "E2@1 E3"


def test_a_factory_hinders_inside_and_blocks_from_outside():
    works = table({"buildings": [house("E2 E3 E4 D2 D3 F2 F3", factory="E2 E3 E4 D2 D3 F2 F3")]})
    assert (look(works, "E2", "E4"), look(works, "E1", "E3"), look(works, "E1", "E5")) == (1, None, None)


def test_a_gully_is_seen_from_beside_it_along_it_or_from_as_many_levels_as_hexes():
    def gully(levels):
        return table({"terrain": {"gully": "E5 E6 E7 E8"}, "levels": levels})

    assert hidden(gully({}), "E5", "E4 D5 E3 C5 E7 E8 E10") == "E3 C5 E10"
    # The gully lies at level −1, so a hill of level 1 is two levels up.
    assert hidden(gully({1: "E3 C6 H5"}), "E5", "E3 C6 H5") == "H5"
    assert look(gully({}), "C6", "G6") == 0


def test_a_bridge_hides_what_is_under_it_but_lets_a_line_along_the_gully_pass():
    bridged = table({"terrain": {"gully": "E4 E5 E6", "bridge": "E5"}, "roads": {"dirt": ["C4 D4 E5 F5 G6"]}})
    assert (look(bridged, "E5", "E5@-1"), look(bridged, "E4", "E6"), look(bridged, "C4", "G6")) == (None, 0, 0)


def test_a_corner_behind_a_building_is_hidden_by_it():
    situation = table({"buildings": [house("E4")]}).situation
    viewer, hex = situation.map.location("E1"), situation.map.hex("E4")
    assert [corner for corner in range(6) if line_of_sight(situation, viewer, Corner(hex, corner)).blocked] == [3, 4]


@pytest.mark.parametrize("sample", ["village", "hills", "town"])
def test_a_board_shows_the_same_when_it_is_turned(sample):
    upright, turned = (set_up(Scenario(boards=[name])) for name in (sample, f"{sample}:flip"))
    for viewer in random.Random(sample).sample(sorted(los(upright, "A1").hexes), 5):
        first, second = (
            {n: (x.blocked, x.hindrance) for n, x in los(t, viewer).hexes.items()} for t in (upright, turned)
        )
        assert first == second


def test_every_line_is_the_same_both_ways():
    hills = set_up(Scenario(boards=["hills"], smoke="M5 N6 W3"))
    viewers = random.Random(6).sample(sorted(los(hills, "A1").hexes), 30)
    views = {viewer: los(hills, viewer).hexes for viewer in viewers}
    pairs = [(views[a][b], views[b][a]) for a in viewers for b in viewers if a < b]
    assert [
        (there, back) for there, back in pairs if (there.blocked, there.hindrance) != (back.blocked, back.hindrance)
    ] == []
    assert {there.blocked for there, _ in pairs} == {True, False}


@pytest.mark.parametrize(("board", "scenario"), [({}, {}), ({}, {"smoke": "D5"}), ({"crag": "D5"}, {})])
def test_what_fills_a_hill_hex_does_not_make_its_rim_into_a_hill(board, scenario):
    """C6 to E6 runs along the south side of D5, on the low ground beside its hill."""
    assert look(table({"levels": {1: "D5"}, "terrain": board}, **scenario), "C6", "E6") is not None


@pytest.mark.parametrize(("rules", "seen"), [("asl", None), ("primer", 0)])
def test_adjacent_gullies_see_each_other_only_across_a_gully_hexside(rules, seen):
    gullies = table({"terrain": {"gully": "E4 E5 D4 D5"}, "hexside_levels": {0: "E5/D4"}}, rules=rules)
    assert (look(gullies, "E5", "E4"), look(gullies, "E5", "D4")) == (0, seen)


@pytest.mark.parametrize(("cover", "seen"), [("woods", None), ("brush", 1)])
def test_what_grows_in_a_gully_counts_for_a_line_along_it(cover, seen):
    assert look(table({"terrain": {"gully": "E4 E5 E6", cover: "E5"}}), "E4", "E6") == seen


@pytest.mark.parametrize("gully", ["D2 E2 F2", "E2 E3"])
def test_a_gully_on_a_hill_stands_at_the_level_of_its_banks(gully):
    """The viewer is back from the crest, with a gully there as without one."""
    hill = {"levels": {1: "E1 D1 F1 " + gully}}
    for each in (table(hill), table(hill | {"terrain": {"gully": gully}})):
        assert hidden(each, "E1", "E4 E6 E9") == "E4 E6 E9"
