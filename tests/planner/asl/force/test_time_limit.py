"""All work counts against the time limit. Time is faked here: it runs out at a chosen look at the clock."""

from itertools import count
from math import inf
from unittest.mock import Mock

import pytest

from planner.asl import plan, set_up
from planner.asl.force.plan import sample_scenario
from planner.asl.force.problem import deadline, phases, problem, room
from planner.asl.force.problem.legs import LegTable
from planner.asl.force.search import benders, search
from planner.progress import Clock, Progress
from tests.planner.asl.force.forces import AMPLE_S, table, unit, weapon
from tests.support.tables import totals

# The squad needs its leader and his loan: 6 MF and an advance in each of 2 turns, but for the leader's last.
LED = {
    "units": [unit("S", "squad", "A1", "A15"), unit("L", "leader", "A1")],
    "weapons": [weapon("HMG", 4, "A1", "A15")],
}
# Each squad needs the one leader, and they go opposite ways.
CLASH = {"units": [unit("N", "squad", "A10", "A2"), unit("S", "squad", "A10", "A18"), unit("L", "leader", "A10")]}


def stopped(game, scenario):
    progress = Progress()
    progress.stop()
    return plan(game, scenario, progress=progress)


def forbid(monkeypatch, *stages):
    for owner, name in stages:
        monkeypatch.setattr(owner, name, Mock(side_effect=AssertionError(f"{name} was entered")))


def answers_at_each_cut(monkeypatch, asked):
    """The answers when time runs out sooner and later, with no overtime. The last is that of a whole run."""
    monkeypatch.setattr(deadline, "_OVERTIME_STEPS", 0)

    def cut_after(most_looks):
        looks = count()
        monkeypatch.setattr(Clock, "left_s", property(lambda _: AMPLE_S if next(looks) < most_looks else 0.0))
        return plan(*asked), next(looks)

    whole, looks = cut_after(inf)
    return [*(cut_after(most)[0] for most in range(0, looks, looks // 25)), whole]


def test_with_no_time_a_small_force_gets_a_plan_and_nothing_dear_is_begun(monkeypatch):
    forbid(monkeypatch, (LegTable, "leaving"), (search, "corridors"), (benders, "MasterProblem"), (room, "solve"))
    scenario = sample_scenario()
    answer = stopped(set_up(scenario), scenario)
    assert (answer.found, answer.optimal, answer.timed_out) == (True, False, True)


def test_with_no_time_a_large_map_is_not_laid_out(monkeypatch):
    forbid(monkeypatch, (problem, "map_graph"), (problem, "Ground"), (problem, "FieldOfFire"))
    monkeypatch.setattr(deadline, "_OVERTIME_STEPS", 50_000)  # a map too large for the real number takes long to make
    asked = {"units": [unit("S", "squad", "A1", "A9")], "enemies": ["K9=4-6-7"], "safest": True, "turns": 3}
    answer = stopped(*table({"columns": 65, "rows": 40}, **asked))
    assert (answer.found, answer.impossible, answer.timed_out) == (False, False, True)
    assert answer.summary == "No plan was found in the time allowed."


def test_with_no_time_no_network_is_built_for_each_start_off_the_map(monkeypatch):
    monkeypatch.setattr(phases, "Network", network := Mock(wraps=phases.Network))
    units = [unit(f"S{row}", "squad", f"off:A{row}", f"S{row}") for row in range(1, 37, 6)]
    assert stopped(*table({"columns": 19, "rows": 36}, units=units)).timed_out
    assert network.call_count == 1  # the one for the map itself


def test_with_no_time_the_largest_force_gets_a_plan_without_the_solver(monkeypatch):
    """Each of 36 squads has 18 hexes to go: 7, 5 and 7 at the most, with Double Time twice."""
    forbid(monkeypatch, (LegTable, "leaving"), (benders, "MasterProblem"))
    units = [unit(f"S{row}", "squad", f"A{row}", f"S{row}") for row in range(1, 37)]
    answer = stopped(*table({"columns": 19, "rows": 36}, units=units))
    assert (answer.turns, answer.optimal, answer.timed_out, answer.proved.turns) == (3, False, True, True)


def test_whenever_time_runs_out_the_answer_claims_only_what_is_so(monkeypatch):
    answers = answers_at_each_cut(monkeypatch, table(**LED))
    assert {(answer.found, answer.optimal) for answer in answers} == {(False, False), (True, False), (True, True)}
    for answer in answers:
        assert not answer.impossible
        assert answer.timed_out != answer.optimal
        assert not answer.optimal or totals(answer) == (2, 0, 2 * 14 - 1)


@pytest.mark.parametrize("fire", [{}, {"enemies": ["A24=4-6-7"], "safest": True}], ids=["best", "safest"])
def test_time_that_runs_out_while_explaining_leaves_the_proof_standing(monkeypatch, fire):
    answers = answers_at_each_cut(monkeypatch, table(**CLASH, turns=1, **fire))
    assert {answer.nearest_miss for answer in answers if answer.impossible} == {None, "There is a plan of 2 turns."}
    for answer in answers:
        assert answer.timed_out != answer.impossible
        assert answer.at_fault == (("N", "S") if answer.impossible else ())
