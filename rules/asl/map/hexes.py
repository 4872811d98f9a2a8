"""Hex geometry, printed hex names, and the places where a unit can be.

Hexes have flat tops. Directions and hexsides count clockwise from north, 0 to 5. Hexside `s` runs from
corner `s` to corner `s + 1`, so the other two hexes at corner `k` lie in directions `k - 1` and `k`.
"""

import re
from typing import Literal, NamedTuple

from rules.errors import InputError
from rules.names import quote

NORTH, NORTH_EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, NORTH_WEST = DIRECTIONS = range(6)
DIRECTION_NAMES = ("north", "north-east", "south-east", "south", "south-west", "north-west")
UNDER_BRIDGE = -1
#: A hex is on an edge when the map has nothing in any of these directions from it.
EDGES = {"north": (NORTH,), "east": (NORTH_EAST, SOUTH_EAST), "south": (SOUTH,), "west": (SOUTH_WEST, NORTH_WEST)}

_OFFSETS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_PRINTED = re.compile(r"([A-Z])(\1{0,3})([0-9]{1,3})")


class Hex(NamedTuple):
    """A hex centre: `x` counts columns from the west, `y` half hexes from the north. A1 is (0, 1)."""

    x: int
    y: int

    def neighbour(self, direction: int) -> "Hex":
        dx, dy = _OFFSETS[direction % 6]
        return Hex(self.x + dx, self.y + dy)

    def direction_to(self, other: "Hex") -> int | None:
        """The hexside shared with `other`, or None if the two are not adjacent."""
        offset = (other.x - self.x, other.y - self.y)
        return _OFFSETS.index(offset) if offset in _OFFSETS else None

    def distance_to(self, other: "Hex") -> int:
        across, down = abs(self.x - other.x), abs(self.y - other.y)
        return across + max(0, (down - across) // 2)


class Location(NamedTuple):
    """A hex and a floor: 0 is the ground or a bridge's deck, `UNDER_BRIDGE` the depression below one."""

    hex: Hex
    floor: int = 0


# Named tuples compare by value alone, so the `kind` keeps a lane, a corner and a location apart.
class Lane(NamedTuple):
    """Bypass in `hex`, along one of its hexsides."""

    hex: Hex
    side: int
    kind: Literal["lane"] = "lane"


class Corner(NamedTuple):
    """The corner of `hex` at which a unit has finished bypassing it."""

    hex: Hex
    corner: int
    kind: Literal["corner"] = "corner"


class OffMap(NamedTuple):
    """Waiting to enter the map through any of `entries`."""

    name: str
    entries: tuple[Hex, ...]


def opposite(direction: int) -> int:
    return (direction + 3) % 6


def parse_printed(text: str) -> tuple[int, int]:
    """The column (A is 0) and the number of a printed name such as `AA4`."""
    found = _PRINTED.fullmatch("".join(text.split()).upper())
    if not found:
        raise InputError(f"{quote(text)} is not a hex name such as H5 or AA10")
    return ord(found[1]) - ord("A") + 26 * len(found[2]), int(found[3])


def printed(column: int, number: int) -> str:
    """The reverse of `parse_printed`."""
    return column_name(column) + str(number)


def column_name(column: int) -> str:
    return chr(ord("A") + column % 26) * (column // 26 + 1)


def split_hexside(text: str) -> tuple[str, str]:
    """The two hex names in `F8/F9`."""
    names = text.split("/")
    if len(names) != 2:
        raise InputError(f"{quote(text)} is not a hexside; write its two hexes, as in F8/F9")
    return names[0], names[1]


class Grid(NamedTuple):
    """One board's hexes and their printed names. Most boards start at A1; some at Q1 or A11."""

    columns: int
    rows: int
    first_column: int = 0
    first_number: int = 1

    def hexes(self) -> list[Hex]:
        """Every hex, column by column from the top."""
        return [Hex(x, y) for x in range(self.columns) for y in range(1 - x % 2, 2 * self.rows + 1, 2)]

    def holds(self, hex: Hex) -> bool:
        return 0 <= hex.x < self.columns and 0 <= hex.y <= 2 * self.rows

    def holds_side(self, hex: Hex, direction: int) -> bool:
        """Whether any of this hexside is printed on the board. A half hex lacks some."""
        other = hex.neighbour(direction)
        return 0 <= hex.x + other.x <= 2 * (self.columns - 1) and 0 <= hex.y + other.y <= 4 * self.rows

    def name(self, hex: Hex) -> str:
        return printed(hex.x + self.first_column, (hex.y + 1) // 2 + self.first_number - 1)

    def locate(self, text: str) -> Hex:
        """Where a hex of this name lies, on the board or beyond it."""
        column, number = parse_printed(text)
        x = column - self.first_column
        return Hex(x, 2 * (number - self.first_number + 1) - (1 - x % 2))

    def find(self, text: str) -> Hex:
        """The hex of this name, which must be on the board."""
        hex = self.locate(text)
        if not self.holds(hex):
            raise InputError(f"{self.name(hex)} is off the board, {self.extent}")
        return hex

    @property
    def extent(self) -> str:
        last = Hex(self.columns - 1, 2 * self.rows - self.columns % 2)
        return f"which runs from {self.name(Hex(0, 1))} to {self.name(last)}"


class Crop(NamedTuple):
    """The part of a board that is in play, by printed columns (A is 0) and rows. None keeps them all.

    A cut runs through the centres of its column, as a board's own ends do, unless that column is one of `whole`.
    """

    columns: tuple[int, int] | None = None
    rows: tuple[int, int] | None = None
    whole: frozenset[int] = frozenset()

    def __str__(self) -> str:
        words = []
        if self.columns:
            words.append("-".join(map(column_name, self.columns)))
        if self.rows:
            words.append("-".join(map(str, self.rows)))
        if self.whole:
            words.append("whole" if self.whole == set(self.columns or ()) else f"whole-{column_name(min(self.whole))}")
        return ":".join(words)
