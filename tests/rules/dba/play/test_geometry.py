"""The plain geometry of bases and outlines, against shapely."""

from random import Random

import pytest
from shapely import MultiPoint, Polygon

from rules.dba.features.feature import carried
from rules.dba.play.bases import base_at, gap, overlap, run_to_base
from rules.dba.play.outlines import Outline
from rules.dba.play.touching import Face, behind, beside, edge_met, facing_edge, in_full_contact, joined

BENT = [(1, 1), (4, 1), (4, 2), (2, 2.2), (2, 4), (1.5, 4.5), (1, 4), (0.8, 2)]


def bases(seed, number):
    random = Random(seed)
    for _ in range(number):
        yield base_at(random.uniform(0, 5), random.uniform(0, 5), random.uniform(0, 360), random.choice((0.375, 1, 2)))


def swept(base, dx, dy, run):
    return MultiPoint([*base.corners, *base.shifted(dx * run, dy * run).corners]).convex_hull


def test_gaps_overlaps_and_slides_between_bases():
    stopped = 0
    for one, other in zip(bases(1, 200), bases(2, 200), strict=True):
        ours, theirs = Polygon(one.corners), Polygon(other.corners)
        assert gap(one, other) == pytest.approx(ours.distance(theirs))
        assert ours.buffer(-0.01).intersects(theirs) <= overlap(one, other) <= ours.intersects(theirs)
        run = run_to_base(one, 0.6, 0.8, other)
        if run > 20:
            assert not swept(one, 0.6, 0.8, 20).buffer(-0.01).intersects(theirs)
        elif not ours.intersects(theirs):
            stopped += 1
            assert 0 < swept(one, 0.6, 0.8, run - 0.001).distance(theirs) <= 0.0011
    assert stopped > 10


def test_a_base_against_a_bent_outline():
    outline, shape = Outline(BENT), Polygon(BENT)
    for base in bases(3, 200):
        ours = Polygon(base.corners)
        assert ours.buffer(-0.01).intersects(shape) <= outline.overlaps(base) <= ours.intersects(shape)
        assert shape.covers(ours) <= outline.covers(base) <= shape.covers(ours.buffer(-0.01))
        assert outline.gap(base) == pytest.approx(shape.distance(ours), abs=0.01)
        assert outline.within(base, 0.5) == (shape.distance(ours) <= 0.5)
        if not ours.intersects(shape):
            way = swept(base, -0.6, 0.8, 2)
            assert (
                way.buffer(-0.01).intersects(shape) <= (outline.run_to(base, -0.6, 0.8, 2) < 2) <= way.intersects(shape)
            )


@pytest.mark.parametrize("facing", [0, 17.33, 135, 271.96])
def test_a_group_holds_together_at_any_angle_after_rounding(facing):
    fronts = carried([(0, 0), (1, 0), (0, -0.5), (1.02, 0)], facing, (7.1234, 7.4321))
    first, second, rear, apart = (base_at(round(x, 3), round(y, 3), round(facing, 1), 0.5) for x, y in fronts)
    assert beside(first, second) is Face.RIGHT
    assert behind(rear, first)
    assert [joined(first, other) for other in (second, rear, apart)] == [True, True, False]
    assert not joined(second, rear)
    assert not overlap(first, second)
    assert run_to_base(rear, rear.fx, rear.fy, second) == float("inf")


@pytest.mark.parametrize("face", Face)
def test_the_place_against_an_edge_is_in_full_contact_with_it(face):
    target = base_at(5, 5, 33, 0.75)
    attacker = facing_edge(target, face, 0.5)
    assert edge_met(attacker, target) is face
    assert in_full_contact(attacker, target, face)
    assert not in_full_contact(attacker.shifted(attacker.fy * 0.1, -attacker.fx * 0.1), target, face)
    assert edge_met(attacker.advanced(-0.01), target) is None
