"""Set-ups that players would not field. Each is measured from the battle file, or by the referee of the battle."""

from functools import cache

import pytest
from shapely import Polygon

from planner.dba import Request, battlefield, deploy, find_army, position
from planner.dba.deployment.appraisal import appraise
from planner.files import validate
from rules.dba.battle import Battle
from rules.dba.elements import elements_of, in_the_open
from rules.dba.features.kinds import Going
from rules.dba.side import Place, Role

ROMANS = "1xCv (Gen), 1xCv, 4x4Bd, 2xSp, 2x4Ax, 2xPs"
ALEXANDER = "1x3Kn (Gen), 1xCv, 1xLH, 6x4Pk, 1x4Ax, 1xArt, 1xPs"
THRACIANS = "1xCv (Gen), 2xLH, 6x3Ax, 3xPs"
SWISS = "1x4Pk (Gen), 7x4Pk, 1x6Bd, 1xArt, 2xPs"
GERMANS = "1xCv (Gen), 1xCv, 8x4Wb, 2xPs"
ENGLISH = "1x4Bd (Gen), 3x4Bd, 7x4Lb, 1xPs"
FRENCH = "1x3Kn (Gen), 4x3Kn, 3x4Bd, 2x4Cb, 2xSp"
AYYUBIDS = "1xCv (Gen), 4xCv, 4xLH, 1x3Ax, 1x3Bw, 1xPs"
MONGOLS = "1xCv (Gen), 5xCv, 5xLH, 1xArt"
VIKINGS = {"list": "1x4Bd (Gen), 10x4Bd, 1xPs", "topography": "littoral"}
FRONT = 4.5


def area(kind, west, south, east, north):
    return {"kind": kind, "outline": [[west, south], [east, south], [east, north], [west, north]]}


def defending(army, enemy, *features):
    """The defender, in the south. His enemy stands in two ranks, which saves the time of deploying him."""
    troops = [entry.deployable[0].code for entry in find_army(enemy).variants[0] for _ in range(entry.number)]
    ranks = [
        {"type": code, "general": not at, "front": [5 + at % 6, 11.5 + 1.25 * (at // 6)]}
        for at, code in enumerate(troops)
    ]
    sides = {"defender": {"edge": "south", "army": army}, "invader": {"elements": ranks}}
    return deploy(validate({"features": features} | sides, Battle), time_limit_s=600)


def of_type(battle, *letters):
    return [one for one in elements_of(battle, Role.DEFENDER) if one.troop.letters in letters]


def stands_in(element, *features):
    return any(element.shape.intersection(Polygon(one["outline"])).area > 0.001 for one in features)


def touches(one, other):
    return one.shape.distance(other.shape) < 0.01


def test_the_legions_hold_the_line_and_the_city_has_a_garrison():
    battle = defending(ROMANS, ALEXANDER, area("city", 0.5, 0.5, 4, 4))
    assert [one.front[1] for one in of_type(battle, "Bd") if not one.place] in ([FRONT] * 4, [FRONT] * 3)
    assert not any(abs(one.front[0] - 7.5) <= 1.5 and one.front[1] == FRONT for one in of_type(battle, "Ps"))
    assert [one.place for one in battle.defender.elements if one.place] == [Place.CITY]


def test_psiloi_keep_out_of_the_open_gap_between_two_hills():
    hills = area("difficult hill", 1, 3, 5.5, 8), area("difficult hill", 9.5, 3, 14, 8)
    battle = defending(THRACIANS, AYYUBIDS, *hills)
    in_front = [one for one in of_type(battle, "Ps") if one.front[1] == FRONT]
    assert in_front
    assert all(stands_in(one, *hills) for one in in_front)


def test_pikes_keep_off_a_difficult_hill_and_artillery_is_not_masked():
    hill = area("difficult hill", 1, 3, 5.5, 7)
    battle = defending(SWISS, FRENCH, hill)
    assert not any(stands_in(one, hill) for one in of_type(battle, "Pk"))
    assert [one.front[1] for one in of_type(battle, "Art")] == [FRONT]


def test_a_river_does_not_split_an_army_that_has_room_on_one_bank():
    battle = defending(SWISS, FRENCH, {"kind": "river", "line": [[5, 0], [5, 15]]})
    assert all(one.front[0] > 5 for one in in_the_open(elements_of(battle, Role.DEFENDER)))


def test_longbows_have_blades_beside_them():
    battle = defending(ENGLISH, FRENCH)
    blades = [one for one in of_type(battle, "Bd") if one.front[1] == FRONT]
    bows = [one for one in of_type(battle, "Lb") if one.front[1] == FRONT]
    assert len(blades) >= 2
    assert sum(any(touches(bow, blade) for blade in blades) for bow in bows) >= 3


def test_the_city_is_held_before_an_optional_camp():
    battle = defending(AYYUBIDS, MONGOLS, area("city", 0.5, 3, 3.5, 6.5))
    assert [one.place for one in battle.defender.elements if one.place] == [Place.CITY]


def test_artillery_in_rough_going_does_not_join_the_cavalry():
    rocks = area("rocky", 3, 2, 7.5, 6)
    battle = defending(MONGOLS, AYYUBIDS, rocks)
    (artillery,) = of_type(battle, "Art")
    assert not stands_in(artillery, rocks) or not any(touches(artillery, one) for one in of_type(battle, "Cv", "LH"))


def test_a_littoral_army_lands_unasked_when_its_line_is_full():
    battle = defending(VIKINGS, ROMANS, area("waterway", 0, 0, 1.5, 15))
    assert sum(one.place is Place.LANDING for one in battle.defender.elements) in (2, 3)


@cache
def in_the_forest():
    table = battlefield(Request(topography="forest", features="2 woods, marsh, wood", seed=13))
    return deploy(table, find_army(GERMANS), find_army(ROMANS), time_limit_s=600)


@pytest.mark.parametrize("role", Role)
def test_cavalry_keep_out_of_bad_going(role):
    battle = in_the_forest()
    bad = [piece.shape for piece in battle.pieces() if piece.kind.going is Going.BAD]
    horse = [one for one in elements_of(battle, role) if one.troop.mounted]
    assert not any(one.shape.intersection(shape).area > 0.001 for one in horse for shape in bad)


@pytest.mark.parametrize(("code", "groups"), [("4Wb", 3), ("Ps", 1)])
def test_a_line_in_a_wood_costs_the_pips_that_the_referee_charges(code, groups):
    """Of seven abreast, two are in the wood. They cost a PIP each and the other five one, unless all are psiloi."""
    line = [{"type": code, "general": at == 3, "front": [4.5 + at, FRONT]} for at in range(7)]
    sides = {"defender": {"elements": line}, "invader": {"elements": [{"type": "Sp", "front": [7.5, 12]}]}}
    sides["invader"]["army"] = "12xSp"
    battle = appraise(validate({"features": [area("wood", 2, 3, 5.9, 7)]} | sides, Battle))
    text = next(term.text for term in battle.defender.score.terms if term.name == "groups")
    assert text.startswith(f"{groups} group")
    assert f"about {groups} PIP" in text
    assert position(battle).defender.pips_to_advance == groups
