"""The answer to `move`. Its fields are the command's JSON."""

from pydantic import Field

from planner.asl.answers import MF, Odds, TurnPlan, UnderFire
from rules.answers import Status
from rules.models import Model


class Fate(Model):
    """What interdiction makes of a routing unit. The four chances add up to 1. A `pinned` unit is still whole."""

    arrives: float
    pinned: float
    reduced: float
    eliminated: float


class Check(Model):
    """The dice that one unit must pass on a way: `times` rolls of `passes_on` or less. `chance` is of failing none."""

    unit: str
    passes_on: int
    times: int
    chance: float
    fate: Fate | None = None
    why: str


class Way(Model):
    """One legal way to make the move. `remark` is what tells it from the others."""

    to: str
    mf: MF
    remark: str = ""
    checks: tuple[Check, ...] = ()
    plan: TurnPlan
    arrives: float | None = None
    odds: Odds | None = Field(default=None, exclude=True)


class WaveStep(Model):
    """Units that go from one location to the next. `mf` is the price of their own step."""

    units: tuple[str, ...]
    start: str
    to: str
    mf: MF
    why: str


class Impulse(Model):
    """All pay `mf`, the dearest step. `total` runs through the wave."""

    impulse: int
    mf: MF
    total: MF
    steps: tuple[WaveStep, ...]
    notes: tuple[str, ...]


class Move(UnderFire):
    """How a special move can be made, the best way first, or why it cannot.

    `optimal` is true if no better way can exist. `ways` lists the first of `ways_in_all`, each with its own odds
    under fire, and `arrives` is that of the first. A Human Wave has `impulses` instead. `must` says whether a
    broken unit has to rout, and `targets` where a charge, a wave or a rout may aim. `surrenders_to` names
    the enemy who takes a broken unit prisoner.
    """

    move: str
    allowed: bool
    optimal: bool = False
    must: bool | None = None
    surrenders_to: str | None = None
    targets: tuple[str, ...] = ()
    drops: tuple[str, ...] = ()
    ways: tuple[Way, ...] = ()
    ways_in_all: int = 0
    impulses: tuple[Impulse, ...] = ()
    reasons: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        return Status.of(self.allowed, optimal=self.optimal)
