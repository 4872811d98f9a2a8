"""What other units of its own side do to a stack's steps: they make a location dearer, or fill its foxhole."""

from collections.abc import Mapping

from rules.asl.map.hexes import Location
from rules.asl.movement.fortifications import no_room_inside
from rules.asl.posts import Post, inside
from rules.asl.situation import Situation
from rules.asl.units import Stack, overstacking

#: The half MF that overstacking adds in some places, or None where the stack may not go.
Crowds = frozenset[tuple[Location | Post, int | None]]


def crowds_for(situation: Situation, stack: Stack, others: Mapping[Location, Stack]) -> Crowds:
    """What it costs a stack to come among these units."""
    rules = situation.rules
    charges = ((location, overstacking((*stack, *units), rules)) for location, units in others.items())
    crowded = ((at, int(2 * charge.mf) if rules.overstacking else None) for at, charge in charges if charge)
    full = (at for at in situation.entrenchments if no_room_inside(situation, stack, at, others.get(at, ())))
    return frozenset([*crowded, *((inside(at), None) for at in full)])
