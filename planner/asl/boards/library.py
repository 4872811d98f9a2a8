"""Finding a board by the name that a player gives it, and opening it."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib.resources import files
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from planner.asl.boards.cache import cached_board
from planner.files import parse, read_bytes
from rules.asl.map.board_file import Board
from rules.asl.map.from_file import Layout, lay_out
from rules.asl.map.map import Picture
from rules.errors import InputError, within
from rules.names import find, hint, quote
from rules.prose import listed

T = TypeVar("T")

SAMPLES = ("village", "hills", "town")
MOST_ARCHIVE_BYTES = 64_000_000
_TEXT_SUFFIXES = (".yaml", ".yml", ".json", ".txt")
_ARCHIVE_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"7z\xbc\xaf")


@dataclass(frozen=True, eq=False)
class OpenBoard:
    """A board that has been read. `archive` is the VASL file that it came from, if any."""

    label: str
    board: Board
    ground: Layout
    archive: bytes | None = field(repr=False)

    @cached_property
    def artwork(self) -> tuple[str, bytes] | None:
        """A VASL board's own picture, with its media type."""
        if self.archive is None:
            return None
        from planner.asl.boards.vasl.archive import Archive

        with within(f"board {self.label}"):
            return Archive(self.archive).artwork()

    def picture(self) -> Picture:
        """A VASL board's terrain, pixel by pixel."""
        from planner.asl.boards.vasl.reader import read_picture

        with within(f"board {self.label}"):
            return read_picture(self.archive or b"")


@dataclass(frozen=True)
class Library:
    """Where boards come from, in the order in which they are tried.

    Parameters
    ----------
    uploads
        File contents by file name.
    folder
        Where a relative path starts. None allows no paths at all, for names that come from a web address.
    boards_dir
        A folder of VASL boards; by default `PLANNER_BOARDS_DIR`.
    """

    uploads: Mapping[str, bytes] = field(default_factory=dict)
    folder: Path | None = Path()
    boards_dir: Path | None = None

    def open(self, name: str) -> OpenBoard:
        """The board called `name`: an upload, a sample, a file, or a VASL board such as `4`."""
        if upload := _named(name, {file: file for file in self.uploads}):
            return open_board(self.uploads[upload], upload)
        if sample := find(name, {sample: sample for sample in SAMPLES}):
            return open_board((files("planner.asl.boards") / "samples" / f"{sample}.yaml").read_bytes(), sample)
        is_path = self.folder is not None and re.search(r"[/\\]", name)
        path = self.file(name) or (None if is_path else _named(name, self._owned()) or _named(name, self._beside()))
        if path is None:
            raise InputError(self._why_missing(name))
        return open_board(read_bytes(path, MOST_ARCHIVE_BYTES), path.name)

    def file(self, name: str) -> Path | None:
        """The file at the path `name`, which may have been typed on another system."""
        if self.folder is None:
            return None
        for typed in (name, name.replace("\\", "/")):
            with suppress(OSError, ValueError, RuntimeError):
                if (path := self.folder / Path(typed).expanduser()).is_file():
                    return path
        return None

    def names(self) -> list[str]:
        """Every board that can be opened by its name alone."""
        owned = sorted({board_label(name) for name in (*self._owned(), *self.uploads)}, key=_natural_order)
        return [*SAMPLES, *(name for name in owned if name not in SAMPLES)]

    @property
    def _dir(self) -> Path | None:
        chosen = self.boards_dir or os.environ.get("PLANNER_BOARDS_DIR")
        return Path(chosen) if chosen else None

    def _owned(self) -> dict[str, Path]:
        if self._dir is None:
            return {}
        try:
            return _archives_in(self._dir)
        except OSError as error:
            raise InputError(f"cannot read the boards folder {self._dir}: {error.strerror}") from None

    def _beside(self) -> dict[str, Path]:
        """Boards in `folder`, which a scenario that was saved from the page names without a path."""
        with suppress(OSError):
            if self.folder:
                ours = {path.name: path for path in self.folder.iterdir() if path.suffix.lower() in _TEXT_SUFFIXES}
                return _archives_in(self.folder) | ours
        return {}

    def _why_missing(self, name: str) -> str:
        if self.folder is not None and re.search(r"[/\\.]", name):
            return f"there is no board file {str(self.folder / name)!r}"
        missing = f"there is no board {quote(name)}"
        if self._dir is not None:
            return f"{missing} among the samples or in {self._dir}{hint(name, self.names())}"
        if close := hint(name, SAMPLES, most_listed=0):
            return missing + close
        return (
            f"{missing}. The samples are {listed(SAMPLES)}; for a VASL board, name your VASL boards folder "
            "with --boards-dir or PLANNER_BOARDS_DIR"
        )


def board_label(file_name: str) -> str:
    """What players call the board in a file: `bd04` is 4, and `farm.yaml` is farm."""
    name = PureWindowsPath(file_name).name
    stem = re.sub(r"(?i)\.(ya?ml|json|txt|zip)$", "", name)
    if not name.lower().endswith(_TEXT_SUFFIXES):
        stem = re.sub(r"(?i)^bd(?=.)|\s*\([0-9]+\)$", "", stem)
    return re.sub(r"[\s,:#/@;]+", "-", re.sub(r"^0+(?=[0-9])", "", stem)) or "board"


@lru_cache(64)
def open_board(content: bytes, file_name: str) -> OpenBoard:
    """Read a VASL archive or a board file of ours, whichever `content` is."""
    named_as_vasl = file_name.lower().startswith("bd") and not file_name.lower().endswith(_TEXT_SUFFIXES)
    is_archive = named_as_vasl or content.startswith(_ARCHIVE_STARTS)

    def read() -> Board:
        if not is_archive:
            return parse(content, Board, file_name)
        from planner.asl.boards.vasl.reader import read_board

        with within(file_name):
            board = read_board(content)
        return board.model_copy(update={"name": board_label(board.name) if board.name else ""})

    board = cached_board(content, read)
    with within(file_name):
        return OpenBoard(board_label(file_name), board, lay_out(board), content if is_archive else None)


def _archives_in(folder: Path) -> dict[str, Path]:
    named = (path for path in sorted(folder.iterdir()) if path.name.lower().startswith("bd"))
    return {path.name: path for path in named if path.suffix.lower() in ("", ".zip") and path.is_file()}


def _named(name: str, files_by_name: Mapping[str, T]) -> T | None:
    wanted = board_label(name).casefold()
    return next((item for file, item in files_by_name.items() if board_label(file).casefold() == wanted), None)


def _natural_order(label: str) -> tuple[int, str]:
    digits = re.match(r"[0-9]{1,6}", label)
    return int(digits[0]) if digits else 10**6, label.casefold()
