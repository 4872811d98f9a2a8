"""Plans whose best figures can be worked out by hand. The usual board is one open column, A1 to A24."""

from fractions import Fraction

import pytest

from planner.asl import InputError, Library, PlanScenario, plan, route, set_up
from planner.asl.force.plan import sample_scenario
from planner.asl.force.search import search
from planner.progress import Progress
from tests.planner.asl.force.forces import AMPLE_S, planned, table, unit, weapon
from tests.support.tables import totals


def squads(count, at, to):
    return [unit(f"S{number}", "squad", at, to) for number in range(1, count + 1)]


def stacks(answer, turn):
    return [set(stack.units) for stack in answer.plan[turn - 1].stacks]


def test_a_leader_with_no_target_stays_unless_he_helps():
    near = planned(units=[*squads(1, "A1", "A6"), unit("L", "leader", "A1")])
    far = planned(units=[*squads(1, "A1", "A8"), unit("L", "leader", "A1")])
    assert (totals(near), near.units[1].end) == ((1, 0, 5), "A1")  # 4 MF and an advance
    assert (totals(far), far.units[1].end) == ((1, 0, 2 * 6 + 1), "A7")  # 6 MF for two, and the squad advances
    assert near.optimal
    assert far.optimal


def test_fewer_turns_come_before_cx_which_adds_up_every_unit():
    # 8 MF, for which both squads and their leader use Double Time. Then the squads advance.
    assert totals(planned(units=[*squads(2, "A1", "A10"), unit("L", "leader", "A1")])) == (1, 3, 3 * 8 + 2)


def test_no_unit_uses_double_time_twice_running():
    assert totals(planned(units=squads(1, "A1", "A13"))) == (2, 1, 12)  # 7 + 5 hexes
    assert totals(planned(units=squads(1, "A1", "A14"))) == (3, 0, 13)  # 7 + 5 fall short, and 5 + 5 + 3 do
    assert totals(planned(units=[unit("S", "squad + cx", "A1", "A7")])) == (2, 0, 6)  # 5 + 1 hexes


def test_the_leader_lends_to_the_squad_with_the_heavy_weapon():
    answer = planned(units=[*squads(2, "A1", "A8"), unit("L", "leader", "A1")], weapons=[weapon("HMG", 4, "A1", "A8")])
    [stack] = answer.plan[0].stacks
    assert totals(answer) == (1, 0, 3 * 6 + 2)  # without the loan the carrier has 5 MF
    assert f"L lends his capacity to {stack.loads[0].unit} (A4.42)." in stack.notes


def test_weapons_are_shared_out_by_weight():
    weapons = [weapon(name, pp, "A1", "A6") for name, pp in (("a", 2), ("b", 2), ("c", 1), ("d", 1))]
    answer = planned(units=squads(2, "A1", "A6"), weapons=weapons)
    assert totals(answer) == (1, 0, 2 * 5)
    assert [allowance.mf for allowance in answer.plan[0].stacks[0].allowances] == [4, 4]  # 3 PP each


def test_a_weapon_is_handed_to_a_fresh_squad():
    """With 3 PP a squad covers 5 hexes in a turn, or 6 with Double Time, but not twice running."""
    answer = planned(
        units=[unit("S1", "squad", "A1"), unit("S2", "squad", "A7")], weapons=[weapon("MMG", 3, "A1", "A13")]
    )
    assert totals(answer) == (2, 2, 6 + 6)
    assert answer.plan[1].handovers == ("S1 hands MMG to S2 (A4.431).",)


def test_a_weapon_is_fetched_and_left():
    answer = planned(units=squads(1, "A1", "A16"), weapons=[weapon("LMG", 1, "A6", "A11")])
    assert totals(answer) == (3, 0, 15)  # 5 hexes a turn
    assert [turn.handovers for turn in answer.plan] == [
        (),
        ("S1 picks up LMG in A6 (A4.44).",),
        ("S1 leaves LMG in A11 (A4.43).",),
    ]
    assert answer.stack_by_stack is None


def test_a_leader_goes_from_one_stack_to_another():
    """S1 needs him for 7 of its 12 hexes. S2 has 4 + 2 − 5 + 1 MF with him and his loan, and none without."""
    units = [unit("S1", "squad", "A1", "A13"), unit("S2", "squad + 8pp", "A8", "A10"), unit("L", "leader", "A1")]
    answer = planned(units=units, cx=False)
    assert totals(answer) == (2, 0, 12 + 2 + 9)
    assert {"S1", "L"} in stacks(answer, 1)
    assert {"S2", "L"} in stacks(answer, 2)


def test_the_fourth_squad_takes_the_further_hex():
    answer = planned(units=squads(4, "north", ["A2", "A3"]))
    assert sorted(unit.end for unit in answer.units) == ["A2", "A2", "A2", "A3"]
    assert totals(answer) == (1, 0, 3 * 2 + 3)
    assert answer.plan[0].stacks[0].end == "A3"  # it goes first, or it would pay to pass the others


