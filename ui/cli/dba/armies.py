"""`planner dba`: armies, their deployment, and the odds of a fight."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from planner import dba
from planner.dba import Battle
from planner.dba.armies.library import armies_template, army_data, find_army, named_army, own_armies, samples
from planner.dba.armies.report import listing, report_on
from planner.dba.deployment.by_hand import keeping, parts_of
from planner.dba.deployment.by_play.deploy import USUAL_GAMES
from planner.dba.deployment.landing import Beach, with_parties_ashore
from planner.files import validate
from planner.files.overwrite_guard import FileKind
from planner.progress import Progress
from rules.dba.side import Role, Side
from rules.errors import InputError, within
from rules.names import choose, quote
from ui.cli.dba.options import ALLY, ARMY, BattleFile, EditionName, Outputs, OwnArmies
from ui.cli.options import JsonFlag, OutFile, option
from ui.cli.output import Output, emit, emit_template
from ui.cli.waiting import TimeLimit, waited
from ui.words.dba.armies import armies_document, army_document, deployment_document, odds_document
from ui.words.dba.battlefields import Tape

_WISHES = "Such as 'knights on the left, general in reserve, no landing'."
_LANDING = "Land near this point, in BW from the south-west corner. A third number is the facing."
_FIGHTER = (
    "A type, then any of: general, rear or flank (support), psiloi, uphill, charging, 2 overlaps, flanked, "
    "attacked in the rear, 3 shooters, 3 attackers, a going or a feature, camp, city, fort."
)
Weights = Annotated[
    str | None,
    option("--weights", "WEIGHTS", "For both sides, in place of all the file's, such as 'combat=2, reserve=0'."),
]
Afresh = Annotated[str | None, option("--afresh", "SIDE", "Clear the file's defender, invader or both first.")]
ByPlay = Annotated[bool, typer.Option("--by-play", help="Play a few set-ups for a minute, and take the best. 3.0.")]
Games = Annotated[int | None, option("--games", "N", f"With --by-play, the battles to play; {USUAL_GAMES} by default.")]
Going = Annotated[str, option("--going", "GOING", "Where both are: good (the default), rough, bad or dunes.")]


def army(
    source: Annotated[str, typer.Argument(metavar="ARMY", help=ARMY)],
    edition: EditionName = None,
    ally: Annotated[list[str] | None, option("--ally", "ARMY", ALLY)] = None,
    own: OwnArmies = None,
    as_json: JsonFlag = False,
    out: Annotated[Path | None, option("--out", "FILE", "Save the army file, as YAML or (.json) as JSON.")] = None,
) -> None:
    """How we read an army list, and whether it makes twelve."""
    found = find_army(source, edition, allies=ally or (), own=own_armies(own))
    report = report_on(found)
    emit(report, army_document(report), as_json, Output(out, FileKind.DBA_ARMY, lambda: army_data(found)))


def armies(edition: EditionName = None, own: OwnArmies = None, as_json: JsonFlag = False) -> None:
    """The armies that can be named: your own, and our samples."""
    rows = listing([*own_armies(own), *samples()], edition)
    emit({"armies": [row.model_dump(mode="json") for row in rows]}, armies_document(rows), as_json)


def template(out: OutFile = None, as_json: JsonFlag = False) -> None:
    """A sheet to fill in with your own armies, for --armies. Save it with --out armies.xlsx."""
    emit_template(armies_template(), as_json, out)


def deploy(
    *,
    file: Annotated[Path, typer.Argument(metavar="BATTLE", help="A battle file. Whatever it has deployed is kept.")],
    defender: Annotated[str | None, option("--defender", "ARMY", ARMY)] = None,
    invader: Annotated[str | None, option("--invader", "ARMY", ARMY)] = None,
    defender_ally: Annotated[list[str] | None, option("--defender-ally", "ARMY", ALLY)] = None,
    invader_ally: Annotated[list[str] | None, option("--invader-ally", "ARMY", ALLY)] = None,
    defender_wish: Annotated[list[str] | None, option("--defender-wish", "WISHES", _WISHES)] = None,
    invader_wish: Annotated[list[str] | None, option("--invader-wish", "WISHES", _WISHES)] = None,
    weights: Weights = None,
    edge: Annotated[str | None, option("--edge", "EDGE", "The invader's base edge, if it is settled.")] = None,
    defender_landing: Annotated[str | None, option("--defender-landing", "X,Y", _LANDING)] = None,
    invader_landing: Annotated[str | None, option("--invader-landing", "X,Y", _LANDING)] = None,
    by_play: ByPlay = False,
    games: Games = None,
    seed: Annotated[int | None, option("--seed", "N", "With --by-play, the same seed gives the same dice.")] = None,
    afresh: Afresh = None,
    own: OwnArmies = None,
    time_limit: TimeLimit = None,
    outputs: Outputs,
    out: BattleFile = None,
) -> None:
    """The best legal deployment of both armies, with its score and its reasons."""
    unit, battle = outputs.length_unit(), _cleared(dba.read_battle(file, dba.own_armies(own)), afresh)
    if battle.is_under_way:
        raise InputError(f"{file} is a battle under way; to deploy on its table again, add --afresh both")
    shared = {"weights": _weights(weights)}
    battle = _asked(battle, "defender", defender, defender_ally, own, wishes=defender_wish, **shared)
    battle = _asked(battle, "invader", invader, invader_ally, own, wishes=invader_wish, edge=edge, **shared)
    playing: dict[str, Any] = {name: value for name, value in (("games", games), ("seed", seed)) if value is not None}
    if playing and not by_play:
        raise InputError(f"--{next(iter(playing))} is for choosing by play; add --by-play, or leave it out")
    landings = {Role.DEFENDER: defender_landing, Role.INVADER: invader_landing}
    beaches = {role: _beach(role, text) for role, text in landings.items() if text is not None}

    def deployed(progress: Progress) -> Battle:
        landed = with_parties_ashore(battle, beaches, time_limit, progress)
        if by_play:
            return dba.deploy_by_play(landed, **playing, time_limit_s=time_limit, progress=progress)
        return dba.deploy(landed, time_limit_s=time_limit, progress=progress)

    try:
        answer = waited(deployed)
    except dba.NoDeploymentError as refusal:
        if battle.has_armies:
            outputs.refuse(refusal, "The file's own elements are kept. To deploy without them, add --afresh both.")
        outputs.refuse(refusal)
    verdict = dba.check(answer)
    if outputs.as_json:
        for fault in verdict.errors:
            typer.echo(f"Warning: the terrain is not legal: {fault.message}", err=True)
    document = deployment_document(answer, verdict, Tape(unit, answer.scale))
    emit(dba.battle_data(answer), document, outputs.as_json, *outputs.files([answer], out))


def odds(
    first: Annotated[str, typer.Argument(help=_FIGHTER)],
    second: Annotated[str, typer.Argument(help="Its enemy, likewise.")],
    edition: EditionName = None,
    going: Going = "good",
    shooting: Annotated[bool, typer.Option("--shooting", help="The first shoots at the second.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """The exact chances that each element is destroyed, flees or recoils."""
    try:
        answer = dba.odds(first, second, edition or "3.0", going, shooting)
    except dba.NoShotError as refusal:
        Outputs(as_json=as_json).refuse(refusal)
    emit(answer, odds_document(answer), as_json)


def _cleared(battle: Battle, afresh: str | None) -> Battle:
    if not afresh:
        return battle
    others: dict[str, Sequence[Role]] = {role: [role.enemy] for role in Role}
    kept = choose(afresh, others | {"both": ()}, "side")
    return keeping(battle, [part for role in kept for part in parts_of(battle, role)])


def _beach(role: Role, text: str) -> Beach:
    numbers = re.split(r"[\s,;]+", text.strip(" []()"))
    if len(numbers) not in (2, 3) or not all(re.fullmatch(r"-?\d+(\.\d+)?", number) for number in numbers):
        raise InputError(f"--{role}-landing {quote(text)} should be x and y, like '1.5, 9', and if you like a facing")
    x, y, *facing = map(float, numbers)
    return Beach((x, y), *facing)


def _weights(text: str | None) -> dict[str, str] | None:
    parts = re.split(r";|,(?!\d)", text) if text else []
    pairs = [re.fullmatch(r"\s*(\w+)\s*[=:\s]\s*(\S+)\s*", part) for part in parts]
    if not all(pairs):
        raise InputError(f"--weights {quote(text)} should be like 'combat=2, reserve=0'")
    return {pair[1]: pair[2] for pair in pairs if pair} or None


def _asked(
    battle: Battle, role: str, army: str | None, allies: list[str] | None, own: Path | None, **asked: Any
) -> Battle:
    """`battle` with the options laid over one of its sides."""
    side = battle.side(Role(role))
    with within(f"the {role}"):
        if source := army or side.army:
            asked["army"] = named_army(source, battle.edition, allies or (), own_armies(own))
        elif allies:
            raise InputError(f"an ally needs an army to join; add --{role}")
        given = {key: value for key, value in asked.items() if value}
        return battle.model_copy(update={role: validate(dict(side) | given, Side)})
