"""The safest route: cases worked out from the rules, and brute force on seeded random small boards."""

import os
import random
from fractions import Fraction

import pytest

from planner.asl import cost, route
from planner.asl.routes.question import ask
from planner.asl.search import turns
from rules.asl.movement.orders import Limits
from tests.support.random_boards import WEATHER, random_board
from tests.support.random_counters import random_counters
from tests.support.safest_by_force import SafestByForce
from tests.support.tables import game, totals

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 30))
STACKS = ["squad", "squad", "conscript", "squad + 5pp", "squad + 4pp, leader", "squad + cx", "half-squad, hero"]
ENEMIES = ["squad", "half-squad", "hero", "hero", "2-2-8 + LMG", "8-3-8", "1-1-6"]


def odds(*spared):
    """The chance of coming through shots that spare so many rolls in 36 each."""
    chance = Fraction(1)
    for rolls in spared:
        chance *= Fraction(rolls, 36)
    return str(chance)


def lane(**scenario):
    """One column of open ground, with a squad looking down it from A1."""
    return game({"columns": 1, "rows": 14}, enemies=["A1"], **scenario)


def way(answer):
    return [
        " ".join([*(step.to for step in turn.steps), *([f">{turn.advance.to}"] if turn.advance else [])])
        for turn in answer.plan
    ]


def test_the_advance_draws_no_fire():
    answer = route(lane(), "squad", "A6", "A5", safest=True)
    assert (way(answer), answer.safety, answer.unseen, answer.optimal) == ([">A5"], 1, True, True)


def test_assault_movement_spares_ffnam():
    # 4 FP has an effect on 7 or less; at −1 for FFMO, 10 rolls in 36 are spared.
    answer = route(lane(), "squad", "A6", "A5", advance=False, safest=True)
    assert (answer.plan[0].manner, answer.safety_exact) == ("assault movement", odds(10))


def test_assault_movement_leaves_a_foxhole_for_a_hidden_hex_without_a_shot():
    """A walk first gets out of the foxhole in A5, in sight. Assault movement is one step, to A6 behind the woods."""
    board = {"columns": 1, "rows": 14, "terrain": {"woods": "A5"}}
    table = game(board, enemies=["A1"], counters=["A5=foxhole"])
    answer = route(table, "squad", "A5", "A6", advance=False, safest=True)
    assert (answer.plan[0].manner, answer.safety) == ("assault movement", 1)


def test_more_turns_buy_safety():
    # One turn: A6 and A5 at −2, then the advance. Two: an assault move at −1 and one shot at +0 between the
    # advances. Three: advances alone, and two shots at +0.
    answer = route(lane(), "squad", "A7", "A4", safest=True)
    assert [str(Fraction(option.safety).limit_denominator(36**2)) for option in answer.trade_off] == [
        odds(6, 6),
        odds(10, 15),
        odds(15, 15),
    ]
    assert [option.summary for option in answer.trade_off] == ["1 turn at 3%", "2 turns at 12%", "3 turns at 17%"]
    assert way(answer) == [">A6", ">A5", ">A4"]
    assert [len(turn.fire_at_end) for turn in answer.plan] == [1, 1, 0]
    assert route(lane(), "squad", "A7", "A4", turns=2, safest=True).safety_exact == odds(10, 15)


def test_a_dash_halves_the_fire_on_the_road():
    """At −2, 2 FP has no effect on 9 or more (10 rolls in 36), and 4 FP on 10 or more (6 rolls)."""
    street = {
        "rows": 6,
        "roads": {"paved": ["E1 E2 E3 E4 E5 E6"]},
        "terrain": {"woods": "D2 D3 D4 D5 F2 F3 F4 F5"},
    }
    limits = {"turns": 1, "advance": False, "safest": True}
    answer = route(game(street, enemies=["E1"]), "squad", "D4", "F4", **limits)
    (shot,) = answer.plan[0].steps[0].fire
    assert (answer.plan[0].manner, shot.firepower, shot.modifier, answer.safety_exact) == ("Dash", 2, -2, odds(10))
    assert route(game(street, enemies=["E1"], rules="sk"), "squad", "D4", "F4", **limits).safety_exact == odds(6)


