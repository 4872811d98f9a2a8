"""A landing party that the player has placed by hand."""

import json

import pytest

from planner.dba import Battle, InputError, NoDeploymentError, battle_data, deploy
from planner.dba.deployment.landing import with_landing
from planner.dba.histories import battle_of
from planner.dba.simulation.simulate import replay
from planner.files import validate
from rules.dba.elements import elements_of, in_the_open
from rules.dba.planned_landing import planned_landing_problems
from rules.dba.side import Role

SEA = {"kind": "waterway", "outline": [[0, 0], [2, 0], [2, 15], [0, 15]]}
ENEMY = [{"type": "4Ax", "general": not at, "front": [2.5 + at % 6, 10.5 + at // 6]} for at in range(12)]
ARMY = "1x3Ax (Gen), 11x3Ax"


def table(*poses, edition="3.0"):
    """The shore runs along x = 2."""
    party = [{"type": "3Ax", "place": "landing", "lands_at": pose} for pose in poses]
    sides = {"defender": {"edge": "south", "army": ARMY, "elements": party}, "invader": {"elements": ENEMY}}
    return validate({"edition": edition, "topography": "littoral", "features": [SEA]} | sides, Battle)


@pytest.mark.parametrize(
    ("poses", "level", "message"),
    [
        (([2.5, 7, 0], [3.5, 7, 0]), None, ""),
        (([2.5, 7, 90], [3, 7, 90]), None, ""),  # in column, facing inland
        (([2.6, 7, 0], [3.6, 7, 0]), "error", "must touch the waterway"),
        (([2.4, 7, 0], [3.4, 7, 0]), "error", "the waterway"),
        (([2.5, 7, 0], [2.5, 9, 0]), "error", "as one group"),
        (([2.5, 7, 0], None), "error", "give lands_at for the defender's 3Ax (no. 2) too"),
        (([2.5, 10.5, 0], [3.5, 10.5, 0]), "warning", "in contact with the invader's"),
    ],
)
def test_the_checker_judges_the_landing(poses, level, message):
    problems = list(planned_landing_problems(table(*poses), Role.DEFENDER))
    assert [(one.level, message in one.message) for one in problems] == ([(level, True)] if level else [])


def test_in_the_older_edition_two_elements_touch_the_water():
    abreast = table([2.5, 7, 0], [3.5, 7, 0], edition="2.2")
    assert ["at least 2" in one.message for one in planned_landing_problems(abreast, Role.DEFENDER)] == [True]
    facing_inland = with_landing(abreast, Role.DEFENDER, (2, 7))
    assert [one.lands_at for one in facing_inland.defender.elements] == [(2.5, 7.5, 90), (2.5, 6.5, 90)]


@pytest.mark.parametrize(
    ("element", "message"),
    [
        ({"front": [7, 3], "lands_at": [2.5, 7, 0]}, "needs place: landing"),
        ({"place": "landing", "lands_at": [2.5, 7]}, "x, y and a facing"),
    ],
)
def test_a_slip_in_the_file(element, message):
    with pytest.raises(InputError, match=message):
        validate({"defender": {"elements": [{"type": "3Ax"} | element]}}, Battle)


def test_a_party_is_put_at_the_nearest_legal_place_on_the_shore():
    def poses(near):
        return [one.lands_at for one in with_landing(table(None, None), Role.DEFENDER, near).defender.elements]

    assert poses((6, 7)) == [(2.5, 7, 0), (3.5, 7, 0)]
    assert poses((0, 10.5)) == [(2.5, 10.25, 0), (3.5, 10.25, 0)]  # one step short of the enemy


def test_the_rest_deploy_round_the_party_and_it_lands_there_in_the_battle():
    battle = deploy(table([2.5, 4.5, 0], [3.5, 4.5, 0]), time_limit_s=600)
    first, second, *rest = elements_of(battle, Role.DEFENDER)
    assert len(in_the_open(rest)) == 10
    assert all(one.shape.intersection(first.ashore.union(second.ashore)).area < 0.001 for one in rest)
    game = replay(battle, 1)
    assert game.actions[0].landing == ((2.5, 4.5, 0), (3.5, 4.5, 0))
    assert not any(one.lands_at for one in validate(battle_data(battle_of(game)), Battle).defender.elements)


def test_an_illegal_landing_is_refused():
    with pytest.raises(NoDeploymentError, match="must touch the waterway"):
        deploy(table([5, 7, 0], [6, 7, 0]))


def test_the_command_holds_a_party_back_and_check_reads_its_answer(planner, tmp_path):
    (file := tmp_path / "battle.json").write_text(json.dumps(battle_data(table())), "utf-8")
    code, out, _ = planner("dba deploy --defender-landing '1, 8' --out", file, file)
    assert (code, "lands" in out) == (0, True)
    saved = json.loads(file.read_text("utf-8"))
    assert saved["defender"]["elements"][0]["lands_at"] == [2.5, 8, 0]
    saved["defender"]["elements"][0]["lands_at"] = [2.5, 6, 0]
    file.write_text(json.dumps(saved), "utf-8")
    assert "must arrive as one group" in planner("dba check --json", file)[1]
    for slip, message in (("--defender-landing here", "should be x and y"), ("--games 20", "add --by-play")):
        code, _, error = planner(f"dba deploy {slip}", file)
        assert (code, message in error) == (2, True)
