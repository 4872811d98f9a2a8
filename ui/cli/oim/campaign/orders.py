"""The `planner oim campaign` commands that write to the log."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from planner.files import MOST_TEXT_BYTES, decode, read_bytes
from planner.oim import Holdings
from planner.oim.campaign import Campaign
from planner.oim.campaign.corrections import corrected
from planner.oim.campaign.forming import is_by_ps_alone, saved_forces, saved_roster, started_at, typed_forces
from planner.oim.campaign.routes import route_towards, routes_in, staying
from rules.errors import InputError
from rules.oim.armies.rosters import Roster
from ui.cli.oim.campaign.log import Log
from ui.cli.oim.campaign.options import FactionName, ForceName, Settings, opened_setup
from ui.cli.oim.options import KitOptions, ListsFile, pairs
from ui.cli.options import option
from ui.words.oim.campaign import who_owes

Division = Annotated[str | None, option("--division", "FORCE", "Which division, if the hex has several.")]
Points = Annotated[int, option("--ps", "N", "How many PS to take from the division.")]
Starts = Annotated[list[str] | None, option("--at", "FORCE=HEX", "A start hex; by default the one nearest its task.")]


def form(
    log: Log,
    faction: FactionName,
    forces: Annotated[
        list[str] | None, typer.Argument(metavar="FORCE", help="Such as 'Main body: division 32 at 4,1'.")
    ] = None,
    saved: Annotated[Path | None, option("--from", "FILE", "A saved split or an army file.")] = None,
    at: Starts = None,
    lists: ListsFile = None,
    ps_alone: Annotated[
        bool | None,
        option("--ps-alone/--with-rosters", None, "Keep only each force's PS; by default as in the set-up."),
    ] = None,
) -> None:
    """Place a faction's forces: a saved split, an army file, or sizes for which the best rosters are found."""
    if bool(forces) == bool(saved):
        raise InputError("give either forces, such as 'Main body: division 32', or --from FILE")
    holdings = KitOptions(lists).laid_over(Holdings(), faction=faction)
    chosen = dict(pairs("--at", at, "'Main body=4,1'"))

    warnings: list[str] = []

    def place(campaign: Campaign) -> Campaign:
        setup = campaign.setup
        if saved:
            forming = saved_forces(setup, holdings, read_bytes(saved), str(saved), ps_alone, saved.parent)
        else:
            by_ps_alone = is_by_ps_alone(setup, holdings) if ps_alone is None else ps_alone
            forming = typed_forces(setup, holdings, forces or (), by_ps_alone)
        warnings.extend(forming.warnings)
        return campaign.after(started_at(forming.entry, chosen))

    log.take(place, warnings)


def correct(
    log: Log,
    settings: Settings,
    setup: Annotated[
        Path | None, option("--setup", "FILE", "The corrected set-up; `setup` prints the old one.")
    ] = None,
) -> None:
    """Correct the set-up after the start. The log is replayed, and each entry must still hold."""
    if not (setup or settings.given):
        raise InputError("give the corrected set-up with --setup FILE, or a setting such as --turns 10")
    typed = opened_setup(setup) if setup else None
    warnings: list[str] = []

    def change(campaign: Campaign) -> Campaign:
        correction = corrected(campaign, settings.laid_over(typed or campaign.setup))
        warnings.extend(correction.effects)
        return correction.campaign

    log.take(change, warnings)


def route(
    log: Log,
    force: ForceName,
    hexes: Annotated[
        list[str] | None, typer.Argument(metavar="HEX", help="Such as 4,2 4,3 Iasi; `off` leaves the map.")
    ] = None,
    towards: Annotated[str | None, option("--towards", "HEX", "March as far as it can towards this hex.")] = None,
) -> None:
    """Give a force its route for the rest of this turn. With no hexes, or `stay`, it is ordered to stay."""
    if hexes and towards:
        raise InputError("give either hexes or --towards, not both")
    if towards:
        log.take(lambda campaign: route_towards(campaign, force, towards))
    else:
        log.enter("route", force=force, hexes=" ".join(hexes or ()))