def test_the_stack_in_front_moves_first():
    units = [*squads(3, "A1", "A6"), *(unit(f"F{n}", "squad", "A2", "A7") for n in range(3))]
    answer = planned(units=units)
    assert totals(answer) == (1, 0, 6 * 5)
    assert [stack.start for stack in answer.plan[0].stacks] == ["A2", "A1"]
    assert answer.plan[0].advances[0] == answer.plan[0].stacks[0].stack  # A6 is full until its stack advances


def test_passing_a_full_hex_costs_one_more_and_is_barred_in_the_starter_kit():
    asked = {"units": squads(1, "A1", "A4"), "friends": ["A2=3 squads"], "turns": 2}
    assert totals(planned(**asked)) == (1, 0, 3 + 1)
    assert planned(**asked, rules="sk").impossible


def test_a_unit_with_no_target_makes_room():
    answer = planned(units=[*squads(3, "A1", "A3"), unit("Idle", "squad", "A3")])
    assert totals(answer) == (1, 0, 3 * 2 + 1)


def test_a_force_that_has_arrived_needs_no_turn():
    answer = planned(units=squads(2, "A1", "A1"))
    assert (totals(answer), answer.optimal, answer.plan) == ((0, 0, 0), True, ())


def test_one_unit_goes_as_its_route_does():
    scenario = PlanScenario(boards=["hills"], weather=["mud"], units=[unit("S", "4-6-7 + HMG", "B5", "K6")])
    game = set_up(scenario)
    answer = plan(game, scenario, time_limit_s=AMPLE_S)
    assert (totals(answer), answer.optimal) == (totals(route(game, "4-6-7 + HMG", "B5", "K6")), True)


def test_the_sample_beats_the_obvious_plan_by_a_turn():
    scenario = sample_scenario()
    game = set_up(scenario)
    answer = plan(game, scenario, time_limit_s=AMPLE_S)
    obvious = route(game, "4-6-7 + HMG, 4-6-7 + mortar", "I10", "S6").turns
    assert (answer.turns, answer.stack_by_stack.turns, answer.optimal) == (obvious - 1, obvious, True)


def test_on_a_real_board_a_squad_with_an_hmg_needs_its_sergeant(real_boards):
    units = [unit("First squad", "4-6-7", "I9", ["E5", "F4"]), unit("Sergeant", "8-1", "I9")]
    scenario = PlanScenario(boards=["4"], units=units, weapons=[weapon("HMG", 4, "I9", "E5")])
    answer = plan(set_up(scenario, Library(boards_dir=real_boards)), scenario, time_limit_s=AMPLE_S)
    assert (totals(answer), answer.optimal) == (
        (1, 0, 2 * 5 + 2),
        True,
    )  # five open hexes, and the squad advances into woods


def test_safety_first_uses_assault_movement():
    asked = {"units": squads(1, "A1", "A3"), "enemies": ["A8=4-6-7"], "turns": 1}
    board = {"terrain": {"woods": ["A2"]}}
    quick, safe = planned(board, **asked), planned(board, **asked, safest=True)
    assert (quick.turns, safe.optimal) == (1, True)
    # By assault movement into the woods: 4 FP at +1 has an effect on 6 or less, which leaves 21 rolls in 36.
    assert (safe.turns, safe.plan[0].stacks[0].manner, safe.safety) == (1, "assault movement", float(Fraction(21, 36)))
    assert quick.safety < safe.safety


def test_safety_first_copes_with_a_shot_that_is_sure_to_hit():
    """Beside 3 × (4 + 7) FP, doubled, every roll has an effect on a squad that moves in the open."""
    enemies = [{"at": "A4", "stack": "4-6-7 + HMG, 4-6-7 + HMG, 4-6-7 + HMG"}]
    answer = planned(units=squads(1, "A1", "A3"), enemies=enemies, turns=1, advance=False, safest=True)
    assert (answer.found, answer.safety) == (True, 0)


@pytest.mark.parametrize(
    ("asked", "at_fault", "words"),
    [
        ({"units": squads(1, "A1", "A9"), "turns": 1}, ["S1"], "cannot be met in 1 turn, even with all the help"),
        ({"units": squads(4, "north", "A3")}, ["S1", "S2", "S3", "S4"], "no room for S1, S2, S3 and S4 in A3"),
        ({"units": squads(1, "A1", "A22")}, ["S1"], "No way leads from A1 to A22, for S1"),
        (
            {"units": squads(1, "A1", "A2"), "weapons": [weapon("HMG", 4, "A22", "A23")]},
            ["HMG"],
            "Nobody can reach HMG",
        ),
        ({"units": squads(1, "A1", "A2"), "weapons": [weapon("Gun", 9, "A1", "A2")]}, ["Gun"], "carry Gun (9 PP) out"),
        ({"units": [unit("L", "leader", "A1")], "weapons": [weapon("MMG", 3, "A1", "A2")]}, ["MMG"], "more than 2 PP"),
        (
            {"units": squads(12, "A1", ()), "turns": 1, "advance": False, "cx": False, "friends": ["A2=9 squads"]},
            [],
            "stacking",
        ),
    ],
)
def test_no_plan_names_the_demand_at_fault(asked, at_fault, words):
    answer = planned({"terrain": {"water": ["A20"]}}, **asked)
    assert (answer.found, answer.impossible, list(answer.at_fault)) == (False, True, at_fault)
    assert words in answer.reason


