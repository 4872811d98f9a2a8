"""The route with the best odds: cases worked out from the rules, and brute force on seeded random small boards."""

import os
import random

import pytest

from planner.asl import InputError, reach, route
from planner.asl.routes.best_odds import best as best_odds
from planner.asl.routes.drawn import drawn_route
from planner.asl.routes.question import ask
from planner.progress import Progress
from rules.asl.movement.orders import Limits
from tests.planner.asl.routes.test_safest import way
from tests.support.odds_by_force import OddsByForce
from tests.support.one_attack import FOUR, TWO, through
from tests.support.random_boards import WEATHER, random_board
from tests.support.random_counters import random_counters
from tests.support.tables import game, totals
from ui.words.asl.odds import comparison

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 4))
STACKS = ["squad", "concealed squad", "squad + 5pp, leader"]
SLOW_STACKS = ["conscript + 4pp", "concealed squad + 5pp", "squad + 5pp", "conscript + cx + 4pp"]
ENEMIES = ["squad", "half-squad", "hero", "2-2-8 + LMG", "4-6-7 + MMG, 9-1", "first-fired squad", "pinned 4-4-7 + LMG"]
LED = "4-6-7, 8-0"
SAME = 1e-6


def lane(**scenario):
    """One column of open ground, with a squad and its leader looking down it from A1."""
    return game({"columns": 1, "rows": 14}, enemies=[f"A1={LED}"], **scenario)


def field():
    """Open ground with some cover, where many ways are nearly as good as one another."""
    board = {"columns": 12, "rows": 8, "terrain": {"woods": "D3 G6 I2", "grain": "E5 F4 F5", "brush": "H3"}}
    return game(board, enemies=["F1=4-6-7 + LMG", "G8=2-2-8 + MMG", "L4=2-4-7"])


def test_what_time_buys():
    """One turn draws two shots at −2. Two allow assault movement. A third only gives the enemy more shots."""
    answer = route(lane(), "squad", "A7", "A4", best_odds=True)
    run = through(FOUR, -2) * through(TWO, -2)
    final_fire, prep_fire = through(FOUR, 0), through(FOUR, 0, pins=False)
    assert [(each.turns, each.arrives, each.optimal) for each in answer.time_buys] == [
        (1, pytest.approx(run), True),
        (2, pytest.approx(through(FOUR, -1) * prep_fire * final_fire), True),
    ]
    assert (answer.optimal, answer.bound) == (True, answer.arrives)


def test_running_on_costs_nothing_once_the_enemy_has_fired():
    """The least exposure is to creep. The best odds are to run, for the squad has only two shots."""
    table = game({"columns": 1, "rows": 14}, enemies=["A1=4-9-7, 8-0"])
    answer, safest = (route(table, "squad", "A11", "A4", **{each: True}) for each in ("best_odds", "safest"))
    assert (answer.turns, answer.arrives) == (1, pytest.approx(through(FOUR, -2) * through(TWO, -2)))
    assert answer.arrives > safest.arrives


def test_a_dash_is_chosen():
    street = {"roads": {"paved": ["E1 E2 E3 E4 E5 E6"]}, "terrain": {"woods": "D2 D3 D4 D5 F2 F3 F4 F5"}}
    answer = route(game(street, enemies=[f"E1={LED}"]), "squad", "D4", "F4", turns=1, advance=False, best_odds=True)
    assert (answer.plan[0].manner, answer.arrives) == ("Dash", pytest.approx(through(TWO, -2)))


def test_mines_are_weighed_like_any_other_attack():
    """The only way round the mines passes next to a strong enemy, who does not see the mines' side of the woods."""
    board = {"columns": 3, "rows": 5, "terrain": {"woods": "B2 B3"}}
    table = game(board, enemies=["C3=3 x 8-3-8"], counters=["A3=mines 6"])
    limits = {"turns": 1, "advance": False}
    answer, safest = (route(table, "squad", "A2", "A4", **limits, **{each: True}) for each in ("best_odds", "safest"))
    assert (way(answer), answer.arrives) == (["A3 A4"], pytest.approx((663 / 1296) ** 2))
    assert "A3" not in way(safest)[0]


def test_waiting_a_turn_lets_residual_fire_go():
    table = game({"columns": 1, "rows": 8}, counters=["A4=residual 4"])
    answer = route(table, "squad", "A5", "A3", advance=False, best_odds=True)
    assert [(each.turns, each.arrives) for each in answer.time_buys] == [(1, pytest.approx(509 / 1296)), (2, 1)]


def test_a_climb_counts_its_rolls_and_is_never_pinned():
    """Each of two levels takes a roll of 9 or less and two shots at −2, and Prep Fire comes between them."""
    board = {"columns": 1, "rows": 8, "levels": {2: "A7 A8"}, "hexsides": {"cliff": "A6/A7"}}
    answer = route(game(board, enemies=[f"A1={LED}"]), "squad", "A6", "A7", climb=True, best_odds=True)
    full, half = through(FOUR, -2, pins=False), through(TWO, -2, pins=False)
    assert (answer.turns, answer.optimal) == (2, True)
    assert answer.arrives == pytest.approx((30 / 36 * full * half) ** 2 * full)


def test_a_stack_that_has_left_the_map_draws_no_final_fire():
    table = game({"columns": 1, "rows": 5}, enemies=[f"A1={LED}"])
    answer = route(table, "squad", "A5", "south", best_odds=True)
    assert (answer.arrives, answer.plan[0].advance) == (1, None)


def test_without_enemies_it_is_the_best_route():
    answer = route(game(), "squad", "A1", "I6", best_odds=True)
    assert (totals(answer), answer.arrives, answer.optimal) == (totals(route(game(), "squad", "A1", "I6")), 1, True)


