"""The errors and notes that all the games share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy


class InputError(ValueError):
    """Something that the user typed or saved cannot be used. The message names the place and the cause."""


class OutputError(InputError):
    """The answer could not be written, though its file was well named: the disk is full, or the file is in use."""


class InputWarning(UserWarning):
    """The input was read, but something in it was passed over or guessed."""


class RefereeError(RuntimeError):
    """The referee rejected an answer of our own. This is a fault in the program, never in the input."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` in front of any `InputError`, which keeps its kind and its fields."""
    try:
        yield
    except InputError as error:
        placed = copy(error)
        placed.args = (f"{place}: {error}",)
        raise placed from None


_notes: ContextVar[list[str]] = ContextVar("notes")


def note(message: str) -> None:
    """Tell the player what was passed over or guessed. Outside `collected_notes` it is an `InputWarning`."""
    notes = _notes.get(None)
    if notes is None:
        warnings.warn(message, InputWarning, stacklevel=2)
    elif message not in notes:
        notes.append(message)


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """The notes that this thread makes. Python's own way to catch warnings would mix up two tabs of the page."""
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)
