"""Real cards and workbooks, in the commands and on the page."""

import json
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from planner.oim import read_army
from planner.oim.campaign import read_campaign
from tests.support.pages import open_page, press, send, words, work_of
from ui.views.address import packed
from ui.views.oim.address import PageState, from_address

STORED = Path(__file__).parents[2] / "stored"
# The hetman 2, unpaid wages −2, two regiments 10, hussars 4 and lances 1. Hussars 1, veterans 2 × 2, pistols 4 − 1.
TOTAL = "It spends 8 of its 8 PU."


@pytest.fixture(autouse=True)
def _in_a_players_folder(tmp_path, monkeypatch):
    shutil.copy(STORED / "oim-army-2.yaml", tmp_path / "army.yaml")
    monkeypatch.chdir(tmp_path)


def test_the_templates_are_filled_in_and_used(planner):
    assert planner("oim template --out lists.xlsx")[0] == 0
    assert planner("oim template miniatures --lists lists.xlsx --out own.xlsx")[0] == 0
    book = load_workbook("own.xlsx")
    for unit, bases, _ in book.active.iter_rows(min_row=2):
        bases.value = {"Jazda kozacka": 18, "Husaria": 2}.get(unit.value, 0)
    book.save("own.xlsx")
    code, output, notes = planner("oim roster --lists lists.xlsx --miniatures own.xlsx --ps 30 --json")
    assert (code, json.loads(output)["roster"]["units"], notes) == (0, {"Jazda kozacka": 18, "Husaria": 2}, "")
    assert planner("oim template miniatures --out own.xlsx")[0] == 2
    assert load_workbook("own.xlsx").active["B2"].value == 18


def test_an_army_shows_its_pu_swaps_and_ranks_in_both_languages(planner):
    code, output, _ = planner("oim check army.yaml --export rosters.csv")
    assert code == 0
    for text in ("Husaria (gold), 4 PS, 1 PU", "Zaległy żołd, −2 PS", "Weterani (Kozacy), 4 PU", "Total: 15 PS", TOTAL):
        assert text in " ".join(output.split())
    assert "pu,rank,quality" in Path("rosters.csv").read_text("utf-8")
    assert "Wydano 8 z 8 PU." in " ".join(planner("oim check army.yaml --language pl")[1].split())


def test_an_overspent_army_says_by_how_much(planner):
    code, output, _ = planner("oim check army.yaml --ps 13")
    assert code == 1
    assert "15 fielded + 0 in reserve = 15 PS, 2 over the army's 13" in output


def test_a_stored_campaign_with_real_cards_opens_whole():
    campaign = read_campaign(STORED / "campaign-2-cards.yaml")
    assert [(each.ps, each.roster.pu) for each in campaign.report("crown").forces] == [(15, 8)]
    assert campaign.text == (STORED / "campaign-2-cards.yaml").read_text("utf-8")


def test_the_page_refits_such_an_army_and_takes_an_upgrade_typed_into_its_list():
    address = packed(PageState(armies={"crown": read_army(Path("army.yaml"))}))
    app = open_page("oim", view="army", q=address)
    assert TOTAL in words(app)
    app.text_input(key="oim-crown-force-0-lost").set_value("4").run()
    assert "Drop Husaria in Jazda.\nDrop Pistolety (Husaria) in Jazda." in words(press(app, "Refit"))
    app = open_page("oim", view="lists", q=address)
    rows = [dict(row) for row in app.session_state["browser-tab"].controls["oim-crown-list-0-rows"].shown]
    send(app, "oim-crown-list-0-rows", [*rows, {"regiment": "Jazda", "type": "upgrade", "name": "Kałkany"}])
    state = from_address(work_of(app).address["q"])
    upgrades = state.armies["crown"].lists[0].regiments[0].upgrades
    assert (state.needs_version_2, [each.pu for each in upgrades]) == (True, ["double", "-1", "normal"])


def test_a_long_list_is_changed_one_regiment_at_a_time():
    regiments = [{"name": name, "core": {"ps": 3}, "levels": [{}] * 30} for name in ("Horse", "Foot", "Guns")]
    state = PageState(armies={"crown": {"faction": "crown", "lists": {"name": "Host", "regiments": regiments}}})
    app = open_page("oim", view="lists", q=packed(state))
    app.selectbox(key="oim-crown-list-0-part").set_value("2. Foot").run()
    foot = {"regiment": "Foot", "type": "core", "ps": "4"}
    stray = {"regiment": "Horse", "type": "level"}
    assert "holds one part of the list" in words(send(app, "oim-crown-list-0-rows-2", [foot, stray]))
    send(app, "oim-crown-list-0-rows-2", [foot, {"type": "level"}])
    app.selectbox(key="oim-crown-list-0-part").set_value("A new regiment").run()
    send(app, "oim-crown-list-0-rows-4", [{"regiment": "Levy", "type": "core", "ps": "2"}])
    [host] = from_address(work_of(app).address["q"]).armies["crown"].lists
    sizes = [(each.name, each.core[0].ps, len(each.levels)) for each in host.regiments]
    assert sizes == [("Horse", 3, 30), ("Foot", 4, 1), ("Guns", 3, 30), ("Levy", 2, 0)]
    assert app.selectbox(key="oim-crown-list-0-part").value == "4. Levy"
