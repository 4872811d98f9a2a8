"""A battle as its start and the actions since, so that it can be saved, replayed and undone."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.dba.battle import Battle
from rules.dba.bounds.actions import Action
from rules.dba.bounds.events import Step
from rules.dba.bounds.sequence import act
from rules.dba.moves.move import Move, Pose
from rules.dba.play.state import State
from rules.errors import InputError
from rules.problems import Problem

_DIGITS = 5


class IllegalActionError(InputError):
    """The rules do not allow an action. `problems` names the rules and the elements."""

    def __init__(self, message: str, problems: Iterable[Problem] = ()) -> None:
        super().__init__(message)
        self.problems = tuple(problems)


class History(NamedTuple):
    """`battle` is the table before the first action, and `start` is its state. Each action has its step."""

    battle: Battle
    start: State
    actions: tuple[Action, ...] = ()
    steps: tuple[Step, ...] = ()

    @property
    def state(self) -> State:
        """The table as it stands."""
        return self.steps[-1].state if self.steps else self.start

    @property
    def states(self) -> list[State]:
        """The state before each action, and then the state now."""
        return [self.start, *(step.state for step in self.steps)]

    def then(self, action: Action, rounded: bool = False) -> "History":
        """The battle one action later. One that is not legal raises `IllegalActionError`.

        With `rounded`, a move's numbers are cut short for the log, if it is then just as legal and no dearer.
        """
        step = act(self.state, action)
        if rounded and isinstance(action, Move):
            tidy = act(self.state, short := _rounded(action))
            if (tidy.problems, tidy.state.pips) == (step.problems, step.state.pips):
                action, step = short, tidy
        if errors := [problem for problem in step.problems if problem.is_error]:
            raise IllegalActionError("; ".join(error.message for error in errors), errors)
        return self._replace(actions=(*self.actions, action), steps=(*self.steps, step))

    def undone(self, actions: int = 1) -> "History":
        """The battle as it was before its last few actions."""
        kept = max(len(self.actions) - actions, 0)
        return self._replace(actions=self.actions[:kept], steps=self.steps[:kept])


def _rounded(move: Move) -> Move:
    def pose(numbers: Pose) -> Pose:
        return round(numbers[0], _DIGITS), round(numbers[1], _DIGITS), round(numbers[2] % 360, _DIGITS)

    return move._replace(
        distance=round(move.distance, _DIGITS),
        degrees=round(move.degrees, _DIGITS),
        onward=round(move.onward, _DIGITS),
        to=pose(move.to) if move.to else None,
        landing=tuple(map(pose, move.landing)),
    )
