"""The model's variables for one mover's journey and for one unit's turn, with the constraints among them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from planner.asl.force.problem.legs import Fan, Flags, Numbers
from planner.asl.force.problem.mobility import DOUBLE_TIME_MF, EXCESS_MF, Help
from planner.asl.force.problem.phases import RISK_COST
from planner.asl.force.problem.problem import PlanProblem
from planner.solver import Solved
from rules.asl.movement.allowance import HARD_ADVANCE_MF, LEAST_MF_TO_MOVE, SINGLE_MAN_CAPACITY_PP


class Whereabouts:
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

    def may_share(self, other: "Whereabouts", turn: int) -> bool:
        return not self._moves[turn].isdisjoint(other._moves[turn])

    def along_with(self, other: "Whereabouts", turn: int) -> IntVar:
        """A variable that can be true only if the two start the turn together and end it together."""
        together = self.model.new_bool_var("")
        for ours, theirs in zip(self.at[turn : turn + 2], other.at[turn : turn + 2], strict=True):
            self.model.add_bool_or([~together, *(theirs[place] for place in ours if place in theirs)])
            for place, there in ours.items():
                self.model.add_bool_or([~together, ~there, *([theirs[place]] if place in theirs else [])])
        return together

    def move_only_with(self, carriers: Mapping[int, IntVar], journeys: Sequence["Whereabouts"], turn: int) -> None:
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
    phase: int
    end: int
    led: bool
    taken: IntVar


class UnitTurn:
    """One unit in one turn: its leg, whether it is led, its Double Time, its CX, its load and its loans."""

    def __init__(self, journey: Whereabouts, turn: int, led_phases: set[int], fans: Sequence[Fan]) -> None:
        self._journey, self._turn = journey, turn
        model, problem, numbers = journey.model, journey.problem, journey.legs[turn]
        problem.deadline.check()
        self._model, self._rules, self.mobility = model, problem.situation.rules, problem.mobility[journey.mover]
        gains = self.mobility.led_mf > self.mobility.alone_mf
        phased = zip(numbers.tolist(), problem.legs.phases(numbers, fans).tolist(), strict=True)
        with_leader = [leg for leg, phase in phased if gains and phase in led_phases and leg >= problem.legs.size]
        led = np.arange(len(numbers) + len(with_leader)) >= len(numbers)  # those legs are listed again, as led
        numbers = np.append(numbers, np.array(with_leader, np.int64))
        most_help = Help(led, max(other.lends_pp for other in problem.mobility))
        means = self.mobility.means(problem.legs[numbers], self._rules, problem.limits.cx, most_help, most_help)
        numbers, led = numbers[means.any], led[means.any]
        self._legs = legs = problem.legs[numbers]
        self._base = np.where(led, self.mobility.led_mf, self.mobility.alone_mf)
        self._taken = [model.new_bool_var("") for _ in numbers]
        phases = problem.legs.phases(numbers, fans)
        self.choices = list(map(Choice, phases.tolist(), legs.end.tolist(), led.tolist(), self._taken))
        self._moves: dict[int, list[IntVar]] = defaultdict(list)  # by phase
        for place in np.flatnonzero(numbers >= problem.legs.size).tolist():
            self._moves[self.choices[place].phase].append(self._taken[place])
        self._may_fan = problem.legs.fans or bool((phases < 0).any())
        self._advance_bonus = self._sum(self._base - self.mobility.alone_mf)
        for ends, places in ((legs.origin, journey.at[turn]), (legs.end, journey.at[turn + 1])):
            through = defaultdict(list)
            for place, taken in zip(ends.tolist(), self._taken, strict=True):
                through[place].append(taken)
            for place, there in places.items():
                model.add_exactly_one([~there, *through[place]])

        self.cost, is_last = self._cost(legs.cost), turn + 2 == len(journey.at)
        self.fire = LinearExpr.constant(0) if is_last else self._cost(problem.legs.standing[legs.end])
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

    def advance_with(self, leaders: Mapping[tuple[int, int], list[IntVar]]) -> None:
        """Where a stack fans out, a unit keeps its bonus only if a leader of its phase has the same end."""
        led = [choice for choice in self.choices if choice.led]
        if led and self._may_fan:
            escorted = self._model.new_bool_var("")
            self._model.add_bool_or([~escorted, *(choice.taken for choice in led)])
            for phase, end, _, taken in led:
                self._model.add_bool_or([~escorted, ~taken, *leaders.get((phase, end), ())])
            self._advance_bonus = (self.mobility.led_mf - self.mobility.alone_mf) * escorted

    def lend(self, others: Iterable["UnitTurn"]) -> None:
        """A man who carries nothing and is not CX may lend to one unit that goes with him in each phase."""
        model = self._model
        moving = [(unit, self._moves_with(unit)) for unit in others if not self._moves.keys().isdisjoint(unit._moves)]
        for phase, busy in enumerate((self.double_time + self._sum(self._legs.wades), self._tiring)):
            lends, loans = model.new_bool_var(""), [model.new_bool_var("") for _ in moving]
            model.add_exactly_one([~lends, *loans])
            model.add(busy + self.load_pp == 0).only_enforce_if(lends)
            for (unit, together), loan in zip(moving, loans, strict=True):
                model.add_implication(loan, together)
                if phase and self._may_fan:
                    model.add_implication(loan, self._journey.along_with(unit._journey, self._turn))
                unit._loans[phase].append(loan)

    def _moves_with(self, other: "UnitTurn") -> IntVar:
        """A variable that can be true only if the two make the same Movement Phase."""
        together, shared = self._model.new_bool_var(""), [phase for phase in self._moves if phase in other._moves]
        self._model.add_bool_or([~together, *(taken for phase in shared for taken in self._moves[phase])])
        for phase in shared:
            for taken in self._moves[phase]:
                self._model.add_bool_or([~together, ~taken, *other._moves[phase]])
        return together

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

        advances, bonus = legs.advance > 0, self._advance_bonus
        model.add(self._sum(advances & (legs.advance >= np.minimum(self._base, HARD_ADVANCE_MF))) <= self._hard)
        easy = self._sum(np.where(advances, mobility.alone_mf - legs.advance - 1, heaviest)) + bonus
        if self._may_fan and mobility.alone_mf < HARD_ADVANCE_MF:
            model.add(easy + HARD_ADVANCE_MF * self._hard >= 0)
        if heaviest and advances.any():
            portage = self._portage(1, self._tiring)
            model.add(self._sum(np.where(advances, mobility.alone_mf - LEAST_MF_TO_MOVE, heaviest)) + bonus >= portage)
            model.add(easy + HARD_ADVANCE_MF * self._hard >= portage)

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

    def _cost(self, costs: Numbers) -> LinearExpr:
        """The risk has a variable of its own. CP-SAT adds up all of a sum's weights, which would overflow."""
        risks, rest = np.divmod(costs, RISK_COST)
        if not risks.any():
            return self._sum(rest)
        risk = self._model.new_int_var(0, int(risks.max()), "")
        self._model.add(risk == self._sum(risks))
        return self._sum(rest) + RISK_COST * risk

    def _sum(self, weights: Numbers | Flags) -> LinearExpr:
        some = np.flatnonzero(weights).tolist()
        return LinearExpr.weighted_sum([self._taken[i] for i in some], weights[some].astype(np.int64).tolist())
