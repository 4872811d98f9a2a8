"""The legs that each unit and weapon could use in a plan of so many turns, and a lower bound on what each costs.

Each is looked at alone, with all the help that could possibly be there: a leader in every Movement Phase that some
leader could make in that turn, and likewise a loan. So no plan uses a leg outside these corridors, or costs less.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.asl.force.problem.legs import Flags, Legs, Numbers
from planner.asl.force.problem.mobility import NO_HELP, Help, Means
from planner.asl.force.problem.phases import CX_COST
from planner.asl.force.problem.problem import PlanProblem

Costs = NDArray[np.float64]


class Stage(NamedTuple):
    """One turn of a corridor: its legs, and how each can be done with help and without."""

    legs: Numbers
    origin: Numbers
    end: Numbers
    cost: Numbers  # with the fire where it ends
    helped: Means
    alone: Means

    def only(self, kept: Flags) -> "Stage":
        helped, alone = (Means(*(flags[kept] for flags in means)) for means in (self.helped, self.alone))
        return Stage(self.legs[kept], self.origin[kept], self.end[kept], self.cost[kept], helped, alone)


class Corridor(NamedTuple):
    """A unit costs at `least` so much, and `over` each leg at least that. A weapon costs nothing."""

    stages: list[Stage]
    least: int
    over: list[Costs]
    tiring: list[Flags]  # the legs that it may end CX


class Blocked(NamedTuple):
    """This mover cannot be done in so many turns, whatever the others do."""

    mover: int


def corridors(problem: PlanProblem, turns: int, count: Callable[[int], None]) -> list[Corridor] | Blocked:
    """`count` is told how many legs each step adds, and may end the work by raising an error."""
    for mover, goals in enumerate(problem.goals):
        if problem.hexes_to(goals)[problem.starts[mover]] > turns * problem.hexes_a_turn:
            return Blocked(mover)

    def explore(mover: int, others: dict[int, Corridor]) -> Corridor | None:
        stages = []
        for stage in _explored(problem, mover, turns, others):
            count(len(stage.legs))
            stages.append(stage)
        return _corridor(problem, mover, stages, inf)

    return _each(problem, explore, ())


def narrowed(problem: PlanProblem, wide: list[Corridor], caps: Sequence[float]) -> list[Corridor] | Blocked:
    """The corridors of the plans in which no unit costs more than its cap. Less can be helped, and less carried."""

    def narrow(mover: int, others: dict[int, Corridor]) -> Corridor | None:
        cap, old = caps[mover] if mover in problem.units else inf, wide[mover]
        stages = [
            _Company(problem, others, turn, len(old.stages), stage.legs[over <= cap], loose=False).stage(mover)
            for turn, (stage, over) in enumerate(zip(old.stages, old.over, strict=True))
        ]
        new = _corridor(problem, mover, stages, cap)
        return new._replace(least=max(new.least, old.least)) if new and old.least <= cap else None

    return _each(problem, narrow, [(caps[unit], wide[unit].least) for unit in problem.units])


def best_over(
    problem: PlanProblem, mover: int, stages: list[Stage], means: list[Means], costs: list[Costs], cx: int = CX_COST
) -> list[Costs]:
    """For each leg of each turn, the cost of the mover's best journey over it. A state is a place, fresh or CX."""
    problem.deadline.check()
    size, was_cx = problem.legs.size, mover in problem.units and problem.mobility[mover].was_cx
    before = np.full((2, size), np.inf)
    before[1 if was_cx else 0, problem.starts[mover]] = 0
    arrivals = []
    for stage, (fresh, running, winded), cost in zip(stages, means, costs, strict=True):
        rested, anyhow = before[0, stage.origin], before.min(axis=0)[stage.origin]
        tired = np.where(winded, anyhow, np.where(running, rested, np.inf))
        arrivals.append((np.where(fresh, anyhow, np.inf) + cost, tired + cost + cx))
        before = np.array([least_by(size, stage.end, arrival) for arrival in arrivals[-1]])

    after = np.full((2, size), np.inf if problem.goals[mover] else 0.0)
    after[:, list(problem.goals[mover])] = 0
    best = []
    for turn in reversed(range(len(stages))):
        stage, (fresh, running, winded) = stages[turn], means[turn]
        onward = after[:, stage.end]
        best.append(np.minimum(arrivals[turn][0] + onward[0], arrivals[turn][1] + onward[1]))
        walking = np.minimum(np.where(fresh, onward[0], np.inf), np.where(winded, onward[1] + cx, np.inf))
        anyhow = np.minimum(walking, np.where(running, onward[1] + cx, np.inf))
        after = np.array([least_by(size, stage.origin, rest + costs[turn]) for rest in (anyhow, walking)])
    return best[::-1]


