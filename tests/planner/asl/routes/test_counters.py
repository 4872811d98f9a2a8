"""What counters do to a move, who moves, and where a route may end."""

import json
from fractions import Fraction

import pytest

from planner.asl import InputError, cost, move, reach, route
from tests.support.real_data import BOARDS
from tests.support.tables import game, real_game, refusal, step_mf, totals

COLUMN = {"columns": 1, "rows": 12}
ROAD = COLUMN | {"roads": {"paved": [" ".join(f"A{row}" for row in range(1, 13))]}}


def woods(hexes):
    return COLUMN | {"terrain": {"woods": hexes}}


def way(answer):
    return [[step.to for step in turn.steps] + [f">{turn.end}"] * bool(turn.advance) for turn in answer.plan]


def test_from_a_foxhole_into_one_in_adjacent_woods():
    table = game(woods("A3"), counters=["A2=foxhole", "A3=foxhole"])
    assert step_mf(table, "A2 A3@foxhole") == step_mf(table, "A2 A2 A3 A3") == [1, 2, 1]
    assert step_mf(table, "A2 A3", "outside squad") == [2]
    assert step_mf(table, "A1 A2 A3") == [1, 2]  # passing through costs the terrain alone


def test_an_advance_goes_from_one_foxhole_into_the_next():
    answer = route(game(woods("A3"), counters=["A2=foxhole", "A3=foxhole"]), "squad", "A2", "A3@foxhole")
    assert (way(answer), totals(answer)) == ([[">A3"]], (1, 0, 2))


def test_a_foxhole_holds_its_squads_and_four_single_men():
    table = game(COLUMN, counters=["A2=foxhole 2"], friends=["A2=squad"])
    assert step_mf(table, "A1 A2@foxhole", "squad, 4 leaders") == [1, 1]
    assert "2½ squads are too many for a foxhole that holds 2" in refusal(table, "A1 A2@foxhole", "squad, crew")
    assert "too many for a foxhole" in route(table, "squad, crew", "A1", "A2@foxhole").reason


def test_a_unit_is_fired_at_outside_its_foxhole_before_it_is_inside():
    answer = cost(game(COLUMN, counters=["A5=foxhole"], enemies=["A1"]), "squad", ["A6", "A5@foxhole"])
    assert [step.fire[0].modifier for step in answer.steps] == [-1 - 1, -1 + 2]


def test_a_trench_costs_one_whatever_the_terrain_and_two_uphill():
    board = woods("A2 A3 A4") | {"levels": {1: "A5"}, "hexsides": {"wall": "A2/A3"}}
    table = game(board, counters=[*(f"A{row}=trench" for row in range(1, 6)), "A3=wire", "A4=mines 6"])
    assert step_mf(table, "A1 A2 A3 A4 A5") == [1, 1, 1, 2]
    answer = route(table, "squad", "A1", "A4", advance=False)
    assert (totals(answer), "mines" in answer.summary) == ((1, 0, 3), False)


@pytest.mark.parametrize(("roll", "reached"), [(1, "A4"), (2, "A3"), (3, "A2"), (4, "A2")])
def test_how_far_a_squad_gets_through_open_wire(roll, reached):
    """Of its 4 MF, entering takes 1 and the roll its own number. Double Time is no help."""
    table = game(COLUMN, counters=["A2=wire"], wire_roll=roll)
    assert max(reach(table, "squad", "A1", advance=False).hexes) == reached


def test_only_a_unit_that_is_past_the_wire_advances():
    assert way(route(game(COLUMN, counters=["A2=wire"]), "squad", "A1", "A3")) == [["A2", "A2", ">A3"]]
    assert route(game(COLUMN, counters=["A2=wire"], wire_roll=4), "squad", "A1", "A3").turns == 2
    assert step_mf(game(COLUMN, counters=["A2=wire"]), "A2 A3", "past-wire squad") == [1]


def test_a_route_over_wire_gives_the_chance_of_its_rolls():
    table = game(COLUMN, counters=["A2=wire"], wire_roll=2)
    assert route(table, "squad, leader", "A1", "A4").wire_chance == pytest.approx(Fraction(2, 6) ** 2)
    assert "cannot use Double Time" in refusal(table, "A1 A2 A3 A4")  # 1 + 2 + 1 + 1


def test_no_hexside_of_a_wire_hex_is_bypassed():
    board = {"terrain": {"woods": "E4"}, "bypass": {"E4": "E3 F3"}}
    assert step_mf(game(board), "D3 E4/E3 F3") == [1, 1]
    for wired in ("E4", "E3"):
        assert "no hexside of a wire hex" in refusal(game(board, counters=[f"{wired}=wire"]), "D3 E4/E3 F3")


