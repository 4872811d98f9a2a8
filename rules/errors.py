"""The errors that all the games share."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something that the user typed or saved cannot be used. The message names the place and the cause."""


class RefereeError(RuntimeError):
    """The referee rejected an answer of our own. This is a fault in the program, never in the input."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` in front of any `InputError`, which keeps its kind."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
