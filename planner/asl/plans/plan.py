"""`plan`, which loads the solver only when it is called."""

from planner.asl.game import Game
from planner.asl.plans.answers import Plan
from planner.asl.plans.clock import Clock
from planner.progress import Progress
from rules.asl.plans.force import muster
from rules.asl.plans.scenario import MOST_PLAN_TURNS, PlanScenario
from rules.asl.referee import Limits
from rules.errors import InputError


def plan(
    game: Game, scenario: PlanScenario, *, time_limit_s: float | None = None, progress: Progress | None = None
) -> Plan:
    """The best plan for the scenario's units and weapons: fewest turns, then fewest CX turns, then fewest MF.

    `game` is `set_up(scenario)`. If the scenario says `safest`, safety comes first, within its `turns`. At the time
    limit, or when `progress` is stopped, the answer is the best plan so far. Without a limit that is after 7 s, or
    up to 60 s while there is no plan yet. Bad input raises `InputError`; demands that cannot be met give
    an answer with `found` false.
    """
    clock = Clock(time_limit_s, progress)
    situation = game.situation
    force = muster(situation, scenario)
    if scenario.safest and not situation.enemies:
        raise InputError("the safest plan needs enemies on the map; add some, as in enemies: [S2=4-6-7]")
    if scenario.safest and not scenario.turns:
        raise InputError("the safest plan needs a limit on its turns; add one, as in turns: 4")
    from planner.asl.plans.report import answer
    from planner.asl.plans.task import Request

    limits = Limits(scenario.turns or MOST_PLAN_TURNS, scenario.advance, scenario.cx)
    return answer(Request(situation, force, limits, scenario.safest), clock)
