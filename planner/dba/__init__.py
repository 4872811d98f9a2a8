"""De Bellis Antiquitatis: legal battlefields, and the verdict on a player's own.

The names below are the public interface. Every module inside this package is private.
"""

from planner.dba.battles import battle_data, read_battle
from planner.dba.terrain.battlefields import battlefield, battlefields
from planner.dba.terrain.box import Box, read_box
from planner.dba.terrain.box_report import check_box
from planner.dba.terrain.request import NoBattlefieldError, Request
from rules.dba.battle import Battle
from rules.dba.referee import Verdict, check
from rules.errors import InputError

__all__ = [
    "Battle",
    "Box",
    "InputError",
    "NoBattlefieldError",
    "Request",
    "Verdict",
    "battle_data",
    "battlefield",
    "battlefields",
    "check",
    "check_box",
    "read_battle",
    "read_box",
]
