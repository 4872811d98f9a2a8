"""Open each game's page of an installed program: `python -m tests.support.installed PROGRAM`."""

import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import chromium, served

HEADLINES = {"": "H5 to W5 takes", "dba": "battlefield", "oim": "8.72 PK"}

if __name__ == "__main__":
    program = Path(sys.argv[1])
    with served(program=[program], folder=program.parent) as address, chromium() as browser:
        for path, words in HEADLINES.items():
            page = browser.new_page()
            page.goto(f"{address}/{path}")
            expect(page.locator(".headline").first).to_contain_text(words, timeout=90_000)
            print(page.locator(".headline").first.inner_text())
