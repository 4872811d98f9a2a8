"""The shortest way for one element round the troops, threat zones and terrain that lie across its straight way.

It is an A* search of a visibility graph. A node is the element with one of its corners at a corner of an obstacle,
facing as it starts, as it ends, or square to that obstacle.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain, count
from math import dist, hypot

from rules.dba.board import TOLERANCE, Point
from rules.dba.features.kinds import Going
from rules.dba.moves.way.going import SLOW_RIVER, too_far_by_any_way
from rules.dba.moves.way.obstacles import barriers
from rules.dba.moves.way.tracks import Track, first_in_the_way
from rules.dba.play.bases import Base, base_at, first_overlapped, on_table, overlap, turn_between
from rules.dba.play.outlines import Outline
from rules.dba.play.paces import allowance
from rules.dba.play.room import solids
from rules.dba.play.state import Element, State
from rules.dba.play.threat_zones import zones_of

_MOST_NODES = 32
_SAME_PLACE = 10_000  # Nodes that agree to one part in so many of a BW, and of a degree, are one.
_OUTLINE_STEP, _CLEARANCE = 0.4, 0.04  # Rounded terrain is passed at points so far apart, and so far off it.


def detours(state: State, straight: Track, others: Sequence[Element], ignored: Container[int]) -> Iterator[Track]:
    """The shortest way that keeps out of slow going, and then the shortest through it, if they are short enough."""
    element, start, end = straight.element, straight.start, straight.end
    if too_far_by_any_way(state, element, start, end):
        return
    walls = [solid.outline for solid in solids(state) if solid is not state.stronghold_of(element)]
    slow = state.ground.slow_going(element.troop, state.plough_rough)
    walls += [area.outline for area, going in slow if going is Going.BAD and element.troop.wheeled]
    avoided = [area.outline for area, _ in slow]
    if (state.river_class or 0) >= SLOW_RIVER:
        avoided += [river.outline for river in state.ground.rivers]
    quick, slowed = allowance(element.troop, Going.GOOD), allowance(element.troop, Going.BAD)
    searches = [(walls, slowed)]
    if not any(outline.overlaps(start) or outline.overlaps(end) for outline in avoided):
        searches = [(walls + avoided, quick), *(searches if avoided else ())]
    for outlines, most in searches:
        if straight.length <= most + TOLERANCE:
            bases = _obstacles(straight, others, ignored)
            if way := _shortest(state, straight, bases, outlines, most + TOLERANCE):
                yield way


def _obstacles(straight: Track, others: Sequence[Element], ignored: Container[int]) -> list[Base]:
    """The bases that the element cannot pass, and the threat zones in which it neither starts nor ends."""
    enemies = (one for one in others if one.role is not straight.element.role and one.id not in ignored)
    zones = (zone for one in enemies for zone in zones_of(one))
    bases = [base for _, base in barriers(straight, others)]
    return bases + [zone for zone in zones if not overlap(straight.start, zone) and not overlap(straight.end, zone)]


def _shortest(
    state: State, straight: Track, bases: Sequence[Base], outlines: Sequence[Outline], most: float
) -> Track | None:
    element, start, end = straight.element, straight.start, straight.end
    longest = Track(element, (start, end), most)
    bases = [base for base in bases if longest.may_reach(base.cx, base.cy, base.radius)]
    outlines = [outline for outline in outlines if outline.near(start.x, start.y, most + start.depth + start.width)]
    if any(outline.overlaps(start) or outline.overlaps(end) for outline in outlines):
        return None
    nodes = [end, *_nodes(state, longest, bases, outlines)]

    def is_clear(one: Base, other: Base) -> bool:
        if obstacle := first_in_the_way(one, other, bases):
            _put_first(bases, obstacle)
            return False
        return not outlines or not any(map(Track(element, (one, other)).crosses, outlines))

    # Most searches fail because the end is walled in, which is quickly seen.
    if not any(is_clear(node, end) for node in (*nodes[1:], start)):
        return None
    # Each entry has the estimate, a tie-break, the next node, the way before it, and each front corner's way to it.
    queue: list[tuple[float, int, int, tuple[Base, ...], float, float]] = []
    fronts, (left_end, right_end) = [node.front_edge for node in nodes], end.front_edge
    to_go = [(dist(left, left_end), dist(right, right_end)) for left, right in fronts]
    reached: set[int] = set()
    pushes = count()

    def extend(way: tuple[Base, ...], left_gone: float, right_gone: float) -> None:
        left_now, right_now = way[-1].front_edge
        for index, (left_next, right_next) in enumerate(fronts):
            if index not in reached:
                left, right = left_gone + dist(left_now, left_next), right_gone + dist(right_now, right_next)
                if (estimate := max(left + to_go[index][0], right + to_go[index][1])) <= most:
                    heappush(queue, (estimate, next(pushes), index, way, left, right))

    extend((start,), 0, 0)
    while queue:
        _, _, index, way, left, right = heappop(queue)
        if index in reached or not is_clear(way[-1], nodes[index]):
            continue
        if index == 0:
            return Track(element, (*way, end))
        reached.add(index)
        extend((*way, nodes[index]), left, right)
    return None


def _nodes(state: State, longest: Track, bases: list[Base], outlines: Sequence[Outline]) -> list[Base]:
    """The free places that are least out of the way. Several corners often give the same one, or the start or end."""
    is_free = {_place_of(base.front, base.facing): True for base in (longest.start, longest.end)}
    nodes, counted = [], 0
    for _, front, shape in sorted(_candidates(longest, bases, outlines)):
        place = _place_of(front, shape.facing)
        if place not in is_free:
            is_free[place] = False
            if obstacle := first_overlapped(shape, *front, bases):
                _put_first(bases, obstacle)
                continue
            node = shape.shifted(*front)
            if on_table(node, state.ground.size) and not any(outline.overlaps(node) for outline in outlines):
                is_free[place] = True
                nodes.append(node)
        if is_free[place]:
            counted += 1
            if counted == _MOST_NODES:
                break
    return nodes


def _candidates(longest: Track, bases: Sequence[Base], outlines: Sequence[Outline]) -> list[tuple[float, Point, Base]]:
    """Each place that is near enough: the length of a way through it, the middle of its front, and its shape."""
    start, end, most = longest.start, longest.end, longest.length
    found = []
    for facing, points in _turning_points(longest, bases, outlines).items():
        shape = base_at(0, 0, facing, start.depth)
        for its_x, its_y in shape.corners:
            # Where this corner would be if either front corner were at its start, or at its end.
            left_start, right_start, left_end, right_end = [
                (x - own_x + its_x, y - own_y + its_y)
                for base in (start, end)
                for (x, y), (own_x, own_y) in zip(base.front_edge, shape.front_edge, strict=True)
            ]
            for point in points:
                left = dist(left_start, point) + dist(point, left_end)
                if left <= most and (right := dist(right_start, point) + dist(point, right_end)) <= most:
                    found.append((max(left, right), (point[0] - its_x, point[1] - its_y), shape))
    return found


def _turning_points(longest: Track, bases: Sequence[Base], outlines: Sequence[Outline]) -> dict[float, list[Point]]:
    """For each facing, the corners of obstacles at which a way may turn."""
    start, end = longest.start, longest.end
    own = {round(start.facing, 6), round(end.facing, 6)}
    # A corner that two obstacles share is in the middle of a wall, and no shortest way turns there.
    rounded = list(map(_rounded_corners, bases))
    shared = Counter(chain.from_iterable(rounded))
    points: dict[float, list[Point]] = defaultdict(list)
    for base, its_rounded in zip(bases, rounded, strict=True):
        corners = zip(base.corners, its_rounded, strict=True)
        outer = [corner for corner, near in corners if shared[near] == 1 and longest.may_reach(*corner, 0)]
        if outer:
            for facing in own | _square_to(base.facing, start.facing):
                points[facing] += outer
    by_terrain = [corner for outline in outlines for corner in _corners_of(outline, longest)]
    for facing in own:
        points[facing] += by_terrain
    return points


def _place_of(front: Point, facing: float) -> tuple[int, int, int]:
    return round(front[0] * _SAME_PLACE), round(front[1] * _SAME_PLACE), round(facing * _SAME_PLACE)


def _put_first(obstacles: list[Base], obstacle: Base) -> None:
    """An obstacle that is in one way will probably be in the next too."""
    if obstacles[0] is not obstacle:
        obstacles.remove(obstacle)
        obstacles.insert(0, obstacle)


@lru_cache(1024)
def _rounded_corners(base: Base) -> list[Point]:
    return [(round(x, 3), round(y, 3)) for x, y in base.corners]


@lru_cache(1024)
def _square_to(obstacle: float, start: float) -> set[float]:
    """The two facings nearest to an element's own in which it is square to an obstacle."""
    over = turn_between(obstacle, start) % 90
    turns = (-over, 90 - over, -90) if over < TOLERANCE else (-over, 90 - over)
    return {round((start + turn) % 360, 6) for turn in turns}


def _corners_of(outline: Outline, longest: Track) -> Iterator[Point]:
    west, south, east, north = outline.bounds
    last = None
    for x, y in outline.points:
        if longest.may_reach(x, y, 0) and (last is None or dist(last, (x, y)) >= _OUTLINE_STEP):
            last = x, y
            dx, dy = x - (west + east) / 2, y - (south + north) / 2
            scale = _CLEARANCE / (hypot(dx, dy) or 1)
            yield x + dx * scale, y + dy * scale
