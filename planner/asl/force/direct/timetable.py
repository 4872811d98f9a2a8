"""The reservation table: where the units that are planned so far are in each turn, and what room that leaves.

A stack that is added moves and advances after all that were added before it. It pays for the crowds that it meets,
and never stands where it would make an earlier stack pay. A unit that is not planned yet must get out of the way.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from planner.asl.force.direct.moves import Move
from planner.asl.force.problem.phases import NOBODY_THERE
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.search.network.crowds import Crowds, crowds_for
from rules.asl.force.referee import Advance, ForceOrders, stack_orders
from rules.asl.units import Stack

Units = tuple[int, ...]
#: Each weapon that a stack takes, with its carrier.
Cargo = tuple[tuple[int, int], ...]


class _Entry(NamedTuple):
    units: Units
    cargo: Cargo
    move: Move


class _Turn:
    """Each counter gives the room that is taken in each place."""

    def __init__(self) -> None:
        self.entries: list[_Entry] = []
        self.starts: dict[int, int] = {}
        self.stops: dict[int, int] = {}  # where each unit is when the next stack moves
        self.passing: Counter[int] = Counter()  # at the most, while an earlier stack goes through
        self.ending: Counter[int] = Counter()
        self.leaving: Counter[int] = Counter()  # by an advance
        self.advanced_into: set[int] = set()


class Timetable:
    """Turns count from 0. `turn`, `place` and `tired` say how far each unit is planned, and how it stands then.

    Room is kept for each unit in the goal that is `allotted` to it, until it has settled there or in another.
    """

    def __init__(self, problem: PlanProblem, allotted: dict[int, int]) -> None:
        self._homes = dict(allotted)
        self._problem, ground = problem, problem.ground
        self._rooms: list[int] = problem.rooms.tolist()
        self._rooms_of = ground.rooms_of
        self._turns = [_Turn() for _ in range(problem.limits.turns + 1)]
        self.turn = [0] * len(problem.units)
        self.place = problem.starts[: len(problem.units)]
        self.tired = [mobility.was_cx for mobility in problem.mobility]
        self._turns[0].stops = dict(enumerate(self.place))
        self.cost_of_moves = 0
        self.handovers: dict[tuple[int, int], int] = {}  # by weapon and place, the turn from which it lies there
        self._quiet_from = 0  # from this turn on, all turns are alike

    def bulk(self, units: Iterable[int]) -> int:
        return sum(self._problem.bulks[unit] for unit in units)

    def crowds(self, turn: int, units: Units, stack: Stack) -> Crowds:
        """What the stack meets if it is the next to move."""
        problem, bulk, standing = self._problem, self.bulk(units), self._standing(turn, units)
        if not problem.situation.friends and bulk <= problem.least_room - max(standing.values(), default=0):
            return NOBODY_THERE
        stops = self._turns[turn].stops.items()
        others = ((problem.ground.stands[at], problem.force.units[unit]) for unit, at in stops if unit not in units)
        return crowds_for(problem.situation, stack, problem.situation.friends_with(others))

    def may_stop(self, turn: int, place: int, bulk: int) -> bool:
        """Whether a Movement Phase may end here, and make no earlier advance dearer."""
        now = self._turns[turn]
        return all(
            room not in now.advanced_into or now.ending[room] + now.leaving[room] + bulk <= self._rooms[room]
            for room in self._rooms_of[place]
        )

    def may_end(self, turn: int, place: int, bulk: int) -> bool:
        ending, passing = self._turns[turn].ending, self._turns[turn + 1].passing
        rooms = self._rooms_of[place]
        return all(max(ending.get(room, 0), passing.get(room, 0)) + bulk <= self._rooms[room] for room in rooms)

    def may_stay(self, place: int, bulk: int, first: int, until: int) -> bool:
        turns = range(first, min(until, max(first, self._quiet_from) + 1))
        return all(self.may_stop(turn, place, bulk) and self.may_end(turn, place, bulk) for turn in turns)

    def has_room_for_good(self, place: int, units: Sequence[int]) -> bool:
        """Whether these units can end the plan here, beside those who have settled and those who are to come."""
        others = [(unit, home) for unit, home in self._homes.items() if unit not in units]
        return all(
            self.bulk([*units, *(unit for unit, home in others if room in self._rooms_of[home])]) <= self._rooms[room]
            for room in self._rooms_of[place]
        )

    def settle(self, units: Sequence[int]) -> bool:
        """Let the units stay where they are for good. False if there is no room for that."""
        self._homes |= {unit: self.place[unit] for unit in units}
        return self.wait(units, self._problem.limits.turns)

    def wait(self, units: Iterable[int], until: int) -> bool:
        """Let the units rest where they are. False if there is no room for that."""
        for unit in units:
            place, bulk = self.place[unit], self._problem.bulks[unit]
            if not self.may_stay(place, bulk, self.turn[unit], until):
                return False
            while self.turn[unit] < until:
                self._end_turn(unit, place, tired=False)
        return True

    def add(self, units: Units, cargo: Cargo, move: Move) -> None:
        """The units' next turn."""
        phase, turn, ground = move.phase, self.turn[units[0]], self._problem.ground
        now, standing = self._turns[turn], self._standing(turn, units)
        if phase.orders.path or any(part.end != phase.stop for part in move.parts):
            now.entries.append(_Entry(units, cargo, move))
        for room in map(ground.number.__getitem__, phase.passes):
            now.passing[room] = max(now.passing[room], standing[room] + self.bulk(units))
        now.stops |= dict.fromkeys(units, phase.stop)
        self.cost_of_moves += phase.cost
        self._quiet_from = max(self._quiet_from, turn + 1)
        for part in move.parts:
            self.cost_of_moves += part.cost
            if part.end != phase.stop:
                now.advanced_into.update(self._rooms_of[part.end])
                now.leaving.update(dict.fromkeys(self._rooms_of[phase.stop], self.bulk(units[i] for i in part.members)))
            for member in part.members:
                self._end_turn(units[member], part.end, member in part.cx)

    @property
    def turns(self) -> int:
        return max((number for number, turn in enumerate(self._turns, 1) if turn.entries), default=0)

    @property
    def cost(self) -> int:
        """When every unit is planned to the end."""
        standing = self._problem.ground.standing
        between = self._turns[1 : self.turns] if self._problem.safest else ()
        return self.cost_of_moves + sum(standing(place) for turn in between for place in turn.starts.values())

    def orders(self) -> list[ForceOrders]:
        return [self._orders(turn.entries) for turn in self._turns[: self.turns]]

    def _orders(self, entries: Sequence[_Entry]) -> ForceOrders:
        stands, carriers = self._problem.ground.stands, dict(load for entry in entries for load in entry.cargo)
        stacks, advances = [], []
        for number, (units, _, (phase, parts)) in enumerate(entries):
            own = [Advance(part.members, stands[part.end], part.loans) for part in parts if part.end != phase.stop]
            stacks.append(stack_orders(units, phase.orders, own))
            advances += [number] * len(own)
        return ForceOrders(tuple(map(carriers.get, self._problem.weapons)), tuple(stacks), tuple(advances))

    def _standing(self, turn: int, without: Units) -> Counter[int]:
        standing: Counter[int] = Counter()
        for unit, place in self._turns[turn].stops.items():
            if unit in without:
                continue
            for room in self._rooms_of[place]:
                standing[room] += self._problem.bulks[unit]
        return standing

    def _end_turn(self, unit: int, place: int, tired: bool) -> None:
        now, following = self._turns[self.turn[unit] : self.turn[unit] + 2]
        for room in self._rooms_of[place]:
            now.ending[room] += self._problem.bulks[unit]
            if room in following.passing:
                following.passing[room] += self._problem.bulks[unit]
        following.starts[unit] = following.stops[unit] = place
        self.turn[unit] += 1
        self.place[unit], self.tired[unit] = place, tired
