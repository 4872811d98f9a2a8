"""The answer to `plan`. Its fields are the command's JSON."""

from planner.asl.answers import MF, Attack, Enemy, Reading, Report, RouteTotals, Shot, Step, TurnPlan
from rules.answers import Status
from rules.models import Model


class Load(Model):
    """Who carries a weapon in one turn."""

    weapon: str
    unit: str


class Part(Model):
    """Those of a stack that fans out who end the turn together. Without an `advance` they stay."""

    units: tuple[str, ...]
    advance: Step | None
    end: str
    fire_at_end: tuple[Shot, ...]
    attacks: tuple[Attack, ...] = ()


class StackMove(TurnPlan):
    """One stack's turn. Its letter, `stack`, goes from turn to turn with most of its units.

    If it `fans_out`, its own `end` and `mf` are those of its Movement Phase, and its parts are in the order of
    advancing. `arrives` is for this turn, and `arrives_from_here` for this and the later turns of its letter.
    """

    stack: str
    units: tuple[str, ...]
    loads: tuple[Load, ...]
    fans_out: tuple[Part, ...] = ()
    arrives_from_here: float | None = None


class Rest(Model):
    """Units that stay where they are, and the fire that they draw there."""

    units: tuple[str, ...]
    at: str
    fire: tuple[Shot, ...]


class ForceMove(Model):
    """One turn. `stacks` are in the order of moving, and `advances` their letters in the order of advancing.

    A stack that fans out is in `advances` once for each part that advances. `handovers` come before anyone moves.
    `units` and `weapons` say where each ends the turn.
    """

    turn: int
    handovers: tuple[str, ...]
    stacks: tuple[StackMove, ...]
    advances: tuple[str, ...]
    rests: tuple[Rest, ...]
    units: dict[str, str]
    weapons: dict[str, str]
    cx: tuple[str, ...]


class Journey(Reading):
    """A unit or a weapon: how it was read, where it may end, and where it does.

    A unit's `safety` is the chance that no shot at it has any effect.
    """

    start: str
    to: tuple[str, ...]
    end: str | None = None
    safety: float | None = None


class Proof(Model):
    """Which of the plan's figures no plan can better, each given those before it. `least_turns` is a bound."""

    safety: bool | None
    turns: bool
    cx_turns: bool
    mf: bool
    least_turns: int


class Plan(Report):
    """The best plan that was found, or why there is none. `optimal` is true only if no better plan can exist.

    `cx_turns` and `mf` are summed over the units, and `safety` is the product of theirs. `stack_by_stack` is what
    it takes to send each starting stack by its own best route, if that does the job. Without a plan, `impossible`
    is true if it was proved that there is none, and `at_fault` names the demands that cannot be met together.
    Under fire, `arrives` is the product of each stack's chance to come through, taken alone.
    """

    found: bool
    optimal: bool
    turns: int | None = None
    cx_turns: int | None = None
    mf: MF | None = None
    safety: float | None = None
    arrives: float | None = None
    left_out: str | None = None
    proved: Proof | None = None
    timed_out: bool = False
    units: tuple[Journey, ...]
    weapons: tuple[Journey, ...]
    plan: tuple[ForceMove, ...] = ()
    stack_by_stack: RouteTotals | None = None
    enemies: tuple[Enemy, ...] = ()
    shots_counted: str | None = None
    impossible: bool = False
    at_fault: tuple[str, ...] = ()
    reason: str | None = None
    nearest_miss: str | None = None

    @property
    def status(self) -> Status:
        return Status.of(self.found, optimal=self.optimal, timed_out=not self.impossible)
