"""The obvious plan: each starting stack goes by its own best route. It is the search's start and its yardstick."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.asl.plans.task import Task, bulk
from planner.asl.plans.teams import shared_goals, teams
from planner.asl.question import Question
from rules.asl.hexes import Location
from rules.asl.notation import MOST_UNITS
from rules.asl.plans.referee import Totals
from rules.asl.referee import Turn, play_route


class March(NamedTuple):
    """One stack's route, as if it were alone."""

    units: list[int]
    carriers: dict[int, int]  # by weapon
    turns: list[Turn]


def own_routes(task: Task) -> list[March]:
    """Empty if that does not do the job: a weapon lies elsewhere or goes elsewhere, or a stack cannot arrive."""
    marches, rooms = [], task.rooms.tolist()
    for team in teams(task):
        if (march := _march(task, team, rooms)) is None:
            return []
        marches.append(march)
    return marches


def stack_by_stack(marches: Sequence[March]) -> Totals:
    turns = [(len(march.units), turn) for march in marches for turn in march.turns]
    longest = max(len(march.turns) for march in marches)
    return Totals(longest, sum(len(turn.cx) for _, turn in turns), sum(size * turn.mf for size, turn in turns))


def _march(task: Task, team: list[int], rooms: list[int]) -> March | None:
    """The team's best route to a goal that still has room for it, which it takes from `rooms`."""
    situation, force, limits, _ = task.request
    start, bound = task.starts[team[0]], [errand for errand in team if task.goals[errand]]
    units = [errand for errand in team if errand in task.units and task.starts[errand] == start]
    size = sum(bulk(force.units[unit]) for unit in units)
    places = [task.ground.places[goal] for goal in shared_goals(task, team) if rooms[goal] >= size]
    goals = [place for place in places if isinstance(place, Location)]
    if not goals or len(units) > MOST_UNITS or any(task.starts[errand] != start for errand in bound):
        return None
    if (carriers := _shared_out(task, units, [errand for errand in bound if errand in task.weapons])) is None:
        return None
    stack = tuple(force.loaded(unit, [carriers.get(weapon) for weapon in task.weapons]) for unit in units)
    question = Question(situation, stack, task.ground.places[start], limits)
    search = question.search()
    while search.turns < limits.turns and not any(map(search.arrival, goals)):
        search.next_turn()
    reached = {goal: arrival for goal in goals if (arrival := search.arrival(goal))}
    if not reached:
        return None
    goal = min(reached, key=lambda goal: reached[goal].score)
    rooms[task.ground.number[goal]] -= size
    return March(units, carriers, play_route(situation, stack, question.start, search.orders(reached[goal])))


def _shared_out(task: Task, units: list[int], weapons: list[int]) -> dict[int, int] | None:
    """The heaviest first, each to the unit with the most capacity left."""
    carriers, loads = {}, dict.fromkeys(units, 0)
    for weapon in sorted(weapons, key=task.pp, reverse=True):
        able = [unit for unit in units if task.stamina[unit].bears(loads[unit] + task.pp(weapon))]
        if not able:
            return None
        spare = {unit: task.stamina[unit].capacity_pp - task.stamina[unit].pp - loads[unit] for unit in able}
        carriers[weapon] = max(able, key=spare.__getitem__)
        loads[carriers[weapon]] += task.pp(weapon)
    return carriers
