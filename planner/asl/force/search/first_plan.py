"""The obvious plan: each starting stack goes by its own best route. It is a start for the search, and a yardstick."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.asl.force.direct import tours
from planner.asl.force.model.cuts import Trip
from planner.asl.force.order.arrange import Subproblem
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.force.search.neighbourhoods import Movers, shared_goals, teams
from planner.asl.routes.question import Question
from rules.asl.force.force import overstacked
from rules.asl.force.referee import ForceOrders, Totals
from rules.asl.map.hexes import Location
from rules.asl.movement.orders import Turn
from rules.asl.movement.referee import play_route
from rules.asl.posts import Post, plain
from rules.asl.stack_notation import MOST_UNITS
from rules.asl.units import NOBODY, Members

_STEPS_A_ROUTE = 3  # of overtime, for each place


class March(NamedTuple):
    """One stack's route, as if it were alone."""

    units: list[int]
    carriers: dict[int, int]  # by weapon
    turns: list[Turn]


def starting_stacks(problem: PlanProblem) -> list[tours.Team]:
    """The same stacks as teams for a draft, and each other unit as a team of its own. Empty as for `own_routes`."""
    groups = teams(problem)
    stacks = [stack for team in groups if (stack := _starting_stack(problem, team))]
    if len(stacks) < len(groups) or not all(shared_goals(problem, team) for team in groups):
        return []
    idle = (unit for unit in problem.units if not any(unit in units for units, _ in stacks))
    return [
        tours.Team(tuple(units), tuple(tours.whole_haul(problem, weapon) for weapon in carriers))
        for units, carriers in (*stacks, *(([unit], {}) for unit in idle))
    ]


def own_routes(problem: PlanProblem) -> list[March]:
    """Empty if that does not do the job: a weapon lies elsewhere or goes elsewhere, or a stack cannot arrive."""
    marches, rooms, groups = [], problem.rooms.tolist(), teams(problem)
    stacks = [stack for team in groups if (stack := _starting_stack(problem, team))]
    if len(stacks) < len(groups):
        return []
    for team, stack in zip(groups, stacks, strict=True):
        if (march := _march(problem, team, *stack, rooms)) is None:
            return []
        marches.append(march)
    return marches


def stack_by_stack(marches: Sequence[March]) -> Totals:
    turns = [(len(march.units), turn) for march in marches for turn in march.turns]
    longest = max(len(march.turns) for march in marches)
    return Totals(longest, sum(len(turn.cx) for _, turn in turns), sum(size * turn.mf for size, turn in turns))


def _march(
    problem: PlanProblem, team: Movers, units: list[int], carriers: dict[int, int], rooms: list[int]
) -> March | None:
    """The team's best route to a goal that still has room for it, which it takes from `rooms`."""
    situation, force, limits, _ = problem.request
    size = sum(problem.bulks[unit] for unit in units)
    places = [problem.ground.stands[goal] for goal in shared_goals(problem, team) if rooms[goal] >= size]
    goals = [place for place in places if isinstance(place, Location)]
    if not goals:
        return None
    stack = tuple(force.loaded(unit, [carriers.get(weapon) for weapon in problem.weapons]) for unit in units)
    question = Question(situation, stack, force.movers[team[0]].start, limits)
    problem.deadline.check(_STEPS_A_ROUTE * problem.legs.size)
    search = question.searched(*goals)
    if not (arrival := search.arrival(*goals)):
        return None
    rooms[problem.ground.number[plain(search.stand(arrival))]] -= size
    return March(units, carriers, play_route(situation, stack, question.start, search.orders(arrival)))


def _starting_stack(problem: PlanProblem, team: Movers) -> tuple[list[int], dict[int, int]] | None:
    """The team's units at its start, and who carries each of its weapons."""
    start, bound = problem.starts[team[0]], [mover for mover in team if problem.goals[mover]]
    units = [mover for mover in team if mover in problem.units and problem.starts[mover] == start]
    if len(units) > MOST_UNITS or any(problem.starts[mover] != start for mover in bound):
        return None
    carriers = tours.share_out(problem, units, (mover for mover in bound if mover in problem.weapons))
    return None if carriers is None else (units, carriers)


