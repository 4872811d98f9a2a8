"""Guesses at who belongs together: the stacks that a player would form, and the units worth planning anew."""

import numpy as np

from planner.asl.plans.corridors import Corridor
from planner.asl.plans.found import Found
from planner.asl.plans.task import ROOM, Task, bulk

_LOOSE_UNITS = 3, 6


def teams(task: Task) -> list[list[int]]:
    """Units with the same start and goals, as many as a location holds, with the helpers and weapons that suit them."""
    found: list[list[int]] = []

    def units_of(team: list[int]) -> list[int]:
        return [errand for errand in team if errand in task.units]

    def fit(errand: int, team: list[int]) -> tuple[float, ...]:
        """Less is better: near, bound the same way, and short of what this errand brings."""
        start, goals, units = task.starts[team[0]], task.goals[errand], units_of(team)
        apart = 0 if start == task.starts[errand] else 1 + task.hexes_to((start,))[task.starts[errand]]
        astray = task.hexes_to(goals)[list(task.goals[team[0]])].min() if goals and task.goals[team[0]] else 0
        load = sum(task.stamina[e].pp if e in task.units else task.pp(e) for e in team)
        spare = sum(task.stamina[unit].capacity_pp for unit in units) - load
        return apart + astray, *(
            (sum(e in task.single_men for e in team), spare) if errand in task.units else (-spare,)
        )

    def has_room(team: list[int], unit: int) -> bool:
        return sum(bulk(task.force.units[member]) for member in (*units_of(team), unit)) <= ROOM

    helpers = [unit for unit in task.units if not task.goals[unit]]
    for unit in sorted(set(task.units) - set(helpers), key=lambda unit: (-task.stamina[unit].size, unit)):
        same = (t for t in found if (task.starts[t[0]], task.goals[t[0]]) == (task.starts[unit], task.goals[unit]))
        if team := min((t for t in same if has_room(t, unit)), key=lambda team: fit(unit, team), default=None):
            team.append(unit)
        else:
            found.append([unit])
    if not found:
        return [[*task.units, *task.weapons]]
    for errand in (*sorted(task.weapons, key=task.pp, reverse=True), *helpers):
        min(found, key=lambda team: fit(errand, team)).append(errand)
    return found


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
