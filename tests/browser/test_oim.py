from pathlib import Path

from playwright.sync_api import expect

STORED = Path(__file__).parents[1] / "stored"


def says(page, text):
    expect(page.locator(".headline")).to_contain_text(text)


def type_in(page, table, column, text):
    """The grid is a canvas, so a cell of its first row is reached with the keyboard."""
    grid = table.get_by_test_id("stDataFrame")
    selected = grid.locator("[role=gridcell][aria-selected=true]")
    grid.click(position={"x": 55, "y": 52})
    for number in range(1, column + 1):
        expect(selected).to_have_attribute("aria-colindex", str(number))
        page.keyboard.press("ArrowRight" if number < column else "Enter")
    page.locator("#portal").get_by_role("textbox").fill(text)
    page.keyboard.press("Enter", delay=100)


def test_edit_an_enemy_plan_in_its_table_and_reload(visit):
    page = visit("oim")
    says(page, "an expected lead of 8.72 PK")
    expect(page.locator("svg.split").first.locator(".part")).to_have_count(3)
    expect(page.locator(".force h3").first).to_have_text("Suceava: division of 32 PS")
    expect(page.locator("svg.plans rect")).to_have_count(4)
    expect(page.locator("svg.split")).to_have_count(1 + 3)
    page.get_by_text("Change the tasks").click()
    page.wait_for_function("document.getAnimations().length === 0")
    page.get_by_role("tab", name="Enemy plans").click()
    plans = page.get_by_role("tabpanel", name="Enemy plans")
    type_in(page, plans, 4, "dywizja -5")
    expect(plans.get_by_role("alert")).to_contain_text("row 1: meets, Suceava")
    type_in(page, plans, 4, "dywizja 40")
    expect(page.locator(".headline")).not_to_contain_text("8.72")
    answer = page.locator(".headline").inner_text()
    page.reload()
    says(page, answer)


def test_open_an_army_refit_it_and_save_its_rosters_on_a_phone(visit):
    page = visit("oim?view=army", width=390, color_scheme="dark")
    says(page, "no forces yet")
    page.locator("input[type=file]").set_input_files(STORED / "oim-army-1.yaml")
    says(page, "The army is legal: 2 forces with 20 of its 40 PS")
    page.get_by_label("PS lost in battle").fill("3")
    page.get_by_label("PS lost in battle").press("Enter")
    page.get_by_role("button", name="Refit").first.click()
    expect(page.locator(".notice")).to_contain_text("Drop Level 1 in Jazda.")
    says(page, "17 of its 40 PS")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Rosters as CSV").click()
    assert "Główna: division of 11 PS,Dywizja,,Total,,11," in saved.value.path().read_text("utf-8-sig")
    assert page.evaluate("[...document.querySelectorAll('.force')].every(e => e.getBoundingClientRect().right <= 390)")
