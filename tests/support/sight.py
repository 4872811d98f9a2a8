"""Asking about lines of sight in tests, and comparing ours with VASL's."""

import csv
import gzip
from collections import defaultdict
from typing import NamedTuple

from planner.asl import los
from tests.support.real_data import BOARDS, VASL_ANSWERS
from tests.support.tables import real_game


def look(table, first, second):
    """None if the line is blocked, or else its hindrance. Both ways must agree."""
    there, back = (next(iter(los(table, *ends).hexes.values())) for ends in ((first, second), (second, first)))
    assert (there.blocked, there.hindrance) == (back.blocked, back.hindrance)
    return None if there.blocked else there.hindrance


def hidden(table, viewer, targets):
    """Those of `targets` that are out of sight."""
    return " ".join(target for target in targets.split() if look(table, viewer, target) is None)


class Agreement(NamedTuple):
    """Percentages: of all lines, of those that either calls clear, and of hindrances where both do."""

    lines: int
    all: float
    clear: float
    hindrance: float


def agreement(board, every=1):
    """Our lines beside VASL's on one of boards 1 to 4, from one hex in `every`."""
    theirs = defaultdict(dict)
    with gzip.open(VASL_ANSWERS / f"bd0{board}.los.csv.gz", "rt") as file:
        for start, end, _, blocked, hindrance in list(csv.reader(file))[1:]:
            theirs[start][end] = None if blocked == "1" else int(hindrance)
    table, pairs = real_game(BOARDS, str(board)), []
    for start in list(theirs)[::every]:
        ours = los(table, start).hexes
        pairs += [(None if ours[end].blocked else ours[end].hindrance, said) for end, said in theirs[start].items()]
    either = [pair for pair in pairs if pair != (None, None)]
    both = [pair for pair in either if None not in pair]
    differing = len(either) - len(both)
    alike = sum(ours == said for ours, said in both)
    return Agreement(
        len(pairs), 100 - 100 * differing / len(pairs), 100 * len(both) / len(either), 100 * alike / len(both)
    )
