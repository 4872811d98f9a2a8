"""What every page shares: work that outlasts a reload, another tab and a restart, and searches that end."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from planner.files.folders import data_folder
from tests.support.browser import field, menu, settled, type_in

STACK = "Or type the stack"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_undo_back_and_a_fresh_start(visit):
    page = visit()
    for target in ("M5", "K7"):
        page.locator(f'[data-hex="{target}"]').click()
        expect(field(page, "To")).to_have_value(target)
    page.get_by_role("button", name="Undo").dblclick()
    expect(field(page, "To")).to_have_value("M5")
    page.go_back()
    expect(field(page, "To")).to_have_value("K7")
    type_in(page, STACK, "2 squ")
    press(page, "Start afresh")
    expect(field(page, "To")).to_have_value("W5")
    page.reload()
    press(page, "Undo")
    expect(field(page, "To")).to_have_value("K7")
    expect(field(page, STACK)).to_have_value("2 squ")
    expect(page.locator(".field-error")).to_contain_text("did you mean 'squad'")
    expect(page.locator(".headline")).to_contain_text("H5 to K7")
    expect(page.locator(".out-of-date")).to_be_visible()


def test_two_tabs_on_one_work_each_keep_their_own_and_a_link_needs_no_saved_work(visit):
    first = visit()
    first.locator('[data-hex="M5"]').click()
    first.wait_for_url("**work=*")
    second = visit(f"?{urlsplit(first.url).query}")
    for page, target in ((first, "K7"), (second, "J4")):
        page.locator(f'[data-hex="{target}"]').click()
        page.wait_for_url(f"**to={target}**")
    for page, target in ((first, "K7"), (second, "J4")):
        page.reload()
        expect(field(page, "To")).to_have_value(target)
    recent = menu(first, "Open").get_by_role("button", name="Open", exact=True)
    expect(recent).to_have_count(2)
    recent.first.click()
    expect(field(first, "To")).to_have_value("J4")
    link = menu(first, "Save").locator("code").inner_text()
    assert ("to=J4" in link, "work=" in link) == (True, False)


def test_a_damaged_file_is_set_aside_with_a_message(visit):
    page = visit()
    for target in ("M5", "K7"):
        page.locator(f'[data-hex="{target}"]').click()
        page.wait_for_url(f"**to={target}**")
    settled(page)
    [last] = data_folder("work", "asl").glob("*/2.json")
    last.write_bytes(b"{")
    page = visit()
    expect(page.locator(".st-key-messages")).to_contain_text("is damaged, and is set aside")
    expect(field(page, "To")).to_have_value("M5")
    assert [aside.read_bytes() for aside in last.parent.glob("2.damaged-*")] == [b"{"]


def test_letters_that_arrive_after_the_turn_to_another_game_are_kept(visit):
    page = visit()
    settled(page)
    page.evaluate("window.planner.channels.typing = () => {}")  # so the letters are still on their way
    type_in(page, "To", "K7")
    page.get_by_role("link", name="Ogniem i Mieczem").dispatch_event("click")
    page.wait_for_function("window.planner.page === 'oim'")
    settled(page)
    expect(field(visit(), "To")).to_have_value("K7", timeout=10_000)
