"""What is worked out about a map is forgotten once too many hexes of newer maps have been asked about."""

from itertools import count

import pytest

from rules.asl.map.cache import cache_by_map
from tests.support.tables import game


@pytest.mark.parametrize(("rows", "again"), [(10, 0), (40, 2)])
def test_a_small_map_leaves_another_remembered_and_a_large_one_does_not(rows, again):
    """Two maps of 41 columns hold about 860 hexes with 10 rows, and 3,300 with 40."""
    first, second = (game({"columns": 41, "rows": rows + more}).situation.map for more in (0, 1))
    calls = count()
    asked = cache_by_map(1)(lambda _: next(calls))
    assert [asked(area) for area in (first, first, second, first)] == [0, 0, 1, again]
