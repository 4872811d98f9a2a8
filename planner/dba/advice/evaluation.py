"""Our own opinion of a position at the end of a side's moves, counted in elements.

This bound's shots and combats are counted by their exact odds. The rest is judgement: what the enemy could do in
his bound, how well the army holds together, and how near it is to the fights that suit it.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from planner.dba.advice.prospects import Forecast, Prospects
from planner.dba.advice.stakes import Stakes
from planner.dba.positions.table_odds import table_chances
from rules.dba.armies.troops import Family
from rules.dba.combat.contact import supports_from_behind
from rules.dba.fighting.close_combat import combats
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.melee import melee_of
from rules.dba.fighting.shooting import shots
from rules.dba.fighting.targets import is_ready
from rules.dba.fighting.victory import losses
from rules.dba.moves.conforming import turn_to_face
from rules.dba.moves.pips import out_of_command
from rules.dba.options.reach import as_mover
from rules.dba.play.bases import Base
from rules.dba.play.ranks import Ranks
from rules.dba.play.state import Element, State
from rules.dba.play.touching import FLANKS, Face
from rules.dba.side import Place

_COMBAT = 1.3  # A combat that nobody wins is often fought again.
_INITIATIVE = 0.02  # for each combat, so that an even fight is better begun by us
_DANGER = 0.6  # The enemy may lack the PIPs or the room for what he threatens.
_STILL_FIGHTING = 0.7  # the share of a combat's danger that is left after this bound's round
_PARTED = 0.6  # how often a recoil leaves an element open to another enemy's attack
_LATER_SHOTS = 0.6  # The enemy may move before they are shot.
_FLANK_IN_REACH, _PINNED_FLANK_IN_REACH = 0.03, 0.1
_IN_LINE, _IN_SUPPORT, _IN_MOUNTED_SUPPORT = 0.08, 0.11, 0.03
_CROWDING = -0.03  # for a rank that gives no support, and leaves the one before it no room to recoil
_OUT_OF_COMMAND = 0.08
_GARRISON = 0.3


class Aim(StrEnum):
    """The parts of the evaluation, each of which may be the reason for a move."""

    COMBAT = "combat"
    SHOOTING = "shooting"
    SAFETY = "safety"
    FLANK = "flank"
    APPROACH = "approach"
    GROUND = "ground"
    LINE = "line"
    COMMAND = "command"
    PLACES = "places"


class Danger(NamedTuple):
    """An attack that the enemy could make in his bound, and what it would gain him. Elements are given by their ids."""

    harm: float
    target: int
    enemy: int


class Evaluation:
    """Judges the positions that the moving side can reach from `state`."""

    def __init__(self, state: State) -> None:
        self._role = state.to_move
        self._stakes = Stakes(state)
        self.forecast = Forecast(state, self._stakes)
        self._enemy_ranks = Ranks(state.standing(self._role.enemy))
        self._commanded: dict[tuple[int, Base, Base], bool] = {}

    def value(self, state: State) -> float:
        return sum(self.parts(state).values())

    def parts(self, state: State) -> dict[Aim, float]:
        state = turn_to_face(state)
        own, busy = state.standing(self._role), melee_of(state).involved()
        ranks, fights = Ranks(own), combats(state)
        prospects = [self.forecast.of(one) for one in own]
        opponents = {fight.first.element.id: fight for fight in fights}
        held_back = busy | set(self._enemy_ranks.ahead)
        dangers: list[Danger] = []
        for one, its in zip(own, prospects, strict=True):
            when_free = self._dangers(one, its, ranks, held_back)
            if one.id in opponents:
                dangers += self._dangers_in_combat(opponents[one.id], its, ranks, held_back)
                dangers += (danger._replace(harm=_PARTED * danger.harm) for danger in when_free)
            else:
                dangers += when_free
        free = [its for one, its in zip(own, prospects, strict=True) if one.id not in opponents]
        return {
            Aim.COMBAT: _COMBAT * self._fought(state, fights) + _INITIATIVE * len(fights),
            Aim.SHOOTING: self._shooting(state),
            Aim.SAFETY: -_DANGER * _worst_together(dangers),
            Aim.FLANK: sum(_flank_threat(its, busy) for its in free),
            Aim.APPROACH: sum(its.approach for its in prospects),
            Aim.GROUND: sum(its.ground for its in prospects),
            Aim.LINE: _cohesion(state, ranks),
            Aim.COMMAND: -_OUT_OF_COMMAND * sum(1 for one in own if not self._is_commanded(state, one)),
            Aim.PLACES: self._places(state),
        }

    def _fought(self, state: State, fights: Iterable[Fight]) -> float:
        total = 0.0
        for fight in fights:
            first, second = fight.first.element, fight.second.element
            gain = self._stakes.of_chances(first, second, table_chances(state, fight))
            total += gain if first.role is self._role else -gain
        return total

    def _shooting(self, state: State) -> float:
        """This bound's shots, and those of the enemy's bound if nobody moves in it."""
        shooters = [one for one in state.elements if one.troop.shoots and one.place is not Place.LOST]
        if not shooters:
            return 0.0
        now = then = self._fought(state, shots(state))
        if any(one.troop.family is Family.Art or not is_ready(state, one) for one in shooters):
            later = as_mover(state, self._role.enemy)
            then = self._fought(later, shots(later))
        return now + _LATER_SHOTS * then

    def _dangers(self, element: Element, its: Prospects, ranks: Ranks, busy: set[int]) -> Iterator[Danger]:
        """What each enemy's attack on an element would gain him."""
        threats = _open_to(element, its, ranks, busy)
        if not threats:
            return
        neighbours = len(ranks.beside(element))
        rear, flank = ranks.is_deep(element), ranks.has_flank_support(element)
        enemies = {enemy.id for enemy, _ in threats}
        for enemy, face in threats:
            theirs = self.forecast.fighters[enemy.id]._replace(going=its.fighter.going)
            ours = its.fighter
            if face is Face.FRONT:
                has_a_flanker = any(side is not Face.FRONT and other is not enemy for other, side in threats)
                flanked = 1 if has_a_flanker else 0
                overlaps = max(min(len(FLANKS) - neighbours, len(enemies) - 1) - flanked, 0)
                ours = ours._replace(rear=rear, beside=flank, overlaps=overlaps, flanked=flanked)
                its_rear, its_flank = self._enemy_ranks.is_deep(enemy), self._enemy_ranks.has_flank_support(enemy)
                overlapped = min(neighbours, len(FLANKS) - len(self._enemy_ranks.beside(enemy)))
                theirs = theirs._replace(rear=its_rear, beside=its_flank, overlaps=overlapped)
            yield Danger(self._stakes.of_attack(enemy, theirs, element, ours), element.id, enemy.id)

    def _dangers_in_combat(self, fight: Fight, its: Prospects, ranks: Ranks, busy: set[int]) -> list[Danger]:
        """What the enemy would gain by closing on the flank of an element that is still fighting in his bound."""
        own, enemy = fight.first, fight.second
        flankers = [one for one, face in _open_to(own.element, its, ranks, busy) if face is not Face.FRONT]
        if own.fighter.trapped or not flankers:
            return []
        flanked = own.fighter._replace(flanked=1, overlaps=max(own.fighter.overlaps - 1, 0))
        now, then = (
            self._stakes.of_attack(enemy.element, enemy.fighter, own.element, one) for one in (own.fighter, flanked)
        )
        return [Danger(_STILL_FIGHTING * (then - now), own.element.id, one.id) for one in flankers]

    def _is_commanded(self, state: State, element: Element) -> bool:
        general = state.general(self._role) or element
        key = element.id, element.base, general.base
        if key not in self._commanded:
            self._commanded[key] = out_of_command(state, [element]) is None
        return self._commanded[key]

    def _places(self, state: State) -> float:
        garrisons = sum(1 for one in state.elements if one.role is self._role and state.stronghold_of(one))
        return losses(state, self._role.enemy) - losses(state, self._role) + _GARRISON * garrisons


