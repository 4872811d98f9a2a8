"""`planner oim`: the best split, rosters, the army checker, losses and the score."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from rules.errors import InputError, within
from ui.cli.oim import score
from ui.cli.oim.campaign import reading
from ui.cli.oim.campaign.options import opened_setup, write_drawing
from ui.cli.oim.options import (
    Exports,
    FactionOption,
    ListsFile,
    MiniaturesFile,
    Preset,
    Priority,
    SaveFile,
    laid_over,
    with_orders,
)
from ui.cli.options import option
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile, print_json, say
from ui.cli.waiting import TimeLimit, waited

app = typer.Typer(help="Ogniem i Mieczem: the Moldavian campaign, and rosters.", no_args_is_help=True)


@app.command()
def split(
    file: Annotated[Path | None, typer.Argument(help="Your tasks and enemy plans; `example` prints one.")] = None,
    faction: FactionOption = None,
    ps: Annotated[int | None, option("--ps", "N", "The army's PS; by default 60.")] = None,
    cautious: Annotated[bool, option("--cautious", None, "Do best against the worst enemy plan.")] = False,
    fix: Annotated[list[str] | None, option("--fix", "TASK=FORCE", "Such as 'Iasi=division 20-30'.")] = None,
    forbid: Annotated[list[str] | None, option("--forbid", "TASK=FORCE", "Such as 'secret=division'.")] = None,
    own: Annotated[list[str] | None, option("--own", "TASK=FORCE", "Your own split, to score beside the best.")] = None,
    skill: Annotated[int | None, option("--skill", "N", "Your edge at the table, from -3 to 3.")] = None,
    area: Annotated[
        Path | None, option("--map", "FILE", "A campaign's set-up, or `sample`: distances, routes.")
    ] = None,
    hexes: Annotated[list[str] | None, option("--hex", "TASK=HEX", "Where a task lies, such as patrol=3,4.")] = None,
    routes_svg: Annotated[Path | None, option("--routes-svg", "FILE", "Draw the routes on the map.")] = None,
    lists: ListsFile = None,
    miniatures: MiniaturesFile = None,
    preset: Preset = None,
    priority: Priority = None,
    brief: Annotated[bool, option("--brief", None, "Leave out the runners-up and other assumptions.")] = False,
    time_limit: TimeLimit = None,
    save: SaveFile = None,
    export: Exports = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """The best split of your PS into divisions and skirmish forces; with a faction, their rosters too."""
    from planner import oim
    from ui.cli.oim import output as output
    from ui.draw.oim.charts import draw_split
    from ui.words.oim.rosters import sheets_of
    from ui.words.oim.splits import balance

    output.require_writable(export, save)
    if (hexes or routes_svg) and not area:
        raise InputError("--hex and --routes-svg go with --map FILE")
    setup = opened_setup(area) if area else None
    ps = setup.ps if setup and ps is None and not file else ps
    given: dict[str, Any] = {"faction": faction, "ps": ps, "skill": skill, "cautious": cautious or None}
    outlook = laid_over(oim.read_outlook(file) if file else oim.Outlook(), lists, miniatures, preset, priority, **given)
    outlook = with_orders(outlook, fix=fix, forbid=forbid, own=own, hex=hexes)
    if (save or export) and not (outlook.faction or outlook.lists):
        raise InputError("there are no rosters to save without --faction or --lists")
    if setup:  # the campaign is slow to load, and only a map needs it
        from planner.oim import campaign
        from ui.draw.oim.campaign_plans import draw_plan

        outlook = campaign.with_distances(outlook, setup)
    answer = waited(lambda progress: oim.split(outlook, brief=brief, time_limit_s=time_limit, progress=progress))
    answer = campaign.with_routes(answer, outlook, setup) if setup else answer
    if routes_svg and setup and outlook.faction:
        write_drawing(routes_svg, draw_plan(setup, outlook.faction, answer))
    if svg:
        write_drawing(svg, draw_split(answer))
    if answer.found:
        output.save_army(answer, save)
        output.export(sheets_of(answer), export)
    if as_json:
        print_json(answer.as_json())
    else:
        say(answer.summary, bold=True)
        say(balance(answer.fielded, answer.reserve, answer.unused) if answer.found else " ".join(answer.why_not))
        if answer.found:
            output.say_sheets(sheets_of(answer))
            output.say_reasons(answer)
    raise typer.Exit(0 if answer.found else NO_ANSWER)


@app.command()
def roster(
    faction: FactionOption = None,
    ps: Annotated[int | None, option("--ps", "N", "The force's PS.")] = None,
    kind: Annotated[str | None, option("--kind", "KIND", "skirmish or division; by default either.")] = None,
    list_name: Annotated[str | None, option("--list", "NAME", "One list; by default the best.")] = None,
    take: Annotated[list[str] | None, option("--with", "NAME", "A unit, entry or regiment that you want.")] = None,
    avoid: Annotated[list[str] | None, option("--without", "NAME", "One that you do not want.")] = None,
    refit: Annotated[
        Path | None, option("--refit", "ARMY", "Refit a force of this army, to --ps or by --lost.")
    ] = None,
    force: Annotated[str | None, option("--force", "NAME", "The force to refit, if the army has several.")] = None,
    lost: Annotated[int | None, option("--lost", "N", "The PS that the force to refit has lost.")] = None,
    lists: ListsFile = None,
    miniatures: MiniaturesFile = None,
    preset: Preset = None,
    priority: Priority = None,
    time_limit: TimeLimit = None,
    save: SaveFile = None,
    export: Exports = None,
    as_json: JsonFlag = False,
) -> None:
    """The best roster for a game at any PS, or a refit after losses."""
    from planner import oim
    from ui.cli.oim import output as output
    from ui.words.oim.rosters import sheets_of

    output.require_writable(export, save)
    army = laid_over(
        oim.read_army(refit) if refit else oim.Army(), lists, miniatures, preset, priority, faction=faction
    )
    if refit and (kind or list_name or take or avoid):
        raise InputError("a refit keeps the force's list and changes little, so it takes no --kind, --list or --with")
    if refit:
        answer = oim.refit_force(army, force, ps=ps, lost=lost)
    elif force or lost is not None:
        raise InputError("--force and --lost go with --refit ARMY")
    elif ps is None:
        raise InputError("--ps is missing; give the force's PS, as in --ps 11")
    else:
        wishes: dict[str, Any] = {"kind": kind, "list_name": list_name, "take": take or (), "avoid": avoid or ()}
        job = partial(oim.best_roster, oim.kit_of(army), ps, time_limit_s=time_limit, **wishes)
        answer = waited(lambda progress: job(progress=progress))
    if answer.found:
        output.save_army(answer, save)
        output.export(sheets_of(answer), export)
    if as_json:
        print_json(answer.as_json())
    else:
        say(answer.summary, bold=True)
        for line in answer.why_not or answer.changes or ["Nothing changes."] if refit and answer.found else []:
            say(line)
        output.say_sheets(sheets_of(answer))
    raise typer.Exit(0 if answer.found else NO_ANSWER)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="ARMY", help="An army file, or a saved answer with rosters.")],
    faction: FactionOption = None,
    ps: Annotated[int | None, option("--ps", "N", "The army's PS, in place of the file's.")] = None,
    lists: ListsFile = None,
    miniatures: MiniaturesFile = None,
    export: Exports = None,
    as_json: JsonFlag = False,
) -> None:
    """Whether your own army is legal at today's prices."""
    from planner import oim
    from ui.cli.oim import output as output
    from ui.words.oim.rosters import sheets_of
    from ui.words.oim.splits import balance

    output.require_writable(export)
    army = laid_over(oim.read_army(file), lists, miniatures, faction=faction, ps=ps)
    with within(str(file)):
        verdict = oim.check(army)
    output.export(sheets_of(verdict), export)
    if as_json:
        print_json(verdict.as_json())
    else:
        say(verdict.summary, bold=True)
        for problem in verdict.problems:
            say(f"{problem.level.capitalize()}: {problem.message}.", hang=2)
        say(balance(verdict.fielded, verdict.reserve, verdict.unused))
        output.say_sheets(sheets_of(verdict))
    raise typer.Exit(0 if verdict.legal else NO_ANSWER)


@app.command("lists")
def show_lists(faction: FactionOption = None, lists: ListsFile = None, as_json: JsonFlag = False) -> None:
    """Print lists as CSV, which you can save, change in a spreadsheet and use with --lists."""
    from planner import oim
    from planner.files import stored_data
    from planner.oim.list_sheet import lists_to_csv

    holdings = laid_over(oim.Holdings(), lists, None, faction=faction)
    shown = tuple(card.list for card in oim.kit_of(holdings).cards)
    if as_json:
        print_json(stored_data(holdings.model_copy(update={"lists": shown})))
    else:
        typer.echo(lists_to_csv(shown).encode(), nl=False)


@app.command()
def example(as_json: JsonFlag = False) -> None:
    """Print the usual split file with all its assumptions, which you can save, change and give to split."""
    from planner.files import to_yaml
    from planner.oim import Outlook
    from planner.oim.library import outlook_data

    if as_json:
        print_json(outlook_data(Outlook()))
    else:
        typer.echo(to_yaml(outlook_data(Outlook())), nl=False)


app.command()(score.losses)
app.command()(score.score)
app.add_typer(reading.app, name="campaign")
