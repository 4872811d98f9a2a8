"""Boards that were handed to the page, kept so that a reload of its address finds them again."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from planner.asl.boards.cache import cache_dir
from planner.asl.boards.library import MOST_ARCHIVE_BYTES, open_board
from planner.files import read_bytes, write_bytes
from rules.errors import InputError

_TICKET = re.compile(r"([0-9a-f]{24})-(.{1,200})")


def keep_upload(file_name: str, content: bytes) -> str:
    """Check and keep a board. The ticket that is returned holds its hash and its name."""
    open_board(content, file_name)
    digest = hashlib.sha256(content).hexdigest()[:24]
    with suppress(OSError):  # if this fails, so does the write, which says why
        (cache_dir() / "uploads").mkdir(parents=True, exist_ok=True)
    write_bytes(cache_dir() / "uploads" / digest, content)
    return f"{digest}-{file_name[-200:]}"


def kept_uploads(tickets: Iterable[str]) -> dict[str, bytes]:
    """File contents by name, newest first, for those tickets that are still good."""
    uploads: dict[str, bytes] = {}
    for found in filter(None, map(_TICKET.fullmatch, reversed(list(tickets)))):
        with suppress(InputError):
            uploads.setdefault(found[2], _content(found[1]))
    return uploads


@lru_cache(32)
def _content(digest: str) -> bytes:
    return read_bytes(cache_dir() / "uploads" / digest, MOST_ARCHIVE_BYTES)
