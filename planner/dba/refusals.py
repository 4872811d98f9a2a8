"""The answer when the question is understood and the rules allow nothing. The public functions raise it."""

from collections.abc import Iterable

from rules.answers import Judgement, Status
from rules.problems import Problem


class RefusalError(Exception):
    summary: str
    rule: str

    def __init__(self, *reasons: str) -> None:
        super().__init__("; ".join(reasons))
        self.reasons = reasons

    @property
    def answer(self) -> Judgement:
        problems = tuple(Problem(rule=self.rule, message=reason) for reason in self.reasons)
        return Judgement(summary=self.summary, legal=False, problems=problems)


class NoBattlefieldError(RefusalError):
    """The request is understood, and the rules allow no such battlefield."""

    summary, rule = "There is no such battlefield.", "battlefield"


class NoDeploymentError(RefusalError):
    """The question is understood, and the rules allow no such deployment."""

    summary, rule = "There is no legal deployment.", "deployment"


class NoShotError(RefusalError):
    """The question is understood, and the rules allow no such shot."""

    summary, rule = "No shot is allowed.", "shooting"


class Undecided(Judgement):
    """Nothing legal was found in the time, which does not show that there is nothing."""

    timed_out: bool = True

    @property
    def status(self) -> Status:
        return Status.UNDECIDED


class NoDeploymentInTimeError(NoDeploymentError):
    """The search ended before it had a deployment, or a proof that there is none."""

    summary = "Time ran out before a deployment was found."

    @property
    def answer(self) -> Judgement:
        return Undecided(**dict(super().answer))


def refuse_faults(problems: Iterable[Problem]) -> None:
    """Refuse to deploy if the referee has found a fault in what the player has fixed."""
    if errors := [problem.message for problem in problems if problem.is_error]:
        raise NoDeploymentError(*errors)
