"""Plans that are drafted without the solver. The search is stopped from the outset, and the referee replays each."""

import os
import random
import time

import pytest

from planner import solver
from planner.asl import Library, PlanScenario, plan, read_plan_scenario, route, set_up
from planner.asl.force import report
from planner.asl.force.bounds.least_turns import slowest_mover
from planner.asl.force.direct import restarts
from planner.asl.force.problem import deadline
from planner.asl.force.search import benders, search
from planner.progress import Progress
from planner.workers import Workers
from tests.planner.asl.force.forces import AMPLE_S, table, unit, weapon
from tests.planner.asl.force.test_against_brute_force import MEN, TROOPS, random_board
from tests.support.random_counters import random_counters
from tests.support.real_data import DATA
from tests.support.tables import totals

CASES = DATA.parent / "cases"


@pytest.fixture
def drafted(monkeypatch):
    def draft(game, scenario):
        monkeypatch.setattr(benders, "MasterProblem", None)
        progress = Progress()
        progress.stop()
        return plan(game, scenario, progress=progress)

    return draft


def test_a_weapon_is_fetched_and_delivered_before_its_carrier_goes_home(drafted):
    answer = drafted(*table(units=[unit("S", "squad", "A1", "A6")], weapons=[weapon("LMG", 1, "A6", "A11")]))
    assert totals(answer) == (3, 0, 15)  # 5 hexes a turn: to the weapon, to its target, and back


def test_a_weapon_that_no_squad_moves_alone_gets_a_leader_from_elsewhere(drafted):
    """With 8 PP the squad has 4 − 5 MF, and with the leader and his loan 2."""
    units = [unit("S", "squad", "A1"), unit("L", "leader", "A5")]
    answer = drafted(*table(units=units, weapons=[weapon("Gun", 8, "A1", "A4")], cx=False))
    assert (answer.turns, answer.plan[1].stacks[0].units) == (2, ("S", "L"))


def carriers(answer, name):
    loads = (load for turn in answer.plan for stack in turn.stacks for load in stack.loads)
    return list(dict.fromkeys(load.unit for load in loads if load.weapon == name))


def test_a_weapon_changes_hands_on_the_way_if_no_one_bearer_has_the_time(drafted):
    """A squad goes 5 hexes a turn, so there and back takes 8 turns, and half way and back 4."""
    units = [unit("N", "squad", "A1", "A1"), unit("S", "squad", "A21", "A21")]
    answer = drafted(*table(units=units, weapons=[weapon("LMG", 1, "A1", "A21")], turns=5, cx=False))
    assert carriers(answer, "LMG") == ["N", "S"]


def test_two_bearers_meet_and_exchange_their_weapons(drafted):
    units = [unit("N", "squad", "A1", "A1"), unit("S", "squad", "A21", "A21")]
    weapons = [weapon("Down", 1, "A1", "A21"), weapon("Up", 1, "A21", "A1")]
    answer = drafted(*table(units=units, weapons=weapons, turns=6, cx=False))
    assert (carriers(answer, "Down"), carriers(answer, "Up")) == (["N", "S"], ["S", "N"])


def test_with_no_time_a_force_with_a_stray_weapon_is_no_worse_than_its_stacks_routes(drafted, monkeypatch):
    """Three squads never overstack, so no stack is in another's way. Nothing is tried after the first plan."""
    monkeypatch.setattr(deadline, "_STEPS_WITH_PLAN", 0)
    board, _ = random_board(random.Random(2), 3, 40, ["open"] * 3 + ["woods", "brush", "grain", "rubble"])
    ways = [("A1", "C30"), ("B38", "B8")]
    kinds = {"S": "squad + 4pp", "L": "leader"}
    units = [
        unit(f"{name}{at}", kind, at, to if name == "S" else ()) for at, to in ways for name, kind in kinds.items()
    ]
    asked = table(board, units=[*units, unit("Idle", "squad", "A39")], weapons=[weapon("LMG", 1, "A40", "A39")])
    answer, routes = drafted(*asked), [route(asked[0], "squad + 4pp, leader", *way) for way in ways]
    cx_turns = sum(len(turn.cx) for each in routes for turn in each.plan)
    assert (answer.turns, answer.cx_turns) <= (max(each.turns for each in routes), cx_turns)


def test_a_unit_with_a_choice_leaves_room_for_those_with_none(drafted):
    units = [unit("Free", "squad", "A1", ["A9", "A10"]), *(unit(f"S{n}", "squad", "A8", "A9") for n in range(3))]
    assert [each.end for each in drafted(*table(units=units)).units] == ["A10", "A9", "A9", "A9"]


