"""`army`, `armies`, `deploy`, `check` and `odds`, as scripts use them."""

import json
from pathlib import Path

import pytest
from defusedxml import ElementTree

STORED = Path(__file__).parents[2] / "stored"
ROMANS = "1xCv (Gen), 1xCv, 6x4Bd, 2xSp or 4Ax, 2xPs"
TABLE = """
topography: forest
features:
  - {kind: wood, centre: [3.5, 4], size: [4, 3]}
  - {kind: wood, centre: [11, 11], size: [4, 3]}
  - {kind: marsh, centre: [3.5, 11], size: [4, 3]}
"""


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "table.yaml").write_text(TABLE + "defender: {edge: south}\n", "utf-8")
    return path


def test_army(planner):
    code, out, _ = planner("dba army --json", ROMANS)
    answer = json.loads(out)
    assert (code, answer["legal"], answer["list"], answer["counts"]) == (0, True, ROMANS, [12])
    assert answer["entries"][3]["options"] == ["Sp", "4Ax"]


def test_an_army_that_is_not_twelve_exits_with_1_and_a_slip_with_2(planner):
    code, out, _ = planner("dba army --json", "1xCv (Gen), 10xSp")
    assert (code, json.loads(out)["legal"]) == (1, False)
    assert "makes 11 elements" in json.loads(out)["problems"][0]["message"]
    code, out, error = planner("dba army --json", "1xCvor LH (Gen), 11xSp")
    assert (code, out, "did you mean 'Cv or'?" in error) == (2, "", True)
    assert [planner(f"dba army '1xCv (Gen), 11x3Sp' {flag}")[0] for flag in ("", "--edition 2.2")] == [2, 0]


def test_an_army_is_told_with_its_ally_and_its_chance_of_defending_and_can_be_saved(planner, tmp_path):
    code, out, _ = planner("dba army persians --ally mongols --out", saved := tmp_path / "army.yaml")
    assert code == 0
    assert "our sample" in out
    assert "Mongols: 1xCv, 1xLH, 1xCv or LH or Art or 7Hd or Ps" in out
    assert "50% against 1" in out
    assert planner("dba army", saved)[1] == out


def test_armies(planner):
    names = [
        army["name"]
        for army in json.loads(planner("dba armies --json --armies", STORED / "dba-armies-1.csv")[1])["armies"]
    ]
    assert names[:3] == ["Hill tribes", "Horse tribes", "Republican Romans"]
    assert "not the official lists" in planner("dba armies")[1]


def test_deploy_prints_a_battle_file_that_check_and_deploy_read(planner, table, tmp_path):
    code, out, _ = planner("dba deploy --json --defender 12x4Wb --time-limit 600", table, "--invader", ROMANS)
    battle = json.loads(out)
    assert (code, battle["optimal"], battle["defender"]["edge"], battle["invader"]["edge"]) == (
        0,
        True,
        "south",
        "north",
    )
    for side, facing in ((battle["defender"], 0), (battle["invader"], 180)):
        assert (len(side["elements"]), sum(one.get("general", False) for one in side["elements"])) == (12, 1)
        assert all(one["facing"] == facing and one["depth"] > 0 for one in side["elements"] if "front" in one)
    (saved := tmp_path / "battle.json").write_text(out, "utf-8")
    assert json.loads(planner("dba check --json", saved)[1])["problems"] == []
    again = json.loads(planner("dba deploy --json", saved)[1])
    assert [again[role]["elements"] for role in ("defender", "invader")] == [
        battle[role]["elements"] for role in ("defender", "invader")
    ]

    code, out, _ = planner("dba deploy --invader 12xLH", saved)
    assert (code, "--afresh" in out) == (1, True)
    anew = json.loads(planner("dba deploy --json --invader 12xLH --afresh invader", saved)[1])
    assert anew["defender"]["elements"] == battle["defender"]["elements"]
    assert {one["type"] for one in anew["invader"]["elements"]} == {"LH"}


def test_deploy_tells_the_layout_the_reasons_and_the_score_and_draws_them(planner, table, tmp_path):
    asked = (
        "dba deploy --defender '<b>Huns</b> & *co*: 12xLH' --invader 12x4Pk --unit mm --weights 'combat=2, reserve 0,5'"
    )
    svg, pdf = tmp_path / "sheet.svg", tmp_path / "sheet.pdf"
    code, out, _ = planner(asked, table, "--defender-wish", "general in reserve", "--svg", svg, "--pdf", pdf)
    assert code == 0
    for words in (
        "Front 180 mm from the south edge",
        "4Pk with 4Pk behind",
        "combat ×2",
        "reserve ×0.5",
        "plain centred line",
        "Optimal means",
        "taken as the general",
    ):
        assert words in out
    assert "LH general" in next(line for line in out.splitlines() if "in reserve" in line)
    drawing = ElementTree.parse(svg).getroot()
    assert sum(part.get("class") == "element" for part in drawing.iter()) == 24
    assert "<b>Huns</b> & *co" in " ".join(drawing.itertext())
    assert pdf.read_bytes().startswith(b"%PDF")


