"""`planner asl`: routes, reach, the price of a path, and boards."""

from typing import Annotated

import typer

from rules.errors import InputError
from ui.cli.asl.options import (
    BOARD_HELP,
    BoardsDir,
    Climb,
    NoAdvance,
    NoCx,
    ScenarioFile,
    Stack,
    Start,
    Table,
    Turns,
    bans,
    draw,
    print_answer,
    required,
)
from ui.cli.options import grouped, option
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile, print_json

app = typer.Typer(help="Advanced Squad Leader: how infantry gets to a hex.", no_args_is_help=True)

Target = Annotated[str | None, option("--to", "HEX", "Such as H5, 3H5 or H5@1.")]
Safest = Annotated[bool, option("--safest", None, "Put first the chance that no enemy shot has any effect.")]


@app.command()
@grouped
def route(
    *,
    start: Start = None,
    target: Target = None,
    stack: Stack = None,
    turns: Turns = None,
    no_advance: NoAdvance = False,
    no_cx: NoCx = False,
    climb: Climb = False,
    safest: Safest = False,
    table: Table,
    scenario: ScenarioFile = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """The best way to a hex: fewest turns, then fewest turns CX, then fewest MF."""
    from planner import asl
    from ui.words.asl.fire import fire_remarks
    from ui.words.asl.routes import remarks, turn_sections, way_of

    journey = {"stack": stack, "start": start, "target": target, "turns": turns, "safest": safest or None}
    game, asked = table.open(scenario, **journey, **bans(no_advance, no_cx, climb))
    ends = required(asked.start, "--from"), required(asked.target, "--to")
    answer = asl.route(game, asked.units, *ends, **asked.limits, safest=asked.safest)
    lines = remarks(answer)
    if answer.without_cx:
        lines[1:1] = [f"  {line}" for line in way_of(answer.without_cx.plan)]
    print_answer(game, answer, turn_sections(answer.plan), [*fire_remarks(answer), *lines], as_json, svg)
    raise typer.Exit(0 if answer.found else NO_ANSWER)


@app.command()
@grouped
def reach(
    *,
    start: Start = None,
    stack: Stack = None,
    turns: Turns = None,
    no_advance: NoAdvance = False,
    no_cx: NoCx = False,
    climb: Climb = False,
    table: Table,
    scenario: ScenarioFile = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """Everywhere that a stack can get to."""
    from planner import asl
    from ui.words.asl.routes import reach_sections

    game, asked = table.open(scenario, stack=stack, start=start, turns=turns, **bans(no_advance, no_cx, climb))
    answer = asl.reach(game, asked.units, required(asked.start, "--from"), **asked.limits)
    print_answer(game, answer, reach_sections(answer), [], as_json, svg)


@app.command()
@grouped
def cost(
    *,
    path: Annotated[list[str], typer.Argument(help="The start, then each step. H9/H10 is bypass in H9 along H10.")],
    stack: Stack = None,
    no_cx: NoCx = False,
    table: Table,
    scenario: ScenarioFile = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """The price of your own path, and whether one Movement Phase allows it."""
    from planner import asl
    from ui.words.asl.fire import fire_remarks
    from ui.words.asl.routes import cost_section

    game, asked = table.open(scenario, stack=stack, **bans(False, no_cx))
    answer = asl.cost(game, asked.units, " ".join(path).replace(",", " ").split(), cx=asked.cx)
    print_answer(game, answer, [cost_section(answer)], [answer.reason or "", *fire_remarks(answer)], as_json, svg)
    raise typer.Exit(0 if answer.legal else NO_ANSWER)


@app.command("board")
def show_board(
    name: Annotated[str, typer.Argument(metavar="BOARD", help=BOARD_HELP)],
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """Print one board as a board file, which you can save, change and use."""
    from planner.files import stored_data, to_yaml

    game, _ = Table([name], boards_dir).open(None)
    if len(game.boards) > 1:
        raise InputError("board prints one board at a time")
    data = stored_data(
        game.boards[0].board, always=("name", "terrain", "levels", "roads", "hexsides", "buildings", "bypass")
    )
    draw(game, svg)
    for warning in game.situation.warnings:
        typer.echo(f"Warning: {warning}", err=True)
    if as_json:
        print_json(data)
    else:
        typer.echo(to_yaml(data), nl=False)
