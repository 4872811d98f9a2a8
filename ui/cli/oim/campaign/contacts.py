"""The `planner oim campaign` commands that settle a contact."""

import re
from collections.abc import Iterator
from typing import Annotated

from planner.files import validate
from planner.oim.campaign import Campaign
from rules.errors import InputError
from rules.oim.campaign.entries import Result
from rules.oim.tables import ForceKind
from ui.cli.oim.campaign.log import Log
from ui.cli.oim.campaign.options import ContactHex
from ui.cli.oim.options import pairs
from ui.cli.options import option

Lost = Annotated[
    list[str],
    option("--lost", "FACTION=N", "Cohesion lost, as 17 or 17/25; a division's loss points; or the PS lost, as 7PS."),
]
_IN_PS = re.compile(r"(.+?) ?ps", re.IGNORECASE)


def decline(log: Log, hex: ContactHex) -> None:
    """A division that has met skirmishers declines to fight them, and they see its roster."""
    log.enter("decline", hex=hex)


def result(
    log: Log,
    hex: ContactHex,
    lost: Lost,
    winner: Annotated[str | None, option("--winner", "FACTION", "Who won.")] = None,
    victory: Annotated[str | None, option("--victory", "KIND", "His victory: tactical, strategic or historic.")] = None,
    draw: Annotated[bool, option("--draw", None, "Nobody won.")] = False,
    cohesion: Annotated[
        list[str] | None, option("--cohesion", "FACTION=N", "A skirmish force's full cohesion, if not its roster's.")
    ] = None,
) -> None:
    """Report a battle. Losses are taken, and rosters are refitted."""
    if draw == bool(winner or victory):
        raise InputError("give either --winner with --victory, or --draw")
    points = _losses(_by_faction("--lost", lost), _by_faction("--cohesion", cohesion))
    entry = validate({"hex": hex, "winner": winner, "victory": victory, **points}, Result)
    warnings: list[str] = []

    def change(campaign: Campaign) -> Campaign:
        changed = campaign.after(entry)
        warnings.extend(_invented_cohesion(campaign, entry))
        return changed

    log.take(change, warnings)


def retreat(
    log: Log, hex: ContactHex, to: Annotated[str, option("--to", "HEX", "Where it goes; `off` is off the map.")]
) -> None:
    """Move the loser of a battle, or the skirmishers who must make way for a division."""
    log.enter("retreat", hex=hex, to=to)


def _by_faction(name: str, texts: list[str] | None) -> dict[str, str]:
    given = list(pairs(name, texts, "crown=17,ottomans=4"))
    if len(dict(given)) < len(given):
        raise InputError(f"{name}: a faction is given twice")
    return dict(given)


def _losses(lost: dict[str, str], cohesion: dict[str, str]) -> dict[str, dict[str, str]]:
    """A result's keys, from losses such as `17`, `17/25` and `7PS`."""
    points = {"lost": {}, "cohesion": dict(cohesion), "ps_lost": {}}
    for faction, text in lost.items():
        part, slash, full = text.partition("/")
        if in_ps := _IN_PS.fullmatch(text):
            points["ps_lost"][faction] = in_ps[1]
        elif slash and faction in cohesion:
            raise InputError(f"the full cohesion of {faction} is given twice")
        elif slash:
            points["lost"][faction], points["cohesion"][faction] = part.strip(), full.strip()
        else:
            points["lost"][faction] = text
    return points


def _invented_cohesion(before: Campaign, entry: Result) -> Iterator[str]:
    report, hex = before.report(), before.setup.map.read_one(entry.hex)
    [fought] = [contact.forces for contact in report.contacts if contact.hex == hex]
    for force in report.forces:
        is_used = force.tag in fought and entry.lost.get(force.faction) and force.faction not in entry.cohesion
        if is_used and force.kind is ForceKind.SKIRMISH and force.roster and force.roster.illustrative:
            yield (
                f"The cohesion of {force.tag}, {force.roster.cohesion}, is that of an illustrative list. If the "
                f"table's was another, undo this and give it, as in {force.faction}={entry.lost[force.faction]}/25."
            )
