"""What the ASL commands share: their options, setting up the game, and printing the answer."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from planner.asl import Game, Library, Scenario, read_scenario, set_up
from planner.asl.answers import Report
from planner.asl.positions.stacks import with_entry
from planner.files import validate
from planner.files.overwrite_guard import FileKind
from rules.errors import InputError
from ui.cli.asl.saves import Side
from ui.cli.options import BoardsDir, JsonFlag, SvgFile, given, option
from ui.cli.output import Output, emit
from ui.words.asl.documents import document_of
from ui.words.asl.names import TypedNames

S = TypeVar("S", bound=Scenario)

BOARD_HELP = "A sample (village, hills, town), a file, or a VASL board's name."
_ROWS_HELP = f"{BOARD_HELP} Each is one row, north first; commas join boards; 3:flip turns one."
_COUNTERS_HELP = "Such as H8=foxhole, 'H7=mines 6', G8/H8=roadblock; also trench, wire, wreck, AFV, blaze."
NoAdvance = Annotated[bool, option("--no-advance", None, "Leave out the Advance Phase.")]
NoCx = Annotated[bool, option("--no-cx", None, "Allow nothing that ends a turn CX.")]
_SCENARIO_HELP = "A position: a scenario file, or a .vsav or .vlog from VASL."
_Words = list[str] | None


@dataclass(frozen=True)
class Table:
    """The options that lay the table. Most are keys of a scenario."""

    boards: Annotated[_Words, option("--board", "BOARD", _ROWS_HELP)] = None
    boards_dir: BoardsDir = None
    rules: Annotated[str | None, option("--rules", "RULES", "asl (the default), sk (Starter Kit) or primer.")] = None
    weather: Annotated[_Words, option("--weather", "KINDS", "mud, rain, ground-snow, deep-snow, wind.")] = None
    season: Annotated[str | None, option("--season", "SEASON", "spring, summer (the default), autumn or winter.")] = (
        None
    )
    enemies: Annotated[_Words, option("--enemy", "HEX=UNITS", "Such as 'S2=4-6-7 + LMG'; a squad by default.")] = None
    friends: Annotated[_Words, option("--friend", "HEX=UNITS", "Your other units, such as 'L5=2 squads'.")] = None
    smoke: Annotated[_Words, option("--smoke", "HEXES", "Hexes that hold smoke.")] = None
    counters: Annotated[_Words, option("--counter", "HEX=WHAT", _COUNTERS_HELP)] = None
    nation: Annotated[str | None, option("--nation", "NATION", "Your nation; German by default.")] = None
    enemy_nation: Annotated[str | None, option("--enemy-nation", "NATION", "German by default.")] = None
    wire_roll: Annotated[int | None, option("--wire-roll", "N", "The roll to get off wire; 3 by default.")] = None
    entry: Annotated[str | None, option("--entry", "EDGE", "Where your units off the boards come on.")] = None
    scenario: Annotated[Path | None, option("--scenario", "FILE", _SCENARIO_HELP)] = None
    side: Side = None

    def open(self, **question: Any) -> tuple[Game, Scenario]:
        """The scenario file or save, if any, with these options and the question laid over it."""
        return self.laid_over(self.position() or Scenario(), self.scenario, **question)

    def position(self) -> Scenario | None:
        if self.side and not self.scenario:
            raise InputError("--side says whose view of a VASL save to take; name the save with --scenario")
        return read_scenario(self.scenario, self.side, Library(boards_dir=self.boards_dir)) if self.scenario else None

    def laid_over(self, read: S, file: Path | None, **question: Any) -> tuple[Game, S]:
        """Set up the scenario that was `read` from `file`, with the options that were given in place of its own.

        Counters are added to its own.
        """
        options = given(**asdict(self) | question | dict.fromkeys(("boards_dir", "scenario", "side", "entry")))
        if self.counters:
            options["counters"] = [*read.counters, *self.counters]
        if self.entry:
            options["waiting"] = with_entry(read, self.entry)
        scenario = validate(dict(read) | options, type(read))
        folder = file.parent if file and not self.boards else Path()
        return set_up(scenario, Library(folder=folder, boards_dir=self.boards_dir)), scenario


def bans(no_advance: bool, no_cx: bool, climb: bool = False) -> dict[str, Any]:
    return {"advance": False if no_advance else None, "cx": False if no_cx else None, "climb": climb or None}


def required(value: str | None, option: str) -> str:
    if not value:
        raise InputError(f"{option} is missing; name a hex, as in {option} H5")
    return value


@dataclass(frozen=True)
class Outputs:
    as_json: JsonFlag = False
    svg: SvgFile = None

    def emit(self, game: Game, asked: Scenario, answer: Report, *places: str | None) -> None:
        """`places` are those that the player has named beside the scenario."""
        names = TypedNames(game, asked, *places)
        drawn = answer.model_copy(update={"summary": names.in_text(answer.summary)})
        emit(answer, names.in_document(document_of(answer)), self.as_json, self.drawing(game, drawn))

    def drawing(self, game: Game, *answers: Report) -> Output:
        def draw() -> str:
            from ui.draw.asl.sheet import draw_sheet

            return draw_sheet(game, *answers)

        return Output(self.svg, FileKind.SVG, draw)
