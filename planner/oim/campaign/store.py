"""A campaign on disk. A write is whole or absent, and nobody's entry is lost to another writer."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from planner.files import read_bytes, write_text
from planner.files.atomic_write import writing
from planner.oim.campaign.campaigns import Campaign
from planner.oim.campaign.file_format import open_record
from rules.errors import InputError
from rules.oim.campaign.setup import Setup

LOCK_WAIT_S = 30.0


class Conflict(InputError):
    """Somebody else has written the campaign since it was read, or is writing it now."""


def read_campaign(path: Path) -> Campaign:
    """A campaign file, replayed from its log."""
    return Campaign.open(read_bytes(path), str(path))


def read_setup(path: Path) -> Setup:
    """A set-up file, a player's copy of one, or the set-up of a campaign file."""
    return open_record(read_bytes(path), str(path)).setup


def create_campaign(path: Path, campaign: Campaign) -> None:
    """Write a new campaign. An existing file is never replaced."""
    with _locked(path):
        if os.path.lexists(path):
            raise InputError(f"{path} already exists; choose another name")
        write_text(path, campaign.text)


def change_campaign(path: Path, change: Callable[[Campaign], Campaign], seen: str | None = None) -> Campaign:
    """Apply `change` to the campaign as the file now has it, and write the outcome. Writers take turns.

    With `seen`, the revision on which the order was decided, any other writer since then is a `Conflict`.
    """
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a name that is too long)
        raise InputError(f"there is no campaign file {path}")
    with _locked(path):
        content = read_bytes(path)
        old = Campaign.open(content, str(path))
        if seen is not None and seen != old.revision:
            raise Conflict("the campaign has changed since you looked at it, so your order was not taken")
        new = change(old)
        text = new.text
        if read_bytes(path) != content:  # an editor or a synchronised folder takes no lock
            raise Conflict(f"{path} was changed by another program just now, so your order was not taken")
        write_text(path, text)
    return new


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The operating system holds the lock, so a writer that is killed leaves none behind."""
    from filelock import FileLock, Timeout

    with writing(path):
        real = path.resolve()
        if not real.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, "there is no such folder")
        # Names that differ only in case are one file on Windows and macOS, and a long name leaves no room for more.
        lock = FileLock(real.parent / f".{real.name.casefold()[:50]}.lock")
        with suppress(Timeout):
            lock.acquire(timeout=LOCK_WAIT_S)
    if not lock.is_locked:
        raise Conflict(f"another program is still writing {path}; try again")
    try:
        yield
    finally:
        lock.release()
