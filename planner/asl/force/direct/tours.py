"""A team's tour: its units meet, fetch and deliver its weapons, and go on to their own goals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from math import inf
from typing import NamedTuple, Protocol

from planner.asl.force.direct.distances import MINEFIELD_HALF_MF, UNREACHABLE, Distances, Goals
from planner.asl.force.direct.timetable import Cargo, Units
from planner.asl.force.problem.mobility import EXCESS_MF
from planner.asl.force.problem.problem import PlanProblem
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE

# For guessing how long an errand takes: what an advance and Double Time add to the average turn, and the part of
# its last turn that is lost.
_ADVANCE_MF, _DOUBLE_TIME_MF, _LOST_TURNS = 1.4, 0.9, 0.5
_CRAWLING_MF = 0.7  # the pace of a stack that has no MF left after portage


class Haul(NamedTuple):
    """A weapon's way, or in a relay one part of it. `ready` is about when another team brings it to this `start`."""

    weapon: int
    start: int
    goals: Goals
    ready: float = 0


def whole_haul(problem: PlanProblem, weapon: int) -> Haul:
    return Haul(weapon, problem.starts[weapon], problem.goals[weapon])


class Team(NamedTuple):
    """The units meet where the first of them starts."""

    units: Units
    hauls: tuple[Haul, ...] = ()

    def plus(self, *hauls: Haul) -> "Team":
        return Team(self.units, (*self.hauls, *hauls))

    def less(self, *hauls: Haul) -> "Team":
        return Team(self.units, tuple(haul for haul in self.hauls if haul not in hauls))


class ErrandKind(NamedTuple):
    """An errand, as made by any stack with so many MF."""

    start: int
    goals: Goals
    walking_mf: int


class NoWayError(Exception):
    """A team's tour cannot go on."""


class Dispatcher(Protocol):
    def send(self, units: Units, cargo: Cargo, goals: Goals, last: bool) -> Sequence[int]:
        """Where each unit is after this errand. After their `last`, those who are in a goal of their own stay."""

    def has_room(self, units: Units, goals: Goals) -> bool:
        """Whether the units can all stay in one of the goals."""

    def take_over(self, units: Units, haul: Haul) -> None:
        """The units wait at its start until another team has brought the weapon."""

    def put_down(self, units: Units, haul: Haul) -> None:
        """The last errand has ended this haul."""


def share_out(problem: PlanProblem, units: Iterable[int], weapons: Iterable[int]) -> dict[int, int] | None:
    """The carrier of each weapon: the heaviest first, each to him with most capacity left."""
    carriers, loads = {}, dict.fromkeys(units, 0)
    for weapon in sorted(weapons, key=problem.pp, reverse=True):
        able = [unit for unit in loads if problem.mobility[unit].bears(loads[unit] + problem.pp(weapon))]
        if not able:
            return None
        spare = {unit: problem.mobility[unit].capacity_pp - problem.mobility[unit].pp - loads[unit] for unit in able}
        carriers[weapon] = max(able, key=spare.__getitem__)
        loads[carriers[weapon]] += problem.pp(weapon)
    return carriers


