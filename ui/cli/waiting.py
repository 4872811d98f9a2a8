"""Waiting for long work in the terminal."""

import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import wait
from typing import Annotated, TypeVar

import typer

from planner.progress import Progress, start
from ui.cli.options import option

T = TypeVar("T")

TimeLimit = Annotated[float | None, option("--time-limit", "SECONDS", "Give the best answer so far after this long.")]

_QUIET_S = 1.0
_REDRAW_S = 0.2
_LOG_EVERY_S = 5.0


def waited(job: Callable[[Progress], T]) -> T:
    """Run `job`, with its progress on stderr. Ctrl+C asks for the best answer so far, and a second one gives up."""
    future, progress = start(job)
    began = time.monotonic()
    live = sys.stderr.isatty()
    pause_s = _QUIET_S if live else _LOG_EVERY_S
    while not future.done():
        try:
            if wait([future], pause_s).done:
                break
            line = f"{progress} ({time.monotonic() - began:.0f} s; Ctrl+C stops)"
            if live:
                _overwrite(line)
                pause_s = _REDRAW_S
            else:
                typer.echo(line, err=True)
        except KeyboardInterrupt:
            if progress.stopped:
                raise
            progress.stop()
    if pause_s == _REDRAW_S:
        _overwrite("")
    return future.result()


def _overwrite(line: str) -> None:
    width = shutil.get_terminal_size().columns - 1
    typer.echo(f"\r{line[:width]:<{width}}\r", err=True, nl=False)
