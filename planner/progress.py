"""How a long job tells whoever waits for it where it is, and how he stops it."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")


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


def start(job: Callable[[Progress], T]) -> tuple["Future[T]", Progress]:
    """Run `job` in a thread that does not keep the program alive."""
    future: Future[T] = Future()
    progress = Progress()

    def work() -> None:
        try:
            future.set_result(job(progress))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=work, daemon=True).start()
    return future, progress
