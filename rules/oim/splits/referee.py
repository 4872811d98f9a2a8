"""The referee of splits: whether one is allowed, and what it can expect, worked out case by case in exact fractions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.oim.loss_table import loss_band
from rules.oim.splits.assignments import Assignment, parse_pattern
from rules.oim.splits.battle_estimate import LUCK, LUCK_ROWS, Battles, TaskResult, turns_to
from rules.oim.splits.outlook import Limits, Outlook, Plan, Task
from rules.oim.tables import HEXES_A_TURN, KIND_TITLES, SECRET_PK, TOWNS_PK, ForceKind
from rules.prose import counted

SOURCES = ("towns", "secret task", "victories", "your losses", "the enemy's losses")


class Case(NamedTuple):
    """One enemy plan with one row of luck. `own` and `enemy` hold the PK from each of the `SOURCES`."""

    plan: int
    outcomes: tuple[TaskResult, ...]
    both_towns: bool
    band: str
    own: tuple[int, ...]
    enemy: tuple[int, ...]


class Prospects:
    """Every case of a split, and their means."""

    def __init__(self, outlook: Outlook, limits: Limits, split: Sequence[Assignment]) -> None:
        self._outlook = outlook
        self.weights = [Fraction(str(plan.weight)) for plan in outlook.enemy_plans]
        battles = Battles.of(outlook, limits)
        self.cases = [
            _case(outlook, number, outcomes)
            for number, plan in enumerate(outlook.enemy_plans)
            for outcomes in _outcomes(battles, outlook.tasks, plan, split)
        ]
        self.own_by_plan = self.by_plan([sum(case.own) for case in self.cases])
        self.enemy_by_plan = self.by_plan([sum(case.enemy) for case in self.cases])
        leads = [sum(case.own) - outlook.rivalry * sum(case.enemy) for case in self.cases]
        self.leads = self.by_plan(leads)
        self.mean = self.expected(leads)
        self.worst = min(lead for lead, weight in zip(self.leads, self.weights, strict=True) if weight)

    @property
    def score(self) -> Fraction:
        """What the search maximises."""
        return self.worst if self._outlook.cautious else self.mean

    def by_plan(self, values: Sequence[int]) -> list[Fraction]:
        """For each plan, the mean of a value that each case has."""
        sums: dict[int, int] = defaultdict(int)
        for case, value in zip(self.cases, values, strict=True):
            sums[case.plan] += value
        return [Fraction(each, len(LUCK_ROWS)) for each in sums.values()]

    def expected(self, values: Sequence[int]) -> Fraction:
        weighted = (weight * mean for weight, mean in zip(self.weights, self.by_plan(values), strict=True))
        return sum(weighted, Fraction()) / sum(self.weights)


def why_not_sent(task: Task, force: Assignment, limits: Limits) -> str:
    """Why this force cannot go to this task, if it cannot."""
    if force.kind is None:
        return ""
    title = KIND_TITLES[force.kind]
    if force.kind not in limits:
        return f"your lists and miniatures can field no {title}"
    least, most = limits[force.kind]
    if force.ps < least:
        return f"a {title} has at least {least} PS"
    if force.kind is ForceKind.SKIRMISH and force.ps > most:
        return f"a {title} has at most {most} PS"
    if turns_to(task.distance, force.kind) > task.deadline:
        march = f"{HEXES_A_TURN[force.kind] * task.deadline} hexes in {counted(task.deadline, 'turn')}"
        return f"a {title} marches {march}, and {task.name} is {task.distance} away"
    return ""


def is_wanted(task: Task, force: Assignment) -> bool:
    """Whether a force keeps to what the player has fixed and forbidden."""
    fixed = task.fix is None or parse_pattern(task.fix).matches(force)
    return fixed and not any(parse_pattern(text).matches(force) for text in task.forbid)


def split_problems(outlook: Outlook, limits: Limits, split: Sequence[Assignment]) -> list[str]:
    problems = [
        f"{force} at {task.name}: {fault}"
        for task, force in zip(outlook.tasks, split, strict=True)
        if (fault := why_not_sent(task, force, limits))
    ]
    total = sum(force.ps for force in split)
    return problems + [f"the forces have {total} PS, and the army has only {outlook.ps}"] * (total > outlook.ps)


def comes_to_both_towns(outlook: Outlook, plan: Plan) -> bool:
    return all(plan.contacts(task) for task in outlook.tasks if task.role == "town")


def _outcomes(
    battles: Battles, tasks: Sequence[Task], plan: Plan, split: Sequence[Assignment]
) -> Iterator[tuple[TaskResult, ...]]:
    by_luck = [
        [
            TaskResult(True) if plan.ally_holds(task) else battles.play(task, force, plan.contacts(task), luck)
            for luck in LUCK
        ]
        for task, force in zip(tasks, split, strict=True)
    ]
    for row in LUCK_ROWS:
        yield tuple(outcomes[place] for outcomes, place in zip(by_luck, row, strict=False))


def _case(outlook: Outlook, plan: int, outcomes: tuple[TaskResult, ...]) -> Case:
    def held(role: str) -> list[bool]:
        return [outcome.held for task, outcome in zip(outlook.tasks, outcomes, strict=True) if task.role == role]

    _, own_pk, enemy_pk, lost, inflicted = map(sum, zip(*outcomes, strict=True))
    ours, his = loss_band(lost, outlook.ps), loss_band(inflicted, outlook.ps)
    his_towns = not any(held("town")) and comes_to_both_towns(outlook, outlook.enemy_plans[plan])
    return Case(
        plan,
        outcomes,
        all(held("town")),
        ours.name,
        own=(TOWNS_PK * all(held("town")), SECRET_PK * sum(held("secret")), own_pk, ours.keep, his.gift),
        enemy=(TOWNS_PK * his_towns, 0, enemy_pk, ours.gift, his.keep),
    )
