"""The free troops as lines of files, and what lies straight ahead of each file."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, inf

from planner.dba.simulation.player.footing import ground_ahead
from planner.dba.simulation.player.survey import Survey
from rules.dba.armies.troops import Family
from rules.dba.moves.move import Move, MoveKind
from rules.dba.play.bases import TOUCH, run_to_base
from rules.dba.play.state import Element


class File:
    """Elements one behind another, the `head` first."""

    __slots__ = ("elements", "enemy", "firm", "friend", "gap", "head", "in_line", "pace", "room")

    def __init__(self, elements: list[Element]) -> None:
        self.elements, self.head = elements, elements[0]
        self.pace = inf  # how far the ground lets it go by itself
        self.in_line = inf  # and as a part of a wider group
        self.firm = inf  # how far it can go before it is in bad going
        self.friend: Element | None = None  # the first that is in its way
        self.room = inf  # and how far off he is
        self.enemy: Element | None = None  # the first that it would meet
        self.gap = inf  # and how far off he is


Line = Sequence[File]


def groups_of(survey: Survey) -> Iterator[list[Element]]:
    """The groups of those who are free to move."""
    ranks, loose = survey.own, {one.id: one for one in survey.free}
    while loose:
        _, first = loose.popitem()
        group = [first]
        for one in group:
            for links in (ranks.left, ranks.right, ranks.rear, ranks.ahead):
                other = links.get(one.id)
                if other and other.id in loose and other.ally == one.ally and other.moves == one.moves:
                    group.append(loose.pop(other.id))
        yield group


def line_of(survey: Survey, group: list[Element]) -> Line:
    """A group's files from left to right."""
    line = _in_files(group)
    _look_at_the_ground(survey, line)
    _look_at_the_troops(survey, line, {one.id for one in group})
    return line


def members(line: Line) -> list[Element]:
    return [one for file in line for one in file.elements]


def advance(line: Line, distance: float, degrees: float = 0, onward: float = 0) -> Move:
    return Move(MoveKind.ADVANCE, tuple(one.id for one in members(line)), distance, degrees, onward=onward)


def _in_files(group: list[Element]) -> Line:
    if len(group) == 1:
        return [File(group)]
    origin = group[0].base
    files: dict[int, list[Element]] = {}
    for one in sorted(group, key=lambda one: -origin.seen(one.base.front)[1]):
        files.setdefault(round(origin.seen(one.base.front)[0]), []).append(one)
    return [File(files[aside]) for aside in sorted(files)]


def _look_at_the_ground(survey: Survey, line: Line) -> None:
    for file in line:
        for one in file.elements:
            pace, firm, dry = ground_ahead(survey.terrain, one.troop, one.base)
            file.pace, file.firm = min(file.pace, pace), min(file.firm, firm)
            file.in_line = min(file.in_line, pace, dry)
    if any(one.troop.family is not Family.Ps for file in line for one in file.elements):
        for file in line:
            file.in_line = min(file.in_line, file.firm)


def _look_at_the_troops(survey: Survey, line: Line, ids: set[int]) -> None:
    first = line[0].head.base
    x, y, fx, fy, width = first.x, first.y, first.fx, first.fy, len(line)
    for other in survey.standing:
        base = other.base
        aside = (base.cx - x) * fy - (base.cy - y) * fx
        reach = base.radius + 0.5
        if not -reach < aside < width - 1 + reach or other.id in ids:
            continue
        for file in line[max(ceil(aside - reach), 0) : floor(aside + reach) + 1]:
            head = file.head.base
            ahead = (base.cx - head.cx) * fx + (base.cy - head.cy) * fy
            if ahead > -TOUCH:
                run = run_to_base(head, fx, fy, base)
                if other.role is file.head.role:
                    if run < file.room:
                        file.friend, file.room = other, run
                elif run < file.gap:
                    file.enemy, file.gap = other, run
