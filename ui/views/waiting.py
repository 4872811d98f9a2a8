"""Waiting for long work on a page."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

from planner.progress import Progress, start

T = TypeVar("T")

_QUIET_S = 0.7
_REDRAW_S = 0.25


@dataclass(frozen=True)
class _Work(Generic[T]):
    question: object
    answer: "Future[T]"
    progress: Progress
    began: float


def waited(name: str, question: object, job: Callable[[Progress], T]) -> T:
    """The answer of `job`, with its progress and a Stop button while it runs.

    The answer is kept under `name` for this browser tab until `question` changes, which also stops
    the old job. `job` runs in its own thread, so it must not use Streamlit.
    """
    key = f"work-{name}"
    work: _Work[T] | None = st.session_state.get(key)
    if work is None or work.question != question:
        if work:
            work.progress.stop()
        work = st.session_state[key] = _Work(question, *start(job), time.monotonic())
    place = st.empty()
    if not wait([work.answer], _QUIET_S).done:
        with place.container(horizontal=True, vertical_alignment="center"):
            st.button("Stop", key=f"stop-{name}", on_click=work.progress.stop, help="Take the best answer so far.")
            line = st.empty()
        while not wait([work.answer], _REDRAW_S).done:
            line.text(f"{work.progress} ({time.monotonic() - work.began:.0f} s)")
        place.empty()
    return work.answer.result()
