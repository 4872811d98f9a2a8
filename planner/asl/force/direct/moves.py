"""The turns that one stack could play from a place, the most promising first."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from planner.asl.force.direct.distances import Distances, Goals
from planner.asl.force.problem.phases import CX_COST, NOBODY_THERE, Ground, Way, meeting, passed
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.search.double_time import DoubleTimeChoices
from planner.asl.search.network.adjacency import Network
from planner.asl.search.network.crowds import Crowds
from planner.asl.search.phase import Demand, retrace
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE, Loan
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Orders
from rules.asl.posts import Stand
from rules.asl.units import NOBODY, Members, Stack

#: What half an MF that is spent counts against half an MF that is still to go. Below 1, for haste matters more.
THRIFT = 0.4
_STEPS_A_SWEEP = 100  # of overtime

Sweep = Callable[[int, Crowds, int], tuple[Network, list[Way]]]


class Phase(NamedTuple):
    """A Movement Phase. Its `cost` is for the whole stack, without CX."""

    stop: int
    cx: Members
    cost: int
    mines: int
    orders: Orders
    passes: frozenset[Stand]
    pinned: bool


class Part(NamedTuple):
    """Where some of a stack end the turn. `members` and `cx` are places in the stack, and `loans` in `members`."""

    members: tuple[int, ...]
    end: int
    cx: Members
    cost: int  # of their advance and their CX
    mines: int
    loans: tuple[Loan, ...] = ()


class Move(NamedTuple):
    phase: Phase
    parts: tuple[Part, ...]


class Moves:
    """For one stack with its loads. It remembers all that it has worked out."""

    def __init__(self, problem: PlanProblem, stack: Stack, sweep: Sweep) -> None:
        self.problem, self.stack, self._sweep = problem, stack, sweep
        self.ground: Ground = problem.ground
        self.everybody = tuple(range(len(stack)))
        rules = problem.situation.rules
        self._choices = cache(lambda some, kind: DoubleTimeChoices(tuple(stack[i] for i in some), rules, kind))
        self._meeting = cache(self._ways_to_meet)
        self.walks = self._choices(self.everybody, ORDINARY).walk.mf >= LEAST_MF_TO_MOVE
        self.likely = cache(self._likely)
        self.ends = cache(self._ends)

    def most_mf(self, tired: Members) -> int:
        choices: DoubleTimeChoices = self._choices(self.everybody, ORDINARY)
        return max(LEAST_MF_TO_MOVE, int(choices.most_mf(tired if self.problem.limits.cx else choices.everybody)))

    def _likely(
        self, origin: int, tired: Members, distances: Distances, goals: Goals, crowds: Crowds, most: int
    ) -> list[Phase]:
        """Staying put, and the `most` phases that get furthest, for each set of CX units and each danger."""
        self.problem.deadline.check(_STEPS_A_SWEEP)
        network, ways = self._sweep(origin, crowds, self.most_mf(tired))
        ahead, mine = distances.to(goals).after_advance, distances.mine_half_mf
        phases = [Phase(origin, NOBODY, 0, 0, Orders(), frozenset(), False)]
        taken: Counter[tuple[Members, int]] = Counter()
        for way in sorted(ways, key=lambda way: ahead[way.end] + mine * way.mines + THRIFT * way.half_mf):
            if taken[NOBODY, 0] >= most:
                break
            if way.end == origin:
                continue
            for kind, cx, allowance in self._meeting(way.need, way.demand, tired):
                taken[cx, way.danger] += 1
                if taken[cx, way.danger] <= most:
                    _, orders = retrace(network, way.trail, kind)
                    cost = len(self.stack) * way.cost(allowance)
                    pinned = kind.minimum_move and self.problem.situation.rules.minimum_move_pins
                    phases.append(Phase(way.end, cx, cost, way.mines, orders, passed(orders), pinned))
        return phases

    def _ways_to_meet(self, need: int, demand: Demand, tired: Members) -> list[tuple[Orders, Members, float]]:
        choices = self._choices(self.everybody, demand.kind.move_kind)
        may_cx = self.problem.limits.cx
        met = meeting(choices, need, demand, tired if may_cx else choices.everybody)
        return [(kind, cx, allowance) for kind, cx, allowance in met if may_cx or not cx]

    def _ends(self, members: tuple[int, ...], stop: int, cx: Members, pinned: bool) -> list[Part]:
        """Each way for these units to end the turn together, staying first."""
        tired = cx.intersection(members)
        parts = [Part(members, stop, tired, CX_COST * len(tired), 0)]
        if self.problem.limits.advance and not pinned:
            parts += self._advances(members, stop, frozenset(map(members.index, tired)))
        return parts

    def _advances(self, members: tuple[int, ...], stop: int, tired: Members) -> Iterator[Part]:
        for to, half_mf, mines in self.ground.advances(stop, NOBODY_THERE):
            for after, loans in self._choices(members, ORDINARY).advances(tired, half_mf / 2)[:1]:
                if self.problem.limits.cx or not after:
                    cost = len(members) * (half_mf + mines * self.ground.mine_cost) + CX_COST * len(after)
                    yield Part(members, to, frozenset(members[place] for place in after), cost, mines, loans)
