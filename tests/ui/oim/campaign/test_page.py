"""The umpire's page, without a browser. A page that is opened anew knows only what is on disk, as after a restart."""

import json
import re

import pytest

from planner.oim.campaign import Campaign, read_campaign, sample_campaign, tickets
from planner.oim.campaign.routes import staying
from tests.support.oim_campaigns import fight, game, march
from tests.support.pages import open_menu, open_page, press, send, words, work_of
from ui.views.oim.campaign import orders
from ui.views.widgets import css_name

SAMPLE_ENTRIES = 13  # four armies and nine routes


def small():
    return game(crown="division 20 at 3,3; skirmish 6 at 3,3", ottomans="skirmish 6 at 7,7")


def ordered():
    """The same, with all forces ordered to stay. Their orders are entries 3 to 5."""
    return staying(staying(small(), "crown"), "ottomans")


def battle():
    return march(game(crown="skirmish 6 at 3,1", ottomans="skirmish 6 at 3,3"), Cr1="3,2 3,3")


def umpire(campaign=None, tab=None):
    query = {"campaign": tickets.keep(campaign)} if campaign else {}
    app = open_page("oim", view="campaign", **query)
    return turn_to(app, tab) if tab else app


def turn_to(app, tab):
    return send(app, "campaign-tab", tab)


def reloaded(app):
    return open_page("oim", **{key: values[-1] for key, values in work_of(app).query.items()})


def widget(app, label):
    kinds = (app.text_input, app.text_area, app.number_input, app.selectbox, app.get("button_group"))
    return next(each for kind in kinds for each in kind if each.label == label)


def fill(app, label, value):
    return widget(app, label).set_value(value).run()


def half_type(app, label, text):
    """The letters have reached the server, and the field is never left."""
    app.session_state["browser-tab"].type_into(widget(app, label).key, text)
    app.session_state["browser-tab"].typing.add(widget(app, label).key)
    return app.run()


def on_disk(app):
    return read_campaign(tickets.kept_path(work_of(app).address["campaign"]))


def logged(app, since=0):
    return [entry.DO for entry in on_disk(app).log[since:]]


def printed(app, label="Print"):
    press(app, label)
    channels = [json.loads(each.proto.json) for each in app.get("bidi_component") if '"print"' in each.proto.json]
    return channels[0]["print"]


@pytest.mark.parametrize("tab", ["Orders", "Reports", "Forces", "Score", "Log", "Set-up", "New campaign"])
def test_looking_changes_nothing_and_no_command_is_named(tab):
    app = open_page("oim", {"campaign-tab": tab}, view="campaign", campaign=tickets.keep(small()))
    assert not re.search(r"commands?\b|--[a-z]+ |planner oim", re.sub(r"(?s)<style>.*?</style>", "", words(app)))
    assert work_of(app).kept == {"campaign-tab": tab}
    assert ("Set up a new campaign." in words(app)) == (tab == "New campaign")
    assert [each.label for each in app.button].count("Undo") == 1


def test_the_page_opens_on_the_campaign_that_was_left():
    app = fill(press(umpire(small()), "Withdraw"), "Route", "3,4")
    again = open_page("oim")
    assert on_disk(again) == on_disk(app)
    assert widget(again, "Route").value == "3,4"


def test_a_typed_route_is_logged_before_the_march():
    app = press(half_type(umpire(ordered()), "Route", "3,4 3,5"), "March")
    assert logged(app, 5) == ["route", "march"]
    assert str(on_disk(app).report().forces[0].hex) == "3,5"
    assert widget(app, "Route").value == ""


def test_a_route_that_does_not_hold_stays_in_its_field_and_stops_the_march():
    app = press(fill(umpire(small()), "Route", "3,5"), "March")
    assert "Nobody has marched" in words(app)
    assert (logged(app, 2), widget(app, "Route").value) == ([], "3,5")


def test_picking_another_force_logs_the_typed_route():
    app = send(half_type(umpire(small()), "Route", "3,4"), "campaign-board", {"force": "Cr2", "at": "3,3"})
    assert (logged(app, 2), widget(app, "Force").value, widget(app, "Route").value) == (["route"], "Cr2", "")


@pytest.mark.parametrize(
    ("tab", "label"),
    [("Orders", "Route"), ("Reports", "Add a message to the report for the Crown"), ("Log", "Add a note of your own")],
)
def test_a_reload_keeps_half_typed_text_and_logs_none_of_it(tab, label):
    app = reloaded(half_type(umpire(small(), tab), label, "3,4"))
    app = turn_to(turn_to(reloaded(app), "Score"), tab)
    assert (logged(app, 2), widget(app, label).value) == ([], "3,4")


def test_a_pasted_message_is_kept_until_it_is_taken():
    app = fill(send(umpire(small()), "campaign-paste", True), "From", "ottomans")
    app = reloaded(half_type(app, "His message", "Ot1: 7,6"))
    assert logged(app, 2) == []
    assert logged(press(app, "Take the routes"), 2) == ["route"]
    assert widget(app, "His message").value == ""


