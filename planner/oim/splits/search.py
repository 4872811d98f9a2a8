"""The search for the best split: climb to a good one, drop the options that cannot match it, and let CP-SAT decide."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from planner.oim.named_constraints import Expr, NamedConstraints, solve_in_time
from planner.oim.splits.model import Goals, SplitVars
from planner.oim.splits.options import Options, Rank, Scorer, Shape, shape_of, wanted_forces
from planner.oim.splits.pruning import climb, pruned, upper_bound
from planner.oim.splits.report import so_far
from planner.oim.splits.shared_miniatures import ArmyBuilder
from planner.progress import Clock, OutOfTimeError
from rules.answers import Status
from rules.oim.splits.assignments import Assignments
from rules.oim.splits.outlook import Limits, Outlook
from rules.oim.splits.referee import Prospects, most_pk

_TUNING = {
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "max_presolve_iterations": 1,
    "use_sat_inprocessing": False,
}
_SPLITS_WORTH_A_RELAXATION = 10**6  # with fewer, or with rosters in the model, the linear relaxation only costs time


class Found(NamedTuple):
    """`score` is the search's own count, and no split beats `bound`. With no `split`, `proved` means there is none."""

    split: Assignments | None
    proved: bool
    score: float = 0
    bound: float = 0


class _Goal(NamedTuple):
    """What CP-SAT maximises, its place in a rank, and by how much a better split must raise it."""

    value: Expr
    place: int
    least_gain: int


