"""Whether the units' goals have room for them all, and who then takes which."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel

from planner.asl.force.problem.problem import PlanProblem
from planner.progress import Clock
from planner.solver import solve
from rules.answers import Status

_PACKING_S = 10  # even when time is up; it takes a few milliseconds


def allot_goals(problem: PlanProblem, units: Sequence[int]) -> dict[int, int] | None:
    """A goal for each of these units, within the stacking limit. None if it is proved that there is no such choice."""
    goals = {unit: [problem.ground.number[goal] for goal in problem.force.movers[unit].goals] for unit in units}
    rooms, allotted = problem.rooms.tolist(), {}
    for unit in sorted(units, key=lambda unit: (len(goals[unit]), -problem.bulks[unit])):
        if (goal := next((goal for goal in goals[unit] if rooms[goal] >= problem.bulks[unit]), None)) is None:
            return _packed(problem, goals)
        allotted[unit] = goal
        rooms[goal] -= problem.bulks[unit]
    return allotted


def _packed(problem: PlanProblem, goals: dict[int, list[int]]) -> dict[int, int] | None:
    """For when the first goal with room will not do."""
    model = CpModel()
    ends = {(unit, goal): model.new_bool_var("") for unit, some in goals.items() for goal in some}
    for unit, some in goals.items():
        model.add_exactly_one(ends[unit, goal] for goal in some)
    for place in {goal for _, goal in ends}:
        taken = (problem.bulks[unit] * there for (unit, goal), there in ends.items() if goal == place)
        model.add(sum(taken) <= int(problem.rooms[place]))
    solved = solve(model, Clock(_PACKING_S), max_deterministic_time=1)
    if solved.status is Status.IMPOSSIBLE:
        return None
    return {unit: goal for (unit, goal), there in ends.items() if solved.found and solved.value(there)}