def marked(size: int, numbers: Numbers | Sequence[int]) -> Flags:
    flags = np.zeros(size, bool)
    flags[np.asarray(numbers, np.int64)] = True
    return flags


def least_by(size: int, places: Numbers, costs: Costs) -> Costs:
    least = np.full(size, np.inf)
    np.minimum.at(least, places, costs)
    return least


def _each(
    problem: PlanProblem, make: Callable[[int, dict[int, Corridor]], Corridor | None], marks: Sequence[Hashable]
) -> list[Corridor] | Blocked:
    """Single men come first, for they help the other units, and those carry the weapons. Like movers share one."""
    found: dict[int, Corridor] = {}
    alike: dict[Hashable, Corridor | None] = {}
    for mover in (*sorted(problem.units, key=lambda unit: problem.mobility[unit].size), *problem.weapons):
        what = problem.mobility[mover] if mover in problem.units else problem.pp(mover)
        key = what, problem.starts[mover], problem.goals[mover], *marks[mover : mover + 1]
        if key not in alike:
            alike[key] = make(mover, found)
        if (corridor := alike[key]) is None:
            return Blocked(mover)
        found[mover] = corridor
    return [found[mover] for mover in sorted(found)]


def _explored(problem: PlanProblem, mover: int, turns: int, others: dict[int, Corridor]) -> Iterator[Stage]:
    """The legs that the mover can get to, but for those too far from its goals."""
    here, hexes_to_go = marked(problem.legs.size, [problem.starts[mover]]), _hexes_to_go(problem, mover)
    for turn in range(turns):
        numbers = problem.legs.leaving(here & (hexes_to_go <= (turns - turn) * problem.hexes_a_turn), here)
        if problem.goals[mover]:
            numbers = numbers[hexes_to_go[problem.legs.all.end[numbers]] <= (turns - turn - 1) * problem.hexes_a_turn]
        yield (stage := _Company(problem, others, turn, turns, numbers, loose=True).stage(mover))
        here = marked(problem.legs.size, stage.end)


def _corridor(problem: PlanProblem, mover: int, stages: list[Stage], cap: float) -> Corridor | None:
    helped = [stage.helped for stage in stages]
    best = best_over(problem, mover, stages, helped, [stage.cost.astype(float) for stage in stages])
    kept = [(costs < inf) & (costs <= cap) for costs in best]
    if not kept[0].any():
        return None
    stages = [stage.only(some) for stage, some in zip(stages, kept, strict=True)]
    over = [costs[some] for costs, some in zip(best, kept, strict=True)]
    tiring = [costs + CX_COST * stage.helped.fresh <= cap for costs, stage in zip(over, stages, strict=True)]
    return Corridor(stages, int(over[0].min()) if mover in problem.units else 0, over, tiring)


def _hexes_to_go(problem: PlanProblem, mover: int) -> Numbers:
    """How far each place is from where the mover matters. A mere helper matters only on the way to some goal."""
    goals = problem.goals[mover] or tuple({goal for goals in problem.goals for goal in goals})
    if problem.goals[mover] or (goals and mover in problem.units and problem.only_helpers):
        return problem.hexes_to(goals)
    return np.full(problem.legs.size, 0 if mover in problem.units else np.iinfo(np.int64).max)


