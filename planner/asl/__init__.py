"""Advanced Squad Leader: the best or the safest way for infantry to reach a hex.

The names below are the public interface. Every module inside this package is private.
"""

from planner.asl.answers import Cost, Reach, Route
from planner.asl.boards.library import Library
from planner.asl.fire.enemy_fire import EnemyFire, enemy_fire
from planner.asl.fire.los import Sight, los
from planner.asl.force.answers import Plan
from planner.asl.force.plan import plan, read_plan_scenario
from planner.asl.game import Game, set_up
from planner.asl.routes.path_cost import cost
from planner.asl.routes.routes import reach, route
from planner.asl.saves.opening import read_scenario
from planner.asl.special_moves.answers import Move
from planner.asl.special_moves.move import move
from rules.asl.force.scenario import PlanScenario
from rules.asl.scenario import Scenario
from rules.errors import InputError

__all__ = [
    "Cost",
    "EnemyFire",
    "Game",
    "InputError",
    "Library",
    "Move",
    "Plan",
    "PlanScenario",
    "Reach",
    "Route",
    "Scenario",
    "Sight",
    "cost",
    "enemy_fire",
    "los",
    "move",
    "plan",
    "reach",
    "read_plan_scenario",
    "read_scenario",
    "route",
    "set_up",
]
