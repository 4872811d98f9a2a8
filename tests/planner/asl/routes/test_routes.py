"""Routes whose best answer can be worked out by hand. A strip is one column of hexes, A1 to A30."""

import pytest

from planner.asl import InputError, cost, reach, route
from planner.asl.search.turns import Search
from rules.asl.movement.orders import Orders
from rules.errors import RefereeError
from tests.support.tables import game, refusal, totals


def strip(board=None, **scenario):
    return game({"columns": 1, "rows": 30} | (board or {}), **scenario)


def road(last, kind="paved"):
    return {"roads": {kind: [[f"A{n}" for n in range(1, last + 1)]]}}


def farthest(table, stack, **limits):
    """How many hexes down the strip the stack gets without advancing."""
    return max(int(name[1:]) for name in reach(table, stack, "A1", advance=False, **limits).hexes) - 1


@pytest.mark.parametrize(
    ("stack", "mf"),
    [
        ("squad + PSK + MMG, leader", 4 + 2),  # the leader carries the 1 PP too many
        ("squad + PSK + MMG, wounded leader", 3),  # his own 3 MF
        ("squad + PSK + MMG, leader + 1pp", 4 + 2 - 1),
    ],
)
def test_primer_example_6_a_leader_lends_what_he_can(stack, mf):
    assert farthest(strip(rules="primer"), stack, cx=False) == mf


def test_primer_example_7_an_overloaded_conscript():
    table = game({"terrain": {"woods": ["C3"]}}, rules="primer")
    assert cost(table, "4-3-6 + 5pp", ["C2", "C1"]).allowance == 3 - 2
    assert cost(table, "4-3-6 + 5pp", ["C2", "C3"]).double_time == ("4-3-6",)
    assert cost(table, "4-3-6 + 5pp + cx", ["C2", "C3"]).minimum_move
    assert "1 MF short" in refusal(table, "C2 C3", "4-3-6 + 5pp", cx=False)


def test_double_time_is_used_every_other_turn():
    assert [farthest(strip(), "squad", turns=turns) for turns in (1, 2, 3)] == [6, 6 + 4, 6 + 4 + 6]


def test_only_the_unit_that_gains_uses_double_time():
    """The half-squad has 4 + 2 + 2 − 2 with the loan, which a CX leader could not give."""
    answer = route(strip(), "half-squad + 5pp, leader", "A1", "A7", advance=False)
    assert (totals(answer), answer.plan[0].cx) == ((1, 1, 6), ("half-squad",))
    assert answer.plan[0].allowances[0].why == "4 + 2 leader + 2 Double Time − 2 portage"


def test_units_take_turns_at_double_time_and_the_loan():
    """Each turn one squad has the loan (6 MF), and the other runs (4 + 2 + 2 − 2)."""
    answer = route(strip(), "2 squads + 4pp, leader", "A1", "A19", advance=False)
    assert totals(answer) == (3, 3, 3 * 6)
    assert answer.plan[0].cx == answer.plan[2].cx != answer.plan[1].cx


def test_a_stack_rests_to_run_again():
    """With 7 PP a squad has 0 MF, or 1 with Double Time."""
    answer = route(strip(), "squad + 7pp", "A1", "A3", advance=False)
    assert (totals(answer), answer.plan[1].steps) == ((3, 2, 2), ())


def test_the_road_bonus_needs_the_whole_phase_on_the_road():
    assert farthest(strip(road(6)), "squad", cx=False) == 4 + 1
    assert farthest(strip(road(5)), "squad", cx=False) == 4
    assert farthest(strip(road(9, "path")), "squad", cx=False) == 4


