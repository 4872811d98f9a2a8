"""Sizes, quarters, gaps and walled places, on both sides of every limit."""

import pytest

from rules.dba.referee import check
from tests.support.dba_terrain import block, found, levels, oval, table

V2 = {"edition": "2.2"}


@pytest.mark.parametrize(
    ("edition", "size", "expected"),
    [
        ("3.0", 14.99, "error"),
        ("3.0", 15, ""),
        ("3.0", 20.32, ""),
        ("3.0", 20.33, "error"),  # 32 in is 812.8 mm
        ("2.2", 14.99, "error"),
        ("2.2", 15, ""),
        ("2.2", 15.24, ""),
        ("2.2", 15.25, "error"),
    ],
)
def test_board_size(edition, size, expected):
    assert levels("board", edition=edition, size=size) == expected


@pytest.mark.parametrize("edition", ["3.0", "2.2"])
@pytest.mark.parametrize("angle", [0, 30, 45, 100])
def test_the_rectangle_adds_up_to_nine_at_any_angle(edition, angle):
    assert found("size", oval("wood", 4, 4, 5, 4, angle=angle), edition=edition) == []
    [fault] = found("size", oval("wood", 4, 4, 5.02, 4, angle=angle), edition=edition)
    assert fault == "error: the wood needs a rectangle of 5.02 + 4 = 9.02 BW; the two sides may add up to 9"


def test_a_tilted_square_is_measured_along_its_own_sides():
    # Sides of (3, 3), so 4.24 + 4.24, although it spans 6 + 6 on the board.
    assert found("size", {"kind": "plough", "outline": [[4, 1], [7, 4], [4, 7], [1, 4]]}) == []


@pytest.mark.parametrize(
    ("feature", "edition", "expected"),
    [
        (oval("wood", 4, 4, 1.5, 1), "3.0", ""),
        (oval("wood", 4, 4, 1.5, 0.99), "3.0", "error"),
        (oval("wood", 4, 4, 4, 2), "3.0", ""),
        (oval("wood", 4, 4, 4.01, 2), "3.0", "error"),
        (oval("marsh", 4, 4, 4.01, 2), "3.0", "error"),
        (oval("gully", 4, 4, 4.5, 1.5), "3.0", ""),
        (oval("gully", 4, 4, 4.49, 1.5), "3.0", "error"),
        (oval("gully", 4, 4, 4.5, 0.99), "3.0", "error"),
        # A rectangle's length is its diagonal d, and its width 2ab/d. So it passes while a² + b² <= 4ab: a <= 3.73b.
        (block("plough", 1, 1, 4.72, 2), "3.0", ""),
        (block("plough", 1, 1, 4.74, 2), "3.0", "error"),
        # 2 by 0.9 is 1.64 wide across its diagonal, which does for 3.0 but not for 2.2.
        (block("wood", 1, 1, 3, 1.9), "3.0", ""),
        (block("wood", 1, 1, 3, 1.9), "2.2", "error"),
        (block("wood", 1, 1, 3, 2), "2.2", ""),
        (oval("wood", 4, 4, 4.01, 2), "2.2", "error"),
        (oval("marsh", 4, 4, 6, 1), "2.2", ""),
        (oval("rough", 4, 4, 6, 1), "2.2", ""),
    ],
)
def test_width_and_proportions(feature, edition, expected):
    assert levels("size", feature, edition=edition) == expected


def test_only_one_feature_may_be_shorter_than_three():
    small = oval("wood", 4, 4, 2, 2)
    assert found("small features", small, oval("marsh", 11, 4, 3, 2)) == []
    assert found("small features", small, oval("marsh", 11, 4, 2.99, 2)) == [
        "error: the wood (2 BW) and the marsh (2.99 BW) are shorter than 3 BW; only one feature may be"
    ]
    assert found("small features", small, oval("marsh", 11, 4, 2, 2), **V2) == []


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        (block("wood", 4.5, 4.5, 7.5, 7.5, quarter=4), ""),
        (block("wood", 4.5, 4.5, 7.5005, 7.5), ""),
        (block("wood", 4.5, 4.5, 7.51, 7.5), "error"),
        (block("wood", 2, 9, 5, 12, quarter=1), ""),
        (block("wood", 9, 9, 12, 12, quarter=2), ""),
        (block("wood", 9, 2, 12, 5, quarter=3), ""),
        (block("wood", 9, 2, 12, 5, quarter=4), "error"),
        (block("gentle hill", 2, 2, 5, 5), ""),
        (block("gentle hill", 5.49, 2, 9.49, 5, quarter=4), ""),
        (block("gentle hill", 5.51, 2, 9.51, 5, quarter=4), "error"),
        (block("gentle hill", 5.51, 2, 9.51, 5), ""),  # with no dice recorded it is in quarter 3
        (block("gentle hill", 5, 5, 8, 8), "error"),
        (block("difficult hill", 5, 2, 8, 5), "error"),
        (block("plough", 5, 2, 8, 5), ""),
        (block("plough", 4.5, 2, 7.5, 5), "warning"),
    ],
)
def test_quarter_fit(feature, expected):
    assert levels("quarters", feature) == expected


def test_quarters_grow_with_the_board():
    wood = block("wood", 6, 6, 9, 9)
    assert found("quarters", wood, size=18) == []
    assert found("quarters", wood | {"quarter": 4}, size=17) == [
        "error: the wood reaches 0.5 BW out of quarter 4; it must lie wholly in its quarter"
    ]


