"""The exact odds of two dice."""

from fractions import Fraction

FACES = range(1, 7)
ROLLS = [first + second for first in FACES for second in FACES]
HIGHEST_ROLL = max(ROLLS)


def chance_at_most(roll: int) -> Fraction:
    """The chance that two dice show `roll` or less."""
    return Fraction(sum(total <= roll for total in ROLLS), len(ROLLS))
