"""The boards of a save: which they are, how they are changed, and which hex lies at a pixel."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from planner.asl.boards.library import Library
from planner.asl.boards.opening import board_label
from planner.asl.saves.vassal.limits import MOST_BOARD_CHARACTERS, damaged, require_within
from rules.asl.boards.changes import BoardChanges
from rules.asl.boards.joining import MOST_BOARDS
from rules.asl.map.geometry import Measures, standard_measures
from rules.asl.map.hexes import DIRECTIONS, Grid, Hex
from rules.asl.map.map import Map
from rules.asl.map.notation import BoardName, Gap, parse_overlay, split_row
from rules.asl.map.placing import Placement, place, rows_at
from rules.asl.map.terrain import Sides
from rules.errors import InputError

MARGIN_PX = 400
_ON_HEXSIDE_PX = 4
_OVER_EDGE_PX = 2  # the centre of a half hex lies on the edge, and may be rounded over it
_FILLER_PX = {"NUL": (901, 1), "NULV": (1, 645)}
_BOARD_START = re.compile(r"bd\t([0-9]{1,3})\t([0-9]{1,3})\t")
_KEYWORDS = ("VER", "OVR", "SSR", "ZOOM")


@dataclass
class SavedBoard:
    """`crop` is in pixels of the unturned picture. `guessed` says that the board's own file did not give `measures`."""

    column: int
    row: int
    label: str
    turned: bool
    measures: Measures
    guessed: bool
    crop: tuple[int, ...] = (0, 0, -1, -1)
    zoom: float = 1
    overlays: list[str] = field(default_factory=list)
    terrain: list[str] = field(default_factory=list)

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height before any zoom."""
        x, y, width, height = self.crop
        return self.measures.width - x if width < 0 else width, self.measures.height - y if height < 0 else height

    @property
    def name(self) -> BoardName:
        return BoardName(self.label, self.turned, self.measures.crop(*self.crop))


class HexOnBoard(NamedTuple):
    """The hex of the map at a pixel, on one of its boards. On a hexside, the hex `beyond` it is as near."""

    board: Placement
    hex: Hex
    beyond: Hex | None = None


class SavedMap:
    """The boards as they lie in VASL's window."""

    def __init__(self, saved: Sequence[SavedBoard]) -> None:
        self._all = saved
        real = [board for board in saved if board.label not in _FILLER_PX]
        self.boards = sorted(real, key=self._reading_order)
        self.rows = rows_at([(each.name, each.measures, *self._corner(each, zoomed=False)) for each in self.boards])
        unplaced = iter(
            Placement(each.label, each.measures.grid, 0, 0, each.turned, (), each.name.crop) for each in self.boards
        )
        rows = [[each if isinstance(each, Gap) else next(unplaced) for each in split_row(row)] for row in self.rows]
        self.placements = place(rows) if rows else []
        self._names = Map(tuple(self.placements), {}, Sides(), ())

    @property
    def changes(self) -> dict[str, BoardChanges]:
        return {
            placement.label: BoardChanges(overlays=tuple(board.overlays), terrain=tuple(dict.fromkeys(board.terrain)))
            for board, placement in zip(self.boards, self.placements, strict=True)
            if board.overlays or board.terrain
        }

    def in_play(self, hex: Hex) -> bool:
        return any(each.holds(each.to_board(hex)) for each in self.placements)

    def name(self, board: Placement, hex: Hex) -> str:
        """A hex's name, on this board if it is on it. On a seam it has another on the next."""
        sharing = [each for each in self.placements if each.holds(each.to_board(hex))]
        return self._names.names(hex)[sharing.index(board) if board in sharing else 0]

    def spot(self, x: int, y: int) -> HexOnBoard | None:
        """Where a pixel lies, or None if it is off the boards."""
        for over in (0, _OVER_EDGE_PX):
            for board, placement, (left, top) in zip(self.boards, self.placements, self._corners, strict=True):
                u, v, (width, height) = (x - left) / board.zoom, (y - top) / board.zoom, board.size
                if -over <= u < width + over and -over <= v < height + over:
                    if board.turned:
                        u, v = width - u, height - v
                    return self._nearest(board.measures, placement, (u + board.crop[0], v + board.crop[1]))
        return None

    def _nearest(self, measures: Measures, board: Placement, point: tuple[float, float]) -> HexOnBoard | None:
        x = round((point[0] - measures.x0) / measures.dx)
        y = round(2 * (point[1] - measures.y0) / measures.dy) + 1
        middle = Hex(x, y if (x + y) % 2 else y + 1)
        near = [hex for hex in (middle, *map(middle.neighbour, DIRECTIONS)) if self.in_play(board.to_map(hex))]
        ranked = sorted((math.dist(point, measures.centre(hex)), hex) for hex in near)
        nearest = sorted(hex for distance, hex in ranked[:2] if distance <= ranked[0][0] + _ON_HEXSIDE_PX)
        return HexOnBoard(board, *map(board.to_map, nearest)) if nearest else None

    @cached_property
    def _corners(self) -> list[tuple[float, float]]:
        corners = (self._corner(board, zoomed=True) for board in self.boards)
        return [(MARGIN_PX + left, MARGIN_PX + top) for left, top in corners]

    def _corner(self, board: SavedBoard, zoomed: bool) -> tuple[float, float]:
        west = [each for each in self._all if each.row == board.row and each.column < board.column]
        north = [each for each in self._all if each.column == board.column and each.row < board.row]
        return (
            sum(each.size[0] * (each.zoom if zoomed else 1) for each in west),
            sum(each.size[1] * (each.zoom if zoomed else 1) for each in north),
        )

    def _reading_order(self, board: SavedBoard) -> tuple[int, float]:
        left, top = self._corner(board, zoomed=False)
        return round(top / board.measures.dy), left


