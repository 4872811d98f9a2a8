"""Where a unit is within a location that has a foxhole, a trench or wire.

A plain `Location` is where a unit is when it has just come in: on the wire, and outside the foxhole.
"""

from enum import StrEnum
from typing import Literal, NamedTuple, TypeVar

from rules.asl.map.hexes import Hex, Location, OffMap
from rules.asl.units import State, Unit

T = TypeVar("T")


class Footing(StrEnum):
    ENTRENCHED = "entrenched"
    PAST_WIRE = "past-wire"


class Post(NamedTuple):
    """In the foxhole or trench of a location, or past its wire."""

    hex: Hex
    floor: int
    footing: Footing


class InCover(NamedTuple):
    """A step of a path that pays more than it must, for the cover of the location's shellholes, woods or building."""

    hex: Hex
    floor: int
    kind: Literal["cover"] = "cover"


#: Exactly where a stack is between two phases.
Stand = Location | Post | OffMap


def inside(location: Location) -> Post:
    return Post(*location, Footing.ENTRENCHED)


def past_wire(location: Location) -> Post:
    return Post(*location, Footing.PAST_WIRE)


def is_inside(place: object) -> bool:
    return isinstance(place, Post) and place.footing is Footing.ENTRENCHED


def plain(place: T | Post | InCover) -> T | Location:
    """The place without what is said of the way that a unit stands in it."""
    return Location(place.hex, place.floor) if isinstance(place, Post | InCover) else place


def standing_at(place: Stand, unit: Unit) -> Unit:
    """The unit, marked as entrenched if it is so there, and otherwise not."""
    if is_inside(place) == (State.ENTRENCHED in unit.states):
        return unit
    return unit.model_copy(update={"states": unit.states ^ {State.ENTRENCHED}})
