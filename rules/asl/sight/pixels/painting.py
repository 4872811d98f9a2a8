"""The pixels of terrain that we draw ourselves, laid in the order of the drawing."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np

from rules.asl.map import shapes
from rules.asl.map.geometry import Point, centre, corner
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map, Picture
from rules.asl.map.terrain import Cell, House, Terrain
from rules.asl.sight import features
from rules.asl.sight.features import COVER, FENCES, NUMBERS, Feature
from rules.asl.sight.pixels.canvas import HAIR_PX, Canvas, Floats, Stencil, turned

_FACTORY_WALL_PX = 4
_Layer = Iterator[tuple[Stencil, Feature]]


def paint(area: Map, hexes: Collection[Hex], canvas: Canvas) -> Picture:
    """The terrain of `hexes`, on open ground."""
    picture = Picture(np.zeros(canvas[:2], np.int8), np.zeros(canvas[:2], np.uint8))
    cells = {hex: area.cells[hex] for hex in sorted(hexes)}
    for stencil, level in _levels(area, cells, canvas):
        stencil.put(picture.levels, level)
    for layer in (_cover, _roads, _fences, _buildings):
        for stencil, feature in layer(area, cells, canvas):
            stencil.put(picture.features, NUMBERS[feature])
    return picture


def standing_in(cell: Cell) -> Feature:
    """The feature that a hex's cover is."""
    return features.BARE_ORCHARD if cell.leafless else COVER.get(cell.cover, features.OPEN)


def hexagon(hex: Hex, canvas: Canvas, scale: float = 1) -> Stencil:
    return canvas.polygon([[corner(hex, number, scale + HAIR_PX) for number in DIRECTIONS]])


def fence(area: Map, hex: Hex, side: int, canvas: Canvas) -> _Layer:
    """The wall, hedge or bocage on one hexside, if it has one."""
    barrier = area.sides[hex, side].barrier
    if barrier in FENCES:
        for stencil in canvas.strokes(shapes.barrier_course(area, hex, side), shapes.BARRIER_PX[barrier]):
            yield stencil, FENCES[barrier]


def _levels(area: Map, cells: Mapping[Hex, Cell], canvas: Canvas) -> Iterator[tuple[Stencil, int]]:
    for level, outline in shapes.contours(area, cells):
        yield canvas.natural(outline), level
    for hex, cell in cells.items():
        if cell.depression:
            for stencil in canvas.strokes(shapes.depression_course(area, hex), shapes.BANKS_PX):
                yield stencil, cell.lowest_level
    for hex, cell in cells.items():
        if cell.bridge:
            yield from ((deck, cell.level) for deck in canvas.strokes(shapes.deck_course(area, hex), shapes.DECK_PX))


def _cover(area: Map, cells: Mapping[Hex, Cell], canvas: Canvas) -> _Layer:
    for terrain in (Terrain.GRAIN, Terrain.BRUSH, Terrain.MARSH):
        if outline := shapes.patch(area, cells, terrain):
            yield canvas.natural(outline), COVER[terrain]
    for hex, cell in cells.items():
        if cell.cover is Terrain.LUMBERYARD:
            across, down = shapes.LUMBER_PX
            yield canvas.polygon([_rectangle(centre(hex), 0, across, down, down)]), COVER[cell.cover]
        elif cell.cover in COVER and COVER[cell.cover].inherent:
            yield hexagon(hex, canvas), standing_in(cell)
    for clump in shapes.clumps(area, cells):
        trees = shapes.trees(clump.growth, clump.variant)
        radii = np.array([tree.radius for tree in trees])
        yield canvas.discs(turned(trees, clump.bearing, centre(clump.hex)), radii), COVER[Terrain.WOODS]


def _roads(area: Map, cells: Mapping[Hex, Cell], canvas: Canvas) -> _Layer:
    """A road clears a line through whatever it crosses. A path does not (B13.6)."""
    for hex, cell in cells.items():
        if cell.bridge:
            for deck in canvas.strokes(shapes.deck_course(area, hex), shapes.DECK_PX):
                yield deck, features.BRIDGE
    for hex in cells:
        for road, width in shapes.ROAD_PX.items():
            yield from ((way, features.ROAD) for way in canvas.strokes(shapes.road_course(area, hex, road), width))


def _fences(area: Map, cells: Mapping[Hex, Cell], canvas: Canvas) -> _Layer:
    for hex, side in area.sides:
        if hex in cells and (side < 3 or hex.neighbour(side) not in cells):
            yield from fence(area, hex, side, canvas)


def _buildings(area: Map, cells: Mapping[Hex, Cell], canvas: Canvas) -> _Layer:
    houses = {hex: cell.house for hex, cell in cells.items() if cell.house}
    for yard in shapes.courtyards(area, houses):
        yield canvas.polygon([yard]), features.roof(_nearest(houses, yard[0]))
    for hall in shapes.halls(houses):
        house = _nearest(houses, hall[0])
        yield canvas.polygon([hall]), features.roof(house)
        walls = canvas.strokes(list(zip(hall, [*hall[1:], hall[0]], strict=True)), _FACTORY_WALL_PX)
        yield from ((wall, features.building(max(house.floors, 1))) for wall in walls)
    for hex, house in houses.items():
        if house.factory:
            continue
        for wing in shapes.wings(area, hex, house):
            walls_at = _rectangle(centre(hex), wing.bearing, wing.half_width, wing.reach, wing.back)
            yield canvas.polygon([walls_at]), features.roof(house)


def _nearest(houses: Mapping[Hex, House], point: Point) -> House:
    return houses[min(houses, key=lambda hex: abs(complex(*centre(hex)) - complex(*point)))]


def _rectangle(origin: Point, bearing: float, half_width: float, reach: float, back: float) -> Floats:
    half_width, reach, back = half_width + HAIR_PX, reach + HAIR_PX, back + HAIR_PX
    corners = [(-half_width, -reach), (half_width, -reach), (half_width, back), (-half_width, back)]
    return turned(corners, bearing, origin)
