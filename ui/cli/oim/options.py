"""The options that the `planner oim` commands share, and how they are laid over a file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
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
LanguageOption = Annotated[str | None, option("--language", "LANGUAGE", "en, or pl for Polish (model-written).")]
ListsFile = Annotated[Path | None, option("--lists", "FILE", "Your own lists (.xlsx, CSV or YAML), in place of ours.")]
MiniaturesFile = Annotated[Path | None, option("--miniatures", "FILE", "The bases that you own (.xlsx, CSV or YAML).")]
Preset = Annotated[
    str | None,
    option("--preset", "NAME", "What to favour: balanced (the default), numbers, staying-power, scouting or command."),
]
Priority = Annotated[
    list[str] | None,
    option("--priority", "WHAT=N", "What bases, cohesion, recon, command, quality or a unit is worth: recon=5."),
]


def pairs(option_name: str, texts: Iterable[str] | None, example: str) -> Iterator[tuple[str, str]]:
    """`a=1,b=2`, in one option or several. A comma that no name follows stays in its value."""
    for text in texts or ():
        for pair in re.split(r"[,;](?=[^,;=]*=)", text):
            name, sign, value = (part.strip() for part in pair.rpartition("="))
            if not (name and sign and value.strip(",;")):
                raise InputError(f"{option_name}: {quote(pair)} should read like {example}")
            yield name, value.strip(",;")


@dataclass(frozen=True)
class KitOptions:
    """The options that say what a player has and wants."""

    lists: ListsFile = None
    miniatures: MiniaturesFile = None
    preset: Preset = None
    priority: Priority = None

    def laid_over(self, base: H, **options: Any) -> H:
        """`base` with each of these and the other `options` that was given in place of its own value."""
        for key, path, read in (("lists", self.lists, open_lists), ("miniatures", self.miniatures, open_miniatures)):
            options[key] = read(read_bytes(path), str(path)) if path else None
        return validate(dict(base) | given(**options, priorities=self._priorities(base.priorities)), type(base))

    def _priorities(self, base: Priorities) -> Priorities:
        chosen = Priorities.preset(self.preset) if self.preset else base
        weights: dict[str, Any] = dict(chosen) | {"units": dict(base.units)}
        for name, worth in pairs("--priority", self.priority, "recon=5"):
            measure = find(name, MEASURE_WORDS)
            (weights if measure else weights["units"])[measure or name] = worth.replace(",", ".")
        with within("--priority"):
            return validate(weights, Priorities)


def with_orders(outlook: Outlook, **orders: list[str] | None) -> Outlook:
    """`outlook` with forces fixed, forbidden or named as the player's own, and with its tasks' hexes."""
    tasks = {task.name: task for task in outlook.tasks}
    for field, texts in orders.items():
        for name, force in pairs(f"--{field}", texts, "patrol=3,4" if field == "hex" else "'Suceava=division 30'"):
            with within(f"--{field} {name}"):
                task = tasks[outlook.task_named(name).name]
                value = [*task.forbid, force] if field == "forbid" else force
                tasks[task.name] = validate(dict(task) | {field: value}, Task)
    return validate(dict(outlook) | {"tasks": list(tasks.values())}, Outlook)
