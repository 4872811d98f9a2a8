"""The legs that one run of the solver may use, and the list of all that can matter."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from planner.asl.force.corridors import Corridor, marked
from planner.asl.force.legs import Flags, Numbers
from planner.asl.force.problem import PlanProblem


class Shortlist(NamedTuple):
    """For each errand and turn, the legs that it may take. It is `complete` if no other leg can help.

    The `absent` errands are not planned yet: they stay where they start and take no room.
    """

    legs: list[list[Numbers]]
    size: int
    complete: bool = False
    absent: Collection[int] = ()


def everything(task: PlanProblem, corridors: list[Corridor], caps: Sequence[float]) -> Shortlist | None:
    """All the legs of the plans in which no unit costs more than its cap. None if there is no such plan."""
    legs = [
        [stage.legs[over <= cap] for stage, over in zip(corridor.stages, corridor.over, strict=True)]
        for corridor, cap in zip(corridors, [*caps, *[np.inf] * len(task.weapons)], strict=True)
    ]
    useful = trimmed(task, legs, range(len(legs)))
    return useful._replace(complete=True) if useful else None


def part(task: PlanProblem, whole: Shortlist, errands: Collection[int]) -> Shortlist | None:
    """The legs of these errands and of all who could help them. If that leaves no plan, the whole has none."""
    moves = np.arange(len(task.legs.all.origin)) >= task.legs.size
    carried = [
        moves & _with_rests(task, [whole.legs[weapon][turn] for weapon in task.weapons if weapon in errands])
        for turn in range(len(whole.legs[0]))
    ]
    carriers = (
        unit for unit in task.units if any(c[legs].any() for c, legs in zip(carried, whole.legs[unit], strict=True))
    )
    present = {*errands, *task.single_men, *carriers}
    legs = [
        some.copy() if errand in present else [np.array([start])] * len(some)
        for errand, (some, start) in enumerate(zip(whole.legs, task.starts, strict=True))
    ]
    useful = trimmed(task, legs, present)
    return useful._replace(absent=set(range(len(legs))) - present) if useful else None


def trimmed(task: PlanProblem, legs: list[list[Numbers]], loose: Collection[int]) -> Shortlist | None:
    """Drop the legs of `loose` errands that lead nowhere, that no unit carries a weapon on, or that help nobody."""
    legs = [_joined(task, errand, some) if errand in loose else some for errand, some in enumerate(legs)]
    helpers = [unit for unit in task.units if task.only_helpers and not task.goals[unit] and unit in loose]
    table, later = task.legs.all, np.zeros(task.legs.size, bool)
    for turn in reversed(range(len(legs[0]))):
        taken = _with_rests(task, [legs[unit][turn] for unit in task.units])
        for weapon in task.weapons:
            legs[weapon][turn] = legs[weapon][turn][taken[legs[weapon][turn]]]
        wanted = _with_rests(task, [some[turn] for errand, some in enumerate(legs) if errand not in helpers])
        for helper in helpers:
            own = legs[helper][turn]
            legs[helper][turn] = own[wanted[own] | later[table.end[own]]]
        for helper in helpers:
            own = legs[helper][turn]
            later[table.origin[own[own >= task.legs.size]]] = True
    legs = [
        _joined(task, errand, some) if errand in helpers or errand in task.weapons else some
        for errand, some in enumerate(legs)
    ]
    if not all(len(some[0]) for some in legs):
        return None
    return Shortlist(legs, sum(len(some) for unit in task.units if unit in loose for some in legs[unit]))


def _with_rests(task: PlanProblem, lists: list[Numbers]) -> Flags:
    return marked(len(task.legs.all.origin), np.concatenate([np.arange(task.legs.size), *lists]))


def _joined(task: PlanProblem, errand: int, turns: list[Numbers]) -> list[Numbers]:
    """The legs that lie on a whole journey."""
    table, size = task.legs.all, task.legs.size
    reached, onward = marked(size, [task.starts[errand]]), []
    for legs in turns:
        onward.append(legs[reached[table.origin[legs]]])
        reached = marked(size, table.end[onward[-1]])
    kept = []
    for legs in reversed(onward):
        kept.append(legs[reached[table.end[legs]]])
        reached = marked(size, table.origin[kept[-1]])
    return kept[::-1]
