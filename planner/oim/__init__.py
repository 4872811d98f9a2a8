"""Ogniem i Mieczem: the best split of an army's PS, and the best rosters.

The names below are the public interface, with those of `planner.oim.campaign`. Every other module is private. Each
name is imported when it is first used, so that judging an army or keeping the score never waits for the solver to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from planner.oim.answers import BestRoster, Split, Verdict
    from planner.oim.armies import check
    from planner.oim.library import kit_of, open_lists, read_army, read_outlook, sample_lists
    from planner.oim.refits import refit_force
    from planner.oim.rosters import best_roster, detachment, refit
    from planner.oim.splits import split
    from rules.errors import InputError
    from rules.oim.army import Army, Holdings
    from rules.oim.outlook import Outlook
    from rules.oim.scoring import awards, skirmish_loss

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
    "rules.oim.army",
    "planner.oim.answers",
    "planner.oim.library",
    "planner.oim.armies",
    "planner.oim.rosters",
    "planner.oim.refits",
    "planner.oim.splits",
)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return next(getattr(module, name) for module in map(import_module, _HOMES) if hasattr(module, name))
