"""DBA positions and advice: their speed through whole battles, and how the advice fares against a plain advance."""

import statistics
from functools import partial
from random import Random

from planner.dba.advice.advise import advice_for
from planner.dba.positions.report import position_of
from rules.dba.fighting.victory import winner
from rules.dba.play.state import Phase
from rules.dba.side import Role
from tests.benchmark.measure import Figure, median_s
from tests.support.dba_advised_battles import advised_bound, deployed, plain_bound

BATTLES = 8
RUNS = 3  # The slowest of so many single runs would measure the machine's worst moment, and not the hardest position.


def speed(starts):
    states, decided = [], 0
    for seed, state in enumerate(starts):
        random = Random(seed)
        while state.phase is not Phase.OVER:
            states.append(state)
            state = advised_bound(state, random)
        decided += winner(state) is not None
    beside = f"every bound of {BATTLES} battles, {len(states)} in all, each the median of {RUNS} runs"
    for what, job, most in (("Position", position_of, 0.2), ("Advice for 6 PIPs", lambda at: advice_for(at, 6), 1)):
        seconds = [median_s(partial(job, state), RUNS) for state in states]
        yield Figure(f"{what}, median", statistics.median(seconds), "s", most=most, beside=beside)
        yield Figure(f"{what}, slowest", max(seconds), "s", most=most)
    yield Figure("Battles decided when both sides follow the advice", decided, f"of {BATTLES}")


def strength(starts):
    """Each battle is played twice, so that the advice has each army once."""
    won = lost = 0
    for seed, start in enumerate(starts):
        for advised in Role:
            state, random = start, Random(seed)
            while state.phase is not Phase.OVER:
                state = (advised_bound if state.to_move is advised else plain_bound)(state, random)
            won += winner(state) is advised
            lost += winner(state) is advised.enemy
    games = 2 * len(starts)
    yield Figure("Battles that the advice wins against a plain advance", won, f"of {games}", beside=f"{lost} lost")


def figures(scale):
    if scale > 1:
        return  # an army is always twelve elements
    starts = [deployed(seed).state for seed in range(2 * BATTLES)]
    yield from speed(starts[:BATTLES])
    yield from strength(starts)
