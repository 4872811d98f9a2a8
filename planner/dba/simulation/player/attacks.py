"""The attacks worth making: a line's charge, one element's attack on a front, flank or rear, and an assault."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist, hypot
from typing import NamedTuple

from planner.dba.simulation.player.lines import Line, advance, members
from planner.dba.simulation.player.odds import advantage, advantage_as_it_stands, shot
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE
from rules.dba.combat.factors import Fighter
from rules.dba.features.kinds import Going
from rules.dba.fighting.close_combat import combat_between
from rules.dba.fighting.melee import melee_of
from rules.dba.moves.attacks import may_attack, starts_clear_of
from rules.dba.moves.conforming import turn_to_face
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.places import against
from rules.dba.options.contact_moves import single_move
from rules.dba.play.bases import TOUCH, Base, corner_travel, faces, overlap
from rules.dba.play.contacts import near
from rules.dba.play.ground import Stronghold
from rules.dba.play.outlines import segment_enters
from rules.dba.play.paces import allowance, passes_through
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, facing_edge

_IN_LINE = 0.02  # for each element that goes in with its line
_BREAKS_RANKS = 0.05  # for one that leaves its place in a line, and twice that if it leaves a second rank or its head
_CAUGHT_ASIDE = 0.04  # an enemy who must turn to face loses his place in his line
_FACES_US = -0.3  # the cosine of the widest angle at which two fronts are opposed
_FAR_TO_GO = 0.002  # for each BW, so that of two equal attackers the nearer goes
_EXPOSED = 0.03  # for each flank that a free enemy overlaps, since he may turn on to it in his own bound
_SLACK = 0.03  # for each attacker: how much worse than even the real fights may be
_UNDEFENDED = 1.0
_FACES = tuple(Face)


def charges(survey: Survey, line: Line) -> Iterator[Intent]:
    """A line, or the stretch of it that fares best, goes straight into the enemy's front."""
    if len(line) == 1 and len(line[0].elements) == 1:
        return
    done = 0
    for index, file in enumerate(line):
        enemy, head = file.enemy, file.head
        if index < done or not enemy or head.moves or not TOUCH < file.gap <= min(file.pace, file.room) + TOLERANCE:
            continue
        if enemy.id in survey.opponent or not may_attack(head):
            continue
        if head.base.fx * enemy.base.fx + head.base.fy * enemy.base.fy > _FACES_US:
            continue
        first, last = _going_with(line, index)
        value, first, last = _best_stretch(survey, line, index, first, last)
        if value > 0:
            done, stretch = last + 1, line[first : last + 1]
            yield Intent(value, members(stretch), [advance(stretch, file.gap)], attacks=True)


def _going_with(line: Line, index: int) -> tuple[int, int]:
    """The first and last of the files that can go as far as this one must."""
    distance = line[index].gap - TOLERANCE

    def can_go(at: int) -> bool:
        file = line[at]
        meets_nobody = file.gap > distance + 1
        return min(file.in_line, file.room, file.gap) >= distance and (meets_nobody or may_attack(file.head))

    first = last = index
    if can_go(index):
        while first > 0 and can_go(first - 1):
            first -= 1
        while last < len(line) - 1 and can_go(last + 1):
            last += 1
    return first, last


def _best_stretch(survey: Survey, line: Line, index: int, first: int, last: int) -> tuple[float, int, int]:
    """Files are left off each end for as long as that does good. The one at `index` makes the contact."""
    opposite = _opposite(survey, line, index)
    origin = line[index].head.base
    level = {at for at in range(first, last + 1) if abs(origin.seen(line[at].head.base.front)[1]) <= TOUCH}
    fights = {at: survey.meeting(line[at].head, opposite[at]) for at in level if at in opposite}

    def worth(start: int, end: int) -> float:
        total = 0.0
        for at in range(start, end + 1):
            total += _IN_LINE
            if at in fights:
                ours = [start <= side <= end and side in level for side in (at - 1, at + 1)]
                flanks = list(zip(ours, (at - 1 in opposite, at + 1 in opposite), strict=True))
                total += _fight_worth(survey, *fights[at], flanks.count((False, True)), flanks.count((True, False)))
        return total

    best = worth(first, last)
    while first < index and (value := worth(first + 1, last)) > best:
        best, first = value, first + 1
    while last > index and (value := worth(first, last - 1)) > best:
        best, last = value, last - 1
    return best, first, last


def _opposite(survey: Survey, line: Line, index: int) -> dict[int, Element]:
    """The free enemy who will stand opposite each file, and one beyond each end, once the lines have conformed."""
    found = {}
    for step, links in ((-1, survey.enemy.right), (1, survey.enemy.left)):
        at, enemy = index, line[index].enemy
        while enemy and enemy.id not in survey.opponent and -1 <= at <= len(line):
            found[at] = enemy
            at, enemy = at + step, links.get(enemy.id)
    return found


def _fight_worth(survey: Survey, own: Fighter, enemy: Fighter, overlapped: int, overlapping: int) -> float:
    """Close combat ends the shooting of both."""
    shooting = shot(enemy, own) if survey.desperate else shot(enemy, own) - shot(own, enemy)
    return advantage(own, enemy, overlapped, overlapping) + shooting + survey.boldness - _EXPOSED * overlapped


class Attacker(NamedTuple):
    """An element that is free to attack, with the middle of its front and how far it may go."""

    x: float
    y: float
    reach: float
    element: Element


def attackers_of(survey: Survey) -> list[Attacker]:
    ready = (one for one in survey.free if not one.moves and may_attack(one))
    return [Attacker(*one.base.front, survey.footing(one).reach + TOLERANCE, one) for one in ready]


