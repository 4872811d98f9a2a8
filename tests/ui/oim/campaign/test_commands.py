import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from planner.oim.campaign import read_campaign, sample_campaign
from tests.support.manual import ROOT, blocks, examples, file_shown
from tests.support.oim_campaigns import game

MANUAL = ROOT / "docs" / "oim" / "reference-campaign.md"


def play_the_manuals(planner, file):
    """Run the block of commands that starts this campaign file."""
    [block] = [block for block in blocks(MANUAL) if f"campaign new {file}" in block.text]
    for command, _ in examples(block):
        code, output, errors = planner("", *shlex.split(command, comments=True)[1:])
        assert code == 0, (command, output, errors)


@pytest.fixture
def run(planner, tmp_path, monkeypatch):
    """Runs a campaign command in an empty folder, and requires its exit code."""
    monkeypatch.chdir(tmp_path)

    def run_line(line, code=0):
        ended, output, errors = planner(f"oim campaign {line}")
        assert ended == code, output + errors
        return json.loads(output) if line.endswith("--json") and code < 2 else output + errors

    return run_line


@pytest.fixture
def war(run):
    armies = {"crown": "division 20 at 3,2; skirmish 6 at 3,2", "ottomans": "skirmish 6 at 3,3; division 20 at 7,7"}
    Path("war.yaml").write_text(game(**armies).text, "utf-8")
    return Path("war.yaml")


def test_the_manuals_campaign_plays_through(run, planner):
    play_the_manuals(planner, "war.yaml")
    # A tactical victory and 6 PS lost give 1 + 3, and 13 lost give 1. The others have lost nothing.
    assert run("score war.yaml --json")["pk"] == {"crown": 4, "muscovy": 6, "ottomans": 1, "cossacks": 6}
    assert Image.open("crown.png").width == 1400
    planned = json.loads(Path("split.json").read_text("utf-8"))["forces"]
    placed = run("report war.yaml Moskwa --json")["forces"]
    assert [(f["ps"], f["hex"], f["roster"]) for f in placed] == [(f["ps"], f["start"], f["roster"]) for f in planned]


def test_the_manuals_set_up_has_its_secret_tasks(run):
    Path("setup.yaml").write_text(file_shown(MANUAL, "moldavia.yaml"), "utf-8")
    standings = run("new war.yaml --setup setup.yaml --json")["standings"]
    assert [each.get("secret") for each in standings][1:] == [
        "reach 7,5 and keep it",
        "Win a battle beside Suceava",
        None,
    ]


def test_a_meeting_with_a_division_from_the_command_line(run, war):
    Path("orders.txt").write_text("Cr1: 3,3 3,4\nCr2: stay", "utf-16")
    run("routes war.yaml crown orders.txt")
    assert "detach FILE Cr1 --ps N, or decline FILE 3,3" in run("march war.yaml")
    [contact] = run("detach war.yaml Cr1 --ps 4 --name Straż --json")["contacts"]
    assert (contact["waits_for"], contact["forces"]) == ("battle", ["Cr3", "Ot1"])
    assert "has 2 left" in run("result war.yaml 3,3 --draw --lost crown=1 --lost turcja=17 --cohesion ottomans=25")
    run("undo war.yaml")
    run("undo war.yaml")
    assert "It may go to 2,2, 2,3, 3,4, 4,2 or 4,3." in run("decline war.yaml 3,3")
    assert run("retreat war.yaml 3,3 --to 4,3 --json")["contacts"] == []
    assert run("march war.yaml --json")["turn"] == 2
    assert [entry["number"] for entry in run("log war.yaml --json")["entries"] if entry["undone"]] == [6, 7]
    assert "(undone) Detach: division crown/crown no 1; ps 4; name Straż." in run("log war.yaml --turn 1")


