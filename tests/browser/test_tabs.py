"""Two tabs of one browser never see each other's data."""

from playwright.sync_api import expect

from tests.browser.test_asl import upload
from tests.support.archives import farm


def choices(page, label):
    page.get_by_role("combobox", name=label).click()
    expect(page.get_by_role("option").first).to_be_visible()
    return page.get_by_role("option").all_inner_texts()


def test_an_uploaded_board_stays_in_its_tab(visit):
    first = visit()
    upload(first, "Boards", ("bd07", farm().archive()))
    expect(first.locator(".boards image")).to_have_count(1)
    second = visit()
    second.get_by_role("tab", name="Boards").click()
    assert choices(second, "Row 1, board 1") == ["village", "hills", "town"]
