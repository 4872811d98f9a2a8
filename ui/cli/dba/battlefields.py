"""`planner dba`: battlefields, the verdict on a player's own, and his terrain box."""

from pathlib import Path
from typing import Annotated, Any

import typer

from planner import dba
from planner.dba import read_battle
from planner.files import validate
from rules.dba.other_edition import differences, in_edition
from ui.cli.dba.options import BattleFile, EditionName, Outputs
from ui.cli.options import JsonFlag, given, option
from ui.cli.output import emit, show, write
from ui.cli.waiting import waited
from ui.words.dba.battlefields import Tape, battlefield_document, box_document, check_document

Topography = Annotated[
    str | None,
    option("--topography", "NAME", "arable (the default), forest, hilly, steppe, dry, tropical or littoral."),
]
Size = Annotated[str | None, option("--size", "LENGTH", "The board's side: 15 BW by default, or such as 80cm or 30in.")]
Figures = Annotated[str | None, option("--scale", "FIGURES", "15mm (40 mm bases; the default) or 25mm (60 mm bases).")]
Keep = Annotated[Path | None, option("--keep", "FILE", "Keep this battle file's features, and roll the rest.")]


def battlefield(
    *,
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
    place_all: Annotated[bool, option("--place-all", None, "No dice and no discards: we choose the quarters.")] = False,
    box: Annotated[Path | None, option("--box", "FILE", "Use only the pieces in your terrain box.")] = None,
    keep: Keep = None,
    size: Size = None,
    scale: Figures = None,
    outputs: Outputs,
    out: BattleFile = None,
) -> None:
    """A legal battlefield, with its rolls and a set-up sheet. With --count, files are numbered."""
    unit = outputs.length_unit()
    table = given(topography=topography, edition=edition, size=size, scale=scale)
    laying = given(seed=seed, wish=wish, features=features, dice=dice, place_all=place_all)
    request = validate(_kept(keep) | table | laying | {"box": dba.read_box(box) if box else None}, dba.Request)
    try:
        battles = waited(lambda progress: dba.battlefields(request, count, progress))
    except dba.NoBattlefieldError as refusal:
        outputs.refuse(refusal)
    write(*outputs.files(battles, out))
    for number, battle in enumerate(battles):
        if number and not outputs.as_json:
            typer.echo()
        document = battlefield_document(battle, dba.check(battle), Tape(unit, battle.scale))
        show(dba.battle_data(battle), document, outputs.as_json)
    if len(battles) < count:
        typer.echo(f"Stopped after {len(battles)} of {count} tables.", err=True)


def check(
    *,
    file: Annotated[Path, typer.Argument(metavar="BATTLE", help="A battle file, in YAML or JSON.")],
    edition: Annotated[
        str | None, option("--edition", "EDITION", "Judge it under 3.0 or 2.2, and say what differs.")
    ] = None,
    outputs: Outputs,
) -> None:
    """Every fault of a table and its armies, with its measurement."""
    outputs.length_unit()  # a slip in it is refused even if nothing is drawn
    written = dba.read_battle(file, dba.own_armies())
    battle = in_edition(written, validate({"edition": edition or written.edition}, dba.Battle).edition)
    verdict = dba.check(battle)
    changes = differences(written, battle) if battle is not written else []
    more = {"differences": changes} if changes else {}
    emit(verdict, check_document(battle, verdict, changes), outputs.as_json, *outputs.files([battle]), **more)


def box(
    file: Annotated[Path, typer.Argument(metavar="BOX", help="A file that lists the pieces you own.")],
    edition: EditionName = None,
    size: Size = None,
    scale: Figures = None,
    as_json: JsonFlag = False,
) -> None:
    """Which of your terrain pieces are legal, and the topographies that they can make."""
    request = validate({"edition": edition, "size": size, "scale": scale, "box": dba.read_box(file)}, dba.Request)
    report = dba.check_box(request)
    emit(report, box_document(report), as_json)


def _kept(file: Path | None) -> dict[str, Any]:
    """A battle file's features, and its table as the default."""
    if not file:
        return {}
    battle = read_battle(file)
    return {key: getattr(battle, key) for key in ("edition", "topography", "size", "scale")} | {"keep": battle.features}
