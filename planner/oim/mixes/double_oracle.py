"""The best mix and the steadiest split, found by letting the sides answer each other until neither can gain."""

import math
from typing import NamedTuple

import numpy as np

from planner.oim.mixes.game import Game, Mixed
from planner.oim.mixes.matrix_game import equilibrium
from planner.oim.splits.replies import TOLERANCE_PK
from planner.oim.splits.report import so_far
from planner.progress import Clock
from rules.oim.splits.assignments import Assignments

MEETING_PK = 1e-4  # bounds that are this near have met


class Bounded(NamedTuple):
    """The best that was found, and a guarantee that nothing of its kind exceeds."""

    mixed: Mixed
    bound: float

    @property
    def proved(self) -> bool:
        return self.bound - self.mixed.guarantee < MEETING_PK


class EnemyMix(NamedTuple):
    plans: list[Assignments]
    chances: list[float]


def best_mix(game: Game, clock: Clock) -> tuple[Bounded, EnemyMix]:
    """Each round solves the game of the splits and plans so far, and adds each side's best answer to the other's mix.

    The enemy's answer gives what the player's mix guarantees, and the player's answer bounds what any mix could.
    """
    best = Bounded(game.answered(game.splits[:1], [1]), math.inf)
    his_best = EnemyMix(game.plans[:1], [1])
    while True:
        size = len(game.splits), len(game.plans)
        value, own, enemy = equilibrium(game.scores(game.splits))
        his = EnemyMix([game.plans[n] for n in np.flatnonzero(enemy)], enemy[enemy > 0].tolist())
        if (mixed := game.answered(game.splits, own)).guarantee > best.mixed.guarantee + TOLERANCE_PK:
            best = best._replace(mixed=mixed)
        if (bound := game.better_split(his.plans, his.chances, value, clock).bound) < best.bound:
            best, his_best = best._replace(bound=bound), his
        clock.progress.detail = so_far(best.mixed.guarantee, best.bound)
        if best.proved or clock.out_of_time or size == (len(game.splits), len(game.plans)):
            return best, his_best


def steadiest(game: Game, best: Bounded, clock: Clock) -> Bounded:
    """The split that does best against its worst plan so far meets its best reply, until no split can do better.

    No single split guarantees more than the `best` mix.
    """
    steady = Bounded(game.answered(best.mixed.splits[:1], [1]), best.bound)
    tried = set(steady.mixed.splits)
    while not steady.proved and not clock.out_of_time:
        clock.progress.detail = so_far(steady.mixed.guarantee, steady.bound)
        worst = game.scores(game.splits).min(axis=1)
        split: Assignments | None = game.splits[worst.argmax()]
        if split in tried or worst.max() < steady.mixed.guarantee + TOLERANCE_PK:
            found = game.better_split(game.plans[::-1], None, steady.mixed.guarantee, clock)
            split, steady = found.forces, steady._replace(bound=min(steady.bound, found.bound))
        if split is None or split in tried:
            break
        tried.add(split)
        if (mixed := game.answered([split], [1])).guarantee > steady.mixed.guarantee + TOLERANCE_PK:
            steady = steady._replace(mixed=mixed)
    return steady
