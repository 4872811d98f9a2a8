"""The search for the best split: climb to a good one, drop the options that cannot match it, and let CP-SAT decide."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from planner.oim.draft import Clock, Draft
from planner.oim.muster import Muster
from planner.oim.narrowing import ceiling, climb, narrowed
from planner.oim.options import Options, Postings, Rank, Scorer, Shape, shape_of, wanted_forces
from planner.oim.split_model import Goals, SplitVars
from planner.solver import Status
from rules.oim.outlook import Limits, Outlook

_TUNING = {
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "max_presolve_iterations": 1,
    "use_sat_inprocessing": False,
}


class Found(NamedTuple):
    """`score` is the search's own count, and no split beats `bound`. With no `split`, `proved` means there is none."""

    split: Postings | None
    proved: bool
    score: float = 0
    bound: float = 0


class Search:
    """With a `muster`, only splits that the player can field are found."""

    def __init__(self, outlook: Outlook, limits: Limits, muster: Muster | None) -> None:
        self._scorer, self._muster = Scorer(outlook, limits), muster
        self._all = [self._scorer.options(n, forces) for n, forces in enumerate(wanted_forces(outlook, limits))]
        self._useful = [options.useful() for options in self._all]
        self._undominated = [options.undominated() for options in self._useful]

    def best(self, clock: Clock, barred: Sequence[Shape] = (), near: Sequence[Postings] = ()) -> Found:
        """The best split whose shape is not `barred`. Splits `near` it help the search to start well."""
        tasks, muster = self._undominated, self._muster
        if not all(options.forces for options in tasks) or sum(each.ps[0] for each in tasks) > self._scorer.outlook.ps:
            return Found(None, proved=True)
        cheapest = tuple(options.forces[0] for options in tasks)
        climbed = [self._climbed(start, barred, clock) for start in near or [cheapest]]
        if not (muster and muster.has_refused):
            found = self._solved(tasks, self._first(climbed, barred), barred, clock.share(0.7 if muster else 1), None)
            if muster is None or found.split is None or muster.can_field(found.split):
                return found
        # An option that is dominated on the battlefield may now be the only one that can be fielded.
        known = self._first([*climbed, *near, cheapest], barred, muster)
        return self._solved(self._useful, known, barred, clock, muster)

    def score(self, split: Postings) -> float:
        return self._scorer.in_pk(self._rank(split)[not self._scorer.outlook.cautious])

    def _rank(self, split: Postings) -> Rank:
        return self._scorer.rank(self._all, split)

    def _climbed(self, split: Postings, barred: Sequence[Shape], clock: Clock) -> Postings:
        """The climb starts with each dominated option replaced by the nearest cheaper one."""
        start = tuple(
            max((each for each in options.forces if each.ps <= force.ps), key=lambda each: (each == force, each[1:]))
            for options, force in zip(self._undominated, split, strict=True)
        )
        return climb(self._scorer, self._undominated, start, barred, clock)

    def _first(
        self, splits: Sequence[Postings], barred: Sequence[Shape], muster: Muster | None = None
    ) -> Postings | None:
        ranked = sorted((split for split in splits if shape_of(split) not in barred), key=self._rank, reverse=True)
        return next((split for split in ranked if muster is None or muster.can_field(split)), None)

    def _solved(
        self, tasks: list[Options], best: Postings | None, barred: Sequence[Shape], clock: Clock, muster: Muster | None
    ) -> Found:
        """Improve on `best`, or prove it."""
        scorer = self._scorer
        if best:
            clock.progress.detail = f"{self.score(best):.2f} PK so far"
            worst, overall = self._rank(best)
            tasks = narrowed(scorer, tasks, (worst, overall + 1), clock.share(0.5))
            if not all(options.forces for options in tasks):
                return Found(best, True, self.score(best), self.score(best))
        bound, proved = scorer.in_pk(ceiling(scorer, tasks)), False
        if clock.left_s:
            best, proved, solver_bound = self._by_cp_sat(tasks, best, barred, clock, muster)
            bound = min(bound, solver_bound)
        if best is None:
            return Found(None, proved)
        return Found(best, proved, self.score(best), self.score(best) if proved else max(bound, self.score(best)))

    def _by_cp_sat(
        self, tasks: list[Options], best: Postings | None, barred: Sequence[Shape], clock: Clock, muster: Muster | None
    ) -> tuple[Postings | None, bool, float]:
        scorer, draft = self._scorer, Draft()
        split = SplitVars(draft, [options.forces for options in tasks], scorer.outlook.ps)
        for shape in barred:
            split.bar(shape)
        if muster:
            muster.require(draft, split)
        goals = Goals(split, scorer, tasks)
        floor = self.score(best) if best else -math.inf

        def wording(value: float, bound: float) -> str:
            return f"{max(scorer.in_pk(value), floor):.2f} PK so far, and at most {scorer.in_pk(bound):.2f}"

        bound, linear = (
            math.inf,
            0 if muster else 1,
        )  # with rosters in the model, its relaxation costs more than it saves
        ranked = [(0, goals.worst)] * scorer.outlook.cautious + [(1, goals.overall)]
        for place, goal in ranked:
            first = goal is ranked[0][1]
            if best:
                draft.model.add(goal >= self._rank(best)[place] + place)
            draft.model.maximize(goal)
            solved = clock.solve(draft.model, wording if first else None, linearization_level=linear, **_TUNING)
            if solved.found:
                best = max(filter(None, (best, split.read(solved))), key=self._rank)
                draft.model.add(goal >= self._rank(best)[place])
                bound = scorer.in_pk(solved.solver.best_objective_bound) if first else bound
            if not solved.optimal:
                return best, solved.status is Status.IMPOSSIBLE, bound
        return best, True, bound
