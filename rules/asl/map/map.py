"""The playing area: one board or several, and the names of the places on it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rules.asl.map.hexes import DIRECTIONS, EDGES, UNDER_BRIDGE, Hex, Lane, Location, OffMap, split_hexside
from rules.asl.map.placing import Placement, board_named, labels_of
from rules.asl.map.terrain import Cell, Sides, whole_building
from rules.errors import InputError, within
from rules.names import find, hint, quote
from rules.prose import counted, listed, sentence

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Picture(NamedTuple):
    """The level of the ground, and the number of the feature on it, for each pixel (x, y)."""

    levels: "NDArray[np.int8]"
    features: "NDArray[np.uint8]"


#: Gives the pixels of a board that has its own, when a line of sight first needs them.
PictureSource = Callable[[], Picture]

_NUMBERED_BOARD = re.compile(r"([0-9]+(?:#[0-9]+)?)([A-Za-z]+[0-9]+)")


class Remark(NamedTuple):
    """What every answer has to say about a board. If it is about some hexes, their names follow it."""

    text: str
    hexes: tuple[Hex, ...] = ()


@dataclass(frozen=True, eq=False)
class Map:
    """Cells and hexsides in the map's coordinates. Two maps are equal only if they are one object."""

    placements: tuple[Placement, ...]
    cells: dict[Hex, Cell]
    sides: Sides
    pictures: tuple[PictureSource | None, ...]  # one for each placement
    original: "Map | None" = None  # before a scenario changed it
    remarks: tuple[Remark, ...] = ()

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """What the overlays and the changes to whole boards leave in doubt."""
        return tuple(
            sentence(f"{text}: {', '.join(map(self.name, hexes))}" if hexes else text) for text, hexes in self.remarks
        )

    def doubts(self, locations: Iterable[Location]) -> list[str]:
        """Where a move through these locations relies on board data that may be wrong."""
        doubts = []
        for hex, floor in locations:
            house = self.cells[hex].house
            if house is None:
                continue
            building = whole_building(hex, self.cells, self.sides)
            houses = {part: house for part in building if (house := self.cells[part].house)}
            if floor > 0 and (assumed := [self.name(part) for part in building if houses[part].stairs_assumed]):
                doubts.append(f"The board's data lacks the stairs in {listed(assumed)}, so they are assumed.")
            is_low = len(building) > 1 and not any(part.floors or part.factory for part in houses.values())
            if is_low and all(map(self._is_from_pixels, building)):
                doubts.append(
                    f"The board's data gives the building in {listed(map(self.name, building))} no upper floor, "
                    "which may be wrong: a building of several hexes usually has one (B23.22)."
                )
        return list(dict.fromkeys(doubts))

    def names(self, hex: Hex) -> list[str]:
        """Every name of a hex: two where half hexes meet."""
        return [self._name_on(board, hex) for board in self._boards_at(hex)]

    def name(self, place: Hex | Location | Lane | OffMap) -> str:
        if isinstance(place, Hex):
            return self._first_names[place]
        if isinstance(place, OffMap):
            return place.name
        if isinstance(place, Location):
            return self._first_names[place.hex] + (f"@{place.floor}" if place.floor else "")
        boards, other = self._boards_at(place.hex), place.hex.neighbour(place.side)
        if other in self.cells:
            return f"{self.name(place.hex)}/{self.name(other)}"
        board = next((board for board in boards if board.to_board(other).x >= 0), boards[0])
        return f"{self._name_on(board, place.hex)}/{self._name_on(board, other)}"

    def name_as_typed(self, text: str) -> str:
        """The name of the hex called `text`. Of the two names where half hexes meet, it is the one that was used."""
        hex, (boards, printed) = self.hex(text), self._split(text)
        return self._name_on(next(board for board in boards if board.holds(board.grid.locate(printed))), hex)

    def printed_name(self, hex: Hex) -> str:
        """A hex's name without its board."""
        board = self.board_at(hex)
        return board.grid.name(board.to_board(hex))

    def board_at(self, hex: Hex) -> Placement:
        """The board that a hex is on: the first, where half hexes meet."""
        return self._boards_at(hex)[0]

    def level_of(self, location: Location) -> int:
        """The level on which a unit stands, floors included."""
        return self.cells[location.hex].ground_level(location.floor) + max(location.floor, 0)

    def hex(self, text: str) -> Hex:
        """The hex called `H5`, `3H5`, `1a:A5` or `4#2:H5`."""
        boards, printed = self._split(text)
        found = {b.to_map(hex): b for b in reversed(boards) if b.holds(hex := b.grid.locate(printed))}
        if not found:
            where = f"board {boards[0].label}, {boards[0].extent}" if len(boards) == 1 else "every board"
            raise InputError(f"{printed.upper()} is off {where}")
        if len(found) > 1:
            choices = listed((self._name_on(board, hex) for hex, board in reversed(found.items())), "or")
            raise InputError(f"{printed.upper()} is on more than one board; did you mean {choices}?")
        return next(iter(found))

    def location(self, text: str) -> Location:
        """The location called `H5`, `H5@1` (the first floor) or `Y8@-1` (under a bridge)."""
        name, at, floor_text = text.partition("@")
        hex = self.hex(name)
        if at and not re.fullmatch(r"-?[0-9]{1,2}", floor_text.strip()):
            raise InputError(f"{quote(text)} is not a location; write a floor as in H5@1")
        floor, floors = int(floor_text or 0), self.cells[hex].floors
        if floor <= UNDER_BRIDGE and floor not in floors:
            raise InputError(f"{self.name(hex)} has no floor {floor}: @-1 is the depression under a bridge")
        if floor not in floors:
            has = counted(floors[-1], "upper floor") if floors[-1] else "no upper floor"
            raise InputError(f"{self.name(hex)} has {has}, so there is no {self.name(Location(hex, floor))}")
        return Location(hex, floor)

    def lane(self, text: str) -> Lane:
        """The hexside `H9/H10`, seen from its first hex. The second may lie off the map."""
        first, second = split_hexside(text)
        hex = self.hex(first)
        boards, printed = self._split(second)
        if len(boards) > 1:
            boards = sorted(boards, key=lambda board: board not in self._boards_at(hex))
        for board in boards:
            side = hex.direction_to(other := board.to_map(board.grid.locate(printed)))
            if side is not None and (board in self._boards_at(hex) or board in self._boards_at(other)):
                return Lane(hex, side)
        raise InputError(f"{quote(text)} is not a hexside: the two hexes are not adjacent")

    def place(self, text: str) -> Location | Lane:
        """One entry of a path."""
        return self.lane(text) if "/" in text else self.location(text)

    def start(self, text: str) -> Location | OffMap:
        """A location, an edge such as `north`, or `off:A5`."""
        if edge := find(re.sub(r"(?i)^\s*off\s*:|edge\s*$", "", text), {edge: edge for edge in EDGES}):
            return OffMap(edge, self._edge_hexes[edge])
        prefix, colon, name = text.partition(":")
        if colon and prefix.strip().casefold() == "off":
            hex = self.hex(name)
            if not self.edges_at(hex):
                raise InputError(f"{self.name(hex)} is not on the edge of the map, so no unit enters there")
            return OffMap(f"off:{self.name(hex)}", (hex,))
        if not any(map(str.isdigit, text)):
            raise InputError(f"{quote(text)} is neither a hex such as H5 nor an edge{hint(text, EDGES)}")
        return self.location(text)

    def entry(self, text: str) -> OffMap:
        """Where units come on that wait at an edge, or at a hex on one."""
        place = self.start(text)
        return place if isinstance(place, OffMap) else self.entry(f"off:{text}")

    def edges_at(self, hex: Hex) -> list[str]:
        return [edge for edge, ways in EDGES.items() if not any(hex.neighbour(w) in self.cells for w in ways)]

    def is_half_hex(self, hex: Hex) -> bool:
        """Whether the edge of the map cuts through this hex."""
        return not all(self.has_side(hex, side) for side in DIRECTIONS)

    def has_side(self, hex: Hex, side: int) -> bool:
        """Whether any board prints this hexside."""
        return any(b.holds_side(b.to_board(hex), b.turned_side(side)) for b in self._boards_at(hex))

    @cached_property
    def beside_barriers(self) -> frozenset[Hex]:
        """The hexes that have a wall, a cliff or the like on a hexside, or on a hexspine that leads away."""
        barred = (key for key, side in self.sides.items() if side.barrier)
        return frozenset(self.cells.keys() & (hex.neighbour(side + turn) for hex, side in barred for turn in (0, 1)))

    @cached_property
    def _edge_hexes(self) -> dict[str, tuple[Hex, ...]]:
        edges = {hex: self.edges_at(hex) for hex in self.cells}
        return {edge: tuple(hex for hex in edges if edge in edges[hex]) for edge in EDGES}

    @cached_property
    def _first_names(self) -> dict[Hex, str]:
        return {
            (hex := board.to_map(own)): self._name_on(board, hex)
            for board in reversed(self.placements)
            for own in board.hexes()
        }

    def _boards_at(self, hex: Hex) -> list[Placement]:
        return [board for board in self.placements if board.holds(board.to_board(hex))]

    def _is_from_pixels(self, hex: Hex) -> bool:
        """Whether the hex was read from a board's own pixels, and the player has not corrected it."""
        has_pixels = self.pictures[self.placements.index(self.board_at(hex))] is not None
        return has_pixels and self.cells[hex] == (self.original or self).cells[hex]

    def _name_on(self, board: Placement, hex: Hex) -> str:
        printed = board.grid.name(board.to_board(hex))
        if len(self.placements) == 1:
            return printed
        return board.label + printed if board.label.isdecimal() else f"{board.label}:{printed}"

    def _split(self, text: str) -> tuple[list[Placement], str]:
        """The boards that a hex name may be on, and its printed part."""
        compact = "".join(text.split())
        label, colon, printed = compact.rpartition(":")
        if not colon:
            # `yJ3` and `1aA5` carry a board without a colon; `AA4` does not.
            lettered = re.fullmatch(r"(.+?)(([A-Z])\3?[0-9]+)", compact)
            if lettered and lettered[1] in labels_of(self.placements) and not lettered[1].isupper():
                label, printed = lettered[1], lettered[2]
            elif numbered := _NUMBERED_BOARD.fullmatch(compact):
                label, printed = numbered[1], numbered[2]
            else:
                return list(self.placements), compact
        with within(quote(text)):
            return [board_named(label, self.placements)], printed
