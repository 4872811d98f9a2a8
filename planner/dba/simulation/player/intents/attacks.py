"""One element's attack on a front, flank or rear, and what it is worth."""

from collections.abc import Iterator
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from planner.dba.simulation.player.odds import advantage, shot
from planner.dba.simulation.player.room import going_to, is_free
from planner.dba.simulation.player.survey import Intent, Survey
from planner.dba.worth import worth
from rules.dba.board import TOLERANCE
from rules.dba.combat.factors import Fighter
from rules.dba.moves.attacks import may_attack, starts_clear_of
from rules.dba.moves.move import Move
from rules.dba.options.contact_moves import single_move
from rules.dba.play.bases import Base, corner_travel
from rules.dba.play.state import Element
from rules.dba.play.touching import Face, facing_edge

_BREAKS_RANKS = 0.05  # for one that leaves its place in a line, and twice that if it leaves a second rank or its head
_CAUGHT_ASIDE = 0.04  # an enemy who must turn to face loses his place in his line
_FAR_TO_GO = 0.002  # for each BW, so that of two equal attackers the nearer goes
_EXPOSED = 0.03  # for each flank that a free enemy overlaps, since he may turn on to it in his own bound
#: The share that counts of the peril in which an attack leaves an element. The fight itself may change it.
AFTERWARDS = 0.5
_STOPS_OVERLAPPING = 0.05
_RELIEF = 0.03  # for each friend whom the enemy no longer overlaps once he is attacked
_RESCUE = 0.35  # An enemy on a friend's flank must turn away to face an attack on his own.
_FACES = tuple(Face)


def fight_worth(survey: Survey, own: Fighter, enemy: Fighter, overlapped: int, overlapping: int) -> float:
    """Close combat ends the shooting of both."""
    shooting = shot(enemy, own) if survey.desperate else shot(enemy, own) - shot(own, enemy)
    exposed = _EXPOSED * overlapped * worth(own)
    return advantage(own, enemy, overlapped, overlapping) + shooting + survey.boldness - exposed


class Attacker(NamedTuple):
    """An element that is free to attack, with the middle of its front and how far it may go."""

    x: float
    y: float
    reach: float
    element: Element


class _Way(NamedTuple):
    """An edge that an element can reach, and what it gives up by going there, apart from its safety."""

    element: Element
    face: Face
    cost: float


def attackers_of(survey: Survey) -> list[Attacker]:
    ready = (one for one in survey.free if not one.moves and may_attack(one))
    return [Attacker(*one.base.front, survey.footing(one).reach + TOLERANCE, one) for one in ready]


def attacks_on(survey: Survey, enemy: Element, attackers: list[Attacker]) -> Iterator[Intent]:
    """Those by one element alone, on the enemy's front, flank or rear."""
    its = enemy.base
    cx, cy, radius = its.cx, its.cy, its.radius
    close = [one for one in attackers if hypot(one.x - cx, one.y - cy) < one.reach + radius]
    fronts: list[_Way] = []
    sides: list[_Way] = []
    if close:
        for face in _open_faces(survey, enemy):
            spot = _spot(its, face)
            spot_x, spot_y = spot.front
            for x, y, reach, one in close:
                if hypot(x - spot_x, y - spot_y) > reach or (travel := corner_travel(one.base, spot)) > reach:
                    continue
                if not starts_clear_of(one.base, its, face):
                    continue
                if travel <= survey.ground_at(one, enemy, face).footing.reach + TOLERANCE:
                    cost = cost_of_leaving(survey, one) + travel * _FAR_TO_GO
                    if survey.is_overlapping(one):
                        cost += _STOPS_OVERLAPPING
                    way = _Way(one, face, cost)
                    (fronts if face is Face.FRONT else sides).append(way)
                    value = _attack_worth(survey, one, enemy, face, spot) - cost
                    if value > 0 and (value := value - _risk(survey, enemy, way)) > 0:
                        yield Intent(value, [one], _going_at(survey, one, its, face), True)
    if fronts and sides and enemy.id not in survey.opponent and (survey.state.pips or 0) > 1:
        yield from _pincers(survey, enemy, fronts, sides)