def test_a_stack_goes_straight_to_a_far_target_if_the_near_one_is_full(drafted):
    units = [unit(f"S{n}", "squad", "A12", ["A10", "A22"]) for n in range(2)]
    assert totals(drafted(*table(units=units, friends=["A10=3 squads"]))) == (2, 0, 2 * 10)


def test_a_stack_that_fits_in_no_one_target_parts(drafted):
    units = [unit(f"S{n}", "squad", "A1", ["A4", "A5"]) for n in range(3)]
    answer = drafted(*table(units=units, friends=["A4=squad", "A5=2 squads"]))
    assert sorted(each.end for each in answer.units) == ["A4", "A4", "A5"]


def test_two_full_stacks_change_places(drafted):
    units = [unit(f"{at}{n}", "squad", at, to) for at, to in (("A1", "A9"), ("A9", "A1")) for n in range(3)]
    assert drafted(*table(units=units)).found


@pytest.mark.parametrize("seed", range(int(os.environ.get("PLANNER_TEST_SEEDS", 4))))
def test_a_crowded_force_among_counters_is_drafted_legally_and_no_quicker_than_its_bound(drafted, seed, monkeypatch):
    bounds = []
    monkeypatch.setattr(search, "slowest_mover", lambda *given: bounds.append(slowest_mover(*given)) or bounds[-1])
    rng = random.Random(seed)
    board, names = random_board(rng, 3, 9, ["open"] * 4 + ["woods", "brush", "grain", "rubble", "deep stream"])
    starts, goals = rng.sample(names[:12], 4), rng.sample(names, 12)
    kinds = [*(rng.choice(TROOPS) for _ in range(9)), *rng.sample(MEN[:4], 2)]
    units = [unit(f"U{n}", kind, starts[n % 4], rng.sample(goals[n:], 2 - n % 2)) for n, kind in enumerate(kinds)]
    weapons = [weapon(f"W{pp}", pp, rng.choice(starts), rng.choice(names)) for pp in (1, 4)]
    counters = random_counters(table(board)[0].situation.map, rng, one_in=6)
    counters = [each for each in counters if not each.endswith(("AFV", "blaze"))]
    answer = drafted(*table(board, units=units, weapons=weapons, counters=counters, rules=rng.choice(["asl", "sk"])))
    assert answer.found
    assert max(bound.turns for bound in bounds) <= answer.turns


def test_a_draft_of_one_stack_is_as_quick_as_its_route(drafted):
    board, _ = random_board(random.Random(1), 3, 24, ["open"] * 3 + ["woods", "brush", "grain", "rubble"])
    game, scenario = table(board, units=[unit("S", "squad + 4pp", "A1", "C24"), unit("L", "leader", "A1", "C24")])
    assert drafted(game, scenario).turns == route(game, "squad + 4pp, leader", "A1", "C24").turns


def test_a_march_that_is_too_long_is_refused_with_its_length(drafted):
    """With 6 PP the squad has 1 MF, or 2 with Double Time: with its advance, 5 hexes in two turns."""
    answer = drafted(*table({"rows": 60}, units=[unit("S", "squad + 6pp", "A1", "A60")]))
    assert (answer.impossible, answer.timed_out, answer.at_fault) == (True, False, ("S",))
    assert answer.reason.endswith("The way from A1 costs at least 59 MF, and that takes at least 24 turns.")
    assert answer.nearest_miss == "A plan has at most 20 turns."


def test_a_weapon_that_cannot_be_fetched_in_time_is_named(drafted):
    answer = drafted(*table(units=[unit("S", "squad", "A1")], weapons=[weapon("LMG", 1, "A12", "A13")], turns=2))
    assert (answer.impossible, answer.at_fault) == (True, ("LMG",))
    assert "must first get there to pick it up, and with its 1 PP that takes at least 3 turns" in answer.reason


@pytest.mark.parametrize("name", ["plan6", "plan36", "plan-sure-hit"])
def test_forces_that_players_have_asked_about_get_a_plan(drafted, real_boards, name):
    if not (path := CASES / f"{name}.yaml").is_file():
        pytest.skip("the test data has no such force")
    scenario = read_plan_scenario(path)
    assert drafted(set_up(scenario, Library(boards_dir=real_boards)), scenario).found


