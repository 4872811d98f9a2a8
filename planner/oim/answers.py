"""The answers to `roster`, `check` and `split`. Their fields are the commands' JSON."""

from typing import Any, NamedTuple, Self

from pydantic import Field, field_serializer

from planner.files import stored_data
from rules.answers import Answer, Judgement, Status
from rules.models import Model
from rules.oim.armies.army import Army
from rules.oim.armies.rosters import Force, Priced
from rules.oim.tables import ForceKind
from rules.problems import Problem


class Impasse(NamedTuple):
    """Limits that cannot all hold, none of them needless, and the smallest change that would help."""

    conflict: tuple[str, ...]
    remedy: str


class BriefAnswer(Answer):
    def as_json(self) -> dict[str, Any]:
        """What the command prints. A field that does not apply is left out."""
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


class Solution(BriefAnswer):
    """If nothing is `found`, `conflict` names limits that cannot all hold, and `remedy` the least that would help.

    `army` holds the rosters as an army file does.
    """

    found: bool
    optimal: bool
    conflict: tuple[str, ...] = ()
    remedy: str = ""
    army: Army | None = None
    ps: int
    timed_out: bool = Field(False, exclude=True)

    @classmethod
    def impossible(cls, ps: int, summary: str, impasse: Impasse | None) -> Self:
        if impasse is None:
            summary += " The time ran out before the cause was found."
        return cls(found=False, optimal=False, ps=ps, summary=summary, **(impasse._asdict() if impasse else {}))

    @classmethod
    def undecided(cls, ps: int, summary: str) -> Self:
        return cls(found=False, optimal=False, ps=ps, summary=summary, timed_out=True)

    @property
    def status(self) -> Status:
        return Status.of(self.found, optimal=self.optimal, timed_out=self.timed_out)

    @field_serializer("army")
    def _as_stored(self, army: Army | None) -> dict[str, Any] | None:
        return stored_data(army, always=("ps", "forces")) if army else None

    @property
    def why_not(self) -> list[str]:
        several = "These cannot all hold" if len(self.conflict) > 1 else "The obstacle"
        conflict = [f"{several}: {'; '.join(self.conflict)}."] if self.conflict else []
        return [*conflict, f"The smallest change that helps: {self.remedy}."] if self.remedy else conflict


class BestRoster(Solution):
    """`force` is the roster as an army file holds it. `changes` are those of a refit."""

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


class Verdict(BriefAnswer, Judgement):
    """`fielded`, `reserve` and `unused` add up to the army's `ps`. In an illegal army the last two may be negative."""

    ps: int
    fielded: int
    reserve: int
    unused: int
    forces: tuple[CheckedForce, ...]

    @field_serializer("problems")
    def _as_released(self, problems: tuple[Problem, ...]) -> list[dict[str, str]]:
        return [{"level": problem.level, "message": problem.message} for problem in problems]


class Sent(Model):
    """A force and its task. `ps` includes the `reserve`."""

    task: str
    kind: ForceKind
    ps: int
    reserve: int
    detaches: bool


class SentForce(Sent):
    """`turns` are those of its march, `holds` the chance that it holds its task, and `lost` its expected losses.

    On a map, it goes from its `start` hex along `route`, which lists the hexes that it enters in each turn.
    """

    turns: int
    holds: float
    lost: float
    detachment_ps: int
    roster: Priced | None = None
    detachment: Priced | None = None
    start: str | None = None
    route: tuple[tuple[str, ...], ...] | None = None


class Source(Model):
    """The PK that each side can expect from one thing."""

    source: str
    own: float
    enemy: float


class BandChance(Model):
    band: str
    least: int
    most: int
    chance: float


class AgainstPlan(Model):
    plan: str
    weight: float
    own: float
    enemy: float
    score: float


class OtherSplit(Model):
    """A runner-up, `optimal` if proved the best of those unlike the splits before it; or the player's own split."""

    score: float | None = None
    optimal: bool = False
    unused: int
    forces: tuple[Sent, ...]
    plans: tuple[AgainstPlan, ...] = ()
    problems: tuple[str, ...] = ()


class WhatIf(Model):
    """Under another assumption the answer's split would score `kept`, and these `forces` would score `gain` more.

    It is `proved` if no split would gain more.
    """

    assumption: str
    kept: float
    gain: float
    proved: bool
    forces: tuple[Sent, ...]


class Split(Solution):
    """`score` is the `mean` over the enemy plans, or the `worst` if `cautious`. No split beats it by over `gap`."""

    score: float | None = None
    unused: int = 0
    forces: tuple[SentForce, ...] = ()
    fielded: int = 0
    reserve: int = 0
    cautious: bool = False
    mean: float | None = None
    worst: float | None = None
    gap: float | None = None
    own_pk: float | None = None
    enemy_pk: float | None = None
    sources: tuple[Source, ...] = ()
    both_towns: float | None = None
    loss_bands: tuple[BandChance, ...] = ()
    plans: tuple[AgainstPlan, ...] = ()
    own_split: OtherSplit | None = None
    runners_up: tuple[OtherSplit, ...] = ()
    what_ifs: tuple[WhatIf, ...] = ()
    warnings: tuple[str, ...] = ()
