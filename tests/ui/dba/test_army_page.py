"""The armies' part of the page, without a browser."""

from functools import partial

import pytest

from planner.dba import deploy, read_battle
from rules.dba.battle import changed
from rules.dba.side import Role, Score
from tests.support.pages import open_page, press, words, work_of
from tests.ui.dba.test_battlefield_page import STORED, address, drag, page, reloaded, switch, table_of, tick, to_print
from ui.views.address import packed
from ui.words.dba.armies import score_section

DEPLOYED = STORED / "battle-1-deployed.yaml"
SIMPLE = {"defender": "12xSp", "invader": "12x3Kn", "edge": "east", "deploy": "1"}
FOREST_LIST = "Woodmen\n12x3Wb\nTerrain type: Forest"


def drawn(app):
    assert not app.exception
    return app.session_state["browser-tab"].memory["last-good-dba-armies"].battle


def elements(battle):
    return [battle.side(role).elements for role in Role]


def opened(battle=None):
    return page("Armies", battle=packed(battle or read_battle(DEPLOYED)), topography="littoral")


def type_for(app, role, field, text):
    app.button_group(key="dba-side").set_value(role).run()
    fields = app.text_area if field == "list" else app.text_input
    return fields(key=f"dba-{role}-{field}").set_value(text).run()


def upload(app, name, content):
    return app.file_uploader[0].upload(name, content).run()


def test_choosing_a_defender_takes_the_table_to_his_home():
    app = page()
    app.selectbox(key="dba-defender").select("Thracians").run()
    assert (address(app)["defender"], address(app)["topography"]) == ("Thracians", "hilly")


@pytest.mark.parametrize(
    "give",
    [
        lambda app: type_for(app, "defender", "list", FOREST_LIST),
        lambda app: type_for(app, "defender", "list", "Germans"),
        lambda app: upload(app, "woodmen.txt", FOREST_LIST.encode()),
    ],
    ids=["pasted", "named", "uploaded"],
)
def test_the_table_follows_the_defender_home_or_else_says_that_it_has_not(give, monkeypatch):
    assert "Forest battlefield" in words(give(page("Armies")))

    app = give(drag(page("Armies"), "feature-1", 0.01))
    verdict = "Legal in DBA 3.0, except that the table is arable and the defender's home is forest."
    assert verdict in words(app)
    assert "Legal in DBA 3.0." not in words(app)
    assert "except that the table is arable" in to_print(app, monkeypatch)
    assert "Forest battlefield" in words(press(app, "Roll forest terrain"))


def test_a_ticked_piece_holds_the_table_where_it_is():
    app = type_for(tick(page("Armies"), "feature-1"), "defender", "list", FOREST_LIST)
    assert "The table is arable, but the defender's home is forest." in words(app)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"defender": "1xCvor LH (Gen), 11xSp"}, "did you mean 'Cv or'?"),
        ({"invader": "11xSp"}, "makes 11 elements"),
        ({"invader": str(DEPLOYED)}, "no such file"),
        ({"defender_wishes": "elephants on the left"}, "has no such troops"),
        ({"weights": "combat:lots"}, "'lots' is not a number"),
        ({"edge": "up"}, "unknown edge"),
    ],
)
def test_a_question_with_no_answer_keeps_the_table_and_what_was_typed(query, message):
    app = page("Armies", **SIMPLE | query)
    assert message in words(app)
    assert "These armies cannot be deployed" in words(app)
    assert app.text_area(key="dba-defender-list").value == query.get("defender", "12xSp")


def test_an_opened_deployment_is_judged_and_scored_and_one_side_can_be_kept():
    battle, app = read_battle(DEPLOYED), opened()
    assert "Legal in DBA 3.0. The defender scores" in words(app)
    app.multiselect(key="dba-kept-parts").select("The whole defender").run()
    app.selectbox(key="dba-invader").select("Mongols").run()
    assert "Mongols invade" in words(app)
    assert drawn(app).defender.elements == battle.defender.elements
    assert not drawn(app).invader.army.allies


