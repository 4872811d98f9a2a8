"""Long work on the page shows its progress, and a search ends when it is stopped."""

from threading import Event
from unittest.mock import Mock, call

from planner.asl import Library
from planner.progress import Stopped
from tests.support.pages import press, words, work_of
from tests.ui.asl.test_page import page
from ui.views import slow_work
from ui.views.asl.route import answering


def test_a_stopped_search_leaves_the_last_answer_and_can_be_begun_again(monkeypatch):
    def stopped(*_, **__):
        raise Stopped

    app = page()
    with monkeypatch.context() as patch:
        patch.setattr(answering, "_route", stopped)
        app.text_input(key="target").set_value("K7").run()
    assert "H5 to W5 takes" in words(app)
    assert "out of date. The search was stopped" in words(app)
    assert "H5 to K7 takes" in words(press(app, "Search again"))


def test_an_edit_that_reads_a_board_shows_its_progress_until_it_is_done(monkeypatch):
    app, line, is_shown, open_board = page("Boards"), Mock(), Event(), Library.open

    def slow_for_the_hills(library, name):
        assert name != "hills" or is_shown.wait(30)
        return open_board(library, name)

    line.html.side_effect = lambda text: is_shown.set() if "Reading the boards: 1 of 1" in text else None
    monkeypatch.setattr(Library, "open", slow_for_the_hills)
    monkeypatch.setattr(slow_work, "st", Mock(empty=lambda: line))
    monkeypatch.setattr(slow_work, "_QUIET_S", 0)
    app.selectbox(key="board-0-0").set_value("hills").run()
    assert work_of(app).address.get_all("board") == ["hills"]
    assert line.method_calls[-1] == call.empty()
