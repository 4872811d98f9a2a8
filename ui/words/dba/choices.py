"""The terrain and the options that were chosen by play, and how they were reached."""

from collections.abc import Iterable

from planner.dba.choices.options import ListChoice
from planner.dba.choices.terrain import TerrainChoice
from planner.dba.choices.trials import GAMES_ON_A_TABLE, Record
from planner.dba.terrain.request import NOTHING
from rules.dba.features.kinds import read_kind
from rules.prose import capital, counted, listed, percent
from ui.words.dba.simulation import AUTOMATIC
from ui.words.document import Document, Section, present

_RESULT = ("Tables", "Won")
_HALVING = (
    f"Each was played on the same few rolls of the terrain dice, {GAMES_ON_A_TABLE} battles to a table, and the better "
    "half went on to more tables. They were ranked by the lead in losses, which varies less by luck than the wins do, "
    "together with an estimate from the odds."
)
_FLATTERED = "These are the battles that made the choice, so they flatter the winner."
_NO_OTHER = "What you have settled left us nothing else to try, so no battle was played."
_CUT_SHORT = "A stop or the time limit came before all the tables were played."
_ODDS_ALONE = "There was no time to play a battle, so this choice rests on the odds alone, and is not proved."


def terrain_document(answer: TerrainChoice) -> Document:
    best = answer.tried[0]
    favoured = listed(read_kind(kind).noun for kind in best.favour.split(", ") if kind != NOTHING)
    sizes = f"Make each {favoured} large, and put it near the middle. Keep any other piece small and in a corner."
    if best.favour == NOTHING:
        sizes = "Keep every piece small, and put it in the corner of its quarter."
    rows = [(capital(one.name), one.features, *_result(one.record)) for one in answer.tried]
    method = f"We tried {counted(len(answer.tried), 'legal choice')}, and this one is not proved the best. {_HALVING}"
    section = Section("The choices that were tried", ("Plan", "Features", *_RESULT), rows, [_FLATTERED], [method])
    is_only = len(answer.tried) == 1
    return Document(
        answer.summary,
        [f"{sizes} The dice then give each piece its quarter, and the choice was made without seeing them."],
        [section] if best.record else [],
        remarks=present(_NO_OTHER if is_only else None),
        warnings=_warnings(answer.complete, (one.record for one in answer.tried)),
        notes=[*answer.notes, AUTOMATIC],
    )


def list_document(answer: ListChoice) -> Document:
    lines = ["The list offers no other choice." if answer.optimal else "This choice is not proved the best."]
    sections = []
    if record := answer.record:
        games = f"{counted(record.games, 'fresh battle')} on {counted(record.tables, 'table')}"
        lines.insert(0, f"With automatic players it won {percent(record.won)} of {games}{_give_or_take(record)}.")
        rows = [(one.opponent, percent(one.defends), *_result(one.record)) for one in answer.against]
        sections.append(Section("Against each opponent", ("Opponent", "You defend", *_RESULT), rows))
    if answer.tried[0].record:
        tried = [(one.list, *_result(one.record)) for one in answer.tried]
        method = f"We tried {counted(len(tried), 'promising way')} to take the options. {_HALVING}"
        sections.append(Section("The choices that were tried", ("Elements", *_RESULT), tried, [_FLATTERED], [method]))
    opponents = "An opponent takes his own options anew for each table, as our deployment would choose them."
    return Document(
        answer.summary,
        lines,
        sections,
        warnings=_warnings(answer.complete, (answer.record, *(one.record for one in answer.tried))),
        notes=[*answer.notes, opponents, AUTOMATIC, f"The margins are 95% margins. The seed is {answer.seed}."],
    )


def _result(record: Record | None) -> tuple[str, str]:
    if not record:
        return "0", "not played"
    points = f" ± {100 * record.margin:.0f}" if record.margin < 0.5 else ", too few to judge"
    return str(record.tables), f"{percent(record.won)}{points}"


def _give_or_take(record: Record) -> str:
    if record.margin >= 0.5:
        return ", which are too few to judge by"
    return f", give or take {counted(round(100 * record.margin), 'point')}"


def _warnings(complete: bool, records: Iterable[Record | None]) -> list[str]:
    if complete:
        return []
    return [_CUT_SHORT if any(records) else _ODDS_ALONE]
