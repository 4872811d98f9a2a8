"""Seeded edits on every page, valid or not, with reloads, other games and restarts straight after the last letter."""

import os
import random
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.support.browser import field, served, settled, type_in

SEEDS = range(int(os.environ.get("PLANNER_TEST_EDIT_SEEDS", "1")))
TITLES = {
    "": "Advanced Squad Leader",
    "dba": "De Bellis Antiquitatis",
    "oim": "Ogniem i Mieczem",
}


class Field(NamedTuple):
    """The `way` to it is the views and tabs to choose. `valid` is one text that it takes; `#` stands for a number."""

    label: str
    way: tuple[str, ...]
    valid: str


FIELDS = {
    "plan": [
        Field("Unit, row 2", ("Force",), "Baker #"),
        Field("Counter, row 1", ("Force",), "4-#-7"),
        Field("A click places", ("Enemies",), "4-#-7"),
    ],
    "": [
        Field("To", (), "K#"),
        Field("Or type the stack", ("Stack",), "squad + #pp"),
        Field("A click places", ("Enemies",), "4-#-7"),
    ],
    "dba": [
        Field("Wishes", ("Armies",), "# Ps"),
        Field("Seed", ("Choose",), "1#"),
        Field("Army list", ("Armies",), "1xCv (Gen), #xSp"),
    ],
    "oim": [
        Field("Its name", ("Lists",), "Podjazd #"),
        Field("Plan, row 2", ("Split", "Enemy plans"), "plan #"),
        Field("Name of the campaign", ("Campaign", "New campaign"), "War of 165#"),
    ],
}
#: The plan starts from a small force, so that its searches are short.
SMALL_FORCE = 'plan?board=village&plan={"units":[{"name":"Able","at":"B5"},{"name":"Baker","at":"B5"}]}'


class Player:
    def __init__(self, browser):
        self.server, self.path = ExitStack(), ""
        self.page = browser.new_page(viewport={"width": 1366, "height": 800})
        self.address = self.server.enter_context(served())

    def open(self, link):
        self.path = link.partition("?")[0]
        self.page.goto(f"{self.address}/{link}")

    def turn_to(self, path):
        """The force's older address has no link of its own."""
        self.path = path
        if path in TITLES:
            self.page.get_by_role("link", name=TITLES[path]).click()
        else:
            settled(self.page)
            self.open(path)
        self.page.wait_for_function("(page) => window.planner?.page === page", arg=path or "asl")

    def go_to(self, target):
        for name in target.way:
            choice = self.page.get_by_role("tab", name=name, exact=True)
            choice.or_(self.page.get_by_role("radio", name=name, exact=True)).click()
            settled(self.page)

    def carry_on(self):
        pass

    def reload(self):
        self.page.reload()

    def look_at_another_game(self):
        for path in ("dba" if self.path == "" else "", self.path):
            self.turn_to(path)

    def restart(self):
        """The program comes back on another port, so the browser can remember nothing for it."""
        settled(self.page)
        self.server.close()
        self.address = self.server.enter_context(served())
        self.open(self.path)


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_that_was_typed_is_missing(browser, seed, tmp_path, monkeypatch):
    monkeypatch.setenv("PLANNER_DATA_DIR", str(tmp_path))
    chance, player, typed = random.Random(seed), Player(browser), {path: {} for path in FIELDS}
    with player.server, player.page:
        player.open(SMALL_FORCE)
        for path, fields in FIELDS.items():
            if path != player.path:
                player.turn_to(path)
            mishaps = chance.sample([player.carry_on, player.reload, player.look_at_another_game], 3)
            for target, mishap in zip(chance.sample(fields, 3), mishaps, strict=True):
                player.go_to(target)
                typed[path][target] = chance.choice([target.valid, "zq# <b>"]).replace("#", str(chance.randint(2, 6)))
                type_in(player.page, target.label, typed[path][target])
                mishap()
        player.restart()
        for path in reversed(FIELDS):
            if path != player.path:
                player.turn_to(path)
            for target, text in typed[path].items():
                player.go_to(target)
                expect(field(player.page, target.label)).to_have_value(text)
            expect(player.page.get_by_test_id("stException")).to_have_count(0)
