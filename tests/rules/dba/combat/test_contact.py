"""Support needs friends of the right type, exactly in contact."""

import pytest

from planner.dba.deployment.candidates.placements import SideView
from planner.files import validate
from rules.dba.battle import Battle
from rules.dba.board import Edge
from rules.dba.combat.contact import Neighbours
from rules.dba.combat.factors import Support
from rules.dba.elements import elements_of
from rules.dba.side import Role

# A base of Sp or 4Pk is 15 mm deep on a front of 40 mm.
BEHIND = 4 - 15 / 40


@pytest.mark.parametrize(
    ("edition", "own", "friends", "supports"),
    [
        ("3.0", "Sp", [("4Bd", 8, 4)], [Support.FLANK]),
        ("3.0", "Sp", [("3Bd", 8, 4)], []),
        ("3.0", "Sp", [("Sp", 8.25, 4)], []),
        ("2.2", "Sp", [("Sp", 8, 4)], []),
        ("3.0", "4Pk", [("4Pk", 7, BEHIND)], [Support.REAR]),
        ("3.0", "4Pk", [("Sp", 7, BEHIND)], []),
        ("2.2", "Sp", [("Sp", 6, 4), ("Ps", 6, BEHIND)], [Support.PSILOI]),
        ("2.2", "Sp", [("4Bd", 6, 4), ("Ps", 6, BEHIND)], []),
    ],
)
def test_the_support_of_an_element_at_7_4(edition, own, friends, supports):
    elements = [{"type": code, "front": [x, y]} for code, x, y in [(own, 7, 4), *friends]]
    battle = validate({"edition": edition, "defender": {"edge": "south", "elements": elements}}, Battle)
    line = SideView(battle, Role.DEFENDER, Edge.SOUTH).placements_of(elements_of(battle, Role.DEFENDER))
    assert Neighbours(line).fighter(line[0]).supports == supports
