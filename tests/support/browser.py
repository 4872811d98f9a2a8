"""Serving the page and driving Chromium, for the browser tests and the benchmark."""

import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PLANNER = [sys.executable, "-c", "from ui.cli.main import main; main()"]
# The headless shell is Chromium without its own windows and menus, and opens a page in half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
NO_CHROMIUM = f"no Chromium on PATH (looked for {', '.join(_NAMES)})"


@contextmanager
def served(*options, program=PLANNER, folder=None):
    """The address of `planner ui`, started as a player starts it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*program, "ui", "--no-browser", "--port", str(port), *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            address = f"http://127.0.0.1:{port}"
            assert any(address in line for line in server.stdout), "the page did not start"
            yield address
        finally:
            server.terminate()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def field(page, label):
    """A text field, a number field or a table's cell, such as `Unit, row 3`."""
    return page.locator(f':is(input, textarea)[aria-label="{label}"]')


def holds(page, label, value):
    """Wait until a field has this value, and any earlier field of that label has left the screen."""
    is_alone = """([label, value]) => {
        const fields = [...document.querySelectorAll("input, textarea")].filter((each) => each.ariaLabel === label);
        return fields.length === 1 && fields[0].value === value;
    }"""
    page.wait_for_function(is_alone, arg=[label, value])


def type_in(page, label, *texts):
    """Type over a field as a quick person does, with Tab before each further text. The last is left unsent."""
    field(page, label).click()
    for number, text in enumerate(texts):
        if number:
            page.keyboard.press("Tab")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.press("Delete")
        page.keyboard.type(text, delay=25)


def settled(page):
    """Wait until the server has all that was typed and clicked, and the page shows what came of it."""
    page.wait_for_function("window.planner?.drawing && !window.planner.events.length")
    page.locator("[data-test-script-state=notRunning]").wait_for()


def scrolls_sideways(page):
    wider = "(parts) => parts.some((part) => part.scrollWidth > part.clientWidth)"
    return page.locator("html, [data-testid=stMain]").evaluate_all(wider)


def menu(page, name):
    """Open or Save in the bar, opened unless it is open already."""
    content = page.locator(f".st-key-bar-{name}")
    if not content.is_visible():
        page.locator(".st-key-toolbar").get_by_role("button", name=name).click()
    content.wait_for()
    return content


def open_file(page, file):
    """`file` is a path, or Playwright's description of a file."""
    content = menu(page, "Open")
    content.locator("input[type=file]").set_input_files(file)
    content.wait_for(state="hidden")


def saved_file(page, label):
    """The path of a file from the Save menu, which is then closed."""
    content = menu(page, "Save")
    with page.expect_download() as download:
        content.get_by_role("button", name=label).click()
    page.keyboard.press("Escape")
    content.wait_for(state="hidden")
    path = download.value.path()
    return path.rename(path.with_name(f"{path.name}-{download.value.suggested_filename}"))


def printed(page):
    """The page that the Print control has handed to the browser's print dialog."""
    return page.frame_locator("iframe.print-out").locator("body")
