"""`planner asl move`: the special moves."""

from typing import Annotated

import typer

from rules.errors import InputError
from ui.cli.asl.options import NoCx, ScenarioFile, Stack, Table, bans, print_answer, required
from ui.cli.options import grouped, option
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile

_KINDS = "assault, dash, skulk, overrun, berserk, armored-assault, human-wave or rout."


@grouped
def move(
    *,
    kind: Annotated[str | None, typer.Argument(metavar="KIND", help=_KINDS, show_default=False)] = None,
    start: Annotated[str | None, option("--from", "HEX", "For a wave: its hexes, or one of its chain.")] = None,
    target: Annotated[str | None, option("--to", "HEX", "Only the ways that end here, or why none does.")] = None,
    stack: Stack = None,
    morale: Annotated[int | None, option("--morale", "N", "In place of the counter's own morale.")] = None,
    no_dm: Annotated[bool, option("--no-dm", None, "For a rout: the unit is not under DM.")] = False,
    no_cx: NoCx = False,
    table: Table,
    scenario: ScenarioFile = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """A special move: assault movement, Dash, skulk, overrun, berserk, Armored Assault, Human Wave or rout."""
    from planner import asl
    from ui.words.asl.special_moves import move_remarks, move_sections

    question = {"move": kind, "stack": stack, "start": start, "target": target, "morale": morale}
    game, asked = table.open(scenario, **question, **bans(False, no_cx), dm=False if no_dm else None)
    if not asked.move:
        raise InputError(f"name the move: {_KINDS}")
    ends = required(asked.start, "--from"), asked.target
    answer = asl.move(game, asked.move, asked.units, *ends, cx=asked.cx, morale=asked.morale, dm=asked.dm)
    print_answer(game, answer, move_sections(answer), move_remarks(answer), as_json, svg)
    raise typer.Exit(0 if answer.allowed else NO_ANSWER)
