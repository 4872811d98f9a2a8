"""`planner asl plan`: who carries what, who goes with whom, and in which order."""

from pathlib import Path
from typing import Annotated

import typer

from planner import asl
from planner.asl.force.plan import sample_scenario, sample_text
from planner.asl.positions.force import force_on, without_force
from planner.files import stored_data
from planner.files.overwrite_guard import FileKind
from rules.errors import InputError, note
from ui.cli.asl.options import NoAdvance, NoCx, Outputs, Table, bans
from ui.cli.options import OutFile, option
from ui.cli.output import Output, emit, emit_file
from ui.cli.waiting import TimeLimit, waited
from ui.words.asl.documents import document_of
from ui.words.asl.names import TypedNames
from ui.words.asl.plan import full_orders

File = Annotated[
    Path | None, typer.Argument(metavar="[SCENARIO]", help="Units, weapons and where they go. By default, the sample.")
]
Sent = Annotated[
    list[str] | None, option("--send", "HEX=TARGETS", "Send your stack in a hex of the position, as in H5=M5,N4.")
]
Turns = Annotated[int | None, option("--turns", "N", "The most turns: by default 20.")]
Safest = Annotated[bool, option("--safest", None, "Find the plan with the least exposure to fire, within --turns.")]
Steps = Annotated[bool, option("--steps", None, "Show every allowance, step and shot with its reason.")]
Drawn = Annotated[int | None, option("--svg-turn", "N", "Draw this turn alone.")]
Sample = Annotated[bool, option("--sample", None, "Print the sample scenario, to save and change.")]


def plan(
    *,
    file: File = None,
    send: Sent = None,
    turns: Turns = None,
    safest: Safest = False,
    steps: Steps = False,
    time_limit: TimeLimit = None,
    no_advance: NoAdvance = False,
    no_cx: NoCx = False,
    table: Table,
    outputs: Outputs,
    svg_turn: Drawn = None,
    sample: Sample = False,
    out: OutFile = None,
) -> None:
    """A whole force's move: who carries what, who goes with whom, and in which order."""
    if sample:
        emit_file(stored_data(sample_scenario()), sample_text(), False, out, FileKind.PLAN)
        return
    if out:
        raise InputError("--out goes with --sample")
    if svg_turn is not None and not outputs.svg:
        note("--svg-turn does nothing without --svg")
    if outputs.svg and svg_turn is not None and svg_turn < 0:
        raise InputError(f"--svg-turn is {svg_turn}, but the turns count from 1, and 0 is the start")
    if table.scenario and not (file or send):
        raise InputError("--scenario gives the position; say also which stacks go where, as in --send H5=M5")
    without_file = asl.PlanScenario() if send else sample_scenario()
    read = asl.read_plan_scenario(file) if file else without_file
    if position := table.position():
        read, file = force_on(position, read), table.scenario
    asked = {"stacks": [*read.stacks, *(send or ())] or None, "turns": turns, "safest": safest or None}
    game, scenario = table.laid_over(read, file, **asked, **bans(no_advance, no_cx))
    if position:
        game = without_force(game, scenario)
    answer = waited(lambda progress: asl.plan(game, scenario, time_limit_s=time_limit, progress=progress))
    document = document_of(answer)
    if steps:
        document = document._replace(sections=[section for turn in answer.plan for section in full_orders(turn)])

    def draw() -> str:
        from ui.draw.asl.plan import draw_plan_sheet

        if answer.found and (svg_turn or 0) > len(answer.plan):
            raise InputError(f"--svg-turn is {svg_turn}, but the plan's last turn is {len(answer.plan)}")
        return draw_plan_sheet(game, answer, svg_turn if answer.found else None, scenario)

    document = TypedNames(game, scenario).in_document(document)
    emit(answer, document, outputs.as_json, Output(outputs.svg, FileKind.SVG, draw))
