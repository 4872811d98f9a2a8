"""What counters do to lines that the terrain leaves open: smoke, wrecks and AFVs hinder, and a roadblock is a wall.

They are laid over finished lines, so a new counter needs no new tracing. Points are in thirds of a column and in half
hexes, where every centre and corner is whole, so that a line along a hexside is never missed.
"""

from collections.abc import Callable, Iterator
from itertools import product

from rules.asl.map.geometry import CORNERS
from rules.asl.map.hexes import Corner, Hex, Location
from rules.asl.map.terrain import Terrain
from rules.asl.map_counters import CounterKind
from rules.asl.sight.blocking import blind, too_high
from rules.asl.sight.lines import SMOKE, Hindrance, Line, Obstacle, Spot, hindered
from rules.asl.sight.walls import level_of
from rules.asl.situation import Situation, Smoke

VEHICLE_HINDRANCE = 1  # D9.4
_Point = tuple[int, int]
#: The lines that the terrain alone leaves from one spot to some others.
TerrainLines = Callable[[Spot, list[Spot]], dict[Spot, Line]]


def over_counters(
    situation: Situation, viewer: Spot, lines: dict[Spot, Line], terrain: TerrainLines
) -> dict[Spot, Line]:
    """The `lines` from `viewer`, with the counters on the map."""
    clear = [target for target, line in lines.items() if not line.blocked]
    added: dict[Spot, list[Hindrance]] = {}
    for target, hindrance in (*_smoke(situation, viewer, clear), *_vehicles(situation, viewer, clear, terrain)):
        added.setdefault(target, []).append(hindrance)
    changed = {target: _hindered(viewer, target, lines[target], more) for target, more in added.items()}
    blocked = {target: Line(obstacle) for target, obstacle in _roadblocks(situation, viewer, clear)}
    return lines | changed | blocked


def is_in_smoke(situation: Situation, spot: Spot) -> bool:
    """Whether the smoke of its hex reaches as high as a spot."""
    smoke = situation.smoke_at.get(spot.hex)
    if smoke is None:
        return False
    return situation.rules.simple_fire or level_of(situation, spot) < _top(situation, spot.hex, smoke)


def _hindered(viewer: Spot, target: Spot, line: Line, added: list[Hindrance]) -> Line:
    """Two hexes at one range count once, as on both sides of a hexside (A6.7). Counters add to the terrain."""
    ends = viewer.hex, target.hex
    strongest = {
        (viewer.hex.distance_to(each.hex), each.is_smoke, each.hex in ends): each
        for each in sorted(added, key=lambda each: each.modifier)
    }
    every = (*line.hindrances, *strongest.values())
    return hindered(sorted(every, key=lambda each: viewer.hex.distance_to(each.hex)))


def _smoke(situation: Situation, viewer: Spot, targets: list[Spot]) -> Iterator[tuple[Spot, Hindrance]]:
    for hex, smoke in situation.smoke_at.items():
        hindrance, top = Hindrance(SMOKE, hex, smoke.strength), _top(situation, hex, smoke)
        for target in targets:
            if hex in (viewer.hex, target.hex):
                met = any(end.hex == hex and is_in_smoke(situation, end) for end in (viewer, target))
            else:
                met = _passes(viewer, target, hex) and _rises_into(situation, viewer, target, hex, top)
            if met:
                yield target, hindrance


def _top(situation: Situation, hex: Hex, smoke: Smoke) -> int:
    return situation.map.cells[hex].level + smoke.levels


def _rises_into(situation: Situation, viewer: Spot, target: Spot, hex: Hex, top: int) -> bool:
    """Smoke hinders a line that it would block if it were an obstacle (A24.4)."""
    lower, higher = sorted((viewer, target), key=lambda end: level_of(situation, end))
    high, low = level_of(situation, higher), level_of(situation, lower)
    from_high, from_low = higher.hex.distance_to(hex), lower.hex.distance_to(hex)
    return bool(too_high(top, high, low) or blind(top, high, low, from_high, from_low, least=1))


def _vehicles(
    situation: Situation, viewer: Spot, targets: list[Spot], terrain: TerrainLines
) -> Iterator[tuple[Spot, Hindrance]]:
    """An AFV or a wreck that stands still hinders a line on its level, if both ends see it (D9.4)."""
    level = level_of(situation, viewer)
    for counter, at, *_ in situation.counters_of(CounterKind.AFV, CounterKind.WRECK):
        if counter.moving or at.hex == viewer.hex or situation.map.level_of(at) != level:
            continue
        behind = [
            target
            for target in targets
            if _passes(viewer, target, at.hex) and target.hex != at.hex and level_of(situation, target) == level
        ]
        if behind and not terrain(viewer, [at])[at].blocked:
            hindrance = Hindrance(str(counter.kind), at.hex, VEHICLE_HINDRANCE)
            yield from ((target, hindrance) for target, line in terrain(at, behind).items() if not line.blocked)


def _roadblocks(situation: Situation, viewer: Spot, targets: list[Spot]) -> Iterator[tuple[Spot, Obstacle]]:
    """Like a wall, a roadblock blocks a line on its level, unless it is a hexside or a hexspine of either end.

    It runs on to the centre of a woods or building hex at either of its ends (B29.2).
    """
    cells, level = situation.map.cells, level_of(situation, viewer)
    for hex, side in sorted(key for key in situation.roadblocks if key[1] < 3):
        beside = [each for each in (hex, hex.neighbour(side)) if each in cells]
        at_ends = hex.neighbour(side - 1), hex.neighbour(side + 1)
        if viewer.hex in (*beside, *at_ends) or min(cells[each].level for each in beside) != level:
            continue
        corners = _point(Corner(hex, side)), _point(Corner(hex, (side + 1) % 6))
        pieces = [corners]
        for corner, end in zip(corners, at_ends, strict=True):
            if end in cells and (cells[end].house or cells[end].cover is Terrain.WOODS):
                pieces.append((corner, _point(Location(end))))
        for target, piece in product(targets, pieces):
            foreign = target.hex not in (*beside, *at_ends) and level_of(situation, target) == level
            if foreign and _meet((_point(viewer), _point(target)), piece):
                yield target, Obstacle("the roadblock", beside[0], "B29.2")


def _point(spot: Spot) -> _Point:
    across, down = CORNERS[spot.corner] if isinstance(spot, Corner) else (0, 0)
    return 3 * spot.hex.x + across, spot.hex.y + down


def _passes(viewer: Spot, target: Spot, hex: Hex) -> bool:
    """Whether a line touches a hex between its ends. A counter fills its hex, hexsides and corners included (B.6)."""
    (x, y), (to_x, to_y) = _point(viewer), _point(target)
    dx, dy, across, down = to_x - x, to_y - y, 3 * hex.x - x, hex.y - y
    near = abs(dx * down - dy * across) <= max(abs(dx) + abs(dy), 2 * abs(dy))
    return near and 0 < dx * across + 3 * dy * down < dx**2 + 3 * dy**2


def _meet(one: tuple[_Point, _Point], other: tuple[_Point, _Point]) -> bool:
    """Whether two stretches of line have a point in common."""
    straddle = all(_aside(a, b[0]) * _aside(a, b[1]) <= 0 for a, b in ((one, other), (other, one)))
    in_line = _aside(one, other[0]) == _aside(one, other[1]) == 0
    return max(min(one), min(other)) <= min(max(one), max(other)) if in_line else straddle


def _aside(line: tuple[_Point, _Point], point: _Point) -> int:
    (x, y), (to_x, to_y) = line
    return (to_x - x) * (point[1] - y) - (to_y - y) * (point[0] - x)
