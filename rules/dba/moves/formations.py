"""The tracks of the moves that a group can make: ahead, a wheel, a shuffle, into column, and along a road."""

from collections.abc import Callable, Sequence
from math import atan2, ceil, degrees, dist

from rules.dba.board import TOLERANCE, Point, bw
from rules.dba.moves.move import IllegalMoveError, Move
from rules.dba.moves.way.tracks import Track, TrackAhead
from rules.dba.play.bases import TOUCH, Base, base_at, corner_travel, faces, overlap, separation
from rules.dba.play.ground import Area, Ground, on_line
from rules.dba.play.outlines import nearest_on, point_to_segment
from rules.dba.play.state import Element

MOST_SHUFFLE, SHUFFLE_RANGE = 0.5, 1
_WHEEL_STEP, _ROAD_STEP = 15, 0.5


def advancing(movers: Sequence[Element], move: Move) -> list[Track]:
    """Ahead, a wheel on the front corner of the inner flank, and ahead again."""
    if move.degrees and len(movers) > 1 and min(move.distance, move.onward) < 0:
        rule = "a group may go ahead, wheel on a front corner and go ahead again, but not go back or sideways"
        raise IllegalMoveError("group move", rule, *movers)
    if move.onward < 0 or (move.distance < 0 and len(movers) > 1):
        raise IllegalMoveError("group move", "only one element by itself may go back, and not after a wheel", *movers)
    first = movers[0].base
    if not move.degrees:
        distance = move.distance + move.onward
        dx, dy = first.fx * distance, first.fy * distance
        if distance < 0:
            return [Track(one, (one.base, one.base.shifted(dx, dy))) for one in movers]
        return [TrackAhead(one, one.base, one.base.shifted(dx, dy), distance) for one in movers]
    ways = [[one.base, one.base.advanced(move.distance)] if move.distance else [one.base] for one in movers]
    pivot = wheel_pivot([way[-1] for way in ways], move.degrees)
    steps = ceil(abs(move.degrees) / _WHEEL_STEP)
    for way in ways:
        way += [way[-1].turned(move.degrees * step / steps, pivot) for step in range(1, steps + 1)]
        if move.onward:
            way.append(way[-1].advanced(move.onward))
    return [Track(one, way) for one, way in zip(movers, ways, strict=True)]


def wheel_pivot(bases: Sequence[Base], turn: float) -> Point:
    """The front corner that stays still: the outermost on the side to which the group turns, and there the foremost."""
    first, hand = bases[0], 1 if turn > 0 else -1
    corners = [base.corners[1 if turn > 0 else 0] for base in bases]
    return max(corners, key=lambda corner: (round(hand * first.seen(corner)[0] - 0.5), first.seen(corner)[1]))


def shuffling(movers: Sequence[Element], enemies: Sequence[Element], move: Move) -> list[Track]:
    if abs(move.distance) > MOST_SHUFFLE + TOUCH:
        rule = f"a group goes straight ahead or wheels, and shifts at most {MOST_SHUFFLE} BW, to line up with an enemy"
        raise IllegalMoveError("group move", f"this is {bw(abs(move.distance))} BW to one side; {rule}", *movers)
    if move.onward < 0:
        raise IllegalMoveError("group move", "a group that shifts sideways cannot then go back", *movers)
    ways = [[one.base, one.base.shifted(one.base.fy * move.distance, -one.base.fx * move.distance)] for one in movers]
    if not any(_opposite(way[-1], enemy.base) for way in ways for enemy in enemies):
        message = f"a group may shift sideways only to line up opposite an enemy within {SHUFFLE_RANGE} BW"
        raise IllegalMoveError("group move", message, *movers)
    return [Track(one, [*way, way[-1].advanced(move.onward)]) for one, way in zip(movers, ways, strict=True)]


