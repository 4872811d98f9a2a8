"""DBA choices: how much more often the chosen terrain and the chosen options win, on tables that chose neither.

Each matchup is a random pair of the real lists, or of our samples where those are not at hand. The margin is that of
the mean over the matchups.
"""

from random import Random
from statistics import fmean

from planner.dba import Request, choose, choose_terrain
from planner.dba.armies.library import samples
from planner.dba.choices.comparing import MOST_CANDIDATES, play_trials
from planner.dba.choices.options import trial_against
from planner.dba.choices.selections import selections_of
from planner.dba.choices.trials import Trial, margin_of_mean, record_of, table_seed
from planner.progress import MOST_TIME_LIMIT_S, Clock
from planner.workers import Workers
from rules.dba.armies.army import read_army
from rules.dba.editions import Edition
from rules.dba.side import Role
from tests.benchmark.bench_dba_deployment import read, real_rows
from tests.benchmark.measure import Figure, timed

MATCHUPS, FRESH_TABLES = 12, 6


def matchups():
    rows = [row for row in real_rows() if row["edition"] == Edition.V3]
    real = [read(row, topography=row["topography"], aggression=str(row["aggression"])) for row in rows]
    armies = list(filter(None, real)) or [read_army(text, Edition.V3) for text, _ in samples()]
    random = Random(1)
    while True:
        yield random.sample(armies, 2)


def won(trials):
    with Workers() as workers:
        return record_of(play_trials(trials, workers, Clock(MOST_TIME_LIMIT_S))).won


def terrain_gains():
    """The share won with the chosen terrain, and with the terrain that `battlefield` draws by chance."""
    for number, (defender, invader) in enumerate(matchups()):
        usual = Request(topography=defender.topography)
        chosen = choose_terrain(usual, defender, invader, time_limit_s=MOST_TIME_LIMIT_S).request
        seeds = [table_seed("benchmark", number, table) for table in range(FRESH_TABLES)]
        sides = defender.as_text(), invader.as_text(), Role.DEFENDER
        yield [
            won([Trial(each.model_copy(update={"seed": seed}), *sides) for seed in seeds]) for each in (chosen, usual)
        ]


def by_chance(army, random):
    """Each entry takes one of its options."""
    entries = [entry._replace(options=(random.choice(entry.options),)) for entry in random.choice(army.variants)]
    return army.as_text().model_copy(update={"troops": ", ".join(map(str, entries))})


def option_gains():
    """The share won with the chosen options, and with random ones on the same tables, for lists that offer several."""
    for number, (army, opponent) in enumerate(matchups()):
        if len(selections_of(army, [opponent])) >= MOST_CANDIDATES:
            answer, random = choose(army, [opponent], seed=number, time_limit_s=MOST_TIME_LIMIT_S), Random(number)
            seeds = [table_seed("fresh", number, table) for table in range(FRESH_TABLES)]
            others = [trial_against(by_chance(army, random), [opponent], *each) for each in enumerate(seeds)]
            yield answer.record.won, won(others)


def gain(what, gains):
    took, pairs = timed(lambda: [next(gains) for _ in range(MATCHUPS)])
    points = [100 * (chosen - usual) for chosen, usual in pairs]
    beside = f"± {margin_of_mean(points):.0f}, over {MATCHUPS} matchups, in {took:.0f} s"
    return Figure(what, fmean(points), "points", least=0, beside=beside)


def figures(scale):
    if scale == 1:  # an army is always twelve elements
        yield gain("The chosen terrain wins more often than terrain drawn by chance", terrain_gains())
        yield gain("The chosen options win more often than options taken by chance", option_gains())
