"""Why there is no plan: which demand is at fault, and how many turns would do."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from ortools.sat.python.cp_model import CpModel

from planner.asl.force.corridors import marked
from planner.asl.force.problem import PlanProblem
from planner.asl.force.search.search import PlanSearch
from planner.asl.search.edges import Node, entry_edges
from planner.asl.search.graph import map_graph
from planner.progress import OutOfTimeError
from planner.solver import solve
from rules.answers import Status
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.asl.map.hexes import OffMap
from rules.asl.situation import Place
from rules.asl.units import STACKING_LIMIT_SQUADS
from rules.prose import counted, listed

_MORE_TURNS = 4


class NoPlan(NamedTuple):
    at_fault: tuple[str, ...]
    reason: str
    nearest_miss: str | None = None


def hopeless(problem: PlanProblem) -> NoPlan | None:
    """A demand that no number of turns would meet, where that can be seen without a search."""
    graph = map_graph(problem.situation)

    @cache
    def reached(start: Place) -> set[Node]:
        problem.deadline.check()
        firsts = [to for _, to, _ in entry_edges(problem.situation, start)] if isinstance(start, OffMap) else [start]
        return {start, *(node for layer in nx.bfs_layers(graph, firsts) for node in layer)}

    for number, mover in enumerate(problem.force.movers):
        if not mover.goals or mover.start in mover.goals:
            continue
        at = problem.situation.map.name(mover.start)
        if reached(mover.start).isdisjoint(mover.goals):
            return NoPlan((mover.name,), f"No way leads from {at} to {_goals(problem, number)}, for {mover.name}.")
        if number in problem.weapons:
            near = [unit for unit in problem.units if mover.start in reached(problem.force.movers[unit].start)]
            if not near:
                return NoPlan((mover.name,), f"Nobody can reach {mover.name} in {at}.")
            if not _can_lift(problem, number, near):
                return NoPlan((mover.name,), _too_heavy(problem, number, near))
    return _no_room(problem)


def explain_no_plan(search: PlanSearch) -> NoPlan:
    """For a search that has proved that there is no plan."""
    problem, within = search.problem, counted(search.problem.limits.turns, "turn")

    def searched(**changes: Any) -> PlanSearch:
        trial = PlanSearch(problem.variant(**changes), "Looking for the demand at fault")
        trial.run(any_plan=True)
        return trial

    def impossible(kept: Sequence[int]) -> bool:
        trial = searched(force=problem.force.demanding(kept))
        return trial.proved and not trial.incumbent

    demands = [mover for mover, goals in enumerate(problem.goals) if goals]
    culprits = [search.blocked.mover] if search.blocked else _fewest(demands, impossible)
    longer, nearest_miss = problem.limits._replace(turns=min(problem.limits.turns + _MORE_TURNS, MOST_PLAN_TURNS)), None
    with suppress(OutOfTimeError):
        if longer != problem.limits and (slower := searched(limits=longer, safest=False).incumbent):
            nearest_miss = f"There is a plan of {counted(len(slower.turns), 'turn')}."
    wishes = [f"{problem.force.movers[mover].name} to {_goals(problem, mover)}" for mover in culprits]
    if len(wishes) == 1:
        reason = f"This demand cannot be met in {within}, even with all the help there is: {wishes[0]}."
    elif wishes:
        reason = f"These demands cannot all be met in {within}: {'; '.join(wishes)}."
    else:
        reason = "The units cannot get within the stacking limit by the end of the first turn (A5.1)."
    return NoPlan(_names(problem, culprits), reason, nearest_miss)


def _fewest(demands: list[int], impossible: Callable[[Sequence[int]], bool]) -> list[int]:
    """Drop each demand without which the rest are still proved impossible, for as long as there is time."""
    for demand in demands[::-1]:
        with suppress(OutOfTimeError):
            if impossible(rest := [other for other in demands if other != demand]):
                demands = rest
    return demands


def _can_lift(problem: PlanProblem, weapon: int, units: list[int]) -> bool:
    start = marked(problem.legs.size, [problem.starts[weapon]])
    numbers = problem.legs.leaving(start, start)
    legs = problem.legs[numbers[numbers >= problem.legs.size]]
    for unit in units:
        mobility, others = problem.mobility[unit], [problem.mobility[other] for other in units if other != unit]
        led = np.full(len(legs.origin), any(other.leads for other in others))
        loan_pp = np.full(len(legs.origin), max((other.lends_pp for other in others), default=0))
        means = mobility.means(legs, problem.situation.rules, problem.limits.cx, led, loan_pp, problem.pp(weapon))
        if mobility.bears(problem.pp(weapon)) and means.any.any():
            return True
    return False


def _too_heavy(problem: PlanProblem, weapon: int, units: list[int]) -> str:
    mover, pp = problem.force.movers[weapon], problem.pp(weapon)
    why = "with it no unit has the MF for the first step"
    if not any(problem.mobility[unit].bears(pp) for unit in units):
        most = problem.situation.rules.single_man_most_pp
        why = f"only single men can reach it, and none may carry more than {most} PP"
    return f"Nobody can carry {mover.name} ({pp} PP) out of {problem.situation.map.name(mover.start)}: {why} (A4.42)."


def _no_room(problem: PlanProblem) -> NoPlan | None:
    def impossible(units: Sequence[int]) -> bool:
        problem.deadline.check()
        model = CpModel()
        goals = {unit: [problem.ground.number[goal] for goal in problem.force.movers[unit].goals] for unit in units}
        ends = {(unit, goal): model.new_bool_var("") for unit in units for goal in goals[unit]}
        for unit in units:
            model.add_exactly_one(ends[unit, goal] for goal in goals[unit])
        for place in {goal for _, goal in ends}:
            taken = (problem.bulks[unit] * there for (unit, goal), there in ends.items() if goal == place)
            model.add(sum(taken) <= int(problem.rooms[place]))
        return solve(model, problem.deadline.clock, max_deterministic_time=1).status is Status.IMPOSSIBLE

    bound = [unit for unit in problem.units if problem.goals[unit]]
    if not impossible(bound):
        return None
    units = _fewest(bound, impossible)
    goals = dict.fromkeys(goal for unit in units for goal in problem.force.movers[unit].goals)
    held = ", the friends there included" if any(goal in problem.situation.friends_at for goal in goals) else ""
    return NoPlan(
        _names(problem, units),
        f"There is no room for {listed(_names(problem, units))} in {listed(map(problem.situation.map.name, goals))}: "
        f"a location holds {STACKING_LIMIT_SQUADS} squads{held} (A5.1).",
        "Give them another hex to choose from.",
    )


def _names(problem: PlanProblem, movers: Iterable[int]) -> tuple[str, ...]:
    return tuple(problem.force.movers[mover].name for mover in movers)


def _goals(problem: PlanProblem, mover: int) -> str:
    return listed(map(problem.situation.map.name, problem.force.movers[mover].goals), "or")
