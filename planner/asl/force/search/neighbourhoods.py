"""Large neighbourhood search: the teams that a player would form, the units to plan anew, and their legs."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.random import Generator

from planner.asl.force.bounds.corridors import Corridor, Costs, Stage, best_over, least_by, marked
from planner.asl.force.model.shortlist import Shortlist, trimmed
from planner.asl.force.problem.legs import Flags, Numbers
from planner.asl.force.problem.phases import CX_COST, RISK_COST
from planner.asl.force.problem.problem import ROOM, PlanProblem
from planner.asl.force.search.benders import Incumbent

_FREE_UNITS = 3, 6
_FULL_TEAM = 3
Movers = list[int]


def teams(problem: PlanProblem) -> list[Movers]:
    """Units with the same start and goals, as many as a location holds, with the helpers and weapons that suit them.

    Those with the least choice of goals come first.
    """
    found: list[Movers] = []
    starts, goals = problem.starts, problem.goals
    helpers = [unit for unit in problem.units if not goals[unit]]
    for unit in sorted(set(problem.units) - set(helpers), key=lambda unit: (-problem.mobility[unit].size, unit)):
        alike = [team for team in found if (starts[team[0]], goals[team[0]]) == (starts[unit], goals[unit])]
        if roomy := [team for team in alike if sum(problem.bulks[one] for one in (*team, unit)) <= ROOM]:
            min(roomy, key=partial(_misfit, problem, unit)).append(unit)
        else:
            found.append([unit])
    if not found:
        return [[*problem.units, *problem.weapons]]
    for mover in (*sorted(problem.weapons, key=problem.pp, reverse=True), *helpers):
        bound = [team for team in found if goals[mover] in (goals[one] for one in team if one in problem.weapons)]
        no_more = goals[mover] and len(bound) >= len(goals[mover])  # than its goals have room for
        spare = [team for team in found if team not in bound and len(team) < _FULL_TEAM]
        min(bound + spare if no_more else found, key=partial(_misfit, problem, mover)).append(mover)
    return sorted(found, key=lambda team: len(shared_goals(problem, team)))


def shared_goals(problem: PlanProblem, team: Movers) -> list[int]:
    """The goals of a team's first unit that suit all the team."""
    return [goal for goal in problem.goals[team[0]] if all(goal in (problem.goals[one] or [goal]) for one in team)]


def _misfit(problem: PlanProblem, mover: int, team: Movers) -> tuple[float, ...]:
    """Less is better: near, bound the same way, and short of what this mover brings."""
    start, goals = problem.starts[team[0]], problem.goals[mover]
    apart = 0 if start == problem.starts[mover] else 1 + problem.hexes_to((start,))[problem.starts[mover]]
    astray = problem.hexes_to(goals)[list(problem.goals[team[0]])].min()
    units = [problem.mobility[one] for one in team if one in problem.units]
    carried_pp = sum(problem.pp(one) for one in team if one in problem.weapons)
    spare_pp = sum(unit.capacity_pp - unit.pp for unit in units) - carried_pp
    if mover in problem.weapons:
        return apart + astray, -spare_pp
    return apart + astray, sum(one in problem.single_men for one in team), spare_pp


def neighbourhood(
    problem: PlanProblem,
    best: Incumbent,
    corridors: list[Corridor],
    groups: list[Movers],
    level: int,
    chance: Generator,
) -> list[int]:
    """A unit that costs more than its bound, and some units near it or a whole team, with all that they carry."""
    weights = np.log2([1.1 + best.costs[unit] - corridors[unit].least for unit in problem.units])
    first = int(chance.choice(len(weights), p=weights / weights.sum()))
    away = np.array([problem.hexes_to((place,)) for place in best.tracks[first]])
    apart = np.array([away[range(len(away)), best.tracks[unit]].mean() for unit in problem.units])
    nearest: list[int] = np.argsort((1 + apart) * chance.lognormal(0, 0.8, len(apart))).tolist()
    free = set(nearest[: chance.integers(*_FREE_UNITS, endpoint=True) + level])
    if chance.random() < 0.5:  # a leader may be of more use to another team
        team = next(group for group in groups if first in group)
        free = {*team, *[unit for unit in nearest if unit in problem.single_men and unit not in team][:1]}
        free |= {unit for unit in problem.units if any(_meet(best, unit, man) for man in free & {*problem.single_men})}
    for turn in best.turns:
        free |= {weapon for weapon, unit in zip(problem.weapons, turn.orders.carriers, strict=True) if unit in free}
    return sorted(free)


def _meet(best: Incumbent, one: int, other: int) -> bool:
    return any({one, other} <= {*moved.members} for turn in best.turns for moved in turn.stacks)


#: A mover's place at the start and after each turn.
Track = Sequence[int]

# For ranking places, in half MF: a turn of CX, and a detour beyond which all are alike.
_MILD_CX, _FAR_OFF = 4, 12


