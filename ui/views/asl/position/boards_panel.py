"""Choosing, joining, cropping and uploading boards, and their overlays and changes."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from planner.asl import Game, Scenario
from planner.asl.boards.folder import remember_folder
from planner.asl.boards.library import SAMPLES
from planner.asl.boards.opening import board_label
from planner.asl.boards.overlay_names import is_overlay_file
from planner.asl.boards.uploads import keep_upload
from rules.asl.boards.changes import BoardChanges
from rules.asl.map.notation import BoardName, Gap, row_text, split_row
from rules.errors import InputError, within
from rules.names import quote
from ui.views.asl import session
from ui.views.controls import fold, uploads
from ui.views.tab import Message, tab
from ui.views.text import problem, show
from ui.views.widgets import bound, button, typed

_Board = BoardName | Gap
_UPLOADER = "board-upload"
_EXAMPLES = {"overlays": "e.g. o5 H4 G4, wd3 D4 C4", "terrain": "e.g. grain to brush, no hedges"}


def boards_panel(scenario: Scenario, game: Game | None) -> None:
    """Without a `game`, the boards could not be laid as they are."""
    rows = _rows(scenario)
    try:
        names = session.library().names()
    except InputError as error:
        names = list(SAMPLES)
        show(problem(str(error)))
    for y, row in enumerate(rows):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for x in range(len(row)):
                _board_row(rows, y, x, names)
            button("Add a board to the east", partial(_add, rows, y, names), f"east-{y}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        button("Add a row to the south", partial(_add, [*rows, []], len(rows), names))
        label = "Upload VASL boards (such as bd04), overlays (such as ovrO) or board files"
        st.file_uploader(label, accept_multiple_files=True, width=400, **uploads(_UPLOADER, _upload))
    folder_field("boards-folder")
    fold("Overlays, and changes to whole boards", "board-changes", partial(_board_changes, scenario, game))


def folder_field(key: str, then: Callable[[], None] | None = None) -> None:
    """The folder is remembered for every later game. `then` follows when another has been named."""

    def name_folder(text: str) -> None:
        if not text.strip():
            raise InputError("name the folder in which VASL keeps its boards")
        remember_folder(Path(text.strip().strip('"')))
        if then:
            then()

    is_fixed = bool(os.environ.get("PLANNER_BOARDS_DIR"))
    st.text_input(
        "Your VASL boards folder" + (", as it was named when the program started" if is_fixed else ""),
        help="VASL shows it under File, Preferences, VASL. It is remembered on this computer.",
        disabled=is_fixed,
        width=520,
        **typed(key, str(session.library().boards_folder or ""), name_folder),
    )


def _board_changes(scenario: Scenario, game: Game | None) -> None:
    changes = scenario.changes

    def field(label: str, board: str | None, kind: str) -> None:
        def edit(text: str) -> None:
            data = changes.model_dump(exclude_defaults=True)
            own = data if board is None else data.setdefault("boards", {}).setdefault(board, {})
            own[kind] = text if text.strip() else ()
            session.change(changes=data)

        listed = getattr(changes if board is None else changes.boards.get(board, BoardChanges()), kind)
        binding = typed(f"{kind}-of-{board or 'every board'}", ", ".join(listed), edit)
        st.text_input(label, placeholder=_EXAMPLES[kind], width=400, **binding)

    with st.container(horizontal=True):
        field("Changes to every board", None, "terrain")
        if changes.overlays:
            field("Overlays", None, "overlays")
    laid = [board.label for board in game.situation.map.placements] if game else []
    for board in dict.fromkeys([*laid, *changes.boards]):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text(board, width=60)
            field("Overlays on this board", board, "overlays")
            field("Changes to this board", board, "terrain")


def _rows(scenario: Scenario) -> list[list[_Board]]:
    with suppress(InputError):  # the page says what is wrong with the address
        return [row for row in map(split_row, scenario.boards) if row]
    return []


def _names(rows: list[list[_Board]]) -> list[str]:
    return [entry.name for row in rows for entry in row if isinstance(entry, BoardName)]


def _board_row(rows: list[list[_Board]], y: int, x: int, names: list[str]) -> None:
    board = rows[y][x]
    with st.container(horizontal=True, vertical_alignment="bottom", width=470):
        if isinstance(board, Gap):
            button(f"Remove the gap {board}", partial(_put, rows, y, x, None), f"board-{y}-{x}-remove")
            return
        name, flipped, crop = board
        st.selectbox(
            f"Row {y + 1}, board {x + 1}",
            names if name in names else [name, *names],
            width=140,
            **bound(f"board-{y}-{x}", name, lambda chosen: _put(rows, y, x, BoardName(chosen, flipped))),
        )
        st.text_input(
            "In play",
            placeholder="All of it",
            help="Columns such as A-P, rows such as 3-8, or both: A-P:3-8.",
            width=100,
            **typed(f"crop-{y}-{x}", str(crop), partial(_crop, rows, y, x, board)),
        )
        st.checkbox(
            "Turned round",
            **bound(f"flip-{y}-{x}", flipped, lambda turn: _put(rows, y, x, BoardName(name, turn, crop))),
        )
        remove, only = partial(_put, rows, y, x, None), len(_names(rows)) == 1
        button("✕", remove, f"board-{y}-{x}-remove", help="Remove this board", disabled=only)


def _crop(rows: list[list[_Board]], y: int, x: int, board: BoardName, text: str) -> None:
    endings = [part.strip() for part in re.split(r"[,;:]", text) if part.strip()]
    [read] = split_row(":".join(["board", *endings]))
    if not isinstance(read, BoardName) or read.name != "board":
        raise InputError(f"{quote(text)} is not a part of a board; write columns such as A-P, or rows such as 3-8")
    _put(rows, y, x, board._replace(crop=read.crop))


def _add(rows: list[list[_Board]], y: int, names: list[str]) -> None:
    """Add a board of its neighbour's size: one not yet on the table, and the player's own if he is using his own."""
    library, used = session.library(), set(map(board_label, _names(rows)))
    neighbour = next((laid[-1] for row in (rows[y], *rows) if (laid := _names([row]))), names[0])
    ordered = names if used <= set(SAMPLES) else sorted(names, key=lambda name: name in SAMPLES)

    def fits(name: str) -> bool:
        with suppress(InputError):
            return library.open(name).board.grid[:2] == library.open(neighbour).board.grid[:2]
        return False

    chosen = next((name for name in ordered if name not in used and fits(name)), neighbour)
    _put(rows, y, len(rows[y]), BoardName(chosen))


def _put(rows: list[list[_Board]], y: int, x: int, board: _Board | None) -> None:
    rows = [list(row) for row in rows]
    rows[y][x : x + 1] = [board] if board else []
    _lay(rows)


def _lay(rows: list[list[_Board]]) -> None:
    session.change_boards([row_text(row) for row in rows if row])


def _upload(files: list[Any]) -> None:
    """Uploaded boards take the place of the samples, or else join the map to the south. Each stands or falls alone."""
    for file in files:
        try:
            session.add_upload(keep_upload(file.name, file.getvalue()))
            rows, label = _rows(session.scenario()), board_label(file.name)
            laid = list(map(board_label, _names(rows)))
            if not is_overlay_file(file.name) and label.casefold() not in map(str.casefold, laid):
                with within(f"board {label} is kept, but cannot be laid here"):
                    _lay([*([] if set(laid) <= set(SAMPLES) else rows), [BoardName(label)]])
        except InputError as error:
            tab().messages.append(Message(str(error), is_problem=True))