def test_a_route_enters_mines_only_if_the_turns_allow_no_other_way():
    table = game({"rows": 8}, counters=[f"{name}=mines 6" for name in ("A4", "B3", "B4", "C4", "D3", "E4", "F3")])
    around, through = route(table, "squad", "A2", "A6"), route(table, "squad", "A2", "A6", turns=1)
    assert (around.turns > 1, "mines" in around.summary) == (True, False)
    assert (totals(through), "enters the mines in A4" in through.summary) == ((1, 0, 4), True)
    assert sum("Mines of 6 FP attack" in note for note in through.plan[0].notes) == 2


def test_mines_do_not_attack_within_a_building():
    table = game({"buildings": [{"hexes": "C3 C4", "material": "stone"}]}, counters=["C4=mines 6"])
    assert [len(cost(table, "squad", [start, "C4"]).notes) for start in ("C3", "C5")] == [0, 1]


@pytest.mark.parametrize(
    ("counter", "mf", "allowance"),
    [
        ("A3=wreck", 1, 5),
        ("A3=AFV", 1, 5),
        ("A3=wire", 1, 4),
        ("A3=mines 6", 1, 4),
        ("A2/A3=roadblock", 2, 4),
        ("A3=burning wreck", 2, 4),
        ("A3=WP +1", 2, 4),
    ],
)
def test_the_price_of_a_road_hex_and_the_road_bonus(counter, mf, allowance):
    answer = cost(game(ROAD, counters=[counter]), "squad", ["A2", "A3"])
    assert (answer.mf, answer.allowance) == (mf, allowance)


def test_a_roadblock_runs_on_into_the_hex_at_its_end():
    board = {"terrain": {"woods": "E4"}, "bypass": {"E4": "E3 F3"}}
    table = game(board, counters=["E3/F3=roadblock"])
    assert sum(step_mf(table, "D3 E4/E3 E4/F3 F4")) == sum(step_mf(table, "E3 E4/F3 F4")) == 1 + 1 + 1


def test_a_blaze_is_not_entered_and_an_enemy_vehicle_only_by_an_advance():
    assert "burning terrain" in route(game(COLUMN, counters=["A2=blaze"]), "squad", "A1", "A3").reason
    assert way(route(game(COLUMN, counters=["A2=enemy AFV"]), "squad", "A1", "A2")) == [[">A2"]]
    assert step_mf(game(COLUMN, counters=["A2=enemy abandoned AFV"]), "A1 A2 A3") == [1, 1]


def test_there_is_no_smoke_outdoors_in_mud():
    assert [step_mf(game(smoke="A2", weather="mud", rules=rules), "A1 A2") for rules in ("asl", "primer")] == [
        [1 + 0.5], [1 + 1 + 0.5],
    ]  # fmt: skip


def test_shellholes_cost_one_in_the_open_or_two_with_their_cover():
    table = game(COLUMN | {"terrain": {"shellholes": "A5"}}, enemies=["A1"])
    cheap, covered = (cost(table, "squad", ["A6", to]) for to in ("A5", "A5@cover"))
    assert [(each.mf, each.steps[0].fire[0].modifier) for each in (cheap, covered)] == [(1, -2), (2, 0)]
    assert "For 2 MF" in cheap.notes[0]
    safest = route(table, "squad", "A7", "A4", turns=1, advance=False, cx=False, safest=True)
    assert [step.mf for step in safest.plan[0].steps] == [1, 2, 1]


def test_woods_on_a_road_cost_the_road_rate_or_their_own():
    table = game(ROAD | woods("A5"), enemies=["A2"])
    answers = (cost(table, "squad", ["A4", to]) for to in ("A5", "A5@cover"))
    assert [(each.mf, each.steps[0].fire[0].modifier) for each in answers] == [(1, -2), (2, -1 + 1)]
    assert "only one price" in refusal(table, "A5 A6@cover")


def test_any_of_several_targets_will_do():
    answer = route(game(woods("A4")), "squad", "A6", "A3, A9")
    assert (answer.target, answer.mf) == ("A9", 3)
    assert "A1 or A12" in route(game(COLUMN), "squad", "A6", "A1,A12", turns=1, advance=False, cx=False).reason


def test_the_map_is_left_as_if_into_a_mirror_image_of_the_last_hex():
    answer = route(game(woods("A12")), "squad", "A11", "south")
    assert (answer.target, way(answer), answer.mf) == ("south", [["A12", "off:south"]], 2 + 2)
    assert "only from a hex on that edge" in refusal(game(COLUMN), "A11 south")
    assert "cannot come back" in refusal(game(COLUMN), "A12 south A12")


