"""Every figure of a mix and every best reply, beside the table of all splits against all plans."""

import os
from itertools import combinations, compress, count, pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from planner.files import validate
from planner.oim import Outlook, mix, split
from tests.support.oim_brute_force import random_file, whole_game

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 4))
LONG_MIX = 16  # a seed whose mix has more than six splits
SIZES = {"skirmish": [2, 4], "division": [5, 8]}
ROUNDED = 0.0051


class Table:
    def __init__(self, file, knows_secret):
        self.names = [task["name"] for task in file["tasks"]]
        self.splits, self.plans, self.scores = whole_game(file, knows_secret)

    def row(self, forces):
        sent = {force.task: (str(force.kind), force.ps, force.detaches) for force in forces}
        return self.scores[self.splits.index(tuple(map(sent.get, self.names)))]

    def place(self, meets):
        met = {task: (force.split()[0], int(force.split()[1])) for task, (force,) in meets.items()}
        return self.plans.index(tuple(map(met.get, self.names)))

    def mixed(self, splits, weights=None):
        weights = weights or [each.chance for each in splits]
        return np.average([self.row(each.forces) for each in splits], axis=0, weights=weights)

    def check_best_among(self, allowed, answer):
        kept = [allowed(*each) for each in self.splits]
        self.splits, self.scores = list(compress(self.splits, kept)), self.scores[kept]
        against_his = sum(each.chance * self.scores[:, self.place(each.meets)] for each in answer.enemy_mix)
        assert answer.optimal
        assert answer.guarantee == pytest.approx(self.mixed(answer.mix).min(), abs=ROUNDED)
        assert answer.guarantee == pytest.approx(against_his.max(), abs=ROUNDED)
        assert answer.steadiest.score == pytest.approx(self.scores.min(axis=1).max(), abs=ROUNDED)

    def check_reply(self, row, reply):
        assert reply.optimal
        assert reply.score == reply.least == pytest.approx(row.min(), abs=ROUNDED)
        assert row[self.place(reply.meets)] == pytest.approx(row.min(), abs=1e-4)

    def check_dice(self, mixed):
        assert [roll for each in mixed.mix for roll in each.rolls] == [
            10 * a + b for a in range(1, 7) for b in range(1, 7)
        ]
        by_dice = self.mixed(mixed.mix, [len(each.rolls) for each in mixed.mix]).min()
        assert mixed.dice.guarantee == pytest.approx(by_dice, abs=ROUNDED)
        assert mixed.dice.cost == pytest.approx(mixed.guarantee - mixed.dice.guarantee)
        if len(mixed.mix) <= 4:
            ends = combinations(range(36 + len(mixed.mix) - 1), len(mixed.mix) - 1)
            sharings = [[b - a - 1 for a, b in pairwise([-1, *bars, 35 + len(mixed.mix)])] for bars in ends]
            rows = np.unique([self.row(each.forces) for each in mixed.mix], axis=1)
            assert mixed.dice.optimal
            assert by_dice == pytest.approx((sharings @ rows).min(axis=1).max() / 36)


def case(seed):
    tasks = 4 if seed % 3 == 2 else 3
    file = random_file(seed, ps=11 if tasks == 4 else 14, tasks=tasks, plans=2, sizes=SIZES)
    if seed % 2:  # a close game, in which both sides can come everywhere
        file |= {"tasks": [task | {"deadline": 3} for task in file["tasks"]], "skill": 0}
    return file, validate(file, Outlook)


