"""Whether a road through woods or a building lies open to a viewer (A4.132)."""

import numpy as np

from rules.asl.conditions import Conditions
from rules.asl.map.cache import cache_by_map
from rules.asl.map.geometry import Point
from rules.asl.map.hexes import Hex, Location
from rules.asl.map.map import Map
from rules.asl.sight import features
from rules.asl.sight.blocking import SightRules
from rules.asl.sight.pixels.crossings import crossings_of, ends_of
from rules.asl.sight.pixels.terrain_image import TerrainImage, terrain_image_of, unpack

_POINTS_ON_A_HEXSIDE = 31


@cache_by_map(1 << 12)
def open_road_sides(area: Map, conditions: Conditions, viewer: Location, hex: Hex) -> frozenset[int]:
    """The road hexsides by which a unit comes into `hex` in the viewer's plain sight.

    That is so if a line reaches the hex's centre, or the road on that hexside, without crossing the hex's obstacle.
    """
    image, sides = terrain_image_of(area), area.sides.roads(hex)
    x, y = np.array([image.centres[hex], *(_road_point(image, hex, side) for side in sides)]).T
    start = ends_of(image, [viewer])
    # An end in bypass is one that its own hex's obstacle can hide.
    ends = ends_of(image, [Location(hex)] * x.size)._replace(bypass=np.ones(x.size, bool), pixel_x=x, pixel_y=y)
    crossed = crossings_of(image, start, ends)
    blocks = SightRules(image, conditions, start, ends, crossed).blocks()
    hidden = set(crossed.line[np.any([block.crossings for block in blocks], axis=0)].tolist())
    return frozenset(side for line, side in enumerate(sides, 1) if not {0, line} <= hidden)


def _road_point(image: TerrainImage, hex: Hex, side: int) -> Point:
    """The middle of the road where it crosses a hexside, or else the middle of the hexside."""
    points = np.linspace(image.corner(hex, side), image.corner(hex, side + 1), _POINTS_ON_A_HEXSIDE)
    x, y = points.astype(np.int64).T
    _, feature, *_ = unpack(image.pixels[x * image.canvas.height + y].astype(np.int64))
    road = feature == features.NUMBERS[features.ROAD]
    on_road = points[road] if road.any() else points
    middle_x, middle_y = on_road[len(on_road) // 2]
    return middle_x, middle_y