class Pool:
    """The corridors, cut down to the legs between places that are among the best `width` for somebody."""

    def __init__(self, problem: PlanProblem, corridors: list[Corridor], width: int) -> None:
        self._problem, self._turns = problem, range(len(corridors[0].stages))
        distinct = {id(corridor): mover for mover, corridor in enumerate(corridors)}
        bound = {key: e for key, e in distinct.items() if problem.goals[e] or (problem.safest and e in problem.units)}
        detours = {key: _detours(problem, mover, corridors[mover].stages) for key, mover in bound.items()}
        good = np.zeros((len(self._turns), problem.legs.size), bool)
        for some in detours.values():
            good |= (some <= np.sort(some)[:, [min(width, problem.legs.size - 1)]]) & (some < np.inf)
        narrowed = {key: self._narrowed(mover, corridors[mover], good) for key, mover in distinct.items()}
        self._stages = [narrowed[id(corridor)] for corridor in corridors]
        self._detours = [np.minimum(detours.get(id(corridor), 0 * good), _FAR_OFF) for corridor in corridors]

    def sample(self, free: list[int], tracks: dict[int, Track], most_legs: int, chance: Generator) -> Shortlist | None:
        """About `most_legs` legs for the `free` movers. The others keep to their `tracks`, or are absent."""
        problem = self._problem
        absent = [mover for mover in range(len(problem.starts)) if mover not in tracks and mover not in free]
        own = [
            problem.legs.along(tracks.get(mover, [start] * (len(self._turns) + 1)))
            for mover, start in enumerate(problem.starts)
        ]
        ranks = self._ranks(free, tracks, chance)
        best, width = None, 0
        while width < 2 * problem.legs.size:
            legs = [some.copy() for some in own]
            for mover in free:
                for turn, stage in enumerate(self._stages[mover]):
                    near = stage.legs[(ranks[turn][stage.end] <= width) | (stage.origin == stage.end)]
                    legs[mover][turn] = np.union1d(near, own[mover][turn]) if mover in tracks else near
            wider = trimmed(problem, legs, free)
            if best and wider and wider.size > most_legs:
                break
            best, width = wider, 3 + width * 3 // 2
        return best._replace(absent=absent) if best else None

    def _narrowed(self, mover: int, corridor: Corridor, good: Flags) -> list[Stage]:
        """A unit with no goal that is far from the good places may go towards them."""
        problem, stages = self._problem, []
        here = marked(problem.legs.size, [problem.starts[mover]])
        for stage, places in zip(corridor.stages, good, strict=True):
            onward, rests = here[stage.origin], stage.origin == stage.end
            if not problem.goals[mover] and onward.any():
                away = problem.hexes_to(tuple(np.flatnonzero(places).tolist()))
                nearest = away[stage.end[onward]].min()
                places = away <= (nearest + 1 if nearest > 0 or places.sum() < _FAR_OFF else 0)
            stages.append(stage.only(onward & (places[stage.end] | rests)))
            here = marked(problem.legs.size, stages[-1].end)
        return stages

    def _ranks(self, free: list[int], tracks: dict[int, Track], chance: Generator) -> Numbers:
        """For each turn, the places in the order in which they suit the free movers.

        Rank 0 is for those on a track, known or new. All new tracks break their ties by the same noise, so that
        they tend to stop in the same places, and each keeps out of the places that are full.
        """
        problem, turns = self._problem, self._turns
        noise = chance.random((len(turns), problem.legs.size))
        room = np.tile(problem.rooms, (len(turns), 1))
        for unit in problem.units:
            if unit in tracks and unit not in free:
                room[turns, tracks[unit][1:]] -= problem.bulks[unit]
        known = [track for mover, track in tracks.items() if mover in free or mover in problem.single_men]
        for mover in sorted(free, key=lambda mover: (not problem.goals[mover], mover in problem.units)):
            size = problem.bulks[mover] if mover in problem.units else ROOM // 3
            fellow = known[chance.integers(len(known))] if known else None
            new = _good_tracks(problem, mover, self._stages[mover], noise + RISK_COST * (room < size), fellow)
            if new and mover in problem.units:
                room[turns, new[0][1:]] -= size
            known += new
        detours = sum(self._detours[mover] for mover in free)
        ranks: Numbers = 1 + (detours + 2 * len(free) * noise).argsort(axis=1).argsort(axis=1)
        for track in known:
            ranks[turns, track[1:]] = 0
        return ranks


def _detours(problem: PlanProblem, mover: int, stages: list[Stage]) -> Costs:
    """For each turn and place, how far out of its way it is for the mover, with help or without.

    A goal that is a little further than the nearest counts as just as good, for the nearest may be full.
    """
    size, ends = problem.legs.size, stages[-1].end
    detours, costs = np.full((len(stages), size), np.inf), [stage.cost.astype(float) for stage in stages]
    for means, cx_cost in (([s.helped for s in stages], _MILD_CX), ([s.alone for s in stages], CX_COST)):
        to_goals = least_by(size, ends, best_over(problem, mover, stages, means, costs, cx_cost)[-1])
        if (least := to_goals.min()) < np.inf:
            handicap = np.minimum(to_goals - least, _FAR_OFF)[ends] if problem.goals[mover] else 0
            best = best_over(problem, mover, stages, means, [*costs[:-1], costs[-1] - handicap], cx_cost)
            some = [least_by(size, stage.end, over) for stage, over in zip(stages, best, strict=True)]
            detours = np.minimum(detours, np.array(some) - least)
    return detours


def _good_tracks(
    problem: PlanProblem, mover: int, stages: list[Stage], dislike: Costs, fellow: Track | None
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
        best = best_over(problem, mover, stages, means, prices)
        if best[0].min(initial=np.inf) < np.inf:
            ends = (int(stage.end[over.argmin()]) for stage, over in zip(stages, best, strict=True))
            tracks.append([problem.starts[mover], *ends])
    return tracks
