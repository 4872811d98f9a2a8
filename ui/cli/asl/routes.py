"""`planner asl`: routes, reach, the price of a path, the special moves, boards, sight and fire."""

from typing import Annotated, Any

import typer

from planner import asl
from planner.files import stored_data, to_yaml
from planner.files.overwrite_guard import FileKind
from rules.errors import InputError, note
from ui.cli.asl.options import BOARD_HELP, NoAdvance, NoCx, Outputs, Table, bans, required
from ui.cli.options import BoardsDir, OutFile, option
from ui.cli.output import emit_file
from ui.cli.waiting import TimeLimit, waited

Stack = Annotated[
    list[str] | None,
    option("--stack", "UNITS", "Such as '4-6-7 + HMG, 9-1'. By default the friends there, or one squad."),
]
Start = Annotated[str | None, option("--from", "HEX", "Such as H5, 3H5 or H5@1; or north, or off:A5, to enter.")]
Turns = Annotated[int | None, option("--turns", "N", "The most turns: by default 20, and 1 for reach.")]
Climb = Annotated[bool, option("--climb", None, "Allow climbing cliffs, with its odds.")]
Target = Annotated[str | None, option("--to", "HEX", "Such as H5 or 3H5@1; H5,H6 for either; south to leave.")]
Viewer = Annotated[str | None, option("--from", "HEX", "Who looks, such as H5, 3H5 or H5@1.")]
Only = Annotated[str | None, option("--to", "HEX", "This location alone, with the reasons.")]
Safest = Annotated[bool, option("--safest", None, "Find the route with the least exposure to fire.")]
BestOdds = Annotated[bool, option("--best-odds", None, "Find the best chance of arriving unbroken and unpinned.")]
WithOdds = Annotated[bool, option("--best-odds", None, "Also give the best chance of arriving in each location.")]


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
    best_odds: BestOdds = False,
    time_limit: TimeLimit = None,
    table: Table,
    outputs: Outputs,
) -> None:
    """The best way to a hex: fewest turns, then fewest turns CX, then fewest MF."""
    journey: dict[str, Any] = {"stack": stack, "start": start, "target": target, "turns": turns}
    if safest or best_odds:  # either takes the place of a scenario's choice
        journey |= {"safest": safest, "best_odds": best_odds}
    game, asked = table.open(**journey, **bans(no_advance, no_cx, climb))
    ends = required(asked.start, "--from"), required(asked.target, "--to")
    if time_limit is not None and not asked.best_odds:
        raise InputError("--time-limit goes with --best-odds")
    options = asked.limits | asked.model_dump(include={"safest", "best_odds"})
    if asked.best_odds:
        options["time_limit_s"] = time_limit
        answer = waited(lambda progress: asl.route(game, asked.stack, *ends, **options, progress=progress))
    else:
        answer = asl.route(game, asked.stack, *ends, **options)
    outputs.emit(game, asked, answer)


def reach(
    *,
    start: Start = None,
    stack: Stack = None,
    turns: Turns = None,
    no_advance: NoAdvance = False,
    no_cx: NoCx = False,
    climb: Climb = False,
    best_odds: WithOdds = False,
    table: Table,
    outputs: Outputs,
) -> None:
    """Everywhere that a stack can get to."""
    game, asked = table.open(stack=stack, start=start, turns=turns, **bans(no_advance, no_cx, climb))
    start = required(asked.start, "--from")
    answer = asl.reach(game, asked.stack, start, **asked.limits, best_odds=best_odds or asked.best_odds)
    outputs.emit(game, asked, answer)


def cost(
    *,
    path: Annotated[list[str], typer.Argument(help="The start, then each step. H9/H10 is bypass in H9 along H10.")],
    stack: Stack = None,
    no_cx: NoCx = False,
    table: Table,
    outputs: Outputs,
) -> None:
    """The price of your own path, and whether one Movement Phase allows it."""
    game, asked = table.open(stack=stack, **bans(False, no_cx))
    steps = " ".join(path).replace(",", " ").split()
    outputs.emit(game, asked, asl.cost(game, asked.stack, steps, cx=asked.cx), *steps)


def board(
    *,
    name: Annotated[str, typer.Argument(metavar="BOARD", help=BOARD_HELP)],
    boards_dir: BoardsDir = None,
    out: OutFile = None,
    outputs: Outputs,
) -> None:
    """Print one board as a board file, which you can save, change and use."""
    game, _ = Table([name], boards_dir).open()
    if len(game.boards) > 1:
        raise InputError("board prints one board at a time")
    if (laid := game.situation.map.placements[0]) != laid.uncropped:
        note("the board file holds the whole board; the crop is left out")
    spelt_out = ("name", "terrain", "levels", "roads", "hexsides", "buildings", "bypass")
    data = stored_data(game.boards[0].board, always=spelt_out)
    for warning in game.situation.warnings:
        typer.echo(f"Warning: {warning}", err=True)
    emit_file(data, to_yaml(data), outputs.as_json, out, FileKind.BOARD, outputs.drawing(game))


_KINDS = "assault, dash, skulk, overrun, berserk, armored-assault, human-wave or rout."


def move(
    *,
    kind: Annotated[str | None, typer.Argument(metavar="KIND", help=_KINDS, show_default=False)] = None,
    start: Annotated[str | None, option("--from", "HEX", "Such as H5. For a Human Wave, any of its hexes.")] = None,
    target: Annotated[str | None, option("--to", "HEX", "Only the ways that end here, or why none does.")] = None,
    stack: Stack = None,
    morale: Annotated[int | None, option("--morale", "N", "In place of the counter's own morale.")] = None,
    no_dm: Annotated[bool, option("--no-dm", None, "For a rout: the unit is not under DM.")] = False,
    no_quarter: Annotated[bool, option("--no-quarter", None, "For a rout: the unit never surrenders.")] = False,
    no_cx: NoCx = False,
    table: Table,
    outputs: Outputs,
) -> None:
    """A special move: assault movement, Dash, skulk, overrun, berserk, Armored Assault, Human Wave or rout."""
    question = {"move": kind, "stack": stack, "start": start, "target": target, "morale": morale}
    game, asked = table.open(
        **question, **bans(False, no_cx), dm=False if no_dm else None, no_quarter=no_quarter or None
    )
    if not asked.move:
        raise InputError(f"name the move: {_KINDS}")
    ends = required(asked.start, "--from"), asked.target
    options = asked.model_dump(include={"cx", "morale", "dm", "no_quarter"})
    outputs.emit(game, asked, asl.move(game, asked.move, asked.stack, *ends, **options))


def los(*, start: Viewer = None, target: Only = None, table: Table, outputs: Outputs) -> None:
    """Line of sight: all that a hex sees, or one line and what blocks it."""
    game, asked = table.open(start=start)
    outputs.emit(game, asked, asl.los(game, required(asked.start, "--from"), target), asked.start, target)


def fire(*, target: Only = None, table: Table, outputs: Outputs) -> None:
    """What the enemies see, and their fire at a unit that moves there."""
    game, asked = table.open()
    outputs.emit(game, asked, asl.enemy_fire(game, target), target)
