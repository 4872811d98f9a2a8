"""Why there is no plan: which demand is at fault, and how many turns would do."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import networkx as nx
import numpy as np
from ortools.sat.python.cp_model import CpModel

from planner.asl.force.corridors import marked
from planner.asl.force.problem import PlanProblem, bulk
from planner.asl.force.search.search import PlanSearch
from planner.asl.search.graph import Node, entry_edges, map_graph
from planner.progress import Clock
from planner.solver import solve
from rules.answers import Status
from rules.asl.force.force import Place
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.asl.map.hexes import OffMap
from rules.asl.units import STACKING_LIMIT_SQUADS
from rules.prose import counted, listed

_MORE_TURNS = 4


class Miss(NamedTuple):
    at_fault: tuple[str, ...]
    reason: str
    nearest_miss: str | None = None


def hopeless(task: PlanProblem) -> Miss | None:
    """A demand that no number of turns would meet, where that can be seen without a search."""
    graph = map_graph(task.situation)

    @cache
    def reached(start: Place) -> set[Node]:
        firsts = [to for _, to, _ in entry_edges(task.situation, start)] if isinstance(start, OffMap) else [start]
        return {start, *(node for layer in nx.bfs_layers(graph, firsts) for node in layer)}

    for number, errand in enumerate(task.force.errands):
        if not errand.goals or errand.start in errand.goals:
            continue
        at = task.situation.map.name(errand.start)
        if reached(errand.start).isdisjoint(errand.goals):
            return Miss((errand.name,), f"No way leads from {at} to {_goals(task, number)}, for {errand.name}.")
        if number in task.weapons:
            near = [unit for unit in task.units if errand.start in reached(task.force.errands[unit].start)]
            if not near:
                return Miss((errand.name,), f"Nobody can reach {errand.name} in {at}.")
            if not _can_lift(task, number, near):
                return Miss((errand.name,), _too_heavy(task, number, near))
    return _no_room(task)


def explain_miss(search: PlanSearch) -> Miss:
    """For a search that has proved that there is no plan."""
    task, within = search.task, counted(search.task.limits.turns, "turn")

    def searched(other: PlanProblem) -> PlanSearch:
        trial = PlanSearch(other, search.clock, "Looking for the demand at fault")
        trial.run(any_plan=True)
        return trial

    def impossible(kept: Sequence[int]) -> bool:
        trial = searched(PlanProblem(task.request._replace(force=task.force.demanding(kept)), task.legs))
        return trial.proved and not trial.best

    demands = [errand for errand, goals in enumerate(task.goals) if goals]
    culprits = [search.blocked.errand] if search.blocked else _fewest(demands, impossible)
    turns = min(task.limits.turns + _MORE_TURNS, MOST_PLAN_TURNS)
    longer = task.request._replace(limits=task.limits._replace(turns=turns), safest=False)
    slower = (
        searched(PlanProblem(longer, None if task.safest else task.legs)).best if turns > task.limits.turns else None
    )
    wishes = [f"{task.force.errands[errand].name} to {_goals(task, errand)}" for errand in culprits]
    if len(wishes) == 1:
        reason = f"This demand cannot be met in {within}, even with all the help there is: {wishes[0]}."
    elif wishes:
        reason = f"These demands cannot all be met in {within}: {'; '.join(wishes)}."
    else:
        reason = "The units cannot get within the stacking limit by the end of the first turn (A5.1)."
    return Miss(
        _names(task, culprits), reason, f"There is a plan of {counted(len(slower.turns), 'turn')}." if slower else None
    )


def _fewest(demands: list[int], impossible: Callable[[Sequence[int]], bool]) -> list[int]:
    """Drop each demand without which the rest are still proved impossible."""
    for demand in demands[::-1]:
        if impossible(rest := [other for other in demands if other != demand]):
            demands = rest
    return demands


def _can_lift(task: PlanProblem, weapon: int, units: list[int]) -> bool:
    start = marked(task.legs.size, [task.starts[weapon]])
    numbers = task.legs.leaving(start, start)
    legs = task.legs[numbers[numbers >= task.legs.size]]
    for unit in units:
        stamina, others = task.stamina[unit], [task.stamina[other] for other in units if other != unit]
        led = np.full(len(legs.origin), any(other.leads for other in others))
        loan_pp = np.full(len(legs.origin), max((other.lends_pp for other in others), default=0))
        means = stamina.means(legs, task.situation.rules, task.limits.cx, led, loan_pp, task.pp(weapon))
        if stamina.bears(task.pp(weapon)) and means.any.any():
            return True
    return False


def _too_heavy(task: PlanProblem, weapon: int, units: list[int]) -> str:
    errand, pp = task.force.errands[weapon], task.pp(weapon)
    why = "with it no unit has the MF for the first step"
    if not any(task.stamina[unit].bears(pp) for unit in units):
        most = task.situation.rules.single_man_most_pp
        why = f"only single men can reach it, and none may carry more than {most} PP"
    return f"Nobody can carry {errand.name} ({pp} PP) out of {task.situation.map.name(errand.start)}: {why} (A4.42)."


def _no_room(task: PlanProblem) -> Miss | None:
    def impossible(units: Sequence[int]) -> bool:
        model = CpModel()
        ends = {(unit, goal): model.new_bool_var("") for unit in units for goal in task.goals[unit]}
        for unit in units:
            model.add_exactly_one(ends[unit, goal] for goal in task.goals[unit])
        for place in {goal for _, goal in ends}:
            taken = (bulk(task.force.units[unit]) * there for (unit, goal), there in ends.items() if goal == place)
            model.add(sum(taken) <= int(task.rooms[place]))
        return solve(model, Clock(1)).status is Status.IMPOSSIBLE

    bound = [unit for unit in task.units if task.goals[unit]]
    if not impossible(bound):
        return None
    units = _fewest(bound, impossible)
    goals = dict.fromkeys(goal for unit in units for goal in task.force.errands[unit].goals)
    held = ", the friends there included" * any(goal in task.situation.friends_at for goal in goals)
    return Miss(
        _names(task, units),
        f"There is no room for {listed(_names(task, units))} in {listed(map(task.situation.map.name, goals))}: "
        f"a location holds {STACKING_LIMIT_SQUADS} squads{held} (A5.1).",
        "Give them another hex to choose from.",
    )


def _names(task: PlanProblem, errands: Iterable[int]) -> tuple[str, ...]:
    return tuple(task.force.errands[errand].name for errand in errands)


def _goals(task: PlanProblem, errand: int) -> str:
    return listed(map(task.situation.map.name, task.force.errands[errand].goals), "or")
