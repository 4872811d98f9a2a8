"""Why there is no plan: which demand is at fault, and how many turns would do."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import networkx as nx

from planner.asl.force.bounds.corridors import marked
from planner.asl.force.bounds.stuck import dead_end, possible
from planner.asl.force.problem.mobility import EXCESS_MF, Mobility
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.force.problem.room import allot_goals
from planner.asl.force.search.search import PlanSearch
from planner.asl.search.edges import Node, entry_edges
from planner.asl.search.graph import map_graph
from planner.progress import OutOfTimeError
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.asl.map.hexes import OffMap
from rules.asl.mf import mf_text
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE
from rules.asl.posts import Stand, plain
from rules.asl.situation import Place
from rules.asl.units import SINGLE_MEN_PER_HALF_SQUAD, STACKING_LIMIT_SQUADS, overstacking
from rules.prose import counted, listed

_MORE_TURNS = 4
_STEPS_A_PACKING = 1000  # of overtime


class NoPlan(NamedTuple):
    at_fault: tuple[str, ...]
    reason: str
    nearest_miss: str | None = None


def hopeless(problem: PlanProblem) -> NoPlan | None:
    """A demand that no number of turns would meet, where that can be seen without a search."""
    problem.deadline.check(len(problem.ground.places))
    graph = map_graph(problem.situation)
    parts = nx.condensation(graph)  # a map is nearly all one part, so this is one search for all starts

    def part(node: Node) -> int:
        return int(parts.graph["mapping"][node])

    @cache
    def parts_reached(start: Place) -> set[int]:
        firsts = [to for _, to, _ in entry_edges(problem.situation, start)] if isinstance(start, OffMap) else [start]
        return {each for layer in nx.bfs_layers(parts, list(set(map(part, firsts)))) for each in layer}

    def leads(start: Place, to: Place) -> bool:
        return start == to or (to in graph and part(to) in parts_reached(start))

    for number, mover in enumerate(problem.force.movers):
        if not mover.goals or mover.start in mover.goals:
            continue
        at = problem.situation.map.name(mover.start)
        if not any(leads(mover.start, goal) for goal in mover.goals):
            return NoPlan((mover.name,), f"No way leads from {at} to {_goals(problem, number)}, for {mover.name}.")
        if number in problem.weapons:
            near = [unit for unit in problem.units if leads(problem.force.movers[unit].start, mover.start)]
            if not near:
                return NoPlan((mover.name,), f"Nobody can reach {mover.name} in {at}.")
            if not _can_lift(problem, number, near):
                return NoPlan((mover.name,), _too_heavy(problem, number, near))
    return _no_room(problem)


def stuck(search: PlanSearch) -> NoPlan | None:
    """A demand that fails at some step on every way. It takes a search, so it is asked only when there is no draft."""
    problem = search.problem
    for number in (*sorted(problem.weapons, key=problem.pp, reverse=True), *problem.units):
        if problem.goals[number] and (end := dead_end(problem, search.distances, number)) is not None:
            return _stuck_in(problem, number, problem.ground.stands[end])
    return None


def _stuck_in(problem: PlanProblem, number: int, end: Stand) -> NoPlan:
    situation, name, at = problem.situation, problem.force.movers[number].name, problem.situation.map.name(plain(end))
    who = f"{name} cannot get"
    if number in problem.weapons:
        who = f"Nobody can carry {name} ({problem.pp(number)} PP)"
    reason = f"{who} to {_goals(problem, number)}, even with all the help there is. It gets no nearer than {at}"
    if end in situation.wire:
        why = f"where it lacks the {situation.wire_roll} MF that are counted for getting off the wire (B26.4)"
        return NoPlan((name,), f"{reason}, {why}.", "A lower roll for the wire, or a lighter load, may do.")
    return NoPlan((name,), f"{reason}, for every way on has a step that is beyond its MF.")


def explain_no_plan(search: PlanSearch) -> NoPlan:
    """For a search that has proved that there is no plan."""
    problem, within = search.problem, counted(search.problem.limits.turns, "turn")

    def searched(**changes: Any) -> PlanSearch:
        trial = PlanSearch(problem.variant(**changes), "Looking for the demand at fault")
        trial.first_plan()
        trial.run(any_plan=True)
        return trial

    def impossible(kept: Sequence[int]) -> bool:
        trial = searched(force=problem.force.demanding(kept))
        return trial.proved and not trial.incumbent

    demands = [mover for mover, goals in enumerate(problem.goals) if goals]
    least_turns = max(search.slowest.turns, problem.limits.turns + 1)
    if search.slowest.turns > problem.limits.turns:
        culprits = [search.slowest.mover]
    else:
        culprits = [search.blocked.mover] if search.blocked else _fewest(demands, impossible)
    longer = problem.limits._replace(turns=min(least_turns - 1 + _MORE_TURNS, MOST_PLAN_TURNS))
    nearest_miss = f"A plan has at most {MOST_PLAN_TURNS} turns." if least_turns > MOST_PLAN_TURNS else None
    with suppress(OutOfTimeError):
        if not nearest_miss and (slower := searched(limits=longer, safest=False).incumbent):
            nearest_miss = f"There is a plan of {counted(len(slower.turns), 'turn')}."
    wishes = [f"{problem.force.movers[mover].name} to {_goals(problem, mover)}" for mover in culprits]
    if len(wishes) == 1:
        reason = f"This demand cannot be met in {within}, even with all the help there is: {wishes[0]}."
        reason += _why_not(search, culprits[0])
    elif wishes:
        reason = f"These demands cannot all be met in {within}: {'; '.join(wishes)}."
        reason += f" They need the same {_scarce(problem, culprits)}."
    else:
        reason = "The units cannot get within the stacking limit by the end of the first turn (A5.1)."
    return NoPlan(_names(problem, culprits), reason, nearest_miss)


def _why_not(search: PlanSearch, mover: int) -> str:
    """What keeps one mover from its goals."""
    problem, start = search.problem, search.problem.starts[mover]
    at = problem.situation.map.name(problem.force.movers[mover].start)
    half_mf = search.distances.to(problem.goals[mover]).remaining[start]
    way = f" The way from {at} costs at least {mf_text(half_mf / 2)} MF"
    if problem.situation.mines:  # the distance is that of the way round them
        way = f" It has to come all the way from {at}"
    if start not in problem.starts[: len(problem.units)]:
        way += ", a unit must first get there to pick it up"
    if search.slowest.mover == mover and search.slowest.turns > problem.limits.turns:
        load = f"with its {problem.pp(mover)} PP " if mover in problem.weapons else ""
        return f"{way}, and {load}that takes at least {counted(search.slowest.turns, 'turn')}."
    return f"{way}, and no choice of moves and help covers it in time."


def _scarce(problem: PlanProblem, movers: Sequence[int]) -> str:
    """What several demands can compete for in this force."""
    units = [*problem.force.units, *(unit for _, stack in problem.situation.friends for unit in stack)]
    kinds = {
        "carriers": any(mover in problem.weapons for mover in movers),
        "leaders": bool(problem.single_men),
        "room": bool(problem.situation.entrenchments or overstacking(units, problem.situation.rules)),
    }
    return listed((kind for kind, is_shared in kinds.items() if is_shared), "or") or "room"


def _fewest(demands: list[int], impossible: Callable[[Sequence[int]], bool]) -> list[int]:
    """Drop each demand without which the rest are still proved impossible, for as long as there is time."""
    for demand in demands[::-1]:
        with suppress(OutOfTimeError):
            if impossible(rest := [other for other in demands if other != demand]):
                demands = rest
    return demands


def _can_lift(problem: PlanProblem, weapon: int, units: list[int]) -> bool:
    if any(_lifts_at_ease(problem.mobility[unit], problem.pp(weapon)) for unit in units):
        return True
    start = marked(problem.legs.size, [problem.starts[weapon]])
    numbers = problem.legs.leaving(start, start)
    return bool(possible(problem, weapon, problem.legs[numbers[numbers >= problem.legs.size]]).any())


def _lifts_at_ease(mobility: Mobility, pp: int) -> bool:
    """So the weight is not what keeps the weapon from its goals, if anything does."""
    excess_pp = mobility.pp + pp - mobility.capacity_pp
    return mobility.bears(pp) and mobility.alone_mf - EXCESS_MF * excess_pp >= LEAST_MF_TO_MOVE


def _too_heavy(problem: PlanProblem, weapon: int, units: list[int]) -> str:
    mover, pp = problem.force.movers[weapon], problem.pp(weapon)
    why = "with it no unit has the MF for the first step"
    if not any(problem.mobility[unit].bears(pp) for unit in units):
        most = problem.situation.rules.single_man_most_pp
        why = f"only single men can reach it, and none may carry more than {most} PP"
    return f"Nobody can carry {mover.name} ({pp} PP) out of {problem.situation.map.name(mover.start)}: {why} (A4.42)."


def _no_room(problem: PlanProblem) -> NoPlan | None:
    def impossible(units: Sequence[int]) -> bool:
        problem.deadline.check(_STEPS_A_PACKING)
        return allot_goals(problem, units) is None

    bound = [unit for unit in problem.units if problem.goals[unit]]
    if not impossible(bound):
        return None
    units = _fewest(bound, impossible)
    goals = dict.fromkeys(goal for unit in units for goal in problem.force.movers[unit].goals)
    held = ", the friends there included" if any(goal in problem.situation.friends_at for goal in goals) else ""
    has_single_men = any(problem.force.units[unit].is_single_man for unit in units)
    men = f" and {SINGLE_MEN_PER_HALF_SQUAD - 1} single men" if has_single_men else ""
    return NoPlan(
        _names(problem, units),
        f"There is no room for {listed(_names(problem, units))} in {listed(map(problem.situation.map.name, goals))}: "
        f"a location holds {STACKING_LIMIT_SQUADS} squads{men}{held} (A5.1).",
        "Give them another hex to choose from.",
    )


def _names(problem: PlanProblem, movers: Iterable[int]) -> tuple[str, ...]:
    return tuple(problem.force.movers[mover].name for mover in movers)


def _goals(problem: PlanProblem, mover: int) -> str:
    return listed(map(problem.situation.map.name, problem.force.movers[mover].goals), "or")
