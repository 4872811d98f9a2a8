"""Sharing tasks among all the cores.

Each worker is a fresh Python that runs this module, on every system. `multiprocessing` would run the parent's main
script again in each worker, and under Streamlit that script is the page. A worker ends when its input is closed, so
none outlives the program.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Condition, Thread
from typing import Any, NamedTuple, Self, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_FAILED = object()


class _Order(NamedTuple):
    function: Callable[[Any], Any]
    task: Any
    place: int  # among the tasks of its call
    results: "SimpleQueue[tuple[int, Any]]"


def all_cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """The calling thread and a process for each further core, for use in a `with`.

    The caller begins on the tasks at once, and each process joins in when it has loaded. A task that a process fails
    at is done again by the caller, so an error is raised where it can be seen, and a lost process loses nothing.
    """

    def __init__(self, cores: int | None = None) -> None:
        self._orders: deque[_Order] = deque()
        self._changed = Condition()
        self._closed = False
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads: list[Thread] = []
        with suppress(OSError):  # If the system has no room for more, we make do with those that we have.
            for _ in range((cores or all_cores()) - 1):
                self._processes.append(process := _started())
                self._threads.append(Thread(target=self._feed, args=[process], daemon=True))
                self._threads[-1].start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for process in self._processes:
            process.kill()
        for process, thread in zip(self._processes, self._threads, strict=True):
            thread.join()
            with suppress(OSError), process:
                pass  # This closes its pipes and waits for it.

    def map(self, function: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """The results in the order of the tasks. The function must be one of a module, and the tasks must pickle.

        To close the iterator early drops the tasks that have not begun. One call may be under way at a time.
        """
        results: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        done: dict[int, Any] = {}
        with self._changed:
            self._orders = orders = deque(_Order(function, task, at, results) for at, task in enumerate(tasks))
            self._changed.notify_all()
        try:
            for place, task in enumerate(tasks):
                while place not in done:
                    with self._changed:
                        order = orders.popleft() if orders and results.empty() else None
                    at, result = (order.place, function(order.task)) if order else results.get()
                    done[at] = result
                result = done.pop(place)
                yield function(task) if result is _FAILED else result
        finally:
            with self._changed:
                orders.clear()

    def in_background(self, function: Callable[[Task], Result], tasks: Sequence[Task]) -> Callable[[], list[Result]]:
        """Leave the tasks to the processes alone. What is returned gives the results so far, in any order."""
        results: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        done: list[Result] = []
        with self._changed:
            self._orders = deque(_Order(function, task, at, results) for at, task in enumerate(tasks))
            self._changed.notify_all()

        def so_far() -> list[Result]:
            while not results.empty():
                if (result := results.get()[1]) is not _FAILED:
                    done.append(result)
            return done

        return so_far

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        assert process.stdout
        if not process.stdout.readline():
            return
        while order := self._next_order():
            try:
                pickle.dump((order.function, order.task), process.stdin)
                process.stdin.flush()
                order.results.put((order.place, pickle.load(process.stdout)))
            except Exception:
                order.results.put((order.place, _FAILED))
                return

    def _next_order(self) -> _Order | None:
        with self._changed:
            self._changed.wait_for(lambda: self._orders or self._closed)
            return None if self._closed else self._orders.popleft()


def _started() -> "subprocess.Popen[bytes]":
    """A worker with our own libraries. It has a process group of its own, so that Ctrl+C reaches only us."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=sys.platform != "win32",
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _serve() -> None:
    orders, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    gc.disable()
    results.write(b"ready\n")
    results.flush()
    while True:  # It ends in an EOFError when the parent has gone.
        function, task = pickle.load(orders)
        pickle.dump(function(task), results)
        results.flush()
        gc.collect(0)  # Only the task's own garbage is looked for, and not the libraries and caches again.


if __name__ == "__main__":
    _serve()
