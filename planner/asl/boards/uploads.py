"""Boards and overlays that were handed to the page, kept in the player's data folder.

`boards/HASH` holds a file's content. `boards/names/` holds, for each board's name, the ticket of its newest upload.
"""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Self

from planner.asl.boards.cache import cache_dir
from planner.asl.boards.library import MOST_ARCHIVE_BYTES, Library
from planner.asl.boards.opening import board_label, open_board
from planner.asl.boards.overlay_names import is_overlay_file, overlay_file
from planner.files import read_bytes, write_bytes, write_text
from planner.files.folders import data_folder, make_folder
from rules.errors import InputError, within
from rules.models import Stored

_TICKET = re.compile(r"([0-9a-f]{24})-(.{1,200})")


class _Newest(Stored):
    ticket: str


class PageLibrary(Library):
    """The boards that an address can name: its own uploads, the usual ones, and then any that was uploaded earlier."""

    @classmethod
    def of(cls, tickets: Iterable[str]) -> Self:
        """It allows no paths: an address must not be able to name a file on this machine."""
        return cls(uploads=kept_uploads(tickets), folder=None)

    def names(self) -> list[str]:
        tickets = map(_TICKET.fullmatch, map(_ticket_in, data_folder("boards", "names").glob("*.json")))
        earlier = {found[2]: b"" for found in tickets if found}
        return Library({**earlier, **self.uploads}, None, self.boards_dir).names()

    def earlier_upload(self, name: str) -> str | None:
        """The ticket of the newest upload with this name, if no other board has the name."""
        ticket = _ticket_in(_name_file(name))
        if not kept_uploads([ticket]) or board_label(name).casefold() in map(str.casefold, super().names()):
            return None
        return ticket

    def _board_file(self, name: str) -> tuple[bytes, str] | None:
        if not is_overlay_file(name) and (ticket := self.earlier_upload(name)):
            return next((content, file) for file, content in kept_uploads([ticket]).items())
        return super()._board_file(name)

    def _overlay_file(self, name: str) -> bytes | None:
        earlier = kept_uploads([_ticket_in(_name_file(overlay_file(name)))])
        return super()._overlay_file(name) or next(iter(earlier.values()), None)

    def _advice(self, them: str) -> str:
        return f"; upload {them} under Boards, or name your VASL boards folder there."


def keep_upload(file_name: str, content: bytes) -> str:
    """Check and keep a board or a family of overlays. The ticket that is returned holds its hash and its name."""
    if len(content) > MOST_ARCHIVE_BYTES:
        raise InputError(f"{file_name} is larger than {MOST_ARCHIVE_BYTES:,} bytes")
    if is_overlay_file(file_name):
        from planner.asl.boards.vasl.overlays import overlays_in

        with within(file_name):
            overlays_in(content)
    else:
        open_board(content, file_name)
    ticket = f"{_digest(content)}-{file_name[-200:]}"
    make_folder(data_folder("boards"))
    make_folder(data_folder("boards", "names"))
    write_bytes(data_folder("boards", _digest(content)), content)
    write_text(_name_file(file_name), _Newest(ticket=ticket).model_dump_json())
    return ticket


def kept_uploads(tickets: Iterable[str]) -> dict[str, bytes]:
    """File contents by name, newest first, for those tickets that are still good. The first release used the cache."""
    uploads: dict[str, bytes] = {}
    for found in filter(None, map(_TICKET.fullmatch, reversed(list(tickets)))):
        places = (data_folder("boards", found[1]), cache_dir() / "uploads" / found[1])
        with suppress(InputError, OSError):
            if place := next(filter(Path.is_file, places), None):
                uploads.setdefault(found[2], _content(place))
    return uploads


def _name_file(name: str) -> Path:
    """A board's name is the player's text, so it is never part of a path."""
    return data_folder("boards", "names", f"{_digest(board_label(name).casefold().encode(errors='replace'))}.json")


def _ticket_in(file: Path) -> str:
    with suppress(OSError, ValueError):
        return _Newest.model_validate_json(file.read_bytes()).ticket
    return ""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


@lru_cache(64)
def _content(file: Path) -> bytes:
    return read_bytes(file, MOST_ARCHIVE_BYTES)
