"""Moves that take an element out of harm's way: back into a line, or out of a stronger enemy's reach."""

from collections.abc import Iterator, Sequence

from planner.dba.simulation.player.lines import File, Line, advance
from planner.dba.simulation.player.room import going_to
from planner.dba.simulation.player.support import is_overlapping
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.board import TOLERANCE
from rules.dba.features.kinds import Going
from rules.dba.play.bases import base_at, corner_travel

_REJOINS = 0.04
_MOST_GROUND_GIVEN = 1.1  # in BW, to get back into line
_IN_DANGER = -0.1
_ESCAPES = 0.5  # the share of a bad fight that is saved by avoiding it for one bound


def regrouping(survey: Survey, lines: Sequence[Line]) -> Iterator[Intent]:
    if survey.desperate:
        return
    for line in lines:
        file = line[0]
        if len(line) == len(file.elements) == 1 and not file.head.moves and not is_overlapping(survey, file.head):
            yield from _rejoining(survey, file, lines)
            yield from _retiring(survey, file)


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
                spot = base_at(*friend.base.at(aside, 0), friend.base.facing, one.base.depth)
                travel = corner_travel(one.base, spot)
                if TOLERANCE < travel <= reach:
                    yield Intent(_REJOINS - travel / 1000, [one], going_to(survey, one, spot), beside=[friend])


def _retiring(survey: Survey, file: File) -> Iterator[Intent]:
    one, enemy = file.head, file.enemy
    if enemy and enemy.id not in survey.opponent and survey.patient:
        ours, his = survey.footing(one).reach, survey.footing(enemy).reach
        if file.gap <= his < file.gap + ours and (danger := survey.defence(one, enemy)) < _IN_DANGER:
            yield Intent(-_ESCAPES * danger, [one], [advance([file], -ours)])
