"""Counting each side's losses, and who has won."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.dba.armies.troops import Family
from rules.dba.play.ground import Stronghold
from rules.dba.play.state import Element, State
from rules.dba.side import Place, Role

LOSING_COUNT = 4
#: A battle that nobody has won by the end of this bound is undecided.
LAST_BOUND = 40
_EXPENDABLE = (Family.SCh, Family.Hd, None)


class Loss(NamedTuple):
    what: Element | Stronghold
    counts: int


def loss_list(state: State, role: Role) -> Iterator[Loss]:
    """All that a side has lost. Of its double elements, the one with the lowest number is taken as the first."""
    has_lost_a_double = False
    for one in state.elements:
        if one.place is Place.LOST and one.role is role:
            counts = 0 if one.troop.family in _EXPENDABLE else 1
            if one.troop.double and not has_lost_a_double:
                counts, has_lost_a_double = 2, True
            yield Loss(one, counts + 1 if one.general else counts)
    camp = state.ground.stronghold(Place.CAMP, role)
    if camp and role in state.lost_camps:
        yield Loss(camp, 1)
    city = state.ground.stronghold(Place.CITY, role)
    if city and city.owner is role and state.city_holder is not role:
        yield Loss(city, 1 if camp else 2)


def losses(state: State, role: Role) -> int:
    """A side's count towards defeat."""
    return sum(loss.counts for loss in loss_list(state, role))


def winner(state: State) -> Role | None:
    """Who has won if the bound ends now."""
    defender, invader = losses(state, Role.DEFENDER), losses(state, Role.INVADER)
    if defender == invader or max(defender, invader) < LOSING_COUNT:
        return None
    return Role.DEFENDER if defender < invader else Role.INVADER
