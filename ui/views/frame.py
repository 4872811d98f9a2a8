"""What stands round every page: the player's work is opened, changed and saved here, and its messages are shown."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import wraps

import streamlit as st

from rules.errors import InputError, collected_notes
from rules.prose import sentence
from ui.draw.html import notice
from ui.draw.svg import Markup, tag
from ui.views import searches
from ui.views.address import read_address, write_address
from ui.views.bar import close_menus, draw_bar
from ui.views.browser import ACTIONS, TYPING, channel, receive
from ui.views.slow_work import progress_shown
from ui.views.tab import Bar, Message, Tab, current_tab, tell
from ui.views.text import problem
from ui.views.work import Query, Work

Page = Callable[[], None]


def framed(page: str, views: Collection[str] = (), private: Collection[str] = ()) -> Callable[[Page], Page]:
    """Make a function a page, whose work is kept under this name. `views` and `private` are as in `Work`."""

    def frame(draw: Page) -> Page:
        @wraps(draw)
        def run() -> None:
            now = st.session_state.setdefault("browser-tab", Tab())
            current_tab.set(now)
            query = read_address()
            with progress_shown(), _drawing(now):
                if not now.page:
                    _turn_to(now, page, Work(page, views, private), query)
                receive(now)
                now.carry_out()
                if page != now.page:
                    _save(now)
                    _turn_to(now, page, Work(page, views, private), query)
                _follow_history(now)
                _save(now)
                _draw(now, draw)

        return run

    return frame


@contextmanager
def _drawing(now: Tab) -> Iterator[None]:
    now.is_drawing = True
    try:
        with collected_notes() as notes:
            now.notes = notes
            yield
    finally:
        now.is_drawing = False
        _tell_notes(now)


def _tell_notes(now: Tab) -> None:
    while now.notes:
        tell(sentence(now.notes.pop(0)))


def _turn_to(now: Tab, page: str, new_work: Work, query: Query) -> None:
    """A bare address shows what this tab had on the page, or else the work that was changed last."""
    is_new = page not in now.works
    now.page, now.address = page, query
    now.works.setdefault(page, new_work)
    if query:
        now.work.follow(query)
    elif is_new:
        now.work.resume()
    now.arrived_at = {} if query else now.work.query
    now.queue.clear()
    now.controls.clear()
    now.typing.clear()
    now.replaced.clear()
    close_menus()
    now.note_change()


def _follow_history(now: Tab) -> None:
    """Back shows the question as it was. What is only kept beside it, such as a form, stays as it is now."""
    if now.gone_to is not None:
        kept = now.work.kept
        now.work.follow(now.gone_to or now.arrived_at, kept)
        now.gone_to, now.address = None, now.work.query
        now.typing.clear()
        now.note_change()


def _save(now: Tab) -> None:
    try:
        now.work.save()
        while now.typed_late:
            now.works[now.typed_late.pop()].save()
    except InputError as error:
        failure = Message(f"your work cannot be kept, so save it as a file before you leave: {error}", is_problem=True)
        if failure not in now.messages:
            now.messages.append(failure)


def _update_address(now: Tab) -> None:
    if (query := now.work.query) != now.address:
        write_address(query)
        now.address = {key: list(values) for key, values in query.items()}


def _draw(now: Tab, draw: Page) -> None:
    now.drawing += 1
    now.out_of_date.clear()
    _update_address(now)
    with st.container(key="channels"):
        _between_drawings(now)
    toolbar, now.bar = st.container(key="toolbar", horizontal=True, gap="xsmall", wrap=False), Bar()
    with st.container(key=f"page-{now.page}"):
        draw()
    with toolbar:
        draw_bar()
    now.drop_what_is_gone()
    _save(now)
    if now.queue:
        st.rerun()
    searches.stop_those_not_asked_for()
    _update_address(now)
    _tell_notes(now)
    errors = {key: sentence(error) for key, error in now.work.refused.items()}
    with st.container(key="messages"):
        st.html(_messages(now))
        channel(now, ACTIONS, errors=errors, print=now.to_print)
    now.to_print = ""


@st.fragment
def _between_drawings(now: Tab) -> None:
    """Each letter that is typed runs this alone."""
    if not now.is_drawing:
        keep_typing(now)
    channel(now, TYPING)


def keep_typing(now: Tab) -> None:
    current_tab.set(now)
    receive(now, by_widget=False)
    _save(now)
    _update_address(now)
    if now.queue or now.gone_to is not None:
        st.rerun()


def _messages(now: Tab) -> Markup:
    """A refused field has its reason beside it, unless it is on a part of the page that is closed."""
    unseen = [error for key, error in now.work.refused.items() if not now.is_drawn(key)]
    stale = [problem(f"The answer is out of date. {sentence(reason)}") for reason in [*now.out_of_date, *unseen]]
    if now.work.refused and not stale:
        stale = [notice("The answer is out of date. Mend the marked field.")]
    others = (problem(text) if is_problem else notice(text) for text, is_problem in now.messages)
    return tag("div", stale, others, class_="out-of-date" if stale else None)
