"""`planner oim`: the best split, rosters, the army checker, and the files that rosters are saved in."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from planner import oim
from planner.files import stored_data, to_yaml
from planner.files.overwrite_guard import FileKind, require_spare
from planner.oim.answers import BestRoster, Mix, Split, Verdict
from planner.oim.translations import Language, language_named
from rules.errors import InputError, note, within
from rules.phrases import arranged
from ui.cli.oim.campaign.options import opened_setup
from ui.cli.oim.enemy import EnemyOptions
from ui.cli.oim.options import FactionOption, KitOptions, LanguageOption, ListsFile, MiniaturesFile, with_orders
from ui.cli.options import JsonFlag, SvgFile, option
from ui.cli.output import Output, emit
from ui.cli.waiting import TimeLimit, waited
from ui.draw.oim.cards import rosters_to_print
from ui.draw.oim.charts import draw_split
from ui.draw.oim.mixes import draw_mix
from ui.words.oim.documents import mix_document, roster_document, split_document, verdict_document
from ui.words.oim.mixes import roll_title
from ui.words.oim.rosters import ForceCard, as_csv, as_text, cards_of

SaveFile = Annotated[Path | None, option("--save", "FILE", "Save the army, for check, a refit or the campaign.")]
Exports = Annotated[
    list[Path] | None, option("--export", "FILE", "Write the rosters: .csv, .html to print, or .txt for a forum.")
]
_FORMS: dict[str, Callable[[Sequence[ForceCard], Language], str]] = {
    ".csv": as_csv,
    ".html": rosters_to_print,
    ".htm": rosters_to_print,
    ".txt": as_text,
}
MapFile = Annotated[Path | None, option("--map", "FILE", "Plan on the map that your umpire sent, or `sample`.")]
RefitArmy = Annotated[Path | None, option("--refit", "ARMY", "Refit a force of this army, to --ps or by --lost.")]


def split(
    *,
    file: Annotated[Path | None, typer.Argument(help="Your split file. `planner oim example` prints one.")] = None,
    faction: FactionOption = None,
    ps: Annotated[int | None, option("--ps", "N", "The army's PS; by default 60.")] = None,
    enemy: EnemyOptions,
    cautious: Annotated[bool, option("--cautious", None, "Do best against the worst enemy plan.")] = False,
    fix: Annotated[list[str] | None, option("--fix", "TASK=FORCE", "Insist, as in 'Iasi=division 20-30'.")] = None,
    forbid: Annotated[list[str] | None, option("--forbid", "TASK=FORCE", "Rule out, as in secret=division.")] = None,
    own: Annotated[list[str] | None, option("--own", "TASK=FORCE", "Your own split, to score beside the best.")] = None,
    skill: Annotated[int | None, option("--skill", "N", "Your skill beside the enemy's, from -3 to 3.")] = None,
    area: MapFile = None,
    hexes: Annotated[list[str] | None, option("--hex", "TASK=HEX", "Where a task lies, such as patrol=3,4.")] = None,
    routes_svg: Annotated[Path | None, option("--routes-svg", "FILE", "Draw the routes on the map.")] = None,
    kit: KitOptions,
    brief: Annotated[bool, option("--brief", None, "Give only the best split or the mix, and no others.")] = False,
    time_limit: TimeLimit = None,
    save: SaveFile = None,
    export: Exports = None,
    language: LanguageOption = None,
    out: Annotated[Path | None, option("--out", "FILE", "Save the answer as JSON, for the campaign.")] = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """The best split of your PS into divisions and skirmish forces. With a faction, you get their rosters too."""
    _require_exports(export)
    spoken = language_named(language)
    if spoken is not Language.ENGLISH:
        note("--language is for the files of --export and --routes-svg; the split's reasons are given in English")
    enemy.require_sense(cautious, needs_one_split=bool(save or out or routes_svg))
    if (hexes or routes_svg) and not area:
        raise InputError("--hex and --routes-svg go with --map FILE")
    setup = opened_setup(area) if area else None
    ps = setup.ps if setup and ps is None and not file else ps
    given: dict[str, Any] = {"faction": faction, "ps": ps, "skill": skill, "cautious": cautious or None}
    outlook = kit.laid_over(enemy.outlook(file), **given)
    outlook = with_orders(outlook, fix=fix, forbid=forbid, own=own, hex=hexes)
    if (save or export) and not (outlook.faction or outlook.lists):
        raise InputError("there are no rosters to save without --faction or --lists")
    if setup:  # the campaign is slow to load, and only a map needs it
        from planner.oim import campaign
        from ui.draw.oim.campaign_plans import draw_plan

        outlook = campaign.with_distances(outlook, setup)

    def routed(one: Split) -> Split:
        return campaign.with_routes(one, outlook, setup) if setup else one

    def files(one: Split) -> list[Output]:
        if not one.found:
            return []
        outputs = [Output(out, FileKind.ARMY, lambda: json.dumps(one.as_json()) + "\n")]
        if setup and (side := outlook.faction):
            outputs.append(Output(routes_svg, FileKind.SVG, lambda: draw_plan(setup, side, one, spoken)))
        return outputs + _roster_files(one, export, spoken, save)

    asked: dict[str, Any] = {"brief": brief, "enemy_knows_secret": enemy.knows_secret, "time_limit_s": time_limit}
    if enemy.thinks:
        asked["brief"] = brief and not enemy.short
        mix = waited(lambda progress: oim.mix(outlook, progress=progress, **asked)).with_each_split(routed)
        _emit_mix(mix, enemy, as_json, svg, export, spoken, files)
    answer = routed(waited(lambda progress: oim.split(outlook, progress=progress, **asked)))
    emit(answer, split_document(answer), as_json, Output(svg, FileKind.SVG, lambda: draw_split(answer)), *files(answer))


def _emit_mix(
    mix: Mix,
    enemy: EnemyOptions,
    as_json: bool,
    svg: Path | None,
    exports: Sequence[Path] | None,
    language: Language,
    files: Callable[[Split], list[Output]],
) -> NoReturn:
    """After a roll the `files` are those of its split. Without one, the rosters of the whole table are exported."""
    drawing = Output(svg, FileKind.SVG, lambda: draw_mix(mix, enemy.short))
    if mix.found and enemy.roll:
        rolled = mix.rolled(enemy.roll, enemy.short)
        emit(mix, mix_document(mix, rolled, enemy.short), as_json, drawing, *files(rolled), rolled=rolled.as_json())
    cards = [
        card._replace(title=arranged("{roll}, {force}", roll=roll_title(each), force=card.title))
        for each in mix.table(enemy.short)
        for card in cards_of(each)
    ]
    emit(
        mix,
        mix_document(mix, short=enemy.short),
        as_json,
        drawing,
        *_exported(cards, exports if mix.found else (), language),
    )


def roster(
    *,
    faction: FactionOption = None,
    ps: Annotated[int | None, option("--ps", "N", "The force's PS.")] = None,
    kind: Annotated[str | None, option("--kind", "KIND", "skirmish or division; by default either.")] = None,
    list_name: Annotated[str | None, option("--list", "NAME", "The list to use; by default the best.")] = None,
    take: Annotated[list[str] | None, option("--with", "NAME", "A unit, entry or regiment that you want.")] = None,
    avoid: Annotated[list[str] | None, option("--without", "NAME", "A unit, entry or regiment to leave out.")] = None,
    refit: RefitArmy = None,
    force: Annotated[str | None, option("--force", "NAME", "The force to refit, if the army has several.")] = None,
    lost: Annotated[int | None, option("--lost", "N", "The PS that the force to refit has lost.")] = None,
    kit: KitOptions,
    time_limit: TimeLimit = None,
    save: SaveFile = None,
    export: Exports = None,
    language: LanguageOption = None,
    as_json: JsonFlag = False,
) -> None:
    """The best roster for a game at any PS, or a refit after losses."""
    _require_exports(export)
    spoken = language_named(language)
    army = kit.laid_over(oim.read_army(refit) if refit else oim.Army(), faction=faction)
    if refit and (kind or list_name or take or avoid):
        raise InputError("a refit keeps the force's list, so it takes no --kind, --list, --with or --without")
    if refit:
        answer = oim.refit_force(army, force, ps=ps, lost=lost, time_limit_s=time_limit)
    elif force or lost is not None:
        raise InputError("--force and --lost go with --refit ARMY")
    elif ps is None:
        raise InputError("--ps is missing; give the force's PS, as in --ps 11")
    else:
        wishes: dict[str, Any] = {"kind": kind, "list_name": list_name, "take": take or (), "avoid": avoid or ()}
        job = partial(oim.best_roster, oim.kit_of(army), ps, time_limit_s=time_limit, **wishes)
        answer = waited(lambda progress: job(progress=progress))
    emit(answer, roster_document(answer, bool(refit), spoken), as_json, *_roster_files(answer, export, spoken, save))


def check(
    file: Annotated[Path, typer.Argument(metavar="ARMY", help="An army file, or a saved answer with rosters.")],
    faction: FactionOption = None,
    ps: Annotated[int | None, option("--ps", "N", "The army's PS, in place of the file's.")] = None,
    lists: ListsFile = None,
    miniatures: MiniaturesFile = None,
    export: Exports = None,
    language: LanguageOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Whether your own army is legal, at the prices in your lists."""
    _require_exports(export)
    spoken = language_named(language)
    army = KitOptions(lists, miniatures).laid_over(oim.read_army(file), faction=faction, ps=ps)
    with within(str(file)):
        verdict = oim.check(army)
    emit(verdict, verdict_document(verdict, spoken), as_json, *_roster_files(verdict, export, spoken))


def _require_exports(exports: Sequence[Path] | None) -> None:
    """A bad name is refused before the search, and not after it."""
    for path in exports or ():
        require_spare(path, FileKind.ROSTERS)
        if path.suffix.casefold() not in _FORMS:
            raise InputError(f"--export {path}: end the name in .csv, .html or .txt")


def _roster_files(
    answer: Split | BestRoster | Verdict, exports: Sequence[Path] | None, language: Language, save: Path | None = None
) -> list[Output]:
    outputs = []
    if not isinstance(answer, Verdict):
        if not answer.found:
            return []
        if army := answer.army:
            outputs.append(Output(save, FileKind.ARMY, lambda: to_yaml(stored_data(army, always=("ps", "forces")))))
    return outputs + _exported(cards_of(answer), exports, language)


def _exported(cards: Sequence[ForceCard], exports: Sequence[Path] | None, language: Language) -> list[Output]:
    return [
        Output(path, FileKind.ROSTERS, partial(_FORMS[path.suffix.casefold()], cards, language))
        for path in exports or ()
    ]
