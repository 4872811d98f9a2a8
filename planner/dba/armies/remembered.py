"""The numbered collections that a player has opened on the page. Each file is kept in his data folder."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from planner.dba.armies.library import NamedArmy, parse_armies
from planner.files import read_bytes, write_bytes
from planner.files.atomic_write import writing
from planner.files.folders import data_folder, make_folder
from rules.errors import InputError, collected_notes, note

_FOLDER = "dba-armies"
_LONGEST_NAME = 100


def remember(content: bytes, name: str) -> None:
    """It takes the place of an earlier file of its name."""
    make_folder(data_folder(_FOLDER))
    write_bytes(data_folder(_FOLDER, re.sub(r"[^\w .-]", "_", name)[-_LONGEST_NAME:].lstrip(". ")), content)


def forget(file: Path) -> None:
    with writing(file):
        file.unlink(missing_ok=True)


def remembered_files() -> list[Path]:
    """The one that was opened last comes first."""
    with suppress(OSError):
        files = [file for file in data_folder(_FOLDER).iterdir() if file.is_file() and not file.name.startswith(".")]
        return sorted(files, key=lambda file: -file.stat().st_mtime_ns)
    return []


def remembered_armies() -> list[NamedArmy]:
    """A file that has been damaged is passed over, with a note."""
    armies: list[NamedArmy] = []
    for file in remembered_files():
        try:
            armies += _parsed(read_bytes(file), file.name)
        except InputError as error:
            note(f"a remembered collection is passed over: {error}")
    return armies


@lru_cache(16)
def _parsed(content: bytes, name: str) -> list[NamedArmy]:
    with collected_notes():  # The player was told these when he opened the file.
        return parse_armies(content, name)
