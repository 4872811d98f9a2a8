"""A large search makes millions of objects and keeps them. Python would look for garbage among them again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod


@contextmanager
def collecting_afterwards() -> Iterator[None]:
    """Look once at the end instead, if so much was made that a full look is due."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > prod(gc.get_threshold()):
            gc.collect()
        gc.enable()
