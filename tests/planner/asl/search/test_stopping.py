"""A search says where it is, and a stop gives the best answer so far. The stop comes as a chosen turn is searched."""

import pytest

from planner.asl import Scenario, enemy_fire, reach, route, set_up
from planner.asl.fire import enemy_fire as fire
from planner.asl.search.turns import Search
from planner.progress import Progress, Stopped, finishing, stoppable
from tests.support.tables import game, totals


def lane():
    """From A7 to A4, one turn is safe 3% of the time, two turns 12%, and three 17%."""
    return game({"columns": 1, "rows": 14}, enemies=["A1"])


@pytest.fixture
def stopped_in(monkeypatch):
    def answer(turn, job):
        progress, next_turn = Progress(), Search.next_turn

        def watched(search):
            if str(progress).startswith(f"Searching: turn {turn} of"):
                progress.stop()
            next_turn(search)

        monkeypatch.setattr(Search, "next_turn", watched)
        with stoppable(progress):
            return job()

    return answer


def test_a_stop_gives_the_safest_route_so_far(stopped_in):
    answer = stopped_in(2, lambda: route(lane(), "squad", "A7", "A4", safest=True))
    assert [option.summary for option in answer.trade_off] == ["1 turn at 3%", "2 turns at 12%"]
    assert (answer.found, answer.optimal, answer.turns) == (True, False, 2)
    assert answer.summary.endswith("Not proved: the search was stopped.")


def test_a_stop_before_any_safest_route_gives_the_quickest(stopped_in):
    """Ten hexes are 6 MF of Double Time and an advance, then 3 MF; or 4 and an advance twice, which tires nobody."""
    answer = stopped_in(1, lambda: route(lane(), "squad", "A14", "A4", safest=True))
    assert (answer.found, answer.optimal, totals(answer)) == (True, False, (2, 0, 10))


def test_a_stop_gives_the_reach_of_the_turns_that_were_searched(stopped_in):
    table = game({"columns": 1, "rows": 30})
    answer = stopped_in(2, lambda: reach(table, "squad", "A1", turns=9, cx=False))
    assert (answer.optimal, set(answer.hexes)) == (False, {f"A{row}" for row in range(1, 1 + 2 * 5 + 1)})
    assert answer.summary.endswith("in 2 turns. Not proved for 9 turns: the search was stopped.")


def test_a_stop_gives_the_fire_of_the_enemies_that_were_traced(monkeypatch):
    board, progress, seen_within = {"columns": 1, "rows": 14}, Progress(), fire.seen_within
    alone = enemy_fire(game(board, enemies=["A1"]))
    monkeypatch.setattr(fire, "seen_within", lambda *asked: progress.stop() or seen_within(*asked))
    with stoppable(progress):
        answer = enemy_fire(game(board, enemies=["A1", "A14"]))
    assert answer.hexes == {at: exposed for at, exposed in alone.hexes.items() if at != "A14"}
    assert answer.summary.endswith("Not proved: it was stopped, and counts 1 of 2 enemy locations.")


def test_the_best_route_is_finished_and_proved_despite_a_stop():
    table, progress = lane(), Progress()
    progress.stop()
    with stoppable(progress):
        answer = route(table, "squad", "A14", "A4")
    assert (answer.optimal, totals(answer)) == (True, (2, 0, 10))


def test_a_stop_ends_work_that_has_no_answer_so_far_unless_it_must_be_finished():
    table, progress = lane(), Progress()
    progress.stop()
    for job in (lambda: set_up(Scenario(boards=["village"])), lambda: enemy_fire(table)):
        with stoppable(progress):
            with pytest.raises(Stopped):
                job()
            with finishing():
                assert job()
