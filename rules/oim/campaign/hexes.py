"""The campaign's map. A hex is (column, row), counted from 1 in the north-west."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from rules.errors import InputError, within
from rules.models import Line, Typed, one_of
from rules.names import fold, hint, quote
from rules.oim.fields import Name, require_distinct
from rules.oim.tables import TOWNS, place_key
from rules.phrases import arranged, named, phrase, strung

MOST_HEXES_ACROSS = 40
MOST_PLACES = 40
_LONGEST_TEXT = 20_000
_PAIR = re.compile(r"(?<![\w−])(?<!(?<![\d)])-)(\d{1,4}) ?[,.] ?(\d{1,4})(?!\w)")
_BETWEEN = re.compile(r"-+>|[,;>→()\[\]]|(?<!\w)[-–—](?!\d)")


class Hex(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return "off" if self == OFF else f"{self.column},{self.row}"


#: Where a force goes when it leaves the map.
OFF = Hex(-1, -1)
_OFF_WORDS = {fold(word) for word in ("off", "off map", "off the map", "poza mapę")}


class Layout(StrEnum):
    """Which lines of hexes are shifted by half a hex."""

    EVEN_COLUMNS_DOWN = "even columns down"
    ODD_COLUMNS_DOWN = "odd columns down"
    EVEN_ROWS_RIGHT = "even rows right"
    ODD_ROWS_RIGHT = "odd rows right"

    @property
    def in_columns(self) -> bool:
        return self in (Layout.EVEN_COLUMNS_DOWN, Layout.ODD_COLUMNS_DOWN)

    def shifts(self, line: int) -> bool:
        return line % 2 == (1 if self in (Layout.ODD_COLUMNS_DOWN, Layout.ODD_ROWS_RIGHT) else 0)

    def around(self, hex: Hex) -> list[Hex]:
        """The six hexes that touch `hex`, whether or not the map has them."""
        line, place = hex if self.in_columns else reversed(hex)
        first = place if self.shifts(line) else place - 1
        pairs = [(line, place - 1), (line, place + 1)]
        pairs += [(beside, each) for beside in (line - 1, line + 1) for each in (first, first + 1)]
        return sorted(Hex(a, b) if self.in_columns else Hex(b, a) for a, b in pairs)


def _flat_text(value: Any) -> Any:
    """Hexes as one text. YAML reads `[2,2, 3,2]` as four numbers, which pair up again here."""
    if isinstance(value, list | tuple):
        return ",".join(str(_flat_text(item)) for item in value if item is not None)
    return str(value) if isinstance(value, int) else value


def hexes_text(hexes: Iterable[Hex], between: str = " ") -> str:
    return between.join(map(str, hexes))


def way_text(hexes: Iterable[Hex]) -> str:
    """`4,2 → 4,3`, for a player to read."""
    return strung((phrase("off") if hex == OFF else str(hex) for hex in hexes), " → ")


def _pieces(text: str) -> list[Hex | str]:
    """The numbered hexes in `text`, and the words between them."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"this list of hexes is longer than {_LONGEST_TEXT} characters")
    parts = _PAIR.split(" ".join(text.split()))
    pieces: list[Hex | str] = []
    for index in range(0, len(parts), 3):
        pieces += filter(None, (word.strip(" .") for word in _BETWEEN.split(parts[index])))
        if index + 1 < len(parts):
            pieces.append(Hex(int(parts[index + 1]), int(parts[index + 2])))
    return pieces


def _numbered_hexes(value: Any) -> tuple[Hex, ...]:
    pieces = _pieces(str(_flat_text(value)))
    for piece in pieces:
        if isinstance(piece, str):
            raise InputError(f"{quote(piece)} is not a hex; write column,row, such as 4,4")
    return tuple(dict.fromkeys(piece for piece in pieces if isinstance(piece, Hex)))


def _only(hexes: tuple[Hex, ...], text: object) -> Hex:
    if len(hexes) != 1:
        raise InputError(f"one hex is needed, such as 4,4, not {quote(text)}")
    return hexes[0]


