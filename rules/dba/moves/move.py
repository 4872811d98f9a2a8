"""A move as plain data, and the referee's ruling on it."""

from enum import StrEnum
from typing import NamedTuple

from rules.dba.play.state import Element, State
from rules.problems import Level, Problem

#: The middle of a front edge, and the facing.
Pose = tuple[float, float, float]


class MoveKind(StrEnum):
    #: An element or group goes `distance` ahead, wheels `degrees` to the right, and goes `onward`. Any may be 0.
    #: A negative `degrees` is to the left, and one element goes straight back by a negative `distance`.
    ADVANCE = "advance"
    #: One element goes `to` any place and facing. This is also how it leaves a camp, city or fort.
    SINGLE = "single"
    #: A group shifts `distance` to the right, or to the left if that is negative, and then goes `onward`.
    SHUFFLE = "shuffle"
    #: The first of a group goes `distance` ahead, and the others fall in behind it.
    COLUMN = "column"
    #: An element or column follows its road for `distance`. One element turns about first if that is negative.
    ROAD = "road"
    DISMOUNT = "dismount"
    #: One element goes into the camp, city or fort that is nearest `to` a point.
    ENTER = "enter"
    #: An element or column at one gate of a city comes out at the other.
    GATES = "gates"
    #: The landing party arrives, each element at its pose in `landing`.
    LAND = "land"


class Move(NamedTuple):
    kind: MoveKind
    elements: tuple[int, ...]  # their ids
    distance: float = 0.0
    degrees: float = 0.0
    to: Pose | None = None
    onward: float = 0.0
    #: The enemy's choice, if the mover meets his front and cannot conform: whether he does so instead.
    conforms: bool = True
    landing: tuple[Pose, ...] = ()


class Charge(NamedTuple):
    """One part of a move's price. Logic asks for the `rule`."""

    pips: int
    rule: str
    reason: str


class Ruling(NamedTuple):
    """What the referee says of a move. If it is not legal, `after` is the state as it was."""

    move: Move
    after: State
    legal: bool
    problems: tuple[Problem, ...] = ()
    charges: tuple[Charge, ...] = ()
    distance: float = 0.0  # that of the element that goes furthest, without conforming
    contacts: tuple[int, ...] = ()  # the enemies that it attacks
    conformed: tuple[int, ...] = ()  # the elements, of either side, that then shifted to line up
    enters_river: bool = False  # Until its class is rolled, a river is judged as paltry.

    @property
    def pips(self) -> int:
        return sum(charge.pips for charge in self.charges)


class IllegalMoveError(Exception):
    """Ends the judging of a move at the first rule that it breaks. The referee turns it into a ruling."""

    def __init__(self, rule: str, message: str, *elements: Element) -> None:
        self.rule, self.message, self.elements = rule, message, elements

    @property
    def problem(self) -> Problem:
        return _problem("error", self.rule, self.message, self.elements)


def warning(rule: str, message: str, *elements: Element) -> Problem:
    return _problem("warning", rule, message, elements)


def _problem(level: Level, rule: str, message: str, elements: tuple[Element, ...]) -> Problem:
    return Problem(level=level, rule=rule, message=message, parts=tuple(one.part for one in elements))
