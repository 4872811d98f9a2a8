import csv
import io
import json
import re
from html import unescape
from pathlib import Path

import pytest
from defusedxml import ElementTree

from planner.oim import Outlook, open_lists, read_army, read_outlook, sample_lists

STORED = Path(__file__).parents[2] / "stored"
ARMY, LISTS, SPLIT = (STORED / f"oim-{name}" for name in ("army-1.yaml", "lists-1.csv", "split-1.yaml"))
CAMPAIGN = STORED.parents[1] / "planner" / "oim" / "campaign" / "sample.yaml"


@pytest.fixture
def answer(planner):
    def as_json(line, *more, code=0):
        stop, out, errors = planner(f"oim {line}", *more, "--json")
        assert stop == code, errors
        return json.loads(out)

    return as_json


def test_the_usual_split(answer):
    split = answer("split --brief")
    assert (split["optimal"], split["score"], split["unused"]) == (True, 8.72, 0)
    first = {"task": "Suceava", "kind": "division", "ps": 32, "reserve": 0, "detaches": True}
    assert split["forces"][0].items() >= first.items()
    assert "roster" not in split["forces"][0]


def test_a_split_with_no_answer_leaves_the_saved_one_alone(planner, tmp_path):
    saved = tmp_path / "army.yaml"
    assert planner("oim roster --faction crown --ps 11 --save", saved)[0] == 0
    before = saved.read_bytes()
    code, out, _ = planner("oim split --brief --faction crown --fix 'Iasi=podjazd 20' --out", saved)
    assert (code, "No split is possible" in out, saved.read_bytes()) == (1, True, before)


def test_a_split_for_a_person_says_all_that_he_needs(planner):
    code, out, _ = planner("oim split --faction Korona --own 'Suczawa=dywizja 32, wydziela; Jassy=podjazd 13'")
    assert code == 0
    assert "60 fielded + 0 in reserve + 0 unused = 60 PS" in out
    assert "Your own split scores 3.72 PK (5.00 less)." in out  # the best, without the secret task
    assert "Suceava: its detachment of 13 PS" in out
    assert out.count("not the publisher's") == out.count("Total:") == 4
    assert out.count("our assumptions") == 1
    assert len(out.partition("Runners-up")[2].partition("\n\n")[0].splitlines()) == 2 + 3
    assert re.search(r"only your own PK count +1\.06 ", out)  # 11.50, against this split's own 10.44


def test_the_example_is_the_usual_split(planner, tmp_path):
    (tmp_path / "split.yaml").write_text(planner("oim example")[1], "utf-8")
    assert read_outlook(tmp_path / "split.yaml") == Outlook()


def test_the_stored_split_opens_whole(answer):
    """Against 10, a division of 10 wins 1 PK by skill alone and loses 3; one of 11 has no edge yet, and one of 12 has.

    Division 12: 2 PK, and it loses 2 of 30, which keeps 3. With the towns and the secret task that makes 15.
    """
    split = answer("split --brief", SPLIT)
    assert [(force["task"], force["ps"]) for force in split["forces"]] == [("Suczawa", 12), ("Chocim", 3)]
    assert (split["score"], split["own_split"]["score"], split["cautious"], split["unused"]) == (15, 15, True, 15)


def test_the_stored_army_lists_and_miniatures_open_whole(answer):
    army = read_army(ARMY)
    assert army.lists == open_lists(LISTS.read_bytes(), LISTS.name)
    assert (army.name, army.priorities.recon, army.forces[0].task) == ("Wojsko koronne", 2.5, "Suceava")
    verdict = answer("check", ARMY, "--miniatures", STORED / "oim-miniatures-1.csv")
    assert [verdict[key] for key in ("legal", "fielded", "reserve", "unused")] == [True, 12 + 6, 2, 20]


def test_an_exported_division_shows_its_reserve(answer, tmp_path):
    answer("check", ARMY, "--export", tmp_path / "r.txt")
    assert (tmp_path / "r.txt").read_text("utf-8").startswith("Główna: division of 14 PS (2 in reserve)\n")


