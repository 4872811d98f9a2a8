from playwright.sync_api import expect

from tests.support.browser import scrolls_sideways, settled, type_in
from tests.support.dba_lines import army, lines
from tests.support.dba_play_page import Hands
from ui.views.address import packed


def test_battles_are_played_and_one_is_replayed_with_the_slider(visit):
    page = visit(f"dba?view=simulate&battle={packed(lines(army('3Kn', 5), army('3Wb', 5), apart=3))}", width=390)
    hands = Hands(page)
    hands.says("Who wins this battle?")
    settled(page)
    type_in(page, "Battles", "3")
    page.get_by_role("button", name="Play the battles").click()
    hands.says("in 3 battles")
    expect(page.locator(".element")).to_have_count(10)
    page.get_by_role("slider").press("End")
    hands.told("has won in bound")
    expect(page.locator(".element").first).to_be_visible()
    expect(page.locator(".element").nth(9)).to_have_count(0)  # some of the ten have been destroyed
    assert not scrolls_sideways(page)
