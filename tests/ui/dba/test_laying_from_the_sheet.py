"""A table laid from the set-up sheet's own figures, with straight stretches between them."""

import re
from itertools import combinations

import pytest
from shapely import LineString, Point, Polygon, affinity

from planner.dba import Request, battlefield, check
from rules.dba.board import Edge, overlap
from rules.dba.editions import LengthUnit
from tests.support.dba_terrain import block, line, table
from ui.words.dba.battlefields import Tape, terrain_section


def measured(text, size, per_bw):
    """The points on the board that an entry of the sheet gives."""
    if even := re.search(r"is ([\d.]+)\s\w+ from the (\w+) edge, all the way", text):
        return [Edge(even[2]).place(along, float(even[1]) / per_bw, size) for along in (0, size)]
    edges = re.search(r"from the (\w+) and (\w+) edges", text).groups()
    points = []
    for pair in re.findall(r"\(([\d.]+),\s([\d.]+)\)", text):
        far = {edge: float(number) / per_bw for edge, number in zip(edges, pair, strict=True)}
        x = far["west"] if "west" in far else size - far["east"]
        y = far["south"] if "south" in far else size - far["north"]
        # The tape's nearest mark to the far edge stands for that edge.
        points.append(tuple(size if abs(each - size) < 0.035 else 0 if abs(each) < 0.035 else each for each in (x, y)))
    return points


def laid(battle, unit):
    """The table as a player lays it, who sees only the sheet and the models."""
    size, per_bw, features = battle.size, unit.per_bw(battle.scale), []
    for piece, item in zip(battle.pieces(), terrain_section(battle, Tape(unit, battle.scale)).items, strict=True):
        if piece.feature.line:
            changes = {"line": tuple(measured(item.text, size, per_bw))}
        elif piece.kind.is_area:
            shape = piece.shape
            for number, name in re.findall(r"([\d.]+)\s\w+ from the (\w+) edge", item.text):
                edge = Edge(name)
                error = float(number) / per_bw - edge.reach(shape, size)[0]
                shape = affinity.translate(shape, *edge.place(0, error, 0))
            changes = {"outline": tuple(shape.exterior.coords)}
        else:
            coast = battle.coast(piece.feature)
            shore = sorted(measured(item.text, size, per_bw), key=lambda point: coast.seen(point, size)[0])
            changes = {"outline": (*shore, coast.place(size, 0, size), coast.place(0, 0, size)), "beach": ()}
        features.append(piece.feature.model_copy(update=changes))
    return battle.model_copy(update={"features": tuple(features)})


def clips(battle, copy):
    """The pairs of pieces that overlap only on the copy, of those with water or a road."""
    return [
        (one.name, other.name)
        for (one, one_laid), (other, other_laid) in combinations(zip(battle.pieces(), copy.pieces(), strict=True), 2)
        if not (one.kind.is_area and other.kind.is_area)
        and overlap(one_laid.shape, other_laid.shape)
        and not overlap(one.shape, other.shape)
    ]


def course_faults(battle):
    return [each.message for each in check(battle).problems if each.rule in ("river", "road", "waterway")]


@pytest.mark.parametrize(
    ("topography", "features", "edition"),
    [
        ("littoral", "waterway, river, difficult hill, hamlet", "3.0"),
        ("tropical", "2 woods, marsh, river, road", "3.0"),
        ("arable", "2 plough, wood, 2 roads", "3.0"),
        ("hilly", "2 steep hills, wood, river, road", "2.2"),
    ],
)
def test_water_and_roads_laid_from_the_sheet_clip_nothing(topography, features, edition):
    for seed in range(2):
        battle = battlefield(Request(topography=topography, features=features, edition=edition, seed=seed))
        for unit in LengthUnit:
            copy = laid(battle, unit)
            assert (clips(battle, copy), course_faults(copy)) == ([], [])
            assert max(len(feature.line) for feature in copy.features) <= 10


@pytest.mark.parametrize("unit", LengthUnit)
def test_rounding_never_puts_a_road_on_a_piece_that_it_only_just_passes(unit):
    # The road's side is 0.002 BW from the wood. Its middle, at 8.14 in, would be rounded into it.
    battle = table(block("wood", 1.5, 5, 4.918, 9), line("road", [5.17, 0], [5.17, 15]))
    assert clips(battle, laid(battle, unit)) == []


def test_a_shore_is_measured_round_a_piece_that_stands_in_a_shallow_bay():
    sea = {"kind": "waterway", "outline": [[0, 0], [15, 0], [15, 2], [6, 2], [5, 1.8], [2, 1.8], [1, 2], [0, 2]]}
    battle = table(sea, block("wood", 2, 1.85, 5, 4))
    copy = laid(battle, LengthUnit.CM)
    assert clips(battle, copy) == []
    assert Polygon(copy.features[0].outline).hausdorff_distance(battle.features[0].shape) < 0.3


def test_a_river_still_reaches_a_shore_that_is_laid_straight():
    sea = {"kind": "waterway", "outline": [[0, 0], [15, 0], [15, 2], [6, 2.25], [0, 2]]}
    water, river = laid(table(sea, line("river", [6, 15], [6, 2.2])), LengthUnit.CM).features
    assert len(water.outline) == 4
    assert water.shape.covers(Point(river.line[-1]))
    assert LineString(river.line).length == pytest.approx(13, abs=0.05)
