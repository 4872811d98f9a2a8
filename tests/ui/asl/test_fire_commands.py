"""`los`, `fire` and `route --safest` in the terminal and on the page."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from planner.asl.answers import Option
from rules.prose import percent
from ui.words.asl.fire import short_list

STORED = Path(__file__).parents[2] / "stored"


@pytest.fixture
def field(tmp_path):
    """Column E holds grain in E3 and woods in E5."""
    path = tmp_path / "field.yaml"
    path.write_text("columns: 9\nrows: 14\nterrain: {grain: [E3], woods: [E5]}\n")
    return "--board", path


@pytest.fixture
def lane(tmp_path):
    path = tmp_path / "lane.yaml"
    path.write_text("columns: 1\nrows: 14\n")
    return "--board", path, "--enemy", "A1=4-6-7"


def test_los_gives_every_other_hex(planner, field):
    code, out, _ = planner("asl los --from E1 --json", *field)
    hexes = json.loads(out)["hexes"]
    assert (code, len(hexes), "E1" in hexes) == (0, 9 * 14 + 4 - 1, False)
    lines = [(hexes[name]["blocked"], hexes[name]["hindrance"]) for name in ("E3", "E5", "E6")]
    assert lines == [(False, 0), (False, 1), (True, 0)]


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ("--to E2", "E1 sees E2 at range 1: clear."),
        ("--to E5", "E1 sees E5 at range 4: hindered +1 by grain in E3 (A6.7)."),
        ("--to E5 --season winter --smoke E4", "E1 sees E5 at range 4: hindered +2 by smoke in E4 (A6.7)."),
        ("--to E7", "E1 does not see E7 at range 6: blocked by woods in E5 (A6.2)."),
    ],
)
def test_one_line_comes_with_its_reason(planner, field, options, sentence):
    code, out, _ = planner(f"asl los --from E1 {options}", *field)
    assert (code, out.strip()) == (0, sentence)


def test_fire_tells_what_the_enemy_covers(planner, lane):
    hexes = json.loads(planner("asl fire --json", *lane)[1])["hexes"]
    # 8, 4 and 2 FP at −2 spare 1, 6 and 10 rolls in 36. A14 is 13 hexes off.
    assert [round(36 * hexes[name]["safety"]) for name in ("A2", "A7", "A8", "A13", "A14")] == [1, 6, 10, 10, 36]
    assert "Seen, but not under fire\n  A14" in planner("asl fire", *lane)[1]
    assert "A1 fires 8 FP (doubled at point blank) at −2" in planner("asl fire --to A2", *lane)[1]


def test_the_safest_route_tells_each_shot_the_trade_off_and_which_shots_count(planner, lane):
    _, out, _ = planner("asl route --from A7 --to A4 --safest --turns 2", *lane)
    for said in (
        "the chance that no shot has any effect is 12%",
        "Declare assault movement",
        "A1 fires 4 FP at −1 (−1 FFMO; A4.6): no effect on 9 or more, 28%",
        "Turns against safety: 1 turn at 3%, 2 turns at 12%.",
        "An advance draws no fire.",
        "in A1, 4-6-7 4 FP to range 6",
    ):
        assert said in out


def test_the_safest_route_as_json(planner, lane):
    answer = json.loads(planner("asl route --from A7 --to A5 --safest --turns 1 --json", *lane)[1])
    (shot,) = answer["plan"][0]["steps"][0]["fire"]
    assert (answer["found"], answer["optimal"], answer["safety_exact"]) == (True, True, "5/18")
    assert (shot["firers"], shot["column"], shot["modifier"]) == (["A1"], 4, -1)


def test_any_route_and_any_path_tell_their_odds(planner, lane):
    for command in ("route --from A7 --to A6 --no-advance", "cost A7 A6"):
        # 515 of 1,296 squads come through 4 FP at −2 from a firer who may cower.
        assert "arrives unbroken and unpinned is 40%" in planner(f"asl {command}", *lane)[1]


def test_an_unreachable_target_has_no_safest_route(planner, lane):
    code, out, _ = planner("asl route --from A14 --to A2 --turns 1 --safest --json", *lane)
    assert (code, json.loads(out)["found"], json.loads(out)["safety"]) == (1, False, None)


@pytest.mark.parametrize(
    ("command", "marks"),
    [
        ("los --from E1", {"sight"}),
        ("los --from E1 --to E7", {"thread"}),
        ("fire --enemy E1", {"enemy-fire", "enemy"}),
        ("route --from C3 --to G3 --enemy E1 --safest", {"enemy-fire", "shots", "route"}),
    ],
)
def test_answers_are_drawn(planner, field, tmp_path, command, marks):
    planner(f"asl {command} --svg", tmp_path / "out.svg", *field)
    assert marks <= {element.get("class") for element in ElementTree.parse(tmp_path / "out.svg").iter()}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("los", "--from is missing"),
        ("los --from Z9", "the viewer: Z9 is off"),
        ("los --from E1 --to E2@1", "the target: E2 has no upper floor"),
        ("los --from north", "not a hex name"),
        ("fire", "no enemy is on the map"),
        ("fire --enemy E1=squad+MMG(0-10)", "load"),
    ],
)
def test_bad_input(planner, field, command, message):
    code, out, err = planner(f"asl {command}", *field)
    assert (code, out) == (2, "")
    assert message in err


def test_a_stored_scenario_asks_for_the_safest_route(planner):
    answer = json.loads(planner("asl route --json --scenario", STORED / "scenario-1-fire.yaml")[1])
    assert answer["trade_off"]
    assert [(enemy["firepower"], enemy["range"]) for enemy in answer["enemies"]] == [(4, 10), (4 + 3, 8)]


def test_a_chance_is_never_rounded_to_certainty():
    assert list(map(percent, (0, 0.001, 0.416, 0.999, 1))) == ["0%", "1 in 1,000", "42%", "over 99%", "100%"]


@pytest.mark.parametrize(
    ("chances", "turns"),
    [
        ([0.1, 0.11, 0.4, 0.41, 0.6, 0.8, 0.81, 0.82], [1, 3, 5, 6, 8]),
        ([0.001, 0.002, 0.1, 0.101], [1, 3, 4]),
        ([1], [1]),
    ],
)
def test_a_short_trade_off_keeps_its_ends_and_its_largest_gains(chances, turns):
    options = [Option(summary="", turns=n, cx_turns=0, mf=0, safety=c, unseen=False) for n, c in enumerate(chances, 1)]
    assert [option.turns for option in short_list(options)] == turns