@pytest.mark.parametrize(
    ("kind", "scenario", "hexes"),
    [
        ("paved", {"weather": "mud"}, 4 + 1),
        ("dirt", {"weather": "mud"}, 4 // 1.5),
        ("paved", {"weather": "ground-snow"}, 4),
        ("paved", {"smoke": ["A2"]}, 3),  # 2 + 1 + 1 MF
    ],
)
def test_no_road_bonus_in_snow_smoke_or_mud(kind, scenario, hexes):
    assert farthest(strip(road(9, kind), **scenario), "squad", cx=False) == hexes


def test_the_fewest_turns_may_cost_more_mf():
    """Straight on is 2 + 3 + 2 = 7 MF, but no two of those steps fit in 4 MF. Round the pond is 4 + 4."""
    board = {"terrain": {"woods": ["A2", "A4"], "rubble": ["A3"], "water": ["B1", "B2", "B3"]}}
    table = game(board)
    assert cost(table, "squad", ["A1", "A2", "A3", "A4"]).mf == 7
    answer = route(table, "squad", "A1", "A4", advance=False, cx=False)
    assert [step.to for turn in answer.plan for step in turn.steps] == ["B0", "C1", "C2", "C3", "C4", "B4", "A4"]
    assert totals(answer) == (2, 0, 8)


def test_no_final_advance_if_the_move_alone_gets_there():
    assert route(strip(), "squad", "A1", "A5").plan[0].advance is None
    assert route(strip(), "squad", "A1", "A6").plan[0].advance.to == "A6"


def test_a_route_with_cx_comes_with_the_best_without():
    answer = route(strip(), "squad", "A1", "A8")
    assert (totals(answer), totals(answer.without_cx)) == ((1, 1, 4 + 2 + 1), (2, 0, 4 + 3))
    assert route(strip(), "squad", "A1", "A6").without_cx is None


def test_one_line_when_the_primer_differs():
    hill = {"terrain": {"woods": ["A2"]}, "levels": {1: ["A2"]}}
    assert route(strip(hill), "squad", "A1", "A2").primer == "By the primer's rules it takes 1 turn and 3 MF, never CX."
    assert "could not carry" in route(strip(), "leader + 2pp", "A1", "A2").primer
    assert route(strip(), "squad", "A1", "A9").primer is None


def test_marsh_counts_as_the_allowance_and_a_minimum_move_its_full_cost():
    assert totals(route(strip({"terrain": {"marsh": ["A2"]}}), "squad, leader", "A1", "A2")) == (1, 0, 4 + 2)
    steep = strip({"terrain": {"woods": ["A2"]}, "levels": {3: ["A2"]}})
    answer = route(steep, "squad", "A1", "A2", advance=False)
    assert (totals(answer), answer.plan[0].minimum_move) == ((1, 1, 2 + 2 + 4), True)


def test_entering_from_an_edge_takes_its_best_hex():
    answer = route(game(), "squad", "north", "E3")
    assert (totals(answer), answer.plan[0].start) == ((1, 0, 3), "north")


def test_a_stack_that_is_already_there():
    answer = route(game(), "squad", "C3", "C3")
    assert (answer.found, totals(answer), answer.plan) == (True, (0, 0, 0), ())


def test_a_late_double_time_is_mentioned_where_it_is_enough():
    five, six = ([f"A{n}" for n in range(1, last + 1)] for last in (6, 7))
    assert any("Declared late" in note for note in cost(strip(), "squad", five).notes)
    assert not any("Declared late" in note for note in cost(strip(), "squad", six).notes)
    assert not any("Declared late" in note for note in cost(strip(rules="sk"), "squad", five).notes)


@pytest.mark.parametrize(
    ("table", "stack", "target", "limits", "reason", "miss"),
    [
        (
            strip,
            "squad",
            "A6",
            {"turns": 1, "advance": False, "cx": False},
            "in 1 turn",
            "1 MF short: Double Time would do it.",
        ),
        (
            strip,
            "squad",
            "A8",
            {"turns": 1, "advance": False},
            "without an advance",
            "1 MF short: an advance would do it.",
        ),
        # 15 hexes, less 6 + 4 MF and two advances.
        (strip, "squad", "A16", {"turns": 2}, "in 2 turns", "3 MF short: 3 turns would do it."),
        (lambda: strip({"terrain": {"water": ["A3"]}}), "squad", "A3", {}, "water cannot be entered", "gets is A2"),
        (lambda: strip({"hexsides": {"cliff": ["A3/A4"]}}), "squad", "A9", {}, "cliff", "gets is A3"),
        (lambda: strip(enemies=["A3"]), "squad", "A9", {}, "an enemy holds the way", "gets is A3"),
        (
            lambda: strip(enemies=["A3"]),
            "squad",
            "A3",
            {"advance": False},
            "only by an advance",
            "An advance would do it",
        ),
        (
            lambda: strip({"terrain": {"deep stream": ["A3"]}}),
            "squad",
            "A9",
            {"cx": False},
            "without CX",
            "would do it",
        ),
        (strip, "squad + 9pp", "A2", {}, "no MF left after portage", ""),
    ],
)
def test_an_unreachable_hex_has_a_reason_and_a_nearest_miss(table, stack, target, limits, reason, miss):
    answer = route(table(), stack, "A1", target, **limits)
    assert (answer.found, answer.optimal) == (False, False)
    assert reason in answer.reason
    assert miss in (answer.nearest_miss or "")


def test_a_route_is_not_proved_best_near_terrain_that_is_not_modelled():
    table = strip({"unmodelled": {"scrub": ["A30"]}})
    assert route(table, "squad", "A1", "A3").optimal
    assert not route(table, "squad", "A26", "A28").optimal


@pytest.mark.parametrize(
    ("scenario", "question", "message"),
    [
        ({}, ("leader + 5pp", "C2", "C4"), "leader carries 5 PP"),
        ({}, ("squad", "C2", "Z4"), "the target: Z4 is off"),
        ({"rules": "sk"}, ("squad", "C2", "C4@1"), "C4@1 is an upper floor, and the Starter Kit rules have none"),
        ({"enemies": ["C2"]}, ("squad", "C2", "C4"), "the start: C2 holds an enemy"),
    ],
)
def test_a_bad_question(scenario, question, message):
    with pytest.raises(InputError, match=message):
        route(game({"buildings": [{"material": "stone", "hexes": ["C4", "C5"]}]}, **scenario), *question)


@pytest.mark.parametrize("ask", [lambda: route(strip(), "squad", "A1", "A7"), lambda: reach(strip(), "squad", "A1")])
def test_an_answer_that_the_referee_rejects_is_never_given(monkeypatch, ask):
    honest = Search.last_turn

    def forgets_double_time(self, arrival):
        before, orders = honest(self, arrival)
        return before, Orders(orders.path, advance=orders.advance)

    monkeypatch.setattr(Search, "last_turn", forgets_double_time)
    with pytest.raises(RefereeError, match="but squad has 4"):
        ask()


def test_no_unit_starts_in_water():
    with pytest.raises(InputError, match="the start: A1 is water"):
        route(strip({"terrain": {"water": ["A1"]}}), "squad", "A1", "A2")


@pytest.mark.parametrize(
    ("board", "scenario", "stack", "why"),
    [
        ({"terrain": {"woods": ["A2"]}}, {}, "squad + 7pp", "A1 to A2. The path costs 2 MF, but squad has 1"),
        ({}, {"rules": "sk", "friends": [{"at": "A2", "stack": "3 squads"}]}, "squad", "exceed the stacking limit"),
        ({"terrain": {"marsh": ["A2"]}, "levels": {1: ["A2"]}}, {"rules": "sk"}, "squad", "have no minimum move"),
    ],
)
def test_a_miss_names_the_step_that_cannot_be_taken(board, scenario, stack, why):
    assert why in route(strip(board, **scenario), stack, "A1", "A3").reason


def test_a_stack_that_reaches_nothing_is_told_why():
    assert "no MF left after portage" in reach(strip(), "squad + 9pp", "A1").summary


@pytest.mark.parametrize("path", ["A1 A2 A9", "A1 A2 A3 A4"])
def test_a_path_that_more_mf_would_not_mend_is_shown_without_double_time(path):
    answer = cost(strip({"terrain": {"marsh": ["A3"]}}), "squad", path.split())
    assert (answer.legal, answer.allowance, answer.double_time) == (False, 4, ())
    assert "short" not in answer.reason


def test_a_road_through_rubble_gets_a_warning():
    [warning] = cost(strip(road(4), changes={"hexes": {"A2": "rubble"}}), "squad", ["A1", "A2"]).warnings
    assert warning.endswith("A2.")
