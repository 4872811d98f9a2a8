"""A unit or weapon that no number of turns would bring to its goals, because every way has a step beyond its MF."""

import numpy as np

from planner.asl.force.bounds.corridors import marked
from planner.asl.force.direct.distances import MINEFIELD_HALF_MF, UNREACHABLE, Distances
from planner.asl.force.problem.legs import Flags, Legs
from planner.asl.force.problem.mobility import Help
from planner.asl.force.problem.problem import PlanProblem

_FIRST_BATCH = 4  # places, which doubles whenever it brings the mover no nearer


def dead_end(problem: PlanProblem, distances: Distances, mover: int) -> int | None:
    """The nearest to its goals that the mover can come with all the help there is. None if it can get there.

    This is a greedy best-first search over legs, so it looks at few of them unless the mover is really stuck.
    """
    size, goals = problem.legs.size, list(problem.goals[mover])
    remaining = np.array(distances.to(problem.goals[mover]).remaining)
    reached, done = marked(size, [problem.starts[mover]]), marked(size, [])
    batch = _FIRST_BATCH
    while not reached[goals].any():
        problem.deadline.check()
        if not len(waiting := np.flatnonzero(reached & ~done)):
            leading_on = np.flatnonzero(reached & (remaining < UNREACHABLE)).tolist() or [problem.starts[mover]]
            return int(min(leading_on, key=lambda place: remaining[place] % MINEFIELD_HALF_MF))
        nearest = remaining[reached].min()
        origins = marked(size, waiting[np.argsort(remaining[waiting], kind="stable")[:batch]])
        legs = problem.legs[problem.legs.leaving(origins, origins)]
        reached[legs.end[possible(problem, mover, legs)]] = True
        done |= origins
        batch = _FIRST_BATCH if remaining[reached].min() < nearest else 2 * batch
    return None


def possible(problem: PlanProblem, mover: int, legs: Legs) -> Flags:
    """The legs that the unit, or some carrier of the weapon, could do with a leader and a loan if the force has any."""
    load_pp = problem.pp(mover) if mover in problem.weapons else 0
    bearers = [mover]
    if mover in problem.weapons:
        kinds = {problem.mobility[unit]: unit for unit in problem.units}
        bearers = [unit for mobility, unit in kinds.items() if mobility.bears(load_pp)]
    able = np.zeros(len(legs.origin), bool)
    for unit in bearers:
        others = [problem.mobility[other] for other in problem.units if other != unit]
        most = Help(any(other.leads for other in others), max((other.lends_pp for other in others), default=0))
        able |= problem.mobility[unit].means(legs, problem.situation.rules, problem.limits.cx, most, most, load_pp).any
    return able
