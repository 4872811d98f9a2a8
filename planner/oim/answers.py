"""The answers to `roster`, `check`, `split` and `mix`. Their fields are the commands' JSON."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

from pydantic import Field, field_serializer

from planner.files import stored_data
from rules.answers import Answer, Judgement, Status
from rules.errors import InputError
from rules.models import Model
from rules.oim.armies.army import Army
from rules.oim.armies.rosters import Force, Priced
from rules.oim.splits.dice import parse_roll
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


class Reply(Model):
    """The enemy plan that makes the score least, if it is `optimal`. No plan leaves less than `least`."""

    score: float
    meets: dict[str, tuple[str, ...]]
    optimal: bool
    least: float


class SecretTask(Model):
    """The `pk` of the score that come from secret tasks, and the best reply of an enemy who knows of them."""

    pk: float
    if_known: Reply


class OtherSplit(Model):
    """A runner-up, `optimal` if proved the best of those unlike the splits before it; or the player's own split."""

    score: float | None = None
    optimal: bool = False
    unused: int
    forces: tuple[Sent, ...]
    plans: tuple[AgainstPlan, ...] = ()
    problems: tuple[str, ...] = ()
    best_reply: Reply | None = None


class WhatIf(Model):
    """Under another assumption the answer's split would score `kept`, and these `forces` would score `gain` more.

    It is `proved` if no split would gain more.
    """

    assumption: str
    kept: float
    gain: float
    proved: bool
    forces: tuple[Sent, ...]
    best_reply: Reply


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
    best_reply: Reply | None = None
    secret: SecretTask | None = None
    enemy_knows_secret: bool = False
    own_split: OtherSplit | None = None
    runners_up: tuple[OtherSplit, ...] = ()
    what_ifs: tuple[WhatIf, ...] = ()
    warnings: tuple[str, ...] = ()


class MixedSplit(Split):
    """One split of a mix, with the `rolls` of two dice that choose it. Its figures are against the enemy's own mix."""

    chance: float
    rolls: tuple[int, ...]


class MixedPlan(Model):
    chance: float
    meets: dict[str, tuple[str, ...]]


class Dice(Model):
    """What rolling on a table guarantees, which is `cost` less than the exact chances do.

    It is `optimal` if no other sharing of the 36 rolls among the same splits guarantees more.
    """

    guarantee: float
    cost: float
    optimal: bool


class ShortMix(Model):
    """The best mix of at most six splits that was found."""

    guarantee: float
    mix: tuple[MixedSplit, ...]
    dice: Dice


class AgainstPlans(Model):
    """The mean scores against the enemy plans that the player thinks likely."""

    mix: float
    steadiest: float | None = None


class Mix(Solution):
    """Splits to choose among by chance, which score the `guarantee` on average whatever the enemy does.

    No mix guarantees over `gap` more. `enemy_mix` is his own best choice by chance, and the score of the `steadiest`
    split, as of the player's own, is that against its best reply.
    """

    guarantee: float | None = None
    gap: float | None = None
    mix: tuple[MixedSplit, ...] = ()
    dice: Dice | None = None
    short_mix: ShortMix | None = None
    steadiest: Split | None = None
    against_plans: AgainstPlans | None = None
    enemy_mix: tuple[MixedPlan, ...] = ()
    best_reply: Reply | None = None
    secret: SecretTask | None = None
    enemy_knows_secret: bool = False
    own_split: OtherSplit | None = None
    warnings: tuple[str, ...] = ()

    def table(self, short: bool = False) -> list[MixedSplit]:
        """The splits that have rolls. A mix of at most six splits is its own short mix."""
        return [each for each in (self.short_mix.mix if short and self.short_mix else self.mix) if each.rolls]

    def with_each_split(self, change: Callable[[Split], Split]) -> Self:
        """The same with a change made to each split, such as adding routes. Any new warnings become the mix's."""
        splits = tuple(map(change, self.mix))
        short = self.short_mix and self.short_mix.model_copy(update={"mix": tuple(map(change, self.short_mix.mix))})
        warnings = dict.fromkeys([*(warning for each in splits for warning in each.warnings), *self.warnings])
        steadiest = self.steadiest and change(self.steadiest)
        fields = {"mix": splits, "short_mix": short, "steadiest": steadiest, "warnings": tuple(warnings)}
        return self.model_copy(update=fields)

    def rolled(self, roll: int | str, short: bool = False) -> MixedSplit:
        """The split that a roll chooses: 35 is a 3 on the first die and a 5 on the second."""
        dice = parse_roll(roll)
        for each in self.table(short):
            if dice in each.rolls:
                return each
        raise InputError("there is no mix to roll on")
