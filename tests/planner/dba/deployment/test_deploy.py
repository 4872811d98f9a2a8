"""What the optimiser picks, what it leaves alone, and what it says when there is no answer."""

from collections import Counter

import pytest

from planner.dba import Request, battlefield
from planner.dba.armies.library import find_army, samples
from planner.dba.deployment.appraisal import appraise
from planner.dba.deployment.by_hand import keeping, moved_by_hand
from planner.dba.deployment.deploy import deploy
from planner.dba.deployment.scoring.criteria import Criterion, fitted_worths
from planner.dba.refusals import NoDeploymentError
from planner.files import validate
from planner.progress import Progress
from rules.dba.battle import Battle
from rules.dba.deployment.referee import side_problems
from rules.dba.side import Role
from rules.errors import InputError

SPEARS = "1xSp (Gen), 11xSp"
FEUDAL = "1xCv (Gen), 2x3Kn, 3xSp, 4xPs, 2x4Bw or El"
NORTH_LINE = {
    "camp": [[7, 15], [8, 15], [8, 14], [7, 14]],
    "elements": [
        {"type": "4Bd", "general": not index, "front": [5 + index % 6, 11.5 + index // 6]} for index in range(12)
    ],
}


def area(kind, west, south, east, north):
    return {"kind": kind, "outline": [[west, south], [east, south], [east, north], [west, north]]}


def solved(role="defender", features=(), table=None, time_limit_s=600, progress=None, **side):
    """One side is deployed in the south, against a fixed enemy."""
    enemy = Role(role).enemy.value
    data = {"features": features, role: {"edge": "south"} | side, enemy: NORTH_LINE} | (table or {})
    battle = deploy(validate(data, Battle), time_limit_s=time_limit_s, progress=progress)
    assert [problem.message for problem in side_problems(battle)] == []
    return getattr(battle, role)


def places(side):
    return Counter(element.place for element in side.elements if element.place)


@pytest.mark.parametrize("seed", range(4))
def test_samples_on_rolled_battlefields_pass_the_referee_without_a_warning(seed):
    defender, invader = (samples()[4 * seed + turn].text for turn in (1, 0))
    edition, scale, size = [("3.0", "15mm", 15), ("2.2", "25mm", 15), ("3.0", "25mm", 20), ("3.0", "15mm", 15.24)][seed]
    table = battlefield(
        Request(topography=defender.topography, edition=edition, scale=scale, size=str(size), seed=seed)
    )
    battle = deploy(table, find_army(defender.name, edition), find_army(invader.name, edition), time_limit_s=0.5)
    assert list(side_problems(battle)) == []


def test_the_twelve_are_picked_to_suit_the_enemy():
    """Warband destroy blades by beating them at all, and hordes never do."""
    assert Counter(one.type for one in solved(army="1xCv (Gen), 5xPs, 6x7Hd or 6x4Wb").elements)["4Wb"] == 6


def test_a_fort_gets_foot_and_a_city_saves_the_camp():
    assert places(solved(features=[area("fort", 0, 0, 3, 3)], army="1xCv (Gen), 10xCv, 1xSp")) == {"fort": 1}
    assert solved(features=[area("city", 0, 0, 3, 3)], army=SPEARS).camp == ()


@pytest.mark.parametrize(("edition", "wagons", "has_camp"), [("3.0", 2, True), ("3.0", 3, False), ("2.2", 2, False)])
def test_wagons_save_the_camp(edition, wagons, has_camp):
    side = solved(table={"edition": edition}, army=f"1xCv (Gen), {wagons}xWWg, {11 - wagons}xPs")
    assert bool(side.camp) is has_camp


def test_only_a_littoral_army_lands():
    keen = {"features": [area("waterway", 0, 0, 1, 15)], "weights": {"camp": 3}}
    assert places(solved("invader", army={"list": SPEARS, "topography": "littoral"}, **keen)) == {"landing": 3}
    assert places(solved("invader", army={"list": SPEARS, "topography": "dry"}, **keen)) == {}
    assert places(solved("defender", table={"topography": "littoral"}, army=SPEARS, **keen)) == {"landing": 3}


def test_allies_replace_three_and_hold_no_fort():
    army = {"list": "1xCv (Gen), 10xCv, 1x4Bd", "allies": ["1xSp (Gen), 8x3Ax, 3xPs"]}
    side = solved(features=[area("fort", 0, 0, 3, 3)], army=army)
    allied = Counter(element.type for element in side.elements if element.ally)
    assert (allied.total(), allied["Sp"], allied["3Ax"] > 0) == (3, 1, True)
    assert [element.type for element in side.elements if element.place] == ["4Bd"]


def test_a_fixed_element_may_come_from_the_second_ally():
    army = {"list": SPEARS, "allies": ["2x4Bd", "2xLH"]}
    side = solved(army=army, elements=[{"type": "LH", "ally": True, "front": [3, 4.5]}])
    assert Counter(one.type for one in side.elements if one.ally) == {"4Bd": 2, "LH": 2}


def test_a_littoral_ally_may_land_where_his_friend_may_not():
    army = {"list": SPEARS, "topography": "dry", "allies": [{"list": "3x4Bd", "topography": "littoral"}]}
    side = solved("invader", [area("waterway", 0, 0, 1, 15)], army=army, wishes="3 landing")
    assert [(one.type, one.ally) for one in side.elements if one.place] == [("4Bd", True)] * 3


@pytest.mark.parametrize("front", [[7.5, 3], [9.37, 4.21]])
def test_a_fixed_general_stays_and_the_army_forms_round_him(front):
    general = {"type": "Cv", "general": True, "front": front}
    side = solved(army=FEUDAL, elements=[general])
    assert side.elements[0].model_dump(mode="json", exclude_defaults=True) == general
    assert side.score.optimal
    assert max(one.front[1] for one in side.elements) == (4.21 if front[1] == 4.21 else 4.5)


def test_a_turned_element_a_garrison_and_a_camp_are_kept():
    fixed = [{"type": "Sp", "front": [7.5, 3.9], "facing": 30}, {"type": "Ps", "place": "camp"}]
    camp = ((4, 0), (6, 0), (6, 2), (4, 2))
    side = solved(army=FEUDAL, elements=fixed, camp=camp)
    assert (side.elements[0].facing, side.elements[1].place, side.camp) == (30, "camp", camp)
    assert solved(army=FEUDAL, elements=fixed).camp


@pytest.mark.parametrize(
    ("wishes", "holds"),
    [
        ("knights on the left", lambda one: one.type != "3Kn" or one.front[0] < 7.5),
        ("3Kn right flank", lambda one: one.type != "3Kn" or one.front[0] > 7.5),
        (
            "the general in the front line; no elephants",
            lambda one: one.type != "El" and (not one.general or one.front[1] == 4.5),
        ),
        ("General in reserve, 2 El", lambda one: one.type != "4Bw" and (not one.general or one.front[1] == 2.5)),
        (
            "2 x bows, light foot on the wings",
            lambda one: one.type != "El" and (one.type != "Ps" or abs(one.front[0] - 7.5) > 2),
        ),
        ("Ps in the camp", lambda one: one.place is None or (one.type, one.place) == ("Ps", "camp")),
    ],
)
def test_wishes(wishes, holds):
    side = solved(army=FEUDAL, wishes=wishes)
    assert all(map(holds, side.elements))
    assert bool(places(side)) is ("camp" in wishes)


def test_left_is_the_players_own_left():
    south = {"elements": [one | {"front": [one["front"][0], 15 - one["front"][1]]} for one in NORTH_LINE["elements"]]}
    battle = deploy(validate({"defender": south, "invader": {"army": FEUDAL, "wishes": "Kn on the left"}}, Battle))
    assert all(one.front[0] > 7.5 for one in battle.invader.elements if one.type == "3Kn")


def test_a_weight_changes_the_answer_and_scales_its_term():
    def in_front(side):
        return sum(one.front[1] == 4.5 for one in side.elements[1:])

    side = {"army": "1xCv (Gen), 11xCv", "elements": [{"type": "Cv", "place": "camp"}]}
    deep, wide = solved(**side, weights={"reserve": 10}), solved(**side, weights={"reserve": 0})
    assert in_front(deep) < in_front(wide) == 11
    assert {term.name: term.points for term in wide.score.terms}["reserve"] == 0


def test_an_army_with_the_sea_behind_it_is_packed_in():
    shallow = solved("invader", [area("waterway", 0, 0, 15, 3.5)], army=SPEARS)
    assert shallow.score.optimal
    narrow = solved("invader", [area("waterway", 0, 0, 15, 3), area("city", 0, 3, 6, 6)], army="12xSp")
    assert (narrow.score.optimal, narrow.score.gap) == (False, None)


@pytest.mark.parametrize(
    ("role", "features", "side", "reason"),
    [
        # The sea leaves 7 by 1 BW, and the camp takes one of those seven places.
        (
            "invader",
            [area("waterway", 0, 0, 15, 3.5)],
            {"army": "12xEl"},
            "no room for 6 elements of El, 1 BW deep: "
            "of its zone of 7 × 4.5 BW, only 7.0 square BW is clear of the waterway",
        ),
        (
            "defender",
            [area("wood", 3, 0.5, 12, 5)],
            {"army": "1xCv (Gen), 9xPs, 2xArt"},
            "1 element of Art, 1 BW deep (it may not stand in bad going)",
        ),
        ("defender", [area("fort", 0, 0, 3, 3)], {"army": "12xLH"}, "the fort must start with a foot element"),
        ("defender", [area("wood", 0, 0, 15, 1)], {"army": "12xPs"}, "needs a camp"),
        (
            "defender",
            [],
            {"army": SPEARS, "elements": [{"type": "Sp", "place": "landing"}] * 2},
            "there is no waterway",
        ),
        ("defender", [], {"army": "11xSp"}, "makes 11 elements"),
        ("defender", [], {"army": SPEARS, "wishes": "knights on the left"}, "his list has no such troops"),
        ("defender", [], {"army": SPEARS, "wishes": "2 Sp landing"}, "no such place"),
        ("defender", [], {"army": "1x3Kn (Gen), 11xPs", "wishes": "Kn left, Kn right"}, "cannot all be met"),
        ("defender", [], {"army": SPEARS, "elements": [{"type": "Sp", "front": [7, 6]}]}, "from the centre line"),
        ("defender", [], {"army": SPEARS, "elements": [{"type": "El", "front": [7, 4]}]}, "no place for"),
    ],
)
def test_where_there_is_no_deployment_it_says_why(role, features, side, reason):
    with pytest.raises(NoDeploymentError) as refusal:
        solved(role, features, **side)
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({}, "the defender has no army"),
        ({"army": SPEARS, "table": {"size": 31}}, "boards of up to 30"),
        ({"army": SPEARS, "wishes": "knigts on the left"}, "did you mean 'knights'"),
        ({"army": SPEARS, "wishes": "Sp on the lfet"}, "did you mean 'left'"),
        ({"army": SPEARS, "time_limit_s": float("nan")}, "time limit"),
    ],
)
def test_bad_questions(question, message):
    with pytest.raises(InputError, match=message):
        solved(**question)