def attacks_on(survey: Survey, enemy: Element, attackers: list[Attacker]) -> Iterator[Intent]:
    """Those by one element alone, on the enemy's front, flank or rear."""
    its = enemy.base
    cx, cy, radius = its.cx, its.cy, its.radius
    close = [one for one in attackers if hypot(one.x - cx, one.y - cy) < one.reach + radius]
    for face in _open_faces(survey, enemy) if close else ():
        spot = _spot(its, face)
        spot_x, spot_y = spot.front
        for x, y, reach, one in close:
            if hypot(x - spot_x, y - spot_y) > reach or (travel := corner_travel(one.base, spot)) > reach:
                continue
            if not starts_clear_of(one.base, its, face):
                continue
            if travel <= survey.ground_at(one, enemy, face).footing.reach + TOLERANCE:
                value = _attack_worth(survey, one, enemy, face, spot) - cost_of_leaving(survey, one)
                if value > 0:
                    yield Intent(value - travel * _FAR_TO_GO, [one], _going_at(survey, one, its, face), True)


def assaults(survey: Survey, attackers: list[Attacker]) -> Iterator[Intent]:
    for held in survey.state.strongholds():
        if survey.state.holder(held) is not survey.state.to_move:
            for x, y, reach, one in attackers:
                if held.outline.near(x, y, reach) and (value := assault_worth(survey, one, held)) > 0:
                    yield Intent(value - cost_of_leaving(survey, one), [one], _storming(survey, one, held), True)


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
        return _fight_worth(survey, ours, theirs, 0, 0) + _CAUGHT_ASIDE
    overlapped = overlapping = 0
    for corner, links in ((spot.at(-1.5, 0), survey.enemy.right), (spot.corners[1], survey.enemy.left)):
        neighbour, friend = links.get(enemy.id), survey.own.with_left_corner(corner, spot)
        if neighbour and neighbour.id not in survey.opponent:
            overlapped += 1
        elif friend and friend is not one and friend.id not in survey.opponent:
            overlapping += 1
    return _fight_worth(survey, ours, theirs, overlapped, overlapping)


def turns_out_well(survey: Survey, move: Move, after: State) -> bool:
    """An attack is chosen by a guess. This looks at its real fights, after conforming and turning."""
    melee = melee_of(after)
    if any(melee.edge.get(second) is not Face.FRONT for first, second in melee.pairs if first in move.elements):
        after = turn_to_face(after)
        melee = melee_of(after)
    total = _SLACK * len(move.elements)
    for first, second in melee.pairs:
        if first in move.elements:
            fight = combat_between(after, first, second)
            ours, theirs = fight.first.fighter, fight.second.fighter
            total += shot(theirs.untrapped, ours.untrapped) + survey.boldness
            if _cannot_recoil(after, fight.first.element):
                ours = ours._replace(hemmed_in=True)
            total += advantage_as_it_stands(ours, theirs)
    return total > 0


def _cannot_recoil(state: State, one: Element) -> bool:
    """Whether it has its back to an enemy, or to a friend who faces another way and so cannot be pushed."""
    stepped_back = one.base.advanced(-4 * TOUCH)
    behind = (
        other for other in near(one.base, state.elements) if other is not one and overlap(stepped_back, other.base)
    )
    return any(other.role is not one.role or not faces(one.base, other.base) for other in behind)


def cost_of_leaving(survey: Survey, one: Element) -> float:
    ranks = survey.own
    if ranks.is_deep(one) or (one.id in ranks.ahead and ranks.is_deep(ranks.ahead[one.id])):
        return 2 * _BREAKS_RANKS
    return _BREAKS_RANKS if one.id in ranks.left and one.id in ranks.right else 0


def going_to(survey: Survey, one: Element, end: Base) -> Iterator[Move]:
    """The move to a place, if that is free. It is worked out only when its turn comes."""
    if is_free(survey, one, end):
        yield single_move(one, end)


def is_free(survey: Survey, one: Element, end: Base) -> bool:
    """Whether nobody stands on a place, or plainly in the way to it. This spares the referee most hopeless moves."""
    start, x, y, radius = one.base, end.cx, end.cy, end.radius
    length = hypot(x - start.cx, y - start.cy)
    middle_x, middle_y, reach = (x + start.cx) / 2, (y + start.cy) / 2, length / 2 + radius
    for other in survey.standing:
        its = other.base
        if hypot(its.cx - middle_x, its.cy - middle_y) > reach + its.radius or other.id == one.id:
            continue
        if overlap(end, its):
            return False
        may_pass = other.role is one.role and passes_through(one.troop, other.troop)
        if not may_pass and segment_enters(((start.cx, start.cy), (x, y)), its):
            return False
    return True


def assault_worth(survey: Survey, one: Element, held: Stronghold) -> float:
    if one.troop.family in (Family.SCh, Family.El) or not may_attack(one):
        return 0
    defender = survey.state.occupant(held)
    if not defender:
        return _UNDEFENDED if held.owner is not one.role and not held.gates else 0
    helpers = len(survey.melee.assaults.get(defender.id, ()))
    return advantage(survey.fighter(one), survey.fighter(defender), overlapping=helpers) if helpers < 3 else 0


def _storming(survey: Survey, one: Element, held: Stronghold) -> Iterator[Move]:
    base = one.base
    if not survey.state.occupant(held):
        yield Move(MoveKind.ENTER, (one.id,), to=(*held.centre, 0))
        return
    wall, most = held.outline.nearest(base.front), allowance(one.troop, Going.GOOD)
    if dist(wall, base.front) <= most:
        yield from going_to(survey, one, against(held, wall, base.depth))
        if (run := held.outline.run_to(base, base.fx, base.fy, most)) < most:
            yield single_move(one, base.advanced(run))
