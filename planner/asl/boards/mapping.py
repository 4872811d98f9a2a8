"""Laying the map that a scenario describes: its boards cropped, overlaid, changed and joined."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from planner.asl.boards.library import Library
from planner.asl.boards.opening import OpenBoard, altered, board_label
from planner.asl.boards.reading import Alterations
from planner.progress import told
from rules.asl.boards.changes import BoardChanges, Changes, changed
from rules.asl.boards.joining import MOST_BOARDS, Piece, join
from rules.asl.boards.swaps import read_swaps
from rules.asl.map.map import Map, Remark
from rules.asl.map.notation import BoardName, Gap, parse_overlay, split_row
from rules.asl.map.placing import Placement, board_named, place
from rules.asl.movement.terrain_costs import TERRAIN
from rules.errors import InputError, within
from rules.names import quote


class _Laid(NamedTuple):
    place: Placement
    board: OpenBoard
    warnings: tuple[str, ...]


def lay_map(rows: Sequence[str], changes: Changes, library: Library) -> tuple[Map, tuple[OpenBoard, ...]]:
    """The map, and its boards in the order of its placements."""
    entries: list[list[BoardName | Gap]] = [[BoardName(row)] if library.file(row) else split_row(row) for row in rows]
    names = [entry.name for row in entries for entry in row if isinstance(entry, BoardName)]
    if not names:
        raise InputError("no board is named; give --board, or boards in the scenario")
    if len(names) > MOST_BOARDS:
        raise InputError(f"the map has more than {MOST_BOARDS} boards")
    overlays = [parse_overlay(text).name for each in (changes, *changes.boards.values()) for text in each.overlays]
    library.require(names, overlays)

    printed = {name: library.open(name) for name in told("Reading the boards", names)}
    places = place(
        [
            [_unplaced(each, printed[each.name]) if isinstance(each, BoardName) else each for each in row]
            for row in entries
        ]
    )
    own_changes = _changes_by_board(changes, places)
    placed = told("Laying the boards", list(zip(places, names, strict=True)))
    laid = tuple(_altered(at, printed[name], own_changes[at], library) for at, name in placed)
    area = _changed_map(laid, changes.model_dump_json(include={"hexes", "hexsides"}))
    return area, tuple(each.board for each in laid)


def _unplaced(name: BoardName, opened: OpenBoard) -> Placement:
    aliases = (board_label(opened.board.name),) if opened.board.name else ()
    return Placement(opened.label, opened.ground.grid, flipped=name.flipped, aliases=aliases, crop=name.crop)


def _changes_by_board(changes: Changes, places: list[Placement]) -> dict[Placement, list[BoardChanges]]:
    if changes.overlays and len(places) > 1:
        raise InputError("changes, overlays: the map has several boards, so list each board's overlays under boards")
    found: dict[Placement, list[BoardChanges]] = {at: [changes] for at in places}
    for label, own in changes.boards.items():
        with within(f"changes, board {quote(label)}"):
            found[board_named(label, places)].append(own)
    return found


def _altered(at: Placement, printed: OpenBoard, changes: list[BoardChanges], library: Library) -> _Laid:
    overlays = [parse_overlay(text) for each in changes for text in each.overlays]
    archives = {name: library.overlay(name) for name in {overlay.name for overlay in overlays}}
    swaps, warnings = read_swaps(name for each in changes for name in each.terrain)
    alterations = Alterations(tuple((overlay, archives[overlay.name]) for overlay in overlays), swaps)
    return _Laid(at, altered(printed, alterations), tuple(warnings))


# The same boards give the same `Map` object, and so meet their graph again.
@lru_cache(8)
def _changed_map(laid: tuple[_Laid, ...], changes_json: str) -> Map:
    return changed(_joined_map(laid), Changes.model_validate_json(changes_json))


@lru_cache(8)
def _joined_map(laid: tuple[_Laid, ...]) -> Map:
    pieces = [
        Piece(at, board.ground, board.picture if board.archive else None, (*map(Remark, warnings), *board.remarks))
        for at, board, warnings in laid
    ]
    return join(pieces, TERRAIN)
