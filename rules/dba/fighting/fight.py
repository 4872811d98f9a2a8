"""One shot or close combat on the table, with all who take part."""

from typing import NamedTuple

from rules.dba.combat.dice import Chances, Pairing, chances, pairing
from rules.dba.combat.factors import Fighter
from rules.dba.features.kinds import GOOD_FOR_CAMELS, Going
from rules.dba.play.state import Element, State


class Party(NamedTuple):
    """One of the two elements that roll, how it fights, and the others that make it so."""

    element: Element
    fighter: Fighter
    supporters: tuple[Element, ...] = ()  # friends behind it and beside it, whether or not they count here
    overlappers: tuple[Element, ...] = ()
    #: The enemies that do not roll: those on its flank or rear, or the further ones that shoot at it or assault it.
    attackers: tuple[Element, ...] = ()


class Fight(NamedTuple):
    """The first party is the mover's, unless it is the only one of the two that shoots."""

    first: Party
    second: Party
    shooting: bool = False

    @property
    def ids(self) -> tuple[int, int]:
        return self.first.element.id, self.second.element.id

    @property
    def pairing(self) -> Pairing:
        return pairing(self.first.fighter, self.second.fighter, self.shooting)

    @property
    def chances(self) -> tuple[Chances, Chances]:
        return chances(self.first.fighter, self.second.fighter, self.shooting)


def lone_fighter(state: State, element: Element) -> Fighter:
    """How an element fights where it is, before any other element is counted."""
    troop = element.troop
    if element.place:
        return Fighter(troop, general=element.general, garrison=element.place, plundering=element.id in state.sacking)
    going = state.going(element)
    if going is Going.BAD and state.ground.partly_in(element.base, *GOOD_FOR_CAMELS):
        return Fighter(troop, going, element.general, in_sand=True)
    return Fighter(troop, going, element.general)