def test_a_wish_for_the_invader_leaves_the_defenders_line_and_taking_it_back_restores_his_own():
    app = drag(opened(), "defender-1", north=0.05)
    assert "Legal in DBA 3.0" in words(app)
    app.multiselect(key="dba-kept-parts").set_value([]).run()
    defender, invader = elements(drawn(app))
    type_for(app, "invader", "wishes", "general in front")
    assert drawn(app).defender.elements == defender
    assert drawn(app).invader.elements != invader
    assert elements(drawn(type_for(app, "invader", "wishes", "general in reserve"))) == [defender, invader]


def test_the_wish_of_an_opened_battle_can_be_taken_away():
    app = type_for(opened(), "invader", "wishes", "")
    assert (app.text_input(key="dba-invader-wishes").value, drawn(app).invader.wishes) == ("", ())


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("wishes", "general on the lfet", "did you mean 'left'?"),
        ("wishes", "pikes on the left", "has no such troops"),
        ("list", "11xSp", "makes 11 elements"),
    ],
)
def test_a_slip_leaves_all_the_elements_standing(field, text, message):
    app = type_for(opened(), "invader", field, text)
    for shown in (app, reloaded(app)):
        assert message in words(shown)
        assert "out of date" in words(shown)
        assert elements(table_of(shown)) == elements(read_battle(DEPLOYED))
    assert elements(drawn(app)) == elements(read_battle(DEPLOYED))


def test_a_wish_that_cannot_be_met_leaves_the_last_deployment_on_the_table():
    app = page("Armies", **SIMPLE)
    before = drawn(app)
    assert "has no such troops" in words(type_for(app, "invader", "wishes", "elephants on the left"))
    assert drawn(app) == before


def test_deploying_the_rest_round_an_illegal_element_moves_nothing():
    app = drag(page(**SIMPLE), "defender-1", 6)
    before = elements(drawn(app))
    assert "Nothing has moved" in words(press(app, "Deploy the rest"))
    assert elements(drawn(app)) == before


def test_what_was_dragged_is_still_kept_in_place_after_a_reload():
    app = drag(page(**SIMPLE), "invader-3", 2.2)
    dragged = drawn(app).invader.elements[2]
    app = press(reloaded(app), "Deploy the rest")
    assert "Proved optimal" in words(app)
    assert dragged in drawn(app).invader.elements
    app = press(drag(reloaded(app), "defender-1", -2.2), "Deploy the rest")
    assert dragged in drawn(app).invader.elements


def test_a_reopened_battle_keeps_its_armies_in_the_other_edition_and_back():
    battle, app = read_battle(DEPLOYED), opened()
    assert switch(app, "2.2").selectbox(key="dba-defender").value == "Carthaginians"
    assert table_of(switch(app, "3.0")) == battle
    drag(switch(app, "2.2"), "invader-1", 0.05)
    after = table_of(switch(app, "3.0")).invader
    assert (after.army, after.wishes) == (battle.invader.army, battle.invader.wishes)


def test_a_list_that_the_other_edition_cannot_read_is_not_replaced_by_a_sample():
    battle = drawn(page(**SIMPLE | {"defender": "Pikemen\n12x3Pk"}))
    app = switch(opened(battle), "2.2")
    assert "Not legal in DBA 2.2" in words(app)
    assert "exists only in DBA 3.0" in words(press(app, "Roll again"))
    assert "Pikemen defend" in words(switch(app, "3.0"))


def test_rolling_again_on_a_reopened_battle_keeps_its_armies(monkeypatch):
    monkeypatch.setattr("planner.dba.deploy", partial(deploy, time_limit_s=0.1))  # a plain set-up will do
    battle, after = read_battle(DEPLOYED), drawn(reloaded(press(opened(), "Roll again")))
    assert after.features != battle.features
    for role in Role:
        old, new = battle.side(role), after.side(role)
        assert (new.army, new.wishes, new.weights, len(new.elements)) == (old.army, old.wishes, old.weights, 12)