def test_the_rulebooks_ways_off_board_2(real_boards):
    table = real_game(real_boards, "2")
    assert "road" in cost(table, "squad", ["Y1", "north"]).steps[0].why
    assert "open ground" in cost(table, "squad", ["W1", "north"]).steps[0].why
    assert step_mf(table, "X1 X0/W1 north") == [1, 1]


def test_the_friends_at_the_start_move_and_do_not_count_twice():
    table = game(COLUMN, nation="russian", friends=["A1=3 x 4-4-7, 7-0 + LMG, ?"])
    answer = cost(table, None, ["A1", "A2", "A1"])
    assert (len(answer.stack), answer.allowance, answer.mf) == (4, 6, 1 + 1)
    assert step_mf(table, "A1 A2 A1", "4-4-7, 7-0 + LMG") == [1, 1]
    assert step_mf(table, "A1 A2 A1", "squad") == [1, 1 + 1]  # a fourth squad


@pytest.mark.parametrize("friends", ["4-6-7 + cx, 4-6-7", "4-6-7, 4-6-7 + cx"])
def test_of_two_friends_who_are_alike_the_one_moves_whose_state_is_named(friends):
    """Only the one that was not CX may use Double Time, for 6 MF."""
    table, path = game(COLUMN, friends=[f"A1={friends}"]), [f"A{row}" for row in range(1, 8)]
    assert (cost(table, "4-6-7", path).legal, cost(table, "4-6-7 + cx", path).legal) == (True, False)


@pytest.mark.parametrize("state", ["broken", "pinned", "in melee", "berserk"])
def test_units_that_cannot_move_stay_behind(state):
    table = game(COLUMN, friends=[f"A1={state} 4-6-7, 2-4-7", f"A6={state} 4-6-7"])
    some, none = route(table, None, "A1", "A3"), route(table, None, "A6", "A7")
    assert [unit.name for unit in some.stack] == ["2-4-7"]
    assert some.warnings[-1].startswith(f"Left behind in A1: 4-6-7 is {state}")
    assert (none.found, none.reason.startswith(f"4-6-7 is {state}")) == (False, True)
    assert state in refusal(table, "A6 A7", None)
    assert list(reach(table, None, "A6").hexes) == ["A6"]


def test_it_is_the_broken_units_that_rout():
    table = game(woods("A7"), friends=["A5=broken 4-6-7, 2-4-7"], enemies=["A1"])
    answer = move(table, "rout", None, "A5")
    assert ([unit.name for unit in answer.stack], answer.ways[0].to) == (["4-6-7"], "A7")


def test_a_stack_that_is_partly_in_a_trench_must_be_split():
    table = game(COLUMN, counters=["A1=trench"], friends=["A1=4-6-7, outside 9-1"])
    with pytest.raises(InputError, match="name those that move together"):
        route(table, None, "A1", "A3")


def test_waiting_units_come_on_at_their_entry(planner, tmp_path):
    (file := tmp_path / "start.yaml").write_text("boards: [village]\nwaiting: ['4-6-7, 9-1', 'south=2-4-7']")
    code, out, _ = planner("asl reach --entry north --from north --json --scenario", file)
    assert (code, [unit["name"] for unit in json.loads(out)["stack"]]) == (0, ["4-6-7", "9-1"])


def test_counters_and_nations_on_the_command_line(planner, tmp_path):
    line = "asl route --board village --from C9 --to south --nation russian --stack '4-4-7 + MMG' --counter C9=foxhole"
    code, out, _ = planner(f"{line} --counter C3=pillbox --svg", drawing := tmp_path / "way.svg")
    assert code == 0
    for words in ("2 MF = 4 − 2 portage", "out of the foxhole", "'pillbox' is not modelled"):
        assert words in " ".join(out.split())
    assert ">pillbox<" in drawing.read_text()


def test_a_saved_game_gives_the_stack_and_the_position(planner, real_boards):
    save, boards = BOARDS.parent / "saves" / "hazmo-52-midgame.vsav", BOARDS.parent / "more-boards"
    if not save.exists():
        pytest.skip("the test data has no saved games")
    line = "asl route --side russian --from 57G3 --to 57H8,57H9 --json --scenario"
    answer = json.loads(planner(line, save, "--boards-dir", boards)[1])
    assert [(unit["kind"], unit["pp"]) for unit in answer["stack"]] == [("squad", 5), ("leader", 0), ("squad", 1)]
    assert answer["found"]
