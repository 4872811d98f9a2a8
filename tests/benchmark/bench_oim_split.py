"""The best split and its rosters, beside trying every split."""

import json
import subprocess

from planner.files import validate
from planner.oim import Holdings, Outlook, best_roster, kit_of, mix, split
from planner.oim.library import outlook_data
from tests.benchmark.measure import Figure, median_s, timed
from tests.support.browser import PLANNER
from tests.support.oim_brute_force import every_split, random_file

SIZES = {"skirmish": [4, 13], "division": [15, 40]}
TIME_LIMIT_S = 5
FEW_MINIATURES = "26 Jazda kozacka, 8 Pancerni, 24 Jazda wołoska, 8 Dragoni, 2 Husaria, 6 Rajtaria, 3 Lipkowie"


def command(*words):
    """A whole run of the program, start-up included, whose answer must be proved."""
    done = subprocess.run([*PLANNER, "oim", *words, "--json"], capture_output=True, check=True)
    assert json.loads(done.stdout)["optimal"]


def figures(scale):
    brute_s, (_, splits, _, scores) = timed(lambda: every_split(outlook_data(Outlook())))
    first_s, answer = timed(lambda: split(brief=True))
    assert (answer.optimal, answer.score) == (True, round(scores.mean(axis=1).max(), 2))
    yield Figure(
        "The usual split, proved", first_s, "s", most=2, beside=f"all {len(splits):,} splits in {brute_s:.1f} s"
    )
    for what, words, most in [
        ("`split --brief`", ["--brief"], 2),
        ("`split`, with 3 runners-up and 12 other assumptions proved too", [], 2),
        ("`split --faction crown`, with all that and the rosters", ["--faction", "crown"], 4),
    ]:
        yield Figure(
            f"{what}; start-up included", median_s(lambda words=words: command("split", *words)), "s", most=most
        )
    few_s, answer = timed(lambda: split(Outlook(faction="crown", miniatures=FEW_MINIATURES), brief=True))
    yield Figure("The split and rosters when miniatures run short", few_s, "s", most=4, beside=verdict(answer))
    kit = kit_of(Holdings(faction="crown"))
    yield Figure("The best roster of 30 PS", 1000 * median_s(lambda: best_roster(kit, 30)), "ms")
    yield from thinking()
    yield from large(min(120 * scale, 300))


def thinking():
    for words, most in [([], 3), (["--enemy-knows-secret"], 10), (["--faction", "crown"], None)]:
        seconds = median_s(lambda words=words: command("split", "--enemy", "thinking", *words), runs=3)
        yield Figure(f"`{' '.join(['split --enemy thinking', *words])}`; start-up included", seconds, "s", most=most)
    outlook = validate(random_file(0, 120, tasks=6, plans=1, sizes=SIZES), Outlook)
    seconds, answer = timed(lambda: mix(outlook, enemy_knows_secret=True, time_limit_s=TIME_LIMIT_S))
    reached = "proved" if answer.optimal else f"{answer.guarantee} PK, within {answer.gap} of the best"
    what = f"The mix for 120 PS and six tasks, with a limit of {TIME_LIMIT_S} s"
    yield Figure(what, seconds, "s", most=TIME_LIMIT_S + 1, beside=reached)


def verdict(answer):
    return "proved" if answer.optimal else f"{answer.score} PK, within {answer.gap} of the best"


def large(ps):
    outlooks = [validate(random_file(seed, ps, tasks=6, plans=8, sizes=SIZES), Outlook) for seed in range(5)]
    runs = [
        timed(lambda outlook=outlook: split(outlook, brief=True, time_limit_s=TIME_LIMIT_S)) for outlook in outlooks
    ]
    proved = (
        f"{sum(answer.optimal for _, answer in runs)} proved; widest gap {max(answer.gap for _, answer in runs)} PK"
    )
    what = f"{ps} PS, six tasks, eight plans, a limit of {TIME_LIMIT_S} s"
    slowest_s, slowest = max((seconds, number) for number, (seconds, _) in enumerate(runs))
    yield Figure(f"{what}: the slowest of five", slowest_s, "s", most=TIME_LIMIT_S + 0.5, beside=proved)
    whole_s, answer = timed(lambda: split(outlooks[slowest], time_limit_s=TIME_LIMIT_S))
    yield Figure(f"{what}: that one with its runners-up", whole_s, "s", most=TIME_LIMIT_S + 0.5, beside=verdict(answer))
