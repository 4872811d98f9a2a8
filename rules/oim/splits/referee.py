"""The referee of splits: whether one is allowed, and what it can expect, worked out case by case in exact fractions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.oim.loss_table import LOSS_BANDS, Band, loss_band
from rules.oim.splits.assignments import Assignment, parse_pattern
from rules.oim.splits.battle_estimate import LUCK, LUCK_ROWS, Battles, TaskResult, turns_to
from rules.oim.splits.outlook import WIDEST_RESULT, Limits, Outlook, Plan, Task
from rules.oim.tables import HEXES_A_TURN, KIND_TITLES, SECRET_PK, TOWNS, TOWNS_PK, ForceKind
from rules.problems import Problem
from rules.prose import counted

SOURCES = ("towns", "secret task", "victories", "your losses", "the enemy's losses")


class Case(NamedTuple):
    """One enemy plan with one row of luck. `own` and `enemy` hold the PK from each of the `SOURCES`."""

    outcomes: tuple[TaskResult, ...]
    both_towns: bool
    band: Band
    own: tuple[int, ...]
    enemy: tuple[int, ...]


class Prospects:
    """Every case of a split, and their means."""

    def __init__(self, outlook: Outlook, limits: Limits, split: Sequence[Assignment]) -> None:
        self.weights = [Fraction(str(plan.weight)) for plan in outlook.enemy_plans]
        battles = Battles.of(outlook, limits)
        self.cases = [case for plan in outlook.enemy_plans for case in _cases(outlook, battles, plan, split)]
        self.own_by_plan = self.by_plan([sum(case.own) for case in self.cases])
        self.enemy_by_plan = self.by_plan([sum(case.enemy) for case in self.cases])
        leads = [sum(case.own) - outlook.rivalry * sum(case.enemy) for case in self.cases]
        self.leads = self.by_plan(leads)
        self.mean = self.expected(leads)
        self.worst = min(lead for lead, weight in zip(self.leads, self.weights, strict=True) if weight)
        #: What the search maximises.
        self.score = self.worst if outlook.cautious else self.mean

    def by_plan(self, values: Sequence[int]) -> list[Fraction]:
        """For each plan, the mean of a value that each case has."""
        rows = len(LUCK_ROWS)
        return [Fraction(sum(values[start : start + rows]), rows) for start in range(0, len(values), rows)]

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


def split_problems(outlook: Outlook, limits: Limits, split: Sequence[Assignment]) -> list[Problem]:
    problems = [
        Problem(rule="force", message=f"{force} at {task.name}: {reason}")
        for task, force in zip(outlook.tasks, split, strict=True)
        if (reason := why_not_sent(task, force, limits))
    ]
    if (total := sum(force.ps for force in split)) > outlook.ps:
        problems.append(Problem(rule="army", message=f"the forces have {total} PS, and the army has only {outlook.ps}"))
    return problems


def most_pk(outlook: Outlook) -> int:
    """A score that no split can beat: every task held, every battle a historic victory, and the best loss bands."""
    battles = max(sum(len(plan.contacts(task)) for task in outlook.tasks) for plan in outlook.enemy_plans)
    secrets = sum(task.role == "secret" for task in outlook.tasks)
    return TOWNS_PK + SECRET_PK * secrets + WIDEST_RESULT * battles + LOSS_BANDS[0].keep + LOSS_BANDS[-1].gift


def comes_to_both_towns(outlook: Outlook, plan: Plan) -> bool:
    return all(plan.contacts(task) for task in outlook.tasks if task.role == "town")


def _cases(outlook: Outlook, battles: Battles, plan: Plan, split: Sequence[Assignment]) -> Iterator[Case]:
    by_luck = [
        [TaskResult(True) if plan.ally_holds(task) else battles.play(task, force, contacts, luck) for luck in LUCK]
        for task, force, contacts in zip(outlook.tasks, split, map(plan.contacts, outlook.tasks), strict=True)
    ]
    for row in LUCK_ROWS:
        outcomes = tuple(outcomes[place] for outcomes, place in zip(by_luck, row, strict=False))
        held = Counter(task.role for task, outcome in zip(outlook.tasks, outcomes, strict=True) if outcome.held)
        _, own_pk, enemy_pk, lost, inflicted = map(sum, zip(*outcomes, strict=True))
        ours, his = loss_band(lost, outlook.ps), loss_band(inflicted, outlook.ps)
        both_towns = held["town"] == len(TOWNS)
        his_towns = not held["town"] and comes_to_both_towns(outlook, plan)
        own = TOWNS_PK if both_towns else 0, SECRET_PK * held["secret"], own_pk, ours.keep, his.gift
        enemy = TOWNS_PK if his_towns else 0, 0, enemy_pk, ours.gift, his.keep
        yield Case(outcomes, both_towns, ours, own, enemy)
