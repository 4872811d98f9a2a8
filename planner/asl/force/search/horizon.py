"""What is known of the plans of one number of turns: a lower bound on their cost, and the legs that they can use."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import inf

import numpy as np

from planner.asl.force.bounds.corridors import Blocked, Corridor, narrowed
from planner.asl.force.model.shortlist import Shortlist, everything
from planner.asl.force.problem.phases import CX_COST
from planner.asl.force.problem.problem import PlanProblem


class Horizon:
    """Upper bounds must only fall: what is learnt under one holds only for the plans that cost less."""

    def __init__(self, problem: PlanProblem, turns: int, corridors: list[Corridor] | Blocked) -> None:
        self._problem, self.turns = problem, turns
        self.corridors = [] if isinstance(corridors, Blocked) else corridors
        self.lower_bound: float = _least(self.corridors) if self.corridors else inf
        self._everything = lru_cache(1)(self._list)
        self._tight, self._tight_under = self.corridors, inf
        self._helpers = [unit for unit, mobility in enumerate(problem.mobility) if mobility.leads or mobility.lends_pp]
        self._help = 0  # what the helpers cost together, at the least

    def complete(self, upper_bound: float, few: int, too_many: int) -> Shortlist | None:
        """Every leg of the plans under `upper_bound`, or None if there is no such plan.

        If they are more than `few`, but not `too_many`, tighter bounds are worked out first.
        """
        legs = self._everything(upper_bound)
        if legs and few < legs.size <= too_many and upper_bound < self._tight_under:
            self._tight_under = upper_bound
            before = -inf
            while legs and legs.size > few and self._bound() > before:  # a higher bound narrows all the corridors
                before = self._bound()
                self._everything.cache_clear()
                legs = self._everything(upper_bound) if self._tighten(upper_bound) else None
        self.lower_bound = max(self.lower_bound, min(upper_bound, self._bound()) if legs else upper_bound)
        return legs

    def _list(self, upper_bound: float) -> Shortlist | None:
        return everything(self._problem, self._tight, self._caps(upper_bound)) if self._bound() < upper_bound else None

    def _bound(self) -> float:
        return _least(self._tight) + self._unshared()

    def _unshared(self) -> float:
        """What the helpers cost beyond their own bounds, though none of them can be said to pay it."""
        return max(0, self._help - sum(self._tight[helper].least for helper in self._helpers))

    def _caps(self, upper_bound: float) -> list[float]:
        """The most that each unit can cost, when all the others cost their least."""
        slack = upper_bound - 1 - _least(self._tight)
        unshared = [0 if unit in self._helpers else self._unshared() for unit in self._problem.units]
        return [self._tight[unit].least + slack - unshared[unit] for unit in self._problem.units]

    def _tighten(self, upper_bound: float) -> bool:
        """Help is not free: charge the helpers for as much as they must go out of their way. False if nothing fits."""
        groups = [[helper] for helper in self._helpers]
        if len(groups) > 1:
            groups.append(self._helpers)
        for helpers in [*groups, []]:  # the last round only narrows the corridors
            tight = narrowed(self._problem, self._tight, self._caps(upper_bound))
            if isinstance(tight, Blocked):
                return False
            self._tight = tight
            detour = self._least_detour(helpers, upper_bound) if helpers else 0
            if len(helpers) == 1:
                tight[helpers[0]] = tight[helpers[0]]._replace(least=tight[helpers[0]].least + detour)
            elif helpers:
                self._help = max(self._help, detour + sum(tight[helper].least for helper in helpers))
        return True

    def _least_detour(self, helpers: Sequence[int], upper_bound: float) -> int:
        """The least that one of these must cost beyond his bound, for everything to be done under `upper_bound`."""
        tight, caps = self._tight, self._caps(upper_bound)

        def enough(detour: float) -> bool:
            own = {helper: min(caps[helper], tight[helper].least + detour) for helper in helpers}
            some = narrowed(self._problem, tight, [own.get(unit, cap) for unit, cap in enumerate(caps)])
            return not isinstance(some, Blocked) and _least(some) < upper_bound

        if enough(0):
            return 0
        every = np.unique(np.concatenate([over - tight[h].least for h in helpers for over in tight[h].over]))
        detours: list[int] = sorted({1, CX_COST, *every[every > 0].astype(np.int64).tolist()})
        return detours[bisect_left(detours, True, lo=1, key=lambda detour: enough(detour - 1)) - 1]


def _least(corridors: list[Corridor]) -> int:
    return sum(corridor.least for corridor in corridors)
