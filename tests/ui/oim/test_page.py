"""The page's logic, without a browser."""

from html import unescape
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from planner.files import validate
from planner.files.csv_files import Row
from planner.oim import Outlook, read_army, read_outlook
from ui.views.oim.address import PageState, from_address, to_address
from ui.views.oim.outlook_panels import with_tasks
from ui.views.oim.tables import edited_rows

STORED = Path(__file__).parents[2] / "stored"
SCRIPT = """
from rules.errors import collected_notes
from ui.draw.html import notice
from ui.views.oim.page import show_oim
from ui.views.text import show

with collected_notes() as notes:
    show_oim()
show(map(notice, notes))
"""
ARMY = read_army(STORED / "oim-army-1.yaml")


@pytest.fixture(autouse=True)
def _no_second_thoughts(monkeypatch):
    """They take most of the time, and the browser test shows them."""
    monkeypatch.setattr("ui.views.oim.split_view.reconsider", lambda _, answer, progress: answer)


def page(view="split", address=None, **desk):
    app = AppTest.from_string(SCRIPT, default_timeout=60)
    app.query_params.update(view=view, q=address or to_address(PageState(**desk)))
    return app.run()


def words(app):
    assert not app.exception
    return unescape(" ".join(element.proto.body for element in app.get("html")))


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def desk_of(app):
    address = app.query_params["q"]
    return from_address(address if isinstance(address, str) else address[0])


def test_the_address_holds_everything():
    desk = PageState(
        side="none", outlook=read_outlook(STORED / "oim-split-1.yaml"), armies={"crown": ARMY}, game={"ps": 9}
    )
    assert from_address(to_address(desk)) == desk


def test_a_stored_address_opens():
    desk = from_address((STORED / "oim-address-1.txt").read_text().strip())
    assert (desk.side, desk.outlook.ps, desk.game.take, desk.armies["crown"]) == ("muscovy", 50, ("Golova",), ARMY)


@pytest.mark.parametrize("address", ["%%%", "ż", to_address(PageState(armies={"crown": ARMY}))[:-40]])
def test_a_damaged_address_offers_a_fresh_start(address):
    app = page(address=address)
    assert "This address is damaged" in words(app)
    assert "8.72 PK" in words(press(app, "Start again from the example"))


def test_a_split_becomes_the_players_army():
    app = page(side="ottomans")
    assert words(app).count("our assumptions") == 1
    assert "The army is legal: 3 forces" in words(press(app, "Make this my army"))


def test_each_faction_keeps_its_own_lists_and_army():
    app = page("army", armies={"crown": ARMY})
    assert "no forces yet" in words(app.button_group(key="oim-side").set_value("cossacks").run())
    assert "2 forces" in words(app.button_group(key="oim-side").set_value("crown").run())


def test_battle_figures_are_changed_and_put_back():
    app = page(side="none")
    assert "for an expected 11.50 PK" in words(app.toggle(key="oim-rivalry").set_value(False).run())
    app.number_input(key="oim-Draw").set_value(35).run()
    assert desk_of(app).outlook.assumptions.shares == (70, 55, 40, 35, 20, 15, 10)
    assert "8.72 PK" in words(press(app, "Back to the usual figures"))


def test_a_unit_that_the_lists_have_lost_is_reported_and_can_be_removed():
    app = page(armies={"crown": {"faction": "crown", "miniatures": "3 Elephants"}})
    assert "no list has the unit 'Elephants'" in words(app)
    assert any("Elephants" in table.value.to_string() for table in app.dataframe)


def test_a_roster_is_asked_for_and_added_to_the_army():
    app = page("roster")
    app.multiselect(key="oim-game-take").set_value(["Husaria"]).run()
    assert "give it 9 PS" in words(app.number_input(key="oim-game-ps").set_value(8).run())
    assert "Hussar banner" in words(app.number_input(key="oim-game-ps").set_value(9).run())
    assert "1 force with 9 of its 60 PS" in words(press(app, "Add it to my army"))


def test_an_army_is_judged_as_it_is_built():
    app = page("army")
    app.selectbox(key="oim-new-force").set_value("Crown field division").run()
    assert "one of Dragoon regiment or Foot regiment is compulsory" in words(app)
    app.selectbox(key="oim-new-regiment").set_value("Foot regiment").run()
    assert "legal: 1 force with 15 of" in words(app.multiselect(key="oim-take").set_value(["Field hetman"]).run())


def test_an_army_that_its_lists_no_longer_allow_opens_whole():
    forces = [dict(ARMY.forces[1]) | {"take": ["Rotmistrz x3", "Trumpeter"]}]
    app = page("army", armies={"crown": dict(ARMY) | {"forces": forces}})
    assert "unknown entry 'Trumpeter'" in words(app)
    assert app.multiselect(key="oim-take").value == ["Rotmistrz x3", "Trumpeter"]


def test_a_list_of_the_players_own_replaces_ours():
    app = press(press(page("lists"), "Add a skirmish list"), "Use only my own")
    assert "You have 1 list of your own." in words(app)
    assert "3 illustrative lists" in words(press(app, "Back to the illustrative lists"))


def test_edits_to_a_table_become_rows():
    rows = [{"row": 1, "a": "x", "b": 1}, {"row": 2, "a": "y", "b": 2}]
    edits = {"edited_rows": {1: {"a": None, "b": 3.0}}, "added_rows": [{}, {"a": " z "}], "deleted_rows": [0]}
    assert edited_rows(rows, edits) == [Row(2, {"b": "3"}), Row(4, {"a": "z"})]


def test_enemy_plans_follow_a_task_that_is_renamed_or_removed():
    outlook = read_outlook(STORED / "oim-split-1.yaml")
    town = {"role": "town", "distance": "1", "enemy_distance": "1", "deadline": "1"}
    rows = [Row(1, town | {"name": "North", "was": "Suczawa"}), Row(2, town | {"name": "South"})]
    changed = validate(dict(outlook) | with_tasks(outlook, rows), Outlook)
    assert (changed.enemy_plans[0].meets, changed.enemy_plans[0].ally_takes) == ({"North": ("division 10",)}, ())
    assert [task.own for task in changed.tasks] == ["division 12", None]
