"""Guesses at who belongs together: the stacks that a player would form, and the units worth planning anew."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

import numpy as np

from planner.asl.force.corridors import Corridor, Costs, Stage, best_over, least_by, marked
from planner.asl.force.legs import Flags, Numbers
from planner.asl.force.model.shortlist import Shortlist, trimmed
from planner.asl.force.phases import CX_COST, RISK_COST
from planner.asl.force.problem import ROOM, PlanProblem, bulk
from planner.asl.force.search.incumbent import Found

_LOOSE_UNITS = 3, 6
_FULL_TEAM = 3


def teams(task: PlanProblem) -> list[list[int]]:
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


def shared_goals(task: PlanProblem, team: list[int]) -> list[int]:
    """The goals of a team's first unit that suit all the team."""
    return [goal for goal in task.goals[team[0]] if all(goal in (task.goals[one] or [goal]) for one in team)]


def _misfit(task: PlanProblem, errand: int, team: list[int]) -> tuple[float, ...]:
    """Less is better: near, bound the same way, and short of what this errand brings."""
    start, goals = task.starts[team[0]], task.goals[errand]
    apart = 0 if start == task.starts[errand] else 1 + task.hexes_to((start,))[task.starts[errand]]
    astray = task.hexes_to(goals)[list(task.goals[team[0]])].min()
    spare_pp = sum(task.stamina[e].capacity_pp - task.stamina[e].pp if e in task.units else -task.pp(e) for e in team)
    if errand in task.weapons:
        return apart + astray, -spare_pp
    return apart + astray, sum(one in task.single_men for one in team), spare_pp


