"""Picking stacks and changing the position on the page, without a browser."""

import json

from tests.support.pages import open_page, press, send, words
from tests.ui.asl.test_page import drawing, page, scenario_of

FRIENDS = ["I6=4-6-7 + HMG, 9-1", "I2=2 squads"]


def position(tab=None, kept=None, friends=FRIENDS, counters=(), **query):
    table = json.dumps({"friends": friends, "counters": counters})
    return page(tab, kept, board="village", shade="0", advance="false", scenario=table, **query)


def stacks(app):
    return {entry.at: entry.stack for entry in scenario_of(app).friends}


def ask(app, question):
    return app.selectbox(key="move").set_value(question).run()


def test_a_click_picks_a_stack_and_a_unit_can_stay_behind():
    app = send(send(position(), "hex", "I6"), "hex", "J6")
    assert "I6 to J6 takes 1 turn and 1 MF" in words(app)
    assert "2 leader" in words(app)
    app.checkbox(key="unit-1-moves").uncheck().run()
    assert "4 MF = 4 + 1 road − 1 portage" in words(app)
    assert stacks(app)["I6"] == "4-6-7 + HMG, 9-1"
    assert "At least one unit must move" in words(app.checkbox(key="unit-0-moves").uncheck().run())


def test_the_same_unit_stays_behind_when_another_becomes_two():
    app = position(to="J6", **{"from": "I6"})
    app.checkbox(key="unit-1-moves").uncheck().run()
    send(app, "unit-0-unit", "2 x 4-6-7")
    assert [app.checkbox(key=f"unit-{index}-moves").value for index in (0, 1, 2)] == [True, True, False]


def test_of_two_units_that_are_alike_the_one_that_was_unticked_stays_behind():
    app = position(to="I3", **{"from": "I2"})
    app.checkbox(key="unit-0-moves").uncheck().run()
    assert [app.checkbox(key=f"unit-{index}-moves").value for index in (0, 1)] == [False, True]
    assert (scenario_of(app).stack, stacks(app)["I2"]) == ("4-6-7", "2 x 4-6-7")


def test_a_unit_of_the_picked_stack_is_corrected_in_the_position():
    app = position(to="J6", **{"from": "I6"})
    app.multiselect(key="unit-1-states").set_value(["pinned"]).run()
    assert stacks(app)["I6"] == "4-6-7 + HMG, pinned 9-1"
    assert "Left behind in I6: 9-1 is pinned" in words(app)


def test_a_hex_of_the_players_own_can_be_the_target():
    app = send(position(**{"from": "I6"}), "hex", "I2")
    assert scenario_of(app).start == "I2"
    assert "I6 to I2 takes" in words(press(app, "Send the stack that I picked before to this hex"))


def test_several_targets_and_an_exit():
    app = position("Route", {"click-mode": "Another target"}, to="I6", **{"from": "I2"})
    assert "I2 to I3 takes 1 turn and 1 MF" in words(send(app, "hex", "I3"))
    assert drawing(app).count('class="target"') == 2 * 2  # each ring has a casing
    assert scenario_of(send(app, "hex", "I3")).target == "I6"
    app.selectbox(key="exit").set_value("north").run()
    assert "I2 to the exit on the north edge takes 1 turn and 2 MF" in words(app)  # I1, and the hex beyond


def test_counters_are_added_corrected_moved_and_taken_away():
    app = position("Hex", {"picked-hex": "I6"}, friends=["I6=entrenched 4-6-7, 9-1"], counters=["I6=foxhole 1"])
    app.selectbox(key="add-counter").set_value("roadblock towards J6").run()
    app.text_input(key="counter-I6-0-counter").set_value("trench").run()
    assert [(each.at, each.counter) for each in scenario_of(app).counters] == [("I6", "trench"), ("I6/J6", "roadblock")]
    app.multiselect(key="carried-counters").set_value(["trench", "9-1", "roadblock"]).run()
    send(app, "hex", "I4")
    assert [(each.at, each.counter) for each in scenario_of(app).counters] == [("I4", "trench"), ("I4/J4", "roadblock")]
    assert stacks(app) == {"I6": "4-6-7", "I4": "9-1"}
    press(press(app, "All"), "Take them away")
    assert (stacks(app), scenario_of(app).counters) == ({"I6": "4-6-7"}, ())


def test_a_board_is_cropped_and_its_terrain_changed():
    app = position("Boards", {"board-changes": True}, friends=[], to="H4", **{"from": "H5"})
    assert "H5 to H4 takes 1 turn and 1½ MF" in words(app)
    app.text_input(key="terrain-of-village").set_value("grain to brush").run()
    assert "H5 to H4 takes 1 turn and 2 MF" in words(app)
    app.text_input(key="crop-0-0").set_value("a-p").run()
    assert scenario_of(app).boards == ("village:A-P",)
    assert "H5 to H4 takes 1 turn and 2 MF" in words(app)
    assert "no overlay 'o5'" in words(app.text_input(key="overlays-of-village").set_value("o5 H4 G4").run())


def test_a_force_is_picked_on_the_same_position_with_no_typing():
    app = ask(position(to="K7", seconds="600", **{"from": "I6"}), "force")
    for name in ("I6", "J6", "I2", "I3"):
        send(app, "hex", name)
    assert "The force arrives in 1 turn, with no CX and 4 MF in all" in words(app)  # four units, one road hex each
    assert "3 MF in all" in words(app.multiselect(key="stay-I6").set_value(["9-1"]).run())
    assert "I6 to K7 takes" in words(ask(app, "route"))
    assert stacks(app) == {"I6": "4-6-7 + HMG, 9-1", "I2": "2 squads"}
    assert [(each.at, each.to) for each in scenario_of(ask(app, "force")).stacks] == [("I6", ("J6",)), ("I2", ("I3",))]


def test_a_typed_force_is_among_the_friends_for_a_route_and_comes_back_as_it_was():
    force = {"units": [{"name": "Able", "at": "I6", "to": "J6"}], "weapons": [{"name": "LMG", "at": "I6"}]}
    app = open_page("plan", board="village", shade="0", plan=json.dumps(force))
    before = scenario_of(app)
    assert stacks(ask(app, "route")) == {"I6": "squad + LMG"}
    assert scenario_of(ask(app, "force")) == before