def test_the_other_orders(run, war):
    Path("own.yaml").write_text("list: Patrol\ntake: Level 1, Officer", "utf-8")
    for line in ("refill war.yaml Cr2 --ps 2", "roster war.yaml Cr2 own.yaml", "withdraw war.yaml Ot2"):
        run(line)
    assert [(f["ps"], f["roster"]["ps"]) for f in run("status war.yaml --json")["forces"]] == [(18, 12), (8, 5), (6, 3)]
    for line in ("absorb war.yaml Cr2", "detach war.yaml Cr1 --ps 5 --roster own.yaml", "secret war.yaml crown"):
        run(line)
    assert "won by the Crown with 11 PK" in run("end war.yaml")
    assert "26 PS formed = 6 on the map + 20 withdrawn" in run("status war.yaml")
    assert re.search(r"The Crown +11 +the secret task: 5; lost 0 PS \(none\): 6", run("score war.yaml"))
    assert run("score war.yaml --at 2 --json")["pk"]["crown"] == 6


def test_an_illegal_order_exits_with_1_and_changes_nothing(run, war):
    before = war.read_bytes()
    assert "Nothing has changed" in run("route war.yaml Cr1 3,4", code=1)
    assert run("absorb war.yaml Ot1 --json", code=1) == {
        "accepted": False,
        "reason": "no division of the Ottomans is at 3,3, where Ot1 ottomans no 1 is",
    }
    assert "fills only 13 PS" in run("form war.yaml crown 'skirmish 14 (Crown cavalry patrol)'", code=1)
    assert war.read_bytes() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("march missing.yaml", "there is no campaign file"),
        ("march sample", "the sample cannot be changed"),
        ("new war.yaml", "already exists"),
        ("new no/such/folder.yaml", "no such folder"),
        ("new other.yaml --seed -1", "seed"),
        ("route war.yaml Cr9 3,3", "no force on the map is called 'Cr9'"),
        ("route war.yaml Cr1 9,9", "not on the map"),
        ("route war.yaml Cr1 3,3 --towards Iasi", "either hexes or --towards"),
        ("form war.yaml crown", "either forces"),
        ("form war.yaml crown 'cavalry 5'", "unknown word 'cavalry'"),
        ("form war.yaml muscovy 'skirmish 5'", "nobody plays Muscovy"),
        ("detach war.yaml Cr1 --ps 0", "greater than or equal to 1"),
        ("result war.yaml 3,3 --lost crown=1", "either --winner"),
        ("result war.yaml 3,3 --draw --lost crown=nan", "'nan' is not a whole number"),
        ("result war.yaml 3,3 --draw --lost crown=1,crown=2", "given twice"),
        ("undo war.yaml 99", "from 1 to 2, not 99"),
        ("report war.yaml swedes", "unknown faction"),
        ("note war.yaml Late --seen 123", "has changed since"),
        ("status war.yaml --svg war.yaml", "would overwrite the campaign"),
    ],
)
def test_bad_input_exits_with_2_and_changes_nothing(run, war, line, cause):
    before = war.read_bytes()
    assert cause in run(line, code=2)
    assert war.read_bytes() == before


def test_forces_come_from_an_army_file_or_a_split_with_no_rosters(run):
    Path("setup.yaml").write_text(run("setup sample").replace('"Soroca": "6,2"', '"Soroca": "6,1"'), "utf-8")
    run("new war.yaml --setup setup.yaml")
    Path("army.yaml").write_text("forces: [{name: A, list: Crown border raiders, task: Soroca}]", "utf-8")
    assert "Cr1 A (skirmish force, 4 PS) at 5,1" in run("form war.yaml crown --from army.yaml")  # 5,1 is the nearer
    assert "at 4,1" in run("form war.yaml crown --from army.yaml --at A=4,1")
    split = {"optimal": True, "forces": [{"task": "Iasi", "kind": "division", "ps": 45}]}
    Path("split.json").write_text(json.dumps(split), "utf-8")
    assert "Ot1 Iasi (division, 45 PS) at 3,7" in run("form war.yaml ottomans --from split.json")
    Path("army.yaml").write_text("faction: crown\nforces: [{list: Crown border raiders}]", "utf-8")
    assert "is for the Crown, not Muscovy" in run("form war.yaml muscovy --from army.yaml", code=2)


def test_the_sample_is_copied_whole(run):
    run("new war.yaml --sample")
    assert read_campaign(Path("war.yaml")) == sample_campaign()


