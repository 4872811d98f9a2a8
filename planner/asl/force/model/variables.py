"""The model's variables for one mover's journey and for one unit's turn, with the constraints among them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from planner.asl.force.legs import Flags, Numbers
from planner.asl.force.mobility import DOUBLE_TIME_MF, EXCESS_MF
from planner.asl.force.problem import PlanProblem
from planner.solver import Solved
from rules.asl.movement.allowance import HARD_ADVANCE_MF, LEAST_MF_TO_MOVE, SINGLE_MAN_CAPACITY_PP


class Journey:
    """Where a unit or a weapon is at the start and after each turn."""

    def __init__(self, model: CpModel, problem: PlanProblem, mover: int, legs: Sequence[Numbers]) -> None:
        problem.deadline.check()
        self.model, self.problem, self.mover, self.legs = model, problem, mover, legs
        ends = [np.unique(problem.legs.all.end[some]).tolist() for some in legs]
        self.at = [{place: model.new_bool_var("") for place in some} for some in ([problem.starts[mover]], *ends)]
        self._moves = [set(some[some >= problem.legs.size].tolist()) for some in legs]
        self._goes: dict[tuple[int, int, int], IntVar] = {}
        for places in self.at:
            model.add_exactly_one(places.values())

    def may_go(self, origin: int, end: int, turn: int) -> bool:
        return origin in self.at[turn] and end in self.at[turn + 1]

    def may_share(self, other: "Journey", turn: int) -> bool:
        return not self._moves[turn].isdisjoint(other._moves[turn])

    def along_with(self, other: "Journey", turn: int) -> IntVar:
        """A variable that can be true only if the two start the turn together and end it together."""
        together = self.model.new_bool_var("")
        for ours, theirs in zip(self.at[turn : turn + 2], other.at[turn : turn + 2], strict=True):
            self.model.add_bool_or([~together, *(theirs[place] for place in ours if place in theirs)])
            for place, there in ours.items():
                self.model.add_bool_or([~together, ~there, *([theirs[place]] if place in theirs else [])])
        return together

    def move_only_with(self, carriers: Mapping[int, IntVar], journeys: Sequence["Journey"], turn: int) -> None:
        """A weapon has one carrier if it moves, and none if it stays."""
        model, stays = self.model, self.model.new_bool_var("")
        model.add_exactly_one([stays, *carriers.values()])
        for now, other in ((turn, turn + 1), (turn + 1, turn)):
            for place, there in self.at[now].items():
                still = [self.at[other][place]] if place in self.at[other] else []
                company = [journeys[unit].at[now][place] for unit in carriers if place in journeys[unit].at[now]]
                model.add_bool_or([~there, ~stays, *still])
                model.add_bool_or([~there, *still, *company])
                if still and now == turn:
                    model.add_bool_or([~there, ~still[0], stays])

    def track(self, solved: Solved) -> list[int]:
        return [next(place for place, there in places.items() if solved.value(there)) for places in self.at]

    def goes(self, origin: int, end: int, turn: int) -> IntVar:
        if (origin, end, turn) not in self._goes:
            goes = self._goes[origin, end, turn] = self.model.new_bool_var("")
            both = [self.at[turn][origin], self.at[turn + 1][end]]
            self.model.add_bool_and(both).only_enforce_if(goes)
            self.model.add_bool_or([goes, ~both[0], ~both[1]])
        return self._goes[origin, end, turn]


class Choice(NamedTuple):
    leg: int
    led: bool
    taken: IntVar


class UnitTurn:
    """One unit in one turn: its leg, whether it is led, its Double Time, its CX, its load and its loans."""

    def __init__(self, journey: Journey, turn: int, led_legs: set[int]) -> None:
        model, problem, numbers = journey.model, journey.problem, journey.legs[turn]
        problem.deadline.check()
        self._model, self._rules, self.mobility = model, problem.situation.rules, problem.mobility[journey.mover]
        gains = self.mobility.led_mf > self.mobility.alone_mf
        with_leader = [leg for leg in numbers.tolist() if gains and leg in led_legs and leg >= problem.legs.size]
        led = np.arange(len(numbers) + len(with_leader)) >= len(numbers)  # those legs are listed again, as led
        numbers = np.append(numbers, np.array(with_leader, np.int64))
        loan_pp = np.full(len(numbers), max(other.lends_pp for other in problem.mobility))
        means = self.mobility.means(problem.legs[numbers], self._rules, problem.limits.cx, led, loan_pp)
        numbers, led = numbers[means.any], led[means.any]
        self._legs = legs = problem.legs[numbers]
        self._base = np.where(led, self.mobility.led_mf, self.mobility.alone_mf)
        self._taken = [model.new_bool_var("") for _ in numbers]
        self.choices = list(map(Choice, numbers.tolist(), led.tolist(), self._taken))
        for ends, places in ((legs.origin, journey.at[turn]), (legs.end, journey.at[turn + 1])):
            through = defaultdict(list)
            for place, taken in zip(ends.tolist(), self._taken, strict=True):
                through[place].append(taken)
            for place, there in places.items():
                model.add_exactly_one([~there, *through[place]])

        self.cost, is_last = self._sum(legs.cost), turn + 2 == len(journey.at)
        self.fire = LinearExpr.constant(0) if is_last else self._sum(problem.legs.standing[legs.end])
        self.load_pp = LinearExpr.constant(0)
        self.tired: LinearExprT = 0
        self._most_pp = self.mobility.pp
        self._loans: tuple[list[LinearExprT], list[LinearExprT]] = [], []  # for the move, and for the advance
        # `_tiring` is CX before the advance, and `_hard` an advance into difficult terrain.
        self.double_time, self._tiring, self._hard, self.cx = (model.new_bool_var("") for _ in range(4))
        self._tire(problem.limits.cx, ~means.fresh[means.any], ~(means.fresh | means.winded)[means.any])

    @property
    def may_borrow(self) -> bool:
        return self._most_pp > self.mobility.cx_capacity_pp

    def follow(self, was_cx: LinearExprT) -> None:
        self.tired = was_cx
        self._model.add(LinearExpr.sum([self.double_time, was_cx]) <= 1)

    def take(self, pp: int, carries: IntVar) -> None:
        self.load_pp = LinearExpr.sum([self.load_pp, pp * carries])
        self._most_pp += pp

    def carries(self, pp: int, or_more: bool) -> IntVar:
        """A variable that is true if its weapons weigh this much."""
        so = self._model.new_bool_var("")
        self._model.add(self.load_pp < pp if or_more else self.load_pp != pp).only_enforce_if(~so)
        return so

    def lend(self, fellows: Iterable[tuple["UnitTurn", IntVar]]) -> None:
        """A man who carries nothing and is not CX may lend to one unit of his stack in each phase."""
        model, fellows = self._model, list(fellows)
        for phase, busy in enumerate((self.double_time + self._sum(self._legs.wades), self._tiring)):
            lends, loans = model.new_bool_var(""), [model.new_bool_var("") for _ in fellows]
            model.add_exactly_one([~lends, *loans])
            model.add(busy + self.load_pp == 0).only_enforce_if(lends)
            for (unit, together), loan in zip(fellows, loans, strict=True):
                model.add_implication(loan, together)
                unit._loans[phase].append(loan)

    def keep_within_allowance(self) -> None:
        """Call this when every weapon and every loan is known."""
        model, legs, mobility = self._model, self._legs, self.mobility
        if mobility.most_pp is not None and self._most_pp > mobility.most_pp:
            model.add(mobility.pp + self.load_pp <= mobility.most_pp)
        heaviest = EXCESS_MF * max(0, self._most_pp - mobility.cx_capacity_pp)
        spare = np.minimum(self._base - legs.need, heaviest)
        wading = model.new_bool_var("") if legs.wades.any() else self.double_time
        model.add_implication(self.double_time, wading)
        model.add(self._sum(legs.wades) <= wading)
        model.add(self._sum(spare) + DOUBLE_TIME_MF * self.double_time >= self._portage(0, wading))
        model.add(self._sum(self._base < legs.need) <= self.double_time)

        advances = legs.advance > 0
        model.add(self._sum(advances & (legs.advance >= np.minimum(self._base, HARD_ADVANCE_MF))) <= self._hard)
        if heaviest and advances.any():
            portage = self._portage(1, self._tiring)
            left = np.where(advances, self._base - LEAST_MF_TO_MOVE, heaviest)
            model.add(self._sum(left) >= portage)
            easy = np.where(advances, self._base - legs.advance - 1, heaviest)
            model.add(self._sum(easy) + HARD_ADVANCE_MF * self._hard >= portage)

    def _tire(self, may_cx: bool, ends_cx: Flags, must_run: Flags) -> None:
        model = self._model
        model.add(self._sum(must_run) <= self.double_time)
        model.add(self._sum(self._legs.no_double_time) + self.double_time <= 1)
        model.add(self.double_time <= int(self.mobility.runs))
        model.add(self._sum(self._legs.winds) <= self._tiring)
        model.add(self._sum(ends_cx) <= self.cx)
        model.add_implication(self.double_time, self._tiring)
        model.add_implication(self._tiring, self.cx)
        model.add_implication(self._hard, self.cx)
        if self._rules.cx_bars_hard_advance:
            model.add(self._tiring + self._hard <= self.cx)
        model.add(self.cx <= int(may_cx))

    def _portage(self, phase: int, cx: IntVar) -> LinearExprT:
        """The MF that the load takes, or less than 0 if there is capacity to spare."""
        mobility, borrowed = self.mobility, LinearExpr.sum(self._loans[phase])
        self._model.add(borrowed <= 1)
        capacity = mobility.capacity_pp - (mobility.capacity_pp - mobility.cx_capacity_pp) * cx
        return EXCESS_MF * (mobility.pp + self.load_pp - capacity - SINGLE_MAN_CAPACITY_PP * borrowed)

    def _sum(self, weights: Numbers | Flags) -> LinearExpr:
        some = np.flatnonzero(weights).tolist()
        return LinearExpr.weighted_sum([self._taken[i] for i in some], weights[some].astype(np.int64).tolist())
