"""Where an element could stand."""

from collections.abc import Container

from rules.dba.features.kinds import Going
from rules.dba.play.bases import Base, on_table, overlap
from rules.dba.play.contacts import near
from rules.dba.play.ground import Area, Stronghold
from rules.dba.play.state import Element, State


def solids(state: State) -> tuple[Area | Stronghold, ...]:
    """The ground that no base may stand on."""
    return (*state.ground.waterways, *state.strongholds())


def has_room(state: State, element: Element, base: Base, moving: Container[int] = ()) -> bool:
    """Whether an element could stand there, if those `moving` were out of the way."""
    for other in near(base, state.elements):
        if other.id != element.id and other.id not in moving and overlap(base, other.base):
            return False
    return ground_has_room(state, element, base)


def ground_has_room(state: State, element: Element, base: Base) -> bool:
    """Whether an element could stand there if no troops were in the way."""
    if not on_table(base, state.ground.size):
        return False
    if element.troop.wheeled and state.going(element.at(base)) is Going.BAD and not state.ground.road_under(base):
        return False
    return not any(solid.outline.overlaps(base) for solid in solids(state))
