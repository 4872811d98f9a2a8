"""Boards that are uploaded to the page."""

import hashlib
import shutil

import pytest

from planner.asl.boards.cache import cache_dir
from tests.support.pages import press, words, work_of
from tests.ui.asl.test_page import page

OPEN = b"columns: 5\nrows: 5\n"
WOODED = OPEN + b"terrain: {woods: [B3]}\n"
SCENARIO = ("mine.yaml", b"boards: [farm]\nfrom: B2\nto: B3\n")


@pytest.fixture(autouse=True)
def _no_uploads(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANNER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PLANNER_CACHE_DIR", str(tmp_path / "cache"))


def upload(app, *files):
    """A scenario goes to the field that opens games, and boards to that under Boards."""
    given = [(name, content, "text/plain") for name, content in files]
    field = next(field for field in app.file_uploader if field.proto.multiple_files == (files != (SCENARIO,)))
    return field.set_value(given if field.proto.multiple_files else given[0]).run()


def test_a_scenario_finds_a_board_that_was_uploaded_in_another_tab_though_the_cache_is_gone():
    assert "no board 'farm'; upload it" in words(upload(page("Stack"), SCENARIO))
    upload(page("Boards"), ("farm.yaml", WOODED))
    shutil.rmtree(cache_dir())
    assert "B2 to B3 takes 1 turn and 2 MF" in words(upload(page("Stack"), SCENARIO))
    assert page("Boards").selectbox(key="board-0-0").options == ["village", "hills", "town", "farm"]


def test_a_later_upload_of_the_same_name_leaves_earlier_work_alone():
    upload(page("Boards"), ("farm.yaml", WOODED))
    earlier = upload(page("Stack"), SCENARIO)
    upload(page("Boards"), ("farm.yaml", OPEN), ("village.yaml", OPEN))
    assert "1 turn and 2 MF" in words(earlier.run())
    assert "1 turn and 1 MF" in words(upload(page("Stack"), SCENARIO))
    assert "H5 to W5 takes" in words(page("Stack"))


def test_a_ticket_of_the_first_release_is_found_in_the_cache():
    digest = hashlib.sha256(WOODED).hexdigest()[:24]
    (cache_dir() / "uploads").mkdir(parents=True)
    (cache_dir() / "uploads" / digest).write_bytes(WOODED)
    assert "1 turn and 2 MF" in words(page(board="farm", upload=f"{digest}-farm.yaml", to="B3", **{"from": "B2"}))


def test_one_bad_file_does_not_lose_the_others():
    app = upload(page("Boards"), ("one.yaml", OPEN), ("bad.yaml", b"columns: many"), ("two.yaml", WOODED))
    assert "bad.yaml" in words(app)
    assert work_of(app).address.get_all("board") == ["one", "two"]
    assert "H5 to W5 takes" in words(press(app, "Undo"))


def test_the_boards_that_an_address_lacks_are_uploaded_one_at_a_time():
    app = upload(page(board=["one", "two"], to="one:B3", **{"from": "one:B2"}), ("one.yaml", WOODED))
    assert "no board 'two'" in words(app)
    assert "takes 1 turn and 2 MF" in words(upload(app, ("two.yaml", OPEN)))


def test_a_scenario_that_sends_stacks_opens_as_a_plan():
    content = b"boards: [village]\nfriends: [I6=4-6-7]\nstacks: [I6=J6]\n"
    app = page("Stack")
    field = next(field for field in app.file_uploader if not field.proto.multiple_files)
    assert "The force arrives in 1 turn" in words(field.set_value(("mine.yaml", content, "text/plain")).run())
