"""The troop table, against the figures of the rules."""

import pytest

from rules.dba.armies.troops import troops
from rules.dba.editions import Edition, Scale

# Codes, then for 3.0 and for 2.2: the usual depth in mm, the moves, and the factors against foot and mounted.
TABLE = [
    ("El", (40, (3, 1), (5, 4)), (40, (300, 200), (4, 5))),
    ("3Kn 4Kn", (30, (3, 1), (3, 4)), (30, (300, 200), (3, 4))),
    ("6Kn", (60, (3, 1), (3, 4)), (60, (300, 200), (3, 4))),
    ("HCh", (40, (3, 1), (3, 4)), (40, (300, 200), (3, 4))),
    ("Cv", (30, (4, 1), (3, 3)), (30, (400, 200), (3, 3))),
    ("6Cv", (60, (4, 1), (3, 3)), (60, (400, 200), (3, 3))),
    ("LCh", (40, (4, 1), (3, 3)), (40, (400, 200), (3, 3))),
    ("LH LCm", (30, (4, 1), (2, 2)), (30, (500, 200), (2, 2))),
    ("SCh", (40, (4, 1), (3, 4)), (40, (400, 200), (4, 4))),
    ("Cm", (30, (3, 1), (3, 3)), (30, (400, 200), (2, 4))),
    ("Sp", (15, (2, 1), (4, 4)), (15, (200, 200), (4, 4))),
    ("3Sp", None, (20, (200, 200), (4, 4))),
    ("8Sp", (30, (2, 1), (4, 4)), None),
    ("4Pk", (15, (2, 1), (3, 4)), (15, (200, 200), (3, 4))),
    ("3Pk", (20, (3, 3), (3, 4)), None),
    ("4Bd", (15, (2, 1), (5, 3)), (15, (200, 200), (5, 3))),
    ("3Bd", (20, (3, 3), (5, 3)), (20, (200, 200), (5, 3))),
    ("6Bd", (40, (3, 3), (5, 3)), (40, (200, 200), (5, 3))),
    ("4Ax", (20, (2, 2), (3, 3)), (20, (300, 300), (3, 2))),
    ("3Ax", (20, (3, 3), (3, 3)), (20, (300, 300), (3, 2))),
    ("4Bw 4Lb 4Cb", (20, (2, 1), (2, 4)), (20, (200, 200), (2, 4))),
    ("8Bw 8Lb 8Cb", (40, (2, 1), (2, 4)), (40, (200, 200), (2, 4))),
    ("3Bw 3Lb 3Cb", (20, (3, 3), (2, 4)), (20, (200, 200), (2, 4))),
    ("Mtd-4Lb", (40, (3, 1), (2, 4)), None),
    ("Mtd-3Bw", (40, (3, 3), (2, 4)), None),
    ("Ps", (20, (3, 3), (2, 2)), (20, (300, 300), (2, 2))),
    ("4Wb", (15, (2, 2), (3, 2)), (15, (200, 200), (3, 2))),
    ("3Wb", (20, (3, 3), (3, 2)), (20, (200, 200), (3, 2))),
    ("5Wb", None, (30, (200, 200), (3, 2))),
    ("7Hd", (30, (2, 1), (3, 2)), (30, (200, 200), (3, 2))),
    ("5Hd", (30, (3, 3), (3, 2)), None),
    ("Art", (40, (2, 1), (4, 4)), (40, (200, 200), (4, 4))),
    ("WWg", (40, (2, 1), (3, 4)), (80, (200, 200), (3, 4))),
    ("CP CWg", (40, (2, 1), (5, 3)), None),
    ("Lit", (40, (2, 1), (5, 3)), (80, (200, 200), (3, 4))),
]


@pytest.mark.parametrize(("codes", "new", "old"), TABLE)
def test_depths_moves_and_factors(codes, new, old):
    for edition, figures in ((Edition.V3, new), (Edition.V2, old)):
        for code in codes.split():
            troop = troops(edition).get(code)
            assert (troop and (troop.depths_mm[0], troop.moves, troop.factors)) == figures


def test_an_odd_figure_count_is_fast_except_for_hordes():
    fast = {code for code, troop in troops(Edition.V3).items() if troop.order == "fast" and not troop.rides}
    assert fast == {"3Pk", "3Bd", "6Bd", "3Ax", "3Bw", "3Lb", "3Cb", "Ps", "3Wb", "5Hd"}


@pytest.mark.parametrize(("code", "mm"), [("Sp", 20), ("Ps", 30), ("Cv", 40), ("El", 60), ("6Kn", 80), ("WWg", 120)])
def test_depths_on_a_60_mm_front(code, mm):
    assert troops(Edition.V2)[code].depths(Scale.LARGE) == (mm / 60,)
