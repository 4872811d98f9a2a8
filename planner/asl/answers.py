"""The answers to `route`, `reach` and `cost`. Their fields are the commands' JSON."""

from typing import Annotated

from pydantic import Field, PlainSerializer

from rules.answers import Answer, Status
from rules.models import Model

MF = Annotated[float, PlainSerializer(lambda mf: int(mf) if mf == int(mf) else mf)]


class Part(Model):
    """An amount of MF, what it is for, and its rulebook section."""

    mf: MF
    reason: str
    rule: str


class Modifier(Model):
    """A change to an enemy's dice roll, what it is for, and its rulebook section."""

    value: int
    reason: str
    rule: str


class Shot(Model):
    """One enemy hex's attack. `modifier` is the sum of `modifiers`, and `safety` the chance of no effect."""

    firers: tuple[str, ...]
    range: int
    firepower: MF
    column: int
    modifier: int
    modifiers: tuple[Modifier, ...]
    safety: float
    why: str


class Attack(Model):
    """An attack in the defender's worst play. Residual fire and mines have no `firer`.

    `likely` is how often it is made if the stack comes so far, which is over 1 for a shot that can be repeated in one
    location. `stops` is the chance that one such attack stops the stack.
    """

    at: str
    firer: str | None
    kind: str
    firepower: MF
    column: int
    modifier: int
    modifiers: tuple[Modifier, ...]
    likely: float
    stops: float
    why: str


class Enemy(Model):
    """How the enemies in one location were understood. `range` is their longest normal range."""

    at: str
    firepower: MF
    range: int
    read_as: str


class Step(Model):
    """Entering a location, or bypassing one hexside. `total` runs through the phase.

    `fire` is every shot that could be taken, and `attacks` are those of the defender's worst play. For a bypass both
    stand at its last hexside.
    """

    to: str
    mf: MF
    total: MF
    bypass: bool
    parts: tuple[Part, ...]
    why: str
    fire: tuple[Shot, ...] = ()
    attacks: tuple[Attack, ...] = ()


class Allowance(Model):
    """One unit's MF in a Movement Phase. `why` reads like `4 + 2 leader + 1 road − 1 portage`."""

    unit: str
    mf: MF
    parts: tuple[Part, ...]
    why: str


class TurnPlan(Model):
    """One turn. `allowance` is the slowest unit's, `mf` includes the advance, and `cx` end the turn CX.

    `manner` names a special move, such as a Dash. `safety` is the chance that no shot of this turn has any effect,
    and `arrives` that the stack comes through it. `attacks_after` are those that follow the Movement Phase.
    """

    turn: int
    start: str
    allowance: MF
    allowances: tuple[Allowance, ...]
    double_time: tuple[str, ...]
    minimum_move: bool
    climbing: bool
    manner: str | None
    steps: tuple[Step, ...]
    advance: Step | None
    end: str
    fire_at_end: tuple[Shot, ...]
    safety: float
    mf: MF
    cx: tuple[str, ...]
    notes: tuple[str, ...]
    arrives: float | None = None
    attacks_after: tuple[Attack, ...] = ()


class Reading(Model):
    """How one unit of the stack was understood. It is `plain` if its name says all, as `squad` does."""

    name: str
    kind: str
    pp: int
    read_as: str
    plain: bool = Field(default=False, exclude=True)


class RouteTotals(Model):
    """What a best route takes."""

    turns: int
    cx_turns: int
    mf: MF


class Alternative(RouteTotals):
    summary: str
    plan: tuple[TurnPlan, ...]


class Option(RouteTotals):
    """The safest route within some number of turns. It is `unseen` if no enemy gets a shot."""

    summary: str
    safety: float
    unseen: bool


class TimeOption(Model):
    """The best chance of arriving that was found within some number of turns. It is `optimal` if that is proved."""

    turns: int
    arrives: float
    optimal: bool
    summary: str


class SmokePlan(Model):
    """A second plan: a smoke grenade from `start` into `at`. `arrives` holds if the smoke is placed."""

    turn: int
    start: str
    at: str
    chance_of_placing: float
    arrives: float
    arrives_without: float  # if the roll fails and the stack goes on
    summary: str
    if_it_fails: str


class Odds(Model):
    """The chance of arriving in words. `assumed` says which morale and firepower were defaults."""

    summary: str
    greatest_danger: str | None = None
    danger_at: str | None = None
    loses_concealment: str | None = None
    revealed_at: str | None = None
    smoke: SmokePlan | None = None
    assumed: tuple[str, ...] = ()
    left_out: str


class Climbing(Model):
    """The odds of a route that climbs. `expected_turns` is for the whole route, if no unit falls."""

    summary: str
    chance_of_fall: float
    expected_turns: float


class Report(Answer):
    rules: str
    warnings: tuple[str, ...]


class StackReport(Report):
    """A report on the moves of a stack."""

    stack: tuple[Reading, ...]
    start: str


class UnderFire(StackReport):
    """`arrives` is the chance that the whole stack gets there unbroken and unpinned, if the defender does his worst.

    `safety` is the chance that no shot that could be taken has any effect, and `safety_exact` the same as a fraction.
    """

    arrives: float | None = None
    odds: Odds | None = None
    safety: float | None = None
    safety_exact: str | None = None
    unseen: bool | None = None
    enemies: tuple[Enemy, ...] = ()
    shots_counted: str | None = None


class Route(UnderFire):
    """The best or the safest route, or why there is none. `optimal` is true only if no better route can exist.

    The safest comes with a `trade_off`: each number of turns that is safer than any fewer, ending with this route.
    `target` is the one that it reaches, and `wire_chance` the chance that no roll on wire is worse than counted.
    The route with the best odds comes with `time_buys`, the same for `arrives`, and a `bound` that no route beats.
    """

    found: bool
    optimal: bool
    target: str
    turns: int | None = None
    cx_turns: int | None = None
    mf: MF | None = None
    plan: tuple[TurnPlan, ...] = ()
    trade_off: tuple[Option, ...] = ()
    time_buys: tuple[TimeOption, ...] = ()
    bound: float | None = None
    climbing: Climbing | None = None
    wire_chance: float | None = None
    without_cx: Alternative | None = None
    primer: str | None = None
    reason: str | None = None
    nearest_miss: str | None = None
    nearest: str | None = None

    @property
    def status(self) -> Status:
        return Status.of(self.found, optimal=self.optimal)


class Reach(StackReport):
    """Every location within reach, the start included, with what `route` would say of it.

    Where two half hexes meet, `other_names` leads from the second name to the one in `hexes`. If the best odds were
    asked for, `arrives` has them for each of `hexes`, and `assumed` says which morale and firepower were defaults.
    """

    optimal: bool
    hexes: dict[str, RouteTotals]
    other_names: dict[str, str] = {}
    arrives: dict[str, float] = {}
    assumed: tuple[str, ...] = ()


class Cost(UnderFire):
    """A path's price, None if a step is impossible, and whether one Movement Phase allows it."""

    mf: MF | None
    legal: bool
    steps: tuple[Step, ...]
    attacks_after: tuple[Attack, ...] = ()
    allowance: MF
    allowances: tuple[Allowance, ...]
    double_time: tuple[str, ...]
    minimum_move: bool
    cx: tuple[str, ...]
    notes: tuple[str, ...]
    reason: str | None

    @property
    def status(self) -> Status:
        return Status.of(self.legal)
