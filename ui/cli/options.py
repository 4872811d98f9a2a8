"""Declaring options, one at a time or as a group that several commands share."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from rules.errors import InputError, note

NO_ANSWER, BAD_INPUT, OUR_FAULT, NOT_WRITTEN = 1, 2, 3, 4  # the exit codes


def option(name: str, metavar: str | None, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


def _remember(folder: Path | None) -> Path | None:
    """A folder without boards is not remembered, and the command that needs a board says what is wrong with it."""
    if folder is None:
        return None
    from planner.asl.boards.folder import boards_in, remember_folder

    with suppress(InputError):
        folder = boards_in(folder)
        try:
            remember_folder(folder)
        except InputError as error:
            note(f"the boards folder is not remembered: {error}")
    return folder


JsonFlag = Annotated[bool, option("--json", None, "Print the answer as JSON, for a script.")]
SvgFile = Annotated[Path | None, option("--svg", "FILE", "Draw the answer in this SVG file.")]
BoardsDir = Annotated[
    Path | None,
    typer.Option("--boards-dir", metavar="DIR", help="Your VASL boards folder. It is remembered.", callback=_remember),
]
OutFile = Annotated[Path | None, option("--out", "FILE", "Save it in this file; as JSON if the name ends in .json.")]


def given(**options: Any) -> dict[str, Any]:
    """The options that the player has set."""
    return {name: value for name, value in options.items() if value is not None}


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a dataclass of options as one parameter. Typer sees its fields in that place.

    A group's keyword-only fields come after all the command's own options instead.
    """
    declared = inspect.signature(command).parameters
    groups: dict[str, Any] = {name: each.annotation for name, each in declared.items() if is_dataclass(each.annotation)}
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def run(**values: Any) -> None:
        made = {name: group(**{key: values.pop(key) for key in fields[name]}) for name, group in groups.items()}
        command(**values, **made)

    flat = [
        each.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name, parameter in declared.items()
        for each in (fields[name].values() if name in fields else [parameter])
    ]
    last = {key for group in fields.values() for key, each in group.items() if each.kind is each.KEYWORD_ONLY}
    flat.sort(key=lambda each: each.name in last)
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run
