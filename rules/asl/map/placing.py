"""Where each board of a map lies, and how much of it is in play."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rules.asl.map.geometry import Measures
from rules.asl.map.hexes import Crop, Grid, Hex, column_name
from rules.asl.map.notation import BoardName, Gap, row_text
from rules.errors import InputError
from rules.names import find, quote
from rules.prose import listed


class Bounds(NamedTuple):
    """A rectangle, in half columns from the west and half hexes from the north."""

    west: int
    east: int
    north: int
    south: int


class Placement(NamedTuple):
    """Where one board lies on the map. `label` is the name that its hexes carry.

    `grid`, `x` and `y` are those of the whole board, of which only the `crop` is in play.
    """

    label: str
    grid: Grid
    x: int = 0
    y: int = 0
    flipped: bool = False
    aliases: tuple[str, ...] = ()
    crop: Crop = Crop()

    def to_map(self, hex: Hex) -> Hex:
        x, y = self._turned(hex)
        return Hex(x + self.x, y + self.y)

    def to_board(self, hex: Hex) -> Hex:
        return self._turned(Hex(hex.x - self.x, hex.y - self.y))

    def turned_side(self, side: int) -> int:
        """A direction on the map as it is on the board, or the other way round."""
        return (side + 3) % 6 if self.flipped else side

    def hexes(self) -> list[Hex]:
        """The board's own hexes that are in play."""
        return list(filter(self.holds, self.grid.hexes()))

    def holds(self, own: Hex) -> bool:
        if not self.grid.holds(own):
            return False
        west, east, north, south = _kept(self.grid, self.crop)
        return west <= 2 * own.x <= east and north <= own.y <= south

    def holds_side(self, own: Hex, direction: int) -> bool:
        """Whether any of this hexside is in play. A half hex lacks some."""
        other, (west, east, north, south) = own.neighbour(direction), _kept(self.grid, self.crop)
        return west <= own.x + other.x <= east and 2 * north <= own.y + other.y <= 2 * south

    @property
    def bounds(self) -> Bounds:
        """What the board covers of the map."""
        west, east, north, south = _kept(self.grid, self.crop)
        if self.flipped:
            width, height = 2 * (self.grid.columns - 1), 2 * self.grid.rows
            west, east, north, south = width - east, width - west, height - south, height - north
        return Bounds(west + 2 * self.x, east + 2 * self.x, north + self.y, south + self.y)

    @property
    def uncropped(self) -> "Placement":
        return self._replace(crop=Crop())

    @property
    def extent(self) -> str:
        return self.grid.extent if self.crop == Crop() else f"which is cropped to {self.crop}"

    def _turned(self, hex: Hex) -> Hex:
        return Hex(self.grid.columns - 1 - hex.x, 2 * self.grid.rows - hex.y) if self.flipped else hex


