"""Enemies, sight and the special moves on the page, without a browser."""

import json

from tests.support.pages import open_page, press, send, words, work_of
from tests.ui.asl.test_page import drawing


def fire_page(**query):
    enemies = json.dumps({"enemies": [{"at": "I1", "stack": "4-6-7"}]})
    return open_page(
        "asl",
        {"tab": "Enemies"},
        board="village",
        to="I4",
        scenario=enemies,
        **{"from": "I6", "stack": "squad"} | query,
    )


def test_the_page_offers_the_trade_off_and_keeps_the_choice_in_the_address():
    app = fire_page(safest="true")
    assert "The safest way from I6 to I4" in words(app)
    assert "takes 1 turn" not in words(app)
    app.pills(key="trade-off").set_value(1).run()
    assert "takes 1 turn" in words(app)
    assert "takes 1 turn" in words(fire_page(safest="true", within=app.query_params["within"]))


def test_enemies_are_changed_and_taken_away_on_the_page():
    app = fire_page()
    app.text_input(key="enemy-at-I1").set_value("8-3-8 + HMG").run()
    assert "8-3-8 8 FP to range 3, HMG 7 FP to range 16" in words(app)
    assert "unit" in words(app.text_input(key="enemy-at-I1").set_value("<b>tiger</b>").run())
    assert "Enemies read as" not in words(press(app, "Remove"))


def test_the_page_shows_a_line_of_sight():
    app = fire_page()
    app.selectbox(key="move").set_value("sight").run()
    assert "I6 sees I4 at range 2: clear." in words(app)


def test_a_wrong_enemy_stays_in_its_field_until_it_is_taken_away():
    app = fire_page()
    app.text_input(key="enemy-at-I1").set_value("4-6-7 + tiger").run()
    assert app.text_input(key="enemy-at-I1").value == "4-6-7 + tiger"
    assert "tiger" in work_of(app).refused["enemy-at-I1"]
    assert "in I1, 4-6-7" in words(app)
    assert "out of date" not in words(press(app, "Remove"))


def test_an_enemy_that_is_edited_keeps_its_place_in_the_list():
    app = fire_page()
    send(press(app, "Place enemies on the map"), "hex", "K1")
    app.text_input(key="enemy-at-I1").set_value("8-3-8").run()
    assert [field.value for field in app.text_input if field.label == "Enemy units"] == ["8-3-8", "4-6-7"]


def test_an_enemy_on_the_start_is_drawn_beside_the_last_answer():
    app = send(press(fire_page(), "Place enemies on the map"), "hex", "I6")
    assert "I6 to I4 takes" in words(app)
    assert "out of date. The start: I6 holds an enemy" in words(app)
    assert drawing(app).count('class="enemy"') == 2


def test_a_special_move_and_back_keeps_the_target():
    app = fire_page()
    assert "From I6, assault movement reaches" in words(app.selectbox(key="move").set_value("assault").run())
    assert "I6 to I4 takes" in words(app.selectbox(key="move").set_value("route").run())


def test_a_rout_shows_where_it_is_interdicted_and_no_odds_of_moving_fire():
    app = fire_page()
    assert "%" in drawing(app)
    app.selectbox(key="move").set_value("rout").run()
    assert 'class="interdiction"' in drawing(app)
    assert "%" not in drawing(app)
    assert "chance of moving in" not in words(app)


def test_a_human_wave_asks_for_its_hexes_names_its_units_and_lets_any_be_taken_away():
    app = fire_page(stack="2 squads, 8-0")
    app.selectbox(key="move").set_value("human-wave").run()
    assert "Click each hex of the wave" in words(app)
    assert "target" not in words(app)
    for name in ("H3", "I4", "J3", "K4"):
        send(app, "hex", name)
    assert (drawing(app).count(">2×4-6-7<"), drawing(app).count(">8-0<")) == (4, 4)
    send(app, "hex", "K4")
    assert "The units in H3, I4 and J3 may make a Human Wave at I1" in words(app)
    assert "out of date" not in words(app)
    assert work_of(app).address["from"] == "I6"
