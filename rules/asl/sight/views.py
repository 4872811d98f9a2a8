"""What units see, which is less than their location does if they are down in a foxhole."""

from collections.abc import Iterable
from math import inf

from rules.asl.map.hexes import Location
from rules.asl.sight.line_of_sight import lines_of_sight, lines_within
from rules.asl.sight.lines import Line, Spot
from rules.asl.sight.walls import is_entrenched, wall_before_foxhole
from rules.asl.situation import Situation
from rules.asl.units import Stack


def seen_from(situation: Situation, viewer: Location, stack: Stack, targets: Iterable[Spot]) -> dict[Spot, Line]:
    """The lines to those of `targets` that a stack sees from its location."""
    return _seen(situation, viewer, stack, lines_of_sight(situation, viewer, targets))


def seen_within(
    situation: Situation, viewer: Location, stack: Stack, range_hexes: float = inf, corners: bool = False
) -> dict[Spot, Line]:
    """The lines to every other location that it sees within range, and with `corners` to those that a bypass passes.

    This is far quicker than `seen_from` with all of them.
    """
    return _seen(situation, viewer, stack, lines_within(situation, viewer, range_hexes, corners))


def _seen(situation: Situation, viewer: Location, stack: Stack, traced: dict[Spot, Line]) -> dict[Spot, Line]:
    lines = {at: line for at, line in traced.items() if not line.blocked}
    if is_entrenched(stack):
        return {at: line for at, line in lines.items() if not wall_before_foxhole(situation, viewer, at)}
    return lines
