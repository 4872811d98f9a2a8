"""Advanced Squad Leader: the best or the safest way for infantry to reach a hex.

The names below are the public interface. Every module inside this package is private.
"""

from planner.asl.answers import Cost, Reach, Route
from planner.asl.game import Game, read_scenario, set_up
from planner.asl.library import Library
from planner.asl.moves.answers import Move
from planner.asl.moves.move import move
from planner.asl.paths import cost
from planner.asl.plans.answers import Plan
from planner.asl.plans.plan import plan
from planner.asl.plans.scenarios import read_plan_scenario
from planner.asl.routes import reach, route
from planner.asl.sights import Sight, los
from planner.asl.threats import EnemyFire, enemy_fire
from rules.asl.plans.scenario import PlanScenario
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
