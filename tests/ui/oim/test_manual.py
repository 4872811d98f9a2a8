"""The examples in the manual work as it says."""

import re
from pathlib import Path

from planner.files import parse
from planner.oim import Army, Holdings, Outlook, best_roster, check, kit_of, open_lists, split
from rules.oim.armies.army import PRESETS

MANUAL = (Path(__file__).parents[3] / "docs" / "oim.md").read_text("utf-8")


def blocks(language):
    return [text.encode() for text in re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)]


def test_its_files_open_and_give_answers():
    outlook, lists, army = blocks("yaml")
    assert split(parse(outlook, Outlook, "manual"), brief=True).optimal
    assert check(parse(army, Army, "manual")).problems == ()
    for each in (open_lists(lists, "manual.yaml"), open_lists(blocks("csv")[0], "manual.csv")):
        assert [best_roster(kit_of(Holdings(lists=each)), ps).roster.ps for ps in (7, 16)] == [7, 16]


def test_its_upgrades_cost_what_it_says():
    [division] = open_lists(blocks("csv")[1], "manual.csv")
    prices = {each.name: each.pu for each in division.regiments[0].upgraded()}
    assert prices == {"Veterans (Kozacy)": 4, "Pistols (Kozacy)": 1, "Pistols (Husaria)": 3}


def test_its_python_runs():
    names = {}
    exec(blocks("python")[0], names)
    assert names["answer"].optimal


def test_its_presets_are_the_programs():
    rows = re.findall(r"^\| ([a-z ]+) \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", MANUAL, re.MULTILINE)
    assert {name: tuple(map(int, weights)) for name, *weights in rows} == PRESETS
