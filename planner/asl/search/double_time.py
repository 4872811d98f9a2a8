"""The ways in which one stack can use Double Time and loans, reduced to those that are worth having."""

from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from rules.asl.movement import allowance
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE, Effort, Loan, unit_allowances
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.rule_sets import RuleSet
from rules.asl.units import NOBODY, Members, Stack, everybody


class DoubleTimeChoice(NamedTuple):
    """Who uses Double Time, the best loans for that, and the stack's allowance off the road."""

    runners: Members
    loans: tuple[Loan, ...]
    mf: float


class AdvanceResult(NamedTuple):
    cx: Members
    loans: tuple[Loan, ...]


class DoubleTimeChoices:
    """Being CX never helps a unit, so a choice is kept only if no choice with fewer CX units does as well."""

    def __init__(self, stack: Stack, rules: RuleSet, move_kind: MoveKind = ORDINARY) -> None:
        self.stack, self.rules, self.move_kind = stack, rules, move_kind
        self.everybody = everybody(stack)
        self.usable = cache(self._usable)
        self.advances = cache(self._advances)
        self._useful = cache(self._useful_choices)
        self.walk = self._choice(NOBODY, NOBODY)

    def most_mf(self, tired: Members, soaked: bool = False) -> float:
        return max(choice.mf for choice in self.usable(tired, soaked))

    def _usable(self, tired: Members, soaked: bool = False) -> list[DoubleTimeChoice]:
        """The choices open to the stack when `tired` ended last turn CX, or all are CX in a deep stream."""
        return [choice for choice in self._useful(soaked) if choice.runners.isdisjoint(tired)]

    def _useful_choices(self, soaked: bool) -> list[DoubleTimeChoice]:
        able = [index for index, unit in enumerate(self.stack) if self.move_kind.double_time and not unit.wounded]
        useful: list[DoubleTimeChoice] = []
        subsets = (frozenset(some) for size in range(len(able) + 1) for some in combinations(able, size))
        for runners in subsets:  # smallest first
            choice = self._choice(runners, self.everybody if soaked else NOBODY)
            if not any(fewer.mf >= choice.mf and fewer.runners <= runners for fewer in useful):
                useful.append(choice)
        return useful

    def _choice(self, runners: Members, winded: Members) -> DoubleTimeChoice:
        effort = Effort(runners, winded=winded, move_kind=self.move_kind)
        alone = unit_allowances(self.stack, effort, self.rules)
        lenders, needy = self._lenders_and_needy(effort.cx)
        # Every loan is of one PP, so the slowest units should have them.
        loans = tuple(map(Loan, lenders, sorted(needy, key=alone.__getitem__)))
        helped = unit_allowances(self.stack, effort._replace(loans=loans), self.rules) if loans else alone
        mf = min(helped) - self.move_kind.spare_mf(self.rules)
        return DoubleTimeChoice(runners, loans if helped != alone else (), mf)

    def _advances(self, cx: Members, mf: float) -> list[AdvanceResult]:
        """Who can be CX after an advance that costs `mf`, by choice of loans. Empty if it is not allowed."""
        lenders, needy = self._lenders_and_needy(cx)
        results: list[AdvanceResult] = []
        for borrowers in [(), *combinations(needy, min(len(lenders), len(needy)))]:  # no loan, if none is needed
            effort = Effort(loans=tuple(map(Loan, lenders, borrowers)), winded=cx)
            hard = allowance.hard_advancers(self.stack, effort, mf, self.rules)
            stuck = min(unit_allowances(self.stack, effort, self.rules)) < LEAST_MF_TO_MOVE
            if not stuck and not (self.rules.cx_bars_hard_advance and hard & cx):
                results.append(AdvanceResult(cx | hard, effort.loans))
        kept: list[AdvanceResult] = []
        for result in sorted(results, key=lambda result: len(result.cx)):
            if not any(fewer.cx <= result.cx for fewer in kept):
                kept.append(result)
        return kept

    def _lenders_and_needy(self, cx: Members) -> tuple[list[int], list[int]]:
        units = list(enumerate(self.stack))
        lenders = [index for index, unit in units if allowance.spare_pp(unit, index in cx)]
        return lenders, [index for index, unit in units if allowance.excess_pp(unit, index in cx)]


double_time_choices = lru_cache(32)(DoubleTimeChoices)


def slowest(usable: list[DoubleTimeChoice], half_mf: int) -> list[DoubleTimeChoice]:
    """The choices that give this many half MF with no unit CX for nothing."""
    enough = [choice for choice in usable if 2 * choice.mf >= half_mf]
    return [choice for choice in enough if not any(other.runners < choice.runners for other in enough)]
