"""One round between two elements: what a fall of the dice brings, and the chances over all 36 of them."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.dba.combat.factors import Fighter, fight_modifiers
from rules.dba.combat.outcomes import CombatResult, CombatResults, outcomes

FACES = range(1, 7)
Dice = tuple[int, int]
ROLLS: list[Dice] = list(product(FACES, FACES))


class Chances(NamedTuple):
    """Of the 36 rolls, those in which one element is destroyed, flees or recoils."""

    destroyed: int
    flees: int
    recoils: int


class Pairing(NamedTuple):
    """All that decides a round, for the first element and then the second."""

    factors: tuple[int, int]
    results: tuple[CombatResults, CombatResults]

    def totals(self, dice: Dice) -> tuple[int, int]:
        return self.factors[0] + dice[0], self.factors[1] + dice[1]

    def results_of(self, dice: Dice) -> tuple[CombatResult, CombatResult]:
        ours, theirs = self.totals(dice)
        return _result(self.results[0], ours, theirs), _result(self.results[1], theirs, ours)


@lru_cache(50_000)
def pairing(first: Fighter, second: Fighter, shooting: bool = False) -> Pairing:
    """If `shooting`, the first shoots at the second."""
    ours, theirs = (sum(one.value for one in side) for side in fight_modifiers(first, second, shooting))
    return Pairing((ours, theirs), outcomes(first, second, shooting))


@lru_cache(50_000)
def chances(first: Fighter, second: Fighter, shooting: bool = False) -> tuple[Chances, Chances]:
    return _chances(pairing(first, second, shooting))


def idle_rolls(first: Fighter, second: Fighter, shooting: bool = False) -> int:
    """The rolls that leave both where they are."""
    results = map(pairing(first, second, shooting).results_of, ROLLS)
    return sum(1 for both in results if both == (CombatResult.STANDS, CombatResult.STANDS))


def is_doubled(total: int, enemy_total: int) -> bool:
    return total < enemy_total and 2 * total <= enemy_total


def _result(results: CombatResults, total: int, enemy_total: int) -> CombatResult:
    if total > enemy_total:
        return CombatResult.STANDS
    if total == enemy_total:
        return results.tied
    return results.doubled if is_doubled(total, enemy_total) else results.beaten


@lru_cache(50_000)
def _chances(pair: Pairing) -> tuple[Chances, Chances]:
    """Many pairs of elements have the same pairing, so this has a cache of its own."""
    ours, theirs = (
        Chances(rolls[CombatResult.DESTROYED], rolls[CombatResult.FLEES], rolls[CombatResult.RECOILS])
        for rolls in map(Counter, zip(*map(pair.results_of, ROLLS), strict=True))
    )
    return ours, theirs
