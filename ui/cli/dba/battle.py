"""`planner dba`: a battle under way, and advice for its next bound."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from planner import dba
from planner.dba.advice.advise import advice_for, followed
from planner.dba.histories import battle_of, history_of
from planner.dba.positions.report import position_of
from planner.files.overwrite_guard import FileKind
from rules.dba.bounds.history import History
from rules.errors import note, within
from ui.cli.dba.options import BattleFile, Outputs, OwnArmies
from ui.cli.options import option
from ui.cli.output import Output, emit
from ui.draw.dba.answer_marks import advice_marks, position_marks
from ui.draw.dba.play import play_sheet
from ui.draw.sheet import to_pdf
from ui.draw.svg import Markup
from ui.words.dba.advice import advice_document, explained
from ui.words.dba.position import position_document

File = Annotated[Path, typer.Argument(metavar="BATTLE", help="A battle file of 3.0 with both armies, in YAML or JSON.")]


def position(*, file: File, own: OwnArmies = None, outputs: Outputs) -> None:
    """What matters now: groups, command, threat zones, reach, the odds of each fight, and the score."""
    unit, history = outputs.length_unit(), _opened(file, own)
    answer = position_of(history.state)

    def draw() -> Markup:
        words = position_document(answer, tables=False)
        return play_sheet(words, history.battle, history.state, position_marks(answer), unit)

    emit(answer, position_document(answer), outputs.as_json, *_drawings(outputs, draw))


def advise(
    *,
    file: File,
    pips: Annotated[int | None, option("--pips", "N", "The PIPs to spend; by default, those left in the file.")] = None,
    own: OwnArmies = None,
    outputs: Outputs,
    out: BattleFile = None,
) -> None:
    """The best use of this bound's PIPs, by our own evaluation. --out saves the battle after the moves."""
    unit, history = outputs.length_unit(), _opened(file, own)
    advice = advice_for(history.state, pips)
    document = advice_document(advice)
    if out and any(move.needs_river_die for move in advice.moves):
        note(f"{out} stops before the first move into the river. Add the river's die to it as river: under play.")
    saved = Output(out, FileKind.BATTLE, lambda: dba.battle_data(battle_of(followed(history, advice))))
    drawings = _drawings(
        outputs, lambda: play_sheet(document, history.battle, advice.after, advice_marks(advice), unit)
    )
    moves = [move.model_dump(mode="json") | {"text": explained(advice, move)} for move in advice.moves]
    emit(advice, document, outputs.as_json, saved, *drawings, moves=moves)


def _opened(file: Path, own: Path | None) -> History:
    battle = dba.read_battle(file, dba.own_armies(own))
    with within(str(file)):
        return history_of(battle)


def _drawings(outputs: Outputs, draw: Callable[[], Markup]) -> tuple[Output, Output]:
    drawn = cache(draw)
    return Output(outputs.svg, FileKind.SVG, drawn), Output(outputs.pdf, FileKind.PDF, lambda: to_pdf([drawn()]))