def routes(
    log: Log,
    faction: FactionName,
    message: Annotated[Path, typer.Argument(metavar="MESSAGE", help="A text file, or - for standard input.")],
) -> None:
    """Take all of a player's routes, a line each such as 'Cr1: 4,2 4,3'. One fault refuses them all."""
    content = sys.stdin.buffer.read(MOST_TEXT_BYTES) if message == Path("-") else read_bytes(message)
    text = decode(content, str(message))
    log.take(lambda campaign: routes_in(campaign, faction, text))


def stay(log: Log, faction: FactionName) -> None:
    """Order all of a faction's forces to stay that have no orders yet."""
    log.take(lambda campaign: staying(campaign, faction))


def march(log: Log) -> None:
    """Move all forces at once, until enemies meet or the turn ends. One with no orders stays, and is named."""
    warnings: list[str] = []

    def change(campaign: Campaign) -> Campaign:
        if owing := who_owes(campaign.report()):
            warnings.append(f"No orders came from {owing}, so those forces stayed. `undo` takes the march back.")
        return campaign.after({"do": "march"})

    log.take(change, warnings)


def detach(
    log: Log,
    division: ForceName,
    ps: Points,
    name: Annotated[str | None, option("--name", "NAME", "What to call the new force.")] = None,
    saved: Annotated[Path | None, option("--roster", "FILE", "The player's own roster; by default the best.")] = None,
    ps_alone: Annotated[bool, option("--ps-alone", None, "Give it no roster, though its division has one.")] = False,
) -> None:
    """Detach a skirmish force from a division: at the start of a turn, or to fight skirmishers that it has met."""
    log.enter("detach", division=division, ps=ps, name=name, ps_alone=ps_alone, roster=saved and _roster(saved))


def absorb(log: Log, force: ForceName, division: Division = None) -> None:
    """A skirmish force joins the division in its hex."""
    log.enter("absorb", force=force, division=division)


def refill(log: Log, force: ForceName, ps: Points, division: Division = None) -> None:
    """A skirmish force draws PS from the division in its hex."""
    log.enter("refill", force=force, ps=ps, division=division)


def roster(
    log: Log,
    force: ForceName,
    saved: Annotated[Path, typer.Argument(metavar="ROSTER", help="An army file with one force, or a saved roster.")],
) -> None:
    """Put a player's own roster in place of the refitted one. It is checked."""
    log.enter("roster", force=force, roster=_roster(saved))


def ps_alone(
    log: Log,
    force: ForceName,
    least_ps: Annotated[int | None, option("--least-ps", "N", "The PS of its smallest roster, by its card.")] = None,
) -> None:
    """Run a force by PS alone from now on, or say below how many PS such a force collapses."""
    log.enter("ps-alone", force=force, least_ps=least_ps)


def withdraw(log: Log, force: ForceName) -> None:
    """A force on one of its own start hexes leaves the campaign, with no loss."""
    log.enter("withdraw", force=force)


def secret(
    log: Log,
    faction: FactionName,
    failed: Annotated[bool, option("--not-done", None, "Rule that it is not done.")] = False,
) -> None:
    """Rule that a secret task is done, whatever the map says."""
    log.enter("secret", faction=faction, done=not failed)


def note(
    log: Log,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The note, between quotes.")],
    to: Annotated[str | None, option("--to", "FACTION", "Put it in this player's report.")] = None,
) -> None:
    """Keep a note in the log, or pass a message to one player."""
    log.enter("note", text=text, to=to)


def end(log: Log) -> None:
    """End the campaign."""
    log.enter("end")


def undo(
    log: Log,
    entry: Annotated[int | None, typer.Argument(metavar="ENTRY", help="Its number; by default the last.")] = None,
    with_later: Annotated[bool, option("--with-later", None, "Undo all later entries too.")] = False,
) -> None:
    """Strike out an entry. It stays in the file, and undoing the undo brings it back."""
    log.take(lambda campaign: campaign.undo(entry, with_later))


def _roster(path: Path) -> Roster:
    return saved_roster(read_bytes(path), str(path))
