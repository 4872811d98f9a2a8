"""A line goes straight into the enemy's front."""

from collections.abc import Iterator

from planner.dba.simulation.player.intents.attacks import AFTERWARDS, fight_worth
from planner.dba.simulation.player.lines import Line, advance, members
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.board import TOLERANCE
from rules.dba.moves.attacks import may_attack
from rules.dba.play.bases import TOUCH
from rules.dba.play.state import Element

_IN_LINE = 0.02  # for each element that goes in with its line
_FACES_US = -0.3  # the cosine of the widest angle at which two fronts are opposed


def charges(survey: Survey, line: Line) -> Iterator[Intent]:
    """A line, or the stretch of it that fares best, goes straight into the enemy's front."""
    if len(line) == 1 and len(line[0].elements) == 1:
        return
    done = 0
    for index, file in enumerate(line):
        enemy, head = file.enemy, file.head
        if index < done or not enemy or head.moves or not TOUCH < file.gap <= min(file.pace, file.room) + TOLERANCE:
            continue
        if enemy.id in survey.opponent or not may_attack(head):
            continue
        if head.base.fx * enemy.base.fx + head.base.fy * enemy.base.fy > _FACES_US:
            continue
        first, last = _going_with(line, index)
        value, first, last = _best_stretch(survey, line, index, first, last)
        if value > 0:
            done, stretch = last + 1, line[first : last + 1]
            yield Intent(value, members(stretch), [advance(stretch, file.gap)], attacks=True)


def _going_with(line: Line, index: int) -> tuple[int, int]:
    """The first and last of the files that can go as far as this one must."""
    distance = line[index].gap - TOLERANCE

    def can_go(at: int) -> bool:
        file = line[at]
        meets_nobody = file.gap > distance + 1
        return min(file.in_line, file.room, file.gap) >= distance and (meets_nobody or may_attack(file.head))

    first = last = index
    if can_go(index):
        while first > 0 and can_go(first - 1):
            first -= 1
        while last < len(line) - 1 and can_go(last + 1):
            last += 1
    return first, last


def _best_stretch(survey: Survey, line: Line, index: int, first: int, last: int) -> tuple[float, int, int]:
    """Files are left off each end for as long as that does good. The one at `index` makes the contact."""
    opposite = _opposite(survey, line, index)
    origin = line[index].head.base
    level = {at for at in range(first, last + 1) if abs(origin.seen(line[at].head.base.front)[1]) <= TOUCH}
    fights = {at: survey.meeting(line[at].head, opposite[at]) for at in level if at in opposite}
    attacked, distance = [one.id for one in opposite.values()], line[index].gap
    heads = {at: line[at].head for at in range(first, last + 1)}
    perils = {at: survey.more_peril(one, one.base.at(0, distance), attacked=attacked) for at, one in heads.items()}

    def worth(start: int, end: int) -> float:
        total = 0.0
        for at in range(start, end + 1):
            total += _IN_LINE - AFTERWARDS * perils[at]
            if at in fights:
                ours = [start <= side <= end and side in level for side in (at - 1, at + 1)]
                flanks = list(zip(ours, (at - 1 in opposite, at + 1 in opposite), strict=True))
                total += fight_worth(survey, *fights[at], flanks.count((False, True)), flanks.count((True, False)))
        return total

    best = worth(first, last)
    while first < index and (value := worth(first + 1, last)) > best:
        best, first = value, first + 1
    while last > index and (value := worth(first, last - 1)) > best:
        best, last = value, last - 1
    return best, first, last


def _opposite(survey: Survey, line: Line, index: int) -> dict[int, Element]:
    """The free enemy who will stand opposite each file, and one beyond each end, once the lines have conformed."""
    found = {}
    for step, links in ((-1, survey.enemy.right), (1, survey.enemy.left)):
        at, enemy = index, line[index].enemy
        while enemy and enemy.id not in survey.opponent and -1 <= at <= len(line):
            found[at] = enemy
            at, enemy = at + step, links.get(enemy.id)
    return found
