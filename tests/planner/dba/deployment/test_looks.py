"""A deployment looks like a DBA army. Each property is measured here from the battle file alone."""

from functools import cache

import pytest
from shapely import Point, box

from planner.dba.armies.library import find_army
from planner.dba.deployment.deploy import deploy
from planner.files import validate
from rules.dba.battle import Battle
from rules.dba.board import Edge

WOOD_IN_THE_WEST = [
    {"kind": "wood", "centre": [3.2, 5.3], "size": [4, 3.6]},
    {"kind": "marsh", "centre": [3.2, 9.8], "size": [4, 3.6]},
]
MATCHES = [
    ("Macedonians", "Persians", "3.0"),
    ("Athenians", "Macedonians", "3.0"),
    ("Republican Romans", "Carthaginians", "3.0"),
    ("Saracens", "Crusaders", "3.0"),
    ("Macedonians", "Athenians", "2.2"),
]
MOUNTED = ("Cv", "LH", "LCm", "LCh", "SCh", "3Kn", "El")


@cache
def deployed(defender, invader, edition):
    battle = validate({"edition": edition, "features": WOOD_IN_THE_WEST, "defender": {"edge": "south"}}, Battle)
    return deploy(battle, find_army(defender, edition), find_army(invader, edition), time_limit_s=600)


@pytest.fixture(params=[(match, role) for match in MATCHES for role in ("defender", "invader")], ids=str)
def army(request):
    """A side's elements on the table, each with its distance from the west edge and from its own."""
    match, role = request.param
    side = getattr(deployed(*match), role)
    standing = [element for element in side.elements if element.front]
    return [(element, element.front[0], side.edge.seen(element.front, 15)[1]) for element in standing]


def front_line(army):
    ahead = max(y for _, _, y in army)
    return sorted(((element, x) for element, x, y in army if y == ahead), key=lambda one: one[1])


@pytest.mark.parametrize(
    "army", [(MATCHES[0], "defender"), (MATCHES[1], "invader"), (MATCHES[4], "defender")], indirect=True
)
def test_pikes_are_two_deep_in_one_phalanx(army):
    files = sorted((x, y) for element, x, y in army if element.type == "4Pk")
    assert all(a[0] == b[0] and b[1] - a[1] == 0.375 for a, b in zip(files[::2], files[1::2], strict=True))
    assert (len(files), files[-1][0] - files[0][0]) == (6, 2)


def test_the_spears_of_the_front_line_stand_side_by_side(army):
    """A scythed chariot may stand among them, since it goes where its target is."""
    line = [element.type for element, _ in front_line(army) if element.type != "SCh"]
    spears = [at for at, code in enumerate(line) if code == "Sp"]
    assert not spears or spears[-1] - spears[0] == len(spears) - 1


def test_light_foot_are_nearer_the_bad_going_than_the_mounted(army):
    light = [x for element, x in front_line(army) if element.type in ("Ps", "3Ax", "4Ax")]
    mounted = [x for element, x in front_line(army) if element.type in MOUNTED]
    assert min(light) < 5
    assert all(x >= 5.5 for x in mounted)


def test_nobody_straggles(army):
    line = [x for _, x in front_line(army)]
    assert len(line) >= 7
    assert all(x - 1 in line or x + 1 in line for x in line)
    assert all(min(abs(x - ahead) for ahead in line) <= 0.5 for _, x, _ in army)


def test_the_general_reaches_all(army):
    bases = {element: box(x - 0.5, y - element.depth, x + 0.5, y) for element, x, y in army}
    general = next(base for element, base in bases.items() if element.general)
    assert max(general.distance(base) for base in bases.values()) <= 7.5
    assert general.distance(Point(7.5, 3.5)) <= 2.5


@pytest.mark.parametrize("match", MATCHES, ids=str)
def test_the_score_adds_up_and_beats_a_plain_line(match):
    battle = deployed(*match)
    assert battle.optimal
    for side in (battle.defender, battle.invader):
        assert side.score.total == pytest.approx(sum(term.points for term in side.score.terms))
        assert side.score.total > side.score.plain_line
        assert sorted(number for group in side.groups for number in group.elements) == list(range(1, 13))


def test_pikes_stay_two_deep_even_where_a_second_rank_adds_nothing():
    battle = validate({"features": WOOD_IN_THE_WEST, "defender": {"edge": "south"}}, Battle)
    side = deploy(battle, find_army("1x3Kn (Gen), 3x3Kn, 4x4Pk, 4x4Bw"), find_army("12xCv")).defender
    assert sorted(one.front[1] for one in side.elements if one.type == "4Pk") == [4.125, 4.125, 4.5, 4.5]


def test_the_invader_answers_the_defenders_line():
    """Bows belong opposite knights, and warband opposite blades, on whichever side those stand."""
    invader = find_army("1xCv (Gen), 3x4Lb, 3x4Wb, 5xPs")
    for line in (["3Kn"] * 3 + ["4Bd"] * 4, ["4Bd"] * 4 + ["3Kn"] * 3):
        elements = [{"type": code, "front": [4.5 + index, 4.5]} for index, code in enumerate(line)]
        elements += [{"type": "Ps", "front": [5.5 + index, 2.5], "general": not index} for index in range(5)]
        answer = deploy(validate({"defender": {"elements": elements}}, Battle), invader=invader).invader
        front = [one for one in answer.elements if one.type in ("4Lb", "4Wb") and one.front[1] == 10.5]
        assert {(one.type, line[int(one.front[0] - 4.5)]) for one in front} == {("4Lb", "3Kn"), ("4Wb", "4Bd")}


def test_the_invader_takes_the_edge_that_suits_his_troops():
    """With woods before the south edge, knights leave them to the defender, and auxilia take them."""
    woods = [{"kind": "wood", "centre": [x, 4], "size": [4.5, 4]} for x in (5, 10)]
    road = {"kind": "road", "line": [[1, 0], [1, 15]]}
    battle = validate({"features": [*woods, road]}, Battle)
    spears, knights, auxilia = (find_army(f"1x{code} (Gen), 11x{code}") for code in ("Sp", "3Kn", "3Ax"))
    assert deploy(battle, spears, knights).invader.edge is Edge.NORTH
    assert deploy(battle, find_army("1xPs (Gen), 11xPs"), auxilia).invader.edge is Edge.SOUTH
