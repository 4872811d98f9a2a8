"""A force's question, in the numbers that the bounds and the model work with."""

from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from planner.asl.force.problem.deadline import Deadline
from planner.asl.force.problem.legs import LegTable, Numbers, half_squads
from planner.asl.force.problem.mobility import DOUBLE_TIME_MF, mobility_of
from planner.asl.force.problem.phases import Ground
from planner.asl.search.graph import map_graph
from rules.asl.fire.field_of_fire import FieldOfFire, firing_locations
from rules.asl.force.force import Force
from rules.asl.map.hexes import Location, OffMap
from rules.asl.movement.orders import Limits
from rules.asl.movement.road_bonus import ROAD_BONUS
from rules.asl.posts import inside
from rules.asl.situation import Situation
from rules.asl.units import SINGLE_MEN_PER_HALF_SQUAD, STACKING_LIMIT_SQUADS, State, Unit, overstacking


def _room_for(squads: int) -> int:
    """Room is counted in single men, of whom a few are free."""
    return (2 * squads + 1) * SINGLE_MEN_PER_HALF_SQUAD - 1


ROOM = _room_for(STACKING_LIMIT_SQUADS)
STEPS_A_LOCATION = 20  # of overtime, for work that goes over the whole map


class Request(NamedTuple):
    situation: Situation
    force: Force
    limits: Limits
    safest: bool


class PlanProblem:
    """Units and weapons are numbered as the force's movers are. Variants of one problem share their `legs`."""

    def __init__(self, request: Request, deadline: Deadline, legs: LegTable | None = None) -> None:
        self.request, self.deadline = request, deadline
        self.situation, self.force, self.limits, self.safest = situation, force, limits, _ = request
        self.units = range(len(force.units))
        self.weapons = range(len(force.units), len(force.movers))
        self.single_men = [unit for unit in self.units if force.units[unit].is_single_man]
        self.mobility = [mobility_of(unit, situation.rules) for unit in force.units]
        self.bulks = list(map(_bulk, force.units))
        led = any(unit.leads for unit in force.units)
        most_mf = max(unit.led_mf if led else unit.alone_mf for unit in self.mobility)
        most_mf += DOUBLE_TIME_MF if limits.cx else 0
        self.legs = legs or LegTable(_ground(request, most_mf, deadline), force.units, limits, deadline, fans=False)
        self.ground = self.legs.ground
        self.starts = [self.ground.number[start] for start in force.stands]
        self.goals = [
            tuple(number for goal in mover.goals for number in self.ground.numbers_in(goal)) for mover in force.movers
        ]
        self.hexes_a_turn = most_mf + int(ROAD_BONUS.mf) + (1 if limits.advance else 0)
        self.hexes_from = cache(lambda place: self.hexes_to((place,)).tolist())

    @property
    def has_every_leg(self) -> bool:
        """A stack has no cause to move together and then fan out, unless one of its men helps another unit."""
        helps = any(mobility.leads or mobility.lends_pp for mobility in self.mobility)
        return self.legs.fans or not (helps and self.limits.advance and len(self.units) > 1)

    def with_every_leg(self) -> "PlanProblem":
        legs = LegTable(self.ground, self.force.units, self.limits, self.deadline, fans=True)
        return PlanProblem(self.request, self.deadline, legs)

    def variant(self, **changes: Any) -> "PlanProblem":
        """The problem of a request that differs in its goals, its turns or whether safety comes first."""
        self.deadline.check()
        request = self.request._replace(**changes)
        return PlanProblem(request, self.deadline, self.legs if request.safest == self.safest else None)

    def pp(self, weapon: int) -> int:
        return self.force.weapons[weapon - len(self.units)].pp

    @cached_property
    def rooms(self) -> Numbers:
        """What the friends leave of each place. Off the map there is room for all."""
        rooms = np.array([ROOM * (len(self.units) if isinstance(at, OffMap) else 1) for at in self.ground.places])
        for location, friends in self.situation.friends:
            if location in self.ground.number:
                rooms[self.ground.numbers_in(location)] = max(0, ROOM - sum(map(_bulk, friends)))
        for location, counter in self.situation.entrenchments.items():
            within = (unit for unit in self.situation.friends_at.get(location, ()) if State.ENTRENCHED in unit.states)
            left = _room_for(counter.strength) - sum(map(_bulk, within))
            number = self.ground.number[inside(location)]
            rooms[number] = np.clip(left, 0, rooms[number])
        return rooms

    @cached_property
    def least_room(self) -> int:
        return int(self.rooms.min())

    @cached_property
    def only_helpers(self) -> bool:
        """Whether a unit with no goal has no cause to move but to help: neither fire nor lack of room."""
        everyone = [*self.force.units, *(unit for _, stack in self.situation.friends for unit in stack)]
        few_men = sum(unit.is_single_man for unit in everyone) < SINGLE_MEN_PER_HALF_SQUAD
        idle = [unit for unit, goals in zip(self.force.units, self.goals, strict=False) if not goals]
        rules = self.situation.rules
        roomy = not any(overstacking(stack, rules) for _, stack in self.situation.friends)
        weightless = few_men and roomy and all(unit.is_single_man for unit in idle)
        return not (self.safest or self.situation.entrenchments) and (weightless or not overstacking(everyone, rules))

    def hexes_to(self, goals: tuple[int, ...]) -> Numbers:
        """Each place's distance from the nearest of `goals`, as the crow flies. Off the map it counts as 0."""
        there = [place.hex for goal in goals if isinstance(place := self.ground.places[goal], Location)]
        if not there:
            return np.zeros(len(self._hexes), np.int64)
        across, down = (np.abs(self._hexes[:, None, axis] - np.array(there)[None, :, axis]) for axis in (0, 1))
        distances: Numbers = (across + np.maximum(0, (down - across) // 2)).min(axis=1)
        distances[self._hexes[:, 0] < 0] = 0
        return distances

    @cached_property
    def _hexes(self) -> Numbers:
        return np.array([place.hex if isinstance(place, Location) else (-1, -1) for place in self.ground.places])


def _bulk(unit: Unit) -> int:
    """The room that a unit takes."""
    return 1 if unit.is_single_man else half_squads(unit) * SINGLE_MEN_PER_HALF_SQUAD


def trace_fire(situation: Situation, deadline: Deadline) -> None:
    """Trace each enemy's lines of sight against the clock. They are remembered for all who ask about fire later."""
    for enemy in firing_locations(situation).items():
        deadline.check(STEPS_A_LOCATION * len(situation.locations))
        FieldOfFire(replace(situation, enemies=(enemy,)))


def _ground(request: Request, most_mf: int, deadline: Deadline) -> Ground:
    situation = request.situation
    if request.safest:
        trace_fire(situation, deadline)
    deadline.check(STEPS_A_LOCATION * len(situation.locations))
    map_graph(situation)
    deadline.check(STEPS_A_LOCATION * len(situation.locations))
    return Ground(situation, request.force.starts, most_mf, request.safest)
