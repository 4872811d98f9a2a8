"""Carrying out a team's errands: each is a beam search, whose moves go into the timetable."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import ceil

from planner.asl.force.direct.beam import Beam, Errand, Width
from planner.asl.force.direct.distances import MINEFIELD_HALF_MF, Distances, Goals
from planner.asl.force.direct.guide import Guide, guide_for
from planner.asl.force.direct.moves import Move, Moves
from planner.asl.force.direct.timetable import Cargo, Timetable, Units
from planner.asl.force.direct.tours import ErrandKind, Haul, NoWayError, Tours
from planner.asl.force.problem.problem import STEPS_A_LOCATION, PlanProblem
from rules.asl.units import Item, Members, Stack

_RESCUE = Width(2, 16)  # for an errand that a narrow beam fails


class Pathfinder:
    """What all drafts of one problem share: the distances, and each stack's moves.

    It works out a guide for each errand while there are `guides_left`, and then uses only those that it has. A
    stack that can move only with Double Time always gets one, for distances say little of the way that it can go.
    """

    def __init__(self, problem: PlanProblem) -> None:
        self.problem = problem
        self.guides_left = 0
        self.states_tried = 0
        self.failed: ErrandKind | None = None  # the last for which no way was found
        self._guides: dict[tuple[Moves, int, Members, Goals], Guide] = {}
        sweep = cache(problem.ground.ways)
        self._moves = cache(lambda stack: Moves(problem, stack, sweep))
        self._moves_of = cache(lambda units, cargo: self._moves(self._loaded(units, cargo)))
        self._distances = cache(self._measure)

    @cached_property
    def tours(self) -> Tours:
        problem, distances = self.problem, self._distances(True)
        distances.prepare([*problem.goals, *((problem.starts[weapon],) for weapon in problem.weapons)])
        return Tours(problem, distances)

    def way(self, timetable: Timetable, errand: Errand, width: Width) -> tuple[Move, ...]:
        moves = self._moves_of(errand.units, errand.cargo)
        tired = frozenset(place for place, unit in enumerate(errand.units) if timetable.tired[unit])
        asked = timetable.place[errand.units[0]], tired, errand.goals
        wants_guide = not moves.walks or (self.guides_left and not self.problem.safest)
        if wants_guide and errand.goals and (moves, *asked) not in self._guides:
            self.guides_left = max(0, self.guides_left - 1)
            self._guides[moves, *asked] = guide_for(self.problem, moves.stack, *asked)
        for distances, beam_width in self._approaches(errand, width):
            beam = Beam(timetable, moves, distances, errand, beam_width, self._guides.get((moves, *asked), {}))
            found = beam.run(tired)
            self.states_tried += beam.states_tried
            if found is not None:
                return found
        self.failed = ErrandKind(asked[0], errand.goals, self.tours.walking_mf(errand.units, errand.cargo))
        raise NoWayError

    def _approaches(self, errand: Errand, width: Width) -> Iterator[tuple[Distances, Width]]:
        """The usual beam; then one round the steps that are too dear; then wide ones, at last through the mines."""
        yield self._distances(True), width
        dearest = 2 * max(1, self.tours.walking_mf(errand.units, errand.cargo))
        yield self._distances(True, dearest), width
        yield self._distances(True), _RESCUE
        if self.problem.situation.mines:
            yield self._distances(False), _RESCUE

    def _measure(self, shuns_mines: bool, *dearest_half_mf: int) -> Distances:
        problem = self.problem
        problem.deadline.check(STEPS_A_LOCATION * len(problem.ground.places))
        mine_half_mf = MINEFIELD_HALF_MF if shuns_mines and problem.situation.mines else 0
        return Distances(problem.ground, problem.limits.advance, mine_half_mf, *dearest_half_mf)

    def _loaded(self, units: Units, cargo: Cargo) -> Stack:
        """Without names, so that like stacks share what is known of their moves."""
        stack = []
        for unit in units:
            own = self.problem.force.units[unit]
            pp = own.pp + sum(self.problem.pp(weapon) for weapon, carrier in cargo if carrier == unit)
            stack.append(own.model_copy(update={"name": "", "items": (Item(pp=pp),)}))
        return tuple(stack)


class Courier:
    """One team's dispatcher. `dues` are the turns by which its errands should end, and `arrivals` when they do."""

    def __init__(self, pathfinder: Pathfinder, timetable: Timetable, width: Width, dues: Sequence[int]) -> None:
        self._pathfinder, self._timetable, self._width, self._dues = pathfinder, timetable, width, iter(dues)
        self._goals = pathfinder.problem.goals
        self.arrivals: list[int] = []

    def has_room(self, units: Units, goals: Goals) -> bool:
        return bool(self._roomy(units, goals))

    def send(self, units: Units, cargo: Cargo, goals: Goals, last: bool) -> list[int]:
        timetable = self._timetable
        if not timetable.wait(units, max(timetable.turn[unit] for unit in units)):
            raise NoWayError
        goals = (self._roomy if last else self._passable)(units, goals) or goals  # or it would press on to a full one
        errand = Errand(units, cargo, goals, last, next(self._dues, 0))
        for move in self._pathfinder.way(timetable, errand, self._width):
            timetable.add(units, cargo, move)
        self.arrivals.append(timetable.turn[units[0]])
        places = [timetable.place[unit] for unit in units]
        if last and not timetable.settle(self._at_home(units, places)):
            raise NoWayError
        return places

    def take_over(self, units: Units, haul: Haul) -> None:
        """If the team that brings the weapon is not planned yet, it must keep to the turn that is set here."""
        timetable = self._timetable
        there = max(timetable.turn[unit] for unit in units)
        turn = timetable.handovers.setdefault((haul.weapon, haul.start), max(there, ceil(haul.ready)))
        if turn >= self._pathfinder.problem.limits.turns or not timetable.wait(units, turn):
            raise NoWayError

    def put_down(self, units: Units, haul: Haul) -> None:
        turn = self.arrivals[-1]
        for goal in haul.goals:
            if self._timetable.handovers.setdefault((haul.weapon, goal), turn) < turn:
                raise NoWayError

    def _roomy(self, units: Units, goals: Goals) -> Goals:
        has_room = self._timetable.has_room_for_good
        return tuple(goal for goal in goals if has_room(goal, self._at_home(units, [goal] * len(units))))

    def _passable(self, units: Units, goals: Goals) -> Goals:
        """Those that are not full for good."""
        timetable, last_turn = self._timetable, self._pathfinder.problem.limits.turns - 1
        return tuple(goal for goal in goals if timetable.may_end(last_turn, goal, timetable.bulk(units)))

    def _at_home(self, units: Units, places: Sequence[int]) -> list[int]:
        return [unit for unit, place in zip(units, places, strict=True) if place in (self._goals[unit] or [place])]