def test_no_route_and_no_move():
    assert not route(lane(), "squad", "A14", "A2", turns=1, best_odds=True).found
    assert route(lane(), "squad", "A5", "A5", best_odds=True).summary == "The stack is already in A5."
    with pytest.raises(InputError, match="not for both"):
        route(lane(), "squad", "A7", "A4", safest=True, best_odds=True)


def test_a_search_that_is_cut_short_gives_a_true_bound(monkeypatch):
    question = field(), "squad, leader", "A5", "K6"
    proved = route(*question, turns=2, best_odds=True)
    monkeypatch.setattr(best_odds, "USUAL_LABELS", 0)
    monkeypatch.setattr(best_odds, "LABELS_FOR_FEWER_TURNS", 0)
    hasty = route(*question, turns=2, best_odds=True)
    assert (proved.optimal, hasty.optimal) == (True, False)
    assert route(*question, turns=2, safest=True).arrives <= hasty.arrives <= proved.arrives <= hasty.bound < 1
    assert hasty.time_buys[-1].summary.startswith("at least ")
    assert "Not proved best, but no route within 2 turns does better than" in hasty.summary


def test_a_stop_gives_the_best_so_far():
    class StopsEarly(Progress):
        def begin(self, stage):
            if stage.startswith("Weighing"):
                self.stop()

    answer = route(lane(), "squad", "A7", "A4", best_odds=True, progress=StopsEarly())
    assert (answer.found, answer.optimal, answer.bound) == (True, False, 1)
    assert answer.arrives >= route(lane(), "squad", "A7", "A4", safest=True).arrives


def test_a_drawn_route_keeps_to_its_hexes_and_is_played_well():
    board = {"columns": 3, "rows": 8, "terrain": {"woods": "B1 B2 B3 B4 B5 B6 B7 B8"}}
    table = game(board, enemies=[f"A1={LED}"])
    drawn = drawn_route(table, "squad", ["B6", "A6", "A4", "B4"], turns=1)
    assert way(drawn) == ["A6 A5 A4 >B4"]
    assert drawn.arrives == pytest.approx(through(FOUR, -2) * through(TWO, -2))
    ours = route(table, "squad", "B6", "B4", turns=1, best_odds=True)
    assert comparison(drawn, ours) == "Your route has a chance of 20% in 1 turn, and ours has 100% in 1 turn."


def test_a_gap_in_a_drawn_route_is_filled_round_mines():
    drawn = drawn_route(game(counters=["A3=mines 6"]), "squad", ["A2", "A4"], advance=False)
    assert (way(drawn), drawn.arrives) == (["B2 B3 A4"], 1)


def test_a_drawn_route_that_cannot_be_taken_says_why():
    assert "within 1 turn" in drawn_route(lane(), "squad", ["A14", "A2"], turns=1).reason
    assert "No way leads on from A3" in drawn_route(lane(), "squad", ["A5", "A3", "A9"]).reason
    with pytest.raises(InputError, match="enters A5 twice"):
        drawn_route(lane(), "squad", ["A5", "A6", "A5"])


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_best_odds_equal_brute_force(seed):
    rng = random.Random(seed)
    board, names = random_board(rng, [(3, 2), (2, 3), (2, 4), (7, 1), (1, 8)])
    dry = [name for name in names if name not in board["terrain"].get("water", ())]
    start, swept, friend, *enemies = rng.sample(dry, min(len(dry), rng.choice([4, 5])))
    counters = random_counters(game(board).situation.map, rng, start) if seed % 2 else []
    table = game(
        board,
        counters=counters + [f"{swept}=residual 2"] * (seed % 3 == 0),
        rules=rng.choice(["asl", "asl", "asl", "primer", "sk"]),
        weather=rng.choice(WEATHER),
        enemies=[{"at": at, "stack": rng.choice(ENEMIES)} for at in enemies],
        friends=[f"{friend}=3 squads"] * (rng.random() < 0.3),
    )
    stacks = SLOW_STACKS + STACKS if 1 in (board["columns"], board["rows"]) else SLOW_STACKS  # or paths are too many
    stack, start = rng.choice(stacks), rng.choice([start] * 5 + ["north"])
    limits = {"turns": rng.choice([2, 3, 4]), "advance": rng.random() < 0.7, "cx": rng.random() < 0.7}
    area, question = table.situation.map, ask(table.situation, stack, start, Limits(**limits))
    by_turns = OddsByForce(question.situation, question.stack, question.limits).best_odds(question.stand)

    shaded = reach(table, stack, start, **limits, best_odds=True)
    for target in names:
        at = area.location(target)
        answer = route(table, stack, start, target, **limits, best_odds=True)
        assert answer.found == (at in by_turns[-1])
        if not answer.found:
            continue
        chances = [best.get(at, 0) for best in by_turns]
        gains = [turns for turns, chance in enumerate(chances) if chance > (1 + SAME) * max([0, *chances[:turns]])]
        assert [(each.turns, each.arrives) for each in answer.time_buys] == [
            (turns, pytest.approx(chances[turns], rel=SAME)) for turns in gains
        ]
        assert (answer.optimal, answer.arrives) == (True, pytest.approx(chances[-1], rel=SAME))
        assert answer.arrives >= (1 - SAME) * route(table, stack, start, target, **limits, safest=True).arrives
        assert shaded.arrives[target] <= (1 + SAME) * answer.arrives
        assert not shaded.optimal or shaded.arrives[target] == pytest.approx(answer.arrives, rel=SAME)
