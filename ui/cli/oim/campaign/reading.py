"""`planner oim campaign`: the umpire's commands."""

from pathlib import Path
from typing import Annotated

import typer

from rules.errors import InputError
from ui.cli.oim.campaign import orders as orders
from ui.cli.oim.campaign.options import (
    AtEntry,
    FactionName,
    File,
    Readable,
    opened,
    opened_setup,
    say_what_waits,
    write_drawing,
)
from ui.cli.options import option
from ui.cli.output import JsonFlag, SvgFile, print_json, say, say_section, table

_SETTING_UP, _TURN, _CONTACTS, _FORCES, _READING, _LOG = (
    "Setting up",
    "A turn",
    "Contacts",
    "Forces",
    "Reading",
    "The log",
)

app = typer.Typer(help="Umpire the campaign: hidden moves, contacts, reports and the score.", no_args_is_help=True)


@app.command(rich_help_panel=_SETTING_UP)
def new(
    file: File,
    setup: Annotated[Path | None, option("--setup", "FILE", "Your map and players; `setup sample` prints one.")] = None,
    sample: Annotated[bool, option("--sample", None, "Copy the sample campaign, with its log.")] = False,
    name: Annotated[str | None, option("--name", "NAME", "The campaign's name.")] = None,
    seed: Annotated[int | None, option("--seed", "N", "Fixes the die; by default a random one.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Start a campaign file: from your set-up, or on the sample map with no secret tasks."""
    from planner.files import validate
    from planner.oim.campaign import Campaign, Setup, create_campaign, sample_campaign
    from planner.oim.campaign.campaigns import usual_setup

    given = {key: value for key, value in {"name": name, "seed": seed}.items() if value is not None}
    if sample and (setup or given):
        raise InputError("--sample copies the sample as it is, so it takes no --setup, --name or --seed")
    if sample:
        campaign = sample_campaign()
    else:
        campaign = Campaign.start(validate(dict(opened_setup(setup) if setup else usual_setup()) | given, Setup))
    create_campaign(file, campaign)
    if as_json:
        print_json(campaign.report().as_json() | {"revision": campaign.revision})
    else:
        say(f"{file} holds the campaign, with every player's secrets.")
        say_what_waits(campaign.report())


@app.command("setup", rich_help_panel=_SETTING_UP)
def show_setup(
    file: Readable,
    faction: Annotated[str | None, option("--for", "FACTION", "A player's copy to plan on, with no secrets.")] = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """Print a campaign's set-up, to edit for `new --setup`, or to give to a player for `split --map`."""
    from planner.oim.campaign.file_format import setup_data, setup_text
    from rules.oim.tables import faction_named
    from ui.draw.oim.campaign_plans import draw_setup

    setup = opened_setup(file)
    setup = setup.known_to(faction_named(faction)) if faction else setup.model_copy(update={"seed": None})
    write_drawing(svg, draw_setup(setup))
    if as_json:
        print_json(setup_data(setup))
    else:
        typer.echo(setup_text(setup).encode(), nl=False)


for _panel, _commands in {
    _SETTING_UP: [orders.form],
    _TURN: [orders.route, orders.routes, orders.march],
    _CONTACTS: [orders.result, orders.retreat, orders.decline],
    _FORCES: [orders.detach, orders.absorb, orders.refill, orders.withdraw, orders.roster],
    _LOG: [orders.undo, orders.note, orders.secret, orders.end],
}.items():
    for _command in _commands:  # type: ignore[attr-defined]
        app.command(rich_help_panel=_panel)(_command)


@app.command(rich_help_panel=_READING)
def status(file: Readable, at: AtEntry = None, as_json: JsonFlag = False, svg: SvgFile = None) -> None:
    """The umpire's view: who must decide what, and where every force is."""
    from ui.draw.oim.campaign import draw_sheet
    from ui.words.oim.campaign import accounts_section, forces_section

    campaign = opened(file, at)
    whole = campaign.report()
    write_drawing(svg, draw_sheet(whole))
    if as_json:
        print_json(whole.as_json() | {"revision": campaign.revision})
        return
    say_what_waits(whole)
    if whole.forces:
        say_section(forces_section(whole))
    say_section(accounts_section(whole))


@app.command(rich_help_panel=_READING)
def report(
    file: Readable,
    faction: FactionName,
    full: Annotated[bool, option("--full", None, "All turns so far, and whole rosters.")] = False,
    at: AtEntry = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
    png: Annotated[Path | None, option("--png", "FILE", "Draw his map as a picture for a message.")] = None,
) -> None:
    """One player's report, to paste into a message. It holds only what he may know."""
    from ui.draw.oim.campaign import draw_sheet, to_png
    from ui.words.oim.campaign import message

    known = opened(file, at).report(faction)
    write_drawing(svg, draw_sheet(known))
    if png:
        write_drawing(png, to_png(draw_sheet(known)))
    if as_json:
        print_json(known.as_json())
    else:
        typer.echo(message(known, full), nl=False)


@app.command(rich_help_panel=_READING)
def score(file: Readable, at: AtEntry = None, as_json: JsonFlag = False) -> None:
    """The score as it stands, each PK with its reason. It gives away secrets, so it is for the umpire."""
    from ui.words.oim.campaign import score_section

    whole = opened(file, at).report()
    if as_json:
        data = whole.as_json()
        by_faction = {key: {each["faction"]: each[key] for each in data["standings"]} for key in ("pk", "awards", "ps")}
        print_json(by_faction | {"towns": data["towns"], "over": whole.over})
    else:
        say(whole.summary, bold=True)
        say_section(score_section(whole))


@app.command(rich_help_panel=_LOG)
def log(
    file: Readable,
    turn: Annotated[int | None, option("--turn", "N", "One turn only.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Each entry with its number, and what came of it."""
    from planner.oim.campaign.history import history

    logged = [entry for entry in history(opened(file)) if turn in (None, entry.turn)]
    if as_json:
        print_json({"entries": [entry.model_dump(mode="json") for entry in logged]})
        return
    rows = [
        ("", "", line) if index else (str(entry.number), str(entry.turn), ("(undone) " if entry.undone else "") + line)
        for entry in logged
        for index, line in enumerate(entry.lines)
    ]
    table(("Entry", "Turn", "What happened"), rows)
