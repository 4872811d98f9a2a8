"""The table as the automatic player sees it before he moves: who stands by whom, who fights, and who is free."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from planner.dba.simulation.player.odds import advantage
from rules.dba.armies.troops import Family
from rules.dba.board import Point
from rules.dba.combat.contact import gives_flank_support
from rules.dba.combat.factors import Fighter
from rules.dba.features.kinds import Going
from rules.dba.fighting.high_ground import holds_a_bank, is_uphill
from rules.dba.fighting.melee import melee_of
from rules.dba.moves.move import Move
from rules.dba.play.bases import Base, faces
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, facing_edge

#: Until this bound, a player waits on good ground and keeps his weak troops back.
PATIENT_UNTIL = 10
#: From this bound on, he seeks a decision on any ground.
DESPERATE_FROM = 20
_BOLDNESS, _BOLDER_EACH_BOUND = 0.04, 0.015
_STEPS_IN_A_BW, _OFF_THE_ROUND_NUMBERS = 24, 0.37


class Intent(NamedTuple):
    """Something worth doing with some elements, and the moves to try for it, of which the first legal one is made."""

    value: float
    elements: Sequence[Element]
    moves: Iterable[Move]
    attacks: bool = False


class Ranks:
    """Who stands beside and behind whom on one side, by ids."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements
        self.left: dict[int, Element] = {}
        self.right: dict[int, Element] = {}
        self.rear: dict[int, Element] = {}
        self.ahead: dict[int, Element] = {}
        self._by_left_corner = {_key(one.base.corners[0]): one for one in elements}
        for one in elements:
            base = one.base
            if other := self.with_left_corner(base.corners[1], base):
                self.right[one.id], self.left[other.id] = other, one
            if other := self.with_left_corner(base.corners[3], base):
                self.rear[one.id], self.ahead[other.id] = other, one

    def with_left_corner(self, corner: Point, facing_as: Base) -> Element | None:
        found = self._by_left_corner.get(_key(corner))
        return found if found and faces(facing_as, found.base) else None

    def is_deep(self, one: Element) -> bool:
        return one.id in self.rear and self.rear[one.id].troop.family is one.troop.family

    def has_flank_support(self, one: Element) -> bool:
        if one.troop.family not in (Family.Sp, Family.Bw):
            return False
        neighbours = self.left.get(one.id), self.right.get(one.id)
        return any(other and gives_flank_support(other.troop, one.troop) for other in neighbours)


class Survey:
    def __init__(self, state: State) -> None:
        self.state = state
        self.own, self.enemy = Ranks(state.standing(state.to_move)), Ranks(state.standing(state.to_move.enemy))
        self.melee = melee = melee_of(state)
        #: The opponent of each element that rolls in a close combat, of either side.
        self.opponent = {one: state.elements[other] for pair in melee.pairs for one, other in (pair, pair[::-1])}
        busy = {*melee.engaged, *self.opponent, *(one.id for one in melee.second_rank.values())}
        self.free = [one for one in self.own.elements if one.id not in busy and not one.civilian and _may_move(one)]
        self.patient, self.desperate = state.bound <= PATIENT_UNTIL, state.bound >= DESPERATE_FROM
        #: The worst odds that he accepts for a fight.
        self.boldness = _BOLDNESS + _BOLDER_EACH_BOUND * max(state.bound - PATIENT_UNTIL, 0)
        self._fighters: dict[int, Fighter] = {}
        self._meetings: dict[tuple[object, ...], tuple[Going, bool, bool]] = {}

    def fighter(self, one: Element) -> Fighter:
        """How an element of either side fights where it stands, with the support that it has."""
        if one.id not in self._fighters:
            ranks = self.own if one.role is self.state.to_move else self.enemy
            if one.place:
                fighter = Fighter(one.troop, general=one.general, garrison=one.place)
            else:
                going = self.state.going(one)
                fighter = Fighter(one.troop, going, one.general, ranks.is_deep(one), ranks.has_flank_support(one))
            self._fighters[one.id] = fighter
        return self._fighters[one.id]

    def meeting(
        self, attacker: Element, target: Element, face: Face = Face.FRONT, alone: bool = False
    ) -> tuple[Fighter, Fighter]:
        """The two as they would fight if the first went up to this edge of the second, `alone` or with its support."""
        key = attacker.troop, target.id, face
        if key not in self._meetings:
            self._meetings[key] = self._ground_between(attacker, target, face)
        going, is_higher, is_lower = self._meetings[key]
        ours, theirs = self.fighter(attacker), self.fighter(target)
        rear, beside = (False, False) if alone else (ours.rear, ours.beside)
        ours = Fighter(ours.troop, going, ours.general, rear, beside, False, is_higher)
        if face is not Face.FRONT:
            return ours, Fighter(theirs.troop, theirs.going, theirs.general, uphill=is_lower)
        return ours, theirs._replace(uphill=True) if is_lower else theirs

    def attack(self, own: Element, enemy: Element) -> float:
        """What it is worth to go up to an enemy's front, before any overlaps."""
        return advantage(*self.meeting(own, enemy))

    def defence(self, own: Element, enemy: Element) -> float:
        """What it is worth if he comes to ours."""
        return -advantage(*self.meeting(enemy, own))

    def _ground_between(self, attacker: Element, target: Element, face: Face) -> tuple[Going, bool, bool]:
        state = self.state
        there = attacker.at(facing_edge(target.base, face, attacker.base.depth))
        is_higher = is_uphill(state, there, target) or holds_a_bank(state, there, target)
        is_lower = is_uphill(state, target, there) or holds_a_bank(state, target, there)
        return state.going(there), is_higher, is_lower


def _may_move(one: Element) -> bool:
    return not one.moves or (one.moves < 3 and (one.troop.family is Family.LH or one.troop.rides))


def _key(point: Point) -> tuple[float, float]:
    x, y = point
    return (x * _STEPS_IN_A_BW + _OFF_THE_ROUND_NUMBERS) // 1, (y * _STEPS_IN_A_BW + _OFF_THE_ROUND_NUMBERS) // 1
