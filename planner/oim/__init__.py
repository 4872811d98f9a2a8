"""Ogniem i Mieczem: the best split of an army's PS, the mix against an enemy who thinks, and the best rosters.

The names below are the public interface, with those of `planner.oim.campaign`. Every other module is private. The
searches are imported when they are first used, so that checking an army or keeping the score never loads the solver.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from planner.oim.answers import BestRoster, Mix, Split, Verdict
from planner.oim.library import kit_of, open_lists, read_army, read_outlook, sample_lists
from planner.oim.rosters.check import check
from rules.errors import InputError
from rules.oim.armies.army import Army, Holdings
from rules.oim.loss_table import skirmish_loss
from rules.oim.scoring import awards
from rules.oim.splits.outlook import Outlook

if TYPE_CHECKING:
    from planner.oim.mixes.best import mix
    from planner.oim.rosters.best import best_roster, detachment
    from planner.oim.rosters.refits import refit, refit_force
    from planner.oim.splits.best import split

__all__ = [
    "Army",
    "BestRoster",
    "Holdings",
    "InputError",
    "Mix",
    "Outlook",
    "Split",
    "Verdict",
    "awards",
    "best_roster",
    "check",
    "detachment",
    "kit_of",
    "mix",
    "open_lists",
    "read_army",
    "read_outlook",
    "refit",
    "refit_force",
    "sample_lists",
    "skirmish_loss",
    "split",
]


def __getattr__(name: str) -> Any:
    if name == "split":
        return import_module("planner.oim.splits.best").split
    if name == "mix":
        return import_module("planner.oim.mixes.best").mix
    if name in ("best_roster", "detachment"):
        return getattr(import_module("planner.oim.rosters.best"), name)
    if name in ("refit", "refit_force"):
        return getattr(import_module("planner.oim.rosters.refits"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
