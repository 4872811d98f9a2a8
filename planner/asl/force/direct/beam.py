"""Beam search for one stack's way to its goals, turn by turn, through the room that the timetable leaves."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from planner.asl.force.direct.distances import UNREACHABLE, Distances, Goals
from planner.asl.force.direct.guide import Guide
from planner.asl.force.direct.moves import THRIFT, Move, Moves, Part, Phase
from planner.asl.force.direct.timetable import Cargo, Timetable, Units
from planner.asl.force.problem.phases import CX_COST, NOBODY_THERE, RISK_COST
from planner.asl.search.network.crowds import Crowds
from rules.asl.units import NOBODY, Members

_TIRED_HALF_MF = 2  # about what it is worth to be free to use Double Time
_STEPS_A_STATE = 10  # of overtime
_SPARE_PHASES, _CROWDED_FACTOR = 1, 6
_LONGEST_STEP_HALF_MF = 10  # an advance and the road bonus, or a minimum move


class Width(NamedTuple):
    """How many amounts of CX and risk a beam keeps, and how many states of each."""

    classes: int
    states: int


class Errand(NamedTuple):
    """Units that stand together go to one of the `goals`. If it is their `last`, they stay or fan out there.

    They take the least CX with which they arrive by the turn that is `due`, or else are as quick as they can be.
    """

    units: Units
    cargo: Cargo
    goals: Goals
    last: bool
    due: int


class _Rank(NamedTuple):
    """Of a way to end an errand. The least is the best."""

    risk: int
    turn: int
    left: int  # the units that still have further to go
    cost: int
    advances: int  # in the last turn


class _State(NamedTuple):
    promise: float  # less is better
    cost: int
    place: int
    tired: Members
    mines: int
    moves: tuple[Move, ...]


class Beam:
    def __init__(
        self, timetable: Timetable, moves: Moves, distances: Distances, errand: Errand, width: Width, guide: Guide
    ) -> None:
        self._guide = guide
        self.states_tried = 0
        self._timetable, self._moves, self._distances, self._errand = timetable, moves, distances, errand
        self._problem, self._width, self._bulk = moves.problem, width, timetable.bulk(errand.units)
        self._remaining, self._after_advance = distances.to(errand.goals)
        self._may_end, self._may_stop = cache(timetable.may_end), cache(timetable.may_stop)
        self._settles = cache(self._may_settle)

    def run(self, tired: Members) -> tuple[Move, ...] | None:
        """The stack's moves, or None if none were found within the limit on turns."""
        timetable, errand, limit = self._timetable, self._errand, self._problem.limits.turns
        first, start = timetable.turn[errand.units[0]], timetable.place[errand.units[0]]
        if not self._remaining[start] and self._may_settle(first, start, tuple(self._moves.everybody)):
            return ()
        if errand.goals and not self._is_ever_free(first):
            return None
        states = [_State(0, 0, start, tired, 0, ())]
        best: _Rank | None = None
        best_moves = None
        for turn in range(first, limit):
            self._problem.deadline.check(_STEPS_A_STATE * len(states))
            self.states_tried += len(states)
            crowds, following = timetable.crowds(turn, errand.units, self._moves.stack), list[_State]()
            for state in states:
                for phase, parts in self._choices(turn, state, crowds):
                    following += (self._after(state, phase, part) for part in parts)
                    if self._after_advance[phase.stop] > self._distances.mine_half_mf:
                        continue
                    if not best or self._rank(turn, state.cost + phase.cost, 0, 0) < best:
                        for rank, move in self._arrivals(turn, state, phase, parts):
                            if not best or rank < best:
                                best, best_moves = rank, (*state.moves, move)
            following = list(self._hopeful(following, turn + 1, best))
            states = self._kept(following)
            states += [state for state in self._guided(following) if not any(state is kept for kept in states)]
            if not states:
                break
        return best_moves

    def _is_ever_free(self, first: int) -> bool:
        """Whether a goal has room in some turn by which the stack could be there."""
        timetable, goals = self._timetable, self._errand.goals
        hexes = min(self._problem.hexes_from(timetable.place[self._errand.units[0]])[goal] for goal in goals)
        turns = range(first + max(0, hexes - 1) // (self._moves.most_mf(NOBODY) + 2), self._problem.limits.turns)
        least = min(timetable.bulk([unit]) for unit in self._errand.units) if self._errand.last else self._bulk
        return any(timetable.may_end(turn, goal, least) for turn in turns for goal in goals)

    def _choices(self, turn: int, state: _State, crowds: Crowds) -> list[tuple[Phase, list[Part]]]:
        """Phases with the ends that have room. A crowd is heeded only once some phase runs into it."""
        heeded, usual = NOBODY_THERE, self._width.states + _SPARE_PHASES
        most = usual
        while True:
            phases = self._moves.likely(state.place, state.tired, self._distances, self._errand.goals, heeded, most)
            if met := {crowd for crowd in crowds - heeded if any(crowd[0] in phase.passes for phase in phases)}:
                heeded |= met
                continue
            guided = self._guide.get(state.place)
            if guided and guided.orders.double_time.isdisjoint(state.tired):
                phases = phases if any(crowd[0] in guided.passes for crowd in crowds) else [*phases, guided]
            choices, nearest = [], UNREACHABLE
            for phase in phases:
                ends = self._moves.ends(self._moves.everybody, phase.stop, phase.cx, phase.pinned)
                if most == usual and phase is not guided:
                    ends = [part for part in ends if self._remaining[part.end] <= self._remaining[phase.stop]]
                roomy = [part for part in ends if self._may_end(turn, part.end, self._bulk)]
                if self._may_stop(turn, phase.stop, self._bulk):
                    choices.append((phase, roomy))
                nearest = min([nearest, *(self._remaining[part.end] for part in ends)])
            reached = min((self._remaining[part.end] for _, ends in choices for part in ends), default=UNREACHABLE)
            if most > usual or reached == nearest:
                return choices
            most *= _CROWDED_FACTOR

    def _after(self, state: _State, phase: Phase, part: Part) -> _State:
        size, mines = len(part.members), state.mines + phase.mines + part.mines
        cost = state.cost + phase.cost + part.cost
        if self._problem.safest:
            cost += size * self._problem.ground.standing(part.end)
        promise = self._remaining[part.end] + mines * self._distances.mine_half_mf + THRIFT * (cost % CX_COST) / size
        promise += _TIRED_HALF_MF if part.cx else 0
        return _State(promise, cost, part.end, part.cx, mines, (*state.moves, Move(phase, (part,))))

    def _arrivals(self, turn: int, state: _State, phase: Phase, parts: list[Part]) -> Iterator[tuple[_Rank, Move]]:
        """The moves that end the errand, each with its rank."""
        ways: list[tuple[Part, ...]] = [(part,) for part in parts if not self._remaining[part.end]]
        ways += self._fans(turn, phase) if self._errand.last and len(self._errand.units) > 1 else ()
        for way in ways:
            if all(self._settles(turn + 1, part.end, part.members) for part in way):
                cost = state.cost + phase.cost + sum(part.cost for part in way)
                left = sum(not self._is_home(member, part.end) for part in way for member in part.members)
                advances = sum(part.end != phase.stop for part in way)
                yield self._rank(turn, cost, left, advances), Move(phase, way)

    def _rank(self, turn: int, cost: int, left: int, advances: int) -> _Rank:
        return _Rank(cost // RISK_COST, max(turn + 1, self._errand.due), left, cost, advances)

    def _fans(self, turn: int, phase: Phase) -> Iterator[tuple[Part, ...]]:
        """One of the stack's ends is a goal of the errand. Whoever need not go there takes his own, or stays."""
        moves, timetable, units = self._moves, self._timetable, self._errand.units
        places = [part.end for part in moves.ends(moves.everybody, phase.stop, phase.cx, phase.pinned)]
        carriers = {unit for _, unit in self._errand.cargo}
        for goal in (place for place in places if not self._remaining[place]):
            groups = defaultdict(list)
            for member, unit in enumerate(units):
                own = (place for place in places if unit not in carriers and self._is_home(member, place))
                groups[next(own, goal)].append(member)
            ends = [
                part
                for end, members in groups.items()
                for part in moves.ends(tuple(members), phase.stop, phase.cx, phase.pinned)
                if part.end == end and timetable.may_end(turn, end, timetable.bulk(units[i] for i in members))
            ]
            locations = {self._problem.ground.places[end] for end in groups}  # parts in one would share its room
            if 1 < len(groups) == len(ends) == len(locations):
                yield tuple(ends)

    def _is_home(self, member: int, place: int) -> bool:
        goals = self._problem.goals[self._errand.units[member]]
        return not goals or place in goals

    def _may_settle(self, turn: int, place: int, members: tuple[int, ...]) -> bool:
        """Whether those who are at the end of their way can stay for good."""
        home = [self._errand.units[member] for member in members if self._errand.last and self._is_home(member, place)]
        timetable, until = self._timetable, self._problem.limits.turns
        if not home:
            return True
        return timetable.has_room_for_good(place, home) and timetable.may_stay(place, timetable.bulk(home), turn, until)

    def _hopeful(self, states: list[_State], turns_done: int, best: _Rank | None) -> Iterator[_State]:
        """The states that are not too far from the goals, and may still better the `best` rank."""
        pace = 2 * self._moves.most_mf(NOBODY) + _LONGEST_STEP_HALF_MF
        reach = pace * (self._problem.limits.turns - turns_done)
        late = max(turns_done + 1, self._errand.due)
        for state in states:
            remaining = self._remaining[state.place]
            if remaining < UNREACHABLE and (self._distances.shuns or remaining <= reach):
                least = state.cost // RISK_COST, late, state.cost // CX_COST
                if not best or least < (best.risk, best.turn, best.cost // CX_COST):
                    yield state

    def _guided(self, states: list[_State]) -> list[_State]:
        """The cheapest state that is furthest along the guide's route and fit for its next turn, if there is one.

        A stack that has no MF without Double Time need not be fit yet, because it must rest on its way in any case.
        """
        guide, order = self._guide, list(self._guide)

        def is_fit(state: _State) -> bool:
            return guide[state.place].orders.double_time.isdisjoint(state.tired)

        able = (state for state in states if state.place in guide and (is_fit(state) or not self._moves.walks))
        return sorted(able, key=lambda state: (-order.index(state.place), not is_fit(state), state.cost))[:1]

    def _kept(self, states: list[_State]) -> list[_State]:
        """The best of each amount of CX and risk that gets further than all smaller ones. The furthest comes first."""
        classes: dict[int, dict[tuple[int, Members], _State]] = defaultdict(dict)
        for state in sorted(states, key=lambda state: state[:2]):
            if len(alike := classes[state.cost // CX_COST]) < self._width.states:
                alike.setdefault((state.place, state.tired), state)
        front: list[list[_State]] = []
        for _, alike in sorted(classes.items()):
            some = list(alike.values())
            if not front or some[0].promise < front[0][0].promise + _leeway(some[0]):
                front.insert(0, some)
        front.sort(key=lambda some: some[0].promise)
        count = min(self._width.classes, len(front))
        return [state for at in range(count) for state in front[at * (len(front) - 1) // max(1, count - 1)]]


def _leeway(state: _State) -> int:
    """A stack that has just used Double Time may be ahead by less than its tiredness is taken to cost."""
    return _TIRED_HALF_MF if state.tired else 0
