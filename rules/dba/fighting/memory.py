"""Keeping the last answer about a state, which is often asked the same thing several times running."""

from collections.abc import Callable
from operator import is_
from typing import TypeVar

from rules.dba.play.state import State

T = TypeVar("T")


def remembering_the_last(
    work_out: Callable[[State], T], is_same: Callable[[State, State], bool] = is_
) -> Callable[[State], T]:
    """A cache of one answer. `lru_cache` would hash the whole state, which takes nearly as long as answering."""
    last: tuple[State, T] | None = None

    def answer(state: State) -> T:
        nonlocal last
        known = last
        if not known or not is_same(known[0], state):
            known = last = state, work_out(state)
        return known[1]

    return answer