_TRIES, _MOST_CHANGES = 100, 30
_STEPS_BEYOND = 2


class _Point(NamedTuple):
    """A location on a route, with the half MF so far, and who ends the turn CX that the route enters it in."""

    place: int
    half_mf: int
    cx: Members
    ends_turn: bool


class _Walker:
    """One stack on its route. `choices` are the points at which it could end this turn, the likeliest first."""

    def __init__(self, problem: PlanProblem, march: March) -> None:
        self.march, self.at = march, 0
        self.points = [_Point(problem.starts[march.units[0]], 0, NOBODY, True)]
        half_mf = 0
        for turn in march.turns:
            stops = (*turn.orders.path, turn.orders.advance)
            for to, (_, price) in zip(stops, (*turn.steps, *filter(None, [turn.advance])), strict=False):
                half_mf += int(2 * price.mf)
                if isinstance(to, Location | Post):
                    self.points.append(_Point(problem.ground.number[to], half_mf, turn.cx, False))
            if not (turn.steps or turn.advance):  # a rest, to shed CX
                self.points.append(self.points[-1])
            self.points[-1] = self.points[-1]._replace(ends_turn=True)
        self.choices: list[int] = []

    def look_ahead(self) -> None:
        ahead = range(self.at + 1, len(self.points))
        stop = next((point for point in ahead if self.points[point].ends_turn), self.at)
        beyond = [point for point in ahead if stop < point <= stop + _STEPS_BEYOND]
        self.choices = [*range(stop, self.at, -1), *beyond, self.at]


def convoy(problem: PlanProblem, subproblem: Subproblem, marches: Sequence[March]) -> list[ForceOrders] | None:
    """Each stack along its own route, ending a turn sooner or later where it would be in another's way."""
    if not marches:
        return None
    walkers = [_Walker(problem, march) for march in marches]
    trips = [
        Trip(unit, start, start, 0, False, problem.mobility[unit].was_cx)
        for unit, start in zip(problem.units, problem.starts, strict=False)
    ]
    orders: list[ForceOrders] = []
    changes = 0
    while not orders or any(walker.at < len(walker.points) - 1 for walker in walkers):
        rests = [Trip(trip.unit, trip.end, trip.end, 0, trip.may_cx, False) for trip in trips]
        for walker in walkers:
            walker.look_ahead()
        while True:
            trips, costs, carriers = _next_turn(problem, walkers, rests)
            full = overstacked(problem.situation, problem.force, [problem.ground.places[trip.end] for trip in trips])
            arranged, conflicts = (None, []) if full else subproblem.arrange(trips, costs, carriers, _TRIES)
            if arranged:
                break
            stuck = [trip for trip in trips if problem.ground.places[trip.end] in full]
            units = {trip.unit for trip in (conflicts[-1].trips if conflicts else stuck)}
            blamed = [walker for walker in walkers if walker.choices[1:] and not units.isdisjoint(walker.march.units)]
            if not blamed or (changes := changes + 1) > _MOST_CHANGES:
                return None
            del min(blamed, key=lambda walker: len(walker.march.turns)).choices[0]
        if len(orders) == problem.limits.turns:
            return None
        orders.append(arranged)
        for walker in walkers:
            walker.at = walker.choices[0]
    return orders


def _next_turn(
    problem: PlanProblem, walkers: Sequence[_Walker], rests: list[Trip]
) -> tuple[list[Trip], list[int], tuple[int | None, ...]]:
    """Every unit's trip to its stack's first choice, its cost with nobody in the way, and each weapon's carrier."""
    trips, costs, carriers = rests.copy(), [0] * len(rests), dict[int, int]()
    for walker in walkers:
        here, there, march = walker.points[walker.at], walker.points[walker.choices[0]], walker.march
        if here.place == there.place:
            continue
        carriers |= march.carriers
        for member, unit in enumerate(march.units):
            load_pp = sum(problem.pp(weapon) for weapon, carrier in march.carriers.items() if carrier == unit)
            trips[unit] = trips[unit]._replace(end=there.place, load_pp=load_pp, may_cx=member in there.cx)
            costs[unit] = there.half_mf - here.half_mf
    return trips, costs, tuple(map(carriers.get, problem.weapons))
