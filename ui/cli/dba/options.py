"""What the DBA commands share: their options, and the files that a battle is drawn and saved in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, NoReturn

from planner.dba import Battle, battle_data
from planner.dba.choices.comparing import USUAL_TRIALS
from planner.dba.refusals import RefusalError
from planner.files.overwrite_guard import FileKind
from rules.dba.editions import LengthUnit, read_unit
from rules.prose import sentence
from ui.cli.options import JsonFlag, SvgFile, option
from ui.cli.output import Output, emit
from ui.draw.sheet import to_pdf
from ui.draw.svg import Markup
from ui.words.document import Document

EditionName = Annotated[str | None, option("--edition", "EDITION", "3.0 (the default) or 2.2.")]
ARMY = "A typed list, a file, the name of a sample, or the name or number of one of your own."
ALLY = "An allied army, which sends 3 elements. Give two, and each sends 2."
OwnArmies = Annotated[
    Path | None, option("--armies", "PATH", "Your armies: .xlsx, CSV, .jsonl or a folder. Or PLANNER_ARMIES.")
]
Trials = Annotated[
    int | None, option("--trials", "N", f"About how many tables to play the choices on; {USUAL_TRIALS} by default.")
]
BattleFile = Annotated[Path | None, option("--out", "FILE", "Save the battle file, as YAML or (.json) as JSON.")]


@dataclass(frozen=True)
class Outputs:
    unit: Annotated[str, option("--unit", "UNIT", "For the set-up sheet: cm (the default), mm, in or bw.")] = "cm"
    as_json: JsonFlag = False
    svg: SvgFile = None
    pdf: Annotated[Path | None, option("--pdf", "FILE", "Print the drawing and set-up sheet, a table to a page.")] = (
        None
    )

    def length_unit(self) -> LengthUnit:
        return read_unit(self.unit)

    def files(self, battles: Sequence[Battle], out: Path | None = None) -> Iterator[Output]:
        """Several battles share one PDF, and their other files are numbered."""

        def numbered(path: Path | None, number: int) -> Path | None:
            return path.parent / f"{path.stem}-{number}{path.suffix}" if path and len(battles) > 1 else path

        def draw(battle: Battle) -> Markup:
            from ui.draw.dba.sheet import draw_sheet

            return draw_sheet(battle, self.length_unit())

        for number, battle in enumerate(battles, 1):
            yield Output(numbered(out, number), FileKind.BATTLE, partial(battle_data, battle))
            yield Output(numbered(self.svg, number), FileKind.SVG, partial(draw, battle))
        yield Output(self.pdf, FileKind.PDF, lambda: to_pdf([draw(battle) for battle in battles]))

    def refuse(self, refusal: RefusalError, *advice: str) -> NoReturn:
        lines = [f"  {sentence(line)}" for line in (*refusal.reasons, *advice)]
        emit(refusal.answer, Document(refusal.summary, lines), self.as_json)
