"""Threat zones: the ground before an enemy's front, and round his war wagons, camp, city and garrisoned fort."""

from functools import lru_cache

from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE
from rules.dba.play.bases import TOUCH, Base, base_at, overlap
from rules.dba.play.contacts import near
from rules.dba.play.ground import Stronghold
from rules.dba.play.state import Element, State
from rules.dba.side import Place, Role

ZONE_DEPTH = 1
# To touch a zone's far edge is to be in it, and to touch its side is not. So it is tested as a little deeper.
_TESTED_DEPTH = ZONE_DEPTH + TOUCH + TOLERANCE


def zones_of(element: Element) -> tuple[Base, ...]:
    """The rectangle before its front, or before each edge of a war wagon. Each faces away from the element."""
    return _zones(element.base, element.troop.family is Family.WWg)


def in_zone_of(base: Base, enemy: Element) -> bool:
    return any(overlap(base, zone) for zone in zones_of(enemy))


def threatened_by(state: State, element: Element) -> list[Element]:
    """The enemies in whose threat zones an element stands. A place's zone is that of whoever is in it."""
    if element.place:
        return []
    base, role = element.base, element.role
    found = [one for one in near(base, state.elements, ZONE_DEPTH) if one.role is not role and in_zone_of(base, one)]
    inside = (state.occupant(held) for held in threatening_places(state, role) if in_zone_round(base, held))
    return found + [one for one in inside if one]


def threatening_places(state: State, role: Role) -> list[Stronghold]:
    """The enemy's camp, city and garrisoned fort."""
    return [
        held
        for held in state.strongholds()
        if state.holder(held) is not role and (held.place is not Place.FORT or state.occupant(held))
    ]


def in_zone_round(base: Base, stronghold: Stronghold) -> bool:
    return stronghold.outline.within(base, ZONE_DEPTH + TOLERANCE)


@lru_cache(1024)
def _zones(base: Base, all_round: bool) -> tuple[Base, ...]:
    zones = [base_at(*base.at(0, _TESTED_DEPTH), base.facing, _TESTED_DEPTH)]
    if all_round:
        aside, middle = 0.5 + _TESTED_DEPTH, -base.depth / 2
        zones += [
            base_at(*base.at(aside, middle), base.facing + 90, _TESTED_DEPTH, base.depth),
            base_at(*base.at(0, -base.depth - _TESTED_DEPTH), base.facing + 180, _TESTED_DEPTH),
            base_at(*base.at(-aside, middle), base.facing - 90, _TESTED_DEPTH, base.depth),
        ]
    return tuple(zones)
