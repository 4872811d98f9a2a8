"""The plan page, without a browser."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from planner.asl import PlanScenario, plan
from tests.planner.asl.force.forces import AMPLE_S, table, unit, weapon
from tests.support.asl_page import press, words
from ui.views.asl.address import from_query, to_query
from ui.views.asl.plan.orders_panel import printable
from ui.views.asl.plan.state import clicked, edited

FORCE = {
    "units": [unit("Able", "squad", "I6", "L6"), unit("Sgt", "leader", "I6")],
    "weapons": [weapon("LMG", 1, "I6", "L6")],
}
SCENARIO = PlanScenario(boards=["village"], **FORCE)


def page(tab=None, force=FORCE, **query):
    app = AppTest.from_string("from ui.views.asl.plan.page import show_plan\nshow_plan()", default_timeout=120)
    app.query_params.update({"board": "village", "plan": json.dumps(force), "seconds": "600"} | query)
    if tab:
        app.session_state["tab"] = tab
    return app.run()


def drawing(app):
    return json.loads(app.get("bidi_component")[0].proto.json)["answer"]


def test_the_slider_shows_one_turn_with_its_reasons():
    app = page()
    assert "The force arrives in 1 turn, with no CX and 3 MF in all." in words(app)
    assert "Able: 4 MF (A4.11)" not in words(app)
    app.select_slider[0].set_value("Turn 1").run()
    assert "Able: 4 MF (A4.11)" in words(app)
    assert "A: Able + LMG" in drawing(app)
    assert "A: Able + LMG" in drawing(page(turn="1"))


def test_a_hex_off_the_board_leaves_the_tables_to_mend_it():
    app = page(force={"units": [unit("Able", "squad", "ZZ9", "L6")]})
    assert "Unit 'Able': at: ZZ9 is off" in words(app)
    assert press(app, "Add a weapon").dataframe[1].value["name"].tolist() == ["LMG"]


def test_the_force_keeps_its_hexes_when_a_board_is_added():
    app = press(page("Boards"), "Add a row to the south")
    assert "From village:I6: village:J" in words(app)


def test_safety_first_sets_a_limit_on_turns():
    app = page("Enemies", FORCE | {"enemies": ["I1=4-6-7"]})
    app.session_state["tab"] = "Enemies"
    app.toggle(key="plan-safest").set_value(True).run()
    assert (app.query_params["safest"], app.query_params["turns"]) in [("true", "4"), (["true"], ["4"])]
    assert "The chance that no unit is hit" in words(app)


def test_the_address_holds_the_scenario():
    asked = PlanScenario(boards=["village"], rules="sk", turns=3, enemies=["I1"], safest=True, **FORCE)
    assert from_query(to_query(asked)) == asked


@pytest.mark.parametrize(
    ("mode", "name", "at", "to"),
    [
        ("Target", "M5", "I6", ["M5"]),
        ("Another target", "M5", "I6", ["L6", "M5"]),
        ("Another target", "L6", "I6", []),
        ("Start", "M5", "M5", ("L6",)),
    ],
)
def test_a_click_is_for_the_chosen_entries(mode, name, at, to):
    lists = clicked(SCENARIO, [0, 2], mode, name)
    assert [(row["at"], row["to"]) for row in (*lists["force"], *lists["weapons"])] == [(at, to), ("I6", ()), (at, to)]


def test_edits_in_a_table():
    edits = {"edited_rows": {"1": {"at": "B2"}}, "deleted_rows": [0], "added_rows": [{"name": "New", "at": None}]}
    rows = edited([{"name": "A", "at": "A1"}, {"name": "B", "at": "A1"}], edits, {"name": "", "at": "A1"})
    assert rows == [{"name": "B", "at": "B2"}, {"name": "New", "at": "A1"}]


def test_the_printed_orders_keep_names_as_text():
    game, scenario = table(units=[unit("<script>", "squad", "A1", "A3")])
    html = printable(game, plan(game, scenario, time_limit_s=AMPLE_S))
    assert "Stack A: &lt;script&gt;" in html
    assert "<script>" not in html
