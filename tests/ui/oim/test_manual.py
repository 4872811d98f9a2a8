"""The figures in the manual's prose and tables are the program's. `tests/test_manual.py` runs its examples."""

import re

from planner.files import parse
from planner.oim import Army, check, open_lists
from rules.oim.armies.army import PRESETS
from tests.support.manual import ROOT, file_shown

MANUAL = ROOT / "docs" / "oim"


def test_its_army_has_no_fault_and_no_warning():
    army = parse(file_shown(MANUAL / "reference.md", "army.yaml").encode(), Army, "army.yaml")
    assert check(army).problems == ()


def test_its_upgrades_cost_what_it_says():
    [division] = open_lists(file_shown(MANUAL / "reference-lists.md", "upgrades.csv").encode(), "upgrades.csv")
    prices = {each.name: each.pu for each in division.regiments[0].upgraded()}
    assert prices == {"Veterans (Kozacy)": 4, "Pistols (Kozacy)": 1, "Pistols (Husaria)": 3}


def test_its_presets_are_the_programs():
    text = (MANUAL / "rules.md").read_text("utf-8")
    rows = re.findall(r"^\| ([a-z ]+) \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", text, re.MULTILINE)
    assert {name: tuple(map(int, weights)) for name, *weights in rows} == PRESETS
