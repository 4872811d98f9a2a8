"""What stands in the way of a move, and passing through friends."""

from collections.abc import Iterable, Iterator, Sequence

from rules.dba.moves.move import IllegalMoveError
from rules.dba.moves.way.tracks import Track
from rules.dba.play.bases import TOUCH, Base, base_at, faces, on_table, overlap
from rules.dba.play.paces import passes_through
from rules.dba.play.room import solids
from rules.dba.play.state import Element, State

# To cut a friend's corner is to miss the middle of his base, which is this share of its width and depth.
_MIDDLE = 0.6


def check_end(state: State, element: Element, end: Base, others: Sequence[Element]) -> None:
    if not on_table(end, state.ground.size):
        raise IllegalMoveError("table edge", f"{element.label} would leave the table", element)
    for other in others:
        if overlap(end, other.base):
            raise IllegalMoveError("blocked", f"{element.label} would end on top of {other.label}", element, other)
    for solid in solids(state):
        if solid.outline.overlaps(end):
            raise IllegalMoveError("blocked", f"{element.label} would end partly in {solid.label}", element)


def check_way(state: State, track: Track, others: Sequence[Element]) -> None:
    element = track.element
    for other, barrier in barriers(track, (one for one in others if track.hits(one.base))):
        if barrier is other.base or track.hits(barrier):
            raise IllegalMoveError(*_in_the_way(element, other), element, other)
    own = state.stronghold_of(element) if element.place else None
    for solid in solids(state):
        if solid is not own and track.enters(solid.outline):
            raise IllegalMoveError("blocked", f"{solid.label} is in the way of {element.label}", element)


def barriers(track: Track, others: Iterable[Element]) -> Iterator[tuple[Element, Base]]:
    """The elements that this one cannot pass, each with the ground that it must keep off."""
    for other in others:
        base = other.base
        if not _may_pass(track.element, track.start, other):
            yield other, base
        elif not _passes_in_file(track, base):
            front = base.at(0, -base.depth * (1 - _MIDDLE) / 2)
            yield other, base_at(*front, base.facing, base.depth * _MIDDLE, _MIDDLE)


def _may_pass(element: Element, start: Base, other: Element) -> bool:
    if other.role is not element.role or not passes_through(element.troop, other.troop):
        return False
    return faces(start, other.base) or faces(start, other.base, 180)


def _passes_in_file(track: Track, friend: Base) -> bool:
    """From partly in front of a friend to lined up behind him, or from lined up behind to lined up in front."""
    start, end = track.start, track.end
    (from_right, from_ahead), (to_right, to_ahead) = friend.seen((start.cx, start.cy)), friend.seen((end.cx, end.cy))
    if abs(to_right) > TOUCH or not (faces(end, friend) or faces(end, friend, 180)):
        return False
    if from_ahead > 0:
        return abs(from_right) < 1 - TOUCH and to_ahead < 0
    return abs(from_right) <= TOUCH and to_ahead > 0


def _in_the_way(element: Element, other: Element) -> tuple[str, str]:
    blocked = f"{other.label} is in the way of {element.label}"
    if other.role is not element.role:
        return "blocked", blocked
    if passes_through(element.troop, other.troop):
        rule = "to pass through, it must face the same or the opposite way, and end lined up behind or in front"
        return "passing through", f"{blocked}; {rule}, having started lined up if it comes from behind"
    return "passing through", f"{blocked}; only psiloi pass through friends, and mounted troops through psiloi"
