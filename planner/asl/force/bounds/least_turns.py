"""A quick lower bound on a plan's turns: the route search's own, for each mover with all the help there could be."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from planner.asl.force.direct.distances import MINEFIELD_HALF_MF, Distances
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.search.bounds.turn_bound import Bound
from planner.asl.search.double_time import DoubleTimeChoice, DoubleTimeChoices
from rules.asl.nations import UnitKind
from rules.asl.units import NOBODY, Item, Members, Stack, Unit, last_turn_cx

_FURTHEST = 5  # movers, whose bounds are worked out
_MOST_TURNS = 60


class Slowest(NamedTuple):
    """No plan gets this mover to its goals in fewer `turns`."""

    turns: int
    mover: int


class _Relay(DoubleTimeChoices):
    """A weapon may have a fresh carrier in every turn."""

    def _useful_choices(self, soaked: bool) -> list[DoubleTimeChoice]:
        return [max(super()._useful_choices(soaked), key=lambda choice: choice.mf)._replace(runners=NOBODY)]


def slowest_mover(problem: PlanProblem, distances: Distances) -> Slowest:
    """Of the few movers that seem to take longest."""
    rules, guesses = problem.situation.rules, {}
    for mover, goals in enumerate(problem.goals):
        if goals and (stacks := list(dict.fromkeys(_ideal_stacks(problem, mover)))):
            relays = mover in problem.weapons and problem.limits.cx
            every = [_Relay(stack, rules) if relays else DoubleTimeChoices(stack, rules) for stack in stacks]
            choices = max(every, key=lambda choices: choices.most_mf(NOBODY) if relays else choices.walk.mf)
            half_mf = distances.to(goals).remaining[problem.starts[mover]] % MINEFIELD_HALF_MF
            pace = 2 + max(0, choices.most_mf(choices.everybody))
            guesses[problem.starts[mover], goals, choices.stack] = (
                _turns_to_fetch(problem, mover) + half_mf / pace / 2,
                mover,
                choices,
            )
    found = [Slowest(0, 0)]
    for _, mover, choices in sorted(guesses.values(), key=lambda guess: -guess[0])[:_FURTHEST]:
        problem.deadline.check(len(problem.ground.places))
        own, limits = problem.force.movers[mover], problem.limits._replace(turns=_MOST_TURNS)
        tired: Members = last_turn_cx(choices.stack) if mover in problem.units else NOBODY
        bound = Bound(problem.ground.network, own.goals, choices, limits)
        found.append(Slowest(_turns_to_fetch(problem, mover) + bound.fewest_turns(own.start, tired), mover))
    return max(found, key=lambda slowest: slowest.turns)


def least_minefields(problem: PlanProblem, distances: Distances) -> int:
    """How many the units must enter, counted for each unit."""
    return sum(
        distances.to(problem.goals[unit]).remaining[problem.starts[unit]] // MINEFIELD_HALF_MF for unit in problem.units
    )


def _turns_to_fetch(problem: PlanProblem, mover: int) -> int:
    """A weapon that must move stays where it lies until a turn starts with a unit there."""
    start, units = problem.starts[mover], problem.starts[: len(problem.units)]
    if start in units or start in problem.goals[mover]:
        return 0
    return max(1, ceil(min(problem.hexes_from(start)[place] for place in units) / problem.hexes_a_turn))


def _ideal_stacks(problem: PlanProblem, mover: int) -> Iterator[Stack]:
    """The mover or each who could carry it, with a fresh and unloaded man of the most helpful kind that there is."""
    weight = () if mover in problem.units else (Item(pp=problem.pp(mover)),)
    bearers = [unit for unit in problem.units if problem.mobility[unit].bears(problem.pp(mover))] if weight else [mover]
    for unit in bearers:
        own, others = problem.force.units[unit], [problem.mobility[man] for man in problem.single_men if man != unit]
        loaded = own.model_copy(update={"name": "", "items": (*own.items, *weight)})
        if any(other.leads for other in others):
            yield loaded, Unit(name="leader", kind=UnitKind.LEADER)
        elif any(other.lends_pp for other in others):
            yield loaded, Unit(name="hero", kind=UnitKind.HERO)
        else:
            yield (loaded,)
