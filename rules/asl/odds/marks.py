"""Which shots an enemy location may take with the markers that it has, and how each shot marks it (A8, A9.2)."""

from collections.abc import Iterator
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from rules.asl.fire import fire_table
from rules.asl.fire.firepower import FireGroup, Gun, Part
from rules.asl.units import State


class Mark(IntEnum):
    UNMARKED = 0
    FIRST = 1
    FINAL = 2
    LANE = 3  # an MG that holds a fire lane, and so fires no more in the Movement Phase (A9.22)


#: The mark of each part of a fire group.
Marks = tuple[Mark, ...]
_MARKS = {None: Mark.UNMARKED, State.FIRST_FIRED: Mark.FIRST, State.FINAL_FIRED: Mark.FINAL}


class Phase(IntEnum):
    MOVEMENT = auto()
    FINAL_FIRE = auto()
    PREP_FIRE = auto()


class Fire(StrEnum):
    """The kinds of attack."""

    FIRST = "First Fire"
    SUBSEQUENT = "Subsequent First Fire"
    PROTECTIVE = "Final Protective Fire"
    FINAL = "Final Fire"
    PREP = "Prep Fire"
    RESIDUAL = "residual fire"
    LANE = "fire lane"
    MINES = "mines"


RULES = {
    Fire.FIRST: "A8.1",
    Fire.SUBSEQUENT: "A8.3",
    Fire.PROTECTIVE: "A8.31",
    Fire.FINAL: "A8.4",
    Fire.PREP: "A3.2",
    Fire.RESIDUAL: "A8.2",
    Fire.LANE: "A9.22",
    Fire.MINES: "B28.41",
}


class Volley(NamedTuple):
    """A shot that a location may take: the parts that fire, and their guns that fire in full and at half."""

    kind: Fire
    parts: tuple[Part, ...]
    full: tuple[Gun, ...]
    half: tuple[Gun, ...]

    def firepower(self, range_hexes: int) -> float:
        """Before point blank, and before what the target's move or its concealment takes off."""
        full, half = (sum(gun.strength(range_hexes) for gun in guns) for guns in (self.full, self.half))
        return full + half * fire_table.HALF


def given_marks(group: FireGroup, lane: int | None = None) -> Marks:
    """The marks that the position gives. With a fire lane of that firepower, the MG that fits it best holds it."""
    marks = [_MARKS[part.mark] for part in group.parts]
    guns = {index: part.guns[0].firepower for index, part in enumerate(group.parts) if part.is_weapon}
    if lane and guns:
        marks[min(guns, key=lambda index: (guns[index] <= lane, abs(guns[index] - lane)))] = Mark.LANE
    return tuple(marks)


def volleys(group: FireGroup, marks: Marks, phase: Phase, range_hexes: int, nearest: bool) -> Iterator[Volley]:
    """The shots to choose from at one chance to fire. `nearest` says that he sees no other unit that is nearer."""
    adjacent = range_hexes <= 1

    def volley(kind: Fire, *halved: Mark) -> Volley:
        parts, full, half = [], list[Gun](), list[Gun]()
        for part, mark in zip(group.parts, marks, strict=True):
            if mark is Mark.UNMARKED:
                guns = [gun for gun in part.guns if gun.reaches(range_hexes)]
                full += guns
            else:
                guns = [gun for gun in part.guns if mark in halved and gun.within_normal_range(range_hexes)]
                half += guns
            if guns:
                parts.append(part)
        return Volley(kind, tuple(parts), tuple(full), tuple(half))

    if phase is Phase.PREP_FIRE:
        yield volley(Fire.PREP)
    elif phase is Phase.FINAL_FIRE:
        yield volley(Fire.FINAL, Mark.FIRST, Mark.LANE) if adjacent else volley(Fire.FINAL)
    else:
        yield volley(Fire.FIRST)
        if nearest and (subsequent := volley(Fire.SUBSEQUENT, Mark.FIRST)).half:
            yield subsequent
        if adjacent and Mark.FINAL in marks:
            yield volley(Fire.PROTECTIVE, Mark.FIRST, Mark.FINAL)


def after_first_fire(group: FireGroup, marks: Marks, range_hexes: int, coloured_die: int) -> Marks:
    """What has fired is marked, unless it keeps its rate of fire."""
    return tuple(
        Mark.FIRST
        if mark is Mark.UNMARKED and coloured_die > part.rof and any(gun.reaches(range_hexes) for gun in part.guns)
        else mark
        for part, mark in zip(group.parts, marks, strict=True)
    )


def all_final(marks: Marks) -> Marks:
    return tuple(mark if mark is Mark.LANE else Mark.FINAL for mark in marks)
