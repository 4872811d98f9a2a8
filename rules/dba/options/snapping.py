"""The move that a player means when he drops an element or a group nearly in line with something."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.dba.moves.formations import MOST_SHUFFLE, SHUFFLE_RANGE, advancing, wheel_pivot
from rules.dba.moves.groups import as_column
from rules.dba.moves.move import Move, MoveKind, Pose, Ruling
from rules.dba.moves.places import against
from rules.dba.moves.referee import judge
from rules.dba.options.contact_moves import single_move
from rules.dba.options.reach import furthest_ahead, furthest_along_road
from rules.dba.play.bases import TOUCH, Base, base_at, faces, run_to_base, turn_between
from rules.dba.play.contacts import near
from rules.dba.play.ground import on_line
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face, facing_edge

SNAP_DISTANCE, SNAP_DEGREES = 0.3, 20
NO_TURN = 3  # the degrees up to which a drop counts as straight


def dropped(state: State, ids: tuple[int, ...], pose: Pose) -> Ruling:
    """The ruling on a drag that takes the first of these elements to a pose, and the others with it.

    It is that of the likeliest legal move nearby. If there is none, it is the refusal of what was most likely meant.
    """
    movers = [state.elements[index] for index in ids]
    drop = base_at(*pose, movers[0].base.depth)
    meant = _of_one(state, movers[0], drop) if len(movers) == 1 else _of_a_group(state, movers, drop)
    refusals = []
    for move in meant:
        ruling = judge(state, move)
        if ruling.legal:
            return ruling
        refusals.append(ruling)
    return refusals[0]


def lined_up_places(state: State, element: Element, drop: Base) -> list[Base]:
    """The places near a drop where an element is lined up: with enemies first, and then with friends."""
    against_enemies, by_friends = [], []
    for other in near(drop, state.elements, SHUFFLE_RANGE + SNAP_DISTANCE):
        its, depth = other.base, drop.depth
        if other.role is not element.role:
            against_enemies += [facing_edge(its, face, depth) for face in Face]
            fronts = [(-1, 0), (1, 0), (0, max(its.seen(drop.front)[1], 0))]
            by_friends += [base_at(*its.at(*front), its.facing + 180, depth) for front in fronts]
        elif other.id != element.id:
            fronts = [(-1, 0), (1, 0), (0, -its.depth), (0, depth)]
            by_friends += [base_at(*its.at(*front), its.facing, depth) for front in fronts]
    return [
        place
        for places in (against_enemies, by_friends)
        for place in sorted(places, key=lambda place: dist(place.front, drop.front))
        if _is_close(place, drop)
    ]


def ends_near(movers: Sequence[Element], advance: Move, drop: Base) -> bool:
    """Whether a player who drops a group there may mean this advance or wheel."""
    return dist(advancing(movers, advance)[0].end.front, drop.front) <= MOST_SHUFFLE


def _is_close(place: Base, drop: Base) -> bool:
    return (
        dist(place.front, drop.front) <= SNAP_DISTANCE and abs(turn_between(place.facing, drop.facing)) <= SNAP_DEGREES
    )


def _of_one(state: State, element: Element, drop: Base) -> Iterator[Move]:
    ids, start = (element.id,), element.base
    for held in state.strongholds():
        if held is not state.stronghold_of(element) and held.outline.overlaps(drop):
            occupant = state.occupant(held)
            if held.outline.contains((drop.cx, drop.cy)) and (not occupant or occupant.role is element.role):
                yield Move(MoveKind.ENTER, ids, to=(drop.cx, drop.cy, drop.facing))
                return
            wall = held.outline.nearest(drop.at(0, -drop.depth))
            yield single_move(element, against(held, wall, drop.depth))
    yield from (single_move(element, place) for place in lined_up_places(state, element, drop))
    if not element.place:
        yield from _along_road(state, [element], drop)
        right, ahead = start.seen(drop.front)
        if abs(right) <= SNAP_DISTANCE / 2 and abs(turn_between(start.facing, drop.facing)) <= NO_TURN:
            yield from _straight(state, ids, ahead)
    yield single_move(element, drop)


def _of_a_group(state: State, movers: Sequence[Element], drop: Base) -> Iterator[Move]:
    ids, start = tuple(one.id for one in movers), movers[0].base
    yield from _along_road(state, movers, drop)
    right, ahead = start.seen(drop.front)
    turn = turn_between(start.facing, drop.facing)
    if abs(turn) > NO_TURN:
        if not ends_near(movers, _wheel(movers, turn, drop), drop):
            before, onward = _advances(movers, turn, drop)
            yield Move(MoveKind.ADVANCE, ids, before, turn, onward=onward)
            return
        others = (one for one in near(drop, state.elements, len(movers) + 1) if one.id not in ids)
        square = [turn_between(start.facing, one.base.facing + half) for one in others for half in (0, 180)]
        nearest = min(square, key=lambda degrees: abs(degrees - turn), default=turn)
        if abs(nearest - turn) <= SNAP_DEGREES / 2 and abs(nearest) > 1:
            yield _wheel(movers, nearest, drop)
        yield _wheel(movers, turn, drop)
        return
    for shift in _shuffles(state, movers):
        if abs(shift - right) < min(abs(right), SNAP_DISTANCE):
            shifted = [one.base.shifted(start.fy * shift, -start.fx * shift) for one in movers]
            enemies = state.standing(movers[0].role.enemy)
            run = min(run_to_base(base, start.fx, start.fy, one.base) for base in shifted for one in enemies)
            yield Move(MoveKind.SHUFFLE, ids, shift, onward=run if abs(run - ahead) <= SNAP_DISTANCE else max(ahead, 0))
    if abs(right) > MOST_SHUFFLE:
        yield Move(MoveKind.SHUFFLE, ids, right)
    else:
        yield from _straight(state, ids, ahead)


def _straight(state: State, ids: tuple[int, ...], ahead: float) -> Iterator[Move]:
    """A drop near the end of the move is taken as the whole move."""
    furthest = furthest_ahead(state, ids, ahead + SNAP_DISTANCE) if ahead > 0 else None
    if furthest and ahead - SNAP_DISTANCE <= furthest.distance < ahead + SNAP_DISTANCE - TOUCH:
        yield furthest.move
    yield Move(MoveKind.ADVANCE, ids, ahead)
    if ahead < 0 and abs(ahead - round(ahead)) <= SNAP_DISTANCE:
        yield Move(MoveKind.ADVANCE, ids, round(ahead))


def _along_road(state: State, movers: Sequence[Element], drop: Base) -> Iterator[Move]:
    start, ids = movers[0].base, tuple(one.id for one in movers)
    road = state.ground.road_under(start)
    if road and on_line(road, drop.front) and start.seen(drop.front)[1] > 0 and as_column(state.ground, movers):
        distance = dist(start.front, drop.front)
        furthest = furthest_along_road(state, ids)
        ends = furthest.after.elements[ids[0]].base if furthest else start
        if faces(start, drop) or state.ground.road_under(drop):
            whole = furthest and dist(ends.front, drop.front) <= SNAP_DISTANCE
            yield furthest.move if furthest and whole else Move(MoveKind.ROAD, ids, distance)


def _shuffles(state: State, movers: Sequence[Element]) -> list[float]:
    enemies = state.standing(movers[0].role.enemy)
    offsets = [
        one.base.seen(enemy.base.front) for one in movers for enemy in enemies if faces(one.base, enemy.base, 180)
    ]
    in_range = (right for right, ahead in offsets if 0 <= ahead <= SHUFFLE_RANGE + TOUCH)
    return [right for right in in_range if TOUCH < abs(right) <= MOST_SHUFFLE + TOUCH]


def _wheel(movers: Sequence[Element], degrees: float, drop: Base) -> Move:
    """The advance, wheel and advance that bring the first element nearest to the drop."""
    before, onward = _advances(movers, degrees, drop)
    start, wheeled = movers[0].base, _wheeled(movers, degrees)
    if before < 0:
        before, onward = 0, wheeled.seen(drop.front)[1]
    elif onward < 0:
        before, onward = start.seen(drop.front)[1] - start.seen(wheeled.front)[1], 0
    before, onward = (0 if distance < SNAP_DISTANCE else distance for distance in (before, onward))
    return Move(MoveKind.ADVANCE, tuple(one.id for one in movers), before, degrees, onward=onward)


def _advances(movers: Sequence[Element], degrees: float, drop: Base) -> tuple[float, float]:
    """How far a group must go before and after a wheel to end just at the drop. Less than 0 means going back."""
    start, wheeled = movers[0].base, _wheeled(movers, degrees)
    dx, dy = drop.x - wheeled.x, drop.y - wheeled.y
    across = start.fx * wheeled.fy - start.fy * wheeled.fx
    before = (dx * wheeled.fy - dy * wheeled.fx) / across if abs(across) > 0.01 else 0
    return before, (dx - before * start.fx) * wheeled.fx + (dy - before * start.fy) * wheeled.fy


def _wheeled(movers: Sequence[Element], degrees: float) -> Base:
    """The first element after a wheel on the spot."""
    return movers[0].base.turned(degrees, wheel_pivot([one.base for one in movers], degrees))
