"""`planner dba`: armies, their deployment, and the odds of a fight."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rules.errors import InputError, within
from rules.names import choose, quote
from ui.cli.dba.options import EditionName, OutFile, PdfFile, UnitName, draw, print_sections, refuse, save
from ui.cli.options import option
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile, print_json, say, table
from ui.cli.waiting import TimeLimit, waited

if TYPE_CHECKING:
    from planner.dba import Battle
    from rules.dba.editions import LengthUnit

_ARMY = "A typed list, a file, or the name of a sample or of one of your own."
_ALLY = "An allied army, which sends 3 elements. Give two, and each sends 2."
_WISHES = "Such as 'knights on the left, general in reserve, no landing'."
_FIGHTER = "A type, then any of: general, rear, flank, psiloi, uphill, charging, 2 overlaps, a going, camp, fort."
OwnArmies = Annotated[Path | None, option("--armies", "PATH", "Your armies: a CSV or a folder. Or PLANNER_ARMIES.")]


def army(
    source: Annotated[str, typer.Argument(metavar="ARMY", help=_ARMY)],
    edition: EditionName = None,
    ally: Annotated[list[str] | None, option("--ally", "ARMY", _ALLY)] = None,
    own: OwnArmies = None,
    as_json: JsonFlag = False,
    out: Annotated[Path | None, option("--out", "FILE", "Save the army file, as YAML or (.json) as JSON.")] = None,
) -> None:
    """How we read an army list, and whether it makes twelve."""
    from planner.dba.armies.library import army_data, find_army, own_armies
    from planner.dba.armies.report import report_on
    from ui.words.dba.armies import army_sections

    found = find_army(source, edition, allies=ally or (), own=own_armies(own))
    report = report_on(found)
    save([army_data(found)], out)
    if as_json:
        print_json(report.model_dump(mode="json"))
    else:
        say(report.summary, bold=True)
        print_sections(army_sections(report))
    raise typer.Exit(0 if report.legal else NO_ANSWER)


def armies(edition: EditionName = None, own: OwnArmies = None, as_json: JsonFlag = False) -> None:
    """The armies that can be named: your own, and our samples."""
    from planner.dba.armies.library import own_armies, samples
    from planner.dba.armies.report import listing

    rows = listing([*own_armies(own), *samples()], edition)
    if as_json:
        print_json({"armies": [row.model_dump(mode="json") for row in rows]})
        return
    cells = [
        (
            row.name,
            "sample" if row.sample else "yours",
            row.topography or "",
            str(row.aggression) * (row.aggression is not None),
            row.problem or row.list,
        )
        for row in rows
    ]
    table(("Army", "Whose", "Home", "Aggression", "List"), cells)
    say()
    say("We composed the samples, in pairs of opponents. They are not the official lists.")


def deploy(
    file: Annotated[Path, typer.Argument(metavar="BATTLE", help="A battle file. Whatever it has deployed is kept.")],
    defender: Annotated[str | None, option("--defender", "ARMY", _ARMY)] = None,
    invader: Annotated[str | None, option("--invader", "ARMY", _ARMY)] = None,
    defender_ally: Annotated[list[str] | None, option("--defender-ally", "ARMY", _ALLY)] = None,
    invader_ally: Annotated[list[str] | None, option("--invader-ally", "ARMY", _ALLY)] = None,
    defender_wish: Annotated[list[str] | None, option("--defender-wish", "WISHES", _WISHES)] = None,
    invader_wish: Annotated[list[str] | None, option("--invader-wish", "WISHES", _WISHES)] = None,
    weights: Annotated[
        str | None, option("--weights", "WEIGHTS", "For both sides, such as 'combat=2, reserve=0'.")
    ] = None,
    edge: Annotated[str | None, option("--edge", "EDGE", "The invader's base edge, if it is settled.")] = None,
    afresh: Annotated[
        str | None, option("--afresh", "SIDE", "Clear the file's defender, invader or both first.")
    ] = None,
    own: OwnArmies = None,
    time_limit: TimeLimit = None,
    unit: UnitName = "cm",
    as_json: JsonFlag = False,
    out: OutFile = None,
    svg: SvgFile = None,
    pdf: PdfFile = None,
) -> None:
    """The best legal deployment of both armies, with its score and its reasons."""
    from planner import dba
    from planner.progress import USUAL_TIME_LIMIT_S
    from rules.dba.editions import read_unit

    tape_unit, battle = read_unit(unit), _cleared(dba.read_battle(file, dba.own_armies(own)), afresh)
    shared = {"weights": _weights(weights)}
    battle = _asked(battle, "defender", defender, defender_ally, own, wishes=defender_wish, **shared)
    battle = _asked(battle, "invader", invader, invader_ally, own, wishes=invader_wish, edge=edge, **shared)
    limit = USUAL_TIME_LIMIT_S if time_limit is None else time_limit
    try:
        answer = waited(lambda progress: dba.deploy(battle, time_limit_s=limit, progress=progress))
    except dba.NoDeploymentError as refusal:
        is_fixed = any(side and side.elements for side in (battle.defender, battle.invader))
        advice = "The file's own elements are kept. To deploy without them, add --afresh both." if is_fixed else ""
        refuse("There is no legal deployment.", refusal.reasons, as_json, advice)
        raise typer.Exit(NO_ANSWER) from None
    save([dba.battle_data(answer)], out)
    draw([answer], tape_unit, svg, pdf)
    if as_json:
        print_json(dba.battle_data(answer))
        for fault in dba.check(answer).errors:
            typer.echo(f"Warning: the terrain is not legal: {fault.message}", err=True)
    else:
        _tell(answer, tape_unit)


def odds(
    first: Annotated[str, typer.Argument(help=_FIGHTER)],
    second: Annotated[str, typer.Argument(help="Its enemy, likewise.")],
    edition: EditionName = None,
    going: Annotated[
        str, option("--going", "GOING", "Where both are: good (the default), rough, bad or dunes.")
    ] = "good",
    shooting: Annotated[bool, typer.Option("--shooting", help="The first shoots at the second.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """The exact chances that each element is destroyed, flees or recoils."""
    from planner import dba
    from ui.words.dba.armies import ODDS_COLUMNS, odds_notes, odds_rows

    answer = dba.odds(first, second, edition or "3.0", going, shooting)
    if as_json:
        print_json(answer.model_dump(mode="json"))
        return
    say(answer.summary, bold=True)
    say()
    table(ODDS_COLUMNS, odds_rows(answer), indent=2)
    say()
    for line in odds_notes(answer):
        say(line)


def _cleared(battle: "Battle", afresh: str | None) -> "Battle":
    from planner.dba.deployment.by_hand import keeping, parts_of
    from rules.dba.side import Role

    if not afresh:
        return battle
    others: dict[str, Sequence[Role]] = {role: [role.enemy] for role in Role}
    kept = choose(afresh, others | {"both": ()}, "side")
    return keeping(battle, [part for role in kept for part in parts_of(battle, role)])


def _weights(text: str | None) -> dict[str, str] | None:
    pairs = (
        [re.fullmatch(r"\s*(\w+)\s*[=:\s]\s*(\S+)\s*", pair) for pair in re.split(r";|,(?!\d)", text)] if text else []
    )
    if not all(pairs):
        raise InputError(f"--weights {quote(text)} should be like 'combat=2, reserve=0'")
    return {pair[1]: pair[2] for pair in pairs if pair} or None


def _asked(
    battle: "Battle", role: str, army: str | None, allies: list[str] | None, own: Path | None, **asked: Any
) -> "Battle":
    """`battle` with the options laid over one of its sides."""
    from planner.dba.armies.library import named_army, own_armies
    from planner.files import validate
    from rules.dba.side import Role, Side

    side = battle.side(Role(role))
    with within(f"the {role}"):
        if source := army or side.army:
            asked["army"] = named_army(source, battle.edition, allies or (), own_armies(own))
        elif allies:
            raise InputError(f"an ally needs an army to join; add --{role}")
        given = {key: value for key, value in asked.items() if value}
        return battle.model_copy(update={role: validate(dict(side) | given, Side)})


def _tell(battle: "Battle", unit: "LengthUnit") -> None:
    from planner import dba
    from rules.dba.side import Role
    from ui.words.dba import armies as words
    from ui.words.dba.battlefields import Tape, problem_section

    say(f"{words.deployment_summary(battle)} {words.proof(battle)}", bold=True)
    print_sections([problem_section(dba.check(battle)), *words.layout_sections(battle, Tape(unit, battle.scale))])
    for role in Role:
        print_sections([words.reason_section(battle, role)])
        if score := battle.side(role).score:
            say()
            say(words.score_heading(role, score), bold=True)
            table(words.SCORE_COLUMNS, words.score_rows(score), indent=2)
    print_sections([words.note_section(battle)])
