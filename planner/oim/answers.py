"""The answers to `roster`, `check` and `split`. Their fields are the commands' JSON."""

from typing import TYPE_CHECKING, Any

from rules.models import Model
from rules.oim.referee import Problem
from rules.oim.rosters import Force, Priced

if TYPE_CHECKING:
    from planner.oim.draft import Impasse


class Solution(Model):
    """If nothing is `found`, `conflict` names limits that cannot all hold, and `remedy` the least that would help."""

    found: bool
    optimal: bool
    summary: str
    conflict: tuple[str, ...] = ()
    remedy: str = ""

    @property
    def why_not(self) -> list[str]:
        several = "These cannot all hold" if len(self.conflict) > 1 else "The obstacle"
        lines = [f"{several}: {'; '.join(self.conflict)}."] * bool(self.conflict)
        return lines + [f"The smallest change that helps: {self.remedy}."] * bool(self.remedy)


class BestRoster(Solution):
    """`force` is the roster as an army file holds it. `changes` are those of a refit."""

    ps: int
    reserve: int = 0
    unused: int = 0
    worth: float = 0
    roster: Priced | None = None
    force: Force | None = None
    changes: tuple[str, ...] = ()


class CheckedForce(Model):
    name: str
    ps: int
    reserve: int
    roster: Priced


class Verdict(Model):
    """`fielded`, `reserve` and `unused` add up to the army's `ps`. In an illegal army the last two may be negative."""

    legal: bool
    summary: str
    ps: int
    fielded: int
    reserve: int
    unused: int
    problems: tuple[Problem, ...]
    forces: tuple[CheckedForce, ...]


def no_answer(summary: str, impasse: "Impasse | None") -> dict[str, Any]:
    return {"found": False, "optimal": False, "summary": summary, **(impasse._asdict() if impasse else {})}
