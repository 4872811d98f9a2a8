"""The shapes of the terrain that we draw ourselves. The drawing and the line of sight both read them.

A shape depends on its hex's printed name, not on its place on the map, so it turns and moves with its board.
"""

import math
import random
import zlib
from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from rules.asl.map.geometry import DY, Point, centre, corner, rims, side_middle
from rules.asl.map.hexes import DIRECTIONS, Hex, opposite
from rules.asl.map.map import Map
from rules.asl.map.terrain import Barrier, Cell, House, Rim, Road, Terrain

VARIANTS = 3
#: Widths, in pixels of a standard board.
BANKS_PX, DECK_PX = 30, 24
ROAD_PX = {Road.DIRT: 12.5, Road.PAVED: 14}
BARRIER_PX = {Barrier.WALL: 6, Barrier.HEDGE: 7, Barrier.BOCAGE: 12}
#: A lumberyard's stacks fill this rectangle about the centre: half its width, and half its height.
LUMBER_PX = (21, 16)
_EDGE_GAP_PX = 2

#: Closed runs of points. A natural outline is rounded: it passes through the middles between them.
Outline = list[list[Point]]
#: Two points make a straight line, and three a curve that bends towards the second.
Course = list[tuple[Point, ...]]


class Tree(NamedTuple):
    x: float
    y: float
    radius: float


class Growth(StrEnum):
    HEART = "heart"
    EDGE = "edge"  # up to a hexside, but a line along that hexside still passes
    LINK = "link"  # over a hexside, into more woods


class Clump(NamedTuple):
    """Some of the trees in a woods hex, turned by `bearing` degrees."""

    hex: Hex
    growth: Growth
    variant: int
    bearing: int


class Wing(NamedTuple):
    """A roof that runs from a hex's centre along `bearing`, and a little way back."""

    hex: Hex
    house: House
    bearing: float
    half_width: float
    reach: float
    back: float


def wobble(area: Map, hex: Hex, salt: int, side: int | None = None) -> float:
    """A number from 0 to 1 that is always the same for one hex, or one hexside, of a board."""
    board = area.board_at(hex)
    x, y = board.to_board(hex)
    own_side = 0 if side is None else board.turned_side(side)
    return zlib.crc32(f"{x} {y} {salt + own_side}".encode()) % 1000 / 1000


def ring(rng: random.Random, count: int, radius: float, jitter: float = 2) -> list[Point]:
    start = rng.uniform(0, math.tau)
    angles = (start + math.tau * step / count for step in range(count))
    return [
        (math.cos(a) * radius + rng.uniform(-jitter, jitter), math.sin(a) * radius + rng.uniform(-jitter, jitter))
        for a in angles
    ]


def contours(area: Map, cells: Mapping[Hex, Cell]) -> Iterator[tuple[int, Outline]]:
    """The natural outline of each level of valley and of hill, those nearest to level 0 first."""
    heights = {hex: cell.level + cell.sunk_levels for hex, cell in cells.items()}
    for level in range(-1, min(heights.values(), default=0) - 1, -1):
        yield level, _natural(area, {hex for hex in cells if heights[hex] <= level}, 1.02 + 0.07 * max(level, -4))
    for level in range(1, max(heights.values(), default=0) + 1):
        hill = {hex for hex in cells if heights[hex] >= level}
        yield level, _natural(area, hill, 1.08 - 0.07 * min(level, 4), level)


def patch(area: Map, cells: Mapping[Hex, Cell], terrain: Terrain) -> Outline:
    """The natural outline of a field, a marsh or the like."""
    return _natural(area, {hex for hex, cell in cells.items() if cell.cover is terrain}, 0.88)


def _natural(area: Map, hexes: Collection[Hex], scale: float, salt: int = 0) -> Outline:
    return [
        [side_middle(hex, side, scale + 0.16 * wobble(area, hex, salt, side)) for hex, side in run]
        for run in rims(hexes)
    ]


def clumps(area: Map, cells: Mapping[Hex, Cell]) -> Iterator[Clump]:
    """Woods reach exactly those hexsides that cannot be bypassed in the open."""

    def reaches(hex: Hex, side: int) -> bool:
        cell = area.cells.get(hex)
        return cell is not None and cell.cover is Terrain.WOODS and cell.lanes[side] is not Rim.CLEAR

    for hex in cells:
        for side in DIRECTIONS:
            if reaches(hex, side):
                growth = Growth.LINK if reaches(hex.neighbour(side), opposite(side)) else Growth.EDGE
                yield Clump(hex, growth, int(wobble(area, hex, 0, side) * VARIANTS), 60 * side)
    for hex, cell in cells.items():
        if cell.cover is Terrain.WOODS and not cell.depression:
            yield Clump(hex, Growth.HEART, int(wobble(area, hex, 0) * VARIANTS), 60 * area.board_at(hex).turned_side(0))


