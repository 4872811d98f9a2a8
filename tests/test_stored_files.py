"""Each stored format has a file of each of its versions in `stored/`, and each of those files opens whole.

A file is named `FORMAT-VERSION`, perhaps with a word after that. The tests of each game ask more of some of them.
"""

import hashlib
import json
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from planner.asl import PlanScenario, Scenario, read_plan_scenario, read_scenario, set_up
from planner.asl.boards.folder import _Remembered
from planner.asl.boards.uploads import PageLibrary, _Newest
from planner.dba import Battle, Box, battle_data, own_armies, read_battle, read_box
from planner.dba.armies.library import ArmyFile
from planner.files import parse, stored_data, to_yaml
from planner.oim import Army, Holdings, Outlook, open_lists, read_army, read_outlook
from planner.oim.campaign import Setup, read_campaign, read_setup
from planner.oim.campaign.file_format import setup_data
from planner.oim.library import open_data, open_miniatures, outlook_data
from planner.saved_work import Step
from rules.asl.boards.board_file import Board
from rules.errors import InputError, collected_notes
from ui.views.address import unpacked
from ui.views.asl.address import from_query
from ui.views.oim.address import PageState, from_address

STORED = Path(__file__).parent / "stored"


def as_model(model):
    return lambda path: parse(path.read_bytes(), model, path.name)


def query_in(path):
    return parse_qs(path.read_text("utf-8").strip())


#: By its name, the model of each format and its reader.
FORMATS = {
    "board": (Board, as_model(Board)),
    "scenario": (Scenario, read_scenario),
    "plan": (PlanScenario, read_plan_scenario),
    "vasl-boards": (_Remembered, as_model(_Remembered)),
    "uploaded-board": (_Newest, as_model(_Newest)),
    "battle": (Battle, read_battle),
    "box": (Box, read_box),
    "dba-army": (ArmyFile, own_armies),
    "dba-armies": (ArmyFile, own_armies),
    "oim-split": (Outlook, read_outlook),
    "oim-army": (Army, read_army),
    "oim-lists": (Holdings, lambda path: open_lists(path.read_bytes(), path.name)),
    "oim-address": (PageState, lambda path: from_address(path.read_text("utf-8").strip())),
    "campaign": (Setup, read_campaign),
    "work": (Step, as_model(Step)),
}
#: These are VASL's, have no model of their own, or hold one of the formats above in another form.
OTHER_READERS = {
    "game": lambda path: read_scenario(path, "russian"),
    "asl-address": lambda path: from_query(query_in(path)),
    "dba-address": lambda path: unpacked(query_in(path)["play"][0], Battle),
    "oim-miniatures": lambda path: open_miniatures(path.read_bytes(), path.name),
    "campaign-setup": read_setup,
}
READERS = {name: reader for name, (_, reader) in FORMATS.items()} | OTHER_READERS
FILES = {path.name: re.match(r"([a-z-]+)-([0-9]+)", path.name).groups() for path in sorted(STORED.iterdir())}


def opened(name):
    return READERS[FILES[name][0]](STORED / name)


@pytest.mark.parametrize("name", FORMATS)
def test_each_version_of_a_format_has_a_file(name):
    versions = {int(version) for stored, version in FILES.values() if stored == name}
    assert versions == set(range(1, FORMATS[name][0].NEWEST_VERSION + 1))


@pytest.mark.parametrize("name", FILES)
def test_nothing_in_a_stored_file_is_refused_or_passed_over(name):
    with collected_notes() as notes:
        assert opened(name)
    if not name.endswith(".xlsx"):  # The workbooks have titles and other sheets on purpose.
        assert notes == []


@pytest.mark.parametrize(
    ("name", "data_of"),
    [
        ("scenario-2-boards.yaml", stored_data),
        ("plan-2.yaml", stored_data),
        ("oim-split-2.yaml", outlook_data),
        ("oim-lists-2.yaml", lambda lists: stored_data(Holdings(lists=lists))),
        ("campaign-setup-2.yaml", setup_data),
    ],
)
def test_a_file_that_we_wrote_keeps_every_value_when_it_is_saved_again(name, data_of):
    again = to_yaml(data_of(opened(name))).encode()
    assert open_data(again, name) == open_data((STORED / name).read_bytes(), name)


def test_a_split_file_and_a_lists_file_hold_the_same_cards_as_their_sheet():
    assert opened("oim-split-2.yaml").lists == opened("oim-lists-2.yaml") == opened("oim-lists-2.csv")


def test_an_address_holds_the_same_game_as_its_file():
    assert opened("asl-address-2.txt") == opened("scenario-2.yaml")
    assert battle_data(opened("dba-address-2.txt")) == battle_data(opened("battle-2.yaml"))


@pytest.mark.parametrize("name", ["dba-armies-1.jsonl", "dba-armies-1-entries.csv"])
def test_a_collection_gives_each_army_its_number_and_its_list(name):
    assert [(text.name, text.topography, text.aggression, text.troops) for text, _ in opened(name)] == [
        ("II/90a Hill tribes", "hilly", "1", "1xCv (Gen), 6x3Ax or Ps, 5x3Wb"),
        ("II/90b Horse tribes", "steppe", "4", "1x3Cv (Gen), 11x2LH"),
    ]


def test_a_board_that_was_uploaded_is_found_by_its_name(tmp_path, monkeypatch):
    """Its content lies under its hash, and its ticket under the hash of its name."""
    monkeypatch.setenv("PLANNER_DATA_DIR", str(tmp_path))
    (names := tmp_path / "boards" / "names").mkdir(parents=True)
    ticket = STORED / "uploaded-board-1.json"
    shutil.copy(ticket, names / f"{hashlib.sha256(b'mill-lane').hexdigest()[:24]}.json")
    shutil.copy(STORED / "board-1.yaml", tmp_path / "boards" / json.loads(ticket.read_bytes())["ticket"][:24])
    game = set_up(Scenario(boards=["Mill lane"]), PageLibrary.of([]))
    assert game.boards[0].board == opened("board-1.yaml")


@pytest.mark.parametrize("name", ["plan-1.yaml", "plan-1-stacks.yaml"])
def test_a_plan_that_is_given_as_a_scenario_is_named_for_what_it_is(name):
    with pytest.raises(InputError, match="is the plan of a force; open it with planner asl plan"):
        read_scenario(STORED / name)
