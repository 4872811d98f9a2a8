"""The master problem: a CP-SAT model of a plan of so many turns, over a shortlist of legs.

Units that make the same Movement Phase in the same turn are a stack. The model does not know what they pay for
passing through each other: the subproblem finds that out afterwards, and its conflicts come back here as cuts.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from ortools.sat.python.cp_model import CpModel, LinearExpr, LinearExprT

from planner.asl.force.model.cuts import Conflict, Cuts, MasterSolution, Trip
from planner.asl.force.model.shortlist import Shortlist
from planner.asl.force.model.variables import UnitTurn, Whereabouts
from planner.asl.force.problem.legs import Fan
from planner.asl.force.problem.phases import CX_COST
from planner.asl.force.problem.problem import PlanProblem
from planner.solver import Solved
from rules.asl.units import SINGLE_MEN_PER_HALF_SQUAD, STACKING_LIMIT_SQUADS

_STACK_HALF_SQUADS = 2 * STACKING_LIMIT_SQUADS
_SQUAD = 2 * SINGLE_MEN_PER_HALF_SQUAD


class MasterProblem:
    def __init__(
        self,
        problem: PlanProblem,
        shortlist: Shortlist,
        conflicts: Sequence[Conflict],
        upper_bound: float,
        sound: bool,
        fans: Sequence[Fan] = (),
    ) -> None:
        """Only plans that cost less than `upper_bound` are solutions. A `sound` model rules out none of those.

        The `fans` are allowed even if the table of legs has no others.
        """
        self.cp, self._problem, self._fans = CpModel(), problem, fans
        self._turns = range(len(shortlist.legs[0]))
        self._journeys = [Whereabouts(self.cp, problem, mover, legs) for mover, legs in enumerate(shortlist.legs)]
        self._units: list[list[UnitTurn]] = []
        self._carry: list[dict[tuple[int, int], LinearExprT]] = []
        for turn in self._turns:
            self._units.append(self._choose_legs(turn))
            self._never_run_twice(turn)
            self._carry.append(self._choose_carriers(turn))
            self._lead(turn)
            self._keep_within_allowances(turn)
            self._keep_within_stacking(turn, shortlist.absent)
        self._cuts = Cuts(self._journeys, self._units, conflicts, sound)
        units = [unit for some in self._units for unit in some]
        self.cost = LinearExpr.sum([unit.cost + unit.fire + CX_COST * unit.cx for unit in units])
        self.cost += self._cuts.cost
        if upper_bound < float("inf"):
            self.cp.add(self.cost < int(upper_bound))
        self.cp.minimize(self.cost)

    def prefer_simple_orders(self) -> None:
        """Look for few units that ever carry each weapon, and for few places in which turns end."""
        carried = [(pair, carries) for carry in self._carry for pair, carries in carry.items()]
        stops = [
            ((turn, place), there)
            for unit in self._problem.units
            for turn, places in enumerate(self._journeys[unit].at)
            for place, there in places.items()
        ]
        used: list[LinearExprT] = []
        for uses in (carried, stops):
            ever = {key: self.cp.new_bool_var("") for key, _ in uses}
            for key, use in uses:
                self.cp.add(use <= ever[key])
            used += ever.values()
        self.cp.minimize(LinearExpr.sum(used))

    def solution(self, solved: Solved) -> MasterSolution:
        tracks, value = [journey.track(solved) for journey in self._journeys], solved.value
        solution = MasterSolution(value(self.cost), tracks, [], [], [])
        for turn, units in enumerate(self._units):
            held = {weapon: unit for (weapon, unit), carries in self._carry[turn].items() if value(carries)}
            solution.carriers.append(tuple(map(held.get, self._problem.weapons)))
            trips, costs = [], []
            for index, unit in enumerate(units):
                origin, end = tracks[index][turn : turn + 2]
                trips.append(Trip(index, origin, end, value(unit.load_pp), value(unit.tired) > 0, value(unit.cx) > 0))
                costs.append(value(unit.cost + self._cuts.extra.get((index, turn), 0)))
            solution.trips.append(trips)
            solution.costs.append(costs)
        return solution

    def _choose_legs(self, turn: int) -> list[UnitTurn]:
        problem, journeys = self._problem, self._journeys
        leaders = [journeys[unit] for unit in problem.units if problem.mobility[unit].leads]
        led = {phase for leader in leaders for phase in problem.legs.phases(leader.legs[turn], self._fans).tolist()}
        return [UnitTurn(journeys[unit], turn, led, self._fans) for unit in problem.units]

    def _never_run_twice(self, turn: int) -> None:
        for index, unit in enumerate(self._units[turn]):
            unit.follow(self._units[turn - 1][index].cx if turn else int(unit.mobility.was_cx))

    def _choose_carriers(self, turn: int) -> dict[tuple[int, int], LinearExprT]:
        """A weapon moves only with a unit that starts the turn where it lies."""
        problem, carry = self._problem, dict[tuple[int, int], LinearExprT]()
        for weapon in problem.weapons:
            problem.deadline.check()
            journey = self._journeys[weapon]
            able = [unit for unit in problem.units if problem.mobility[unit].bears(problem.pp(weapon))]
            carriers = {
                unit: journey.along_with(self._journeys[unit], turn)
                for unit in able
                if journey.may_share(self._journeys[unit], turn)
            }
            journey.move_only_with(carriers, self._journeys, turn)
            for unit, carries in carriers.items():
                carry[weapon, unit] = carries
                self._units[turn][unit].take(problem.pp(weapon), carries)
        return carry

    def _lead(self, turn: int) -> None:
        """A unit has the leader's bonus only in a phase that a leader makes, with no more units than a stack holds."""
        leaders, escorts, followers = defaultdict(list), defaultdict(list), defaultdict(list)
        for mobility, unit in zip(self._problem.mobility, self._units[turn], strict=True):
            for phase, end, led, taken in unit.choices:
                if mobility.leads:
                    leaders[phase].append(taken)
                    escorts[phase, end].append(taken)
                elif led:
                    followers[phase].append((taken, mobility.size))
        for unit in self._units[turn]:
            unit.advance_with(escorts)
        for phase, some in followers.items():
            for taken, _ in some:
                self.cp.add_bool_or([~taken, *leaders[phase]])
            if sum(size for _, size in some) > _STACK_HALF_SQUADS:
                taking, sizes = zip(*some, strict=True)
                most = _STACK_HALF_SQUADS * LinearExpr.sum(leaders[phase])
                self.cp.add(LinearExpr.weighted_sum(taking, sizes) <= most)

    def _keep_within_allowances(self, turn: int) -> None:
        units = self._units[turn]
        for index, lender in enumerate(units):
            if lender.mobility.lends_pp:
                self._problem.deadline.check()
                lender.lend(unit for other, unit in enumerate(units) if other != index and unit.may_borrow)
        for unit in units:
            unit.keep_within_allowance()

    def _keep_within_stacking(self, turn: int, absent: Collection[int]) -> None:
        """A unit in a foxhole takes room there, and in its location."""
        visitors, ground = defaultdict(list), self._problem.ground
        for unit, bulk in enumerate(self._problem.bulks):
            if unit not in absent:
                for place, there in self._journeys[unit].at[turn + 1].items():
                    for room_of in ground.rooms_of[place]:
                        visitors[room_of].append((there, bulk))
        for place, some in visitors.items():
            present, bulks = zip(*some, strict=True)
            if sum(bulks) > (room := int(self._problem.rooms[place])):
                self.cp.add(LinearExpr.weighted_sum(present, bulks) <= room)
                if squads := [one for one, size in some if size == _SQUAD]:
                    self.cp.add(LinearExpr.sum(squads) <= room // _SQUAD)
