"""Random changes to a set-up, such as a player might try. They cost far less than the solver's set-ups do."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations
from random import Random

from shapely import Polygon

from planner.dba import Battle
from planner.dba.deployment.appraisal import army_in
from planner.dba.deployment.candidates.grid import Grid, Squeeze
from planner.dba.deployment.candidates.placements import SECOND_LINE, Placement, Rank, SideView
from planner.dba.deployment.explain import lines_of
from rules.dba.armies.lists import Fielded, unmatched
from rules.dba.armies.troops import troops
from rules.dba.battle import changed
from rules.dba.board import TOLERANCE
from rules.dba.combat.contact import Spot, supports_from_behind
from rules.dba.deployment.referee import side_problems
from rules.dba.elements import edge_of, elements_of
from rules.dba.side import Place, Role

_FEWEST_CHANGES, _MOST_CHANGES, _MOST_TRIES = 2, 6, 40
_RESERVE_GAPS = (1.25, 1.5, 2)
_ANY_BEHIND = 0.25


@dataclass
class File:
    """Elements one behind another, or with a `place` a garrison or one of a landing party."""

    members: list[tuple[str, bool, bool]]  # the type's code, and whether it is the general and an ally
    along: float = 0
    ahead: float = 0
    place: Place | None = None


Files = list[File]


class Variations:
    """Legal set-ups that are a few changes away from one side's."""

    def __init__(self, battle: Battle, role: Role, random: Random) -> None:
        self._battle = battle.model_copy(update={role.enemy.value: None})
        edge, army, elements = edge_of(battle, role), army_in(battle, role), elements_of(battle, role)
        assert edge
        assert army
        self._army, self._random, self._troops = army, random, troops(battle.edition)
        self._view = view = SideView(self._battle, role, edge)
        self._grid = Grid(view, [], Squeeze.LINES)
        self._camp = Polygon(battle.side(role).camp).buffer(-TOLERANCE)
        self._start = [
            File([(one.troop.code, one.general, one.ally) for one in file], *view.spot_of(file[0])[:2])
            for line in lines_of(view, elements)
            for file in line.files
        ]
        self._start += [
            File([(one.troop.code, one.general, one.ally)], place=one.place) for one in elements if one.place
        ]
        self._changes: dict[Callable[[Files], None], float] = {
            self._swap_two: 4,
            self._reorder_the_line: 8,
            self._mirror: 2,
            self._shift: 1.5,
            self._detach_a_wing: 0.7,
            self._lengthen_the_line: 5,
            self._form_a_reserve: 0.8,
            self._deepen_a_file: 1.5,
            self._move_the_reserve: 0.7,
            self._take_another_option: 5,
            self._stand_back: 0.3,
            self._bring_back_the_detached: 0.7,
        }

    def another(self) -> Battle:
        """The table with this side alone on it."""
        for _ in range(_MOST_TRIES):
            elements = tuple(map(self._view.element, self._placements(self._changed())))
            battle = changed(self._battle, self._view.role, elements=elements)
            if not any(problem.level == "error" for problem in side_problems(battle)):
                return battle
        return self._battle

    def _changed(self) -> Files:
        files, wanted = self._start, self._random.randint(_FEWEST_CHANGES, _MOST_CHANGES)
        for change in self._random.choices(list(self._changes), list(self._changes.values()), k=_MOST_TRIES):
            change(tried := deepcopy(files))
            tried = [file for file in tried if file.members]
            if tried != files and self._fits(tried):
                files, wanted = tried, wanted - 1
                if not wanted:
                    break
        return files

    def _placements(self, files: Files) -> list[Placement]:
        placements = []
        for file in files:
            ahead = file.ahead
            for code, general, ally in file.members:
                troop, spot = self._troops[code], Spot(file.along, round(ahead, 4))
                depth = troop.depths(self._battle.scale)[0]
                placements.append(Placement(troop, general, Rank.FRONT, spot, depth, None, file.place, int(ally)))
                ahead -= depth
        return placements

    def _fits(self, files: Files) -> bool:
        """A quick test, which spares the referee most of the set-ups that he would refuse."""
        placements = self._placements(files)
        if any(one.general and one.place for one in placements):
            return False
        standing = [one for one in placements if not one.place]
        if any(_overlap(one, other) for one, other in combinations(standing, 2)):
            return False
        bases = ((one.troop, self._view.base(one.spot, one.depth)) for one in standing)
        return all(self._grid.room(troop).covers(base) and not self._camp.intersects(base) for troop, base in bases)

    def _swap_two(self, files: Files) -> None:
        one, other = (file.members for file in self._random.sample(files, 2))
        one[-1], other[-1] = other[-1], one[-1]

    def _reorder_the_line(self, files: Files) -> None:
        """A stretch of it is reversed, or its first few files go to its other end."""
        line = _front(files)
        first, last = sorted(self._random.choices(range(len(line) + 1), k=2))
        stretch, cut = line[first:last], self._random.randint(0, last - first)
        order = stretch[cut:] + stretch[:cut] if cut else stretch[::-1]
        for file, along in zip(order, [file.along for file in stretch], strict=True):
            file.along = along

    def _mirror(self, files: Files) -> None:
        for file in files:
            file.along = self._battle.size - file.along

    def _shift(self, files: Files) -> None:
        step = self._random.choice((-1, -0.5, 0.5, 1))
        for file in files:
            file.along += step

    def _detach_a_wing(self, files: Files) -> None:
        hand, step = self._random.choice((-1, 1)), self._random.choice((0.5, 1, 2))
        for file in _front(files)[::-hand][: self._random.randint(1, 3)]:
            file.along += hand * step

    def _lengthen_the_line(self, files: Files) -> None:
        """One from behind it, if there is any, comes in beside a file and pushes the rest outwards."""
        line = _front(files)
        behind = [file for file in files if not file.place and (file not in line or len(file.members) > 1)]
        self._into_the_line(files, self._random.choice(behind or line))

    def _bring_back_the_detached(self, files: Files) -> None:
        place = self._random.choice([file.place for file in files if file.place] or [Place.CAMP])
        for file in [file for file in files if file.place is place and place is not Place.FORT]:
            self._random.choice((self._into_the_line, self._into_reserve))(files, file)

    def _into_the_line(self, files: Files, source: File) -> None:
        line, hand = _front(files)[:: self._random.choice((-1, 1))], 1
        if line[0].along > line[-1].along:
            hand = -1
        at = self._random.choice((len(line) - 1, self._random.randrange(len(line))))
        files.append(File([source.members.pop()], line[at].along + hand, line[at].ahead))
        for file in line[at + 1 :]:
            file.along += hand

    def _form_a_reserve(self, files: Files) -> None:
        line = _front(files)
        self._into_reserve(files, self._random.choice((line[0], line[-1])))

    def _move_the_reserve(self, files: Files) -> None:
        line = _front(files)
        if reserve := [file for file in files if not file.place and file not in line]:
            self._into_reserve(files, self._random.choice(reserve))

    def _into_reserve(self, files: Files, source: File) -> None:
        screen = self._random.choice(_front(files))
        files.append(File([source.members.pop()], screen.along, screen.ahead - self._random.choice(_RESERVE_GAPS)))

    def _deepen_a_file(self, files: Files) -> None:
        """With an element that supports it, or now and then with any other."""
        line = _front(files)
        source = self._random.choice([line[0], line[-1], *(one for one in files if not one.place and one not in line)])
        troop, singles = self._troops[source.members[-1][0]], [one for one in line if len(one.members) == 1]
        supported = [one for one in singles if supports_from_behind(troop, self._troops[one.members[0][0]])]
        if supported or self._random.random() < _ANY_BEHIND:
            self._random.choice(supported or line).members.append(source.members.pop())

    def _stand_back(self, files: Files) -> None:
        step = self._random.choice((0.5, 1, 1.5))
        for file in files:
            file.ahead -= step

    def _take_another_option(self, files: Files) -> None:
        """For one element or for all of its type, if the list allows that."""
        slots = [(file.members, at) for file in files for at in range(len(file.members))]
        for _ in range(_MOST_TRIES):
            members, at = slot = self._random.choice(slots)
            old = code, general, ally = members[at]
            entries = [entry for way in self._army.variants for entry in way if entry.general == general]
            new = self._random.choice(self._random.choice(entries).deployable).code, general, ally
            alike = [(some, index) for some, index in slots if some[index] == old]
            chosen = self._random.choice(([slot], alike))
            for some, index in chosen:
                some[index] = new
            if new[0] != code and self._is_in_the_list(files):
                return
            for some, index in chosen:
                some[index] = old

    def _is_in_the_list(self, files: Files) -> bool:
        fielded = [Fielded(self._troops[code], *marks) for file in files for code, *marks in file.members]
        return any(not unmatched(way, fielded) for way in self._army.variants)


def _front(files: Files) -> Files:
    """From left to right."""
    standing = [file for file in files if not file.place]
    foremost = max(file.ahead for file in standing)
    return sorted((file for file in standing if file.ahead > foremost - SECOND_LINE), key=lambda file: file.along)


def _overlap(one: Placement, other: Placement) -> bool:
    is_in_file = abs(one.spot.along - other.spot.along) < 1 - TOLERANCE
    return is_in_file and TOLERANCE - other.depth < one.spot.ahead - other.spot.ahead < one.depth - TOLERANCE