def test_what_is_typed_for_one_campaign_is_not_taken_in_another():
    first, second = tickets.keep(ordered()), tickets.keep(ordered())
    app = fill(open_page("oim", view="campaign", campaign=first), "Route", "3,4")
    app = press(send(open_menu(app, "Open"), "campaign-kept", second), "March")
    assert logged(app, 5) == ["march"]
    assert widget(send(open_menu(app, "Open"), "campaign-kept", first), "Route").value == "3,4"


def test_the_first_order_in_the_sample_keeps_the_other_forms():
    app = fill(umpire(tab="Log"), "Add a note of your own", "Ask Jan")
    app = turn_to(press(turn_to(app, "Orders"), "March"), "Log")
    assert (logged(app, SAMPLE_ENTRIES), widget(app, "Add a note of your own").value) == (["march"], "Ask Jan")


def test_a_result_outlasts_a_reload_and_can_be_mended_after_undo():
    app = fill(fill(umpire(battle()), "Winner", "crown"), "Victory", "tactical")
    app = fill(app, "Cr1: cohesion lost", 0)
    app = press(reloaded(half_type(app, "Ot1: cohesion lost", 1)), "Take the result")
    result = on_disk(app).log[-1]
    assert (result.winner, result.victory, result.lost) == ("crown", "tactical", {"crown": 0, "ottomans": 1})
    assert widget(press(app, "Undo"), "Ot1: cohesion lost").value == 1


def test_a_beaten_force_is_sent_away_by_a_button():
    app = fill(umpire(fight(battle(), "3,3", "crown", crown=0, ottomans=0)), "It goes to", "3,4")
    assert logged(app)[-1] == "result"
    assert logged(press(app, "Send it there"))[-1] == "retreat"


def test_typed_forces_and_an_opened_army_outlast_a_reload():
    app = half_type(umpire(sample_campaign().at(0)), "A force on each line", "Scouts: skirmish 9 at 5,1")
    split = {"optimal": True, "forces": [{"task": "Fort", "kind": "skirmish", "ps": 8}]}
    app = fill(reloaded(app), "Forces of", "muscovy")
    app.file_uploader[0].set_value(("split.json", json.dumps(split).encode(), "application/json")).run()
    app = press(reloaded(fill(app, "Start hex", "8,1")), "Place these forces")
    press(app, "Form these forces")
    assert {each.name: str(each.hex) for each in on_disk(app).report().forces} == {"Fort": "8,1", "Scouts": "5,1"}


def test_the_new_campaign_form_is_kept_and_no_secret_is_in_an_address():
    app = fill(umpire(tab="New campaign"), "Other places", "Fort 5,")
    app = fill(send(app, "campaign-new-tab", "Crown"), "Secret task", "Burn the bridge")
    app = send(turn_to(turn_to(reloaded(app), "Log"), "New campaign"), "campaign-new-tab", "Map")
    assert widget(app, "Other places").value == "Fort 5,"
    assert "campaign" not in work_of(press(app, "Start this campaign")).address
    setup = on_disk(press(half_type(app, "Other places", "Fort 5,5"), "Start this campaign")).setup
    assert setup.players[0].secret.text == "Burn the bridge"
    assert list(setup.map.places) == ["Fort"]
    assert (set(work_of(app).query), work_of(app).link) == ({"view", "campaign", "work"}, "view=campaign")


def test_a_slip_in_the_new_campaign_leaves_the_last_map_and_undoes_no_order():
    app = fill(umpire(small(), "New campaign"), "Impassable hexes", "1,5 x")
    assert "'x' is not a hex" in words(app)
    assert "out of date" in words(app)
    assert any("Chocim" in each.proto.json for each in app.get("bidi_component"))
    assert logged(press(app, "Undo"), 2) == []


def test_undo_takes_back_a_typed_route_and_then_the_last_order():
    app = press(fill(press(umpire(ordered()), "March"), "Route", "3,4"), "Undo")
    assert (logged(app, 5), widget(app, "Route").value) == (["march"], "")
    assert on_disk(press(app, "Undo")).report().turn == 1


def test_starting_afresh_is_undone_without_undoing_an_order():
    app = press(press(press(umpire(ordered()), "March"), "Start afresh"), "Undo")
    assert logged(app, 5) == ["march"]


def test_undo_this_entry_takes_the_number_just_typed():
    app = umpire(small().after({"do": "note", "text": "One"}).after({"do": "note", "text": "Two"}), "Log")
    assert logged(press(half_type(app, "Entry", 99), "Undo this entry"), 4) == []
    assert on_disk(press(half_type(app, "Entry", 3), "Undo this entry")).log[-1].entries == (3,)


def test_a_second_click_is_passed_over_until_the_first_can_have_been_seen(monkeypatch):
    monkeypatch.setattr(orders, "SECOND_CLICK_S", 60)
    app = press(press(press(umpire(ordered()), "March"), "March"), "March")
    assert logged(app, 5) == ["march"]
    assert 'role="alert"' not in words(app)
    assert "No orders have come" not in words(app)
    monkeypatch.setattr(orders, "SECOND_CLICK_S", 0)
    assert "No orders have come" in words(press(app, "March"))


