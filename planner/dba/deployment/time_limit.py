"""How a step of the deployment gives up when its time is over."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import TypeVar

from planner.progress import Clock, Progress

T = TypeVar("T")
#: The searches for two ordinary lists have their first answers by then.
_FIRST_ANSWERS_S = 0.9


class OutOfTimeError(Exception):
    """A step had nothing to show when its time was over. Its caller falls back on something plainer."""


def in_time(items: Iterable[T], clock: Clock | None) -> Iterator[T]:
    """The items, for a loop that a large input makes long. Without a clock it runs to its end."""
    for item in items:
        if clock and clock.out_of_time:
            raise OutOfTimeError
        yield item


def with_margin(clock: Clock) -> Clock:
    """A limit too short for any first answer is stretched, to twice at most: that answer beats a plain one by far."""
    left_s = clock.left_s
    return Clock(min(2 * left_s, _FIRST_ANSWERS_S), clock.progress) if 0 < left_s < _FIRST_ANSWERS_S else clock


class OnceAnswered(Progress):
    """Stops a search when `clock` runs out, or as soon after that as it has an answer."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._clock, self._has_answer = clock, False

    def timing(self, latest: Clock) -> Clock:
        """The clock for a search that ends at `latest` even with no answer."""
        watched = copy(latest)
        watched.progress = self
        return watched

    def answered(self, detail: str) -> str:
        self._has_answer, self._clock.progress.detail = True, detail
        return detail

    @property
    def stopped(self) -> bool:
        return self._clock.out_of_time if self._has_answer else self._clock.progress.stopped
