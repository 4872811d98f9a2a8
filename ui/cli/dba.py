"""`planner dba`: battlefields, the verdict on a player's own, and his terrain box."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile, print_json, say, table

if TYPE_CHECKING:
    from planner.dba import Battle
    from rules.dba.editions import Unit
    from ui.words.dba import Section

app = typer.Typer(help="De Bellis Antiquitatis: setting up the table.", no_args_is_help=True)


def _text(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


Topography = Annotated[
    str | None, _text("--topography", "NAME", "arable (the default), forest, hilly, steppe, dry, tropical or littoral.")
]
EditionName = Annotated[str | None, _text("--edition", "EDITION", "3.0 (the default) or 2.2.")]
Size = Annotated[str | None, _text("--size", "LENGTH", "The board's side: 15 BW by default, or such as 80cm or 30in.")]
Figures = Annotated[str | None, _text("--scale", "FIGURES", "15mm (40 mm bases; the default) or 25mm (60 mm bases).")]
UnitName = Annotated[str, _text("--unit", "UNIT", "For the set-up sheet: cm (the default), mm, in or bw.")]
PdfFile = Annotated[Path | None, _text("--pdf", "FILE", "Print the drawing and set-up sheet, one table to a page.")]


@app.command()
def battlefield(
    topography: Topography = None,
    edition: EditionName = None,
    seed: Annotated[int | None, _text("--seed", "N", "The same seed gives the same battlefield.")] = None,
    count: Annotated[int, _text("--count", "N", "Make this many tables, all different.")] = 1,
    features: Annotated[
        str | None, _text("--features", "LIST", "Such as 'bua, 2 woods, road'. End with '...' to have the rest chosen.")
    ] = None,
    dice: Annotated[
        str | None, _text("--dice", "ROLLS", "Your rolls in the order of placing: '3 1 6:2' (a 6, picking quarter 2).")
    ] = None,
    wish: Annotated[str | None, _text("--wish", "WISH", "Lay the whole table to be fair, open or dense.")] = None,
    place_all: Annotated[
        bool, typer.Option("--place-all", help="No dice and no discards: we choose the quarters.")
    ] = False,
    box: Annotated[Path | None, _text("--box", "FILE", "Use only the pieces in your terrain box.")] = None,
    keep: Annotated[
        Path | None, _text("--keep", "FILE", "Keep this battle file's features, and roll the rest.")
    ] = None,
    size: Size = None,
    scale: Figures = None,
    unit: UnitName = "cm",
    as_json: JsonFlag = False,
    out: Annotated[Path | None, _text("--out", "FILE", "Save the battle file, as YAML or (.json) as JSON.")] = None,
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
        _refuse(refusal.reasons, as_json)
        raise typer.Exit(NO_ANSWER) from None
    _save(battles, out)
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
        str | None, _text("--edition", "EDITION", "Judge it under 3.0 or 2.2, and say what differs.")
    ] = None,
    unit: UnitName = "cm",
    as_json: JsonFlag = False,
    svg: SvgFile = None,
    pdf: PdfFile = None,
) -> None:
    """Every fault of a table, with its measurement."""
    from planner import dba
    from planner.files import validate
    from rules.dba.editions import read_unit
    from rules.dba.other_edition import differences, in_edition
    from ui.words.dba import edge_section, problem_section, prose

    tape_unit, written = read_unit(unit), dba.read_battle(file)
    battle = in_edition(written, validate({"edition": edition or written.edition}, dba.Battle).edition)
    verdict = dba.check(battle)
    changes = differences(written, battle) if battle is not written else []
    draw([battle], tape_unit, svg, pdf)
    if as_json:
        print_json(verdict.model_dump(mode="json") | ({"differences": changes} if changes else {}))
    else:
        say(verdict.summary, bold=True)
        print_sections([problem_section(verdict), prose("What differs", changes) if changes else edge_section(battle)])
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
    from ui.words.dba_box import BOX_COLUMNS, box_rows, box_summary

    request = validate({"edition": edition, "size": size, "scale": scale, "box": dba.read_box(file)}, dba.Request)
    report = dba.check_box(request)
    if as_json:
        print_json(report.model_dump(mode="json"))
    else:
        say(box_summary(report), bold=True)
        say()
        table(BOX_COLUMNS, box_rows(report))
    raise typer.Exit(0 if report.legal else NO_ANSWER)


def draw(battles: Sequence["Battle"], unit: "Unit", svg: Path | None, pdf: Path | None) -> None:
    if svg or pdf:
        from planner.files import write_bytes, write_text
        from ui.draw.dba.sheet import draw_sheet, to_pdf

        pages = [draw_sheet(battle, unit) for battle in battles]
        for path, page in zip(_numbered(svg, len(pages)), pages, strict=False):
            write_text(path, page)
        if pdf:
            write_bytes(pdf, to_pdf(pages))


def print_sections(sections: Iterable["Section"]) -> None:
    for heading, rows in sections:
        if rows:
            say()
            say(heading, bold=True)
        for lead, title, text in rows:
            start = f"{lead:<3}" * bool(lead)
            say(start + ": ".join(filter(None, (title, text))), indent=2, hang=len(start))


def _kept(file: Path | None) -> dict[str, Any]:
    """A battle file's features, and its table as the default."""
    from planner.dba import read_battle

    if not file:
        return {}
    battle = read_battle(file)
    return {key: getattr(battle, key) for key in ("edition", "topography", "size", "scale")} | {"keep": battle.features}


def _refuse(reasons: Sequence[str], as_json: bool) -> None:
    from ui.words.dba import sentence

    if as_json:
        print_json({"legal": False, "problems": [{"level": "error", "message": reason} for reason in reasons]})
        return
    say("There is no such battlefield.", bold=True)
    for reason in reasons:
        say(sentence(reason), indent=2)


def _save(battles: Sequence["Battle"], out: Path | None) -> None:
    from planner.dba import battle_data
    from planner.files import to_yaml, write_text

    for path, data in zip(_numbered(out, len(battles)), map(battle_data, battles), strict=False):
        write_text(path, json.dumps(data) + "\n" if path.suffix.lower() == ".json" else to_yaml(data))


def _numbered(path: Path | None, count: int) -> list[Path]:
    if path and count > 1:
        return [path.parent / f"{path.stem}-{number}{path.suffix}" for number in range(1, count + 1)]
    return [path] if path else []


def _tell(battle: "Battle", unit: "Unit", first: bool) -> None:
    from planner import dba
    from ui.words.dba import Tape, particulars, sections, summary

    verdict, tape = dba.check(battle), Tape(unit, battle.scale)
    if not first:
        say()
    say(summary(battle), bold=True)
    say(f"{verdict.summary} {particulars(battle, tape)}")
    print_sections(sections(battle, verdict, tape))
