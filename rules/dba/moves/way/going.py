"""What the ground does to a move: the allowance, bad going, roads, rivers, and who may move again."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE, bw
from rules.dba.features.kinds import Going
from rules.dba.moves.move import IllegalMoveError, warning
from rules.dba.moves.way.tracks import Track, front_edge_of
from rules.dba.play.bases import Base, corner_travel, faces
from rules.dba.play.ground import Area, Ground
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State
from rules.problems import Problem

RIVER_MOVE = 1
SLOW_RIVER, DEEP_RIVER = 3, 5  # the least class that slows a crossing, and that only a column can cross
KEEP_AWAY = 1  # how near to an enemy a further move may not come
MOST_MOVES_RIDING = 3
_ROAD_STEP = 0.5


class Pace(NamedTuple):
    """How far one element may go on its track, and what makes that so."""

    allowance: int
    going: Going = Going.GOOD
    area: Area | None = None  # the worst going on the way
    river: Area | None = None  # one that any part of the base is in
    wading: bool = False  # whether the river slows it


def pace_on(state: State, track: Track, unhindered: bool = False) -> Pace:
    """A track is `unhindered` if it is along a road, or is known to cross no terrain."""
    troop, worst, slowest = track.element.troop, Going.GOOD, None
    if unhindered:
        return Pace(allowance(troop, worst))
    for area, going in state.ground.slow_going(troop, state.plough_rough):
        if track.enters(area.outline):
            worst, slowest = going, area
            break
    for river in state.ground.rivers:
        if track.enters(river.outline):
            wading = (state.river_class or 0) >= SLOW_RIVER and track.of_front_edge().enters(river.outline)
            return Pace(RIVER_MOVE if wading else allowance(troop, worst), worst, slowest, river, wading)
    return Pace(allowance(troop, worst), worst, slowest)


def too_far_by_any_way(state: State, element: Element, start: Base, end: Base) -> bool:
    """A cheap first test, by the ground at the two ends and the river between them. If it is true, no way will do."""
    ground, troop, distance = state.ground, element.troop, corner_travel(start, end) - TOLERANCE
    slowed = distance > allowance(troop, Going.ROUGH) and any(
        ground.going(base, troop, state.plough_rough) is not Going.GOOD for base in (start, end)
    )
    if not slowed and distance > RIVER_MOVE and (state.river_class or 0) >= SLOW_RIVER:
        slowed = any(_must_wade(river, start, end, allowance(troop, Going.GOOD)) for river in ground.rivers)
    return slowed and not (ground.road_under(start) and ground.road_under(end))


def _must_wade(river: Area, start: Base, end: Base, reach: float) -> bool:
    """Whether the front edge starts or ends in a river, or changes banks too far from its ends to go round."""
    if river.outline.overlaps(front_edge_of(start)) or river.outline.overlaps(front_edge_of(end)):
        return True
    if len(river.line.crossings((start.front, end.front))) % 2 == 0:
        return False
    (source, _), (_, mouth) = river.line.sides[0], river.line.sides[-1]
    return min(dist(start.front, source), dist(start.front, mouth)) > reach


def along_a_road(ground: Ground, track: Track) -> bool:
    """Whether a move straight ahead is wholly on a road."""
    if not ground.road_under(track.end) or not track.is_straight_ahead():
        return False
    return all(ground.road_under(base) for base in track.samples(_ROAD_STEP))


def check_pace(track: Track, pace: Pace) -> None:
    element = track.element
    if pace.area and pace.going is Going.BAD and element.troop.wheeled:
        message = f"{element.label} cannot move in {pace.area.label}, which is bad going, except along a road"
        raise IllegalMoveError("bad going", message, element)
    if track.length > pace.allowance + TOLERANCE:
        where = f"in {pace.area.label}, which is {pace.going} going," if pace.area else "in good going"
        where = "with its front edge in the river" if pace.wading else where
        message = f"{element.label} would go {bw(track.length)} BW, but {where} its move is {pace.allowance} BW"
        raise IllegalMoveError("move distance", message, element)


def check_wide_group(state: State, tracks: Sequence[Track], paces: Sequence[Pace]) -> None:
    """Refuse the ground that a group can cross only as a column."""
    for track, pace in zip(tracks, paces, strict=True):
        element = track.element
        if pace.area and pace.going is Going.BAD and any(one.element.troop.family is not Family.Ps for one in tracks):
            rule = "a group moves in bad going only as a column, unless it is all psiloi"
            raise IllegalMoveError("column", f"{element.label} would move in {pace.area.label}; {rule}", element)
        if pace.river and (state.river_class or 0) >= DEEP_RIVER:
            rule = f"a river of class {state.river_class} is crossed only singly or in column"
            raise IllegalMoveError("column", f"{element.label} would move in {pace.river.label}; {rule}", element)


def river_warning(state: State, track: Track, pace: Pace) -> Problem | None:
    """For an element that changes its direction in the water, other than to line up with an enemy."""
    if not pace.river or (state.river_class or 0) < SLOW_RIVER or track.is_straight_ahead():
        return None
    element = track.element
    if not pace.river.outline.overlaps(track.start):
        return None
    for enemy in state.standing(element.role.enemy):
        if faces(track.end, enemy.base, 180) and abs(track.end.seen(enemy.base.front)[0]) < 0.01:
            return None
    rule = "it should keep the direction in which it entered, or turn only to line up with an enemy"
    return warning("river", f"{element.label} is crossing {pace.river.label}; {rule}", element)


def has_dismounted(element: Element) -> bool:
    """Whether it did so in this bound. Every other move covers some distance."""
    return element.moves > 0 and not element.moved


def check_further_move(state: State, track: Track, pace: Pace) -> None:
    """Refuse a move off a road by an element that has already moved in this bound, unless its type may."""
    element = track.element
    if reason := _why_not_again(state, track, pace):
        raise IllegalMoveError("further moves", f"{element.label} has already moved in this bound; {reason}", element)
    limit = KEEP_AWAY + TOLERANCE
    for enemy in state.elements:
        if enemy.role is element.role:
            continue
        if enemy.place is None:
            too_near = track.comes_within(enemy.base, limit)
        else:
            held = state.stronghold_of(enemy)
            too_near = held is not None and any(held.outline.within(base, limit) for base in track.ground_covered())
        if too_near:
            rule = f"a second or third move must stay more than {KEEP_AWAY} BW from the enemy"
            message = f"{element.label} would be within {KEEP_AWAY} BW of {enemy.label}; {rule}"
            raise IllegalMoveError("further moves", message, element, enemy)


def _why_not_again(state: State, track: Track, pace: Pace) -> str:
    element, troop = track.element, track.element.troop
    if troop.family is Family.LH or troop.rides:
        if element.moves >= MOST_MOVES_RIDING:
            return f"off a road it may make {MOST_MOVES_RIDING} moves at most"
        return "a second or third move must be wholly in good going" if pace.area or pace.wading else ""
    if troop.family is not Family.Ps:
        return "only light horse, mounted infantry, psiloi and troops on a road may move again"
    if element.moves > 1:
        return "off a road psiloi may make 2 moves at most"
    start, end = (state.ground.going(base, troop, state.plough_rough) for base in (track.start, track.end))
    if state.first_bound or (start is Going.GOOD and end is not Going.GOOD):
        return ""
    return "after their first bound, psiloi move again only from good going into rough or bad going"
