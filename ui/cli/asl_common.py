"""What the ASL commands share: their options, setting up the game, and printing the answer."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from rules.errors import InputError
from ui.cli.output import print_json, say, table

if TYPE_CHECKING:
    from planner.asl import Game, Scenario
    from planner.asl.answers import Report
    from ui.words.asl import Section

S = TypeVar("S", bound="Scenario")


def option(name: str, metavar: str | None, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


BOARD_HELP = "A sample (village, hills, town), a file, or a VASL board's name."
Boards = Annotated[
    list[str] | None,
    option("--board", "BOARD", f"{BOARD_HELP} Each is one row, north first; commas join boards; 3:flip turns one."),
]
BoardsDir = Annotated[Path | None, option("--boards-dir", "DIR", "Your VASL boards, or else PLANNER_BOARDS_DIR.")]
ScenarioFile = Annotated[Path | None, option("--scenario", "FILE", "Boards, changes, enemies, friends and smoke.")]
Stack = Annotated[list[str] | None, option("--stack", "UNITS", "Such as '4-6-7 + HMG, 9-1'. By default one squad.")]
Start = Annotated[str | None, option("--from", "HEX", "Such as H5, 3H5 or H5@1; or north, or off:A5, to enter.")]
Target = Annotated[str | None, option("--to", "HEX", "Such as H5, 3H5 or H5@1.")]
Rules = Annotated[str | None, option("--rules", "RULES", "asl (the default), sk or primer.")]
Weather = Annotated[list[str] | None, option("--weather", "KINDS", "mud, rain, ground-snow, deep-snow, wind.")]
Season = Annotated[str | None, option("--season", "SEASON", "Grain stands in summer, the default.")]
Enemies = Annotated[list[str] | None, option("--enemy", "HEX=UNITS", "Such as 'S2=4-6-7 + LMG'; a squad by default.")]
Friends = Annotated[list[str] | None, option("--friend", "HEX=UNITS", "Your other units, such as 'L5=2 squads'.")]
Smoke = Annotated[list[str] | None, option("--smoke", "HEXES", "Hexes that hold smoke.")]
Turns = Annotated[int | None, option("--turns", "N", "The most turns: by default 20, and 1 for reach.")]
NoAdvance = Annotated[bool, option("--no-advance", None, "Leave out the Advance Phase.")]
Climb = Annotated[bool, option("--climb", None, "Allow climbing cliffs, with its odds.")]
NoCx = Annotated[bool, option("--no-cx", None, "Allow nothing that ends a turn CX.")]


def bans(no_advance: bool, no_cx: bool, climb: bool = False) -> dict[str, Any]:
    return {"advance": False if no_advance else None, "cx": False if no_cx else None, "climb": climb or None}


def open_game(file: Path | None, boards_dir: Path | None, **options: Any) -> tuple["Game", "Scenario"]:
    """The scenario file, if any, with the options laid over it."""
    from planner.asl import Scenario, read_scenario

    return laid_over(read_scenario(file) if file else Scenario(), file, boards_dir, options)


def laid_over(read: S, file: Path | None, boards_dir: Path | None, options: Mapping[str, Any]) -> tuple["Game", S]:
    """Set up the scenario that was `read` from `file`, with the options that were given in place of its own."""
    from planner.asl import Library, set_up
    from planner.files import validate

    given = {key: value for key, value in options.items() if value is not None}
    scenario = validate(dict(read) | given, type(read))
    folder = file.parent if file and "boards" not in given else Path()
    return set_up(scenario, Library(folder=folder, boards_dir=boards_dir)), scenario


def required(value: str | None, option: str) -> str:
    if not value:
        raise InputError(f"{option} is missing; name a hex, as in {option} H5")
    return value


def draw(game: "Game", svg: Path | None, *answers: "Report") -> None:
    if svg:
        from planner.files import write_text
        from ui.draw.asl.sheet import draw_sheet

        write_text(svg, draw_sheet(game, *answers))


def print_answer(
    game: "Game",
    answer: "Report",
    sections: Iterable["Section"],
    remarks: Iterable[str],
    as_json: bool,
    svg: Path | None,
) -> None:
    from ui.words.asl import STEP_COLUMNS, readings
    from ui.words.asl_fire import fire_notes

    draw(game, svg, answer)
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
    warnings = [f"Warning: {warning}" for warning in answer.warnings]
    for line in filter(None, [*remarks, *warnings, *fire_notes(answer), readings(answer)]):
        say(line)
