"""The chance of arriving and `--best-odds` in the terminal."""

import json

import pytest

from planner.asl.answers import TimeOption
from ui.words.asl.odds import worth_telling


@pytest.fixture
def lane(tmp_path):
    path = tmp_path / "lane.yaml"
    path.write_text("columns: 1\nrows: 14\n")
    return "--board", path, "--enemy", "A1=4-6-7, 8-0"


def test_the_best_odds_are_explained(planner, lane):
    """4 FP at −2 lets 509 of 1,296 go on, and 2 FP 645, so one turn gives 20%."""
    code, output, _ = planner("asl route --from A7 --to A4 --best-odds --turns 1", *lane)
    assert code == 0
    for words in (
        "The best odds from A7 to A4 are 20%, in 1 turn",
        "The greatest danger is in A6, from the fire of A1.",
        "First Fire from A1 (A8.1): 4 FP at −2 (−1 FFNAM, −1 FFMO, +0 directed by 8-0; A4.6, A7.531); it stops 61%",
        "Subsequent First Fire from A1 (A8.3): 2 FP (halved for having fired)",
        "Your stack's morale is a default: 4-6-7 for squad.",
        "It leaves out breakdowns",
    ):
        assert words in output
    assert "What time buys: 20% in 1 turn and" in planner("asl route --from A7 --to A4 --best-odds", *lane)[1]


def test_json_has_the_chance_and_its_proof(planner, lane):
    answer = json.loads(planner("asl route --from A6 --to A4 --best-odds --turns 1 --no-advance --json", *lane)[1])
    assert answer["arrives"] == answer["bound"] == pytest.approx(509 / 1296 * 645 / 1296)
    assert (answer["optimal"], [option["turns"] for option in answer["time_buys"]]) == (True, [1])


def test_reach_lists_the_chance_of_each_location(planner, lane):
    assert "20%     A3 A4" in planner("asl reach --from A6 --best-odds --no-advance --no-cx", *lane)[1].replace(
        " A8", ""
    )


def test_a_scenario_may_ask_for_the_best_odds_and_an_option_overrules_it(planner, tmp_path):
    path = tmp_path / "question.yaml"
    path.write_text("boards: [village]\nfrom: H5\nto: I5\nbest_odds: true\n")
    assert planner("asl route --scenario", path)[1].startswith("The best odds")
    assert planner("asl route --safest --scenario", path)[1].startswith("The safest way")


@pytest.mark.parametrize(
    ("options", "message"),
    [("--safest --best-odds", "not for both"), ("--time-limit 5", "--time-limit goes with --best-odds")],
)
def test_options_that_do_not_go_together_are_refused(planner, lane, options, message):
    code, _, error = planner(f"asl route --from A7 --to A4 {options}", *lane)
    assert (code, message in error) == (2, True)


def test_a_long_list_of_turns_keeps_those_that_buy_the_most():
    chances = [0.1, 0.4, 0.401, 0.42, 0.6, 0.63, 0.8, 0.81]
    options = [TimeOption(turns=n, arrives=chance, optimal=True, summary="") for n, chance in enumerate(chances, 1)]
    assert [option.turns for option in worth_telling(options)] == [1, 2, 5, 7, 8]