def test_the_number_of_cores_changes_no_plan(monkeypatch):
    for name, value in {"_COMPLETE_LEGS": 0, "_LEVELS": 1, "_LEGS": 30, "_DRAFT_PATIENCE": 0, "_PATIENCE": 4}.items():
        monkeypatch.setattr(search, name, value)
    units = [unit("S1", "squad", "A1", "A13"), unit("S2", "squad", "A8", "A21"), unit("L", "leader", "A1")]
    answers = []
    for cores in (1, 4):
        monkeypatch.setattr(solver, "all_cores", lambda cores=cores: cores)
        answers.append(plan(*table(units=units, weapons=[weapon("MMG", 3, "A1", "A21")]), time_limit_s=AMPLE_S))
    assert answers[0] == answers[1]


WIRED = {"counters": ["A4=wire"], "weapons": [weapon("Mortar", 5, "A1", "A7")]}


def test_a_load_that_is_too_heavy_for_the_wire_gets_a_leader_from_elsewhere(drafted):
    """With 5 PP a squad has 2 MF, and needs 3 to get off the wire. Any of the many squads is nearer than the leader."""
    units = [*(unit(f"S{n}", "squad", f"A{1 + n // 3}") for n in range(9)), unit("L", "leader", "A24", "A24")]
    answer = drafted(*table(units=units, **WIRED))
    assert any("L" in stack.units and stack.start == "A4" for turn in answer.plan for stack in turn.stacks)


def test_a_load_that_nobody_gets_off_the_wire_is_named_without_the_solver(monkeypatch):
    monkeypatch.setattr(search, "corridors", None)
    answer = plan(*table(units=[unit("S", "squad", "A1")], **WIRED), time_limit_s=AMPLE_S)
    assert (answer.impossible, answer.at_fault) == (True, ("Mortar",))
    assert "no nearer than A4, where it lacks the 3 MF that are counted for getting off the wire" in answer.reason
    monkeypatch.undo()
    assert plan(*table(units=[unit("S", "squad", "A1")], wire_roll=2, **WIRED), time_limit_s=AMPLE_S).found


def test_a_load_that_nobody_carries_into_the_woods_is_named_with_where_it_stops():
    """With 7 PP a squad has no MF, and 1 with Double Time. That is too little for woods, even by a minimum move."""
    asked = {"units": [unit("S", "squad", "A1")], "weapons": [weapon("Gun", 7, "A1", "A5")], "rules": "sk"}
    answer = plan(*table({"terrain": {"woods": ["A4"]}}, **asked), time_limit_s=AMPLE_S)
    assert (answer.impossible, answer.nearest_miss) == (True, None)
    assert "no nearer than A3, for every way on has a step that is beyond its MF" in answer.reason


def test_another_core_drafts_while_the_search_is_held_up_and_counts_only_when_time_is_up(monkeypatch):
    """Each squad has 5 hexes to go, which it does in a turn. The search itself finds nothing here."""
    units = [unit(f"S{row}", "squad", f"A{row}", f"F{row}") for row in range(1, 17)]
    asked, progress = table({"columns": 6, "rows": 16}, units=units), Progress()
    in_background = Workers.in_background

    def until_the_first(workers, *task):
        drafts, end = in_background(workers, *task), time.monotonic() + 60
        while not drafts():
            assert time.monotonic() < end
            time.sleep(0.05)
        return drafts

    monkeypatch.setattr(Workers, "in_background", until_the_first)
    monkeypatch.setattr(restarts, "all_cores", lambda: 2)
    monkeypatch.setattr(search, "own_routes", lambda _: [])
    monkeypatch.setattr(search.PlanSearch, "first_plan", lambda _: None)
    monkeypatch.setattr(report, "stuck", lambda _: None)
    monkeypatch.setattr(search.PlanSearch, "run", lambda _: progress.stop())
    assert plan(*asked, time_limit_s=AMPLE_S, progress=progress).turns == 1
    monkeypatch.setattr(search.PlanSearch, "run", lambda _: None)
    assert not plan(*asked, time_limit_s=AMPLE_S).found


def test_a_load_that_moves_only_with_double_time_finds_its_way_round(drafted, real_boards):
    """With 7 PP the squad has no MF of its own, and its way first leads away from the target."""
    scenario = PlanScenario(boards=["2"], units=[unit("S", "squad", "U9")], weapons=[weapon("Gun", 7, "U9", "W8")])
    assert drafted(set_up(scenario, Library(boards_dir=real_boards)), scenario).found


@pytest.mark.parametrize("target", ["A2", "A4"])
def test_a_draft_ends_with_no_advance_where_a_move_costs_the_same(drafted, target):
    (stack,) = drafted(*table(units=[unit("S", "squad", "A1", target)])).plan[0].stacks
    assert (stack.end, stack.advance) == (target, None)
