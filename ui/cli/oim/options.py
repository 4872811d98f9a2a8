"""The options that the `planner oim` commands share, and how they are laid over a file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

from planner.files import read_bytes, validate
from planner.oim.library import open_lists, open_miniatures
from rules.errors import InputError, within
from rules.names import find, quote
from rules.oim.armies.army import MEASURE_WORDS, Holdings, Priorities
from rules.oim.splits.outlook import Outlook, Task
from ui.cli.options import given, option

H = TypeVar("H", bound=Holdings)


FactionOption = Annotated[str | None, option("--faction", "FACTION", "crown, muscovy, ottomans or cossacks.")]
ListsFile = Annotated[Path | None, option("--lists", "FILE", "Your own lists (CSV or YAML), in place of ours.")]
MiniaturesFile = Annotated[Path | None, option("--miniatures", "FILE", "The bases that you own (CSV or YAML).")]
Preset = Annotated[
    str | None, option("--preset", "NAME", "balanced (the default), numbers, staying-power, scouting or command.")
]
Priority = Annotated[
    list[str] | None, option("--priority", "WHAT=N", "The worth of bases, cohesion, recon, command or a unit's base.")
]
SaveFile = Annotated[Path | None, option("--save", "FILE", "Save the army, for check, a refit or the campaign.")]
Exports = Annotated[
    list[Path] | None, option("--export", "FILE", "Write the rosters: .csv, .html to print, or .txt for a forum.")
]


def pairs(option_name: str, texts: Iterable[str] | None, example: str) -> Iterator[tuple[str, str]]:
    """`a=1,b=2`, in one option or several. A comma that no name follows stays in its value."""
    for text in texts or ():
        for pair in re.split(r"[,;](?=[^,;=]*=)", text):
            name, sign, value = (part.strip() for part in pair.rpartition("="))
            if not (name and sign and value.strip(",;")):
                raise InputError(f"{option_name}: {quote(pair)} should read like {example}")
            yield name, value.strip(",;")


def laid_over(
    base: H,
    lists: Path | None,
    miniatures: Path | None,
    preset: str | None = None,
    priority: list[str] | None = None,
    **options: Any,
) -> H:
    """`base` with each option that was given in place of its own value."""
    options["lists"] = open_lists(read_bytes(lists), str(lists)) if lists else None
    options["miniatures"] = open_miniatures(read_bytes(miniatures), str(miniatures)) if miniatures else None
    options["priorities"] = _priorities(base.priorities, preset, priority)
    return validate(dict(base) | given(**options), type(base))


def with_orders(outlook: Outlook, **orders: list[str] | None) -> Outlook:
    """`outlook` with forces fixed, forbidden or named as the player's own, and with its tasks' hexes."""
    tasks = {task.name: task for task in outlook.tasks}
    for field, texts in orders.items():
        for name, force in pairs(f"--{field}", texts, "patrol=3,4" if field == "hex" else "'Suceava=division 30'"):
            with within(f"--{field} {name}"):
                task = tasks[outlook.task_named(name).name]
                tasks[task.name] = validate(
                    dict(task) | {field: [*task.forbid, force] if field == "forbid" else force}, Task
                )
    return validate(dict(outlook) | {"tasks": list(tasks.values())}, Outlook)


def _priorities(base: Priorities, preset: str | None, priority: list[str] | None) -> Priorities:
    weights: dict[str, Any] = dict(Priorities.preset(preset) if preset else base) | {"units": dict(base.units)}
    for name, worth in pairs("--priority", priority, "recon=5"):
        measure = find(name, MEASURE_WORDS)
        (weights if measure else weights["units"])[measure or name] = worth.replace(",", ".")
    with within("--priority"):
        return validate(weights, Priorities)