def test_a_side_known_only_by_its_elements_deploys_again_with_them():
    battle = changed(drawn(page(**SIMPLE)), Role.DEFENDER, army=None)
    app = press(page(battle=packed(battle)), "Deploy again")
    assert "Proved optimal" in words(app)
    assert {element.type for element in drawn(app).defender.elements} == {"Sp"}


def test_uploaded_armies_outlast_a_reload_and_a_link_carries_the_chosen_one():
    app = reloaded(upload(page("Armies"), "armies.csv", (STORED / "dba-armies-1.csv").read_bytes()))
    app.selectbox(key="dba-invader").select(app.selectbox(key="dba-invader").options[0]).run()
    elsewhere = page("Armies", **address(app))
    elsewhere.button_group(key="dba-side").set_value("invader").run()
    assert "Hill tribes" in elsewhere.selectbox(key="dba-invader").value
    assert "Horse tribes" in elsewhere.text_input(key="dba-invader_ally").value
    app.selectbox(key="dba-invader").select("Mongols").run()
    assert address(app)["invader_ally"] == "none"


def test_a_typed_ally_stays_when_the_army_is_changed():
    app = page("Armies")
    app.text_input(key="dba-defender_ally").set_value("Thracians").run()
    app.selectbox(key="dba-defender").select("Normans").run()
    assert app.text_input(key="dba-defender_ally").value == "Thracians"


def test_the_link_of_the_deployed_example_carries_its_table():
    app = press(open_page("dba"), "Deploy both armies")
    assert table_of(app).features == drawn(app).features


@pytest.mark.parametrize(("gap", "state"), [(12, "a better one could add at most 12"), (4000, "not proved")])
def test_a_gap_above_the_total_is_only_called_not_proved(gap, state):
    score = Score(total=500, plain_line=400, optimal=False, gap=gap, terms=())
    assert f"({state})" in score_section(Role.DEFENDER, score).heading


def test_odds():
    assert "4Pk +6 against Sp +5" in words(page("Odds", first="4Pk rear", second="Sp flank"))
    assert 'notice">The 2.2 combat results are less certain' in words(
        page("Odds", edition="2.2", first="5Hd", going="rough")
    )


def test_the_odds_of_an_assault_a_flank_attack_and_a_barred_shot():
    app = page("Odds", first="4Bd", second="denizens")
    app.selectbox(key="dba-odds-second-place").set_value("city").run()
    assert "4Bd +5 against denizens +4" in words(app)
    assert "(21/36)" in words(page("Odds", first="4Bd", second="4Bd flanked"))
    assert "4Bw cannot shoot from a marsh" in words(page("Odds", first="4Bw marsh", second="3Kn", shooting="1"))


def test_the_odds_have_their_own_edition_and_lose_nothing_by_it():
    app = page("Odds", first="3Kn", second="4Bw flank rough")
    before = words(app)
    app.button_group(key="dba-odds-edition").set_value("2.2").run()
    assert "less certain" in words(app)
    assert "edition" not in work_of(app).address
    app.button_group(key="dba-odds-second-going").set_value("good").run()
    assert "If 3Kn is charging" in words(app)
    assert "the word" not in words(app)
    app.button_group(key="dba-odds-edition").set_value("3.0").run()
    app.button_group(key="dba-odds-second-going").set_value("rough").run()
    assert (words(app), address(app)["second"]) == (before, "4Bw flank rough")


def test_each_element_of_the_odds_has_its_own_going():
    """Blades have +5 against foot, and lose 2 in bad going."""
    app = page("Odds", first="4Bd", second="4Bd", going="bad")
    assert "4Bd +3 against 4Bd +3" in words(app)
    app.button_group(key="dba-odds-second-going").set_value("good").run()
    assert "4Bd +3 against 4Bd +5" in words(app)
