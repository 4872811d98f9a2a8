"""The exact odds of two dice."""

from fractions import Fraction

_ROLLS = [first + second for first in range(1, 7) for second in range(1, 7)]
HIGHEST_ROLL = max(_ROLLS)


def chance_at_most(roll: int) -> Fraction:
    """The chance that two dice show `roll` or less."""
    return Fraction(sum(total <= roll for total in _ROLLS), len(_ROLLS))
