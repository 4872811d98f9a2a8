import json

from playwright.sync_api import expect


def test_choose_a_move_click_its_end_and_reload(visit):
    page = visit("?board=village&from=N4&to=W5&stack=squad")
    page.get_by_role("combobox", name="Question").click()
    page.get_by_role("option", name="Dash").click()
    expect(page.locator(".headline")).to_contain_text("From N4, Dash reaches 2 locations")
    page.locator('[data-hex="O6"]').click()
    expect(page.locator(".headline")).to_contain_text("Dash reaches O6")
    page.reload()
    expect(page.locator(".route .step")).to_have_text(["1", "3"])


def test_a_human_wave_is_drawn_impulse_by_impulse(visit):
    page = visit(f"?board=village&stack=2 squads, 8-0&scenario={json.dumps({'enemies': ['K3']})}")
    page.get_by_role("combobox", name="Question").click()
    page.get_by_role("option", name="Human Wave").click()
    expect(page.get_by_role("radio", name="Friend")).to_be_checked()
    for placed, name in enumerate(("I2", "I3", "I4"), 1):
        page.locator(f'[data-hex="{name}"]').click()
        expect(page.locator(".friend")).to_have_count(placed)
    expect(page.locator(".headline")).to_contain_text("may make a Human Wave at K3")
    expect(page.locator(".impulse").first).to_be_visible()