def test_at_the_time_limit_or_a_stop_the_best_so_far_comes_with_its_gap():
    best = solved(army=FEUDAL).score
    progress = Progress()
    progress.stop()
    for early in (solved(army=FEUDAL, time_limit_s=1e-6).score, solved(army=FEUDAL, progress=progress).score):
        assert not early.optimal
        assert early.total <= best.total <= early.total + early.gap


def test_the_defenders_swap_puts_bows_before_knights():
    def line(codes, y):
        front = [{"type": code, "front": [5.5 + index, y]} for index, code in enumerate(codes.split())]
        behind = [{"type": "Ps", "front": [4.5 + index, y + (1.5 if y > 7 else -1.5)]} for index in range(8)]
        return {"elements": [front[0] | {"general": True}, *front[1:], *behind]}

    weights = dict.fromkeys(("order", "flanks", "reserve", "command"), 0)
    sides = {"defender": line("Sp 4Bd 4Bw Sp", 3.75) | {"weights": weights}, "invader": line("4Pk 3Kn 4Ax Cv", 11.25)}
    battle = deploy(validate({"edition": "2.2"} | sides, Battle))
    assert (2, 3) in battle.defender.swaps
    assert battle.optimal is False  # nothing was left to solve


@pytest.fixture(scope="module")
def line_of_blades():
    return deploy(validate({"defender": {"edge": "south", "army": "12xSp"}, "invader": NORTH_LINE}, Battle))