def forming_column(movers: Sequence[Element], distance: float, can_go: Callable[[Track], bool]) -> list[Track]:
    """The leader's track, and those of as many others as can reach the tail: its own file first, then the nearest."""
    leader, *waiting = movers
    head = leader.base
    if distance <= 0 or any(head.seen(one.base.front)[1] > TOUCH for one in waiting):
        raise IllegalMoveError("column", f"to head a column, {leader.label} must be in front, and advance", leader)
    tracks = [Track(leader, (head, head.advanced(distance)))]
    while waiting:
        tail = tracks[-1].end
        places = [(one, base_at(*tail.at(0, -tail.depth), tail.facing, one.base.depth)) for one in waiting]
        places.sort(
            key=lambda pair: (abs(head.seen(pair[0].base.front)[0]) > TOUCH, corner_travel(pair[0].base, pair[1]))
        )
        for one, place in places:
            far_enough = one.base.seen(place.front)[1] >= -one.base.depth - TOLERANCE
            has_room = not any(overlap(place, other.base) for other in waiting if other is not one)
            if far_enough and has_room and can_go(track := Track(one, (one.base, place))):
                tracks.append(track)
                waiting.remove(one)
                break
        else:
            break
    return tracks


def following_road(ground: Ground, column: Sequence[Element], distance: float) -> list[Track]:
    """Each element goes the same distance with the middles of its front and rear on the road's centre line."""
    head = column[0]
    if distance < 0 and len(column) > 1:
        raise IllegalMoveError("road", "only one element by itself may turn about on a road", *column)
    start = head.base.turned_about() if distance < 0 else head.base
    road = ground.road_under(start)
    strays = [one for one in column if not ground.road_under(one.base)]
    if strays or not road:
        one = (strays or column)[0]
        raise IllegalMoveError("road", f"{one.label} does not stand along a road", one)
    line = _Line(road, start)
    tracks: list[Track] = []
    for one in column:
        begins = start if one is head else one.base
        along, steps = line.along(begins.front), max(ceil(abs(distance) / _ROAD_STEP), 1)
        ends = along + abs(distance)
        if tracks:
            ends = line.closed_up(ends, one.base.depth, tracks[-1].end)
        way = [line.base(along + (ends - along) * step / steps, one.base.depth) for step in range(1, steps + 1)]
        tracks.append(Track(one, [one.base, *([begins] if distance < 0 else []), *way], abs(distance)))
    if not on_line(road, tracks[0].end.front):
        raise IllegalMoveError("road", f"{head.label} would go beyond the end of the road", head)
    return tracks


class _Line:
    """A road's centre line, in the direction in which a base faces. It runs straight on beyond its ends."""

    def __init__(self, road: Area, base: Base) -> None:
        (ax, ay), (bx, by) = min(road.line.sides, key=lambda part: point_to_segment((base.cx, base.cy), part))
        forwards = (bx - ax) * base.fx + (by - ay) * base.fy >= 0
        self._parts = road.line.sides if forwards else tuple((end, start) for start, end in reversed(road.line.sides))
        self._lengths = [dist(*part) for part in self._parts]

    def along(self, point: Point) -> float:
        index = min(range(len(self._parts)), key=lambda index: point_to_segment(point, self._parts[index]))
        part = self._parts[index]
        return sum(self._lengths[:index]) + dist(part[0], nearest_on(part, point))

    def base(self, along: float, depth: float) -> Base:
        (x, y), (rear_x, rear_y) = self._point(along), self._point(along - depth)
        return base_at(x, y, degrees(atan2(x - rear_x, y - rear_y)), depth)

    def closed_up(self, along: float, depth: float, leader: Base) -> float:
        """How far along the road a base just touches the one before it. On a bend their inner corners meet."""
        behind, ahead = along - 1, self.along(leader.front) - leader.depth + TOUCH
        if abs(separation(self.base(along, depth), leader)) < TOUCH / 10:
            return along
        while ahead - behind > TOUCH / 50:
            middle = (behind + ahead) / 2
            if separation(self.base(middle, depth), leader) < 0:
                ahead = middle
            else:
                behind = middle
        return behind

    def _point(self, along: float) -> Point:
        index = 0
        while index < len(self._parts) - 1 and along > self._lengths[index]:
            along, index = along - self._lengths[index], index + 1
        (ax, ay), (bx, by) = self._parts[index]
        share = along / self._lengths[index]
        return ax + (bx - ax) * share, ay + (by - ay) * share


def _opposite(base: Base, enemy: Base) -> bool:
    right, ahead = base.seen(enemy.front)
    return faces(base, enemy, 180) and abs(right) <= TOUCH and -TOUCH <= ahead <= SHUFFLE_RANGE + TOUCH
