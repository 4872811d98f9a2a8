"""Boards that have been read before, kept on disk under a hash of their file's content.

The cache can be deleted at any time: an entry that is missing, damaged or unwritable is read afresh.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from planner.asl.boards.reading import Reading
from planner.files import write_text
from rules.errors import InputError


def cache_dir() -> Path:
    if chosen := os.environ.get("PLANNER_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("wargame-planner", appauthor=False)


def cached_board(content: bytes, read: Callable[[], Reading]) -> Reading:
    """The board that `read` makes of `content`."""
    entry = cache_dir() / "boards" / f"{hashlib.sha256(_reader_hash() + content).hexdigest()}.json"
    with suppress(OSError, ValueError):
        return Reading.model_validate_json(entry.read_bytes())
    board = read()
    with suppress(OSError, InputError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        write_text(entry, board.model_dump_json(exclude_defaults=True))
    return board


@cache
def _reader_hash() -> bytes:
    """A hash of the code that reads boards, so that a better reader never meets an older one's results."""
    packages = ("planner.asl.boards", "planner.asl.boards.vasl", "planner.files", "rules.asl.map")
    sources = [files("rules") / "models.py", *(source for package in packages for source in files(package).iterdir())]
    code = (source.read_bytes() for source in sorted(sources, key=str) if source.name.endswith(".py"))
    return hashlib.sha256(b"".join(code)).digest()
