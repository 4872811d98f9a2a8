"""What passes between the master problem and the subproblem: solutions one way, and Benders cuts the other."""

from collections.abc import Sequence
from typing import NamedTuple

from ortools.sat.python.cp_model import IntVar, LinearExpr, LinearExprT

from planner.asl.force.model.variables import UnitTurn, Whereabouts
from planner.asl.force.problem.problem import PlanProblem


class Trip(NamedTuple):
    """One unit's turn as the model sees it. `load_pp` is the weight of the weapons that it takes."""

    unit: int
    origin: int
    end: int
    load_pp: int
    tired: bool
    may_cx: bool


def by_places(trips: Sequence[Trip]) -> dict[tuple[int, int], list[Trip]]:
    """The groups of trips that go between the same two places."""
    groups: dict[tuple[int, int], list[Trip]] = {}
    for trip in trips:
        groups.setdefault((trip.origin, trip.end), []).append(trip)
    return groups


class MasterSolution(NamedTuple):
    """A solution of the model: a plan that still lacks its paths and its order of moving."""

    cost: int
    tracks: list[list[int]]  # for each mover, its place at the start and after each turn
    carriers: list[tuple[int | None, ...]]  # for each turn and weapon
    trips: list[list[Trip]]  # for each turn and unit
    costs: list[list[int]]  # of each trip, without its CX and the fire where it ends


class Conflict(NamedTuple):
    """Trips that together cost more than the model thought, or cannot be made at all if `cost` is None.

    It holds unless one of the `helpers` goes between its two places too. It is `proved` if every way was tried.
    """

    trips: tuple[Trip, ...]
    helpers: tuple[tuple[int, int, int], ...]
    cost: int | None
    excess: int  # over what the model thought
    proved: bool

    @property
    def is_one_group(self) -> bool:
        return len(by_places(self.trips)) == 1


class Cuts:
    """`cost` is what the conflicts add to a plan, and `extra` the part of it that falls on each unit in each turn."""

    def __init__(
        self, journeys: list[Whereabouts], units: list[list[UnitTurn]], conflicts: Sequence[Conflict], sound: bool
    ) -> None:
        problem = journeys[0].problem
        self._model, self._problem, self._journeys, self._units = journeys[0].model, problem, journeys, units
        self._dearest = max((conflict.cost or 0 for conflict in conflicts), default=0)
        self.extra: dict[tuple[int, int], IntVar] = {}
        self._fines: list[LinearExprT] = []
        exact = [conflict for conflict in conflicts if (conflict.proved if sound else conflict.is_one_group)]
        rough = {crowd(problem, conflict): conflict for conflict in conflicts if not (sound or conflict.is_one_group)}
        for turn in range(len(units)):
            problem.deadline.check()
            for conflict in exact:
                self._exact_cut(conflict, turn)
            for bulks, conflict in rough.items():
                self._heuristic_cut(dict(bulks), None if conflict.cost is None else conflict.excess, turn)
        self.cost = LinearExpr.sum([*self.extra.values(), *self._fines])

    def _exact_cut(self, conflict: Conflict, turn: int) -> None:
        """If these very trips are made again with no more help, they cost at least what they were found to."""
        model, units, journeys = self._model, self._units[turn], self._journeys
        if not all(journeys[trip.unit].may_go(trip.origin, trip.end, turn) for trip in conflict.trips):
            return
        same: list[LinearExprT] = []
        or_more = conflict.cost is None  # more to carry never opens a way, but it makes marsh cheaper
        for trip in conflict.trips:
            unit = units[trip.unit]
            same += [journeys[trip.unit].goes(trip.origin, trip.end, turn), unit.carries(trip.load_pp, or_more)]
            if not trip.may_cx:
                same.append(1 - unit.cx)
            if trip.tired:
                same.append(unit.tired)
        for helper, origin, end in conflict.helpers:
            if journeys[helper].may_go(origin, end, turn):
                same.append(1 - journeys[helper].goes(origin, end, turn))
        again = self._all_of(same, allowed=conflict.cost is not None)
        for trip in conflict.trips:
            if conflict.cost and (trip.unit, turn) not in self.extra:
                self.extra[trip.unit, turn] = model.new_int_var(0, self._dearest, "")
        paid = [units[trip.unit].cost + self.extra.get((trip.unit, turn), 0) for trip in conflict.trips]
        model.add(LinearExpr.sum(paid) >= (conflict.cost or 0)).only_enforce_if(again)

    def _heuristic_cut(self, bulks: dict[tuple[int, int], int], fine: int | None, turn: int) -> None:
        """Guess that as many units between the same places would do no better, whoever they are."""
        problem, crowded = self._problem, []
        for (origin, end), least in bulks.items():
            able = [unit for unit in problem.units if self._journeys[unit].may_go(origin, end, turn)]
            sizes = [problem.bulks[unit] for unit in able]
            if sum(sizes) < least:
                return
            going = LinearExpr.weighted_sum([self._journeys[unit].goes(origin, end, turn) for unit in able], sizes)
            crowded.append(self._model.new_bool_var(""))
            self._model.add(going < least).only_enforce_if(~crowded[-1])
        self._fines.append((fine or 0) * self._all_of(crowded, allowed=fine is not None))

    def _all_of(self, conditions: Sequence[LinearExprT], allowed: bool) -> IntVar:
        """A variable that is true if all the conditions are."""
        met = self._model.new_bool_var("")
        self._model.add(LinearExpr.sum(list(conditions)) < len(conditions) + met)
        self._model.add(met <= (1 if allowed else 0))
        return met


def crowd(problem: PlanProblem, conflict: Conflict) -> frozenset[tuple[tuple[int, int], int]]:
    """How much of the force goes between each two places."""
    groups = by_places(conflict.trips).items()
    return frozenset((pair, sum(problem.bulks[trip.unit] for trip in group)) for pair, group in groups)
