"""Line of sight (A6): from centre to centre over the pixels of the map, and the same both ways.

VASL boards bring their pixels, and ours are painted from their shapes. numpy is loaded with the first line.
"""

from collections.abc import Iterable
from functools import partial

from rules.asl.conditions import Conditions
from rules.asl.map.cache import cache_by_map
from rules.asl.map.hexes import Location
from rules.asl.map.map import Map
from rules.asl.sight.lines import Line, Spot
from rules.asl.situation import Situation


def line_of_sight(situation: Situation, viewer: Spot, target: Spot) -> Line:
    """One line. To ask about many from one viewer, `lines_of_sight` is far quicker."""
    return lines_of_sight(situation, viewer, [target])[target]


def lines_of_sight(situation: Situation, viewer: Spot, targets: Iterable[Spot]) -> dict[Spot, Line]:
    """The line from `viewer` to each of `targets`. Each is traced once, whatever units and counters come and go."""
    from rules.asl.sight.counters import over_counters

    terrain = partial(_terrain_lines, situation.map, situation.conditions)
    lines = terrain(viewer, targets)
    return over_counters(situation, viewer, lines, terrain) if situation.counters else lines


def lines_within(situation: Situation, viewer: Location, range_hexes: float, corners: bool) -> dict[Spot, Line]:
    """Every line within range that is not blocked, and some that are. `corners` are those that a bypass passes."""
    return lines_of_sight(
        situation, viewer, _perhaps_seen(situation.map, situation.conditions, viewer, range_hexes, corners)
    )


@cache_by_map(512)
def _perhaps_seen(area: Map, conditions: Conditions, viewer: Location, range_hexes: float, corners: bool) -> list[Spot]:
    from rules.asl.sight.pixels.screening import perhaps_seen
    from rules.asl.sight.pixels.terrain_image import terrain_image_of

    return perhaps_seen(terrain_image_of(area), conditions, viewer, range_hexes, corners)


def _terrain_lines(area: Map, conditions: Conditions, viewer: Spot, targets: Iterable[Spot]) -> dict[Spot, Line]:
    from rules.asl.sight.pixels.terrain_image import terrain_image_of
    from rules.asl.sight.tracing import trace

    known, wanted = _known(area, conditions, viewer), dict.fromkeys(targets)
    if new := [target for target in wanted if target not in known]:
        known.update(zip(new, trace(terrain_image_of(area), conditions, viewer, new), strict=True))
    return {target: known[target] for target in wanted}


@cache_by_map(256)
def _known(area: Map, conditions: Conditions, viewer: Spot) -> dict[Spot, Line]:
    return {}
