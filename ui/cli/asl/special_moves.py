"""`planner asl move`: the special moves."""

from typing import Annotated

import typer

from rules.errors import InputError
from ui.cli.asl.options import NoCx, Outputs, ScenarioFile, Stack, Table, bans, required
from ui.cli.options import grouped, option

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
    outputs: Outputs,
) -> None:
    """A special move: assault movement, Dash, skulk, overrun, berserk, Armored Assault, Human Wave or rout."""
    from planner import asl

    question = {"move": kind, "stack": stack, "start": start, "target": target, "morale": morale}
    game, asked = table.open(scenario, **question, **bans(False, no_cx), dm=False if no_dm else None)
    if not asked.move:
        raise InputError(f"name the move: {_KINDS}")
    ends = required(asked.start, "--from"), asked.target
    outputs.emit(game, asl.move(game, asked.move, asked.units, *ends, cx=asked.cx, morale=asked.morale, dm=asked.dm))
