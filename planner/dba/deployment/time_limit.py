"""How a step of the deployment gives up when its time is over."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from planner.progress import Clock

T = TypeVar("T")


class OutOfTimeError(Exception):
    """A step had nothing to show when its time was over. Its caller falls back on something plainer."""


def in_time(items: Iterable[T], clock: Clock | None) -> Iterator[T]:
    """The items, for a loop that a large input makes long. Without a clock it runs to its end."""
    for item in items:
        if clock and clock.out_of_time:
            raise OutOfTimeError
        yield item
