"""The page's logic, without a browser."""

from html import unescape
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from planner.dba import read_battle
from ui.views.address import packed
from ui.views.dba.address import table_in

STORED = Path(__file__).parents[2] / "stored"


def page(tab="Set-up", **query):
    app = AppTest.from_string("from ui.views.dba.page import show_dba; show_dba()", default_timeout=60)
    app.query_params.update(query)
    app.session_state["dba-tab"] = tab
    return app.run()


def words(app):
    assert not app.exception
    return unescape(" ".join(element.proto.body for element in app.get("html")))


def test_the_address_holds_a_whole_table():
    battle = read_battle(STORED / "battle-1.yaml")
    assert table_in(packed(battle)) == battle
    assert "Difficult hill 'Beacon'" in words(page(battle=packed(battle)))


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"topography": "moon"}, "unknown topography 'moon'"),
        ({"battle": "abc"}, "damaged or cut short"),
        ({"keep": "%%"}, "damaged or cut short"),
        ({"unit": "yards"}, "nknown unit"),
        ({"features": "city, oasis, road"}, "Arable terrain has no oasis"),
        ({"box": "wood 16 x 12"}, "The box cannot supply"),
    ],
)
def test_a_question_with_no_answer_gets_a_message(query, message):
    assert message in words(page(**query))


def test_a_bad_setting_is_refused_and_the_table_stays():
    app = page("Choose", topography="forest", features="3 woods", place_all="true", seed="1")
    app.text_input(key="dba-size").set_value("12").run()
    assert "the board is 12 BW square" in words(app)
    assert "Forest battlefield: wood ×3." in words(app)


def test_another_topography_forgets_the_choice():
    app = page(topography="forest", features="3 woods", seed="1")
    app.selectbox(key="dba-topography").set_value("dry").run()
    assert "Dry battlefield" in words(app)


def test_the_box_is_judged_and_used():
    text = words(page("My box", topography="forest", place_all="true", box="3 woods 16 x 12\nmarsh 40 x 30"))
    assert "Forest battlefield: wood ×3." in text
    assert "3 of 4 pieces" in text


def test_an_own_table_stays_when_the_edition_changes():
    app = page(battle=packed(read_battle(STORED / "battle-1.yaml")))
    app.button_group(key="dba-edition").set_value("2.2").run()
    assert "Not legal in DBA 2.2" in words(app)
    assert "Steep hill 'Beacon'" in words(app)


@pytest.mark.parametrize(
    ("tab", "widget", "key", "typed"),
    [
        ("My box", "text_area", "dba-box", "3 woods 16 x 12\nmarhs 16 x 12"),
        ("Choose", "text_input", "dba-features", "wood, marhs"),
    ],
)
def test_a_slip_does_not_cost_what_was_typed(tab, widget, key, typed):
    app = page(tab, topography="forest")
    getattr(app, widget)(key=key).set_value(typed)
    app.session_state["dba-tab"] = tab
    app.run()
    assert "did you mean 'marsh'?" in words(app)
    assert getattr(app, widget)(key=key).value == typed


def test_a_link_carries_its_table_and_not_only_its_seed(monkeypatch):
    """OR-Tools may lay the same seed differently on a friend's computer."""
    app = page(topography="forest")
    next(button for button in app.button if button.label == "Roll again").click().run()
    link = dict(app.query_params)
    monkeypatch.setattr("ui.views.dba.session._generated", lambda request: pytest.fail("the table was laid again"))
    assert words(page(**link)) == words(app)
