"""The split as a CP-SAT model: a Boolean for each task and option, and one for each case and band of losses."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from ortools.sat.python import cp_model

from planner.oim.named_constraints import Expr, Family, NamedConstraints
from planner.oim.rosters.model import total
from planner.oim.splits.options import Ints, Options, Scorer, Shape
from planner.solver import Solved
from rules.oim.splits.assignments import Assignment, Assignments
from rules.oim.tables import TOWNS_PK

Choice = Mapping[Assignment, Expr]  # the forces that might go to a task, each with a flag that is 1 if it does
_Column = tuple[int, ...]  # one outcome of each option at a task


def measure(choice: Choice, of: Callable[[Assignment], int]) -> Expr:
    """A number that depends on the force sent to a task."""
    return _weighted(choice, [of(force) for force in choice])


def whether(choice: Choice, test: Callable[[Assignment], bool]) -> Expr:
    """1 if the force sent to a task passes `test`, and otherwise 0."""
    return measure(choice, lambda force: 1 if test(force) else 0)


def _weighted(choice: Choice, values: list[int]) -> Expr:
    if len(set(values)) == 1:
        return values[0]
    return cp_model.LinearExpr.weighted_sum(list(choice.values()), values)


class SplitVars:
    """One force, or nothing, for each task, within the army's PS."""

    def __init__(self, model: NamedConstraints, forces: Sequence[Sequence[Assignment]], ps: int) -> None:
        self.model = model
        self.chosen = [{force: model.new_bool_var("") for force in options} for options in forces]
        for flags in self.chosen:
            model.add_exactly_one(flags.values())
        spent = total(measure(choice, lambda force: force.ps) for choice in self.chosen)
        model.limit(spent - ps, f"the army has {ps} PS", Family.PS, lambda more: f"give the army {ps + more} PS")

    def bar(self, shape: Shape) -> None:
        """Some task must get another kind of force than in `shape`."""
        pairs = zip(self.chosen, shape, strict=True)
        self.model.add_bool_or(flag for flags, kind in pairs for force, flag in flags.items() if force.kind is not kind)

    def read(self, solved: Solved) -> Assignments:
        return tuple(next(force for force, flag in flags.items() if solved.value(flag)) for flags in self.chosen)


class Goals:
    """The scorer's two goals. A bonus is a flag that can be set only if earned, so maximising makes it exact."""

    def __init__(self, split: SplitVars, scorer: Scorer, tasks: Sequence[Options]) -> None:
        self._split, self._model, self._scorer = split, split.model, scorer
        self._known: dict[tuple[int, _Column], Expr] = {}
        self._flags: dict[object, Expr] = {}
        parts = (scorer.parts(each.merits) for each in tasks)
        points, self._towns, self._lost, self._inflicted = zip(*parts, strict=True)
        leads = [self._lead(case) for case in range(len(scorer.tally))]
        self.overall, *by_plan = (
            total(_weighted(split.chosen[task], values[:, column].tolist()) for task, values in enumerate(points))
            + total(weight * lead for weight, lead in zip(weights.tolist(), leads, strict=True) if weight)
            for column, weights in enumerate(scorer.tally.T)
        )
        self.worst: Expr = self._model.new_int_var(-(2**30), 2**30, "") if by_plan else 0
        for plan in by_plan:
            self._model.add(self.worst <= plan)

    def _lead(self, case: int) -> Expr:
        """What one case adds to the options' own points: the towns, and both sides' bands of losses."""
        self._model.clock.check()
        scorer = self._scorer
        towns, lost, inflicted = (
            [tuple(each[:, case].tolist()) for each in part] for part in (self._towns, self._lost, self._inflicted)
        )
        terms = [TOWNS_PK * self._at_least(towns, 2), int(scorer.for_lost[-1] + scorer.for_inflicted[0])]
        if scorer.for_no_town[case]:
            terms.append(int(scorer.for_no_town[case]) * (1 - self._at_least(towns, 1)))
        spared = [tuple(-ps for ps in column) for column in lost]
        for end, step in _steps(scorer.for_lost):
            terms.append(-step * self._at_least(spared, -end))
        for end, step in _steps(scorer.for_inflicted):
            terms.append(step * self._at_least(inflicted, end + 1))
        return total(terms)

    def _at_least(self, columns: Sequence[_Column], least: int) -> Expr:
        """A flag that can be set only if the chosen options' values, one from each column, add up to `least`."""
        if sum(map(min, columns)) >= least:
            return 1
        if sum(map(max, columns)) < least:
            return 0
        key = least, *columns
        if key not in self._flags:
            self._flags[key] = flag = self._model.new_bool_var("")
            values = total(self._value(task, column) for task, column in enumerate(columns))
            self._model.add(values >= least).only_enforce_if(flag)
        return self._flags[key]

    def _value(self, task: int, column: _Column) -> Expr:
        """One variable for each outcome of a task. The solver is several times slower on the sums themselves."""
        key = task, column
        if key not in self._known:
            self._known[key] = value = _weighted(self._split.chosen[task], list(column))
            if not isinstance(value, int):
                self._known[key] = self._model.new_int_var_from_domain(cp_model.Domain.from_values(list(column)), "")
                self._model.add(self._known[key] == value)
        return self._known[key]


def _steps(pk_by_ps: Ints) -> list[tuple[int, int]]:
    """Each number of PS after which the PK change, with the change."""
    changes = np.diff(pk_by_ps)
    return [(int(end), int(changes[end])) for end in np.flatnonzero(changes)]
