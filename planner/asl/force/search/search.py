"""The search for the best plan: draft one, better it a few units at a time, and prove that none is better.

Each number of turns is a horizon, with a lower bound on the cost of its plans. The incumbent is proved best when no
bound leaves room for a better plan. Effort is counted in legs and in the solver's own units, not in seconds, so a
search that ends before its time limit always gives the same plan.

The solver first has only the legs of stacks that keep together, which are far fewer. What it proves over those tells it
when to go on to stacks that fan out, and is never claimed.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain
from math import inf

import numpy as np

from planner.asl.force.bounds.corridors import Blocked, corridors
from planner.asl.force.bounds.least_turns import Slowest, least_minefields, slowest_mover
from planner.asl.force.direct.distances import Distances
from planner.asl.force.direct.drafts import Draft, Drafter
from planner.asl.force.direct.restarts import restarts
from planner.asl.force.explain import totals_text
from planner.asl.force.model.shortlist import Shortlist, part
from planner.asl.force.problem.phases import RISK_COST
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.force.search.benders import Benders, Incumbent
from planner.asl.force.search.first_plan import March, convoy, own_routes, starting_stacks
from planner.asl.force.search.horizon import Horizon
from planner.asl.force.search.neighbourhoods import Movers, Pool, Track, neighbourhood, teams
from planner.progress import OutOfTimeError
from rules.asl.force.referee import plan_problems, totals
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.prose import counted

# Each level of effort doubles the places that are sampled, the legs of a sample, and those of a complete shortlist.
_PLACES, _LEGS, _COMPLETE_LEGS = 15, 600, 2500
_LEVELS, _SIDE_LEVELS = 8, 2  # for the answer, and for a question that only explains it
_TIGHTENED_FACTOR = 16  # a complete shortlist that is this many times too long is still worth tightening
_PART_FACTOR = 3  # a model with no objective may be this many times larger
_MOST_LEGS = 10_000_000  # in all corridors, which then take about 500 MB
_PATIENCE, _DRAFT_PATIENCE = 8, 2  # attempts in a row that better nothing; for drafts, so many for each mover
_PLACES_A_STATE = 50  # in the corridors, for each state that the drafts' beams may try
_FEW_PLACES = 40  # on a map that has no more, stacks may fan out from the start
_FANNING_LEVEL, _FANNING_FACTOR = 2, 6  # from this level they may in any case, if so many times the legs fit


class _TooManyLegsError(Exception):
    """The corridors would take too much memory."""


class PlanSearch(Benders):
    def __init__(self, problem: PlanProblem, stage: str = "") -> None:
        """A `stage` is shown in place of the search's own."""
        super().__init__(problem)
        self.blocked: Blocked | None = None  # at the last horizon
        self._stage = stage
        self._horizons: dict[int, Horizon] = {}
        self._pool = cache(lambda horizon: Pool(self.problem, horizon.corridors, _PLACES << self.level))
        self._teams = teams(problem)
        self._chance = np.random.default_rng(0)
        self._legs_kept = 0
        self._rounds = 0
        self._drafted: Incumbent | None = None
        self._drafter = Drafter(problem)
        self._sure: dict[int, float] = {}  # the corridors' bounds, which hold for stacks that fan out too
        self._least_cost = 0
        self.slowest = Slowest(0, 0)
        self.marches: list[March] = []

    def first_plan(self) -> None:
        """Draft a plan without the solver. The starting stacks, one after another, are the first to be tried."""
        situation, force, limits, _ = self.problem.request
        if not any(plan_problems(situation, force, [], limits)):
            self.offer([])
            return
        self.deadline.clock.progress.begin(self._stage or "Drafting a first plan")
        self.slowest = slowest_mover(self.problem, self.distances)
        self._least_cost = least_minefields(self.problem, self.distances) * self.problem.ground.mine_cost
        if not self.proved:
            self._offer_best(self._drafter.first(starting_stacks(self.problem)))
        if not (self.proved or self.incumbent):
            self._draft_unhurried(lambda drafter: drafter.first(starting_stacks(self.problem)))

    def find_best(self) -> None:
        """Search on from the first plan, with each stack's own route as one more start, and tidy what is found."""
        with restarts(self.problem, starting_stacks(self.problem), is_needed=not self.proved) as best_restart:
            with suppress(OutOfTimeError):
                self.marches = own_routes(self.problem)
                if orders := convoy(self.problem, self._subproblem, self.marches):
                    self.offer(orders)
            self.run()
            if self.deadline.clock.out_of_time and not self.proved and (draft := best_restart()):
                self._offer_best([draft])
        if self._horizons and self.incumbent is not self._drafted:  # a draft is tidy as it is
            with suppress(OutOfTimeError):
                self.tidy()

    def run(self, any_plan: bool = False) -> None:
        """Search until the best plan is proved, or it is proved that there is none, or time is up."""

        def done() -> bool:
            return self.proved or bool(any_plan and self.incumbent)

        with suppress(OutOfTimeError):
            if len(self.problem.ground.places) <= _FEW_PLACES and not self.problem.has_every_leg:
                self._let_stacks_fan_out()
            if not done():
                self._better_drafts()
                self._first_looks(done)
            while not done() and self.level < (_SIDE_LEVELS if any_plan else _LEVELS):
                roomy = self.level >= _FANNING_LEVEL and _FANNING_FACTOR * self._legs_kept < _MOST_LEGS
                if not self.problem.has_every_leg and (roomy or not self._unsearched):
                    self._let_stacks_fan_out()
                    self._first_looks(done)
                    continue
                self._one_level()
                if self._unsearched:
                    if not (self.incumbent and len(self.incumbent.turns) in self._horizons):
                        self._better_drafts()
                    self.level += 1
                    self._pool.cache_clear()

    @property
    def distances(self) -> Distances:
        return self._drafter.tours.distances

    @property
    def proved(self) -> bool:
        return not self.open_turns

    @property
    def open_turns(self) -> list[int]:
        """The numbers of turns in which a better plan has not been ruled out."""
        return self._open(self.lower_bound)

    @property
    def _unsearched(self) -> list[int]:
        """Those in which the legs of today's table may hold one."""
        return self._open(self._searched_bound)

    def lower_bound(self, turns: int) -> float:
        return self._searched_bound(turns) if self.problem.has_every_leg else self._sure_bound(turns)

    def _sure_bound(self, turns: int) -> float:
        return inf if turns < self.slowest.turns else max(self._least_cost, self._sure.get(turns, 0))

    def _searched_bound(self, turns: int) -> float:
        return max(self._sure_bound(turns), self._horizons[turns].lower_bound if turns in self._horizons else 0)

    def _open(self, lower_bound: Callable[[int], float]) -> list[int]:
        every = range(1, self.problem.limits.turns + 1)
        # A quicker plan could wait, so none exists where a slower one cannot. Under fire, waiting has a price.
        hopeless = inf if self.problem.safest else self.upper_bound(0)
        ruled_out = max((turns for turns in every if lower_bound(turns) >= hopeless), default=0)
        return [turns for turns in every if turns > ruled_out and lower_bound(turns) < self.upper_bound(turns)]

    def _let_stacks_fan_out(self) -> None:
        self.problem, self._horizons, self._legs_kept = self.problem.with_every_leg(), {}, 0
        self._pool.cache_clear()

    def _offer_best(self, drafts: Iterable[Draft]) -> None:
        """The first plan of all is refereed at once, so that no answer is worse than it.

        Of the others only the last is, even if time runs out while a better one is sought.
        """
        best = None
        try:
            for best in drafts:
                self._show(best.turns)
                if not self.incumbent:
                    self._drafted = self.offer(best.orders)
        finally:
            if best and not (self.incumbent and self.incumbent.rank <= best.rank):
                self._drafted = self.offer(best.orders)

    def _better_drafts(self) -> None:
        """The more work the solver would have, the longer it is worth while to do without it."""
        self._tell("Trying other teams")
        movers = len(self.problem.starts)
        turns = len(self.incumbent.turns) if self.incumbent else self.problem.limits.turns
        states = movers * turns * len(self.problem.ground.places) // _PLACES_A_STATE
        effort = _DRAFT_PATIENCE * movers << self.level, states << self.level
        self._offer_best(self._drafter.better(*effort))
        if not self._drafter.best:
            self._draft_unhurried(lambda drafter: drafter.better(*effort))

    @cached_property
    def _unhurried(self) -> Drafter:
        limits = self.problem.limits._replace(turns=MOST_PLAN_TURNS)
        return Drafter(PlanProblem(self.problem.request._replace(limits=limits), self.deadline, self.problem.legs))

    def _draft_unhurried(self, drafts: Callable[[Drafter], Iterable[Draft]]) -> None:
        """Local search needs a draft to start from. If none keeps to the limit on turns, a slower one must do."""
        if (limit := self.problem.limits.turns) < MOST_PLAN_TURNS:
            self._offer_best(draft for draft in drafts(self._unhurried) if draft.turns <= limit)

    def _first_looks(self, done: Callable[[], bool]) -> None:
        with suppress(_TooManyLegsError):
            for turns in range(1, self.problem.limits.turns + 1):
                if turns in self._unsearched and not done():
                    self._first_look(turns)

    def _first_look(self, turns: int) -> None:
        self._tell(f"Looking for a plan of {counted(turns, 'turn')}")
        before = self._legs_kept
        found = corridors(self.problem, turns, self._count)
        self.blocked = found if isinstance(found, Blocked) else None
        self._legs_kept = before if self.blocked else self._legs_kept
        horizon = self._horizons[turns] = Horizon(self.problem, turns, found)
        self._sure[turns] = max(self._sure.get(turns, 0), horizon.lower_bound)
        is_new = not (self.incumbent and len(self.incumbent.turns) == turns)
        if horizon.lower_bound < self.upper_bound(turns) and not self._prove(horizon) and is_new:
            self._build(horizon)

    def _count(self, legs: int) -> None:
        self._legs_kept += legs
        if self._legs_kept > _MOST_LEGS:
            raise _TooManyLegsError

    def _one_level(self) -> None:
        """Without fire or mines only two horizons matter: that of the best plan, and the longest that would beat it."""
        done: set[int] = set()
        while True:
            own = len(self.incumbent.turns) if self.incumbent else 0
            others = [turns for turns in self._unsearched if turns in self._horizons and turns not in {*done, own}]
            turns = max(others, default=0)
            risky = self.problem.safest or self.problem.situation.mines
            if not turns or not (risky or turns > max(done - {own}, default=0) or turns == own - 1):
                break
            done.add(turns)
            self._tell(f"Looking for a plan of {counted(turns, 'turn')}")
            if not self._prove(self._horizons[turns]):
                self._build(self._horizons[turns])
        if own in self._horizons:
            self._improve(self._horizons[own])

    def _improve(self, horizon: Horizon) -> None:
        while (best := self.incumbent) and len(best.turns) == horizon.turns and horizon.turns in self._unsearched:
            self._tell("Looking for a better plan")
            if self._prove(horizon):
                return
            self._rounds += 1
            self.attempt_each(horizon, self._neighbourhoods(horizon, best))
            if self.incumbent is best:
                return

    def _prove(self, horizon: Horizon) -> bool:
        """Solve over every leg that can matter, if those are few enough for this level."""
        few = (_COMPLETE_LEGS << self.level) * (_FANNING_FACTOR if self.problem.legs.fans else 1)
        legs = horizon.complete(self.upper_bound(horizon.turns), _COMPLETE_LEGS << self.level, _TIGHTENED_FACTOR * few)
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

    def _blame(self, horizon: Horizon, team: Movers) -> None:
        """A team that finds no way may have none at all, which takes a much smaller model to prove."""
        few, upper_bound = _COMPLETE_LEGS << self.level, self.upper_bound(horizon.turns)
        if upper_bound >= RISK_COST and (whole := horizon.complete(upper_bound, few, 0)):
            legs = part(self.problem, whole, team)
            if not legs or legs.size <= _PART_FACTOR * few:
                self.refute(horizon, legs)

    def _apart(self, team: Movers, other: Movers) -> float:
        """The hexes between two teams' starts and between their goals. Ties fall by chance."""
        problem, one, two = self.problem, team[0], other[0]
        starts = problem.hexes_to((problem.starts[one],))[problem.starts[two]]
        goals = problem.hexes_to(problem.goals[one])[list(problem.goals[two])]
        return float(starts + min(goals, default=0) + self._chance.random())

    def _neighbourhoods(self, horizon: Horizon, best: Incumbent) -> Iterator[Shortlist | None]:
        """Large neighbourhood search: plan a few units anew, while the others keep to their tracks."""
        tracks: dict[int, Track] = dict(enumerate(best.tracks))
        for step in range(_PATIENCE):
            chance = np.random.default_rng([self._rounds, step])  # whether or not those before it were needed
            free = neighbourhood(self.problem, best, horizon.corridors, self._teams, self.level, chance)
            yield self._pool(horizon).sample(free, tracks, _LEGS << self.level, chance)

    def _tell(self, stage: str) -> None:
        """Begin a stage, if there is time for it."""
        self.deadline.check()
        progress = self.deadline.clock.progress
        progress.begin(self._stage or stage)
        if self.incumbent and not self._stage:
            progress.detail = f"the best so far takes {totals_text(totals(self.incumbent.turns))}"

    def _show(self, turns: int) -> None:
        if not (self._stage or (self.incumbent and len(self.incumbent.turns) <= turns)):
            self.deadline.clock.progress.detail = f"the best so far takes {counted(turns, 'turn')}"
