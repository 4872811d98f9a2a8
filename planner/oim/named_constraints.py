"""A CP-SAT model whose limits have names, so that an impossible request can be explained."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from planner.oim.answers import Impasse
from planner.progress import Clock, OutOfTimeError
from planner.solver import Solved, solve
from rules.answers import Status
from rules.prose import listed

Expr = cp_model.LinearExpr | int
Constraint = cp_model.BoundedLinearExpression | bool

_MOST_SLACK = 100_000
_MOST_LIST_RULES_NAMED = 3
_MOST_TO_PRESOLVE = 5000  # variables; with more, CP-SAT's presolve can overrun the time limit by many seconds
FOR_ROSTERS = {"cp_model_probing_level": 0, "linearization_level": 2}


class Family(Enum):
    """The sorts of limit that a player can change."""

    PS = auto()
    MINIATURES = auto()
    WISHES = auto()


def solve_in_time(model: cp_model.CpModel, clock: Clock, **parameters: Any) -> Solved:
    if len(model.proto.variables) > _MOST_TO_PRESOLVE:
        parameters |= {"cp_model_presolve": False, "symmetry_level": 0}
    return solve(model, clock, **parameters)


class _Slack(NamedTuple):
    family: Family
    amount: cp_model.IntVar
    remedy: Callable[[int], str]


class NamedConstraints(cp_model.CpModel):
    """When `explaining`, each named limit can be switched off. Otherwise all are plain constraints.

    Building and solving both run on its `clock`. Once that is out, adding a rule or explaining raises `OutOfTimeError`.
    """

    def __init__(self, clock: Clock, explaining: bool = False) -> None:
        super().__init__()
        self.clock = clock
        self._explaining = explaining
        self._rules: dict[str, cp_model.IntVar] = {}
        self._limits: dict[str, cp_model.IntVar] = {}
        self._slacks: list[_Slack] = []

    def rule(self, constraint: Constraint, words: str) -> None:
        """A rule of a list, which the player cannot change."""
        self.clock.check()
        added = self.add(constraint)
        if self._explaining:
            if words not in self._rules:
                self._rules[words] = self.new_bool_var("")
            added.only_enforce_if(self._rules[words])

    def limit(self, excess: Expr, words: str, family: Family, remedy: Callable[[int], str]) -> None:
        """Keep `excess` at or below 0. `remedy` words the change that allows so much excess."""
        if not self._explaining:
            self.add(excess <= 0)
            return
        slack = self.new_int_var(0, _MOST_SLACK, "")
        self.add(excess <= slack)
        self.add(slack == 0).only_enforce_if(self._limits.setdefault(words, self.new_bool_var("")))
        self._slacks.append(_Slack(family, slack, remedy))

    def wish(self, broken: Expr, words: str, remedy: str) -> None:
        """Something that the player asked for, and could do without. `broken` is 0 while it holds."""
        self.limit(broken, words, Family.WISHES, lambda _: remedy)

    def best(self, goals: Sequence[Expr]) -> Solved:
        """Maximise each goal in turn, keeping the ones before. The result is proved only if all are."""
        before = None
        for goal in goals:
            self.maximize(goal)
            solved = solve_in_time(self, self.clock, **FOR_ROSTERS)
            if not solved.optimal:
                return before if before and not solved.found else solved
            self.add(goal >= solved.value(goal))
            before = replace(solved, status=Status.FOUND)
        return solved

    def impasse(self) -> Impasse:
        """Why a model that is `explaining` has no solution."""
        limits = self._needed(self._limits, self._rules.values())
        rules = self._needed(self._rules, [self._limits[words] for words in limits])
        if len(rules) > _MOST_LIST_RULES_NAMED and limits:
            rules = ["what the lists make compulsory"]
        remedies = [words for family in Family if (words := self._remedy([family]))]
        remedy = ", or ".join(remedies) or self._remedy(list(Family))
        if rules and not remedy:
            remedy = "change one of these rules in the list"
        return Impasse((*limits, *rules), remedy)

    def _needed(self, switches: dict[str, cp_model.IntVar], on: Iterable[cp_model.IntVar]) -> list[str]:
        """Those of `switches` that are left when all are dropped that the conflict can do without."""
        trial = self.clone()
        trial.add_bool_and(list(on))
        needed = list(switches)
        for words in reversed(switches):
            if words in needed:
                rest = [other for other in needed if other != words]
                trial.clear_assumptions()
                trial.add_assumptions([switches[other] for other in rest])
                self.clock.check()
                solved = solve_in_time(trial, self.clock, linearization_level=2)
                if solved.status is Status.IMPOSSIBLE:
                    core = set(solved.solver.sufficient_assumptions_for_infeasibility())
                    needed = [other for other in rest if switches[other].index in core]
        return needed

    def _remedy(self, families: Sequence[Family]) -> str:
        self.clock.check()
        trial = self.clone()
        trial.add_bool_and(list(self._rules.values()))
        for slack in self._slacks:
            if slack.family not in families:
                trial.add(slack.amount == 0)
        trial.minimize(sum(slack.amount for slack in self._slacks))
        solved = solve_in_time(trial, self.clock)
        if solved.status is Status.UNDECIDED:
            raise OutOfTimeError
        changes = [(slack, solved.value(slack.amount)) for slack in self._slacks] if solved.found else []
        return listed(slack.remedy(amount) for slack, amount in changes if amount)


def impasse_in(build: Callable[[NamedConstraints], object], clock: Clock) -> Impasse | None:
    """Why what `build` adds to a model has no solution; None if the time runs out."""
    try:
        build(model := NamedConstraints(clock, explaining=True))
        return model.impasse()
    except OutOfTimeError:
        return None
