"""Command range, between the nearest points of two bases."""

import pytest
from shapely import box

from planner.files import validate
from rules.dba.battle import Battle
from rules.dba.deployment.command_range import beyond_range, hidden_general

GENERAL = box(1, 3, 2, 4)


def table(kind=None, corners=(3, 1, 5, 6), **more):
    outline = list(box(*corners).exterior.coords)[:4]
    return validate({"features": [{"kind": kind, "outline": outline}] if kind else []} | more, Battle)


def out(battle, *gaps):
    return beyond_range(battle, [GENERAL], [box(2 + gap, 3, 3 + gap, 4) for gap in gaps])[0].tolist()


@pytest.mark.parametrize(("edition", "far", "near"), [("3.0", 8, 4), ("2.2", 7.5, 3.75)])
def test_the_range_is_halved_beyond_a_wood(edition, far, near):
    assert out(table(edition=edition), far, far + 0.01) == [False, True]
    assert out(table("wood", edition=edition), near, near + 0.01) == [False, True]


@pytest.mark.parametrize(
    ("kind", "halves"), [("dunes", True), ("hamlet", True), ("gentle hill", True), ("marsh", False), ("scrub", False)]
)
def test_what_hides_troops_from_their_general(kind, halves):
    assert out(table(kind), 6) == [halves]


def test_troops_that_are_partly_in_sight_have_the_full_range():
    assert out(table("wood", (3, 1, 5, 3.9)), 6) == out(table("wood", (8.5, 1, 12, 6)), 6) == [False]
    assert out(table("wood", (7.9, 1, 12, 6)), 6) == out(table("difficult hill", (7.9, 2.9, 14, 12)), 6) == [True]


def test_a_general_wholly_in_a_marsh_commands_nobody_freely():
    assert hidden_general(table("marsh", (1, 1, 5, 6)), GENERAL)
    assert not hidden_general(table("marsh", (1.1, 1, 5, 6)), GENERAL)
    assert not hidden_general(table("marsh", (1, 1, 5, 6), edition="2.2"), GENERAL)
