"""DBA simulation: battles a second, how they end, and the strength of the automatic player.

The armies are the real lists where those are at hand, and otherwise our samples.
"""

import gc
import statistics
import time
from random import Random

from planner.dba import NoDeploymentError, Request, battlefield, deploy, simulate
from planner.dba.armies.library import samples
from planner.dba.simulation.plain_players import random_player, rash_player, straight_ahead_player
from planner.dba.simulation.simulate import margin
from planner.workers import all_cores
from rules.dba.armies.army import read_army
from rules.dba.editions import Edition
from rules.dba.side import Role
from tests.benchmark.bench_dba_deployment import read, real_rows
from tests.benchmark.measure import Figure, timed
from tests.support.dba_fights import square
from tests.support.dba_lines import MIXED, army, lines, wins, wins_against

MATCHUPS, GAMES_TIMED, GAMES_FOR_A_SHARE = 20, 40, 200
#: Each with the percentage of games that the automatic player should win against him.
OPPONENTS = {
    "random moves": (random_player, 95),
    "going straight ahead": (straight_ahead_player, 65),
    "random moves that favour advances and attacks": (rash_player, None),
}
KNOWN = {
    "Knights beat auxilia in the open": (army("3Kn"), army("4Ax")),
    "Knights beat bows in the open": (army("3Kn"), army("4Bw")),
    "Auxilia beat cavalry in a wood": (army("3Ax"), army("Cv"), square("wood", 0.5, 3, 14.5, 12)),
    "Deep pikes beat a rank of spears": (army("4Pk+4Pk", 6), army("Sp", 6)),
}


def deployed(armies, equal):
    """Battles on tables of the defender's home, between two armies or between two of the same."""
    battles, random = [], Random(1)
    while len(battles) < MATCHUPS:
        defender, invader = random.sample(armies, 2)
        table = battlefield(Request(topography=defender.topography, seed=random.randrange(10_000)))
        try:
            battles.append(deploy(table, defender, defender if equal else invader))
        except NoDeploymentError:
            continue
    return battles


def share(what, won, games, **target):
    return Figure(what, 100 * won / games, "%", beside=f"of {games}, ± {100 * margin(won, games):.0f}", **target)


def speed(battles, source):
    rates, undecided = [], 0
    for battle in battles:
        began = time.process_time()
        undecided += simulate(battle, GAMES_TIMED, cores=1).undecided * GAMES_TIMED
        rates.append(GAMES_TIMED / (time.process_time() - began))
    yield Figure("Battles in a second of one core", statistics.harmonic_mean(rates), "", least=10, beside=source)
    yield Figure("The same, for the slowest matchup", min(rates), "", beside=f"of {len(rates)}")
    yield share("Battles left undecided", round(undecided), GAMES_TIMED * len(battles), most=5)
    took, _ = timed(lambda: simulate(battles[0]))
    yield Figure("400 battles on all cores", took, "s", beside=f"{all_cores()} cores; {400 / rates[0]:.0f} s on one")


def strength(battles):
    each = GAMES_FOR_A_SHARE // len(battles)
    for name, (other, least) in OPPONENTS.items():
        won = wins_against(other, lines(MIXED, MIXED), GAMES_FOR_A_SHARE)
        yield share(f"Wins against {name}: mirrored lines", won, GAMES_FOR_A_SHARE, least=least)
        won = sum(wins_against(other, battle, each, seed) for seed, battle in enumerate(battles))
        yield share("The same, with equal armies deployed on terrain", won, each * len(battles))


def known_results():
    half = GAMES_FOR_A_SHARE // 2
    for what, (first, second, *features) in KNOWN.items():
        won = wins(lines(first, second, *features), half)[Role.DEFENDER]
        yield share(what, won + wins(lines(second, first, *features), half)[Role.INVADER], 2 * half)
    won = wins(lines(MIXED, MIXED), GAMES_FOR_A_SHARE)[Role.DEFENDER]
    yield share("The defender wins a mirrored battle", won, GAMES_FOR_A_SHARE, least=40, most=60)


def figures(scale):
    if scale > 1:
        return  # an army is always twelve elements
    gc.disable()  # as the command does
    rows = [row for row in real_rows() if row["edition"] == Edition.V3]
    real = list(filter(None, (read(row, topography=row["topography"]) for row in rows)))
    armies = real or [read_army(text, Edition.V3) for text, _ in samples()]
    yield from speed(deployed(armies, equal=False), "real lists" if real else "sample armies")
    yield from strength(deployed(armies, equal=True))
    yield from known_results()
