"""A battle at one moment. Nothing here changes: a move or a combat makes a new state.

The commonest copies are made with `tuple.__new__`, which is several times quicker than `_replace`.
"""

from enum import StrEnum
from typing import NamedTuple

from rules.dba.armies.troops import Troop
from rules.dba.features.kinds import Going
from rules.dba.play.bases import Base, base_at
from rules.dba.play.ground import Ground, Stronghold
from rules.dba.side import Place, Role


class Phase(StrEnum):
    LANDING = "landing"
    PIPS = "pips"
    MOVES = "moves"
    SHOOTING = "shooting"
    COMBAT = "combat"
    OVER = "over"


BEFORE_THE_FIGHTING = (Phase.LANDING, Phase.PIPS, Phase.MOVES)


class Element(NamedTuple):
    """An element in play. Its `base` counts only while it has no `place`, that is, while it stands in the open."""

    id: int  # its index in the state's elements, for the whole battle
    role: Role
    number: int  # from 1 within its side, as in the file; camp followers and denizens come after the army
    troop: Troop
    base: Base
    place: Place | None = None
    general: bool = False
    ally: bool = False
    dismounts_to: Troop | None = None
    #: It chose not to conform to an enemy who could not, and so fights as if overlapped.
    unconformed: bool = False

    # What it has done in this bound.
    moves: int = 0
    moved: float = 0.0  # in BW, without conforming
    order: int = 0  # which of the bound's moves its last one was, from 1

    #: Where its player has said that it will land: the middle of its front, and its facing.
    lands_at: tuple[float, float, float] | None = None

    @property
    def civilian(self) -> bool:
        """Whether these are camp followers or denizens."""
        return self.troop.family is None

    @property
    def part(self) -> str:
        return f"{self.role}-{self.number}"

    @property
    def label(self) -> str:
        if self.civilian:
            return f"the {self.role}'s {self.troop}"
        return f"the {self.role}'s {self.troop}{' general' if self.general else ''} (no. {self.number})"

    def at(self, base: Base) -> "Element":
        """The same element on other ground."""
        return tuple.__new__(Element, (*self[:4], base, *self[5:]))


class Fighting(NamedTuple):
    """What shooting and close combat remember within a bound. Elements are given by their ids."""

    aims: tuple[tuple[int, int | None], ...] = ()  # the targets that the players have chosen; None holds fire
    have_shot: frozenset[int] = frozenset()
    were_shot_at: frozenset[int] = frozenset()
    kept_dice: tuple[tuple[int, int], ...] = ()  # the die of each element that was shot at before its own shot
    #: The close combats that are still to be fought, with the mover's element first. None until the moves end.
    to_fight: frozenset[tuple[int, int]] | None = None


class State(NamedTuple):
    ground: Ground
    elements: tuple[Element, ...]  # the defender's, the invader's, and then camp followers and denizens
    bound: int = 1  # counted over both sides, so the invader's first bound is 2
    to_move: Role = Role.DEFENDER
    phase: Phase = Phase.PIPS
    pips: int | None = None  # those that are left; None before the die is rolled
    moves_made: int = 0  # in this bound
    plough_rough: bool = False
    river_class: int | None = None  # the river's die, once it has been rolled
    lost_camps: frozenset[Role] = frozenset()  # a sacked camp is open ground
    city_holder: Role = Role.DEFENDER
    sacking: frozenset[int] = frozenset()  # the elements that are sacking a city
    #: A side and a mounted type, once for each further element of that type that its army list lets dismount.
    may_dismount: tuple[tuple[Role, Troop], ...] = ()
    fighting: Fighting = Fighting()
    #: Each war wagon that has been in close combat, with the enemy that it last treated as being at its front.
    wagon_fronts: frozenset[tuple[int, int]] = frozenset()

    @property
    def first_bound(self) -> bool:
        """Whether this is the moving side's first bound."""
        return self.bound == 1 or (self.bound == 2 and self.to_move is Role.INVADER)

    def standing(self, role: Role | None = None) -> list[Element]:
        """The elements in the open, of one side or of both."""
        if role is None:
            return [one for one in self.elements if one.place is None]
        return [one for one in self.elements if one.place is None and one.role is role]

    def landing_party(self) -> list[Element]:
        """Those of the moving side that have yet to land."""
        return [one for one in self.elements if one.place is Place.LANDING and one.role is self.to_move]

    def numbered(self, role: Role, number: int) -> Element | None:
        return next((one for one in self.elements if one.role is role and one.number == number), None)

    def general(self, role: Role) -> Element | None:
        """A side's general, even if he is lost."""
        for one in self.elements:
            if one.general and one.role is role:
                return one
        return None

    def going(self, element: Element) -> Going:
        return self.ground.going(element.base, element.troop, self.plough_rough)

    def strongholds(self) -> tuple[Stronghold, ...]:
        """The city or fort, and the camps that have not been sacked."""
        if not self.lost_camps:
            return self.ground.strongholds
        all_of_them = self.ground.strongholds
        return tuple(one for one in all_of_them if one.place is not Place.CAMP or one.owner not in self.lost_camps)

    def stronghold_of(self, element: Element) -> Stronghold | None:
        """The camp, city or fort that an element is in."""
        return self.ground.stronghold(element.place, element.role)

    def occupant(self, stronghold: Stronghold) -> Element | None:
        """Who defends a place: its garrison, or else its camp followers or denizens."""
        for one in self.elements:
            if one.place is stronghold.place and (one.place is not Place.CAMP or one.role is stronghold.owner):
                return one
        return None

    def holder(self, stronghold: Stronghold) -> Role:
        """The side that has a place now."""
        if stronghold.place is Place.CITY:
            return self.city_holder
        occupant = self.occupant(stronghold) if stronghold.place is Place.FORT else None
        return occupant.role if occupant else stronghold.owner

    def with_elements(self, *changed: Element) -> "State":
        """The state with these elements in the place of those that have their ids."""
        elements = list(self.elements)
        for one in changed:
            elements[one.id] = one
        return tuple.__new__(State, (self.ground, tuple(elements), *self[2:]))

    def entered(self, element: Element, held: Stronghold) -> "State":
        """An enemy's camp is sacked, and becomes open ground. An enemy's city is taken, and its sack begins."""
        if held.place is Place.CAMP and held.owner is not element.role:
            return self._replace(lost_camps=self.lost_camps | {held.owner})
        base = base_at(*held.centre, element.base.facing, element.base.depth)
        state = self.with_elements(element._replace(place=held.place, base=base))
        if held.place is Place.CITY and self.city_holder is not element.role:
            return state._replace(city_holder=element.role, sacking=self.sacking | {element.id})
        return state

    def rested(self) -> "State":
        """The state with the record of this bound's moves wiped, for the next bound."""
        fresh = [one._replace(moves=0, moved=0.0, order=0) for one in self.elements if one.moves]
        return self.with_elements(*fresh)._replace(moves_made=0)
