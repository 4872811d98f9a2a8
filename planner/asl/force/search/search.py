"""The search for the best plan: find one, better it a few units at a time, and prove that none is better.

Each number of turns is a horizon, with a lower bound on the cost of its plans. The incumbent is proved best when no
bound leaves room for a better plan. Effort is counted in legs and in the solver's own units, not in seconds, so a
search that ends before its time limit always gives the same plan.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from math import inf

import numpy as np

from planner.asl.force.bounds import Horizon
from planner.asl.force.corridors import Blocked, corridors
from planner.asl.force.explain import totals_text
from planner.asl.force.model.shortlist import part
from planner.asl.force.phases import RISK_COST
from planner.asl.force.problem import PlanProblem
from planner.asl.force.search.benders import Benders, Incumbent
from planner.asl.force.search.first_plan import March, convoy
from planner.asl.force.search.neighbourhoods import Pool, Team, Track, neighbourhood, teams
from planner.progress import OutOfTimeError
from rules.asl.force.referee import plan_problems, totals
from rules.prose import counted

# Each level of effort doubles the places that are sampled, the legs of a sample, and those of a complete shortlist.
_PLACES, _LEGS, _COMPLETE_LEGS = 15, 600, 2500
_LEVELS, _SIDE_LEVELS = 8, 2  # for the answer, and for a question that only explains it
_TIGHTENED_FACTOR = 16  # a complete shortlist that is this many times too long is still worth tightening
_PART_FACTOR = 3  # a model with no objective may be this many times larger
_MOST_LEGS = 10_000_000  # in all corridors, which then take about 500 MB
_PATIENCE = 6  # attempts in a row that better nothing


class _TooManyLegsError(Exception):
    """The corridors would take too much memory."""


class PlanSearch(Benders):
    def __init__(self, problem: PlanProblem, stage: str = "") -> None:
        """A `stage` is shown in place of the search's own."""
        super().__init__(problem)
        self.blocked: Blocked | None = None  # at the last horizon
        self._stage = stage
        self._horizons: dict[int, Horizon] = {}
        self._pool = cache(lambda horizon: Pool(problem, horizon.corridors, _PLACES << self.level))
        self._teams = teams(problem)
        self._chance = np.random.default_rng(0)
        self._legs_kept = 0

    def find_best(self, marches: Sequence[March]) -> None:
        """Search, starting from each stack's own route if there are any, and tidy what is found."""
        with suppress(OutOfTimeError):
            if orders := convoy(self.problem, self._subproblem, marches):
                self.offer(orders)
        self.run()
        if self._horizons:  # without them there are no legs to choose from
            with suppress(OutOfTimeError):
                self.tidy()

    def run(self, any_plan: bool = False) -> None:
        """Search until the best plan is proved, or it is proved that there is none, or time is up."""
        situation, force, limits, _ = self.problem.request
        if not any(plan_problems(situation, force, [], limits)):
            self.offer([])
        levels = _SIDE_LEVELS if any_plan else _LEVELS
        with suppress(OutOfTimeError):
            with suppress(_TooManyLegsError):
                for turns in range(1, limits.turns + 1):
                    if self.upper_bound(turns) > 0:
                        self._first_look(turns)
            while not (self.proved or (any_plan and self.incumbent)) and self.level < levels:
                self._one_level()
                self.level += 1
                self._pool.cache_clear()

    @property
    def proved(self) -> bool:
        return not self.open_turns

    @property
    def open_turns(self) -> list[int]:
        """The numbers of turns in which a better plan has not been ruled out."""
        every = range(1, self.problem.limits.turns + 1)
        # A quicker plan could wait, so none exists where a slower one cannot. Under fire, waiting has a price.
        hopeless = inf if self.problem.safest else self.upper_bound(0)
        ruled_out = max((turns for turns in every if self.lower_bound(turns) >= hopeless), default=0)
        return [turns for turns in every if turns > ruled_out and self.lower_bound(turns) < self.upper_bound(turns)]

    def lower_bound(self, turns: int) -> float:
        return self._horizons[turns].lower_bound if turns in self._horizons else 0

    def _first_look(self, turns: int) -> None:
        self._tell(f"Looking for a plan of {counted(turns, 'turn')}")
        before = self._legs_kept
        found = corridors(self.problem, turns, self._count)
        self.blocked = found if isinstance(found, Blocked) else None
        self._legs_kept = before if self.blocked else self._legs_kept
        horizon = self._horizons[turns] = Horizon(self.problem, turns, found)
        if horizon.lower_bound < self.upper_bound(turns) and not self._prove(horizon):
            self._build(horizon)

    def _count(self, legs: int) -> None:
        self._legs_kept += legs
        if self._legs_kept > _MOST_LEGS:
            raise _TooManyLegsError

    def _one_level(self) -> None:
        """Without fire only two horizons matter: that of the best plan, and the longest that would beat it."""
        done: set[int] = set()
        while True:
            own = len(self.incumbent.turns) if self.incumbent else 0
            others = [turns for turns in self.open_turns if turns in self._horizons and turns not in {*done, own}]
            turns = max(others, default=0)
            if not turns or not (self.problem.safest or turns > max(done - {own}, default=0) or turns == own - 1):
                break
            done.add(turns)
            self._tell(f"Looking for a plan of {counted(turns, 'turn')}")
            if not self._prove(self._horizons[turns]):
                self._build(self._horizons[turns])
        if own in self._horizons:
            self._improve(self._horizons[own])

    def _improve(self, horizon: Horizon) -> None:
        idle = 0
        while (best := self.incumbent) and len(best.turns) == horizon.turns and horizon.turns in self.open_turns:
            self._tell("Looking for a better plan")
            if idle == _PATIENCE or (not idle and self._prove(horizon)):
                return
            self._lns_step(horizon, best)
            idle = idle + 1 if self.incumbent is best else 0

    def _prove(self, horizon: Horizon) -> bool:
        """Solve over every leg that can matter, if those are few enough for this level."""
        few = _COMPLETE_LEGS << self.level
        legs = horizon.complete(self.upper_bound(horizon.turns), few, _TIGHTENED_FACTOR * few)
        if legs and legs.size > few:
            return False
        self.attempt(horizon, legs)
        return True

    def _build(self, horizon: Horizon) -> None:
        """Plan one team after another. A team that fails is tried again with its neighbours."""
        pool, tracks = self._pool(horizon), dict[int, Track]()
        for team in self._teams.copy():
            if team[0] in tracks:
                continue
            nearest = sorted(self._teams, key=lambda other: self._apart(team, other) if other != team else -1)
            last_hope = not self.incumbent and horizon.turns == self.problem.limits.turns
            most = len(nearest) if last_hope else 2 + self.level
            for count in sorted({min(count, most, len(nearest)) for count in (1, 2, 3, most)}):
                free = sorted(chain.from_iterable(nearest[:count]))
                legs = pool.sample(free, tracks, (_LEGS << self.level) * count // 2, self._chance)
                if solution := self.attempt(horizon, legs):
                    tracks |= {mover: solution.tracks[mover] for mover in free}
                    break
            else:
                self._teams.insert(0, self._teams.pop(self._teams.index(team)))  # next time it chooses first
                self._blame(horizon, team)
                return

    def _blame(self, horizon: Horizon, team: Team) -> None:
        """A team that finds no way may have none at all, which takes a much smaller model to prove."""
        few, upper_bound = _COMPLETE_LEGS << self.level, self.upper_bound(horizon.turns)
        if upper_bound >= RISK_COST and (whole := horizon.complete(upper_bound, few, 0)):
            legs = part(self.problem, whole, team)
            if not legs or legs.size <= _PART_FACTOR * few:
                self.refute(horizon, legs)

    def _apart(self, team: Team, other: Team) -> float:
        """The hexes between two teams' starts and between their goals. Ties fall by chance."""
        problem, one, two = self.problem, team[0], other[0]
        starts = problem.hexes_to((problem.starts[one],))[problem.starts[two]]
        goals = problem.hexes_to(problem.goals[one])[list(problem.goals[two])]
        return float(starts + min(goals, default=0) + self._chance.random())

    def _lns_step(self, horizon: Horizon, best: Incumbent) -> None:
        """Large neighbourhood search: plan a few units anew, while the others keep to their tracks."""
        free = neighbourhood(self.problem, best, horizon.corridors, self._teams, self.level, self._chance)
        tracks: dict[int, Track] = dict(enumerate(best.tracks))
        self.attempt(horizon, self._pool(horizon).sample(free, tracks, _LEGS << self.level, self._chance))

    def _tell(self, stage: str) -> None:
        """Begin a stage, if there is time for it."""
        self.deadline.check()
        progress = self.deadline.clock.progress
        progress.begin(self._stage or stage)
        if self.incumbent and not self._stage:
            progress.detail = f"the best so far takes {totals_text(totals(self.incumbent.turns))}"
