"""The `planner oim campaign` commands that write to the log."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from planner.files import MOST_TEXT_BYTES, decode, read_bytes
from planner.oim import Holdings
from planner.oim.campaign import Campaign
from planner.oim.campaign.forming import saved_army, saved_roster, typed_army
from planner.oim.campaign.routes import route_towards, routes_in
from planner.oim.library import with_lists_read
from rules.errors import InputError
from rules.oim.armies.rosters import Roster
from ui.cli.oim.campaign.options import ContactHex, FactionName, ForceName, Log
from ui.cli.oim.options import KitOptions, ListsFile, pairs
from ui.cli.options import option

Division = Annotated[str | None, option("--division", "FORCE", "Which division, if the hex has several.")]
Points = Annotated[int, option("--ps", "N", "How many PS.")]
Starts = Annotated[list[str] | None, option("--at", "FORCE=HEX", "A start hex; by default the nearest its task.")]
Lost = Annotated[list[str], option("--lost", "FACTION=N", "Cohesion lost in a skirmish, or a division's loss points.")]


def form(
    log: Log,
    faction: FactionName,
    forces: Annotated[
        list[str] | None, typer.Argument(metavar="[FORCE]...", help="Such as 'Main body: division 32 at 4,1'.")
    ] = None,
    saved: Annotated[Path | None, option("--from", "FILE", "A saved split or an army file.")] = None,
    at: Starts = None,
    lists: ListsFile = None,
) -> None:
    """Place a faction's forces: a saved split, an army file, or sizes for which the best rosters are found."""
    if bool(forces) == bool(saved):
        raise InputError("give either forces, such as 'Main body: division 32', or --from FILE")
    holdings = KitOptions(lists).laid_over(Holdings(), faction=faction)
    chosen = dict(pairs("--at", at, "'Main body=4,1'"))

    def place(campaign: Campaign) -> Campaign:
        if saved:
            army, starts = saved_army(read_bytes(saved), str(saved), holdings)
            return campaign.form(faction, with_lists_read(army, saved.parent), starts | chosen)
        army, starts = typed_army(holdings, forces or ())
        return campaign.form(faction, army, starts | chosen)

    log.take(place)


def route(
    log: Log,
    force: ForceName,
    hexes: Annotated[
        list[str] | None, typer.Argument(metavar="[HEX]...", help="Such as 4,2 4,3 Iasi; `off` leaves the map.")
    ] = None,
    towards: Annotated[str | None, option("--towards", "HEX", "As far as it can go along a shortest way.")] = None,
) -> None:
    """Give a force its route for the rest of this turn. With no hexes it stays."""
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


def march(log: Log) -> None:
    """Move all forces at once, until enemies meet or the turn ends."""
    log.enter("march")


def detach(
    log: Log,
    division: ForceName,
    ps: Points,
    name: Annotated[str | None, option("--name", "NAME", "What to call the new force.")] = None,
    saved: Annotated[Path | None, option("--roster", "FILE", "The player's own roster; by default the best.")] = None,
) -> None:
    """Detach a skirmish force from a division: at the start of a turn, or to fight skirmishers that it has met."""
    log.enter("detach", division=division, ps=ps, name=name, roster=saved and _roster(saved))


def decline(log: Log, hex: ContactHex) -> None:
    """The division that has met skirmishers detaches nobody, and they see its roster."""
    log.enter("decline", hex=hex)


def result(
    log: Log,
    hex: ContactHex,
    lost: Lost,
    winner: Annotated[str | None, option("--winner", "FACTION", "Who won.")] = None,
    victory: Annotated[str | None, option("--victory", "KIND", "tactical, strategic or historic.")] = None,
    draw: Annotated[bool, option("--draw", None, "Nobody won.")] = False,
    cohesion: Annotated[
        list[str] | None, option("--cohesion", "FACTION=N", "A skirmish force's full cohesion, if not its roster's.")
    ] = None,
) -> None:
    """Report a battle. Losses are taken, and rosters are refitted."""
    if draw == bool(winner or victory):
        raise InputError("give either --winner with --victory, or --draw")
    points = {"lost": _by_faction("--lost", lost), "cohesion": _by_faction("--cohesion", cohesion)}
    log.enter("result", hex=hex, winner=winner, victory=victory, **points)


def retreat(
    log: Log, hex: ContactHex, to: Annotated[str, option("--to", "HEX", "Where it goes; `off` is off the map.")]
) -> None:
    """Move the loser of a battle, or the skirmishers who must make way for a division."""
    log.enter("retreat", hex=hex, to=to)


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
    text: Annotated[str, typer.Argument(metavar="TEXT")],
    to: Annotated[str | None, option("--to", "FACTION", "Put it in this player's report.")] = None,
) -> None:
    """Keep a note in the log, or pass a message to one player."""
    log.enter("note", text=text, to=to)


def end(log: Log) -> None:
    """End the campaign."""
    log.enter("end")


def undo(
    log: Log,
    entry: Annotated[int | None, typer.Argument(metavar="[ENTRY]", help="Its number; by default the last.")] = None,
    with_later: Annotated[bool, option("--with-later", None, "Undo all later entries too.")] = False,
) -> None:
    """Strike out an entry. It stays in the file, and undoing the undo brings it back."""
    log.take(lambda campaign: campaign.undo(entry, with_later))


def _by_faction(name: str, texts: list[str] | None) -> dict[str, str]:
    given = list(pairs(name, texts, "crown=17,ottomans=4"))
    if len(dict(given)) < len(given):
        raise InputError(f"{name}: a faction is given twice")
    return dict(given)


def _roster(path: Path) -> Roster:
    return saved_roster(read_bytes(path), str(path))
