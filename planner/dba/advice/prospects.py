"""What one element has to hope and fear on a spot, from the enemy and the ground alone."""

from collections.abc import Sequence
from math import atan2, degrees, dist
from statistics import fmean
from typing import NamedTuple

from planner.dba.advice.stakes import Stakes
from rules.dba.board import TOLERANCE, Point
from rules.dba.combat.factors import Fighter
from rules.dba.elements import FORWARD
from rules.dba.features.kinds import HILLS, FeatureKind, Going
from rules.dba.fighting.fight import lone_fighter
from rules.dba.fighting.melee import melee_of
from rules.dba.fighting.targets import RANGES
from rules.dba.fighting.victory import losses
from rules.dba.moves.attacks import may_attack, starts_clear_of
from rules.dba.moves.way.going import pace_on
from rules.dba.moves.way.tracks import Track
from rules.dba.play.bases import Base, base_at, turn_between
from rules.dba.play.contacts import near
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, facing_edge
from rules.dba.side import Place

_PER_BW = 0.03  # for each BW that an element is nearer its quarry
_PER_RIGHT_ANGLE = 1.5  # BW that it is taken to lose by facing so far away
_MATCHUP = 0.2  # the share of a fight's worth that draws an element towards it
_RAIDER, _RAIDING_RANGE = 0.09, 4  # the further pull of an enemy who is so near our camp
_WALLS = -0.15  # A camp or city draws only those who are much nearer to it than to any troops.
_VANGUARD = 3.5  # BW ahead of the army's middle, beyond which an element is on its own
_TOO_FAR = 0.93  # the share of its approach that it loses there
_PATIENCE, _MOST_URGENCY = 6, 3  # bounds, and times
_BAD_GOING, _ROUGH_GOING, _COVER, _HILL, _WADING = -0.15, -0.04, 0.02, 0.03, -0.04
_CONFORMING = 0.3  # BW that an attack on a front gains by lining up for nothing
_LONGEST_MOVE = 4
_HEAD_ON = 45  # degrees
STRIKING_DISTANCE = 1.5  # BW from an enemy's middle, at which an element has arrived
_WELL_IN_RANGE = 0.5  # BW


class Prospects(NamedTuple):
    fighter: Fighter
    approach: float
    ground: float
    quarry: Point | None  # where the enemy is that it had best go for
    attackers: tuple[tuple[Element, Face], ...]  # the enemies that could reach each edge with one move
    flanks_in_reach: tuple[int, ...]  # the enemies whose flank or rear it could reach


