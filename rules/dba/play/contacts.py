"""Whose front edge is in contact with which enemy, camp, city or fort."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import NamedTuple

from rules.dba.armies.troops import Family
from rules.dba.play.bases import TOUCH, Base
from rules.dba.play.ground import Stronghold
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, edge_met, fronts_touch, in_full_contact
from rules.dba.side import Role


class Contact(NamedTuple):
    """The front edge of `attacker` lies along an edge of `target`. Front to front is two contacts, one each way."""

    attacker: int
    target: int
    face: Face
    full: bool  # whether the corners are lined up as the rules ask


def near(base: Base, elements: Iterable[Element], distance: float = 0) -> list[Element]:
    """Those in the open that may be within a distance of a base. It is a cheap sieve, and lets some others through."""
    x, y, reach = base.cx, base.cy, base.radius + distance + TOUCH
    return [
        one for one in elements if hypot((its := one.base).cx - x, its.cy - y) <= reach + its.radius and not one.place
    ]


def contact_between(attacker: Element, target: Element) -> Contact | None:
    face = edge_met(attacker.base, target.base)
    if not face and (attacker.unconformed or target.unconformed) and fronts_touch(attacker.base, target.base):
        return Contact(attacker.id, target.id, Face.FRONT, full=False)
    return Contact(attacker.id, target.id, face, in_full_contact(attacker.base, target.base, face)) if face else None


def contacts(state: State) -> list[Contact]:
    """Every contact on the table."""
    invaders = [(one.base.cx, one.base.cy, one.base.radius + TOUCH, one) for one in state.standing(Role.INVADER)]
    found = []
    for one in state.standing(Role.DEFENDER):
        x, y, radius = one.base.cx, one.base.cy, one.base.radius
        for its_x, its_y, its_reach, other in invaders:
            if hypot(its_x - x, its_y - y) <= radius + its_reach:
                found += _both_ways(one, other)
    return found


def contacts_of(state: State, element: Element) -> list[Contact]:
    """The contacts in which an element is the attacker or the target."""
    return [] if element.place else _between(element, state.elements)


def in_frontal_combat(state: State, element: Element, among: Sequence[Element] | None = None) -> bool:
    """Whether its front edge is against an enemy or an enemy's walls. Any edge of a war wagon counts as its front.

    A caller who knows that all the enemies nearby are `among` a few may save time by naming them.
    """
    if element.place:
        return False
    for contact in _between(element, state.elements if among is None else among):
        if contact.attacker == element.id or element.troop.family is Family.WWg:
            return True
    return assaulted(state, element) is not None


def assaulted(state: State, element: Element) -> Stronghold | None:
    """The defended enemy camp, city or fort that an element's front edge touches."""
    base = element.base
    for held in state.strongholds():
        if held.outline.near(base.x, base.y, 1) and not element.place and held.outline.touched_by(base.front_edge):
            occupant = state.occupant(held)
            if occupant and occupant.role is not element.role:
                return held
    return None


def assaulters(state: State, stronghold: Stronghold) -> list[Element]:
    close = [one for one in state.standing() if stronghold.outline.near(one.base.x, one.base.y, 1)]
    return [one for one in close if assaulted(state, one) is stronghold]


def _between(element: Element, others: Iterable[Element]) -> list[Contact]:
    found = []
    for other in near(element.base, others):
        if other.role is not element.role:
            found += _both_ways(element, other)
    return found


def _both_ways(one: Element, other: Element) -> list[Contact]:
    return [contact for contact in (contact_between(one, other), contact_between(other, one)) if contact]
