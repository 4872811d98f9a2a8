"""The tables of tasks, enemy plans and the player's own choices, and the battle figures."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from planner.files import validate
from planner.files.csv_files import Row
from planner.oim.task_edits import contacts_text
from rules.errors import within
from rules.oim.splits.outlook import ROLES, Assumptions, Outlook, Plan, Task
from rules.oim.tables import KIND_TITLES, MOST_PS, VICTORY_PK, ForceKind
from ui.draw.html import aside
from ui.views.components.table_editor import Column, edit_table
from ui.views.oim import session
from ui.views.oim.address import Choices
from ui.views.oim.fields import faction_key, whole_number
from ui.views.text import show
from ui.views.widgets import bound, button

_NUMBER = "number"  # a hidden cell, by which a renamed task is known
_USUAL_CELLS = {"role": "patrol", "deadline": "3"}
_TASK_COLUMNS = {
    "name": Column("Task", 18),
    "role": Column("Role", 10, ROLES, help="Town, secret or patrol. Patrol if left empty."),
    "distance": Column("Your distance"),
    "enemy_distance": Column("His distance"),
    "deadline": Column("Deadline", 8, help="3 if left empty."),
}
_CHOICE_COLUMNS = {"own": Column("Your own split", 20), "fix": Column("Fix", 16), "forbid": Column("Forbid", 16)}


def tasks_panel() -> None:
    lines = ["Two towns, and up to four secret or patrol tasks. Distances are in hexes, and the deadline in turns."]
    if session.map_setup():
        lines.append("The map gives the distances of the tasks that lie on it, in place of these.")
    elif session.page_state().own_distances:
        lines.append(
            "Each faction has its own distances. At first the Crown has the example's, and the others have theirs "
            "from their start hexes on the sample map. Under Map you can use your campaign's."
        )
    show(map(aside, lines))
    tasks = session.page_state().numbered_tasks
    rows = [{name: getattr(task, name) for name in _TASK_COLUMNS} | {_NUMBER: number} for number, task in tasks.items()]
    edit_table("oim-tasks", rows, _TASK_COLUMNS, lambda new: session.change_tasks(_tasks_from(new, tasks)))


def _tasks_from(rows: Sequence[Row], old: Mapping[int, Task]) -> dict[int, Task]:
    """A row has no number until the player has left the table, so till then a new task is known by its name."""
    claimed = {int(cells[_NUMBER]) for _, cells in rows if _NUMBER in cells}
    unclaimed = {task.name: number for number, task in old.items() if number not in claimed}
    unused = count(max([*old, *claimed]) + 1)
    tasks = {}
    for row, cells in rows:
        number = int(cells[_NUMBER]) if _NUMBER in cells else unclaimed.pop(cells.get("name", ""), next(unused))
        choices = Choices.of(old[number]) if number in old else Choices()
        given = {column: cell for column, cell in cells.items() if column != _NUMBER}
        with within(f"row {row}"):
            tasks[number] = validate(dict(choices) | _USUAL_CELLS | given, Task)
    return tasks


def plans_panel(outlook: Outlook) -> None:
    show(aside("What you would meet at each task, in order, such as “skirmish 8, division 25” or “podjazd 10”."))
    tasks = {f"task-{number}": task for number, task in session.page_state().numbered_tasks.items()}
    columns = {
        "name": Column("Plan", 13),
        "weight": Column("Weight", 4, help="How likely it is, beside the others. 1 if left empty."),
        **{column: Column(task.name, 22 if task.role == "town" else 12) for column, task in tasks.items()},
        "ally_takes": Column("Ally takes", 8, help="Towns that you need not fight for."),
    }
    rows = [
        {"name": name, "weight": float(plan.weight), "ally_takes": ", ".join(plan.ally_takes)}
        | {column: contacts_text(plan, task) for column, task in tasks.items()}
        for name, plan in zip(outlook.plan_names, outlook.enemy_plans, strict=True)
    ]
    edit_table("oim-plans", rows, columns, lambda new: session.change_outlook(enemy_plans=_plans_from(new, tasks)))


def _plans_from(rows: Sequence[Row], tasks: Mapping[str, Task]) -> list[Plan]:
    plans = []
    for number, cells in rows:
        meets = {task.name: cells[column] for column, task in tasks.items() if column in cells}
        rest = {column: cell for column, cell in cells.items() if column in Plan.model_fields}
        with within(f"row {number}"):
            plans.append(validate(rest | {"meets": meets}, Plan))
    return plans


def own_split_panel(outlook: Outlook) -> None:
    def apply(rows: list[Row]) -> None:
        session.change_outlook(tasks=tasks_with(outlook, rows, list(_CHOICE_COLUMNS)))

    show(
        aside("Your own split, such as “division 30 detaches” or “skirmish 10”, is scored beside the best."),
        aside(
            "To bind the best split, fix or forbid such as “division”, “skirmish 8-10”, “division whole” or “nothing”."
        ),
    )
    rows = [
        {"name": task.name, "own": task.own, "fix": task.fix, "forbid": ", ".join(task.forbid)}
        for task in outlook.tasks
    ]
    edit_table(faction_key("choices"), rows, {"name": Column("Task", fixed=True), **_CHOICE_COLUMNS}, apply, fixed=True)


def tasks_with(outlook: Outlook, rows: Sequence[Row], fields: Sequence[str]) -> list[Task]:
    """The tasks with these `fields` from a table that has a row for each."""
    tasks = {task.name: task for task in outlook.tasks}
    for _, cells in rows:
        task = outlook.task_named(cells["name"])
        with within(task.name):
            tasks[task.name] = validate(dict(task) | {name: cells.get(name) for name in fields}, Task)
    return list(tasks.values())


def assumptions_panel(outlook: Outlook) -> None:
    figures = outlook.assumptions

    def assume(**fields: Any) -> None:
        session.change_outlook(assumptions=dict(figures) | fields)

    def number(label: str, value: int, edit: Callable[[int], None]) -> None:
        whole_number(label, f"oim-{label}", value, edit, width=155)

    show(
        aside("A result is the edge of the stronger side + your skill + luck, from −3 to 3. The winner gets it in PK.")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number("Your skill", outlook.skill, lambda n: session.change_outlook(skill=n))
        number("Luck, either way", figures.luck, lambda n: assume(luck=n))
        for kind, edge in figures.edge:
            edit = partial(_in_place, lambda edges: assume(edge=edges), dict(figures.edge), kind)
            number(f"Greatest edge: {kind}", edge, edit)
        rivalry = bound("oim-rivalry", bool(outlook.rivalry), lambda on: session.change_outlook(rivalry=int(on)))
        st.toggle("The enemy's PK count against you", **rivalry)
    show(aside("Your losses after each result, in percent of the PS that you fought:"))
    results = [
        *(f"{name} defeat" for name in reversed(VICTORY_PK)),
        "draw",
        *(f"{name} victory" for name in VICTORY_PK),
    ]
    with st.container(horizontal=True):
        for place, result in enumerate(results):
            edit = partial(
                _in_place, lambda new: assume(shares=[*new.values()]), dict(enumerate(figures.shares)), place
            )
            number(result.capitalize(), figures.shares[place], edit)
    if not session.has_lists():
        _sizes(outlook)
    usual = {"assumptions": Assumptions(), "skill": None, "rivalry": None, "sizes": None}
    button("Back to the usual figures", lambda: session.change_outlook(**usual))


def _sizes(outlook: Outlook) -> None:
    for kind, ends in outlook.sizes:
        edit = partial(_in_place, lambda sizes: session.change_outlook(sizes=sizes), dict(outlook.sizes), kind)
        most = min(MOST_PS, max(outlook.ps, ends[1] + 10))
        st.slider(f"PS that a {KIND_TITLES[ForceKind(kind)]} fields", 1, most, **bound(f"oim-sizes-{kind}", ends, edit))


def _in_place(use: Callable[[dict[Any, Any]], None], values: dict[Any, Any], key: Any, value: Any) -> None:
    use(values | {key: value})