def _pincers(survey: Survey, enemy: Element, fronts: list[_Way], sides: list[_Way]) -> Iterator[Intent]:
    """One attacks the front and another a flank or the rear, so that the enemy dies if he gives way at all."""
    ends = ((way, facing_edge(enemy.base, way.face, way.element.base.depth)) for way in sides)
    free = [(way, end) for way, end in ends if is_free(survey, way.element, end)]
    seconds = [(way.element, way.cost + _risk(survey, enemy, way), end) for way, end in free]
    if not seconds:
        return
    for way in fronts:
        one, cost = way.element, way.cost + _risk(survey, enemy, way)
        value = advantage(*survey.meeting(one, enemy, alone=True), flanking=1) + survey.boldness - cost
        for other, its_cost, end in seconds:
            if other is not one and value > its_cost:
                first = _going_at(survey, one, enemy.base, Face.FRONT)
                yield Intent(value - its_cost, [one, other], first, True, then=[single_move(other, end)])


def _risk(survey: Survey, enemy: Element, way: _Way) -> float:
    """It is slow to work out, so it is asked only of an attack that is worth making in itself."""
    return AFTERWARDS * survey.more_peril(way.element, _spot(enemy.base, way.face).front, True, (enemy.id,))


@lru_cache(1024)
def _spot(target: Base, face: Face) -> Base:
    """Where an attacker's front edge would be."""
    return facing_edge(target, face, 0)


def _going_at(survey: Survey, one: Element, target: Base, face: Face) -> Iterator[Move]:
    yield from going_to(survey, one, facing_edge(target, face, one.base.depth))


def _open_faces(survey: Survey, enemy: Element) -> list[Face]:
    ranks, taken = survey.enemy, [contact.face for contact in survey.melee.on.get(enemy.id, ())]
    covers = ranks.ahead, ranks.right, ranks.rear, ranks.left
    return [face for face, links in zip(_FACES, covers, strict=True) if enemy.id not in links and face not in taken]


def _attack_worth(survey: Survey, one: Element, enemy: Element, face: Face, spot: Base) -> float:
    leader = survey.enemy.ahead.get(enemy.id)
    fighting = leader if leader and survey.melee.second_rank.get(leader.id) is enemy else enemy
    if friend := survey.opponent.get(fighting.id):
        ours, theirs = survey.fighter(friend), survey.fighter(fighting)
        already = min(len(survey.melee.on.get(fighting.id, ())) - 1, 1)
        return advantage(ours, theirs, flanking=already + 1) - advantage(ours, theirs, flanking=max(already, 0))
    ours, theirs = survey.meeting(one, enemy, face, alone=True)
    if face is not Face.FRONT:
        rescue = _RESCUE if enemy.id in survey.melee.engaged else 0
        return fight_worth(survey, ours, theirs, 0, 0) + _CAUGHT_ASIDE + rescue
    overlapped = overlapping = 0
    relief = 0.0
    for corner, links in ((spot.at(-1.5, 0), survey.enemy.right), (spot.corners[1], survey.enemy.left)):
        neighbour, friend = links.get(enemy.id), survey.own.with_left_corner(corner, spot)
        if neighbour and neighbour.id not in survey.opponent:
            overlapped += 1
        elif neighbour:
            relief += _RELIEF
        elif friend and friend is not one and friend.id not in survey.opponent:
            overlapping += 1
    return fight_worth(survey, ours, theirs, overlapped, overlapping) + relief


def cost_of_leaving(survey: Survey, one: Element) -> float:
    ranks = survey.own
    if ranks.is_deep(one) or (one.id in ranks.ahead and ranks.is_deep(ranks.ahead[one.id])):
        return 2 * _BREAKS_RANKS
    return _BREAKS_RANKS if one.id in ranks.left and one.id in ranks.right else 0
