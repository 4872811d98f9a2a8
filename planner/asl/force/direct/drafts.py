"""Drafts of a plan: its teams make their tours one after another. Local search varies the teams and their order."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from random import Random
from typing import NamedTuple

from planner.asl.force.direct.beam import Width
from planner.asl.force.direct.errands import Courier, Pathfinder
from planner.asl.force.direct.teaming import first_teams, hastened, led_teams, varied
from planner.asl.force.direct.timetable import Timetable
from planner.asl.force.direct.tours import NoWayError, Team, Tours
from planner.asl.force.problem.phases import CX_COST, RISK_COST
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.force.problem.room import allot_goals
from rules.asl.force.referee import ForceOrders

_WIDTHS = Width(1, 1), Width(2, 1), Width(3, 2), Width(4, 3)
_VARYING_WIDTH = 2  # the widest of those, while the teams are varied
_FIRST_STATES = 200  # in all the beams of the first draft, if the narrowest allow it
_GUIDED_TURNS = 150  # about so many of the first draft have exact routes, if weapons lie or go elsewhere
_REORDERINGS, _LATE_REORDERINGS = 8, 2  # for a team that fails, and for one that is late


class _Rank(NamedTuple):
    risk: int
    turns: int
    cost: int


class Draft(NamedTuple):
    """`arrivals` are, for each team, the turns in which its errands end, and `costs` what each team pays."""

    rank: _Rank
    teams: list[Team]
    arrivals: dict[Team, list[int]]
    costs: dict[Team, int]
    orders: list[ForceOrders]

    @property
    def turns(self) -> int:
        return self.rank.turns

    @property
    def haste(self) -> tuple[int, int, int, int]:
        """Its rank, in which it also counts how many teams take all the turns."""
        late = sum(max(arrivals, default=0) >= self.turns for arrivals in self.arrivals.values())
        return self.rank.risk, self.turns, late, self.rank.cost


class Drafter:
    """`best` is the best draft so far. The same calls give the same drafts, on any machine."""

    def __init__(self, problem: PlanProblem, seed: int = 0) -> None:
        self._problem = problem
        self.best: Draft | None = None
        self._quickest: Draft | None = None  # with every team as quick as it can be
        self._pathfinder = Pathfinder(problem)
        self._known: set[tuple[object, ...]] = set()
        self._starting_stacks: list[Team] = []
        self._chance = Random(seed)
        self._width = 0

    @property
    def tours(self) -> Tours:
        return self._pathfinder.tours

    @cached_property
    def _allotted(self) -> dict[int, int]:
        return allot_goals(self._problem, [unit for unit in self._problem.units if self._problem.goals[unit]]) or {}

    def first(self, starting_stacks: list[Team]) -> Iterator[Draft]:
        """Each draft that is the best so far. In the first, the `starting_stacks` go by their exact routes.

        If there are none, because some weapon lies or goes elsewhere, each weapon is given to the stack that it suits.
        """
        self._starting_stacks = starting_stacks or led_teams(self.tours)
        for teams in self._first_teams():
            guessed = sum(map(self.tours.guess, teams))
            if guessed < inf:
                guides = len(teams) if starting_stacks else int(_GUIDED_TURNS * len(teams) / (1 + guessed))
                self._pathfinder.guides_left = 0 if self.best else guides
                narrow = (at for at, width in enumerate(_WIDTHS) if guessed * width[0] * width[1] <= _FIRST_STATES)
                self._width = max(narrow, default=0)
                yield from self._tried(teams, _REORDERINGS)
                yield from self._late_teams_first()

    def _late_teams_first(self) -> Iterator[Draft]:
        """A team that takes all the turns may only have been held up by those before it."""
        for _ in range(_LATE_REORDERINGS):
            if draft := self._quickest:
                yield from self._tried(sorted(draft.teams, key=lambda team: -max(draft.arrivals[team])), 0)

    def better(self, patience: int, most_states: int) -> Iterator[Draft]:
        """Widen the beams and give them guides. Then vary the teams, until so many changes in a row have bettered
        nothing, or the beams have tried so many states.
        """
        pathfinder, self._width = self._pathfinder, min(self._width + 1, len(_WIDTHS) - 1)
        if not self._quickest:
            teams = hastened(self.tours, first_teams(self.tours, singly=self._chance.random() < 0.5), relaying=True)
            yield from self._tried(self._chance.sample(teams, len(teams)), _REORDERINGS)
        if not (quickest := self._quickest):
            return
        pathfinder.guides_left = 2 * len(self._problem.starts)
        self._known.clear()
        for teams in filter(None, (self._in_order(self._starting_stacks), quickest.teams)):
            yield from self._tried(teams, _REORDERINGS)
            yield from self._late_teams_first()
        pathfinder.guides_left, idle, enough = 0, 0, pathfinder.states_tried + most_states
        yield from self._tried(self._with_relays(), _REORDERINGS)
        self._width = min(self._width, _VARYING_WIDTH)
        while idle < patience and pathfinder.states_tried < enough:
            self._problem.deadline.check()
            before = self.best, self._quickest.haste if self._quickest else None
            yield from self._tried(self._varied(), 0)
            idle = idle + 1 if before == (self.best, self._quickest.haste if self._quickest else None) else 0

    def _first_teams(self) -> Iterator[list[Team]]:
        yield self._in_order(self._starting_stacks)
        yield self._in_order(hastened(self.tours, first_teams(self.tours)))
        yield self._with_relays()
        if not self.best:
            yield self._in_order(hastened(self.tours, first_teams(self.tours, singly=True)))
        if not self.best:
            yield self._in_order(first_teams(self.tours, singly=True))

    def _with_relays(self) -> list[Team]:
        teams = self._quickest.teams if self._quickest else self._starting_stacks
        return self._in_order(hastened(self.tours, teams, relaying=True))

    def _in_order(self, teams: list[Team]) -> list[Team]:
        """First those who stay out of the way, then the slowest, and last those who only have to make room.

        A team that takes a weapon over comes after the one that brings it.
        """
        problem = self._problem
        wanted = {goal for goals in problem.goals for goal in goals}

        def lateness(team: Team) -> float:
            if guess := self.tours.guess(team):
                return max((haul.ready for haul in team.hauls), default=0) or -guess
            start = problem.starts[team.units[0]]
            there = sum(problem.bulks[unit] for unit in problem.units if problem.starts[unit] == start)
            in_the_way = start in wanted or there > problem.rooms[start]
            return inf if in_the_way and not any(problem.goals[unit] for unit in team.units) else -inf

        return sorted(teams, key=lateness)

    def _varied(self) -> list[Team]:
        """A change to a team that takes all the turns, or else to one that costs much."""
        chance, draft = self._chance, self._quickest
        assert draft
        assert self.best
        if chance.random() < 0.6:
            team = chance.choice([one for one in draft.teams if max(draft.arrivals[one]) >= draft.turns] or draft.teams)
        else:
            draft = self.best
            team = chance.choices(draft.teams, [1 + draft.costs[one] // CX_COST for one in draft.teams])[0]
        if chance.random() < 0.2:
            return [team, *(other for other in draft.teams if other != team)]
        return varied(self.tours, draft.teams, team, chance)

    def _tried(self, teams: list[Team], reorderings: int) -> Iterator[Draft]:
        """Draft it in haste, and then at the ease that its slowest team leaves the others."""
        if (key := (self._width, *teams)) in self._known:
            return
        self._known.add(key)
        draft = self._draft(teams, {})
        for _ in range(reorderings):
            if isinstance(draft, Draft) or (self.best and draft == teams[0]):
                break
            if draft != teams[0]:
                teams = [draft, *(team for team in teams if team != draft)]  # the team that failed chooses first
            else:
                self.tours.give_up(draft, self._pathfinder.failed)
                if draft in (teams := self._in_order(hastened(self.tours, teams, relaying=True))):
                    break
            draft = self._draft(teams, {})
        if not isinstance(draft, Draft):
            return
        if not self._quickest or draft.haste <= self._quickest.haste:
            self._quickest = draft
        yield from self._kept(draft)
        is_as_quick = self.best and (draft.rank.risk, draft.turns) <= (self.best.rank.risk, self.best.turns)
        is_worth_easing = is_as_quick and draft.rank.cost % RISK_COST >= CX_COST
        if is_worth_easing and isinstance(eased := self._draft(teams, self._dues(draft)), Draft):
            yield from self._kept(eased)

    def _dues(self, draft: Draft) -> dict[Team, list[int]]:
        """Each team may be as late as the slowest, unless another waits for its weapon."""
        goals = self._problem.goals
        return {
            team: [turn + draft.turns - max(arrivals) for turn in arrivals]
            for team, arrivals in draft.arrivals.items()
            if all(haul.goals == goals[haul.weapon] for haul in team.hauls)
        }

    def _kept(self, draft: Draft) -> Iterator[Draft]:
        if not self.best or draft.rank < self.best.rank:
            self.best = draft
            yield draft

    def _draft(self, teams: list[Team], dues: dict[Team, list[int]]) -> Draft | Team:
        """The draft, or the team that found no way. `dues` are the turns by which each team's errands should end."""
        timetable, arrivals, costs = Timetable(self._problem, self._allotted), {}, {}
        width = _WIDTHS[max(self._width, 1) if dues else self._width]
        self._pathfinder.failed = None
        for team in teams:
            before, courier = timetable.cost_of_moves, Courier(self._pathfinder, timetable, width, dues.get(team, ()))
            try:
                self.tours.make(team, courier)
            except NoWayError:
                return team
            arrivals[team], costs[team] = courier.arrivals, timetable.cost_of_moves - before
        cost = timetable.cost
        return Draft(_Rank(cost // RISK_COST, timetable.turns, cost), teams, arrivals, costs, timetable.orders())
