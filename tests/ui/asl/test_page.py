"""The page's logic, without a browser."""

import pytest

from planner.asl import Scenario, read_scenario, set_up
from planner.asl.scenario_edits import carried_over
from planner.files import validate
from tests.support.asl_page import ROOT, page, press, words
from ui.views.asl.address import from_query, to_query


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


@pytest.mark.parametrize("tab", ["Stack", "Boards", "Rules", "Hex", "Save"])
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
