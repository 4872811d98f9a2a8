import json

from playwright.sync_api import expect


def test_choose_a_move_click_its_end_and_reload(visit):
    page = visit("?board=village&from=N4&to=W5&stack=squad")
    page.get_by_role("combobox", name="Move").click()
    page.get_by_role("option", name="Dash").click()
    expect(page.locator(".headline")).to_contain_text("From N4, Dash reaches 2 locations")
    page.locator('[data-hex="O6"]').click()
    expect(page.locator(".headline")).to_contain_text("Dash reaches O6")
    page.reload()
    expect(page.locator(".route .step")).to_have_text(["1", "3"])


def test_a_human_wave_is_drawn_impulse_by_impulse(visit):
    counters = {"friends": ["I2=2 squads", "I3=2 squads, 8-0", "I4=2 squads"], "enemies": ["K3"]}
    page = visit(f"?board=village&from=I3&move=human-wave&scenario={json.dumps(counters)}")
    expect(page.locator(".headline")).to_contain_text("may make a Human Wave at K3")
    expect(page.locator(".impulse").first).to_be_visible()
