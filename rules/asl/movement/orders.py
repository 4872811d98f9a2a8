"""What a stack is told to do in a turn, the turn as it is replayed, and what a route is judged by."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.asl.movement.allowance import Effort, Loan
from rules.asl.movement.climbing import Climb
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.walk import Stop, Walked
from rules.asl.posts import Stand, is_inside, plain
from rules.asl.situation import Place
from rules.asl.units import NOBODY, Members
from rules.problems import Problem


class Orders(NamedTuple):
    """What a stack does in one turn. Empty orders are a turn of rest."""

    path: tuple[Stop, ...] = ()
    double_time: Members = NOBODY
    loans: tuple[Loan, ...] = ()
    minimum_move: bool = False
    advance: Stand | None = None
    advance_loans: tuple[Loan, ...] = ()
    move_kind: MoveKind = ORDINARY
    climb: Climb | None = None  # which is the whole turn, the advance from the top included


class Limits(NamedTuple):
    """What the player allows, beyond the rules."""

    turns: int
    advance: bool = True
    cx: bool = True
    climb: bool = False


class Score(NamedTuple):
    """What a route is judged by. The best route has the least score."""

    turns: int
    cx_turns: int
    mf: float
    ends_with_advance: bool

    @property
    def totals(self) -> dict[str, Any]:
        """What the player is told of it."""
        return {"turns": self.turns, "cx_turns": self.cx_turns, "mf": self.mf}


class Turn(NamedTuple):
    """One turn as it was replayed."""

    starts_at: Place
    orders: Orders
    effort: Effort  # as it stood for the last step of the Movement Phase
    steps: tuple[Walked, ...]
    advance: Walked | None
    stands: Stand  # where it ends
    cx: Members
    problems: tuple[Problem, ...]
    moved_to: Stand | None = None  # where its Movement Phase ended, if an advance followed

    @property
    def ends_at(self) -> Place:
        return plain(self.stands)

    @property
    def entrenched(self) -> bool:
        """Whether the turn ends in a foxhole or a trench."""
        return is_inside(self.stands)

    @property
    def move_mf(self) -> float:
        return sum(step.price.mf for step in self.steps)

    @property
    def mf(self) -> float:
        return self.move_mf + (self.advance.price.mf if self.advance else 0)


def score(turns: Sequence[Turn]) -> Score:
    advanced = bool(turns and turns[-1].advance)
    return Score(len(turns), sum(bool(turn.cx) for turn in turns), sum(turn.mf for turn in turns), advanced)
