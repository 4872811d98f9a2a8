"""`planner dba choose`: a list's options, chosen by playing them."""

from pathlib import Path
from typing import Annotated

import typer

from planner import dba
from planner.dba.armies.library import army_data
from planner.dba.choices.comparing import USUAL_TRIALS
from planner.dba.simulation.simulate import USUAL_SEED
from planner.files.overwrite_guard import FileKind
from rules.dba.armies.army import read_army
from rules.errors import InputError, within
from ui.cli.dba.options import ALLY, ARMY, EditionName, OwnArmies, Trials
from ui.cli.options import JsonFlag, option
from ui.cli.output import Output, emit
from ui.cli.waiting import TimeLimit, waited
from ui.words.dba.choices import list_document


def choose(
    *,
    source: Annotated[str, typer.Argument(metavar="ARMY", help=ARMY)],
    against: Annotated[list[str] | None, option("--against", "ARMY", "An opponent. Give it once for each.")] = None,
    ally: Annotated[list[str] | None, option("--ally", "ARMY", ALLY)] = None,
    edition: EditionName = None,
    own: OwnArmies = None,
    trials: Trials = None,
    seed: Annotated[int, option("--seed", "N", "The same seed gives the same tables and dice.")] = USUAL_SEED,
    time_limit: TimeLimit = None,
    as_json: JsonFlag = False,
    out: Annotated[Path | None, option("--out", "FILE", "Save the twelve as an army file.")] = None,
) -> None:
    """Which of a list's options to take against one or several opponents, as for a tournament."""
    if not against:
        raise InputError("say whom the army will meet, such as --against Persians --against II/33")
    collection = dba.own_armies(own)
    army, opponents = dba.find_army(source, edition, allies=ally or (), own=collection), []
    for number, opponent in enumerate(against, 1):
        with within(f"opponent {number}"):
            opponents.append(dba.find_army(opponent, army.edition, own=collection))
    tables = USUAL_TRIALS if trials is None else trials
    answer = waited(
        lambda progress: dba.choose(
            army, opponents, trials=tables, seed=seed, time_limit_s=time_limit, progress=progress
        )
    )
    emit(
        answer,
        list_document(answer),
        as_json,
        Output(out, FileKind.DBA_ARMY, lambda: army_data(read_army(answer.army))),
    )
