"""How long a job may take, how it tells whoever waits for it where it is, and how he stops it."""

import atexit
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from copy import copy
from threading import Event, Thread
from typing import Self, TypeVar

from rules.errors import InputError

T = TypeVar("T")

USUAL_TIME_LIMIT_S = 20
MOST_TIME_LIMIT_S = 3600
_WINDING_UP_S = 2


class OutOfTimeError(Exception):
    """Ends work that is of no use when half done, such as building a model. Its caller falls back on what it has."""


class Progress:
    """Shared by a job and its watcher, which run in different threads.

    The job sets `stage`, and the solver sets `detail`. A stopped job returns its best answer so far.
    """

    def __init__(self) -> None:
        self.stage = ""
        self.detail = ""
        self._stop = Event()

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.stage, self.detail))) or "Working"

    def begin(self, stage: str) -> None:
        self.stage, self.detail = stage, ""

    def stop(self) -> None:
        self._stop.set()

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()


class Stopped(Exception):
    """A job that has no answer before its end was stopped."""


_stoppable: ContextVar[Progress | None] = ContextVar("stoppable", default=None)
_finishing: ContextVar[bool] = ContextVar("finishing", default=False)


@contextmanager
def stoppable(progress: Progress) -> Iterator[None]:
    """Within this, work that takes no clock tells `progress` where it is, and heeds a stop."""
    token = _stoppable.set(progress)
    try:
        yield
    finally:
        _stoppable.reset(token)


@contextmanager
def finishing() -> Iterator[None]:
    """Within this a stop raises no `Stopped`, for the work is needed for the best answer so far."""
    token = _finishing.set(True)
    try:
        yield
    finally:
        _finishing.reset(token)


def is_stopped() -> bool:
    progress = _stoppable.get()
    return bool(progress and progress.stopped)


def end_if_stopped() -> None:
    if is_stopped() and not _finishing.get():
        raise Stopped


def tell(stage: str, detail: str = "") -> None:
    """Say what is being done, if anybody waits for it."""
    if progress := _stoppable.get():
        progress.stage, progress.detail = stage, detail


@contextmanager
def doing(stage: str) -> Iterator[None]:
    """The same for a step within other work, whose stage is shown again afterwards."""
    progress = _stoppable.get() or Progress()
    before = progress.stage, progress.detail
    tell(stage)
    yield
    tell(*before)


def told(stage: str, items: Collection[T]) -> Iterator[T]:
    """The items of a long loop, which are counted for whoever waits. A stop ends it in `Stopped`."""
    with doing(stage):
        for number, item in enumerate(items, 1):
            end_if_stopped()
            tell(stage, f"{number} of {len(items)}")
            yield item


class Clock:
    """The time that is left for an answer. Building a model counts, as solving it does. A stop leaves no time.

    Without a limit from the player, a job gets `usual_s`, and may go on until `grace_s` while it has no answer at all.
    """

    def __init__(
        self,
        time_limit_s: float | None = None,
        progress: Progress | None = None,
        *,
        usual_s: float = USUAL_TIME_LIMIT_S,
        grace_s: float = 0,
    ) -> None:
        if time_limit_s is not None and not 0 < time_limit_s <= MOST_TIME_LIMIT_S:
            raise InputError(f"the time limit is a number of seconds above 0, and at most {MOST_TIME_LIMIT_S}")
        self.progress = progress or Progress()
        now = time.monotonic()
        self._end = now + (time_limit_s or usual_s)
        self._end_of_grace = now + (time_limit_s or max(usual_s, grace_s))

    @property
    def left_s(self) -> float:
        return 0.0 if self.progress.stopped else max(0.0, self._end - time.monotonic())

    @property
    def out_of_time(self) -> bool:
        return self.left_s == 0

    def check(self) -> None:
        if self.out_of_time:
            raise OutOfTimeError

    def share(self, part: float) -> Self:
        """A clock for a step that may take this `part` of the time that is left."""
        return self._until(time.monotonic() + self.left_s * part)

    def with_grace(self) -> Self:
        """The clock for as long as there is no answer at all."""
        return self._until(self._end_of_grace)

    def _until(self, end: float) -> Self:
        step = copy(self)
        step._end = end
        return step


def in_time(items: Iterable[T], clock: Clock | None) -> Iterator[T]:
    """The items, for a loop that a large input makes long. Without a clock it runs to its end."""
    for item in items:
        if clock and clock.out_of_time:
            raise OutOfTimeError
        yield item


def start(job: Callable[[Progress], T]) -> tuple["Future[T]", Progress]:
    """Run `job` in a thread that does not keep the program alive."""
    future: Future[T] = Future()
    progress = Progress()

    def work() -> None:
        try:
            future.set_result(job(progress))
        except BaseException as error:
            future.set_exception(error)
        atexit.unregister(wind_up)

    def wind_up() -> None:
        """A solver that is still running when Python ends would abort the program."""
        progress.stop()
        wait([future], _WINDING_UP_S)

    atexit.register(wind_up)
    Thread(target=copy_context().run, args=[work], daemon=True).start()  # its notes reach whoever started it
    return future, progress
