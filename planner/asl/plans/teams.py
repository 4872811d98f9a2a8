"""Guesses at who belongs together: the stacks that a player would form, and the units worth planning anew."""

from functools import partial

import numpy as np

from planner.asl.plans.corridors import Corridor
from planner.asl.plans.found import Found
from planner.asl.plans.task import ROOM, Task, bulk

_LOOSE_UNITS = 3, 6
_FULL_TEAM = 3


def teams(task: Task) -> list[list[int]]:
    """Units with the same start and goals, as many as a location holds, with the helpers and weapons that suit them.

    Those with the least choice of goals come first.
    """
    found: list[list[int]] = []
    helpers = [unit for unit in task.units if not task.goals[unit]]
    for unit in sorted(set(task.units) - set(helpers), key=lambda unit: (-task.stamina[unit].size, unit)):
        alike = [t for t in found if (task.starts[t[0]], task.goals[t[0]]) == (task.starts[unit], task.goals[unit])]
        if roomy := [team for team in alike if sum(bulk(task.force.units[one]) for one in (*team, unit)) <= ROOM]:
            min(roomy, key=partial(_misfit, task, unit)).append(unit)
        else:
            found.append([unit])
    if not found:
        return [[*task.units, *task.weapons]]
    for errand in (*sorted(task.weapons, key=task.pp, reverse=True), *helpers):
        bound = [team for team in found if task.goals[errand] in (task.goals[e] for e in team if e in task.weapons)]
        no_more = task.goals[errand] and len(bound) >= len(task.goals[errand])  # than its goals have room for
        spare = [team for team in found if team not in bound and len(team) < _FULL_TEAM]
        min(bound + spare if no_more else found, key=partial(_misfit, task, errand)).append(errand)
    return sorted(found, key=lambda team: len(shared_goals(task, team)))


def shared_goals(task: Task, team: list[int]) -> list[int]:
    """The goals of a team's first unit that suit all the team."""
    return [goal for goal in task.goals[team[0]] if all(goal in (task.goals[one] or [goal]) for one in team)]


def _misfit(task: Task, errand: int, team: list[int]) -> tuple[float, ...]:
    """Less is better: near, bound the same way, and short of what this errand brings."""
    start, goals = task.starts[team[0]], task.goals[errand]
    apart = 0 if start == task.starts[errand] else 1 + task.hexes_to((start,))[task.starts[errand]]
    astray = task.hexes_to(goals)[list(task.goals[team[0]])].min()
    spare_pp = sum(task.stamina[e].capacity_pp - task.stamina[e].pp if e in task.units else -task.pp(e) for e in team)
    if errand in task.weapons:
        return apart + astray, -spare_pp
    return apart + astray, sum(one in task.single_men for one in team), spare_pp


def loosened(
    task: Task, best: Found, corridors: list[Corridor], groups: list[list[int]], level: int, chance: np.random.Generator
) -> list[int]:
    """A unit that costs more than its bound, and some units near it or a whole team, with all that they carry."""
    weights = np.log2([1.1 + best.costs[unit] - corridors[unit].least for unit in task.units])
    first = int(chance.choice(len(weights), p=weights / weights.sum()))
    away = np.array([task.hexes_to((place,)) for place in best.tracks[first]])
    apart = np.array([away[range(len(away)), best.tracks[unit]].mean() for unit in task.units])
    nearest: list[int] = np.argsort((1 + apart) * chance.lognormal(0, 0.8, len(apart))).tolist()
    loose = set(nearest[: chance.integers(*_LOOSE_UNITS, endpoint=True) + level])
    if chance.random() < 0.5:  # a leader may be of more use to another team
        team = next(group for group in groups if first in group)
        loose = {*team, *[unit for unit in nearest if unit in task.single_men and unit not in team][:1]}
        loose |= {unit for unit in task.units if any(_meet(best, unit, man) for man in loose & {*task.single_men})}
    for turn in best.turns:
        loose |= {weapon for weapon, unit in zip(task.weapons, turn.orders.carriers, strict=True) if unit in loose}
    return sorted(loose)


def _meet(best: Found, one: int, other: int) -> bool:
    return any({one, other} <= {*moved.members} for turn in best.turns for moved in turn.stacks)
