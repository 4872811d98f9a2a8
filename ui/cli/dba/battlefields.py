"""`planner dba`: battlefields, the verdict on a player's own, and his terrain box."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ui.cli.dba import armies
from ui.cli.dba.options import EditionName, OutFile, PdfFile, UnitName, draw, print_sections, refuse, save
from ui.cli.options import option
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile, print_json, say, table

if TYPE_CHECKING:
    from planner.dba import Battle
    from rules.dba.editions import LengthUnit

app = typer.Typer(help="De Bellis Antiquitatis: the table, the armies and the odds.", no_args_is_help=True)


Topography = Annotated[
    str | None,
    option("--topography", "NAME", "arable (the default), forest, hilly, steppe, dry, tropical or littoral."),
]
Size = Annotated[str | None, option("--size", "LENGTH", "The board's side: 15 BW by default, or such as 80cm or 30in.")]
Figures = Annotated[str | None, option("--scale", "FIGURES", "15mm (40 mm bases; the default) or 25mm (60 mm bases).")]


@app.command()
def battlefield(
    topography: Topography = None,
    edition: EditionName = None,
    seed: Annotated[int | None, option("--seed", "N", "The same seed gives the same battlefield.")] = None,
    count: Annotated[int, option("--count", "N", "Make this many tables, all different.")] = 1,
    features: Annotated[
        str | None,
        option("--features", "LIST", "Such as 'bua, 2 woods, road'. End with '...' to have the rest chosen."),
    ] = None,
    dice: Annotated[
        str | None, option("--dice", "ROLLS", "Your rolls in the order of placing: '3 1 6:2' (a 6, picking quarter 2).")
    ] = None,
    wish: Annotated[str | None, option("--wish", "WISH", "Lay the whole table to be fair, open or dense.")] = None,
    place_all: Annotated[
        bool, typer.Option("--place-all", help="No dice and no discards: we choose the quarters.")
    ] = False,
    box: Annotated[Path | None, option("--box", "FILE", "Use only the pieces in your terrain box.")] = None,
    keep: Annotated[
        Path | None, option("--keep", "FILE", "Keep this battle file's features, and roll the rest.")
    ] = None,
    size: Size = None,
    scale: Figures = None,
    unit: UnitName = "cm",
    as_json: JsonFlag = False,
    out: OutFile = None,
    svg: SvgFile = None,
    pdf: PdfFile = None,
) -> None:
    """A legal battlefield, with its rolls and a set-up sheet. With --count, files are numbered."""
    from planner import dba
    from planner.files import validate
    from rules.dba.editions import read_unit
    from ui.cli.waiting import waited

    tape_unit = read_unit(unit)
    asked: dict[str, Any] = {
        "topography": topography,
        "edition": edition,
        "size": size,
        "scale": scale,
        "seed": seed,
        "wish": wish,
    }
    asked |= {"features": features, "dice": dice, "place_all": place_all}
    given = {key: value for key, value in asked.items() if value is not None}
    request = validate(_kept(keep) | given | {"box": box and dba.read_box(box)}, dba.Request)
    try:
        battles = waited(lambda progress: dba.battlefields(request, count, progress))
    except dba.NoBattlefieldError as refusal:
        refuse("There is no such battlefield.", refusal.reasons, as_json)
        raise typer.Exit(NO_ANSWER) from None
    save([dba.battle_data(battle) for battle in battles], out)
    draw(battles, tape_unit, svg, pdf)
    for index, battle in enumerate(battles):
        if as_json:
            print_json(dba.battle_data(battle))
        else:
            _tell(battle, tape_unit, first=not index)
    if len(battles) < count:
        typer.echo(f"Stopped after {len(battles)} of {count} tables.", err=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="BATTLE", help="A battle file, in YAML or JSON.")],
    edition: Annotated[
        str | None, option("--edition", "EDITION", "Judge it under 3.0 or 2.2, and say what differs.")
    ] = None,
    unit: UnitName = "cm",
    as_json: JsonFlag = False,
    svg: SvgFile = None,
    pdf: PdfFile = None,
) -> None:
    """Every fault of a table and its armies, with its measurement."""
    from planner import dba
    from planner.files import validate
    from rules.dba.editions import read_unit
    from rules.dba.other_edition import differences, in_edition
    from ui.words.dba.battlefields import edge_section, problem_section, prose

    tape_unit, written = read_unit(unit), dba.read_battle(file, dba.own_armies())
    battle = in_edition(written, validate({"edition": edition or written.edition}, dba.Battle).edition)
    verdict = dba.check(battle)
    changes = differences(written, battle) if battle is not written else []
    draw([battle], tape_unit, svg, pdf)
    if as_json:
        print_json(verdict.model_dump(mode="json") | ({"differences": changes} if changes else {}))
    else:
        say(verdict.summary, bold=True)
        edges = [] if changes or battle.has_armies else [edge_section(battle)]
        print_sections([problem_section(verdict), prose("What differs", changes), *edges])
    raise typer.Exit(0 if verdict.legal else NO_ANSWER)


@app.command("box")
def show_box(
    file: Annotated[Path, typer.Argument(metavar="BOX", help="A file that lists the pieces you own.")],
    edition: EditionName = None,
    size: Size = None,
    scale: Figures = None,
    as_json: JsonFlag = False,
) -> None:
    """Which of your terrain pieces are legal, and the topographies that they can make."""
    from planner import dba
    from planner.files import validate
    from ui.words.dba.box import BOX_COLUMNS, box_rows

    request = validate({"edition": edition, "size": size, "scale": scale, "box": dba.read_box(file)}, dba.Request)
    report = dba.check_box(request)
    if as_json:
        print_json(report.model_dump(mode="json"))
    else:
        say(report.summary, bold=True)
        say()
        table(BOX_COLUMNS, box_rows(report))
    raise typer.Exit(0 if report.legal else NO_ANSWER)


for _command in (armies.army, armies.armies, armies.deploy, armies.odds):
    app.command()(_command)


def _kept(file: Path | None) -> dict[str, Any]:
    """A battle file's features, and its table as the default."""
    from planner.dba import read_battle

    if not file:
        return {}
    battle = read_battle(file)
    return {key: getattr(battle, key) for key in ("edition", "topography", "size", "scale")} | {"keep": battle.features}


def _tell(battle: "Battle", unit: "LengthUnit", first: bool) -> None:
    from planner import dba
    from ui.words.dba.battlefields import Tape, particulars, sections, summary

    verdict, tape = dba.check(battle), Tape(unit, battle.scale)
    if not first:
        say()
    say(summary(battle), bold=True)
    say(f"{verdict.summary} {particulars(battle, tape)}")
    print_sections(sections(battle, verdict, tape))