class Tours:
    def __init__(self, problem: PlanProblem, distances: Distances) -> None:
        self.problem, self.distances = problem, distances
        self.walking_mf = cache(self._walking_mf)
        self._guesses: dict[Team, float] = {}
        self._given_up: set[Team] = set()
        self.too_few_mf: dict[tuple[int, Goals], int] = {}  # for the errands that a stack has failed at
        self.ways: dict[Haul, list[int]] = {}  # the places at which each may be handed on
        self._cargo = cache(self._carried)

    def make(self, team: Team, dispatcher: Dispatcher) -> None:
        """Send the team on one errand after another, always to the nearest place where it has something to do."""
        problem, units = self.problem, team.units
        here = problem.starts[units[0]]
        for start, some in _grouped(units, problem.starts).items():
            if start != here:
                dispatcher.send(some, (), (here,), last=False)
        lying, carried, own_goals = list(team.hauls), tuple[Haul, ...](), [problem.goals[unit] for unit in units]
        if len({haul.weapon for haul in lying}) < len(lying):  # a team cannot relay a weapon to itself
            raise NoWayError
        while lying or carried:
            weapons = tuple(haul.weapon for haul in carried)
            liftable = [haul for haul in lying if self._cargo(units, (*weapons, haul.weapon)) is not None]
            if taken := next((haul for haul in liftable if haul.start == here), None):
                if taken.ready:
                    dispatcher.take_over(units, taken)
                lying.remove(taken)
                carried = (*carried, taken)
                continue
            errands: list[Goals] = [(haul.start,) for haul in liftable]
            errands += [_shared(haul.goals, [*(each.goals for each in carried), *own_goals]) for haul in carried]
            if not errands:
                raise NoWayError
            goals = min(errands, key=lambda goals: self.distances.to(goals).remaining[here])
            left = tuple(haul for haul in carried if not set(goals) <= set(haul.goals))
            last = not (lying or left) and dispatcher.has_room(units, goals)
            places = dispatcher.send(units, self._cargo(units, weapons) or (), goals, last)
            for haul in carried:
                if haul not in left:
                    dispatcher.put_down(units, haul)
            if last:
                return self._go_on(units, places, dispatcher)
            here, carried = places[0], left
        return self._go_home(units, here, dispatcher)

    def _go_home(self, units: Units, here: int, dispatcher: Dispatcher) -> None:
        """Together to the nearest of their goals, or one by one if that has no room for all."""
        own_goals = [self.problem.goals[unit] for unit in units]
        wanted = [_shared(goals, own_goals) for goals in own_goals if goals]
        nearest = min(wanted, key=lambda goals: self.distances.to(goals).remaining[here], default=())
        if len(units) == 1 or dispatcher.has_room(units, nearest):
            self._go_on(units, dispatcher.send(units, (), nearest, last=True), dispatcher)
        else:
            for unit in units:
                self._go_home((unit,), here, dispatcher)

    def _go_on(self, units: Units, places: Sequence[int], dispatcher: Dispatcher) -> None:
        goals, at = self.problem.goals, dict(zip(units, places, strict=True))
        for here, some in _grouped((unit for unit in units if goals[unit] and at[unit] not in goals[unit]), at).items():
            self._go_home(some, here, dispatcher)

    def _carried(self, units: Units, weapons: tuple[int, ...]) -> Cargo | None:
        """None if the units could not move with it. Under some rules they could crawl, if it is one weapon."""
        if (carriers := share_out(self.problem, units, weapons)) is None:
            return None
        cargo, rules = tuple(carriers.items()), self.problem.situation.rules
        crawls = len(weapons) == 1 and rules.minimum_move and not rules.minimum_move_needs_mf
        runs = len(weapons) == 1 and self.problem.limits.cx and self.walking_mf(units, cargo) == LEAST_MF_TO_MOVE - 1
        return cargo if crawls or runs or self.walking_mf(units, cargo) >= LEAST_MF_TO_MOVE else None

    def _walking_mf(self, units: Units, cargo: Cargo) -> int:
        problem = self.problem
        led, allowances, loans = any(problem.mobility[unit].leads for unit in units), [], 0
        for unit in units:
            mobility = problem.mobility[unit]
            load_pp = sum(problem.pp(weapon) for weapon, carrier in cargo if carrier == unit)
            excess_pp = max(0, mobility.pp + load_pp - mobility.capacity_pp)
            allowances.append(((mobility.led_mf if led else mobility.alone_mf) - EXCESS_MF * excess_pp, excess_pp))
            loans += 0 if load_pp else mobility.lends_pp
        slowest_first = enumerate(sorted(allowances))
        return min(mf + EXCESS_MF if excess_pp and place < loans else mf for place, (mf, excess_pp) in slowest_first)

    def guess(self, team: Team) -> float:
        """About how many turns the tour takes."""
        if team not in self._guesses:
            self._guesses[team] = self._guess(team)
        return inf if team in self._given_up else self._guesses[team]

    def guess_delivery(self, team: Team, haul: Haul) -> float:
        """About when a team that can make its tour has ended this one of its hauls."""
        guesser = _Guesser(self, team)
        self.make(team, guesser)
        return guesser.deliveries[haul]

    def give_up(self, team: Team, failed: ErrandKind | None) -> None:
        """For a team that has found no way, though the guess was that it would.

        If it was slowed by its load, no stack with as few MF is sent on the journey that `failed`.
        """
        self._given_up.add(team)
        if failed and failed.walking_mf < max(self.problem.mobility[unit].alone_mf for unit in team.units):
            self.too_few_mf[failed.start, failed.goals] = failed.walking_mf
            self._guesses.clear()

    def _guess(self, team: Team) -> float:
        guesser = _Guesser(self, team)
        try:
            self.make(team, guesser)
        except NoWayError:
            return inf
        return max(guesser.turns.values())


class _Guesser:
    """A dispatcher that only adds up distances, on an empty map."""

    def __init__(self, tours: Tours, team: Team) -> None:
        self._tours, self._places = tours, {unit: tours.problem.starts[unit] for unit in team.units}
        self.turns = dict.fromkeys(team.units, 0.0)
        self.deliveries: dict[Haul, float] = {}

    def has_room(self, units: Units, goals: Goals) -> bool:
        return True

    def take_over(self, units: Units, haul: Haul) -> None:
        self.turns |= {unit: max(self.turns[unit], haul.ready) for unit in units}

    def put_down(self, units: Units, haul: Haul) -> None:
        self.deliveries[haul] = self.turns[units[0]]

    def send(self, units: Units, cargo: Cargo, goals: Goals, last: bool) -> list[int]:
        problem, here = self._tours.problem, self._places[units[0]]
        turns = max(self.turns[unit] for unit in units)
        if (half_mf := self._tours.distances.to(goals).remaining[here]) >= UNREACHABLE:
            raise NoWayError
        if half_mf:
            mf = self._tours.walking_mf(units, cargo)
            if mf <= self._tours.too_few_mf.get((here, goals), -inf):
                raise NoWayError
            pace = mf + (_ADVANCE_MF if problem.limits.advance else 0) + (_DOUBLE_TIME_MF if problem.limits.cx else 0)
            turns += _LOST_TURNS + half_mf % MINEFIELD_HALF_MF / 2 / (pace if mf >= LEAST_MF_TO_MOVE else _CRAWLING_MF)
            here = min(goals, key=problem.hexes_from(here).__getitem__)
        self.turns |= dict.fromkeys(units, turns)
        self._places |= dict.fromkeys(units, here)
        return [here] * len(units)


def _shared(goals: Goals, others: Iterable[Goals]) -> Goals:
    """Those of the goals that are among as many of the `others` as can be."""
    for other in others:
        goals = tuple(goal for goal in goals if goal in other) or goals
    return goals


def _grouped(units: Iterable[int], places: Sequence[int] | dict[int, int]) -> dict[int, Units]:
    groups: dict[int, Units] = defaultdict(tuple)
    for unit in units:
        groups[places[unit]] += (unit,)
    return groups