def test_no_legal_deployment_exits_with_1_in_json_too(planner, tmp_path):
    (path := tmp_path / "fort.yaml").write_text("features: [{kind: fort, centre: [3, 3], size: [3, 2]}]", "utf-8")
    code, out, _ = planner("dba deploy --json --defender 12xLH --invader 12xSp --edge north", path)
    assert (code, json.loads(out)["legal"]) == (1, False)
    assert "foot element" in json.loads(out)["problems"][0]["message"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--defender germans", "the invader has no army"),
        ("--defender germans --invader Normnas", "the invader: unknown army 'Normnas'; did you mean 'Normans'?"),
        ("--defender germans --invader normans --weights combat", "should be like"),
        ("--defender germans --invader normans --weights combat=-1", "greater than or equal to 0"),
        ("--defender germans --invader normans --edge up", "unknown edge"),
        ("--defender germans --invader normans --time-limit 0", "time limit"),
        ("--defender germans --invader-ally normans", "an ally needs an army"),
    ],
)
def test_bad_options(planner, table, options, message):
    code, out, error = planner(f"dba deploy {options}", table)
    assert (code, out, message in error) == (2, "", True)


def test_a_stored_deployment_still_opens_and_is_judged_under_either_edition(planner):
    stored = STORED / "battle-1-deployed.yaml"
    assert json.loads(planner("dba check --json", stored)[1])["problems"] == []
    code, out, _ = planner("dba check --edition 2.2", stored)
    assert (code, "it must be within 3.75 BW (600 paces)" in out) == (1, True)


def test_a_battle_file_may_name_its_armies(planner, tmp_path):
    (tmp_path / "mine.txt").write_text("12xSp", "utf-8")
    (path := tmp_path / "battle.yaml").write_text(
        TABLE + "defender: {army: germans}\ninvader: {army: mine.txt}", "utf-8"
    )
    assert planner("dba deploy --edge east", path)[1].startswith(
        "Germans defend the west, and mine invade from the east."
    )


def test_a_shot_that_is_not_allowed_has_no_odds(planner):
    code, out, _ = planner("dba odds '4Bw marsh' 3Kn --shooting")
    assert (code, "4Bw cannot shoot from a marsh" in out) == (1, True)
    code, out, _ = planner("dba odds 4Bw 'Ps gully' --shooting --json")
    assert (code, json.loads(out)["legal"]) == (1, False)


def test_odds(planner):
    code, out, _ = planner("dba odds 4Bd 3Kn")
    assert (code, "42% (15/36)" in out, "Quick kill: 3Kn destroys 4Bd" in out) == (0, True, True)
    answer = json.loads(planner("dba odds blades knights --json --edition 2.2 --going bad")[1])
    assert (answer["first"]["factor"], answer["second"]["recoils"]) == (1, 0)
    assert any("less certain" in note for note in answer["notes"])


def test_the_template_is_a_workbook_of_armies_also_while_excel_holds_it_open(planner, tmp_path):
    assert planner("dba template --out", tmp_path / "own.xlsx")[0] == 0
    (tmp_path / "~$own.xlsx").write_bytes(b"\x05Owner")
    assert planner("dba army", f"{tmp_path / 'own.xlsx'}:My army")[0] == 0
    assert "My army" in planner("dba armies --armies", tmp_path)[1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("book.csv", "Book,No,Name,List\nII,90,Marsh folk,12xSp\n"),
        ("book.csv", "Book,Name,List\nII/90,Marsh folk,12xSp\n"),
        ("book.json", '[{"id": "II/90", "title": "Marsh folk", "list": "12xSp"}, {"name": "Others", "list": "12xPs"}]'),
    ],
)
def test_an_army_is_found_by_its_number_in_a_collection(planner, tmp_path, name, content):
    (path := tmp_path / name).write_text(content, "utf-8")
    assert "II/90 Marsh folk" in planner("dba army II/90 --armies", path)[1]
    assert "II/90 Marsh folk" in planner("dba army", f"{path}:II/90")[1]


@pytest.mark.parametrize("command", ["position", "advise --pips 1", "simulate --games 1", "battlefield --keep"])
def test_each_command_that_reads_a_battle_finds_its_armies_in_a_collection(planner, tmp_path, command):
    (book := tmp_path / "book.csv").write_text("No,Name,List\nII/90,Marsh folk,12xSp\n", "utf-8")
    sides = "".join(
        f"{role}: {{army: II/90, edge: {edge}, elements: [{{type: Sp, general: true, front: [7, {y}]}}]}}\n"
        for role, edge, y in (("defender", "south", 5), ("invader", "north", 10))
    )
    (path := tmp_path / "battle.yaml").write_text(TABLE + sides, "utf-8")
    assert planner(f"dba {command}", path, "--armies", book)[0] == 0


def test_an_army_that_is_not_littoral_is_told_why_it_cannot_land(planner, tmp_path):
    sea = "features: [{kind: waterway, outline: [[0, 0], [1, 0], [1, 15], [0, 15]]}]\n"
    (path := tmp_path / "battle.yaml").write_text(f"topography: littoral\n{sea}", "utf-8")
    code, _, said = planner("dba deploy --defender Athenians --invader Persians --invader-landing 2,8", path)
    assert (code, "only an army or an ally whose home is littoral" in said) == (2, True)


def test_a_swap_is_drawn_although_an_earlier_element_is_lost(planner, tmp_path):
    elements = "[{type: Sp, place: lost}, {type: Sp, general: true, front: [7, 3]}, {type: Ps, front: [8, 3]}]"
    battle = f"edition: 2.2\ndefender: {{edge: south, elements: {elements}, swaps: [[2, 3]]}}"
    (path := tmp_path / "battle.yaml").write_text(battle, "utf-8")
    planner("dba check", path, "--svg", tmp_path / "table.svg")
    assert 'class="swap"' in (tmp_path / "table.svg").read_text("utf-8")
