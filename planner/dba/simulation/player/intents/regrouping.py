"""Moves that take an element out of harm's way: back into a line, or out of a stronger enemy's reach."""

from collections.abc import Iterator, Sequence

from planner.dba.simulation.player.intents.attacks import cost_of_leaving
from planner.dba.simulation.player.lines import File, Line, advance
from planner.dba.simulation.player.odds import shot
from planner.dba.simulation.player.room import going_to
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.board import TOLERANCE
from rules.dba.features.kinds import Going
from rules.dba.play.bases import base_at, corner_travel
from rules.dba.play.state import Element

_GOOD_SHOT = 0.1
_REJOINS = 0.05
_MOST_GROUND_GIVEN = 1.1  # in BW, to get back into line
_IN_DANGER = 0.12
_ESCAPES = 0.7  # the share of a bad fight that is saved by avoiding it for one bound


def regrouping(survey: Survey, lines: Sequence[Line]) -> Iterator[Intent]:
    if survey.desperate:
        return
    for line in lines:
        for file in line:
            if len(file.elements) == 1 and not file.head.moves and not survey.is_overlapping(file.head):
                yield from _retiring(survey, file)
                if len(line) == 1:
                    yield from _rejoining(survey, file, lines)


def _rejoining(survey: Survey, file: File, lines: Sequence[Line]) -> Iterator[Intent]:
    """A lone element goes to the end of a line that has the enemy before it."""
    one, reach = file.head, survey.footing(file.head).reach
    for line in lines:
        for end, aside in ((line[0], -1), (line[-1], 1)):
            friend = end.head
            if end is file or not end.enemy or friend.ally != one.ally or survey.footing(friend).going is Going.BAD:
                continue
            right, ahead = friend.base.seen(one.base.front)
            if abs(right - aside) <= reach and -reach <= ahead <= _MOST_GROUND_GIVEN:
                if ahead > TOLERANCE and _is_at_a_river(survey, one, friend):
                    continue
                spot = base_at(*friend.base.at(aside, 0), friend.base.facing, one.base.depth)
                travel = corner_travel(one.base, spot)
                if TOLERANCE < travel <= reach and (value := _REJOINS - survey.more_peril(one, spot.front)) > 0:
                    yield Intent(value - travel / 1000, [one], going_to(survey, one, spot), beside=[friend])


def _is_at_a_river(survey: Survey, *elements: Element) -> bool:
    """To go back to a friend there would undo the crossing, bound after bound."""
    return any(river.outline.within(one.base, 0.5) for river in survey.state.ground.rivers for one in elements)


def _retiring(survey: Survey, file: File) -> Iterator[Intent]:
    """An element goes straight back for its whole move, which it may do even from a threat zone."""
    one, reach = file.head, survey.footing(file.head).reach
    if survey.peril_of(one) <= _IN_DANGER + survey.boldness:
        return
    if file.enemy and shot(survey.fighter(one), survey.fighter(file.enemy)) > _GOOD_SHOT:
        return
    saved = -survey.more_peril(one, one.base.at(0, -reach), True) - cost_of_leaving(survey, one)
    if saved > _IN_DANGER + survey.boldness:
        yield Intent(_ESCAPES * saved, [one], [advance([file], -reach)])