def test_2_2_needs_terrain_in_three_quarters_and_obstacles_in_two():
    wood, wide_wood = block("wood", 2, 2, 5, 5), block("wood", 6, 2, 9, 5)
    hill, wide_hill = block("gentle hill", 2, 9, 5, 12), block("gentle hill", 6, 9, 9, 12)
    assert found("quarters", wide_wood, hill, **V2) == []
    assert found("quarters", wide_wood, **V2) == ["error: there is a feature in 2 quarters; it needs 3"]
    expected = ["error: there is bad going, a river or a waterway in 1 quarter; it needs 2"]
    assert found("quarters", wood, wide_hill, **V2) == expected
    assert found("quarters", wood, hill, block("bua", 11, 11, 14, 14), **V2) == expected


@pytest.mark.parametrize(
    ("kind", "west", "edition", "expected"),
    [
        ("marsh", 5, "3.0", ""),
        ("marsh", 4.9995, "3.0", ""),
        ("marsh", 4.998, "3.0", "error"),
        ("marsh", 5, "2.2", ""),
        ("marsh", 4.99, "2.2", "error"),
        ("bua", 4.99, "2.2", "error"),
        ("hamlet", 5, "3.0", ""),
        ("hamlet", 4.99, "3.0", "warning"),
        ("hamlet", 4, "3.0", "warning"),
        ("hamlet", 3.99, "3.0", "error"),
    ],
)
def test_gap_between_areas(kind, west, edition, expected):
    assert levels("gaps", block("wood", 1, 1, 4, 4), block(kind, west, 1, 7, 4), edition=edition) == expected


def test_a_gap_is_measured_between_outlines_and_marked():
    # The nearest corners are 0.36 and 0.48 apart, which makes 0.6.
    verdict = check(table(block("wood", 1, 1, 4, 4), block("marsh", 4.36, 4.48, 7, 7), topography="forest"))
    [fault] = verdict.errors
    assert fault.message == "the wood is 0.6 BW from the marsh; it needs 1"
    assert (fault.parts, fault.marks) == (("feature-1", "feature-2"), (((4, 4), (4.36, 4.48)),))


@pytest.mark.parametrize(
    ("kind", "west", "edition", "expected"),
    [
        ("wood", 1, "3.0", ""),
        ("wood", 0.99, "3.0", "error"),
        ("hamlet", 0, "3.0", ""),
        ("hamlet", -0.01, "3.0", "error"),
        ("wood", 0, "2.2", ""),
        ("wood", -0.01, "2.2", "error"),
    ],
)
def test_gap_to_the_edge(kind, west, edition, expected):
    assert levels("board edges", block(kind, west, 2, 4, 5), edition=edition) == expected


def test_an_area_may_touch_a_waterway_but_not_overlap_it():
    water = block("waterway", 0, 0, 15, 2)
    assert found("gaps", water, block("wood", 2, 2, 5, 5)) == []
    assert found("gaps", water, block("wood", 2, 1.99, 5, 5)) == ["error: the wood overlaps the waterway"]


@pytest.mark.parametrize(
    ("kind", "reach", "rules", "expected"),
    [
        ("city", 6, {}, ""),
        ("city", 6.01, {}, "error"),
        ("fort", 6.01, {}, "error"),
        ("hamlet", 7, {}, ""),
        # 900 paces are 225 mm on 40 mm bases, and 360 mm on 60 mm bases.
        ("bua", 5.625, V2, ""),
        ("bua", 5.63, V2, "error"),
        ("bua", 6, V2 | {"scale": "25mm"}, ""),
        ("bua", 6.01, V2 | {"scale": "28 mm"}, "error"),
    ],
)
def test_a_walled_place_is_in_a_corner(kind, reach, rules, expected):
    assert levels("built-up areas", block(kind, 3, 1, reach, 4), **rules) == expected
    assert levels("built-up areas", block(kind, 11, 15 - reach, 14, 12), **rules) == expected


@pytest.mark.parametrize(
    ("kind", "gates", "expected"),
    [
        ("city", [], "warning"),
        ("city", [[4, 2], [2, 4]], ""),
        ("city", [[4, 2], [2, 4], [1, 2]], "error"),
        ("fort", [[4.25, 2]], ""),
        ("fort", [[4.26, 2]], "error"),
        ("fort", [[4, 2], [2, 4]], "error"),
    ],
)
def test_gates(kind, gates, expected):
    assert levels("gates", block(kind, 1, 1, 4, 4, gates=gates)) == expected


def test_a_city_on_a_hill_is_judged_by_the_hill():
    hill, fort = block("difficult hill", 1, 1, 5, 5), block("fort", 2, 2, 3, 3, gates=[[3, 2.5]])
    assert check(table(hill, fort, oval("wood", 11, 11, 2, 2), topography="hilly")).problems == ()
    assert levels("gaps", hill, block("fort", 4.5, 2, 5.5, 3)) == "error"  # half off it
    assert levels("gaps", hill, block("hamlet", 2, 2, 3, 3)) == "error"
    assert levels("gaps", block("steep hill", 1, 1, 5, 5), block("bua", 2, 2, 3, 3), **V2) == "error"
    assert levels("board edges", block("difficult hill", 0.5, 1, 5, 5), fort) == "error"
    assert levels("built-up areas", block("difficult hill", 3, 3, 7, 7), block("fort", 5, 5, 6.1, 6)) == "error"


def test_every_fault_comes_at_once_with_errors_first():
    features = block("plough", 9, 9, 12, 12), block("wood", 0.5, 2, 8, 5), block("wood", 2, 5.5, 5, 7)
    verdict = check(table(*features, topography="arable"))
    assert [each.rule for each in verdict.errors] == ["size", "quarters", "gaps", "board edges"]
    assert [each.rule for each in verdict.problems[4:]] == ["choice of features", "quarters"]
    assert verdict.summary == "Not legal in DBA 3.0: 4 faults and 2 warnings."
    assert verdict.errors[2].message == "the first wood is 0.5 BW from the second wood; it needs 1"
