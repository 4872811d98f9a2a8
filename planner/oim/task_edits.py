"""Changing the tasks of a split, so that the enemy plans follow."""

from collections.abc import Mapping, Sequence

from planner.files import validate
from rules.oim.fields import unbroken
from rules.oim.splits.assignments import Assignment
from rules.oim.splits.outlook import Outlook, Plan, Task


def with_tasks(outlook: Outlook, tasks: Sequence[Task], successors: Mapping[str, Task]) -> Outlook:
    """`successors` has what has become of each task, under its old name. One that is not there leaves the plans."""
    kept = [(task, successors[task.name]) for task in outlook.tasks if task.name in successors]
    plans = [
        dict(plan)
        | {"meets": {new.name: contacts_text(plan, was) for was, new in kept if plan.contacts(was)}}
        | {"ally_takes": [unbroken(new.name) for was, new in kept if plan.ally_holds(was) and new.role == "town"]}
        for plan in outlook.enemy_plans
    ]
    return validate(dict(outlook) | {"tasks": tasks, "enemy_plans": plans}, Outlook)


def contacts_text(plan: Plan, task: Task) -> str:
    return ", ".join(map(_contact, plan.contacts(task)))


def _contact(force: Assignment) -> str:
    return f"{force.kind} {force.ps}"
