"""The best odds on the page, without a browser."""

import json

from planner.asl import Scenario, reach, route, set_up
from planner.asl.routes.drawn import drawn_route
from planner.progress import Progress
from rules.prose import percent
from tests.support.pages import press, send, words
from tests.ui.asl.test_page import drawing, page, scenario_of
from ui.views.asl.route.answering import Asked, answer
from ui.words.asl.odds import comparison

ENEMIES = ["I1=4-6-7"]
QUESTION = {"from": "I6", "to": "I4", "stack": "squad", "turns": "2"}


def under_fire(tab=None, **query):
    return page(tab, board="village", scenario=json.dumps({"enemies": ENEMIES}), best_odds="true", **QUESTION | query)


def test_the_first_enemy_makes_the_best_odds_the_first_choice():
    app = page(None, {"click-mode": "Enemy"}, board="village", **QUESTION)
    assert app.selectbox(key="move").options[0] == "Quickest route"
    assert "The best odds from I6 to I4" in words(send(app, "hex", "I1"))
    assert app.selectbox(key="move").options[:3] == ["Best odds", "Quickest route", "Least exposure"]
    assert "I6 to I4 takes 1 turn" in words(app.selectbox(key="move").set_value("route").run())
    assert "The best odds from I6 to I4" in words(press(app, "Find the best odds"))
    assert not scenario_of(send(app, "hex", "I1")).best_odds


def test_the_page_shows_what_time_buys_and_shades_each_hex_by_its_chance():
    game, app = set_up(Scenario(boards=["village"], enemies=ENEMIES)), under_fire()
    hurried, patient = (route(game, "squad", "I6", "I4", turns=turns, best_odds=True) for turns in (1, 2))
    assert hurried.arrives < patient.arrives
    assert patient.summary in words(app)
    assert app.pills(key="trade-off").label == "What time buys"
    assert "What time buys:" not in words(app)
    app.pills(key="trade-off").set_value(1).run()
    assert hurried.summary in words(app)
    assert "No other number of turns" not in words(app)
    assert f">{percent(reach(game, 'squad', 'I6', best_odds=True).arrives['I2'])}<" in drawing(app)


def test_a_safe_detour_is_not_called_as_good_as_the_straight_way():
    game = set_up(Scenario(boards=["village"]))
    detour = drawn_route(game, "4-6-7", ("H5", "H3", "J5"), turns=3, advance=True, cx=True)
    said = comparison(detour, route(game, "4-6-7", "H5", "J5"))
    assert said.startswith("Both routes have a chance of 100% in 1 turn.")
    assert said.endswith("and ours 2 MF with no CX.")  # two hexes of open ground


def test_a_route_of_ones_own_is_compared_with_ours_and_outlasts_a_reload():
    app = send(press(under_fire("Route", turns="1"), "Draw my own route"), "hex", "I5")
    assert "Your route" in words(app)
    for shown in (send(send(app, "hex", "I5"), "hex", "J3"), page(**app.query_params)):
        assert "Your route has a chance of" in words(shown)
        assert 'class="own"' in drawing(shown)
    assert "Your route" not in words(press(app, "Rub it out"))


def test_an_answer_that_a_stop_cut_short_is_labelled_and_not_kept():
    scenario = Scenario(boards=["village"], enemies=ENEMIES, start="I7", target="I3", safest=True, turns=3)
    asked, progress = Asked(set_up(scenario), scenario, 0, None, None), Progress()
    progress.stop()
    stopped = answer(asked, progress)
    assert (stopped.was_stopped, stopped.explained.optimal) == (True, False)
    assert answer(asked, Progress()).explained.optimal
