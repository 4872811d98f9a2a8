"""The sensible moves of one element by itself."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from planner.dba.advice.group_moves import LEAST_MOVE
from planner.dba.advice.prospects import STRIKING_DISTANCE, Prospects
from rules.dba.board import TOLERANCE, Point
from rules.dba.combat.contact import supports_from_behind
from rules.dba.features.kinds import Going
from rules.dba.fighting.targets import MOST_MOVED
from rules.dba.moves.move import Move, MoveKind, Ruling
from rules.dba.moves.places import bearing
from rules.dba.moves.referee import judge
from rules.dba.moves.way.going import KEEP_AWAY
from rules.dba.options.contact_moves import assault_move, contact_moves, single_move
from rules.dba.options.reach import SHORT
from rules.dba.play.bases import Base, base_at, corner_travel, overlap, turn_between
from rules.dba.play.contacts import near
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State
from rules.dba.play.touching import FLANKS, Face, facing_edge

_MOST_SPOTS = 3  # of each kind, the nearest first
_ASIDE = 50  # degrees off its course, to go round what is in the way
_LEAST_TURN = 10


def attacks(state: State, element: Element) -> Iterator[Ruling]:
    """On any front, flank or rear in reach, and on a camp, city or fort."""
    for _, _, ruling in contact_moves(state, element):
        yield ruling
    for held in state.strongholds():
        if assault := assault_move(state, element, held):
            yield assault
        elif not (element.place or state.occupant(held)) and state.holder(held) is not element.role:
            yield judge(
                state, Move(MoveKind.ENTER, (element.id,), to=(*held.centre, 0)), find_detours=False, strict=True
            )


def supporting_moves(state: State, element: Element, fronts: Sequence[Element]) -> Iterator[Ruling]:
    """Into overlap, into rear support and into line. `fronts` are friends where they fight, or could after a move."""
    depth = element.base.depth
    others = [one for one in fronts if one.id != element.id]
    friends = [one for one in state.standing(element.role) if one.id != element.id]
    in_support = [one for one in (*others, *friends) if supports_from_behind(element.troop, one.troop)]
    yield from _nearest(state, element, (spot for one in others for spot in _either_side(one.base, depth)))
    yield from _nearest(state, element, (facing_edge(one.base, Face.REAR, depth) for one in in_support))
    yield from _nearest(state, element, (spot for one in friends for spot in _either_side(one.base, depth)))


def marches(state: State, element: Element, its: Prospects, is_alone: bool) -> Iterator[Ruling]:
    """Away from an enemy who could attack it, round to a flank, and towards its quarry."""
    base, ids, pace = element.base, (element.id,), allowance(element.troop, its.fighter.going)
    if its.attackers:
        yield judge(state, Move(MoveKind.ADVANCE, ids, -pace), find_detours=False, strict=True)
    if element.dismounts_to:
        yield judge(state, Move(MoveKind.DISMOUNT, ids), find_detours=False, strict=True)
    if not its.quarry:
        return
    course = bearing(base.front, its.quarry)
    if is_alone or its.fighter.going is not Going.GOOD:
        for aside in (0, -_ASIDE, _ASIDE):
            yield from _towards(state, element, course + aside, its.quarry, pace)
    if abs(turn_between(base.facing, course)) > _LEAST_TURN and (is_alone or element.troop.shoots):
        yield from _towards(state, element, course, its.quarry, MOST_MOVED.get(element.troop.family) or 1)
    enemies = near(base, state.standing(element.role.enemy), pace)
    flanks = (facing_edge(one.base, face, base.depth) for one in enemies for face in FLANKS)
    yield from _nearest(state, element, (spot.advanced(-KEEP_AWAY - 2 * SHORT) for spot in flanks))


def _either_side(base: Base, depth: float) -> list[Base]:
    return [base_at(*base.at(hand, 0), base.facing, depth) for hand in (-1, 1)]


def _nearest(state: State, element: Element, spots: Iterable[Base]) -> Iterator[Ruling]:
    """Moves to the nearest few of these spots that are free and in reach."""
    most = allowance(element.troop, Going.GOOD) + TOLERANCE
    others = [one for one in state.standing() if one.id != element.id]
    distinct = {tuple(round(number, 3) for number in spot[:3]): spot for spot in spots}.values()
    in_reach = sorted(
        (way, spot) for spot in distinct if TOLERANCE < (way := corner_travel(element.base, spot)) <= most
    )
    free = [spot for _, spot in in_reach if not any(overlap(spot, one.base) for one in near(spot, others))]
    for spot in free[:_MOST_SPOTS]:
        yield judge(state, single_move(element, spot), strict=True)


def _towards(state: State, element: Element, course: float, quarry: Point, pace: float) -> Iterator[Ruling]:
    """As far on a course as its pace allows, or else half as far, ending with its front to the quarry."""
    start = element.base
    heading = base_at(start.x, start.y, course, 0)
    for most in (pace, pace / 2):
        run = min(most, dist(start.front, quarry) - STRIKING_DISTANCE)
        while run >= 0:
            front = heading.at(0, run)
            end = base_at(*front, bearing(front, quarry), start.depth)
            if corner_travel(start, end) <= most:
                ruling = judge(state, single_move(element, end), find_detours=False, strict=True)
                if ruling.legal:
                    yield ruling
                    return
                break
            run -= LEAST_MOVE / 2
