"""How many MF each unit has in a phase, and where they come from."""

from typing import NamedTuple

from rules.asl.mf import Charge
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.road_bonus import ROAD_BONUS
from rules.asl.nations import Quality
from rules.asl.rule_sets import RuleSet
from rules.asl.units import NOBODY, Item, Members, Stack, Unit

MULTI_MAN_MF = Charge(4, "base", "A4.11")
INEXPERIENCED_MF = Charge(3, "base", "A4.11")
SINGLE_MAN_MF = Charge(6, "base", "A4.11")
WOUNDED_MF = Charge(3, "base", "A17.2")
LEADER_BONUS = Charge(2, "leader", "A4.12")
DOUBLE_TIME = Charge(2, "Double Time", "A4.5")
LATE_DOUBLE_TIME = Charge(1, "late Double Time", "A4.5")
EACH_EXCESS_PP = Charge(-1, "portage", "A4.42")
MULTI_MAN_CAPACITY_PP = 3
SINGLE_MAN_CAPACITY_PP = 1
WOUNDED_CAPACITY_PP = 0
CX_CAPACITY_LOSS_PP = 1
LEAST_MF_TO_MOVE = 1
HARD_ADVANCE_MF = 4


class Loan(NamedTuple):
    """A single man lends the capacity that he does not use. Both are places in the stack."""

    lender: int
    borrower: int


class Effort(NamedTuple):
    """All that decides a stack's allowance in one phase, besides the stack itself."""

    double_time: Members = NOBODY
    loans: tuple[Loan, ...] = ()
    road: bool = False
    late: bool = False  # Double Time was declared after spending MF
    winded: Members = NOBODY  # CX for a cause other than this phase's Double Time
    move_kind: MoveKind = ORDINARY

    @property
    def cx(self) -> Members:
        return self.double_time | self.winded


def capacity_pp(unit: Unit, cx: bool) -> int:
    """What the unit carries for free (A4.42, A4.52)."""
    if unit.is_single_man:
        fresh = WOUNDED_CAPACITY_PP if unit.wounded else SINGLE_MAN_CAPACITY_PP
    else:
        fresh = MULTI_MAN_CAPACITY_PP
    return max(0, fresh - CX_CAPACITY_LOSS_PP) if cx else fresh


def spare_pp(unit: Unit, cx: bool) -> int:
    """What the unit can lend. Only single men lend."""
    return max(0, capacity_pp(unit, cx) - unit.pp) if unit.is_single_man else 0


def excess_pp(unit: Unit, cx: bool) -> int:
    return max(0, unit.pp - capacity_pp(unit, cx))


def beyond_capacity(unit: Unit) -> list[Item]:
    """What does not fit the unit's capacity, when it keeps its heaviest items first."""
    room, dropped = capacity_pp(unit, cx=False), []
    for item in sorted(unit.items, key=lambda item: -item.pp):
        if item.pp > room:
            dropped.append(item)
        else:
            room -= item.pp
    return dropped


def allowance_parts(stack: Stack, index: int, effort: Effort, rules: RuleSet) -> list[Charge]:
    """One unit's base, bonuses and portage."""
    unit, cx = stack[index], effort.cx
    if fixed := effort.move_kind.allowance(unit, rules):
        return [fixed, ROAD_BONUS] if effort.road else [fixed]
    led = any(other.leads for other in stack)
    parts = [_base(unit, led, rules)]
    if led and not unit.is_single_man:
        parts.append(LEADER_BONUS)
    if effort.road:
        parts.append(ROAD_BONUS)
    if index in effort.double_time:
        parts.append(LATE_DOUBLE_TIME if effort.late else DOUBLE_TIME)
    lent = sum(spare_pp(stack[lender], lender in cx) for lender, to in effort.loans if to == index)
    if (excess := excess_pp(unit, index in cx) - lent) > 0:
        parts.append(EACH_EXCESS_PP._replace(mf=EACH_EXCESS_PP.mf * excess))
    return parts


def unit_allowances(stack: Stack, effort: Effort, rules: RuleSet) -> list[float]:
    """Each unit's MF. An overloaded unit's may be below 0; the stack has the least of them."""
    return [sum(part.mf for part in allowance_parts(stack, i, effort, rules)) for i in range(len(stack))]


def hard_advancers(stack: Stack, effort: Effort, mf: float, rules: RuleSet) -> Members:
    """The units for which an advance that costs `mf` is into difficult terrain (A4.72)."""
    allowances = unit_allowances(stack, effort, rules)
    return frozenset(i for i, allowance in enumerate(allowances) if mf >= min(HARD_ADVANCE_MF, allowance))


def _base(unit: Unit, led: bool, rules: RuleSet) -> Charge:
    if unit.is_single_man:
        return WOUNDED_MF if unit.wounded else SINGLE_MAN_MF
    steadied = unit.quality is Quality.GREEN and led and rules.leader_steadies_green
    return INEXPERIENCED_MF if unit.inexperienced and not steadied else MULTI_MAN_MF
