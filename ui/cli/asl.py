"""`planner asl`: routes, reach, the price of a path, and boards."""

from typing import Annotated

import typer

from rules.errors import InputError
from ui.cli.asl_common import (
    BOARD_HELP,
    Boards,
    BoardsDir,
    Climb,
    Enemies,
    Friends,
    NoAdvance,
    NoCx,
    Rules,
    ScenarioFile,
    Season,
    Smoke,
    Stack,
    Start,
    Target,
    Turns,
    Weather,
    bans,
    draw,
    open_game,
    option,
    print_answer,
    required,
)
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile, print_json

app = typer.Typer(help="Advanced Squad Leader: how infantry gets to a hex.", no_args_is_help=True)

Safest = Annotated[bool, option("--safest", None, "Put first the chance that no enemy shot has any effect.")]


@app.command()
def route(
    board: Boards = None,
    start: Start = None,
    target: Target = None,
    stack: Stack = None,
    rules: Rules = None,
    weather: Weather = None,
    season: Season = None,
    turns: Turns = None,
    no_advance: NoAdvance = False,
    no_cx: NoCx = False,
    climb: Climb = False,
    safest: Safest = False,
    enemies: Enemies = None,
    friends: Friends = None,
    smoke: Smoke = None,
    scenario: ScenarioFile = None,
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """The best way to a hex: fewest turns, then fewest turns CX, then fewest MF."""
    from planner import asl
    from ui.words.asl import remarks, turn_sections, way_of
    from ui.words.asl_fire import fire_remarks

    given: dict[str, object] = {"stack": stack, "start": start, "target": target, "turns": turns} | bans(
        no_advance, no_cx, climb
    )
    given |= {"enemies": enemies, "friends": friends, "smoke": smoke, "safest": safest or None}
    game, asked = open_game(scenario, boards_dir, boards=board, rules=rules, weather=weather, season=season, **given)
    journey = required(asked.start, "--from"), required(asked.target, "--to")
    answer = asl.route(game, asked.units, *journey, **asked.limits, safest=asked.safest)
    lines = remarks(answer)
    if answer.without_cx:
        lines[1:1] = [f"  {line}" for line in way_of(answer.without_cx.plan)]
    print_answer(game, answer, turn_sections(answer.plan), [*fire_remarks(answer), *lines], as_json, svg)
    raise typer.Exit(0 if answer.found else NO_ANSWER)


@app.command()
def reach(
    board: Boards = None,
    start: Start = None,
    stack: Stack = None,
    rules: Rules = None,
    weather: Weather = None,
    season: Season = None,
    turns: Turns = None,
    no_advance: NoAdvance = False,
    no_cx: NoCx = False,
    climb: Climb = False,
    enemies: Enemies = None,
    friends: Friends = None,
    smoke: Smoke = None,
    scenario: ScenarioFile = None,
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """Everywhere that a stack can get to."""
    from planner import asl
    from ui.words.asl import reach_sections

    given: dict[str, object] = {"stack": stack, "start": start, "turns": turns} | bans(no_advance, no_cx, climb)
    given |= {"enemies": enemies, "friends": friends, "smoke": smoke}
    game, asked = open_game(scenario, boards_dir, boards=board, rules=rules, weather=weather, season=season, **given)
    answer = asl.reach(game, asked.units, required(asked.start, "--from"), **asked.limits)
    print_answer(game, answer, reach_sections(answer), [], as_json, svg)


@app.command()
def cost(
    path: Annotated[list[str], typer.Argument(help="The start, then each step. H9/H10 is bypass in H9 along H10.")],
    board: Boards = None,
    stack: Stack = None,
    rules: Rules = None,
    weather: Weather = None,
    season: Season = None,
    no_cx: NoCx = False,
    enemies: Enemies = None,
    friends: Friends = None,
    smoke: Smoke = None,
    scenario: ScenarioFile = None,
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """The price of your own path, and whether one Movement Phase allows it."""
    from planner import asl
    from ui.words.asl import cost_section
    from ui.words.asl_fire import fire_remarks

    given: dict[str, object] = {"stack": stack} | bans(False, no_cx)
    given |= {"enemies": enemies, "friends": friends, "smoke": smoke}
    game, asked = open_game(scenario, boards_dir, boards=board, rules=rules, weather=weather, season=season, **given)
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

    game, _ = open_game(None, boards_dir, boards=[name])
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
