"""The mix for the usual split file, whose figures were found by another program, and with lists and miniatures."""

from collections import Counter

import pytest

from planner.files import parse
from planner.oim import InputError, Outlook, check, mix, split
from planner.oim.payoffs.best_answers import Payoffs
from planner.progress import Progress
from rules.errors import RefereeError
from rules.oim.splits.assignments import NOTHING, parse_assignment
from rules.oim.splits.dice import parse_roll
from rules.oim.splits.thinking_enemy import Enemy, plan_problems
from rules.oim.tables import ForceKind

ENEMY = Enemy({ForceKind.SKIRMISH: (4, 13), ForceKind.DIVISION: (15, 40)})
TOWNS = """
ps: 12
tasks:
  - {name: North, role: town, distance: 3, enemy_distance: 3, deadline: 3}
  - {name: South, role: town, distance: 3, enemy_distance: 3, deadline: 3}
enemy_plans: [{}]
"""
RIDERS = """
lists: [{name: Riders, core: {ps: 3, units: 3 Horse}, extras: [{name: More, ps: %d, units: 1 Horse, at_most: %d}]}]
"""


def test_the_usual_best_split_loses_to_an_enemy_who_guesses_it():
    answer = split(brief=True)
    assert (answer.score, answer.best_reply.score) == (8.72, -1.33)
    assert answer.best_reply.meets == {"Suceava": ("division 39",), "Iasi": ("division 15",)}
    assert (answer.secret.pk, answer.secret.if_known.score) == (5, -4.67)
    assert split(brief=True, enemy_knows_secret=True).best_reply.score == -4.67


def test_the_usual_mix():
    answer = mix()
    assert (answer.optimal, answer.guarantee, len(answer.mix), answer.steadiest.score) == (True, 5.26, 4, 3.33)
    assert (answer.secret.pk, answer.short_mix) == (5, None)
    counts = Counter(answer.rolled(f"{first} {second}").summary for first in range(1, 7) for second in range(1, 7))
    assert counts == {each.summary: len(each.rolls) for each in answer.mix}


def test_the_usual_mix_when_the_enemy_knows_the_secret_task():
    answer = mix(enemy_knows_secret=True, time_limit_s=600)
    assert (answer.optimal, answer.guarantee, answer.steadiest.score) == (True, 3.5, 0)
    assert len(answer.short_mix.mix) <= 6 < len(answer.mix)
    assert answer.steadiest.score < answer.short_mix.dice.guarantee <= answer.short_mix.guarantee <= 3.5
    assert answer.rolled(66, short=True) in answer.short_mix.mix


def test_a_stop_gives_a_split_with_a_true_guarantee_and_says_that_it_is_not_proved():
    (progress := Progress()).stop()
    answer = mix(progress=progress)
    assert (answer.found, answer.optimal, answer.best_reply.optimal) == (True, False, True)
    assert answer.guarantee < 5.26 <= answer.guarantee + answer.gap


def test_a_size_that_no_list_fields_is_never_sent():
    """Riders have 3, 6 or 9 PS. The same as forbidding all the other sizes."""
    answer = mix(parse((TOWNS + RIDERS % (3, 2)).encode(), Outlook, "test"))
    wishes = TOWNS.replace("deadline: 3", "deadline: 3, forbid: [division, skirmish 4-5, skirmish 7-8]")
    plain = mix(parse(f"{wishes}sizes: {{skirmish: [3, 9]}}".encode(), Outlook, "test"))
    assert (answer.optimal, answer.guarantee, answer.steadiest.score) == (True, plain.guarantee, plain.steadiest.score)
    assert all(check(each.army).legal for each in (*answer.mix, answer.steadiest))


def test_the_players_miniatures_bind_him_and_not_the_enemy():
    """Five bases field one force of at most 5 PS. The enemy can still send 9."""
    answer = mix(parse(f"{TOWNS}{RIDERS % (1, 6)}\nminiatures: 5 Horse".encode(), Outlook, "test"))
    assert answer.optimal
    for each in (*answer.mix, answer.steadiest):
        assert check(each.army).legal
        assert sum(force.ps for force in each.forces) <= 5
    own = TOWNS.replace("deadline: 3}", "deadline: 3, own: skirmish 5}", 1)
    bound, free = (
        split(parse(f"{own}{RIDERS % (1, 6)}\n{more}".encode(), Outlook, "test"), brief=True).own_split.best_reply
        for more in ("miniatures: 5 Horse", "")
    )
    assert bound == free


def test_wishes_that_cannot_be_met_are_explained():
    answer = mix(parse(TOWNS.replace("deadline: 3", "deadline: 3, fix: skirmish 7").encode(), Outlook, "test"))
    assert (answer.found, answer.mix) == (False, ())
    assert "give the army 14 PS" in answer.remedy  # 7 + 7


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        (["division 40", "division 20", "", ""], ""),
        (["division 40", "division 21", "", ""], "61 PS of his 60"),
        (["division 41", "", "", ""], "15 to 40 PS"),
        (["", "", "skirmish 4", ""], "does not know"),
    ],
)
def test_the_referee_holds_the_enemy_to_his_limits(plan, fault):
    problems = plan_problems(Outlook(), ENEMY, [*map(parse_assignment, plan)])
    assert [fault in each.message for each in problems] == ([True] if fault else [])


@pytest.mark.parametrize("wrong", [{"score": 0.0}, {"forces": (parse_assignment("division 41"), *[NOTHING] * 3)}])
def test_the_referee_stops_a_wrong_reply(wrong, monkeypatch):
    search = Payoffs.best_reply
    monkeypatch.setattr(Payoffs, "best_reply", lambda *arguments: search(*arguments)._replace(**wrong))
    with pytest.raises(RefereeError, match="best reply"):
        split(brief=True)


def test_a_roll_is_two_dice_in_order():
    assert {parse_roll(text) for text in (35, " 3 5 ", "3,5", "3-5", "3 and 5", "3 i 5")} == {35}
    for text in ("8", "07", "37", "355", ""):
        with pytest.raises(InputError, match="not a roll"):
            parse_roll(text)
