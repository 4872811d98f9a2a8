"""Progress for work that holds the page up, such as an edit that reads a board for the first time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx

from planner.progress import Progress, stoppable
from ui.draw.svg import tag

_QUIET_S, _REDRAW_S = 1.0, 0.4


@contextmanager
def progress_shown() -> Iterator[None]:
    """Another thread shows it, because Streamlit may break off the page's own thread wherever that calls it."""
    line, progress, done, began = st.empty(), Progress(), Event(), time.monotonic()

    def watch() -> None:
        if done.wait(_QUIET_S):
            return
        while not done.is_set():
            line.html(tag("p", f"{progress} ({time.monotonic() - began:.0f} s)", class_="slow-work"))
            done.wait(_REDRAW_S)
        line.empty()

    watcher = add_script_run_ctx(Thread(target=watch, daemon=True))
    watcher.start()
    try:
        with stoppable(progress):
            yield
    finally:
        done.set()
        watcher.join()
