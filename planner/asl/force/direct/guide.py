"""A stack's exact best route on the empty map, which the beam search keeps among its states while there is room."""

from planner.asl.force.direct.distances import Goals
from planner.asl.force.direct.moves import Phase
from planner.asl.force.problem.phases import passed
from planner.asl.force.problem.problem import PlanProblem
from planner.asl.search.turns import Search
from rules.asl.movement.referee import play_turn
from rules.asl.units import Members, Stack

#: For each place where the route starts a turn, that turn's Movement Phase.
Guide = dict[int, Phase]


def guide_for(problem: PlanProblem, stack: Stack, start: int, tired: Members, goals: Goals) -> Guide:
    """Empty if there is no such route. It takes no account of fire."""
    ground, situation = problem.ground, problem.situation.without_friends
    problem.deadline.check(len(ground.places))
    stack = tuple(unit.model_copy(update={"was_cx": place in tired}) for place, unit in enumerate(stack))
    stand, ends, guide = ground.stands[start], [ground.stands[goal] for goal in goals], {}
    search = Search(ground.network, stack, stand, problem.limits)
    search.run(*ends)
    arrival = search.arrival(*ends)
    if arrival:
        for orders in search.orders(arrival):
            move = orders._replace(advance=None, advance_loans=())
            moved = play_turn(situation, stack, stand, tired, move)
            whole = play_turn(situation, stack, stand, tired, orders) if orders.advance else moved
            mines = sum(1 for step in moved.steps if step.price.enters_mines)
            cost = len(stack) * (int(2 * moved.mf) + mines * ground.mine_cost)
            pinned = orders.minimum_move and situation.rules.minimum_move_pins
            stop = ground.number[moved.stands]
            guide[ground.number[stand]] = Phase(stop, moved.cx, cost, mines, move, passed(move), pinned)
            stand, tired = whole.stands, whole.cx
    return guide
