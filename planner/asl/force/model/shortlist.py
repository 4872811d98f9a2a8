"""The legs that one run of the solver may use, and the list of all that can matter."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from planner.asl.force.bounds.corridors import Corridor, marked
from planner.asl.force.problem.legs import Flags, Numbers
from planner.asl.force.problem.mobility import NO_HELP
from planner.asl.force.problem.problem import PlanProblem


class Shortlist(NamedTuple):
    """For each mover and turn, the legs that it may take. It is `complete` if no other leg can help.

    The `absent` movers are not planned yet: they stay where they start and take no room.
    """

    legs: list[list[Numbers]]
    size: int
    complete: bool = False
    absent: Collection[int] = ()


def everything(problem: PlanProblem, corridors: list[Corridor], caps: Sequence[float]) -> Shortlist | None:
    """All the legs of the plans in which no unit costs more than its cap. None if there is no such plan."""
    legs = [
        [stage.legs[over <= cap] for stage, over in zip(corridor.stages, corridor.over, strict=True)]
        for corridor, cap in zip(corridors, [*caps, *[np.inf] * len(problem.weapons)], strict=True)
    ]
    if problem.legs.fans:
        for turn in range(len(legs[0])):
            _drop_needless_stops(problem, legs, turn)
    useful = trimmed(problem, legs, range(len(legs)))
    return useful._replace(complete=True) if useful else None


def _drop_needless_stops(problem: PlanProblem, legs: list[list[Numbers]], turn: int) -> None:
    """A unit has cause to take a beaten leg only to get help that it needs on it, or to give such help."""
    table, rules = problem.legs, problem.situation.rules
    load_pp = np.zeros(len(table.all.origin), np.int64)  # at the most
    for weapon in problem.weapons:
        load_pp[legs[weapon][turn]] += problem.pp(weapon)
    needy = []
    for unit, mobility in enumerate(problem.mobility):
        problem.deadline.check()
        own = legs[unit][turn]
        alone = mobility.means(table[own], rules, False, NO_HELP, NO_HELP, load_pp[own])
        may_gain = mobility.led_mf > mobility.alone_mf or mobility.pp + load_pp[own] > mobility.cx_capacity_pp
        needy.append(~alone.fresh & may_gain)
    helping = table.phases(np.concatenate([legs[unit][turn][needy[unit]] for unit in problem.units]))
    for unit in problem.units:
        own = legs[unit][turn]
        helps = np.isin(table.phases(own), helping) & (unit in problem.single_men)
        legs[unit][turn] = own[~table.beaten(own) | needy[unit] | helps]


def part(problem: PlanProblem, whole: Shortlist, movers: Collection[int]) -> Shortlist | None:
    """The legs of these movers and of all who could help them. If that leaves no plan, the whole has none."""
    moves = np.arange(len(problem.legs.all.origin)) >= problem.legs.size
    carried = [
        moves & _with_rests(problem, [whole.legs[weapon][turn] for weapon in problem.weapons if weapon in movers])
        for turn in range(len(whole.legs[0]))
    ]
    carriers = (
        unit for unit in problem.units if any(c[legs].any() for c, legs in zip(carried, whole.legs[unit], strict=True))
    )
    present = {*movers, *problem.single_men, *carriers}
    legs = [
        some.copy() if mover in present else [np.array([start])] * len(some)
        for mover, (some, start) in enumerate(zip(whole.legs, problem.starts, strict=True))
    ]
    useful = trimmed(problem, legs, present)
    return useful._replace(absent=set(range(len(legs))) - present) if useful else None


def trimmed(problem: PlanProblem, legs: list[list[Numbers]], free: Collection[int]) -> Shortlist | None:
    """Drop the legs of `free` movers that lead nowhere, that no unit carries a weapon on, or that help nobody."""
    legs = [_joined(problem, mover, some) if mover in free else some for mover, some in enumerate(legs)]
    helpers = [unit for unit in problem.units if problem.only_helpers and not problem.goals[unit] and unit in free]
    table, later = problem.legs.all, np.zeros(problem.legs.size, bool)
    for turn in reversed(range(len(legs[0]))):
        taken = _with_rests(problem, [legs[unit][turn] for unit in problem.units])
        for weapon in problem.weapons:
            legs[weapon][turn] = legs[weapon][turn][taken[legs[weapon][turn]]]
        wanted = _with_rests(problem, [some[turn] for mover, some in enumerate(legs) if mover not in helpers])
        phases = problem.legs.phases(np.flatnonzero(wanted)) if helpers and problem.legs.fans else ()
        for helper in helpers:
            own = legs[helper][turn]
            stays_behind = (table.stop[own] == table.end[own]) & np.isin(problem.legs.phases(own), phases)
            legs[helper][turn] = own[wanted[own] | stays_behind | later[table.end[own]]]
        for helper in helpers:
            own = legs[helper][turn]
            later[table.origin[own[own >= problem.legs.size]]] = True
    legs = [
        _joined(problem, mover, some) if mover in helpers or mover in problem.weapons else some
        for mover, some in enumerate(legs)
    ]
    if not all(len(some[0]) for some in legs):
        return None
    return Shortlist(legs, sum(len(some) for unit in problem.units if unit in free for some in legs[unit]))


def _with_rests(problem: PlanProblem, lists: list[Numbers]) -> Flags:
    return marked(len(problem.legs.all.origin), np.concatenate([np.arange(problem.legs.size), *lists]))


def _joined(problem: PlanProblem, mover: int, turns: list[Numbers]) -> list[Numbers]:
    """The legs that lie on a whole journey."""
    problem.deadline.check()
    table, size = problem.legs.all, problem.legs.size
    reached, onward = marked(size, [problem.starts[mover]]), []
    for legs in turns:
        onward.append(legs[reached[table.origin[legs]]])
        reached = marked(size, table.end[onward[-1]])
    kept = []
    for legs in reversed(onward):
        kept.append(legs[reached[table.end[legs]]])
        reached = marked(size, table.origin[kept[-1]])
    return kept[::-1]
