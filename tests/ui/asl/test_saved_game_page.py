"""A game from VASL on the page, without a browser."""

import gc
import json
import os
import re
import shutil
from itertools import count

import pytest

from planner.asl.boards.folder import remembered_folder
from tests.planner.asl.saves.test_secrets import game
from tests.support.archives import farm
from tests.support.pages import press, send, words, work_of
from tests.support.saves import Save, SavedBoard, leader, marker, squad, weapon
from tests.ui.asl.test_page import drawing, page, scenario_of

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 1))
SMALL = {"board": "village", "shade": "0"}


def drop(app, content, name="game.vsav"):
    field = next(field for field in app.file_uploader if not field.proto.multiple_files)
    return field.set_value((name, content, "application/zip")).run()


def skirmish(board="village"):
    save = Save(SavedBoard(board))
    save.put("B2", squad("ru", "4-4-7"), weapon("ru", "LMG"), leader("ru"))
    save.put("E4", squad("fi", "6-4-8"), marker("Note"))
    return save


def held_bytes(root, wanted):
    """Whether anything that `root` leads to is or holds these bytes."""
    seen, waiting = set(), [root]
    while waiting:
        each = waiting.pop()
        if isinstance(each, bytes) and wanted in each:
            return True
        is_global = isinstance(each, dict) and "__builtins__" in each
        if id(each) not in seen and not (is_global or isinstance(each, type | type(gc))):
            seen.add(id(each))
            waiting += gc.get_referents(each)
    return False


@pytest.mark.parametrize("seed", range(SEEDS))
def test_saves_that_differ_only_in_secrets_give_the_same_pages_and_kept_files(seed, tmp_path, monkeypatch):
    def seen(save):
        folder, tickets = tmp_path / "data", count()
        shutil.rmtree(folder, ignore_errors=True)
        monkeypatch.setenv("PLANNER_DATA_DIR", str(folder))
        monkeypatch.setattr("planner.saved_work.secrets.token_hex", lambda size: f"{next(tickets):0{2 * size}x}")
        app, content, shown = page(**SMALL), save.content(), []
        for step in (
            lambda: drop(app, content),
            lambda: press(app, "Russian"),
            lambda: send(app, "hex", "I7"),
            lambda: press(app, "Undo"),
        ):
            step()
            controls = {key: control.shown for key, control in app.session_state["browser-tab"].controls.items()}
            shown.append((words(app), drawing(app), dict(app.query_params), controls))
        return shown, {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    first, second = game(seed, 2 * seed), game(seed, 2 * seed + 1)
    assert first.text() != second.text()
    pages, files = seen(first)
    assert (pages, files) == seen(second)
    assert pages[1][1].count(">?<") >= 4
    assert any(b"4-4-7 + MMG" in content for content in files.values())
    assert not re.search("password|hidden text|concealed text|chatted", f"{pages} {files}")


def test_the_save_is_held_only_until_a_side_is_chosen_and_changing_sides_takes_the_file_again():
    content = skirmish().content()
    app = drop(page(**SMALL), content)
    tab = app.session_state["browser-tab"]
    assert held_bytes(tab, content)
    press(app, "Russian")
    assert "The Russian side has 2 units on 1 board" in words(app)
    assert "Note in E4" in words(app)
    assert "Finnish" not in [button.label for button in app.button]
    assert not held_bytes(tab, content)
    assert [entry.at for entry in scenario_of(press(drop(app, content), "Finnish")).friends] == ["E4"]
    assert not held_bytes(press(drop(app, content), "Cancel").session_state["browser-tab"], content)


def test_a_damaged_save_is_refused_and_changes_nothing():
    content = skirmish().content()[:200]
    app = drop(page(**SMALL), content)
    assert "cut short" in words(app)
    assert work_of(app).address.lists == {"board": ["village"], "shade": ["0"]}
    assert not held_bytes(app.session_state["browser-tab"], content)


def test_a_missing_board_is_named_and_its_folder_is_asked_for_once(tmp_path):
    content = skirmish("77").content()
    (tmp_path / "bd77").write_bytes(farm().archive())
    app = press(drop(page(**SMALL), content), "Russian")
    assert "needs board 77 (boards/bd77)" in words(app)
    assert "holds no VASL boards" in words(app.text_input(key="folder-for-save").set_value(str(tmp_path.parent)).run())
    app.text_input(key="folder-for-save").set_value(f'"{tmp_path}"').run()
    assert (scenario_of(app).boards, remembered_folder()) == (("77",), tmp_path.resolve())
    assert scenario_of(press(drop(app, content), "Finnish")).friends[0].at == "E4"


def test_a_weather_marker_is_applied_only_by_a_click():
    save = skirmish()
    save.put((20, 20), marker("Deep Snow"))
    app = press(drop(page(**SMALL), save.content()), "Russian")
    assert scenario_of(app).weather == ()
    assert scenario_of(press(app, "Apply deep snow")).weather == ("deep-snow",)
    assert "Apply deep snow" not in [button.label for button in app.button]


def test_a_few_units_are_chosen_from_a_company_that_waits_at_one_edge():
    app = page("Off the map", **SMALL, scenario=json.dumps({"waiting": ["west=20 x 4-6-7, 9-1"]}))
    press(app, "Move these").multiselect(key="who-moves").set_value(["4-6-7 #7", "9-1"]).run()
    assert (scenario_of(app).stack, app.multiselect(key="who-moves").value) == ("4-6-7, 9-1", ["4-6-7 #7", "9-1"])


def test_units_off_the_boards_are_given_an_edge_and_come_on_there():
    app = page("Off the map", **SMALL, scenario=json.dumps({"waiting": ["2 x 4-6-7, 9-1"]}))
    app.multiselect(key="waiting-chosen").set_value(["4-6-7 #2", "9-1"]).run()
    press(app.selectbox(key="waiting-entry").set_value("west").run(), "Give them this entry")
    assert [(each.entry, each.stack) for each in scenario_of(app).waiting] == [(None, "4-6-7"), ("west", "4-6-7, 9-1")]
    send(press(app, "Move these"), "hex", "B5")
    assert "west to B5 takes 1 turn and 2 MF" in words(app)  # A5 and B5, on the road
    assert "9-1 is a leader" in words(app)