@pytest.mark.parametrize("seed", sorted({*range(SEEDS), LONG_MIX}))
def test_no_plan_beats_the_mix_and_no_split_beats_the_enemys(seed):
    """Together these two prove the guarantee to be the value of the game."""
    (file, outlook), knows = case(seed), seed % 4 < 2
    table, answer = Table(file, knows), mix(outlook, enemy_knows_secret=knows)
    assert (answer.optimal, answer.gap, answer.steadiest.optimal) == (True, 0, True)
    assert sum(each.chance for each in answer.mix) == pytest.approx(1, abs=1e-4)
    assert answer.guarantee == pytest.approx(table.mixed(answer.mix).min(), abs=ROUNDED)
    against_his = sum(each.chance * table.scores[:, table.place(each.meets)] for each in answer.enemy_mix)
    assert against_his.max() == pytest.approx(table.mixed(answer.mix).min(), abs=1e-3)
    assert answer.steadiest.score == pytest.approx(table.scores.min(axis=1).max(), abs=ROUNDED)
    table.check_reply(table.mixed(answer.mix), answer.best_reply)
    for each in (*answer.mix, answer.steadiest):
        table.check_reply(table.row(each.forces), each.best_reply)
    table.check_dice(answer)
    assert (answer.short_mix is None) == (len(answer.mix) <= 6)
    if short := answer.short_mix:
        assert len(short.mix) <= 6
        assert short.guarantee == pytest.approx(table.mixed(short.mix).min(), abs=ROUNDED)
        table.check_dice(short)
    if answer.secret:
        informed = table if knows else Table(file, True)
        informed.check_reply(informed.mixed(answer.mix), answer.secret.if_known)


@pytest.mark.parametrize("seed", range(SEEDS // 3))
def test_each_split_that_is_shown_has_its_best_reply(seed, monkeypatch):
    file, _ = case(seed)
    monkeypatch.setattr(
        "planner.oim.splits.best.other_assumptions", lambda o: [("", o.model_copy(update={"skill": 2}))]
    )
    reachable = [task | {"deadline": 3} for task in file["tasks"]]
    file["tasks"] = [reachable[0] | {"own": "division 10 detaches"}, *reachable[1:]]
    answer, table = split(validate(file, Outlook)), Table(file, False)
    for each in (answer, answer.own_split, *answer.runners_up):
        table.check_reply(table.row(each.forces), each.best_reply)
    skilled, (what_if,) = Table(file | {"skill": 2}, False), answer.what_ifs
    skilled.check_reply(skilled.row(what_if.forces), what_if.best_reply)


def test_the_mix_keeps_to_what_is_fixed_and_forbidden():
    file, _ = case(1)
    first, second, third = file["tasks"]
    wishes = [first | {"fix": "skirmish"}, second | {"forbid": "division"}, third]
    answer, table = mix(validate(file | {"tasks": wishes}, Outlook)), Table(file, False)
    table.check_best_among(lambda a, b, _: bool(a) and a[0] == "skirmish" and (not b or b[0] == "skirmish"), answer)


def test_the_mix_keeps_to_the_miniatures_that_its_forces_share():
    """A base for each PS, and seven bases in all. The army is too small for a division."""
    file = case(1)[0] | {"sizes": {"skirmish": [2, 6], "division": [15, 40]}}
    extra = {"name": "More", "units": "1 Horse", "at_most": 4}
    holdings = {"lists": [{"name": "Riders", "core": {"ps": 2, "units": "2 Horse"}, "extras": [extra]}]}
    answer = mix(validate(file | holdings | {"miniatures": "7 Horse"}, Outlook), enemy_knows_secret=True)
    Table(file, True).check_best_among(lambda *forces: sum(force[1] for force in forces if force) <= 7, answer)


def test_wherever_the_time_runs_out_the_guarantee_holds_and_the_gap_covers_the_best(monkeypatch):
    """The clock moves on by a second each time that it is read."""
    file, outlook = case(1)
    table, best, proved = Table(file, True), mix(outlook, brief=True, enemy_knows_secret=True).guarantee, set()
    for limit_s in (1, 30, 80, 200, 3000):
        monkeypatch.setattr("planner.progress.time", SimpleNamespace(monotonic=count().__next__))
        answer = mix(outlook, enemy_knows_secret=True, time_limit_s=limit_s)
        assert answer.guarantee - ROUNDED <= table.mixed(answer.mix).min()
        assert best <= answer.guarantee + answer.gap + 2 * ROUNDED
        assert (answer.gap > 0) == ("Not proved" in answer.summary)
        assert answer.optimal == (answer.gap == answer.steadiest.gap == 0)
        steadiest = answer.steadiest
        assert steadiest.score - ROUNDED <= table.row(steadiest.forces).min()
        assert table.scores.min(axis=1).max() <= steadiest.score + steadiest.gap + 2 * ROUNDED
        proved.add(answer.optimal)
    assert proved == {False, True}