def test_the_tab_that_is_behind_is_refused_and_keeps_what_it_typed():
    app = umpire(ordered())
    other = reloaded(app)
    press(fill(app, "Route", "3,4"), "Take the route")
    press(fill(other, "Route", "3,2"), "March")
    assert "has changed since you looked at it" in words(other)
    assert (logged(other, 5), widget(other, "Route").value) == (["route"], "3,2")
    assert logged(press(other, "March"), 5) == ["route", "route", "march"]


def test_a_printed_report_has_the_message_just_typed_and_only_the_players_own_forces():
    app = half_type(umpire(small(), "Reports"), "Add a message to the report for the Crown", "<b>Rain</b>")
    page = printed(app)
    assert "From the umpire: &lt;b&gt;Rain&lt;/b&gt;" in page
    assert re.findall(r'data-force="(\w+)"', page) == ["Cr1", "Cr2"]
    assert "Ot1" not in page
    assert logged(press(app, "Print"), 2) == ["note"]


def test_the_umpire_prints_his_own_map_and_all_reports_without_an_order():
    app = umpire()
    assert len(re.findall("data-force=", printed(app))) == 9
    assert printed(app, "Print the reports").count("<article>") == 4
    assert "campaign" not in work_of(app).address


def test_the_page_shows_who_owes_orders_and_asks_before_it_marches_without_them():
    app = press(umpire(small()), "Stay")
    assert "Crown: no orders for Cr2" in words(app)
    assert widget(app, "Force").value == "Cr2"
    app = press(fill(app, "Route", "3,4"), "March")
    assert "No orders have come from the Ottomans (Ot1)." in words(app)
    assert logged(app, 2) == ["route", "route"]
    assert "✓ Crown" in words(press(app, "Wait for their orders"))
    assert logged(press(press(app, "March"), "March without them"), 4) == ["march"]


def without_cards():
    return march(game(crown="skirmish 11 at 3,1 alone", ottomans="skirmish 14 at 3,3 alone"), Cr1="3,2 3,3")


def test_no_cohesion_is_made_up_and_losses_may_be_given_in_ps():
    app = fill(umpire(without_cards()), "Winner", "draw")
    assert widget(app, "Cr1: full cohesion").value is None
    app = fill(fill(fill(app, "Losses in", "PS"), "Cr1: PS lost, of 11", 7), "Ot1: PS lost, of 14", 0)
    assert [force.ps for force in on_disk(press(app, "Take the result")).report().forces] == [11 - 7, 14]


def test_a_force_with_no_cards_collapses_at_the_umpires_word():
    app = press(send(umpire(without_cards()), css_name("campaign-too-weak-3,3"), True), "Destroy Cr1, with 11 PS")
    assert [each.ps.lost for each in on_disk(app).report().standings] == [11, 0]


def test_the_set_up_is_corrected_or_the_entry_that_would_break_is_named():
    app = fill(umpire(march(small(), Cr1="3,4"), "Set-up"), "Impassable hexes", "3,4")
    assert "would break entry 3 (route, turn 1)" in words(press(app, "Correct the set-up"))
    app = press(fill(fill(app, "Impassable hexes", ""), "Last turn", 1), "Correct the set-up")
    assert "The campaign is now over." in words(app)
    assert on_disk(app).setup == small().setup.model_copy(update={"turns": 1})


def test_a_file_with_its_own_prices_is_pointed_out_before_it_is_placed():
    army = "lists: [{name: Mine, core: [{ps: 4, units: 60 Husaria}]}]\nforces: [{name: Wings, list: Mine}]"
    app = umpire(sample_campaign().at(0))
    app.file_uploader[0].set_value(("army.yaml", army.encode(), "text/plain")).run()
    assert "Wings has 60 Husaria for 4 PS" in words(reloaded(app))
    app = open_menu(fill(press(app, "Cancel"), "Work on", "Army"), "Open")
    app.file_uploader[0].set_value(("army.yaml", f"faction: crown\n{army}".encode(), "text/plain")).run()
    assert "Razem: 4 PS, 60 podstawek" in words(fill(app, "Language", "pl"))
    assert "60 Husaria for 4 PS" in words(press(fill(app, "Work on", "Campaign"), "Or use the forces under Army"))


@pytest.mark.parametrize("ps_alone", [True, False])
def test_forces_are_rolled_on_a_factions_mix(ps_alone):
    setup = sample_campaign().setup.model_copy(update={"ps": 12, "ps_alone": ps_alone})
    app = send(umpire(Campaign.start(setup)), "campaign-mix-fold", True)
    fill(app, "Your two dice", "35")
    forces = on_disk(press(press(app, "Take this split"), "Place these forces")).report().forces
    assert {(force.faction, force.ps_alone) for force in forces} == {("crown", ps_alone)}


def test_each_tab_has_its_own_language():
    app = umpire(small(), "Reports")
    other = reloaded(app)
    assert "raport dla Korony" in fill(app, "Language", "pl").code[0].value
    assert "report for the Crown" in other.run().code[0].value
    assert '<html lang="pl">' in printed(app)
