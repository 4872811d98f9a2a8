"""The files that an answer's rosters are saved in."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from planner.files import stored_data, to_yaml
from planner.files.overwrite_guard import FileKind, require_spare
from planner.oim.answers import BestRoster, Split, Verdict
from rules.errors import InputError
from ui.cli.output import Output
from ui.draw.oim.cards import rosters_to_print
from ui.words.oim.rosters import ForceCard, as_csv, as_text, cards_of

_FORMS: dict[str, Callable[[Sequence[ForceCard]], str]] = {
    ".csv": as_csv,
    ".html": rosters_to_print,
    ".htm": rosters_to_print,
    ".txt": as_text,
}


def require_exports(exports: Sequence[Path] | None) -> None:
    """A bad name is refused before the search, and not after it."""
    for path in exports or ():
        require_spare(path, FileKind.ROSTERS)
        if path.suffix.casefold() not in _FORMS:
            raise InputError(f"--export {path}: end the name in .csv, .html or .txt")


def roster_files(
    answer: Split | BestRoster | Verdict, exports: Sequence[Path] | None, save: Path | None = None
) -> list[Output]:
    outputs = []
    if not isinstance(answer, Verdict):
        if not answer.found:
            return []
        if army := answer.army:
            outputs.append(Output(save, FileKind.ARMY, lambda: to_yaml(stored_data(army, always=("ps", "forces")))))
    for path in exports or ():
        outputs.append(Output(path, FileKind.ROSTERS, partial(_FORMS[path.suffix.casefold()], cards_of(answer))))
    return outputs
