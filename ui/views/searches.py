"""Long work on a page, and the last good answer while there is no new one."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from threading import Thread
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from planner.progress import Progress, start
from rules.errors import InputError, RefereeError
from ui.views.browser import receive
from ui.views.tab import Tab, tab
from ui.views.widgets import button

T = TypeVar("T")

_QUIET_S, _REDRAW_S = 0.3, 0.4


@dataclass
class _Search:
    question: object
    answer: "Future[Any]"
    progress: Progress
    began: float
    asked_at: int = 0
    abandoned: bool = False

    def abandon(self) -> None:
        """Its answer so far must never be shown as the answer."""
        self.abandoned = True
        self.progress.stop()


def searched(name: str, question: object, job: Callable[[Progress], T]) -> T | None:
    """The answer of `job`, which runs in a thread of its own and must not use Streamlit or the work.

    The page is not held up: until the job is done this shows its progress and a Stop button, and gives None. The page
    is then drawn again. The job is stopped when `question` changes, the page no longer asks, or its tab is closed.
    """
    searches = _searches()
    search = searches.get(name)
    if search is None or search.question != question or search.abandoned:
        if search:
            search.abandon()
        search = searches[name] = _Search(question, *start(job), time.monotonic())
        if not _has_browser():
            wait([search.answer])
        else:
            _stop_when_the_tab_closes(search)
            wait([search.answer], _QUIET_S)
    search.asked_at, is_done = tab().drawing, search.answer.done()
    with st.container(key=f"search-{name}", horizontal=True, vertical_alignment="center"):
        if not is_done:
            button("Stop", search.progress.stop, f"stop-{name}", help="Take the best answer so far.")
            _progress(tab(), search)
    return search.answer.result() if is_done else None


def last_good(name: str, answer: Callable[[], T | None]) -> T | None:
    """What `answer` gives. While it refuses its input, or gives None for a search under way, what it gave last."""
    key = f"last-good-{tab().page}-{name}"
    try:
        new = answer()
    except (InputError, RefereeError) as error:
        if key not in tab().memory:
            raise
        tab().out_of_date.append(str(error))
        new = None
    if new is not None:
        tab().memory[key] = new
    return tab().memory.get(key)


def stop_those_not_asked_for() -> None:
    for search in _searches().values():
        if search.asked_at != tab().drawing and not search.answer.done():
            search.abandon()


def _has_browser() -> bool:
    """Without one, nothing would draw the page again."""
    return st.context.url is not None


def _searches() -> dict[str, _Search]:
    searches: dict[str, _Search] = tab().memory.setdefault("searches", {})
    return searches


@st.fragment(run_every=_REDRAW_S)
def _progress(now: Tab, search: _Search) -> None:
    if not now.is_drawing:
        receive(now, by_widget=False)
        if search.answer.done() or now.queue:
            st.rerun()
    st.text(f"{search.progress} ({time.monotonic() - search.began:.0f} s)")


def _stop_when_the_tab_closes(search: _Search) -> None:
    context, runtime = get_script_run_ctx(), Runtime.instance()

    def watch(session_id: str) -> None:
        while not wait([search.answer], _REDRAW_S).done:
            if not runtime.is_active_session(session_id):
                search.abandon()

    if context:
        Thread(target=watch, args=[context.session_id], daemon=True).start()
