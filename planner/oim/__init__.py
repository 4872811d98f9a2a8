"""Ogniem i Mieczem: the best split of an army's PS, and the best rosters.

The names below are the public interface, with those of `planner.oim.campaign`. Every other module is private. Each
name is imported when it is first used, so that judging an army or keeping the score never waits for the solver to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from planner.oim.answers import BestRoster, Split, Verdict
    from planner.oim.library import kit_of, open_lists, read_army, read_outlook, sample_lists
    from planner.oim.rosters.best import best_roster, detachment, refit, refit_force
    from planner.oim.rosters.check import check
    from planner.oim.splits.best import split
    from rules.errors import InputError
    from rules.oim.armies.army import Army, Holdings
    from rules.oim.scoring import awards, skirmish_loss
    from rules.oim.splits.outlook import Outlook

__all__ = [
    "Army",
    "BestRoster",
    "Holdings",
    "InputError",
    "Outlook",
    "Split",
    "Verdict",
    "awards",
    "best_roster",
    "check",
    "detachment",
    "kit_of",
    "open_lists",
    "read_army",
    "read_outlook",
    "refit",
    "refit_force",
    "sample_lists",
    "skirmish_loss",
    "split",
]

_HOMES = (  # the light ones first
    "rules.errors",
    "rules.oim.scoring",
    "rules.oim.armies.army",
    "planner.oim.answers",
    "planner.oim.library",
    "planner.oim.rosters.check",
    "planner.oim.rosters.best",
    "planner.oim.rosters.best",
    "planner.oim.splits.best",
)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return next(getattr(module, name) for module in map(import_module, _HOMES) if hasattr(module, name))
