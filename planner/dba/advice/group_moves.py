"""The sensible moves of groups and of their parts."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from math import copysign, degrees, hypot, radians

from planner.dba.advice.prospects import middle_of
from rules.dba.armies.troops import Family
from rules.dba.features.kinds import Going
from rules.dba.fighting.targets import MOST_MOVED
from rules.dba.moves.formations import MOST_SHUFFLE, SHUFFLE_RANGE
from rules.dba.moves.groups import connected
from rules.dba.moves.move import Move, MoveKind, Ruling
from rules.dba.moves.places import bearing
from rules.dba.moves.referee import judge
from rules.dba.options.reach import SHORT, furthest_ahead, furthest_along_road, ground_allows
from rules.dba.play.bases import TOUCH, faces, run_to_base, turn_between
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State
from rules.dba.play.threat_zones import ZONE_DEPTH

Body = Sequence[Element]

LEAST_MOVE = 0.2  # BW, under which a move that touches nobody is not worth its PIP
_LEAST_WHEEL, _WIDE_OF_THE_ENEMY = 2, 20  # degrees
_MOST_JOINTS = 4
_FOOT_PACE = 2
_ROOM_TO_RECOIL = 0.8


def parts_of(state: State, group: Body) -> list[Body]:
    """The whole group, and the runs of its files that part where the troops, the ground or the enemy ahead change."""
    first = group[0].base

    def offset(element: Element) -> int:
        return round(first.seen(element.base.front)[0])

    ranked = sorted(group, key=lambda one: (offset(one), -first.seen(one.base.front)[1]))
    files = [list(file) for _, file in groupby(ranked, offset)]
    traits = [_traits(state, file) for file in files]
    changes = [
        (tuple(a != b for a, b in zip(traits[index - 1], traits[index], strict=True)), index)
        for index in range(1, len(files))
        if traits[index - 1] != traits[index]
    ]
    joints = sorted({0, len(files), *(index for _, index in sorted(changes, reverse=True)[:_MOST_JOINTS])})
    runs = [*combinations(joints, 2), (1, len(files)), (0, len(files) - 1)]
    runs += [(index, index + 1) for index in range(len(files))]
    parts = [[one for file in files[start:end] for one in file] for start, end in runs]
    parts.append([file[0] for file in files])
    bodies = [group, *(body for part in parts for body in connected(state.ground, part))]
    return list({ids_of(body): body for body in bodies if len(body) > 1}.values())


def ids_of(body: Body) -> tuple[int, ...]:
    return tuple(sorted(one.id for one in body))


def advances(state: State, body: Body) -> Iterator[Ruling]:
    """As far as it can go, along a road too, and the shorter moves that have a point."""
    ids = ids_of(body)
    if by_road := furthest_along_road(state, ids):
        yield by_road
    if not (full := furthest_ahead(state, ids)):
        return
    yield full
    stops = {*_level_with_friends(state, body)}
    if full.contacts:
        stops.add(full.distance - ZONE_DEPTH - SHORT)
    elif _ends_behind_a_friend(full):
        stops.add(full.distance - _ROOM_TO_RECOIL)
    if len(body) > 1 and not full.contacts:
        stops.add(_FOOT_PACE)
    if any(one.troop.shoots for one in body):
        stops.add(MOST_MOVED[Family.Bw])
    for stop in sorted(stops):
        if 2 * TOUCH < stop < full.distance - TOUCH:
            yield judge(state, Move(MoveKind.ADVANCE, ids, stop), strict=True)


def manoeuvres(state: State, body: Body) -> Iterator[Ruling]:
    """Wheels towards the enemy, a shift to line up with him, and a column where a line cannot go on."""
    ids, first = ids_of(body), body[0].base
    middle = middle_of(body)
    enemies = state.standing(state.to_move.enemy)
    if not enemies:
        return
    nearest = min(enemies, key=lambda one: hypot(one.base.x - middle[0], one.base.y - middle[1])).base
    spots = [first.seen(one.base.front) for one in body]
    width, depth = (max(each) - min(each) for each in zip(*spots, strict=True))
    radius, pace = hypot(width + 1, depth), pace_of(state, body)
    turns = [turn_between(first.facing, nearest.facing + 180)]
    if abs(first.seen(nearest.front)[0] - first.seen(middle)[0]) > width / 2 + 1 or first.seen(nearest.front)[1] < 0:
        turns.append(turn_between(first.facing, bearing(middle, nearest.front)))
    if abs(to_their_middle := turn_between(first.facing, bearing(middle, middle_of(enemies)))) > _WIDE_OF_THE_ENEMY:
        turns.append(to_their_middle)
    for turn in turns:
        if abs(turn) > _LEAST_WHEEL:
            turn = copysign(min(abs(turn), degrees((pace - SHORT) / radius), 90), turn)
            yield from _wheel(state, ids, turn, pace - SHORT - radians(abs(turn)) * radius)
    right, ahead = first.seen(nearest.front)
    shift = right - round(right)
    if faces(first, nearest, 180) and TOUCH < abs(shift) <= MOST_SHUFFLE and ahead <= SHUFFLE_RANGE + depth:
        yield judge(state, Move(MoveKind.SHUFFLE, ids, shift), strict=True)
    if width > TOUCH and ground_allows(state, body) < LEAST_MOVE:
        leader = max(body, key=lambda one: (round(first.seen(one.base.front)[1], 2), ground_allows(state, [one])))
        order = (leader.id, *(one for one in ids if one != leader.id))
        yield judge(state, Move(MoveKind.COLUMN, order, ground_allows(state, [leader])), strict=True)


def pace_of(state: State, body: Body) -> int:
    return min(allowance(one.troop, state.going(one)) for one in body)


def _ends_behind_a_friend(ruling: Ruling) -> bool:
    after, ids = ruling.after, ruling.move.elements
    friends = [one.base for one in after.standing(after.to_move) if one.id not in ids]
    bases = [after.elements[one].base for one in ids]
    return any(run_to_base(base, base.fx, base.fy, friend) < _ROOM_TO_RECOIL for base in bases for friend in friends)


def _wheel(state: State, ids: tuple[int, ...], turn: float, left: float) -> Iterator[Ruling]:
    wheel = Move(MoveKind.ADVANCE, ids, degrees=turn)
    wheeled = judge(state, wheel, strict=True)
    yield wheeled
    if wheeled.legal and left > LEAST_MOVE:
        onward = furthest_ahead(wheeled.after.rested()._replace(pips=None), ids, left)
        if onward:
            yield judge(state, wheel._replace(onward=onward.move.distance), strict=True)


def _traits(state: State, file: Body) -> tuple[object, ...]:
    """What sets a file apart from its neighbours, the weightiest first."""
    head = file[0]
    base, pace = head.base, min(allowance(one.troop, Going.GOOD) for one in file)
    enemies = state.standing(head.role.enemy)
    runs = [(run_to_base(base, base.fx, base.fy, one.base), one.troop.code) for one in enemies]
    run, opposite = min(runs, default=(pace + 1, ""))
    is_hindered = ground_allows(state, [head]) < pace or state.going(head) is Going.BAD
    return is_hindered, pace, head.troop.family, opposite if run <= pace else ""


def _level_with_friends(state: State, body: Body) -> Iterator[float]:
    """The distances that bring it into line with a friend ahead."""
    ids = ids_of(body)
    for friend in state.standing(state.to_move):
        if friend.id not in ids and faces(body[0].base, friend.base):
            for one in body:
                right, ahead = one.base.seen(friend.base.front)
                if abs(abs(right) - 1) <= TOUCH:
                    yield round(ahead, 6)
