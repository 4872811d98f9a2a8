"""How players write the boards of a map and their overlays: `57:A-P:flip, NUL, 4` and `o5 H4 G4`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.asl.map.hexes import Crop, parse_printed, printed
from rules.errors import InputError, within
from rules.names import quote

_DASH = r"\s*[-–—]\s*"
_COLUMNS = re.compile(rf"([a-z]{{1,4}}){_DASH}([a-z]{{1,4}})")
_ROWS = re.compile(rf"([0-9]{{1,3}}){_DASH}([0-9]{{1,3}})")
_WHOLE = re.compile(r"whole(?:[-\s]([a-z]{1,4}))?")
_GAP = re.compile(r"gap\s*:\s*([0-9]{1,3})(?:\s*[x×]\s*([0-9]{1,3}))?")
_HEX = r"[a-z]{1,4}[0-9]{1,3}"
_OVERLAY = re.compile(rf"([a-z0-9][a-z0-9_-]{{0,29}}):? ({_HEX})(?:[-–/ ]+({_HEX}))?( keep levels?)?")


class Gap(NamedTuple):
    """Empty table: so many columns wide, and so many rows high. With no rows it only moves the next board east."""

    columns: int
    rows: int = 0

    def __str__(self) -> str:
        named = next((name for name, gap in FILLERS.items() if gap == self), None)
        return named or f"gap:{self.columns}" + (f"x{self.rows}" if self.rows else "")


#: VASL's filler boards, which hold a place: half a board long, and one board high.
FILLERS = {"NUL": Gap(16), "NULV": Gap(0, 10)}


class BoardName(NamedTuple):
    """One board of a row."""

    name: str
    flipped: bool = False
    crop: Crop = Crop()

    def __str__(self) -> str:
        return ":".join(filter(None, (self.name, str(self.crop), "flip" if self.flipped else "")))


class Overlay(NamedTuple):
    """An overlay on its board, with the printed names of the hexes on which its own hexes 1 and 2 lie."""

    name: str
    first: str
    second: str
    keeps_levels: bool = False

    def __str__(self) -> str:
        hexes = dict.fromkeys((self.first, self.second))
        return " ".join([self.name, *hexes, *(["keep levels"] if self.keeps_levels else [])])


def split_row(row: str) -> list[BoardName | Gap]:
    """The boards and the gaps of one row, from the west."""
    return [_entry(text) for text in map(str.strip, row.split(",")) if text]


def row_text(entries: Iterable[BoardName | Gap]) -> str:
    """The reverse of `split_row`."""
    return ", ".join(map(str, entries))


def parse_overlay(text: str) -> Overlay:
    found = _OVERLAY.fullmatch(" ".join(text.casefold().split()))
    if not found:
        raise InputError(f"{quote(text)} is not an overlay; write its name and its one or two hexes, as in o5 H4 G4")
    first, second = (printed(*parse_printed(name)) for name in (found[2], found[3] or found[2]))
    return Overlay(found[1], first, second, bool(found[4]))


def _entry(text: str) -> BoardName | Gap:
    if gap := _GAP.fullmatch(text.casefold()):
        return Gap(int(gap[1]), int(gap[2] or 0))
    with within(quote(text)):
        board = _board_name(text)
    filler = FILLERS.get(board.name.upper().removeprefix("BD"))
    if filler is None:
        return board
    if board.crop != Crop():
        raise InputError(f"{quote(text)}: a gap cannot be cropped; give its columns and rows, as in gap:8x5")
    return filler


def _board_name(text: str) -> BoardName:
    """The endings are taken off one by one, because a path may hold a colon of its own."""
    flipped, crop, whole = False, Crop(), None
    while ":" in text:
        rest, _, ending = text.rpartition(":")
        word = ending.strip().casefold()
        if word in ("flip", "flipped"):
            flipped = True
        elif found := _WHOLE.fullmatch(word):
            whole = found
        elif (found := _COLUMNS.fullmatch(word)) and not crop.columns:
            first, last = sorted(map(_column, found.groups()))
            crop = crop._replace(columns=(first, last))
        elif (found := _ROWS.fullmatch(word)) and not crop.rows:
            first, last = sorted(map(int, found.groups()))
            crop = crop._replace(rows=(first, last))
        elif re.fullmatch(r"[a-z]{2,8}|[a-z0-9]*[-–—][a-z0-9]*", word):
            raise InputError(
                f"a board's name can end in :flip, but not in {quote(':' + ending)}; "
                "crop it once by columns, as in :A-P, and once by rows, as in :1-5"
            )
        else:
            break
        text = rest.strip()
    if whole:
        ends = frozenset([_column(whole[1])] if whole[1] else crop.columns or ())
        if not ends or not ends <= set(crop.columns or ()):
            raise InputError("only a column at which the board is cropped can be whole, as in :A-P:whole")
        crop = crop._replace(whole=ends)
    return BoardName(text, flipped, crop)


def _column(letters: str) -> int:
    if len(set(letters)) > 1:
        raise InputError(f"{quote(letters.upper())} is not a column such as P or GG")
    return parse_printed(f"{letters}1")[0]
