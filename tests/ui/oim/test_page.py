"""The page's logic, without a browser."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from planner.oim import read_army, read_outlook
from planner.oim.campaign import sample_campaign
from rules.oim.tables import Faction
from tests.support.pages import open_page, press, send, words, work_of
from ui.views.address import packed
from ui.views.oim.address import PageState, from_address

STORED = Path(__file__).parents[2] / "stored"
RELEASED_OWN_SPLIT = (
    "eNqFkcEKwjAMhl9Fcu5BmV76AuLZowyJbdSyrZGlm8jou9sqbIowj8mf__9CMkBPrTj2oFcKxFkCDU0nhvsHKOAu1MwV6AECSiWgDwN4bPLUvj"
    "OEPaapluvcCHz3qbJOAnqTOoUC8tQ8jlNrk3RCWzv_1rNFJ0vv8hKLYrmwFNBcSSCqEbVDcTOczS-n-Mf5jBcyLYUJMNaziPUX4iPuhiEFTXFj"
    "_eWdj1Nw5vbkbDr4uDWUsYwKLi9KfkhFWd5yzekNZYxPQcOYYg"
)
ARMY = read_army(STORED / "oim-army-1.yaml")


@pytest.fixture(autouse=True)
def _no_second_thoughts(monkeypatch):
    """They take most of the time, and other tests show them."""
    monkeypatch.setattr("ui.views.oim.split_view.reconsider", lambda _, answer, progress: answer)
    monkeypatch.setattr("ui.views.oim.split_view.three_answers", lambda *_: None)


def page(view="split", address=None, tab=None, **state):
    return open_page("oim", tab and {"oim-split-tab": tab}, view=view, q=address or packed(PageState(**state)))


def state_of(app):
    return from_address(work_of(app).address["q"])


def rows_in(app, key):
    return [dict(row) for row in app.session_state["browser-tab"].controls[key].shown]


def retype(app, key, old, new):
    """Correct a word wherever a table has it."""
    rows = [{column: cell.replace(old, new) for column, cell in row.items()} for row in rows_in(app, key)]
    return send(app, key, rows)


def turn(app, control, value):
    return app.button_group(key=f"oim-{control}").set_value(value).run()


def test_the_address_holds_everything():
    state = PageState(
        side="none", outlook=read_outlook(STORED / "oim-split-1.yaml"), armies={"crown": ARMY}, game={"ps": 9}
    )
    assert from_address(packed(state)) == state


def test_a_stored_address_opens():
    state = from_address((STORED / "oim-address-1.txt").read_text().strip())
    assert (state.side, state.outlook.ps, state.game.take, state.armies["crown"]) == ("muscovy", 50, ("Golova",), ARMY)


@pytest.mark.parametrize("address", ["%%%", "ż", packed(PageState(armies={"crown": ARMY}))[:-40]])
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
    app = page(side="none", tab="Battle figures")
    assert "for an expected 11.50 PK" in words(app.toggle(key="oim-rivalry").set_value(False).run())
    app.number_input(key="oim-Draw").set_value(35).run()
    assert state_of(app).outlook.assumptions.shares == (70, 55, 40, 35, 20, 15, 10)
    assert "8.72 PK" in words(press(app, "Back to the usual figures"))


def test_a_unit_that_the_lists_have_lost_is_reported_and_can_be_removed():
    app = page(armies={"crown": {"faction": "crown", "miniatures": "3 Elephants"}}, tab="Miniatures")
    assert "no list has the unit 'Elephants'" in words(app)
    assert rows_in(app, "oim-crown-miniatures")[-1] == {"unit": "Elephants", "bases": "3"}
    assert state_of(retype(app, "oim-crown-miniatures", "3", "")).armies["crown"].miniatures is None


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


def test_enemy_plans_follow_a_task_that_is_renamed_or_removed():
    app = page(side="none", outlook=read_outlook(STORED / "oim-split-1.yaml"))
    town = {"role": "town", "distance": "1", "enemy_distance": "1", "deadline": "1"}
    send(app, "oim-tasks", [rows_in(app, "oim-tasks")[0] | {"name": "North"}, town | {"name": "South"}])
    changed = state_of(app).outlook
    assert (changed.enemy_plans[0].meets, changed.enemy_plans[0].ally_takes) == ({"North": ("division 10",)}, ())
    assert [task.own for task in changed.tasks] == ["division 12", None]


def test_a_task_renamed_twice_without_leaving_the_table_keeps_its_plans_and_every_factions_choices():
    app = turn(page(address=RELEASED_OWN_SPLIT), "side", "none")
    first, second, _, patrol = rows_in(app, "oim-tasks")
    send(app, "oim-tasks", [first | {"name": "Iasi"}, second | {"name": "Suceava"}, patrol])
    send(app, "oim-tasks", [first | {"name": "North"}, second | {"name": "Suceava"}, patrol | {"name": "Ford"}])
    outlook = state_of(turn(app, "side", "muscovy")).outlook
    meets = {"North": ("skirmish 10",), "Suceava": ("division 40",), "Ford": ("skirmish 10",)}
    assert outlook.enemy_plans[0].meets == meets
    assert [(task.own, task.forbid) for task in outlook.tasks] == [
        ("division 30 detaches", ()),
        ("division 30", ()),
        (None, ("division",)),
    ]


def test_looking_at_each_view_and_tab_changes_nothing():
    for view in ("roster", "army", "lists"):
        assert work_of(open_page("oim", view=view)).query == {"view": [view]}
    for tab in ("Enemy plans", "Your own split", "Map", "Priorities"):
        app = page(tab=tab, side="none")
        assert "8.72 PK" in words(app)
        assert (state_of(app), work_of(app).kept) == (PageState(side="none"), {"oim-split-tab": tab})


def test_the_lists_miniatures_and_army_are_there_at_the_bare_address():
    app = press(page("lists", armies={"crown": ARMY}), "Add a division list")
    again = open_page("oim")
    assert state_of(again) == state_of(app)
    assert again.text_input(key="oim-crown-list-2-name").value == "My division list"
    assert work_of(again).title == "Wojsko koronne, a split of 60 PS, 2 forces, Dywizja, My division list"


def test_a_card_that_names_an_entry_not_yet_typed_is_kept_through_a_reload_a_renaming_and_a_removal():
    app = press(page("lists", armies={"crown": ARMY}), "Add a skirmish list")
    card = [{"type": "core", "units": "4 Jazda"}, {"type": "extra", "name": "Banner", "needs": "Officer"}]
    assert "'Officer' is not in the list" in words(send(app, "oim-crown-list-2-rows", card))
    app = open_page("oim")
    app.text_input(key="oim-crown-list-2-name").set_value("Mine").run()
    press(app, "Use only my own")
    assert {key: draft.value for key, draft in work_of(app).drafts.items()} == {"oim-crown-list-1-rows": card}
    send(app, "oim-crown-list-1-rows", [*card, {"type": "extra", "name": "Officer"}])
    mine = state_of(app).armies["crown"].lists[1]
    assert (mine.name, [entry.name for entry in mine.extras], work_of(app).drafts) == (
        "Mine",
        ["Banner", "Officer"],
        {},
    )


def test_renaming_a_list_carries_its_forces_and_the_roster_question_along():
    app = page("lists", armies={"crown": ARMY}, game={"ps": 7, "list_name": "Podjazd"})
    app.text_input(key="oim-crown-list-0-name").set_value("Zagon").run()
    assert "The army is legal: 2 forces" in words(turn(app, "view", "Army"))
    assert "Zagon: a skirmish force" in words(turn(app, "view", "Roster"))


def test_a_list_cannot_take_the_name_of_another():
    app = page("lists", armies={"crown": ARMY})
    assert "two lists are named 'Dywizja'" in words(
        app.text_input(key="oim-crown-list-0-name").set_value("Dywizja").run()
    )
    assert state_of(app).armies["crown"] == ARMY


def test_correcting_a_unit_or_an_entry_carries_all_that_names_it_and_the_split_goes_on():
    app = page("lists", armies={"crown": ARMY}, game={"take": ["Husaria"], "avoid": ["Rotmistrz"]})
    retype(retype(app, "oim-crown-list-0-rows", "Husaria", "Usarze"), "oim-crown-list-0-rows", "Rotmistrz", "Captain")
    state = state_of(app)
    assert (state.game.take, state.game.avoid) == (("Usarze",), ("Captain",))
    assert state.armies["crown"].priorities.units == {"Usarze": 4}
    assert "The army is legal: 2 forces" in words(turn(app, "view", "Army"))
    assert "for an expected" in words(turn(app, "view", "Split"))


def test_the_worth_of_a_unit_that_is_gone_is_kept_and_does_not_block_the_split():
    app = page("lists", armies={"crown": ARMY})
    send(app, "oim-crown-list-0-rows", rows_in(app, "oim-crown-list-0-rows")[:-1])
    said = words(turn(app, "view", "Split"))
    assert "for an expected" in said
    assert "no list has the unit 'Husaria'" in said
    assert state_of(app).armies["crown"].priorities.units == {"Husaria": 4}


def test_what_a_roster_must_have_survives_a_look_at_another_faction():
    app = page("roster", game={"ps": 9, "take": ["Husaria"], "list_name": "Crown cavalry patrol"})
    before = state_of(app)
    assert turn(app, "side", "cossacks").multiselect(key="oim-game-take").value == []
    assert app.number_input(key="oim-game-ps").value == 9
    assert state_of(turn(app, "side", "crown")) == before


def test_a_released_own_split_opens_and_belongs_to_its_faction_alone():
    app = page(address=RELEASED_OWN_SPLIT, tab="Your own split")
    assert "Your own split scores" in words(app)
    before = state_of(app)
    assert "Your own split scores" not in words(turn(app, "side", "none"))
    assert rows_in(app, "oim-none-choices") == [{"name": task.name} for task in before.outlook.tasks]
    assert state_of(turn(app, "side", "muscovy")) == before


def test_a_tasks_hex_belongs_to_one_faction():
    app = press(page(tab="Map"), "Use the sample map")
    send(app, "oim-crown-hexes", [{"name": "secret", "hex": "3,4"}])
    assert state_of(turn(app, "side", "none")).outlook.tasks[2].hex is None
    assert str(state_of(turn(app, "side", "crown")).outlook.tasks[2].hex) == "3,4"


def test_a_slip_stays_in_its_field_and_the_last_answer_on_the_page():
    app = page(side="none").number_input(key="oim-ps").set_value(999).run()
    assert "8.72 PK" in words(app)
    assert "out of date" in words(app)
    assert (app.number_input(key="oim-ps").value, state_of(app).outlook.ps) == (999, 60)


def test_a_field_that_the_browser_may_not_have_built_yet_is_sent_its_value_again():
    assert page("roster").run().number_input(key="oim-game-ps").proto.set_value


def test_a_refit_takes_its_losses_once():
    app = page("army", armies={"crown": ARMY})
    app.text_input(key="oim-crown-force-0-lost").set_value("3")
    assert "17 of its 40 PS" in words(press(app, "Refit"))
    assert "17 of its 40 PS" in words(press(app, "Refit"))
    assert "Type the PS that the force lost" in words(app)


def test_lists_too_long_for_a_link_are_kept():
    def card(number):
        names = (sha256(f"{number} {entry}".encode()).hexdigest() for entry in range(40))
        return {"name": f"List {number}", "core": {"ps": 4}, "extras": [{"name": name} for name in names]}

    app = press(page("lists", armies={"crown": {"lists": list(map(card, range(19)))}}), "Add a skirmish list")
    assert len(work_of(app).address["q"]) > 30_000
    assert "20 lists of your own" in words(open_page("oim"))


def test_a_link_has_nothing_of_the_factions_that_are_not_shown():
    setup = sample_campaign().setup
    maps = {side: setup.known_to(Faction(side)) for side in ("crown", "ottomans")}
    app = send(page("roster", side="ottomans", maps=maps, armies={"crown": ARMY}), "menu-Save", True)
    (link,) = (each.value for each in app.code if "q=" in each.value)
    sent = from_address(parse_qs(link.partition("?")[2])["q"][0])
    assert (sent.maps, sent.armies) == ({"ottomans": maps["ottomans"]}, {})
    assert set(state_of(app).maps) == {"crown", "ottomans"}
