"""What a player means when he drops elements somewhere: a move, a correction of his last move, or a landing."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from rules.dba.bounds.history import History
from rules.dba.moves.formations import wheel_pivot
from rules.dba.moves.move import Move, MoveKind, Pose, Ruling
from rules.dba.moves.places import inwards
from rules.dba.moves.referee import judge
from rules.dba.options.contact_moves import single_move
from rules.dba.options.snapping import NO_TURN, SNAP_DISTANCE, dropped, ends_near
from rules.dba.play.bases import TOUCH, Base, Segment, base_at, corner_travel, overlap, turn_between
from rules.dba.play.outlines import nearest_on
from rules.dba.play.state import Element, Phase, State
from rules.dba.play.touching import Face, facing_edge
from rules.dba.side import Place

Ids = tuple[int, ...]

#: A drag cannot stand for these, so a drag after one of them is a new move.
_NEVER_CORRECTED = (MoveKind.COLUMN, MoveKind.DISMOUNT, MoveKind.GATES)
_NEAR_AN_EDGE = 0.5
_LEAST_WHEEL = 0.5  # in degrees
_INLAND = 6  # BW from the shore, from where a landing party is backed up to the water


class Drop(NamedTuple):
    """The ruling on a drop. If it `corrects` the last move, it is judged on the table before that move."""

    ruling: Ruling
    corrects: bool = False


def pose_of(base: Base) -> Pose:
    return base.x, base.y, base.facing


def is_correctable(history: History, ids: Ids) -> bool:
    """Whether the last action was a move of just these elements, which a further drag would change."""
    last = history.actions[-1] if history.actions else None
    return isinstance(last, Move) and last.kind not in _NEVER_CORRECTED and set(last.elements) == set(ids)


def is_put_back(history: History, ids: Ids, bases: Sequence[Base]) -> bool:
    """Whether the elements that have just moved are dropped where they came from."""
    if not is_correctable(history, ids):
        return False
    was, now = history.undone().state.elements[ids[0]], history.state.elements[ids[0]]
    back = corner_travel(was.base, bases[0])
    return not was.place and back <= SNAP_DISTANCE / 2 and back < corner_travel(now.base, bases[0])


def judge_drop(history: History, ids: Ids, bases: Sequence[Base]) -> Drop:
    """Going somewhere and turning there take two drags, but are one move. So a correction is tried first, and then a
    further move, which light horse and some others may make."""
    if not is_correctable(history, ids):
        return Drop(_ruling(history.state, ids, bases))
    correction = _ruling(history.undone().state, ids, bases)
    if not correction.legal and (further := _ruling(history.state, ids, bases)).legal:
        return Drop(further)
    return Drop(correction, corrects=True)


def drawn_up(state: State, party: Sequence[Element], near: tuple[float, float], in_column: bool) -> list[Base]:
    """A landing party with its back to the shore that is nearest a point: from left to right, or from head to tail."""
    shore = _shore(state, near)
    if in_column:
        aheads = [sum(one.base.depth for one in party[index:]) for index in range(len(party))]
        fronts = [shore.at(0, ahead) for ahead in aheads]
    else:
        deepest = max(one.base.depth for one in party)
        fronts = [shore.at(index - (len(party) - 1) / 2, deepest) for index in range(len(party))]
    return [base_at(*front, shore.facing, one.base.depth) for front, one in zip(fronts, party, strict=True)]


def _ruling(state: State, ids: Ids, bases: Sequence[Base]) -> Ruling:
    if state.phase is Phase.LANDING and state.elements[ids[0]].place is Place.LANDING:
        return judge(state, Move(MoveKind.LAND, ids, landing=tuple(map(pose_of, _at_the_water(state, bases)))))
    start = state.elements[ids[0]].base
    if len(ids) > 1 and _LEAST_WHEEL < abs(turn_between(start.facing, bases[0].facing)) <= NO_TURN:
        wheel = _slight_wheel(state, ids, bases[0])
        if ends_near([state.elements[index] for index in ids], wheel, bases[0]):
            return judge(state, wheel)
    ruling = dropped(state, ids, pose_of(bases[0]))
    if ruling.legal or len(ids) > 1:
        return ruling
    attacks = [judge(state, move) for move in _turned_on_an_enemy(state, state.elements[ids[0]], bases[0])]
    return next((attack for attack in attacks if attack.legal), attacks[0] if attacks else ruling)


def _slight_wheel(state: State, ids: Ids, drop: Base) -> Move:
    """Snapping would take it for a move straight ahead, though it shifts the far end of a long line noticeably."""
    starts = [state.elements[index].base for index in ids]
    turn = turn_between(starts[0].facing, drop.facing)
    wheeled = starts[0].turned(turn, wheel_pivot(starts, turn))
    ahead = wheeled.seen(drop.front)[1]
    return Move(MoveKind.ADVANCE, ids, ahead if ahead > TOUCH else 0, turn)


def _turned_on_an_enemy(state: State, element: Element, drop: Base) -> Iterator[Move]:
    """An element that is pushed into an enemy's edge attacks that edge, whichever way it was facing."""
    hit = [one.base for one in state.standing(element.role.enemy) if overlap(one.base, drop)]
    places = [facing_edge(base, face, drop.depth) for base in hit for face in Face]
    for away, place in sorted((dist((one.cx, one.cy), (drop.cx, drop.cy)), one) for one in places):
        if away <= _NEAR_AN_EDGE:
            yield single_move(element, place)


def _shore(state: State, near: tuple[float, float]) -> Base:
    """The nearest point of a shore, facing inland. A waterway's other sides lie along the table's edges."""
    size = state.ground.size
    spots = []
    for water in state.ground.waterways:
        for side in water.outline.sides:
            point = nearest_on(side, near)
            spot = base_at(*point, inwards(water.outline, _middle(side)) + 180, 0)
            if all(0 < each < size for each in base_at(*_middle(side), spot.facing, 0).at(0, SNAP_DISTANCE)):
                spots.append(spot)
    return min(spots, key=lambda spot: dist(spot.front, near), default=base_at(*near, 0, 0))


def _middle(side: Segment) -> tuple[float, float]:
    return (side[0][0] + side[1][0]) / 2, (side[0][1] + side[1][1]) / 2


def _at_the_water(state: State, bases: Sequence[Base]) -> Sequence[Base]:
    """The party moved squarely to the shore, until one of its elements touches the water."""
    middle = sum(one.cx for one in bases) / len(bases), sum(one.cy for one in bases) / len(bases)
    shore = _shore(state, middle)
    out = _INLAND - shore.seen(middle)[1]
    inland = [one.shifted(shore.fx * out, shore.fy * out) for one in bases]
    waters = [water.outline for water in state.ground.waterways]
    runs = [water.run_to(one, -shore.fx, -shore.fy, 2 * _INLAND) for water in waters for one in inland]
    run = min(runs, default=2 * _INLAND)
    return [one.shifted(-shore.fx * run, -shore.fy * run) for one in inland] if run < 2 * _INLAND else bases
