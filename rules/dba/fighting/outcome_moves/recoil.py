"""Recoiling: straight back, through friends or pushing them, and over anyone at all for elephants."""

from typing import NamedTuple

from rules.dba.armies.troops import Family, Troop
from rules.dba.features.kinds import BUAS
from rules.dba.fighting.events import Cause, Obstacle, PushedBack, Recoiled
from rules.dba.fighting.outcome_moves.aftermath import (
    Aftermath,
    Stop,
    elements_met,
    is_trapped,
    solid_ground_met,
    table_edge_met,
)
from rules.dba.play.bases import TOUCH, faces
from rules.dba.play.room import has_room
from rules.dba.play.state import Element, State

MOST_FOR_FOOT, MOST_FOR_MOUNTED = 0.5, 1.0
_STOP_MOUNTED = (Family.Pk, Family.Hd, Family.El)
_PASSED_BY_FOOT: dict[Family | None, tuple[Family, ...]] = {
    Family.Bd: (Family.Bd, Family.Sp),
    Family.Pk: (Family.Bd,),
    Family.Bw: (Family.Bd,),
}
_NEVER_PUSHED = (Family.El, Family.WWg)


class _Way(NamedTuple):
    """How a recoil would go. Each friend that is pushed comes with how soon it is met."""

    distance: float
    stopped_by: Obstacle | None = None
    through: tuple[Element, ...] = ()
    pushed: tuple[tuple[float, Element], ...] = ()

    @property
    def is_blocked(self) -> bool:
        return self.stopped_by is not None and self.distance <= TOUCH


def recoil_distance(element: Element, long: bool = False) -> float:
    """Mounted troops choose: a `long` recoil is 1 BW, and the other is their depth if that is less."""
    if not element.troop.mounted:
        return min(element.base.depth, MOST_FOR_FOOT)
    return MOST_FOR_MOUNTED if long else min(element.base.depth, MOST_FOR_MOUNTED)


def recoils_through(troop: Troop, friend: Troop) -> bool:
    if troop.mounted:
        return troop.family is not Family.El and friend.family not in _STOP_MOUNTED
    if troop.family is Family.Ps:
        return friend.family is not Family.Ps
    return friend.family in _PASSED_BY_FOOT.get(troop.family, ())


def can_recoil(state: State, element: Element) -> bool:
    """Whether an element in the open would survive a recoil."""
    trial = Aftermath(state)
    recoil(trial, element)
    return trial.now(element).place is None


def recoil(table: Aftermath, element: Element, long: bool = False) -> None:
    if is_trapped(table.state, element):
        table.destroy(element, Cause.TRAPPED)
        return
    distance = recoil_distance(element, long)
    if element.troop.family is Family.El:
        _trample(table, element, distance)
        return
    way = _way(table.state, element, distance)
    if way.is_blocked:
        table.destroy(element, Cause.CANNOT_RECOIL, way.stopped_by)
        return
    table.events.append(Recoiled(element, way.distance, way.stopped_by, way.through))
    pushed = [(run, friend) for run, friend in way.pushed if run < way.distance]
    for run, friend in pushed:
        if table.now(friend).place:
            continue
        if is_trapped(table.state, friend):
            table.destroy(friend, Cause.TRAPPED)
        else:
            table.events.append(PushedBack(friend, way.distance - run, element))
            table.move(friend, friend.base.advanced(run - way.distance))
    table.move(element, element.base.advanced(-way.distance))


def _way(state: State, element: Element, distance: float) -> _Way:
    distance, stopped_by = _ground_behind(state, element, distance)
    met = elements_met(state, element, -distance) if distance else []
    if met and (passing := _passing(state, element, met)):
        return passing
    pushed = []
    for run, other in met:
        if run >= distance:
            break
        room = 0.0
        if _is_in_file(element, other) and other.troop.family not in _NEVER_PUSHED:
            pushed.append((run, other))
            room = distance if is_trapped(state, other) else _room_behind(state, other, distance - run)
        if run + room < distance - 1e-9:
            distance, stopped_by = run + room, other
    return _Way(distance, stopped_by, pushed=tuple(pushed))


def _passing(state: State, element: Element, met: list[tuple[float, Element]]) -> _Way | None:
    """It passes the first friends that it meets, if it may and there is a clear space just behind them."""
    first = tuple(other for run, other in met if run <= met[0][0] + TOUCH)
    if not all(_is_in_file(element, other) and recoils_through(element.troop, other.troop) for other in first):
        return None
    base = element.base
    distance = max(-base.seen(corner)[1] for other in first for corner in other.base.corners)
    is_clear = all(other in first for _, other in elements_met(state, element, -distance))
    if is_clear and has_room(state, element, base.advanced(-distance)):
        return _Way(distance, through=first)
    return None


def _is_in_file(element: Element, other: Element) -> bool:
    return other.role is element.role and faces(element.base, other.base)


def _ground_behind(state: State, element: Element, distance: float) -> Stop:
    solid, edge = solid_ground_met(state, element, -distance), table_edge_met(state, element.base, -distance)
    return edge if edge[0] < solid[0] else solid


def _room_behind(state: State, pushed: Element, distance: float) -> float:
    """Those who are pushed neither pass nor push others."""
    return min(
        [_ground_behind(state, pushed, distance)[0], *(run for run, _ in elements_met(state, pushed, -distance))]
    )


def _trample(table: Aftermath, elephants: Element, distance: float) -> None:
    """Troops in a hamlet or edifice are not trampled, and so stop the recoil."""
    way = _Way(*_ground_behind(table.state, elephants, distance))
    behind = elements_met(table.state, elephants, -distance)
    for run, other in behind:
        if run < way.distance and table.state.ground.wholly_in(other.base, *BUAS):
            way = _Way(run, other)
    if way.is_blocked:
        table.destroy(elephants, Cause.CANNOT_RECOIL, way.stopped_by)
        return
    met = [other for run, other in behind if run < way.distance - TOUCH / 2]
    if not any(other.troop.family is Family.El for other in met):
        table.events.append(Recoiled(elephants, way.distance, way.stopped_by))
    for other in met:
        if not table.now(other).place:
            table.destroy(other, Cause.TRAMPLED, elephants)
        if other.troop.family is Family.El:
            table.destroy(elephants, Cause.COLLIDED, other)
            return
    table.move(elephants, elephants.base.advanced(-way.distance))
