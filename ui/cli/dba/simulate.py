"""`planner dba simulate`: a battle played many times by automatic players."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

from planner import dba
from planner.dba.histories import battle_of
from planner.dba.simulation.series import outcome_of
from planner.dba.simulation.simulate import USUAL_GAMES, USUAL_SEED, replay
from planner.files.overwrite_guard import FileKind
from rules.dba.editions import LengthUnit
from rules.dba.side import Role
from rules.errors import InputError
from ui.cli.dba.options import OwnArmies
from ui.cli.options import JsonFlag, option
from ui.cli.output import Output, emit
from ui.cli.waiting import TimeLimit, waited
from ui.draw.dba.play import play_sheet
from ui.draw.dba.play_marks import Marks
from ui.words.dba.simulation import game_document, simulation_document


def simulate(
    *,
    file: Annotated[Path, typer.Argument(metavar="BATTLE", help="A battle file of 3.0 with both armies.")],
    games: Annotated[int, option("--games", "N", f"How many battles to play; {USUAL_GAMES} by default.")] = USUAL_GAMES,
    seed: Annotated[int, option("--seed", "N", f"The same seed gives the same dice; {USUAL_SEED} by default.")] = (
        USUAL_SEED
    ),
    cores: Annotated[int | None, option("--cores", "N", "Use no more cores than this; by default, all.")] = None,
    time_limit: TimeLimit = None,
    game: Annotated[int | None, option("--replay", "GAME", "Play only the game of this number, and tell it.")] = None,
    own: OwnArmies = None,
    as_json: JsonFlag = False,
    svg: Annotated[Path | None, option("--svg", "FILE", "With --replay, draw the end of that game.")] = None,
    out: Annotated[Path | None, option("--out", "FILE", "With --replay, save that game as a battle file.")] = None,
) -> None:
    """Who wins, and how often, when automatic players fight the battle many times."""
    battle = dba.read_battle(file, dba.own_armies(own))
    if game is not None:
        _replay(battle, game, seed, as_json, svg, out)
    if svg or out:
        raise InputError(f"{'--out saves' if out else '--svg draws'} one game; say which, such as with --replay 1")
    answer = waited(
        lambda progress: dba.simulate(battle, games, seed, cores=cores, time_limit_s=time_limit, progress=progress)
    )
    emit(answer, simulation_document(battle, answer), as_json)


def _replay(battle: dba.Battle, game: int, seed: int, as_json: bool, svg: Path | None, out: Path | None) -> NoReturn:
    history = replay(battle, game, seed)
    document, end = game_document(history, game, seed), outcome_of(history.state)
    data = {"summary": document.headline, "game": game, "seed": seed, "winner": end.winner, "bounds": end.bound}
    caption = document._replace(sections=())
    emit(
        data | {"lost": dict(zip(Role, end.counts, strict=True))},
        document,
        as_json,
        Output(out, FileKind.BATTLE, lambda: dba.battle_data(battle_of(history))),
        Output(svg, FileKind.SVG, lambda: play_sheet(caption, history.battle, history.state, Marks(), LengthUnit.BW)),
    )
