"""A search for a route ends when it is stopped."""

from planner.progress import Stopped
from tests.support.pages import press, words
from tests.ui.asl.test_page import page
from ui.views.asl import answering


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
