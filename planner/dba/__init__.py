"""De Bellis Antiquitatis: legal battlefields.

The names below are the public interface. Every module inside this package is private.
"""

from planner.dba.battles import battle_data, read_battle
from rules.dba.battle import Battle
from rules.errors import InputError

__all__ = ["Battle", "InputError", "battle_data", "read_battle"]
