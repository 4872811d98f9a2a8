"""`planner asl plan`: who carries what, who goes with whom, and in which order."""

from pathlib import Path
from typing import Annotated

import typer

from rules.errors import InputError
from ui.cli.asl.options import NoAdvance, NoCx, Table, bans, print_answer
from ui.cli.options import grouped, option
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile
from ui.cli.waiting import TimeLimit, waited

File = Annotated[
    Path | None, typer.Argument(metavar="[SCENARIO]", help="Units, weapons and where they go. By default, the sample.")
]
Turns = Annotated[int | None, option("--turns", "N", "The most turns: by default 20.")]
Safest = Annotated[bool, option("--safest", None, "Put safety first, within --turns.")]
Steps = Annotated[bool, option("--steps", None, "Show every allowance, step and shot with its reason.")]
Drawn = Annotated[int | None, option("--svg-turn", "N", "Draw this turn alone.")]
Sample = Annotated[bool, option("--sample", None, "Print the sample scenario, to save and change.")]


@grouped
def plan(
    *,
    file: File = None,
    turns: Turns = None,
    safest: Safest = False,
    steps: Steps = False,
    time_limit: TimeLimit = None,
    no_advance: NoAdvance = False,
    no_cx: NoCx = False,
    table: Table,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
    svg_turn: Drawn = None,
    sample: Sample = False,
) -> None:
    """A whole force's move: who carries what, who goes with whom, and in which order."""
    from planner import asl
    from planner.asl.force.plan import sample_scenario, sample_text
    from planner.files import write_text
    from ui.words.asl.plan import brief_orders, full_orders, plan_notes, plan_remarks

    if sample:
        typer.echo(sample_text(), nl=False)
        return
    read = asl.read_plan_scenario(file) if file else sample_scenario()
    game, scenario = table.laid_over(read, file, turns=turns, safest=safest or None, **bans(no_advance, no_cx))
    answer = waited(lambda progress: asl.plan(game, scenario, time_limit_s=time_limit, progress=progress))
    if svg:
        from ui.draw.asl.plan import draw_plan_sheet

        if answer.found and not 0 <= (svg_turn or 0) <= len(answer.plan):
            raise InputError(f"--svg-turn is {svg_turn}, but the plan's last turn is {len(answer.plan)}")
        write_text(svg, draw_plan_sheet(game, answer, svg_turn if answer.found else None))
    orders = [section for turn in answer.plan for section in full_orders(turn)] if steps else brief_orders(answer)
    print_answer(game, answer, orders, [*plan_remarks(answer), *plan_notes(answer)], as_json, None)
    raise typer.Exit(0 if answer.found else NO_ANSWER)
