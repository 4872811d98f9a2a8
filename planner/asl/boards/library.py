"""Finding a board by the name that a player gives it, and opening it."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from planner.asl.boards.folder import archives_in, remembered_folder
from planner.asl.boards.missing import Missing, MissingError
from planner.asl.boards.opening import TEXT_SUFFIXES, OpenBoard, board_label, open_board
from planner.asl.boards.overlay_names import is_overlay_file, overlay_file
from planner.files import read_bytes
from rules.errors import InputError
from rules.names import find, hint, quote
from rules.prose import listed

T = TypeVar("T")

SAMPLES = ("village", "hills", "town")
MOST_ARCHIVE_BYTES = 64_000_000


@dataclass(frozen=True)
class Library:
    """Where boards and overlays come from, in the order in which they are tried.

    Parameters
    ----------
    uploads
        File contents by file name.
    folder
        Where a relative path starts. None allows no paths at all, for names that come from a web address.
    boards_dir
        A folder of VASL boards; by default `PLANNER_BOARDS_DIR`, or else the one that is remembered.
        Overlays lie in its folder `overlays`.
    """

    uploads: Mapping[str, bytes] = field(default_factory=dict)
    folder: Path | None = Path()
    boards_dir: Path | None = None

    def open(self, name: str) -> OpenBoard:
        """The board called `name`: an upload, a sample, a file, or a VASL board such as `4`."""
        found = self._board_file(name)
        if found is None:
            raise self._missing([name], [])
        return open_board(*found)

    def overlay(self, name: str) -> bytes:
        """The archive that holds the overlay called `name`."""
        found = self._overlay_file(name)
        if found is None:
            raise self._missing([], [name])
        return found

    def require(self, boards: Iterable[str], overlays: Iterable[str] = ()) -> None:
        """Raise one `MissingError` for all of these that are not here."""
        lacking_boards = [name for name in dict.fromkeys(boards) if self._board_file(name) is None]
        lacking_overlays = [
            name for name in dict.fromkeys(map(str.casefold, overlays)) if self._overlay_file(name) is None
        ]
        if lacking_boards or lacking_overlays:
            raise self._missing(lacking_boards, lacking_overlays)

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
        owned = sorted(
            {board_label(name) for name in (*self._owned(), *self.uploads) if not is_overlay_file(name)},
            key=_natural_order,
        )
        return [*SAMPLES, *(name for name in owned if name not in SAMPLES)]

    @property
    def boards_folder(self) -> Path | None:
        """The folder of VASL boards that is looked in."""
        chosen = self.boards_dir or os.environ.get("PLANNER_BOARDS_DIR")
        return Path(chosen) if chosen else remembered_folder()

    def _board_file(self, name: str) -> tuple[bytes, str] | None:
        """The content of a board's file, and the file's name."""
        if upload := _named(name, {file: file for file in self.uploads if not is_overlay_file(file)}):
            return self.uploads[upload], upload
        if sample := find(name, {sample: sample for sample in SAMPLES}):
            return (files("planner.asl.boards") / "samples" / f"{sample}.yaml").read_bytes(), sample
        is_path = self.folder is not None and re.search(r"[/\\]", name)
        path = self.file(name) or (None if is_path else _named(name, self._owned()) or _named(name, self._beside()))
        return None if path is None else (read_bytes(path, MOST_ARCHIVE_BYTES), path.name)

    def _overlay_file(self, name: str) -> bytes | None:
        if (upload := _named(overlay_file(name), self.uploads)) is not None:
            return upload
        for folder in filter(None, (self.boards_folder, self.folder)):
            for place in (folder / "overlays", folder):
                with suppress(OSError):
                    if path := _named(overlay_file(name), archives_in(place, "ovr")):
                        return read_bytes(path, MOST_ARCHIVE_BYTES)
        return None

    def _owned(self) -> dict[str, Path]:
        folder = self.boards_folder
        try:
            return archives_in(folder, "bd") if folder else {}
        except OSError as error:
            if not (self.boards_dir or os.environ.get("PLANNER_BOARDS_DIR")):
                return {}  # a remembered folder may have moved, or be on a disk that is not plugged in
            raise InputError(f"cannot read the boards folder {folder}: {error.strerror}") from None

    def _beside(self) -> dict[str, Path]:
        """Boards in `folder`, which a scenario that was saved from the page names without a path."""
        with suppress(OSError):
            if self.folder:
                ours = {path.name: path for path in self.folder.iterdir() if path.suffix.lower() in TEXT_SUFFIXES}
                return archives_in(self.folder, "bd") | ours
        return {}

    def _missing(self, boards: list[str], overlays: list[str]) -> MissingError:
        missing = [*(Missing.board(board_label(name)) for name in boards), *map(Missing.overlay, overlays)]
        if self.folder is not None and (paths := [self.folder / name for name in boards if re.search(r"[/\\.]", name)]):
            return MissingError(f"there is no board file {listed((repr(str(path)) for path in paths), 'or')}", missing)
        names = [*(f"board {quote(name)}" for name in boards), *(f"overlay {quote(name)}" for name in overlays)]
        lacking = f"there is no {listed(names, 'or')}"
        is_one_board = len(missing) == len(boards) == 1
        if is_one_board and (sample := hint(boards[0], SAMPLES, most_listed=0)):
            return MissingError(lacking + sample, missing)
        close = hint(boards[0], self.names(), most_listed=0) if is_one_board else ""
        places = listed(dict.fromkeys(each.file for each in missing))
        them = "them" if len(missing) > 1 else "it"
        return MissingError(f"{lacking}{close or self._advice(them)} VASL keeps {them} as {places}.", missing)

    def _advice(self, them: str) -> str:
        """How the sentence goes on that names what is missing."""
        if self._owned():
            return f" in {self.boards_folder}; open the game in VASL, or download {them} into that folder."
        if self.boards_folder:
            return f" in {self.boards_folder}, which holds no boards; name your VASL boards folder with --boards-dir."
        return f"; name your VASL boards folder once with --boards-dir, or try a sample: {listed(SAMPLES, 'or')}."


def _named(name: str, files_by_name: Mapping[str, T]) -> T | None:
    wanted = board_label(name).casefold()
    return next((item for file, item in files_by_name.items() if board_label(file).casefold() == wanted), None)


def _natural_order(label: str) -> tuple[int, str]:
    digits = re.match(r"[0-9]{1,6}", label)
    return int(digits[0]) if digits else 10**6, label.casefold()
