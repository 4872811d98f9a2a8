"""Moves towards a place, round friends, bad going and walls: a wheel for a group, and any turn for one element."""

from collections.abc import Iterator
from math import degrees, dist, radians
from typing import NamedTuple

from planner.dba.simulation.player.lines import Line, advance, members
from planner.dba.simulation.player.room import ROOM_TO_RECOIL, blocks_a_recoil, is_free
from planner.dba.simulation.player.survey import Survey
from rules.dba.board import Point
from rules.dba.features.kinds import Going
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.places import bearing
from rules.dba.options.contact_moves import single_move
from rules.dba.options.reach import SHORT
from rules.dba.play.bases import Base, base_at, corner_travel, on_table, overlap, turn_between
from rules.dba.play.contacts import near
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element

_SWERVES = (0, 30, -30, 60, -60, 90, -90)
_ARRIVED = 0.4
_LOOKS_AHEAD = 2
_LEAST_WHEEL, _WIDEST_WHEEL = 8, 100
_FOLLOWS_THE_ROAD_WITHIN = 50


class Goal(NamedTuple):
    point: Point
    facing_towards: Point
    in_bad_going: bool = False


def steered(survey: Survey, line: Line, goal: Goal) -> Iterator[Move]:
    """The moves to try, the most direct first."""
    elements, state = members(line), survey.state
    left, right = line[0].head.base, line[-1].head.base
    front = (left.x + right.x) / 2, (left.y + right.y) / 2
    is_in_bad_going = any(survey.fighter(one).going is Going.BAD for one in elements)
    if is_in_bad_going and len(line) > 1:
        return
    takes_any_ground = survey.desperate or goal.in_bad_going or is_in_bad_going or elements[0].troop.fights_in_bad_going
    shuns = len(line) > 1 or elements[0].troop.wheeled or not takes_any_ground
    if state.river_class and any(river.outline.overlaps(left) for river in state.ground.rivers):
        most = min(min(file.in_line if len(line) > 1 else file.pace, file.room, file.gap - SHORT) for file in line)
        if most > _ARRIVED:
            yield advance(line, most)
    distance = dist(front, goal.point)
    target = goal.point if len(elements) == 1 or distance > _LOOKS_AHEAD else goal.facing_towards
    heading = bearing(front, target)
    hand = 1 if turn_between(heading, left.facing) >= 0 else -1  # It keeps to the side that it has chosen.
    if len(elements) == 1:
        yield from _alone(survey, elements[0], goal, heading, hand, shuns)
    elif distance > _ARRIVED:
        for swerve in _SWERVES[:5]:
            length = min(distance, _LOOKS_AHEAD)
            way = base_at(*front, heading + hand * swerve, length, len(line) - 0.1).advanced(length)
            if _is_clear(survey, elements, way, shuns):
                yield from _wheels(survey, line, turn_between(left.facing, way.facing), distance)
    leads_there = distance > _LOOKS_AHEAD and abs(turn_between(left.facing, heading)) < _FOLLOWS_THE_ROAD_WITHIN
    if len(line) == 1 and leads_there and state.ground.road_under(left):
        yield Move(MoveKind.ROAD, tuple(one.id for one in elements), _pace(survey, elements, Going.GOOD))


def _alone(survey: Survey, one: Element, goal: Goal, heading: float, hand: int, shuns: bool) -> Iterator[Move]:
    start, distance = one.base, dist(one.base.front, goal.point)
    most = _pace(survey, [one])
    there = base_at(*goal.point, bearing(goal.point, goal.facing_towards), start.depth)
    travel = corner_travel(start, there)
    if travel <= _ARRIVED:
        return
    if travel <= most and is_free(survey, one, there) and not blocks_a_recoil(survey, one, there):
        yield single_move(one, there)
    if distance <= 1:
        return
    for swerve in _SWERVES:
        turned = base_at(start.x, start.y, heading + hand * swerve, start.depth)
        length = min(most, distance)
        way = base_at(start.x, start.y, turned.facing, min(distance, _LOOKS_AHEAD), 0.9)
        if not _is_clear(survey, [one], way.advanced(way.depth), shuns):
            continue
        end = _shortened(start, turned, length, most)
        state = survey.state
        if most > 1 and state.ground.going(end, one.troop, state.plough_rough) is not Going.GOOD:
            end = _shortened(start, turned, length, allowance(one.troop, Going.BAD))
        elif any(river.outline.overlaps(end) for river in state.ground.rivers):
            yield single_move(one, end)
            end = _shortened(start, turned, length, 1)
        if is_free(survey, one, end) and not blocks_a_recoil(survey, one, end):
            yield single_move(one, end)
        if corner_travel(start, end) > 2:
            yield single_move(one, _shortened(start, turned, length, 1.5))


def _shortened(start: Base, turned: Base, length: float, most: float) -> Base:
    """The turned base so far ahead, or as far as its outer corner may go."""
    length = min(length, most)
    end = turned.advanced(length)
    while (excess := corner_travel(start, end) - most) > 0 and length > 0:
        length -= max(1.5 * excess, SHORT)
        end = turned.advanced(length)
    return end


def _wheels(survey: Survey, line: Line, turn: float, distance: float) -> Iterator[Move]:
    most = _pace(survey, members(line)) - SHORT
    if abs(turn) < _LEAST_WHEEL:
        most = min(most, distance, *(min(file.pace, file.room - ROOM_TO_RECOIL, file.gap - SHORT) for file in line))
        if most > _ARRIVED:
            yield advance(line, most)
        return
    if abs(turn) > _WIDEST_WHEEL and len(line) > 1:
        return
    tail = max(dist(file.head.base.front, file.elements[-1].base.front) for file in line)
    radius = dist((0, 0), (len(line), tail))
    turn = max(-degrees(most / radius), min(turn, degrees(most / radius)))
    onward = min(most - radius * abs(radians(turn)), distance - 1)
    if onward > _ARRIVED:
        yield advance(line, 0, turn, onward)
    yield advance(line, 0, turn)


def _pace(survey: Survey, elements: list[Element], going: Going | None = None) -> float:
    return min(allowance(one.troop, going or survey.fighter(one).going) for one in elements)


def _is_clear(survey: Survey, movers: list[Element], way: Base, shuns_bad_going: bool) -> bool:
    state = survey.state
    if not on_table(base_at(way.x, way.y, way.facing, 0, 0), state.ground.size):
        return False
    if any(overlap(way, one.base) and one not in movers for one in near(way, survey.own.elements)):
        return False
    if shuns_bad_going and state.ground.going(way, movers[0].troop, state.plough_rough) is Going.BAD:
        return False
    own_places = (held for held in state.strongholds() if state.holder(held) is state.to_move or held.gates)
    outlines = [water.outline for water in state.ground.waterways] + [held.outline for held in own_places]
    return not any(outline.overlaps(way) for outline in outlines)
