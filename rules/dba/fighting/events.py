"""What happens in a shot or a close combat, as plain facts. Each element is given as it was at that moment."""

from enum import Enum, auto
from typing import NamedTuple

from rules.dba.board import Edge
from rules.dba.combat.dice import Dice
from rules.dba.combat.outcomes import CombatResult
from rules.dba.fighting.fight import Fight
from rules.dba.play.ground import Area, Stronghold
from rules.dba.play.state import Element

#: What stops an element. `Edge` is an edge of the table.
Obstacle = Element | Stronghold | Area | Edge


class Cause(Enum):
    """Why an element is destroyed."""

    COMBAT = auto()  # the table of results says so
    TRAPPED = auto()  # it had to give way with an enemy front on its flank or rear
    HEAD_OF_COLUMN = auto()  # the head of its column died while it had an enemy front on its flank or rear
    CANNOT_RECOIL = auto()
    CANNOT_FLEE = auto()
    TRAMPLED = auto()  # by elephants that recoil, or by elephants or scythed chariots that flee
    COLLIDED = auto()  # the fate of those elephants or chariots themselves
    DROWNED = auto()
    LEFT_THE_TABLE = auto()
    CITY_FELL = auto()  # denizens, when their garrison is destroyed in an assault


class Fought(NamedTuple):
    fight: Fight
    dice: Dice
    totals: tuple[int, int]
    results: tuple[CombatResult, CombatResult]


class Destroyed(NamedTuple):
    element: Element
    cause: Cause
    by: Obstacle | None = None


class TurnedAbout(NamedTuple):
    """It was shot in the rear, and turns before it recoils."""

    element: Element


class Recoiled(NamedTuple):
    element: Element
    distance: float
    stopped_by: Obstacle | None = None
    through: tuple[Element, ...] = ()


class PushedBack(NamedTuple):
    element: Element
    distance: float
    by: Element


class LostItsPartner(NamedTuple):
    """A flank or rear attacker must recoil, because its friend at the enemy's front has given way."""

    element: Element
    friend: Element


class Fled(NamedTuple):
    element: Element
    distance: float
    stopped_by: Obstacle | None = None
    along_edge: bool = False


class Pursued(NamedTuple):
    element: Element
    distance: float
    column: tuple[Element, ...] = ()


class HeldBack(NamedTuple):
    """It would pursue, but for bad going or the table's edge."""

    element: Element
    by: Obstacle


class LinedUp(NamedTuple):
    element: Element
    other: Element


class Entered(NamedTuple):
    element: Element
    place: Stronghold


FightEvent = (
    Fought
    | Destroyed
    | TurnedAbout
    | Recoiled
    | PushedBack
    | LostItsPartner
    | Fled
    | Pursued
    | HeldBack
    | LinedUp
    | Entered
)