def test_new_prices_are_reported_and_the_army_is_left_alone(answer, tmp_path):
    dearer, army = tmp_path / "dearer.csv", tmp_path / "army.yaml"
    dearer.write_text(LISTS.read_text("utf-8").replace("Hetman,2", "Hetman,5"), "utf-8")
    army.write_bytes(ARMY.read_bytes())
    verdict = answer("check", army, "--lists", dearer, code=1)
    assert verdict["problems"] == [
        {"level": "error", "message": "Główna: the roster costs 15 PS, and the force has only 14"}
    ]
    assert [len(force["roster"]["items"]) for force in verdict["forces"]] == [4, 3]
    assert army.read_bytes() == ARMY.read_bytes()


def test_a_saved_split_can_be_checked_in_either_form(answer, tmp_path):
    split = answer("split --brief --faction Moskwa --save", tmp_path / "army.yaml")
    (tmp_path / "split.json").write_text(json.dumps(split))
    for name in ("army.yaml", "split.json"):
        verdict = answer("check", tmp_path / name)
        assert [force["roster"] for force in verdict["forces"]] == [force["roster"] for force in split["forces"]]


def test_every_form_of_a_roster_has_the_same_items_and_totals(answer, tmp_path):
    exports = [word for form in ("csv", "txt", "html") for word in ("--export", tmp_path / f"r.{form}")]
    roster = answer("roster --faction crown --ps 30 --with Husaria --priority zwiad=9,5", *exports)["roster"]
    items = [(item["name"] + f" ×{item['count']}" * (item["count"] > 1), str(item["ps"])) for item in roster["items"]]
    totals = [str(roster[key]) for key in ("ps", "bases", "cohesion", "recon", "command")]
    text, html, sheet = ((tmp_path / f"r.{form}").read_text("utf-8-sig") for form in ("txt", "html", "csv"))
    *rows, total = csv.DictReader(io.StringIO(sheet))
    assert [(row["entry"], int(row["ps"])) for row in rows] == [(item["name"], item["ps"]) for item in roster["items"]]
    assert [total[key] for key in ("ps", "bases", "cohesion", "recon", "command")] == totals
    assert re.findall(r"- (.*?), (\d+) PS", text) == items
    assert re.findall(r"<td>([^<]*)</td><td>[^<]*</td><td>(\d+) PS", unescape(html)) == items
    for form in (text, unescape(html)):
        assert re.findall(r"\d+", re.search("Total: [^.]*", form)[0]) == totals
    assert all("not the publisher's" in form for form in (text, unescape(html), total["note"]))
    assert (roster["ps"], "Husaria" in roster["units"]) == (30, True)


def test_a_players_words_stay_text(answer, tmp_path):
    name = "=1+<script>&"
    file = tmp_path / "split.yaml"
    file.write_text(
        SPLIT.read_text("utf-8").replace("Chocim", f'"{name}"').replace("oim-lists", f"{STORED}/oim-lists"), "utf-8"
    )
    answer(
        "split --brief",
        file,
        "--svg",
        tmp_path / "s.svg",
        "--export",
        tmp_path / "r.csv",
        "--export",
        tmp_path / "r.html",
    )
    assert name in [element.text for element in ElementTree.parse(tmp_path / "s.svg").iter()]
    assert f"\n'{name}" in (tmp_path / "r.csv").read_text("utf-8")
    assert "<script>" not in (tmp_path / "r.html").read_text("utf-8")


def test_a_refit_takes_from_the_reserve_first_and_keeps_the_rest_of_the_army(answer, tmp_path):
    assert answer("roster --force glowna --lost 2 --refit", ARMY)["changes"] == []
    refitted = answer("roster --force glowna --lost 3 --refit", ARMY, "--save", tmp_path / "army.yaml")
    assert refitted["changes"] == ["Drop Level 1 in Jazda."]
    before, after = read_army(ARMY), read_army(tmp_path / "army.yaml")
    assert (after.forces[0].name, after.forces[0].ps, after.forces[1]) == ("Główna", 11, before.forces[1])
    assert answer("roster --force glowna --ps 10 --refit", ARMY, code=1)["remedy"] == "give it 11 PS"


@pytest.mark.parametrize(
    ("option", "original", "work"),
    [
        ("--save", CAMPAIGN, "campaign"),
        ("--svg", CAMPAIGN, "campaign"),
        ("--save", SPLIT, "split"),
        ("--save", LISTS, "lists"),
        ("--export", LISTS, "lists"),
        ("--export", STORED / "oim-miniatures-1.csv", "miniatures"),
        ("--svg", ARMY, "army"),
    ],
)
def test_an_answer_is_not_written_over_a_players_work(planner, tmp_path, option, original, work):
    (file := tmp_path / original.name).write_bytes(original.read_bytes())
    code, _, errors = planner("oim split --brief --faction crown --ps 10", option, file)
    assert (code, file.read_bytes()) == (2, original.read_bytes())
    assert f"would overwrite the {work}" in errors


