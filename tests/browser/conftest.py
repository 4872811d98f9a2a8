import shutil

import pytest
from playwright.sync_api import expect

from planner.files.folders import data_folder
from tests.support.browser import CHROMIUM, NO_CHROMIUM, chromium, served


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    expect.set_options(timeout=30_000)
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="session")
def address(browser):
    with served() as running:
        yield running


@pytest.fixture
def visit(browser, address):
    """Opens the page, with no saved work at first. No script may fail, or fetch from another machine."""
    faults, pages = [], []
    shutil.rmtree(data_folder("work"), ignore_errors=True)

    def watch(request):
        if not request.url.startswith((address, "data:", "blob:")):
            faults.append(request.url)

    def open_page(path="", width=1400, height=1000, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", watch)
        page.goto(f"{address}/{path}")
        return page

    yield open_page
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.close()
    assert faults == []
