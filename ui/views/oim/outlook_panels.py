"""The tables of tasks, enemy plans and the player's own choices, and the battle figures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.column_config import NumberColumn, SelectboxColumn, TextColumn

from planner.files import validate
from planner.files.csv_files import Row
from rules.errors import within
from rules.oim.fields import unbroken
from rules.oim.splits.assignments import Assignment
from rules.oim.splits.outlook import ROLES, WIDEST_RESULT, Assumptions, Outlook, Plan, Task
from rules.oim.tables import KIND_TITLES, MOST_PS, VICTORY_PK, ForceKind
from ui.draw.html import aside
from ui.views.oim import session
from ui.views.oim.tables import edit_table
from ui.views.text import show
from ui.views.widgets import bound, button, typed

_WAS = "was"  # a hidden column, by which a renamed task is known
_ORDERS = ("fix", "forbid", "own")


def tasks_panel(outlook: Outlook) -> None:
    show(aside("Two towns, and up to four secret or patrol tasks. Distances are in hexes, and the deadline in turns."))
    if session.map_setup():
        show(aside("The map gives the distances of the tasks that lie on it, in place of these."))
    columns = {
        "name": TextColumn("Task"),
        "role": SelectboxColumn("Role", options=ROLES, default="patrol"),
        "distance": NumberColumn("Your distance", min_value=0, step=1),
        "enemy_distance": NumberColumn("His distance", min_value=0, step=1),
        "deadline": NumberColumn("Deadline", min_value=0, step=1, default=3),
        _WAS: None,
    }
    rows = [dict(task) | {_WAS: task.name} for task in outlook.tasks]
    edit_table(
        "tasks",
        (outlook.tasks, outlook.enemy_plans),
        rows,
        columns,
        lambda rows: session.change_outlook(**with_tasks(outlook, rows)),
    )


def with_tasks(outlook: Outlook, rows: Sequence[Row]) -> dict[str, Any]:
    """The new tasks, and the enemy plans with each task under its new name, or without it if it is gone."""
    old = {task.name: task for task in outlook.tasks}
    tasks, kept = [], []
    for number, cells in rows:
        before = old.get(cells.get(_WAS, ""))
        given = {column: cell for column, cell in cells.items() if column != _WAS}
        with within(f"row {number}"):
            tasks.append(validate({name: getattr(before, name, None) for name in (*_ORDERS, "hex")} | given, Task))
        kept += [(before, tasks[-1])] if before else []
    plans = [
        dict(plan)
        | {"meets": {new.name: list(map(_contact, plan.contacts(was))) for was, new in kept if plan.contacts(was)}}
        | {"ally_takes": [unbroken(new.name) for was, new in kept if plan.ally_holds(was) and new.role == "town"]}
        for plan in outlook.enemy_plans
    ]
    return {"tasks": tasks, "enemy_plans": plans}


def plans_panel(outlook: Outlook) -> None:
    show(aside("What you would meet at each task, in order, such as “skirmish 8, division 25” or “podjazd 10”."))
    columns = {
        "name": TextColumn("Plan"),
        "weight": NumberColumn("Weight", min_value=0, default=1, help="How likely it is, beside the others."),
        **{str(number): TextColumn(task.name) for number, task in enumerate(outlook.tasks)},
        "ally_takes": TextColumn("Your ally takes", help="Towns that you need not fight for."),
    }
    rows = [
        {"name": name, "weight": float(plan.weight), "ally_takes": ", ".join(plan.ally_takes)}
        | {str(number): ", ".join(map(_contact, plan.contacts(task))) for number, task in enumerate(outlook.tasks)}
        for name, plan in zip(outlook.plan_names, outlook.enemy_plans, strict=True)
    ]
    edit_table(
        "plans",
        (outlook.tasks, outlook.enemy_plans),
        rows,
        columns,
        lambda rows: session.change_outlook(enemy_plans=plans_from(outlook, rows)),
    )


def plans_from(outlook: Outlook, rows: Sequence[Row]) -> list[Plan]:
    plans = []
    for number, cells in rows:
        meets = {outlook.tasks[int(column)].name: cell for column, cell in cells.items() if column.isdigit()}
        rest = {column: cell for column, cell in cells.items() if not column.isdigit()}
        with within(f"row {number}"):
            plans.append(validate(rest | {"meets": meets}, Plan))
    return plans


def orders_panel(outlook: Outlook) -> None:
    def apply(rows: list[Row]) -> None:
        tasks = []
        for task, (_, cells) in zip(outlook.tasks, rows, strict=True):
            with within(task.name):
                tasks.append(validate(dict(task) | {name: cells.get(name) for name in _ORDERS}, Task))
        session.change_outlook(tasks=tasks)

    show(
        aside(
            "Fix or forbid such as “division”, “skirmish 8-10”, “division 30 detaches”, “division whole” or “nothing”."
        ),
        aside("Your own split is scored beside the best, and binds nothing."),
    )
    columns = {
        "name": TextColumn("Task", disabled=True),
        "fix": TextColumn("Fix"),
        "forbid": TextColumn("Forbid"),
        "own": TextColumn("Your own split"),
    }
    rows = [dict(task) | {"forbid": ", ".join(task.forbid)} for task in outlook.tasks]
    edit_table("choices", outlook.tasks, rows, columns, apply, fixed=True)


def assumptions_panel(outlook: Outlook) -> None:
    figures = outlook.assumptions

    def assume(**fields: Any) -> None:
        session.change_outlook(assumptions=dict(figures) | fields)

    def number(label: str, value: int, least: int, most: int, edit: Callable[[int], None]) -> None:
        st.number_input(label, least, most, width=160, **typed(f"oim-{label}", value, edit))

    show(
        aside("A result is the edge of the stronger side + your skill + luck, from −3 to 3. The winner gets it in PK.")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number("Your skill", outlook.skill, -WIDEST_RESULT, WIDEST_RESULT, lambda n: session.change_outlook(skill=n))
        number("Luck, either way", figures.luck, 0, WIDEST_RESULT, lambda n: assume(luck=n))
        for kind, edge in figures.edge:
            edit = partial(_in_place, lambda edges: assume(edge=edges), dict(figures.edge), kind)
            number(f"Greatest edge: {kind}", edge, 0, 20, edit)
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
            number(result.capitalize(), figures.shares[place], 0, 100, edit)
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


def _contact(force: Assignment) -> str:
    return f"{force.kind} {force.ps}"
