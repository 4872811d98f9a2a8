from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import field, holds, open_file, printed, saved_file, scrolls_sideways, settled, type_in

STORED = Path(__file__).parents[1] / "stored"


def says(page, text):
    expect(page.locator(".headline")).to_contain_text(text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_split_fits_a_laptop_and_a_click_acts_on_the_answer_to_what_was_just_typed(visit):
    page = visit("oim", width=1366, height=800)
    says(page, "an expected lead of 8.72 PK")
    expect(page.locator("svg.split").first.locator(".part")).to_have_count(3)
    expect(page.locator(".force h3").first).to_have_text("Suceava: division of 32 PS")
    expect(page.locator("svg.plans rect")).to_have_count(4)
    own_split = page.get_by_role("tab", name="Your own split")
    for part in (page.locator(".headline"), page.locator("svg.split").first, button(page, "Print"), own_split):
        expect(part).to_be_in_viewport(ratio=1)
    expect(field(page, "Deadline, row 4")).to_be_in_viewport(ratio=1)
    expect(page.locator(".st-key-answer-details svg.split")).to_have_count(3)
    three = page.locator(".verdict")
    expect(three).to_contain_text(["−1.33 PK against an enemy who thinks", "3.33 PK", "5.26 PK"])
    assert len({each.bounding_box()["y"] for each in three.all()}) == 1
    expect(three.last).to_be_in_viewport(ratio=1)

    page.get_by_role("tab", name="Enemy plans").click()
    type_in(page, "Suceava, row 1", "dywizja -5\n")
    expect(page.locator(".field-error")).to_contain_text("Row 1: meets, Suceava")
    says(page, "8.72 PK")
    type_in(page, "Suceava, row 1", "dywizja 40")
    button(page, "Print").click()
    expect(printed(page)).to_contain_text("Total:")
    expect(page.locator(".headline")).not_to_contain_text("8.72")
    answer = page.locator(".headline").inner_text()
    expect(printed(page).locator("h1")).to_have_text(answer)
    page.reload()
    says(page, answer)

    page.set_viewport_size({"width": 390, "height": 800})
    expect(field(page, "Suceava, row 1")).to_have_value("division 40")
    assert not scrolls_sideways(page)
    type_in(page, "The army's PS", "45")
    button(page, "Make this my army").click()
    says(page, "of its 45 PS")
    settled(page)
    page.get_by_role("radio", name="Split").click()
    expect(field(page, "Suceava, row 1")).to_have_value("division 40")
    holds(page, "The army's PS", "45")


def test_a_card_typed_from_the_top_outlasts_a_reload_and_a_visit_to_another_game(visit):
    page = visit("oim?view=lists", width=1366, height=800)
    button(page, "Add a skirmish list").click()
    holds(page, "Its name", "My skirmish list")
    type_in(page, "Its name", "Zagon")
    type_in(page, "Type, row 5", "extra", "Banner", "2", "2 Husaria", "", "", "", "", "Colonel\n")
    expect(page.locator(".field-error")).to_contain_text("'Colonel' is not in the list")
    type_in(page, "Type, row 6", "extra", "Guides", "1", "3 Lipk")
    page.reload()
    expect(field(page, "Units, row 6")).to_have_value("3 Lipk")
    type_in(page, "Excludes, row 6", "Banner", "2", *[""] * 5, "extra", "Colonel", "2", "", "", "", "1")
    page.get_by_role("link", name="Advanced Squad Leader").click()
    expect(page.locator(".st-key-page-asl")).to_be_attached()
    page.get_by_role("link", name="Ogniem i Mieczem").click()
    holds(page, "Its name", "Zagon")
    expect(field(page, "Needs, row 5")).to_have_value("Colonel")
    expect(field(page, "Command, row 7")).to_have_value("1")
    settled(page)
    expect(page.locator(".field-error")).to_have_count(0)


def test_open_an_army_refit_it_once_and_take_its_rosters_on_a_phone(visit):
    page = visit("oim?view=army", width=390, color_scheme="dark")
    says(page, "no forces yet")
    open_file(page, STORED / "oim-army-1.yaml")
    says(page, "The army is legal: 2 forces with 20 of its 40 PS")
    type_in(page, "PS lost in battle", "3")
    button(page, "Refit").dblclick()
    expect(page.locator(".notice")).to_contain_text("Drop Level 1 in Jazda.")
    says(page, "17 of its 40 PS")
    assert "Główna: division of 11 PS,Dywizja,,Total,,11," in saved_file(page, "Rosters (CSV)").read_text("utf-8-sig")
    assert page.evaluate("[...document.querySelectorAll('.force')].every(e => e.getBoundingClientRect().right <= 390)")
    assert not scrolls_sideways(page)
    button(page, "Remove the force").dblclick()
    says(page, "1 force with 6 of its 40 PS")
    button(page, "Print").click()
    expect(printed(page).locator("h3")).to_have_text(["Straż: skirmish force of 6 PS"])