def test_demands_that_clash_are_named_without_the_innocent():
    """Each of the first two needs the one leader, and they go opposite ways."""
    units = [
        unit("North", "squad", "A10", "A2"),
        unit("South", "squad", "A10", "A18"),
        unit("Near", "squad", "A10", "A11"),
    ]
    answer = planned(units=[*units, unit("L", "leader", "A10")], turns=1)
    assert (
        answer.reason
        == "These demands cannot all be met in 1 turn: North to A2; South to A18. They need the same leaders."
    )
    assert answer.nearest_miss == "There is a plan of 2 turns."


def test_units_that_can_never_pass_each_other():
    """In the Starter Kit no hex is ever overstacked, and the friends leave room for one squad in each."""
    units = [unit("Down", "squad", "A1", "A3"), unit("Up", "squad", "A3", "A1")]
    friends = [f"A{row}=2 squads" for row in (1, 2, 3)]
    answer = planned({"rows": 3}, units=units, friends=friends, rules="sk", turns=3)
    assert (answer.impossible, answer.nearest_miss) == (True, None)


def test_a_stopped_search_gives_the_plan_so_far_and_claims_nothing():
    scenario, progress = sample_scenario(), Progress()
    progress.stop()
    answer = plan(set_up(scenario), scenario, progress=progress)
    assert (answer.found, answer.optimal, answer.timed_out, answer.proved.turns) == (True, False, True, False)
    assert totals(answer) <= totals(answer.stack_by_stack)
    assert "Not proved best" in answer.summary


def test_the_first_plan_keeps_stacks_out_of_each_others_way():
    """By their own routes both stacks would end the first turn in A6."""
    progress = Progress()
    progress.stop()
    units = [*squads(3, "A1", "A11"), *(unit(f"F{n}", "squad", "A11", "A1") for n in range(3))]
    answer = plan(*table(units=units), progress=progress)
    assert (answer.stack_by_stack.turns, answer.turns) == (2, 3)


def test_a_team_that_cannot_make_it_is_proof_enough(monkeypatch):
    """The bound looks at one weapon at a time. A model of their team alone shows that both are too heavy."""
    monkeypatch.setattr(search, "_COMPLETE_LEGS", 1)
    monkeypatch.setattr(search, "_PART_FACTOR", 1000)
    monkeypatch.setattr(search, "_LEVELS", 1)
    weapons = [weapon(name, 3, "A1", "A6") for name in "ab"]
    answer = planned(units=[*squads(1, "A1", "A6"), unit("Far", "squad", "A20", "A22")], weapons=weapons)
    assert (answer.turns, answer.proved.turns) == (3, True)  # with 6 PP the squad covers 2 of its 5 hexes a turn


def test_a_stopped_search_with_no_plan_does_not_call_it_impossible():
    """Only a relay does it in two turns, and that takes the solver."""
    progress = Progress()
    progress.stop()
    units = [unit("S1", "squad", "A1"), unit("S2", "squad", "A7")]
    answer = plan(*table(units=units, weapons=[weapon("MMG", 3, "A1", "A13")], turns=2), progress=progress)
    assert (answer.found, answer.impossible, answer.timed_out) == (False, False, True)


def test_samples_alone_prove_no_more_than_the_bound(monkeypatch):
    monkeypatch.setattr(search, "_COMPLETE_LEGS", 0)
    monkeypatch.setattr(search, "_LEVELS", 1)
    answer = planned(units=[*squads(1, "A1", "A15"), unit("L", "leader", "A1")])
    assert totals(answer) == (2, 0, 2 * 14 - 1)  # the bound leaves out the leader's MF
    assert (answer.optimal, answer.proved.turns, answer.proved.cx_turns, answer.proved.mf) == (False, True, True, False)


def test_terrain_that_is_not_modelled_spoils_the_proof():
    answer = planned({"columns": 3, "rows": 4, "unmodelled": {"bamboo": ["B2"]}}, units=squads(1, "A1", "C4"))
    assert (answer.found, answer.optimal) == (True, False)


def test_a_weapon_with_no_destination_gets_a_warning():
    answer = planned(units=squads(1, "A1", "A3"), weapons=[weapon("HMG", 4, "A1")])
    assert answer.warnings == ("With no destination, HMG will be left behind.",)


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_a_time_limit_must_be_a_time(seconds):
    with pytest.raises(InputError, match="time limit"):
        plan(*table(units=squads(1, "A1", "A3")), time_limit_s=seconds)


@pytest.mark.parametrize(
    ("asked", "words"), [({"turns": 2}, "needs enemies"), ({"enemies": ["A9"]}, "limit on its turns")]
)
def test_safety_first_needs_enemies_and_a_limit(asked, words):
    with pytest.raises(InputError, match=words):
        planned(units=squads(1, "A1", "A3"), safest=True, **asked)
