"""The plan page, without a browser."""

import json

import pytest

from planner.asl import PlanScenario, plan, set_up
from tests.planner.asl.force.forces import AMPLE_S, table, unit, weapon
from tests.support.pages import open_page, press, send, words, work_of
from ui.draw.asl.plan import draw_plan, draw_plan_sheet
from ui.views.asl.address import from_query, to_query
from ui.views.asl.plan.orders_panel import printable
from ui.views.asl.plan.state import clicked

FORCE = {
    "units": [unit("Able", "squad", "I6", "L6"), unit("Sgt", "leader", "I6")],
    "weapons": [weapon("LMG", 1, "I6", "L6")],
}
SCENARIO = PlanScenario(boards=["village"], **FORCE)


def page(tab=None, force=FORCE, **query):
    query = {"board": "village", "plan": json.dumps(force), "seconds": "600"} | query
    return open_page("plan", {"tab": tab} if tab else None, **query)


def drawing(app):
    sent = (json.loads(component.proto.json) for component in app.get("bidi_component"))
    return next(data["answer"] for data in sent if "answer" in data)


def table_of(app, field):
    return app.session_state["browser-tab"].controls[f"plan-{field}"].shown


def scenario_of(app):
    return from_query(work_of(app).address.lists)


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
    assert "The force arrives" in words(send(app, "plan-force", [{"name": "Able", "at": "I6", "to": "L6"}]))
    assert table_of(send(app, "plan-weapons", [{"name": "LMG", "at": "I6"}]), "weapons") == [
        {"name": "LMG", "at": "I6"}
    ]


def test_a_weight_that_is_not_usual_for_the_nation_stays_in_the_table():
    weapons = [{"name": "MMG", "pp": pp, "at": "I6"} for pp in (3, 5)]  # a German one weighs 3 PP, and a Russian 5
    app = page(force={"units": [unit("Able", "squad", "I6", "L6")], "weapons": weapons, "nation": "russian"})
    assert [row.get("pp") for row in table_of(app, "weapons")] == ["3", None]


def test_the_sheet_of_one_turn_does_not_leave_a_picked_stack_at_its_start():
    asked = PlanScenario(boards=["village"], friends=["H5=4-6-7"], stacks=["H5=J5"])
    game = set_up(asked)
    answer = plan(game, asked)
    assert 'class="friend"' in draw_plan_sheet(game, answer, None, asked)
    assert 'class="friend"' not in draw_plan_sheet(game, answer, 1, asked)


def test_the_force_keeps_its_hexes_when_a_board_is_added():
    app = press(page("Boards"), "Add a row to the south")
    assert "From village:I6: village:J" in words(app)


def test_safety_first_sets_a_limit_on_turns():
    app = page("Enemies", FORCE | {"enemies": ["I1=4-6-7"]})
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
        ("Another target", "l6", "I6", []),
        ("Start", "M5", "M5", ("L6",)),
    ],
)
def test_a_click_is_for_the_chosen_entries(mode, name, at, to):
    lists = clicked(set_up(SCENARIO).situation.map, SCENARIO, [0, 2], mode, name)
    assert [(row["at"], row["to"]) for row in (*lists["force"], *lists["weapons"])] == [(at, to), ("I6", ()), (at, to)]


@pytest.mark.parametrize("turns", [None, 3, 4])
def test_safety_first_and_back_leaves_the_turn_limit_as_it_was(turns):
    app = page("Enemies", FORCE | {"enemies": ["I1=4-6-7"], "turns": turns})
    for is_on in (True, False):
        app.toggle(key="plan-safest").set_value(is_on).run()
    assert (scenario_of(app).safest, scenario_of(app).turns) == (False, turns)


def test_edits_in_a_table():
    app = send(page(), "plan-force", [{"name": "Sgt", "unit": "leader", "at": "I5"}, {}, {"name": "New"}])
    assert [(each.name, each.at) for each in scenario_of(app).force] == [("Sgt", "I5"), ("New", "I5")]


def test_a_wrong_row_stays_in_the_table_and_the_last_plan_stays_on_the_screen():
    app = page()
    rows = [*table_of(app, "force"), {"name": "Baker", "unit": "4-6"}]
    send(app, "plan-force", rows)
    assert work_of(app).drafts["plan-force"].value == rows
    assert all(part in words(app) for part in ("3 MF in all", "out of date", "'Baker'"))


def test_a_force_can_be_started_from_nothing():
    app = press(page(), "Start an empty force")
    assert (table_of(app, "force"), table_of(app, "weapons")) == ([], [])
    assert "Type your units" in words(app)
    assert "1 MF in all" in words(send(app, "plan-force", [{"name": "Able", "at": "I6", "to": "J6"}]))


def test_a_renamed_weapon_weighs_what_its_new_name_says():
    app = page(force=FORCE | {"weapons": [weapon("HMG", 4, "I6", "L6")]})
    send(app, "plan-weapons", [table_of(app, "weapons")[0] | {"name": "LMG"}])
    assert [(each.name, each.pp) for each in scenario_of(app).weapons] == [("LMG", None)]
    assert "1 PP" in words(app)


def test_deleting_the_chosen_unit_chooses_no_other():
    app = page()
    send(app, "plan-force", table_of(app, "force")[1:])
    assert "First choose the units" in words(send(app, "hex", "M5"))
    assert scenario_of(app).force[0].to == ()


def test_the_chosen_unit_stays_chosen_under_a_new_name():
    app = page()
    first, second = table_of(app, "force")
    send(send(app, "plan-force", [first | {"name": "Ace"}, second]), "hex", "K6")
    assert [(each.name, each.to) for each in scenario_of(app).force] == [("Ace", ("K6",)), ("Sgt", ())]


def test_a_stack_that_fans_out_is_drawn_with_its_advance_and_both_ends():
    """With the leader the squad reaches A7 for 6 MF. He stays there, and the squad advances to A8."""
    units = [unit("Able", "squad", "A1", "A8"), unit("Sgt", "leader", "A1", "A7")]
    game, scenario = table(units=units, cx=False)
    answer = plan(game, scenario, time_limit_s=AMPLE_S)
    assert len(answer.plan) == 1
    assert draw_plan(game, answer, 1).count(">adv<") == 1
    assert draw_plan(game, answer).count(">A1<") == 2


def test_the_printed_orders_keep_names_as_text():
    game, scenario = table(units=[unit("<script>", "squad", "A1", "A3")])
    html = printable(game, plan(game, scenario, time_limit_s=AMPLE_S))
    assert "Stack A: &lt;script&gt;" in html
    assert "<script>" not in html
