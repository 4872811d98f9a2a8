"""Elements by the numbers that they have in the drawing."""

from collections.abc import Iterable
from itertools import groupby

from rules.prose import listed

_SHORTEST_RUN = 4


def numbered(numbers: Iterable[int]) -> str:
    """`no. 3`, or `nos. 1 to 5, 8 and 9`."""
    ordered = sorted(numbers)
    words: list[str] = []
    for _, pairs in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        words += [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RUN else map(str, run)
    return f"{'nos' if len(ordered) > 1 else 'no'}.\u00a0{listed(words)}"
