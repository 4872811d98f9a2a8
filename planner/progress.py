"""How long a job may take, how it tells whoever waits for it where it is, and how he stops it."""

import atexit
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from copy import copy
from threading import Event, Thread
from typing import Self, TypeVar

from rules.errors import InputError

T = TypeVar("T")

MOST_TIME_LIMIT_S = 3600
_WINDING_UP_S = 2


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


class Clock:
    """The time that is left for an answer. A stop leaves none."""

    def __init__(self, time_limit_s: float, progress: Progress | None = None) -> None:
        if not 0 < time_limit_s <= MOST_TIME_LIMIT_S:
            raise InputError(f"the time limit is a number of seconds above 0, and at most {MOST_TIME_LIMIT_S}")
        self.progress = progress or Progress()
        self._end = time.monotonic() + time_limit_s

    @property
    def left_s(self) -> float:
        return 0.0 if self.progress.stopped else max(0.0, self._end - time.monotonic())

    def share(self, part: float) -> Self:
        """A clock for a step that may take this `part` of the time that is left."""
        step = copy(self)
        step._end = time.monotonic() + self.left_s * part
        return step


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
    Thread(target=work, daemon=True).start()
    return future, progress
