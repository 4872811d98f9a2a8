"""A table for two six-sided dice. A roll is read as two digits: 35 is a 3 on the first die and a 5 on the second."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from rules.errors import InputError
from rules.names import quote

ROLLS = tuple(10 * first + second for first in range(1, 7) for second in range(1, 7))


def rolls_for(counts: Sequence[int]) -> list[tuple[int, ...]]:
    """For each row of a table in turn, the next so many rolls."""
    return [ROLLS[start:end] for start, end in pairwise([0, *accumulate(counts)])]


def parse_roll(text: str | int) -> int:
    """`35`, `3 5`, `3,5`, `3-5` or `3 and 5`."""
    dice = re.fullmatch(r"\s*([1-6])(?:[\s,.;:/+&–-]|and|i)*([1-6])\s*", str(text), re.IGNORECASE)
    if not dice:
        raise InputError(f"{quote(str(text))} is not a roll; give both dice, each from 1 to 6, such as 35 for 3 and 5")
    return int(dice[1] + dice[2])