def _named_hexes(value: Any) -> Any:
    """`Suceava 1,2; Iasi (4,4)`, or the same as keys with values."""
    if not isinstance(value, str):
        return value
    pieces = _pieces(value.replace(":", " ").replace("=", " "))
    names, hexes = pieces[::2], pieces[1::2]
    if len(names) != len(hexes) or not all(isinstance(name, str) for name in names):
        raise InputError(f"{quote(value)} should read like 'Suceava 1,2; Iasi 4,4'")
    require_distinct(map(str, names), "places", place_key)
    return dict(zip(names, hexes, strict=True))


#: Hexes by number or by name, which only the map can read.
Where = Annotated[Line, BeforeValidator(_flat_text)]
OneHex = Annotated[Hex, BeforeValidator(lambda value: _only(_numbered_hexes(value), value)), PlainSerializer(str)]
Hexes = Annotated[tuple[Hex, ...], BeforeValidator(_numbered_hexes), PlainSerializer(hexes_text)]
Places = Annotated[dict[Name, OneHex], BeforeValidator(_named_hexes), Field(max_length=MOST_PLACES)]
Across = Annotated[int, Field(ge=2, le=MOST_HEXES_ACROSS)]


class CampaignMap(Typed):
    """`towns` are the two that score. `places` only give names to other hexes."""

    columns: Across
    rows: Across
    layout: Annotated[Layout, one_of(Layout, "layout")] = Layout.EVEN_COLUMNS_DOWN
    towns: Places = {name: Hex(*hex) for name, hex in TOWNS.items()}
    places: Places = {}
    impassable: Hexes = ()

    @property
    def hexes(self) -> list[Hex]:
        return [Hex(column, row) for column in range(1, self.columns + 1) for row in range(1, self.rows + 1)]

    @property
    def open_hexes(self) -> list[Hex]:
        closed = set(self.impassable)
        return [hex for hex in self.hexes if hex not in closed]

    @property
    def names(self) -> dict[str, Hex]:
        return self.towns | self.places

    def has(self, hex: Hex) -> bool:
        return 1 <= hex.column <= self.columns and 1 <= hex.row <= self.rows

    def on_edge(self, hex: Hex) -> bool:
        return hex.column in (1, self.columns) or hex.row in (1, self.rows)

    def neighbours(self, hex: Hex) -> list[Hex]:
        """The hexes that a force in `hex` can step to."""
        return [each for each in self.layout.around(hex) if self.has(each) and each not in self.impassable]

    def title(self, hex: Hex) -> str:
        """`Iasi (4,4)`, or `3,2`."""
        for name, place in self.names.items():
            if place == hex:
                return arranged("{name} ({hex})", name=named(name), hex=hex)
        return str(hex)

    def place(self, name: str) -> Hex | None:
        return next((hex for known, hex in self.names.items() if place_key(known) == place_key(name)), None)

    def read(self, text: str) -> tuple[Hex, ...]:
        """Hexes by number or by name, in their order. `off` is off the map."""
        hexes: list[Hex] = []
        for piece in _pieces(text):
            hexes += [self.require(piece)] if isinstance(piece, Hex) else self._named(piece.split())
        return tuple(hexes)

    def read_one(self, text: str) -> Hex:
        return _only(self.read(text), text)

    def require(self, hex: Hex) -> Hex:
        if not self.has(hex):
            raise InputError(f"{hex} is not on the map, which runs from 1,1 to {self.columns},{self.rows}")
        return hex

    def require_open(self, hex: Hex) -> Hex:
        if self.require(hex) in self.impassable:
            raise InputError(f"{hex} is impassable")
        return hex

    def _named(self, words: list[str]) -> list[Hex]:
        """Names may have several words, so the longest that fits is taken first."""
        hexes = []
        while words:
            for length in range(min(len(words), 8), 0, -1):
                name = " ".join(words[:length])
                if found := self.place(name) or (OFF if fold(name) in _OFF_WORDS else None):
                    break
            else:
                advice = hint(words[0], self.names)
                raise InputError(f"{quote(words[0])} is neither a hex, such as 4,4, nor a place{advice}")
            hexes.append(found)
            words = words[length:]
        return hexes

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(set(self.towns.values())) != len(TOWNS) or len(self.towns) != len(TOWNS):
            raise InputError(f"the map needs exactly {len(TOWNS)} towns, in different hexes")
        require_distinct([*self.towns, *self.places], "places", place_key)
        with within("impassable"):
            for hex in self.impassable:
                self.require(hex)
        for name, hex in self.names.items():
            with within(name):
                self.require_open(hex)
        return self
