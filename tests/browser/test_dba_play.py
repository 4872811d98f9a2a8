from playwright.sync_api import expect

from planner.dba import Battle, read_battle
from tests.support.browser import saved_file, scrolls_sideways, settled
from tests.support.dba_moves import at, row
from tests.support.dba_play_page import Hands
from ui.views.address import packed

SIDES = {
    "defender": {"edge": "south", "elements": [*row("4Bd", 6, 5, 2), at("Cv", 10, 4, general=True)]},
    "invader": {"edge": "north", "elements": [at("3Ax", 6, 7), at("Cv", 12, 12, general=True)]},
}


def test_a_bound_is_played_by_dragging_and_outlasts_a_reload(visit):
    page = visit(f"dba?view=play&battle={packed(Battle.model_validate(SIDES))}", width=390, height=900)
    hands = Hands(page)
    hands.says("the defender rolls for PIPs")
    expect(page.locator(".element")).to_have_count(5)
    settled(page)
    page.keyboard.press("2")
    hands.says("2 PIPs left")
    assert not scrolls_sideways(page)

    hands.drag("defender-1", 0, 4, lambda: expect(page.locator(".tape")).to_have_text("4.0 BW, for 1 PIP"))
    expect(page.get_by_role("alert")).to_contain_text("Not allowed")
    expect(page.locator(".reach")).to_be_visible()
    hands.drag("defender-1", 0.1, 1.85)
    hands.told("nos. 1 and 2 advance 2 BW, into contact")
    page.get_by_role("button", name="End the moves").dblclick()
    hands.says("1 close combat to fight")

    hands.give_die(6)
    page.reload()
    settled(page)
    hands.give_die(1, die=1)
    hands.told("3Ax (no. 1) is destroyed")  # 6 + 5 against 1 + 3 - 1 for the overlap
    assert read_battle(saved_file(page, "Battle (YAML)")).invader.elements[0].place == "lost"
