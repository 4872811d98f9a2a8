import json
import socket
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.archives import farm

STORED = Path(__file__).parents[2] / "stored"
BOARD = ("--board", STORED / "board-1.yaml")


def test_route_as_json(planner):
    code, out, _ = planner("asl route --from I9 --to H6 --stack 4-6-7 --json", *BOARD)
    answer = json.loads(out)
    assert code == 0
    assert [answer[key] for key in ("found", "optimal", "turns", "cx_turns", "mf")] == [True, True, 1, 0, 1 + 1 + 2]
    assert len(answer["plan"]) == 1


def test_route_reads_as_a_player_would_say_it(planner):
    _, out, _ = planner("asl route --from A5 --to C6 --stack '4-6-7 + HMG(5), 9-1'", *BOARD)
    for words in (
        "A5 to C6 takes 1 turn and 2 MF",
        "4-6-7: 6 MF = 4 + 2 leader + 1 road − 1 portage (A4.11, A4.12, B3.4, A4.42)",
        "paved road (A4.132)",
        "Nobody ends CX.",
        "4-6-7 is a squad with HMG (5 PP)",
    ):
        assert words in out


def test_no_route_is_exit_1_and_says_why_in_json_too(planner):
    line = "asl route --from A1 --to A6 --turns 1 --no-advance --no-cx"
    code, out, _ = planner(line, *BOARD)
    assert (code, "1 MF short: Double Time would do it" in out) == (1, True)
    code, out, _ = planner(line, *BOARD, "--json")
    assert (code, json.loads(out)["found"], "1 turn" in json.loads(out)["reason"]) == (1, False, True)


def test_reach_is_one_turn_by_default(planner):
    hexes = json.loads(planner("asl reach --from A1 --json", *BOARD)[1])["hexes"]
    assert hexes["A2"] == {"turns": 1, "cx_turns": 0, "mf": 1}
    assert (hexes["A8"]["cx_turns"], "A9" in hexes) == (1, False)
    assert "A8 (7)" in planner("asl reach --from A1", *BOARD)[1]


@pytest.mark.parametrize(
    ("path", "code", "mf"), [("I10 H9/H10 H9/G10 G10", 0, 2), ("A1 A2 A3 A4 A5 A6 A7 A8", 1, 7), ("A1 A3", 1, None)]
)
def test_cost(planner, path, code, mf):
    result, out, _ = planner(f"asl cost --stack squad {path} --json", *BOARD)
    assert (result, json.loads(out)["legal"], json.loads(out)["mf"]) == (code, not code, mf)


def test_a_scenario_holds_the_question_and_options_override_it(planner):
    scenario = ("--scenario", STORED / "scenario-1.yaml", "--json")
    assert json.loads(planner("asl route", *scenario)[1])["target"] == "H5"
    assert json.loads(planner("asl route --to H8 --stack leader", *scenario)[1])["mf"] == 1


def test_a_printed_board_can_be_used_as_a_board(planner, tmp_path):
    (tmp_path / "bd07").write_bytes(farm().archive())
    code, out, err = planner("asl board 7 --boards-dir", tmp_path)
    assert (code, out.splitlines()[0], "C6" in err) == (0, "version: 1", True)
    (tmp_path / "copy.yaml").write_text(out, "utf-8")
    line = "asl reach --from A1 --turns 3 --json --board"
    assert planner(line, tmp_path / "copy.yaml") == planner(line, tmp_path / "bd07")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("asl route --board village --from A1 --to A11", "A11 is off board village"),
        ("asl route --board village --from A1 --to A2 --stack tank", "unknown unit 'tank'"),
        ("asl route --board village --from A1 --to A2 --stack leader+5pp", "never carries more than 2 PP"),
        ("asl route --board village --from A1", "--to is missing"),
        ("asl route --from A1 --to A2", "no board is named"),
        ("asl reach --board village --from A1 --turns 0", "turns"),
        ("asl reach --board village --from A1 --weather mudd", "did you mean 'mud'"),
        ("asl reach --board village --from A1 --rules house", "choose from asl, sk, primer"),
        ("asl reach --from A1 --scenario missing.yaml", "cannot read missing.yaml"),
        ("asl reach --board village --from A1 --json --svg missing/out.svg", "cannot write"),
        ("asl cost --board village A1", "a path needs a start"),
        ("asl board 4 --boards-dir missing", "cannot read the boards folder"),
    ],
)
def test_bad_input_is_exit_2_with_its_cause(planner, line, cause):
    code, out, err = planner(line)
    assert (code, out) == (2, "")
    assert cause in err


def test_a_port_in_use_is_exit_2(planner):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = planner("ui --no-browser --port", taken.getsockname()[1])
    assert (code, "is in use" in err) == (2, True)


def drawn(planner, tmp_path, line, *more):
    assert planner(line, *more, "--svg", tmp_path / "out.svg")[0] == 0
    return ElementTree.parse(tmp_path / "out.svg").getroot()


def texts(svg, kind):
    return ["".join(group.itertext()) for group in svg.iter() if group.get("class") == kind]


def test_the_drawing_has_running_mf_turn_ends_and_bypass(planner, tmp_path):
    svg = drawn(planner, tmp_path, "asl cost I10 H9/H10 H9/G10 G10", *BOARD)
    assert (texts(svg, "bypass"), texts(svg, "step")) == (["1", "1"], ["2"])
    svg = drawn(planner, tmp_path, "asl route --from A1 --to A8", *BOARD)
    assert (texts(svg, "step"), texts(svg, "turn-end")) == ([*"123456", "adv"], ["Turn 1 CX"])


def test_a_vasl_board_shows_its_own_artwork(planner, tmp_path):
    (tmp_path / "bd07").write_bytes(farm().archive())
    svg = drawn(planner, tmp_path, "asl reach --from north --board 7,7:flip --board hills --boards-dir", tmp_path)
    images = [element for element in svg.iter() if element.tag.endswith("image")]
    assert [(image.get("href")[:14], "transform" in image.attrib) for image in images] == [
        ("data:image/gif", False),
        ("data:image/gif", True),
    ]


def test_users_text_stays_text_in_a_drawing(planner, tmp_path):
    name = '<script>alert("x")</script> &'
    (tmp_path / "odd.json").write_text(
        json.dumps({"name": name, "columns": 3, "rows": 2, "unmodelled": {name: ["A1"]}})
    )
    svg = drawn(planner, tmp_path, "asl board", tmp_path / "odd.json")
    assert not [element for element in svg.iter() if element.tag.endswith("script")]
    assert name in "".join(svg.itertext())
