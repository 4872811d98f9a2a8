"""A plan is never worse than its starting stacks moving one after another, each by its own route among the others.

That yardstick uses the search of `route` and the referee, and none of the planner of forces.
"""

import os
import random
from dataclasses import replace

import pytest

from planner.asl import plan
from planner.asl.routes.question import Question
from planner.progress import Progress
from rules.asl.force import referee
from rules.asl.force.force import read_force
from rules.asl.movement.orders import Limits
from rules.asl.movement.referee import play_route
from tests.planner.asl.force.forces import table, unit
from tests.planner.asl.force.test_against_brute_force import random_board
from tests.support.tables import totals

STACKS = ["4-6-7", "4-6-7, 9-1", "4-6-7 + HMG, 4-6-7", "4-6-7, 4-6-7, 4-6-7", "4-3-6 + MMG, 2-4-7, 8-0", "4-6-7 + 5pp"]
LIMITS = Limits(20)


def one_after_another(game, scenario, stacks):
    """The totals, or None if the referee finds that the stacks get in each other's way too much.

    In each turn, each stack plays the first turn of its best route among the others as they then stand.
    """
    situation, force = game.situation, read_force(game.situation, scenario)
    orders, turns, places, cx = [], [], list(force.stands), frozenset()
    while any(referee.plan_problems(situation, force, turns, LIMITS)):
        if len(turns) == LIMITS.turns or (turns and turns[-1].problems):
            return None
        moves = []
        for members in stacks:
            start, goals = places[members[0]], force.movers[members[0]].goals
            others = ((places[index], each) for index, each in enumerate(force.units) if index not in members)
            among = replace(situation, friends=tuple(situation.friends_with(others).items()))
            stack = tuple(force.units[index].model_copy(update={"was_cx": index in cx}) for index in members)
            search = Question(among, stack, start, LIMITS).searched(*goals)
            if start not in goals and (arrival := search.arrival(*goals)):
                first = play_route(among, stack, start, search.orders(arrival))[0]
                moves.append(referee.StackOrders(members, first.orders))
                for index in members:
                    places[index] = first.stands
        advances = tuple(number for number, move in enumerate(moves) if move.orders.advance)
        orders.append(referee.ForceOrders((), tuple(moves), advances))
        turns = referee.play_plan(situation, force, orders)
        places, cx = list(turns[-1].stands), turns[-1].cx
    return tuple(referee.totals(turns))


def random_force(rng):
    board, names = random_board(rng, 3, 16, ["open"] * 4 + ["woods", "brush", "grain", "rubble"])
    names.sort(key=lambda name: int(name[1:]))
    units, stacks = [], []
    for at, to in zip(rng.sample(names[:12], 4), rng.sample(names[-20:], 4), strict=True):
        kinds = rng.choice(STACKS).split(", ")
        stacks.append(tuple(range(len(units), len(units) + len(kinds))))
        units += [unit("", kind, at, to) for kind in kinds]
    return *table(board, units=units), stacks


@pytest.mark.parametrize("seed", range(int(os.environ.get("PLANNER_TEST_SEEDS", 3))))
def test_even_the_first_plan_is_no_worse_than_routes_one_after_another(seed):
    rng, baseline, progress = random.Random(seed), None, Progress()
    while not baseline:
        game, scenario, stacks = random_force(rng)
        baseline = one_after_another(game, scenario, stacks)
    progress.stop()
    assert totals(plan(game, scenario, progress=progress)) <= baseline
