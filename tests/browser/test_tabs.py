"""Two tabs of one browser never see each other's data."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_asl import upload
from tests.support.archives import farm

STORED = Path(__file__).parents[1] / "stored"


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


def test_uploaded_armies_stay_in_their_tab(visit):
    first = visit("dba")
    first.get_by_role("tab", name="Armies").click()
    first.locator("input[type=file]").set_input_files(STORED / "dba-armies-1.csv")
    expect(first.get_by_text("2 lists now stand before the samples")).to_be_visible()
    own = [name for name in choices(first, "Defender") if "sample" not in name]
    assert len(own) == 2
    assert set(own).isdisjoint(choices(visit("dba"), "Defender"))
