"""Opening a board's file, as it is printed or as a scenario alters it."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import PureWindowsPath

from planner.asl.boards.cache import cached_board, cached_picture
from planner.asl.boards.reading import UNALTERED, Alterations, Reading
from planner.files import parse
from rules.asl.boards.board_file import Board
from rules.asl.boards.from_file import Layout
from rules.asl.boards.swapping import swapped
from rules.asl.boards.to_file import board_file_of
from rules.asl.map.geometry import Measures, standard_measures
from rules.asl.map.map import Picture, Remark
from rules.errors import InputError, within

TEXT_SUFFIXES = (".yaml", ".yml", ".json", ".txt")
_ARCHIVE_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"7z\xbc\xaf")


@dataclass(frozen=True, eq=False)
class OpenBoard:
    """A whole board that has been read. `archive` is the VASL file that it came from, if any."""

    label: str
    board: Board
    ground: Layout
    measures: Measures
    remarks: tuple[Remark, ...]
    archive: bytes | None = field(repr=False)
    alterations: Alterations = field(default=UNALTERED, repr=False)

    @cached_property
    def artwork(self) -> tuple[str, bytes] | None:
        """A VASL board's own picture, with its media type."""
        if self.archive is None:
            return None
        from planner.asl.boards.vasl.reader import read_artwork

        with within(f"board {self.label}"):
            return read_artwork(self.archive, self.alterations)

    def picture(self) -> Picture:
        """A VASL board's terrain, pixel by pixel."""
        content = self.archive or b""

        def read() -> Picture:
            from planner.asl.boards.vasl.reader import read_picture

            with within(f"board {self.label}"):
                return read_picture(content, self.alterations)

        return cached_picture(content + self.alterations.digest(), read)


def board_label(file_name: str) -> str:
    """What players call the board in a file: `bd04` is 4, and `farm.yaml` is farm."""
    name = PureWindowsPath(file_name).name
    stem = re.sub(r"(?i)\.(ya?ml|json|txt|zip)$", "", name)
    if not name.lower().endswith(TEXT_SUFFIXES):
        stem = re.sub(r"(?i)^bd(?=.)|\s*\([0-9]+\)$", "", stem)
    return re.sub(r"[\s,:#/@;]+", "-", re.sub(r"^0+(?=[0-9])", "", stem)) or "board"


@lru_cache(64)
def open_board(content: bytes, file_name: str) -> OpenBoard:
    """Read a VASL archive or a board file of ours, whichever `content` is."""
    named_as_vasl = file_name.lower().startswith("bd") and not file_name.lower().endswith(TEXT_SUFFIXES)
    if named_as_vasl or content.startswith(_ARCHIVE_STARTS):
        with within(file_name):
            return _open_archive(content, board_label(file_name), UNALTERED)
    reading = cached_board(content, lambda: Reading(board=parse(content, Board, file_name)))
    with within(file_name):
        ground = reading.laid_out()
    return OpenBoard(board_label(file_name), reading.board, ground, standard_measures(ground.grid), (), None)


@lru_cache(64)
def altered(printed: OpenBoard, alterations: Alterations) -> OpenBoard:
    """The board with its overlays laid and its terrain swapped."""
    if alterations == UNALTERED:
        return printed
    with within(f"board {printed.label}"):
        if printed.archive is not None:
            return _open_archive(printed.archive, printed.label, alterations)
        if alterations.overlays:
            raise InputError("an overlay can lie only on a VASL board; on this one, change the hexes that it covers")
    ground = swapped(printed.ground, alterations.swaps)
    return replace(printed, board=board_file_of(ground, printed.board.name, printed.board.source), ground=ground)


def _open_archive(content: bytes, label: str, alterations: Alterations) -> OpenBoard:
    def read() -> Reading:
        from planner.asl.boards.vasl.reader import read_board

        reading = read_board(content, alterations)
        name = board_label(reading.board.name) if reading.board.name else ""
        return reading.model_copy(update={"board": reading.board.model_copy(update={"name": name})})

    reading = cached_board(content + alterations.digest(), read)
    ground = reading.laid_out()
    measures = reading.measures or standard_measures(ground.grid)
    return OpenBoard(label, reading.board, ground, measures, reading.remarks, content, alterations)