def read_boards(command: str, library: Library, keep_levels: bool = False) -> SavedMap:
    """Read the command that lays the boards. After a list of terrain changes, the next board follows with no tab."""
    require_within(len(command), MOST_BOARD_CHARACTERS, "its list of boards has more than {} characters")
    before, *parts = _BOARD_START.split(command)
    if before.strip() not in ("", "bd"):
        raise damaged("its list of boards cannot be read")
    require_within(len(parts) // 3, MOST_BOARDS, "it has more than {} boards")
    entries = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    boards = [_board(int(column), int(row), text, library, keep_levels) for column, row, text in entries]
    if len({(board.column, board.row) for board in boards}) < len(boards):
        raise damaged("two of its boards lie in one place")
    return SavedMap(boards)


def _board(column: int, row: int, text: str, library: Library, keep_levels: bool) -> SavedBoard:
    name, *words = [word.strip() for word in text.split("\t") if word.strip()] or [""]
    if not re.fullmatch(r"[A-Za-z0-9][\w -]{0,39}", name, re.ASCII):
        raise damaged("a board's name cannot be read")
    turned = len(name) > 1 and name.startswith("r")
    label = board_label("bd" + name.removeprefix("r" if turned else ""))
    label = label.upper() if label.upper() in _FILLER_PX else label
    board = SavedBoard(column, row, label, turned, *_measures(label, library))
    groups: list[list[str]] = [[""]]
    for word in words:
        if word in _KEYWORDS:
            groups.append([])
        groups[-1].append(word)
    for keyword, *values in groups:
        if not keyword and values:
            board.crop = _crop(values)
        elif keyword == "OVR":
            board.overlays.append(_overlay(values, keep_levels))
        elif keyword == "SSR":
            board.terrain += [re.sub(r"\W", "", word[:60]) or "unreadable" for word in values]
        elif keyword == "ZOOM":
            board.zoom = _zoom(values)
    if min(board.size) <= 0:
        raise damaged("nothing is left of a cropped board")
    return board


def _measures(label: str, library: Library) -> tuple[Measures, bool]:
    """A board's measures, and whether they are a guess from its name because its file is not at hand."""
    if label in _FILLER_PX:
        return Measures(Grid(1, 1), *_FILLER_PX[label]), False
    with suppress(InputError):
        return library.open(label).measures, False
    if re.fullmatch(r"[0-9]+[ab]", label):
        return standard_measures(Grid(17, 20, 16 if label.endswith("b") else 0)), True
    if re.fullmatch(r"[a-l]", label):  # Deluxe
        return Measures(Grid(15, 5), 2363, 971, 2363 / 14, 971 / 5, 0, 971 / 10), True
    return standard_measures(Grid(33, 10)), True


def _crop(words: list[str]) -> tuple[int, ...]:
    if not re.fullmatch(r"(?:[0-9]{1,5} ){2}(?:-1|[0-9]{1,5}) (?:-1|[0-9]{1,5})", " ".join(words)):
        raise damaged("a board's crop cannot be read")
    return tuple(map(int, " ".join(words).split()))


def _overlay(words: list[str], keep_levels: bool) -> str:
    """Newer saves say for each overlay whether it keeps the board's levels."""
    try:
        overlay = parse_overlay(" ".join(words[:3]))
    except InputError:
        raise damaged("an overlay's name or hexes cannot be read") from None
    return str(overlay._replace(keeps_levels=words[3] == "true" if len(words) > 3 else keep_levels))


def _zoom(words: list[str]) -> float:
    if not words or not re.fullmatch(r"[0-9]{1,2}(?:\.[0-9]{1,20})?", words[0]) or float(words[0]) < 0.1:
        raise damaged("a board's zoom cannot be read")
    return float(words[0])
