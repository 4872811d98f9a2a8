"""Changes to all of one terrain, on a VASL board and on the same board as a file of ours."""

import json
import re
from functools import cache

import pytest

from planner.asl import InputError, Library, Scenario, set_up
from planner.asl.boards.opening import open_board
from planner.files import stored_data
from rules.asl.boards.swaps import Swap, read_swaps
from rules.asl.map.terrain import Barrier, Terrain
from tests.support.archives import Painter, farm
from tests.support.sight import look
from ui.words.asl.terrain import describe_hex


@cache
def library():
    """The farm has woods in B1, grain in D1, a hill in H1, a gully from D3 to F4, and a tall house in H4 and H5."""
    board = farm()
    board.fill("B5", 63)
    board.fill("E6", 60, scale=0.9)
    board.line("E5 E6", 65)
    archive = board.archive()
    as_file = json.dumps(stored_data(open_board(archive, "bd07").board)).encode()
    return Library(uploads={"bd07": archive, "copy.json": as_file})


def table(board, *changes):
    return set_up(Scenario(boards=[board], changes={"terrain": changes}), library())


@pytest.mark.parametrize("board", ["7", "copy"])
@pytest.mark.parametrize(
    ("changes", "facts"),
    [
        (
            "GrainToBrush, AllWood, WallsToBocage, AllPaved, GulliesToStreams, OrchardOutOfSeason",
            {
                "D1": "brush$",
                "H4": r"wooden building \(2 upper floors, stairs\)",
                "F1": "bocage to F2",
                "E2": "paved road to E1, E3",
                "D3": "shallow stream, level -1",
                "B5": "orchard out of season",
            },
        ),
        (
            "no grain, no walls, no stairwells, level 1 to level 0, no cliffs, no bridges, no woods roads",
            {
                "D1": "open ground$",
                "F1": "open ground$",
                "H5": r"\(1 upper floor, stairs\)",
                "H1": "open ground$",
                "E4": "gully, level -1$",
                "E6": "woods(; (too narrow to )?bypass.*)?$",
            },
        ),
        (
            "Level0ToLevel2, WoodsToLevel3, orchards are shellholes, roads to paths",
            {
                "D3": "gully, level 1",
                "D1": "grain, level 2",
                "B1": "open ground, level 3",
                "B5": "shellholes",
                "E2": "path to",
            },
        ),
        ("Level1ToWoods, NoRoads, scrub to open ground", {"H2": "woods(;|$)", "E2": "open ground$", "C6": "ground$"}),
    ],
)
def test_terrain(board, changes, facts):
    area = table(board, changes).situation.map
    assert area.warnings == ()
    for name, fact in facts.items():
        assert re.search(fact, describe_hex(area, area.hex(name)))


@pytest.mark.parametrize("board", ["7", "copy"])
def test_sight_changes_too(board):
    lines = [("D0", "D2"), ("B0", "B2"), ("F0", "F3"), ("H0", "H3")]  # over the grain, woods, wall and hill
    assert [look(table(board), *ends) for ends in lines] == [1, None, None, None]
    changed = table(board, "grain to woods", "no walls", "Level1ToLevel0")
    assert [look(changed, *ends) for ends in lines] == [None, None, 0, 0]
    assert look(table(board, "woods to brush"), "B0", "B2") == 1


@pytest.mark.parametrize("board", ["7", "copy"])
def test_an_orchard_out_of_season_only_hinders_a_line_from_above(board):
    def from_the_hill(*changes):
        scenario = Scenario(boards=[board], changes={"terrain": changes, "hexes": {"B6": {"level": 1}}})
        return look(set_up(scenario, library()), "B6", "B4")

    assert (from_the_hill(), from_the_hill("OrchardOutOfSeason")) == (None, 1)


def test_the_furrows_of_a_field_change_with_it():
    board = Painter()
    board.fill("C3", 24, scale=0.9)
    board.codes.paste(0, (111, 0, 114, 387))  # a furrow down the middle of column C
    scenario = Scenario(boards=["7"], changes={"terrain": "grain to woods"})
    assert look(set_up(scenario, Library(uploads={"bd07": board.archive()})), "C1", "C5") is None


@pytest.mark.parametrize("names", [["NoGrain", "GrainToBrush"], ["GrainToBrush", "NoGrain", "NoGrain"]])
def test_a_change_into_a_terrain_beats_a_removal(names):
    area = table("copy", *names).situation.map
    assert area.cells[area.hex("D1")].cover is Terrain.BRUSH
    assert area.warnings == (
        "On board copy, the changes 'GrainToBrush' and 'NoGrain' conflict, and 'GrainToBrush' is made.",
    )


def test_two_names_for_one_removal_do_not_conflict():
    assert read_swaps(["NoHedges", "HedgesToOG", "NoGrain", "GrainToLevel0"]) == (
        (Swap(Barrier.HEDGE), Swap(Terrain.GRAIN)),
        [],
    )


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("SSO_12_G5", "'SSO_12_G5' is not known"),
        ("grian to brush", "did you mean 'grain to brush'"),
        ("walls to woods", "is not known"),
        ("Winter", "set the season and any snow yourself"),
        ("LightWoods", "is not modelled"),
    ],
)
def test_a_change_that_is_not_made_is_named(name, warning):
    swaps, (said,) = read_swaps([name])
    assert not swaps
    assert warning in said


def test_every_change_that_vasl_lists_is_known(real_boards):
    names = re.findall(r'<LOSSSRule name="([^"]+)"', (real_boards / "SharedBoardMetadata.xml").read_text("utf-8"))
    assert len(names) >= 131
    assert [name for name in names if any("not known" in said for said in read_swaps([name])[1])] == []


def test_a_change_may_be_for_one_board():
    scenario = Scenario(boards=["copy", "copy"], changes={"boards": {"copy#2": {"terrain": "no grain"}}})
    area = set_up(scenario, library()).situation.map
    assert [area.cells[area.hex(name)].cover for name in ("copy:D1", "copy#2:D1")] == ["grain", "open"]
    with pytest.raises(InputError, match="changes, board '4': there is no board '4' on this map, only copy"):
        set_up(Scenario(boards=["copy"], changes={"boards": {4: {"terrain": "no grain"}}}), library())
