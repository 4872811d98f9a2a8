"""What one round of shooting and one of close combat may bring an element, by the exact odds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from planner.dba.worth import worth
from rules.dba.combat.dice import ROLLS, Chances, chances
from rules.dba.combat.factors import Fighter

_PUSH = 0.25  # what a recoil or a flight is worth, in elements destroyed


class FirstRound(NamedTuple):
    """In elements, on average. `pushes` are the enemy's recoils and flights less our own."""

    kills: float = 0
    losses: float = 0
    pushes: float = 0
    shots: float = 0
    under_fire: float = 0

    @property
    def advantage(self) -> float:
        """Of the close combat alone."""
        return self.kills - self.losses + _PUSH * self.pushes


def on_average(fights: Iterable[tuple[Fighter, Fighter, float]]) -> FirstRound:
    """Over some fights, each with its chance."""
    rounds = [[chance * part for part in _first_round(own, enemy)] for own, enemy, chance in fights]
    return FirstRound(*map(sum, zip(*rounds, strict=True)))


@lru_cache(50_000)
def _first_round(own: Fighter, enemy: Fighter) -> FirstRound:
    ours, theirs = chances(own, enemy)
    pushes = _pushed(theirs) - _pushed(ours)
    return FirstRound(_destroyed(enemy, theirs), _destroyed(own, ours), pushes, _shot(own, enemy), _shot(enemy, own))


def _shot(shooter: Fighter, target: Fighter) -> float:
    if not shooter.troop.shoots:
        return 0
    _, fate = chances(shooter, target, shooting=True)
    return _destroyed(target, fate) + _PUSH * _pushed(fate)


def _pushed(fate: Chances) -> float:
    return (fate.flees + fate.recoils) / len(ROLLS)


def _destroyed(fighter: Fighter, fate: Chances) -> float:
    return worth(fighter) * fate.destroyed / len(ROLLS)
