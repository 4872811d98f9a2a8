"""What one unit can do on a leg, by its load and by the help that it has."""

from typing import NamedTuple

import numpy as np

from planner.asl.force.problem.legs import Flags, Legs, Numbers, half_squads
from rules.asl.movement import allowance
from rules.asl.movement.allowance import DOUBLE_TIME, EACH_EXCESS_PP, HARD_ADVANCE_MF, LEAST_MF_TO_MOVE
from rules.asl.nations import UnitKind
from rules.asl.rule_sets import RuleSet
from rules.asl.units import Unit

DOUBLE_TIME_MF, EXCESS_MF = int(DOUBLE_TIME.mf), -int(EACH_EXCESS_PP.mf)
_LEADER = Unit(name="leader", kind=UnitKind.LEADER)


class Means(NamedTuple):
    """For each leg, whether it can be done without CX, with Double Time, and ending CX for another cause."""

    fresh: Flags
    running: Flags
    winded: Flags

    @property
    def any(self) -> Flags:
        return self.fresh | self.running | self.winded


class Help(NamedTuple):
    """What a unit has in one phase of each leg, or of all."""

    led: Flags | bool
    loan_pp: Numbers | int


NO_HELP = Help(False, 0)


class Mobility(NamedTuple):
    """A unit, reduced to the numbers that decide how far it gets. Two units with the same numbers are alike."""

    alone_mf: int
    led_mf: int
    pp: int
    capacity_pp: int
    cx_capacity_pp: int
    most_pp: int | None
    size: int  # in half-squads
    runs: bool
    leads: bool
    lends_pp: int
    was_cx: bool

    def bears(self, pp: int) -> bool:
        return self.most_pp is None or self.pp + pp <= self.most_pp

    def means(
        self, legs: Legs, rules: RuleSet, cx: bool, moving: Help, advancing: Help, load_pp: int | Numbers = 0
    ) -> Means:
        """How each leg can be done, with `load_pp` more to carry. Without `cx` nothing may end CX."""
        walking, tired = self._allowances(moving, load_pp)
        fits, stays, winds = legs.tight <= -self.size, legs.advance == 0, legs.winds > 0
        walks = fits & (legs.need <= np.where(legs.wades > 0, tired, walking))
        runs = fits & (legs.need <= tired + DOUBLE_TIME_MF) & (legs.no_double_time == 0) & self.runs

        if advancing is not moving:
            walking, tired = self._allowances(advancing, load_pp)
        easy = stays | (legs.advance < np.minimum(walking, HARD_ADVANCE_MF))
        if rules.cx_bars_hard_advance:
            goes_on = stays | (legs.advance < np.minimum(tired, HARD_ADVANCE_MF))
        else:
            goes_on = stays | (tired >= LEAST_MF_TO_MOVE)
        winded = walks & np.where(winds, goes_on, ~easy & (walking >= LEAST_MF_TO_MOVE))
        return Means(walks & easy & ~winds, runs & goes_on & cx, winded & cx)

    def _allowances(self, help: Help, load_pp: int | Numbers) -> tuple[Numbers, Numbers]:
        """Without Double Time: fresh, and CX."""
        base, pp = np.where(help.led, self.led_mf, self.alone_mf), self.pp + load_pp - help.loan_pp
        return (
            base - EXCESS_MF * np.maximum(0, pp - self.capacity_pp),
            base - EXCESS_MF * np.maximum(0, pp - self.cx_capacity_pp),
        )


def mobility_of(unit: Unit, rules: RuleSet) -> Mobility:
    bare = unit.model_copy(update={"items": ()})
    stacks = (bare,), (bare, _LEADER)
    alone, led = (int(allowance.unit_allowances(stack, allowance.Effort(), rules)[0]) for stack in stacks)
    most = rules.wounded_most_pp if unit.wounded else rules.single_man_most_pp
    return Mobility(
        alone_mf=alone,
        led_mf=led,
        pp=unit.pp,
        capacity_pp=allowance.capacity_pp(unit, False),
        cx_capacity_pp=allowance.capacity_pp(unit, True),
        most_pp=most if unit.is_single_man else None,
        size=half_squads(unit),
        runs=not unit.wounded,
        leads=unit.leads,
        lends_pp=allowance.spare_pp(unit, False),
        was_cx=unit.was_cx,
    )
