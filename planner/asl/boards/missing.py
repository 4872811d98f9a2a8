"""Boards and overlays that a map needs, and that the player's library lacks."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from planner.asl.boards.overlay_names import overlay_file
from rules.errors import InputError


class Missing(NamedTuple):
    """`file` is where VASL keeps it, such as `boards/bd04` or `boards/overlays/ovrO`."""

    kind: Literal["board", "overlay"]
    name: str
    file: str

    @classmethod
    def board(cls, label: str) -> "Missing":
        return cls("board", label, f"boards/bd{label.zfill(2) if label.isdecimal() else label}")

    @classmethod
    def overlay(cls, name: str) -> "Missing":
        return cls("overlay", name, f"boards/overlays/{overlay_file(name)}")


class MissingError(InputError):
    """The map cannot be laid without all that is `missing`."""

    def __init__(self, message: str, missing: Iterable[Missing] = ()) -> None:
        super().__init__(message)
        self.missing = tuple(missing)
