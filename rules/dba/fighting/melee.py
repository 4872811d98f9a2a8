"""Who fights whom in close combat, and who only joins in."""

from collections import defaultdict

from rules.dba.armies.troops import Family
from rules.dba.combat.factors import MOST_ASSAULTERS, rear_support
from rules.dba.features.kinds import Going
from rules.dba.fighting.memory import remembering_the_last
from rules.dba.play.contacts import Contact, assaulters, contacts, near
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, behind


class Melee:
    """The close combats of a position. Elements are given by their ids."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.elements = state.elements
        #: The contacts on each element, by any enemy front on any of its edges.
        self.on: dict[int, list[Contact]] = defaultdict(list)
        #: Those whose own front is against an enemy or his walls.
        self.engaged: set[int] = set()
        #: The pairs that roll, with the mover's element first.
        self.pairs: list[tuple[int, int]] = []
        #: The edge on which each of them meets its opponent.
        self.edge: dict[int, Face] = {}
        #: Those who assault each garrison.
        self.assaults: dict[int, list[Element]] = {}
        #: The friend that gives rear support to each element that has one.
        self.second_rank: dict[int, Element] = {}

        found = contacts(state)
        for contact in found:
            self.on[contact.target].append(contact)
            self.engaged.add(contact.attacker)
        self._pair_wagons(found)
        for contact in sorted((one for one in found if one.face is Face.FRONT), key=self._offset):
            self._pair(contact)
        self._pair_assaults()
        supporters = {one.id for one in self.second_rank.values()}
        for contact in sorted(found, key=self._arrival):
            if contact.full and contact.target not in supporters:
                self._pair(contact)
        self.pairs.sort()

    def involved(self) -> set[int]:
        """All who are in close combat or give rear support."""
        return {*self.engaged, *self.on, *self.assaults, *(one.id for one in self.second_rank.values())}

    def _pair_wagons(self, found: list[Contact]) -> None:
        """A war wagon takes the first edge that is attacked as its front."""
        on_wagons = [one for one in found if is_wagon_at_rest(self._state, self.elements[one.target])]
        for contact in sorted(on_wagons, key=self._arrival):
            self._pair(contact)

    def _pair_assaults(self) -> None:
        state = self._state
        for held in state.strongholds():
            if (attackers := assaulters(state, held)) and (garrison := state.occupant(held)):
                self.engaged.update(one.id for one in attackers)
                self.assaults[garrison.id] = [one for one in attackers if one.id not in self.edge][:MOST_ASSAULTERS]
                for attacker in self.assaults[garrison.id]:
                    self.edge[attacker.id] = Face.FRONT
                    self._add(attacker, garrison)

    def _pair(self, contact: Contact) -> None:
        if contact.attacker in self.edge or contact.target in self.edge:
            return
        attacker, target = self.elements[contact.attacker], self.elements[contact.target]
        self.edge[attacker.id], self.edge[target.id] = Face.FRONT, contact.face
        self._add(attacker, target)
        self._find_second_rank(attacker, target)
        if contact.face is Face.FRONT:
            self._find_second_rank(target, attacker)

    def _add(self, one: Element, other: Element) -> None:
        self.pairs.append((one.id, other.id) if one.role is self._state.to_move else (other.id, one.id))

    def _find_second_rank(self, own: Element, enemy: Element) -> None:
        if not rear_support(own.troop, enemy.troop):
            return
        for friend in near(own.base, self.elements):
            is_alike = friend.role is own.role and friend.troop.family is own.troop.family
            if is_alike and behind(friend.base, own.base):
                if self._state.going(own) is self._state.going(friend) is Going.GOOD:
                    self.second_rank[own.id] = friend
                return

    def _offset(self, contact: Contact) -> tuple[float, int]:
        """Of two enemies along its front, an element fights the one that covers more of it."""
        aside, _ = self.elements[contact.attacker].base.seen(self.elements[contact.target].base.front)
        return round(abs(aside), 3), contact.attacker

    def _arrival(self, contact: Contact) -> tuple[bool, int, bool, int]:
        is_new = (contact.target, contact.attacker) not in self._state.wagon_fronts
        return is_new, self.elements[contact.attacker].order, contact.face is not Face.FRONT, contact.attacker


def is_wagon_at_rest(state: State, element: Element) -> bool:
    """We take a war wagon that stands along a road to be moving on it."""
    return element.troop.family is Family.WWg and not state.ground.road_under(element.base)


def _has_same_contacts(one: State, other: State) -> bool:
    is_same_table = one.elements is other.elements and one.ground is other.ground
    settings = [(each.to_move, each.plough_rough, each.lost_camps, each.wagon_fronts) for each in (one, other)]
    return is_same_table and settings[0] == settings[1]


melee_of = remembering_the_last(Melee, _has_same_contacts)
