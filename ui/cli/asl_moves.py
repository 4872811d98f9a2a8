"""`planner asl move`: the special moves."""

from typing import Annotated

import typer

from rules.errors import InputError
from ui.cli import asl_common as common
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile

_KINDS = "assault, dash, skulk, overrun, berserk, armored-assault, human-wave or rout."


def move(
    kind: Annotated[str | None, typer.Argument(metavar="KIND", help=_KINDS, show_default=False)] = None,
    board: common.Boards = None,
    start: Annotated[str | None, common.option("--from", "HEX", "For a wave: its hexes, or one of its chain.")] = None,
    target: Annotated[
        str | None, common.option("--to", "HEX", "Only the ways that end here, or why none does.")
    ] = None,
    stack: common.Stack = None,
    enemies: common.Enemies = None,
    friends: common.Friends = None,
    smoke: common.Smoke = None,
    morale: Annotated[int | None, common.option("--morale", "N", "In place of the counter's own morale.")] = None,
    no_dm: Annotated[bool, common.option("--no-dm", None, "For a rout: the unit is not under DM.")] = False,
    rules: common.Rules = None,
    weather: common.Weather = None,
    season: common.Season = None,
    no_cx: common.NoCx = False,
    scenario: common.ScenarioFile = None,
    boards_dir: common.BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """A special move: assault movement, Dash, skulk, overrun, berserk, Armored Assault, Human Wave or rout."""
    from planner import asl
    from ui.words.asl_moves import move_remarks, move_sections

    table = {"boards": board, "rules": rules, "weather": weather, "season": season}
    counters = {"enemies": enemies, "friends": friends, "smoke": smoke}
    question = {"move": kind, "stack": stack, "start": start, "target": target, "morale": morale}
    bans = common.bans(False, no_cx) | {"dm": False if no_dm else None}
    game, asked = common.open_game(scenario, boards_dir, **table, **counters, **question, **bans)
    if not asked.move:
        raise InputError(f"name the move: {_KINDS}")
    ends = common.required(asked.start, "--from"), asked.target
    answer = asl.move(game, asked.move, asked.units, *ends, cx=asked.cx, morale=asked.morale, dm=asked.dm)
    common.print_answer(game, answer, move_sections(answer), move_remarks(answer), as_json, svg)
    raise typer.Exit(0 if answer.allowed else NO_ANSWER)