def test_a_players_words_stay_text_in_the_drawings(run):
    words = "<script>&</script>"
    run(f"new war.yaml --name '{words}'")
    run(f"form war.yaml crown '{words}: skirmish 5'")
    for line in ("status war.yaml", "report war.yaml crown", "setup war.yaml --for crown"):
        run(f"{line} --svg map.svg")
        drawing = ElementTree.parse("map.svg").getroot()
        assert words in "".join(drawing.itertext())
        assert [each for each in drawing.iter() if each.tag.endswith("script")] == []
        assert len(drawing.findall(".//*[@data-hex]")) == 8 * 7


def test_the_march_names_those_who_gave_no_orders(run, war):
    assert run("route war.yaml Cr1 stay --json")["owes_orders"] == ["crown", "ottomans"]
    assert re.findall(r"(\w+\d) .* no orders yet", run("status war.yaml")) == ["Cr2", "Ot1", "Ot2"]
    assert "Warning: No orders came from the Crown (Cr2) and the Ottomans (Ot1, Ot2)" in run("march war.yaml")
    run("stay war.yaml crown")
    run("stay war.yaml ottomans")
    marched = run("march war.yaml --json")
    assert (marched["turn"], marched["warnings"]) == (3, [])


def test_the_manuals_campaign_by_ps_alone_plays_through(run, planner):
    play_the_manuals(planner, "club.yaml")
    # 11 PS that lose 17 of 25 lose 7, which gives 1 PK. A tactical victory and 2 PS lost give 1 + 3.
    assert run("score club.yaml --json")["pk"] == {"crown": 1, "muscovy": 6, "ottomans": 4, "cossacks": 6}
    assert '"list' not in Path("club.yaml").read_text("utf-8")


def test_the_illustrative_lists_refuse_no_force_and_their_cohesion_is_pointed_out(run):
    run("new war.yaml")
    assert "run by PS alone" in run("form war.yaml crown 'skirmish 14' 'skirmish 9 (no cards)' 'skirmish 9'")
    assert [each["ps_alone"] for each in run("status war.yaml --json")["forces"]] == [True, True, False]
    run("new sample.yaml --sample")
    run("undo sample.yaml 15 --with-later")
    warnings = run("result sample.yaml 3,4 --draw --lost crown=1,ottomans=1/20 --json")["warnings"]
    assert [each.startswith("The cohesion of Cr2") for each in warnings] == [True]


def test_the_umpire_is_told_when_a_file_brings_its_own_prices(run):
    run("new war.yaml")
    lists = "lists: [{name: Crown border raiders, illustrative: true, core: [{ps: 4, units: 60 Husaria}]}]\n"
    Path("real.yaml").write_text(lists.replace("60", "2"), "utf-8")
    forces = "forces: [{name: Wings, list: Crown border raiders}]"
    Path("army.yaml").write_text(forces, "utf-8")
    assert run("form war.yaml crown --from army.yaml --json")["warnings"] == []
    Path("lists.yaml").write_text(lists, "utf-8")
    for own in (lists, "lists_file: lists.yaml\n"):
        Path("army.yaml").write_text(own + forces, "utf-8")
        assert "Wings has 60 Husaria for 4 PS" in run("form war.yaml crown --from army.yaml")
        assert "Wings has 60 Husaria for 4 PS" in run("form war.yaml crown --from army.yaml --ps-alone")
        assert "They are passed over" in run("form war.yaml crown --from army.yaml --lists real.yaml")


def test_the_set_up_is_corrected_from_a_file_or_by_an_option(run, war):
    Path("setup.yaml").write_text(run("setup war.yaml").replace('"4,4"', '"5,5"'), "utf-8")
    assert "Iasi 4,4] to [Suceava 1,2, Iasi 5,5]" in run("correct war.yaml --setup setup.yaml")
    run("correct war.yaml --adjacent-retreat --least-ps podjazd=4")
    run("correct war.yaml --least-ps division=12")
    setup = read_campaign(war).setup
    assert (setup.seed, setup.adjacent_retreat, setup.least_ps) == (1, True, {"skirmish": 4, "division": 12})
    before = war.read_bytes()
    Path("setup.yaml").write_text(run("setup war.yaml").replace("ps: 60", "ps: 25"), "utf-8")
    assert "would break entry 1 (form, turn 1)" in run("correct war.yaml --setup setup.yaml", code=1)
    assert war.read_bytes() == before