@cache
def trees(growth: Growth, variant: int) -> list[Tree]:
    """A clump's trees about the centre of its hex. Those at a hexside stand at the north one."""
    rng = random.Random(f"woods {growth} {variant}")
    if growth is Growth.HEART:
        return [Tree(x, y, rng.uniform(7.7, 9.9)) for x, y in [*ring(rng, 9, 18, 1.5), *ring(rng, 4, 7)]]
    radii = {x + rng.uniform(-1, 1): rng.uniform(7.3, 9.3) for x in (-11, 0, 11)}
    edge = [Tree(x, _EDGE_GAP_PX + radius - DY / 2, radius) for x, radius in radii.items()]
    over = [Tree(x + rng.uniform(-1, 1), 2 - DY / 2, 7.5) for x in (-6, 6)]
    return edge + over if growth is Growth.LINK else edge


def depression_course(area: Map, hex: Hex) -> Course:
    """Where a gully, a stream or a sunken road runs in its hex."""
    cell = area.cells[hex]

    def flows(side: int) -> bool:
        other, between = area.cells.get(hex.neighbour(side)), area.sides[hex, side]
        if cell.depression is Terrain.SUNKEN_ROAD:
            return bool(between.road and other and other.depression)
        wet = other and (other.depression or other.cover in (Terrain.WATER, Terrain.MARSH))
        return bool(wet) and between.level is None and not between.road

    sides = [side for side in _sides_as_printed(area, hex) if flows(side)]
    along = [side for side in sides if area.cells[hex.neighbour(side)].depression]
    ends = (along + [side for side in sides if side not in along])[: max(2, len(along))]
    meander = 0 if cell.bridge or cell.depression is Terrain.SUNKEN_ROAD else 26
    return _course(area, hex, ends, -meander if area.board_at(hex).flipped else meander)


def road_course(area: Map, hex: Hex, road: Road) -> Course:
    sides = [side for side in DIRECTIONS if area.sides[hex, side].road is road]
    return _course(area, hex, sides) if sides else []


def deck_course(area: Map, hex: Hex) -> Course:
    return _course(area, hex, [side for side in DIRECTIONS if area.sides[hex, side].road] or [0, 3])


def _course(area: Map, hex: Hex, sides: list[int], meander: float = 0) -> Course:
    """A way through a hex: a curve between two hexsides, or spokes to its centre."""
    x, y = centre(hex)
    if meander:
        x, y = x + meander * (wobble(area, hex, 7) - 0.5), y + meander * (wobble(area, hex, 8) - 0.5)
    ends = [side_middle(hex, side) for side in sides]
    if len(ends) == 2:
        return [(ends[0], (x, y), ends[1])]
    return [((x, y), end) for end in ends] or [((x - 0.5, y), (x + 0.5, y))]


def barrier_course(area: Map, hex: Hex, side: int) -> Course:
    """A wall or hedge on a hexside, with a gap for a road."""
    ends = corner(hex, side), corner(hex, side + 1)
    if area.sides[hex, side].road in (None, Road.PATH):
        return [ends]
    middle_x, middle_y = side_middle(hex, side)
    return [((x, y), (x + 0.45 * (middle_x - x), y + 0.45 * (middle_y - y))) for x, y in ends]


def wings(area: Map, hex: Hex, house: House) -> list[Wing]:
    """The roofs of a building in one hex. A factory has a hall instead."""
    joins = [side for side in DIRECTIONS if area.sides[hex, side].one_building]
    half = 15 if house.floors > 1 else 13
    if joins:
        back = half + 3 if len(joins) == 1 else half / 2
        return [
            Wing(hex, house, 60 * side, half, DY / 2 + 0.3, 0 if opposite(side) in joins else back) for side in joins
        ]
    facing = next((side for side in _sides_as_printed(area, hex) if area.sides.roads(hex.neighbour(side))), 0)
    length = 16 + 4 * wobble(area, hex, 1)
    bearing = 60 * facing + 82 + round(16 * wobble(area, hex, 2))
    return [Wing(hex, house, bearing, 11 + 2 * wobble(area, hex, 3), length, length)]


def halls(houses: Mapping[Hex, House]) -> Outline:
    """The walls of factories."""
    factories = {hex for hex, house in houses.items() if house.factory}
    return [[side_middle(hex, side, 0.8) for hex, side in run] for run in rims(factories)]


def courtyards(area: Map, houses: Collection[Hex]) -> Iterator[list[Point]]:
    """The roof between three hexes of one building that share a corner."""
    for hex in houses:
        for side in (1, 4):
            around = hex.neighbour(side), hex.neighbour(side + 1)
            joined = ((hex, side), (hex, side + 1), (around[0], (side + 2) % 6))
            if all(area.sides[key].one_building for key in joined):
                yield [centre(hex), *map(centre, around)]


def _sides_as_printed(area: Map, hex: Hex) -> list[int]:
    return list(map(area.board_at(hex).turned_side, DIRECTIONS))
