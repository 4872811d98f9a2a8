"""Setting up a game: the boards that a scenario names, joined and changed as it says."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from planner.asl.boards.library import Library, OpenBoard, board_label
from planner.files import parse, read_bytes
from rules.asl.map.changes import Changes, changed
from rules.asl.map.joining import MOST_BOARDS, Piece, join
from rules.asl.map.map import Map
from rules.asl.movement.terrain_costs import TERRAIN
from rules.asl.scenario import Scenario
from rules.asl.situation import Situation, arrange
from rules.errors import InputError
from rules.names import quote

_FLIP = re.compile(r"\s*:\s*flip(?:ped)?$", re.IGNORECASE)
_Row = tuple[tuple[OpenBoard, bool], ...]


@dataclass(frozen=True)
class Game:
    """A table that is ready for questions. Make one with `set_up`; its fields are private.

    `boards` are in the order of the map's placements.
    """

    situation: Situation
    boards: tuple[OpenBoard, ...]

    @property
    def printed(self) -> Map:
        """The map before the scenario's changes."""
        return self.situation.map.original or self.situation.map


def read_scenario(path: str | Path) -> Scenario:
    """Read a scenario file. Its board paths start from its own folder: pass that to `set_up`."""
    return parse(read_bytes(Path(path)), Scenario, str(path))


def set_up(scenario: Scenario, library: Library | None = None) -> Game:
    """Open and join the scenario's boards, change their terrain, and place its counters."""
    library = library or Library()
    names = [[(row, False)] if library.file(row) else split_row(row) for row in scenario.boards]
    if not any(names):
        raise InputError("no board is named; give --board, or boards in the scenario")
    if sum(map(len, names)) > MOST_BOARDS:
        raise InputError(f"the map has more than {MOST_BOARDS} boards")
    rows = tuple(tuple((library.open(name), flipped) for name, flipped in row) for row in names if row)
    area = _changed_map(rows, scenario.changes.model_dump_json())
    return Game(arrange(area, scenario), tuple(board for row in rows for board, _ in row))


def split_row(row: str) -> list[tuple[str, bool]]:
    """The boards of one row, such as `3:flip, 4`, each with whether it is turned round."""
    entries = list(filter(None, map(str.strip, row.split(","))))
    for entry in entries:
        if (ending := re.search(r":\s*([a-z]{2,8})$", entry, re.IGNORECASE)) and not _FLIP.search(entry):
            raise InputError(f"{quote(entry)}: a board's name can end in :flip, but not in {quote(ending[0])}")
    return [(_FLIP.sub("", entry), bool(_FLIP.search(entry))) for entry in entries]


# The same boards give the same `Map` object, and so meet their graph again.
@lru_cache(8)
def _changed_map(rows: tuple[_Row, ...], changes_json: str) -> Map:
    return changed(_joined_map(rows), Changes.model_validate_json(changes_json))


@lru_cache(8)
def _joined_map(rows: tuple[_Row, ...]) -> Map:
    return join([[_piece(board, flipped) for board, flipped in row] for row in rows], TERRAIN)


def _piece(opened: OpenBoard, flipped: bool) -> Piece:
    aliases = (board_label(opened.board.name),) if opened.board.name else ()
    return Piece(opened.label, opened.ground, flipped, aliases, opened.picture if opened.archive else None)
