"""Waterways, rivers, roads and base edges, on both sides of every limit."""

import pytest

from rules.dba.terrain.base_edges import base_edges
from tests.support.dba_terrain import block, corners, found, levels, line, table

V2 = {"edition": "2.2"}
LARGE = V2 | {"scale": "25mm"}
SOUTH_SEA = block("waterway", 0, 0, 15, 2)
RIVER = line("river", [6, 0], [6, 15], width=1)
ROAD = line("road", [7, 0], [7, 15])
CROSS_ROAD = line("road", [0, 9], [15, 9])


def stepped(shallow, deep, deep_length):
    outline = [[0, 0], [15, 0], [15, shallow], [deep_length, shallow], [deep_length, deep], [0, deep]]
    return {"kind": "waterway", "outline": outline}


@pytest.mark.parametrize(
    ("rules", "least", "usual", "most"), [({}, 1, 3, 4), (V2, 1.25, 2.5, 3.75), (LARGE, 4 / 3, 8 / 3, 4)]
)
def test_waterway_depths(rules, least, usual, most):
    assert found("waterway", stepped(least, most, 7.5), **rules) == []
    assert found("waterway", stepped(usual, most, 7.5), **rules) == []
    for wrong, words in [
        (stepped(least - 0.01, most, 7.5), "at its shallowest"),
        (stepped(least, most + 0.01, 7.5), "at its deepest"),
        (stepped(usual, most, 7.51), "along 7.51 BW"),
        (stepped(usual + 0.01, most, 1), "along 15 BW"),
    ]:
        [fault] = found("waterway", wrong, **rules)
        assert fault.startswith("error")
        assert words in fault


@pytest.mark.parametrize("sides", [(0, 13, 15, 15), (13, 0, 15, 15), (0, 0, 2, 15), (-1, -1, 16, 2)])
def test_a_waterway_may_lie_along_any_edge(sides):
    assert found("waterway", block("waterway", *sides)) == []


def test_a_waterway_covers_a_whole_edge():
    assert found("waterway", block("waterway", 0, 0, 14, 2)) == [
        "error: the waterway leaves 1 BW of the south edge dry; it must cover a whole edge"
    ]
    assert levels("quarters", SOUTH_SEA | {"quarter": 3}) == ""
    assert levels("quarters", SOUTH_SEA | {"quarter": 2}) == "error"


@pytest.mark.parametrize(
    ("south", "north", "rules", "expected"),
    [(2, 4, {}, ""), (2, 4.01, {}, "error"), (2, 3.25, V2, ""), (2, 3.26, V2, "error"), (2.1, 3, {}, "error")],
)
def test_beach(south, north, rules, expected):
    assert levels("waterway", SOUTH_SEA | {"beach": corners(3, south, 9, north)}, **rules) == expected


@pytest.mark.parametrize(
    ("x", "width", "rules", "expected"),
    [
        (4.5, 1, {}, "error"),
        (4.51, 1, {}, ""),
        (10.49, 1, {}, ""),
        (10.5, 1, {}, "error"),
        (6, 1.01, {}, "error"),
        (4, 0.5, V2, "error"),
        (4.01, 0.5, V2, ""),
        (6, 0.625, V2, ""),
        (6, 0.63, V2, "warning"),
        (4.25, 0.5, LARGE, "error"),
        (4.26, 0.5, LARGE, ""),
    ],
)
def test_a_river_is_narrow_and_more_than_its_distance_from_the_flanks(x, width, rules, expected):
    assert levels("river", line("river", [x, 0], [x, 15], width=width), **rules) == expected
    assert levels("river", line("river", [15, x], [0, x], width=width), **rules) == expected


def test_a_river_runs_to_the_opposite_edge_or_to_a_waterway_there():
    short = line("river", [6, 15], [6, 2])
    assert levels("river", short) == "error"
    assert levels("river", short, **V2) == "warning"
    assert levels("river", short, SOUTH_SEA) == ""
    assert levels("river", RIVER, SOUTH_SEA) == ""
    assert levels("river", line("river", [6, 15], [6, 2.01]), SOUTH_SEA) == "error"