def drag(battle, part, east, north, degrees=0):
    return moved_by_hand(battle, Role.INVADER, f"invader-{part}", (east, north), degrees).invader


def test_a_dragged_element_lines_up_or_changes_places(line_of_blades):
    # No. 7 stands at [5, 12.5], and the front line runs from [5, 11.5] to [10, 11.5].
    assert drag(line_of_blades, 7, 6.1, -0.9).elements[6].front == (11, 11.5)
    assert drag(line_of_blades, 7, 0, -0.6).elements[6].front == (5, 11.875)
    assert drag(line_of_blades, 7, 0.3, -1.8).elements[6].front == (5.3, 10.5)
    assert drag(line_of_blades, 7, -0.05, 0).elements[6].front == (4.95, 12.5)
    swapped = drag(line_of_blades, 7, 1.2, -1).elements
    assert (swapped[6].front, swapped[1].front) == ((6, 11.5), (5, 12.5))
    assert drag(line_of_blades, 7, 0, 0, 90).elements[6].facing == 270
    assert drag(line_of_blades, "camp", 2, -0.2).camp == ((9, 15), (10, 15), (10, 14), (9, 14))


def test_a_set_up_changed_by_hand_is_scored_again_and_not_called_optimal(line_of_blades):
    before = line_of_blades.defender.score
    assert appraise(line_of_blades).defender.score.total == before.total
    after = appraise(moved_by_hand(line_of_blades, Role.DEFENDER, "defender-4", (0, -3), 0))
    assert after.defender.score.total < before.total
    assert (after.optimal, after.defender.score.optimal) == (False, False)


def test_keeping_some_parts(line_of_blades):
    left = keeping(line_of_blades, ["defender-2", "invader-camp"])
    assert (left.defender.elements, left.defender.camp) == (line_of_blades.defender.elements[1:2], ())
    assert (left.invader.elements, left.invader.camp, left.invader.edge) == ((), line_of_blades.invader.camp, "north")


def test_the_score_says_what_the_generals_place_costs():
    general = {"type": "Sp", "general": True, "front": [5.5, 4.5]}
    worths = fitted_worths()
    terms = {term.name: term for term in solved(army=SPEARS, elements=[general]).score.terms}
    assert terms["command"].text == "The general is 2.0 BW from the middle, with all within his range."
    off_centre, in_front = worths[Criterion.GENERAL_OFF_CENTRE] * 2**2, worths[Criterion.GENERAL_IN_FRONT]
    assert terms["command"].points == round(off_centre) + round(in_front)


def test_an_army_that_is_packed_in_pitches_no_camp_that_it_does_not_need():
    side = solved(features=[area("wood", 4, 2.3, 11, 4.5)], army="1xPs (Gen), 3xWWg, 8xPs")
    assert (side.score.optimal, side.camp) == (False, ())
