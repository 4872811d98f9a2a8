"""`planner asl`: routes, reach, the price of a path, and boards."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rules.errors import InputError
from ui.cli.output import NO_ANSWER, JsonFlag, SvgFile, print_json, say, table

if TYPE_CHECKING:
    from planner.asl import Cost, Game, Reach, Route, Scenario
    from ui.words.asl import Section

app = typer.Typer(help="Advanced Squad Leader: how infantry gets to a hex.", no_args_is_help=True)


def _option(name: str, metavar: str | None, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


_BOARD_HELP = "A sample (village, hills, town), a file, or a VASL board's name."
Boards = Annotated[
    list[str] | None,
    _option("--board", "BOARD", f"{_BOARD_HELP} Each is one row, north first; commas join boards; 3:flip turns one."),
]
BoardsDir = Annotated[Path | None, _option("--boards-dir", "DIR", "Your VASL boards, or else PLANNER_BOARDS_DIR.")]
ScenarioFile = Annotated[Path | None, _option("--scenario", "FILE", "Boards, changes, enemies, friends and smoke.")]
Stack = Annotated[str | None, _option("--stack", "UNITS", "Such as '4-6-7 + HMG, 9-1'. By default one squad.")]
Start = Annotated[str | None, _option("--from", "HEX", "Such as H5, 3H5 or H5@1; or north, or off:A5, to enter.")]
Target = Annotated[str | None, _option("--to", "HEX", "Such as H5, 3H5 or H5@1.")]
Rules = Annotated[str | None, _option("--rules", "RULES", "asl (the default), sk or primer.")]
Weather = Annotated[list[str] | None, _option("--weather", "KINDS", "mud, rain, ground-snow, deep-snow, wind.")]
Season = Annotated[str | None, _option("--season", "SEASON", "Grain stands in summer, the default.")]
Turns = Annotated[int | None, _option("--turns", "N", "The most turns: by default 20, and 1 for reach.")]
NoAdvance = Annotated[bool, _option("--no-advance", None, "Leave out the Advance Phase.")]
NoCx = Annotated[bool, _option("--no-cx", None, "Allow nothing that ends a turn CX.")]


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
    scenario: ScenarioFile = None,
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """The best way to a hex: fewest turns, then fewest turns CX, then fewest MF."""
    from planner import asl
    from ui.words.asl import remarks, turn_sections, way_of

    given = {"stack": stack, "start": start, "target": target, "turns": turns} | _bans(no_advance, no_cx)
    game, asked = _set_up(scenario, boards_dir, boards=board, rules=rules, weather=weather, season=season, **given)
    journey = _required(asked.start, "--from"), _required(asked.target, "--to")
    answer = asl.route(game, asked.units, *journey, **asked.limits)
    lines = remarks(answer)
    if answer.without_cx:
        lines[1:1] = [f"  {line}" for line in way_of(answer.without_cx.plan)]
    _answer(game, answer, turn_sections(answer.plan), lines, as_json, svg)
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
    scenario: ScenarioFile = None,
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """Everywhere that a stack can get to."""
    from planner import asl
    from ui.words.asl import reach_sections

    given = {"stack": stack, "start": start, "turns": turns} | _bans(no_advance, no_cx)
    game, asked = _set_up(scenario, boards_dir, boards=board, rules=rules, weather=weather, season=season, **given)
    answer = asl.reach(game, asked.units, _required(asked.start, "--from"), **asked.limits)
    _answer(game, answer, reach_sections(answer), [], as_json, svg)


@app.command()
def cost(
    path: Annotated[list[str], typer.Argument(help="The start, then each step. H9/H10 is bypass in H9 along H10.")],
    board: Boards = None,
    stack: Stack = None,
    rules: Rules = None,
    weather: Weather = None,
    season: Season = None,
    no_cx: NoCx = False,
    scenario: ScenarioFile = None,
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """The price of your own path, and whether one Movement Phase allows it."""
    from planner import asl
    from ui.words.asl import cost_section

    given = {"stack": stack} | _bans(False, no_cx)
    game, asked = _set_up(scenario, boards_dir, boards=board, rules=rules, weather=weather, season=season, **given)
    answer = asl.cost(game, asked.units, " ".join(path).replace(",", " ").split(), cx=asked.cx)
    _answer(game, answer, [cost_section(answer)], [answer.reason] if answer.reason else [], as_json, svg)
    raise typer.Exit(0 if answer.legal else NO_ANSWER)


@app.command("board")
def show_board(
    name: Annotated[str, typer.Argument(metavar="BOARD", help=_BOARD_HELP)],
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """Print one board as a board file, which you can save, change and use."""
    from planner.files import stored_data, to_yaml

    game, _ = _set_up(None, boards_dir, boards=[name])
    if len(game.boards) > 1:
        raise InputError("board prints one board at a time")
    data = stored_data(
        game.boards[0].board, always=("name", "terrain", "levels", "roads", "hexsides", "buildings", "bypass")
    )
    _draw(game, svg)
    for warning in game.situation.warnings:
        typer.echo(f"Warning: {warning}", err=True)
    if as_json:
        print_json(data)
    else:
        typer.echo(to_yaml(data), nl=False)


def _bans(no_advance: bool, no_cx: bool) -> dict[str, Any]:
    return {"advance": False if no_advance else None, "cx": False if no_cx else None}


def _set_up(file: Path | None, boards_dir: Path | None, **options: Any) -> tuple["Game", "Scenario"]:
    """The scenario file, if any, with the options laid over it."""
    from planner.asl import Library, Scenario, read_scenario, set_up
    from planner.files import validate

    given = {key: value for key, value in options.items() if value is not None}
    scenario = validate((dict(read_scenario(file)) if file else {}) | given, Scenario)
    folder = file.parent if file and "boards" not in given else Path()
    return set_up(scenario, Library(folder=folder, boards_dir=boards_dir)), scenario


def _required(value: str | None, option: str) -> str:
    if not value:
        raise InputError(f"{option} is missing; name a hex, as in {option} H5")
    return value


def _draw(game: "Game", svg: Path | None, *answers: "Route | Reach | Cost") -> None:
    if svg:
        from planner.files import write_text
        from ui.draw.asl.sheet import draw_sheet

        write_text(svg, draw_sheet(game, *answers))


def _answer(
    game: "Game",
    answer: "Route | Reach | Cost",
    sections: Iterable["Section"],
    remarks: Iterable[str],
    as_json: bool,
    svg: Path | None,
) -> None:
    from ui.words.asl import STEP_COLUMNS, readings

    _draw(game, svg, answer)
    if as_json:
        print_json(answer.model_dump(mode="json"))
        return
    say(answer.summary, bold=True)
    for heading, before, rows, after in sections:
        say()
        say(heading, bold=True)
        for line in before:
            say(line, indent=2)
        if rows:
            table(STEP_COLUMNS, rows, indent=4)
        for line in after:
            say(line, indent=2)
    say()
    for line in [*remarks, *(f"Warning: {warning}" for warning in answer.warnings), readings(answer)]:
        say(line)