def place(rows: Sequence[Sequence[Placement | Gap]]) -> list[Placement]:
    """Move boards to their places: rows from the north, each from the west.

    A row starts under the shortest board of the one before it, and a board that would cover another lies south of it.
    """
    placed: list[Placement] = []
    top = 0
    for row in rows:
        x, heights = 0, []
        before: Placement | None = None
        for entry in row:
            if isinstance(entry, Gap):
                x, before = x + entry.columns, None
                heights.append(2 * entry.rows)
                continue
            _require_on_board(entry)
            if before and _whole_hexes_meet(before, entry):
                x += 1
            west, east, north, south = entry.bounds
            first, last = x, x + east // 2 - (west + 1) // 2
            above = (other.bounds for other in placed)
            y = max(
                [top, *(other.south for other in above if other.west + 1 < 2 * last and other.east - 1 > 2 * first)]
            )
            before = _moved(entry, first - (west + 1) // 2, y - north)
            placed.append(before)
            heights.append(y + south - north - top)
            x = last
        top += min(filter(None, heights), default=0)
    return _numbered(_on_the_grid(placed))


def labels_of(boards: Sequence[Placement]) -> dict[str, Placement]:
    """Every name that a board of the map goes by."""
    return {
        name: board
        for board in reversed(boards)
        for name in (*board.aliases, *([] if "#" in board.label else [f"{board.label}#1"]), board.label)
    }


def board_named(label: str, boards: Sequence[Placement]) -> Placement:
    board = find(re.sub(r"^0+(?=[0-9])", "", label), labels_of(boards))
    if board is None:
        raise InputError(f"there is no board {quote(label)} on this map, only {listed(b.label for b in boards)}")
    return board


class _Spot(NamedTuple):
    """The row and the column at which a board starts."""

    top: int
    column: int
    name: BoardName
    board: Placement


def _spots(boards: Sequence[tuple[BoardName, Measures, float, float]]) -> list[_Spot]:
    left_px, top_px = min(x for _, _, x, _ in boards), min(y for _, _, _, y in boards)
    halves = []
    for name, size, x, y in boards:
        board = Placement(name.name, size.grid, flipped=name.flipped, crop=name.crop)
        first_centre = round(2 * (x - left_px) / size.dx) + board.bounds.west % 2  # in half columns
        halves.append(_Spot(round((y - top_px) / size.dy), first_centre, name, board))
    west = min(spot.column for spot in halves)
    return sorted((spot._replace(column=(spot.column - west) // 2) for spot in halves), key=lambda spot: spot[:2])


def rows_at(boards: Sequence[tuple[BoardName, Measures, float, float]]) -> list[str]:
    """The rows, with gaps, that lay each board with the top left corner of its cropped picture at these pixels."""
    rows: list[list[BoardName | Gap]] = []
    row_top = next_top = 0
    for top, in_row in groupby(_spots(boards) if boards else (), key=lambda spot: spot.top):
        if top > next_top:
            rows.append([Gap(0, top - next_top)])
        elif top < next_top:
            rows[-1].append(Gap(0, top - row_top))
        row: list[BoardName | Gap] = []
        x, heights = 0, []
        before: Placement | None = None
        for _, column, name, board in in_row:
            butted = x + 1 if before and _whole_hexes_meet(before, board) else x
            if column > butted:
                row.append(Gap(column - x))
            row.append(name)
            bounds = board.bounds
            x, before = max(column, butted) + bounds.east // 2 - (bounds.west + 1) // 2, board
            heights.append((bounds.south - bounds.north) // 2)
        rows.append(row)
        row_top, next_top = top, top + min(heights)
    return list(map(row_text, rows))


@lru_cache(256)
def _kept(grid: Grid, crop: Crop) -> Bounds:
    """The part of a board that a crop keeps. The board's own ends have only half hexes."""
    west, east, north, south = 0, 2 * (grid.columns - 1), 0, 2 * grid.rows
    if crop.columns:
        first, last = (2 * (column - grid.first_column) for column in crop.columns)
        west = max(west, first - 1 if crop.columns[0] in crop.whole else first)
        east = min(east, last + 1 if crop.columns[1] in crop.whole else last)
    if crop.rows:
        north, south = max(2 * (crop.rows[0] - grid.first_number), 0), 2 * (crop.rows[1] - grid.first_number + 1)
    return Bounds(west, east, north, south)


def _require_on_board(board: Placement) -> None:
    grid, crop = board.grid, board.crop
    columns = range(grid.first_column, grid.first_column + grid.columns)
    numbers = range(grid.first_number - 1, grid.first_number + grid.rows)  # a board's first half hexes have a 0
    beyond = [f"column {column_name(column)}" for column in crop.columns or () if column not in columns]
    beyond += [f"row {number}" for number in crop.rows or () if number not in numbers]
    if beyond:
        raise InputError(f"{beyond[0]} is off board {board.label}, {grid.extent}")
    west, east, north, south = board.bounds
    if crop != Crop() and (west == east or north == south):
        raise InputError(f"nothing is left of board {board.label} when it is cropped to {crop}")


def _whole_hexes_meet(western: Placement, eastern: Placement) -> bool:
    """Half hexes that meet share a column. Whole ones lie a column apart."""
    return bool(western.bounds.east % 2 or eastern.bounds.west % 2)


def _moved(board: Placement, x: int, y: int) -> Placement:
    return board._replace(x=board.x + x, y=board.y + y)


def _on_the_grid(boards: list[Placement]) -> list[Placement]:
    """Shift all the boards, so that none reaches west of the map and their hexes are the map's."""
    if any(board.bounds.west < 0 for board in boards):
        boards = [_moved(board, 1, 0) for board in boards]
    fits = [sum(board.to_map(Hex(0, 1))) % 2 == 1 for board in boards]
    for board, fit in zip(boards, fits, strict=True):
        if fit != fits[0]:
            raise InputError(
                f"the hexes of boards {boards[0].label} and {board.label} do not line up; "
                "crop one of them by a column more or less, or put gap:1 before it"
            )
    return boards if all(fits) else [_moved(board, 0, 1) for board in boards]


def _numbered(boards: list[Placement]) -> list[Placement]:
    """The second copy of board 4 is `4#2`."""
    copies: Counter[str] = Counter()
    numbered = []
    for board in boards:
        copies[board.label.casefold()] += 1
        copy = copies[board.label.casefold()]
        suffix = f"#{copy}" if copy > 1 else ""
        numbered.append(board._replace(label=board.label + suffix, aliases=tuple(a + suffix for a in board.aliases)))
    return numbered