def test_an_answer_replaces_an_earlier_one(answer, tmp_path):
    for ps in (7, 8):
        answer(f"roster --faction crown --ps {ps} --save", tmp_path / "a.yaml", "--export", tmp_path / "r.csv")
    assert read_army(tmp_path / "a.yaml").ps == 8
    assert "force of 8 PS" in (tmp_path / "r.csv").read_text("utf-8")


def test_no_answer_is_exit_1_with_the_reason(planner, answer):
    code, out, _ = planner("oim roster --faction crown --ps 3")
    assert (code, out.splitlines()[-1]) == (1, "The smallest change that helps: give it 4 PS.")
    assert answer("split --fix 'Iasi=podjazd 20'", code=1)["remedy"] == "fix skirmish 13"


def test_printed_lists_can_be_opened_again(planner):
    assert open_lists(planner("oim lists --faction Kozacy")[1].encode(), "a.csv") == sample_lists("cossacks")


def test_losses(answer, planner):
    assert answer("losses --ps 11 --cohesion 25 --lost 17") == {"lost": 7, "left": 4}
    assert "= 7.48," in planner("oim losses --ps 11 --cohesion 25 --lost 17")[1]


def test_score(answer, planner):
    lost = "score --lost crown=0,muscovy=7,ottomans=46,cossacks=60"
    assert answer(lost)["pk"] == {"crown": 14, "muscovy": 9, "ottomans": 0, "cossacks": 0}
    more = f"{lost} --towns Moskwa --secret Turcja,Kozacy --won 'Turcja=historic,1,Kozacy=strategiczne'"
    assert list(answer(more)["pk"].values()) == [14 + 5, 9 + 5, 5 + 3 + 1, 5 + 2]
    assert answer(f"{lost} --towns crown,muscovy")["pk"] == answer(f"{lost} --towns crown")["pk"]
    assert planner(f"oim {lost}")[1].startswith("In the lead, with 14 PK: the Crown.")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("split --ps -5", "ps: '-5' should be greater than or equal to 1"),
        ("split --faction crwn", "did you mean 'crown'?"),
        ("split --fix Isai=division", "--fix Isai: there is no task 'Isai'; did you mean 'Iasi'?"),
        ("split --own division", "--own: 'division' should read like"),
        ("split --save a.yaml", "no rosters to save"),
        ("split --time-limit 0", "the time limit is a number of seconds above 0"),
        ("split missing.yaml", "cannot read missing.yaml"),
        ("roster --ps 11", "name a faction"),
        ("roster --faction crown", "--ps is missing"),
        ("roster --faction crown --ps -11", "PS must be from"),
        ("roster --faction crown --ps 0", "PS must be from"),
        ("roster --faction crown --ps 11 --priority Elephants=3", "no list has the unit 'Elephants'"),
        ("roster --faction crown --ps 11 --preset speed", "unknown preset 'speed'"),
        ("roster --faction crown --ps 11 --export a.pdf", "end the name in .csv, .html or .txt"),
        ("roster --faction crown --ps 11 --lost 2", "go with --refit"),
        (f"roster --lost 1 --refit '{ARMY}'", "name the force to refit: Główna or Straż"),
        (f"roster --lost 7 --force straz --refit '{ARMY}'", "Straż: the PS lost must be from 0 to 6, not 7"),
        ("losses --ps 11 --cohesion 0 --lost 0", "cohesion must be from 1"),
        ("score --lost crown=-1", "must be from 0 to 60, not -1"),
        ("score --lost crown=1,korona=2", "'korona' is given twice"),
        ("score --lost crown=1 --towns crown,cossacks", "only one alliance can hold both towns"),
        ("score --lost crown=many", "'many' is not a whole number"),
    ],
)
def test_bad_input_is_exit_2_with_its_cause(planner, line, message):
    code, out, errors = planner(f"oim {line}")
    assert (code, out) == (2, "")
    assert message in errors
