"""Printing and saving the answers of `planner oim`. The commands import this only when they run."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from planner.files import stored_data, to_yaml, write_text
from planner.oim.answers import Solution, Split
from rules.errors import InputError
from ui.cli.oim.options import require_spare
from ui.cli.output import say, say_section
from ui.draw.oim.cards import print_out
from ui.words.oim import splits as words
from ui.words.oim.rosters import Sheet, as_csv, as_text, roster_lines

_FORMS: dict[str, Callable[[Sequence[Sheet]], str]] = {
    ".csv": as_csv,
    ".html": print_out,
    ".htm": print_out,
    ".txt": as_text,
}


def require_writable(exports: Sequence[Path] | None, save: Path | None = None) -> None:
    require_spare(*exports or ())
    require_spare(save, replaces="army")
    for path in exports or ():
        if path.suffix.casefold() not in _FORMS:
            raise InputError(f"--export {path}: end the name in .csv, .html or .txt")


def export(sheets: Sequence[Sheet], exports: Iterable[Path] | None) -> None:
    for path in exports or ():
        write_text(path, _FORMS[path.suffix.casefold()](sheets))


def save_army(answer: Solution, path: Path | None) -> None:
    if path and answer.army:
        write_text(path, to_yaml(stored_data(answer.army, always=("ps", "forces"))))


def say_sheets(sheets: Iterable[Sheet]) -> None:
    for sheet in sheets:
        say()
        say(sheet.title, bold=True)
        for line in (*sheet.lines, *(roster_lines(sheet.roster) if sheet.roster else ())):
            say(line, indent=2, hang=4)


def say_reasons(answer: Split) -> None:
    if answer.own_split:
        say()
        say(words.own_split_line(answer, answer.own_split))
    for part in (*words.reasons(answer), words.against_plans(answer), words.runners_up(answer), words.what_ifs(answer)):
        if part.rows or part.after:
            say_section(part)
    say()
    for warning in answer.warnings:
        say(f"Warning: {warning}")
    say(f"{words.ASSUMED} To change them, edit the file that `planner oim example` prints.")
