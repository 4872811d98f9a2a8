"""Moves that bring a straggler back into a line."""

from collections.abc import Iterator, Sequence

from planner.dba.simulation.player.lines import Line, members
from planner.dba.simulation.player.room import going_to
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.board import TOLERANCE
from rules.dba.features.kinds import Going
from rules.dba.play.bases import base_at, corner_travel
from rules.dba.play.state import Element

_REJOINS = 0.05
_MOST_GROUND_GIVEN = 1.1  # in BW, to get back into line


def regrouping(survey: Survey, lines: Sequence[Line]) -> Iterator[Intent]:
    if survey.desperate:
        return
    for line in lines:
        head = line[0].head
        if len(members(line)) == 1 and not head.moves and not survey.is_overlapping(head):
            yield from _rejoining(survey, head, lines)


def _rejoining(survey: Survey, one: Element, lines: Sequence[Line]) -> Iterator[Intent]:
    """A lone element goes to the end of a line that has the enemy before it."""
    reach = survey.footing(one).reach
    for line in lines:
        for end, aside in ((line[0], -1), (line[-1], 1)):
            friend = end.head
            if friend is one or not end.enemy or friend.ally != one.ally or survey.footing(friend).going is Going.BAD:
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
