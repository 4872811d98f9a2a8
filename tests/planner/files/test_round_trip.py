"""Whatever we save opens again unchanged, whatever text stands in its names and notes."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.dba.armies.library import ArmyFile, army_data, parse_armies
from planner.dba.battles import battle_data, parse_battle
from planner.dba.terrain.pieces.box import Box
from planner.files import parse, stored_data, to_yaml, validate
from planner.files.csv_files import write_sheet
from planner.oim.campaign import Campaign, Setup
from planner.oim.campaign.file_format import open_record, setup_text
from planner.oim.library import open_army, open_data, open_lists, open_miniatures, outlook_data
from planner.oim.list_sheet import lists_table, miniatures_to_csv
from rules.asl.boards.board_file import Board
from rules.asl.force.scenario import PlanScenario
from rules.asl.scenario import Scenario
from rules.dba.armies.army import ArmyText, read_army
from rules.dba.battle import Battle
from rules.errors import InputError, collected_notes
from rules.oim.armies.army import Army, Holdings
from rules.oim.splits.outlook import Outlook

AWKWARD = [
    *("„Lisowczycy” raiders", "„Lisowczycy”", "“a”", "a, “b”: c", "“open", 'a" , b', "it's", "'a", "'=a", "=a", "-a"),
    *("[" * 25 + "a", "{" * 25 + "a" + "}" * 25, "a #b", "# x", "```", "```yaml", "null", "~", "true", "1E5", "3.0"),
    *("Total", "Razem:", "'Total", "sep=;", "a, b", "a; b + c", "a: b", "a:", "? a", ":a", "*a", "&a", "!a", "--- a"),
    *("a\u00a0b", "a\u200b/b", "a  /  b", "Z\u0307o\u0301łw", "“\u0327a", "🐎 a", "👨\u200d👩 a"),
    *("a\tb\r\nc\x85d", " a\\", "a |", "%a", "@a", "a\x00", "\ufeffa", "\x85", "it's: " + "a\\b" * 60),
    *("a x2", "x a", "2 a", "1.5 a", "list", "version", "word " * 15 + "end", "a" * 990, '"b\\ ' * 200, "1 " * 490),
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), min_size=1, max_size=3).map("".join)
TROOPS = "1xCv (Gen), 11xLH"


class NotAccepted(Exception):
    """The model refuses this text, so no file can hold it."""


def made(model, **data):
    try:
        return validate(data, model)
    except InputError:
        raise NotAccepted from None


def saved(data):
    """As YAML and as JSON."""
    return [to_yaml(data).encode(), json.dumps(data).encode()]


def assert_reopens(model, data=None):
    for content in saved(data or stored_data(model)):
        assert parse(content, type(model), "saved") == model


def lists(text):
    entry = {"name": text, "choice": text, "units": {text: 2, "Pancerni": 1}}
    regiment = {"name": text, "core": [entry], "extras": [{"units": {text: 1}, "name": "Guns"}]}
    return [{"name": "Corps", "regiments": [regiment]}, {"name": text, "core": [entry]}]


def board(text):
    assert_reopens(made(Board, name=text, source=text, columns=3, rows=3, unmodelled={text[:80]: ["A1"]}))


def scenario(text):
    assert_reopens(made(Scenario, name=text, boards=[text], enemies=[{"at": text, "stack": text}], smoke=text, to=text))


def plan(text):
    units, weapons = [{"name": text, "at": "A1", "to": text}], [{"name": text, "pp": 1, "at": "A1"}]
    assert_reopens(made(PlanScenario, name=text, units=units, weapons=weapons))


def battle(text):
    wood = {"kind": "wood", "name": text, "quarter": 1, "outline": [[1, 10], [4, 10], [4, 13]]}
    side = {
        "army": {"name": text, "topography": "arable", "aggression": "1", "list": f" {TROOPS}\u00a0\r\n"},
        "notes": [text],
        "groups": [{"elements": [1], "name": text, "reason": text}],
        "elements": [{"type": "Cv", "general": True, "front": [7, 10]}],
    }
    data = battle_data(made(Battle, name=text, topography="arable", features=[wood], defender=side))
    for content in saved(data):
        assert battle_data(parse_battle(content, "saved")) == data


def box(text):
    owned = made(Box, pieces=[{"kind": "wood", "size": "16 x 12 cm", "name": text}])
    assert_reopens(owned)
    assert_reopens(owned, {"version": 1, "pieces": owned.lines})  # as the page saves it


def dba_army(text):
    assert_reopens(made(ArmyFile, name=text, list=text, allies=[{"name": text, "list": text}]))
    army = read_army(made(ArmyText, name=text, list=TROOPS), None)
    for content in saved(army_data(army)):
        assert parse_armies(content, "a.yaml")[0].text.name == (army.name or "a")


def dba_armies_csv(text):
    army = made(ArmyText, name=text, list=TROOPS)
    if army.name:
        sheet = write_sheet(["name", "list"], [[army.name, TROOPS]], stored=True)
        assert [each.text for each in parse_armies(sheet.encode(), "a.csv")] == [army]


def split(text):
    task = {"name": text, "role": "town", "distance": 1, "enemy_distance": 2, "deadline": 3}
    outlook = made(
        Outlook, tasks=[task, task | {"name": "Iasi"}], enemy_plans=[{"name": text, "meets": {text: "division 20"}}]
    )
    assert_reopens(outlook, outlook_data(outlook))


def oim_army(text):
    force = {"name": text, "task": text, "list": text, "take": [text], "regiments": [{"name": text, "take": text}]}
    army = made(Army, name=text, lists=lists(text), miniatures={text: 3}, forces=[force])
    for content in saved(stored_data(army)):
        assert open_army(content, "saved") == army


def lists_csv(text):
    own = made(Holdings, lists=lists(text)).lists
    assert open_lists(lists_table(own).as_csv().encode(), "a.csv") == own


def ties_in_lists_csv(text):
    extras = [{"name": text}, {"name": "Guns", "needs": [text]}, {"name": "Wagons", "excludes": [text]}]
    patrol = {"name": "Patrol", "core": [{"ps": 3}], "extras": extras, "limits": [{"at_most": 1, "of": [text]}]}
    own = made(Holdings, lists=[patrol]).lists
    assert open_lists(lists_table(own).as_csv().encode(), "a.csv") == own


def miniatures_csv(text):
    owned = made(Holdings, miniatures={"Pancerni": 9, text: 9}).miniatures
    assert open_miniatures(miniatures_to_csv(owned).encode(), "a.csv") == owned


def campaign(text):
    players = [
        {"faction": "crown", "name": text, "starts": "1,1", "secret": text},
        {"faction": "ottomans", "starts": "5,5"},
    ]
    setup = made(
        Setup, name=text, seed=1, map={"columns": 5, "rows": 5, "towns": {text: "3,3", "Iasi": "4,4"}}, players=players
    )
    for content in (setup_text(setup), "---\n" + setup_text(setup)):  # the second is read as general YAML
        assert open_record(content.encode(), "saved").setup == setup
    force = {"name": text, "ps": 3, "at": "1,1", "list": "Patrol"}
    patrol = {"name": "Patrol", "core": [{"name": text, "ps": 3, "units": {text: 2}}]}
    started = Campaign.start(setup).after({"do": "note", "text": text})
    played = started.after({"do": "form", "faction": "crown", "lists": [patrol], "forces": [force]})
    for content in (played.text, "---\n" + played.text):
        assert Campaign.open(content.encode(), "saved").text == played.text


FORMATS = [
    *(board, scenario, plan, battle, box, dba_army, dba_armies_csv),
    *(split, oim_army, lists_csv, ties_in_lists_csv, miniatures_csv, campaign),
]


def is_kept(round_trip, text):
    """False if the format takes no such text. It fails if the text is taken and lost, or draws a note."""
    try:
        with collected_notes() as notes:
            round_trip(text)
    except NotAccepted:
        return False
    assert notes == []
    return True


@pytest.mark.parametrize("round_trip", FORMATS)
def test_each_awkward_text_opens_again_unchanged(round_trip):
    kept = [text for text in AWKWARD if is_kept(round_trip, text)]
    assert "„Lisowczycy” raiders" in kept
    assert len(kept) > len(AWKWARD) / 2


@pytest.mark.parametrize("round_trip", FORMATS)
@settings(max_examples=25)
@given(text=TEXTS)
def test_any_text_opens_again_unchanged(round_trip, text):
    is_kept(round_trip, text)


@given(TEXTS)
def test_yaml_holds_any_text_to_the_letter(text):
    data = {"name": text, "rows": [text, {"value": text}], "keys": {text[:80]: [text]}}
    for content in saved(data):
        assert open_data(content, "saved") == data
