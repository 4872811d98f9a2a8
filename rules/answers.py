"""What every question gets back, in any game: one sentence, the details, and how much is proved."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any

from rules.errors import RefereeError
from rules.models import Model
from rules.phrases import Text
from rules.problems import Problem


class Status(Enum):
    PROVED = auto()  # exact, legal, or the best there is
    FOUND = auto()  # legal, with better answers not ruled out
    IMPOSSIBLE = auto()  # no legal answer exists, or the thing checked is illegal
    UNDECIDED = auto()  # a limit or a stop came before any answer

    @classmethod
    def of(cls, found: bool, *, optimal: bool = True, timed_out: bool = False) -> "Status":
        if found:
            return cls.PROVED if optimal else cls.FOUND
        return cls.UNDECIDED if timed_out else cls.IMPOSSIBLE

    @property
    def found(self) -> bool:
        return self in (Status.PROVED, Status.FOUND)


class Answer(Model):
    """Its fields are a command's JSON. An answer that can fail, or can go unproved, overrides `status`."""

    summary: Text

    @property
    def status(self) -> Status:
        return Status.PROVED

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class Judgement(Answer):
    """The answer to "is this legal?"."""

    legal: bool
    problems: tuple[Problem, ...]

    @property
    def status(self) -> Status:
        return Status.of(self.legal)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.is_error]


def require_legal(problems: Iterable[Problem], what: str) -> None:
    """Keep an answer of our own from the player if the referee has found a fault in it."""
    if faults := [problem.message for problem in problems if problem.is_error]:
        raise RefereeError(f"the referee rejected {what}: {'; '.join(faults)}")