def test_bypass_goes_the_long_way_round_behind_cover():
    """Both ways round the woods in E4 lead to one corner. The enemy in the south-west sees the shorter."""
    board = {"terrain": {"woods": "D3 E4 E5", "water": "D4 E3 F3 F4"}, "bypass": {"E4": "E3 F3 F4 E5 D4"}}
    table, limits = game(board, enemies=["B5"]), {"turns": 1, "advance": False}
    best, safest = (route(table, "squad", "D3", "E5", safest=each, **limits) for each in (False, True))
    assert (way(best), best.mf) == (["E4/D4 E5"], 1 + 2)
    assert (way(safest), safest.mf) == (["E4/E3 E4/F3 E4/F4 E5"], 2 + 2)
    assert safest.safety == pytest.approx(best.safety * 36 / 6)


def test_a_bypass_draws_one_shot_however_many_hexsides_it_follows():
    table = game({"terrain": {"woods": "E4"}, "bypass": {"E4": "E3 F3"}}, enemies=["E1"])
    answer = cost(table, "squad", ["D3", "E4/E3", "E4/F3", "F3"])
    assert ([len(step.fire) for step in answer.steps], answer.safety_exact) == ([0, 1, 1], odds(6, 6))


def test_when_every_route_is_sure_to_be_hit_the_best_will_do():
    table = game({"columns": 1, "rows": 14}, enemies=[{"at": "A1", "stack": "3 x 8-9-8 + HMG"}])
    answer = route(table, "squad", "A9", "A5", safest=True)
    assert (answer.safety, totals(answer), len(answer.trade_off)) == (0, (1, 0, 4), 1)


def test_without_enemies_the_safest_route_is_the_best():
    answer = route(game(), "squad", "A1", "I6", safest=True)
    assert (totals(answer), answer.safety) == (totals(route(game(), "squad", "A1", "I6")), 1)


def test_a_climber_is_fired_at_for_hazardous_movement():
    board = {"columns": 1, "rows": 8, "levels": {2: "A7 A8"}, "hexsides": {"cliff": "A6/A7"}}
    answer = route(game(board, enemies=["A1"]), "squad", "A6", "A7", climb=True, safest=True)
    # Each of two levels, and the end of the first turn, at −2.
    assert (answer.turns, answer.safety_exact) == (2, odds(6, 6, 6))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_safest_route_equals_brute_force(seed, monkeypatch):
    rng = random.Random(seed)
    board, names = random_board(rng)
    dry = [name for name in names if name not in board["terrain"].get("water", ())]
    start, smoke, *enemies = rng.sample(dry, rng.choice([3, 4]))
    counters = random_counters(game(board).situation.map, random.Random(seed), start, mines=False) if seed % 2 else []
    table = game(
        board,
        counters=counters,
        rules=rng.choice(["asl", "asl", "asl", "primer", "sk"]),
        weather=rng.choice(WEATHER),
        enemies=[{"at": at, "stack": rng.choice(ENEMIES)} for at in enemies],
        smoke=[smoke] if rng.random() < 0.3 else [],
    )
    stack, start = rng.choice(STACKS), rng.choice([start] * 5 + ["north"])
    limits = {"turns": rng.choice([2, 4, 6]), "advance": rng.random() < 0.7, "cx": rng.random() < 0.85}

    area, question = table.situation.map, ask(table.situation, stack, start, Limits(**limits))
    brute = SafestByForce(table.situation, question.stack, limits["advance"], limits["cx"])
    by_turns = brute.safest(question.stand, limits["turns"])
    quickest = brute.best(question.stand, limits["turns"])
    # Some targets are asked for again, with the bound on risk that only a long way has otherwise.
    again = [(target, 1) for target in rng.sample(names, 3)]
    for target, long_way_turns in [*((target, turns.LONG_WAY_TURNS) for target in names), *again]:
        at = area.location(target)
        if at not in quickest:
            continue
        monkeypatch.setattr(turns, "LONG_WAY_TURNS", long_way_turns)
        answer = route(table, stack, start, target, safest=True, **limits)
        expected = list(
            dict.fromkeys(best[at] if best[at][0] else (0, *quickest[at]) for best in by_turns if at in best)
        )
        assert [(option.safety, *totals(option)) for option in answer.trade_off] == [
            (float(-chance), *score[:3]) for chance, *score in expected
        ]
        assert Fraction(answer.safety_exact) == -expected[-1][0]
        assert bool(answer.plan and answer.plan[-1].advance) == expected[-1][4]
