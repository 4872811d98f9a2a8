"""Whether there is room for one element to go to a place."""

from collections.abc import Iterator
from math import hypot

from planner.dba.simulation.player.survey import Survey
from rules.dba.moves.move import Move
from rules.dba.options.contact_moves import single_move
from rules.dba.play.bases import Base, overlap
from rules.dba.play.contacts import near
from rules.dba.play.outlines import segment_enters
from rules.dba.play.paces import passes_through
from rules.dba.play.state import Element

ROOM_TO_RECOIL = 0.6  # BW
_NEAR_THE_ENEMY = 3


def going_to(survey: Survey, one: Element, end: Base) -> Iterator[Move]:
    """The move to a place, if that is free. It is worked out only when its turn comes."""
    if is_free(survey, one, end):
        yield single_move(one, end)


def blocks_a_recoil(survey: Survey, one: Element, end: Base) -> bool:
    """Whether a place lies close behind a friend who has the enemy near. A friend who cannot recoil is destroyed."""
    return any(
        friend is not one
        and overlap(end, friend.base.advanced(-ROOM_TO_RECOIL))
        and near(friend.base, survey.enemy.elements, _NEAR_THE_ENEMY)
        for friend in near(end, survey.own.elements, ROOM_TO_RECOIL)
    )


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
