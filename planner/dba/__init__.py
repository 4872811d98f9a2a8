"""De Bellis Antiquitatis: legal battlefields, the best deployment, the verdict on a player's own, and the battle.

The names below are the public interface. Every module inside this package is private.
"""

from planner.dba.advice.advise import Advice, advise
from planner.dba.armies.library import find_army, own_armies
from planner.dba.armies.odds import Odds, odds
from planner.dba.armies.report import ArmyReport, report_on
from planner.dba.battles import battle_data, read_battle
from planner.dba.choices.options import ListChoice, choose
from planner.dba.choices.terrain import TerrainChoice, choose_terrain
from planner.dba.deployment.by_play.deploy import deploy_by_play
from planner.dba.deployment.deploy import deploy
from planner.dba.positions.report import Position, position
from planner.dba.refusals import NoBattlefieldError, NoDeploymentError, NoShotError
from planner.dba.simulation.simulate import Simulation, simulate
from planner.dba.terrain.battlefields import battlefield, battlefields
from planner.dba.terrain.box_report import check_box
from planner.dba.terrain.pieces.box import Box, read_box
from planner.dba.terrain.request import Request
from rules.dba.armies.army import Army
from rules.dba.battle import Battle
from rules.dba.referee import Verdict, check
from rules.errors import InputError

__all__ = [
    "Advice",
    "Army",
    "ArmyReport",
    "Battle",
    "Box",
    "InputError",
    "ListChoice",
    "NoBattlefieldError",
    "NoDeploymentError",
    "NoShotError",
    "Odds",
    "Position",
    "Request",
    "Simulation",
    "TerrainChoice",
    "Verdict",
    "advise",
    "battle_data",
    "battlefield",
    "battlefields",
    "check",
    "check_box",
    "choose",
    "choose_terrain",
    "deploy",
    "deploy_by_play",
    "find_army",
    "odds",
    "own_armies",
    "position",
    "read_battle",
    "read_box",
    "report_on",
    "simulate",
]
