"""What units see, which is less than their location does if they are down in a foxhole."""

from collections.abc import Iterable

from rules.asl.map.hexes import Location
from rules.asl.sight.line_of_sight import lines_of_sight
from rules.asl.sight.lines import Line, Spot
from rules.asl.sight.walls import is_entrenched, wall_before_foxhole
from rules.asl.situation import Situation
from rules.asl.units import Stack


def seen_from(situation: Situation, viewer: Location, stack: Stack, targets: Iterable[Spot]) -> dict[Spot, Line]:
    """The lines to those of `targets` that a stack sees from its location."""
    lines = {at: line for at, line in lines_of_sight(situation, viewer, targets).items() if not line.blocked}
    if is_entrenched(stack):
        return {at: line for at, line in lines.items() if not wall_before_foxhole(situation, viewer, at)}
    return lines
