import json
from urllib.parse import urlencode

from playwright.sync_api import expect

FORCE = {"units": [{"name": "Able", "at": "I6", "to": "L6"}, {"name": "Baker", "at": "I4", "to": "I2"}]}
COLOURS = """stacks => stacks.map(
  stack => [stack.dataset.stack, stack.querySelector("path[stroke-width='5']").getAttribute("stroke")])"""


def test_the_sample_turn_by_turn(visit):
    page = visit("plan?seconds=600")
    expect(page.locator(".headline")).to_contain_text("The force arrives in 3 turns", timeout=120_000)
    expect(page.locator(".stack").first).to_be_attached()  # the map follows the sentence
    colours = page.locator(".stack").evaluate_all(COLOURS)
    assert len(dict(colours)) == len(set(dict(colours).values())) > 1
    slider = page.get_by_role("slider")
    slider.press("ArrowRight")
    expect(page.locator(".stack")).to_have_count(0)
    slider.press("ArrowRight")
    expect(page.locator(".section table").first).to_contain_text("Total")
    expect(page.locator(".section h3").first).to_contain_text("Turn 1")


def test_click_a_new_target_and_save_the_orders(visit):
    page = visit(f"plan?{urlencode({'board': 'village', 'plan': json.dumps(FORCE)})}")
    expect(page.locator(".headline")).to_contain_text("5 MF in all")
    page.locator('[data-hex="J6"]').click()
    expect(page.locator(".headline")).to_contain_text("3 MF in all")
    page.reload()
    expect(page.locator(".headline")).to_contain_text("3 MF in all")
    page.get_by_role("tab", name="Save").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the orders, to print").click()
    assert "From I6: J6" in saved.value.path().read_text("utf-8")
