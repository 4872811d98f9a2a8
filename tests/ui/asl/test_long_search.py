"""A search for a route ends when it is stopped."""

import pytest

from planner.asl import Scenario, enemy_fire, route, set_up
from planner.progress import Progress, Stopped, stoppable
from tests.support.pages import press, words
from tests.ui.asl.test_page import page
from ui.views.asl import answering


def test_a_stop_ends_a_route_and_the_enemys_fire():
    game, progress = set_up(Scenario(boards=["village"], enemies=["I1"])), Progress()
    progress.stop()
    for job in (lambda: route(game, "squad", "H5", "W5", safest=True), lambda: enemy_fire(game)):
        with pytest.raises(Stopped), stoppable(progress):
            job()
    assert route(game, "squad", "H5", "W5").found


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
