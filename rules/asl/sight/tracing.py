"""Lines of sight from one spot to many."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from rules.asl.conditions import Conditions
from rules.asl.map.hexes import Hex, Location
from rules.asl.map.map import Map
from rules.asl.map.terrain import Barrier
from rules.asl.sight.blocking import SightRules
from rules.asl.sight.features import FEATURES
from rules.asl.sight.lines import Hindrance, Line, Obstacle, Spot, hindered
from rules.asl.sight.pixels.crossings import crossings_of, ends_of
from rules.asl.sight.pixels.terrain_image import TerrainImage

_HEXES_AT_ONCE = 1200  # of all the lines' lengths together, which keeps the arrays small


def trace(image: TerrainImage, conditions: Conditions, viewer: Spot, targets: Sequence[Spot]) -> list[Line]:
    """The line from `viewer` to each of `targets`, over the terrain alone."""
    lines = []
    for batch in _batches(viewer, targets):
        for target, (obstacle, hindrances) in zip(batch, _cross(image, conditions, viewer, batch), strict=True):
            if isinstance(viewer, Location) and isinstance(target, Location) and viewer.hex.distance_to(target.hex) < 2:
                obstacle, hindrances = _close_by(image.area, conditions, viewer, target), []
            lines.append(Line(obstacle) if obstacle else hindered(hindrances))
    return lines


def _batches(viewer: Spot, targets: Sequence[Spot]) -> Iterator[Sequence[Spot]]:
    start = hexes = 0
    for end, target in enumerate(targets, 1):
        hexes += viewer.hex.distance_to(target.hex)
        if hexes >= _HEXES_AT_ONCE or end == len(targets):
            yield targets[start:end]
            start, hexes = end, 0


def _cross(
    image: TerrainImage, conditions: Conditions, viewer: Spot, targets: Sequence[Spot]
) -> list[tuple[Obstacle | None, list[Hindrance]]]:
    """What lies between the ends of each line: the obstacle nearest to the viewer, or the hindrances."""
    start, ends = ends_of(image, [viewer]), ends_of(image, targets)
    crossed = crossings_of(image, start, ends)
    rules = SightRules(image, conditions, start, ends, crossed)
    blocks = rules.blocks()
    broken = np.array([block.crossings for block in blocks])
    facts = np.array([crossed.line, rules.x, rules.y, crossed.feature, rules.from_near, broken.argmax(axis=0)])

    blocking = np.flatnonzero(broken.any(axis=0))
    blocking = blocking[np.lexsort((crossed.first[blocking], crossed.line[blocking]))]
    nearest = blocking[np.unique(crossed.line[blocking], return_index=True)[1]]
    obstacles = {
        line: Obstacle(blocks[rule].what.format(FEATURES[feature].name), Hex(x, y), *blocks[rule][2:])
        for line, x, y, feature, _, rule in facts[:, nearest].T.tolist()
    }
    # Two hexes at one range count once, as on both sides of a hexside (A6.7).
    hindrances: dict[int, dict[int, Hindrance]] = defaultdict(dict)
    hindering = rules.hindrances() & ~np.isin(crossed.line, crossed.line[nearest])
    for line, x, y, feature, hexes, _ in facts[:, hindering].T.tolist():
        hindrances[line].setdefault(hexes, Hindrance(FEATURES[feature].name, Hex(x, y), 1))
    return [(obstacles.get(line), [h for _, h in sorted(hindrances[line].items())]) for line in range(len(targets))]


def _close_by(area: Map, conditions: Conditions, viewer: Location, target: Location) -> Obstacle | None:
    """Locations in one hex or in two adjacent ones see each other, unless a floor, a wall or a bank parts them."""
    cell, direction = area.cells[viewer.hex], viewer.hex.direction_to(target.hex)
    floors_apart = abs(viewer.floor - target.floor)
    if direction is None:
        if floors_apart and cell.bridge:
            return Obstacle("the bridge", viewer.hex, "B6.2")
        by_stairs = floors_apart == 1 and cell.house and cell.house.stairs
        return Obstacle("a floor of the building", viewer.hex, "B23.25") if floors_apart and not by_stairs else None
    side = area.sides[viewer.hex, direction]
    if side.barrier is Barrier.ROWHOUSE:
        return Obstacle("the rowhouse wall", target.hex, "B23.71")
    parted = side.level is not None and side.level > max(map(area.level_of, (viewer, target)))
    both_sunken = all(area.cells[end.hex].is_sunken(end.floor) for end in (viewer, target))
    if parted and both_sunken and not conditions.rules.simple_fire:
        return Obstacle("the bank between the two depressions", target.hex, "A6.8")
    indoors = side.one_building and area.level_of(viewer) != area.level_of(target)
    return Obstacle("a floor of the building", target.hex, "B23.25") if indoors else None