def _worst_together(dangers: Iterable[Danger]) -> float:
    """Each enemy attacks only one element, and each element counts once. They are matched greedily."""
    total = 0.0
    taken: set[int] = set()
    for harm, target, enemy in sorted(dangers, reverse=True):
        if harm > 0 and target not in taken and enemy not in taken:
            total += harm
            taken |= {target, enemy}
    return total


def _open_to(element: Element, its: Prospects, ranks: Ranks, busy: set[int]) -> list[tuple[Element, Face]]:
    """The attacks on an element by enemies who are free to move, on edges that no friend covers."""
    friends = {Face.FRONT: ranks.ahead, Face.RIGHT: ranks.right, Face.REAR: ranks.rear, Face.LEFT: ranks.left}
    return [(enemy, face) for enemy, face in its.attackers if enemy.id not in busy and element.id not in friends[face]]


def _flank_threat(its: Prospects, busy: set[int]) -> float:
    return max((_PINNED_FLANK_IN_REACH if one in busy else _FLANK_IN_REACH for one in its.flanks_in_reach), default=0)


def _cohesion(state: State, ranks: Ranks) -> float:
    total = _IN_LINE * len(ranks.right)
    for leader, follower in ranks.rear.items():
        supports = leader not in ranks.ahead and supports_from_behind(follower.troop, state.elements[leader].troop)
        if not supports:
            total += _CROWDING
        else:
            total += _IN_MOUNTED_SUPPORT if follower.troop.mounted else _IN_SUPPORT
    return total
