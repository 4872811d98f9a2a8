"""A search on a page ends when nobody waits for it any more."""

from threading import Event
from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

SCRIPT = """
import streamlit as st
from ui.views.frame import framed
from ui.views.searches import searched
from ui.views.tab import work

@framed("asl")
def page():
    if question := st.session_state["question"]:
        st.text(searched("search", question, st.session_state["job"]) or "searching")
page()
"""


@pytest.fixture
def running(monkeypatch):
    """A page in an open browser tab, with a search that runs until it is stopped."""
    tab, stopped = SimpleNamespace(is_open=True), Event()
    runtime = SimpleNamespace(is_active_session=lambda _: tab.is_open)
    monkeypatch.setattr("ui.views.searches.Runtime", SimpleNamespace(instance=lambda: runtime))
    monkeypatch.setattr("ui.views.searches._has_browser", lambda: True)

    def job(progress):
        while not progress.stopped:
            stopped.wait(0.01)
        stopped.set()
        return "the best so far"

    app = AppTest.from_string(SCRIPT)
    app.session_state["question"], app.session_state["job"] = "first", job
    assert app.run().text[-1].value == "searching"
    assert not stopped.is_set()
    yield app, tab, stopped
    tab.is_open = False


def test_a_search_stops_when_its_tab_is_closed(running):
    _, tab, stopped = running
    tab.is_open = False
    assert stopped.wait(30)


@pytest.mark.parametrize("question", ["second", ""])
def test_a_search_stops_when_its_question_changes_or_is_no_longer_asked(running, question):
    app, _, stopped = running
    app.session_state["question"] = question
    app.run()
    assert stopped.wait(30)
    assert "the best so far" not in [text.value for text in app.text]


def test_stop_takes_the_best_answer_so_far(running):
    app, _, stopped = running
    app.button(key="stop-search").click().run()
    assert stopped.wait(30)
    app.session_state["browser-tab"].memory["searches"]["search"].answer.result(30)
    assert app.run().text[-1].value == "the best so far"