def test_a_river_meets_a_waterway_only_at_its_mouth():
    bay = {"kind": "waterway", "outline": [[0, 0], [15, 0], [15, 1], [7, 5], [0, 1]]}
    assert found("river", bay, line("river", [0, 5], [15, 5])) == [
        "error: the river runs into the waterway before its end; they may meet only at its mouth"
    ]


@pytest.mark.parametrize(("swing", "expected"), [(2.79, ""), (2.8, "error")])
def test_a_river_winds_by_at_most_half(swing, expected):
    # Six reaches, each 2.5 long and 2.795 across, are 3.75 each: 22.5 in all.
    points = [[6 + swing * (step % 2), 2.5 * step] for step in range(7)]
    assert levels("river", line("river", *points)) == expected


@pytest.mark.parametrize("kind", ["gentle hill", "difficult hill", "dunes", "oasis", "hamlet", "city"])
def test_a_river_may_touch_but_not_cross(kind):
    assert levels("river", RIVER, block(kind, 2, 2, 5.5, 5)) == ""
    assert levels("river", RIVER, block(kind, 2, 2, 5.51, 5)) == "error"


@pytest.mark.parametrize("kind", ["wood", "marsh", "plough", "scrub"])
def test_a_river_may_cross(kind):
    assert levels("river", RIVER, block(kind, 4, 2, 7, 5)) == ""


def test_a_line_lies_in_its_quarter_and_one_more():
    assert levels("quarters", line("road", [7.25, 0], [7.25, 15], quarter=1)) == ""
    assert levels("quarters", line("road", [7.26, 0], [7.26, 15], quarter=1)) == "warning"
    assert levels("quarters", RIVER | {"quarter": 2}) == "error"


CITY = block("city", 2, 2, 5, 5, gates=[[3, 2], [3, 5]])
BENT = line("road", [5, 0], [7, 4], [5, 15])


@pytest.mark.parametrize(
    ("features", "expected"),
    [
        ([ROAD | {"width": 0.99}], ""),
        ([ROAD | {"width": 1}], "warning"),
        ([line("road", [7, 0], [7, 14.9])], "warning"),
        ([BENT], "warning"),
        ([BENT, block("wood", 3, 3, 6, 6)], ""),
        ([ROAD, SOUTH_SEA], "warning"),
        ([line("road", [7, 15], [7, 2]), SOUTH_SEA, block("hamlet", 4.5, 2, 7.5, 4)], ""),
        ([line("road", [3, 0], [3, 15]), CITY], ""),
        ([line("road", [4, 0], [4, 15]), CITY], "warning"),
        ([ROAD, CROSS_ROAD], ""),
        ([ROAD, line("road", [15, 9], [7, 9])], ""),
        ([ROAD, line("road", [9, 0], [9, 15])], "warning"),
    ],
)
def test_road_rules_only_warn(features, expected):
    assert levels("road", *features) == expected


def test_in_2_2_a_road_may_end_at_a_waterway():
    assert levels("road", line("road", [7, 15], [7, 2]), SOUTH_SEA, **V2) == ""


@pytest.mark.parametrize(
    ("features", "expected"),
    [
        ([], "north east south west"),
        ([ROAD], "north south"),
        ([ROAD, CROSS_ROAD], "north east south west"),
        ([ROAD, line("road", [15, 9], [7, 9])], "north south"),
        ([SOUTH_SEA], "east south west"),
        ([SOUTH_SEA, CROSS_ROAD], "east west"),
        ([SOUTH_SEA, ROAD], "south"),
    ],
)
def test_the_edges_that_the_invader_may_take(features, expected):
    assert " ".join(base_edges(table(*features)).legal) == expected


def test_in_2_2_any_edge_may_come_up_but_not_all_may_be_preferred():
    edges = base_edges(table(block("bua", 11, 1, 14, 4), ROAD, **V2))
    assert (len(edges.legal), edges.preferred) == (4, ("north", "west"))
