"""The armies' part of the page, without a browser."""

from pathlib import Path

import pytest

from planner.dba import read_battle
from tests.ui.dba.test_battlefield_page import page, words
from ui.views.address import packed

DEPLOYED = Path(__file__).parents[2] / "stored" / "battle-1-deployed.yaml"
SIMPLE = {"defender": "12xSp", "invader": "12x3Kn", "edge": "east", "deploy": "1"}


def test_choosing_a_defender_takes_the_table_to_his_home():
    app = page()
    app.selectbox(key="dba-defender").select("Thracians").run()
    assert (app.query_params["defender"], app.query_params["topography"]) == ("Thracians", "hilly")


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
    battle = read_battle(DEPLOYED)
    app = page("Armies", battle=packed(battle))
    assert "Legal in DBA 3.0. The defender scores" in words(app)
    app.multiselect(key="dba-kept-parts").select("The whole defender").run()
    app.selectbox(key="dba-invader").select("Mongols").run()
    assert "Mongols invade" in words(app)
    assert app.session_state["work-dba-deployment"].answer.result().defender.elements == battle.defender.elements


def test_odds():
    assert "4Pk +6 against Sp +5" in words(page("Odds", first="4Pk rear", second="Sp flank"))
    assert "less certain" in words(page("Odds", edition="2.2", first="5Hd", going="rough"))
