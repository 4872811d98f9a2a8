"""Dropping elements with no rules applied. They still snap into line, so that groups and contacts are exact."""

from collections.abc import Iterator, Sequence

from planner.dba.play.drops import Ids, pose_of
from rules.dba.bounds.actions import FreePlace, PlaceFreely
from rules.dba.bounds.sequence import act
from rules.dba.moves.places import against
from rules.dba.options.snapping import lined_up_places
from rules.dba.play.bases import Base, turn_between
from rules.dba.play.state import State
from rules.dba.side import Place

_DIGITS = 5


def placed(state: State, ids: Ids, bases: Sequence[Base]) -> PlaceFreely:
    """The first snapped placement that can be, or else the drop just as it is."""
    possible = (action for action in _snapped(state, ids, bases) if act(state, action).legal)
    return next(possible, _placing(ids, bases))


def _snapped(state: State, ids: Ids, bases: Sequence[Base]) -> Iterator[PlaceFreely]:
    if len(ids) == 1:
        for held in state.strongholds():
            (drop,), element = bases, state.elements[ids[0]]
            may_enter = held.place is not Place.CAMP or held.owner is element.role
            if may_enter and held.outline.contains((drop.cx, drop.cy)):
                yield PlaceFreely((FreePlace(element.id, place=held.place),))
            if held.outline.overlaps(drop):
                yield _placing(ids, [against(held, held.outline.nearest(drop.at(0, -drop.depth)), drop.depth)])
    without = state.with_elements(*(state.elements[index]._replace(place=Place.LOST) for index in ids))
    for index, drop in zip(ids, bases, strict=True):
        for place in lined_up_places(without, state.elements[index], drop):
            turn = turn_between(drop.facing, place.facing)
            yield _placing(
                ids, [one.turned(turn, drop.front).shifted(place.x - drop.x, place.y - drop.y) for one in bases]
            )


def _placing(ids: Ids, bases: Sequence[Base]) -> PlaceFreely:
    poses = [(round(x, _DIGITS), round(y, _DIGITS), round(facing, _DIGITS)) for x, y, facing in map(pose_of, bases)]
    return PlaceFreely(tuple(FreePlace(index, pose) for index, pose in zip(ids, poses, strict=True)))