def or_plain_split(found: Found, outlook: Outlook, limits: Limits, builder: ArmyBuilder | None) -> Found:
    """What a search cut short has `found`, unless even shares of the PS, or less if need be, do better."""
    wanted = wanted_forces(outlook, limits)
    if all(wanted) and (spare := outlook.ps - sum(forces[0].ps for forces in wanted)) >= 0:
        even = min(spare // len(wanted), sum(most for _, most in limits.values()))
        for share in (even, even // 4, 0):
            split = tuple(
                max((each for each in forces if each.ps <= forces[0].ps + share), key=lambda each: each.ps)
                for forces in wanted
            )
            score = float(Prospects(outlook, limits, split).score)
            if found.split and score <= found.score:
                break
            if builder is None or builder.can_field(split).found:
                return Found(split, False, score, found.bound if found.split else most_pk(outlook))
    return found


class Search:
    """With a `builder`, only splits that the player can field are found. Setting it up may raise `OutOfTimeError`."""

    def __init__(self, outlook: Outlook, limits: Limits, builder: ArmyBuilder | None, clock: Clock) -> None:
        self._scorer, self._builder = Scorer(outlook, limits), builder
        self._all = [self._scorer.options(n, forces, clock) for n, forces in enumerate(wanted_forces(outlook, limits))]
        self._useful = [options.useful() for options in self._all]
        self._undominated = [options.undominated(clock) for options in self._useful]

    def best(self, clock: Clock, barred: Sequence[Shape] = (), near: Sequence[Assignments] = ()) -> Found:
        """The best split whose shape is not `barred`. Splits `near` it help the search to start well."""
        tasks, builder = self._undominated, self._builder
        if not all(options.forces for options in tasks) or sum(each.ps[0] for each in tasks) > self._scorer.outlook.ps:
            return Found(None, proved=True)
        cheapest = tuple(options.forces[0] for options in tasks)
        starts = near if barred else sorted(near, key=self._rank)[-1:]
        climbed = [self._climbed(start, barred, clock) for start in starts or [cheapest]]
        if not (builder and builder.has_refused):
            found = self._solved(self._first(climbed, barred), barred, clock.share(0.7 if builder else 1), None)
            if builder is None or found.split is None or builder.can_field(found.split).found:
                return found
        return self._solved(self._first([*climbed, *near, cheapest], barred, builder), barred, clock, builder)

    def score(self, split: Assignments) -> float:
        worst, overall = self._rank(split)
        return self._scorer.in_pk(worst if self._scorer.outlook.cautious else overall)

    def _rank(self, split: Assignments) -> Rank:
        return self._scorer.rank(self._all, split)

    def _climbed(self, split: Assignments, barred: Sequence[Shape], clock: Clock) -> Assignments:
        """The climb starts with each dominated option replaced by the nearest cheaper one."""
        start = tuple(
            max((each for each in options.forces if each.ps <= force.ps), key=lambda each: (each == force, each[1:]))
            for options, force in zip(self._undominated, split, strict=True)
        )
        return climb(self._scorer, self._undominated, start, barred, clock)

    def _first(
        self, splits: Sequence[Assignments], barred: Sequence[Shape], builder: ArmyBuilder | None = None
    ) -> Assignments | None:
        ranked = sorted((split for split in splits if shape_of(split) not in barred), key=self._rank, reverse=True)
        return next((split for split in ranked if builder is None or builder.can_field(split).found), None)

    def _solved(
        self, best: Assignments | None, barred: Sequence[Shape], clock: Clock, builder: ArmyBuilder | None
    ) -> Found:
        """Improve on `best`, or prove it."""
        # With rosters, an option that is dominated on the battlefield may be the only one that can be fielded.
        tasks = self._useful if builder else self._undominated
        found = Found(best, False, self.score(best) if best else -math.inf)
        if best:
            clock.progress.detail = f"{found.score:.2f} PK so far"
            worst, overall = self._rank(best)
            tasks = pruned(self._scorer, tasks, (worst, overall + 1), clock.share(0.5))
        if not all(options.forces for options in tasks):
            return found._replace(proved=True, bound=found.score)
        found = found._replace(bound=self._scorer.in_pk(upper_bound(self._scorer, tasks, clock)))
        clock.progress.detail = so_far(found.score, found.bound) if best else ""
        with suppress(OutOfTimeError):
            found = self._by_cp_sat(tasks, found, barred, clock, builder)
        return found._replace(bound=found.score if found.proved else max(found.bound, found.score))

    def _by_cp_sat(
        self, tasks: list[Options], found: Found, barred: Sequence[Shape], clock: Clock, builder: ArmyBuilder | None
    ) -> Found:
        clock.check()
        scorer, model = self._scorer, NamedConstraints(clock)
        split = SplitVars(model, [options.forces for options in tasks], scorer.outlook.ps)
        for shape in barred:
            split.bar(shape)
        rosters = builder.require(model, split.chosen) if builder else []
        goals = Goals(split, scorer, tasks)
        relaxed = not builder and math.prod(len(options.forces) for options in tasks) > _SPLITS_WORTH_A_RELAXATION
        tuning: dict[str, Any] = _TUNING | {"linearization_level": 1 if relaxed else 0}

        def wording(value: float, bound: float) -> str:
            return so_far(max(scorer.in_pk(value), found.score), scorer.in_pk(bound))

        # A better split has a worst plan no worse, and then must be better overall.
        worst, overall = _Goal(goals.worst, place=0, least_gain=0), _Goal(goals.overall, place=1, least_gain=1)
        for goal, place, least_gain in [worst, overall] if scorer.outlook.cautious else [overall]:
            is_score = place == 0 or not scorer.outlook.cautious
            if found.split:
                model.add(goal >= self._rank(found.split)[place] + least_gain)
            model.maximize(goal)
            solved = solve_in_time(model, clock, wording=wording if is_score else None, **tuning)
            if solved.found:
                if builder:
                    builder.remember(split.read(solved), rosters, solved)
                best = max(filter(None, (found.split, split.read(solved))), key=self._rank)
                model.add(goal >= self._rank(best)[place])
                found = found._replace(split=best, score=self.score(best))
            bound = solved.solver.best_objective_bound  # 0 if the solver was stopped before it had one
            if is_score and solved.status is not Status.IMPOSSIBLE and (bound or solved.found):
                found = found._replace(bound=min(found.bound, scorer.in_pk(bound)))
            if not solved.optimal:
                return found._replace(proved=solved.status is Status.IMPOSSIBLE)
        return found._replace(proved=True)
