import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browser import field, printed, saved_file, scrolls_sideways, type_in

FORCE = {"units": [{"name": "Able", "at": "I6", "to": "L6"}, {"name": "Baker", "at": "I4", "to": "I2"}]}
COLOURS = """stacks => stacks.map(
  stack => [stack.dataset.stack,
    stack.querySelector("g[stroke-width='5'] > path:last-child").getAttribute("stroke")])"""


def test_the_sample_turn_by_turn(visit):
    page = visit("plan?seconds=600", width=1366, height=800)
    expect(page.locator(".headline")).to_contain_text("The force arrives in 3 turns", timeout=120_000)
    expect(page.locator(".stack").first).to_be_attached()  # the map follows the sentence
    colours = page.locator(".stack").evaluate_all(COLOURS)
    assert len(dict(colours)) == len(set(dict(colours).values())) > 1
    slider = page.get_by_role("slider")
    for part in (
        page.locator(".frame svg"),
        page.get_by_test_id("stSlider"),
        page.locator(".section h3").first,
        field(page, "Unit, row 1"),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)
    slider.press("ArrowRight")
    expect(page.locator(".stack")).to_have_count(0)
    slider.press("ArrowRight")
    expect(page.locator(".section table").first).to_contain_text("Total")
    expect(page.locator(".section h3").first).to_contain_text("Turn 1")


def test_click_a_new_target_and_save_the_orders(visit):
    page = visit(f"plan?{urlencode({'board': 'village', 'plan': json.dumps(FORCE)})}", width=390)
    expect(page.locator(".headline")).to_contain_text("5 MF in all")
    page.locator('[data-hex="J6"]').click()
    expect(page.locator(".headline")).to_contain_text("3 MF in all")
    page.reload()
    expect(page.locator(".headline")).to_contain_text("3 MF in all")
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Print").click()
    expect(printed(page)).to_contain_text("From I6: J6")
    assert "From I6: J6" in saved_file(page, "Orders (HTML)").read_text("utf-8")


def test_rows_are_typed_with_tab_while_the_solver_runs(visit):
    page = visit("plan?seconds=600")
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    rows = [["Easy", "4-4-7", "B5", "C5"], ["Fox", "4-6-8", "B5", "C6"]]
    type_in(page, "Unit, row 6", *rows[0], *rows[1])
    expect(field(page, "To, row 7")).to_be_focused()
    page.wait_for_url("**Fox**")
    expect(field(page, "To, row 7")).to_be_focused()
    page.reload()
    for number, row in enumerate(rows, 6):
        for title, text in zip(("Unit", "Counter", "At", "To"), row, strict=True):
            expect(field(page, f"{title}, row {number}")).to_have_value(text)
    # The table was taken as a whole, so one Undo takes both rows away.
    page.get_by_role("button", name="Undo").click()
    expect(field(page, "Unit, row 6")).to_have_value("")