class _Company:
    """Who could be on each of some legs in one turn. A unit whose corridor is not known yet could be on any.

    A `loose` company allows for stacks that fan out, even where the table of legs does not.
    """

    def __init__(
        self, problem: PlanProblem, corridors: dict[int, Corridor], turn: int, turns: int, numbers: Numbers, loose: bool
    ) -> None:
        self._loose = loose and not problem.has_every_leg
        self._problem, self._corridors, self._turn = problem, corridors, turn
        self.numbers, self.is_last = numbers, turn == turns - 1
        self.legs: Legs = problem.legs[numbers]
        self.nobody = np.zeros(len(numbers), bool)

    def stage(self, mover: int) -> Stage:
        """Those of the legs that the mover could take in this company."""
        problem, legs = self._problem, self.legs
        problem.deadline.check()
        helped, alone = self.means(mover, 0) if mover in problem.units else self.weapon_means(mover)
        cost = legs.cost if self.is_last else legs.cost + problem.legs.standing[legs.end]
        return Stage(self.numbers, legs.origin, legs.end, cost, helped, alone).only(helped.any)

    def of(self, units: tuple[int, ...], cx: bool = False) -> Flags:
        """The legs that one of these units could take, and with `cx` end CX."""
        if any(unit not in self._corridors for unit in units):
            return ~self.nobody
        theirs = np.zeros(len(self._problem.legs.all.origin), bool)
        for corridor in {id(self._corridors[unit]): self._corridors[unit] for unit in units}.values():
            legs = corridor.stages[self._turn].legs
            theirs[legs[corridor.tiring[self._turn]] if cx else legs] = True
        return theirs[self.numbers]

    def moving_with(self, units: tuple[int, ...]) -> Flags:
        """The legs whose Movement Phase one of these units could share."""
        table = self._problem.legs
        if not (units and (table.fans or self._loose) and all(unit in self._corridors for unit in units)):
            return self.of(units)
        stages = [self._corridors[unit].stages[self._turn] for unit in units]
        if table.fans:
            theirs = np.concatenate([table.phases(stage.legs) for stage in stages])
            return np.isin(table.phases(self.numbers), theirs, kind="table")
        shared = self.nobody.copy()
        for stage in stages:
            ends = table.beside(marked(table.size, stage.end))
            shared |= marked(table.size, stage.origin)[self.legs.origin] & ends[self.legs.end]
        return shared

    def advancing_with(self, units: tuple[int, ...]) -> Flags:
        """The legs whose Movement Phase and end one of these units could share."""
        if not (units and all(unit in self._corridors for unit in units)):
            return self.of(units)
        theirs = np.concatenate([self._corridors[unit].stages[self._turn].legs for unit in units])
        return self._problem.legs.alike(theirs)[self.numbers]

    def means(self, unit: int, load_pp: int) -> tuple[Means, Means]:
        """With help, and without."""
        problem = self._problem
        leaders = tuple(other for other in problem.single_men if other != unit and problem.mobility[other].leads)
        lenders = tuple(other for other in problem.single_men if other != unit and problem.mobility[other].lends_pp)
        most_pp = max((problem.mobility[lender].lends_pp for lender in lenders), default=0)

        def help_from(company: Callable[[tuple[int, ...]], Flags]) -> Help:
            led = company(leaders)
            return Help(led, most_pp * (led if lenders == leaders else company(lenders)))

        moving = help_from(self.moving_with)
        advancing = help_from(self.advancing_with) if problem.legs.fans else moving
        given, mobility = (self.legs, problem.situation.rules, problem.limits.cx), problem.mobility[unit]
        return mobility.means(*given, moving, advancing, load_pp), mobility.means(*given, NO_HELP, NO_HELP, load_pp)

    def weapon_means(self, weapon: int) -> tuple[Means, Means]:
        """A weapon may have a fresh carrier in every turn, and needs none to stay where it is."""
        problem, rests = self._problem, self.legs.origin == self.legs.end
        both = [Means(rests, self.nobody, self.nobody)] * 2
        for mobility in dict.fromkeys(problem.mobility):
            if mobility.bears(problem.pp(weapon)):
                carriers = tuple(unit for unit in problem.units if problem.mobility[unit] == mobility)
                there, tiring = self.of(carriers), self.of(carriers, True)
                both = [
                    Means(known.fresh | (means.fresh & there), self.nobody, known.winded | (means.any & tiring))
                    for known, means in zip(both, self.means(carriers[0], problem.pp(weapon)), strict=True)
                ]
        return both[0], both[1]
