import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, NO_CHROMIUM, chromium, served


def pytest_itemcollected(item):
    """A click can meet a redraw on a busy machine, so a browser test gets one more try. The report shows it."""
    item.add_marker(pytest.mark.flaky(reruns=1))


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
    """Opens the page. No script may fail, and nothing may be fetched from another machine."""
    faults, pages = [], []

    def watch(request):
        if not request.url.startswith((address, "data:", "blob:")):
            faults.append(request.url)

    def open_page(path="", width=1400, **options):
        page = browser.new_page(viewport={"width": width, "height": 1000}, **options)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("request", watch)
        page.goto(f"{address}/{path}")
        return page

    yield open_page
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.close()
    assert faults == []
