"""The free troops as lines of files, and what lies straight ahead of each file."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from planner.dba.simulation.player.survey import Survey
from rules.dba.armies.troops import Family, Troop
from rules.dba.features.kinds import Going
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.way.going import DEEP_RIVER
from rules.dba.options.reach import SHORT, ground_allows
from rules.dba.play.bases import TOUCH, Base, run_to_base
from rules.dba.play.ground import Ground
from rules.dba.play.state import Element, State
from rules.dba.side import Role


class File:
    """Elements one behind another, the `head` first."""

    __slots__ = ("elements", "enemy", "firm", "gap", "head", "in_line", "pace", "room")

    def __init__(self, elements: list[Element]) -> None:
        self.elements, self.head = elements, elements[0]
        self.pace = inf  # how far the ground lets it go by itself
        self.in_line = inf  # and as a part of a wider group
        self.firm = inf  # how far it can go before it is in bad going
        self.room = inf  # how far friends let it go
        self.enemy: Element | None = None  # the first that it would meet
        self.gap = inf  # and how far off he is


Line = Sequence[File]


def lines_of(survey: Survey) -> Iterator[Line]:
    """Each group of free elements, with its files from left to right."""
    ranks, loose = survey.own, {one.id: one for one in survey.free}
    while loose:
        _, first = loose.popitem()
        group = [first]
        for one in group:
            for links in (ranks.left, ranks.right, ranks.rear, ranks.ahead):
                other = links.get(one.id)
                if other and other.id in loose and other.ally == one.ally and other.moves == one.moves:
                    group.append(loose.pop(other.id))
        line = _in_files(group)
        _look_at_the_ground(survey.state, line)
        _look_at_the_troops(survey, line, {one.id for one in group})
        yield line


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


def _look_at_the_ground(state: State, line: Line) -> None:
    for file in line:
        for one in file.elements:
            pace, firm, dry = _ground_ahead(state.ground, state.plough_rough, state.river_class, one.troop, one.base)
            file.pace, file.firm = min(file.pace, pace), min(file.firm, firm)
            file.in_line = min(file.in_line, pace, dry)
    if any(one.troop.family is not Family.Ps for file in line for one in file.elements):
        for file in line:
            file.in_line = min(file.in_line, file.firm)


@lru_cache(4096)
def _ground_ahead(
    ground: Ground, plough_rough: bool, river_class: int | None, troop: Troop, base: Base
) -> tuple[float, float, float]:
    """How far an element may go straight ahead, and how far it is to bad going and to a river that stops a line."""
    state = State(ground, (), plough_rough=plough_rough, river_class=river_class)
    pace = ground_allows(state, [Element(0, Role.DEFENDER, 0, troop, base)])
    bad = [area for area, going in ground.slow_going(troop, plough_rough) if going is Going.BAD]
    deep = ground.rivers if (river_class or 0) >= DEEP_RIVER else ()
    runs = [inf, inf]
    for index, areas in enumerate((bad, deep)):
        for area in areas:
            if area.outline.near(base.x, base.y, pace + 2):
                is_in = area.outline.overlaps(base)
                run = 0 if is_in else area.outline.run_to(base, base.fx, base.fy, pace + SHORT)
                runs[index] = min(runs[index], max(run - SHORT, 0))
    return pace, runs[0], runs[1]


def _look_at_the_troops(survey: Survey, line: Line, ids: set[int]) -> None:
    first = line[0].head.base
    x, y, fx, fy, width = first.x, first.y, first.fx, first.fy, len(line)
    for other in (*survey.own.elements, *survey.enemy.elements):
        base = other.base
        aside = (base.cx - x) * fy - (base.cy - y) * fx
        reach = base.radius + 0.5
        if not -reach < aside < width - 1 + reach or other.id in ids:
            continue
        for index, file in enumerate(line):
            head = file.head.base
            if abs(aside - index) < reach and (base.cx - head.cx) * fx + (base.cy - head.cy) * fy > -TOUCH:
                run = run_to_base(head, fx, fy, base)
                if other.role is file.head.role:
                    file.room = min(file.room, run)
                elif run < file.gap:
                    file.enemy, file.gap = other, run
