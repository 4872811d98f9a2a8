"""What happens in a bound outside its fights, and the step that an action makes."""

from typing import NamedTuple

from rules.dba.fighting.events import FightEvent
from rules.dba.moves.move import Move
from rules.dba.play.state import Element, Phase, State
from rules.dba.side import Role
from rules.problems import Problem


class PipsRolled(NamedTuple):
    role: Role
    die: int
    roughens_plough: bool = False


class SackEnded(NamedTuple):
    element: Element


class RiverClassed(NamedTuple):
    die: int


class Moved(NamedTuple):
    """`elements` are as they were before the move, and `after` as it left them."""

    move: Move
    elements: tuple[Element, ...]
    after: tuple[Element, ...]
    pips: int
    distance: float
    contacts: tuple[Element, ...] = ()  # the enemies that it attacks


class Conformed(NamedTuple):
    """It shifted to line up with the enemy, after a move into contact."""

    element: Element


class CampSacked(NamedTuple):
    """An undefended camp was entered."""

    owner: Role


class TurnedToFace(NamedTuple):
    element: Element


class Aimed(NamedTuple):
    shooter: Element
    target: Element | None


class Placed(NamedTuple):
    """The element as free placement left it."""

    element: Element


class ProgressSet(NamedTuple):
    bound: int
    role: Role
    phase: Phase


class BoundBegun(NamedTuple):
    bound: int
    role: Role


class BattleEnded(NamedTuple):
    winner: Role | None
    losses: dict[Role, int]


Event = (
    PipsRolled
    | SackEnded
    | RiverClassed
    | Moved
    | Conformed
    | CampSacked
    | TurnedToFace
    | Aimed
    | Placed
    | ProgressSet
    | BoundBegun
    | BattleEnded
    | FightEvent
)


class Step(NamedTuple):
    """What an action leads to. If it is not legal, the state is as it was. A soft rule only adds a warning."""

    state: State
    events: tuple[Event, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def legal(self) -> bool:
        return not any(problem.is_error for problem in self.problems)


def refused(state: State, rule: str, message: str, *elements: Element) -> Step:
    return Step(state, problems=(Problem(rule=rule, message=message, parts=tuple(one.part for one in elements)),))
