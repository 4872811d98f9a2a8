"""A scenario's changes to the terrain."""

from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from rules.asl.boards.board_file import Floors, Level
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map
from rules.asl.map.notation import parse_overlay
from rules.asl.map.terrain import (
    MARKED_STAIRS_FLOORS,
    TERRAIN_NAMES,
    Barrier,
    Cell,
    House,
    Material,
    Rim,
    Road,
    Side,
    Sides,
    Terrain,
    clash,
    whole_building,
    with_terrain,
)
from rules.errors import InputError, within
from rules.models import PHRASES, Line, Typed, Words, keyed_by, one_of
from rules.names import quote

NONE = "none"
MOST_OVERLAYS, MOST_SWAPS = 60, 200  # on one board
BUILDINGS = {f"{material} building": material for material in Material}
OverlayText = Annotated[Line, AfterValidator(lambda text: str(parse_overlay(text)))]
GroundName = Annotated[str, one_of([*TERRAIN_NAMES, *BUILDINGS], "terrain")]


def _shorthand(key: str) -> BeforeValidator:
    """Let `G8: woods` stand for `G8: {terrain: woods}`."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | list) else value)


class HexChange(Typed):
    """What is different in one hex. `terrain` replaces all that the hex held."""

    terrain: Annotated[tuple[GroundName, ...], PHRASES] | None = None
    level: Level | None = None
    floors: Floors | None = None
    stairs: bool | None = None
    bypass: Words | None = None


class HexsideChange(Typed):
    """What is different on one hexside. `none` takes a feature away."""

    barrier: Annotated[str, one_of([*Barrier, NONE], "hexside")] | None = None
    road: Annotated[str, one_of([*Road, NONE], "road")] | None = None
    one_building: bool | None = None
    level: Level | None = None


class BoardChanges(Typed):
    """Overlays in the order of laying, such as `o5 H4 G4`, and then changes to all of a terrain: `grain to brush`."""

    overlays: Annotated[tuple[OverlayText, ...], Field(max_length=MOST_OVERLAYS), PHRASES] = ()
    terrain: Annotated[tuple[Line, ...], Field(max_length=MOST_SWAPS), PHRASES] = ()


class Changes(BoardChanges):
    """Its own `terrain` changes every board, and its own `overlays` are for a map of one board."""

    boards: Annotated[dict[Line, BoardChanges], keyed_by(str)] = {}
    hexes: dict[str, Annotated[HexChange, _shorthand("terrain")]] = {}
    hexsides: dict[str, Annotated[HexsideChange, _shorthand("barrier")]] = {}


def changed(original: Map, changes: Changes) -> Map:
    """A copy of the map with the changes made."""
    if not (changes.hexes or changes.hexsides):
        return original
    area = replace(original, cells=dict(original.cells), sides=Sides(original.sides), original=original)
    for name, change in changes.hexes.items():
        with within(f"changes, hex {quote(name)}"):
            _change_ground(area, area.hex(name), change)
    for name, side_change in changes.hexsides.items():
        with within(f"changes, hexside {quote(name)}"):
            hex, direction, _ = area.lane(name)
            area.sides.put(hex, direction, _changed_side(area.sides[hex, direction], side_change))
    # Floors come last, because marked stairs raise a whole building, which the hexsides define.
    for name, change in sorted(changes.hexes.items(), key=lambda entry: entry[1].floors is not None):
        with within(f"changes, hex {quote(name)}"):
            _change_floors(area, area.hex(name), change)
    return area


def _change_ground(area: Map, hex: Hex, change: HexChange) -> None:
    before = cell = area.cells[hex]
    if change.terrain is not None:
        cell = _replanted(before, change.terrain)
    if change.level is not None:
        cell = cell._replace(level=change.level)
    if change.bypass is not None:
        if change.bypass and not cell.has_obstacle:
            raise InputError("only a woods or building hex can be bypassed")
        clear = {area.lane(f"{area.name(hex)}/{other}").side for other in change.bypass}
        kept = [rim if rim is Rim.WOODS else Rim.BLOCKED for rim in cell.lanes]
        cell = cell._replace(lanes=tuple(Rim.CLEAR if side in clear else kept[side] for side in DIRECTIONS))
    if cell.level != before.level:
        for direction in DIRECTIONS:
            area.sides.put(hex, direction, area.sides[hex, direction]._replace(level=None))
    area.cells[hex] = cell


def _replanted(before: Cell, names: tuple[str, ...]) -> Cell:
    cell = Cell(slope=before.slope, depth=before.depth)
    for name in names:
        if name in BUILDINGS:
            house = before.house._replace(material=BUILDINGS[name]) if before.house else House(BUILDINGS[name])
            cell = cell._replace(house=house)
        elif other := clash(cell, TERRAIN_NAMES[name]):
            raise InputError(f"one hex cannot be both {other} and {name}")
        else:
            cell = with_terrain(cell, TERRAIN_NAMES[name])
    if cell.cover is Terrain.RUBBLE:  # it is what is left of the building (B24.1)
        cell = cell._replace(house=None)
    if cell.has_obstacle and before.has_obstacle and bool(cell.house) == bool(before.house):
        cleared = cell.cover != before.cover
        cell = cell._replace(lanes=tuple(Rim.CLEAR if cleared and r is Rim.WOODS else r for r in before.lanes))
    return cell._replace(level=before.level + before.sunk_levels - cell.sunk_levels)


def _change_floors(area: Map, hex: Hex, change: HexChange) -> None:
    if change.floors is None and change.stairs is None:
        return
    house = area.cells[hex].house
    if house is None and not BUILDINGS.keys().isdisjoint(change.terrain or ()):
        return  # it lies in rubble
    if house is None:
        raise InputError("floors and stairs need a building, and this hex has none")
    if change.stairs:  # now that the player has said where they are, no others need be assumed
        for part in whole_building(hex, area.cells, area.sides):
            if (guessed := area.cells[part].house) and guessed.stairs_assumed:
                area.cells[part] = area.cells[part]._replace(house=guessed._replace(stairs=False, stairs_assumed=False))
    if change.stairs and change.floors is None and house.floors < MARKED_STAIRS_FLOORS:
        for part in whole_building(hex, area.cells, area.sides):
            if (low := area.cells[part].house) and low.floors < MARKED_STAIRS_FLOORS:
                raised = low._replace(floors=MARKED_STAIRS_FLOORS, stairs=False)
                area.cells[part] = area.cells[part]._replace(house=raised)
        house = house._replace(floors=MARKED_STAIRS_FLOORS)
    floors = house.floors if change.floors is None else change.floors
    stairs = (house.stairs or not house.floors) if change.stairs is None else change.stairs
    assumed = house.stairs_assumed and change.stairs is None and floors > 1
    house = house._replace(floors=floors, stairs=stairs and floors > 0, stairs_assumed=assumed)
    area.cells[hex] = area.cells[hex]._replace(house=house)


def _changed_side(side: Side, change: HexsideChange) -> Side:
    if change.barrier is not None:
        side = side._replace(barrier=None if change.barrier == NONE else Barrier(change.barrier))
    if change.road is not None:
        side = side._replace(road=None if change.road == NONE else Road(change.road))
    if change.one_building is not None:
        side = side._replace(one_building=change.one_building)
    return side if change.level is None else side._replace(level=change.level)
