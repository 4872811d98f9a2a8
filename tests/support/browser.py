"""Serving the page and driving Chromium, for the browser tests and the benchmark."""

import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PLANNER = [sys.executable, "-c", "from ui.cli.main import main; main()"]
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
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
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
