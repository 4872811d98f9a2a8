"""`planner dba`: battlefields, the verdict on a player's own, and his terrain box."""

from pathlib import Path
from typing import Annotated, Any

import typer

from planner import dba
from planner.dba.choices.terrain import with_choice
from planner.dba.terrain.battlefields import require_count
from planner.dba.terrain.wishes import fairness
from planner.files import validate
from rules.dba.editions import read_base_width
from rules.dba.other_edition import differences, in_edition
from rules.errors import InputError, within
from ui.cli.dba.options import BattleFile, EditionName, Outputs, OwnArmies, Trials
from ui.cli.options import JsonFlag, given, option
from ui.cli.output import emit, show, write
from ui.cli.waiting import TimeLimit, waited
from ui.words.dba.battlefields import Tape, battlefield_document, box_document, check_document
from ui.words.dba.choices import terrain_document

Topography = Annotated[
    str | None,
    option("--topography", "NAME", "arable (the default), forest, hilly, steppe, dry, tropical or littoral."),
]
Size = Annotated[str | None, option("--size", "LENGTH", "The board's side: 15 BW by default, or such as 80cm or 30in.")]
Figures = Annotated[str | None, option("--scale", "FIGURES", "15mm (40 mm bases; the default) or 25mm (60 mm bases).")]
BaseWidth = Annotated[str | None, option("--base-width", "LENGTH", "Any other base width, such as 80mm.")]
Keep = Annotated[Path | None, option("--keep", "FILE", "Keep this battle file's features, and roll the rest.")]


def battlefield(
    *,
    topography: Topography = None,
    edition: EditionName = None,
    seed: Annotated[int | None, option("--seed", "N", "Gives the same table again on this computer.")] = None,
    count: Annotated[int, option("--count", "N", "Make this many tables, all different.")] = 1,
    features: Annotated[
        str | None,
        option("--features", "LIST", "Such as 'bua, 2 woods, road'. End with '...' to have the rest chosen."),
    ] = None,
    favour: Annotated[
        str | None,
        option("--favour", "KINDS", "Make these large and central, and the rest small; or 'nothing'."),
    ] = None,
    defender: Annotated[str | None, option("--for", "ARMY", "Choose the best terrain for this defender.")] = None,
    invader: Annotated[str | None, option("--against", "ARMY", "With --for, the invader.")] = None,
    own: OwnArmies = None,
    trials: Trials = None,
    time_limit: TimeLimit = None,
    dice: Annotated[
        str | None, option("--dice", "ROLLS", "Your rolls in the order of placing: '3 1 6:2' (a 6, picking quarter 2).")
    ] = None,
    wish: Annotated[str | None, option("--wish", "WISH", "Lay the whole table to be fair, open or dense.")] = None,
    place_all: Annotated[bool, option("--place-all", None, "No dice and no discards: we choose the quarters.")] = False,
    box: Annotated[Path | None, option("--box", "FILE", "Use only the pieces in your terrain box.")] = None,
    keep: Keep = None,
    size: Size = None,
    scale: Figures = None,
    base_width: BaseWidth = None,
    outputs: Outputs,
    out: BattleFile = None,
) -> None:
    """A legal battlefield, with its rolls and a set-up sheet. With --count, files are numbered.

    With --count and --json, each table is printed on a line of its own.
    """
    unit = outputs.length_unit()
    table = given(topography=topography, edition=edition, size=size, scale=_scale(scale, base_width))
    laying = given(seed=seed, wish=wish, features=features, favour=favour, dice=dice, place_all=place_all)
    request = validate(_kept(keep, own) | table | laying | {"box": dba.read_box(box) if box else None}, dba.Request)
    armies, choice = _armies(request, defender, invader, own), None
    if not armies and (trials is not None or time_limit is not None):
        raise InputError("--trials and --time-limit are for choosing the terrain by play; add --for and --against")
    try:
        if armies:
            require_count(count)
            effort = given(trials=trials, time_limit_s=time_limit)
            choice = waited(lambda progress: dba.choose_terrain(request, *armies, **effort, progress=progress))
        battles = waited(lambda progress: dba.battlefields(choice.request if choice else request, count, progress))
    except dba.NoBattlefieldError as refusal:
        outputs.refuse(refusal)
    if choice and armies:
        battles = [with_choice(battle, choice, *armies) for battle in battles]
    write(*outputs.files(battles, out))
    if choice and not outputs.as_json:
        show({}, terrain_document(choice), as_json=False)
    for number, battle in enumerate(battles):
        if (number or choice) and not outputs.as_json:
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
    own: OwnArmies = None,
    outputs: Outputs,
) -> None:
    """Every fault of a table and its armies, with its measurement, and how fair the table is."""
    outputs.length_unit()  # a slip in it is refused even if nothing is drawn
    written = dba.read_battle(file, dba.own_armies(own))
    battle = in_edition(written, validate({"edition": edition or written.edition}, dba.Battle).edition)
    verdict = dba.check(battle)
    changes = differences(written, battle) if battle is not written else []
    more: dict[str, Any] = {"fairness": fairness(battle).model_dump(mode="json")} | given(differences=changes or None)
    emit(verdict, check_document(battle, verdict, changes), outputs.as_json, *outputs.files([battle]), **more)


def box(
    file: Annotated[Path, typer.Argument(metavar="BOX", help="A file that lists the pieces you own.")],
    edition: EditionName = None,
    size: Size = None,
    scale: Figures = None,
    base_width: BaseWidth = None,
    as_json: JsonFlag = False,
) -> None:
    """Which of your terrain pieces are legal, and the topographies that they can make."""
    table = given(edition=edition, size=size, scale=_scale(scale, base_width))
    report = dba.check_box(validate(table | {"box": dba.read_box(file)}, dba.Request))
    emit(report, box_document(report), as_json)


def _armies(
    request: dba.Request, defender: str | None, invader: str | None, own: Path | None
) -> tuple[dba.Army, dba.Army] | None:
    if defender is None and invader is None:
        return None
    if defender is None or invader is None:
        raise InputError("--for and --against go together: name the defender with one, and the invader with the other")
    collection = dba.own_armies(own)
    with within("--for"):
        first = dba.find_army(defender, request.edition, own=collection)
    with within("--against"):
        return first, dba.find_army(invader, request.edition, own=collection)


def _scale(figures: str | None, base_width: str | None) -> str | None:
    if base_width is None:
        return figures
    if figures is not None:
        raise InputError("--scale and --base-width both give the width of a base; give only one of them")
    with within("--base-width"):
        return read_base_width(base_width)


def _kept(file: Path | None, own: Path | None) -> dict[str, Any]:
    """A battle file's features, and its table as the default."""
    if not file:
        return {}
    battle = dba.read_battle(file, dba.own_armies(own))
    return {key: getattr(battle, key) for key in ("edition", "topography", "size", "scale")} | {"keep": battle.features}
