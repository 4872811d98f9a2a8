"""The table as the automatic player sees it before he moves: who stands by whom, who fights, and who is free."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from planner.dba.simulation.player.footing import Footing, Meeting, Terrain, footing, is_on_the_plain, meeting_ground
from planner.dba.simulation.player.odds import advantage
from planner.dba.simulation.player.peril import Peril
from rules.dba.armies.troops import Family
from rules.dba.board import Point
from rules.dba.combat.factors import Fighter
from rules.dba.features.kinds import Going
from rules.dba.fighting.melee import melee_of
from rules.dba.fighting.victory import losses
from rules.dba.moves.move import Move
from rules.dba.play.ranks import Ranks
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face

_PATIENT_UNTIL = 6  # Until this bound, a player waits on good ground and keeps his weak troops back.
_DESPERATE_FROM = 20  # From this bound on, he seeks a decision on any ground.
_WAITS_WITH_A_LEAD = 8  # so many bounds longer before he grows bold or desperate
_FIRST_BOLDNESS, _BOLDER_EACH_BOUND = -0.07, 0.02
_ON_THE_PLAIN = Meeting(Footing(Going.GOOD, inf))


class Intent(NamedTuple):
    """Something worth doing with some elements, and the moves to try for it, of which the first legal one is made."""

    value: float
    elements: Sequence[Element]
    moves: Iterable[Move]
    attacks: bool = False
    beside: Sequence[Element] = ()  # the friends who must not have moved meanwhile
    then: Sequence[Move] = ()  # what must follow at once, by its other elements


class Survey:
    def __init__(self, state: State) -> None:
        self.state = state
        self.own, self.enemy = Ranks(state.standing(state.to_move)), Ranks(state.standing(state.to_move.enemy))
        self.standing = [*self.own.elements, *self.enemy.elements]
        self.melee = melee = melee_of(state)
        #: The opponent of each element that rolls in a close combat, of either side.
        self.opponent = {one: state.elements[other] for pair in melee.pairs for one, other in (pair, pair[::-1])}
        busy = {*melee.engaged, *self.opponent, *(one.id for one in melee.second_rank.values())}
        self.free = [one for one in self.own.elements if one.id not in busy and not one.civilian and _may_move(one)]
        is_ahead = losses(state, state.to_move) < losses(state, state.to_move.enemy)
        lateness = state.bound - _WAITS_WITH_A_LEAD if is_ahead else state.bound
        self.patient, self.desperate = state.bound <= _PATIENT_UNTIL, lateness >= _DESPERATE_FROM
        #: The worst odds that he accepts for a fight. At first he wants them in his favour.
        self.boldness = _FIRST_BOLDNESS + _BOLDER_EACH_BOUND * max(lateness - _PATIENT_UNTIL, 0)
        self.terrain = Terrain(state.ground, state.plough_rough, state.river_class)
        self._fighters: dict[int, Fighter] = {}
        self._perils: dict[int, float] = {}
        self._footings: dict[int, Footing] = {}
        self._on_the_plain: dict[int, bool] = {}

    @cached_property
    def centre(self) -> Point:
        """The middle of his army."""
        army = self.own.elements
        return sum(one.base.x for one in army) / len(army), sum(one.base.y for one in army) / len(army)

    @cached_property
    def peril(self) -> Peril:
        free = (one for one in self.enemy.elements if one.id not in self.opponent)
        return Peril([(one, self.fighter(one), self.footing(one).reach) for one in free])

    def more_peril(self, one: Element, front: Point, alone: bool = False, attacked: Collection[int] = ()) -> float:
        """How much more one of his own has to fear with its front there than where it is.

        It goes there `alone` or in a line, and the `attacked` enemies will be too busy to harm it.
        """
        return self.peril.at(self.fighter(one), front, alone, attacked) - self.peril_of(one)

    def peril_of(self, one: Element) -> float:
        if one.id not in self._perils:
            is_alone = one.id not in self.own.left and one.id not in self.own.right
            self._perils[one.id] = self.peril.at(self.fighter(one), one.base.front, is_alone)
        return self._perils[one.id]

    def is_overlapping(self, one: Element) -> bool:
        """Whether one of his own stands in line with a friend who is fighting."""
        left, right = self.own.left.get(one.id), self.own.right.get(one.id)
        return bool((left and left.id in self.opponent) or (right and right.id in self.opponent))

    def footing(self, one: Element) -> Footing:
        if one.id not in self._footings:
            self._footings[one.id] = footing(self.terrain, one.troop, one.base)
        return self._footings[one.id]

    def fighter(self, one: Element) -> Fighter:
        """How an element of either side fights where it stands, with the support that it has."""
        if one.id not in self._fighters:
            ranks = self.own if one.role is self.state.to_move else self.enemy
            if one.place:
                fighter = Fighter(one.troop, general=one.general, garrison=one.place)
            else:
                going = self.footing(one).going
                fighter = Fighter(one.troop, going, one.general, ranks.is_deep(one), ranks.has_flank_support(one))
            self._fighters[one.id] = fighter
        return self._fighters[one.id]

    def ground_at(self, attacker: Element, target: Element, face: Face) -> Meeting:
        if target.id not in self._on_the_plain:
            self._on_the_plain[target.id] = is_on_the_plain(self.terrain, target.base)
        if self._on_the_plain[target.id]:
            return _ON_THE_PLAIN
        return meeting_ground(self.terrain, attacker.troop, attacker.base.depth, target.base, face)

    def meeting(
        self, attacker: Element, target: Element, face: Face = Face.FRONT, alone: bool = False
    ) -> tuple[Fighter, Fighter]:
        """The two as they would fight if the first went up to this edge of the second, `alone` or with its support."""
        ground = self.ground_at(attacker, target, face)
        return _as_they_meet(self.fighter(attacker), self.fighter(target), ground, face is Face.FRONT, alone)

    def attack(self, own: Element, enemy: Element) -> float:
        """What it is worth to go up to an enemy's front, before any overlaps."""
        return advantage(*self.meeting(own, enemy))

    def defence(self, own: Element, enemy: Element) -> float:
        """What it is worth if he comes to ours."""
        theirs, ours = self.meeting(enemy, own)
        return advantage(ours, theirs)


@lru_cache(20_000)
def _as_they_meet(
    ours: Fighter, theirs: Fighter, ground: Meeting, in_front: bool, alone: bool
) -> tuple[Fighter, Fighter]:
    ours = ours._replace(going=ground.footing.going, uphill=ground.is_higher)
    theirs = theirs._replace(uphill=ground.is_lower)
    return (
        ours._replace(rear=False, beside=False) if alone else ours,
        theirs if in_front else theirs._replace(rear=False, beside=False),
    )


def _may_move(one: Element) -> bool:
    return not one.moves or (one.moves < 3 and (one.troop.family is Family.LH or one.troop.rides))
