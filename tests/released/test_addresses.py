"""A link or a bookmark from any release opens what it did."""

import hashlib
import os
import shutil
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.pages import open_page, words

TESTS = Path(__file__).parents[1]
RECORDS = sorted(TESTS.glob("released/*/addresses.txt"))
ADDRESSES = [block.splitlines() for record in RECORDS for block in record.read_text("utf-8").strip().split("\n\n")]


@pytest.fixture(scope="module", autouse=True)
def _files_that_addresses_name():
    """An uploaded board and a campaign, where the first release kept them."""
    board, campaign = TESTS / "stored" / "board-1.yaml", TESTS / "stored" / "campaign-1.yaml"
    places = {
        board: Path(os.environ["PLANNER_CACHE_DIR"], "uploads", hashlib.sha256(board.read_bytes()).hexdigest()[:24]),
        campaign: Path(os.environ["PLANNER_DATA_DIR"], "campaigns", "0123456789abcdef0123456789abcdef.yaml"),
    }
    for stored, place in places.items():
        place.parent.mkdir(exist_ok=True)
        shutil.copy(stored, place)
    yield
    for place in places.values():
        place.unlink()


@pytest.mark.parametrize(("link", "answer"), ADDRESSES, ids=[link[:50] for link, _ in ADDRESSES])
def test_a_released_address_opens_what_it_did(link, answer, monkeypatch):
    """Which path leads to which page is tried in the browser."""
    monkeypatch.setattr("ui.views.oim.split_view.reconsider", lambda _, best, progress: best)  # slow, and not recorded
    shutil.rmtree(Path(os.environ["PLANNER_DATA_DIR"], "work"), ignore_errors=True)
    parts = urlsplit(link)
    assert answer in words(open_page(parts.path.removeprefix("/") or "asl", **parse_qs(parts.query)))
