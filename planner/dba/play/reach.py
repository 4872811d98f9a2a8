"""The ground that an element or a group can reach in one move, found by asking the referee."""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin

from shapely import MultiPoint, union_all
from shapely.geometry.base import BaseGeometry

from rules.dba.features.kinds import Going
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.referee import judge
from rules.dba.options.contact_moves import single_move
from rules.dba.options.reach import furthest_ahead, furthest_along_road
from rules.dba.play.bases import Base
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State

_RAY_DEGREES, _STEP, _WHEEL_DEGREES, _WIDEST_WHEEL = 10, 0.25, 3, 90
_SMOOTHING = 0.2


def reach(state: State, ids: tuple[int, ...]) -> BaseGeometry:
    """One element may go any way, and is tried without turning. A group goes ahead, wheels or follows its road.

    The state is in the moves of their side. What the move would cost is not asked.
    """
    state = state._replace(pips=None)
    movers = [state.elements[index] for index in ids]
    if any(one.place for one in movers):
        return union_all([])
    ways = [*(_rays(state, movers[0]) if len(movers) == 1 else _wheels(state, movers))]
    for ruling in filter(None, (furthest_ahead(state, ids), furthest_along_road(state, ids))):
        ways += [(one.base, ruling.after.elements[one.id].base) for one in movers]
    swept = union_all([MultiPoint([*start.corners, *end.corners]).convex_hull for start, end in ways])
    return swept.buffer(_SMOOTHING, join_style="mitre").buffer(-_SMOOTHING, join_style="mitre")


def _rays(state: State, element: Element) -> Iterator[tuple[Base, Base]]:
    start, steps = element.base, round(allowance(element.troop, Going.GOOD) / _STEP)
    for turn in range(0, 360, _RAY_DEGREES):
        angle = radians(start.facing + turn)
        for step in range(steps, 0, -1):
            end = start.shifted(sin(angle) * step * _STEP, cos(angle) * step * _STEP)
            if judge(state, single_move(element, end)).legal:
                yield start, end
                break


def _wheels(state: State, movers: Sequence[Element]) -> Iterator[tuple[Base, Base]]:
    ids = tuple(one.id for one in movers)
    for hand in (-1, 1):
        bases = [one.base for one in movers]
        for degrees in range(_WHEEL_DEGREES, _WIDEST_WHEEL + 1, _WHEEL_DEGREES):
            ruling = judge(state, Move(MoveKind.ADVANCE, ids, degrees=hand * degrees))
            if not ruling.legal:
                break
            ends = [ruling.after.elements[index].base for index in ids]
            yield from zip(bases, ends, strict=True)
            bases = ends
