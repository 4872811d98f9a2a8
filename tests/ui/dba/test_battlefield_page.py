"""The page's logic, without a browser."""

from pathlib import Path

import pytest

from planner.dba import read_battle
from tests.support.pages import open_page, press, send, words, work_of
from ui.views.address import packed
from ui.views.dba.address import table_in

STORED = Path(__file__).parents[2] / "stored"
HAMLET = {"features": "hamlet, wood, road", "seed": "3", "place_all": "true"}


def page(tab="Set-up", **query):
    return open_page("dba", {"dba-tab": tab}, **query)


def reloaded(app):
    return open_page("dba", **work_of(app).query)


def address(app):
    assert not app.exception
    return work_of(app).address


def table_of(app):
    """The table that the address holds."""
    return table_in(address(app).get("battle") or address(app)["rolled"])


def drag(app, part, east=0.0, north=0.0):
    return send(app, "dba-table", {"part": part, "east": east, "north": north, "turn": 0})


def switch(app, edition):
    return app.button_group(key="dba-edition").set_value(edition).run()


def tick(app, *parts):
    return next(pills for pills in app.button_group if pills.label == "Keep at the next roll").set_value(parts).run()


def to_print(app, monkeypatch, label="Print"):
    pages = []
    monkeypatch.setattr("ui.views.frame.channel", lambda tab, name, **data: pages.append(data.get("print")))
    press(app, label)
    (printed,) = filter(None, pages)
    return printed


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
        ({"armies": "abc"}, "damaged or cut short"),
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


def test_another_topography_puts_the_choice_aside_until_the_first_is_back():
    app = page(topography="forest", features="3 woods", seed="1")
    app.selectbox(key="dba-topography").set_value("dry").run()
    assert "Dry battlefield" in words(app)
    app.selectbox(key="dba-topography").set_value("hilly").run()
    app.selectbox(key="dba-topography").set_value("forest").run()
    assert address(app)["features"] == "3 woods"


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
    getattr(app, widget)(key=key).set_value(typed).run()
    for shown in (app, reloaded(app)):
        assert "did you mean 'marsh'?" in work_of(shown).refused[key]
        assert getattr(shown, widget)(key=key).value == typed
        assert "Forest battlefield" in words(shown)
        assert "out of date" in words(shown)


def test_a_box_that_cannot_supply_the_table_is_kept_and_so_is_the_last_table():
    app = page("My box", topography="forest")
    app.text_area(key="dba-box").set_value("wood 16 x 12").run()
    assert address(app)["box"] == "wood 16 x 12"
    assert "The box cannot supply" in words(app)
    assert "Forest battlefield" in words(app)


def test_a_link_carries_its_table_and_not_only_its_seed(monkeypatch):
    """OR-Tools may lay the same seed differently on a friend's computer."""
    app = press(page(topography="forest"), "Roll again")
    monkeypatch.setattr(
        "ui.views.dba.set_up.session._generated", lambda request: pytest.fail("the table was laid again")
    )
    assert words(open_page("dba", **address(app))) == words(app)


def test_looking_at_the_page_saves_nothing():
    app = open_page("dba")
    assert "Arable battlefield" in words(app)
    assert not work_of(app).query


def test_the_other_edition_and_back_keeps_the_kept_pieces_features_dice_and_size():
    app = page("Choose", features="hamlet, plough, wood, ...", size="80 cm", seed="5")
    press(tick(app, "feature-1"), "Roll the rest")
    app.text_input(key="dba-dice").set_value("1 2").run()
    before = dict(address(app))
    assert {"keep", "features", "dice", "size"} <= before.keys()
    assert "Put aside until you go back to DBA 3.0" in words(switch(app, "2.2"))
    assert table_of(app).edition == "2.2"
    assert dict(address(switch(reloaded(app), "3.0"))) == before | {"edition": "3.0"}


def test_the_other_edition_takes_the_choices_that_it_allows():
    app = press(
        tick(page(topography="forest", features="2 woods, marsh, ...", place_all="true"), "feature-1"), "Roll the rest"
    )
    kept = table_of(app).features[0]
    assert "Put aside" not in words(switch(app, "2.2"))
    assert address(app)["features"] == "2 woods, marsh, ..."
    assert table_of(app).features[0].shape == kept.shape


def test_what_is_changed_in_the_other_edition_stays_changed():
    app = switch(page("Choose", **HAMLET, size="18"), "2.2")
    app.text_input(key="dba-features").set_value("bua, 2 woods, ...").run()
    switch(app, "3.0")
    assert (address(app)["features"], address(app)["size"]) == ("bua, 2 woods, ...", "18")


@pytest.mark.parametrize("moved_meanwhile", [False, True])
def test_a_hamlet_is_a_hamlet_again_after_a_visit_to_the_other_edition(moved_meanwhile):
    app = drag(page(**HAMLET), "feature-1", 0.05)
    before = table_of(app)
    assert [feature.kind for feature in table_of(switch(app, "2.2")).features].count("bua") == 1
    if moved_meanwhile:
        drag(app, "feature-1", 0.05)
    after = table_of(switch(app, "3.0"))
    assert [feature.kind for feature in after.features] == [feature.kind for feature in before.features]
    assert after.features[1:] == before.features[1:]
    assert (after == before) is not moved_meanwhile


def test_the_rolls_know_of_a_move_that_was_made_in_the_other_edition():
    app = drag(page(topography="forest", features="3 woods", dice="1 2 3", seed="1"), "feature-2", 0.01)
    switch(drag(switch(app, "2.2"), "feature-1", north=-7.5), "3.0")
    assert "rolled 1, but moved by hand to quarter 4" in words(app)


def test_what_is_dragged_and_ticked_outlasts_a_reload_and_can_be_undone():
    app = tick(drag(page(**HAMLET), "feature-2", 0.25), "feature-2")
    dragged = table_of(app).features[1]
    app = press(reloaded(app), "Roll the rest")
    assert "Undo brings it back" in words(app)
    assert table_of(app).features[0].shape == dragged.shape
    assert table_of(press(app, "Undo")).features[1] == dragged
    assert "Roll the rest" in [button.label for button in app.button]


def test_print_gives_the_sheet_and_a_tournament_one_for_each_table(monkeypatch):
    app = page("Tournament", topography="forest")
    sheet = to_print(app, monkeypatch)
    assert (sheet.count("<svg"), "Set-up" in sheet) == (1, True)
    app.number_input(key="dba-tables").set_value(3)
    app = reloaded(press(app, "Make the tables"))
    assert to_print(app, monkeypatch, "Print them all").count("<svg") == 3