def loosened(
    task: PlanProblem,
    best: Found,
    corridors: list[Corridor],
    groups: list[list[int]],
    level: int,
    chance: np.random.Generator,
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


#: An errand's place at the start and after each turn.
Track = Sequence[int]

# For ranking places, in half MF: a turn of CX, and a detour beyond which all are alike.
_MILD_CX, _FAR_OFF = 4, 12


class Pool:
    """The corridors, cut down to the legs between places that are among the best `width` for somebody."""

    def __init__(self, task: PlanProblem, corridors: list[Corridor], width: int) -> None:
        self._task, self._turns = task, range(len(corridors[0].stages))
        distinct = {id(corridor): errand for errand, corridor in enumerate(corridors)}
        bound = {key: e for key, e in distinct.items() if task.goals[e] or (task.safest and e in task.units)}
        detours = {key: _detours(task, errand, corridors[errand].stages) for key, errand in bound.items()}
        good = np.zeros((len(self._turns), task.legs.size), bool)
        for some in detours.values():
            good |= (some <= np.sort(some)[:, [min(width, task.legs.size - 1)]]) & (some < np.inf)
        narrowed = {key: self._narrowed(errand, corridors[errand], good) for key, errand in distinct.items()}
        self._stages = [narrowed[id(corridor)] for corridor in corridors]
        self._detours = [np.minimum(detours.get(id(corridor), 0 * good), _FAR_OFF) for corridor in corridors]

    def sample(
        self, loose: Collection[int], tracks: Mapping[int, Track], most_legs: int, chance: np.random.Generator
    ) -> Shortlist | None:
        """About `most_legs` legs for the `loose` errands. The others keep to their `tracks`, or are absent."""
        task = self._task
        absent = [errand for errand in range(len(task.starts)) if errand not in tracks and errand not in loose]
        own = [
            task.legs.along(tracks.get(errand, [start] * (len(self._turns) + 1)))
            for errand, start in enumerate(task.starts)
        ]
        ranks = self._ranks(loose, tracks, chance)
        best, width = None, 0
        while width < 2 * task.legs.size:
            legs = [some.copy() for some in own]
            for errand in loose:
                for turn, stage in enumerate(self._stages[errand]):
                    near = stage.legs[(ranks[turn][stage.end] <= width) | (stage.origin == stage.end)]
                    legs[errand][turn] = np.union1d(near, own[errand][turn]) if errand in tracks else near
            wider = trimmed(task, legs, loose)
            if best and wider and wider.size > most_legs:
                break
            best, width = wider, 3 + width * 3 // 2
        return best._replace(absent=absent) if best else None

    def _narrowed(self, errand: int, corridor: Corridor, good: Flags) -> list[Stage]:
        """A unit with no goal that is far from the good places may go towards them."""
        task, stages = self._task, []
        here = marked(task.legs.size, [task.starts[errand]])
        for stage, places in zip(corridor.stages, good, strict=True):
            onward, rests = here[stage.origin], stage.origin == stage.end
            if not task.goals[errand] and onward.any():
                away = task.hexes_to(tuple(np.flatnonzero(places).tolist()))
                nearest = away[stage.end[onward]].min()
                places = away <= nearest + (nearest > 0 or places.sum() < _FAR_OFF)
            stages.append(stage.only(onward & (places[stage.end] | rests)))
            here = marked(task.legs.size, stages[-1].end)
        return stages

    def _ranks(self, loose: Collection[int], tracks: Mapping[int, Track], chance: np.random.Generator) -> Numbers:
        """For each turn, the places in the order in which they suit the loose errands.

        Rank 0 is for those on a track, known or new. All new tracks break their ties by the same noise, so that
        they tend to stop in the same places, and each keeps out of the places that are full.
        """
        task, turns = self._task, self._turns
        noise = chance.random((len(turns), task.legs.size))
        room = np.tile(task.rooms, (len(turns), 1))
        for unit in task.units:
            if unit in tracks and unit not in loose:
                room[turns, tracks[unit][1:]] -= bulk(task.force.units[unit])
        known = [track for errand, track in tracks.items() if errand in loose or errand in task.single_men]
        for errand in sorted(loose, key=lambda errand: (not task.goals[errand], errand in task.units)):
            size = bulk(task.force.units[errand]) if errand in task.units else ROOM // 3
            fellow = known[chance.integers(len(known))] if known else None
            new = _good_tracks(task, errand, self._stages[errand], noise + RISK_COST * (room < size), fellow)
            if new and errand in task.units:
                room[turns, new[0][1:]] -= size
            known += new
        detours = sum(self._detours[errand] for errand in loose)
        ranks: Numbers = 1 + (detours + 2 * len(loose) * noise).argsort(axis=1).argsort(axis=1)
        for track in known:
            ranks[turns, track[1:]] = 0
        return ranks


def _detours(task: PlanProblem, errand: int, stages: list[Stage]) -> Costs:
    """For each turn and place, how far out of its way it is for the errand, with help or without.

    A goal that is a little further than the nearest counts as just as good, for the nearest may be full.
    """
    detours = np.full((len(stages), task.legs.size), np.inf)
    costs = [stage.cost.astype(float) for stage in stages]
    for means, cx_cost in (([s.helped for s in stages], _MILD_CX), ([s.alone for s in stages], CX_COST)):
        to_goals = least_by(task.legs.size, stages[-1].end, best_over(task, errand, stages, means, costs, cx_cost)[-1])
        if (least := to_goals.min()) < np.inf:
            handicap = np.minimum(to_goals - least, _FAR_OFF)[stages[-1].end] * bool(task.goals[errand])
            best = best_over(task, errand, stages, means, [*costs[:-1], costs[-1] - handicap], cx_cost)
            some = [least_by(task.legs.size, stage.end, over) for stage, over in zip(stages, best, strict=True)]
            detours = np.minimum(detours, np.array(some) - least)
    return detours


def _good_tracks(
    task: PlanProblem, errand: int, stages: list[Stage], dislike: Costs, fellow: Track | None
) -> list[Track]:
    """Its best track without help, its best with, and the one that goes furthest along with a `fellow` track."""
    costs = [stage.cost + dislike[turn][stage.end] for turn, stage in enumerate(stages)]
    helped = [stage.helped for stage in stages]
    trials = [([stage.alone for stage in stages], costs), (helped, costs)]
    if fellow:
        along = [(stage.origin == fellow[turn]) & (stage.end == fellow[turn + 1]) for turn, stage in enumerate(stages)]
        moving = [shared & (stage.origin != stage.end) for shared, stage in zip(along, stages, strict=True)]
        trials.append((helped, [cost - 2 * CX_COST * shared for cost, shared in zip(costs, moving, strict=True)]))
    tracks: list[Track] = []
    for means, prices in trials:
        best = best_over(task, errand, stages, means, prices)
        if best[0].min(initial=np.inf) < np.inf:
            ends = (int(stage.end[over.argmin()]) for stage, over in zip(stages, best, strict=True))
            tracks.append([task.starts[errand], *ends])
    return tracks
