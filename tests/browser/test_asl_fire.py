from playwright.sync_api import expect

from tests.support.browser import type_in


def choose(page, question):
    page.get_by_role("combobox", name="Question").click()
    page.get_by_role("option", name=question).click()


def test_place_an_enemy_trade_turns_for_safety_and_look_from_one_hex_to_another(visit):
    page = visit("?board=village&from=I6&to=I4&stack=squad")
    headline = page.locator(".headline")
    choose(page, "Least exposure")
    expect(page.get_by_role("radio", name="Enemy")).to_be_checked()
    type_in(page, "A click places", "6-6-6")
    page.locator('[data-hex="I1"]').dblclick()  # which places it once, and does not take it away again
    expect(page.locator(".enemy")).to_contain_text("6-6-6")
    type_in(page, "Enemy units", "4-6-7")
    page.get_by_role("button", name="Done placing").click()
    expect(page.locator(".enemy")).to_contain_text("4-6-7")
    expect(page.locator(".enemy-fire")).to_contain_text("17%")
    page.get_by_role("radio", name="1 turn at").click()
    expect(headline).to_contain_text("The safest way from I6 to I4 takes 1 turn")
    expect(page.locator(".shots")).not_to_have_attribute("data-count", "0")
    page.reload()
    expect(headline).to_contain_text("The safest way from I6 to I4 takes 1 turn")
    choose(page, "Line of sight")
    expect(page.locator(".thread")).to_have_text("clear")
    page.locator('[data-hex="W5"]').click()
    expect(page.locator(".headline")).to_contain_text("I6 does not see W5")
    expect(page.locator(".sight")).to_have_count(1)
