"""Waiting for long work in the terminal."""

import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from typing import Annotated, Any, TypeVar

import typer

from planner.progress import Progress, Stopped, finishing, start, stoppable
from ui.cli.options import option

T = TypeVar("T")

TimeLimit = Annotated[float | None, option("--time-limit", "SECONDS", "Give the best answer so far after this long.")]

_QUIET_S = 1.0
_REDRAW_S = 0.2
_FIRST_LOG_S, _LOG_EVERY_S = 2.0, 5.0
_INTERRUPTED = 130  # the usual exit code after Ctrl+C


class _ProgressLine:
    """On a terminal it is one line that changes. In a file or a pipe a line is added now and then."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._began, self._lock = time.monotonic(), Lock()
        self._shown = self._ended = False

    @property
    def pause_s(self) -> float:
        if self._live:
            return _REDRAW_S if self._shown else _QUIET_S
        return _LOG_EVERY_S if self._shown else _FIRST_LOG_S

    def show(self, progress: Progress) -> None:
        advice = "stopping; Ctrl+C again gives up" if progress.stopped else "Ctrl+C stops"
        line = f"{progress} ({time.monotonic() - self._began:.0f} s; {advice})"
        with self._lock:
            if self._ended:
                return
            self._shown = True
            if self._live:
                _overwrite(line)
            else:
                typer.echo(line, err=True)

    def end(self) -> None:
        with self._lock:
            if self._live and self._shown and not self._ended:
                _overwrite("")
            self._ended = True


_watching: ContextVar[tuple[Progress, _ProgressLine] | None] = ContextVar("watching", default=None)


def waited(job: Callable[[Progress], T]) -> T:
    """Run `job`, with its progress on stderr. Ctrl+C asks for the best answer so far, and a second one gives up."""
    if watching := _watching.get():
        with finishing():
            return job(watching[0])
    line = _ProgressLine()

    def work(progress: Progress) -> T:
        _watching.set((progress, line))
        return job(progress)

    future, progress = start(work)
    try:
        while not future.done():
            try:
                if not wait([future], line.pause_s).done:
                    line.show(progress)
            except KeyboardInterrupt:
                if progress.stopped:
                    raise
                progress.stop()
    finally:
        line.end()
    return future.result()


def watched(command: Callable[..., None]) -> Callable[..., None]:
    """A command that is waited for as a whole, from opening its files to drawing its answer."""

    @wraps(command)
    def run(**values: Any) -> None:
        def work(progress: Progress) -> None:
            with stoppable(progress):
                command(**values)

        try:
            waited(work)
        except Stopped:
            typer.echo("Stopped before there was an answer.", err=True)
            raise typer.Exit(_INTERRUPTED) from None

    return run


def end_progress_line() -> None:
    """Make way for the answer of a `watched` command."""
    if watching := _watching.get():
        watching[1].end()


def _overwrite(line: str) -> None:
    width = shutil.get_terminal_size().columns - 1
    typer.echo(f"\r{line[:width]:<{width}}\r", err=True, nl=False)
