"""Enemy fire as a cost that the search can add up.

A risk is the logarithm of the odds of coming through, as a whole number. The odds of two dice have only small prime
factors, and each prime's logarithm is rounded once, so two plans with equal odds have exactly equal risks.
"""

import math
from fractions import Fraction
from functools import cache

from planner.progress import doing
from rules.asl.dice import chance_at_most
from rules.asl.fire.attacks import shots_in
from rules.asl.fire.field_of_fire import field_of_fire
from rules.asl.fire.targets import Target
from rules.asl.map.cache import cache_by_map
from rules.asl.map.hexes import Hex, Location
from rules.asl.situation import Situation

_PRIMES = (2, 3, 5, 7, 11, 13)
_SCALE = 1 << 48
#: The risk of a shot that halves the odds.
HALVED_ODDS = round(math.log(2) * _SCALE)
#: The risk of a shot that is sure to have an effect: more than any number of others together.
CERTAIN = _SCALE << 24
#: Entering a known minefield counts for more than any fire, so a route does it only where it must.
MINEFIELD = CERTAIN << 24


def risk_of(chance: Fraction, scale: int = _SCALE) -> int:
    """The risk of a chance that is a product of rolls of two dice."""
    return _logarithm(chance.denominator, scale) - _logarithm(chance.numerator, scale) if chance else CERTAIN


class Risks:
    """The risk of being in each place in each way. Outside `hexes` there is none."""

    def __init__(self, situation: Situation, scale: int = _SCALE) -> None:
        with doing("Tracing the enemies' lines of sight"):
            self._field, self._scale = field_of_fire(situation), scale
        self.hexes = self._field.hexes
        self.risk, self._along = cache(self._risk), cache(self._risks_along)

    def reach(self, location: Location) -> bool:
        """Whether any enemy has this very location in sight and in range."""
        return bool(self._field.firers_at(location))

    def _risk(self, target: Target) -> int:
        """Each enemy hex fires once at a bypass, at the hexside where it does most."""
        if not target.lanes:
            return sum(_risk_of_roll(shot.effect_roll, self._scale) for shot in shots_in(self._field, target))
        worst: dict[Hex, int] = {}
        for side in target.lanes:
            for hex, risk in self._along(target.location, side, target.excess_squads):
                if risk > worst.get(hex, 0):
                    worst[hex] = risk
        return sum(worst.values())

    def _risks_along(self, location: Location, side: int, excess_squads: int) -> list[tuple[Hex, int]]:
        shots = shots_in(self._field, Target(location, lanes=(side,), excess_squads=excess_squads))
        return [(shot.firers[0].hex, _risk_of_roll(shot.effect_roll, self._scale)) for shot in shots]


risks_in = cache_by_map(4)(Risks)


@cache
def _risk_of_roll(effect_roll: int, scale: int) -> int:
    return risk_of(1 - chance_at_most(effect_roll), scale)


def _logarithm(number: int, scale: int) -> int:
    total = 0
    for prime in _PRIMES:
        while number % prime == 0:
            number, total = number // prime, total + round(math.log(prime) * scale)
    assert number == 1, "these are not the odds of two dice"
    return total