class Forecast:
    """The prospects of the moving side's elements. Each spot is worked out once, against the enemy as he stands."""

    def __init__(self, state: State, stakes: Stakes) -> None:
        self._state, self._stakes = state, stakes
        role = state.to_move
        self._enemies = state.standing(role.enemy)
        garrisons = [one for one in state.elements if one.role is not role and state.stronghold_of(one)]
        self._quarries = self._enemies + garrisons
        self.fighters = {one.id: lone_fighter(state, one) for one in self._quarries}
        self._paces = {one.id: allowance(one.troop, state.going(one)) for one in self._enemies}
        own = state.standing(role)
        x, y = middle_of(own) if own else (0, 0)
        self._army = base_at(x, y, FORWARD[state.ground.edges[role]], 0)
        self._per_bw = _PER_BW * _urgency(state)
        self._known: dict[tuple[int, str, Base], Prospects] = {}
        self._pulls: dict[tuple[int, str], list[tuple[Point, float]]] = {}

    def of(self, element: Element) -> Prospects:
        key = element.id, element.troop.code, element.base
        if key not in self._known:
            self._known[key] = self._prospects(element)
        return self._known[key]

    def _prospects(self, element: Element) -> Prospects:
        fighter, base = lone_fighter(self._state, element), element.base
        on_a_hill = bool(self._state.ground.hills and self._state.ground.partly_in(base, *HILLS))
        approach, quarry = max(
            ((pull - self._per_bw * _way_to(element, at), at) for at, pull in self._pulls_on(element)),
            default=(0.0, None),
        )
        approach -= _TOO_FAR * self._per_bw * max(self._army.seen(base.front)[1] - _VANGUARD, 0)
        close = near(base, self._enemies, _LONGEST_MOVE)
        attackers = tuple((one, face) for one in close for face in self._in_reach(one, self._paces[one.id], element))
        pace = allowance(element.troop, fighter.going)
        flanks = tuple(one.id for one in close if any(f is not Face.FRONT for f in self._in_reach(element, pace, one)))
        ground = _footing(element, fighter.going) + (_HILL if on_a_hill else 0)
        if attackers and self._state.ground.partly_in(base, FeatureKind.RIVER):
            ground += _WADING
        return Prospects(fighter._replace(uphill=on_a_hill), approach, ground, quarry, attackers, flanks)

    def _in_reach(self, attacker: Element, pace: float, target: Element) -> list[Face]:
        """The edges that it could attack over the ground between them, if no troops were in the way."""
        start, base = attacker.base, target.base
        if not may_attack(attacker) or dist(start.front, (base.cx, base.cy)) > pace + base.radius + _CONFORMING:
            return []
        found = []
        for face in Face:
            is_behind_the_front = face is Face.FRONT and base.seen((start.cx, start.cy))[1] < 0
            if is_behind_the_front or not starts_clear_of(start, base, face):
                continue
            way = Track(attacker, (start, facing_edge(base, face, start.depth)))
            is_head_on = face is Face.FRONT and abs(turn_between(start.facing, way.end.facing)) < _HEAD_ON
            length = way.length - (_CONFORMING if is_head_on else TOLERANCE)
            if length <= pace and length <= pace_on(self._state, way).allowance:
                found.append(face)
        return found

    def _pulls_on(self, element: Element) -> list[tuple[Point, float]]:
        key = element.id, element.troop.code
        if key not in self._pulls:
            self._pulls[key] = [((one.base.cx, one.base.cy), self._pull(element, one)) for one in self._quarries]
        return self._pulls[key]

    def _pull(self, element: Element, enemy: Element) -> float:
        theirs = self.fighters[enemy.id]
        ours = Fighter(element.troop, theirs.going, element.general)
        pull = _MATCHUP * self._stakes.of_attack(element, ours, enemy, theirs)
        if enemy.place:
            return pull + _WALLS
        camp = self._state.ground.stronghold(Place.CAMP, element.role)
        return pull + _RAIDER if camp and dist(camp.centre, enemy.base.front) < _RAIDING_RANGE else pull


def _urgency(state: State) -> float:
    """The longer the armies stand apart, the more it is worth to close, unless we are winning as it is."""
    if melee_of(state).pairs or losses(state, state.to_move) < losses(state, state.to_move.enemy):
        return 1
    return min(max(state.bound / _PATIENCE, 1), _MOST_URGENCY)


def _footing(element: Element, going: Going) -> float:
    troop = element.troop
    if going is Going.GOOD:
        return 0
    if going is Going.BAD and not troop.fights_in_bad_going:
        return _BAD_GOING
    return _ROUGH_GOING if allowance(troop, going) < allowance(troop, Going.GOOD) else _COVER


def middle_of(elements: Sequence[Element]) -> Point:
    return fmean(one.base.x for one in elements), fmean(one.base.y for one in elements)


def _way_to(element: Element, quarry: Point) -> float:
    """How far it has to go, with something for turning. A shooter need only come within range."""
    base = element.base
    right, ahead = base.seen(quarry)
    off = abs(degrees(atan2(max(abs(right) - 1, 0), ahead + base.depth)))
    near_enough = RANGES.get(element.troop.family, STRIKING_DISTANCE) - _WELL_IN_RANGE
    return max(dist(base.front, quarry), near_enough) + _PER_RIGHT_ANGLE * off / 90
