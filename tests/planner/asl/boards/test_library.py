from pathlib import Path

import numpy as np
import pytest

from planner.asl import InputError, Library, Scenario, reach, set_up
from planner.asl.boards.cache import cache_dir, cached_board, cached_picture
from planner.asl.boards.folder import folder_file, remember_folder, remembered_folder
from planner.asl.boards.library import SAMPLES
from planner.asl.boards.missing import MissingError
from planner.asl.boards.reading import Reading
from planner.asl.boards.uploads import PageLibrary, keep_upload, kept_uploads
from rules.asl.boards.board_file import Board
from rules.asl.map.map import Picture
from rules.asl.map.terrain import Barrier, Road, Terrain
from tests.support.archives import OverlayPainter, farm, overlay_archive


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bd07").write_bytes(farm().archive())
    return tmp_path


@pytest.mark.parametrize("name", ["7", "07", "bd07", "BD07"])
def test_a_vasl_board_is_found_by_its_name(folder, name):
    assert Library(boards_dir=folder).open(name).label == "7"


def test_the_boards_folder_may_come_from_the_environment(folder, monkeypatch):
    monkeypatch.setenv("PLANNER_BOARDS_DIR", str(folder))
    assert Library().names() == [*SAMPLES, "7"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("vilage", "did you mean 'village'"), ("4", "--boards-dir"), ("maps/farm.yaml", "no board file")],
)
def test_a_missing_board(name, message):
    with pytest.raises(InputError, match=message):
        Library().open(name)


def test_a_library_without_a_folder_opens_no_path(folder):
    with pytest.raises(InputError, match="there is no board"):
        Library(folder=None).open(str(folder / "bd07"))


def test_the_cache_goes_by_content_and_survives_damage():
    reads = []

    def read():
        reads.append(1)
        return Reading(board=Board(columns=3, rows=len(reads), levels={0: ["A1"]}))

    first = Reading(board=Board(columns=3, rows=1, levels={0: ["A1"]}))
    assert cached_board(b"one", read) == cached_board(b"one", read) == first
    assert cached_board(b"two", read).board.rows == 2
    for entry in (cache_dir() / "boards").iterdir():
        entry.write_text('{"columns": ')
    assert cached_board(b"one", read).board.rows == 3


def test_the_cache_of_pixels_goes_by_content_and_survives_damage():
    pictures = (Picture(np.full((2, 3), -number, np.int8), np.full((2, 3), number, np.uint8)) for number in (1, 2, 3))

    def last_pixel(content):
        return [int(array[1, 2]) for array in cached_picture(content, lambda: next(pictures))]

    assert [last_pixel(content) for content in (b"one", b"one", b"two")] == [[-1, 1], [-1, 1], [-2, 2]]
    for entry in (cache_dir() / "pictures").iterdir():
        entry.write_bytes(entry.read_bytes()[:-3])
    assert last_pixel(b"one") == [-3, 3]


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PLANNER_CACHE_DIR", str(tmp_path / "file"))
    assert cached_board(b"one", lambda: Reading(board=Board(columns=3, rows=1))).board.columns == 3


def test_an_upload_is_found_again_by_its_ticket_alone():
    content = farm().archive()
    assert kept_uploads([keep_upload("bd07", content), "../../secret", f"{'0' * 24}-gone"]) == {"bd07": content}


def test_the_samples_are_full_size_and_show_every_kind_of_terrain():
    boards = [Library().open(name).board for name in SAMPLES]
    buildings = [building for board in boards for building in board.buildings]
    assert {(board.columns, board.rows) for board in boards} == {(33, 10)}
    assert {kind for board in boards for kind in board.terrain} == set(Terrain) - {Terrain.OPEN}
    assert {kind for board in boards for kind in board.hexsides} == set(Barrier) - {Barrier.UNMODELLED}
    assert {kind for board in boards for kind in board.roads} == set(Road)
    assert all(any(getattr(b, feature) for b in buildings) for feature in ("stairs", "factory", "marketplace"))


@pytest.mark.parametrize("name", SAMPLES)
def test_all_dry_land_on_a_sample_can_be_reached(name):
    table = set_up(Scenario(boards=[name]))
    area = table.situation.map
    land = {area.name(hex) for hex, cell in area.cells.items() if cell.cover is not Terrain.WATER}
    assert land <= reach(table, "squad", "A5", turns=20).hexes.keys()


def test_all_that_is_missing_is_named_with_where_vasl_keeps_it(folder):
    changes = {"boards": {"7": {"overlays": ["o5 B2 B3", "wd3 D2 D3", "1 B2 B1"]}}}
    with pytest.raises(MissingError, match=r"board '4', board '1a', overlay 'o5', .*boards/overlays/ovrWD") as refusal:
        set_up(Scenario(boards=["4, NUL, 7", "1a:flip"], changes=changes), Library(boards_dir=folder))
    assert refusal.value.missing == (
        ("board", "4", "boards/bd04"),
        ("board", "1a", "boards/bd1a"),
        ("overlay", "o5", "boards/overlays/ovrO"),
        ("overlay", "wd3", "boards/overlays/ovrWD"),
        ("overlay", "1", "boards/overlays/ovr1"),
    )


def test_overlays_are_found_in_their_folder_or_among_the_uploads(folder):
    content = overlay_archive(o1a=OverlayPainter("B2"))
    (folder / "overlays").mkdir()
    (folder / "overlays" / "ovrO").write_bytes(content)
    assert Library(boards_dir=folder).overlay("o1") == content
    keep_upload("ovrO (1).zip", content)
    assert PageLibrary.of([]).overlay("o1") == content
    assert not any("ovr" in name for name in PageLibrary.of([]).names())
    with pytest.raises(InputError, match="ovrX: the archive holds no picture of an overlay"):
        keep_upload("ovrX", farm().archive())


def test_a_boards_folder_that_is_named_once_is_remembered(planner, tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards" / "bd07").write_bytes(farm().archive())
    assert planner("asl board 7")[0] == 2
    assert planner("asl board 7 --boards-dir", tmp_path)[0] == 0
    assert planner("asl board village --boards-dir", tmp_path / "wrong")[0] == 0
    assert planner("asl board 7")[0] == 0
    (tmp_path / "boards").rename(tmp_path / "moved")
    assert Library().names() == list(SAMPLES)
    assert "which holds no boards; name your VASL boards folder" in planner("asl board 7")[2]


def test_a_folder_without_boards_is_not_remembered(tmp_path):
    with pytest.raises(InputError, match="holds no VASL boards"):
        remember_folder(tmp_path)
    assert remembered_folder() is None


def test_the_stored_folder_opens_and_a_damaged_file_names_none():
    folder_file().write_bytes((Path(__file__).parents[3] / "stored" / "vasl-boards-1.json").read_bytes())
    assert remembered_folder() == Path("C:/Games/VASL/boards")
    folder_file().write_text('{"version": 1, "boards_fol')
    assert remembered_folder() is None
