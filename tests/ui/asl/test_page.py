"""The page's logic, without a browser."""

import json
from pathlib import Path

import pytest

from planner.asl import Scenario, read_scenario, set_up
from planner.asl.positions.new_boards import carried_over
from planner.asl.positions.terrain import newest_wins
from planner.files import validate
from tests.support.pages import open_page, press, send, words, work_of
from ui.views.asl.address import from_query, to_query

ROOT = Path(__file__).parents[3]


def page(tab=None, kept=None, **query):
    return open_page("asl", ({"tab": tab} if tab else {}) | (kept or {}), **query)


def drawing(app):
    """What the map is sent to draw over the boards."""
    sent = (json.loads(part.proto.json) for part in app.get("bidi_component"))
    return "".join(next(data["answer"] for data in sent if "answer" in data))


def scenario_of(app):
    return from_query(work_of(app).address.lists)


def test_the_address_holds_the_whole_scenario():
    scenario = read_scenario(ROOT / "tests" / "stored" / "scenario-1.yaml")
    assert from_query(to_query(scenario)) == scenario


def test_changes_follow_their_board_when_the_map_changes():
    scenario = Scenario(
        boards=["village"],
        changes={"hexes": {"G2": {"bypass": ["G1"]}}, "hexsides": {"A1/A2": "wall"}},
        smoke=["C5"],
        start="north",
        target="P4@1",
    )
    old, both, other = (
        set_up(Scenario(boards=rows)).situation.map for rows in (["village"], ["hills", "village:flip"], ["hills"])
    )
    fields, lost = carried_over(scenario, old, both)
    moved = validate(fields, Scenario)
    assert (lost, moved.start, moved.target, moved.smoke) == (0, "north", "village:P4@1", ("village:C5",))
    assert moved.changes.hexes["village:G2"].bypass == ("village:G1",)
    assert list(moved.changes.hexsides) == ["village:A2/village:A1"]
    fields, lost = carried_over(scenario, old, other)
    assert (lost, fields["target"], fields["smoke"]) == (3, "P4", [])


def test_the_page_opens_on_a_working_example():
    assert "H5 to W5 takes" in words(page())


def test_a_stack_is_built_from_menus():
    app = page(board="village", stack="squad", to="I5", **{"from": "I1"})
    app.multiselect(key="unit-0-loads").set_value(["HMG"]).run()
    assert "4 MF = 4 + 1 road − 1 portage" in words(app)
    press(app, "Add a leader")
    assert "7 MF = 4 + 2 leader + 1 road" in words(app)
    assert app.text_input(key="stack-text").value == "squad + HMG, leader"


def test_a_board_that_is_added_fits_its_neighbour(real_boards, monkeypatch):
    """After board 1 comes 1b, which has another size."""
    monkeypatch.setenv("PLANNER_BOARDS_DIR", str(real_boards))
    app = press(page("Boards", board="1"), "Add a board to the east")
    assert app.selectbox(key="board-0-1").value == "2"


@pytest.mark.parametrize("tab", ["Stack", "Route", "Off the map", "Boards", "Rules", "Hex"])
def test_every_tab_shows_beside_the_answer(tab):
    assert "H5 to W5 takes" in words(page(tab, {"picked-hex": "P4"}))


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"stack": "leader + 5pp"}, "never carries more than 2 PP"),
        ({"to": "Z99"}, "Z99 is off"),
        ({"board": str(ROOT / "tests" / "stored" / "board-1.yaml")}, "no board"),
        ({"turns": "many"}, "not a whole number"),
        ({"scenario": "{"}, "not valid YAML or JSON"),
    ],
)
def test_a_bad_address_gives_a_message(query, message):
    assert message in words(page(**query))


@pytest.mark.parametrize("tab", ["Stack", "Enemies", "Off the map", "Boards", "Rules", "Hex"])
def test_looking_changes_nothing_and_quotes_no_command(tab):
    app = page(tab, {"picked-hex": "P4"}).run()
    assert (work_of(app).address.lists, work_of(app).kept) == ({}, {"tab": tab, "picked-hex": "P4"})
    assert "--boards-dir" not in words(app) + words(page(board="77"))


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("start", "Z99", "Z99 is off"),
        ("start", "CC2", "is water"),
        ("target", "W5@3", "W5"),
        ("stack-text", "4-6-7 + tiger", "tiger"),
        ("stack-text", "leader + HMG", "never carries more than 2 PP"),
    ],
)
def test_a_slip_stays_in_its_field_beside_the_last_answer_and_outlasts_a_reload(key, text, message):
    app = page()
    app.text_input(key=key).set_value(text).run()
    for shown in (app, page(**app.query_params)):
        assert shown.text_input(key=key).value == text
        assert message in work_of(shown).refused[key]
        assert "H5 to W5 takes" in words(shown)
        assert "out of date" in words(shown)
        assert not work_of(shown).address


def test_a_click_on_the_map_mends_a_wrong_target():
    app = page()
    send(app.text_input(key="target").set_value("Z99").run(), "hex", "K7")
    assert (app.text_input(key="target").value, work_of(app).refused) == ("K7", {})


def test_each_wrong_end_of_an_address_can_be_mended_alone():
    app = page(board="village", to="Z99", **{"from": "Z98"})
    app.text_input(key="target").set_value("I5").run()
    assert "I1 to I5 takes" in words(app.text_input(key="start").set_value("I1").run())


def test_rubble_takes_the_place_of_a_building_and_its_floors():
    app = page("Hex", {"picked-hex": "P4"}, board="village", to="P4", stack="squad", advance="false", **{"from": "P5"})
    app.multiselect(key="hexes-P4-terrain").select("rubble").run()
    assert "P5 to P4 takes 1 turn and 3 MF" in words(app)
    assert app.multiselect(key="hexes-P4-terrain").value == ["rubble"]
    assert "Upper floors" not in [field.label for field in app.number_input]
    app.multiselect(key="hexes-P4-terrain").select("stone building").run()
    assert "P5 to P4 takes 1 turn and 2 MF" in words(app)
    assert app.number_input(key="hexes-P4-floors").value == 2


@pytest.mark.parametrize(
    ("held", "added", "left"),
    [
        (["grain"], "brush", ["brush"]),
        (["grain"], "gully", ["grain", "gully"]),
        (["woods", "stone building"], "marsh", ["marsh"]),
        (["stone building"], "woods", ["stone building", "woods"]),
        (["stone building"], "wooden building", ["wooden building"]),
        (["water"], "stone building", ["stone building"]),
    ],
)
def test_terrain_that_is_chosen_replaces_what_it_cannot_share_a_hex_with(held, added, left):
    assert newest_wins([*held, added], held) == left


def test_print_gives_the_drawing_with_the_steps():
    sent = (json.loads(part.proto.json) for part in press(page(), "Print").get("bidi_component"))
    sheet = next(data["print"] for data in sent if "print" in data)
    assert all(part in sheet for part in ("H5 to W5 takes", "<svg", 'class="route"', "dirt road (A4.132)"))
